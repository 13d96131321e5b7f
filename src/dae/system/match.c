#include "dae/system/match.h"

#include "base/indices.h"

struct PathStep {
    uint32_t row;
    uint32_t next; /* the candidate to try next */
};

Matching *matching_new(Arena *arena, const System *system)
{
    Matching *matching = ARENA_NEW(arena, Matching);
    *matching = (Matching){.system = system, .arena = arena, .search = 1};
    matching_follow(matching);
    return matching;
}

void matching_follow(Matching *matching)
{
    const System *system = matching->system;
    indices_extend(matching->arena, &matching->column, system->ir->slot_count, NO_INDEX);
    indices_extend(matching->arena, &matching->row_of, system->ir->slot_count, NO_INDEX);
    indices_extend(matching->arena, &matching->slot_of, system->rows.count, NO_INDEX);
    indices_extend(matching->arena, &matching->visited, system->rows.count, 0);
}

void matching_open(Matching *matching, Slot slot)
{
    matching->column.items[slot] = slot;
}

void matching_pair(Matching *matching, uint32_t row, Slot slot)
{
    matching->row_of.items[slot] = row;
    matching->slot_of.items[row] = slot;
}

void row_report_contested(const System *system, uint32_t row, Slot slot)
{
    diag_error(system->diags, ir_variable_at(system->ir, slot)->assigned_at,
               "this action assigns '%s', which an equation computes",
               ir_slot_name(system->arena, system->ir, slot));
    diag_hint(system->diags,
              "an action may assign only a variable under der(), or one that no equation computes");
    diag_note(system->diags, row_equation(system, row)->span, "the equation is here");
}

static bool claim(Matching *matching, uint32_t row, Slot slot)
{
    const System *system = matching->system;
    if (ir_variable_at(system->ir, slot)->assigned_at.source) {
        row_report_contested(system, row, slot);
        return false;
    }
    uint32_t rival = matching->row_of.items[slot];
    if (rival != NO_INDEX) {
        diag_error(system->diags, row_equation(system, row)->span,
                   "'%s' is given a value in two places",
                   ir_slot_name(system->arena, system->ir, slot));
        diag_note(system->diags, row_equation(system, rival)->span, "the other one is here");
        return false;
    }
    matching->row_of.items[slot] = row;
    matching->column.items[slot] = NO_INDEX;
    return true;
}

bool matching_claim(Matching *matching)
{
    const System *system = matching->system;
    SlotList outputs = {0};
    for (uint32_t row = 0; row < system->rows.count; row++) {
        outputs.count = 0;
        if (row_is_causal(system, row))
            row_outputs(system, row, matching->arena, &outputs);
        VEC_EACH (slot, outputs)
            if (!claim(matching, row, *slot))
                return false;
    }
    return true;
}

static Slot free_candidate(const Matching *matching, uint32_t row)
{
    VEC_EACH (edge, row_candidates(matching->system, row)) {
        Slot column = matching->column.items[edge->slot];
        if (column != NO_INDEX && matching->row_of.items[column] == NO_INDEX)
            return column;
    }
    return NO_INDEX;
}

/* The next row, not yet reached, that holds one of this step's candidates. */
static uint32_t next_rival(const Matching *matching, struct PathStep *step)
{
    Edges candidates = row_candidates(matching->system, step->row);
    while (step->next < candidates.count) {
        Slot column = matching->column.items[candidates.items[step->next++].slot];
        if (column == NO_INDEX)
            continue;
        uint32_t rival = matching->row_of.items[column];
        if (matching->visited.items[rival] != matching->search)
            return rival;
    }
    return NO_INDEX;
}

/* Each row on the path takes the unknown of the next, and the last takes the free one. */
static void shift_path(Matching *matching, Slot slot)
{
    while (matching->path.count > 0) {
        uint32_t row = VEC_POP(matching->path).row;
        Slot released = matching->slot_of.items[row];
        matching_pair(matching, row, slot);
        slot = released;
    }
}

static bool search_from(Matching *matching, uint32_t row)
{
    matching->reached.count = 0;
    while (row != NO_INDEX) {
        matching->visited.items[row] = matching->search;
        VEC_PUSH(matching->arena, matching->reached, row);
        VEC_PUSH(matching->arena, matching->path, (struct PathStep){row, 0});
        Slot slot = free_candidate(matching, row);
        if (slot != NO_INDEX) {
            shift_path(matching, slot);
            return true;
        }
        row = NO_INDEX;
        while (matching->path.count > 0 &&
               (row = next_rival(matching, &VEC_LAST(matching->path))) == NO_INDEX)
            matching->path.count--;
    }
    return false;
}

bool matching_augment(Matching *matching, uint32_t row)
{
    if (!search_from(matching, row))
        return false;
    VEC_EACH (reached, matching->reached)
        matching->visited.items[*reached] = 0;
    return true;
}

void matching_forget(Matching *matching)
{
    matching->search++;
}

IndexList matching_complete(Matching *matching)
{
    IndexList left = {0};
    for (uint32_t row = 0; row < matching->system->rows.count; row++) {
        if (row_is_causal(matching->system, row) || matching->slot_of.items[row] != NO_INDEX)
            continue;
        Slot slot = free_candidate(matching, row);
        if (slot != NO_INDEX)
            matching_pair(matching, row, slot);
        else
            VEC_PUSH(matching->arena, left, row);
    }
    for (uint32_t before = NO_INDEX; left.count < before;) {
        before = left.count;
        left.count = 0;
        matching_forget(matching);
        for (uint32_t i = 0; i < before; i++)
            if (!search_from(matching, left.items[i]))
                left.items[left.count++] = left.items[i];
    }
    matching_forget(matching);
    return left;
}

Slot matching_unknown(const Matching *matching, uint32_t row)
{
    bool is_defined = row_equation(matching->system, row)->kind == EQUATION_DEFINE;
    return is_defined ? row_edges(matching->system, row).items[0].slot
                      : matching->slot_of.items[row];
}

SlotList matching_open_slots(const Matching *matching)
{
    SlotList open = {0};
    for (Slot slot = 0; slot < matching->column.count; slot++)
        if (matching->column.items[slot] == slot && matching->row_of.items[slot] == NO_INDEX)
            VEC_PUSH(matching->arena, open, slot);
    return open;
}
