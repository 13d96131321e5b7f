/* history.h: the past of one signal, for delay().
 * A reader stays between two jumps of the signal until it is moved on, so that a jump reaches it as
 * an event, and never in the middle of a step. */
#ifndef MINIMO_RUNTIME_DELAYS_HISTORY_H
#define MINIMO_RUNTIME_DELAYS_HISTORY_H

#include "runtime/delays/sampling.h"

typedef struct {
    double time, value;
} HistorySample;

/* Start one with its arena. */
typedef struct {
    Arena *arena;
    VEC(HistorySample) samples; /* a break has two with the same time */
    VEC(double) jumps;          /* the times of the events at which the value changed */
    uint32_t passed;            /* how many of them lie behind the reader */
} History;

void history_archive(History *history, Archive *archive);

/* Empties it, and keeps its memory for reuse. */
void history_clear(History *history);

/* Adds a sample, unless the last one is as late. */
void history_record(History *history, HistorySample sample);

/* Begins a new smooth piece with this value, at the time of the last sample. */
void history_break(History *history, double value);

/* Marks the latest break as a jump, at which the reader waits. */
void history_mark_jump(History *history);

/* Continues the last piece to `time`, and gives the number of samples that this rests on. */
double history_extrapolate(const History *history, double time, uint32_t *order);

/* The signal is constant before the first sample, and is extrapolated after the last. */
double history_read(const History *history, double time);

/* The derivative of that. It is 0 if there are no samples. */
double history_read_rate(const History *history, double time);

/* How far beyond `time` one step may read. */
double history_reach(const History *history, double time, double tolerance);

/* The jumps on either side of the reader; infinite where there is none. */
double history_last_jump(const History *history);
double history_next_jump(const History *history);

/* Moves the reader past the jumps up to `time`, or back; tells whether it moved. */
bool history_seek(History *history, double time);

/* Allows what lies before `time` to be dropped. */
void history_forget(History *history, double time);

#endif
