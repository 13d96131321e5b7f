/* queue.h: the variables declared `event` that have turned true and wait to be handled.
 * An event is known by its place among the model's. */
#ifndef MINIMO_RUNTIME_CHARTS_QUEUE_H
#define MINIMO_RUNTIME_CHARTS_QUEUE_H

#include "runtime/run.h"

struct Queue *queue_new(Run *run);

/* While the part's variables have their start values: its events are not read until queue_listen,
 * and then against these. */
void queue_reset(Run *run, PartId part);
void queue_listen(Run *run, PartId part);

/* After each solution of the equations. */
void queue_read(Run *run);

/* NO_INDEX when none waits. */
uint32_t queue_next(Run *run);

/* Those of the part that wait. */
void queue_drop(Run *run, PartId part);

#endif
