/* store.h: the internals of a store. Only the files of ir/ include it. */
#ifndef MINIMO_IR_STORE_H
#define MINIMO_IR_STORE_H

#include "base/verify.h"
#include "ir/ir.h"

typedef struct {
    ExprId id; /* EXPR_NONE in a free bucket */
    uint32_t hash;
} ExprBucket;

/* The hash-consing table, which finds a node's id from its contents. */
typedef struct ExprTable {
    Arena *arena; /* holds only the buckets, so that outgrown ones can be freed */
    ExprBucket *buckets;
    uint32_t count, capacity;
    IndexList first_parents; /* by id: the first node of which it is the youngest operand */
} ExprTable;

ExprTable *expr_table_new(Arena *arena);
ExprTable *expr_table_copy(Arena *arena, const ExprTable *table);

/* Returns the id of the node that equals `node`, and adds the node if the store has none. It does
 * not simplify. A new node gets a copy of the operands, their traits, and a greater id than any of
 * them. */
ExprId store_intern(Ir *ir, Expr node);

/* Returns the id of the node that equals `node`, or EXPR_NONE if the store has none. */
ExprId store_find(const Ir *ir, Expr node);

/* The memo table lets a traversal record one result for each node, so that it handles a shared node
 * once. Traversals may nest, and each has a stamp of its own that is part of the key. When the
 * outermost traversal ends, all entries become free without being cleared, so a small traversal
 * costs the same in a store of any size. */
typedef struct Memo {
    struct MemoEntry *entries;
    uint32_t count, capacity;
    uint64_t first, latest; /* the range of the stamps in use */
    uint32_t depth;         /* how many traversals are in progress */
} Memo;

/* Begins a traversal and returns its stamp. memo_end ends it. */
uint64_t memo_begin(Ir *ir);
void memo_end(Ir *ir);
ExprId memo_get(const Ir *ir, uint64_t stamp, ExprId id); /* or EXPR_NONE */
void memo_put(Ir *ir, uint64_t stamp, ExprId id, ExprId value);

/* Temporary space for the operands of a node that is being built. It is on the stack unless there
 * are many operands. */
typedef struct {
    ExprId *items;
    Arena *overflow;
    ExprId small[12];
} OperandBuffer;

static inline ExprId *operands_reserve(Ir *ir, OperandBuffer *buffer, uint32_t count)
{
    *buffer =
        (OperandBuffer){.overflow = count > COUNT_OF(buffer->small) ? arena_new(ir->arena) : NULL};
    buffer->items = buffer->overflow ? ARENA_ARRAY(buffer->overflow, ExprId, count) : buffer->small;
    return buffer->items;
}

/* Frees the space and returns `result`. */
static inline ExprId operands_release(OperandBuffer *buffer, ExprId result)
{
    if (buffer->overflow)
        arena_free(buffer->overflow);
    return result;
}

/* Returns Real if any of the expressions is Real, and else the type of the first. */
ScalarType widest_type(const Ir *ir, const ExprId *ids, uint32_t count);

/* Marks `id` with LOST_A_FACTOR, and returns it. */
ExprId mark_lost_factor(Ir *ir, ExprId id);

/* Returns `id`, which replaces `old`, after passing on the mark LOST_A_FACTOR if `old` has it. */
static inline ExprId inherit_lost_factor(Ir *ir, ExprId old, ExprId id)
{
    return ir->exprs.items[old].traits & LOST_A_FACTOR ? mark_lost_factor(ir, id) : id;
}

static inline bool has_effect(const Ir *ir, ExprId id)
{
    return ir->exprs.items[id].traits & HAS_EFFECT;
}

#endif
