/* Too few or too many equations, told in the model's terms.
 * Which rows and unknowns a maximum matching leaves over is chance. What alternating paths reach
 * from them is not: those are the parts of Dulmage and Mendelsohn (1958) that have too many
 * equations and too few. */
#include "dae/graph/groups.h"
#include "dae/planner.h"

enum {
    MOST_NOTES = 4
};

typedef struct {
    Matching *matching;
    IndexList rows; /* without an unknown */
    SlotList slots; /* without a row */
} Leftovers;

typedef struct {
    IndexList rows;
    SlotList slots;
} Region;

static bool find_leftovers(Planner *planner, Unknowns unknowns, Leftovers *leftovers)
{
    leftovers->matching = planner_new_matching(planner, unknowns);
    if (!leftovers->matching)
        return false;
    leftovers->rows = matching_complete(leftovers->matching);
    leftovers->slots = matching_open_slots(leftovers->matching);
    return true;
}

static bool add_new(Arena *arena, Map *seen, IndexList *list, uint32_t item)
{
    if (item == NO_INDEX || map_get(seen, item) != NO_INDEX)
        return false;
    map_put(arena, seen, item, 1);
    VEC_PUSH(arena, *list, item);
    return true;
}

static Region crowded_region(Planner *planner, const Matching *matching, uint32_t row)
{
    Region region = {0};
    Map seen = {0};
    VEC_PUSH(planner->scratch, region.rows, row);
    for (uint32_t i = 0; i < region.rows.count; i++)
        VEC_EACH (edge, row_candidates(planner->system, region.rows.items[i]))
            if (add_new(planner->scratch, &seen, &region.slots, matching->column.items[edge->slot]))
                VEC_PUSH(planner->scratch, region.rows,
                         matching->row_of.items[VEC_LAST(region.slots)]);
    return region;
}

static Groups rows_by_column(Planner *planner, const Matching *matching)
{
    Groups candidates = {0};
    for (uint32_t row = 0; row < planner->system->rows.count; row++) {
        VEC_EACH (edge, row_candidates(planner->system, row))
            if (matching->column.items[edge->slot] != NO_INDEX)
                VEC_PUSH(planner->scratch, candidates.members, matching->column.items[edge->slot]);
        groups_close(planner->scratch, &candidates);
    }
    return groups_transpose(planner->scratch, &candidates, matching->column.count);
}

static Region starved_region(Planner *planner, const Leftovers *leftovers)
{
    Groups readers = rows_by_column(planner, leftovers->matching);
    Region region = {0};
    Map seen = {0};
    VEC_EACH (slot, leftovers->slots)
        add_new(planner->scratch, &seen, &region.slots, *slot);
    for (uint32_t i = 0; i < region.slots.count; i++)
        VEC_EACH (row, groups_at(&readers, region.slots.items[i]))
            if (add_new(planner->scratch, &seen, &region.slots,
                        leftovers->matching->slot_of.items[*row]))
                VEC_PUSH(planner->scratch, region.rows, *row);
    return region;
}

static const char *owner_of_row(Planner *planner, uint32_t row)
{
    return of_owner(planner->scratch, row_equation(planner->system, row)->owner);
}

static const char *verdict(const Planner *planner, const Leftovers *leftovers)
{
    uint32_t unknowns = planner->plan->unknown_count;
    uint32_t equations = unknowns + leftovers->rows.count - leftovers->slots.count;
    if (equations == unknowns)
        return "the equations are singular";
    return text_format(planner->scratch, "too %s equations (%u for %u unknown%s)",
                       equations < unknowns ? "few" : "many", equations, unknowns,
                       unknowns == 1 ? "" : "s");
}

/* How likely it is that this is the variable whose equation was forgotten. */
static int suspicion(Planner *planner, const Map *defined, Slot slot)
{
    const Variable *variable = ir_variable_at(planner->ir, slot);
    if (variable->flags & VAR_HELPER)
        return 0;
    if (map_get(defined, slot) != NO_INDEX)
        return 1;
    if (variable->flags & VAR_OPEN_INPUT)
        return 4;
    return variable->origin || (variable->flags & VAR_FLOW) ? 2 : 3;
}

static void put_suspect_first(Planner *planner, Region *region)
{
    Map defined = {0};
    VEC_EACH (row, region->rows) {
        ExprId left =
            row_instance(planner->system, *row, row_equation(planner->system, *row)->left);
        map_put(planner->scratch, &defined, ir_expr_slot(planner->ir, left), 1);
    }
    VEC_EACH (slot, region->slots) {
        Slot first = region->slots.items[0];
        if (suspicion(planner, &defined, *slot) > suspicion(planner, &defined, first)) {
            region->slots.items[0] = *slot;
            *slot = first;
        }
    }
}

static void hint_at_cause(Planner *planner, const Leftovers *leftovers, const Region *region)
{
    const char *suspect = ir_slot_name(planner->scratch, planner->ir, region->slots.items[0]);
    bool has_potential = false;
    VEC_EACH (slot, region->slots)
        has_potential |= (ir_variable_at(planner->ir, *slot)->flags &
                          (VAR_IN_CONNECTOR | VAR_FLOW)) == VAR_IN_CONNECTOR;
    if (ir_variable_at(planner->ir, region->slots.items[0])->flags & VAR_OPEN_INPUT)
        diag_hint(planner->diags, "'%s' is an input: connect it, or give it a value", suspect);
    else if (leftovers->rows.count > 0 && has_potential)
        diag_hint(planner->diags, "only differences of these potentials are determined: is a "
                                  "ground, or another fixed point, missing?");
    else if (leftovers->rows.count == 0)
        diag_hint(planner->diags, "add an equation for '%s', or make it a parameter", suspect);
}

static void report_starved(Planner *planner, const Leftovers *leftovers)
{
    Region region = starved_region(planner, leftovers);
    put_suspect_first(planner, &region);
    Span span = ir_variable_at(planner->ir, region.slots.items[0])->span;
    const char *names = slots_excerpt(planner->scratch, planner->ir, region.slots);
    if (region.rows.count == 0)
        diag_error(planner->diags, span, "%s: nothing determines %s", verdict(planner, leftovers),
                   names);
    else
        diag_error(planner->diags, span, "%s: %s have only %u equation%s among them",
                   verdict(planner, leftovers), names, region.rows.count,
                   region.rows.count == 1 ? "" : "s");
    hint_at_cause(planner, leftovers, &region);
    for (uint32_t i = 0; i < region.rows.count && i < MOST_NOTES; i++)
        diag_note(planner->diags, row_equation(planner->system, region.rows.items[i])->span,
                  "they share this equation%s", owner_of_row(planner, region.rows.items[i]));
}

static void hint_at_habit(Planner *planner, uint32_t row)
{
    const Equation *equation = row_equation(planner->system, row);
    Slot slot = ir_expr_slot(planner->ir, equation->left);
    if (slot == NO_INDEX)
        return;
    const char *name = ir_slot_name(planner->scratch, planner->ir, slot);
    if (ir_variable_at(planner->ir, slot)->variability < VARIABILITY_DISCRETE)
        diag_hint(planner->diags,
                  "'%s' cannot change: give it its value where it is declared, or declare it as a "
                  "variable",
                  name);
    else if (planner_derivative(planner, slot) != NO_INDEX)
        diag_hint(planner->diags,
                  "this would hold at all times: the first value of '%s' is given by (start = "
                  "...), or after 'initial equation'",
                  name);
}

/* A row without any unknown: what it reads is computed by algorithms and when-equations. */
static void report_idle_row(Planner *planner, const Leftovers *leftovers, uint32_t row)
{
    diag_error(planner->diags, row_equation(planner->system, row)->span,
               "%s: this equation%s has no unknown left that it could be solved for",
               verdict(planner, leftovers), owner_of_row(planner, row));
    hint_at_habit(planner, row);
    uint32_t notes = 0;
    VEC_EACH (edge, row_edges(planner->system, row)) {
        uint32_t rival = leftovers->matching->row_of.items[edge->slot];
        if (rival != NO_INDEX && notes++ < MOST_NOTES)
            diag_note(planner->diags, row_equation(planner->system, rival)->span,
                      "'%s' gets its value here",
                      ir_slot_name(planner->scratch, planner->ir, edge->slot));
    }
}

/* An equation too many that could be solved for an action's target is meant to compute it. */
static bool report_assigned(Planner *planner, const Region *region)
{
    VEC_EACH (row, region->rows)
        VEC_EACH (edge, row_candidates(planner->system, *row)) {
            const Variable *variable = ir_variable_at(planner->ir, edge->slot);
            if (variable->assigned_at.source && (variable->flags & VAR_DRIVEN)) {
                row_report_contested(planner->system, *row, edge->slot);
                return true;
            }
        }
    return false;
}

static void report_crowded(Planner *planner, const Leftovers *leftovers, uint32_t row)
{
    Region region = crowded_region(planner, leftovers->matching, row);
    if (report_assigned(planner, &region))
        return;
    if (region.slots.count == 0) {
        report_idle_row(planner, leftovers, row);
        return;
    }
    diag_error(planner->diags, row_equation(planner->system, row)->span,
               "%s: this equation%s and %u other%s compete for %s", verdict(planner, leftovers),
               owner_of_row(planner, row), region.rows.count - 1, region.rows.count == 2 ? "" : "s",
               slots_excerpt(planner->scratch, planner->ir, region.slots));
    for (uint32_t i = 1; i < region.rows.count && i <= MOST_NOTES; i++)
        diag_note(planner->diags, row_equation(planner->system, region.rows.items[i])->span,
                  "a competing equation%s", owner_of_row(planner, region.rows.items[i]));
}

static uint32_t leftover_count(const Leftovers *leftovers)
{
    return leftovers->rows.count + leftovers->slots.count;
}

static void report(Planner *planner, Leftovers leftovers)
{
    /* Taking the states as known narrows the parts, unless that is what causes the trouble. */
    Leftovers narrow;
    if (find_leftovers(planner, UNKNOWNS_HIGHEST, &narrow) &&
        leftover_count(&narrow) == leftover_count(&leftovers))
        leftovers = narrow;
    if (leftovers.slots.count > 0)
        report_starved(planner, &leftovers);
    for (uint32_t i = 0; i < leftovers.rows.count && i < MOST_NOTES; i++)
        report_crowded(planner, &leftovers, leftovers.rows.items[i]);
    if (leftovers.rows.count != leftovers.slots.count)
        planner_blame_component(planner, (int64_t)leftovers.rows.count - leftovers.slots.count);
}

/* The equations as they were written explain more than what alias removal has left of them. */
static bool report_as_written(const Planner *reduced)
{
    Planner written = *reduced;
    written.wished = (SlotList){0};
    written.aliases =
        aliases_new(written.scratch, written.dae, written.ir, written.is_present, NULL);
    Leftovers leftovers;
    if (!planner_gather(&written) || !planner_build_system(&written) ||
        !find_leftovers(&written, UNKNOWNS_FAMILIES, &leftovers))
        return true;
    if (leftover_count(&leftovers) > 0)
        report(&written, leftovers);
    return leftover_count(&leftovers) > 0;
}

bool planner_check_balance(Planner *planner)
{
    Leftovers leftovers;
    if (!find_leftovers(planner, UNKNOWNS_FAMILIES, &leftovers))
        return false;
    if (leftover_count(&leftovers) > 0 && !report_as_written(planner))
        report(planner, leftovers);
    return leftover_count(&leftovers) == 0;
}
