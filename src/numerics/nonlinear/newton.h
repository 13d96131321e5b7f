/* newton.h: solves n equations F(x) = 0 for n unknowns, linear or not. It is meant for a system
 * that is solved many times while its coefficients change a little.
 * Promises: after a success, the latest call of `residuals` was at the solution. Where the
 *           equations are consistent but leave some unknowns free, these keep their initial
 *           guess. */
#ifndef MINIMO_NUMERICS_NONLINEAR_NEWTON_H
#define MINIMO_NUMERICS_NONLINEAR_NEWTON_H

#include "numerics/linear/matrix.h"

/* Embed it as the first member of the struct that knows the equations. `residuals` and
 * `directional_derivative` return false outside the domain of F. */
typedef struct NonlinearSystem {
    SparsityPattern pattern; /* of the Jacobian */
    bool is_linear;
    bool (*residuals)(struct NonlinearSystem *self, const double *unknowns, double *residuals);

    /* Computes the sum of these columns of the Jacobian, at the point where `residuals` was last
     * called. If it is NULL or fails, finite differences are used. */
    bool (*directional_derivative)(struct NonlinearSystem *self, Colour columns, double *sum);

    /* Tells whether the solution at which `residuals` was last called is one that the owner
     * wants. Only newton_search_plausible needs it. */
    bool (*is_plausible)(const struct NonlinearSystem *self);

    /* The largest magnitude of the values that the latest call of `residuals` has computed on its
     * way. It may be NULL. */
    double (*inner_magnitude)(const struct NonlinearSystem *self);
} NonlinearSystem;

typedef struct {
    double *unknowns, *residuals;
    double *correction;   /* the Newton correction, computed with the latest Jacobian */
    double inconsistency; /* the residual that no correction removes, where J is singular */
} NewtonIterate;

typedef enum {
    JACOBIAN_NONE, /* there are no factors that could be reused */
    JACOBIAN_REGULAR,
    JACOBIAN_SINGULAR
} JacobianState;

typedef struct {
    NewtonIterate current; /* its unknowns hold the guess before a solve, and the result after it */
    double *nominals;      /* the owner sets these typical magnitudes; 0 means that none is known */
    JacobianState jacobian_state; /* the owner sets JACOBIAN_NONE when the equations jump */
    bool refuses_noise; /* the owner may forbid a solution at which the iteration has stagnated
                           early */

    /* The worst factor by which a step of the latest solve with a fresh Jacobian has multiplied the
     * correction. It measures the nonlinearity, and is 1 if a step had to be shortened. */
    double contraction;

    NonlinearSystem *system;
    uint32_t size;
    Colouring colouring;
    SparseMatrix matrix; /* the Jacobian, multiplied by the row and the column scales */
    double *row_scales, *column_scales;
    double solved_residual; /* the largest of the latest solution */
    double smallest_pivot;  /* of that matrix */
    NewtonIterate trial;
    double *increments;     /* for finite differences */
    double *guess;          /* the initial guess of the latest solve */
    double peak_magnitude;  /* the largest magnitude in any solution so far, up to 1 */
    double default_nominal; /* is used for an unknown that has no nominal value */
    bool is_evaluated;      /* the latest call of `residuals` was at the current iterate */
    bool has_left_domain;   /* a step has, and no solution since has been clear of the edge */
    bool is_jacobian_fresh; /* the Jacobian was computed at the current iterate */
    uint32_t solves_without_reuse; /* counts down while an old Jacobian is not worth trying */
} Newton;

Newton *newton_new(Arena *arena, NonlinearSystem *system);

/* Runs the damped Newton method from the guess. Returns false if it does not converge. */
bool newton_solve(Newton *newton);

/* The sign of the determinant of the latest Jacobian. It is 0 if that is singular, or has no dense
 * factors. */
int newton_orientation(const Newton *newton);

/* The nominal value of an unknown, or what stands in for it. */
double newton_unit(const Newton *newton, uint32_t unknown);

/* Call it after newton_solve has failed. It tries the Levenberg-Marquardt method, and then other
 * initial guesses. If all fail, the current iterate is the point with the smallest residuals
 * that was reached from the original guess. */
bool newton_search(Newton *newton, Arena *scratch);

/* Call it after newton_solve has found a solution that is not plausible. It looks for a
 * plausible one from other initial guesses, and returns to the first solution if it finds none. */
bool newton_search_plausible(Newton *newton, Arena *scratch);

/* Call it after a success. It overwrites a change dF of the residuals with the change dx of the
 * unknowns that cancels it, by solving J dx = -dF with the Jacobian at the solution. */
bool newton_solve_tangent(Newton *newton, double *change);

/* The rest is for newton_jacobian.c and newton_search.c only. */

/* Computes the residuals at any point. Returns false if they are undefined or not finite. */
bool newton_evaluate_at(Newton *newton, const double *unknowns, double *residuals);

/* Makes sure that the latest call of the system's `residuals` was at the current iterate. */
bool newton_ensure_evaluated(Newton *newton);

/* Solves J dx = -F for an iterate whose residuals are known. Returns false if dx is not finite. */
bool newton_compute_correction(Newton *newton, NewtonIterate *iterate);

/* Computes and factors the Jacobian at the current iterate, and computes the correction with it. */
bool newton_refresh_jacobian(Newton *newton);

/* Computes the residuals of an iterate. Returns false if they are undefined or not finite. */
bool newton_evaluate(Newton *newton, NewtonIterate *iterate);

/* Computes the equilibrated Jacobian at the current iterate, without factoring it. The residuals
 * of that iterate must be known. */
bool newton_compute_jacobian(Newton *newton);

/* Makes the trial iterate, which was the last to be evaluated, the current one. */
void newton_accept_trial(Newton *newton);

#endif
