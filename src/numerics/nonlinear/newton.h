/* newton.h: solves n equations for n unknowns, linear or not, again and again as they drift.
 * Promises: after success, the latest call of `residuals` was at the solution. Where the equations
 *           agree but leave unknowns free, these keep their guess. */
#ifndef MINIMO_NUMERICS_NONLINEAR_NEWTON_H
#define MINIMO_NUMERICS_NONLINEAR_NEWTON_H

#include "numerics/linear/matrix.h"

/* Embed it as the first member of the owner's struct. Either call is false outside the domain. */
typedef struct NonlinearSystem {
    SparsityPattern pattern;
    bool is_linear;
    bool (*residuals)(struct NonlinearSystem *self, const double *unknowns, double *residuals);

    /* The sum of these columns of the Jacobian, where `residuals` was last called; or NULL. */
    bool (*tangent)(struct NonlinearSystem *self, Colour columns, double *sum);

    /* Whether the solution at which `residuals` was last called makes sense; or NULL. */
    bool (*is_plausible)(const struct NonlinearSystem *self);
} NonlinearSystem;

typedef struct {
    double *unknowns, *residuals;
    double *correction; /* Newton's, by the Jacobian at hand */
    double missed;      /* what no correction can remove, where that Jacobian is singular */
} Iterate;

typedef enum {
    JACOBIAN_NONE,
    JACOBIAN_REGULAR,
    JACOBIAN_SINGULAR
} JacobianState;

typedef struct {
    Iterate at;       /* the guess goes in `at.unknowns`, and the result is found there */
    double *nominals; /* for the owner to set; 0 where the scale is to come from the solutions */
    JacobianState jacobian; /* for the owner to reset where the equations jump */

    NonlinearSystem *system;
    uint32_t size;
    Colouring colouring;
    SparseMatrix matrix; /* the Jacobian, times the two scales */
    double *row_scales, *column_scales;
    Iterate trial;
    double *guess;
    double peak;         /* the largest magnitude in any solution */
    double scale;        /* stands in for a missing nominal */
    bool is_evaluated;   /* the latest residuals were those of `at` */
    bool is_fresh;       /* the Jacobian is that of `at` */
    uint32_t distrusted; /* solves for which an old Jacobian is not worth trying */
} Newton;

Newton *newton_new(Arena *arena, NonlinearSystem *system);

/* Damped Newton, which finds the solution that the guess leads to. */
bool newton_solve(Newton *newton);

/* After a failure: looks further afield, by Levenberg-Marquardt and from scattered guesses. If that
 * fails too, `at` is what came closest from the original guess. */
bool newton_search(Newton *newton, Arena *scratch);

/* After a success that is not plausible: looks for a solution that is, and else keeps that one. */
bool newton_search_plausible(Newton *newton, Arena *scratch);

/* After success: turns a change of the residuals into the change of the unknowns that cancels it,
 * by the Jacobian at the solution. */
bool newton_solve_tangent(Newton *newton, double *change);

/* What newton.c, newton_jacobian.c and newton_search.c share. */
bool newton_evaluate(Newton *newton, Iterate *iterate);
bool newton_linearize(Newton *newton);
void newton_move(Newton *newton);
double newton_scale(const Newton *newton, uint32_t unknown);

/* Makes sure that the latest call of `residuals` was at `at`. */
static inline bool newton_return(Newton *newton)
{
    return newton->is_evaluated || newton_evaluate(newton, &newton->at);
}

#endif
