#include "dae/connect/connections.h"
#include "dae/dae.h"
#include "shorthand.h"

#define INSIDE(access) ((Port){.slot = ir_expr_slot(ir, access)})
#define OUTSIDE(access) ((Port){.slot = ir_expr_slot(ir, access), .is_outside = true})

static void connect(Model *model, Port a, Port b)
{
    Connection connection = {.a = a.slot, .b = b.slot};
    VEC_PUSH(unit_arena(), connection.links, (Link){a, b});
    VEC_PUSH(unit_arena(), model->connections, connection);
}

static Connections resolve(const Model *model)
{
    Connections connections;
    Diags diags = {.arena = unit_arena()};
    bool resolved = connections_resolve(unit_arena(), model, model->ir, &connections, &diags);
    ck_assert_msg(resolved, "%s", diags.list.items[0].text);
    return connections;
}

static const char *equations_of(const Model *model)
{
    Text text = {.arena = unit_arena()};
    EquationList equations = resolve(model).equations;
    VEC_EACH (equation, equations)
        print_equation(&text, model->ir, equation, 0);
    return text_string(&text);
}

static void assert_refused(const Model *model, const char *message)
{
    Connections connections;
    Diags diags = {.arena = unit_arena()};
    ck_assert(!connections_resolve(unit_arena(), model, model->ir, &connections, &diags));
    ck_assert_ptr_nonnull(strstr(diags.list.items[0].text, message));
}

START_TEST(a_ring_of_connects_is_one_set)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    ExprId v = VARIABLE("v", .rank = 1, .sizes = IDS(3));
    ExprId i = VARIABLE("i", .rank = 1, .sizes = IDS(3), .flags = VAR_FLOW);
    for (int k = 0; k < 2; k++) {
        ExprId x = k ? i : v;
        connect(&model, INSIDE(AT(x, INT(1))), INSIDE(AT(x, INT(2))));
        connect(&model, OUTSIDE(AT(x, INT(3))), INSIDE(AT(x, INT(1))));
        connect(&model, INSIDE(AT(x, INT(2))), OUTSIDE(AT(x, INT(3))));
    }
    ck_assert_str_eq(equations_of(&model),
                     "v[1] = v[2];\nv[3] = v[1];\ni[1] + i[2] - i[3] = 0;\ni[3] = 0;\n");
    Connections connections = resolve(&model);
    assert_prints(connections_answer(&connections, ir, SPECIAL(CARDINALITY, INTEGER, INT(1))), "2");
    assert_prints(connections_answer(&connections, ir, SPECIAL(CARDINALITY, INTEGER, INT(9))), "0");
}

START_TEST(a_signal_has_one_source)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    Port a = INSIDE(VARIABLE("a.y")), b = INSIDE(VARIABLE("b.y")), sink = INSIDE(VARIABLE("c.u"));
    a.is_source = b.is_source = true;
    connect(&model, a, sink);
    connect(&model, sink, b);
    assert_refused(&model, "'a.y' and 'b.y' are connected, but each is a source");
}

/* Streams */

static ExprId add_stream(Ir *ir, const char *name, ExprId least_flow)
{
    ExprId flow = VARIABLE("m", .min = least_flow);
    return VARIABLE(name, .flags = VAR_STREAM, .flow = expr_accessed(ir, flow));
}

static void ask_in_stream(Ir *ir, ExprId stream)
{
    ir_companion(ir, expr_accessed(ir, stream), COMPANION_IN_STREAM);
}

START_TEST(pairs_of_streams_cross_over)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    ExprId inner = add_stream(ir, "inner", EXPR_NONE), port = add_stream(ir, "port", EXPR_NONE);
    ExprId other = add_stream(ir, "other", EXPR_NONE), alone = add_stream(ir, "alone", EXPR_NONE);
    connect(&model, INSIDE(inner), OUTSIDE(port));
    connect(&model, INSIDE(port), INSIDE(other));
    ask_in_stream(ir, inner);
    ask_in_stream(ir, alone);
    ck_assert_str_eq(equations_of(&model),
                     "port = inner;\ninStream(inner) = other;\ninStream(alone) = alone;\n");
}

typedef struct {
    Rewriter rewriter;
    const double *values;
} Point;

static ExprId put_value(Rewriter *rewriter, ExprId id)
{
    Slot slot = ir_expr_slot(rewriter->ir, id);
    return slot == NO_INDEX ? EXPR_NONE
                            : expr_real(rewriter->ir, ((Point *)rewriter)->values[slot]);
}

/* What the first of four receives. The others carry 10, 20 and 90, and the last is a sensor. */
static double mixture(double second_flow, double third_flow)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    ExprId first = add_stream(ir, "h", EXPR_NONE);
    for (int i = 0; i < 3; i++)
        connect(&model, INSIDE(first), INSIDE(add_stream(ir, "h", i == 2 ? REAL(0) : EXPR_NONE)));
    ask_in_stream(ir, first);
    const double values[] = {0, -second_flow - third_flow, 5, second_flow, 10, third_flow, 20, 0,
                             90};
    Point point = {{ir, unit_arena(), HAS_VARIABLE, put_value, {0}}, values};
    return ir_expr(ir, rewrite(&point.rewriter, resolve(&model).equations.items[0].right)).number;
}

START_TEST(streams_mix_by_their_flows)
{
    ck_assert_double_eq(mixture(-1, -3), 17.5);
    ck_assert_double_eq(mixture(-1e-5, 2), 10);
    ck_assert_double_eq_tol(mixture(0, 0), 15, 1e-12);
    ck_assert_double_eq_tol(mixture(-1e-12, 0), 15, 1e-6);
}

/* The graph */

static Model graph_of(uint32_t count)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    ExprId a = LOCAL("a", REAL, 0), b = LOCAL("b", REAL, 0), gap = LOCAL("gap", REAL, 1);
    FunctionId constraint = define(ir, "equalityConstraint", LIST(a, b), LIST(gap),
                                   BODY(ASSIGN(gap, ARRAY(OP(SIN, SUM(a, NEG(b)))))));
    for (uint32_t i = 0; i < count; i++) {
        const char *name = text_format(unit_arena(), "r%u", i);
        ExprId field = VARIABLE(name);
        VEC_PUSH(unit_arena(), model.graph_nodes,
                 (GraphNode){name, {0}, LIST(field), constraint, 1});
    }
    return model;
}

static void state(Model *model, GraphFactKind kind, uint32_t a, uint32_t b_or_priority)
{
    VEC_PUSH(unit_arena(), model->graph_facts,
             (GraphFact){kind, {a, b_or_priority}, b_or_priority, {0}});
}

static void join(Model *model, uint32_t a, uint32_t b)
{
    Connection connection = {0};
    VEC_PUSH(unit_arena(), connection.graph_edges, (NodePair){a, b});
    VEC_PUSH(unit_arena(), model->connections, connection);
}

static bool holds(const Model *model, Special question, uint32_t node)
{
    Ir *ir = model->ir;
    Connections connections = resolve(model);
    ExprId asked = expr_special(ir, question, TYPE_BOOLEAN, IDS(INT(node)), 1);
    return connections_answer(&connections, ir, asked) == EXPR_TRUE;
}

START_TEST(a_loop_is_cut_once)
{
    Model model = graph_of(5);
    state(&model, GRAPH_POTENTIAL_ROOT, 2, 0);
    state(&model, GRAPH_ROOT, 0, 0);
    state(&model, GRAPH_BRANCH, 1, 2);
    state(&model, GRAPH_BRANCH, 3, 4);
    join(&model, 0, 1);
    join(&model, 0, 4);
    join(&model, 1, 4);
    join(&model, 2, 3);
    ck_assert_str_eq(equations_of(&model), "r0 = r1;\nr0 = r4;\nsin(r2 - r3) = 0;\n");
    ck_assert(holds(&model, SPECIAL_IS_ROOT, 0) && !holds(&model, SPECIAL_IS_ROOT, 2));
    ck_assert(holds(&model, SPECIAL_ROOTED, 1) && !holds(&model, SPECIAL_ROOTED, 3));
}

START_TEST(each_tree_has_one_root)
{
    Model model = graph_of(5);
    state(&model, GRAPH_ROOT, 0, 0);
    state(&model, GRAPH_ROOT, 1, 0);
    state(&model, GRAPH_POTENTIAL_ROOT, 2, 7);
    state(&model, GRAPH_POTENTIAL_ROOT, 3, 4);
    join(&model, 0, 1);
    join(&model, 2, 3);
    ck_assert_str_eq(equations_of(&model), "sin(r0 - r1) = 0;\nr2 = r3;\n");
    ck_assert(holds(&model, SPECIAL_IS_ROOT, 3) && !holds(&model, SPECIAL_IS_ROOT, 2));
}

START_TEST(wrong_graphs_are_refused)
{
    Model model = graph_of(2);
    Ir *ir = model.ir;
    state(&model, GRAPH_BRANCH, 0, 1);
    assert_refused(&model, "'r0' is not connected to any root");
    state(&model, GRAPH_ROOT, 0, 0);
    VEC_PUSH(unit_arena(), model.equations,
             (Equation){.presence = SPECIAL(ROOTED, BOOLEAN, INT(1))});
    assert_refused(&model, "exactly one Connections.branch that has 'r1'");
    state(&model, GRAPH_ROOT, 1, 0);
    assert_refused(&model, "ties it to another root");
    state(&model, GRAPH_BRANCH, 1, 0);
    assert_refused(&model, "closes a loop");
}

START_TEST(a_parameter_that_counts_connects_is_not_computed_again)
{
    Ir *ir = ir_new(unit_arena());
    Model model = {.ir = ir};
    Variable parameter = {.name = "a", .variability = VARIABILITY_PARAMETER, .binding = REAL(1)};
    ExprId a = expr_variable(ir, ir_add_variable(ir, &parameter));
    parameter.name = "b";
    parameter.binding = MUL(a, SPECIAL(CARDINALITY, INTEGER, INT(1)));
    ir_add_variable(ir, &parameter);

    Diags diags = {.arena = unit_arena()};
    const Dae *dae = dae_prepare(unit_arena(), &model, &diags);
    SlotValue change = {ir_expr_slot(ir, a), 2};
    FunctionId function;
    SlotValues changes = {&change, 1, 1};
    ck_assert(!dae_rebind(dae, ir, changes, changes, &function, &diags));
    ck_assert_ptr_nonnull(strstr(diags.list.items[0].text, "'a' cannot change during a run"));
}
END_TEST

UNIT_SUITE("connections", a_ring_of_connects_is_one_set, a_signal_has_one_source,
           pairs_of_streams_cross_over, streams_mix_by_their_flows, a_loop_is_cut_once,
           each_tree_has_one_root, wrong_graphs_are_refused,
           a_parameter_that_counts_connects_is_not_computed_again)
