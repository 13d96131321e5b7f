/* The explicit Runge-Kutta pair of Dormand and Prince, of orders 5 and 4, with its continuous
 * extension and its test for stiffness (Hairer, Nørsett and Wanner, Solving Ordinary Differential
 * Equations I, II.5 and II.6; and II, IV.2). It starts again at full order and at no cost. */
#include "numerics/doubles.h"
#include "numerics/ode/integrator.h"

enum {
    STAGES = 7,
    MOST_REJECTIONS = 12
};

static const double NODES[STAGES] = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};

/* The last row gives the solution, so the last slope is the next step's first. */
static const double TABLEAU[STAGES][STAGES] = {
    {0},
    {1. / 5},
    {3. / 40, 9. / 40},
    {44. / 45, -56. / 15, 32. / 9},
    {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
    {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
    {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
};

static const double ERROR[STAGES] = {71. / 57600,      0,         -71. / 16695, 71. / 1920,
                                     -17253. / 339200, 22. / 525, -1. / 40};

static const double BULGE[STAGES] = {-12715105075. / 11282082432,  0,
                                     87487479700. / 32700410799,   -10690763975. / 1880347072,
                                     701980252875. / 199316789632, -1453857185. / 822651844,
                                     69997945. / 29380423};

/* A vector has a last element of zero if its size is odd, so that all loops work on pairs. */
typedef struct {
    Integrator base;
    Ode *ode;
    uint32_t pairs;
    double begin, end, stride; /* the latest step, and the length to try next */
    bool has_slope;            /* at the end */
    bool has_bulge;
    Pair *from, *to, *between, *bulge, *spare;
    Pair *slopes[STAGES];
} Method;

static void combine(const Method *method, const Pair *origin, double length, const double *weights,
                    int count, Pair *restrict result)
{
    for (uint32_t i = 0; i < method->pairs; i++) {
        Pair sum = weights[0] * method->slopes[0][i];
#pragma GCC unroll 7
        for (int stage = 1; stage < count; stage++)
            sum += weights[stage] * method->slopes[stage][i];
        result[i] = origin ? origin[i] + length * sum : length * sum;
    }
}

static bool find_slope(const Method *method, int stage, double time, const Pair *states)
{
    return method->ode->derivatives(method->ode, time, (const double *)states,
                                    (double *)method->slopes[stage]);
}

/* In units of what is allowed; NaN outside the domain. */
static double attempt(Method *method, double end)
{
    const Ode *ode = method->ode;
    double length = end - method->begin;
#pragma GCC unroll 6
    for (int stage = 1; stage < STAGES; stage++) {
        Pair *states = stage + 1 < STAGES ? method->between : method->to;
        combine(method, method->from, length, TABLEAU[stage], stage, states);
        if (!find_slope(method, stage,
                        NODES[stage] < 1 ? method->begin + NODES[stage] * length : end, states))
            return NAN;
    }
    combine(method, NULL, length, ERROR, STAGES, method->spare);
    const double *from = (const double *)method->from, *errors = (const double *)method->spare;
    double squares = 0;
    for (uint32_t i = 0; i < ode->size; i++) {
        double error = errors[i] / (fabs(from[i]) + ode->scales[i]);
        squares += error * error;
    }
    return sqrt(squares / ode->size) / ode->settings->tolerance;
}

static void swap(Pair **a, Pair **b)
{
    Pair *held = *a;
    *a = *b;
    *b = held;
}

static bool begin_step(Method *method)
{
    swap(&method->from, &method->to);
    swap(&method->slopes[0], &method->slopes[STAGES - 1]);
    method->begin = method->end;
    method->has_bulge = false;
    return method->has_slope || find_slope(method, 0, method->begin, method->from);
}

/* A safety factor times error^(-3/16), which is near enough to the fifth root and far cheaper. */
static double stride_factor(double error)
{
    double eighth_root = sqrt(sqrt(sqrt(greater(error, 1e-10))));
    return clamp(0.85 / (eighth_root * sqrt(eighth_root)), 0.2, 5);
}

static bool step(Integrator *self, double limit, double *reached)
{
    Method *method = (Method *)self;
    if (!begin_step(method))
        return false;
    for (int tries = 0; tries < MOST_REJECTIONS; tries++) {
        double stride = lesser(method->stride, method->ode->settings->max_step);
        double end = lesser(method->begin + stride, limit);
        if (stride < 100 * rounding_of(method->begin))
            break;
        double error = attempt(method, end);
        double proposal = (end - method->begin) * (isnan(error) ? 0.2 : stride_factor(error));
        if (error <= 1) {
            method->stride = tries > 0      ? lesser(proposal, stride)
                             : end == limit ? greater(proposal, stride)
                                            : proposal;
            method->has_slope = true;
            *reached = method->end = end;
            return true;
        }
        method->stride = proposal;
        method->ode->stats->rejected_steps++;
    }
    return false;
}

static void restart(Integrator *self, double time, const double *states)
{
    Method *method = (Method *)self;
    method->begin = method->end = time;
    method->has_slope = false;
    copy_doubles((double *)method->to, states, method->ode->size);
}

static void interpolate(Integrator *self, double time, double *states)
{
    Method *method = (Method *)self;
    double length = method->end - method->begin;
    if (time >= method->end || length == 0) {
        copy_doubles(states, (const double *)method->to, method->ode->size);
        return;
    }
    if (!method->has_bulge)
        combine(method, NULL, length, BULGE, STAGES, method->bulge);
    method->has_bulge = true;
    double done = (time - method->begin) / length, left = 1 - done;
    for (uint32_t i = 0; i < method->pairs; i++) {
        Pair change = method->to[i] - method->from[i];
        Pair early = length * method->slopes[0][i] - change;
        Pair late = change - length * method->slopes[STAGES - 1][i] - early;
        method->spare[i] =
            method->from[i] +
            done * (change + left * (early + done * (late + left * method->bulge[i])));
    }
    copy_doubles(states, (const double *)method->spare, method->ode->size);
}

/* The last two stages are at one time, so their slopes differ by the Jacobian alone. */
static double fastest_rate(Integrator *self)
{
    const Method *method = (const Method *)self;
    Pair rise = {0, 0}, run = {0, 0};
    for (uint32_t i = 0; i < method->pairs; i++) {
        Pair slope = method->slopes[STAGES - 1][i] - method->slopes[STAGES - 2][i];
        Pair state = method->to[i] - method->between[i];
        rise += slope * slope;
        run += state * state;
    }
    return method->has_slope && run[0] + run[1] > 0 ? sqrt((rise[0] + rise[1]) / (run[0] + run[1]))
                                                    : 0;
}

Integrator *dormand_prince_new(Arena *arena, Ode *ode, double first_stride)
{
    Method *method = ARENA_NEW(arena, Method);
    *method = (Method){.base = {"dopri5", restart, step, interpolate, fastest_rate},
                       .ode = ode,
                       .pairs = (ode->size + 1) / 2,
                       .stride = first_stride};
    Pair **vectors[] = {&method->from, &method->to, &method->between, &method->bulge,
                        &method->spare};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = ARENA_ARRAY(arena, Pair, method->pairs);
    for (int stage = 0; stage < STAGES; stage++)
        method->slopes[stage] = ARENA_ARRAY(arena, Pair, method->pairs);
    return &method->base;
}
