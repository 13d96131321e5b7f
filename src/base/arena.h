/* arena.h: memory that is freed by lifetime.
 * Arenas form a tree, and freeing one frees all below it. A tree belongs to one thread at a time.
 * Allocation never returns NULL: when memory runs out, control unwinds to the root's landing,
 * which the API call in progress has set. Whatever was allocated still hangs in the tree. */
#ifndef MINIMO_BASE_ARENA_H
#define MINIMO_BASE_ARENA_H

#include <setjmp.h>
#include <stddef.h>

typedef struct Arena Arena;

/* NULL when there is no memory even for this. */
Arena *arena_new_root(void);
Arena *arena_new(Arena *parent);
void arena_free(Arena *arena);

/* Frees all that `arena` holds, its children too, but keeps one chunk for the next use. */
void arena_reset(Arena *arena);

/* Sets where this tree unwinds to, and returns the earlier landing. Without one, it aborts. */
jmp_buf *arena_set_landing(Arena *arena, jmp_buf *landing);

/* Unwinds to the landing: for memory that a library failed to get on our behalf. */
_Noreturn void arena_exhausted(Arena *arena);

/* Zeroed, and aligned for pointers and doubles. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* Like realloc: the added part is not zeroed. Large blocks leave no dead copy behind. */
void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
#define ARENA_COPY(arena, Type, items, count) \
    ((Type *)arena_copy((arena), (items), (count), sizeof(Type)))

/* Ties a foreign resource to an arena. Embed it as the first member of the resource's struct;
 * `release` runs when the arena is reset or freed, the latest first. */
typedef struct Cleanup {
    void (*release)(struct Cleanup *self);
    struct Cleanup *next;
} Cleanup;

void arena_on_free(Arena *arena, Cleanup *cleanup);

#endif
