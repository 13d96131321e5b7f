/* Lowers state machines to clocked equations (specification, 17.3).
 *
 * A machine is evaluated while the state that contains it is active, and is reset with that state.
 * An outermost machine is always active, and is reset at its first tick. With its transitions
 * numbered from 1 by rising priority, and 0 for none:
 *
 *     delayed = the last delayed transition from `current` whose condition holds
 *     fired   = the greater of previous(delayed) and the last immediate transition from
 *               previous(current) whose condition holds; but 0 if the machine is reset
 *     current = the initial state if it is reset, else the target of `fired`, else as before
 *
 * A state is reset if a resetting transition enters it. When its machine is reset, it is reset as
 * soon as it is next active. `ticks` and `since` tell how long the current state has been active.
 * state_equations.c deals with the equations in the states. */
#include "dae/clocks/machines.h"

#include "dae/graph/partition.h"

#include <stdlib.h>
#include <string.h>

static LoweredState *state_within(const MachineLowering *lowering, const char *name, size_t length)
{
    for (; length > 0; length--) {
        uint32_t state =
            name[length] == '.' || name[length] == '\0'
                ? map_get(&lowering->state_by_name, name_intern(lowering->names, name, length)->id)
                : NO_INDEX;
        if (state != NO_INDEX)
            return &lowering->states[state];
    }
    return NULL;
}

LoweredState *state_around(const MachineLowering *lowering, const char *name)
{
    return name ? state_within(lowering, name, strlen(name)) : NULL;
}

static LoweredState *parent_of(const MachineLowering *lowering, const LoweredState *state)
{
    return state_within(lowering, state->written->name, strlen(state->written->name) - 1);
}

bool state_contains(const LoweredState *outer, const LoweredState *inner)
{
    while (inner && inner != outer)
        inner = inner->machine->parent;
    return inner != NULL;
}

/* Nothing needs the place of this operator, so it takes the number 0. */
ExprId previous_of_access(Ir *ir, ExprId access)
{
    Expr node = ir_expr(ir, access);
    if (node.rank == 0)
        return expr_special(ir, SPECIAL_PREVIOUS, node.type, (ExprId[]){access, EXPR_ZERO}, 2);
    ExprId at = ir_new_local(ir, "i", TYPE_INTEGER, 0);
    return expr_tabulate(ir, at, expr_size(ir, access, 0),
                         previous_of_access(ir, expr_element(ir, access, at)));
}

/* Finding the machines */

static const MachineTransition *transition_at(const MachineLowering *lowering, uint32_t index)
{
    return &lowering->analysis->model.machines.transitions.items[index];
}

static ExprId add_variable(const MachineLowering *lowering, const char *role,
                           const BlockState *state, ScalarType type)
{
    Ir *ir = lowering->ir;
    return expr_variable(ir,
                         helper_variable(ir, text_format(ir->arena, "%s(%s)", role, state->name),
                                         type, VARIABILITY_DISCRETE, (Domain){0}, state->span));
}

static void add_machine(MachineLowering *lowering, const LoweredState *first)
{
    const BlockState *named = first->written;
    LoweredMachine machine = {
        .parent = parent_of(lowering, first),
        .clock = add_variable(lowering, "clock", named, TYPE_BOOLEAN),
        .current = add_variable(lowering, "currentState", named, TYPE_INTEGER),
        .fired = add_variable(lowering, "firedTransition", named, TYPE_INTEGER),
        .delayed = add_variable(lowering, "delayedTransition", named, TYPE_INTEGER),
        .is_entered = add_variable(lowering, "entersState", named, TYPE_BOOLEAN),
        .ticks = add_variable(lowering, "ticksInState", named, TYPE_INTEGER),
        .since = add_variable(lowering, "inStateSince", named, TYPE_REAL)};
    ir_variable(lowering->ir, expr_accessed(lowering->ir, machine.clock))->flags |= VAR_CLOCK;
    if (machine.parent)
        VEC_PUSH(lowering->scratch, machine.parent->submachines, lowering->machines.count);
    VEC_PUSH(lowering->scratch, lowering->machines, machine);
}

static void join_machine(MachineLowering *lowering, uint32_t index, LoweredMachine *machine)
{
    LoweredState *state = &lowering->states[index];
    const BlockState *written = state->written;
    Diags *diags = lowering->analysis->diags;
    state->machine = machine;
    state->is_final = true;
    VEC_PUSH(lowering->scratch, machine->states, index);
    state->number = expr_integer(lowering->ir, machine->states.count);
    state->is_active = expr_variable(lowering->ir, written->active);
    state->is_entered = add_variable(lowering, "isEntered", written, TYPE_BOOLEAN);
    state->is_reset = add_variable(lowering, "isReset", written, TYPE_BOOLEAN);
    if (parent_of(lowering, state) != machine->parent)
        diag_error(diags, written->span,
                   "a transition cannot join '%s' and '%s', which are not in the same state",
                   lowering->states[machine->states.items[0]].written->name, written->name);
    if (written->is_initial && machine->initial)
        diag_error(diags, written->span,
                   "'%s' and '%s' are both initial states of one state machine",
                   machine->initial->written->name, written->name);
    if (written->is_initial)
        machine->initial = state;
}

static int by_rising_priority(const void *a, const void *b)
{
    const MachineTransition *const *first = a, *const *second = b;
    double difference = (*second)->priority - (*first)->priority;
    return difference < 0 ? -1 : difference > 0 ? 1 : *first < *second ? -1 : *first > *second;
}

static void sort_transitions(MachineLowering *lowering)
{
    const StateMachines *written = &lowering->analysis->model.machines;
    uint32_t count = written->transitions.count;
    const MachineTransition **sorted =
        ARENA_ARRAY(lowering->scratch, const MachineTransition *, count + 1);
    const MachineTransition **last_from =
        ARENA_ARRAY(lowering->scratch, const MachineTransition *, written->states.count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = transition_at(lowering, i);
    qsort(sorted, count, sizeof(const MachineTransition *), by_rising_priority);
    for (uint32_t i = 0; i < count; i++) {
        LoweredState *from = &lowering->states[sorted[i]->from];
        const MachineTransition *other = last_from[sorted[i]->from];
        if (other && other->priority == sorted[i]->priority) {
            diag_error(lowering->analysis->diags, sorted[i]->span,
                       "two transitions from '%s' have the priority %g", from->written->name,
                       other->priority);
            diag_hint(lowering->analysis->diags,
                      "give each its own, as with priority = %g; the least wins",
                      other->priority + 1);
            diag_note(lowering->analysis->diags, other->span, "the other one is here");
        }
        last_from[sorted[i]->from] = sorted[i];
        from->is_final = false;
        VEC_PUSH(lowering->scratch, from->machine->transitions,
                 (uint32_t)(sorted[i] - written->transitions.items));
    }
}

static void check_initial_state(const MachineLowering *lowering, const LoweredMachine *machine)
{
    Diags *diags = lowering->analysis->diags;
    const BlockState *first = lowering->states[machine->states.items[0]].written;
    if (machine->initial)
        return;
    diag_error(diags, first->span,
               machine->transitions.count ? "the state machine of '%s' has no initial state"
                                          : "'%s' is not a state of a state machine",
               first->name);
    diag_hint(diags, "write initialState(%s)", first->name);
}

static void find_machines(MachineLowering *lowering)
{
    const StateMachines *written = &lowering->analysis->model.machines;
    uint32_t count = written->states.count;
    Partition joined = partition_new(lowering->scratch, count);
    uint32_t *machine_of = ARENA_ARRAY(lowering->scratch, uint32_t, count);
    lowering->states = ARENA_ARRAY(lowering->scratch, LoweredState, count);
    for (uint32_t i = 0; i < count; i++) {
        lowering->states[i].written = &written->states.items[i];
        map_put(lowering->scratch, &lowering->state_by_name,
                name_of(lowering->names, written->states.items[i].name)->id, i);
    }
    VEC_EACH (transition, written->transitions)
        partition_join(joined, transition->from, transition->to);
    for (uint32_t i = 0; i < count; i++) {
        machine_of[i] = lowering->machines.count;
        if (partition_find(joined, i) == i)
            add_machine(lowering, &lowering->states[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        join_machine(lowering, i, &lowering->machines.items[machine_of[partition_find(joined, i)]]);
    sort_transitions(lowering);
    VEC_EACH (machine, lowering->machines)
        check_initial_state(lowering, machine);
}

/* The equations of a machine */

static ExprId both(Ir *ir, ExprId a, ExprId b)
{
    return expr_binary(ir, BUILTIN_AND, a, b);
}

static ExprId either(Ir *ir, ExprId a, ExprId b)
{
    return expr_binary(ir, BUILTIN_OR, a, b);
}

static ExprId equal(Ir *ir, ExprId a, ExprId b)
{
    return expr_binary(ir, BUILTIN_EQUAL, a, b);
}

static void define(MachineLowering *lowering, const LoweredMachine *machine, ExprId clock,
                   ExprId variable, ExprId value)
{
    const MachineTransition *first =
        machine->transitions.count ? transition_at(lowering, machine->transitions.items[0]) : NULL;
    VEC_PUSH(lowering->scratch, lowering->equations,
             (Equation){.kind = EQUATION_DEFINE,
                        .type = ir_expr(lowering->ir, variable).type,
                        .span = first ? first->span : machine->initial->written->span,
                        .owner = first ? first->owner : "",
                        .clock = clock,
                        .left = variable,
                        .right = value});
}

/* Whether all machines in a state are in final states: now, or as the last tick has left them. */
static ExprId has_finished(const MachineLowering *lowering, const LoweredState *state, bool is_now)
{
    Ir *ir = lowering->ir;
    ExprId all = EXPR_TRUE;
    VEC_EACH (index, state->submachines) {
        const LoweredMachine *machine = &lowering->machines.items[*index];
        ExprId current = is_now ? machine->current : previous_of_access(ir, machine->current),
               any = EXPR_FALSE;
        VEC_EACH (substate, machine->states)
            if (lowering->states[*substate].is_final)
                any = either(ir, any, equal(ir, current, lowering->states[*substate].number));
        all = both(ir, all, any);
    }
    return all;
}

/* Returns the number of the last transition of one kind that is enabled. */
static ExprId last_enabled(MachineLowering *lowering, const LoweredMachine *machine,
                           bool is_immediate)
{
    Ir *ir = lowering->ir;
    ExprId source = is_immediate ? previous_of_access(ir, machine->current) : machine->current;
    ExprList numbers = {0};
    VEC_PUSH(lowering->scratch, numbers, EXPR_ZERO);
    for (uint32_t i = 0; i < machine->transitions.count; i++) {
        const MachineTransition *transition =
            transition_at(lowering, machine->transitions.items[i]);
        const LoweredState *from = &lowering->states[transition->from];
        if (transition->is_immediate != is_immediate)
            continue;
        ExprId is_ready = both(
            ir, equal(ir, source, from->number),
            transition->synchronizes ? has_finished(lowering, from, !is_immediate) : EXPR_TRUE);
        ExprId is_enabled =
            both(ir, is_ready, transition_condition_lower(lowering, machine, transition));
        VEC_PUSH(lowering->scratch, numbers,
                 expr_if(ir, is_enabled, expr_integer(ir, i + 1), EXPR_ZERO));
    }
    return expr_join(ir, BUILTIN_MAX, numbers.items, numbers.count);
}

/* Returns a table by `fired` + 1: of the targets of the transitions, or of whether they reset. */
static ExprId of_fired(const MachineLowering *lowering, const LoweredMachine *machine,
                       bool gives_target)
{
    Ir *ir = lowering->ir;
    ExprList items = {0};
    VEC_PUSH(lowering->scratch, items, gives_target ? EXPR_ZERO : EXPR_FALSE);
    VEC_EACH (index, machine->transitions) {
        const MachineTransition *transition = transition_at(lowering, *index);
        VEC_PUSH(lowering->scratch, items,
                 gives_target         ? lowering->states[transition->to].number
                 : transition->resets ? EXPR_TRUE
                                      : EXPR_FALSE);
    }
    return expr_element(ir, expr_array(ir, items.items, items.count),
                        expr_add(ir, machine->fired, EXPR_ONE));
}

static void log_transitions(MachineLowering *lowering, const LoweredMachine *machine, ExprId guard)
{
    Ir *ir = lowering->ir;
    for (uint32_t i = 0; i < machine->transitions.count; i++) {
        const MachineTransition *transition =
            transition_at(lowering, machine->transitions.items[i]);
        Equation log = {.kind = EQUATION_ALGORITHM,
                        .span = transition->span,
                        .owner = transition->owner,
                        .clock = guard};
        ExprId when = expr_integer(ir, transition->when);
        StatementList effect = {0};
        VEC_PUSH(ir->arena, effect, statement_special(ir, log.span, SPECIAL_FIRED, &when, 1));
        statements_add_if(ir, &log.body, log.span,
                          equal(ir, machine->fired, expr_integer(ir, i + 1)), effect,
                          (StatementList){0});
        VEC_PUSH(lowering->scratch, lowering->equations, log);
    }
}

/* These are evaluated at every tick, so they are false while the machine is suspended. */
static void define_state(MachineLowering *lowering, const LoweredState *state,
                         ExprId machine_is_reset, ExprId fired_resets)
{
    Ir *ir = lowering->ir;
    const LoweredMachine *machine = state->machine;
    ExprId is_running = machine->parent ? machine->parent->is_active : EXPR_TRUE;
    ExprId awaits_reset = add_variable(lowering, "awaitsReset", state->written, TYPE_BOOLEAN);
    ExprId is_due = either(ir, machine_is_reset, previous_of_access(ir, awaits_reset));
    define(lowering, machine, machine->clock, state->is_active,
           both(ir, is_running, equal(ir, machine->current, state->number)));
    define(lowering, machine, machine->clock, state->is_entered,
           both(ir, state->is_active, machine->is_entered));
    define(lowering, machine, machine->clock, state->is_reset,
           both(ir, state->is_active, either(ir, is_due, fired_resets)));
    define(lowering, machine, machine->clock, awaits_reset,
           both(ir, expr_unary(ir, BUILTIN_NOT, state->is_active), is_due));
}

static void define_machine(MachineLowering *lowering, const LoweredMachine *machine)
{
    Ir *ir = lowering->ir;
    const LoweredState *parent = machine->parent;
    ExprId first_tick =
        expr_special(ir, SPECIAL_FIRST_TICK, TYPE_BOOLEAN, (ExprId[]){EXPR_ZERO}, 1);
    ExprId guard = parent ? parent->is_active : machine->clock;
    ExprId is_reset = parent ? parent->is_reset : first_tick;
    ExprId has_fired = expr_binary(ir, BUILTIN_GREATER, machine->fired, EXPR_ZERO);

    define(lowering, machine, guard, machine->delayed, last_enabled(lowering, machine, false));
    ExprId enabled = expr_binary(ir, BUILTIN_MAX, previous_of_access(ir, machine->delayed),
                                 last_enabled(lowering, machine, true));
    define(lowering, machine, guard, machine->fired, expr_if(ir, is_reset, EXPR_ZERO, enabled));
    ExprId next = expr_if(ir, has_fired, of_fired(lowering, machine, true),
                          previous_of_access(ir, machine->current));
    define(lowering, machine, guard, machine->current,
           expr_if(ir, is_reset, machine->initial->number, next));

    define(lowering, machine, guard, machine->is_entered,
           either(ir, parent ? parent->is_entered : first_tick, has_fired));
    define(lowering, machine, guard, machine->ticks,
           expr_if(ir, machine->is_entered, EXPR_ONE,
                   expr_add(ir, previous_of_access(ir, machine->ticks), EXPR_ONE)));
    define(lowering, machine, guard, machine->since,
           expr_if(ir, machine->is_entered, expr_variable(ir, VAR_TIME),
                   previous_of_access(ir, machine->since)));
    ExprId fired_resets = of_fired(lowering, machine, false);
    VEC_EACH (state, machine->states)
        define_state(lowering, &lowering->states[*state], is_reset, fired_resets);
    log_transitions(lowering, machine, guard);
}

bool state_machines_lower(ClockAnalysis *analysis)
{
    DiagMark mark = diag_mark(analysis->diags);
    MachineLowering lowering = {.analysis = analysis,
                                .ir = analysis->ir,
                                .scratch = analysis->scratch,
                                .names = names_new(analysis->scratch)};
    find_machines(&lowering);
    if (diag_failed_since(analysis->diags, mark))
        return false;
    state_equations_lower(&lowering);
    VEC_EACH (machine, lowering.machines)
        define_machine(&lowering, machine);
    analysis->model.equations = lowering.equations;
    return !diag_failed_since(analysis->diags, mark);
}

void connections_copy(ClockAnalysis *analysis)
{
    ConnectionList *all = &analysis->model.connections;
    *all = (ConnectionList){ARENA_COPY(analysis->arena, Connection, all->items, all->count),
                            all->count, all->count};
    VEC_EACH (connection, *all)
        connection->links.items =
            ARENA_COPY(analysis->arena, Link, connection->links.items, connection->links.count);
}
