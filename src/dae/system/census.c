/* Each component's own balance (specification, 4.7): its class owes an equation for each of its
 * variables, but for the flows and inputs that connections supply, and one for each flow and input
 * of the components within it. Where the whole model has too few or too many equations, this says
 * which class to mend. */
#include "dae/graph/partition.h"
#include "dae/planner.h"

#include <string.h>

typedef struct {
    int64_t equations, owed;
    bool has_flows;
    bool is_composite; /* it holds components or connects */
    bool is_excused; /* a library's, or its equations depend on switches or the connection graph */
} Tally;

typedef struct {
    const Planner *planner;
    const Model *model;
    Names *names;
    Map by_name;
    Tally *tallies;  /* by submodel, and then one for the model itself */
    Partition sets;  /* of ports */
    bool *is_linked; /* by port */
} Census;

/* The innermost submodel that is, or holds, what has the first `length` bytes of this name. */
static uint32_t submodel_at(const Census *census, const char *name, size_t length)
{
    for (; length > 0; length--) {
        if (name[length] != '.' && name[length] != '\0')
            continue;
        uint32_t index = map_get(&census->by_name, name_intern(census->names, name, length)->id);
        if (index != NO_INDEX)
            return index;
    }
    return census->model->submodels.count;
}

static Tally *tally_of(const Census *census, const char *name)
{
    return &census->tallies[submodel_at(census, name, name ? strlen(name) : 0)];
}

static Tally *tally_around(const Census *census, uint32_t submodel)
{
    const char *name = census->model->submodels.items[submodel].name;
    return &census->tallies[submodel_at(census, name, strlen(name) - 1)];
}

static bool is_helper(const Ir *ir, ExprId access)
{
    VarId var = access ? expr_accessed(ir, access) : VAR_NONE;
    return var && (ir_variable(ir, var)->flags & VAR_HELPER);
}

static void count_equation(const Census *census, const Equation *equation)
{
    const Ir *ir = census->planner->ir;
    Tally *tally = tally_of(census, equation->owner);
    tally->is_excused |= equation->presence != EXPR_NONE;
    if (!census->planner->is_present[equation->part] || is_helper(ir, equation->left))
        return;
    tally->equations += (int64_t)equation_size(ir, equation);
    VEC_EACH (output, equation->outputs)
        tally->equations -= is_helper(ir, *output);
}

static void count_variable(const Census *census, const Variable *variable)
{
    if (variable->variability < VARIABILITY_DISCRETE || variable->origin ||
        variable->flags & (VAR_HELPER | VAR_DRIVEN) || !census->planner->is_present[variable->part])
        return;
    uint32_t holder = submodel_at(census, variable->name, strlen(variable->name));
    if (variable->flags & VAR_FLOW)
        census->tallies[holder].has_flows = true;
    else if (!(variable->flags & VAR_OPEN_INPUT))
        census->tallies[holder].owed += variable->size;
    else if (holder < census->model->submodels.count)
        tally_around(census, holder)->owed += variable->size;
}

/* Each flow of a component within is taken to have its own equation, `flow = 0`. So a set of flows
 * gains one for each outside port, and loses one with each link that makes it grow. */
static void count_link(const Census *census, Tally *tally, Link link)
{
    unsigned flags = ir_variable_at(census->planner->ir, link.a.slot)->flags;
    const Port ends[] = {link.a, link.b};
    uint32_t ports[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ports[i] = 2 * ends[i].slot + ends[i].is_outside;
        if (flags & (VAR_FLOW | VAR_STREAM) && ends[i].is_outside && !census->is_linked[ports[i]])
            tally->equations++;
        census->is_linked[ports[i]] = true;
    }
    if (partition_join(census->sets, ports[0], ports[1]) && !(flags & VAR_STREAM))
        tally->equations += flags & VAR_FLOW ? -1 : 1;
}

static void count_connection(const Census *census, const Connection *connection)
{
    Tally *tally = tally_of(census, connection->owner);
    tally->is_composite = true;
    tally->is_excused |= connection->on || connection->presence || connection->joints.count;
    VEC_EACH (link, connection->links)
        count_link(census, tally, *link);
}

static Census take_census(const Planner *planner)
{
    Arena *arena = planner->scratch;
    const Model *model = planner->dae->model;
    uint32_t ports = 2 * planner->ir->slot_count;
    Census census = {.planner = planner,
                     .model = model,
                     .names = names_new(arena),
                     .tallies = ARENA_ARRAY(arena, Tally, model->submodels.count + 1),
                     .sets = partition_new(arena, ports),
                     .is_linked = ARENA_ARRAY(arena, bool, ports)};
    for (uint32_t i = 0; i < model->submodels.count; i++)
        map_put(arena, &census.by_name, name_of(census.names, model->submodels.items[i].name)->id,
                i);
    for (uint32_t i = 0; i < model->submodels.count; i++) {
        const Source *source = model->submodels.items[i].class_span.source;
        census.tallies[i].is_excused = source && source->is_library;
        tally_around(&census, i)->is_composite = true;
    }
    VEC_EACH (equation, model->equations)
        count_equation(&census, equation);
    VEC_EACH (connection, model->connections)
        count_connection(&census, connection);
    for (VarId var = VAR_TIME + 1; var < planner->dae->variable_count; var++)
        count_variable(&census, ir_variable(planner->ir, var));
    return census;
}

/* The first of the submodels that are all off in the same way, and by `surplus` together; else
 * NO_INDEX. A class may be off with no fault, as where the one around it sets a variable. */
static uint32_t find_culprit(const Census *census, int64_t surplus, bool with_composites)
{
    uint32_t first = NO_INDEX;
    int64_t explained = 0;
    for (uint32_t i = 0; i < census->model->submodels.count; i++) {
        const Tally *tally = &census->tallies[i];
        int64_t off = tally->equations - tally->owed;
        if (off == 0 || tally->is_excused || (tally->is_composite && !with_composites))
            continue;
        if ((off < 0) != (surplus < 0))
            return NO_INDEX;
        first = first == NO_INDEX ? i : first;
        explained += off;
    }
    return explained == surplus ? first : NO_INDEX;
}

static void report_culprit(Diags *diags, const Submodel *submodel, const Tally *tally)
{
    long long equations = tally->equations, owed = tally->owed;
    long long gap = equations < owed ? owed - equations : equations - owed;
    if (tally->is_composite)
        diag_note(diags, submodel->class_span, "with its connects, '%s' has %lld equation%s too %s",
                  submodel->name, gap, plural((size_t)gap), equations < owed ? "few" : "many");
    else
        diag_note(diags, submodel->class_span,
                  "'%s' has %lld equation%s and needs %lld: one for each variable that is no flow "
                  "or input",
                  submodel->name, equations, plural((size_t)equations), owed);
    if (equations > owed)
        diag_hint(diags, "remove an equation from '%s', such as one that follows from the others",
                  submodel->class_name);
    else if (tally->is_composite)
        diag_hint(diags, "add an equation or a connect to '%s'", submodel->class_name);
    else
        diag_hint(diags, "add an equation to '%s'%s", submodel->class_name,
                  tally->has_flows ? ": the sum of its flows is often forgotten" : "");
}

void planner_blame_component(Planner *planner, int64_t surplus)
{
    Census census = take_census(planner);
    uint32_t culprit = find_culprit(&census, surplus, false);
    if (culprit == NO_INDEX)
        culprit = find_culprit(&census, surplus, true);
    if (culprit != NO_INDEX)
        report_culprit(planner->diags, &census.model->submodels.items[culprit],
                       &census.tallies[culprit]);
}
