#include "unit.h"

#include "api/run.h"
#include "runtime/variation.h"

typedef struct {
    mm_model *model;
    mm_run *run;
    Variation *variation;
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

    Run *run = subject.run->run;
    const Plan *plan = run->stage->plan;
    Slot causes[] = {SLOT_TIME, slot_named(plan->ir, "a"), slot_named(plan->ir, "b"),
                     slot_named(plan->ir, "k")};
    Slot effects[3];
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        effects[i] = plan->states.items[i].derivative;
    FunctionId entry = plan->derivatives;
    subject.variation = variation_new(run, (IndexList){&entry, 1, 1}, (SlotList){causes, 4, 4},
                                      (SlotList){effects, 3, 3});
    return subject;
}

/* There root = 1 and p = (b + time) / (a + 1). */
static void check_columns(Subject subject, double tolerance)
{
    static const double expected[4][3] = {
        {1, 1.0 / 3, 0}, {6, -8.0 / 9, 12}, {3, 1.0 / 3, 1.0 / 12}, {8, 0, 0}};
    for (size_t cause = 0; cause < 4; cause++) {
        double direction[4] = {0}, changes[3];
        direction[cause] = 1;
        ck_assert(variation_apply(subject.variation, direction, changes));
        for (size_t effect = 0; effect < 3; effect++)
            ck_assert_double_eq_tol(changes[effect], expected[cause][effect], tolerance);
    }
    mm_run_free(subject.run);
    mm_model_free(subject.model);
}

START_TEST(loops_and_algorithms_are_differentiated_exactly)
{
    Subject subject = subject_of("opaque = false");
    ck_assert_ptr_null(variation_obstacle(subject.variation));
    check_columns(subject, 2e-11);
}

START_TEST(an_external_function_takes_differences)
{
    Subject subject = subject_of("opaque = true");
    ck_assert_ptr_nonnull(strstr(variation_obstacle(subject.variation), "cubeRoot"));
    check_columns(subject, 1e-6);
}

UNIT_SUITE("variation", loops_and_algorithms_are_differentiated_exactly,
           an_external_function_takes_differences)
