/* A model from a string, its variables, handles, input tables and statistics. */
#include "client.h"

#include <math.h>
#include <pthread.h>

static const char tank[] =
    "model Tank\n"
    "  parameter Real rate(unit = \"1/s\", min = 0, max = 10) = 1 \"Outflow\";\n"
    "  parameter Real twice = 2 * rate;\n"
    "  parameter Real gains[2, 2] = {{1, 2}, {3, 4}};\n"
    "  parameter String label = \"first\";\n"
    "  input Real u;\n"
    "  input Real w;\n"
    "  output Real level(unit = \"m\", start = 1, fixed = true);\n"
    "  Real total(start = 0, fixed = true);\n"
    "  Integer changes(start = 0, fixed = true);\n"
    "protected\n"
    "  Boolean is_equal = abs(u - w) < 0.5;\n"
    "equation\n"
    "  der(level) = -rate * level;\n"
    "  der(total) = u + 10 * w;\n"
    "  when change(is_equal) then\n"
    "    changes = pre(changes) + 1;\n"
    "  end when;\n"
    "end Tank;\n";

static Client *settable_tank(void)
{
    return client_of(MM_MODEL_OPTIONS(.text = tank,
                                      .settable = NAMES("rate", "gains", "u", "w", "level.start")));
}

static Client *tabled_tank(void)
{
    return client_of(MM_MODEL_OPTIONS(.text = tank, .tabled_inputs = NAMES("u", "w", "other")));
}

static mm_handle handle_of(const Client *client, const char *name)
{
    mm_handle handle;
    ck_assert_msg(mm_model_find(client->model, name, &handle) == MM_OK, "%s", name);
    return handle;
}

static const mm_variable *variable_of(const Client *client, const char *name)
{
    return mm_model_variable(client->model, handle_of(client, name));
}

static double value_of(const Client *client, const char *name)
{
    double by_handle, by_name;
    mm_handle handle = handle_of(client, name);
    ck_assert_int_eq(mm_run_get_values(client->run, &handle, 1, &by_handle), MM_OK);
    ck_assert_int_eq(mm_run_get(client->run, name, &by_name), MM_OK);
    ck_assert_double_eq(by_handle, by_name);
    return by_handle;
}

static mm_status set_two(const Client *client, const char *first, double a, const char *second,
                         double b)
{
    mm_handle handles[] = {handle_of(client, first), handle_of(client, second)};
    return mm_run_set_values(client->run, handles, 2, (double[]){a, b});
}

typedef struct {
    mm_reporter reporter;
    char place[64];
} PlaceKeeper;

static void keep_place(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    PlaceKeeper *keeper = (PlaceKeeper *)self;
    snprintf(keeper->place, sizeof keeper->place, "%s:%zu", diagnostic->path, diagnostic->line);
}

START_TEST(an_error_in_a_text_has_its_label_and_line)
{
    PlaceKeeper keeper = {.reporter = {keep_place}};
    mm_model *model;
    mm_model_options options = MM_MODEL_OPTIONS(.text = "model M\n  Real x = y;\nend M;",
                                                .source = "cell 3", .reporter = &keeper.reporter);
    ck_assert_int_eq(mm_model_new(&options, &model), MM_WRONG_MODEL);
    ck_assert_str_eq(keeper.place, "cell 3:2");
}
END_TEST

START_TEST(a_text_may_hold_several_classes)
{
    char text[] = "model A Real x = 1; end A; model B Real x = 2; end B;";
    Client *client = client_of(MM_MODEL_OPTIONS(.text = text, .class_name = "A"));
    memset(text, ' ', strlen(text));
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq(value_of(client, "x"), 1);
}
END_TEST

START_TEST(a_session_keeps_the_classes_that_were_entered)
{
    mm_session *session = mm_session_new();
    ck_assert_int_eq(mm_session_enter(session, "model A Real x = 1; end A;", NULL), MM_OK);
    ck_assert_int_eq(mm_session_enter(session, "model B A a; end B;", NULL), MM_OK);
    ck_assert_int_eq(mm_session_enter(session, "model A Real x = 2; end A;", NULL), MM_OK);
    PlaceKeeper keeper = {.reporter = {keep_place}};
    mm_entry_options entry = MM_ENTRY_OPTIONS(.label = "cell 4", .reporter = &keeper.reporter);
    ck_assert_int_eq(mm_session_enter(session, "\n1 + nothing", &entry), MM_WRONG_MODEL);
    ck_assert_str_eq(keeper.place, "cell 4:2");

    Client *client = client_of(MM_MODEL_OPTIONS(.source = "B", .session = session));
    mm_session_free(session);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq(value_of(client, "a.x"), 2);
}
END_TEST

START_TEST(handles_follow_the_declarations)
{
    static const char *const names[] = {
        "rate", "twice", "gains[1,1]", "gains[1,2]", "gains[2,1]", "gains[2,2]", "label",     "u",
        "w",    "level", "total",      "changes",    "is_equal",   "der(level)", "der(total)"};
    Client *client = settable_tank();
    ck_assert_uint_eq(mm_model_variable_count(client->model), COUNT_OF(names));
    for (mm_handle handle = 0; handle < COUNT_OF(names); handle++) {
        ck_assert_str_eq(mm_model_variable(client->model, handle)->name, names[handle]);
        ck_assert_uint_eq(handle_of(client, names[handle]), handle);
    }
    ck_assert_ptr_null(mm_model_variable(client->model, COUNT_OF(names)));

    static const char *const strangers[] = {
        "",           "gains",     "gains[1]", "gains[3,1]", "gains[1,1]]",     "gains[1,1,1]",
        "rate[1]",    "der(rate)", "der()",    "der(",       "der(der(level))", "level.start",
        "der(level))"};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        mm_handle handle;
        ck_assert_int_eq(mm_model_find(client->model, strangers[i], &handle), MM_WRONG_REQUEST);
        ck_assert_uint_eq(handle, MM_NO_HANDLE);
    }
}
END_TEST

START_TEST(variables_are_described_as_declared)
{
    Client *client = settable_tank();
    const mm_variable *rate = variable_of(client, "rate"), *level = variable_of(client, "level");
    ck_assert_str_eq(rate->description, "Outflow");
    ck_assert(rate->variability == MM_PARAMETER && rate->min == 0 && rate->max == 10);
    ck_assert(level->causality == MM_OUTPUT && level->is_state && level->max == INFINITY);
    ck_assert_str_eq(level->unit, "m");

    const mm_variable *slope = variable_of(client, "der(level)");
    ck_assert_str_eq(slope->unit, "m/s");
    ck_assert(slope->causality == MM_LOCAL && !slope->is_state);
    ck_assert(variable_of(client, "u")->causality == MM_INPUT);
    ck_assert(variable_of(client, "changes")->type == MM_INTEGER);
    const mm_variable *flag = variable_of(client, "is_equal");
    ck_assert(flag->type == MM_BOOLEAN && flag->variability == MM_DISCRETE && flag->is_protected);
}
END_TEST

START_TEST(handles_set_parameters_and_start_values)
{
    Client *client = settable_tank();
    ck_assert_int_eq(set_two(client, "rate", 2, "level", 3), MM_OK);
    ck_assert_int_eq(mm_run_advance(client->run, 0.5), MM_OK);
    ck_assert_double_eq_tol(value_of(client, "level"), 3 * exp(-1), 1e-6);
    ck_assert_int_eq(set_two(client, "rate", 4, "gains[2,1]", 7), MM_OK);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq_tol(value_of(client, "der(level)"), -4 * 3 * exp(-3), 1e-6);
    ck_assert_double_eq(value_of(client, "twice"), 8);
    ck_assert_double_eq(value_of(client, "gains[2,1]"), 7);
}
END_TEST

START_TEST(inputs_that_are_set_together_make_one_event)
{
    Client *client = settable_tank();
    ck_assert_int_eq(mm_run_advance(client->run, 0.5), MM_OK);
    double before = value_of(client, "changes");
    ck_assert_int_eq(set_two(client, "u", 2, "w", 2), MM_OK);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq(value_of(client, "changes"), before);
    ck_assert_double_eq_tol(value_of(client, "total"), 11, 1e-6);
}
END_TEST

START_TEST(parameters_that_are_set_together_make_one_event)
{
    Client *client = client_of(MM_MODEL_OPTIONS(
            .text = "model Band parameter Real low = 0, high = 1, root = sqrt(high - low);"
                    "  input Real u; Integer faults(start = 0, fixed = true);"
                    "equation when u < low then faults = pre(faults) + 1; end when; end Band;",
            .settable = NAMES("u")));
    ck_assert_int_eq(mm_run_advance(client->run, 0.5), MM_OK);
    ck_assert_int_eq(set_two(client, "u", 2, "high", 4), MM_OK);
    ck_assert_int_eq(set_two(client, "low", 3, "u", 9), MM_OK);
    ck_assert_int_eq(set_two(client, "low", 5, "high", 14), MM_OK);
    ck_assert_double_eq(value_of(client, "faults"), 0);
    ck_assert_double_eq(value_of(client, "root"), 3);
    REFUSED(client, set_two(client, "u", 1, "high", 4), "sqrt");
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq(value_of(client, "u"), 9);
    ck_assert_double_eq(value_of(client, "high"), 14);
}
END_TEST

START_TEST(one_refused_value_leaves_the_others_unset)
{
    Client *client = settable_tank();
    double value;
    mm_handle stranger = 1000, label = handle_of(client, "label"), rate = handle_of(client, "rate");
    REFUSED(client, mm_run_get_values(client->run, &rate, 1, &value), "before the run has started");
    REFUSED(client, set_two(client, "level", 5, "rate", 11), "from 0 to 10");
    REFUSED(client, set_two(client, "level", 5, "total", 1), "'total.start' cannot be set");
    ck_assert_int_eq(mm_run_advance(client->run, 0), MM_OK);
    REFUSED(client, set_two(client, "u", 5, "level", 1), "it is no parameter");
    REFUSED(client, set_two(client, "u", 5, "label", 1), "'label' cannot change");
    REFUSED(client, mm_run_set_values(client->run, &stranger, 1, &value), "handle 1000");
    REFUSED(client, mm_run_get_values(client->run, &stranger, 1, &value), "handle 1000");
    REFUSED(client, mm_run_get_values(client->run, &label, 1, &value), "'label' is no number");
    ck_assert_double_eq(value_of(client, "level"), 1);
    ck_assert_double_eq(value_of(client, "u"), 0);
}
END_TEST

START_TEST(strings_are_read_as_text)
{
    Client *client = settable_tank();
    const char *text;
    ck_assert_int_eq(mm_run_advance(client->run, 0), MM_OK);
    ck_assert_int_eq(mm_run_get_string(client->run, handle_of(client, "label"), &text), MM_OK);
    ck_assert_str_eq(text, "first");
    REFUSED(client, mm_run_get_string(client->run, handle_of(client, "u"), &text), "no String");
}
END_TEST

START_TEST(inputs_follow_a_copy_of_their_table)
{
    Client *client = tabled_tank();
    ck_assert(variable_of(client, "u")->is_tabled && !variable_of(client, "level")->is_tabled);
    double cells[] = {0, 0, 4, 0.5, 1, 4, 0.5, 0, 2};
    mm_input_table table = MM_INPUT_TABLE(.names = NAMES("w", "u"), .rows = 3, .cells = cells);
    ck_assert_int_eq(mm_run_set_inputs(client->run, &table), MM_OK);
    memset(cells, 0, sizeof cells);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq_tol(value_of(client, "total"), 4 * 0.5 + 2 * 0.5 + 10 * 0.25, 1e-6);
    REFUSED(client, mm_run_set_inputs(client->run, &table), "the run has started");
}
END_TEST

static mm_status give_table(const Client *client, const char *const *names, size_t rows,
                            const double *cells)
{
    return mm_run_set_inputs(client->run,
                             &MM_INPUT_TABLE(.names = names, .rows = rows, .cells = cells));
}

START_TEST(a_wrong_table_is_refused)
{
    Client *client = tabled_tank();
    const double good[] = {0, 1, 2, 3}, backwards[] = {1, 0, 0, 0.5, 0, 0}, gap[] = {0, NAN, 0};
    REFUSED(client, give_table(client, NAMES("u", "w", "other"), 1, good), "'other' is no input");
    REFUSED(client, give_table(client, NAMES("u", "u"), 1, good), "two columns 'u'");
    REFUSED(client, give_table(client, NAMES("u"), 1, good), "no column 'w'");
    REFUSED(client, give_table(client, NAMES("u", "w"), 0, good), "is empty");
    REFUSED(client, give_table(client, NAMES("u", "w"), 2, backwards), "from 1 to 0.5");
    REFUSED(client, give_table(client, NAMES("u", "w"), 1, gap), "'u' cannot take the value");
    REFUSED(client, mm_run_simulate(client->run), "has not been given a table");
    ck_assert_int_eq(give_table(client, NAMES("u", "w"), 1, good), MM_OK);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_double_eq_tol(value_of(client, "total"), 21, 1e-6);
}
END_TEST

START_TEST(statistics_count_the_model_and_the_run)
{
    Client *client = client_of(
        MM_MODEL_OPTIONS(.engine = MM_ENGINE_VM,
                         .text = "model M Real x(start = 0, fixed = true); Boolean b = x > 0.3;"
                                 " equation der(x) = 1; annotation(experiment(StopTime = 2, "
                                 "Interval = 0.5)); end M;"));
    mm_model_statistics model = {.size = sizeof model};
    mm_model_get_statistics(client->model, &model);
    ck_assert(model.equations == 2 && model.states == 1 && model.zero_crossings == 1);
    ck_assert_str_eq(model.engine, "vm");

    mm_experiment experiment = mm_run_experiment(client->run);
    ck_assert(experiment.start_time == 0 && experiment.stop_time == 2 &&
              experiment.interval == 0.5);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    mm_run_statistics run = {.size = sizeof run};
    mm_run_get_statistics(client->run, &run);
    ck_assert(run.state_events == 1 && run.rows == 5 + 2);

    mm_run_statistics older = {.size = offsetof(mm_run_statistics, rows), .rows = 99};
    mm_run_get_statistics(client->run, &older);
    ck_assert(older.size == offsetof(mm_run_statistics, rows));
    ck_assert(older.state_events == 1 && older.rows == 99);
}
END_TEST

typedef struct {
    mm_profile_sink sink;
    Text lines;
} ProfileLines;

static bool keep_first_entry(mm_profile_sink *sink, const mm_profile_entry *entry)
{
    text_addf(&((ProfileLines *)sink)->lines, "%s, line %zu, %d times\n", entry->name, entry->line,
              (int)entry->count);
    return false;
}

START_TEST(a_profile_is_listed_only_if_it_was_asked_for)
{
    Client *client = client_of(
        MM_MODEL_OPTIONS(.text =
                             "model M Real x(start = 0, fixed = true); Boolean once = x > 0.3;\n"
                             "Boolean often = cos(10 * x) > 0; equation der(x) = 1; end M;"));
    ProfileLines profile = {{keep_first_entry}, {.arena = unit_arena()}};
    REFUSED(client, mm_run_list_profile(client->run, MM_PROFILE_EVENTS, &profile.sink),
            "'profile'");
    mm_run_free(client->run);
    mm_run_options options = MM_RUN_OPTIONS(.profile = true, .reporter = &client->reporter);
    ck_assert_int_eq(mm_run_new(client->model, &options, &client->run), MM_OK);
    ck_assert_int_eq(mm_run_list_profile(client->run, MM_PROFILE_EVENTS, &profile.sink), MM_OK);
    ck_assert_int_eq(mm_run_simulate(client->run), MM_OK);
    ck_assert_int_eq(mm_run_list_profile(client->run, MM_PROFILE_EVENTS, &profile.sink), MM_OK);
    ck_assert_str_eq(text_string(&profile.lines), "cos(10 * x) > 0, line 2, 3 times\n");
    REFUSED(client, mm_run_list_profile(client->run, (mm_profile_kind)99, &profile.sink), "kind");
}
END_TEST

static void *describe_slope(void *model)
{
    mm_handle handle;
    mm_model_find(model, "der(level)", &handle);
    return (void *)mm_model_variable(model, handle);
}

START_TEST(threads_share_the_index)
{
    Client *client = settable_tank();
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, describe_slope, client->model), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *found;
        pthread_join(threads[i], &found);
        ck_assert_ptr_eq(found, variable_of(client, "der(level)"));
    }
}
END_TEST

UNIT_SUITE("handles", an_error_in_a_text_has_its_label_and_line, a_text_may_hold_several_classes,
           a_session_keeps_the_classes_that_were_entered, handles_follow_the_declarations,
           variables_are_described_as_declared, handles_set_parameters_and_start_values,
           inputs_that_are_set_together_make_one_event,
           parameters_that_are_set_together_make_one_event,
           one_refused_value_leaves_the_others_unset, strings_are_read_as_text,
           inputs_follow_a_copy_of_their_table, a_wrong_table_is_refused,
           statistics_count_the_model_and_the_run, a_profile_is_listed_only_if_it_was_asked_for,
           threads_share_the_index)
