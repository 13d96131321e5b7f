/* Components of the predefined types as variables: flags, attributes and binding equations. */
#include "flatten/chart/chart.h"
#include "flatten/component/settable.h"
#include "flatten/component/tabled.h"
#include "flatten/equation/equation.h"
#include "flatten/function/function.h"

/* Adds what the components around it say: how deep it lies, and whether it can be seen. */
static void place_variable(Flattener *fl, const Component *component, Variable *variable)
{
    const Contents *own = component->contents;
    bool is_top_level = true;
    for (Instance *at = component->instance; at && at != fl->root; at = at->parent) {
        if (at->kind == INSTANCE_CLASS) {
            variable->flags |= VAR_PROTECTED;
            break;
        }
        AstRestriction restriction = instance_contents(fl->tree, at)->restriction;
        variable->flags |= at->is_protected ? VAR_PROTECTED : 0U;
        variable->flags |= restriction == AST_IS_CONNECTOR ? VAR_IN_CONNECTOR : 0U;
        if (at == component->instance || at->kind == INSTANCE_ELEMENT)
            continue;
        variable->depth++;
        is_top_level &= restriction == AST_IS_CONNECTOR || restriction == AST_IS_RECORD;
    }
    if (variable->variability <= VARIABILITY_PARAMETER)
        return;
    bool is_port = is_top_level && !(variable->flags & VAR_PROTECTED);
    if (own->prefixes & AST_PREFIX_INPUT)
        variable->flags |= is_port ? VAR_INPUT : own->binding.value.expr ? 0U : VAR_OPEN_INPUT;
    variable->flags |= is_port && own->prefixes & AST_PREFIX_OUTPUT ? VAR_OUTPUT : 0U;
    if (!(variable->flags & VAR_IN_CONNECTOR))
        return;
    variable->flags |= own->prefixes & AST_PREFIX_FLOW ? VAR_FLOW : 0U;
    variable->flags |= own->prefixes & AST_PREFIX_STREAM ? VAR_STREAM : 0U;
}

const Value *create_variable(Flattener *fl, Component *component)
{
    Instance *instance = component->instance;
    uint32_t rank = component->contents->dimensions.count;
    if (fl->ir->slot_count + dimensions_product(fl->ir, component->dimensions, rank) >
        MAX_SCALARS) {
        diag_error(fl->diags, fl->root->span, "the model has more than the limit of %d variables",
                   MAX_SCALARS);
        return NULL;
    }
    uint32_t *sizes = ARENA_ARRAY(fl->scratch, uint32_t, rank);
    for (uint32_t i = 0; i < rank; i++)
        sizes[i] = (uint32_t)ir_expr(fl->ir, component->dimensions[i].size).number;
    Type type = component_type(component->contents);
    const char *description = instance->declaration->description.text;
    Variable variable = {.name = component_name(fl, instance),
                         .description = description ? ir_intern(fl->ir, description) : NULL,
                         .span = instance->span,
                         .type = type_scalar(type),
                         .variability = declared_variability(component->contents),
                         .rank = rank,
                         .sizes = sizes,
                         .part = part_around(fl, instance)};
    place_variable(fl, component, &variable);
    component->var = ir_add_variable(fl->ir, &variable);
    while (fl->components->by_variable.count <= component->var)
        VEC_PUSH(fl->scratch, fl->components->by_variable, NULL);
    fl->components->by_variable.items[component->var] = component;

    Value value = {.type = type,
                   .variability = variable.variability,
                   .rank = rank,
                   .dimensions = component->dimensions,
                   .expr = expr_variable(fl->ir, component->var)};
    return ARENA_COPY(fl->scratch, Value, &value, 1);
}

Component *variable_component(Flattener *fl, VarId var)
{
    return var < fl->components->by_variable.count ? fl->components->by_variable.items[var] : NULL;
}

ExprId spread_over(Flattener *fl, VarId var, ExprId scalar)
{
    if (ir_expr(fl->ir, scalar).rank)
        return scalar;
    return expr_fill_like(fl->ir, expr_variable(fl->ir, var), scalar);
}

ExprId variable_start(Flattener *fl, VarId var)
{
    const Variable *variable = ir_variable(fl->ir, var);
    const Component *component = variable_component(fl, var);
    ExprId start = variable->start;
    if (!start && component)
        lower_attribute(fl, component, ATTRIBUTE_START, &start);
    if (!start && component && component->contents->basis == BASIS_ENUMERATION &&
        lower_attribute(fl, component, ATTRIBUTE_MIN, &start) && !start)
        start = EXPR_ONE;
    return spread_over(fl, var, start ? start : expr_literal(fl->ir, variable->type, 0));
}

/* Attributes */

static Type attribute_type(Flattener *fl, const Component *component, Attribute attribute)
{
    switch (attribute) {
    case ATTRIBUTE_QUANTITY:
    case ATTRIBUTE_UNIT:
    case ATTRIBUTE_DISPLAY_UNIT:
        return type_plain(KIND_STRING);
    case ATTRIBUTE_FIXED:
    case ATTRIBUTE_UNBOUNDED:
        return type_plain(KIND_BOOLEAN);
    case ATTRIBUTE_STATE_SELECT:
        return predefined_enumeration(fl, "StateSelect");
    default:
        return component_type(component->contents);
    }
}

Type predefined_enumeration(Flattener *fl, const char *name)
{
    AstPart part = {.name = name_of(fl->parser->names, name)};
    return (Type){KIND_ENUMERATION,
                  scope_lookup(fl->tree, instance_scope(fl->tree, fl->root), &part, true)};
}

static const Value *attribute_value(Flattener *fl, const Component *component, Attribute attribute,
                                    const char *what)
{
    const Binding *binding = &component->contents->attributes[attribute];
    uint32_t rank = component->contents->dimensions.count;
    uint32_t spread = binding->spread < rank ? binding->spread : rank;
    const Value *value = lower_binding(fl, NULL, binding);
    if (!value)
        return NULL;
    if (value->rank == 0 && spread < rank) {
        diag_error(fl->diags, binding->span, "%s is one value, but the variable is an array", what);
        diag_hint(fl->diags, "write 'each %s = ...' to give it to every element",
                  attribute_spelling(attribute));
        return NULL;
    }
    Value like = {.type = attribute_type(fl, component, attribute),
                  .rank = rank - spread,
                  .dimensions = rank ? component->dimensions + spread : NULL};
    value = value_convert(fl, value, &like, binding->span, what);
    return value && value->rank ? value_repeat(fl, value, component->dimensions, spread) : value;
}

bool lower_declared_attribute(Flattener *fl, const Component *component, Attribute attribute,
                              ExprId *expr)
{
    *expr = EXPR_NONE;
    const Binding *attributes = component->contents->attributes;
    if (!attributes || !attributes[attribute].value.expr)
        return true;
    Span span = attributes[attribute].span;
    const char *what = text_format(fl->scratch, "the %s attribute of '%s'",
                                   attribute_spelling(attribute), component->name);
    const Value *value = attribute_value(fl, component, attribute, what);
    if (!value)
        return false;
    if (value->variability > VARIABILITY_PARAMETER) {
        diag_error(fl->diags, span, "%s must be a parameter expression, but it varies in time",
                   what);
        return false;
    }
    bool shapes_model = attribute == ATTRIBUTE_FIXED || attribute == ATTRIBUTE_STATE_SELECT ||
                        attribute == ATTRIBUTE_UNIT;
    *expr = shapes_model ? evaluate_expr(fl, value->expr, span, what) : value->expr;
    return *expr != EXPR_NONE;
}

bool lower_attribute(Flattener *fl, const Component *component, Attribute attribute, ExprId *expr)
{
    if (!lower_declared_attribute(fl, component, attribute, expr))
        return false;
    if (attribute == ATTRIBUTE_START)
        *expr = start_unless_set(fl, component, *expr);
    *expr = unless_given(fl, component, attribute, *expr);
    return true;
}

/* An array has a unit only where its elements agree on one. */
static const char *common_unit(Ir *ir, ExprId unit)
{
    Expr node = ir_expr(ir, unit);
    if (node.kind == EXPR_LITERAL)
        return node.number != 0 ? name_by_id(ir->strings, (uint32_t)node.number)->text : NULL;
    if (node.kind != EXPR_ARRAY)
        return NULL;
    for (uint32_t i = 1; i < node.count; i++)
        if (node.operands[i] != node.operands[0])
            return NULL;
    return common_unit(ir, node.operands[0]);
}

/* A start value that comes with the variable's type lies deeper than its declaration. */
static uint32_t start_depth(const Component *component, uint32_t depth)
{
    const Binding *attributes = component->contents->attributes;
    const ScopedExpr *start = attributes ? &attributes[ATTRIBUTE_START].value : NULL;
    const Instance *giver = start && start->expr ? scope_instance(start->scope) : NULL;
    uint32_t level = depth;
    for (const Instance *at = component->instance->parent; at; at = at->parent) {
        if (at == giver)
            return level;
        level -= level > 0 && at->kind != INSTANCE_ELEMENT;
    }
    return depth + 1;
}

static void define_attributes(Flattener *fl, const Component *component)
{
    ExprId values[ATTRIBUTE_COUNT];
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        if (!lower_attribute(fl, component, attribute, &values[attribute]))
            return;
    Variable *variable = ir_variable(fl->ir, component->var);
    variable->unit = values[ATTRIBUTE_UNIT] ? common_unit(fl->ir, values[ATTRIBUTE_UNIT]) : NULL;
    variable->min = values[ATTRIBUTE_MIN];
    variable->max = values[ATTRIBUTE_MAX];
    variable->start = values[ATTRIBUTE_START];
    variable->start_depth = start_depth(component, variable->depth);
    variable->fixed = values[ATTRIBUTE_FIXED];
    variable->nominal = values[ATTRIBUTE_NOMINAL];
    variable->state_select = values[ATTRIBUTE_STATE_SELECT];
    if (!variable->start && component->contents->basis == BASIS_ENUMERATION)
        variable->start = variable->min ? variable->min : EXPR_ONE;
}

/* Binding equations */

static const Value *undriven_input(Flattener *fl, const Component *component)
{
    Variable *variable = ir_variable(fl->ir, component->var);
    Value start = *component->value;
    start.expr = variable_start(fl, component->var);
    start.variability = VARIABILITY_PARAMETER;
    variable->fixed = EXPR_NONE;
    if (is_asked_settable(fl, component->var, false)) {
        start.expr = unless_set(fl, component->var, false, start.expr);
    } else if (!is_tabled(fl, component->var)) {
        diag_warning(fl->diags, variable->span,
                     "nothing drives the input '%s', so it keeps its start value", variable->name);
        diag_hint(fl->diags, "give it a value, as with --set '%s=sin(time)'", variable->name);
    }
    return ARENA_COPY(fl->scratch, Value, &start, 1);
}

static void add_binding_equation(Flattener *fl, const Component *component)
{
    const Binding *binding = &component->contents->binding;
    const Variable *variable = ir_variable(fl->ir, component->var);
    const Value *value = NULL;
    if (binding->value.expr)
        value = binding_value(fl, component, component->value);
    else if (variable->flags & VAR_INPUT && variable->size && !variable->assigned_at.source)
        value = undriven_input(fl, component);
    ExprId right = unless_given(fl, component, BINDING, value ? value->expr : EXPR_NONE);
    if (!right)
        return;

    Span span = binding->value.expr ? binding->span : variable->span;
    if (value && !binding->selectors.count && !check_discrete(fl, component->value, value, span))
        return;
    Block block = {0};
    block_equate(fl, &block, component->value->expr, unless_tabled(fl, component->var, right), span,
                 false);
    block_commit(fl, &block, component_name(fl, component->instance->parent), false);
}

void define_variable(Flattener *fl, Instance *instance)
{
    Component *component = component_of(fl, instance);
    DiagMark mark = diag_mark(fl->diags);
    define_attributes(fl, component);
    if (diag_failed_since(fl->diags, mark))
        return;
    if (declared_variability(component->contents) <= VARIABILITY_PARAMETER)
        define_parameter(fl, component);
    else
        add_binding_equation(fl, component);
}

static void check_discrete_real(Flattener *fl, const Component *component)
{
    const Contents *contents = component->contents;
    const Variable *variable = ir_variable(fl->ir, component->var);
    bool is_supplied = contents->prefixes & AST_PREFIX_INPUT || variable->assigned_at.source ||
                       variable->flags & VAR_IN_CONNECTOR;
    if (contents->basis != BASIS_REAL || declared_variability(contents) != VARIABILITY_DISCRETE ||
        is_supplied || component->set_by_whens == variable->size)
        return;
    diag_error(fl->diags, variable->span,
               "'%s' is declared discrete, but no when-clause assigns it", variable->name);
    diag_hint(fl->diags, "assign it in a when-clause, or remove 'discrete'");
}

void finish_variables(Flattener *fl)
{
    for (VarId var = 0; var < fl->components->by_variable.count; var++)
        if (variable_component(fl, var))
            check_discrete_real(fl, variable_component(fl, var));

    for (VarId var = fl->components->by_variable.count; var-- > 0;) {
        const Component *component = variable_component(fl, var);
        if (component && component->contents->basis == BASIS_EXTERNAL_OBJECT)
            add_destructor(fl, component->value, component->instance->span, &fl->model->finalizers);
    }
}
