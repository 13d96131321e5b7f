/* Writes the function `bind`, which computes all that is known before any equation is solved:
 * first the parameters, and then the start values and nominal values.
 *
 * The parameters are sorted by their dependencies, with Tarjan's algorithm. A parameter is open
 * if it has fixed = false, if it is an array whose elements depend on each other, or if it reads
 * an open parameter. Open parameters are unknowns of the initial system. So is a clocked variable
 * whose start value reads one, since it has that value until its first tick.
 *
 * A part that actions create gets a function of its own with the same assignments, which runs at
 * each `new`. */
#include "dae/graph/strong_components.h"
#include "dae/initial/initial.h"
#include "dae/solve/solve.h"
#include "ir/search.h"

typedef struct {
    const PassContext *context;
    const SimplifiedModel *model;
    Plan *plan;
    Map *open_parameters;
    PhaseRewriter phase;
    IndexList read; /* the result of the last call of variables_in */
    Map set_by_new; /* by VarId: the variables that have no value before `new` */
    StatementList statements;
    StatementList *part_initializers; /* by PartId */
} ParameterBinder;

static IndexList variables_in(ParameterBinder *binder, ExprId id)
{
    binder->read.count = 0;
    expr_list_variables(binder->context->scratch, binder->context->ir, id, &binder->read);
    return binder->read;
}

static bool is_parameter(const Variable *variable)
{
    return variable->variability < VARIABILITY_DISCRETE && !variable->origin;
}

/* Whether the expression reads only parameters that are not open. */
static bool is_computable(ParameterBinder *binder, ExprId id)
{
    IndexList read = variables_in(binder, id);
    VEC_EACH (var, read)
        if (!is_parameter(ir_variable(binder->context->ir, *var)) ||
            map_get(binder->open_parameters, *var) != NO_INDEX)
            return false;
    return true;
}

static Statement assignment(ParameterBinder *binder, ExprId target, ExprId value, Span span)
{
    Ir *ir = binder->context->ir;
    value = rewrite(&binder->phase.rewriter, value);
    return statement_assign(
        span, target, ir_expr(ir, value).rank == 0 ? expr_fill_like(ir, target, value) : value);
}

static bool needs_new(ParameterBinder *binder, VarId var, ExprId value)
{
    IndexList read = variables_in(binder, value);
    VEC_EACH (needed, read)
        if (map_get(&binder->set_by_new, *needed) != NO_INDEX)
            return true;
    const Variable *variable = ir_variable(binder->context->ir, var);
    return (variable->flags & VAR_SET_BY_NEW) || variable->type == TYPE_OBJECT;
}

/* Assigns a value that does not depend on the initial system. The variables of a part have their
 * start values even before `new`, as far as those can be computed. */
static void assign_if_known(ParameterBinder *binder, VarId var, ExprId value)
{
    const PassContext *context = binder->context;
    const Configuration *config = binder->model->config;
    Ir *ir = context->ir;
    const Variable *variable = ir_variable(ir, var);
    if (!config->is_first || !value || variable->size == 0 || !is_computable(binder, value))
        return;
    Statement statement = assignment(binder, expr_variable(ir, var), value, variable->span);
    if (variable->part)
        VEC_PUSH(ir->arena, binder->part_initializers[variable->part], statement);
    if (variable->part && needs_new(binder, var, value))
        map_put(context->scratch, &binder->set_by_new, var, 1);
    else
        VEC_PUSH(ir->arena, binder->statements, statement);
}

static ExprId definition(const Variable *parameter)
{
    return parameter->binding ? parameter->binding : parameter->start;
}

static Groups parameter_dependencies(const PassContext *context)
{
    Groups dependencies = {0};
    groups_close(context->scratch, &dependencies);
    for (VarId var = VAR_TIME; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        if (is_parameter(variable))
            expr_list_variables(context->scratch, context->ir, definition(variable),
                                &dependencies.members);
        groups_close(context->scratch, &dependencies);
    }
    return dependencies;
}

/* Reports a cycle of parameters, unless it may be legal. The elements of an array may depend on
 * each other, and a parameter with fixed = false may stand in any equation. */
static void check_cycle(const PassContext *context, IndexList cycle)
{
    VEC_EACH (var, cycle)
        if (ir_variable(context->ir, *var)->rank > 0 ||
            variable_is_unfixed(context->ir, ir_variable(context->ir, *var)))
            return;
    const Variable *first = ir_variable(context->ir, cycle.items[0]);
    diag_error(context->diags, first->span, "the value of '%s' depends on itself", first->name);
    for (uint32_t i = 1; i < cycle.count && i < 4; i++) {
        const Variable *other = ir_variable(context->ir, cycle.items[i]);
        diag_note(context->diags, other->span, "by way of '%s'", other->name);
    }
}

static void bind_block(ParameterBinder *binder, const Groups *dependencies, IndexList block)
{
    const PassContext *context = binder->context;
    const Configuration *config = binder->model->config;
    bool is_cycle = component_is_cycle(dependencies, block);
    if (is_cycle)
        check_cycle(context, block);
    VEC_EACH (var, block) {
        const Variable *parameter = ir_variable(context->ir, *var);
        bool is_open = is_cycle || variable_is_unfixed(context->ir, parameter) ||
                       (definition(parameter) && !is_computable(binder, definition(parameter)));
        if (!is_cycle)
            assign_if_known(binder, *var, definition(parameter));
        if (is_open && (config->is_first || config->is_new[parameter->part]))
            map_put(context->scratch, binder->open_parameters, *var, 1);
    }
}

static void bind_parameters(ParameterBinder *binder)
{
    const PassContext *context = binder->context;
    Groups dependencies = parameter_dependencies(context);
    Groups blocks = strong_components(context->scratch, &dependencies);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        VarId first = block.count > 0 ? block.items[0] : VAR_NONE;
        if (first != VAR_NONE && is_parameter(ir_variable(context->ir, first)))
            bind_block(binder, &dependencies, block);
    }
}

static void bind_attributes(ParameterBinder *binder, VarId var)
{
    Ir *ir = binder->context->ir;
    const Variable *variable = ir_variable(ir, var);
    if (variable->nominal)
        assign_if_known(binder, ir_companion(ir, var, COMPANION_NOMINAL),
                        is_computable(binder, variable->nominal) ? variable->nominal : EXPR_ONE);
    if (is_parameter(variable))
        return;
    /* A run begins with all slots at zero, but `new` would find the values of the part's previous
     * instance. */
    ExprId start = variable->start || !variable->part ? variable->start : EXPR_ZERO;
    assign_if_known(binder, var, start);
    if (variable->system && start && binder->model->config->is_first &&
        !is_computable(binder, start))
        map_put(binder->context->scratch, binder->open_parameters, var, 1);
    if (variable->companions[COMPANION_PRE])
        assign_if_known(binder, variable->companions[COMPANION_PRE], start);
    if (variable->companions[COMPANION_IN_STREAM])
        assign_if_known(binder, variable->companions[COMPANION_IN_STREAM], start);
}

/* The representative of an alias set starts from the best start value in its set. */
static void bind_representatives(ParameterBinder *binder)
{
    const PassContext *context = binder->context;
    const SimplifiedModel *model = binder->model;
    SlotList slots = model_variable_slots(context, model);
    VEC_EACH (slot, slots) {
        VarId var = ir_slot_variable(context->ir, *slot);
        ExprId start = aliases_inherited_start(model->aliases, *slot);
        const Variable *variable = ir_variable(context->ir, var);
        if (start && model->config->is_new[variable->part] && is_computable(binder, start))
            VEC_PUSH(context->ir->arena, binder->statements,
                     assignment(binder, ir_slot_expr(context->ir, *slot), start, variable->span));
    }
}

/* An external object of a part is constructed by `new`. It is destroyed at the next `new`, or at
 * the end of the run. */
static void write_finalize(ParameterBinder *binder)
{
    const PassContext *context = binder->context;
    Plan *plan = binder->plan;
    Ir *ir = context->ir;
    StatementList all = {0};
    VEC_EACH (finalizer, context->dae->model->finalizers) {
        ExprId object = ir_expr(ir, finalizer->call.call).operands[0];
        PartId part = ir_variable(ir, expr_accessed(ir, object))->part;
        if (!part) {
            VEC_PUSH(ir->arena, all, *finalizer);
            continue;
        }
        ExprId exists = expr_binary(ir, BUILTIN_NOT_EQUAL, object, EXPR_ZERO);
        StatementList end = {0};
        VEC_PUSH(ir->arena, end, *finalizer);
        VEC_PUSH(ir->arena, end, statement_assign(finalizer->span, object, EXPR_ZERO));
        statements_add_if(ir, &all, finalizer->span, exists, end, (StatementList){0});
        statements_add_if(ir, &binder->part_initializers[part], finalizer->span, exists, end,
                          (StatementList){0});
    }
    plan->finalize = plan_add_function(context, plan, "finalize", all);
}

bool write_parameters(const PassContext *context, const SimplifiedModel *model, Plan *plan,
                      Map *open_parameters)
{
    DiagMark mark = diag_mark(context->diags);
    ParameterBinder binder = {.context = context,
                              .model = model,
                              .plan = plan,
                              .open_parameters = open_parameters,
                              .phase = phase_rewriter(context, model->config, true)};
    uint32_t parts = model->config->is_first ? context->dae->model->charts.parts.count : 0;
    binder.part_initializers = ARENA_ARRAY(context->scratch, StatementList, parts);
    if (model->config->is_first)
        write_finalize(&binder);
    bind_parameters(&binder);
    for (VarId var = VAR_TIME + 1; var < context->dae->variable_count; var++)
        if (!ir_variable(context->ir, var)->origin)
            bind_attributes(&binder, var);
    bind_representatives(&binder);
    plan->bind = plan_add_function(context, plan, "bind", binder.statements);
    for (PartId part = 0; part < parts; part++)
        VEC_PUSH(context->arena, plan->part_initializers,
                 plan_add_function(context, plan, "renewal", binder.part_initializers[part]));
    return !diag_failed_since(context->diags, mark);
}
