/* Sweeps, fits and optimisations of a decay, x = x0 exp(-k t). */
#include "client.h"

#include <math.h>

static const char decay[] =
    "model Decay parameter Real k = 1; parameter Integer n = 1; input Real u;"
    "  Real x(start = 1, fixed = true), total(start = 0, fixed = true);"
    "  Real copies[n] = fill(x, n); Real all = sum(copies);"
    "equation der(x) = -k * x; der(total) = k * u;"
    "  assert(k < 100, \"too fast\"); end Decay;";

typedef struct {
    size_t index;
    double values[3];
    double report;
    double last_traced; /* the last value of the last trace */
    bool has_failed;
} KeptCase;

typedef struct {
    mm_case_sink sink;
    mm_study *study;
    size_t count;
    size_t interrupt_at; /* unless 0, it interrupts the study once it has so many cases */
    KeptCase cases[400];
} Keeper;

static bool keep_case(mm_case_sink *self, const mm_case *result)
{
    Keeper *keeper = (Keeper *)self;
    KeptCase *kept = &keeper->cases[keeper->count++];
    *kept = (KeptCase){result->index, .report = result->reports[0], .has_failed = result->failure};
    memcpy(kept->values, result->values, keeper->study->factors.count * sizeof(double));
    const mm_trace *last = &result->traces.items[result->traces.count - 1];
    kept->last_traced = last->count > 0 ? last->values[last->count - 1] : NAN;
    if (keeper->count == keeper->interrupt_at)
        mm_study_interrupt(keeper->study);
    return true;
}

#define FACTORS(...)                       \
    .factors = (mm_factor[]){__VA_ARGS__}, \
    .factor_count = sizeof((mm_factor[]){__VA_ARGS__}) / sizeof(mm_factor)

static mm_status try_study(Client *client, mm_study_options options, mm_study **study)
{
    mm_model_options source = MM_MODEL_OPTIONS(.text = decay);
    options.model = options.model ? options.model : &source;
    options.reporter = &client->reporter;
    return mm_study_new(&options, study);
}

static mm_study *study_of(Client *client, mm_study_options options)
{
    mm_study *study;
    ck_assert_msg(try_study(client, options, &study) == MM_OK, "%s",
                  text_string(&client->messages));
    return study;
}

static Keeper *sweep(mm_study *study, size_t first, size_t end)
{
    Keeper *keeper = ARENA_NEW(unit_arena(), Keeper);
    *keeper = (Keeper){{keep_case}, .study = study};
    ck_assert_int_eq(mm_study_sweep(study, first, end, &keeper->sink), MM_OK);
    ck_assert_uint_eq(keeper->count, end - first);
    return keeper;
}

START_TEST(cases_come_in_order_with_the_last_factor_fastest)
{
    double starts[] = {2, 3};
    mm_study *study =
        study_of(client_new(),
                 MM_STUDY_OPTIONS(FACTORS({"x.start", MM_FACTOR_COLUMN, 2, .numbers = starts},
                                          {"n", MM_FACTOR_LIST, 2, .numbers = (double[]){1, 4}},
                                          {"k", MM_FACTOR_RANGE, 3, .first = 0.1, .step = 0.1}),
                                  .run = &MM_RUN_OPTIONS(.tolerance = 1e-9, .columns = NAMES("x")),
                                  .reports = NAMES("final(all)"), .threads = 3));
    starts[0] = starts[1] = 0;
    ck_assert(study->case_count == 12 && study->signals.count == 2);
    ck_assert_str_eq(mm_model_name(study->model), "Decay");
    const Keeper *kept = sweep(study, 0, 12);
    for (size_t i = 0; i < 12; i++) {
        double start = i < 6 ? 2 : 3, n = i % 6 < 3 ? 1 : 4, k = (double)(i % 3 + 1) / 10;
        ck_assert(kept->cases[i].index == i && kept->cases[i].values[2] == k);
        ck_assert_double_eq_tol(kept->cases[i].report, n * start * exp(-k), 1e-6);
        ck_assert_double_eq_tol(kept->cases[i].last_traced, start * exp(-k), 1e-6);
    }
    mm_study_free(study);
}
END_TEST

START_TEST(a_failed_case_does_not_end_the_sweep)
{
    mm_study *study = study_of(
        client_new(), MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_LIST, 2, (double[]){200, NAN},
                                                .texts = (const char *[]){NULL, "log(2)"}})));
    ck_assert_str_eq(study->reports.items[0], "final(x)");
    const Keeper *kept = sweep(study, 0, 2);
    ck_assert(kept->cases[0].has_failed && isnan(kept->cases[0].report));
    ck_assert_double_eq_tol(kept->cases[1].report, 0.5, 1e-5);
    mm_study_free(study);
}
END_TEST

START_TEST(draws_have_their_distribution_in_any_part_of_the_sweep)
{
    mm_study *study = study_of(
        client_new(),
        MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_UNIFORM, .low = 1, .high = 3},
                                 {"x.start", MM_FACTOR_NORMAL, .mean = 10, .deviation = 2}),
                         .run = &MM_RUN_OPTIONS(.interval = 1), .samples = 400, .seed = 7));
    const Keeper *all = sweep(study, 0, 400), *part = sweep(study, 250, 252);
    ck_assert_mem_eq(part->cases[0].values, all->cases[250].values, sizeof part->cases[0].values);
    double uniform_mean = 0, normal_variance = 0;
    for (size_t i = 0; i < 400; i++) {
        uniform_mean += all->cases[i].values[0] / 400;
        normal_variance += pow(all->cases[i].values[1] - 10, 2) / 400;
    }
    ck_assert_double_eq_tol(uniform_mean, 2, 4 * sqrt(1.0 / 3 / 400)); /* four standard errors */
    ck_assert_double_eq_tol(normal_variance, 4, 4 * 4 * sqrt(2.0 / 400));
    mm_study_free(study);
}
END_TEST

START_TEST(every_case_follows_the_input_table)
{
    mm_study *study = study_of(
        client_new(),
        MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_RANGE, 2, .first = 1, .step = 1}),
                         .model = &MM_MODEL_OPTIONS(.text = decay, .tabled_inputs = NAMES("u")),
                         .input_table = &MM_INPUT_TABLE(.names = NAMES("u"), .rows = 2,
                                                        .cells = (double[]){0, 0, 1, 6}),
                         .reports = NAMES("total")));
    const Keeper *kept = sweep(study, 0, 2);
    ck_assert_double_eq_tol(kept->cases[0].report, 3, 1e-4);
    ck_assert_double_eq_tol(kept->cases[1].report, 6, 1e-4);
    mm_study_free(study);
}
END_TEST

START_TEST(an_interruption_ends_only_one_call)
{
    mm_study *study = study_of(
        client_new(), MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_RANGE, 50, .first = 1, .step = 1})));
    Keeper keeper = {{keep_case}, study, .interrupt_at = 3};
    ck_assert_int_eq(mm_study_sweep(study, 0, 50, &keeper.sink), MM_INTERRUPTED);
    ck_assert_uint_eq(keeper.count, 3);
    ck_assert_double_eq_tol(sweep(study, 0, 1)->cases[0].report, exp(-1), 1e-5);
    mm_study_free(study);
}
END_TEST

/* x0 enters linearly. With e_i = exp(-t_i), its estimate is sum(e y) / sum(e^2), and the variance
 * of that is s^2 / sum(e^2). */
START_TEST(a_fit_gives_the_least_squares_estimate_and_its_error)
{
    Client *client = client_new();
    mm_study *study = study_of(
        client, MM_STUDY_OPTIONS(FACTORS({"x.start", MM_FACTOR_UNKNOWN, .low = 0, .high = 10})));
    const double times[] = {2, 0, 0.5}, values[] = {0.5, 3, 1.75};
    mm_fit_options options =
        MM_FIT_OPTIONS(.measurements = &(mm_trace){"x", times, values, 3}, .measurement_count = 1);
    mm_optimum *optimum;
    if (mm_study_fit(study, &options, &optimum) != MM_OK) {
        client_expect(client, "cminpack");
        mm_study_free(study);
        return;
    }
    ck_assert_uint_eq(study->signals.count, 0);
    mm_optimum *none;
    mm_study_interrupt(study);
    ck_assert_int_eq(mm_study_fit(study, &options, &none), MM_INTERRUPTED);
    options.measurements = &(mm_trace){"x", (double[]){-1}, values, 1};
    REFUSED(client, mm_study_fit(study, &options, &none), "outside the run");
    options.measurements = &(mm_trace){"y", times, values, 1};
    REFUSED(client, mm_study_fit(study, &options, &none), "no variable matches 'y'");
    REFUSED(client, mm_study_fit(study, NULL, &none), "cannot determine 1 unknown");
    mm_study_free(study);

    double ee = 0, ey = 0, yy = 0;
    for (size_t i = 0; i < 3; i++) {
        ee += exp(-2 * times[i]);
        ey += exp(-times[i]) * values[i];
        yy += values[i] * values[i];
    }
    ck_assert(optimum->has_converged);
    ck_assert_double_eq_tol(optimum->best->values[0], ey / ee, 1e-5);
    ck_assert_double_eq_tol(optimum->cost, yy - ey * ey / ee, 1e-6);
    ck_assert_double_eq_tol(optimum->standard_errors[0], sqrt((yy - ey * ey / ee) / 2 / ee), 1e-5);
    ck_assert_str_eq(optimum->best->traces.items[0].name, "x");
    mm_optimum_free(optimum);
}
END_TEST

/* k^2 exp(-k) is greatest at k = 2. */
START_TEST(an_optimisation_finds_the_maximum)
{
    Client *client = client_new();
    mm_study *study =
        study_of(client, MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_UNKNOWN, .low = 0, .high = 9}),
                                          .objective = "k^2 * final(x)", .maximize = true));
    mm_optimum *optimum;
    mm_status status = mm_study_optimize(study, &optimum);
    mm_study_free(study);
    if (status != MM_OK) {
        ck_assert_ptr_nonnull(strcasestr(text_string(&client->messages), "nlopt"));
        return;
    }
    ck_assert_double_eq_tol(optimum->best->values[0], 2, 2e-3);
    ck_assert_double_eq_tol(optimum->cost, 4 * exp(-2), 1e-6);
    ck_assert_double_eq(optimum->original->values[0], 1);
    ck_assert_double_eq_tol(optimum->original->reports[0], exp(-1), 1e-6);
    mm_optimum_free(optimum);
}
END_TEST

START_TEST(wrong_studies_are_refused)
{
    Client *client = client_new();
    const mm_factor range = {"k", MM_FACTOR_RANGE, 2, .step = 1};
    const mm_factor unknown = {"x.start", MM_FACTOR_UNKNOWN, .high = 1};
    const double two[] = {1, 2};
    const struct {
        mm_study_options options;
        const char *message;
    } wrong[] = {
        {MM_STUDY_OPTIONS(.threads = 1), "nothing is varied"},
        {MM_STUDY_OPTIONS(FACTORS(range, range)), "given values twice"},
        {MM_STUDY_OPTIONS(FACTORS(range, unknown)), "either a sweep or a search"},
        {MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_LIST, .count = 2})), "it has no values"},
        {MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_UNKNOWN, .low = 1})), "not below"},
        {MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_NORMAL, .deviation = -1})), "negative"},
        {MM_STUDY_OPTIONS(FACTORS({"k", MM_FACTOR_COLUMN, 2, .numbers = two},
                                  {"u", MM_FACTOR_COLUMN, 1, .numbers = two})),
         "differ in length"},
        {MM_STUDY_OPTIONS(FACTORS(range), .samples = SIZE_MAX), "too many"},
        {MM_STUDY_OPTIONS(FACTORS(range), .reports = NAMES("max(y)")), "no variable matches 'y'"},
    };
    mm_study *study;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        REFUSED(client, try_study(client, wrong[i].options, &study), wrong[i].message);

    Keeper keeper = {.sink = {keep_case}};
    mm_optimum *optimum;
    study = study_of(client, MM_STUDY_OPTIONS(FACTORS(range)));
    REFUSED(client, mm_study_sweep(study, 0, 3, &keeper.sink), "has 2 cases");
    REFUSED(client, mm_study_optimize(study, &optimum), "needs unknowns");
    mm_study_free(study);
    study = study_of(client, MM_STUDY_OPTIONS(FACTORS(unknown)));
    REFUSED(client, mm_study_sweep(study, 0, 0, &keeper.sink), "are unknowns");
    ck_assert_int_eq(mm_study_optimize(study, &optimum), MM_WRONG_REQUEST);
    mm_study_free(study);
}
END_TEST

UNIT_SUITE("study", cases_come_in_order_with_the_last_factor_fastest,
           a_failed_case_does_not_end_the_sweep,
           draws_have_their_distribution_in_any_part_of_the_sweep,
           every_case_follows_the_input_table, an_interruption_ends_only_one_call,
           a_fit_gives_the_least_squares_estimate_and_its_error, an_optimisation_finds_the_maximum,
           wrong_studies_are_refused)
