/* Grows a vector. The capacity doubles, so a push takes constant time on average. */
#include "base/vec.h"

enum {
    FIRST_CAPACITY = 4
};

void *vec_reserve(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return items;
    if (needed >= NO_INDEX)
        arena_exhausted(arena);

    size_t grown = *capacity ? 2 * (size_t)*capacity : FIRST_CAPACITY;
    if (grown < needed || grown >= NO_INDEX)
        grown = needed;
    items = arena_grow(arena, items, *capacity, grown, size);
    *capacity = (uint32_t)grown;
    return items;
}
