/* The operations that CVODE and IDA call. Those of every step work on pairs of doubles, so a vector
 * of odd size has one more element, which stays zero. A result may be one of the operands. */
#include "numerics/ode/nvector.h"

#include "numerics/doubles.h"

typedef struct {
    struct _generic_N_Vector base;
    Arena *arena;
    size_t size;
    bool *lacks_clone; /* shared by all that stem from one vector */
} Vector;

static size_t size_of(N_Vector vector)
{
    return ((const Vector *)vector)->size;
}

static size_t pair_count(N_Vector vector)
{
    return (size_of(vector) + 1) / 2;
}

static Pair *pairs_of(N_Vector vector)
{
    return vector->content;
}

static N_Vector copy_of(N_Vector original)
{
    Vector *vector = ARENA_COPY(((Vector *)original)->arena, Vector, original, 1);
    vector->base.content = ARENA_ARRAY(vector->arena, double, 2 * pair_count(original));
    return &vector->base;
}

/* To unwind through SUNDIALS would lose what it has allocated so far, and not every version checks
 * for NULL. So the original stands in, until its owner asks. */
static N_Vector clone(N_Vector original)
{
    const Vector *vector = (Vector *)original;
    volatile N_Vector made = original;
    jmp_buf landing;
    jmp_buf *outer = arena_set_landing(vector->arena, &landing);
    if (setjmp(landing) == 0)
        made = copy_of(original);
    else
        *vector->lacks_clone = true;
    arena_set_landing(vector->arena, outer);
    return made;
}

bool nvector_lacks_clone(N_Vector vector)
{
    return *((const Vector *)vector)->lacks_clone;
}

static void leave_to_arena(N_Vector vector)
{
    (void)vector;
}

static N_Vector_ID identify(N_Vector vector)
{
    (void)vector;
    return SUNDIALS_NVEC_CUSTOM;
}

static sunindextype length(N_Vector vector)
{
    return (sunindextype)size_of(vector);
}

static void linear_sum(double a, N_Vector x, double b, N_Vector y, N_Vector result)
{
    const Pair *xs = pairs_of(x), *ys = pairs_of(y);
    Pair *results = pairs_of(result);
#pragma GCC unroll 4
    for (size_t i = 0, count = pair_count(x); i < count; i++)
        results[i] = a * xs[i] + b * ys[i];
}

static void scale(double factor, N_Vector x, N_Vector result)
{
    const Pair *xs = pairs_of(x);
    Pair *results = pairs_of(result);
    for (size_t i = 0, count = pair_count(x); i < count; i++)
        results[i] = factor * xs[i];
}

static void fill(double value, N_Vector result)
{
    Pair *results = pairs_of(result);
    for (size_t i = 0, count = pair_count(result); i < count; i++)
        results[i] = (Pair){value, value};
    if (size_of(result) % 2)
        nvector_values(result)[size_of(result)] = 0;
}

/* Two sums, so that an addition need not wait for the one before. */
static double weighted_rms(N_Vector x, N_Vector weight)
{
    const Pair *xs = pairs_of(x), *weights = pairs_of(weight);
    Pair sum = {0, 0}, other = {0, 0};
    for (size_t i = 0, count = pair_count(x); i < count; i++) {
        Pair term = xs[i] * weights[i], grown = other + term * term;
        other = sum;
        sum = grown;
    }
    sum += other;
    return sqrt((sum[0] + sum[1]) / (double)size_of(x));
}

static void add_two(const double *factors, N_Vector *terms, N_Vector result)
{
    const Pair *xs = pairs_of(terms[0]), *ys = pairs_of(terms[1]);
    Pair *results = pairs_of(result);
    double a = factors[0], b = factors[1];
    for (size_t i = 0, count = pair_count(result); i < count; i++)
        results[i] += a * xs[i] + b * ys[i];
}

static int linear_combination(int count, double *factors, N_Vector *terms, N_Vector result)
{
    if (count % 2)
        scale(factors[0], terms[0], result);
    else
        linear_sum(factors[0], terms[0], factors[1], terms[1], result);
    for (int k = 2 - count % 2; k < count; k += 2)
        add_two(factors + k, terms + k, result);
    return 0;
}

static int scale_add_each(int count, double *factors, N_Vector x, N_Vector *ys, N_Vector *results)
{
    for (int k = 0; k < count; k++)
        linear_sum(factors[k], x, 1, ys[k], results[k]);
    return 0;
}

static int scale_each(int count, double *factors, N_Vector *xs, N_Vector *results)
{
    for (int k = 0; k < count; k++)
        scale(factors[k], xs[k], results[k]);
    return 0;
}

static int linear_sum_each(int count, double a, N_Vector *xs, double b, N_Vector *ys,
                           N_Vector *results)
{
    for (int k = 0; k < count; k++)
        linear_sum(a, xs[k], b, ys[k], results[k]);
    return 0;
}

/* The rest are needed only at a start. */

static void multiply(N_Vector x, N_Vector y, N_Vector result)
{
    for (size_t i = 0; i < size_of(x); i++)
        nvector_values(result)[i] = nvector_values(x)[i] * nvector_values(y)[i];
}

static void divide(N_Vector x, N_Vector y, N_Vector result)
{
    for (size_t i = 0; i < size_of(x); i++)
        nvector_values(result)[i] = nvector_values(x)[i] / nvector_values(y)[i];
}

static void absolute(N_Vector x, N_Vector result)
{
    for (size_t i = 0; i < size_of(x); i++)
        nvector_values(result)[i] = fabs(nvector_values(x)[i]);
}

static void invert(N_Vector x, N_Vector result)
{
    for (size_t i = 0; i < size_of(x); i++)
        nvector_values(result)[i] = 1 / nvector_values(x)[i];
}

static void add_constant(N_Vector x, double constant, N_Vector result)
{
    for (size_t i = 0; i < size_of(x); i++)
        nvector_values(result)[i] = nvector_values(x)[i] + constant;
}

static double dot_product(N_Vector x, N_Vector y)
{
    double sum = 0;
    for (size_t i = 0; i < size_of(x); i++)
        sum += nvector_values(x)[i] * nvector_values(y)[i];
    return sum;
}

static double max_norm(N_Vector x)
{
    return largest_magnitude(nvector_values(x), (uint32_t)size_of(x));
}

static double minimum(N_Vector x)
{
    double least = INFINITY;
    for (size_t i = 0; i < size_of(x); i++)
        least = lesser(least, nvector_values(x)[i]);
    return least;
}

static const struct _generic_N_Vector_Ops OPERATIONS = {
    .nvgetvectorid = identify,
    .nvclone = clone,
    .nvdestroy = leave_to_arena,
    .nvgetarraypointer = nvector_values,
    .nvgetlength = length,
    .nvlinearsum = linear_sum,
    .nvconst = fill,
    .nvprod = multiply,
    .nvdiv = divide,
    .nvscale = scale,
    .nvabs = absolute,
    .nvinv = invert,
    .nvaddconst = add_constant,
    .nvdotprod = dot_product,
    .nvmaxnorm = max_norm,
    .nvwrmsnorm = weighted_rms,
    .nvmin = minimum,
    .nvlinearcombination = linear_combination,
    .nvscaleaddmulti = scale_add_each,
    .nvlinearsumvectorarray = linear_sum_each,
    .nvscalevectorarray = scale_each,
};

N_Vector nvector_new(Arena *arena, SUNContext context, uint32_t size)
{
    N_Vector_Ops operations = ARENA_COPY(arena, struct _generic_N_Vector_Ops, &OPERATIONS, 1);
    Vector prototype = {
        {.ops = operations, .sunctx = context}, arena, size, ARENA_NEW(arena, bool)};
    return copy_of(&prototype.base);
}
