/* Builds the tree of states of a diagram.
 *
 * While the lines are read, a state knows only its parent, because a later line may move it.
 * puml_finish then turns UML's pseudostates into what a statechart has. A history pseudostate
 * becomes hasHistory on its parent. An initial pseudostate with one unlabelled arrow becomes
 * isInitial on the target of that arrow, and any other stays as a state. */
#include "base/limit.h"
#include "plantuml/puml.h"

#include <string.h>

PumlState *puml_add_state(PumlDiagram *diagram, PumlState *parent, const char *words, Span span)
{
    PumlState *state = ARENA_NEW(diagram->arena, PumlState);
    *state = (PumlState){.words = words, .span = span, .parent = parent};
    VEC_PUSH(diagram->arena, diagram->states, state);
    return state;
}

PumlState *puml_find_state(const PumlDiagram *diagram, const char *words)
{
    uint32_t index = map_get(&diagram->state_by_words, name_of(diagram->parser->names, words)->id);
    return index == NO_INDEX ? NULL : diagram->states.items[index];
}

/* State names are global in a diagram, so `Outer.Inner` means Inner whenever Outer is a state. */
PumlState *puml_state(PumlDiagram *diagram, PumlState *around, const char *words, Span span)
{
    for (const char *dot; (dot = strchr(words, '.')) && dot[1]; words = dot + 1) {
        PumlState *outer =
            puml_find_state(diagram, trimmed(diagram->arena, words, (size_t)(dot - words)));
        if (!outer)
            break;
        around = outer;
    }
    PumlState *known = puml_find_state(diagram, words);
    if (known)
        return known;
    map_put(diagram->arena, &diagram->state_by_words, name_of(diagram->parser->names, words)->id,
            diagram->states.count);
    return puml_add_state(diagram, around, words, span);
}

static PumlState *add_region(PumlDiagram *diagram, PumlState *parent, Span span)
{
    return puml_add_state(diagram, parent,
                          text_format(diagram->arena, "Region%u", ++parent->region_count), span);
}

/* At the first divider, everything that the state contains so far becomes its first region. */
PumlState *puml_next_region(PumlDiagram *diagram, PumlState *current, Span span)
{
    if (current->parent && current->parent->region_count)
        return add_region(diagram, current->parent, span);
    PumlState *first = add_region(diagram, current, span);
    VEC_EACH (state, diagram->states)
        if ((*state)->parent == current && *state != first)
            (*state)->parent = first;
    first->start = current->start;
    current->start = current->end = NULL;
    return add_region(diagram, current, span);
}

/* Finishing the diagram */

/* The count stops after the limit, because a wrong diagram can make a state its own ancestor. */
static uint32_t depth_of(const PumlState *state)
{
    uint32_t depth = 0;
    for (; state->parent && depth <= LIMIT_PLANTUML_DEPTH; state = state->parent)
        depth++;
    return depth;
}

static bool check_depths(const PumlDiagram *diagram)
{
    VEC_EACH (state, diagram->states)
        if (depth_of(*state) > LIMIT_PLANTUML_DEPTH) {
            diag_error(diagram->parser->diags, (*state)->span,
                       "'%s' lies within itself, or more than %d states deep", (*state)->words,
                       LIMIT_PLANTUML_DEPTH);
            return false;
        }
    return true;
}

/* Replaces each history pseudostate by its parent. In a statechart, history is a property of a
 * state, and not of one way to enter it. */
static void remove_history_pseudostates(PumlDiagram *diagram)
{
    VEC_EACH (item, diagram->states) {
        PumlState *mark = *item;
        mark->is_dropped = mark->is_history_pseudostate;
        mark->parent->has_history |= mark->is_history_pseudostate;
        mark->parent->has_deep_history |= mark->is_history_pseudostate && mark->has_deep_history;
    }
    VEC_EACH (item, diagram->transitions) {
        PumlTransition *transition = *item;
        PumlState *mark = transition->to;
        if (mark->is_history_pseudostate && mark->parent == diagram->top)
            diag_error(diagram->parser->diags, mark->span, "history needs a state around it");
        else if (mark->is_history_pseudostate)
            transition->to = mark->parent;
        else if (mark->has_history && transition->from != transition->from->parent->start)
            diag_warning(diagram->parser->diags, transition->span,
                         "'%s' has a history, so in a model this resumes it too", mark->words);
    }
}

static bool is_unlabelled(const PumlTransition *transition)
{
    const PumlLabel *label = &transition->label;
    return !label->events.count && !label->guard && !label->statements.count;
}

/* If the transition only says which state is initial, this marks that state and returns true. That
 * holds for an unlabelled arrow that is the only one from [*]. An arrow from a history pseudostate
 * is always dropped, and marks the initial state if there is no [*]. */
static bool absorb_initial_arrow(PumlTransition *transition)
{
    PumlState *from = transition->from;
    if (from->is_history_pseudostate) {
        transition->to->is_initial |= !from->parent->start;
        return true;
    }
    from->is_dropped = from == from->parent->start && from->exit_count == 1 &&
                       is_unlabelled(transition) && transition->to->parent == from->parent &&
                       !transition->comments.count;
    transition->to->is_initial |= from->is_dropped;
    return from->is_dropped;
}

/* Returns the innermost state that contains both ends of a transition. */
static PumlState *common_ancestor(const PumlTransition *transition)
{
    PumlState *left = transition->from->parent;
    PumlState *right = transition->to->parent;
    while (left != right) {
        if (depth_of(left) > depth_of(right))
            left = left->parent;
        else
            right = right->parent;
    }
    return left;
}

/* Assigns each transition to the state that will declare it. If several transitions are enabled,
 * the first one fires, so those with `[else]` or without a condition go last. */
static void assign_transitions(PumlDiagram *diagram)
{
    VEC_EACH (transition, diagram->transitions)
        (*transition)->from->exit_count++;
    for (uint32_t pass = 0; pass < 2; pass++)
        VEC_EACH (item, diagram->transitions) {
            PumlTransition *transition = *item;
            const PumlLabel *label = &transition->label;
            bool goes_last = label->is_else || (transition->from->exit_count > 1 && !label->guard &&
                                                !label->events.count);
            if (goes_last == pass && !absorb_initial_arrow(transition))
                VEC_PUSH(diagram->arena, common_ancestor(transition)->transitions, transition);
        }
}

static void choose_initial(const PumlDiagram *diagram, PumlState *state)
{
    bool has_initial = state->region_count > 0;
    VEC_EACH (substate, state->substates)
        has_initial |= (*substate)->is_initial;
    if (has_initial || !state->substates.count)
        return;
    PumlState *first = state->substates.items[0];
    first->is_initial = true;
    if (state->substates.count > 1)
        diag_warning(diagram->parser->diags, first->span,
                     "no arrow from [*] says where to begin, so '%s' is taken to be initial",
                     first->words);
}

static void finish_state(const PumlDiagram *diagram, PumlState *state)
{
    Map taken = {0};
    puml_identifier(diagram, &taken, "active");
    choose_initial(diagram, state);
    state->has_history |= state->has_deep_history && state->substates.count;
    VEC_EACH (item, state->substates) {
        PumlState *substate = *item;
        substate->name = puml_identifier(diagram, &taken, substate->words);
        substate->has_deep_history |= state->has_deep_history;
        substate->has_history |= state->region_count && state->has_history;
        finish_state(diagram, substate);
    }
    state->has_history &= !state->region_count;
}

bool puml_finish(PumlDiagram *diagram)
{
    if (!check_depths(diagram))
        return false;
    remove_history_pseudostates(diagram);
    assign_transitions(diagram);
    VEC_EACH (state, diagram->states)
        if (!(*state)->is_dropped)
            VEC_PUSH(diagram->arena, (*state)->parent->substates, *state);
    finish_state(diagram, diagram->top);
    return diagram->parser->diags->errors == 0;
}
