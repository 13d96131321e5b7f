/* Derivatives are taken by a local `x`, and run against closed forms and central differences. */
#include "codegen/codegen.h"
#include "ir/differentiate.h"
#include "shorthand.h"

#include <math.h>

static Differentiator by(Ir *ir, ExprId x, bool in_time)
{
    Differentiator d = {.ir = ir, .scratch = unit_arena(), .in_time = in_time};
    map_put(d.scratch, &d.done, x, REAL(1));
    return d;
}

static ExprId derivative(Ir *ir, ExprId id, ExprId x, bool in_time)
{
    Differentiator d = by(ir, x, in_time);
    ExprId result = differentiate(&d, id);
    ck_assert_msg(result, "%s", d.obstacle);
    return result;
}

static double value_at(Ir *ir, ExprId id, ExprId x, double point)
{
    Diags diags = {.arena = unit_arena()};
    ExprId closed = substitute(ir, id, &x, IDS(REAL(point)), 1);
    ExprId value = evaluator_run(evaluator_new(unit_arena(), ir, &diags), closed, (Span){0});
    ck_assert_msg(value, "%s", diags.list.items[0].text);
    return ir_expr(ir, value).number;
}

/* The first three, each against differences of the one before. */
static void check_derivatives(Ir *ir, ExprId id, ExprId x, double point)
{
    const double h = 1e-5;
    for (int order = 1; order <= 3; order++) {
        double expected = (value_at(ir, id, x, point + h) - value_at(ir, id, x, point - h)) / 2 / h;
        ExprId next = derivative(ir, id, x, false);
        double found = value_at(ir, next, x, point);
        ck_assert_msg(fabs(found - expected) < 1e-6 * (1 + fabs(expected)), "%s: %g, not %g",
                      expr_excerpt(unit_arena(), ir, id), found, expected);
        id = next;
    }
}

START_TEST(every_builtin_matches_differences)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0);
    ExprId operands[] = {MUL(x, x), SUM(x, REAL(-0.45))};
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        const BuiltinInfo *info = builtin_info(builtin);
        if (info->yields == YIELDS_REAL || info->yields == YIELDS_WIDEST) {
            check_derivatives(ir, expr_builtin(ir, builtin, operands), x, 0.7);
            check_derivatives(ir, expr_builtin(ir, builtin, operands), x, -0.6);
        }
    }
}

START_TEST(powers_are_regular_at_zero)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0), n = LOCAL("n", REAL, 0);
    ExprId slope = derivative(ir, OP(POWER, x, n), x, false);
    ExprId curvature = derivative(ir, slope, x, false);
    ck_assert_double_eq(value_at(ir, substitute(ir, curvature, &x, IDS(REAL(0)), 1), n, 1), 0);
    ck_assert_double_eq(value_at(ir, derivative(ir, OP(POWER, REAL(0), x), x, false), x, 2), 0);
}

START_TEST(reductions_match_differences)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0), i = LOCAL("i", INTEGER, 0);
    ExprId term = SUM(OP(SIN, MUL(i, x)), REAL(1.5));
    for (Reduction reduction = REDUCE_SUM; reduction <= REDUCE_MAX; reduction++)
        check_derivatives(ir, expr_reduce(ir, reduction, i, INT(9), term), x, 0.7);
}

static Statement loop(ExprId iterator, ExprId last, StatementList body)
{
    return (Statement){.kind = STATEMENT_FOR, .loop = {iterator, EXPR_ONE, EXPR_ONE, last, body}};
}

/* `carry` varies only from the second turn on, and `w` is overwritten from its own old value. */
START_TEST(loops_and_arrays_match_differences)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0), v = LOCAL("v", REAL, 1), c = LOCAL("c", REAL, 0);
    ExprId w = LOCAL("w", REAL, 1), carry = LOCAL("carry", REAL, 0), y = LOCAL("y", REAL, 0);
    ExprId i = LOCAL("i", INTEGER, 0);
    StatementList turn =
        BODY(ASSIGN(y, SUM(y, MUL(carry, c))), ASSIGN(AT(w, i), MUL(OP(EXP, AT(w, i)), AT(v, i))),
             ASSIGN(AT(w, i), MUL(AT(w, i), AT(w, i))), ASSIGN(carry, AT(w, i)));
    FunctionId f = define(
        ir, "f", LIST(v, c), LIST(y),
        BODY(ASSIGN(w, expr_fill_like(ir, v, REAL(0.5))), loop(i, expr_size(ir, v, 0), turn)));
    check_derivatives(ir, CALL(f, ARRAY(OP(SIN, x), REAL(2), x, x), REAL(3)), x, 0.7);
    check_derivatives(ir, CALL(f, ARRAY(REAL(1), REAL(2)), MUL(x, x)), x, 0.7);
}

/* (count, power) = f(u, n), with power = u^n. */
static FunctionId define_power(Ir *ir)
{
    ExprId u = LOCAL("u", REAL, 0), n = LOCAL("n", INTEGER, 0);
    ExprId count = LOCAL("count", INTEGER, 0), power = LOCAL("power", REAL, 0);
    FunctionId f = define(ir, "f", LIST(u, n), LIST(count, power), BODY(ASSIGN(power, REAL(1))));
    Statement recur = {.kind = STATEMENT_CALL,
                       .call = {expr_call(ir, f, IDS(u, SUM(n, INT(-1)))), LIST(count, power)}};
    statements_add_if(ir, &ir_function(ir, f)->body, (Span){0}, OP(GREATER, n, EXPR_ZERO),
                      BODY(recur, ASSIGN(power, MUL(power, u))), (StatementList){0});
    return f;
}

START_TEST(recursion_matches_the_closed_form)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0);
    ExprId power = expr_output(ir, expr_call(ir, define_power(ir), IDS(x, INT(5))), 1, NULL);
    ExprId slope = derivative(ir, power, x, true);
    ck_assert_double_eq(value_at(ir, slope, x, 2), 5 * 16);
    ck_assert_double_eq(value_at(ir, derivative(ir, slope, x, true), x, 2), 20 * 8);

    Ir *copy = ir_copy(unit_arena(), ir);
    ck_assert_uint_eq(derivative(copy, power, x, true), slope);
    ck_assert_uint_eq(copy->functions.count, ir->functions.count);
}

static FunctionId define_external(Ir *ir, const char *name, uint32_t input_count)
{
    static const External nothing = {.symbol = "nothing"};
    ExprList inputs = {0};
    while (inputs.count < input_count)
        VEC_PUSH(unit_arena(), inputs, LOCAL("u", REAL, 0));
    return define(ir, name, inputs, LIST(LOCAL("y", REAL, 0)),
                  BODY((Statement){.kind = STATEMENT_EXTERNAL, .external = &nothing}));
}

static void annotate(Ir *ir, FunctionId function, DerivativeRule rule)
{
    VEC_PUSH(ir->arena, ir_function(ir, function)->derivatives, rule);
}

static const char *obstacle(Ir *ir, ExprId id, ExprId x, bool in_time)
{
    Differentiator d = by(ir, x, in_time);
    ck_assert_uint_eq(differentiate(&d, id), EXPR_NONE);
    return d.obstacle;
}

START_TEST(the_first_annotation_that_holds_is_used)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0);
    FunctionId f = define_external(ir, "f", 2);
    const DerivativeInput zero[] = {{.is_passed = true}, {.must_be_constant = true}};
    const DerivativeInput omitted[] = {{.is_passed = true}, {0}};
    annotate(ir, f, (DerivativeRule){define_external(ir, "zero", 3), 1, zero});
    annotate(ir, f, (DerivativeRule){define_external(ir, "omitted", 3), 1, omitted});
    assert_prints(derivative(ir, CALL(f, x, REAL(2)), x, false), "zero(x, 2, 1)");
    assert_prints(derivative(ir, CALL(f, x, x), x, true), "omitted(x, x, 1)");
    ck_assert_str_eq(obstacle(ir, CALL(f, x, x), x, false), "the external function 'f'");
    ck_assert_uint_eq(derivative(ir, CALL(f, REAL(1), REAL(2)), x, true), EXPR_ZERO);
}

START_TEST(higher_orders_follow_only_from_lower_ones)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0);
    const DerivativeInput all[] = {{true, false}, {true, false}, {true, false}};
    FunctionId chain[4];
    for (uint32_t i = 0; i < 4; i++)
        chain[i] = define_external(ir, text_format(unit_arena(), "f%u", i), i + 1);
    for (uint32_t i = 0; i < 3; i++)
        annotate(ir, chain[i], (DerivativeRule){chain[i + 1], i + 1, all});

    ExprId first = derivative(ir, CALL(chain[0], OP(SIN, x)), x, true);
    ExprId third = derivative(ir, derivative(ir, first, x, true), x, true);
    assert_prints(third, "f3(sin(x), cos(x), -sin(x), -cos(x))");
    ck_assert_str_eq(obstacle(ir, first, x, false), "the external function 'f1'");
    ck_assert_str_eq(obstacle(ir, CALL(chain[1], x, x), x, true), "the external function 'f1'");
}

START_TEST(an_obstacle_holds_for_all_who_call_back)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0), u = LOCAL("u", REAL, 0), y = LOCAL("y", REAL, 0);
    FunctionId f = define(ir, "f", LIST(u), LIST(y), (StatementList){0});
    FunctionId g = define(ir, "g", LIST(u), LIST(y), BODY(ASSIGN(y, CALL(f, u))));
    FunctionId h = define_external(ir, "h", 1);
    ir_function(ir, f)->body = BODY(ASSIGN(y, SUM(CALL(g, u), CALL(h, u))));
    ck_assert_str_eq(obstacle(ir, CALL(f, x), x, true), "the external function 'h'");
    ck_assert_str_eq(obstacle(ir, CALL(g, x), x, true), "the external function 'h'");
}

START_TEST(specials_have_their_own_rules)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = LOCAL("x", REAL, 0);
    assert_prints(derivative(ir, SPECIAL(HOMOTOPY, REAL, OP(SIN, x), x), x, true),
                  "homotopy(cos(x), 1)");
    assert_prints(derivative(ir, SPECIAL(EVENT, REAL, OP(FLOOR, x)), x, true), "0");
    ExprId late = SPECIAL(DELAY, REAL, OP(SIN, x), REAL(1), REAL(1));
    assert_prints(derivative(ir, late, x, true), "delay(if initial() then 0 else cos(x), 1, 1)");
}

START_TEST(a_partial_derivative_is_a_function)
{
    Ir *ir = ir_new(unit_arena());
    ExprId a = LOCAL("a", REAL, 0), b = LOCAL("b", REAL, 0), y = LOCAL("y", REAL, 0);
    FunctionId f = define(ir, "f", LIST(a, b), LIST(y), BODY(ASSIGN(y, MUL(a, MUL(b, b)))));
    const char *why;
    FunctionId by_b = differentiate_by_input(ir, f, 1, &why);
    FunctionId by_both = differentiate_by_input(ir, by_b, 0, &why);
    ck_assert_double_eq(value_at(ir, CALL(by_b, REAL(3), b), b, 5), 30);
    ck_assert_double_eq(value_at(ir, CALL(by_both, REAL(3), b), b, 5), 10);
}

UNIT_SUITE("differentiate", every_builtin_matches_differences, powers_are_regular_at_zero,
           reductions_match_differences, loops_and_arrays_match_differences,
           recursion_matches_the_closed_form, the_first_annotation_that_holds_is_used,
           higher_orders_follow_only_from_lower_ones, an_obstacle_holds_for_all_who_call_back,
           specials_have_their_own_rules, a_partial_derivative_is_a_function)
