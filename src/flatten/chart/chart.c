/* Declares the states and events of statecharts. Each state gets a number and a Boolean variable
 * `active`, which the runtime sets and which expressions read as `chart.state.active`. */
#include "flatten/chart/chart.h"

static Slot add_driven(Flattener *fl, Variable variable)
{
    variable.variability = VARIABILITY_DISCRETE;
    variable.flags |= VAR_SET_BY_CHART;
    variable.start = expr_literal(fl->ir, variable.type, 0);
    return ir_variable(fl->ir, ir_add_variable(fl->ir, &variable))->slot;
}

Slot add_driven_helper(Flattener *fl, const char *name, Span span, ScalarType type, PartId part)
{
    return add_driven(
        fl,
        (Variable){.name = name, .span = span, .type = type, .flags = VAR_HELPER, .part = part});
}

/* Declaring states and events */

static bool read_parameter(Flattener *fl, const StateNode *state, StateParameter parameter,
                           bool *holds)
{
    ScopedExpr given = state->parameters[parameter];
    LowerContext context = {.fl = fl, .scope = given.scope};
    return !given.expr ||
           evaluate_condition(&context, given.expr, state_parameter_spelling(parameter), holds);
}

static bool is_hidden(const Instance *instance)
{
    while (instance && !instance->is_protected)
        instance = instance->parent;
    return instance != NULL;
}

static bool declare_state(Flattener *fl, Instance *owner, FlatChart *chart, StateNode *node)
{
    Arena *arena = fl->ir->arena;
    const char *prefix = component_name(fl, owner);
    ChartState state = {.name =
                            text_format(arena, "%s%s%s", prefix, *prefix ? "." : "", node->path),
                        .span = node->span,
                        .parent = node->parent ? node->parent->number : NO_INDEX,
                        .part = part_around(fl, owner),
                        .entered = NO_INDEX};
    bool ok = read_parameter(fl, node, STATE_IS_INITIAL, &state.is_initial) &&
              read_parameter(fl, node, STATE_IS_FINAL, &state.is_final) &&
              read_parameter(fl, node, STATE_IS_CONCURRENT, &state.is_concurrent) &&
              read_parameter(fl, node, STATE_HAS_HISTORY, &state.has_history);
    state.active = add_driven(fl, (Variable){.name = text_format(arena, "%s.active", state.name),
                                             .span = node->span,
                                             .type = TYPE_BOOLEAN,
                                             .flags = is_hidden(owner) ? VAR_PROTECTED : 0U,
                                             .part = state.part});
    Charts *charts = &fl->model->charts;
    node->number = charts->states.count;
    VEC_PUSH(arena, charts->states, state);
    VEC_PUSH(fl->scratch, chart->states, node);
    if (node->parent)
        VEC_PUSH(arena, chart_state(fl, node->parent)->substates, node->number);
    else
        VEC_PUSH(arena, charts->charts, node->number);
    VEC_EACH (substate, node->substates)
        ok &= declare_state(fl, owner, chart, *substate);
    return ok;
}

static const FlatChart *find_chart(const Component *component, Name name)
{
    VEC_EACH (chart, component->charts)
        if ((*chart)->top->name == name)
            return *chart;
    return NULL;
}

static bool may_hold_chart(Flattener *fl, const Component *component, const AstState *chart)
{
    AstRestriction restriction = component->contents->restriction;
    const Instance *member = instance_member(fl->tree, component->instance, chart->name);
    const FlatChart *duplicate = find_chart(component, chart->name);
    if (!ast_is_model_like(restriction)) {
        diag_error(fl->diags, chart->name_span,
                   "a statechart can stand in a model or a block, but not in a %s",
                   ast_restriction_spelling(restriction));
    } else if (member || duplicate) {
        diag_error(fl->diags, chart->name_span, "the name of the chart '%s' is already taken",
                   chart->name->text);
        diag_note(fl->diags, member ? member->span : duplicate->top->span, "it is declared here");
    } else {
        return true;
    }
    return false;
}

static bool make_charts(Flattener *fl, Component *component)
{
    bool ok = true;
    component->charts.count = 0;
    VEC_EACH (text, component->contents->charts) {
        FlatChart *chart = ARENA_NEW(fl->scratch, FlatChart);
        if (may_hold_chart(fl, component, text->chart) &&
            (chart->top = chart_instantiate(fl->tree, text)) &&
            declare_state(fl, component->instance, chart, chart->top) &&
            check_initial_states(fl, chart))
            VEC_PUSH(fl->scratch, component->charts, chart);
        else
            ok = false;
    }
    return ok;
}

bool declare_charts(Flattener *fl, Component *component)
{
    if (job_start(fl, &component->chart_job, component->instance, "the statechart of"))
        job_finish(fl, &component->chart_job, make_charts(fl, component));
    return job_is_done(&component->chart_job);
}

bool declare_event(Flattener *fl, const Component *component)
{
    if (component->contents->underlying != UNDERLYING_BOOLEAN ||
        declared_variability(component->contents) != VARIABILITY_DISCRETE) {
        diag_error(fl->diags, component->instance->span,
                   "'%s' is an event, so it must be a Boolean variable",
                   component->instance->name->text);
        diag_hint(fl->diags, "write 'event Boolean %s;' and give it a condition in an equation",
                  component->instance->name->text);
        return false;
    }
    const Variable *variable = ir_variable(fl->ir, component->var);
    SlotList *events = &fl->model->charts.events;
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
        map_put(fl->scratch, &fl->chart_tables->events, slot, events->count);
        VEC_PUSH(fl->ir->arena, *events, slot);
    }
    return true;
}

/* References to states */

bool names_chart(Flattener *fl, Instance *instance, Name name)
{
    const InstanceContents *contents = !instance || instance->kind == INSTANCE_CLASS
                                           ? NULL
                                           : instance_contents(fl->tree, instance);
    for (uint32_t i = 0; contents && i < contents->charts.count; i++)
        if (contents->charts.items[i].chart->name == name)
            return true;
    return false;
}

const char *state_called(const LowerContext *context, Name name)
{
    Instance *instance = scope_instance(context->scope);
    const Component *component =
        !instance || instance->kind == INSTANCE_CLASS ? NULL : component_of(context->fl, instance);
    for (uint32_t i = 0; component && i < component->charts.count; i++)
        VEC_EACH (state, component->charts.items[i]->states)
            if ((*state)->name == name)
                return (*state)->path;
    return NULL;
}

const Value *follow_chart(PathCursor cursor, Instance *instance)
{
    Flattener *fl = cursor.context->fl;
    Component *component = component_of(fl, instance);
    if (!declare_charts(fl, component))
        return NULL;
    const StateNode *state = find_chart(component, cursor.part->name)->top;
    while (state && cursor.part != cursor.last) {
        cursor.part++;
        if (name_is(cursor.part->name, "active"))
            return follow_value(cursor,
                                value_scalar(fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE,
                                             ir_slot_expr(fl->ir, chart_state(fl, state)->active)),
                                0);
        state = state_select(fl->tree, state, cursor.part);
    }
    if (state) {
        diag_error(fl->diags, cursor.part->span, "'%s' is a state, not a value", state->path);
        diag_hint(fl->diags, "to ask whether it is active, write '%s.active'", state->path);
    }
    return NULL;
}
