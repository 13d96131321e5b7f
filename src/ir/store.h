/* store.h: the inside of a store, for the files of ir/ alone. */
#ifndef MINIMO_IR_STORE_H
#define MINIMO_IR_STORE_H

#include "ir/ir.h"

typedef struct {
    ExprId id; /* EXPR_NONE in a free bucket */
    uint32_t hash;
} Bucket;

typedef struct ExprTable {
    Arena *arena; /* holds just the buckets, so that outgrown ones can be freed */
    Bucket *buckets;
    uint32_t capacity;
} ExprTable;

ExprTable *table_new(Arena *arena);
ExprTable *table_copy(Arena *arena, const ExprTable *table);

/* The one copy of `node`, unsimplified. It gains its operands' traits, and a greater id than any of
 * them. The operands are copied. */
ExprId table_intern(Ir *ir, Expr node);

/* Returns the id of the node that equals `node`, or EXPR_NONE if the store has none. */
ExprId store_find(const Ir *ir, Expr node);

/* What the walks in progress have learnt about nodes. Walks nest, each with a stamp of its own; the
 * end of the outermost frees every entry at once, so a small walk costs the same in any store. */
typedef struct Memo {
    struct MemoEntry *entries;
    uint32_t count, capacity;
    uint64_t first, latest; /* the stamps that are live */
    uint32_t depth;
} Memo;

uint64_t memo_open(Ir *ir);
void memo_close(Ir *ir);
ExprId memo_get(const Ir *ir, uint64_t stamp, ExprId id); /* or EXPR_NONE */
void memo_put(Ir *ir, uint64_t stamp, ExprId id, ExprId value);

/* Room for the operands of a node in the making: on the stack, unless they are many. */
typedef struct {
    ExprId *items;
    Arena *spill;
    ExprId few[12];
} Operands;

static inline ExprId *operands_open(Ir *ir, Operands *room, uint32_t count)
{
    *room = (Operands){.spill = count > COUNT_OF(room->few) ? arena_new(ir->arena) : NULL};
    room->items = room->spill ? ARENA_ARRAY(room->spill, ExprId, count) : room->few;
    return room->items;
}

/* Passes `result` through. */
static inline ExprId operands_close(Operands *room, ExprId result)
{
    if (room->spill)
        arena_free(room->spill);
    return result;
}

/* Real if any of them is, else the type of the first. */
ScalarType widest_type(const Ir *ir, const ExprId *ids, uint32_t count);

/* Marks `id` with LOST_A_FACTOR, and returns it. */
ExprId lose_factor(Ir *ir, ExprId id);

/* Returns `id`, which takes the place of `old`, with that mark if `old` has it. */
static inline ExprId in_place_of(Ir *ir, ExprId old, ExprId id)
{
    return ir->exprs.items[old].traits & LOST_A_FACTOR ? lose_factor(ir, id) : id;
}

static inline bool has_effect(const Ir *ir, ExprId id)
{
    return ir->exprs.items[id].traits & HAS_EFFECT;
}

#endif
