/* sensitivities.h: how f and the zero-crossing functions change with the states, at the present
 * values. A direction is indexed by state, and a result for the functions by active crossing.
 * Each call leaves time and the states as they were, and is false if the equations fail. */
#ifndef MINIMO_RUNTIME_CONTACT_SENSITIVITIES_H
#define MINIMO_RUNTIME_CONTACT_SENSITIVITIES_H

#include "runtime/equations/directional.h"

/* A result that is this small against its terms, or against the states, is only rounding errors. */
static const double ROUNDING = 1e-10;

typedef VEC(double) DoubleList;

/* The compiled derivatives of one mode, and arrays of its sizes. */
typedef struct Sensitivities {
    uint32_t *places; /* by crossing: its place among the active ones */

    /* The callers fill these. */
    double *free_derivatives, *derivatives;       /* x' without the reactions, and with them */
    double *velocities, *accelerations, *changes; /* of the zero-crossing functions */
    double *other_changes;
    double *work[5]; /* by state */
    struct TrialImpact *trial_impact;

    DirectionalDerivative *of_derivatives, *of_crossings;
    double *seed; /* time, and then the states */
    double *origin, *moved_derivatives, *moved_velocities;
    DoubleList kept; /* the values during a trial */
    bool was_muted;
} Sensitivities;

/* The first call in a mode compiles code, and may move the values. */
Sensitivities *sensitivities_of(Equations *eq);

/* Computes (df/dx) direction. */
bool differentiate_derivatives(Equations *eq, const double *direction, double *changes);

/* Computes (dz/dt) elapsed + (dz/dx) direction, and leaves z in the values. */
bool differentiate_crossings(Equations *eq, double elapsed, const double *direction,
                             double *changes);

/* Computes the second derivatives of z in time, for states that move at `derivatives`. */
bool crossing_accelerations(Equations *eq, const double *derivatives, double *accelerations);

/* A state that cancels to a rounding error becomes exactly zero. */
void move_state(Equations *eq, uint32_t state, double change);

/* Adds `amount` times a direction to the states. */
void move_states(Equations *eq, double amount, const double *direction);

/* The largest change of a state in a direction, relative to its size. */
double relative_length(const Equations *eq, const double *direction);

/* Between these two, the model is muted and all values may change. Afterwards they are as before.
 */
void trial_begin(Equations *eq);
void trial_end(Equations *eq);

/* Makes it a list of so many zeros. */
void doubles_clear(Arena *arena, DoubleList *list, uint32_t count);

static inline void doubles_add(double *sum, double amount, DoubleList term)
{
    for (uint32_t i = 0; amount != 0 && i < term.count; i++)
        sum[i] += amount * term.items[i];
}

#endif
