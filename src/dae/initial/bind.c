/* What is known before any equation is solved: parameters in the order of their dependencies, then
 * start values and nominals. A parameter with fixed = false, and all that read it, are left open
 * for the initial system. */
#include "dae/graph/blocks.h"
#include "dae/planner.h"
#include "ir/search.h"

typedef struct {
    Planner *planner;
    Phase phase;
    IndexList read; /* by the latest expression */
    Map awaited;    /* the parameters that have no value before `new` */
    StatementList statements;
    StatementList *renewals; /* by PartId */
} Binder;

static IndexList variables_in(Binder *binder, ExprId id)
{
    binder->read.count = 0;
    expr_list_variables(binder->planner->scratch, binder->planner->ir, id, &binder->read);
    return binder->read;
}

static bool is_parameter(const Variable *variable)
{
    return variable->variability < VARIABILITY_DISCRETE && !variable->origin;
}

static bool is_known(Binder *binder, ExprId id)
{
    IndexList read = variables_in(binder, id);
    VEC_EACH (var, read)
        if (!is_parameter(ir_variable(binder->planner->ir, *var)) ||
            map_get(&binder->planner->open_parameters, *var) != NO_INDEX)
            return false;
    return true;
}

static Statement assignment(Binder *binder, ExprId target, ExprId value, Span span)
{
    Ir *ir = binder->planner->ir;
    value = rewrite(&binder->phase.rewriter, value);
    return statement_assign(
        span, target, ir_expr(ir, value).rank == 0 ? expr_fill_like(ir, target, value) : value);
}

static bool is_awaited(Binder *binder, VarId var, ExprId value)
{
    IndexList read = variables_in(binder, value);
    VEC_EACH (needed, read)
        if (map_get(&binder->awaited, *needed) != NO_INDEX)
            return true;
    const Variable *variable = ir_variable(binder->planner->ir, var);
    return (variable->flags & VAR_AWAITED) || variable->type == TYPE_OBJECT;
}

/* A part reads as its start values even before `new`, as far as they can be had. */
static void assign_if_known(Binder *binder, VarId var, ExprId value)
{
    Planner *planner = binder->planner;
    Ir *ir = planner->ir;
    const Variable *variable = ir_variable(ir, var);
    if (!planner->is_first || !value || variable->size == 0 || !is_known(binder, value))
        return;
    Statement statement = assignment(binder, expr_variable(ir, var), value, variable->span);
    if (variable->part)
        VEC_PUSH(ir->arena, binder->renewals[variable->part], statement);
    if (variable->part && is_awaited(binder, var, value))
        map_put(planner->scratch, &binder->awaited, var, 1);
    else
        VEC_PUSH(ir->arena, binder->statements, statement);
}

static ExprId definition(const Variable *parameter)
{
    return parameter->binding ? parameter->binding : parameter->start;
}

static Groups parameter_needs(const Planner *planner)
{
    Groups needs = {0};
    groups_close(planner->scratch, &needs);
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (is_parameter(variable))
            expr_list_variables(planner->scratch, planner->ir, definition(variable),
                                &needs.members);
        groups_close(planner->scratch, &needs);
    }
    return needs;
}

/* Elements of arrays may build on each other, and free parameters may stand in any equation. */
static void check_cycle(Planner *planner, IndexList cycle)
{
    VEC_EACH (var, cycle)
        if (ir_variable(planner->ir, *var)->rank > 0 ||
            variable_is_unfixed(planner->ir, ir_variable(planner->ir, *var)))
            return;
    const Variable *first = ir_variable(planner->ir, cycle.items[0]);
    diag_error(planner->diags, first->span, "the value of '%s' depends on itself", first->name);
    for (uint32_t i = 1; i < cycle.count && i < 4; i++) {
        const Variable *other = ir_variable(planner->ir, cycle.items[i]);
        diag_note(planner->diags, other->span, "by way of '%s'", other->name);
    }
}

static void bind_block(Binder *binder, const Groups *needs, IndexList block)
{
    Planner *planner = binder->planner;
    bool is_cycle = block_is_cycle(needs, block);
    if (is_cycle)
        check_cycle(planner, block);
    VEC_EACH (var, block) {
        const Variable *parameter = ir_variable(planner->ir, *var);
        bool is_open = is_cycle || variable_is_unfixed(planner->ir, parameter) ||
                       (definition(parameter) && !is_known(binder, definition(parameter)));
        if (!is_cycle)
            assign_if_known(binder, *var, definition(parameter));
        if (is_open && (planner->is_first || planner->is_fresh[parameter->part]))
            map_put(planner->scratch, &planner->open_parameters, *var, 1);
    }
}

static void bind_parameters(Binder *binder)
{
    Planner *planner = binder->planner;
    Groups needs = parameter_needs(planner);
    Groups blocks = blocks_find(planner->scratch, &needs);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        VarId first = block.count > 0 ? block.items[0] : VAR_NONE;
        if (first != VAR_NONE && is_parameter(ir_variable(planner->ir, first)))
            bind_block(binder, &needs, block);
    }
}

static void bind_attributes(Binder *binder, VarId var)
{
    Ir *ir = binder->planner->ir;
    const Variable *variable = ir_variable(ir, var);
    if (variable->nominal)
        assign_if_known(binder, ir_companion(ir, var, COMPANION_NOMINAL),
                        is_known(binder, variable->nominal) ? variable->nominal : EXPR_ONE);
    if (is_parameter(variable))
        return;
    /* A run begins with zeros, but `new` finds the values of the instance before. */
    ExprId start = variable->start || !variable->part ? variable->start : EXPR_ZERO;
    assign_if_known(binder, var, start);
    if (variable->companions[COMPANION_PRE])
        assign_if_known(binder, variable->companions[COMPANION_PRE], start);
    if (variable->companions[COMPANION_IN_STREAM])
        assign_if_known(binder, variable->companions[COMPANION_IN_STREAM], start);
}

/* A representative starts from the best start value in its set. */
static void bind_representatives(Binder *binder)
{
    Planner *planner = binder->planner;
    SlotList slots = planner_variables(planner);
    VEC_EACH (slot, slots) {
        VarId var = ir_slot_variable(planner->ir, *slot);
        ExprId start = aliases_lent_start(planner->aliases, *slot);
        const Variable *variable = ir_variable(planner->ir, var);
        if (start && planner->is_fresh[variable->part] && is_known(binder, start))
            VEC_PUSH(planner->ir->arena, binder->statements,
                     assignment(binder, ir_slot_expr(planner->ir, *slot), start, variable->span));
    }
}

/* A part's external object is made by `new`, and lasts until the next or the end of the run. */
static void write_finalize(Binder *binder)
{
    Planner *planner = binder->planner;
    Ir *ir = planner->ir;
    StatementList all = {0};
    VEC_EACH (finalizer, planner->dae->model->finalizers) {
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
        statements_add_if(ir, &binder->renewals[part], finalizer->span, exists, end,
                          (StatementList){0});
    }
    planner->plan->finalize = planner_function(planner, "finalize", all);
}

bool planner_write_bind(Planner *planner)
{
    DiagMark mark = diag_mark(planner->diags);
    Binder binder = {.planner = planner, .phase = phase_of(planner, true)};
    uint32_t parts = planner->is_first ? planner->dae->model->charts.parts.count : 0;
    binder.renewals = ARENA_ARRAY(planner->scratch, StatementList, parts);
    if (planner->is_first)
        write_finalize(&binder);
    bind_parameters(&binder);
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++)
        if (!ir_variable(planner->ir, var)->origin)
            bind_attributes(&binder, var);
    bind_representatives(&binder);
    planner->plan->bind = planner_function(planner, "bind", binder.statements);
    for (PartId part = 0; part < parts; part++)
        VEC_PUSH(planner->arena, planner->plan->part_initializers,
                 planner_function(planner, "renewal", binder.renewals[part]));
    return !diag_failed_since(planner->diags, mark);
}

Slot planner_nominal(Planner *planner, Slot slot)
{
    Slot member = aliases_nominal(planner->aliases, slot);
    return member == NO_INDEX ? NO_INDEX : slot_companion(planner->ir, member, COMPANION_NOMINAL);
}
