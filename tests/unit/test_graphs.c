/* The graph and matrix algorithms of dae/, on inputs whose answers can be seen by eye. */
#include "unit.h"

#include "dae/graph/strong_components.h"
#include "dae/index/echelon.h"

#include <math.h>

static void add_node(Groups *needs, const uint32_t *needed, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(unit_arena(), needs->members, needed[i]);
    groups_close(unit_arena(), needs);
}

START_TEST(a_cycle_is_one_block_between_what_it_needs_and_what_needs_it)
{
    Groups needs = {0};
    add_node(&needs, (const uint32_t[]){1}, 1);
    add_node(&needs, (const uint32_t[]){2}, 1);
    add_node(&needs, (const uint32_t[]){1, 3}, 2);
    add_node(&needs, NULL, 0);
    Groups blocks = strong_components(unit_arena(), &needs);
    ck_assert_uint_eq(blocks.ends.count, 3);
    ck_assert_uint_eq(groups_at(&blocks, 1).count, 2);
    ck_assert_uint_eq(blocks.members.items[0], 3);
    ck_assert_uint_eq(blocks.members.items[3], 0);
}
END_TEST

START_TEST(a_chain_of_a_million_needs_no_deep_stack)
{
    const uint32_t length = 1000000;
    Groups needs = {0};
    for (uint32_t next = 1; next <= length; next++)
        add_node(&needs, &next, next < length);
    Groups blocks = strong_components(unit_arena(), &needs);
    ck_assert_uint_eq(blocks.ends.count, length);
    ck_assert_uint_eq(blocks.members.items[0], length - 1);
}
END_TEST

START_TEST(the_heaviest_basis_is_found_through_elimination)
{
    const double weights[] = {100, 10, 1};
    Echelon *echelon = echelon_new(unit_arena(), 3, weights, true);
    ck_assert_uint_eq(
        echelon_add_row(echelon, (const EchelonEntry[]){{0, 2, true}, {1, 4, true}}, 2), 0);
    const EchelonEntry second[] = {{0, 1, true}, {1, 2, true}, {2, 3, true}};
    ck_assert_uint_eq(echelon_add_row(echelon, second, 3), 2);
    ck_assert_double_eq_tol(echelon_log_determinant(echelon), log(6), 1e-12);
    ck_assert_uint_eq(echelon_add_row(echelon, (const EchelonEntry[]){{2, 5, true}}, 1), NO_INDEX);
}
END_TEST

START_TEST(an_exact_pivot_beats_a_larger_sample)
{
    const double weights[] = {1, 1};
    const EchelonEntry row[] = {{0, 50, false}, {1, 1, true}};
    ck_assert_uint_eq(echelon_add_row(echelon_new(unit_arena(), 2, weights, false), row, 2), 1);
    ck_assert_uint_eq(echelon_add_row(echelon_new(unit_arena(), 2, weights, true), row, 2), 0);
}
END_TEST

UNIT_SUITE("graphs", a_cycle_is_one_block_between_what_it_needs_and_what_needs_it,
           a_chain_of_a_million_needs_no_deep_stack,
           the_heaviest_basis_is_found_through_elimination, an_exact_pivot_beats_a_larger_sample)
