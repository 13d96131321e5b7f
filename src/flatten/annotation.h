/* annotation.h: the entries of annotations that change what a model means. */
#ifndef MINIMO_FLATTEN_ANNOTATION_H
#define MINIMO_FLATTEN_ANNOTATION_H

#include "flatten/flattener.h"

/* The `value` of an entry `key = value`, or NULL; `entry` may be NULL. */
const AstExpr *annotation_value(const AstArgument *entry);

/* The entry `key` within the entry's own parentheses, or NULL. */
const AstArgument *annotation_member(const AstArgument *entry, const char *key);

/* The value of an entry named by one identifier, as in `noDerivative = x`; else NULL. */
Name annotation_key(const AstArgument *entry);

bool annotation_says(Flattener *fl, AstAnnotation annotation, const char *key);

/* Whether the class or, where that is silent, its nearest base says `key = true`. */
bool class_says(Flattener *fl, const Contents *contents, const char *key);

Experiment read_experiment(Flattener *fl, const Contents *contents);

#endif
