/* Lowers transitions with their events, guards and actions, and the entry and exit actions of
 * states. An action becomes an ir function. A guard becomes the equation `helper = source.active
 * and guard`, so that its zero crossings are found like any others. */
#include "flatten/chart/chart.h"

static const StateNode *find_end(Flattener *fl, const StateNode *holder, const AstPath *path)
{
    const StateNode *state = state_follow(fl->tree, holder, path);
    for (const StateNode *around = holder->parent; !state && around; around = around->parent)
        if (map_get(&around->by_name, path->parts.items[0].name->id) != NO_INDEX)
            diag_hint(fl->diags,
                      "a transition names only substates of the state that holds it: "
                      "move this one to '%s'",
                      around->path);
    return state;
}

static bool is_written_before(const ResolvedTransition *a, const ResolvedTransition *b)
{
    return a->holder != b->holder && a->text->span.source == b->text->span.source &&
           a->text->span.begin < b->text->span.begin;
}

/* Inserts the transition into the list of its source state, which is in order of priority.
 * Transitions written in different states are ordered by their position in the file. Within one
 * state, inherited transitions come before its own, wherever they are written. */
static void list_with_source(Flattener *fl, const FlatChart *chart,
                             const ResolvedTransition *resolved)
{
    IndexList *list = &chart_state(fl, resolved->from)->transitions;
    const ResolvedTransition *transitions = chart->transitions.items;
    uint32_t at = list->count;
    VEC_PUSH(fl->ir->arena, *list, resolved->number);
    for (;
         at && is_written_before(resolved, &transitions[list->items[at - 1] - transitions->number]);
         at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = resolved->number;
}

static uint32_t find_event(Flattener *fl, const ResolvedTransition *resolved)
{
    const AstExpr *name = resolved->text->event;
    const Value *value =
        name ? lower(&(LowerContext){.fl = fl, .scope = resolved->scope}, name) : NULL;
    if (!value)
        return NO_INDEX;
    Slot slot = value->expr && !value->rank ? ir_expr_slot(fl->ir, value->expr) : NO_INDEX;
    uint32_t event = slot == NO_INDEX ? NO_INDEX : map_get(&fl->chart_tables->events, slot);
    if (event != NO_INDEX)
        return event;
    const char *text = span_excerpt(fl->scratch, name->span);
    if (slot == NO_INDEX && value->type.kind == KIND_BOOLEAN) {
        diag_error(fl->diags, name->span,
                   "a transition waits for one event, chosen before the run, which '%s' is not",
                   text);
    } else {
        diag_error(fl->diags, name->span, "'%s' is not an event", text);
        diag_hint(fl->diags, "declare it as 'event Boolean', or test a condition with 'guard'");
    }
    return NO_INDEX;
}

/* Makes an ir function of an action's statements, or returns 0 if there are none. */
static FunctionId add_action(Flattener *fl, const char *name, Span span, StatementList body)
{
    if (!body.count)
        return 0;
    FunctionId id = ir_new_function(fl->ir, text_copy(fl->ir->arena, name), span);
    ir_function(fl->ir, id)->body = body;
    ir_function(fl->ir, id)->is_impure = true;
    VEC_PUSH(fl->ir->arena, fl->model->charts.actions, id);
    return id;
}

static const char *transition_name(Flattener *fl, const ResolvedTransition *resolved)
{
    return text_format(fl->scratch, "%s -> %s", chart_state(fl, resolved->from)->name,
                       resolved->to->name->text);
}

static void add_transition(Flattener *fl, FlatChart *chart, ResolvedTransition resolved)
{
    const AstTransition *text = resolved.text;
    resolved.from = find_end(fl, resolved.holder, &text->from);
    resolved.to = find_end(fl, resolved.holder, &text->to);
    uint32_t event = find_event(fl, &resolved);
    StatementList action = {0};
    lower_action(fl, resolved.scope, text->action, &action);
    if (!resolved.from || !resolved.to || !check_transition(fl, &resolved))
        return;

    Transition transition = {
        .label = text->label ? ir_intern(fl->ir, text->label->text) : NULL,
        .span = text->span,
        .from = resolved.from->number,
        .to = resolved.to->number,
        .event = event,
        .guard = NO_INDEX,
        .action = add_action(fl, transition_name(fl, &resolved), text->span, action)};
    resolved.number = fl->model->charts.transitions.count;
    VEC_PUSH(fl->ir->arena, fl->model->charts.transitions, transition);
    VEC_PUSH(fl->scratch, chart->transitions, resolved);
    list_with_source(fl, chart, &resolved);
}

/* The entry action of a base class runs first, and its exit action runs last. */
static FunctionId state_action(Flattener *fl, const StateNode *state, bool is_entry)
{
    StatementList body = {0};
    uint32_t count = state->hierarchy.count;
    for (uint32_t i = 0; i < count; i++) {
        ScopedChart class = state->hierarchy.items[is_entry ? i : count - 1 - i];
        lower_action(fl, class.scope, is_entry ? class.chart->entry : class.chart->exit, &body);
    }
    const char *name = text_format(fl->scratch, "%s of %s", is_entry ? "entry" : "exit",
                                   chart_state(fl, state)->name);
    return add_action(fl, name, state->span, body);
}

static void define_chart(Flattener *fl, FlatChart *chart)
{
    DiagMark mark = diag_mark(fl->diags);
    VEC_EACH (state, chart->states) {
        FunctionId entry = state_action(fl, *state, true);
        FunctionId exit = state_action(fl, *state, false);
        chart_state(fl, *state)->entry = entry;
        chart_state(fl, *state)->exit = exit;
        VEC_EACH (class, (*state)->hierarchy)
            VEC_EACH (text, class->chart->transitions)
                add_transition(
                    fl, chart,
                    (ResolvedTransition){.text = *text, .scope = class->scope, .holder = *state});
    }
    if (!diag_failed_since(fl->diags, mark))
        warn_of_unreached_states(fl, chart);
}

void define_actions(Flattener *fl, Instance *instance)
{
    VEC_EACH (chart, component_of(fl, instance)->charts)
        define_chart(fl, *chart);
}

/* Guards */

/* If the transition has an event, its guard is read only at that event, and so needs no zero
 * crossing of its own. */
static const Value *lower_guard(Flattener *fl, const ResolvedTransition *resolved)
{
    const AstExpr *guard = resolved->text->guard;
    LowerContext context = {.fl = fl,
                            .scope = resolved->scope,
                            .guard_source = resolved->from,
                            .in_when = resolved->text->event != NULL,
                            .is_event_condition = true};
    const Value *value = lower_condition(&context, guard, "a guard");
    if (!value || context.in_when || value->variability < VARIABILITY_CONTINUOUS)
        return value;
    diag_error(fl->diags, guard->span,
               "a guard without an event must change only at events, for its instant to be found");
    diag_hint(fl->diags, "a relation under noEvent, or inside a function, causes no event");
    return NULL;
}

static void define_guard(Flattener *fl, const ResolvedTransition *resolved, const char *owner)
{
    Ir *ir = fl->ir;
    const Value *guard = lower_guard(fl, resolved);
    if (!guard)
        return;
    Variable helper = {.name =
                           text_format(ir->arena, "(guard of %s)", transition_name(fl, resolved)),
                       .span = resolved->text->guard->span,
                       .type = TYPE_BOOLEAN,
                       .variability = VARIABILITY_DISCRETE,
                       .flags = VAR_HELPER};
    ExprId left = expr_variable(ir, ir_add_variable(ir, &helper));
    ExprId active = ir_slot_expr(ir, chart_state(fl, resolved->from)->active);
    fl->model->charts.transitions.items[resolved->number].guard = ir_expr_slot(ir, left);
    VEC_PUSH(ir->arena, fl->model->equations,
             (Equation){.kind = EQUATION_DEFINE,
                        .type = TYPE_BOOLEAN,
                        .span = helper.span,
                        .owner = owner,
                        .event_condition = active,
                        .left = left,
                        .right = expr_binary(ir, BUILTIN_AND, active, guard->expr)});
}

void define_guards(Flattener *fl, Instance *instance)
{
    VEC_EACH (chart, component_of(fl, instance)->charts)
        VEC_EACH (resolved, (*chart)->transitions)
            if (resolved->text->guard)
                define_guard(fl, resolved, component_name(fl, instance));
}

const Value *time_in_state(const LowerContext *context, Span span)
{
    Flattener *fl = context->fl;
    Ir *ir = fl->ir;
    if (!context->guard_source) {
        diag_error(fl->diags, span, "timeInState() can be used only in the guard of a transition");
        diag_hint(fl->diags, "elsewhere, let an entry action keep 'time' in a variable");
        return NULL;
    }
    ChartState *state = chart_state(fl, context->guard_source);
    if (state->entered == NO_INDEX)
        state->entered = add_driven_helper(fl, text_format(ir->arena, "(%s entered)", state->name),
                                           span, TYPE_REAL, state->part);
    return value_scalar(
        fl, type_plain(KIND_REAL), VARIABILITY_CONTINUOUS,
        expr_subtract(ir, expr_variable(ir, VAR_TIME), ir_slot_expr(ir, state->entered)));
}
