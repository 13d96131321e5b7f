/* The explicit Runge-Kutta pair of Dormand and Prince, of orders 5 and 4 (Hairer, Nørsett and
 * Wanner, "Solving Ordinary Differential Equations I", sections II.5 and II.6).
 *
 * A step of size h from the states x at the time t computes seven stage derivatives
 *
 *     k_i = f(t + c_i h, x + h sum_j a_ij k_j),
 *
 * where c is NODES and a is TABLEAU. The argument of the last stage is the solution of order 5.
 * Its difference from the embedded solution of order 4 estimates the local error. The step is
 * accepted if the weighted root mean square of that error is at most 1, and the error also sets
 * the next step size. Dense output is a polynomial of degree 4, and needs no further evaluation
 * of f.
 *
 * As a one-step method it restarts at full order, so an event costs it only one evaluation. It
 * is not meant for stiff systems, but estimates the spectral radius so that automatic.c can
 * detect them. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

enum {
    STAGES = 7,
    MAX_REJECTIONS = 12 /* in one step; they can shorten it by a factor of up to 5^12 */
};

static const double NODES[STAGES] = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};

/* The last row gives the solution, so the last stage of a step is also the first of the next
 * step (the property "first same as last"). */
static const double TABLEAU[STAGES][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {44. / 45, -56. / 15, 32. / 9},
    {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
    {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
    {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
};

/* These are the weights of the solution of order 5 minus those of the solution of order 4. */
static const double ERROR_WEIGHTS[STAGES] = {71. / 57600,      0,         -71. / 16695, 71. / 1920,
                                             -17253. / 339200, 22. / 525, -1. / 40};

static const double DENSE_OUTPUT_COEFFICIENTS[STAGES] = {
    -12715105075. / 11282082432,  0,
    87487479700. / 32700410799,   -10690763975. / 1880347072,
    701980252875. / 199316789632, -1453857185. / 822651844,
    69997945. / 29380423};

/* A vector of odd size is padded with a zero, so that all loops can work on pairs of doubles. */
typedef struct {
    Integrator base;
    Ode *ode;
    uint32_t pairs;
    double begin, end;        /* the times of the latest step */
    double step_size;         /* the one to try next */
    bool has_end_derivatives; /* the last stage holds f at the end of the latest step */
    bool has_quartic_term;    /* it is computed only for a step that is interpolated */
    DoublePair *begin_states, *end_states, *stage_states, *quartic_term, *work;
    DoublePair *derivatives[STAGES]; /* k_i */
} DormandPrince;

/* Computes base + h sum_j weights[j] k_j over the first `count` stages. A NULL base stands for
 * zero. */
static void combine(const DormandPrince *method, const DoublePair *base, double h,
                    const double *weights, int count, DoublePair *restrict result)
{
    for (uint32_t i = 0; i < method->pairs; i++) {
        DoublePair sum = weights[0] * method->derivatives[0][i];
#pragma GCC unroll 7
        for (int stage = 1; stage < count; stage++)
            sum += weights[stage] * method->derivatives[stage][i];
        result[i] = base ? base[i] + h * sum : h * sum;
    }
}

static bool evaluate_stage(const DormandPrince *method, int stage, double time,
                           const DoublePair *states)
{
    return method->ode->derivatives(method->ode, time, (const double *)states,
                                    (double *)method->derivatives[stage]);
}

/* Computes a step to the time `end`. Returns its error as a multiple of the allowed error, or
 * NaN if a stage lies outside the domain. */
static double try_step(DormandPrince *method, double end)
{
    const Ode *ode = method->ode;
    double h = end - method->begin;
#pragma GCC unroll 6
    for (int stage = 1; stage < STAGES; stage++) {
        DoublePair *states = stage + 1 < STAGES ? method->stage_states : method->end_states;
        combine(method, method->begin_states, h, TABLEAU[stage], stage, states);
        if (!evaluate_stage(method, stage,
                            NODES[stage] < 1 ? method->begin + NODES[stage] * h : end, states))
            return NAN;
    }
    combine(method, NULL, h, ERROR_WEIGHTS, STAGES, method->work);
    const double *begin_states = (const double *)method->begin_states;
    const double *errors = (const double *)method->work;
    double squares = 0;
    for (uint32_t i = 0; i < ode->size; i++) {
        double error = errors[i] / (fabs(begin_states[i]) + ode->scales[i]);
        squares += error * error;
    }
    return sqrt(squares / ode->size) / ode->settings->tolerance;
}

static void swap(DoublePair **a, DoublePair **b)
{
    DoublePair *kept = *a;
    *a = *b;
    *b = kept;
}

static bool begin_step(DormandPrince *method)
{
    swap(&method->begin_states, &method->end_states);
    swap(&method->derivatives[0], &method->derivatives[STAGES - 1]);
    method->begin = method->end;
    method->has_quartic_term = false;
    return method->has_end_derivatives ||
           evaluate_stage(method, 0, method->begin, method->begin_states);
}

/* The usual controller multiplies the step size by a safety factor and by error^(-1/5). The
 * exponent -3/16 is close enough to that, and needs only square roots instead of pow. The bounds
 * keep one unusual error estimate from changing the step size too much. */
static double step_size_factor(double error)
{
    double eighth_root = sqrt(sqrt(sqrt(greater(error, 1e-10))));
    return clamp(0.85 / (eighth_root * sqrt(eighth_root)), 0.2, 5);
}

static bool step(Integrator *self, double limit, double *reached)
{
    DormandPrince *method = (DormandPrince *)self;
    if (!begin_step(method))
        return false;
    for (int rejections = 0; rejections < MAX_REJECTIONS; rejections++) {
        double step_size = lesser(method->step_size, method->ode->settings->max_step);
        double end = lesser(method->begin + step_size, limit);
        /* Rounding would change the times of the stages by a percent of so short a step. */
        if (step_size < 100 * rounding_error_of(method->begin))
            break;
        double error = try_step(method, end);
        double proposal = (end - method->begin) * (isnan(error) ? 0.2 : step_size_factor(error));
        if (error <= 1) {
            /* The step size does not grow right after a rejection, and does not shrink because
             * the limit has cut a step short. */
            method->step_size = rejections > 0 ? lesser(proposal, step_size)
                                : end == limit ? greater(proposal, step_size)
                                               : proposal;
            method->has_end_derivatives = true;
            *reached = method->end = end;
            return true;
        }
        method->step_size = proposal;
        method->ode->stats->rejected_steps++;
    }
    return false;
}

static void restart(Integrator *self, double time, const double *states)
{
    DormandPrince *method = (DormandPrince *)self;
    method->begin = method->end = time;
    method->has_end_derivatives = false;
    copy_doubles((double *)method->end_states, states, method->ode->size);
}

/* The dense output is the cubic Hermite interpolant of the step, plus a quartic term that
 * vanishes at both ends together with its derivative. theta runs from 0 to 1 over the step. */
static void interpolate(Integrator *self, double time, double *states)
{
    DormandPrince *method = (DormandPrince *)self;
    double h = method->end - method->begin;
    if (time >= method->end || h == 0) {
        copy_doubles(states, (const double *)method->end_states, method->ode->size);
        return;
    }
    if (!method->has_quartic_term)
        combine(method, NULL, h, DENSE_OUTPUT_COEFFICIENTS, STAGES, method->quartic_term);
    method->has_quartic_term = true;
    double theta = (time - method->begin) / h, rest = 1 - theta;
    for (uint32_t i = 0; i < method->pairs; i++) {
        DoublePair change = method->end_states[i] - method->begin_states[i];
        DoublePair quadratic_term = h * method->derivatives[0][i] - change;
        DoublePair cubic_term = change - h * method->derivatives[STAGES - 1][i] - quadratic_term;
        method->work[i] =
            method->begin_states[i] +
            theta * (change + rest * (quadratic_term +
                                      theta * (cubic_term + rest * method->quartic_term[i])));
    }
    copy_doubles(states, (const double *)method->work, method->ode->size);
}

/* The last two stages are evaluated at the same time, so k_7 - k_6 is about the Jacobian times
 * the difference of their states. The ratio of the two norms estimates the spectral radius
 * (Hairer and Wanner, "Solving Ordinary Differential Equations II", section IV.2). */
static double spectral_radius(Integrator *self)
{
    const DormandPrince *method = (const DormandPrince *)self;
    DoublePair numerator = {0, 0}, denominator = {0, 0};
    for (uint32_t i = 0; i < method->pairs; i++) {
        DoublePair derivative_change =
            method->derivatives[STAGES - 1][i] - method->derivatives[STAGES - 2][i];
        DoublePair state_change = method->end_states[i] - method->stage_states[i];
        numerator += derivative_change * derivative_change;
        denominator += state_change * state_change;
    }
    return method->has_end_derivatives && denominator[0] + denominator[1] > 0
               ? sqrt((numerator[0] + numerator[1]) / (denominator[0] + denominator[1]))
               : 0;
}

Integrator *dormand_prince_new(Arena *arena, Ode *ode, double first_step_size)
{
    DormandPrince *method = ARENA_NEW(arena, DormandPrince);
    *method = (DormandPrince){.base = {"dopri5", restart, step, interpolate, spectral_radius},
                              .ode = ode,
                              .pairs = (ode->size + 1) / 2,
                              .step_size = first_step_size};
    DoublePair **vectors[] = {&method->begin_states, &method->end_states, &method->stage_states,
                              &method->quartic_term, &method->work};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = ARENA_ARRAY(arena, DoublePair, method->pairs);
    for (int stage = 0; stage < STAGES; stage++)
        method->derivatives[stage] = ARENA_ARRAY(arena, DoublePair, method->pairs);
    return &method->base;
}
