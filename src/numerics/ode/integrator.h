/* integrator.h: the seam to the methods that advance x' = f(t, x). They know nothing of events:
 * they take one step at a time, tell the states within it, and start again when told to. */
#ifndef MINIMO_NUMERICS_ODE_INTEGRATOR_H
#define MINIMO_NUMERICS_ODE_INTEGRATOR_H

#include "numerics/linear/pattern.h"

typedef enum {
    SOLVER_AUTO,
    SOLVER_BDF,
    SOLVER_ADAMS,
    SOLVER_IDA,
    SOLVER_RK4,
    SOLVER_EULER
} SolverKind;

typedef struct {
    SolverKind solver;
    double tolerance;   /* relative */
    double max_step;    /* of the methods that choose their step size */
    double start, step; /* rk4 and euler keep to the grid start + k * step */
} IntegratorSettings;

typedef struct {
    const char *method; /* the name of what has run */
    uint64_t steps, rejected_steps, evaluations, jacobians;
} IntegratorStats;

/* Embed it as the first member of the owner's struct. */
typedef struct Ode {
    uint32_t size;
    Sparsity sparsity;
    double cost; /* of one evaluation, as the plan estimates it */
    const IntegratorSettings *settings;
    IntegratorStats *stats;

    /* The error allowed in a state is the tolerance times its magnitude plus its scale, which the
     * owner may change between steps. */
    const double *scales;

    /* Set by the owner before a restart: a relation turns to and fro for no visible reason. */
    bool is_chattering;

    /* False outside the domain, which asks for a shorter step. */
    bool (*derivatives)(struct Ode *self, double time, const double *states, double *derivatives);
} Ode;

typedef struct Integrator {
    const char *name;
    void (*restart)(struct Integrator *self, double time, const double *states);

    /* One step, which ends at `limit` exactly, or before. False if no step could be made; then a
     * restart must follow. A very short step may leave the time as it was. */
    bool (*step)(struct Integrator *self, double limit, double *reached);

    /* Within the latest step; after a restart, the states that it gave. */
    void (*interpolate)(struct Integrator *self, double time, double *states);

    /* An estimate of the Jacobian's spectral radius, after a step. NULL where there is none. */
    double (*spectral_radius)(struct Integrator *self);
} Integrator;

typedef enum {
    CVODE_BDF,
    CVODE_ADAMS,
    CVODE_ADAMS_EXPLICIT /* iterates without a Jacobian */
} CvodeKind;

Integrator *automatic_new(Arena *arena, Ode *ode);
Integrator *cvode_new(Arena *arena, Ode *ode, CvodeKind kind);
Integrator *dormand_prince_new(Arena *arena, Ode *ode, double first_stride);
Integrator *ida_new(Arena *arena, Ode *ode);
Integrator *fixed_step_new(Arena *arena, Ode *ode);

/* The one that the settings ask for. */
Integrator *integrator_new(Arena *arena, Ode *ode);

#endif
