/* The verifiers of dae/ accept what the passes make, and each of them notices a result that has
 * been broken. */
#include "dae/dae.h"
#include "dae/verify.h"
#include "shorthand.h"

#include <string.h>

static void assert_fault(const char *fault, const char *words)
{
    ck_assert_msg(fault && strstr(fault, words), "expected '%s', got '%s'", words,
                  fault ? fault : "no fault");
}

static Equation equate(ExprId left, ExprId right)
{
    return (Equation){.type = TYPE_REAL, .owner = "", .left = left, .right = right};
}

/* Returns the complete matching of these three rows, of which the last two are a loop:
 *
 *     a = time,   b + c = a,   b * c = 1 */
static Matching *matched_system(void)
{
    Ir *ir = ir_new(unit_arena());
    Diags *diags = ARENA_NEW(unit_arena(), Diags);
    diags->arena = unit_arena();
    ExprId a = VARIABLE("a"), b = VARIABLE("b"), c = VARIABLE("c");
    const Equation equations[] = {equate(a, expr_variable(ir, VAR_TIME)), equate(SUM(b, c), a),
                                  equate(MUL(b, c), REAL(1))};
    EquationSystem *system = system_new(unit_arena(), ir, NULL, diags);
    for (size_t i = 0; i < COUNT_OF(equations); i++)
        system_add(system, &equations[i]);
    Matching *matching = matching_new(unit_arena(), system);
    const ExprId unknowns[] = {a, b, c};
    for (size_t i = 0; i < COUNT_OF(unknowns); i++)
        matching_add_unknown(matching, ir_expr_slot(ir, unknowns[i]));
    ck_assert_uint_eq(matching_maximize(matching).count, 0);
    return matching;
}

START_TEST(two_rows_must_not_share_an_unknown)
{
    Matching *matching = matched_system();
    ck_assert_ptr_null(matching_fault(matching));
    matching_pair(matching, 2, matching->slot_of.items[1]);
    assert_fault(matching_fault(matching), "belongs to another row");
}
END_TEST

START_TEST(a_row_must_read_its_unknown)
{
    Matching *matching = matched_system();
    Slot first = matching->slot_of.items[0], last = matching->slot_of.items[2];
    matching_pair(matching, 0, last);
    matching_pair(matching, 2, first);
    assert_fault(matching_fault(matching), "cannot be solved for");
}
END_TEST

START_TEST(only_an_exempt_row_may_lack_an_unknown)
{
    Matching *matching = matched_system();
    uint32_t row = 2;
    matching->row_of.items[matching->slot_of.items[row]] = NO_INDEX;
    matching->slot_of.items[row] = NO_INDEX;
    ck_assert_ptr_null(complete_matching_fault(unit_arena(), matching, LIST(row)));
    assert_fault(complete_matching_fault(unit_arena(), matching, (IndexList){0}), "no unknown");
}
END_TEST

START_TEST(a_block_must_follow_what_it_reads)
{
    DependencyGraph graph = dependency_graph_new(unit_arena(), matched_system());
    IndexList rows = LIST(2, 1, 0);
    Groups sorted = blt_sort(&graph, unit_arena(), rows);
    ck_assert_uint_eq(sorted.ends.count, 2);
    ck_assert_uint_eq(sorted.members.items[0], 0);
    ck_assert_ptr_null(blt_fault(unit_arena(), &graph, rows, &sorted));

    Groups loop_first = {.ends = LIST(2, 3), .members = LIST(1, 2, 0)};
    assert_fault(blt_fault(unit_arena(), &graph, rows, &loop_first), "a later block");
    Groups loop_cut = {.ends = LIST(1, 2, 3), .members = LIST(0, 1, 2)};
    assert_fault(blt_fault(unit_arena(), &graph, rows, &loop_cut), "a later block");
    Groups repeated = {.ends = LIST(1, 3), .members = LIST(0, 1, 1)};
    assert_fault(blt_fault(unit_arena(), &graph, rows, &repeated), "each row once");
}
END_TEST

START_TEST(tearing_must_compute_each_unknown_once)
{
    const Matching *matching = matched_system();
    SlotList unknowns = LIST(matching->slot_of.items[1], matching->slot_of.items[2]);
    LoopIncidence loop = loop_incidence(unit_arena(), matching->system, LIST(1, 2), unknowns);
    const TearingPreference preferences[] = {TEAR_IF_USEFUL, TEAR_IF_USEFUL};
    Tearing tearing = tear_loop(unit_arena(), &loop, preferences);
    ck_assert_uint_eq(tearing.variables.count, 1);
    ck_assert_uint_eq(tearing.residual_rows.items[0], 2);
    ck_assert_ptr_null(tearing_fault(unit_arena(), &loop, &tearing));

    tearing.steps.items[0].slot = tearing.variables.items[0];
    assert_fault(tearing_fault(unit_arena(), &loop, &tearing), "already known");
    tearing.variables.count = 0;
    assert_fault(tearing_fault(unit_arena(), &loop, &tearing), "each unknown once");
}
END_TEST

/* Returns a copy of the plan for der(x) = y, y + sin(y) = x, which has a state and a loop. */
static Plan sound_plan(void)
{
    Ir *ir = ir_new(unit_arena());
    Model *model = ARENA_NEW(unit_arena(), Model);
    model->ir = ir;
    ExprId x = VARIABLE("x", .start = REAL(1), .fixed = EXPR_TRUE), y = VARIABLE("y");
    VEC_PUSH(unit_arena(), model->equations, equate(SPECIAL(DER, REAL, x), y));
    VEC_PUSH(unit_arena(), model->equations, equate(SUM(y, OP(SIN, y)), x));
    Diags diags = {.arena = unit_arena()};
    const Dae *dae = dae_prepare(unit_arena(), model, &diags);
    const Plan *plan = dae_plan(unit_arena(), dae, ir, &(Structure){0}, &diags);
    ck_assert_ptr_nonnull(plan);
    ck_assert_ptr_null(plan_fault(unit_arena(), plan));
    return *plan;
}

START_TEST(a_plan_must_have_sound_states)
{
    Plan plan = sound_plan();
    plan.structure.dummies = LIST(plan.states.items[0].derivative);
    assert_fault(plan_fault(unit_arena(), &plan), "is a dummy derivative");

    plan = sound_plan();
    plan.states.items[0].derivative = plan.states.items[0].value;
    assert_fault(plan_fault(unit_arena(), &plan), "not its derivative");

    plan = sound_plan();
    plan.sparsity = (Sparsity){.starts = LIST(0, 1).items, .rows = LIST(1).items};
    assert_fault(plan_fault(unit_arena(), &plan), "pattern of the states");
}
END_TEST

START_TEST(a_plan_must_have_sound_tables)
{
    Plan plan = sound_plan();
    plan.loops.items[0].residuals.count = 0;
    assert_fault(plan_fault(unit_arena(), &plan), "one residual for each unknown");

    plan = sound_plan();
    plan.outputs = 0;
    assert_fault(plan_fault(unit_arena(), &plan), "is not listed");

    plan = sound_plan();
    plan.active.crossings = LIST(0);
    assert_fault(plan_fault(unit_arena(), &plan), "does not exist");
}
END_TEST

UNIT_SUITE("dae_verify", two_rows_must_not_share_an_unknown, a_row_must_read_its_unknown,
           only_an_exempt_row_may_lack_an_unknown, a_block_must_follow_what_it_reads,
           tearing_must_compute_each_unknown_once, a_plan_must_have_sound_states,
           a_plan_must_have_sound_tables)
