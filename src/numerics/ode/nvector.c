/* An implementation of SUNDIALS' N_Vector, with the operations that CVODE and IDA call.
 *
 * It replaces the serial vector of SUNDIALS because some distributions build that library
 * without optimisation. With Debian's 6.4.1, CVODE took 4.3 to 5.5 times as long as with an
 * optimised build, most of it in the vector operations. Debian's KLU is optimised, and needs no
 * replacement.
 *
 * The operations that run in every step work on four doubles at once, so a vector is padded
 * with elements that stay zero. The result of an operation may be one of its
 * operands. */
#include "numerics/ode/nvector.h"

#include "numerics/ode/tolerance.h"

typedef struct {
    struct _generic_N_Vector base;
    Arena *arena;
    const Ode *ode;
    size_t size;
    bool *has_clone_failed; /* shared by a vector and all its clones */
} ArenaVector;

static size_t size_of(N_Vector vector)
{
    return ((const ArenaVector *)vector)->size;
}

static size_t quad_count(N_Vector vector)
{
    return (size_of(vector) + 3) / 4;
}

static N_Vector new_like(N_Vector original)
{
    ArenaVector *vector = ARENA_COPY(((ArenaVector *)original)->arena, ArenaVector, original, 1);
    vector->base.content = ARENA_ARRAY(vector->arena, double, 4 * quad_count(original));
    return &vector->base;
}

/* An arena that runs out of memory unwinds by longjmp, which would leak what SUNDIALS has
 * allocated so far. Returning NULL is not safe either, since not every version checks for it. So
 * a failed clone returns the original and sets a flag, which the owner checks after the set-up. */
static N_Vector clone(N_Vector original)
{
    const ArenaVector *vector = (ArenaVector *)original;
    volatile N_Vector result = original;
    jmp_buf unwind_target;
    jmp_buf *outer = arena_set_unwind_target(vector->arena, &unwind_target);
    if (setjmp(unwind_target) == 0)
        result = new_like(original);
    else
        *vector->has_clone_failed = true;
    arena_set_unwind_target(vector->arena, outer);
    return result;
}

bool nvector_has_clone_failed(N_Vector vector)
{
    return *((const ArenaVector *)vector)->has_clone_failed;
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

FOR_WIDE_VECTORS static void linear_sum(double a, N_Vector x, double b, N_Vector y, N_Vector result)
{
    const DoubleQuad *xs = nvector_quads(x), *ys = nvector_quads(y);
    DoubleQuad *results = nvector_quads(result);
#pragma GCC unroll 2
    for (size_t i = 0, count = quad_count(x); i < count; i++)
        results[i] = a * xs[i] + b * ys[i];
}

FOR_WIDE_VECTORS static void scale(double factor, N_Vector x, N_Vector result)
{
    const DoubleQuad *xs = nvector_quads(x);
    DoubleQuad *results = nvector_quads(result);
    for (size_t i = 0, count = quad_count(x); i < count; i++)
        results[i] = factor * xs[i];
}

static void fill(double value, N_Vector result)
{
    DoubleQuad *results = nvector_quads(result);
    for (size_t i = 0, count = quad_count(result); i < count; i++)
        results[i] = (DoubleQuad){value, value, value, value};
    for (size_t i = size_of(result); i % 4 != 0; i++)
        nvector_values(result)[i] = 0;
}

FOR_WIDE_VECTORS static double weighted_norm(N_Vector x, N_Vector weights)
{
    return error_norm(((const ArenaVector *)x)->ode, nvector_quads(x), nvector_quads(weights));
}

/* Adds two terms of a linear combination at once, which halves the passes over the result. */
FOR_WIDE_VECTORS static void add_two(const double *factors, N_Vector *terms, N_Vector result)
{
    const DoubleQuad *xs = nvector_quads(terms[0]), *ys = nvector_quads(terms[1]);
    DoubleQuad *results = nvector_quads(result);
    double a = factors[0], b = factors[1];
    for (size_t i = 0, count = quad_count(result); i < count; i++)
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

/* The remaining operations are needed only at a restart, so they are written as plain loops. */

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
    double smallest = INFINITY;
    for (size_t i = 0; i < size_of(x); i++)
        smallest = lesser(smallest, nvector_values(x)[i]);
    return smallest;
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
    .nvwrmsnorm = weighted_norm,
    .nvmin = minimum,
    .nvlinearcombination = linear_combination,
    .nvscaleaddmulti = scale_add_each,
    .nvlinearsumvectorarray = linear_sum_each,
    .nvscalevectorarray = scale_each,
};

N_Vector nvector_new(Arena *arena, SUNContext context, const Ode *ode)
{
    N_Vector_Ops operations = ARENA_COPY(arena, struct _generic_N_Vector_Ops, &OPERATIONS, 1);
    ArenaVector prototype = {
        {.ops = operations, .sunctx = context}, arena, ode, ode->size, ARENA_NEW(arena, bool)};
    return new_like(&prototype.base);
}
