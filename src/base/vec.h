/* vec.h: growable arrays in an arena. A zeroed vector is empty.
 * Pushing may move the items, so keep indices rather than pointers while a vector grows. */
#ifndef MINIMO_BASE_VEC_H
#define MINIMO_BASE_VEC_H

#include "base/arena.h"

#include <stdint.h>

#define VEC(Type)          \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

typedef VEC(uint32_t) IndexList;

#define NO_INDEX UINT32_MAX

/* Returns `items`, moved if necessary to make room for `needed` of them, and updates `capacity`. */
void *vec_reserve(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size);

#define VEC_RESERVE(arena, vec, needed)                                                      \
    ((size_t)(needed) > (vec).capacity                                                       \
         ? (void)((vec).items = vec_reserve((arena), (vec).items, &(vec).capacity, (needed), \
                                            sizeof *(vec).items))                            \
         : (void)0)

/* The item is evaluated first, so it may itself push to the same vector. */
#define VEC_PUSH(arena, vec, ...)                           \
    do {                                                    \
        __typeof__(*(vec).items) pushed_ = (__VA_ARGS__);   \
        VEC_RESERVE((arena), vec, (size_t)(vec).count + 1); \
        (vec).items[(vec).count++] = pushed_;               \
    } while (0)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define VEC_POP(vec) ((vec).items[--(vec).count])

/* Loops with `item` pointing at each element in turn. The vector must not grow meanwhile. */
#define VEC_EACH(item, vec)                                                                       \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item != (vec).items + (vec).count; \
         item++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns the struct of this type whose `member` is at `pointer`. */
#define OWNER_OF(pointer, Type, member) ((Type *)((char *)(pointer)-offsetof(Type, member)))

#endif
