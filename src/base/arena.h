/* arena.h: arena (region-based) allocation. Objects are not freed one by one: all that an arena
 * holds is freed together.
 *
 * Arenas form a tree, and freeing one frees all arenas below it. A tree belongs to one thread at a
 * time. Allocation never returns NULL. When memory runs out, longjmp returns to the tree's unwind
 * target, which the API call in progress has set. Whatever was allocated until then is still in the
 * tree, so nothing leaks. */
#ifndef MINIMO_BASE_ARENA_H
#define MINIMO_BASE_ARENA_H

#include <setjmp.h>
#include <stddef.h>

typedef struct Arena Arena;

/* Starts a new tree. Returns NULL if there is no memory even for that. */
Arena *arena_new_root(void);
Arena *arena_new(Arena *parent);
void arena_free(Arena *arena);

/* Frees all that `arena` holds, its children too, but keeps one chunk for the next use. */
void arena_reset(Arena *arena);

/* Sets where this tree unwinds to when memory runs out, and returns the previous target. A tree
 * without a target aborts the process instead. */
jmp_buf *arena_set_unwind_target(Arena *arena, jmp_buf *unwind_target);

/* Jumps to the unwind target. Call it when a library has failed to allocate on our behalf. */
_Noreturn void arena_exhausted(Arena *arena);

/* Returns zeroed memory that is aligned for pointers and doubles. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* Works like realloc, so the added part is not zeroed. A large block is resized with realloc, so
 * it leaves no unused copy in the arena. */
void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
#define ARENA_COPY(arena, Type, items, count) \
    ((Type *)arena_copy((arena), (items), (count), sizeof(Type)))

/* A Cleanup ties a resource such as a file to an arena. Embed it as the first member of the
 * resource's struct. `release` runs when the arena is reset or freed, in reverse order of
 * registration. */
typedef struct Cleanup {
    void (*release)(struct Cleanup *self);
    struct Cleanup *next;
} Cleanup;

void arena_on_free(Arena *arena, Cleanup *cleanup);

#endif
