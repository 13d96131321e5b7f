#include "numerics/linear/pattern.h"

static SparsityPattern full_pattern(Arena *arena, uint32_t size)
{
    if ((uint64_t)size * size > INT32_MAX)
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
                           : full_pattern(arena, size);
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
    }
    return (SparsityPattern){pattern.size, starts, rows};
}

/* What the columns that are coloured so far have taken in one row. */
typedef struct {
    IndexList colours; /* those from `first_free` on */
    uint32_t first_free;
} RowUse;

/* Counting the lowest colours instead of listing them keeps a full row from costing its square. */
static void take_colour(Arena *arena, RowUse *row, uint32_t colour)
{
    if (colour == row->first_free)
        row->first_free++;
    else
        VEC_PUSH(arena, row->colours, colour);
}

/* `barred_for` holds, by colour, one more than the latest column that could not take it. */
static uint32_t lowest_free_colour(SparsityPattern pattern, uint32_t column, const RowUse *rows,
                                   uint32_t *barred_for)
{
    uint32_t colour = 0;
    for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++) {
        const RowUse *row = &rows[pattern.rows[entry]];
        if (row->first_free > colour)
            colour = row->first_free;
        VEC_EACH (taken, row->colours)
            barred_for[*taken] = column + 1;
    }
    while (barred_for[colour] == column + 1)
        colour++;
    return colour;
}

Colouring pattern_colour(Arena *arena, SparsityPattern pattern)
{
    Arena *scratch = arena_new(arena);
    RowUse *rows = ARENA_ARRAY(scratch, RowUse, pattern.size);
    uint32_t *barred_for = ARENA_ARRAY(scratch, uint32_t, pattern.size + 1);
    Colouring colouring = {ARENA_ARRAY(arena, Colour, 1), 0, 1};
    for (uint32_t column = 0; column < pattern.size; column++) {
        uint32_t colour = lowest_free_colour(pattern, column, rows, barred_for);
        if (colour == colouring.count)
            VEC_PUSH(arena, colouring, (Colour){0});
        VEC_PUSH(arena, colouring.items[colour], column);
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            take_colour(scratch, &rows[pattern.rows[entry]], colour);
    }
    arena_free(scratch);
    return colouring;
}
