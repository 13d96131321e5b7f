#include "runtime/delays/history.h"
#include "runtime/delays/profile.h"
#include "unit.h"

#include <math.h>

static History new_history(void)
{
    return (History){.arena = unit_arena()};
}

static void record(History *history, double time, double value)
{
    history_record(history, (HistorySample){time, value});
}

static void jump(History *history, double value)
{
    history_break(history, value);
    history_mark_jump(history);
}

START_TEST(a_cubic_is_read_back_exactly)
{
    History history = new_history();
    for (int i = 0; i < 10; i++)
        record(&history, i * i, pow(i * i, 3) + 5);
    ck_assert_double_eq(history_read(&history, -1), 5);
    ck_assert_double_eq_tol(history_read(&history, 4.5), 96.125, 1e-9);
    ck_assert_double_eq_tol(history_read(&history, 30), 27005, 1e-7);
    ck_assert_double_eq_tol(history_read(&history, 100), 1000005, 1e-6);
}

START_TEST(later_samples_do_not_change_the_past)
{
    History history = new_history();
    for (int i = 0; i <= 10; i++)
        record(&history, 0.01 * i, cos(0.01 * i));
    record(&history, nextafter(0.1, 1), cos(0.1) + 1e-15);
    record(&history, 0.11, 7);
    ck_assert_double_eq_tol(history_read(&history, 0.095), cos(0.095), 1e-9);
}

START_TEST(a_step_reaches_the_top_of_the_next_pulse)
{
    History history = new_history();
    for (int i = 0; i <= 100; i++)
        record(&history, i, i >= 60 && i <= 62 ? 1 : 1e-9 * (i % 2));
    ck_assert_double_eq(history_reach(&history, 10, 1e-6), 51);
    ck_assert(isinf(history_reach(&history, 70, 1e-6)));
}

START_TEST(a_jump_waits_for_the_reader_to_be_moved)
{
    History history = new_history();
    for (int i = 0; i <= 10; i++) {
        record(&history, i, i <= 5 ? i : 20);
        if (i == 5)
            jump(&history, 20);
    }
    ck_assert_double_eq(history_next_jump(&history), 5);
    ck_assert_double_eq_tol(history_read(&history, 4.5), 4.5, 1e-14);
    ck_assert_double_eq(history_read(&history, 7), 5);
    ck_assert(!history_seek(&history, 4.9));
    ck_assert(history_seek(&history, 5));
    ck_assert_double_eq(history_read(&history, 4.999), 20);
    ck_assert_double_eq(history_read(&history, 5.5), 20);
    ck_assert(history_seek(&history, 2));
    ck_assert_double_eq(history_read(&history, 2), 2);
}

START_TEST(memory_is_bounded_by_the_delay)
{
    History history = new_history();
    for (int i = 0; i < 20000; i++) {
        record(&history, i, floor((i - 1) / 10.0));
        if (i % 10 == 0)
            jump(&history, i / 10.0);
        history_seek(&history, i - 100);
        history_forget(&history, i - 100);
    }
    ck_assert_uint_lt(history.samples.count, 300);
    ck_assert_uint_lt(history.jumps.count, 30);
    ck_assert_double_eq(history_read(&history, 19899), 1989);
}

START_TEST(a_pipe_gives_back_what_went_in_either_way)
{
    Profile profile = {.arena = unit_arena()};
    profile_fill(&profile, 0, 0, 0);
    profile_fill(&profile, 0, 1, -4);
    ck_assert_double_eq(profile_read(&profile, 0.25, 1), -3);
    for (int i = 0; i <= 192; i++)
        profile_feed(&profile, i / 64.0, 0, i / 64.0);
    ck_assert_uint_le(profile.count, 66);
    ck_assert_double_eq_tol(profile_read(&profile, 3.1, 1), 2.1, 1e-14);
    for (int i = 192; i >= 160; i--)
        profile_feed(&profile, i / 64.0, 1, 9);
    ck_assert_double_eq_tol(profile_read(&profile, 2.4, 0), 2.4, 1e-14);
    ck_assert_double_eq(profile_read(&profile, 1.9, 0), 9);
}

UNIT_SUITE("history", a_cubic_is_read_back_exactly, later_samples_do_not_change_the_past,
           a_step_reaches_the_top_of_the_next_pulse, a_jump_waits_for_the_reader_to_be_moved,
           memory_is_bounded_by_the_delay, a_pipe_gives_back_what_went_in_either_way)
