/* annotation.h: the entries of annotations that change what a model means. */
#ifndef MINIMO_FLATTEN_ANNOTATION_H
#define MINIMO_FLATTEN_ANNOTATION_H

#include "flatten/flattener.h"

bool annotation_says(Flattener *fl, AstAnnotation annotation, const char *key);

/* Whether the class or, where that is silent, its nearest base says `key = true`. */
bool class_says(Flattener *fl, const Contents *contents, const char *key);

Experiment read_experiment(Flattener *fl, const Contents *contents);

#endif
