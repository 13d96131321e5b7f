#include "unit.h"

#include "api/run.h"
#include "runtime/equations/directional.h"
#include "runtime/run.h"

typedef struct {
    mm_model *model;
    mm_run *run;
    DirectionalDerivative *derivative;
} Subject;

static Slot slot_named(const Ir *ir, const char *name)
{
    for (VarId var = VAR_TIME; var < ir->variables.count; var++)
        if (strcmp(ir_variable(ir, var)->name, name) == 0)
            return ir_variable(ir, var)->slot;
    ck_abort_msg("no variable %s", name);
}

/* The derivatives of a, b and c by time, a, b and k, at the start. */
static Subject subject_of(const char *modifier)
{
    Subject subject = {0};
    const char *modifiers[] = {modifier, NULL};
    double stop = 0;
    mm_model_options options =
        MM_MODEL_OPTIONS(.source = "tests/unit/models/Varied.mo", .modifiers = modifiers);
    ck_assert_int_eq(mm_model_new(&options, &subject.model), MM_OK);
    ck_assert_int_eq(mm_run_new(subject.model, &MM_RUN_OPTIONS(.stop_time = &stop), &subject.run),
                     MM_OK);
    ck_assert_int_eq(mm_run_simulate(subject.run), MM_OK);

    Equations *eq = subject.run->run->eq;
    const Plan *plan = eq->mode->plan;
    Slot inputs[] = {SLOT_TIME, slot_named(plan->ir, "a"), slot_named(plan->ir, "b"),
                     slot_named(plan->ir, "k")};
    Slot outputs[3];
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        outputs[i] = plan->states.items[i].derivative;
    subject.derivative =
        directional_new(eq, plan->derivatives, (SlotList){inputs, 4, 4}, (SlotList){outputs, 3, 3});
    return subject;
}

/* There root = 1 and p = (b + time) / (a + 1). */
static void check_columns(Subject subject, double tolerance)
{
    static const double expected[4][3] = {
        {1, 1.0 / 3, 0}, {6, -8.0 / 9, 12}, {3, 1.0 / 3, 1.0 / 12}, {8, 0, 0}};
    for (size_t input = 0; input < 4; input++) {
        double seed[4] = {0}, changes[3];
        seed[input] = 1;
        ck_assert(directional_apply(subject.derivative, seed, changes));
        for (size_t output = 0; output < 3; output++)
            ck_assert_double_eq_tol(changes[output], expected[input][output], tolerance);
    }
    mm_run_free(subject.run);
    mm_model_free(subject.model);
}

START_TEST(loops_and_algorithms_are_differentiated_exactly)
{
    Subject subject = subject_of("opaque = false");
    ck_assert_ptr_null(directional_obstacle(subject.derivative));
    check_columns(subject, 2e-11);
}

START_TEST(an_external_function_takes_differences)
{
    Subject subject = subject_of("opaque = true");
    ck_assert_ptr_nonnull(strstr(directional_obstacle(subject.derivative), "cubeRoot"));
    check_columns(subject, 1e-6);
}

UNIT_SUITE("directional", loops_and_algorithms_are_differentiated_exactly,
           an_external_function_takes_differences)
