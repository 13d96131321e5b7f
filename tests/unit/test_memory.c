/* Each model is translated and run again and again, with another allocation failing each time. What
 * leaks is for LeakSanitizer to find. With ALL_FAULTS in the environment every allocation has its
 * turn, and else an even share of them. */
#include "unit.h"

#include "../faults/scarcity.h"
#include "api/minimo.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUICK_SHARE = 25
};

typedef struct Ending Ending;

typedef struct {
    const char *source;
    double stop;
    mm_solver solver;
    mm_status status;   /* with enough memory */
    const char *folder; /* if it is given, the result is kept and used, with its files there */
    mm_status (*client)(Ending *ending); /* if it is given, it makes all the calls itself */
} Subject;

struct Ending {
    mm_reporter reporter;
    mm_row_sink rows;
    mm_status status;
    unsigned complaints; /* about memory */
    unsigned other_errors;
    uint64_t digest; /* of the rows */
    size_t allocations;
};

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

static mm_status read_back(const mm_result *result, const char *path, mm_reporter *reporter)
{
    mm_result *copy = NULL;
    mm_comparison comparison = {.size = sizeof comparison};
    mm_status status = mm_result_write(result, path, reporter);
    if (status == MM_OK)
        status = mm_result_read(path, reporter, &copy);
    if (status == MM_OK)
        status =
            mm_result_compare(result, copy, &MM_COMPARE_OPTIONS(.reporter = reporter), &comparison);
    mm_result_free(copy);
    return status == MM_OK && !comparison.agree ? MM_WRONG_MODEL : status;
}

/* A plot is starved only through the arenas, since the allocations of cairo are not ours to test.
 */
static mm_status use_result(mm_run *run, const char *folder, Supply supply, mm_reporter *reporter)
{
    char mat[PATH_MAX], csv[PATH_MAX], svg[PATH_MAX];
    snprintf(mat, sizeof mat, "%s/result.mat", folder);
    snprintf(csv, sizeof csv, "%s/result.csv", folder);
    snprintf(svg, sizeof svg, "%s/result.svg", folder);
    mm_result *result;
    double value;
    mm_status status = mm_run_result(run, &result);
    if (status == MM_OK)
        status = read_back(result, mat, reporter);
    if (status == MM_OK)
        status = read_back(result, csv, reporter);
    if (status == MM_OK)
        status = mm_result_report(result, "max(abs(h - 5)) / g", reporter, &value);
    if (status == MM_OK && supply == SUPPLY_ARENA && *soname_cairo)
        status = mm_result_plot(result, &MM_PLOT_OPTIONS(.path = svg, .reporter = reporter));
    mm_result_free(result);
    return status;
}

static Ending attempt(const Subject *subject, Supply supply, size_t nth)
{
    Ending ending = {{count_error}, {digest_row}, .status = MM_OK};
    if (subject->client) {
        scarcity_begin(supply, nth);
        ending.status = subject->client(&ending);
        ending.allocations = scarcity_end();
        return ending;
    }
    mm_model_options translation =
        MM_MODEL_OPTIONS(.source = subject->source, .reporter = &ending.reporter,
                         .library_paths = (const char *const[]){"tests/libraries/services", NULL});
    mm_run_options simulation =
        MM_RUN_OPTIONS(.stop_time = &subject->stop, .interval = subject->stop / 4,
                       .tolerance = 1e-4, .solver = subject->solver, .rows = &ending.rows,
                       .events = &(mm_event_sink){pass_event}, .reporter = &ending.reporter);
    mm_model *model = NULL;
    mm_run *run = NULL;
    scarcity_begin(supply, subject->folder ? 0 : nth);
    ending.status = mm_model_new(&translation, &model);
    if (ending.status == MM_OK)
        ending.status = mm_run_new(model, &simulation, &run);
    if (ending.status == MM_OK && subject->folder) {
        scarcity_begin(supply, nth);
        ending.status = use_result(run, subject->folder, supply, &ending.reporter);
    } else if (ending.status == MM_OK) {
        ending.status = mm_run_simulate(run);
    }
    if (run && !subject->folder &&
        ending.status == MM_OUT_OF_MEMORY) /* it stays over, however half-made it is */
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

START_TEST(a_result_and_its_uses)
{
    char folder[] = "/tmp/minimo-memory-XXXXXX";
    Subject subject = {"examples/ball.mo", .stop = 2, .folder = mkdtemp(folder)};
    ck_assert_ptr_nonnull(subject.folder);
    starve_of(&subject, SUPPLY_ARENA);
    starve_of(&subject, SUPPLY_SYSTEM);
    folder_remove(folder);
}
END_TEST

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char lag[] = "model Lag parameter Real k = 2; input Real u, w; Real e = u + w - k * x;"
                          " output Real x(start = 1, fixed = true); equation der(x) = e; end Lag;";

static void digest_numbers(Ending *ending, const double *numbers, size_t count)
{
    digest_row(&ending->rows, &(mm_row){.count = count, .values = numbers});
}

static mm_status step_by_handles(Ending *ending)
{
    mm_model *model;
    mm_run *run = NULL;
    mm_handle handles[] = {0, 1}; /* k and u */
    double x;
    mm_status status =
        mm_model_new(&MM_MODEL_OPTIONS(.text = lag, .settable = NAMES("u"),
                                       .tabled_inputs = NAMES("w"), .reporter = &ending->reporter),
                     &model);
    if (status != MM_OK)
        return status;
    status =
        mm_run_new(model, &MM_RUN_OPTIONS(.interval = 0.5, .reporter = &ending->reporter), &run);
    if (status == MM_OK)
        status = mm_run_set_inputs(
            run, &MM_INPUT_TABLE(.names = NAMES("w"), .rows = 1, .cells = (double[]){0, 1}));
    if (status == MM_OK)
        status = mm_run_advance(run, 0.5);
    if (status == MM_OK)
        status = mm_run_set_values(run, handles, 2, (double[]){3, 4});
    if (status == MM_OK)
        status = mm_run_simulate(run);
    if (status == MM_OK && (status = mm_run_get(run, "x", &x)) == MM_OK)
        digest_numbers(ending, &x, 1);
    mm_run_free(run);
    mm_model_free(model);
    return status;
}

static mm_status linearize(Ending *ending)
{
    mm_linear_model *model;
    mm_response *response = NULL;
    mm_status status = mm_linearize(
        &MM_LINEAR_OPTIONS(.model = &MM_MODEL_OPTIONS(.text = lag, .settable = NAMES("u", "w")),
                           .loop = "e", .steady = true, .reporter = &ending->reporter),
        &model);
    if (status == MM_OK)
        status = mm_linear_response(model, MM_RESPONSE_STEP, &ending->reporter, &response);
    if (status == MM_OK)
        digest_numbers(ending, response->curves.items[0].values, response->count);
    mm_response_free(response);
    mm_linear_model_free(model);
    return status;
}

static mm_status study_of(Ending *ending, mm_factor factor, mm_study **study)
{
    return mm_study_new(
        &MM_STUDY_OPTIONS(.model =
                              &MM_MODEL_OPTIONS(.text = lag, .modifiers = NAMES("u = 0", "w = 0")),
                          .run = &MM_RUN_OPTIONS(.interval = 0.5, .tolerance = 1e-3),
                          .factors = &factor, .factor_count = 1, .objective = "x", .threads = 1,
                          .reporter = &ending->reporter),
        study);
}

typedef struct {
    mm_case_sink sink;
    Ending *ending;
} CaseDigest;

/* A case that has lacked memory says so itself, and this sink then ends the sweep. */
static bool digest_case(mm_case_sink *self, const mm_case *result)
{
    Ending *ending = ((CaseDigest *)self)->ending;
    if (result->failure)
        count_error(&ending->reporter,
                    &(mm_diagnostic){.severity = MM_ERROR, .text = result->failure});
    digest_numbers(ending, result->reports, 1);
    return !result->failure;
}

static mm_status sweep(Ending *ending)
{
    mm_study *study;
    mm_status status = study_of(ending, (mm_factor){"k", MM_FACTOR_RANGE, 3, .step = 1}, &study);
    if (status == MM_OK)
        status = mm_study_sweep(study, 0, 3, &(CaseDigest){{digest_case}, ending}.sink);
    mm_study_free(study);
    return status;
}

static mm_status search(Ending *ending, const mm_fit_options *fit)
{
    mm_study *study;
    mm_optimum *optimum = NULL;
    mm_status status = study_of(ending, (mm_factor){"k", MM_FACTOR_UNKNOWN, .high = 3}, &study);
    if (status == MM_OK)
        status = fit ? mm_study_fit(study, fit, &optimum) : mm_study_optimize(study, &optimum);
    if (status == MM_OK)
        digest_numbers(ending, optimum->best->values, 1);
    mm_optimum_free(optimum);
    mm_study_free(study);
    return status;
}

static mm_status fit(Ending *ending)
{
    mm_trace measured = {"x", (double[]){0.5, 1}, (double[]){0.6, 0.4}, 2};
    return search(ending, &MM_FIT_OPTIONS(.measurements = &measured, .measurement_count = 1));
}

static mm_status optimize(Ending *ending)
{
    return search(ending, NULL);
}

STARVE(handles_and_tables, "handles", .client = step_by_handles)
STARVE(a_sweep, "a sweep", .client = sweep)

/* These load other libraries, which may be missing, and whose own allocations are not ours to test.
 */
START_TEST(linear_models_and_searches)
{
    const Subject subjects[] = {{"a linear model", .client = linearize},
                                {"a fit", .client = fit},
                                {"an optimisation", .client = optimize}};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        if (attempt(&subjects[i], SUPPLY_ARENA, 0).status != MM_WRONG_REQUEST)
            starve_of(&subjects[i], SUPPLY_ARENA);
    }
}
END_TEST

UNIT_SUITE("memory", loops_and_functions, connects_and_sparse_matrices, impacts_and_rest,
           index_reduction_and_charts, instances_and_delays, external_tables, a_failing_run,
           a_wrong_model, a_result_and_its_uses, handles_and_tables, a_sweep,
           linear_models_and_searches)
