/* scale_history.h: what scales.c, drives.c, floors.c and waking.c know of the states. The rules
 * that it mentions are those of scales.c. */
#ifndef MINIMO_RUNTIME_SOLVER_SCALE_HISTORY_H
#define MINIMO_RUNTIME_SOLVER_SCALE_HISTORY_H

#include "runtime/solver/scales.h"
#include "runtime/solver/state_groups.h"

/* A scale is this many times the magnitude that it stands for. A state of ordinary size thus keeps
 * the shared scale, and a rough estimate of a magnitude is good enough. */
static const double HEADROOM = 30;

/* No scale is so small that the rounding errors of its allowed error would underflow. */
static const double LEAST_SCALE = DBL_MIN / (DBL_EPSILON * DBL_EPSILON);

/* This share of the shared scale is the floor for a decay of which nothing can come, and for a
 * state that is only the far tail of a front. */
static const double DEEP_FLOOR = DBL_EPSILON * DBL_EPSILON;

/* A library's authors give a nominal value where small values matter. Its other states often hold
 * only the errors of larger ones, as a leak or the position of a closed valve does. So their scales
 * have a floor at this share of the shared one. floors.c has the exceptions. */
static const double LIBRARY_FLOOR = 1e-6;

/* A state that is ruled out of a set may rule out others in turn, for so many rounds. */
enum {
    DRIVE_ROUNDS = 3
};

/* What is known of a group of states. Its size is the largest magnitude among them. */
typedef struct {
    bool is_in_library;
    bool ends_at_floor, ends_at_deep_floor; /* its present decay does */
    bool is_seeded;                         /* it was not zero at the start */
    double lowest, highest;                 /* of all its values so far, and 0 */
    double least_magnitude;                 /* of those values */
    double size, earlier_size;              /* at the latest two reviews */
    double tested_size;                     /* when it was last tested for a drive */
    bool is_followed;                       /* down, by rule 2 */
    bool is_held;                           /* at zero, by a contact */
    bool was_driven;                        /* in its latest test */
    double noise, noise_size;               /* r, and the size when that was measured */
    double waking_scale;  /* holds until its own scale has grown beyond that; or 0 */
    bool has_met_feature; /* that has given it the waking scale */
} GroupHistory;

/* The next review is due at once if this state falls below this magnitude. */
typedef struct {
    uint32_t state;
    double magnitude;
} DecayMark;

struct StateScales {
    Integration *integration;
    Equations *eq;
    StateGroups groups;
    GroupHistory *histories;
    double *nominals;  /* by state; 0 where there is none */
    IndexList resting; /* the states whose groups have always been zero */
    VEC(DecayMark) marks;
    const bool *is_linear; /* by state, as in dae_find_linear_states; NULL until it is needed */
    bool was_constrained;  /* at the latest restart */

    bool converges_poorly; /* so that rule 5 holds */

    IntegratorStats at_review, at_noise,
        at_convergence;            /* the counts at the latest check of each */
    double review_time, step_size; /* the mean step size before the latest review */
    uint64_t shared_until;         /* no scale is less than the shared one up to this evaluation */
    uint64_t chattering_until;     /* rule 3 holds up to this one */
    bool are_assigned;
    double *point, *derivatives, *other_derivatives, *work;
};

static inline GroupHistory *history_of(const StateScales *scales, uint32_t state)
{
    return &scales->histories[scales->groups.of_state[state]];
}

static inline double peak_of(const GroupHistory *history)
{
    return greater(history->highest, -history->lowest);
}

static inline bool has_changed_sign(const GroupHistory *history)
{
    return history->lowest < 0 && history->highest > 0;
}

static inline double least_scale_of(const StateScales *scales, const GroupHistory *history)
{
    double shared = scales->eq->state_scale;
    if (history->is_in_library && (!history->is_followed || history->ends_at_floor))
        return LIBRARY_FLOOR * shared;
    bool is_tail = !history->is_seeded && peak_of(history) < DEEP_FLOOR * shared;
    return is_tail || history->ends_at_deep_floor ? DEEP_FLOOR * shared : LEAST_SCALE;
}

static inline bool are_own_scales_suspended(const StateScales *scales)
{
    return scales->integration->ode.stats->evaluations < scales->shared_until;
}

static inline bool is_linear(StateScales *scales, uint32_t state)
{
    const CompiledMode *mode = scales->eq->mode;
    if (!scales->is_linear)
        scales->is_linear = dae_find_linear_states(mode->arena, mode->plan);
    return scales->is_linear[state];
}

/* Decides which groups are followed down, after their sizes have been noted. */
void drives_review(StateScales *scales, const double *states);

/* Decides which of those are followed only to a floor. */
void floors_review(StateScales *scales, const double *states);

#endif
