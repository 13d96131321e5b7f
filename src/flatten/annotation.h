/* annotation.h: reads the annotations that minimo acts on (specification, chapter 18). */
#ifndef MINIMO_FLATTEN_ANNOTATION_H
#define MINIMO_FLATTEN_ANNOTATION_H

#include "flatten/component/component.h"

typedef enum {
    FLAG_EVALUATE,
    FLAG_INLINE,
    FLAG_ABSOLUTE_VALUE
} AnnotationFlag;

/* Returns whether the annotation sets the flag to true. */
bool annotation_is_true(Flattener *fl, AstAnnotation annotation, AnnotationFlag flag);

/* Returns whether the class does. If it has no entry for the flag, the nearest base class that has
 * one decides. */
bool class_annotation_is_true(Flattener *fl, const InstanceContents *contents, AnnotationFlag flag);

/* Returns whether the component or its type has the annotation `absoluteValue = false`. */
bool is_relative_quantity(Flattener *fl, const Component *component);

/* Reads the annotation `__minimo_color = {red, green, blue}` of a component, as 0xFFRRGGBB. Returns
 * 0 if it has none. */
uint32_t read_colour(Flattener *fl, const Instance *instance);

/* Reads the `experiment` annotation. A setting that is not given is NAN. */
Experiment read_experiment(Flattener *fl, const InstanceContents *contents);

/* Reads the preferred one of the class's `figures`, or else the first (specification, 18.2.2).
 * Malformed entries are skipped, because they do not affect the result. */
ModelFigure read_figure(Flattener *fl, const InstanceContents *contents);

/* Records the keyboard key that sets a parameter with the annotation `__minimo_key = "name"`. */
void read_key(Flattener *fl, const Component *component);

#endif
