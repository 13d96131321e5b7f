/* integrator.h: the interface of the methods that integrate x' = f(t, x). They know nothing of
 * events. They take one step at a time, interpolate within it (dense output), and restart when
 * they are told to.
 *
 * - automatic.c switches between BDF and Dormand-Prince during a run.
 * - cvode.c has the BDF and Adams methods of SUNDIALS' CVODE, and ida.c has the BDF method of
 *   IDA.
 * - defect_size.c measures how well the dense output satisfies the equations.
 * - corrector.h solves the implicit equation in each step of CVODE.
 * - ringing.h tells BDF when to damp an oscillation of its own.
 * - implicit.h has what CVODE and IDA share, and nvector.h has the vectors that they compute with.
 * - iteration_matrix.h has their linear systems, and jacobian.h the Jacobian in those.
 * - dormand_prince.c has two explicit Runge-Kutta pairs, with the coefficients in tableaux.h.
 * - fixed_step.c has Euler's method and the classical Runge-Kutta method.
 * - tolerance.h chooses the tolerance of the steps where nobody has stated one, and undamped.h
 *   finds the states that need a tighter one. */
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
    double tolerance;          /* relative */
    bool is_tolerance_default; /* nobody has stated it, so the steps may keep to a tighter one */
    double max_step;           /* for the methods that choose their step size */
    double start, step_size;   /* rk4 and euler step on the grid start + k * step_size */
    double stop;               /* up to which the errors may grow */
} IntegratorSettings;

static inline bool integrator_has_fixed_step(const IntegratorSettings *settings)
{
    return settings->solver == SOLVER_RK4 || settings->solver == SOLVER_EULER;
}

/* The owner of the Ode counts the steps and the evaluations, and the integrator counts the rest. */
typedef struct {
    const char *method; /* the names of the methods that have run */
    uint64_t steps, rejected_steps, evaluations, jacobians;
} IntegratorStats;

/* What stands in for a tolerance that nobody has stated. tolerance.c explains each. */
typedef enum {
    TOLERANCE_BUDGETED,
    TOLERANCE_PARTLY_TIGHT,
    TOLERANCE_TIGHT,
    TOLERANCE_USUAL
} ToleranceRule;

/* The same system with algebraic unknowns w, as x' = f(t, x, w) and 0 = r(t, x, w). Its Jacobian
 * can be sparse where that of the ODE is dense. Embed it as the first member of the owner's struct.
 */
typedef struct DaeForm {
    uint32_t size;     /* of w */
    Sparsity sparsity; /* of the Jacobian of (f, r) by (x, w) */

    /* Gives w as the latest evaluation of the ODE has found it, and a positive size for each. */
    void (*read_unknowns)(struct DaeForm *self, double *unknowns, double *sizes);

    /* Computes (f, r) at the point (x, w). Returns false outside their domain. */
    bool (*evaluate)(struct DaeForm *self, double time, const double *point, double *values);
} DaeForm;

/* The system of equations. Embed it as the first member of the struct that knows f, its owner. */
typedef struct Ode {
    uint32_t size;     /* the number of states; another number needs a new integrator */
    Sparsity sparsity; /* of the Jacobian df/dx */
    DaeForm *dae_form; /* or NULL */
    double cost;       /* the estimated time of one evaluation of f, in about nanoseconds */
    const IntegratorSettings *settings;
    IntegratorStats *stats;

    /* The local error that is allowed in state i is a tolerance times |x_i| + scales[i], but at
     * most most_errors[i], and above all at least least_errors[i]. The owner may change these
     * between steps. */
    const double *scales, *least_errors, *most_errors;

    /* The largest share of a state's allowed error that the rounding errors of f take up in one
     * step, as far as the owner knows. */
    double noise_share;

    /* The owner sets this before a restart if a zero-crossing function keeps changing its sign
     * with no apparent cause, which an explicit method at its stability limit can bring about. */
    bool is_chattering;

    /* These decide the tolerance where none is stated. automatic.c keeps the first up to date. The
     * owner sets the second to `stats->steps` whenever an event has changed the system. */
    ToleranceRule tolerance_rule;
    uint64_t steps_at_event;
    IndexList tight_states; /* the owner chooses those of TOLERANCE_PARTLY_TIGHT */

    /* An implicit method sets this to the number of entries in its sparse LU factors. */
    double factor_entries;

    /* A method sets this while it evaluates f at a point that is not an end of a step. */
    bool is_inner_stage;

    /* Returns false outside the domain of f, and the method then tries a shorter step. A method
     * can take ever shorter steps towards the edge of the domain, so the owner has to check for
     * progress. */
    bool (*derivatives)(struct Ode *self, double time, const double *states, double *derivatives);
} Ode;

typedef struct Integrator {
    const char *name;

    /* Begins again from these states, and forgets the earlier steps. It must be called first. */
    void (*restart)(struct Integrator *self, double time, const double *states);

    /* Takes one step, which ends before `limit` or exactly at it. Returns false if no step could
     * be taken, and then a restart must follow. A very short step may leave the time unchanged.
     * `limit` must lie more than a few rounding errors ahead, since CVODE refuses a shorter
     * interval (CV_TOO_CLOSE); the owner crosses such an interval by a restart. */
    bool (*step)(struct Integrator *self, double limit, double *reached);

    /* Gives the states at a time within the latest step. After a restart, it gives the initial
     * ones. */
    void (*interpolate)(struct Integrator *self, double time, double *states);

    /* Estimates the spectral radius of the Jacobian after a step. It is NULL if the method
     * cannot. */
    double (*spectral_radius)(struct Integrator *self);

    /* Multiplies a vector by the inverse of I - gamma J, with the gamma of the latest step. That
     * shrinks its stiff components. It may evaluate f. It is NULL for an explicit method. */
    void (*damp)(struct Integrator *self, double *vector);

    /* Gives the estimates of the local errors of the latest step, each as a share of the allowed
     * error. It is NULL for fixed steps. */
    void (*local_errors)(struct Integrator *self, double *errors);

    bool restarts_at_full_order; /* and that order is 4 or more */
} Integrator;

/* A point on the dense output of the latest step, and f there. */
typedef struct {
    double step_begin, step_end, time;
    const double *states, *derivatives;
    double least_error;  /* that is allowed in any state */
    double damped_above; /* a defect of a larger size is damped, which allows for stiffness */
} DefectPoint;

typedef struct {
    double size;    /* as a multiple of the error that a step may have */
    uint32_t state; /* the one in which it is largest */
} Defect;

/* `work` has room for two vectors. */
Defect integrator_defect(Integrator *integrator, const Ode *ode, DefectPoint point, double *work);

/* Returns the state whose local error in the latest step is the largest share of the allowed one,
 * or NO_INDEX if there is none. `work` has room for one vector. */
uint32_t integrator_limiting_state(Integrator *integrator, const Ode *ode, double *work);

typedef enum {
    CVODE_BDF,
    CVODE_ADAMS
} CvodeKind;

Integrator *automatic_new(Arena *arena, Ode *ode);
Integrator *cvode_new(Arena *arena, Ode *ode, CvodeKind kind);
Integrator *dormand_prince_new(Arena *arena, Ode *ode, double step_size); /* the first; or 0 */
Integrator *ida_new(Arena *arena, Ode *ode);
Integrator *fixed_step_new(Arena *arena, Ode *ode);

/* Tells whether the Dormand-Prince integrator may take steps of order 8. */
bool dormand_prince_has_high_order(const IntegratorSettings *settings);

/* Creates the integrator that the settings ask for. */
Integrator *integrator_new(Arena *arena, Ode *ode);

#endif
