/* The cache of modes, for models of variable structure and for dynamic state selection.
 *
 * A mode is planned and compiled when the run first reaches it, so a model with n switches does not
 * pay for 2^n structures. That happens in a private copy of the model's store, because the store
 * itself is shared between threads. A store can only grow. So when the cache is full, all of it is
 * dropped at once, and the slots that later plans have added lose their meaning.
 *
 * Invariant: a declared variable has the same slot in every mode, so a switch moves no value. */
#include "runtime/equations/modes.h"

#include "runtime/equations/failure.h"
#include "runtime/equations/loops.h"
#include "runtime/equations/specialized.h"

enum {
    MOST_STRUCTURES = 256,
    MOST_STATE_CHOICES = 256, /* a choice names slots of the store, so it cannot drop the cache */
    SHORTEST_STATE_RANGE = 8, /* on average, to be worth a call of memcpy */
    LONGEST_COPIED_GAP = 32   /* so many absent slots are cheaper to copy than to skip */
};

typedef struct ModeCache {
    Arena *arena; /* of the store and the modes */
    Ir *ir;       /* is NULL until a plan needs it */
    VEC(CompiledMode *) modes;
    uint32_t structures, state_choices; /* among the modes */
    uint32_t slot_capacity;
    uint64_t planned, last_id;
} ModeCache;

/* One mode */

/* Adds a variable that lies beyond the ranges, and bridges a gap of up to `longest_gap` slots. */
static void cover(Arena *arena, SlotRanges *ranges, const Variable *variable, uint32_t longest_gap)
{
    SlotRange *last = ranges->count ? &VEC_LAST(*ranges) : NULL;
    assert(!last || variable->slot >= last->first + last->count);
    if (last && variable->slot - last->first - last->count <= longest_gap)
        last->count = variable->slot + variable->size - last->first;
    else
        VEC_PUSH(arena, *ranges, (SlotRange){variable->slot, variable->size});
}

/* The switches that isAdded reads are left out. They change only with the structure, and one of
 * them stands beside every absent part, where it would break up the gaps. */
static void list_present(const Equations *eq, CompiledMode *mode)
{
    const Ir *ir = eq->executable->plan->ir;
    const Charts *charts = equations_charts(eq);
    Map switches = {0};
    for (PartId part = 1; part < charts->parts.count; part++)
        map_put(mode->arena, &switches, charts->parts.items[part].added, true);
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (mode->plan->is_present[variable->part] &&
            (variable->size != 1 || map_get(&switches, variable->slot) == NO_INDEX))
            cover(mode->arena, &mode->present, variable, LONGEST_COPIED_GAP);
    }
}

static bool is_shown(const Variable *variable)
{
    return !(variable->flags & VAR_HELPER) && variable->variability > VARIABILITY_PARAMETER &&
           (!variable->origin || variable->role == COMPANION_DER);
}

static void list_shown_and_absent(const Equations *eq, CompiledMode *mode)
{
    const Ir *ir = eq->executable->plan->ir;
    bool *absent = equations_charts(eq)->switches.count > 0
                       ? ARENA_ARRAY(mode->arena, bool, ir->slot_count)
                       : NULL;
    for (VarId var = VAR_TIME + 1; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (absent && !mode->plan->is_present[variable->part])
            memset(absent + variable->slot, true, variable->size);
        else if (is_shown(variable))
            cover(mode->arena, &mode->shown, variable, 0);
    }
    for (uint32_t i = 0; absent && i < mode->plan->undefined_derivatives.count; i++)
        absent[mode->plan->undefined_derivatives.items[i]] = true;
    mode->absent = absent;
}

static SlotRanges list_state_ranges(Arena *arena, const Plan *plan, bool of_derivatives)
{
    SlotRanges ranges = {0};
    VEC_EACH (state, plan->states) {
        Slot slot = of_derivatives ? state->derivative : state->value;
        if (ranges.count == 0 || slot != VEC_LAST(ranges).first + VEC_LAST(ranges).count)
            VEC_PUSH(arena, ranges, (SlotRange){slot, 0});
        VEC_LAST(ranges).count++;
    }
    return ranges.count <= plan->states.count / SHORTEST_STATE_RANGE ? ranges : (SlotRanges){0};
}

static CompiledMode *add_mode(Equations *eq, const Plan *plan, const Program *program)
{
    Arena *arena = eq->modes->arena;
    CompiledMode *mode = ARENA_NEW(arena, CompiledMode);
    *mode = (CompiledMode){.id = ++eq->modes->last_id,
                           .arena = arena,
                           .plan = plan,
                           .program = program,
                           .state_count = plan->states.count,
                           .has_checks =
                               plan->check && ir_function(plan->ir, plan->check)->body.count > 0,
                           .state_ranges = list_state_ranges(arena, plan, false),
                           .derivative_ranges = list_state_ranges(arena, plan, true),
                           .loops = ARENA_ARRAY(arena, struct LoopSolver *, plan->loops.count)};
    list_present(eq, mode);
    list_shown_and_absent(eq, mode);
    VEC_PUSH(arena, eq->modes->modes, mode);
    return mode;
}

static void enter(Equations *eq, CompiledMode *mode)
{
    eq->mode_has_changed |= mode != eq->mode;
    eq->mode = mode;
    eq->active = &mode->plan->active;
}

/* The cache */

static void extend(Equations *eq, double **values, uint32_t capacity, uint32_t count)
{
    uint32_t old_capacity = eq->modes->slot_capacity;
    if (capacity > old_capacity)
        *values = arena_grow(eq->arena, *values, old_capacity, capacity, sizeof **values);
    if (count > eq->slot_count)
        memset(*values + eq->slot_count, 0, (count - eq->slot_count) * sizeof **values);
}

static void reserve_slots(Equations *eq, uint32_t count)
{
    uint32_t capacity = eq->modes->slot_capacity;
    if (count > capacity)
        capacity = capacity == 0 ? count : count + count / 4;
    extend(eq, &eq->values, capacity, count);
    extend(eq, &eq->before_event, capacity, count);
    extend(eq, &eq->saved, capacity, count);
    eq->machine->values = eq->values;
    eq->slot_count = count;
    eq->modes->slot_capacity = capacity;
}

/* Drops all modes, and enters the first again. */
static void empty_cache(Equations *eq)
{
    ModeCache *cache = eq->modes;
    arena_reset(cache->arena);
    machine_forget_calls(eq->machine);
    *cache = (ModeCache){.arena = cache->arena,
                         .slot_capacity = cache->slot_capacity,
                         .planned = cache->planned,
                         .last_id = cache->last_id};
    eq->mode = NULL;
    enter(eq, add_mode(eq, eq->executable->plan, eq->executable->program));
    reserve_slots(eq, equations_common_slots(eq));
}

void modes_start(Equations *eq)
{
    eq->modes = ARENA_NEW(eq->arena, ModeCache);
    *eq->modes = (ModeCache){.arena = arena_new(eq->arena), .planned = 1};
    empty_cache(eq);
}

uint64_t modes_planned(const Equations *eq)
{
    return eq->modes->planned;
}

Ir *modes_store(Equations *eq)
{
    ModeCache *cache = eq->modes;
    if (!cache->ir) {
        cache->ir = ir_copy(cache->arena, eq->executable->plan->ir);
        cache->ir->strings = eq->machine->strings; /* so that both number new strings alike */
    }
    return cache->ir;
}

void modes_cover_store(Equations *eq)
{
    reserve_slots(eq, eq->modes->ir->slot_count);
}

const Program *modes_compile(Equations *eq, IndexList functions)
{
    ModeCache *cache = eq->modes;
    modes_cover_store(eq);
    return codegen_extend(cache->arena, eq->executable->program, cache->ir, functions, eq->diags);
}

/* Is NULL after errors. Since the model did start, these count as failures of the run. */
static CompiledMode *plan_mode(Equations *eq, const Structure *structure)
{
    DiagMark mark = diag_mark(eq->diags);
    const Plan *plan =
        dae_plan(eq->modes->arena, eq->executable->dae, modes_store(eq), structure, eq->diags);
    const Program *program = plan ? modes_compile(eq, plan->functions) : NULL;
    if (!program) {
        for (uint32_t i = mark.count; i < eq->diags->list.count; i++)
            if (eq->diags->list.items[i].kind == DIAG_WRONG_MODEL)
                eq->diags->list.items[i].kind = DIAG_RUN_FAILED;
        return NULL;
    }
    eq->modes->planned++;
    return add_mode(eq, plan, program);
}

/* A mode that can initialise new parts also serves after that, so they need only one plan. A
 * later choice of states, though, must not plan their initialisation again. */
static bool serves(const CompiledMode *mode, Structure wanted)
{
    if (wanted.new_parts.count == 0 && !mode->plan->pivots)
        wanted.new_parts = mode->plan->structure.new_parts;
    if (!wanted.has_dummies)
        wanted.dummies = mode->plan->structure.dummies;
    return structure_equal(&mode->plan->structure, &wanted);
}

/* Once there are too many choices of states, a new one is declined and the active mode stays. */
static CompiledMode *find_mode(Equations *eq, const Structure *structure)
{
    ModeCache *cache = eq->modes;
    specialized_suspend(eq);
    if (serves(eq->mode, *structure))
        return eq->mode;
    VEC_EACH (mode, cache->modes)
        if (serves(*mode, *structure))
            return *mode;
    if (structure->has_dummies) {
        if (cache->state_choices == MOST_STATE_CHOICES)
            return eq->mode;
        cache->state_choices++;
    } else {
        if (cache->structures == MOST_STRUCTURES || cache->state_choices == MOST_STATE_CHOICES)
            empty_cache(eq);
        cache->structures++;
    }
    return plan_mode(eq, structure);
}

/* Switching */

bool modes_switch(Equations *eq, const Structure *structure)
{
    CompiledMode *mode = find_mode(eq, structure);
    if (!mode)
        return fail_run(
            eq, eq->executable->model->span,
            "the equations cannot be solved in the form that they need from time %.9g on",
            eq->time);
    enter(eq, mode);
    loops_restart(eq);
    return true;
}

/* The plan as written has given all the notes and warnings. */
bool modes_switch_start_form(Equations *eq, Structure written, StartForm form)
{
    written.repeats_start |= form != START_AS_WRITTEN;
    written.start_form = form;
    DiagMark mark = diag_mark(eq->diags);
    CompiledMode *mode = find_mode(eq, &written);
    diag_rewind(eq->diags, mark);
    if (!mode || mode->plan->structure.start_form != form)
        return false;
    enter(eq, mode);
    loops_restart(eq);
    return true;
}

static bool find_better_states(Equations *eq, Structure *better)
{
    const Plan *plan = eq->mode->plan;
    arena_reset(eq->scratch);
    return plan->pivots && equations_evaluate(eq, AT_TRIAL, plan->pivots) &&
           dae_review_states(eq->scratch, plan, eq->values, better);
}

bool modes_have_better_states(Equations *eq)
{
    return find_better_states(eq, &(Structure){0});
}

bool modes_review_states(Equations *eq, bool *has_switched)
{
    const CompiledMode *mode = eq->mode;
    Structure better = {0};
    *has_switched = false;
    if (!find_better_states(eq, &better))
        return true;
    better.repeats_start = eq->is_initializing;
    bool is_planned = modes_switch(eq, &better);
    *has_switched = eq->mode != mode;
    return is_planned;
}
