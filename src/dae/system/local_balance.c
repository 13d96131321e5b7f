/* The local balance of each component (specification, 4.7).
 *
 * A class must supply one equation for each of its variables, except for the flows and inputs
 * that connections from outside determine. It must also supply one for each flow and input of
 * the components within it. When the whole model has too few or too many equations, these counts
 * tell which class to mend. They are never an error by themselves. */
#include "dae/graph/partition.h"
#include "dae/system/singular.h"

#include <string.h>

typedef struct {
    int64_t equations, required;
    bool has_flows;
    bool is_composite; /* it holds components or connects */
    bool is_exempt;    /* it is from a library, or its equations depend on the structure */
} LocalBalance;

typedef struct {
    const PassContext *context;
    const Configuration *config;
    const Model *model;
    Names *names;
    Map by_name;
    LocalBalance *balances; /* by submodel, and then one for the model itself */
    Partition sets;         /* of ports */
    bool *is_linked;        /* by port */
} BalanceCounts;

/* Returns the innermost submodel that is, or contains, what the first `length` bytes of this
 * name denote. */
static uint32_t submodel_at(const BalanceCounts *counts, const char *name, size_t length)
{
    for (; length > 0; length--) {
        if (name[length] != '.' && name[length] != '\0')
            continue;
        uint32_t index = map_get(&counts->by_name, name_intern(counts->names, name, length)->id);
        if (index != NO_INDEX)
            return index;
    }
    return counts->model->submodels.count;
}

static LocalBalance *balance_of(const BalanceCounts *counts, const char *name)
{
    return &counts->balances[submodel_at(counts, name, name ? strlen(name) : 0)];
}

static LocalBalance *enclosing_balance(const BalanceCounts *counts, uint32_t submodel)
{
    const char *name = counts->model->submodels.items[submodel].name;
    return &counts->balances[submodel_at(counts, name, strlen(name) - 1)];
}

static bool is_helper(const Ir *ir, ExprId access)
{
    VarId var = access ? expr_accessed(ir, access) : VAR_NONE;
    return var && (ir_variable(ir, var)->flags & VAR_HELPER);
}

static void count_equation(const BalanceCounts *counts, const Equation *equation)
{
    const Ir *ir = counts->context->ir;
    LocalBalance *balance = balance_of(counts, equation->owner);
    balance->is_exempt |= equation->presence != EXPR_NONE;
    if (!counts->config->is_present[equation->part] || is_helper(ir, equation->left))
        return;
    balance->equations += (int64_t)equation_size(ir, equation);
    VEC_EACH (output, equation->outputs)
        balance->equations -= is_helper(ir, *output);
}

static void count_variable(const BalanceCounts *counts, const Variable *variable)
{
    if (variable->variability < VARIABILITY_DISCRETE || variable->origin ||
        variable->flags & (VAR_HELPER | VAR_SET_BY_CHART) ||
        !counts->config->is_present[variable->part])
        return;
    uint32_t holder = submodel_at(counts, variable->name, strlen(variable->name));
    if (variable->flags & VAR_FLOW)
        counts->balances[holder].has_flows = true;
    else if (!(variable->flags & VAR_OPEN_INPUT))
        counts->balances[holder].required += variable->size;
    else if (holder < counts->model->submodels.count)
        enclosing_balance(counts, holder)->required += variable->size;
}

/* Each flow of an inner component is counted as having its own equation, `flow = 0`. So a set of
 * flows gains one equation for each outside port, and loses one with each link that makes the
 * set grow. */
static void count_link(const BalanceCounts *counts, LocalBalance *balance, Link link)
{
    unsigned flags = ir_variable_at(counts->context->ir, link.a.slot)->flags;
    const Port ends[] = {link.a, link.b};
    uint32_t ports[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ports[i] = 2 * ends[i].slot + ends[i].is_outside;
        if (flags & (VAR_FLOW | VAR_STREAM) && ends[i].is_outside && !counts->is_linked[ports[i]])
            balance->equations++;
        counts->is_linked[ports[i]] = true;
    }
    if (partition_join(counts->sets, ports[0], ports[1]) && !(flags & VAR_STREAM))
        balance->equations += flags & VAR_FLOW ? -1 : 1;
}

static void count_connection(const BalanceCounts *counts, const Connection *connection)
{
    LocalBalance *balance = balance_of(counts, connection->owner);
    balance->is_composite = true;
    balance->is_exempt |=
        connection->switch_slot || connection->presence || connection->graph_edges.count;
    VEC_EACH (link, connection->links)
        count_link(counts, balance, *link);
}

static BalanceCounts count_balances(const PassContext *context, const Configuration *config)
{
    Arena *arena = context->scratch;
    const Model *model = context->dae->model;
    uint32_t ports = 2 * context->ir->slot_count;
    BalanceCounts counts = {.context = context,
                            .config = config,
                            .model = model,
                            .names = names_new(arena),
                            .balances =
                                ARENA_ARRAY(arena, LocalBalance, model->submodels.count + 1),
                            .sets = partition_new(arena, ports),
                            .is_linked = ARENA_ARRAY(arena, bool, ports)};
    for (uint32_t i = 0; i < model->submodels.count; i++)
        map_put(arena, &counts.by_name, name_of(counts.names, model->submodels.items[i].name)->id,
                i);
    for (uint32_t i = 0; i < model->submodels.count; i++) {
        const Source *source = model->submodels.items[i].class_span.source;
        counts.balances[i].is_exempt = source && source->is_library;
        enclosing_balance(&counts, i)->is_composite = true;
    }
    VEC_EACH (equation, model->equations)
        count_equation(&counts, equation);
    VEC_EACH (connection, model->connections)
        count_connection(&counts, connection);
    for (VarId var = VAR_TIME + 1; var < context->dae->variable_count; var++)
        count_variable(&counts, ir_variable(context->ir, var));
    return counts;
}

/* Returns the first unbalanced submodel, if all of them err in the same direction and together
 * account for `surplus`. Else it returns NO_INDEX. The sum must be exact because a class can be
 * unbalanced without any fault, as when the class around it sets one of its variables. */
static uint32_t find_unbalanced(const BalanceCounts *counts, int64_t surplus, bool with_composites)
{
    uint32_t first = NO_INDEX;
    int64_t explained = 0;
    for (uint32_t i = 0; i < counts->model->submodels.count; i++) {
        const LocalBalance *balance = &counts->balances[i];
        int64_t own_surplus = balance->equations - balance->required;
        if (own_surplus == 0 || balance->is_exempt || (balance->is_composite && !with_composites))
            continue;
        if ((own_surplus < 0) != (surplus < 0))
            return NO_INDEX;
        first = first == NO_INDEX ? i : first;
        explained += own_surplus;
    }
    return explained == surplus ? first : NO_INDEX;
}

static void report_unbalanced(Diags *diags, const Submodel *submodel, const LocalBalance *balance)
{
    long long equations = balance->equations, required = balance->required;
    long long difference = equations < required ? required - equations : equations - required;
    if (balance->is_composite)
        diag_note(diags, submodel->class_span, "with its connects, '%s' has %lld equation%s too %s",
                  submodel->name, difference, plural((size_t)difference),
                  equations < required ? "few" : "many");
    else
        diag_note(diags, submodel->class_span,
                  "'%s' has %lld equation%s and needs %lld: one for each variable that is no flow "
                  "or input",
                  submodel->name, equations, plural((size_t)equations), required);
    if (equations > required)
        diag_hint(diags, "remove an equation from '%s', such as one that follows from the others",
                  submodel->class_name);
    else if (balance->is_composite)
        diag_hint(diags, "add an equation or a connect to '%s'", submodel->class_name);
    else
        diag_hint(diags, "add an equation to '%s'%s", submodel->class_name,
                  balance->has_flows ? ": the sum of its flows is often forgotten" : "");
}

void note_unbalanced_component(const PassContext *context, const Configuration *config,
                               int64_t surplus)
{
    BalanceCounts counts = count_balances(context, config);
    uint32_t unbalanced = find_unbalanced(&counts, surplus, false);
    if (unbalanced == NO_INDEX)
        unbalanced = find_unbalanced(&counts, surplus, true);
    if (unbalanced != NO_INDEX)
        report_unbalanced(context->diags, &counts.model->submodels.items[unbalanced],
                          &counts.balances[unbalanced]);
}
