/* reinit (specification, 8.3.6).
 *
 * All reinits of a pass are computed from the same values, and take effect when it ends. That gives
 * no meaning to two when-clauses that reinitialise one state, as two doses or the two contacts of a
 * body in a stack do. Such clauses act one after the other, in the order in which they are written:
 *
 *     turn(c) = 1 + the latest turn of an earlier clause that shares a state with c, or else 0
 *
 * For each further turn, the reinits so far are applied, and the pass is repeated with its
 * relations held, so that the same clauses fire. Only the reinits of the clauses whose turn it is
 * are kept from the repetition. The other equations keep the results of the pass itself. */
#include "runtime/equations/reinits.h"

#include "runtime/equations/pre.h"
#include "runtime/equations/substitutes.h"

void reinit_request(Equations *eq, Slot state, double value)
{
    if (equations_at_event(eq) || eq->is_repeating_pass)
        VEC_PUSH(eq->arena, eq->reinits, (Reinit){state, value, eq->fired});
}

/* Turns */

/* Returns where the requests of the clause that begins at `first` end. */
static uint32_t clause_end(ReinitList reinits, uint32_t first)
{
    uint32_t end = first;
    while (end < reinits.count && reinits.items[end].clause == reinits.items[first].clause)
        end++;
    return end;
}

/* Gives each clause its turn, and returns the last turn. */
static uint32_t assign_turns(Arena *arena, ReinitList reinits, Map *turns)
{
    Map next_turns = {0}; /* by state */
    uint32_t last = 0;
    for (uint32_t first = 0, end; first < reinits.count; first = end) {
        end = clause_end(reinits, first);
        uint32_t turn = 0;
        for (uint32_t i = first; i < end; i++) {
            uint32_t next = map_get(&next_turns, reinits.items[i].slot);
            turn = next != NO_INDEX && next > turn ? next : turn;
        }
        for (uint32_t i = first; i < end; i++)
            map_put(arena, &next_turns, reinits.items[i].slot, turn + 1);
        map_put(arena, turns, reinits.items[first].clause, turn);
        last = turn > last ? turn : last;
    }
    return last;
}

static void keep_turn(Arena *arena, ReinitList reinits, const Map *turns, uint32_t turn,
                      ReinitList *sequence)
{
    VEC_EACH (reinit, reinits)
        if (map_get(turns, reinit->clause) == turn)
            VEC_PUSH(arena, *sequence, *reinit);
}

/* Repeating the pass */

static bool assign(Equations *eq, ReinitList reinits)
{
    bool has_changed = false;
    VEC_EACH (reinit, reinits) {
        has_changed |= eq->values[reinit->slot] != reinit->value;
        eq->values[reinit->slot] = reinit->value;
    }
    return has_changed;
}

/* The pre value of a continuous variable must follow the states, so the outputs come first. */
static bool repeat_pass(Equations *eq, ReinitList earlier)
{
    assign(eq, earlier);
    if (!equations_evaluate(eq, AT_TRIAL, eq->mode->plan->outputs))
        return false;
    pre_update(eq, false);
    eq->reinits.count = 0;
    eq->is_repeating_pass = true;
    bool is_solved = equations_run_event(eq);
    eq->is_repeating_pass = false;
    return is_solved;
}

static bool take_turns(Equations *eq, Arena *arena, const Map *turns, uint32_t last_turn)
{
    const double *after_pass = ARENA_COPY(arena, double, eq->values, eq->slot_count);
    ReinitList sequence = {0};
    keep_turn(arena, eq->reinits, turns, 0, &sequence);
    for (uint32_t turn = 1; turn <= last_turn; turn++) {
        if (!repeat_pass(eq, sequence))
            return false;
        keep_turn(arena, eq->reinits, turns, turn, &sequence);
        copy_doubles(eq->values, after_pass, eq->slot_count);
    }
    eq->reinits.count = 0;
    VEC_EACH (reinit, sequence)
        VEC_PUSH(eq->arena, eq->reinits, *reinit);
    return true;
}

bool reinits_put_in_sequence(Equations *eq)
{
    if (clause_end(eq->reinits, 0) == eq->reinits.count)
        return true;
    Arena *arena = arena_new(eq->arena);
    EvaluationKind kind = eq->kind;
    bool was_muted = eq->is_muted;
    Map turns = {0};
    uint32_t last_turn = assign_turns(arena, eq->reinits, &turns);
    eq->is_muted = true;
    bool is_solved = last_turn == 0 || take_turns(eq, arena, &turns, last_turn);
    eq->is_muted = was_muted;
    eq->kind = kind;
    arena_free(arena);
    return is_solved;
}

bool reinits_apply(Equations *eq)
{
    return assign(eq, eq->reinits);
}
