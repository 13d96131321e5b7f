#include "shorthand.h"

#include "ir/search.h"

#include <float.h>

START_TEST(equal_trees_have_equal_ids)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), first = MUL(x, REAL(2));
    for (int i = 3; i < 5000; i++) /* the table grows several times */
        ck_assert_uint_ne(MUL(x, REAL(i)), first);
    ck_assert_uint_eq(MUL(x, REAL(2)), first);
    ck_assert_uint_eq(REAL(-0.0), REAL(0));
    ck_assert_uint_ne(REAL(1), EXPR_ONE);
    ck_assert_uint_eq(OP(LESS, INT(1), REAL(2)), EXPR_TRUE);
}

START_TEST(a_copy_grows_apart)
{
    Ir *original = ir_new(unit_arena()), *ir = original;
    ExprId x = VARIABLE("x"), sine = OP(SIN, x);
    ir = ir_copy(unit_arena(), original);
    ck_assert_uint_eq(OP(SIN, x), sine);
    VarId var = expr_accessed(ir, x);
    assert_prints(expr_variable(ir, ir_companion(ir, var, COMPANION_DER)), "der(x)");
    ck_assert_uint_eq(ir_variable(original, var)->companions[COMPANION_DER], VAR_NONE);
    ck_assert_uint_eq(original->exprs.count + 1, ir->exprs.count);
}

START_TEST(slots_and_elements_correspond)
{
    Ir *ir = ir_new(unit_arena());
    VARIABLE("empty", .rank = 1, .sizes = IDS(0));
    ExprId m = VARIABLE("m", .rank = 2, .sizes = IDS(2, 3));
    VarId der = ir_companion(ir, expr_accessed(ir, m), COMPANION_DER);
    ck_assert_uint_eq(ir_expr_slot(ir, AT(AT(m, INT(2)), INT(1))), 4);
    ck_assert_uint_eq(ir_expr_slot(ir, AT(AT(m, INT(1)), INT(4))), NO_INDEX);
    ck_assert_uint_eq(ir_expr_slot(ir, AT(m, INT(1))), NO_INDEX);
    assert_prints(ir_slot_expr(ir, 1), "m[1,1]");
    ck_assert_str_eq(ir_slot_name(unit_arena(), ir, ir_variable(ir, der)->slot + 5), "der(m[2,3])");
}

START_TEST(sums_simplify)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y");
    assert_prints(SUM(x, INT(2), y, NEG(x), REAL(-5)), "-3 + y");
    assert_prints(SUM(x, x, NEG(y), NEG(x), NEG(y)), "x - y - y");
    assert_prints(SUM(NEG(x), NEG(x), x, x, x), "x");
    assert_prints(SUM(x, SUM(y, x)), "x + (y + x)");
    ck_assert_uint_eq(expr_subtract(ir, SUM(x, y), SUM(x, y)), REAL(0));
    ck_assert_uint_eq(expr_sum(ir, NULL, 0), EXPR_ZERO);
}

START_TEST(products_and_logic_simplify)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y"), b = VARIABLE("b", .type = TYPE_BOOLEAN);
    ck_assert_uint_eq(MUL(EXPR_ZERO, x), REAL(0));
    ck_assert_uint_eq(MUL(NEG(x), NEG(y)), MUL(x, y));
    ck_assert_uint_eq(DIV(NEG(x), y), NEG(DIV(x, y)));
    ck_assert_uint_eq(DIV(OP(POWER, x, EXPR_ONE), REAL(-1)), NEG(x));
    ck_assert_uint_eq(OP(POWER, x, EXPR_ZERO), REAL(1));
    ck_assert_uint_eq(OP(AND, b, OP(NOT, b)), EXPR_FALSE);
    ck_assert_uint_eq(OP(OR, EXPR_FALSE, OP(NOT, OP(NOT, b))), b);
    ck_assert_uint_eq(expr_if(ir, b, x, x), x);
    ck_assert_int_eq(ir_expr(ir, expr_if(ir, b, EXPR_ONE, x)).type, TYPE_REAL);
    assert_prints(OP(EQUAL, x, x), "x == x");
}

START_TEST(faults_and_effects_stay)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), draw = expr_service(ir, 0, TYPE_REAL, NULL, 0);
    assert_prints(DIV(EXPR_ZERO, EXPR_ZERO), "0 / 0");
    assert_prints(OP(POWER, REAL(-8), REAL(0.5)), "(-8)^0.5");
    assert_prints(AT(ARRAY(x, x), INT(3)), "{x, x}[3]");
    assert_prints(SUM(draw, NEG(draw), MUL(EXPR_ZERO, draw)),
                  "service0() - service0() + 0 * service0()");
    ck_assert(ir_expr(ir, OP(POWER, x, REAL(1.5))).traits & MAY_FAIL);
    ck_assert(ir_expr(ir, OP(POWER, x, INT(-2))).traits & MAY_FAIL);
    ck_assert(!(ir_expr(ir, DIV(OP(POWER, x, INT(2)), INT(3))).traits & MAY_FAIL));
}

/* The numbers are the examples of the specification, 3.7.2. */
START_TEST(builtins_fold)
{
    Ir *ir = ir_new(unit_arena());
    ck_assert_double_eq_tol(ir_expr(ir, OP(MOD, REAL(-3), REAL(1.4))).number, 1.2, 1e-12);
    ck_assert_double_eq_tol(ir_expr(ir, OP(REM, REAL(-3), REAL(1.4))).number, -0.2, 1e-12);
    ck_assert_uint_eq(OP(DIV, INT(-7), INT(2)), INT(-3));
    ExprId text = OP(FORMAT, REAL(12.3456789), expr_string(ir, ".3f"));
    assert_prints(OP(CONCATENATE, OP(PAD, text, INT(8), EXPR_TRUE), text), "\"12.346  12.346\"");
    assert_prints(OP(FORMAT, INT(255), expr_string(ir, "04x")), "\"00ff\"");
    assert_prints(OP(FORMAT, REAL(1.5), expr_string(ir, "d")), "String(1.5, \"d\")");
    assert_prints(OP(FORMAT, INT(1), expr_string(ir, "s")), "String(1, \"s\")");
}

START_TEST(arrays_simplify)
{
    Ir *ir = ir_new(unit_arena());
    ExprId a = VARIABLE("a", .rank = 1, .sizes = IDS(20)), i = LOCAL("i", INTEGER, 0);
    ExprId scaled = expr_tabulate(ir, i, INT(20), MUL(i, AT(a, i)));
    ck_assert_uint_eq(expr_tabulate(ir, i, INT(20), AT(a, i)), a);
    assert_prints(AT(scaled, INT(7)), "7 * a[7]");
    assert_prints(AT(scaled, INT(21)), "{i * a[i] for i in 1:20}[21]");
    assert_prints(expr_tabulate(ir, i, INT(2), AT(scaled, i)), "{a[1], 2 * a[2]}");
    assert_prints(expr_size(ir, ARRAY(scaled, a), 1), "20");
    assert_prints(expr_reduce(ir, REDUCE_PRODUCT, i, INT(5), i), "120");
    ck_assert_uint_eq(expr_reduce(ir, REDUCE_MAX, i, EXPR_ZERO, AT(a, i)), REAL(-DBL_MAX));
}

START_TEST(iterators_hide_and_do_not_capture)
{
    Ir *ir = ir_new(unit_arena());
    ExprId i = LOCAL("i", INTEGER, 0), k = LOCAL("k", INTEGER, 0);
    ExprId sum = expr_reduce(ir, REDUCE_SUM, k, k, MUL(i, k));
    assert_prints(substitute(ir, sum, &k, IDS(INT(20)), 1), "sum(i * k for k in 1:20)");
    ExprId crossed = substitute(ir, sum, &i, &k, 1);
    assert_prints(substitute(ir, crossed, &k, IDS(INT(3)), 1), "18");
    assert_prints(substitute(ir, sum, IDS(i, k), IDS(INT(2), INT(4)), 2), "20");
}

/* As a tree this has 2^200 leaves. */
START_TEST(walks_pass_shared_nodes_once)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), other = LOCAL("other", REAL, 0), u = LOCAL("u", REAL, 0), tower = u;
    for (int i = 0; i < 200; i++)
        tower = MUL(tower, tower);
    ck_assert(!expr_contains(ir, tower, other));
    ck_assert(expr_contains(ir, substitute(ir, tower, &u, &x, 1), x));
    ck_assert_uint_eq(substitute(ir, tower, &u, IDS(REAL(-1)), 1), REAL(1));
    ck_assert_uint_eq(strlen(expr_excerpt(unit_arena(), ir, tower)), 103);
}

START_TEST(assignments_inline)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x");
    ExprId u = LOCAL("u", REAL, 0), t = LOCAL("t", REAL, 0), y = LOCAL("y", REAL, 0);
    FunctionId f = define(ir, "f", LIST(u), LIST(y),
                          BODY(ASSIGN(t, OP(SIN, u)), ASSIGN(t, MUL(t, u)), ASSIGN(y, NEG(t))));
    assert_prints(function_inline(ir, expr_call(ir, f, &x), 0), "-sin(x) * x");
    FunctionId unset = define(ir, "unset", LIST(u), LIST(y), BODY(ASSIGN(y, SUM(t, u))));
    ck_assert_uint_eq(function_inline(ir, expr_call(ir, unset, &x), 0), EXPR_NONE);
}

static ExprId fold_booleans(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    return node.kind == EXPR_VARIABLE && node.type == TYPE_BOOLEAN ? EXPR_FALSE : EXPR_NONE;
}

START_TEST(rewriting_drops_dead_branches)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), b = VARIABLE("b", .type = TYPE_BOOLEAN);
    StatementList list = {0};
    statements_add_if(ir, &list, (Span){0}, b, BODY(ASSIGN(x, REAL(1))),
                      BODY(ASSIGN(x, expr_if(ir, b, x, REAL(2)))));
    Rewriter rewriter = {ir, unit_arena(), HAS_VARIABLE, fold_booleans, {0}};
    Text text = {.arena = unit_arena()};
    print_statements(&text, ir, rewrite_statements(&rewriter, list), 0);
    ck_assert_str_eq(text_string(&text), "x := 2;\n");
}

static bool is_sine(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_BUILTIN && node.index == BUILTIN_SIN;
}

START_TEST(searches_see_each_node_that_has_the_traits)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y"), wave = MUL(x, OP(SIN, SUM(x, y)));
    ck_assert(expr_any(unit_arena(), ir, wave, HAS_VARIABLE, is_sine));
    ck_assert(!expr_any(unit_arena(), ir, wave, HAS_LOCAL, is_sine));
    ck_assert(!expr_any(unit_arena(), ir, MUL(x, y), HAS_VARIABLE, is_sine));
    ck_assert(statements_any(unit_arena(), ir, BODY(ASSIGN(y, wave)), HAS_VARIABLE, is_sine));
    IndexList variables = {0};
    expr_list_variables(unit_arena(), ir, wave, &variables);
    ck_assert_uint_eq(variables.count, 2);
}

UNIT_SUITE("ir", searches_see_each_node_that_has_the_traits, equal_trees_have_equal_ids,
           a_copy_grows_apart, slots_and_elements_correspond, sums_simplify,
           products_and_logic_simplify, faults_and_effects_stay, builtins_fold, arrays_simplify,
           iterators_hide_and_do_not_capture, walks_pass_shared_nodes_once, assignments_inline,
           rewriting_drops_dead_branches)
