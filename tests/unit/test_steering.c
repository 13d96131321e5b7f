#include "unit.h"

#include "api/observe.h"

#include <string.h>

typedef struct {
    mm_reporter reporter;
    Text text;
} Messages;

typedef struct {
    mm_event_sink sink;
    Text text;
} Log;

typedef struct {
    Cleanup cleanup;
    mm_model *model;
    mm_run *run;
    Messages messages;
    Log log;
} Bench;

static void keep_message(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    text_add(&((Messages *)self)->text, diagnostic->text);
}

static bool keep_event(mm_event_sink *self, const mm_event *event)
{
    if (strcmp(event->kind, "when") != 0)
        text_addf(&((Log *)self)->text, "%g %s %s %s;", event->time, event->kind, event->name,
                  event->detail);
    return true;
}

static void release(Cleanup *cleanup)
{
    mm_run_free(((Bench *)cleanup)->run);
    mm_model_free(((Bench *)cleanup)->model);
}

static Bench *paused_at(double time)
{
    Arena *arena = unit_arena();
    Bench *bench = ARENA_NEW(arena, Bench);
    *bench = (Bench){.cleanup.release = release,
                     .messages = {{keep_message}, {.arena = arena}},
                     .log = {{keep_event}, {.arena = arena}}};
    arena_on_free(arena, &bench->cleanup);
    mm_model_options model = MM_MODEL_OPTIONS(.source = "tests/libraries/Steered.mo");
    ck_assert_int_eq(mm_model_new(&model, &bench->model), MM_OK);
    mm_run_options run =
        MM_RUN_OPTIONS(.events = &bench->log.sink, .reporter = &bench->messages.reporter);
    ck_assert_int_eq(mm_run_new(bench->model, &run, &bench->run), MM_OK);
    ck_assert_int_eq(mm_run_advance(bench->run, time), MM_OK);
    ck_assert_double_eq(mm_run_time(bench->run), time);
    return bench;
}

static double value(const Bench *bench, const char *name)
{
    ToolSignals found;
    ck_assert_int_eq(tool_find_signals(bench->run, name, NULL, &found), MM_OK);
    return tool_signal_value(bench->run, found.items[0].index);
}

static void set(const Bench *bench, const char *name, double number)
{
    ck_assert_int_eq(mm_run_set(bench->run, name, number), MM_OK);
}

static void finish(const Bench *bench)
{
    ck_assert_int_eq(mm_run_simulate(bench->run), MM_OK);
    ck_assert(mm_run_is_over(bench->run));
}

START_TEST(bound_parameters_follow_from_the_pause_on)
{
    Bench *bench = paused_at(1.1);
    set(bench, "rate", 3);
    ck_assert_double_eq(value(bench, "y[2]"), 60);
    finish(bench);
    ck_assert_double_eq_tol(value(bench, "x"), 2 * 1.1 + 6 * 1.9, 1e-6);
    ck_assert_double_eq(value(bench, "ticks"), 13);
    ck_assert_str_eq(text_string(&bench->log.text), "1.1 set rate 3;");
}
END_TEST

START_TEST(what_has_been_set_follows_no_longer)
{
    Bench *bench = paused_at(1);
    set(bench, "gains[1]", 7);
    set(bench, "rate", 2);
    ck_assert_double_eq(value(bench, "y[1]"), 7);
    ck_assert_double_eq(value(bench, "y[2]"), 40);
}
END_TEST

START_TEST(a_time_event_moves_with_its_parameter)
{
    Bench *bench = paused_at(1);
    set(bench, "alarm", 2.345);
    finish(bench);
    ck_assert_double_eq(value(bench, "rang"), 2.345);
}
END_TEST

START_TEST(changes_at_one_instant_are_no_pile_of_events)
{
    Bench *bench = paused_at(0);
    for (int i = 1; i <= 1500; i++)
        set(bench, "gain", i);
    finish(bench);
    ck_assert_double_eq_tol(value(bench, "x"), 4500, 1e-3);
}
END_TEST

static const struct {
    const char *name;
    double value;
    const char *message;
} refusals[] = {
    {"size", 3, "'size' cannot change during a run"},
    {"period", 1, "sample()"},
    {"x", 1, "it is no parameter"},
    {"gains", 1, "one single parameter"},
    {"rte", 1, "no variable matches 'rte'"},
    {"rate", -6, "from -5"},
    {"braking", 0.5, "cannot take the value 0.5"},
    {"area", -1, "sqrt"},
};

START_TEST(a_refusal_leaves_the_run_as_it_was)
{
    Bench *bench = paused_at(1);
    for (size_t i = 0; i < 2 * COUNT_OF(refusals); i++) {
        bench->messages.text = (Text){.arena = unit_arena()};
        ck_assert_int_eq(mm_run_set(bench->run, refusals[i / 2].name, refusals[i / 2].value),
                         MM_WRONG_REQUEST);
        const char *text = text_string(&bench->messages.text);
        ck_assert_msg(strstr(text, refusals[i / 2].message), "%s", text);
    }
    finish(bench);
    ck_assert_double_eq_tol(value(bench, "x"), 6, 1e-6);
    ck_assert_double_eq(value(bench, "area"), 4);
    ck_assert_str_eq(text_string(&bench->log.text), "");
    ck_assert_int_eq(mm_run_set(bench->run, "rate", 2), MM_WRONG_REQUEST);
}
END_TEST

START_TEST(a_key_holds_its_parameter)
{
    Bench *bench = paused_at(1);
    ck_assert_str_eq(tool_model_key(bench->model, 0), "b");
    ck_assert_int_eq(tool_press_key(bench->run, "b", true), MM_OK);
    ck_assert_int_eq(mm_run_advance(bench->run, 1.5), MM_OK);
    ck_assert_int_eq(tool_press_key(bench->run, "b", false), MM_OK);
    finish(bench);
    ck_assert_double_eq_tol(value(bench, "x"), 2 * 2.5, 1e-6);
    ck_assert_double_eq(value(bench, "stops"), 1);
    ck_assert_str_eq(text_string(&bench->log.text), "1 key b down;1.5 key b up;");
}
END_TEST

UNIT_SUITE("steering", bound_parameters_follow_from_the_pause_on,
           what_has_been_set_follows_no_longer, a_time_event_moves_with_its_parameter,
           changes_at_one_instant_are_no_pile_of_events, a_refusal_leaves_the_run_as_it_was,
           a_key_holds_its_parameter)
