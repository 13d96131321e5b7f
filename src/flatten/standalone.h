/* standalone.h: the context of text that stands in no class, such as an entry at the prompt or a
 * report. Such text is lowered as if it were the body of an otherwise empty function. */
#ifndef MINIMO_FLATTEN_STANDALONE_H
#define MINIMO_FLATTEN_STANDALONE_H

#include "flatten/expression/lower.h"

/* Adds that function to the library under `name`, with these import clauses, and makes it the
 * flattener's root. Returns false after errors. */
bool standalone_context(Flattener *fl, const char *name, const char *imports, Span span,
                        LowerContext *context);

#endif
