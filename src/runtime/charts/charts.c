#include "runtime/charts/charts.h"

typedef struct {
    uint32_t substate; /* the one that is active or was last; NO_INDEX before any was */
    uint64_t departures;
} Standing;

typedef struct {
    uint32_t state;
    Standing standing;
} Former;

typedef struct Interpreter {
    Standing *standings; /* by state */
    IndexList *states;   /* by PartId */
    const char **texts;  /* by transition, once asked for */
    PickList picks;
    VEC(Former) formers; /* what a rehearsal has changed */
} Interpreter;

static const ChartState *state_of(const Run *run, uint32_t state)
{
    return &run_charts(run)->states.items[state];
}

static Standing *standing_of(const Run *run, uint32_t state)
{
    return &run->interpreter->standings[state];
}

static Standing *standing_to_change(Run *run, uint32_t state)
{
    if (run->understudy)
        VEC_PUSH(run->arena, run->interpreter->formers, (Former){state, *standing_of(run, state)});
    return standing_of(run, state);
}

void charts_retract(Run *run)
{
    while (run->interpreter->formers.count > 0) {
        Former former = VEC_POP(run->interpreter->formers);
        *standing_of(run, former.state) = former.standing;
    }
}

Interpreter *interpreter_new(Run *run)
{
    const Charts *charts = run_charts(run);
    Interpreter *interpreter = ARENA_NEW(run->arena, Interpreter);
    interpreter->standings = ARENA_ARRAY(run->arena, Standing, charts->states.count);
    interpreter->states = ARENA_ARRAY(run->arena, IndexList, charts->parts.count + 1);
    interpreter->texts = ARENA_ARRAY(run->arena, const char *, charts->transitions.count);
    for (uint32_t state = 0; state < charts->states.count; state++) {
        interpreter->standings[state].substate = NO_INDEX;
        VEC_PUSH(run->arena, interpreter->states[state_of(run, state)->part], state);
    }
    return interpreter;
}

/* Entering and leaving */

/* The substate of `state` that is or holds `target`; NO_INDEX if there is none. */
static uint32_t substate_towards(const Run *run, uint32_t state, uint32_t target)
{
    while (target != NO_INDEX && state_of(run, target)->parent != state)
        target = state_of(run, target)->parent;
    return target;
}

static uint32_t default_substate(const Run *run, uint32_t state)
{
    uint32_t last = standing_of(run, state)->substate;
    if (state_of(run, state)->has_history && last != NO_INDEX && !state_of(run, last)->is_final)
        return last;
    VEC_EACH (substate, state_of(run, state)->substates)
        if (state_of(run, *substate)->is_initial)
            return *substate;
    return NO_INDEX;
}

static bool enter(Run *run, uint32_t state, uint32_t target);

/* Those on the way to `target` where it lies below, and else the default ones. */
static bool enter_substates(Run *run, uint32_t state, uint32_t target)
{
    if (state_of(run, state)->is_concurrent) {
        VEC_EACH (region, state_of(run, state)->substates)
            if (!enter(run, *region, target))
                return false;
        return true;
    }
    uint32_t substate = substate_towards(run, state, target);
    if (substate == NO_INDEX)
        substate = default_substate(run, state);
    return substate == NO_INDEX || enter(run, substate, target);
}

static bool enter(Run *run, uint32_t state, uint32_t target)
{
    const ChartState *entered = state_of(run, state);
    run->values[entered->active] = 1;
    if (entered->entered != NO_INDEX)
        run->values[entered->entered] = run->time;
    if (entered->parent != NO_INDEX)
        standing_to_change(run, entered->parent)->substate = state;
    return run_action(run, entered->entry) && enter_substates(run, state, target);
}

static bool leave(Run *run, uint32_t state);

static bool leave_substates(Run *run, uint32_t state)
{
    IndexList substates = state_of(run, state)->substates;
    if (!state_of(run, state)->is_concurrent)
        return substates.count == 0 || leave(run, standing_of(run, state)->substate);
    while (substates.count > 0)
        if (!leave(run, VEC_POP(substates)))
            return false;
    return true;
}

static bool leave(Run *run, uint32_t state)
{
    if (!leave_substates(run, state) || !run_action(run, state_of(run, state)->exit))
        return false;
    run->values[state_of(run, state)->active] = 0;
    standing_to_change(run, state)->departures++;
    return true;
}

/* No transition leads from one region to another, so those beside it are not disturbed. */
bool charts_take(Run *run, const Transition *transition)
{
    uint32_t left = transition->from, entered;
    while ((entered = substate_towards(run, state_of(run, left)->parent, transition->to)) ==
           NO_INDEX)
        left = state_of(run, left)->parent;
    return leave(run, left) && run_action(run, transition->action) &&
           enter(run, entered, transition->to);
}

bool charts_enter(Run *run, PartId part)
{
    VEC_EACH (state, run->interpreter->states[part])
        if (state_of(run, *state)->parent == NO_INDEX && !enter(run, *state, NO_INDEX))
            return false;
    return true;
}

void charts_reset(Run *run, PartId part)
{
    VEC_EACH (state, run->interpreter->states[part]) {
        run->values[state_of(run, *state)->active] = 0;
        standing_of(run, *state)->substate = NO_INDEX;
        standing_of(run, *state)->departures++;
    }
}

void charts_postpone(Run *run, PartId part, double lapse)
{
    VEC_EACH (state, run->interpreter->states[part])
        if (state_of(run, *state)->entered != NO_INDEX)
            run->values[state_of(run, *state)->entered] += lapse;
}

/* Picking */

static bool is_complete(const Run *run, uint32_t state)
{
    IndexList substates = state_of(run, state)->substates;
    if (!state_of(run, state)->is_concurrent)
        return substates.count == 0 || state_of(run, standing_of(run, state)->substate)->is_final;
    VEC_EACH (region, substates)
        if (!is_complete(run, *region))
            return false;
    return true;
}

static bool is_enabled(const Run *run, const Transition *transition, uint32_t event)
{
    if (transition->event != event)
        return false;
    if (transition->guard != NO_INDEX)
        return run->values[transition->guard] != 0;
    return event != NO_INDEX || is_complete(run, transition->from);
}

static bool pick_from(Run *run, uint32_t state, uint32_t event)
{
    VEC_EACH (number, state_of(run, state)->transitions)
        if (is_enabled(run, &run_charts(run)->transitions.items[*number], event)) {
            VEC_PUSH(run->arena, run->interpreter->picks,
                     (Pick){*number, standing_of(run, state)->departures});
            return true;
        }
    return false;
}

static bool ends_its_chart(const Run *run, const ChartState *state)
{
    return state->is_final && state->parent != NO_INDEX &&
           state_of(run, state->parent)->parent == NO_INDEX;
}

/* In an active state: its substates have the first word. */
static bool pick_within(Run *run, uint32_t state, uint32_t event)
{
    const ChartState *active = state_of(run, state);
    bool has_pick = false;
    if (ends_its_chart(run, active))
        return false;
    if (active->is_concurrent) {
        VEC_EACH (region, active->substates)
            has_pick |= pick_within(run, *region, event);
    } else if (active->substates.count > 0) {
        has_pick = pick_within(run, standing_of(run, state)->substate, event);
    }
    return has_pick || pick_from(run, state, event);
}

PickList charts_pick(Run *run, uint32_t event)
{
    PickList *picks = &run->interpreter->picks;
    picks->count = 0;
    VEC_EACH (chart, run->live->charts)
        if (pick_within(run, run_charts(run)->charts.items[*chart], event) && event == NO_INDEX) {
            picks->count = 1;
            break;
        }
    return *picks;
}

bool pick_stands(const Run *run, Pick pick)
{
    uint32_t from = run_charts(run)->transitions.items[pick.transition].from;
    return standing_of(run, from)->departures == pick.departures;
}

/* Naming */

const char *transition_chart(const Run *run, uint32_t transition)
{
    uint32_t from = run_charts(run)->transitions.items[transition].from;
    return state_of(run, substate_towards(run, NO_INDEX, from))->name;
}

const char *transition_text(Run *run, uint32_t transition)
{
    const char **text = &run->interpreter->texts[transition];
    const Transition *named = &run_charts(run)->transitions.items[transition];
    if (!*text) {
        size_t prefix = strlen(transition_chart(run, transition)) + 1;
        *text = text_format(run->arena, "%s%s%s -> %s", named->label ? named->label : "",
                            named->label ? ": " : "", state_of(run, named->from)->name + prefix,
                            state_of(run, named->to)->name + prefix);
    }
    return *text;
}
