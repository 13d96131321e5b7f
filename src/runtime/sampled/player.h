/* player.h: private to the runtime. A player goes through the ticks of a paused run. */
#ifndef MINIMO_RUNTIME_SAMPLED_PLAYER_H
#define MINIMO_RUNTIME_SAMPLED_PLAYER_H

#include "runtime/equations/directional.h"
#include "runtime/sampled/sampled.h"

enum {
    MOST_TICKS = 1000 /* of the fastest clock in one period */
};

/* Periods and times count as equal within this fraction of the period. */
static const double SAME_TIME = 1e-9;

/* A sample(start, interval) or a periodic clock. */
typedef struct {
    double period, first, next;
    Slot flag;
    const SubClock *clock; /* or NULL */
    Span span;
} PeriodicTick;

/* Where an element of the memory gets its value from. */
typedef struct {
    Slot source; /* is the element itself if the tick function computes it */
    Slot flag;   /* for a sample(u), the flag of its clock; else NO_INDEX */
    bool is_left_limit;
} MemorySource;

typedef enum {
    PLAY_VALUES,   /* only evaluates */
    PLAY_TANGENT,  /* also carries `tangent` through the stages, and adds to `signature` */
    PLAY_JACOBIANS /* also appends the stages to the result */
} PlayerTask;

typedef struct {
    Equations *eq;
    SampledJacobian *result;
    InputOffsets inputs;
    double base_period; /* the least common multiple of the periods of the ticks */
    VEC(PeriodicTick) ticks;
    VEC(MemorySource) sources;
    SlotList columns, flow_rows;
    DirectionalDerivative *pass, *tick, *flow;
    double *point, *before; /* the values at the operating point, and before a stage */
    bool *is_counter;       /* by slot: it goes on from one instant to the next */
    PlayerTask task;
    bool is_trial;   /* a failure is then not reported */
    bool has_failed; /* since the latest rewind */
    double *tangent; /* by column */
    double *image;   /* has room for the memory, or for the rows of the flow */
    uint64_t signature;
} PeriodPlayer;

/* sampled.c */

/* Differentiates the equations at their present values. Warns of each sample() or clock that it
 * must leave out, because it has no period in common with the others. The result lives in their
 * arena. */
void sampled_differentiate(Equations *eq, InputOffsets inputs, SlotList outputs,
                           SampledJacobian *result);

/* player.c */

/* Goes back to the operating point, and to the ticks that follow it. */
void player_rewind(PeriodPlayer *player);

/* Plays the instants before `end`. Returns false after a failure. */
bool player_play_until(PeriodPlayer *player, double end);

/* cycle.c */

/* Chooses the counters, and returns the number of base periods after which the derivatives of the
 * ticks repeat, from the time `begin` on. Returns 0 after an error. */
uint32_t player_find_cycle(PeriodPlayer *player, double begin);

#endif
