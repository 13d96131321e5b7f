/* presentation.h: how a model asks to be shown and steered. None of it bears on the equations. */
#ifndef MINIMO_IR_PRESENTATION_H
#define MINIMO_IR_PRESENTATION_H

#include "ir/ir.h"

/* Where the annotation is silent, a text is NULL and a number is NaN. */

typedef struct {
    const char *label, *unit;
    double min, max;
} ModelAxis;

typedef struct {
    const char *x, *y; /* names of variables as written; `y` is always there */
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

/* A Boolean parameter that a live run makes true while the key is held. */
typedef struct {
    const char *name;
    VarId parameter;
} ModelKey;

#endif
