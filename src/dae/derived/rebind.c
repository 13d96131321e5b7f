/* Writes the function that updates the dependent parameters when parameters get new values
 * during a run.
 *
 * The parameters are visited in the order of their dependencies, and each one whose binding
 * reads a changed parameter is computed again. The change is refused if it reaches something
 * that is computed only once, such as an external object or the interval of a sample(). */
#include "base/verify.h"
#include "dae/access.h"
#include "dae/derived/bindings.h"
#include "dae/graph/strong_components.h"
#include "dae/structure/structure.h"
#include "ir/search.h"

typedef struct {
    const PassContext *context;
    Groups dependencies; /* by VarId: what its binding reads */
    bool *is_changed;    /* by VarId */
    SlotValues overrides;
    const Variable *changed_parameter;
    StatementList statements;
} ParameterUpdater;

Groups parameters_read_by_bindings(Arena *arena, const Dae *dae, const Ir *ir)
{
    Groups read = {0};
    groups_close(arena, &read);
    for (VarId var = VAR_TIME; var < dae->variable_count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (variable->variability == VARIABILITY_PARAMETER)
            expr_list_variables(arena, ir, variable->binding, &read.members);
        groups_close(arena, &read);
    }
    return read;
}

/* What is computed only once */

/* The function serves every structure, so it cannot know the connections. */
static bool is_found_once(Arena *scratch, const Ir *ir, const Variable *variable)
{
    return variable->type == TYPE_OBJECT || variable->flags & VAR_SET_BY_NEW ||
           expr_any(scratch, ir, variable->binding, HAS_SPECIAL, is_connection_query);
}

/* A run counts the ticks of a sampler from its start, and records only as much of the past as a
 * delay needs. So these parameters must not change. */
static IndexList parameters_of_event_sources(Arena *arena, const Dae *dae, const Ir *ir)
{
    IndexList parameters = {0};
    VEC_EACH (sampler, dae->sources.samplers) {
        VEC_PUSH(arena, parameters, ir_slot_variable(ir, sampler->start));
        VEC_PUSH(arena, parameters, ir_slot_variable(ir, sampler->interval));
    }
    VEC_EACH (delay, dae->sources.delays)
        VEC_PUSH(arena, parameters, ir_slot_variable(ir, delay->max_time));
    return parameters;
}

/* Goes through the blocks backwards, so that each has heard from all that depend on it. */
const bool *dae_find_untunable(Arena *arena, const Dae *dae, const Ir *ir)
{
    bool *is_untunable = ARENA_ARRAY(arena, bool, ir->variables.count);
    Arena *scratch = arena_new(arena);
    IndexList of_events = parameters_of_event_sources(scratch, dae, ir);
    VEC_EACH (var, of_events)
        is_untunable[*var] = true;
    Groups read = parameters_read_by_bindings(scratch, dae, ir);
    Groups blocks = strong_components(scratch, &read);
    for (uint32_t i = blocks.ends.count; i-- > 0;) {
        IndexList block = groups_at(&blocks, i);
        VEC_EACH (var, block)
            if (groups_at(&read, *var).count > 0 &&
                (is_untunable[*var] || component_is_cycle(&read, block) ||
                 is_found_once(scratch, ir, ir_variable(ir, *var))))
                VEC_EACH (needed, groups_at(&read, *var))
                    is_untunable[*needed] = true;
    }
    arena_free(scratch);
    return is_untunable;
}

/* The update */

static bool reads_changed(const ParameterUpdater *updater, VarId var)
{
    VEC_EACH (needed, groups_at(&updater->dependencies, var))
        if (updater->is_changed[*needed])
            return true;
    return false;
}

static bool refuse(const ParameterUpdater *updater, const Variable *dependent)
{
    assert(updater->changed_parameter);
    Diags *diags = updater->context->diags;
    diag_report(
        diags, DIAG_WRONG_REQUEST, dependent->span,
        "'%s' cannot change during a run, since %s%s%s depends on it and is found only once",
        updater->changed_parameter->name, dependent->flags & VAR_HELPER ? "" : "'", dependent->name,
        dependent->flags & VAR_HELPER ? "" : "'");
    return false;
}

/* Assigns the parameter its binding again. An element that was overridden keeps the value that
 * it was given. */
static bool recompute(ParameterUpdater *updater, VarId var)
{
    Ir *ir = updater->context->ir;
    const Variable *variable = ir_variable(ir, var);
    if (is_found_once(updater->context->scratch, ir, variable))
        return refuse(updater, variable);
    const Configuration no_connections = {0};
    PhaseRewriter phase = phase_rewriter(updater->context, &no_connections, true);
    ExprId target = expr_variable(ir, var);
    ExprId value = rewrite(&phase.rewriter, variable->binding);
    value = ir_expr(ir, value).rank == 0 ? expr_fill_like(ir, target, value) : value;
    VEC_PUSH(ir->arena, updater->statements, statement_assign(variable->span, target, value));
    VEC_EACH (override, updater->overrides)
        if (ir_slot_variable(ir, override->slot) == var)
            VEC_PUSH(ir->arena, updater->statements,
                     statement_assign(variable->span, ir_slot_expr(ir, override->slot),
                                      expr_literal(ir, variable->type, override->value)));
    updater->is_changed[var] = true;
    return true;
}

/* An array whose elements depend on each other is refused, since only the initial system can
 * solve for it. */
static bool recompute_all(ParameterUpdater *updater)
{
    Groups blocks = strong_components(updater->context->scratch, &updater->dependencies);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        VEC_EACH (var, block) {
            if (!reads_changed(updater, *var))
                continue;
            if (component_is_cycle(&updater->dependencies, block))
                return refuse(updater, ir_variable(updater->context->ir, *var));
            if (!recompute(updater, *var))
                return false;
        }
    }
    return true;
}

static bool check_event_sources(const ParameterUpdater *updater)
{
    const PassContext *context = updater->context;
    IndexList parameters = parameters_of_event_sources(context->scratch, context->dae, context->ir);
    VEC_EACH (var, parameters)
        if (updater->is_changed[*var])
            return refuse(updater, ir_variable(context->ir, *var));
    return true;
}

static ParameterUpdater start_update(const PassContext *context, SlotValues changes)
{
    ParameterUpdater updater = {
        .context = context,
        .dependencies = parameters_read_by_bindings(context->scratch, context->dae, context->ir),
        .is_changed = ARENA_ARRAY(context->scratch, bool, context->ir->variables.count)};
    VEC_EACH (change, changes) {
        updater.is_changed[ir_slot_variable(context->ir, change->slot)] = true;
        updater.changed_parameter = ir_variable_at(context->ir, change->slot);
    }
    return updater;
}

static FunctionId finish_update(const ParameterUpdater *updater)
{
    const PassContext *context = updater->context;
    arena_free(context->scratch);
    if (updater->statements.count == 0)
        return 0;
    FunctionId function = ir_new_function(context->ir, "rebind", context->dae->model->span);
    ir_function(context->ir, function)->body = updater->statements;
    return function;
}

bool dae_rebind(const Dae *dae, Ir *ir, SlotValues changes, SlotValues overrides,
                FunctionId *function, Diags *diags)
{
    PassContext context = {.scratch = arena_new(ir->arena), .ir = ir, .diags = diags, .dae = dae};
    ParameterUpdater updater = start_update(&context, changes);
    updater.overrides = overrides;
    bool succeeded = recompute_all(&updater) && check_event_sources(&updater);
    *function = finish_update(&updater);
    return succeeded;
}

/* The parameters that `bind` leaves open */

static bool has_plain_binding(const PassContext *context, const Variable *variable)
{
    return variable->binding && variable->type != TYPE_OBJECT &&
           !(variable->flags & VAR_SET_BY_NEW) &&
           !expr_any(context->scratch, context->ir, variable->binding, HAS_SPECIAL,
                     is_connection_query);
}

/* An open parameter counts as changed, so that all that read it are computed too. */
static bool bind_if_open(ParameterUpdater *updater, VarId var, bool is_cycle)
{
    const Variable *variable = ir_variable(updater->context->ir, var);
    if (is_cycle && updater->changed_parameter && reads_changed(updater, var))
        return refuse(updater, variable);
    if (!is_cycle && !variable->part && !variable_is_unfixed(updater->context->ir, variable) &&
        !reads_changed(updater, var))
        return true;
    if (!is_cycle && has_plain_binding(updater->context, variable))
        return recompute(updater, var);
    updater->is_changed[var] = true;
    return true;
}

bool dae_bind_open(const Dae *dae, Ir *ir, SlotValues changes, const bool *is_present,
                   FunctionId *function, Diags *diags)
{
    PassContext context = {.scratch = arena_new(ir->arena), .ir = ir, .diags = diags, .dae = dae};
    ParameterUpdater updater = start_update(&context, changes);
    Groups blocks = strong_components(context.scratch, &updater.dependencies);
    bool succeeded = true;
    for (uint32_t i = 0; succeeded && i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        VEC_EACH (var, block)
            if (*var != VAR_NONE && ir_variable(ir, *var)->variability == VARIABILITY_PARAMETER &&
                is_present[ir_variable(ir, *var)->part])
                succeeded =
                    succeeded &&
                    bind_if_open(&updater, *var, component_is_cycle(&updater.dependencies, block));
    }
    *function = finish_update(&updater);
    return succeeded;
}
