/* Each component's own balance (specification, 4.7): its class owes an equation for each of its
 * variables, but for the flows and inputs that connections supply. Where the whole model has too
 * few or too many equations, this says which class to mend. */
#include "dae/planner.h"

#include <string.h>

typedef struct {
    const char *name;
    Span span; /* of its last equation */
    int64_t equations, owed;
    bool is_unclear; /* it holds components, or equations that come and go */
} Tally;

typedef struct {
    Arena *arena;
    Names *names;
    Map by_name;
    VEC(Tally) tallies;
} Census;

static Tally *tally_of(Census *census, const char *owner)
{
    uint32_t id = name_of(census->names, owner)->id;
    if (map_get(&census->by_name, id) == NO_INDEX) {
        map_put(census->arena, &census->by_name, id, census->tallies.count);
        VEC_PUSH(census->arena, census->tallies, (Tally){.name = owner, .is_unclear = !*owner});
    }
    return &census->tallies.items[map_get(&census->by_name, id)];
}

/* The innermost component with equations that holds what has this name; or NULL. */
static Tally *tally_around(Census *census, const char *name)
{
    for (size_t length = strlen(name); length-- > 0;) {
        uint32_t index = name[length] == '.' ? map_get(&census->by_name,
                                                       name_intern(census->names, name, length)->id)
                                             : NO_INDEX;
        if (index != NO_INDEX)
            return &census->tallies.items[index];
    }
    return NULL;
}

static bool is_helper(const Ir *ir, ExprId access)
{
    VarId var = access ? expr_accessed(ir, access) : VAR_NONE;
    return var && (ir_variable(ir, var)->flags & VAR_HELPER);
}

static void count_equation(Census *census, const Ir *ir, const Equation *equation)
{
    Tally *tally = tally_of(census, equation->owner);
    tally->is_unclear |= equation->presence != EXPR_NONE;
    if (is_helper(ir, equation->left))
        return;
    tally->span = equation->span;
    tally->equations += (int64_t)equation_size(ir, equation);
    VEC_EACH (output, equation->outputs)
        tally->equations -= is_helper(ir, *output);
}

static void count_variable(Census *census, const Variable *variable)
{
    unsigned supplied = VAR_HELPER | VAR_DRIVEN | VAR_FLOW | VAR_OPEN_INPUT;
    if (variable->variability < VARIABILITY_DISCRETE || variable->origin ||
        (variable->flags & supplied))
        return;
    Tally *tally = tally_around(census, variable->name);
    if (tally)
        tally->owed += variable->size;
}

static Census take_census(Planner *planner)
{
    const Model *model = planner->dae->model;
    Census census = {.arena = planner->scratch, .names = names_new(planner->scratch)};
    VEC_EACH (equation, model->equations)
        if (planner->is_present[equation->part])
            count_equation(&census, planner->ir, equation);
    VEC_EACH (connection, model->connections)
        tally_of(&census, connection->owner ? connection->owner : "")->is_unclear = true;
    VEC_EACH (inner, census.tallies) {
        Tally *outer = tally_around(&census, inner->name);
        if (outer)
            outer->is_unclear = true;
    }
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++)
        count_variable(&census, ir_variable(planner->ir, var));
    return census;
}

void planner_blame_component(Planner *planner, int64_t surplus)
{
    Census census = take_census(planner);
    const Tally *first = NULL;
    int64_t explained = 0;
    VEC_EACH (tally, census.tallies) {
        if (tally->is_unclear || tally->equations == tally->owed)
            continue;
        first = first ? first : tally;
        explained += tally->equations - tally->owed;
    }
    if (!first || explained != surplus)
        return;
    diag_note(
        planner->diags, first->span,
        "'%s' has %lld equation%s and needs %lld: one for each variable that is no flow or input",
        first->name, (long long)first->equations, first->equations == 1 ? "" : "s",
        (long long)first->owed);
    diag_hint(planner->diags,
              first->equations < first->owed
                  ? "add an equation to its class: the sum of its flows is often forgotten"
                  : "remove an equation from its class, such as one that follows from the others");
}
