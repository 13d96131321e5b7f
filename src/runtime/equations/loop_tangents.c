/* Computes the Jacobian of an algebraic loop from directional derivatives.
 *
 * At first the plan's `tangent` serves for all colours. A loop whose Jacobian changes all the time,
 * as the mass matrix of a mechanism does, then gets a function for each colour, which leaves out
 * the terms that are zero for it (dae/derived/seeded_tangents.c). Both give the same numbers. */
#include "runtime/equations/loop_tangents.h"

#include "runtime/equations/modes.h"

/* Writing and compiling those functions takes about as long as so many Jacobians. In a loop with
 * fewer inner variables than this, the time goes into Newton's method instead. */
enum {
    COMPILATION_IN_JACOBIANS = 500,
    FEWEST_INNER_VARIABLES = 16
};

static void compile(LoopTangents *tangents, Equations *eq)
{
    Arena *arena = eq->mode->arena;
    IndexList functions = {0};
    tangents->seeded = ARENA_ARRAY(arena, FunctionId, tangents->loop->unknowns.count);
    VEC_EACH (colour, *tangents->colouring) {
        FunctionId function = dae_seed_tangent(modes_store(eq), tangents->loop, *colour);
        if (!function)
            return;
        tangents->seeded[colour->items[0]] = function;
        VEC_PUSH(arena, functions, function);
    }
    tangents->program = modes_compile(eq, functions);
}

void loop_tangents_review(LoopTangents *tangents, Equations *eq)
{
    uint64_t colours = tangents->colouring->count;
    if (!tangents->seeded && tangents->requests >= COMPILATION_IN_JACOBIANS * colours &&
        colours > 1 && tangents->loop->inner_variables.count >= FEWEST_INNER_VARIABLES)
        compile(tangents, eq);
}

static bool run_general(const AlgebraicLoop *loop, Equations *eq, Colour colour)
{
    VEC_EACH (column, colour)
        eq->values[loop->unknowns.items[*column].seed] = 1;
    bool is_valid = equations_evaluate_nested(eq, loop->tangent);
    VEC_EACH (column, colour)
        eq->values[loop->unknowns.items[*column].seed] = 0;
    return is_valid;
}

bool loop_tangents_compute(LoopTangents *tangents, Equations *eq, Colour colour, double *sum)
{
    const AlgebraicLoop *loop = tangents->loop;
    tangents->requests++;
    TraceCursor *cursor = machine_trace(eq->machine), kept = *cursor;
    *cursor = (TraceCursor){0};
    bool is_valid = tangents->program
                        ? equations_run(eq, tangents->program, tangents->seeded[colour.items[0]])
                        : run_general(loop, eq, colour);
    *cursor = kept;
    for (uint32_t i = 0; i < loop->residuals.count; i++)
        sum[i] = eq->values[loop->residuals.items[i].tangent];
    return is_valid;
}
