/* The tree of states. While lines are read, a state knows only its parent, since a later line may
 * move it. */
#include "base/limit.h"
#include "plantuml/sketch.h"

#include <string.h>

SketchState *sketch_add_state(Sketch *sketch, SketchState *parent, const char *words, Span span)
{
    SketchState *state = ARENA_NEW(sketch->arena, SketchState);
    *state = (SketchState){.words = words, .span = span, .parent = parent};
    VEC_PUSH(sketch->arena, sketch->states, state);
    return state;
}

SketchState *sketch_find_state(const Sketch *sketch, const char *words)
{
    uint32_t index = map_get(&sketch->state_by_words, name_of(sketch->parser->names, words)->id);
    return index == NO_INDEX ? NULL : sketch->states.items[index];
}

/* Names hold throughout a diagram, so `Outer.Inner` is Inner wherever Outer is a state. */
SketchState *sketch_state(Sketch *sketch, SketchState *around, const char *words, Span span)
{
    for (const char *dot; (dot = strchr(words, '.')) && dot[1]; words = dot + 1) {
        SketchState *outer =
            sketch_find_state(sketch, trimmed(sketch->arena, words, (size_t)(dot - words)));
        if (!outer)
            break;
        around = outer;
    }
    SketchState *known = sketch_find_state(sketch, words);
    if (known)
        return known;
    map_put(sketch->arena, &sketch->state_by_words, name_of(sketch->parser->names, words)->id,
            sketch->states.count);
    return sketch_add_state(sketch, around, words, span);
}

static SketchState *add_region(Sketch *sketch, SketchState *holder, Span span)
{
    return sketch_add_state(sketch, holder,
                            text_format(sketch->arena, "Region%u", ++holder->regions), span);
}

/* At the first divider, what the state holds so far becomes its first region. */
SketchState *sketch_next_region(Sketch *sketch, SketchState *current, Span span)
{
    if (current->parent && current->parent->regions)
        return add_region(sketch, current->parent, span);
    SketchState *first = add_region(sketch, current, span);
    VEC_EACH (state, sketch->states)
        if ((*state)->parent == current && *state != first)
            (*state)->parent = first;
    first->start = current->start;
    current->start = current->end = NULL;
    return add_region(sketch, current, span);
}

/* Settling */

static uint32_t depth_of(const SketchState *state)
{
    uint32_t depth = 0;
    for (; state->parent && depth <= LIMIT_PLANTUML_DEPTH; state = state->parent)
        depth++;
    return depth;
}

static bool check_depths(const Sketch *sketch)
{
    VEC_EACH (state, sketch->states)
        if (depth_of(*state) > LIMIT_PLANTUML_DEPTH) {
            diag_error(sketch->parser->diags, (*state)->span,
                       "'%s' lies within itself, or more than %d states deep", (*state)->words,
                       LIMIT_PLANTUML_DEPTH);
            return false;
        }
    return true;
}

/* History belongs to a state here, and not to one way of entering it. */
static void dissolve_history_marks(Sketch *sketch)
{
    VEC_EACH (item, sketch->states) {
        SketchState *mark = *item;
        mark->is_dropped = mark->is_history_mark;
        mark->parent->has_history |= mark->is_history_mark;
        mark->parent->has_deep_history |= mark->is_history_mark && mark->has_deep_history;
    }
    VEC_EACH (item, sketch->transitions) {
        SketchTransition *transition = *item;
        SketchState *mark = transition->to;
        if (mark->is_history_mark && mark->parent == sketch->top)
            diag_error(sketch->parser->diags, mark->span, "history needs a state around it");
        else if (mark->is_history_mark)
            transition->to = mark->parent;
        else if (mark->has_history && transition->from != transition->from->parent->start)
            diag_warning(sketch->parser->diags, transition->span,
                         "'%s' has a history, so in a model this resumes it too", mark->words);
    }
}

static bool is_plain(const SketchTransition *transition)
{
    const Label *label = &transition->label;
    return !label->events.count && !label->guard && !label->statements.count;
}

/* An arrow from [*] that is the only one and says nothing merely marks the initial state, and so
 * does one from a history mark where there is no [*]. */
static bool is_only_a_mark(SketchTransition *transition)
{
    SketchState *from = transition->from;
    if (from->is_history_mark) {
        transition->to->is_initial |= !from->parent->start;
        return true;
    }
    from->is_dropped = from == from->parent->start && from->exits == 1 && is_plain(transition) &&
                       transition->to->parent == from->parent && !transition->comments.count;
    transition->to->is_initial |= from->is_dropped;
    return from->is_dropped;
}

static SketchState *holder_of(const SketchTransition *transition)
{
    SketchState *left = transition->from->parent;
    SketchState *right = transition->to->parent;
    while (left != right) {
        if (depth_of(left) > depth_of(right))
            left = left->parent;
        else
            right = right->parent;
    }
    return left;
}

/* Of rivals the first is taken, so those that say `[else]` or have no condition go last. */
static void hand_out_transitions(Sketch *sketch)
{
    VEC_EACH (transition, sketch->transitions)
        (*transition)->from->exits++;
    for (uint32_t pass = 0; pass < 2; pass++)
        VEC_EACH (item, sketch->transitions) {
            SketchTransition *transition = *item;
            const Label *label = &transition->label;
            bool goes_last = label->is_else ||
                             (transition->from->exits > 1 && !label->guard && !label->events.count);
            if (goes_last == pass && !is_only_a_mark(transition))
                VEC_PUSH(sketch->arena, holder_of(transition)->transitions, transition);
        }
}

static void choose_initial(const Sketch *sketch, SketchState *state)
{
    bool has_initial = state->regions > 0;
    VEC_EACH (substate, state->substates)
        has_initial |= (*substate)->is_initial;
    if (has_initial || !state->substates.count)
        return;
    SketchState *first = state->substates.items[0];
    first->is_initial = true;
    if (state->substates.count > 1)
        diag_warning(sketch->parser->diags, first->span,
                     "no arrow from [*] says where to begin, so '%s' is taken to be initial",
                     first->words);
}

static void settle_state(const Sketch *sketch, SketchState *state)
{
    Map taken = {0};
    sketch_identifier(sketch, &taken, "active");
    choose_initial(sketch, state);
    state->has_history |= state->has_deep_history && state->substates.count;
    VEC_EACH (item, state->substates) {
        SketchState *substate = *item;
        substate->name = sketch_identifier(sketch, &taken, substate->words);
        substate->has_deep_history |= state->has_deep_history;
        substate->has_history |= state->regions && state->has_history;
        settle_state(sketch, substate);
    }
    state->has_history &= !state->regions;
}

bool sketch_settle(Sketch *sketch)
{
    if (!check_depths(sketch))
        return false;
    dissolve_history_marks(sketch);
    hand_out_transitions(sketch);
    VEC_EACH (state, sketch->states)
        if (!(*state)->is_dropped)
            VEC_PUSH(sketch->arena, (*state)->parent->substates, *state);
    settle_state(sketch, sketch->top);
    return sketch->parser->diags->errors == 0;
}
