/* The tree of states. While lines are read, a state knows only its parent, since a later line may
 * move it. */
#include "plantuml/chart.h"

#include <string.h>

ChartState *chart_add_state(Chart *chart, ChartState *parent, const char *words, Span span)
{
    ChartState *state = ARENA_NEW(chart->arena, ChartState);
    *state = (ChartState){.words = words, .span = span, .parent = parent};
    VEC_PUSH(chart->arena, chart->states, state);
    return state;
}

ChartState *chart_find_state(const Chart *chart, const char *words)
{
    uint32_t index = map_get(&chart->state_by_words, name_of(chart->parser->names, words)->id);
    return index == NO_INDEX ? NULL : chart->states.items[index];
}

/* Names hold throughout a diagram, so `Outer.Inner` is Inner wherever Outer is a state. */
ChartState *chart_state(Chart *chart, ChartState *around, const char *words, Span span)
{
    for (const char *dot; (dot = strchr(words, '.')) && dot[1]; words = dot + 1) {
        ChartState *outer =
            chart_find_state(chart, trimmed(chart->arena, words, (size_t)(dot - words)));
        if (!outer)
            break;
        around = outer;
    }
    ChartState *known = chart_find_state(chart, words);
    if (known)
        return known;
    map_put(chart->arena, &chart->state_by_words, name_of(chart->parser->names, words)->id,
            chart->states.count);
    return chart_add_state(chart, around, words, span);
}

static ChartState *add_region(Chart *chart, ChartState *holder, Span span)
{
    return chart_add_state(chart, holder, text_format(chart->arena, "Region%u", ++holder->regions),
                           span);
}

/* At the first divider, what the state holds so far becomes its first region. */
ChartState *chart_next_region(Chart *chart, ChartState *current, Span span)
{
    if (current->parent && current->parent->regions)
        return add_region(chart, current->parent, span);
    ChartState *first = add_region(chart, current, span);
    VEC_EACH (state, chart->states)
        if ((*state)->parent == current && *state != first)
            (*state)->parent = first;
    first->start = current->start;
    current->start = current->end = NULL;
    return add_region(chart, current, span);
}

/* Settling */

static uint32_t depth_of(const ChartState *state)
{
    uint32_t depth = 0;
    for (; state->parent && depth <= MAX_STATE_DEPTH; state = state->parent)
        depth++;
    return depth;
}

static bool check_depths(const Chart *chart)
{
    VEC_EACH (state, chart->states)
        if (depth_of(*state) > MAX_STATE_DEPTH) {
            diag_error(chart->parser->diags, (*state)->span,
                       "'%s' lies within itself, or more than %d states deep", (*state)->words,
                       MAX_STATE_DEPTH);
            return false;
        }
    return true;
}

/* History belongs to a state here, and not to one way of entering it. */
static void dissolve_history_marks(Chart *chart)
{
    VEC_EACH (item, chart->states) {
        ChartState *mark = *item;
        mark->is_dropped = mark->is_history_mark;
        mark->parent->has_history |= mark->is_history_mark;
        mark->parent->has_deep_history |= mark->is_history_mark && mark->has_deep_history;
    }
    VEC_EACH (item, chart->transitions) {
        ChartTransition *transition = *item;
        ChartState *mark = transition->to;
        if (mark->is_history_mark && mark->parent == chart->top)
            diag_error(chart->parser->diags, mark->span, "history needs a state around it");
        else if (mark->is_history_mark)
            transition->to = mark->parent;
        else if (mark->has_history && transition->from != transition->from->parent->start)
            diag_warning(chart->parser->diags, transition->span,
                         "'%s' has a history, so in a model this resumes it too", mark->words);
    }
}

static bool is_plain(const ChartTransition *transition)
{
    const Label *label = &transition->label;
    return !label->events.count && !label->guard && !label->statements.count;
}

/* An arrow from [*] that is the only one and says nothing merely marks the initial state, and so
 * does one from a history mark where there is no [*]. */
static bool is_only_a_mark(ChartTransition *transition)
{
    ChartState *from = transition->from;
    if (from->is_history_mark) {
        transition->to->is_initial |= !from->parent->start;
        return true;
    }
    from->is_dropped = from == from->parent->start && from->exits == 1 && is_plain(transition) &&
                       transition->to->parent == from->parent && !transition->comments.count;
    transition->to->is_initial |= from->is_dropped;
    return from->is_dropped;
}

static ChartState *holder_of(const ChartTransition *transition)
{
    ChartState *left = transition->from->parent;
    ChartState *right = transition->to->parent;
    while (left != right) {
        if (depth_of(left) > depth_of(right))
            left = left->parent;
        else
            right = right->parent;
    }
    return left;
}

/* Of rivals the first is taken, so those that say `[else]` or have no condition go last. */
static void hand_out_transitions(Chart *chart)
{
    VEC_EACH (transition, chart->transitions)
        (*transition)->from->exits++;
    for (uint32_t pass = 0; pass < 2; pass++)
        VEC_EACH (item, chart->transitions) {
            ChartTransition *transition = *item;
            const Label *label = &transition->label;
            bool goes_last = label->is_else ||
                             (transition->from->exits > 1 && !label->guard && !label->events.count);
            if (goes_last == pass && !is_only_a_mark(transition))
                VEC_PUSH(chart->arena, holder_of(transition)->transitions, transition);
        }
}

static void choose_initial(const Chart *chart, ChartState *state)
{
    bool has_initial = state->regions > 0;
    VEC_EACH (substate, state->substates)
        has_initial |= (*substate)->is_initial;
    if (has_initial || !state->substates.count)
        return;
    ChartState *first = state->substates.items[0];
    first->is_initial = true;
    if (state->substates.count > 1)
        diag_warning(chart->parser->diags, first->span,
                     "no arrow from [*] says where to begin, so '%s' is taken to be initial",
                     first->words);
}

static void settle_state(const Chart *chart, ChartState *state)
{
    Map taken = {0};
    chart_identifier(chart, &taken, "active");
    choose_initial(chart, state);
    state->has_history |= state->has_deep_history && state->substates.count;
    VEC_EACH (item, state->substates) {
        ChartState *substate = *item;
        substate->name = chart_identifier(chart, &taken, substate->words);
        substate->has_deep_history |= state->has_deep_history;
        substate->has_history |= state->regions && state->has_history;
        settle_state(chart, substate);
    }
    state->has_history &= !state->regions;
}

bool chart_settle(Chart *chart)
{
    if (!check_depths(chart))
        return false;
    dissolve_history_marks(chart);
    hand_out_transitions(chart);
    VEC_EACH (state, chart->states)
        if (!(*state)->is_dropped)
            VEC_PUSH(chart->arena, (*state)->parent->substates, *state);
    settle_state(chart, chart->top);
    return chart->parser->diags->errors == 0;
}
