/* The structure in which a model is initialised.
 *
 * The charts enter their initial states only after initialisation, since their actions read its
 * results. The equations that are initialised must still be those of these states. Otherwise the
 * branch of a state that is never active could determine a variable, in the place of its start
 * value. So the way into each chart is followed here, down to the initial substates.
 *
 * An initial state that no equation names, and that is left at once, is UML's initial pseudostate.
 * It has no equations of its own, and stands for the state that it leads to.
 *
 * If an action on that way adds a component or makes a connection, the equations of the states may
 * be complete only with it. Such a chart is initialised with no state active. */
#include "flatten/chart/chart.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor; /* searches actions */
    Charts *charts;
    Map switches;
    SlotList active; /* the switches of the states that the chart enters */
    bool changes_structure;
} ChartEntry;

/* A connection's switch is a helper variable that only connect and disconnect name. */
static bool find_change(Visitor *visitor, ExprId id)
{
    ChartEntry *entry = (ChartEntry *)visitor;
    Slot slot = ir_expr_slot(visitor->ir, id);
    entry->changes_structure |= expr_is_special(visitor->ir, id, SPECIAL_ADD) ||
                                (map_get(&entry->switches, slot) != NO_INDEX &&
                                 ir_variable_at(visitor->ir, slot)->flags & VAR_HELPER);
    return true;
}

static void note_action(ChartEntry *entry, FunctionId action)
{
    if (action)
        visit_statements(&entry->visitor, ir_function(entry->visitor.ir, action)->body);
}

/* Returns the transition to a sibling that leaves a simple state whatever the values, or NULL. */
static const Transition *immediate_transition(const Charts *charts, const ChartState *state)
{
    if (state->substates.count > 0)
        return NULL;
    VEC_EACH (number, state->transitions) {
        const Transition *transition = &charts->transitions.items[*number];
        if (transition->event == NO_INDEX)
            return transition->guard == NO_INDEX &&
                           charts->states.items[transition->to].parent == state->parent
                       ? transition
                       : NULL;
    }
    return NULL;
}

static bool is_switch(const ChartEntry *entry, Slot slot)
{
    return map_get(&entry->switches, slot) != NO_INDEX;
}

static void enter(ChartEntry *entry, const ChartState *state);

static void enter_initial(ChartEntry *entry, const ChartState *state)
{
    const Transition *transition = immediate_transition(entry->charts, state);
    if (!transition || is_switch(entry, state->active)) {
        enter(entry, state);
        return;
    }
    note_action(entry, state->entry);
    note_action(entry, state->exit);
    note_action(entry, transition->action);
    uint32_t first = entry->active.count;
    enter(entry, &entry->charts->states.items[transition->to]);
    for (uint32_t i = first; i < entry->active.count; i++)
        VEC_PUSH(entry->visitor.ir->arena, entry->charts->pseudostates,
                 (Pseudostate){state->active, entry->active.items[i]});
}

static void enter(ChartEntry *entry, const ChartState *state)
{
    const ChartState *states = entry->charts->states.items;
    note_action(entry, state->entry);
    if (is_switch(entry, state->active))
        VEC_PUSH(entry->visitor.scratch, entry->active, state->active);
    VEC_EACH (substate, state->substates)
        if (state->is_concurrent)
            enter(entry, &states[*substate]);
        else if (states[*substate].is_initial)
            enter_initial(entry, &states[*substate]);
}

void list_initial_switches(Flattener *fl)
{
    Charts *charts = &fl->model->charts;
    ChartEntry entry = {{fl->ir, fl->scratch, HAS_VARIABLE | HAS_SPECIAL, find_change, {0}},
                        .charts = charts};
    VEC_EACH (slot, charts->switches)
        map_put(fl->scratch, &entry.switches, *slot, false);
    VEC_EACH (chart, charts->charts) {
        if (charts->states.items[*chart].part != 0)
            continue;
        entry.visitor.seen = (Map){0};
        entry.active.count = 0;
        entry.changes_structure = false;
        uint32_t pseudostate_count = charts->pseudostates.count;
        enter(&entry, &charts->states.items[*chart]);
        if (entry.changes_structure) {
            charts->pseudostates.count = pseudostate_count;
            continue;
        }
        VEC_EACH (slot, entry.active)
            map_put(fl->scratch, &entry.switches, *slot, true);
    }
    VEC_EACH (slot, charts->switches)
        if (map_get(&entry.switches, *slot))
            VEC_PUSH(fl->ir->arena, charts->initial_switches, *slot);
}
