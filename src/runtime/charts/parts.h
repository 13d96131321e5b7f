/* parts.h: the lives of dynamic components. An instance is made by `new`, waits until it is first
 * present, is started, and runs once its charts have settled. While absent it is frozen.
 * The model itself is part 0, which is started like the others. */
#ifndef MINIMO_RUNTIME_CHARTS_PARTS_H
#define MINIMO_RUNTIME_CHARTS_PARTS_H

#include "runtime/run.h"

struct Parts *parts_new(Run *run);

/* The services of actions. They change only the switches, not yet the run's stage. */
bool part_renew(Run *run, PartId part);
bool part_add(Run *run, PartId part);
bool part_remove(Run *run, PartId part);
void part_note_assigned(Run *run, Slot slot);

bool part_is_present(const Run *run, PartId part);

/* Those that are to be started now, in rising order. Valid until the next call. */
IndexList parts_waiting(Run *run);
bool part_is_waiting(const Run *run, PartId part);

/* What actions have assigned to a waiting part since `new`. */
SlotList part_assigned(const Run *run, PartId part);

/* Once it is initialised. It then settles until parts_release, and its events are not read. */
void part_start(Run *run, PartId part);
bool part_is_settling(const Run *run, PartId part);
bool parts_are_settling(const Run *run);
void parts_release(Run *run);

void parts_warn_of_unused(Run *run);

#endif
