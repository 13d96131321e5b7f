/* Divides the states into clusters (plan.h), between which no force and no impact can act.
 *
 * A slot is called affected if it is a state, its derivative or a reader of that, or follows from
 * these through the rows or through pre(). Each row and each effect of a when-clause joins all
 * affected slots that it reads or sets, and the clusters are the connected components. A slot that
 * is not affected, such as a signal of time, joins nothing, however many read it.
 *
 * The same graph tells what each relation can bring about. Followed backward from the derivatives,
 * it gives the switches, on which the model may slide. Followed forward from a relation to the
 * reinits, it gives the states that may jump, without which there is no impact.
 *
 * The actions of statecharts are not analysed, so a model with charts is one cluster. */
#include "base/indices.h"
#include "dae/graph/partition.h"
#include "dae/solve/blocks.h"
#include "ir/rewrite.h"

/* The search for the reinits that one relation can cause gives up after so many links. It then
 * takes all of its cluster, which keeps the whole time linear. */
enum {
    MOST_SEARCHED_LINKS = 64
};

typedef struct {
    Visitor visitor; /* over the effects */
    Arena *arena;
    const BlockWriter *writer;
    const bool *varies; /* by row */
    const Plan *plan;
    uint32_t slot_count;
    Groups links;      /* lists of slots that belong together. The first are those of the rows. */
    bool *is_affected; /* by slot */
    Groups users;      /* by slot: the links that have it */
    uint32_t first_effect, end_of_effects; /* among the links */
    bool *is_reinitialised;                /* by slot */
    bool joins_all;                        /* it is not known which states jump */
} ClusterSearch;

/* A pre value may have a slot beyond those of the matching. */
static uint32_t row_computing(const ClusterSearch *search, Slot slot)
{
    const DependencyGraph *graph = &search->writer->graph;
    return slot < graph->matching->row_of.count ? computing_row(graph, slot) : NO_INDEX;
}

/* Links */

static void link_slot(ClusterSearch *search, Slot slot)
{
    VEC_PUSH(search->arena, search->links.members, slot);
}

static void link_pair(ClusterSearch *search, Slot a, Slot b)
{
    link_slot(search, a);
    link_slot(search, b);
    groups_close(search->arena, &search->links);
}

/* Every row that asks for a service has an edge to time. A relation does not depend on it for
 * that. */
static bool reads_time(const ClusterSearch *search, uint32_t row)
{
    Ir *ir = search->writer->system->ir;
    const Equation *equation = row_equation(search->writer->system, row);
    return search->varies[row] || equation->kind != EQUATION_DEFINE ||
           expr_contains(ir, equation->right, ir_slot_expr(ir, SLOT_TIME));
}

static void link_rows(ClusterSearch *search)
{
    const EquationSystem *system = search->writer->system;
    for (uint32_t row = 0; row < system->rows.count; row++) {
        const Equation *equation = row_equation(system, row);
        if (equation->kind != EQUATION_ALGORITHM || equation->outputs.count > 0)
            VEC_EACH (edge, row_edges(system, row))
                if (edge->slot != SLOT_TIME || reads_time(search, row))
                    link_slot(search, edge->slot);
        groups_close(search->arena, &search->links);
    }
}

static bool link_effect_node(Visitor *visitor, ExprId id)
{
    ClusterSearch *search = (ClusterSearch *)visitor;
    const Ir *ir = visitor->ir;
    Expr node = ir_expr(ir, id);
    double target = 0;
    if (node.kind == EXPR_SERVICE && node.index == SERVICE_REINIT) {
        search->joins_all |= !expr_is_literal(ir, node.operands[0], &target);
        link_slot(search, (Slot)target);
        search->is_reinitialised[(Slot)target] = true;
    }
    VarId var =
        node.kind == EXPR_VARIABLE || node.kind == EXPR_ELEMENT ? expr_accessed(ir, id) : VAR_NONE;
    if (!var || ir_variable(ir, var)->variability < VARIABILITY_DISCRETE)
        return true;
    Slot slot = node.rank == 0 ? ir_expr_slot(ir, id) : NO_INDEX;
    if (slot != NO_INDEX)
        link_slot(search, slot);
    for (uint32_t i = 0; slot == NO_INDEX && i < ir_variable(ir, var)->size; i++)
        link_slot(search, ir_variable(ir, var)->slot + i);
    return slot == NO_INDEX;
}

static void link_effects(ClusterSearch *search)
{
    const EquationSystem *system = search->writer->system;
    Arena *scratch = arena_new(search->arena);
    VEC_EACH (body, system->bodies) {
        if (!equation_is_effect(system->ir, &body->equation))
            continue;
        search->visitor =
            (Visitor){system->ir, scratch, HAS_VARIABLE | HAS_EFFECT, link_effect_node, {0}};
        visit_statements(&search->visitor, body->equation.body);
        groups_close(search->arena, &search->links);
        arena_reset(scratch);
    }
}

/* Affected slots */

static void mark(ClusterSearch *search, bool *is_marked, Slot slot, SlotList *pending)
{
    if (!is_marked[slot])
        VEC_PUSH(search->arena, *pending, slot);
    is_marked[slot] = true;
}

static Slot *find_pre_partners(const ClusterSearch *search)
{
    Slot *partners = ARENA_ARRAY(search->arena, Slot, search->slot_count);
    for (Slot slot = 0; slot < search->slot_count; slot++)
        partners[slot] = slot;
    VEC_EACH (variable, search->plan->sources->pre_variables) {
        partners[variable->value] = variable->pre;
        partners[variable->pre] = variable->value;
    }
    return partners;
}

static void find_affected(ClusterSearch *search, const Slot *pre_partners)
{
    const DependencyGraph *graph = &search->writer->graph;
    bool *is_reached = ARENA_ARRAY(search->arena, bool, graph->system->rows.count);
    SlotList pending = {0};
    VEC_EACH (state, search->plan->states) {
        mark(search, search->is_affected, state->value, &pending);
        mark(search, search->is_affected, state->derivative, &pending);
    }
    VEC_EACH (slot, search->plan->derivative_readers.slots)
        mark(search, search->is_affected, *slot, &pending);
    while (pending.count > 0) {
        Slot slot = VEC_POP(pending);
        mark(search, search->is_affected, pre_partners[slot], &pending);
        VEC_EACH (row, groups_at(&search->users, slot)) {
            if (*row >= graph->system->rows.count || is_reached[*row])
                continue;
            is_reached[*row] = true;
            VEC_EACH (other, groups_at(&search->links, *row))
                if (row_computing(search, *other) == *row)
                    mark(search, search->is_affected, *other, &pending);
        }
    }
}

/* Marks the slots on which a derivative depends other than through the condition of a when-clause.
 */
static const bool *find_switching(ClusterSearch *search, const Slot *pre_partners)
{
    const DependencyGraph *graph = &search->writer->graph;
    bool *is_marked = ARENA_ARRAY(search->arena, bool, search->slot_count);
    bool *is_reached = ARENA_ARRAY(search->arena, bool, graph->system->rows.count);
    SlotList pending = {0};
    VEC_EACH (variable, search->plan->sources->pre_variables)
        is_marked[variable->value] = is_marked[variable->pre] = variable->is_when_condition;
    VEC_EACH (state, search->plan->states)
        mark(search, is_marked, state->derivative, &pending);
    while (pending.count > 0) {
        Slot slot = VEC_POP(pending);
        uint32_t row = row_computing(search, slot);
        mark(search, is_marked, pre_partners[slot], &pending);
        if (row == NO_INDEX || is_reached[row])
            continue;
        is_reached[row] = true;
        VEC_EACH (other, groups_at(&search->links, row))
            mark(search, is_marked, *other, &pending);
    }
    return is_marked;
}

/* The clusters */

static Slot first_affected(const ClusterSearch *search, IndexList slots)
{
    VEC_EACH (slot, slots)
        if (search->is_affected[*slot])
            return *slot;
    return NO_INDEX;
}

static Partition join_links(const ClusterSearch *search)
{
    Partition partition = partition_new(search->arena, search->slot_count);
    for (uint32_t i = 0; i < search->links.ends.count; i++) {
        Slot first = first_affected(search, groups_at(&search->links, i));
        VEC_EACH (slot, groups_at(&search->links, i))
            if (search->is_affected[*slot])
                partition_join(partition, first, *slot);
    }
    for (uint32_t i = 1; search->joins_all && i < search->plan->states.count; i++)
        partition_join(partition, search->plan->states.items[0].value,
                       search->plan->states.items[i].value);
    return partition;
}

/* Aliases and the companions of variables are in no row, but belong with what they stand for. */
static void number_stand_ins(const ClusterSearch *search, uint32_t *of_slot)
{
    const Ir *ir = search->writer->system->ir;
    const Aliases *aliases = search->writer->model->aliases;
    VEC_EACH (slot, aliases_eliminated_slots(aliases))
        if (aliases_representative(aliases, *slot) != NO_INDEX)
            of_slot[*slot] = of_slot[aliases_representative(aliases, *slot)];
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        for (uint32_t i = 0; variable_is_companion(variable, COMPANION_DER) && i < variable->size;
             i++)
            if (of_slot[variable->slot + i] == NO_INDEX)
                of_slot[variable->slot + i] = of_slot[ir_variable(ir, variable->origin)->slot + i];
    }
}

static void number_clusters(const ClusterSearch *search, Arena *arena, Plan *plan)
{
    Partition partition = join_links(search);
    IndexList *of_slot = &plan->cluster_of_slot;
    indices_extend(arena, of_slot, search->slot_count, NO_INDEX);
    for (uint32_t i = 0; i < plan->states.count; i++) {
        uint32_t *number = &of_slot->items[partition_find(partition, plan->states.items[i].value)];
        if (*number == NO_INDEX) {
            *number = plan->clusters.count;
            VEC_PUSH(arena, plan->clusters, (Cluster){.is_autonomous = !search->joins_all});
        }
        VEC_PUSH(arena, plan->clusters.items[*number].states, i);
        if (search->joins_all || search->is_reinitialised[plan->states.items[i].value])
            VEC_PUSH(arena, plan->clusters.items[*number].jumping_states, i);
    }
    for (Slot slot = 0; slot < search->slot_count; slot++)
        of_slot->items[slot] = of_slot->items[partition_find(partition, slot)];
    number_stand_ins(search, of_slot->items);
}

/* A slot may be listed more than once. */
static void list_inputs(const ClusterSearch *search, Arena *arena, Plan *plan)
{
    for (uint32_t i = 0; i < search->links.ends.count; i++) {
        Slot first = first_affected(search, groups_at(&search->links, i));
        if (first == NO_INDEX || !plan_cluster_at(plan, first))
            continue;
        Cluster *cluster = &plan->clusters.items[plan->cluster_of_slot.items[first]];
        VEC_EACH (slot, groups_at(&search->links, i)) {
            uint32_t row = row_computing(search, *slot);
            if (*slot == SLOT_TIME || (row != NO_INDEX && search->varies[row]))
                cluster->is_autonomous &= search->is_affected[*slot];
            else if (cluster->is_autonomous)
                VEC_PUSH(arena, cluster->inputs, *slot);
        }
    }
}

/* The jumps that a relation can cause */

typedef struct {
    const ClusterSearch *clusters;
    const Slot *pre_partners;
    uint32_t *visitors; /* by link: 1 + the last crossing whose search has reached it */
    Map states;         /* by slot */
    SlotList pending;
    IndexList jumps;
} JumpSearch;

static void follow_link(JumpSearch *search, uint32_t link)
{
    const ClusterSearch *clusters = search->clusters;
    VEC_EACH (slot, groups_at(&clusters->links, link)) {
        uint32_t state = map_get(&search->states, *slot);
        if (link >= clusters->first_effect && clusters->is_reinitialised[*slot] &&
            state != NO_INDEX)
            VEC_PUSH(clusters->arena, search->jumps, state);
        if (row_computing(clusters, *slot) != link)
            continue;
        VEC_PUSH(clusters->arena, search->pending, *slot);
        VEC_PUSH(clusters->arena, search->pending, search->pre_partners[*slot]);
    }
}

/* Follows the relation forward to the effects that read it. Is false if it gives up. */
static bool search_jumps(JumpSearch *search, uint32_t crossing, Slot relation)
{
    const ClusterSearch *clusters = search->clusters;
    search->pending.count = search->jumps.count = 0;
    VEC_PUSH(clusters->arena, search->pending, relation);
    for (uint32_t searched = 0; search->pending.count > 0;) {
        IndexList users = groups_at(&clusters->users, VEC_POP(search->pending));
        VEC_EACH (link, users) {
            if (*link >= clusters->end_of_effects || search->visitors[*link] == crossing + 1)
                continue;
            search->visitors[*link] = crossing + 1;
            if (++searched > MOST_SEARCHED_LINKS ||
                groups_at(&clusters->links, *link).count > MOST_SEARCHED_LINKS)
                return false;
            follow_link(search, *link);
        }
    }
    return true;
}

static IndexList without_repeats(Arena *arena, IndexList indices)
{
    IndexList distinct = {0};
    indices_sort(indices);
    VEC_EACH (index, indices)
        if (distinct.count == 0 || VEC_LAST(distinct) != *index)
            VEC_PUSH(arena, distinct, *index);
    return distinct;
}

static void list_jumps(const ClusterSearch *clusters, const Slot *pre_partners, Plan *plan)
{
    Arena *arena = clusters->writer->context->arena;
    IndexList *jumps = ARENA_ARRAY(arena, IndexList, plan->sources->crossings.count);
    JumpSearch search = {.clusters = clusters,
                         .pre_partners = pre_partners,
                         .visitors =
                             ARENA_ARRAY(clusters->arena, uint32_t, clusters->end_of_effects)};
    for (uint32_t i = 0; i < plan->states.count; i++)
        map_put(clusters->arena, &search.states, plan->states.items[i].value, i);
    for (uint32_t i = 0; i < plan->sources->crossings.count; i++) {
        const ZeroCrossing *crossing = &plan->sources->crossings.items[i];
        const Cluster *cluster = plan_cluster_at(plan, crossing->function);
        if (!cluster || cluster->jumping_states.count == 0 || crossing->relation == NO_INDEX)
            continue;
        bool is_found = !clusters->joins_all && search_jumps(&search, i, crossing->relation);
        jumps[i] = is_found ? without_repeats(arena, search.jumps) : cluster->jumping_states;
    }
    plan->jumps = jumps;
}

void write_clusters(const BlockWriter *writer, const bool *varies)
{
    const PassContext *context = writer->context;
    Plan *plan = writer->plan;
    if (plan->states.count == 0 || plan->sources->crossings.count == 0)
        return;
    Arena *arena = arena_new(context->scratch);
    ClusterSearch search = {.arena = arena,
                            .writer = writer,
                            .varies = varies,
                            .plan = plan,
                            .slot_count = context->ir->slot_count,
                            .is_affected = ARENA_ARRAY(arena, bool, context->ir->slot_count),
                            .is_reinitialised = ARENA_ARRAY(arena, bool, context->ir->slot_count),
                            .joins_all = context->dae->model->charts.charts.count > 0};
    link_rows(&search);
    search.first_effect = search.links.ends.count;
    link_effects(&search);
    search.end_of_effects = search.links.ends.count;
    VEC_EACH (state, plan->states)
        link_pair(&search, state->value, state->derivative);
    VEC_EACH (variable, plan->sources->pre_variables)
        link_pair(&search, variable->value, variable->pre);
    search.users = groups_transpose(arena, &search.links, search.slot_count);
    const Slot *pre_partners = find_pre_partners(&search);
    find_affected(&search, pre_partners);
    number_clusters(&search, context->arena, plan);
    list_inputs(&search, context->arena, plan);
    list_jumps(&search, pre_partners, plan);
    const bool *is_switching = find_switching(&search, pre_partners);
    bool *is_switch = ARENA_ARRAY(context->arena, bool, plan->sources->crossings.count);
    for (uint32_t i = 0; i < plan->sources->crossings.count; i++) {
        const ZeroCrossing *crossing = &plan->sources->crossings.items[i];
        is_switch[i] = crossing->relation != NO_INDEX && is_switching[crossing->relation] &&
                       plan_cluster_at(plan, crossing->function);
    }
    plan->is_switch = is_switch;
    arena_free(arena);
}
