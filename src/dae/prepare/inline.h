/* inline.h: writes short functions out where they are called, so that their zeros fold and it shows
 * which arguments they really read, and how. */
#ifndef MINIMO_DAE_PREPARE_INLINE_H
#define MINIMO_DAE_PREPARE_INLINE_H

#include "ir/rewrite.h"

/* The derivative in an annotation need not be that of the body, so whoever `takes_annotated`
 * functions too must keep the calls for differentiation. */
Rewriter *inliner_new(Arena *arena, Ir *ir, bool takes_annotated);

#endif
