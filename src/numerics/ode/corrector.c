/* The simplified Newton iteration of a multistep method (Hairer and Wanner, "Solving Ordinary
 * Differential Equations II", section IV.8).
 *
 * The matrix I - gamma J is kept over many steps, and J for longer still. The iteration then
 * converges linearly, and the error after an update is about its size times the rate of
 * convergence. That rate changes slowly, so most steps take it from earlier ones and need a single
 * evaluation of f. Every so many steps make a second one, which checks the rate and J.
 *
 * A Jacobian that is far too large makes every update tiny. That looks like convergence and like a
 * small error, and so a wrong step would be accepted. The check notices it by a residual that does
 * not shrink. It is brought forward where such a Jacobian is likely: when the steps have grown, as
 * they do after a fast transient or an event; in the step after a renewal, which may have been near
 * a pole of f; and when a residual is far larger than it was at the latest check. */
#include "numerics/ode/corrector.h"

#include "numerics/ode/tolerance.h"

enum {
    MOST_ITERATIONS = 3,
    STEPS_BETWEEN_CHECKS = 20,

    /* A Jacobian lasts for so many steps, and more for each evaluation that it has taken. */
    JACOBIAN_STEPS = 30,
    STEPS_PER_EVALUATION = 10
};

/* The matrix is factored anew when gamma has changed by this share. */
static const double MOST_GAMMA_CHANGE = 0.3;

/* One measurement lowers the rate by no more than this factor, and a rate above the second one is
 * divergence. */
static const double RATE_MEMORY = 0.3;
static const double DIVERGENT_RATE = 2;

/* A rate from earlier steps is taken to be this many times as large. What the iteration leaves is
 * noise in the differences from which the method estimates its error. */
static const double RATE_MARGIN = 4;

/* A residual is stuck if an update leaves this share of it. */
static const double STUCK_SHARE = 0.4;

/* A Jacobian from before an event is kept only if it leaves less than this. A relation on the
 * derivative of a stiff state would otherwise chatter with the errors of the iteration. */
static const double KEPT_SHARE = 0.1;

/* A check vouches for residuals of up to this many times those that it has seen. */
static const double VOUCHED_GROWTH = 100;

/* A Jacobian may be from a fast transient if gamma has since grown by this factor. */
static const double MOST_GAMMA_GROWTH = 100;

struct Corrector {
    Ode *ode;
    IterationMatrix *matrix;
    uint32_t quads;
    DoubleQuad *states, *predicted_derivatives, *derivatives, *first_residuals, *update;
    DoubleQuad *vouched_squares; /* of the weighted residuals */

    double rate, rate_gamma; /* of convergence, and the gamma at which it holds */
    uint32_t steps_to_check;

    double matrix_gamma;   /* is 0 while there are no factors */
    double jacobian_gamma; /* when that was renewed; 0 if f may have changed since */
    uint64_t steps_to_jacobian;
    bool has_restarted; /* and there has been no step since */
};

Corrector *corrector_new(Arena *arena, Ode *ode, IterationMatrix *matrix)
{
    Corrector *corrector = ARENA_NEW(arena, Corrector);
    *corrector = (Corrector){.ode = ode, .matrix = matrix, .quads = (ode->size + 3) / 4};
    DoubleQuad **vectors[] = {&corrector->states,      &corrector->predicted_derivatives,
                              &corrector->derivatives, &corrector->first_residuals,
                              &corrector->update,      &corrector->vouched_squares};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = ARENA_ARRAY(arena, DoubleQuad, corrector->quads);
    return corrector;
}

void corrector_restart(Corrector *corrector)
{
    corrector->rate = 1;
    corrector->jacobian_gamma = 0;
    corrector->has_restarted = true;
}

/* The matrix */

/* f at these states is in `predicted_derivatives`. */
static void renew_jacobian(Corrector *corrector, double time, const double *states, double gamma)
{
    const IntegratorStats *stats = corrector->ode->stats;
    uint64_t evaluations = stats->evaluations;
    iteration_matrix_renew(corrector->matrix, time, states,
                           (const double *)corrector->predicted_derivatives, gamma);
    corrector->jacobian_gamma = gamma;
    corrector->steps_to_jacobian =
        JACOBIAN_STEPS + STEPS_PER_EVALUATION * (stats->evaluations - evaluations);
    corrector->matrix_gamma = 0;
}

static bool factor_if_needed(Corrector *corrector, double gamma)
{
    if (fabs(gamma - corrector->matrix_gamma) <= MOST_GAMMA_CHANGE * corrector->matrix_gamma)
        return true;
    if (gamma > corrector->matrix_gamma)
        corrector->steps_to_check = 0;
    bool is_regular = iteration_matrix_factor(corrector->matrix, 1, -gamma);
    corrector->matrix_gamma = is_regular ? gamma : 0;
    return is_regular;
}

/* The checks say nothing about a state that is at rest, so a doubtful Jacobian is renewed first. */
void corrector_damp(Corrector *corrector, double time, const double *states, double *vector)
{
    Ode *ode = corrector->ode;
    double gamma = corrector->matrix_gamma;
    if (gamma > MOST_GAMMA_GROWTH * corrector->jacobian_gamma) {
        ode->is_inner_stage = true;
        bool is_valid =
            ode->derivatives(ode, time, states, (double *)corrector->predicted_derivatives);
        ode->is_inner_stage = false;
        if (!is_valid)
            return;
        renew_jacobian(corrector, time, states, gamma);
        factor_if_needed(corrector, gamma);
    }
    iteration_matrix_damp(corrector->matrix, vector);
}

/* Iterating */

__attribute__((always_inline)) static inline void
compute_residuals(const Corrector *corrector, const CorrectorEquation *equation,
                  const DoubleQuad *derivatives, const DoubleQuad *correction,
                  DoubleQuad *residuals)
{
    double gamma = equation->gamma, share = equation->share;
    for (uint32_t i = 0, quads = corrector->quads; i < quads; i++)
        residuals[i] = gamma * derivatives[i] - share * equation->slopes[i] - correction[i];
}

/* Returns the weighted size of the update. If the matrix has another gamma, the update of a stiff
 * component is wrong by the ratio of the two, and that of any other is right. It takes the mean. */
__attribute__((always_inline)) static inline double apply_update(Corrector *corrector,
                                                                 const CorrectorEquation *equation,
                                                                 const DoubleQuad *residuals,
                                                                 DoubleQuad *correction)
{
    iteration_matrix_solve(corrector->matrix, (const double *)residuals,
                           (double *)corrector->update);
    double factor = 2 * corrector->matrix_gamma / (corrector->matrix_gamma + equation->gamma);
    for (uint32_t i = 0, quads = corrector->quads; i < quads; i++)
        correction[i] += factor * corrector->update[i];
    return factor * error_norm(corrector->ode, corrector->update, equation->weights);
}

__attribute__((always_inline)) static inline bool
are_residuals_vouched_for(const Corrector *corrector, const CorrectorEquation *equation)
{
    QuadMask is_larger = {0};
    for (uint32_t i = 0; i < corrector->quads; i++) {
        DoubleQuad residual = corrector->first_residuals[i] * equation->weights[i];
        is_larger |= residual * residual > corrector->vouched_squares[i];
    }
    return !(is_larger[0] | is_larger[1] | is_larger[2] | is_larger[3]);
}

/* The rate is a mean over the states, in which a single one that converges slowly is lost. So this
 * is false if any residual is stuck. A new Jacobian is excused, since a law with a steep middle
 * leaves a large residual even close to the solution. */
__attribute__((always_inline)) static inline bool check_residuals(Corrector *corrector,
                                                                  const CorrectorEquation *equation)
{
    QuadMask is_stuck = {0};
    bool is_jacobian_earlier = corrector->jacobian_gamma == 0;
    double least_square = equation->tolerance * equation->tolerance;
    for (uint32_t i = 0; i < corrector->quads; i++) {
        DoubleQuad before = corrector->first_residuals[i] * equation->weights[i];
        DoubleQuad after = corrector->update[i] * equation->weights[i];
        QuadMask is_slow = is_jacobian_earlier
                               ? after * after > KEPT_SHARE * KEPT_SHARE * before * before
                               : after * before > STUCK_SHARE * before * before;
        is_stuck |= is_slow & (after * after > least_square);
        corrector->vouched_squares[i] =
            least_square + VOUCHED_GROWTH * VOUCHED_GROWTH * before * before;
    }
    return !(is_stuck[0] | is_stuck[1] | is_stuck[2] | is_stuck[3]);
}

/* The rate grows with gamma, and that mean leaves an error too. */
static double expected_rate(const Corrector *corrector, double gamma)
{
    double mismatch = fabs(gamma - corrector->matrix_gamma) / (gamma + corrector->matrix_gamma);
    return lesser(1,
                  greater(mismatch, corrector->rate * greater(1, gamma / corrector->rate_gamma)));
}

/* Where f jumps and drives a state back from both sides, each update undoes the one before. The
 * solution then lies between the iterates. The last one would hold the state at the jump, and with
 * it the steps at the size for which the jump is within the tolerance. */
static void settle_alternation(const Corrector *corrector, DoubleQuad *correction)
{
    const double *update = (const double *)corrector->update;
    double *total = (double *)correction;
    for (uint32_t i = 0; i < corrector->ode->size; i++)
        if (update[i] * (total[i] - update[i]) < 0)
            total[i] -= update[i] / 2;
}

FOR_WIDE_VECTORS static bool iterate(Corrector *corrector, const CorrectorEquation *equation,
                                     bool is_jacobian_new, DoubleQuad *correction)
{
    Ode *ode = corrector->ode;
    memset(correction, 0, corrector->quads * sizeof *correction);
    compute_residuals(corrector, equation, corrector->predicted_derivatives, correction,
                      corrector->first_residuals);
    double size = apply_update(corrector, equation, corrector->first_residuals, correction);
    double rate = expected_rate(corrector, equation->gamma);
    if (corrector->steps_to_check > 0 &&
        size * lesser(1, RATE_MARGIN * rate) <= equation->tolerance &&
        are_residuals_vouched_for(corrector, equation)) {
        corrector->steps_to_check--;
        return true;
    }
    for (int iteration = 1; iteration < MOST_ITERATIONS; iteration++) {
        for (uint32_t i = 0; i < corrector->quads; i++)
            corrector->states[i] = equation->predicted[i] + correction[i];
        if (!ode->derivatives(ode, equation->time, (const double *)corrector->states,
                              (double *)corrector->derivatives))
            return false;
        compute_residuals(corrector, equation, corrector->derivatives, correction,
                          corrector->update);
        if (iteration == 1 && !check_residuals(corrector, equation) && !is_jacobian_new)
            return false;
        double earlier = size;
        size = apply_update(corrector, equation, corrector->update, correction);
        corrector->rate = rate = lesser(1, greater(RATE_MEMORY * rate, size / earlier));
        corrector->rate_gamma = equation->gamma;
        corrector->steps_to_check = is_jacobian_new ? 0 : STEPS_BETWEEN_CHECKS;
        if (size * rate <= equation->tolerance) {
            if (size > STUCK_SHARE * earlier)
                settle_alternation(corrector, correction);
            return true;
        }
        if (!(size <= DIVERGENT_RATE * earlier))
            break;
    }
    return false;
}

static bool solve_by_newton(Corrector *corrector, const CorrectorEquation *equation, bool renews,
                            DoubleQuad *correction)
{
    if (renews)
        renew_jacobian(corrector, equation->time, (const double *)equation->predicted,
                       equation->gamma);
    if (factor_if_needed(corrector, equation->gamma) &&
        iterate(corrector, equation, renews, correction)) {
        corrector->steps_to_jacobian -= corrector->steps_to_jacobian > 0;
        return true;
    }
    corrector->rate = 1;
    corrector->steps_to_jacobian = 0;
    return !renews && solve_by_newton(corrector, equation, true, correction);
}

/* A state that an event has stopped, as at a limit, must not be moved by its former entries. */
static bool has_any_state_stopped(const Corrector *corrector)
{
    const double *now = (const double *)corrector->predicted_derivatives;
    const double *then = iteration_matrix_derivatives(corrector->matrix);
    for (uint32_t i = 0; i < corrector->ode->size; i++)
        if (now[i] == 0 && then[i] != 0)
            return true;
    return false;
}

bool corrector_solve(Corrector *corrector, const CorrectorEquation *equation,
                     DoubleQuad *correction)
{
    Ode *ode = corrector->ode;
    if (!ode->derivatives(ode, equation->time, (const double *)equation->predicted,
                          (double *)corrector->predicted_derivatives))
        return false;
    bool renews = corrector->steps_to_jacobian == 0 ||
                  (corrector->has_restarted && has_any_state_stopped(corrector));
    corrector->has_restarted = false;
    return solve_by_newton(corrector, equation, renews, correction);
}
