/* What can be told of a chart from its shape alone. */
#include "flatten/chart/chart.h"

static bool check_initial_substate(Flattener *fl, const StateNode *state)
{
    const StateNode *initial = NULL;
    VEC_EACH (substate, state->substates) {
        if (!chart_state(fl, *substate)->is_initial)
            continue;
        if (initial) {
            diag_error(fl->diags, (*substate)->span, "'%s' has two initial states, '%s' and '%s'",
                       state->path, initial->name->text, (*substate)->name->text);
            diag_hint(fl->diags,
                      "keep one; or, to have all active together, give '%s' "
                      "isConcurrent = true",
                      state->name->text);
            return false;
        }
        initial = *substate;
    }
    if (!initial) {
        const StateNode *first = state->substates.items[0];
        diag_error(fl->diags, state->span, "'%s' has substates, but no initial one", state->path);
        diag_note(fl->diags, first->span, "its first substate is declared here");
        diag_hint(fl->diags, "say which is entered first, as in '%s(isInitial = true)'",
                  first->name->text);
    }
    return initial != NULL;
}

bool check_initial_states(Flattener *fl, const Chart *chart)
{
    bool ok = true;
    VEC_EACH (state, chart->states)
        if ((*state)->substates.count && !chart_state(fl, *state)->is_concurrent)
            ok &= check_initial_substate(fl, *state);
    return ok;
}

bool route_is_possible(Flattener *fl, const Route *route)
{
    /* A state has a higher number than those around it. */
    const StateNode *a = route->from;
    const StateNode *b = route->to;
    while (a != b)
        if (a->number > b->number)
            a = a->parent;
        else
            b = b->parent;
    if (a != route->from && a != route->to && chart_state(fl, a)->is_concurrent) {
        diag_error(fl->diags, route->text->from.span,
                   "this transition leads from one region of '%s' to another", a->path);
        diag_hint(fl->diags, "the substates of a concurrent state are all active together: "
                             "let each have transitions of its own");
        return false;
    }
    if (route->from->parent->parent || !chart_state(fl, route->from)->is_final ||
        chart_state(fl, route->from->parent)->is_concurrent)
        return true;
    diag_warning(fl->diags, route->text->from.span,
                 "this transition is never taken, since the chart stays in its final state '%s'",
                 route->from->name->text);
    return false;
}

/* Which states can be reached, whatever the events and guards */

typedef struct {
    bool is_reached;
    bool is_entered; /* as a whole, and not only on the way to one of its substates */
} Reach;

typedef struct {
    Flattener *fl;
    uint32_t first; /* the chart's own number */
    Reach *reach;
    IndexList pending; /* the states whose transitions are still to be followed */
} Exploration;

static void enter(Exploration *exploration, uint32_t number);

/* Marks a state that is entered on the way to its substate `toward`, and those around it. */
static void pass(Exploration *exploration, uint32_t number, uint32_t toward)
{
    const ChartState *state = &exploration->fl->model->charts.states.items[number];
    Reach *reach = &exploration->reach[number - exploration->first];
    if (reach->is_reached)
        return;
    reach->is_reached = true;
    VEC_PUSH(exploration->fl->scratch, exploration->pending, number);
    VEC_EACH (region, state->substates)
        if (state->is_concurrent && *region != toward)
            enter(exploration, *region);
    if (state->parent != NO_INDEX)
        pass(exploration, state->parent, number);
}

static void enter(Exploration *exploration, uint32_t number)
{
    const ChartState *states = exploration->fl->model->charts.states.items;
    Reach *reach = &exploration->reach[number - exploration->first];
    if (reach->is_entered)
        return;
    reach->is_entered = true;
    pass(exploration, number, NO_INDEX);
    VEC_EACH (substate, states[number].substates)
        if (states[number].is_concurrent || states[*substate].is_initial)
            enter(exploration, *substate);
}

void warn_of_unreached_states(Flattener *fl, const Chart *chart)
{
    const Charts *charts = &fl->model->charts;
    Reach *reach = ARENA_ARRAY(fl->scratch, Reach, chart->states.count);
    Exploration exploration = {fl, chart->top->number, reach, {0}};
    enter(&exploration, exploration.first);
    while (exploration.pending.count) {
        IndexList transitions = charts->states.items[VEC_POP(exploration.pending)].transitions;
        VEC_EACH (transition, transitions)
            enter(&exploration, charts->transitions.items[*transition].to);
    }
    for (uint32_t i = 1; i < chart->states.count; i++) {
        const StateNode *state = chart->states.items[i];
        if (reach[i].is_reached || !reach[state->parent->number - exploration.first].is_reached)
            continue;
        diag_warning(fl->diags, state->span, "the state '%s' is never reached", state->path);
        diag_hint(fl->diags, "add a transition that leads to it from a state that is reached");
    }
}
