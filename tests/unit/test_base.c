#include "base/indices.h"
#include "unit.h"

#include <errno.h>
#include <math.h>
#include <string.h>

typedef struct {
    Cleanup cleanup;
    Text *log;
    const char *mark;
} Logged;

static void log_release(Cleanup *self)
{
    Logged *logged = (Logged *)self;
    text_add(logged->log, logged->mark);
}

static void log_on_free(Arena *arena, Text *log, const char *mark)
{
    Logged *logged = ARENA_NEW(arena, Logged);
    *logged = (Logged){{.release = log_release}, log, mark};
    arena_on_free(arena, &logged->cleanup);
}

START_TEST(an_arena_frees_its_children_and_then_its_resources_latest_first)
{
    Text log = {.arena = unit_arena()};
    Arena *parent = arena_new(unit_arena());
    Arena *early = arena_new(parent);
    log_on_free(parent, &log, "1");
    log_on_free(parent, &log, "2");
    log_on_free(early, &log, "e");
    log_on_free(arena_new(parent), &log, "c");
    arena_free(early);
    arena_free(parent);
    ck_assert_str_eq(text_string(&log), "ec21");
}

START_TEST(memory_is_zeroed_after_a_reset)
{
    Arena *arena = arena_new(unit_arena());
    for (size_t size = 1; size < 1000000; size *= 3) {
        memset(arena_alloc(arena, size, 1), 1, size);
        arena_reset(arena);
        ck_assert_ptr_null(memchr(arena_alloc(arena, size, 1), 1, size));
    }
}

START_TEST(an_impossible_allocation_unwinds_to_the_landing)
{
    jmp_buf landing;
    ck_assert_ptr_null(arena_set_unwind_target(unit_arena(), &landing));
    if (setjmp(landing) == 0) {
        arena_alloc(arena_new(unit_arena()), SIZE_MAX / 2, 4);
        ck_abort_msg("the allocation returned");
    }
    ck_assert_ptr_eq(arena_set_unwind_target(unit_arena(), NULL), &landing);
}

START_TEST(vectors_keep_their_items_as_they_grow)
{
    IndexList up = {0};
    IndexList down = {0};
    for (uint32_t i = 0; i < 100000; i++) {
        VEC_PUSH(unit_arena(), up, i);
        VEC_PUSH(unit_arena(), down, 100000 - i);
    }
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < up.count; i++)
        wrong += up.items[i] != i || down.items[i] != 100000 - i;
    ck_assert_uint_eq(up.count, 100000);
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(indices_are_extended_sorted_and_found)
{
    IndexList list = {0};
    ck_assert(!indices_contain(list, 7));
    indices_extend(unit_arena(), &list, 2, 7);
    indices_extend(unit_arena(), &list, 3, 4);
    IndexList sorted = indices_copy(unit_arena(), list);
    ck_assert(indices_equal(sorted, list));
    indices_sort(sorted);
    ck_assert(indices_equal(sorted, (IndexList){(uint32_t[]){4, 7, 7}, 3, 3}));
    ck_assert(!indices_equal(sorted, list));
    ck_assert(indices_contain(sorted, 4) && !indices_contain(sorted, 5));
}

START_TEST(a_map_and_its_copy_are_independent)
{
    Map map = {0};
    ck_assert_uint_eq(map_get(&map, 0), NO_INDEX);
    for (uint32_t i = 0; i < 1000; i++)
        map_put(unit_arena(), &map, map_pair(i, 0), i);
    Map copy = map_copy(unit_arena(), &map);
    map_put(unit_arena(), &map, 0, 7);
    for (uint32_t i = 0; i < 1000; i++)
        ck_assert_uint_eq(map_get(&copy, map_pair(i, 0)), i);
    ck_assert_uint_eq(map_get(&map, 0), 7);
    ck_assert_uint_eq(map_get(&map, 1), NO_INDEX);
    ck_assert_uint_eq(map.count, 1000);
}

START_TEST(equal_texts_are_one_name)
{
    Names *names = names_new(unit_arena());
    Name mass = name_intern(names, "massive", 4);
    Names *copy = names_copy(unit_arena(), names);
    ck_assert_ptr_eq(name_of(copy, "mass"), mass);
    ck_assert_ptr_eq(name_by_id(copy, 1), mass);
    ck_assert_uint_eq(name_of(names, "")->id, 0);
    ck_assert_uint_eq(name_of(copy, "spring")->id, 2);
    ck_assert_uint_eq(name_of(names, "damper")->id, 2);
}

static const char *nearest_to(const char *wanted)
{
    static const char *const known[] = {"mast", "Mass", "damping", "x", "height"};
    Nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        nearest_offer(&nearest, known[i]);
    return nearest.best;
}

START_TEST(only_a_slip_has_a_nearest_name)
{
    ck_assert_pstr_eq(nearest_to("dampng"), "damping");
    ck_assert_pstr_eq(nearest_to("hieght"), "height");
    ck_assert_pstr_eq(nearest_to("mass"), "Mass");
    ck_assert_pstr_eq(nearest_to("X"), "x");
    ck_assert_pstr_eq(nearest_to("y"), NULL);
    ck_assert_pstr_eq(nearest_to("voltage"), NULL);
}

START_TEST(numbers_are_written_in_their_shortest_form)
{
    static const double numbers[] = {0.1, 0.1 + 0.2, 100000, -2.5e-7, 1e300};
    Text text = {.arena = unit_arena()};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        text_add_number(&text, numbers[i]);
        text_add(&text, " ");
    }
    ck_assert_str_eq(text_string(&text), "0.1 0.30000000000000004 100000 -2.5e-07 1e+300 ");
}

static double read_number(const char *text, long length_read)
{
    double number = 0;
    ck_assert_int_eq(number_read(text, text + strlen(text), &number) - text, length_read);
    return number;
}

START_TEST(numbers_are_read_to_the_limits_of_a_double)
{
    ck_assert_double_eq(read_number("2.5e1x", 5), 25);
    ck_assert_double_eq(read_number("-.5", 3), -0.5);
    ck_assert_double_eq(read_number("0.001e999", 9), INFINITY);
    ck_assert_double_eq(read_number("-1e999", 6), -INFINITY);
    ck_assert_double_eq(read_number("1000e-999", 9), 0);
    ck_assert_double_eq(read_number("nan", 0), 0);
}

START_TEST(strings_are_quoted_with_escapes)
{
    Text text = {.arena = unit_arena()};
    text_add_quoted(&text, "a\"b\\\n");
    ck_assert_str_eq(text_string(&text), "\"a\\\"b\\\\\\n\"");
}

START_TEST(places_count_characters_and_every_kind_of_line_end)
{
    const Source *source = source_from_text(unit_arena(), "", "\uFEFFa\r\nb\rc\n\u00E9 x\r\n");
    Location first = span_locate((Span){source, 3, 4});
    ck_assert_uint_eq(first.column, 1);
    ck_assert_uint_eq(first.whole_line.begin, 3);

    Location x = span_locate((Span){source, 13, 14});
    ck_assert_uint_eq(x.line, 4);
    ck_assert_uint_eq(x.column, 3);
    ck_assert_uint_eq(x.whole_line.end, 14);
    ck_assert_str_eq(span_excerpt(unit_arena(), (Span){source, 3, 9}), "a b c");
}

START_TEST(a_folder_is_no_source)
{
    ck_assert_ptr_null(source_read(unit_arena(), "."));
    ck_assert_int_eq(errno, EISDIR);
}

START_TEST(a_repeated_error_is_dropped_with_its_notes)
{
    Diags diags = {.arena = unit_arena()};
    for (int i = 0; i < 2; i++) {
        diag_error(&diags, (Span){0}, "wrong");
        diag_note(&diags, (Span){0}, "here");
        diag_hint(&diags, "cure %d", i);
    }
    ck_assert_uint_eq(diags.list.count, 2);
    ck_assert_uint_eq(diags.errors, 2);
    ck_assert_str_eq(diags.list.items[1].hint, "cure 0");
}

START_TEST(an_error_of_a_trial_can_be_reported_again)
{
    Diags diags = {.arena = unit_arena()};
    DiagMark mark = diag_mark(&diags);
    diag_unsupported(&diags, (Span){0}, "clocks");
    ck_assert(diag_failed_since(&diags, mark));
    diag_rewind(&diags, mark);
    diag_warning(&diags, (Span){0}, "odd");
    ck_assert(!diag_failed_since(&diags, mark));
    diag_unsupported(&diags, (Span){0}, "clocks");
    ck_assert_str_eq(VEC_LAST(diags.list).text, "minimo does not support clocks yet");
}

UNIT_SUITE("base", an_arena_frees_its_children_and_then_its_resources_latest_first,
           memory_is_zeroed_after_a_reset, an_impossible_allocation_unwinds_to_the_landing,
           vectors_keep_their_items_as_they_grow, indices_are_extended_sorted_and_found,
           a_map_and_its_copy_are_independent, equal_texts_are_one_name,
           only_a_slip_has_a_nearest_name, numbers_are_written_in_their_shortest_form,
           numbers_are_read_to_the_limits_of_a_double, strings_are_quoted_with_escapes,
           places_count_characters_and_every_kind_of_line_end, a_folder_is_no_source,
           a_repeated_error_is_dropped_with_its_notes, an_error_of_a_trial_can_be_reported_again)
