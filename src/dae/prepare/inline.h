/* inline.h: replaces calls of short functions by their bodies. */
#ifndef MINIMO_DAE_PREPARE_INLINE_H
#define MINIMO_DAE_PREPARE_INLINE_H

#include "ir/rewrite.h"

/* Returns a rewriter that inlines calls. A `derivative` annotation need not agree with the
 * function's body. So a caller that sets `inlines_annotated` must keep the original calls for
 * differentiation, and likewise for an `inverse` annotation. */
Rewriter *inliner_new(Arena *arena, Ir *ir, bool inlines_annotated);

#endif
