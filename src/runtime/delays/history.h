/* history.h: the past of one signal, for delay().
 * It is read by cubics that never reach across an event. A reader stays between two jumps until it
 * is moved on, so that a jump reaches it as an event. */
#ifndef MINIMO_RUNTIME_DELAYS_HISTORY_H
#define MINIMO_RUNTIME_DELAYS_HISTORY_H

#include "base/vec.h"

#include <stdbool.h>

typedef struct {
    double time, value;
} Sample;

/* Start one as `History history = {.arena = arena, .tolerance = tolerance}`. */
typedef struct {
    Arena *arena;
    double tolerance;
    VEC(Sample) samples; /* an event has two with the same time */
    VEC(double) jumps;   /* the times of the events at which the value changed */
    uint32_t passed;     /* how many of them lie behind the reader */
    double magnitude;
    double stride; /* how soon the next sample is needed to keep the tolerance */
} History;

/* Back to how it started, but for its memory. */
void history_clear(History *history);

void history_record(History *history, double time, double value);

/* After history_record at the same time: the value after an event. */
void history_record_event(History *history, double value);

/* Constant before the first sample, and extrapolated after the last. */
double history_read(const History *history, double time);

/* The jumps on either side of the reader; infinite where there is none. */
double history_last_jump(const History *history);
double history_next_jump(const History *history);

/* Moves the reader past the jumps up to `time`, or back; tells whether it moved. */
bool history_seek(History *history, double time);

/* Allows what lies before `time` to be dropped. */
void history_forget(History *history, double time);

#endif
