/* queue.h: the variables declared `event` that have turned true and wait to be handled.
 * Such a variable is known by its place in the model's list of them. */
#ifndef MINIMO_RUNTIME_CHARTS_QUEUE_H
#define MINIMO_RUNTIME_CHARTS_QUEUE_H

#include "runtime/equations/archive.h"

typedef struct EventQueue EventQueue;

EventQueue *queue_new(Equations *eq);

/* The queue must be empty, as it is whenever time can pass. */
void queue_archive(EventQueue *queue, Archive *archive);

/* Is called while the part's variables have their start values. Its event variables are then not
 * read until queue_listen, and the first reading is compared with those values. */
void queue_reset(EventQueue *queue, PartId part);
void queue_listen(EventQueue *queue, PartId part);

/* Appends those that have turned true. It is called after each pass over the equations. */
void queue_read(EventQueue *queue);

/* Takes the first from the queue; NO_INDEX when none waits. */
uint32_t queue_next(EventQueue *queue);

/* Drops those of the part that wait. */
void queue_drop(EventQueue *queue, PartId part);

#endif
