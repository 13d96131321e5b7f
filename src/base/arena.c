/* The arena allocator.
 *
 * A small allocation is cut from the current chunk by advancing an offset (bump allocation). Each
 * new chunk is twice as large as the one before, and the first lies inside the Arena itself, so a
 * new arena costs one malloc. A large allocation gets a block of its own, which realloc can
 * resize. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Under AddressSanitizer, every byte of a chunk that has not been handed out is poisoned, and a gap
 * separates two allocations, so that an overrun is detected as it would be with malloc. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define POISON(bytes, size) ASAN_POISON_MEMORY_REGION(bytes, size)
#define UNPOISON(bytes, size) ASAN_UNPOISON_MEMORY_REGION(bytes, size)
#define GUARD_SIZE 8
#else
#define POISON(bytes, size) ((void)0)
#define UNPOISON(bytes, size) ((void)0)
#define GUARD_SIZE 0
#endif

enum {
    ALIGNMENT = 8,            /* enough for a pointer or a double */
    FIRST_CHUNK_SIZE = 400,   /* keeps an Arena, header included, below 512 bytes */
    LARGE_SIZE = 16 << 10,    /* bounds what a growing vector leaves unused in the chunks */
    MAX_CHUNK_SIZE = 8 << 20, /* bounds the unused end of the last chunk */
    HUGE_SIZE = 4 << 20       /* a block of this size contains a whole huge page of 2 MB */
};

/* An ArenaBlock is one result of malloc: either a chunk or a large allocation. */
typedef struct ArenaBlock {
    Arena *owner;
    struct ArenaBlock *next;
    struct ArenaBlock **link; /* the pointer that points here */
    alignas(max_align_t) char bytes[];
} ArenaBlock;

struct Arena {
    Arena *root;
    jmp_buf *unwind_target; /* used only in the root */
    Arena *children;
    Arena *next_sibling;
    Arena **link; /* the pointer that points here; NULL in a root */
    Cleanup *cleanups;
    ArenaBlock *blocks;
    char *chunk;
    size_t chunk_size;
    size_t used;
    alignas(ALIGNMENT) char first_chunk[FIRST_CHUNK_SIZE];
};

Arena *arena_new_root(void)
{
    Arena *arena = malloc(sizeof *arena);
    if (!arena)
        return NULL;
    memset(arena, 0, offsetof(Arena, first_chunk));
    arena->root = arena;
    arena->chunk = arena->first_chunk;
    arena->chunk_size = FIRST_CHUNK_SIZE;
    POISON(arena->chunk, arena->chunk_size);
    return arena;
}

Arena *arena_new(Arena *parent)
{
    Arena *arena = arena_new_root();
    if (!arena)
        arena_exhausted(parent);
    arena->root = parent->root;
    arena->next_sibling = parent->children;
    if (arena->next_sibling)
        arena->next_sibling->link = &arena->next_sibling;
    arena->link = &parent->children;
    parent->children = arena;
    return arena;
}

static void link_block(Arena *arena, ArenaBlock *block)
{
    block->owner = arena;
    block->next = arena->blocks;
    if (block->next)
        block->next->link = &block->next;
    block->link = &arena->blocks;
    arena->blocks = block;
}

/* Frees what the arena holds. Children and cleanups go first, since either may still read this
 * arena's memory. */
static void release(Arena *arena, bool keep_chunk)
{
    for (Arena *child = arena->children, *next; child; child = next) {
        next = child->next_sibling;
        arena_free(child);
    }
    while (arena->cleanups) {
        Cleanup *cleanup = arena->cleanups;
        arena->cleanups = cleanup->next;
        cleanup->release(cleanup);
    }
    ArenaBlock *block = arena->blocks;
    arena->blocks = NULL;
    for (ArenaBlock *next; block; block = next) {
        next = block->next;
        if (keep_chunk && block->bytes == arena->chunk)
            link_block(arena, block);
        else
            free(block);
    }
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    release(arena, false);
    if (arena->link)
        *arena->link = arena->next_sibling;
    if (arena->next_sibling)
        arena->next_sibling->link = arena->link;
    free(arena);
}

void arena_reset(Arena *arena)
{
    release(arena, true);
    arena->used = 0;
    POISON(arena->first_chunk, FIRST_CHUNK_SIZE);
    POISON(arena->chunk, arena->chunk_size);
}

jmp_buf *arena_set_unwind_target(Arena *arena, jmp_buf *unwind_target)
{
    jmp_buf *earlier = arena->root->unwind_target;
    arena->root->unwind_target = unwind_target;
    return earlier;
}

void arena_exhausted(Arena *arena)
{
    if (arena->root->unwind_target)
        longjmp(*arena->root->unwind_target, 1);
    abort();
}

void arena_on_free(Arena *arena, Cleanup *cleanup)
{
    cleanup->next = arena->cleanups;
    arena->cleanups = cleanup;
}

static size_t total_size(Arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX / 2)
        arena_exhausted(arena);
    return total;
}

/* Asks the kernel to back a large block with huge pages. A model with a million states would
 * otherwise spend a third of its translation in page faults. The advice covers the whole mapping,
 * so that realloc can still move it in one piece. */
static void ask_for_huge_pages(ArenaBlock *block, size_t size)
{
    if (size < HUGE_SIZE)
        return;
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + sizeof(ArenaBlock) + size, MADV_HUGEPAGE);
}

static char *adopt_block(Arena *arena, ArenaBlock *block, size_t size)
{
    if (!block)
        arena_exhausted(arena);
    ask_for_huge_pages(block, size);
    link_block(arena, block);
    return block->bytes;
}

static void start_chunk(Arena *arena, size_t needed)
{
    size_t size = 2 * (needed > arena->chunk_size ? needed : arena->chunk_size);
    if (size > MAX_CHUNK_SIZE)
        size = MAX_CHUNK_SIZE;
    arena->chunk = adopt_block(arena, malloc(sizeof(ArenaBlock) + size), size);
    arena->chunk_size = size;
    arena->used = 0;
    POISON(arena->chunk, size);
}

/* Returns `size` bytes that are not zeroed. */
static char *allocate_bytes(Arena *arena, size_t size)
{
    if (size >= LARGE_SIZE)
        return adopt_block(arena, malloc(sizeof(ArenaBlock) + size), size);

    size_t padded = (size + GUARD_SIZE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (padded > arena->chunk_size - arena->used)
        start_chunk(arena, padded);
    char *bytes = arena->chunk + arena->used;
    arena->used += padded;
    UNPOISON(bytes, size);
    return bytes;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t total = total_size(arena, count, size);
    if (total >= LARGE_SIZE) /* calloc leaves pages that are never used untouched */
        return adopt_block(arena, calloc(1, sizeof(ArenaBlock) + total), total);
    return memset(allocate_bytes(arena, total), 0, total);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    size_t total = total_size(arena, count, size);
    char *copy = allocate_bytes(arena, total);
    return total ? memcpy(copy, items, total) : copy;
}

static char *resize_block(ArenaBlock *block, size_t size)
{
    Arena *owner = block->owner;
    ArenaBlock *moved = realloc(block, sizeof(ArenaBlock) + size);
    if (!moved)
        arena_exhausted(owner);
    ask_for_huge_pages(moved, size);
    *moved->link = moved;
    if (moved->next)
        moved->next->link = &moved->next;
    return moved->bytes;
}

void *arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
{
    size_t old_total = old_count * size;
    size_t new_total = total_size(arena, new_count, size);
    if (items && new_total <= old_total)
        return items;
    if (items && old_total >= LARGE_SIZE) {
        ArenaBlock *block = (ArenaBlock *)((char *)items - offsetof(ArenaBlock, bytes));
        if (block->owner == arena)
            return resize_block(block, new_total);
    }
    char *grown = allocate_bytes(arena, new_total);
    return items ? memcpy(grown, items, old_total) : grown;
}
