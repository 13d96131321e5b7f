/* presentation.h: the annotations that say how a model is shown, and steered by keys. */
#ifndef MINIMO_FLATTEN_PRESENTATION_H
#define MINIMO_FLATTEN_PRESENTATION_H

#include "flatten/component/component.h"

/* The preferred one of the class's `figures`, else the first (specification, 18.2.2). What is
 * malformed is left out, since it does not bear on the result. */
ModelFigure read_figure(Flattener *fl, const Contents *contents);

/* Records a parameter that has the annotation `__minimo_key = "name"`. */
void read_key(Flattener *fl, const Component *component);

#endif
