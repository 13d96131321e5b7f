/* presentation.h: the plots and the keyboard inputs that a model's annotations ask for. None of
 * this affects the equations. */
#ifndef MINIMO_IR_PRESENTATION_H
#define MINIMO_IR_PRESENTATION_H

#include "ir/ir.h"

/* A text that the annotation does not give is NULL, and such a number is NaN. */

typedef struct {
    const char *label, *unit;
    double min, max;
} ModelAxis;

typedef struct {
    const char *x, *y; /* the names of variables as written; `y` is never NULL */
    const char *legend;
} ModelCurve;

typedef struct {
    const char *title;
    ModelAxis x, y;
    VEC(ModelCurve) curves;
} ModelPlot;

typedef struct {
    const char *title;
    VEC(ModelPlot) plots;
} ModelFigure;

/* A key, and the Boolean parameter that a live run makes true while the key is held down. */
typedef struct {
    const char *name;
    VarId parameter;
} ModelKey;

#endif
