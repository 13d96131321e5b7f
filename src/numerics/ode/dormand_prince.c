/* The explicit Runge-Kutta pairs of Dormand and Prince, of the orders 5 and 8 (Hairer, Nørsett and
 * Wanner, "Solving Ordinary Differential Equations I", sections II.5 and II.6).
 *
 * A step of size h from the states x at the time t computes the stage derivatives
 *
 *     k_i = f(t + c_i h, x + h sum_j a_ij k_j).
 *
 * The argument of one stage is the solution. Its difference from an embedded solution of lower
 * order estimates the local error. The step is accepted if the weighted norm of that
 * error is at most 1, and the error also sets the next step size. At order 5 a step takes 6
 * evaluations of f, and dense output is a polynomial of degree 4. At order 8 it takes 12, and 3
 * more for a polynomial of degree 7.
 *
 * Order 8 pays only where a tight tolerance limits the steps. Where time events do, or where the
 * steps grow as fast as they may, order 5 is used with any tolerance.
 *
 * As a one-step method it restarts at full order, so an event costs it only one evaluation. It
 * is not meant for stiff systems, but estimates the spectral radius so that automatic.c can
 * detect them. */
#include "numerics/ode/tableaux.h"
#include "numerics/ode/tolerance.h"

enum {
    MAX_REJECTIONS = 12 /* in one step; they can shorten it by a factor of up to 5^12 */
};

/* From this tolerance down, the pair of order 8 is used. It then needs less than half the
 * evaluations on a smooth problem, which makes up for its dearer steps where events cut them short.
 */
static const double HIGH_ORDER_TOLERANCE = 1e-10;

/* The bounds keep one unusual error estimate from changing the step size too much. */
static const double LEAST_GROWTH = 0.2;
static const double MOST_GROWTH = 5;
static const double NEGLIGIBLE_ERROR = 1e-7; /* at either order, it gives the most growth */

/* A vector is padded with zeros, so that all loops can work on four doubles at once. */
typedef struct {
    Integrator base;
    Ode *ode;
    const Tableau *tableau; /* of the latest step */
    uint32_t quads;
    double begin, end;        /* the times of the latest step */
    double step_size;         /* the one to try next; 0 if none is known */
    double tolerance;         /* of the latest try */
    double low_order_error;   /* what the latest try would have had at order 5 */
    bool is_limited_by_error; /* the latest step was, or would have been at order 5 */
    bool has_end_derivatives; /* the stage of the solution holds f at the end of the latest step */
    bool has_dense_terms;     /* they are computed only for a step that is interpolated */
    DoubleQuad *begin_states, *end_states, *stage_states, *weights, *work;
    DoubleQuad *begin_carry, *end_carry; /* what rounding has left out of the states */
    DoubleQuad *derivatives[MAX_STAGES]; /* k_i */
    DoubleQuad *dense_terms[MAX_DENSE_TERMS];
} DormandPrince;

/* A function with this mark is compiled once for each tableau, whose numbers are then constants. */
#define FOR_EACH_TABLEAU __attribute__((always_inline)) static inline

/* Computes base + h sum_j weights[j] k_j over the first `count` stages. A NULL base stands for
 * zero. */
FOR_EACH_TABLEAU void combine(const DormandPrince *method, const DoubleQuad *base, double h,
                              const double *weights, int count, DoubleQuad *restrict result)
{
    for (uint32_t i = 0; i < method->quads; i++) {
        DoubleQuad sum = weights[0] * method->derivatives[0][i];
#pragma GCC unroll 16
        for (int stage = 1; stage < count; stage++)
            if (weights[stage] != 0)
                sum += weights[stage] * method->derivatives[stage][i];
        result[i] = base ? base[i] + h * sum : h * sum;
    }
}

/* Computes the states at the end of the step. A ramp must not pass its end by rounding errors,
 * since a table or a medium may end just there. So the weights, whose sum is 1, act on differences
 * that vanish for a constant f, and the steps are added by Kahan's compensated summation. */
FOR_EACH_TABLEAU void advance(const DormandPrince *method, const Tableau *tableau, double h)
{
    const double *weights = tableau->matrix[tableau->solution];
    for (uint32_t i = 0; i < method->quads; i++) {
        DoubleQuad first = method->derivatives[0][i], sum = {0};
#pragma GCC unroll 16
        for (int stage = 1; stage < tableau->solution; stage++)
            if (weights[stage] != 0)
                sum += weights[stage] * (method->derivatives[stage][i] - first);
        DoubleQuad change = h * (first + sum) + method->begin_carry[i];
        method->end_states[i] = method->begin_states[i] + change;
        method->end_carry[i] = change - (method->end_states[i] - method->begin_states[i]);
    }
}

static bool evaluate_stage(const DormandPrince *method, int stage, double time,
                           const DoubleQuad *states)
{
    method->ode->is_inner_stage = stage > 0 && stage != method->tableau->solution;
    bool is_valid = method->ode->derivatives(method->ode, time, (const double *)states,
                                             (double *)method->derivatives[stage]);
    method->ode->is_inner_stage = false;
    return is_valid;
}

FOR_EACH_TABLEAU void weigh_states(DormandPrince *method)
{
    const double *begin = (const double *)method->begin_states;
    const double *end = (const double *)method->end_states;
    double *restrict magnitudes = (double *)method->work;
    for (size_t i = 0, count = 4 * (size_t)method->quads; i < count; i++)
        magnitudes[i] = greater(fabs(begin[i]), fabs(end[i]));
    error_weights(method->ode, method->tolerance, magnitudes, (double *)method->weights);
}

/* Returns an error estimate, as a multiple of the allowed error. */
FOR_EACH_TABLEAU double weighted_error(DormandPrince *method, double h, const double *weights,
                                       int count)
{
    combine(method, NULL, h, weights, count, method->work);
    return error_norm(method->ode, method->work, method->weights);
}

/* At order 8, the estimates e_5 and e_3 of the orders 5 and 3 are combined into
 * e_5^2 / sqrt(e_5^2 + e_3^2 / 100), which shrinks like h^8. Their geometric mean stands for the
 * other pair's estimate, which has order 4. */
FOR_EACH_TABLEAU double estimate_error(DormandPrince *method, const Tableau *tableau, double h)
{
    int count = tableau->solution + 1;
    weigh_states(method);
    double error = weighted_error(method, h, tableau->error_weights, count);
    if (tableau->order == 5 || !(error > 0))
        return method->low_order_error = error;
    double coarse = weighted_error(method, h, tableau->coarse_error_weights, count);
    method->low_order_error = sqrt(error * coarse);
    return error * (error / sqrt(error * error + coarse * coarse / 100));
}

/* Computes the stages from `first` to `last` of a step to the time `end`. Returns false if one lies
 * outside the domain. */
FOR_EACH_TABLEAU bool compute_stages(DormandPrince *method, const Tableau *tableau, int first,
                                     int last, double end)
{
    double h = end - method->begin;
#pragma GCC unroll 16
    for (int stage = first; stage <= last; stage++) {
        DoubleQuad *states = stage < tableau->solution    ? method->stage_states
                             : stage == tableau->solution ? method->end_states
                                                          : method->work;
        double node = tableau->nodes[stage];
        if (stage == tableau->solution)
            advance(method, tableau, h);
        else
            combine(method, method->begin_states, h, tableau->matrix[stage], stage, states);
        if (!evaluate_stage(method, stage, node < 1 ? method->begin + node * h : end, states))
            return false;
    }
    return true;
}

/* The stages for the dense output cannot wait until it is needed, since an event may have changed f
 * by then. */
FOR_EACH_TABLEAU double try_step_with(DormandPrince *method, const Tableau *tableau, double end)
{
    if (!compute_stages(method, tableau, 1, tableau->solution, end))
        return NAN;
    double error = estimate_error(method, tableau, end - method->begin);
    if (error <= 1 &&
        !compute_stages(method, tableau, tableau->solution + 1, tableau->stages - 1, end))
        return NAN;
    return error;
}

/* Computes a step to the time `end`. Returns its error as a multiple of the allowed error, or
 * NaN if a stage lies outside the domain. */
FOR_WIDE_VECTORS static double try_step(DormandPrince *method, double end)
{
    return method->tableau == &DOPRI5 ? try_step_with(method, &DOPRI5, end)
                                      : try_step_with(method, &DOP853, end);
}

static double try_step_at_best_order(DormandPrince *method, double end)
{
    bool is_tight = method->tolerance <= HIGH_ORDER_TOLERANCE;
    method->tableau = is_tight && method->is_limited_by_error ? &DOP853 : &DOPRI5;
    double error = try_step(method, end);
    if (error > 1 && is_tight && !method->is_limited_by_error) {
        method->is_limited_by_error = true;
        return try_step_at_best_order(method, end);
    }
    return error;
}

static void swap(DoubleQuad **a, DoubleQuad **b)
{
    DoubleQuad *kept = *a;
    *a = *b;
    *b = kept;
}

bool dormand_prince_has_high_order(const IntegratorSettings *settings)
{
    return settings->is_tolerance_default || settings->tolerance <= HIGH_ORDER_TOLERANCE;
}

/* In the first step, no state changes by more than a hundredth of its size at its present rate. A
 * system at rest shows no time scale, so that step also covers only a small share of the way. The
 * steps can grow fivefold each, so little is lost by being careful. */
static double first_step_size(const DormandPrince *method, double limit)
{
    const double *states = (const double *)method->begin_states;
    const double *derivatives = (const double *)method->derivatives[0];
    double rate = 10 / (limit - method->begin);
    for (uint32_t i = 0; i < method->ode->size; i++)
        rate = greater(rate, fabs(derivatives[i]) / (fabs(states[i]) + method->ode->scales[i]));
    return 0.01 / rate;
}

static bool begin_step(DormandPrince *method)
{
    swap(&method->begin_states, &method->end_states);
    swap(&method->begin_carry, &method->end_carry);
    swap(&method->derivatives[0], &method->derivatives[method->tableau->solution]);
    method->begin = method->end;
    method->has_dense_terms = false;
    return method->has_end_derivatives ||
           evaluate_stage(method, 0, method->begin, method->begin_states);
}

/* The usual controller multiplies the step size by a safety factor and by error^(-1/order). For
 * order 5 the exponent -3/16 is close enough, and needs only square roots instead of pow. */
static double step_size_factor(int order, double error)
{
    if (error < NEGLIGIBLE_ERROR)
        return MOST_GROWTH;
    double eighth_root = sqrt(sqrt(sqrt(error)));
    return clamp(0.85 / (order == 8 ? eighth_root : eighth_root * sqrt(eighth_root)), LEAST_GROWTH,
                 MOST_GROWTH);
}

static bool step(Integrator *self, double limit, double *reached)
{
    DormandPrince *method = (DormandPrince *)self;
    if (!begin_step(method))
        return false;
    if (method->step_size == 0)
        method->step_size = first_step_size(method, limit);
    for (int rejections = 0; rejections < MAX_REJECTIONS; rejections++) {
        double step_size = lesser(method->step_size, method->ode->settings->max_step);
        double end = lesser(method->begin + step_size, limit);
        /* Rounding would change the times of the stages by a percent of so short a step. */
        if (step_size < 100 * rounding_error_of(method->begin))
            break;
        method->tolerance = undamped_tolerance(method->ode, step_size);
        double error = try_step_at_best_order(method, end);
        double proposal =
            (end - method->begin) *
            (isnan(error) ? LEAST_GROWTH : step_size_factor(method->tableau->order, error));
        if (error <= 1) {
            /* The step size does not grow right after a rejection, and does not shrink because
             * the limit has cut a step short. */
            method->step_size = rejections > 0 ? lesser(proposal, step_size)
                                : end == limit ? greater(proposal, step_size)
                                               : proposal;
            method->is_limited_by_error =
                step_size_factor(5, method->low_order_error) < (end == limit ? 1 : MOST_GROWTH);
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
    memset(method->end_carry, 0, method->quads * sizeof *method->end_carry);
}

/* The dense output is the cubic Hermite interpolant of the step, plus terms that vanish at both
 * ends together with their derivatives. They are nested with the factors theta and 1 - theta in
 * turn, where theta runs from 0 to 1 over the step. */
FOR_EACH_TABLEAU void interpolate_with(DormandPrince *method, const Tableau *tableau, double theta)
{
    double h = method->end - method->begin, rest = 1 - theta;
    if (!method->has_dense_terms) {
#pragma GCC unroll 4
        for (int term = 0; term < tableau->dense_terms; term++)
            combine(method, NULL, h, tableau->dense_weights[term], tableau->stages,
                    method->dense_terms[term]);
    }
    method->has_dense_terms = true;
    for (uint32_t i = 0; i < method->quads; i++) {
        DoubleQuad change = method->end_states[i] - method->begin_states[i];
        DoubleQuad quadratic_term = h * method->derivatives[0][i] - change;
        DoubleQuad cubic_term =
            change - h * method->derivatives[tableau->solution][i] - quadratic_term;
        DoubleQuad higher_terms = method->dense_terms[tableau->dense_terms - 1][i];
#pragma GCC unroll 4
        for (int term = tableau->dense_terms - 2; term >= 0; term--)
            higher_terms = method->dense_terms[term][i] + (term % 2 ? rest : theta) * higher_terms;
        method->work[i] =
            method->begin_states[i] +
            theta * (change + rest * (quadratic_term + theta * (cubic_term + rest * higher_terms)));
    }
}

FOR_WIDE_VECTORS static void interpolate(Integrator *self, double time, double *states)
{
    DormandPrince *method = (DormandPrince *)self;
    double h = method->end - method->begin;
    if (time >= method->end || h == 0) {
        copy_doubles(states, (const double *)method->end_states, method->ode->size);
        return;
    }
    double theta = (time - method->begin) / h;
    if (method->tableau == &DOPRI5)
        interpolate_with(method, &DOPRI5, theta);
    else
        interpolate_with(method, &DOP853, theta);
    copy_doubles(states, (const double *)method->work, method->ode->size);
}

/* The solution and the stage before it have the same time, so the difference of their derivatives
 * is about the Jacobian times that of their states. The ratio of the weighted norms estimates the
 * spectral radius (Hairer and Wanner, "Solving Ordinary Differential Equations II", section IV.2).
 */
static double spectral_radius(Integrator *self)
{
    const DormandPrince *method = (const DormandPrince *)self;
    int last = method->tableau->solution;
    DoubleQuad numerator = {0}, denominator = {0};
    for (uint32_t i = 0; i < method->quads; i++) {
        DoubleQuad derivative_change =
            (method->derivatives[last][i] - method->derivatives[last - 1][i]) * method->weights[i];
        DoubleQuad state_change =
            (method->end_states[i] - method->stage_states[i]) * method->weights[i];
        numerator += derivative_change * derivative_change;
        denominator += state_change * state_change;
    }
    double squares = denominator[0] + denominator[1] + denominator[2] + denominator[3];
    return method->has_end_derivatives && squares > 0
               ? sqrt((numerator[0] + numerator[1] + numerator[2] + numerator[3]) / squares)
               : 0;
}

static void local_errors(Integrator *self, double *errors)
{
    DormandPrince *method = (DormandPrince *)self;
    double h = method->end - method->begin;
    if (method->tableau == &DOPRI5)
        combine(method, NULL, h, DOPRI5.error_weights, DOPRI5.solution + 1, method->work);
    else
        combine(method, NULL, h, DOP853.error_weights, DOP853.solution + 1, method->work);
    for (uint32_t i = 0; i < method->ode->size; i++)
        errors[i] = ((const double *)method->work)[i] * ((const double *)method->weights)[i];
}

Integrator *dormand_prince_new(Arena *arena, Ode *ode, double step_size)
{
    DormandPrince *method = ARENA_NEW(arena, DormandPrince);
    *method = (DormandPrince){
        .base = {"dopri", restart, step, interpolate, spectral_radius, NULL, local_errors, true},
        .ode = ode,
        .tableau = &DOPRI5,
        .quads = (ode->size + 3) / 4,
        .step_size = step_size};
    DoubleQuad **vectors[] = {&method->begin_states, &method->end_states, &method->stage_states,
                              &method->weights,      &method->work,       &method->begin_carry,
                              &method->end_carry};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = ARENA_ARRAY(arena, DoubleQuad, method->quads);
    for (int term = 0; term < MAX_DENSE_TERMS; term++)
        method->dense_terms[term] = ARENA_ARRAY(arena, DoubleQuad, method->quads);
    for (int stage = 0; stage < MAX_STAGES; stage++)
        method->derivatives[stage] = ARENA_ARRAY(arena, DoubleQuad, method->quads);
    return &method->base;
}
