/* history.h: the past of one signal, for delay().
 * A reader stays between two jumps of the signal until it is moved on, so that a jump reaches it as
 * an event, and never in the middle of a step. */
#ifndef MINIMO_RUNTIME_DELAYS_HISTORY_H
#define MINIMO_RUNTIME_DELAYS_HISTORY_H

#include "runtime/equations/archive.h"

typedef struct {
    double time, value;
} HistorySample;

/* Start one as `History history = {.arena = arena, .tolerance = tolerance}`. */
typedef struct {
    Arena *arena;
    double tolerance;
    VEC(HistorySample) samples; /* an event has two with the same time */
    VEC(double) jumps;          /* the times of the events at which the value changed */
    uint32_t passed;            /* how many of them lie behind the reader */
    double magnitude;
    double spacing; /* how soon the next sample is needed to keep the tolerance */
} History;

void history_archive(History *history, Archive *archive);

/* Empties it, and keeps its memory for reuse. */
void history_clear(History *history);

void history_record(History *history, double time, double value);

/* Records the value after an event, at the time of the latest history_record. */
void history_record_event(History *history, double value);

/* The signal is constant before the first sample, and is extrapolated after the last. */
double history_read(const History *history, double time);

/* The jumps on either side of the reader; infinite where there is none. */
double history_last_jump(const History *history);
double history_next_jump(const History *history);

/* Moves the reader past the jumps up to `time`, or back; tells whether it moved. */
bool history_seek(History *history, double time);

/* Allows what lies before `time` to be dropped. */
void history_forget(History *history, double time);

#endif
