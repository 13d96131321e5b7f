/* choose.h: which class a request means. */
#ifndef MINIMO_FLATTEN_CHOOSE_H
#define MINIMO_FLATTEN_CHOOSE_H

#include "flatten/flatten.h"
#include "flatten/flattener.h"

/* A class that can be simulated; or NULL, after an error that lists those that can. */
Instance *choose_model(Flattener *fl, const FlattenRequest *request);

#endif
