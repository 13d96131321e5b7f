/* Sparsity patterns, and the greedy colouring of their columns.
 *
 * The columns are visited in order, and each gets the lowest colour that no earlier column has
 * in any of its rows (Curtis, Powell and Reid, "On the estimation of sparse Jacobian matrices",
 * 1974). So two columns of one colour never share a row. A full band takes as many colours as it
 * is wide. One dense row forces a colour for each column, since rows are never coloured. */
#include "numerics/linear/pattern.h"

#include "base/verify.h"

static SparsityPattern dense_pattern(Arena *arena, uint32_t size)
{
    if ((uint64_t)size * size > INT32_MAX) /* KLU counts the entries in an int */
        arena_exhausted(arena);
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, size + 1);
    uint32_t *rows = ARENA_ARRAY(arena, uint32_t, size * size);
    for (uint32_t column = 0; column <= size; column++)
        starts[column] = column * size;
    for (uint32_t entry = 0; entry < size * size; entry++)
        rows[entry] = entry % size;
    return (SparsityPattern){size, starts, rows};
}

SparsityPattern pattern_of(Arena *arena, uint32_t size, Sparsity sparsity)
{
    return sparsity.starts ? (SparsityPattern){size, sparsity.starts, sparsity.rows}
                           : dense_pattern(arena, size);
}

uint32_t pattern_entry_at(SparsityPattern pattern, uint32_t row, uint32_t column)
{
    uint32_t low = pattern.starts[column], high = pattern.starts[column + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (pattern.rows[middle] == row)
            return middle;
        if (pattern.rows[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_INDEX;
}

SparsityPattern pattern_with_diagonal(Arena *arena, SparsityPattern pattern)
{
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, pattern.size + 1);
    uint32_t *rows = ARENA_ARRAY(arena, uint32_t, pattern_entries(pattern) + pattern.size);
    uint32_t count = 0;
    for (uint32_t column = 0; column < pattern.size; column++) {
        uint32_t entry = pattern.starts[column], end = pattern.starts[column + 1];
        while (entry < end && pattern.rows[entry] < column)
            rows[count++] = pattern.rows[entry++];
        if (entry == end || pattern.rows[entry] != column)
            rows[count++] = column;
        while (entry < end)
            rows[count++] = pattern.rows[entry++];
        starts[column + 1] = count;
        for (uint32_t i = starts[column] + 1; i < count; i++)
            assert(rows[i - 1] <= rows[i]);
    }
    return (SparsityPattern){pattern.size, starts, rows};
}

/* The colours that occur in one row so far: all below `first_free`, and those in the list. */
typedef struct {
    IndexList colours; /* the others */
    uint32_t first_free;
} RowColours;

/* The lowest colours are counted instead of listed, so that a dense row does not take quadratic
 * time. */
static void mark_colour_used(Arena *arena, RowColours *row, uint32_t colour)
{
    if (colour == row->first_free)
        row->first_free++;
    else
        VEC_PUSH(arena, row->colours, colour);
}

/* Colour c is forbidden for this column if forbidden_for[c] is column + 1. Marking it with the
 * column's number saves clearing the array for each column. */
static uint32_t lowest_free_colour(SparsityPattern pattern, uint32_t column, const RowColours *rows,
                                   uint32_t *forbidden_for)
{
    uint32_t colour = 0;
    for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
        const RowColours *row = &rows[pattern.rows[entry]];
        if (row->first_free > colour)
            colour = row->first_free;
        VEC_EACH (used, row->colours)
            forbidden_for[*used] = column + 1;
    }
    while (forbidden_for[colour] == column + 1)
        colour++;
    return colour;
}

Colouring pattern_colour(Arena *arena, SparsityPattern pattern)
{
    Arena *scratch = arena_new(arena);
    RowColours *rows = ARENA_ARRAY(scratch, RowColours, pattern.size);
    uint32_t *forbidden_for = ARENA_ARRAY(scratch, uint32_t, pattern.size + 1);
    Colouring colouring = {ARENA_ARRAY(arena, Colour, 1), 0, 1};
    for (uint32_t column = 0; column < pattern.size; column++) {
        uint32_t colour = lowest_free_colour(pattern, column, rows, forbidden_for);
        if (colour == colouring.count)
            VEC_PUSH(arena, colouring, (Colour){0});
        VEC_PUSH(arena, colouring.items[colour], column);
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            mark_colour_used(scratch, &rows[pattern.rows[entry]], colour);
    }
    arena_free(scratch);
    return colouring;
}
