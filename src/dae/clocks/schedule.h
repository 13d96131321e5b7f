/* schedule.h: the clocks of a model, as tables for a run.
 *
 * A base clock is divided into steps, which are numbered from 0. They are so short that every clock
 * that is derived from it ticks at the steps shift + k * period, for k = 0, 1, 2 and so on. A run
 * compares these whole numbers, so the ticks of related clocks neither drift nor split. */
#ifndef MINIMO_DAE_CLOCKS_SCHEDULE_H
#define MINIMO_DAE_CLOCKS_SCHEDULE_H

#include "ir/ir.h"

typedef enum {
    BASE_PERIODIC, /* its interval is a parameter */
    BASE_COUNTED,  /* each tick computes the interval that follows it */
    BASE_VARYING,  /* the interval that follows a tick is previous() of a variable */
    BASE_EVENT     /* it takes one step whenever its condition becomes true */
} BaseClockKind;

typedef struct {
    BaseClockKind kind;
    Slot interval;     /* for an event clock, the start interval */
    double resolution; /* the interval is in units of 1 / resolution seconds */
    uint64_t steps;    /* in one interval */
    Slot condition;    /* only for an event clock */
    Span span;
} BaseClock;

/* One sample(u). At a tick, `result` gets the value that `input` had before the event. */
typedef struct {
    Slot input, result;
} SampledInput;

/* The clock of one partition. The run sets the three slots before it calls the tick function. */
typedef struct {
    uint32_t base;
    uint64_t period, shift; /* in steps */
    Slot is_ticking, is_first, interval;
    VEC(SampledInput) samples;
} SubClock;

/* What the tick function can ask of a record. The comments list the operands. */
typedef enum {
    TICK_ADD_SAMPLE,   /* the input of a delay, the longest delay time */
    TICK_READ_DELAY,   /* the delay time */
    TICK_FILL_PROFILE, /* the position x, an initial point, its value */
    TICK_FEED_PROFILE, /* x, the end 0 or 1, the value that enters there */
    TICK_READ_PROFILE  /* x, the end */
} TickRequest;

typedef struct {
    VEC(BaseClock) bases;
    VEC(SubClock) clocks;
    FunctionId tick;       /* evaluates the partitions whose clocks are ticking */
    Slot tolerance;        /* the run stores its tolerance here, for the method "External" */
    uint32_t record_count; /* one for each delay() or spatialDistribution() in a clocked equation */
    VEC(const char *) descriptions; /* of the partitions, for `minimo show` */
} ClockSchedule;

#endif
