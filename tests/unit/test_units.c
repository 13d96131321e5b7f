#include "dae/units/unit.h"
#include "dae/units/units.h"
#include "shorthand.h"

static const char *respelled(const char *text)
{
    Unit unit;
    return unit_parse(text, &unit) ? unit_to_text(unit_arena(), unit) : "?";
}

START_TEST(units_are_read_by_the_grammar)
{
    static const char *const cases[][2] = {
        {"kg.m.s-2", "N"}, {"V/A", "Ohm"},      {"(J/kg)/K", "m2/(s2.K)"},
        {"1/rad", "1"},    {"mm2", "1e-06 m2"}, {"kW.h", "3.6e+06 J"},
        {"min", "60 s"},   {"daN", "10 N"},     {"cd", "cd"},
        {"degC", "K"},     {"Hz", "1/s"},       {"mg", "1e-06 kg"},
        {"", "?"},         {"Nm", "?"},         {"m/s/s", "?"},
        {"m/s^2", "?"},    {"(m", "?"},         {"k", "?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(respelled(cases[i][0]), cases[i][1]);
}

static const char *warning(Ir *ir, ExprId left, ExprId right)
{
    Model model = {.ir = ir};
    VEC_PUSH(unit_arena(), model.equations, (Equation){.left = left, .right = right});
    Diags diags = {.arena = unit_arena()};
    units_check(&model, &diags);
    return diags.list.count ? diags.list.items[0].text + strlen("the units disagree: ") : "";
}

START_TEST(disagreement_shows_both_units)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x", .unit = "m"), v = VARIABLE("v", .unit = "m/s");
    ExprId k = VARIABLE("k", .unit = "N/m"), b = VARIABLE("b", .type = TYPE_BOOLEAN);
    ck_assert_str_eq(warning(ir, SPECIAL(DER, REAL, v), NEG(MUL(k, x))),
                     "'der(v)' is in m/s2, but '-k * x' is in N");
    ck_assert_str_eq(warning(ir, REAL(0), SUM(REAL(2), x, v)), "'x' is in m, but 'v' is in m/s");
    ck_assert_str_eq(warning(ir, b, OP(LESS, v, x)), "'v' is in m/s, but 'x' is in m");
    ck_assert_str_eq(warning(ir, x, expr_if(ir, b, v, x)), "'x' is in m, but 'v' is in m/s");
    ExprId t = expr_variable(ir, VAR_TIME);
    ck_assert_str_eq(warning(ir, x, t), "'x' is in m, but 'time' is in s");
    VARIABLE("gap", .unit = "mm", .binding = x);
    ck_assert_str_eq(warning(ir, x, x), "'gap' is in mm, but 'x' is in m");
}

START_TEST(what_may_be_right_passes)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x", .unit = "m"), v = VARIABLE("v", .unit = "m/s");
    ExprId w = VARIABLE("w", .unit = "rad/s"), b = VARIABLE("b", .type = TYPE_BOOLEAN);
    ck_assert_str_eq(warning(ir, v, OP(SQRT, OP(POWER, MUL(w, x), INT(2)))), "");
    ck_assert_str_eq(warning(ir, v, MUL(REAL(3), x)), "");
    ck_assert_str_eq(warning(ir, v, MUL(VARIABLE("bare"), x)), "");
    ck_assert_str_eq(warning(ir, expr_if(ir, b, x, REAL(0)), expr_if(ir, b, REAL(0), v)), "");
    ck_assert_str_eq(warning(ir, v, DIV(x, REAL(1))), "");
    ExprId t = expr_variable(ir, VAR_TIME);
    ck_assert_str_eq(warning(ir, VARIABLE("plain"), SUM(MUL(t, t), t)), "");
}

UNIT_SUITE("units", units_are_read_by_the_grammar, disagreement_shows_both_units,
           what_may_be_right_passes)
