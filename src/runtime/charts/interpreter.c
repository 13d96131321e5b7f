/* The interpreter of hierarchical statecharts, in the sense of Harel and of UML.
 *
 * A composite state has one active substate, and a concurrent one has all of its regions active. A
 * transition leaves the states from its source up to the least common ancestor of source and
 * target, innermost first, runs its action, and enters the states down to the target, outermost
 * first. When transitions are selected, those of a substate take priority over those of the states
 * around it.
 *
 * Invariant: a state is active only if its parent is, and an active composite state's `substate` is
 * its active substate. */
#include "runtime/charts/interpreter.h"

#include "runtime/equations/substitutes.h"

typedef struct {
    uint32_t substate; /* the one that is active or was last; NO_INDEX before any was */
    uint64_t exits;    /* how often the state has been left */
} StateRecord;

typedef struct {
    uint32_t state;
    StateRecord record;
} StateUndo;

struct Interpreter {
    Equations *eq;
    StateRecord *records; /* by state */
    IndexList *states;    /* by PartId */
    const char **texts;   /* by transition, once asked for */
    EnabledList selected;
    VEC(StateUndo) undos; /* what a trial impact has changed */
};

static const ChartState *state_of(const Interpreter *charts, uint32_t state)
{
    return &equations_charts(charts->eq)->states.items[state];
}

static StateRecord *record_of(const Interpreter *charts, uint32_t state)
{
    return &charts->records[state];
}

static StateRecord *record_to_change(Interpreter *charts, uint32_t state)
{
    if (charts->eq->slices)
        VEC_PUSH(charts->eq->arena, charts->undos, (StateUndo){state, *record_of(charts, state)});
    return record_of(charts, state);
}

void interpreter_undo_trial(Interpreter *charts)
{
    while (charts->undos.count > 0) {
        StateUndo undo = VEC_POP(charts->undos);
        *record_of(charts, undo.state) = undo.record;
    }
}

Interpreter *interpreter_new(Equations *eq)
{
    const Charts *model = equations_charts(eq);
    Interpreter *charts = ARENA_NEW(eq->arena, Interpreter);
    *charts =
        (Interpreter){.eq = eq,
                      .records = ARENA_ARRAY(eq->arena, StateRecord, model->states.count),
                      .states = ARENA_ARRAY(eq->arena, IndexList, model->parts.count + 1),
                      .texts = ARENA_ARRAY(eq->arena, const char *, model->transitions.count)};
    for (uint32_t state = 0; state < model->states.count; state++) {
        charts->records[state].substate = NO_INDEX;
        VEC_PUSH(eq->arena, charts->states[state_of(charts, state)->part], state);
    }
    return charts;
}

/* The values must have been restored already, since they say which states are active. */
void interpreter_archive(Interpreter *charts, Archive *archive)
{
    uint32_t count = equations_charts(charts->eq)->states.count;
    for (uint32_t i = 0; i < count; i++) {
        const ChartState *state = state_of(charts, i);
        uint32_t *substate = &record_of(charts, i)->substate;
        archive_optional_index(archive, substate, count);
        bool needs_one = state->substates.count > 0 && charts->eq->values[state->active] != 0;
        archive->is_damaged |=
            *substate == NO_INDEX ? needs_one : state_of(charts, *substate)->parent != i;
    }
}

/* Entering and leaving */

/* The substate of `state` that is or holds `target`; NO_INDEX if there is none. */
static uint32_t substate_towards(const Interpreter *charts, uint32_t state, uint32_t target)
{
    while (target != NO_INDEX && state_of(charts, target)->parent != state)
        target = state_of(charts, target)->parent;
    return target;
}

static uint32_t default_substate(const Interpreter *charts, uint32_t state)
{
    uint32_t last = record_of(charts, state)->substate;
    if (state_of(charts, state)->has_history && last != NO_INDEX &&
        !state_of(charts, last)->is_final)
        return last;
    VEC_EACH (substate, state_of(charts, state)->substates)
        if (state_of(charts, *substate)->is_initial)
            return *substate;
    return NO_INDEX;
}

static bool enter(Interpreter *charts, uint32_t state, uint32_t target);

/* Enters those on the way to `target` if it lies below the state, and else the default ones. */
static bool enter_substates(Interpreter *charts, uint32_t state, uint32_t target)
{
    if (state_of(charts, state)->is_concurrent) {
        VEC_EACH (region, state_of(charts, state)->substates)
            if (!enter(charts, *region, target))
                return false;
        return true;
    }
    uint32_t substate = substate_towards(charts, state, target);
    if (substate == NO_INDEX)
        substate = default_substate(charts, state);
    return substate == NO_INDEX || enter(charts, substate, target);
}

static bool enter(Interpreter *charts, uint32_t state, uint32_t target)
{
    const ChartState *entered = state_of(charts, state);
    charts->eq->values[entered->active] = 1;
    if (entered->entered != NO_INDEX)
        charts->eq->values[entered->entered] = charts->eq->time;
    if (entered->parent != NO_INDEX)
        record_to_change(charts, entered->parent)->substate = state;
    return equations_run_action(charts->eq, entered->entry) &&
           enter_substates(charts, state, target);
}

static bool leave(Interpreter *charts, uint32_t state);

static bool leave_substates(Interpreter *charts, uint32_t state)
{
    IndexList substates = state_of(charts, state)->substates;
    if (!state_of(charts, state)->is_concurrent)
        return substates.count == 0 || leave(charts, record_of(charts, state)->substate);
    while (substates.count > 0)
        if (!leave(charts, VEC_POP(substates)))
            return false;
    return true;
}

static bool leave(Interpreter *charts, uint32_t state)
{
    if (!leave_substates(charts, state) ||
        !equations_run_action(charts->eq, state_of(charts, state)->exit))
        return false;
    charts->eq->values[state_of(charts, state)->active] = 0;
    record_to_change(charts, state)->exits++;
    return true;
}

/* No transition leads from one region to another, so those beside it are not disturbed. */
bool interpreter_take(Interpreter *charts, uint32_t number)
{
    const Transition *transition = &equations_charts(charts->eq)->transitions.items[number];
    uint32_t left = transition->from, entered;
    while ((entered = substate_towards(charts, state_of(charts, left)->parent, transition->to)) ==
           NO_INDEX)
        left = state_of(charts, left)->parent;
    return leave(charts, left) && equations_run_action(charts->eq, transition->action) &&
           enter(charts, entered, transition->to);
}

bool interpreter_enter(Interpreter *charts, PartId part)
{
    VEC_EACH (state, charts->states[part])
        if (state_of(charts, *state)->parent == NO_INDEX && !enter(charts, *state, NO_INDEX))
            return false;
    return true;
}

void interpreter_reset(Interpreter *charts, PartId part)
{
    VEC_EACH (state, charts->states[part]) {
        charts->eq->values[state_of(charts, *state)->active] = 0;
        record_of(charts, *state)->substate = NO_INDEX;
        record_of(charts, *state)->exits++;
    }
}

void interpreter_postpone(Interpreter *charts, PartId part, double duration)
{
    VEC_EACH (state, charts->states[part])
        if (state_of(charts, *state)->entered != NO_INDEX)
            charts->eq->values[state_of(charts, *state)->entered] += duration;
}

/* Selecting transitions */

static bool is_complete(const Interpreter *charts, uint32_t state)
{
    IndexList substates = state_of(charts, state)->substates;
    if (!state_of(charts, state)->is_concurrent)
        return substates.count == 0 ||
               state_of(charts, record_of(charts, state)->substate)->is_final;
    VEC_EACH (region, substates)
        if (!is_complete(charts, *region))
            return false;
    return true;
}

static bool is_enabled(const Interpreter *charts, const Transition *transition, uint32_t event)
{
    if (transition->event != event)
        return false;
    if (transition->guard != NO_INDEX)
        return charts->eq->values[transition->guard] != 0;
    return event != NO_INDEX || is_complete(charts, transition->from);
}

static bool select_from(Interpreter *charts, uint32_t state, uint32_t event)
{
    VEC_EACH (number, state_of(charts, state)->transitions)
        if (is_enabled(charts, &equations_charts(charts->eq)->transitions.items[*number], event)) {
            VEC_PUSH(charts->eq->arena, charts->selected,
                     (EnabledTransition){*number, record_of(charts, state)->exits});
            return true;
        }
    return false;
}

static bool ends_its_chart(const Interpreter *charts, const ChartState *state)
{
    return state->is_final && state->parent != NO_INDEX &&
           state_of(charts, state->parent)->parent == NO_INDEX;
}

/* The state is active. Its own transitions count only if no substate has selected one. */
static bool select_within(Interpreter *charts, uint32_t state, uint32_t event)
{
    const ChartState *active = state_of(charts, state);
    bool has_selected = false;
    if (ends_its_chart(charts, active))
        return false;
    if (active->is_concurrent) {
        VEC_EACH (region, active->substates)
            has_selected |= select_within(charts, *region, event);
    } else if (active->substates.count > 0) {
        has_selected = select_within(charts, record_of(charts, state)->substate, event);
    }
    return has_selected || select_from(charts, state, event);
}

EnabledList interpreter_select(Interpreter *charts, uint32_t event)
{
    EnabledList *selected = &charts->selected;
    selected->count = 0;
    VEC_EACH (chart, charts->eq->active->charts)
        if (select_within(charts, equations_charts(charts->eq)->charts.items[*chart], event) &&
            event == NO_INDEX) {
            selected->count = 1;
            break;
        }
    return *selected;
}

bool interpreter_is_still_enabled(const Interpreter *charts, EnabledTransition enabled)
{
    uint32_t from = equations_charts(charts->eq)->transitions.items[enabled.transition].from;
    return record_of(charts, from)->exits == enabled.exits;
}

/* Naming */

const char *transition_chart(const Interpreter *charts, uint32_t transition)
{
    uint32_t from = equations_charts(charts->eq)->transitions.items[transition].from;
    return state_of(charts, substate_towards(charts, NO_INDEX, from))->name;
}

const char *transition_text(Interpreter *charts, uint32_t transition)
{
    const char **text = &charts->texts[transition];
    const Transition *named = &equations_charts(charts->eq)->transitions.items[transition];
    if (!*text) {
        size_t prefix = strlen(transition_chart(charts, transition)) + 1;
        *text = text_format(charts->eq->arena, "%s%s%s -> %s", named->label ? named->label : "",
                            named->label ? ": " : "", state_of(charts, named->from)->name + prefix,
                            state_of(charts, named->to)->name + prefix);
    }
    return *text;
}
