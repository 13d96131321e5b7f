/* resource.h: files that a model names by URI (specification, 13.5). */
#ifndef MINIMO_FLATTEN_RESOURCE_H
#define MINIMO_FLATTEN_RESOURCE_H

#include "flatten/flattener.h"

/* The path, in the store's arena, for `modelica://P.Q/file`, `file:///file` or a plain path. NULL
 * after an error. */
const char *resource_path(Flattener *fl, const char *uri, Span span);

/* The folder of the file that the span lies in. */
const char *span_folder(Arena *arena, Span span);

#endif
