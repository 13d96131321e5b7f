/* equilibrium.h: the steady state of x' = f(x) that belongs to a start.
 * Promises: what f conserves keeps its value from the start. A cyclic coordinate, such as the angle
 *           of a motor, keeps its value too, and may go on at a constant rate. */
#ifndef MINIMO_NUMERICS_EQUILIBRIUM_H
#define MINIMO_NUMERICS_EQUILIBRIUM_H

#include "numerics/nonlinear/newton.h"

/* Embed it as the first member of the struct that knows f. Both functions return false outside the
 * domain of f. */
typedef struct AutonomousSystem {
    uint32_t size;
    Sparsity sparsity;
    bool (*derivatives)(struct AutonomousSystem *self, const double *states, double *derivatives);

    /* Multiplies the Jacobian, at the point where `derivatives` was last called, with a vector. */
    bool (*jacobian_times)(struct AutonomousSystem *self, const double *vector, double *product);
} AutonomousSystem;

typedef enum {
    EQUILIBRIUM_FOUND,
    EQUILIBRIUM_ARBITRARY, /* it is one of a continuum, and the motion from the start chooses none
                            */
    EQUILIBRIUM_NOT_FOUND
} EquilibriumOutcome;

typedef struct {
    EquilibriumOutcome outcome;
    const double *states; /* where none was found, the nearest to one */
    const double *drift;  /* by state: the part of f that the cyclic coordinates account for */
} Equilibrium;

/* The system's last evaluation is at the result. `tolerance` is relative, and is used only where
 * the motion has to be followed. */
Equilibrium equilibrium_find(Arena *arena, AutonomousSystem *system, const double *start,
                             double tolerance);

#endif
