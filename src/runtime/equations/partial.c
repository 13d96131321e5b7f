/* Computes only the variables that a point between events needs.
 *
 * Most variables of a library model are aliases, or are there only to be looked at. A row needs
 * them only as far as it shows them. The end of a step needs the same, so that a column's fault is
 * located in the step where it begins, and also what the checks read.
 * dae/derived/output_slices.c writes the code for each purpose.
 *
 * A short run would not repay the time to compile that code. So it is compiled once the run has
 * spent about as much time on computing all variables instead. Nothing measures that time, so a run
 * always switches at the same point. */
#include "runtime/equations/partial.h"

#include "runtime/equations/modes.h"

struct PartialOutputs {
    uint64_t requests;
    OutputSlice slice;
    const Program *program; /* is NULL until it is compiled */
};

static bool has_nonlinear_loop(const Plan *plan)
{
    for (uint32_t i = 0; i < plan->continuous_loop_count; i++)
        if (!plan->loops.items[i].is_linear)
            return true;
    return false;
}

/* If nothing can fail there, the ends of the steps need no visit. They keep it where they give
 * nonlinear loops their next guess. */
static void compile(Equations *eq, PointPurpose purpose, PartialOutputs *partial)
{
    CompiledMode *mode = eq->mode;
    partial->slice =
        dae_slice_outputs(modes_store(eq), mode->plan, *eq->sink->columns, purpose == FOR_STEP);
    FunctionId functions[] = {partial->slice.outputs, partial->slice.check};
    partial->program = modes_compile(eq, (IndexList){functions, COUNT_OF(functions), 0});
    if (purpose == FOR_STEP && !partial->slice.may_fail && !has_nonlinear_loop(mode->plan))
        mode->has_checks = false;
}

const PartialOutputs *partial_outputs_for(Equations *eq, PointPurpose purpose)
{
    CompiledMode *mode = eq->mode;
    if (!eq->sink->columns)
        return NULL;
    if (!mode->partial)
        mode->partial = ARENA_ARRAY(mode->arena, PartialOutputs, PURPOSE_COUNT);
    PartialOutputs *partial = &mode->partial[purpose];
    double cost = greater(mode->plan->outputs_cost, equations_evaluation_cost(eq));
    double repaid_after = modes_evaluations_to_compile(cost);
    if (!partial->program && ++partial->requests == (uint64_t)repaid_after)
        compile(eq, purpose, partial);
    return partial->program ? partial : NULL;
}

bool partial_outputs_compute(Equations *eq, const PartialOutputs *partial)
{
    eq->kind = AT_SOLUTION;
    if (!equations_run(eq, partial->program, partial->slice.outputs))
        return false;
    VEC_EACH (slot, *eq->sink->columns)
        if (!isfinite(eq->values[*slot]) && !(eq->mode->absent && eq->mode->absent[*slot]) &&
            equations_variable(eq, *slot)->variability > VARIABILITY_PARAMETER)
            return equations_fail(eq, FAILURE_NOT_FINITE, *slot);
    return true;
}

bool partial_outputs_check(Equations *eq, const PartialOutputs *partial)
{
    return equations_run(eq, partial->program, partial->slice.check);
}
