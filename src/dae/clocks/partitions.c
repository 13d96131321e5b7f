/* Clock partitioning (specification, 16.7.3 and 16.7.4).
 *
 * The base-clock partitions are the connected components of the graph of ties and slots. One is
 * clocked if anything in it must be, such as the result of a sample(). All the others together are
 * the continuous-time partition. Without the ties of subSample() and its kin, a clocked component
 * falls into its sub-clock partitions.
 *
 * The graph has a node for each scalar, so the elements of an array may have different clocks. */
#include "dae/clocks/partitions.h"

#include "dae/graph/partition.h"

typedef struct {
    ClockAnalysis *analysis;
    EvidenceList clocked, continuous;
} GraphBuilder;

uint32_t equation_tie_count(const Ir *ir, const Equation *equation)
{
    return equation->kind == EQUATION_ALGORITHM ? 1 : (uint32_t)equation_size(ir, equation);
}

/* The graph */

static void add_evidence(const GraphBuilder *builder, EvidenceList *list, uint32_t node, Span span,
                         const char *reason)
{
    VEC_PUSH(builder->analysis->scratch, *list, (Evidence){node, span, reason});
}

/* Ends a tie whose slots have been pushed, and returns its node. */
static uint32_t close_tie(ClockAnalysis *analysis, Tie tie)
{
    groups_close(analysis->scratch, &analysis->tied_slots);
    VEC_PUSH(analysis->scratch, analysis->ties, tie);
    return analysis->slot_count + analysis->ties.count - 1;
}

static void tie_pair(ClockAnalysis *analysis, Tie tie, Slot a, Slot b)
{
    VEC_PUSH(analysis->scratch, analysis->tied_slots.members, a);
    VEC_PUSH(analysis->scratch, analysis->tied_slots.members, b);
    close_tie(analysis, tie);
}

typedef struct {
    Visitor visitor;
    const char *found;
} DynamicOperatorSearch;

/* These make a clocked partition a discretized one (specification, 16.8.1). */
static bool find_dynamic_operator(Visitor *visitor, ExprId id)
{
    static const char *const names[] = {[SPECIAL_DER] = "der()",
                                        [SPECIAL_SAMPLE] = "sample(start, interval)",
                                        [SPECIAL_DELAY] = "delay()",
                                        [SPECIAL_TRANSPORT] = "spatialDistribution()",
                                        [SPECIAL_REINIT] = "reinit()"};
    DynamicOperatorSearch *search = (DynamicOperatorSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (!search->found && node.kind == EXPR_SPECIAL && node.index < COUNT_OF(names))
        search->found = names[node.index];
    return !search->found;
}

static const char *dynamic_operator_in(const ClockAnalysis *analysis, const Equation *equation)
{
    DynamicOperatorSearch search = {
        {analysis->ir, arena_new(analysis->scratch), HAS_SPECIAL, find_dynamic_operator, {0}},
        NULL};
    equation_visit(&search.visitor, equation);
    arena_free(search.visitor.scratch);
    return search.found;
}

static bool needs_clock(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL && special_is_clocked(node.index);
}

static void tie_equation(GraphBuilder *builder, EquationSystem *system, const Equation *equation)
{
    ClockAnalysis *analysis = builder->analysis;
    Ir *ir = analysis->ir;
    const char *dynamic_operator = dynamic_operator_in(analysis, equation);
    bool is_clocked = equation_any(analysis->scratch, ir, equation, needs_clock);

    /* The rows are only read, so calls are not inlined, and no row is solved. */
    VEC_PUSH(system->arena, system->bodies, (EquationBody){.equation = *equation});
    if (equation->kind == EQUATION_SOLVE)
        VEC_LAST(system->bodies).equation.kind = EQUATION_DEFINE;
    for (uint32_t point = 0; point < equation_tie_count(ir, equation); point++) {
        RowEdges edges = row_edges(system, system_add_row(system, system->bodies.count - 1, point));
        VEC_EACH (edge, edges)
            if (edge->slot != SLOT_TIME)
                VEC_PUSH(analysis->scratch, analysis->tied_slots.members, edge->slot);
        bool defines = equation->left && expr_accessed(ir, equation->left) && edges.count > 0;
        uint32_t node =
            close_tie(analysis, (Tie){TIE_EQUATION, equation->span, equation->owner,
                                      defines ? edges.items[0].slot : NO_INDEX, dynamic_operator});
        if (is_clocked)
            add_evidence(builder, &builder->clocked, node, equation->span,
                         "this equation reads what only a clock can give");
    }
}

static void tie_connections(ClockAnalysis *analysis)
{
    VEC_EACH (connection, analysis->model.connections)
        VEC_EACH (link, connection->links)
            tie_pair(analysis,
                     (Tie){TIE_CONNECT, connection->span, connection->owner, NO_INDEX, NULL},
                     link->a.slot, link->b.slot);
}

static void tie_operator(GraphBuilder *builder, const ClockOperator *op)
{
    ClockAnalysis *analysis = builder->analysis;
    Tie tie = {operator_is_conversion(op) ? TIE_CONVERSION : TIE_OPERATOR, op->span, op->owner,
               op->result, NULL};
    if (op->special == SPECIAL_HOLD) {
        add_evidence(builder, &builder->clocked, op->argument, op->span,
                     "hold() takes a clocked value");
        add_evidence(builder, &builder->continuous, op->result, op->span,
                     "hold() gives a continuous-time value");
        return;
    }
    if (!(ir_variable_at(analysis->ir, op->result)->flags & VAR_CLOCK))
        add_evidence(builder, &builder->clocked, op->result, op->span,
                     "this gives a clocked value");
    if (op->special == SPECIAL_CLOCKED_SAMPLE || op->special == SPECIAL_EVENT_CLOCK)
        add_evidence(builder, &builder->continuous, op->argument, op->span,
                     "this takes a continuous-time value");
    else if (op->argument != NO_INDEX)
        tie_pair(analysis, tie, op->result, op->argument);
    if (op->clock != NO_INDEX)
        tie_pair(analysis, tie, op->result, op->clock);
}

static void add_variable_evidence(GraphBuilder *builder, const Variable *variable)
{
    bool is_set_by_chart = variable->flags & VAR_SET_BY_CHART || variable->assigned_at.source;
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++) {
        if (variable->flags & VAR_CLOCK)
            add_evidence(builder, &builder->clocked, slot, variable->span, "this is a Clock");
        else if (is_set_by_chart && variable->variability >= VARIABILITY_DISCRETE)
            add_evidence(builder, &builder->continuous, slot, variable->span,
                         "a statechart sets this");
    }
}

static void build_graph(GraphBuilder *builder)
{
    ClockAnalysis *analysis = builder->analysis;
    Arena *scratch = arena_new(analysis->scratch);
    EquationSystem *system = system_new(scratch, analysis->ir, NULL, analysis->diags);
    analysis->slot_count = analysis->ir->slot_count;
    VEC_EACH (equation, analysis->model.equations)
        tie_equation(builder, system, equation);
    arena_free(scratch);
    tie_connections(analysis);
    VEC_EACH (op, analysis->operators)
        tie_operator(builder, op);
    for (VarId var = VAR_TIME; var < analysis->ir->variables.count; var++)
        add_variable_evidence(builder, ir_variable(analysis->ir, var));
}

/* Its components */

static Partition find_components(const ClockAnalysis *analysis, bool crosses_conversions)
{
    Partition components =
        partition_new(analysis->scratch, analysis->slot_count + analysis->ties.count);
    for (uint32_t tie = 0; tie < analysis->ties.count; tie++) {
        IndexList slots = groups_at(&analysis->tied_slots, tie);
        /* The tie of a conversion stays with its result. */
        if (!crosses_conversions && analysis->ties.items[tie].kind == TIE_CONVERSION)
            slots.count = 1;
        VEC_EACH (slot, slots)
            partition_join(components, analysis->slot_count + tie, *slot);
    }
    return components;
}

/* An equation with der() or the like is continuous-time, unless a clock gives it a solver method.
 */
static void add_derivative_evidence(GraphBuilder *builder, Partition components)
{
    const ClockAnalysis *analysis = builder->analysis;
    bool *has_method = ARENA_ARRAY(analysis->scratch, bool, analysis->slot_count);
    VEC_EACH (op, analysis->operators)
        if (op->special == SPECIAL_SOLVER_CLOCK)
            has_method[partition_find(components, op->result)] = true;
    for (uint32_t tie = 0; tie < analysis->ties.count; tie++) {
        uint32_t node = analysis->slot_count + tie, root = partition_find(components, node);
        if (analysis->ties.items[tie].dynamic_operator &&
            !(root < analysis->slot_count && has_method[root]))
            add_evidence(builder, &builder->continuous, node, analysis->ties.items[tie].span,
                         text_format(analysis->scratch, "this equation has %s",
                                     analysis->ties.items[tie].dynamic_operator));
    }
}

/* Returns, by the root of each component, its BasePartition, or NO_INDEX if it has no clock. */
static uint32_t *number_bases(const GraphBuilder *builder, Partition components, uint32_t count)
{
    ClockAnalysis *analysis = builder->analysis;
    uint32_t *base_of = ARENA_ARRAY(analysis->scratch, uint32_t, count);
    for (uint32_t node = 0; node < count; node++)
        base_of[node] = NO_INDEX;
    VEC_EACH (evidence, builder->clocked) {
        uint32_t *base = &base_of[partition_find(components, evidence->node)];
        if (*base != NO_INDEX)
            continue;
        *base = analysis->bases.count;
        VEC_PUSH(analysis->scratch, analysis->bases, (BasePartition){NO_INDEX, evidence->span, 1});
    }
    return base_of;
}

static void add_to_partition(ClockAnalysis *analysis, uint32_t node)
{
    ClockPartition *partition = partition_at(analysis, node);
    if (node < analysis->slot_count) {
        partition->has_work |= !(ir_variable_at(analysis->ir, node)->flags & VAR_CLOCK);
        return;
    }
    const Tie *tie = &analysis->ties.items[node - analysis->slot_count];
    partition->has_work |= tie->kind == TIE_EQUATION &&
                           (tie->defined == NO_INDEX ||
                            !(ir_variable_at(analysis->ir, tie->defined)->flags & VAR_CLOCK));
    if (tie->dynamic_operator && partition->dynamic_tie == NO_INDEX)
        partition->dynamic_tie = node - analysis->slot_count;
}

/* The root of a component is its least node, so it is numbered before the others. */
static void number_partitions(ClockAnalysis *analysis, Partition components,
                              const uint32_t *base_of, uint32_t count)
{
    Partition parts = find_components(analysis, false);
    analysis->partition_of = ARENA_ARRAY(analysis->scratch, uint32_t, count);
    for (uint32_t node = 0; node < count; node++) {
        uint32_t base = base_of[partition_find(components, node)],
                 root = partition_find(parts, node);
        analysis->partition_of[node] = base == NO_INDEX ? NO_INDEX
                                       : root == node   ? analysis->partitions.count
                                                        : analysis->partition_of[root];
        if (base == NO_INDEX)
            continue;
        if (root == node)
            VEC_PUSH(
                analysis->scratch, analysis->partitions,
                (ClockPartition){
                    .base = base, .fixed_by = NO_INDEX, .fixed_at = node, .dynamic_tie = NO_INDEX});
        add_to_partition(analysis, node);
    }
}

bool clock_partitions_find(ClockAnalysis *analysis)
{
    DiagMark mark = diag_mark(analysis->diags);
    GraphBuilder builder = {.analysis = analysis};
    analysis->ties.count = analysis->partitions.count = analysis->bases.count = 0;
    analysis->tied_slots = (Groups){0};
    build_graph(&builder);
    uint32_t count = analysis->slot_count + analysis->ties.count;
    Partition components = find_components(analysis, true);
    const uint32_t *base_of = number_bases(&builder, components, count);
    add_derivative_evidence(&builder, components);
    VEC_EACH (evidence, builder.continuous)
        if (base_of[partition_find(components, evidence->node)] != NO_INDEX) {
            report_missing_conversion(analysis, builder.clocked, builder.continuous);
            return false;
        }
    number_partitions(analysis, components, base_of, count);
    return !diag_failed_since(analysis->diags, mark);
}

/* Faults that are none in a clocked equation */

typedef struct {
    Visitor visitor;
    const ClockAnalysis *analysis;
    bool is_clocked;
} ClockedSearch;

static bool find_clocked(Visitor *visitor, ExprId id)
{
    ClockedSearch *search = (ClockedSearch *)visitor;
    const Ir *ir = visitor->ir;
    Expr node = ir_expr(ir, id);
    if (needs_clock(ir, node)) {
        search->is_clocked |= node.index != SPECIAL_HOLD;
        return false;
    }
    Slot slot = node.kind == EXPR_VARIABLE && ir_variable(ir, node.index)->size > 0
                    ? ir_variable(ir, node.index)->slot
                    : ir_expr_slot(ir, id);
    search->is_clocked |= slot != NO_INDEX && partition_at(search->analysis, slot);
    return slot == NO_INDEX;
}

bool report_faults_unless_clocked(const ClockAnalysis *analysis)
{
    DiagMark mark = diag_mark(analysis->diags);
    VEC_EACH (fault, analysis->model.faults_unless_clocked) {
        ClockedSearch search = {
            {analysis->ir, analysis->scratch, HAS_VARIABLE | HAS_SPECIAL, find_clocked, {0}},
            analysis,
            false};
        visit(&search.visitor, fault->value);
        if (!search.is_clocked)
            fault_unless_clocked_report(fault, analysis->diags);
    }
    return !diag_failed_since(analysis->diags, mark);
}
