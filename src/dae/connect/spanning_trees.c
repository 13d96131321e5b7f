/* Overdetermined connectors (specification, 9.4).
 *
 * Such a connector has more variables than degrees of freedom, as a rotation matrix has nine for
 * three. Making them all equal around a closed loop would give too many equations. So the
 * connection graph is cut into spanning trees, each with one root:
 *
 *   1. Every Connections.branch is an edge of a tree.
 *   2. Every Connections.root is a root. A connected subgraph without one takes its potential
 *      root with the lowest priority number.
 *   3. Each connect, in the order of the source, becomes an edge unless it would close a loop or
 *      join two roots. An edge makes all the variables equal. A connect that is cut gives the
 *      equations 0 = equalityConstraint(a, b) instead.
 *
 * All roots are joined to one extra node, so that joining two roots also counts as closing a
 * loop. */
#include "dae/connect/connection_sets.h"
#include "ir/rewrite.h"

typedef struct {
    IndexList neighbours; /* in its tree */
    uint32_t branches;    /* the number of branches that begin here */
    uint32_t branch_end;  /* where the last of them leads */
    bool has_edge;
    const GraphFact *root; /* set in the least node of a subgraph: the subgraph's best root */
} ForestVertex;

typedef struct {
    Visitor visitor; /* checks the uses of Connections.rooted */
    Span place;      /* of the equation that the visitor is in */
    ConnectionSets *sets;
    const GraphNode *nodes;
    uint32_t count;
    ForestVertex *vertices;
    Partition trees; /* it has the extra node `count`, to which every root is joined */
    ConnectionFacts *facts;
} SpanningForest;

static bool add_edge(SpanningForest *forest, NodePair edge)
{
    if (!partition_join(forest->trees, edge.a, edge.b))
        return false;
    VEC_PUSH(forest->sets->scratch, forest->vertices[edge.a].neighbours, edge.b);
    VEC_PUSH(forest->sets->scratch, forest->vertices[edge.b].neighbours, edge.a);
    return true;
}

static void add_branch(SpanningForest *forest, const GraphFact *branch)
{
    ForestVertex *start = &forest->vertices[branch->nodes.a];
    start->branches++;
    start->branch_end = branch->nodes.b;
    if (add_edge(forest, branch->nodes))
        return;
    diag_error(forest->sets->diags, branch->span,
               "the branch from '%s' to '%s' closes a loop of Connections.branch",
               forest->nodes[branch->nodes.a].name, forest->nodes[branch->nodes.b].name);
    diag_hint(forest->sets->diags, "only a connect can be cut to open a loop; remove a branch");
}

static void add_root(SpanningForest *forest, const GraphFact *root)
{
    uint32_t node = root->nodes.a;
    if (forest->facts->is_root[node])
        return;
    forest->facts->is_root[node] = true;
    if (add_edge(forest, (NodePair){forest->count, node}))
        return;
    diag_error(forest->sets->diags, root->span,
               "'%s' is a root, but Connections.branch ties it to another root",
               forest->nodes[node].name);
    diag_hint(forest->sets->diags, "make one of them a Connections.potentialRoot");
}

/* Roots */

static void join_subgraphs(SpanningForest *forest, Partition subgraphs, NodePair edge)
{
    partition_join(subgraphs, edge.a, edge.b);
    forest->vertices[edge.a].has_edge = forest->vertices[edge.b].has_edge = true;
}

static Partition find_subgraphs(SpanningForest *forest)
{
    const Model *model = forest->sets->model;
    Partition subgraphs = partition_new(forest->sets->scratch, forest->count);
    VEC_EACH (fact, model->graph_facts)
        if (fact->kind == GRAPH_BRANCH)
            join_subgraphs(forest, subgraphs, fact->nodes);
    VEC_EACH (connection, model->connections)
        VEC_EACH (joint, connection->graph_edges)
            join_subgraphs(forest, subgraphs, *joint);
    return subgraphs;
}

static bool is_better_root(const GraphFact *root, const GraphFact *other)
{
    return !other || root->kind == GRAPH_ROOT ||
           (other->kind != GRAPH_ROOT && root->priority < other->priority);
}

static void choose_roots(SpanningForest *forest)
{
    Partition subgraphs = find_subgraphs(forest);
    VEC_EACH (fact, forest->sets->model->graph_facts) {
        ForestVertex *least = &forest->vertices[partition_find(subgraphs, fact->nodes.a)];
        if (fact->kind == GRAPH_ROOT)
            add_root(forest, fact);
        if (fact->kind != GRAPH_BRANCH && is_better_root(fact, least->root))
            least->root = fact;
    }
    for (uint32_t i = 0; i < forest->count; i++) {
        const ForestVertex *vertex = &forest->vertices[i];
        if (vertex->root) {
            add_root(forest, vertex->root);
        } else if (vertex->has_edge && partition_find(subgraphs, i) == i) {
            diag_error(forest->sets->diags, forest->nodes[i].span,
                       "'%s' is not connected to any root", forest->nodes[i].name);
            diag_hint(forest->sets->diags,
                      "connect it to what gives the reference, such as the world or a source: a "
                      "component with Connections.root or Connections.potentialRoot");
        }
    }
}

/* Connects */

static void equate_elements(ConnectionSets *sets, const Connection *connection, ExprId a, ExprId b)
{
    Ir *ir = sets->ir;
    if (ir_expr(ir, a).rank) {
        uint32_t size = (uint32_t)ir_expr(ir, expr_size(ir, a, 0)).number;
        for (uint32_t i = 1; i <= size; i++) {
            ExprId item = expr_element(ir, a, expr_integer(ir, i));
            equate_elements(sets, connection, item, expr_element(ir, b, expr_integer(ir, i)));
        }
    } else if (ir_variable(ir, expr_accessed(ir, a))->variability > VARIABILITY_PARAMETER) {
        connection_sets_equate(sets, connection, a, b);
    }
}

/* An equalityConstraint without residuals is still called, because it may hold asserts. */
static void add_check(ConnectionSets *sets, const Connection *connection, ExprId call)
{
    Statement statement = {.kind = STATEMENT_CALL, .span = connection->span, .call.call = call};
    VEC_PUSH(sets->arena, statement.call.targets, EXPR_NONE);
    Equation check = {.kind = EQUATION_ALGORITHM,
                      .span = connection->span,
                      .owner = connection->owner ? connection->owner : ""};
    VEC_PUSH(sets->arena, check.body, statement);
    VEC_PUSH(sets->arena, sets->result->equations, check);
}

static void add_equality_constraint(ConnectionSets *sets, const Connection *connection,
                                    const GraphNode *a, const GraphNode *b)
{
    Ir *ir = sets->ir;
    ExprList arguments = {0};
    VEC_EACH (field, a->fields)
        VEC_PUSH(sets->scratch, arguments, *field);
    VEC_EACH (field, b->fields)
        VEC_PUSH(sets->scratch, arguments, *field);
    ExprId call = expr_call(ir, a->constraint, arguments.items);
    ExprId residuals = function_inline(ir, call, 0);
    if (!residuals && !a->residuals)
        add_check(sets, connection, call);
    if (!residuals)
        residuals = expr_output(ir, call, 0, (ExprId[]){expr_integer(ir, a->residuals)});
    for (uint32_t i = 1; i <= a->residuals; i++) {
        ExprId residual = expr_element(ir, residuals, expr_integer(ir, i));
        connection_sets_equate(sets, connection, residual, expr_real(ir, 0));
    }
}

/* A connect between nodes that other connects have already joined adds no equation, just as for
 * potentials. */
static void add_connects(SpanningForest *forest)
{
    ConnectionSets *sets = forest->sets;
    Partition connected = partition_new(sets->scratch, forest->count);
    VEC_EACH (connection, sets->model->connections) {
        VEC_EACH (joint, connection->graph_edges) {
            const GraphNode *a = &forest->nodes[joint->a], *b = &forest->nodes[joint->b];
            if (!partition_join(connected, joint->a, joint->b))
                continue;
            if (!add_edge(forest, *joint))
                add_equality_constraint(sets, connection, a, b);
            else
                for (uint32_t i = 0; i < a->fields.count; i++)
                    equate_elements(sets, connection, a->fields.items[i], b->fields.items[i]);
        }
    }
}

/* Connections.rooted */

/* Walks each tree from its root. Connections.rooted(a) is true if the walk reaches `a` before
 * the other end of its branch. */
static void orient_branches(SpanningForest *forest)
{
    Arena *scratch = forest->sets->scratch;
    bool *is_reached = ARENA_ARRAY(scratch, bool, forest->count + 1);
    IndexList pending = {0};
    VEC_PUSH(scratch, pending, forest->count);
    while (pending.count) {
        uint32_t node = VEC_POP(pending);
        const ForestVertex *vertex = &forest->vertices[node];
        is_reached[node] = true;
        if (vertex->branches)
            forest->facts->is_rooted[node] = !is_reached[vertex->branch_end];
        VEC_EACH (neighbour, vertex->neighbours)
            if (!is_reached[*neighbour])
                VEC_PUSH(scratch, pending, *neighbour);
    }
}

static bool check_rooted(Visitor *visitor, ExprId id)
{
    const SpanningForest *forest = (const SpanningForest *)visitor;
    const Ir *ir = visitor->ir;
    if (!expr_is_special(ir, id, SPECIAL_ROOTED))
        return true;
    uint32_t node = (uint32_t)ir_expr(ir, ir_expr(ir, id).operands[0]).number;
    if (forest->vertices[node].branches != 1)
        diag_error(forest->sets->diags, forest->place,
                   "Connections.rooted needs exactly one Connections.branch that has '%s' as its "
                   "first argument, but there are %u",
                   forest->nodes[node].name, forest->vertices[node].branches);
    return false;
}

static void check_equations(SpanningForest *forest, EquationList equations)
{
    VEC_EACH (equation, equations) {
        forest->place = equation->span;
        visit(&forest->visitor, equation->presence);
        visit(&forest->visitor, equation->left);
        visit(&forest->visitor, equation->right);
        visit_statements(&forest->visitor, equation->body);
    }
}

void spanning_trees_add_equations(ConnectionSets *sets)
{
    const Model *model = sets->model;
    uint32_t count = model->graph_nodes.count;
    if (!count)
        return;
    SpanningForest forest = {
        .visitor = {sets->ir, sets->scratch, HAS_SPECIAL, check_rooted, {0}},
        .sets = sets,
        .nodes = model->graph_nodes.items,
        .count = count,
        .vertices = ARENA_ARRAY(sets->scratch, ForestVertex, count + 1),
        .trees = partition_new(sets->scratch, count + 1),
        .facts = sets->result->facts,
    };
    forest.facts->is_root = ARENA_ARRAY(sets->arena, bool, count);
    forest.facts->is_rooted = ARENA_ARRAY(sets->arena, bool, count);

    VEC_EACH (fact, model->graph_facts)
        if (fact->kind == GRAPH_BRANCH)
            add_branch(&forest, fact);
    choose_roots(&forest);
    add_connects(&forest);
    orient_branches(&forest);
    check_equations(&forest, model->equations);
    check_equations(&forest, model->initial_equations);
}
