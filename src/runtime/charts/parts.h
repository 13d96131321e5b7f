/* parts.h: the life cycle of dynamic components, each of which is a Part of the model.
 * The model itself is part 0, which is started like the others. */
#ifndef MINIMO_RUNTIME_CHARTS_PARTS_H
#define MINIMO_RUNTIME_CHARTS_PARTS_H

#include "runtime/charts/interpreter.h"
#include "runtime/charts/queue.h"

typedef struct Parts Parts;

Parts *parts_new(Equations *eq, Interpreter *charts, EventQueue *queue);
void parts_archive(Parts *parts, Archive *archive);

/* The services NEW, ADD, REMOVE and ASSIGNED. They change the switches, but not yet the mode. */
bool part_create(Parts *parts, PartId part);
bool part_add(Parts *parts, PartId part);
bool part_remove(Parts *parts, PartId part);
void part_note_assigned(Parts *parts, Slot slot);

/* Whether it is added, as are all parts around it. */
bool part_is_present(const Parts *parts, PartId part);

/* A part waits while it is present but not yet initialised. The list is in rising order, and is
 * valid until the next call. */
bool part_is_waiting(const Parts *parts, PartId part);
IndexList parts_waiting(Parts *parts);

/* The slots that actions have assigned in a waiting part since `new`. */
SlotList part_assigned(const Parts *parts, PartId part);

/* Is called once a part is initialised. It is then starting until parts_finish_starting. */
void part_start(Parts *parts, PartId part);
bool part_is_starting(const Parts *parts, PartId part);
bool parts_are_starting(const Parts *parts);
void parts_finish_starting(Parts *parts);

void parts_warn_of_unused(const Parts *parts);

#endif
