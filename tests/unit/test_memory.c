/* Each model is translated and run again and again, with another allocation failing each time. What
 * leaks is for LeakSanitizer to find. With ALL_FAULTS in the environment every allocation has its
 * turn, and else an even share of them. */
#include "unit.h"

#include "../faults/scarcity.h"
#include "api/minimo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUICK_SHARE = 25
};

typedef struct {
    const char *source;
    double stop;
    mm_solver solver;
    mm_status status; /* with enough memory */
} Subject;

typedef struct {
    mm_reporter reporter;
    mm_row_sink rows;
    mm_status status;
    unsigned complaints; /* about memory */
    unsigned other_errors;
    uint64_t digest; /* of the rows */
    size_t allocations;
} Ending;

static void count_error(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    Ending *ending = (Ending *)self;
    if (diagnostic->severity == MM_ERROR)
        ++*(strstr(diagnostic->text, "memory") ? &ending->complaints : &ending->other_errors);
}

static bool digest_row(mm_row_sink *self, const mm_row *row)
{
    Ending *ending = (Ending *)((char *)self - offsetof(Ending, rows));
    const unsigned char *bytes = (const unsigned char *)row->values;
    for (size_t i = 0; i < row->count * sizeof *row->values; i++)
        ending->digest = 31 * ending->digest + bytes[i];
    return true;
}

static bool pass_event(mm_event_sink *self, const mm_event *event)
{
    (void)self, (void)event;
    return true;
}

static Ending attempt(const Subject *subject, Supply supply, size_t nth)
{
    Ending ending = {{count_error}, {digest_row}, .status = MM_OK};
    mm_model_options translation =
        MM_MODEL_OPTIONS(.source = subject->source, .reporter = &ending.reporter,
                         .library_paths = (const char *const[]){"tests/libraries/services", NULL});
    mm_run_options simulation =
        MM_RUN_OPTIONS(.stop_time = &subject->stop, .interval = subject->stop / 4,
                       .tolerance = 1e-4, .solver = subject->solver, .rows = &ending.rows,
                       .events = &(mm_event_sink){pass_event}, .reporter = &ending.reporter);
    mm_model *model = NULL;
    mm_run *run = NULL;
    scarcity_begin(supply, nth);
    ending.status = mm_model_new(&translation, &model);
    if (ending.status == MM_OK)
        ending.status = mm_run_new(model, &simulation, &run);
    if (ending.status == MM_OK)
        ending.status = mm_run_simulate(run);
    if (run && ending.status == MM_OUT_OF_MEMORY) /* it stays over, however half-made it is */
        ending.other_errors += !mm_run_is_over(run);
    mm_run_free(run);
    mm_model_free(model);
    ending.allocations = scarcity_end();
    return ending;
}

/* Memory that the model's own functions lack is an error at their source. */
static bool is_reported(const Ending *starved, const Ending *fed)
{
    return starved->status != MM_OK && starved->complaints == 1 &&
           starved->other_errors <= fed->other_errors;
}

/* As when the VM stands in for native code, or qsort does without its buffer. */
static bool is_unharmed(const Ending *starved, const Ending *fed)
{
    return starved->status == fed->status && starved->complaints == 0 &&
           starved->other_errors == fed->other_errors && starved->digest == fed->digest;
}

static void starve_of(const Subject *subject, Supply supply)
{
    const char *name = supply == SUPPLY_ARENA ? "arena" : "system";
    Ending fed = attempt(subject, supply, 0);
    ck_assert_int_eq(fed.status, subject->status);
    size_t stride = getenv("ALL_FAULTS") ? 1 : 1 + fed.allocations / QUICK_SHARE;
    size_t tried = 0, reported = 0;
    for (size_t nth = 1; nth <= fed.allocations; nth += stride, tried++) {
        Ending starved = attempt(subject, supply, nth);
        reported += starved.status == MM_OUT_OF_MEMORY;
        if (!is_reported(&starved, &fed) && !is_unharmed(&starved, &fed))
            ck_abort_msg("%s allocation %zu: status %d, %u errors about memory and %u others", name,
                         nth, starved.status, starved.complaints, starved.other_errors);
    }
    ck_assert_uint_gt(reported, tried / 2);
    fprintf(stderr, "%6zu %s faults: %s\n", tried, name, subject->source);
}

#define STARVE(name, ...)                                  \
    START_TEST(name)                                       \
    {                                                      \
        starve_of(&(Subject){__VA_ARGS__}, SUPPLY_ARENA);  \
        starve_of(&(Subject){__VA_ARGS__}, SUPPLY_SYSTEM); \
    }                                                      \
    END_TEST

STARVE(loops_and_functions, "tests/unit/models/Varied.mo", .stop = 0.01, MM_SOLVER_ADAMS)
STARVE(connects_and_sparse_matrices, "tests/unit/models/Mesh.mo", .stop = 1, MM_SOLVER_AUTO)
STARVE(impacts_and_rest, "examples/ball.mo", .stop = 30, MM_SOLVER_IDA)
STARVE(index_reduction_and_charts, "examples/pendulum.mo", .stop = 1.5, MM_SOLVER_BDF)
STARVE(instances_and_delays, "tests/models/structure/DelayInInstance.mo", .stop = 6)
STARVE(external_tables, "tests/models/external/TableInTime.mo", .stop = 0.2, MM_SOLVER_BDF)
STARVE(a_failing_run, "tests/models/structure/Unbalanced.mo", .stop = 2, .status = MM_RUN_FAILED)
STARVE(a_wrong_model, "tests/models/errors/StructurallySingular.mo", .stop = 1,
       .status = MM_WRONG_MODEL)

UNIT_SUITE("memory", loops_and_functions, connects_and_sparse_matrices, impacts_and_rest,
           index_reduction_and_charts, instances_and_delays, external_tables, a_failing_run,
           a_wrong_model)
