#include "unit.h"

#include "api/minimo.h"

#include <math.h>
#include <pthread.h>

#define BALL "examples/ball.mo"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    mm_row_sink sink;
    size_t rows;
    size_t wanted_rows; /* 0 for all */
    double time, value;
} LastRow;

static bool keep_row(mm_row_sink *self, const mm_row *row)
{
    LastRow *last = (LastRow *)self;
    last->time = row->time;
    last->value = row->values[0];
    return ++last->rows != last->wanted_rows;
}

typedef struct {
    mm_reporter reporter;
    Text text;
} Transcript;

static void transcribe(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    Transcript *transcript = (Transcript *)self;
    text_addf(&transcript->text, "%s (%s)", diagnostic->text,
              diagnostic->hint ? diagnostic->hint : "");
}

static mm_model *ball(const char *const *modifiers)
{
    mm_model *model;
    mm_status status =
        mm_model_new(&MM_MODEL_OPTIONS(.source = BALL, .modifiers = modifiers), &model);
    ck_assert_int_eq(status, MM_OK);
    return model;
}

static mm_status drop(const mm_model *model, double stop_time, LastRow *last)
{
    mm_run *run;
    mm_run_options options =
        MM_RUN_OPTIONS(.stop_time = &stop_time, .columns = WORDS("h"), .rows = &last->sink);
    mm_status status = mm_run_new(model, &options, &run);
    if (status == MM_OK)
        status = mm_run_simulate(run);
    mm_run_free(run);
    return status;
}

START_TEST(a_modified_model_runs)
{
    mm_model *model = ball(WORDS("g = 2"));
    LastRow last = {.sink = {keep_row}};
    ck_assert_str_eq(mm_model_name(model), "Ball");
    ck_assert_int_eq(drop(model, 3, &last), MM_OK);
    ck_assert_uint_eq(last.rows, 501);
    ck_assert_double_eq(last.time, 3);
    ck_assert_double_eq_tol(last.value, 10 - 3 * 3, 1e-3);
    mm_model_free(model);
}

typedef struct {
    const mm_model *model;
    LastRow last;
    mm_status status;
} Job;

static void *work(void *argument)
{
    Job *job = argument;
    job->status = drop(job->model, 2, &job->last);
    return NULL;
}

/* It lands at 10/7 s with 14 m/s and leaves with 11.2 m/s: 4/7 s later it is at 4.8 m. */
START_TEST(threads_share_a_model)
{
    mm_model *model = ball(NULL);
    pthread_t threads[4];
    Job jobs[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        jobs[i] = (Job){.model = model, .last = {.sink = {keep_row}}};
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(jobs[i].status, MM_OK);
        ck_assert_double_eq_tol(jobs[i].last.value, 4.8, 1e-3);
        ck_assert_double_eq(jobs[i].last.value, jobs[0].last.value);
    }
    mm_model_free(model);
}

START_TEST(a_sink_can_stop_the_run)
{
    mm_model *model = ball(NULL);
    LastRow last = {.sink = {keep_row}, .wanted_rows = 3};
    ck_assert_int_eq(drop(model, 1, &last), MM_INTERRUPTED);
    ck_assert_uint_eq(last.rows, 3);
    mm_model_free(model);
}

START_TEST(a_run_can_be_interrupted_and_simulates_once)
{
    mm_model *model = ball(NULL);
    mm_run *run;
    ck_assert_int_eq(mm_run_new(model, NULL, &run), MM_OK);
    ck_assert_uint_eq(mm_run_column_count(run), 4);
    ck_assert_str_eq(mm_run_column_name(run, 3), "der(v)");
    ck_assert_ptr_null(mm_run_column_name(run, 4));
    mm_run_interrupt(run);
    ck_assert_int_eq(mm_run_simulate(run), MM_INTERRUPTED);
    ck_assert_int_eq(mm_run_simulate(run), MM_WRONG_REQUEST);
    mm_run_free(run);
    mm_model_free(model);
}

START_TEST(wrong_options_are_reported)
{
    mm_model *model = ball(NULL);
    mm_run *run;
    Transcript said = {{transcribe}, {.arena = unit_arena()}};
    mm_run_options options = MM_RUN_OPTIONS(.columns = WORDS("H"), .reporter = &said.reporter);
    ck_assert_int_eq(mm_run_new(model, &options, &run), MM_WRONG_REQUEST);
    ck_assert_ptr_null(run);
    ck_assert_str_eq(text_string(&said.text), "no variable matches 'H' (did you mean 'h'?)");
    ck_assert_int_eq(mm_run_new(model, &MM_RUN_OPTIONS(.interval = NAN), &run), MM_WRONG_REQUEST);
    ck_assert_int_eq(mm_run_new(model, &MM_RUN_OPTIONS(.interval = -1), &run), MM_WRONG_REQUEST);
    mm_model_free(model);
}

START_TEST(members_beyond_the_size_are_not_read)
{
    mm_model_options older = MM_MODEL_OPTIONS(.source = BALL, .class_name = "Absent");
    older.size = offsetof(mm_model_options, class_name);
    mm_model *model;
    ck_assert_int_eq(mm_model_new(&older, &model), MM_OK);
    mm_model_free(model);
    ck_assert_int_eq(mm_model_new(NULL, &model), MM_WRONG_REQUEST);
    ck_assert_ptr_null(model);
}

UNIT_SUITE("api", a_modified_model_runs, threads_share_a_model, a_sink_can_stop_the_run,
           a_run_can_be_interrupted_and_simulates_once, wrong_options_are_reported,
           members_beyond_the_size_are_not_read)
