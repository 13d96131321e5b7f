#include "flatten/component/settable.h"

bool is_asked_settable(const Flattener *fl, VarId var, bool is_start)
{
    for (const char *const *name = fl->settable; name && *name; name++)
        if (settable_is_named(ir_variable(fl->ir, var), is_start, *name))
            return true;
    return false;
}

static const Settable *find(const Flattener *fl, VarId var, bool is_start)
{
    VEC_EACH (settable, fl->model->settables)
        if (settable->variable == var && settable->is_start == is_start)
            return settable;
    return NULL;
}

static VarId add_helper(Ir *ir, const Settable *settable, ScalarType type, const char *role)
{
    const Variable *variable = ir_variable(ir, settable->variable);
    Variable helper = {.name = text_format(ir->arena, "(%s%s %s)", variable->name,
                                           settable->is_start ? ".start" : "", role),
                       .span = variable->span,
                       .type = type,
                       .variability = VARIABILITY_PARAMETER,
                       .flags = VAR_HELPER,
                       .rank = variable->rank,
                       .sizes = variable->sizes};
    return ir_add_variable(ir, &helper);
}

static ExprId choose_each(Flattener *fl, const uint32_t *sizes, ExprId is_given, ExprId value,
                          ExprId declared)
{
    Ir *ir = fl->ir;
    if (ir_expr(ir, value).rank == 0)
        return expr_if(ir, is_given, value, declared);
    ExprId *items = ARENA_ARRAY(fl->scratch, ExprId, *sizes);
    for (uint32_t i = 0; i < *sizes; i++) {
        ExprId at = expr_integer(ir, i + 1);
        items[i] =
            choose_each(fl, sizes + 1, expr_element(ir, is_given, at), expr_element(ir, value, at),
                        ir_expr(ir, declared).rank ? expr_element(ir, declared, at) : declared);
    }
    return expr_array(ir, items, *sizes);
}

ExprId unless_set(Flattener *fl, VarId var, bool is_start, ExprId declared)
{
    Ir *ir = fl->ir;
    const Variable *variable = ir_variable(ir, var);
    if (variable->size == 0 || variable->type == TYPE_STRING || variable->type == TYPE_OBJECT)
        return declared;
    if (!find(fl, var, is_start)) {
        Settable fresh = {.variable = var, .is_start = is_start};
        fresh.value = add_helper(ir, &fresh, variable->type, "as set");
        fresh.is_given = add_helper(ir, &fresh, TYPE_BOOLEAN, "is set");
        VEC_PUSH(ir->arena, fl->model->settables, fresh);
    }
    const Settable *settable = find(fl, var, is_start);
    return choose_each(fl, variable->sizes, expr_variable(ir, settable->is_given),
                       expr_variable(ir, settable->value), declared);
}

ExprId start_unless_set(Flattener *fl, const Component *component, ExprId declared)
{
    if (!component->var || !is_asked_settable(fl, component->var, true))
        return declared;
    const Variable *variable = ir_variable(fl->ir, component->var);
    if (variable->variability <= VARIABILITY_PARAMETER || component->instance->is_final)
        return declared;
    return unless_set(fl, component->var, true, declared ? declared : default_start(fl, component));
}

static const char *obstacle_to_value(const Variable *variable, const Instance *instance)
{
    if (variable->variability != VARIABILITY_PARAMETER)
        return variable->flags & VAR_INPUT ? "it is bound to an expression"
                                           : "it is neither a parameter nor a top-level input";
    if (instance->is_final)
        return "it is final";
    if (variable->flags & VAR_EVALUATED)
        return "its value has shaped the equations";
    if (variable->flags & VAR_AWAITED)
        return "'new' gives it its value";
    return variable->binding ? NULL : "it has fixed = false";
}

static void refuse_unless_open(Flattener *fl, VarId var, bool is_start, const char *obstacle)
{
    ScalarType type = ir_variable(fl->ir, var)->type;
    if (!obstacle || type == TYPE_STRING || type == TYPE_OBJECT)
        obstacle = "it is no number";
    if (!find(fl, var, is_start))
        VEC_PUSH(fl->ir->arena, fl->model->settables,
                 (Settable){.variable = var, .is_start = is_start, .obstacle = obstacle});
}

static void finish(Flattener *fl, const Component *component)
{
    VarId var = component->var;
    Variable *variable = ir_variable(fl->ir, var);
    if (is_asked_settable(fl, var, false)) {
        const char *obstacle = obstacle_to_value(variable, component->instance);
        if (!obstacle)
            variable->binding = unless_set(fl, var, false, variable->binding);
        refuse_unless_open(fl, var, false, obstacle);
    }
    if (is_asked_settable(fl, var, true))
        refuse_unless_open(fl, var, true,
                           variable->variability > VARIABILITY_PARAMETER
                               ? "it is final"
                               : "it is the start value of a parameter");
}

void finish_settables(Flattener *fl)
{
    for (VarId var = VAR_TIME + 1; fl->settable && var < fl->ir->variables.count; var++)
        if (variable_component(fl, var))
            finish(fl, variable_component(fl, var));
}
