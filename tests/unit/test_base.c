#include "unit.h"

START_TEST(vectors_keep_their_items_as_they_grow)
{
    IndexList list = {0};
    for (uint32_t i = 0; i < 100000; i++)
        VEC_PUSH(unit_arena(), list, i);
    uint64_t sum = 0;
    VEC_EACH (item, list)
        sum += *item;
    ck_assert_uint_eq(sum, 4999950000U);
}

START_TEST(numbers_are_written_in_their_shortest_form)
{
    Text text = {.arena = unit_arena()};
    text_add_number(&text, 0.1);
    ck_assert_str_eq(text_string(&text), "0.1");
}

UNIT_SUITE("base", vectors_keep_their_items_as_they_grow,
           numbers_are_written_in_their_shortest_form)
