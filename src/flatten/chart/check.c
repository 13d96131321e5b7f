/* The static checks of a statechart. A state with substates has exactly one initial substate,
 * unless it is concurrent. No transition leads from one concurrent region to another. A graph
 * search from the initial states, which assumes that every event can occur and every guard can
 * hold, finds the states that are never reached. */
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

bool check_initial_states(Flattener *fl, const FlatChart *chart)
{
    bool ok = true;
    VEC_EACH (state, chart->states)
        if ((*state)->substates.count && !chart_state(fl, *state)->is_concurrent)
            ok &= check_initial_substate(fl, *state);
    return ok;
}

bool check_transition(Flattener *fl, const ResolvedTransition *resolved)
{
    /* This finds the least common ancestor. A state has a higher number than those that contain
     * it. */
    const StateNode *a = resolved->from;
    const StateNode *b = resolved->to;
    while (a != b)
        if (a->number > b->number)
            a = a->parent;
        else
            b = b->parent;
    if (a != resolved->from && a != resolved->to && chart_state(fl, a)->is_concurrent) {
        diag_error(fl->diags, resolved->text->from.span,
                   "this transition leads from one region of '%s' to another", a->path);
        diag_hint(fl->diags, "the substates of a concurrent state are all active together: "
                             "let each have transitions of its own");
        return false;
    }
    if (resolved->from->parent->parent || !chart_state(fl, resolved->from)->is_final ||
        chart_state(fl, resolved->from->parent)->is_concurrent)
        return true;
    diag_warning(fl->diags, resolved->text->from.span,
                 "this transition is never taken, since the chart stays in its final state '%s'",
                 resolved->from->name->text);
    return false;
}

/* Reachability of states */

typedef struct {
    bool is_reached;
    bool is_entered; /* It is entered as a whole, and not only on the way to a substate. */
} StateReach;

typedef struct {
    Flattener *fl;
    uint32_t first; /* the number of the chart's top state */
    StateReach *reach;
    IndexList pending; /* the states whose transitions are still to be followed */
} ReachabilitySearch;

static void enter(ReachabilitySearch *search, uint32_t number);

/* Marks a state that is entered on the way to its substate `toward`, and the states that contain
 * it. */
static void enter_on_the_way(ReachabilitySearch *search, uint32_t number, uint32_t toward)
{
    const ChartState *state = &search->fl->model->charts.states.items[number];
    StateReach *reach = &search->reach[number - search->first];
    if (reach->is_reached)
        return;
    reach->is_reached = true;
    VEC_PUSH(search->fl->scratch, search->pending, number);
    VEC_EACH (region, state->substates)
        if (state->is_concurrent && *region != toward)
            enter(search, *region);
    if (state->parent != NO_INDEX)
        enter_on_the_way(search, state->parent, number);
}

static void enter(ReachabilitySearch *search, uint32_t number)
{
    const ChartState *states = search->fl->model->charts.states.items;
    StateReach *reach = &search->reach[number - search->first];
    if (reach->is_entered)
        return;
    reach->is_entered = true;
    enter_on_the_way(search, number, NO_INDEX);
    VEC_EACH (substate, states[number].substates)
        if (states[number].is_concurrent || states[*substate].is_initial)
            enter(search, *substate);
}

void warn_of_unreached_states(Flattener *fl, const FlatChart *chart)
{
    const Charts *charts = &fl->model->charts;
    StateReach *reach = ARENA_ARRAY(fl->scratch, StateReach, chart->states.count);
    ReachabilitySearch search = {fl, chart->top->number, reach, {0}};
    enter(&search, search.first);
    while (search.pending.count) {
        IndexList transitions = charts->states.items[VEC_POP(search.pending)].transitions;
        VEC_EACH (transition, transitions)
            enter(&search, charts->transitions.items[*transition].to);
    }
    for (uint32_t i = 1; i < chart->states.count; i++) {
        const StateNode *state = chart->states.items[i];
        if (reach[i].is_reached || !reach[state->parent->number - search.first].is_reached)
            continue;
        diag_warning(fl->diags, state->span, "the state '%s' is never reached", state->path);
        diag_hint(fl->diags, "add a transition that leads to it from a state that is reached");
    }
}
