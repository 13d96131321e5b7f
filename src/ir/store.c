/* Hash-consing of expressions, and the memo table of traversals.
 *
 * Every constructor ends in store_intern, which looks the node up by its kind, its type, its
 * literal value or index, and the ids of its operands. The operands have been interned before, so
 * comparing their ids compares whole subtrees, and a lookup takes time in proportion to the number
 * of operands. Two invariants follow, which ir_verify checks: no two nodes are equal, and a node's
 * id is greater than the ids of its operands. The Dragon book (Aho et al., Compilers, 2nd edition,
 * section 6.1.2) calls this the value-number method for constructing DAGs.
 *
 * Most new nodes are built on one that has just been made. So the first node of which some node is
 * the youngest operand is kept beside that operand, where it is in the cache, and only the others
 * are hashed.
 *
 * Nodes are never removed. Both tables use open addressing with linear probing, and are at most
 * three quarters full. */
#include "ir/store.h"

#include "base/indices.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

static bool needs_to_grow(uint32_t count, uint32_t capacity)
{
    return count >= capacity / 4 * 3;
}

static uint32_t doubled(Arena *arena, uint32_t capacity)
{
    if (capacity > UINT32_MAX / 2)
        arena_exhausted(arena);
    return capacity ? 2 * capacity : FIRST_CAPACITY;
}

ExprTable *expr_table_new(Arena *arena)
{
    ExprTable *table = ARENA_NEW(arena, ExprTable);
    VEC_PUSH(arena, table->first_parents, EXPR_NONE);
    return table;
}

ExprTable *expr_table_copy(Arena *arena, const ExprTable *table)
{
    ExprTable *copy = ARENA_COPY(arena, ExprTable, table, 1);
    copy->arena = arena_new(arena);
    copy->buckets = ARENA_COPY(copy->arena, ExprBucket, table->buckets, table->capacity);
    copy->first_parents = indices_copy(arena, table->first_parents);
    return copy;
}

static void grow_table(Arena *arena, ExprTable *table)
{
    ExprTable grown = *table;
    grown.arena = arena_new(arena);
    grown.capacity = doubled(arena, table->capacity);
    grown.buckets = ARENA_ARRAY(grown.arena, ExprBucket, grown.capacity);
    uint32_t mask = grown.capacity - 1;
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->buckets[i].id)
            continue;
        uint32_t at = table->buckets[i].hash & mask;
        while (grown.buckets[at].id)
            at = (at + 1) & mask;
        grown.buckets[at] = table->buckets[i];
    }
    arena_free(table->arena);
    *table = grown;
}

/* Returns the bits of a literal's value, or the index of any other node. */
static uint64_t payload(const Expr *node)
{
    if (node->kind != EXPR_LITERAL)
        return node->index;
    uint64_t bits;
    memcpy(&bits, &node->number, sizeof bits);
    return bits;
}

static uint32_t hash_node(const Expr *node)
{
    uint64_t hash = hash_mix(hash_mix(node->kind, (uint64_t)node->type << 8), payload(node));
    for (uint32_t i = 0; i < node->count; i++)
        hash = hash_mix(hash, node->operands[i]);
    return (uint32_t)(hash_mix(hash, hash >> 32) >> 32);
}

static inline bool same_node(const Expr *a, const Expr *b)
{
    if (a->kind != b->kind || a->type != b->type || a->count != b->count ||
        payload(a) != payload(b))
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->operands[i] != b->operands[i])
            return false;
    return true;
}

/* Returns the bucket that holds a node equal to `node`, or else the free one where it belongs. */
static inline ExprBucket *find_bucket(const Ir *ir, const Expr *node, uint32_t hash)
{
    uint32_t mask = ir->table->capacity - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        ExprBucket *bucket = &ir->table->buckets[at];
        if (!bucket->id || (bucket->hash == hash && same_node(&ir->exprs.items[bucket->id], node)))
            return bucket;
    }
}

/* Returns EXPR_NONE for a leaf. */
static ExprId youngest_operand(const Expr *node)
{
    ExprId youngest = EXPR_NONE;
    for (uint32_t i = 0; i < node->count; i++)
        youngest = node->operands[i] > youngest ? node->operands[i] : youngest;
    return youngest;
}

ExprId store_find(const Ir *ir, Expr node)
{
    ExprId first = ir->table->first_parents.items[youngest_operand(&node)];
    if (first && same_node(&ir->exprs.items[first], &node))
        return first;
    return find_bucket(ir, &node, hash_node(&node))->id;
}

static inline ExprId add_node(Ir *ir, Expr *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        node->traits |= ir->exprs.items[node->operands[i]].traits & (uint8_t)~LOST_A_FACTOR;
        uint32_t depth = expr_depth(ir, node->operands[i]) + 1;
        node->depth = i == 0 || depth > node->depth ? depth : node->depth;
    }
    node->operands =
        node->count ? ARENA_COPY(ir->arena, ExprId, node->operands, node->count) : NULL;
    VEC_PUSH(ir->arena, ir->table->first_parents, EXPR_NONE);
    VEC_PUSH(ir->arena, ir->exprs, *node);
    return ir->exprs.count - 1;
}

ExprId store_intern(Ir *ir, Expr node)
{
    ExprTable *table = ir->table;
    ExprId youngest = youngest_operand(&node), first = table->first_parents.items[youngest];
    if (youngest && !first) {
        first = add_node(ir, &node);
        return table->first_parents.items[youngest] = first;
    }
    if (first && same_node(&ir->exprs.items[first], &node))
        return first;

    if (needs_to_grow(table->count, table->capacity))
        grow_table(ir->arena, table);
    uint32_t hash = hash_node(&node);
    ExprBucket *bucket = find_bucket(ir, &node, hash);
    if (!bucket->id) {
        *bucket = (ExprBucket){add_node(ir, &node), hash};
        table->count++;
    }
    return bucket->id;
}

/* An entry of the memo table. */
typedef struct MemoEntry {
    uint64_t stamp; /* the entry is free if this is less than Memo.first */
    ExprId id, value;
} MemoEntry;

uint64_t memo_begin(Ir *ir)
{
    Memo *memo = ir->memo;
    memo->latest++;
    if (!memo->depth++) {
        memo->first = memo->latest;
        memo->count = 0;
    }
    return memo->latest;
}

void memo_end(Ir *ir)
{
    assert(ir->memo->depth > 0);
    ir->memo->depth--;
}

static MemoEntry *probe(const Memo *memo, uint64_t stamp, ExprId id)
{
    uint32_t mask = memo->capacity - 1;
    uint32_t at = (uint32_t)(hash_mix((stamp - memo->first) << 32, id) >> 32) & mask;
    for (;; at = (at + 1) & mask) {
        MemoEntry *entry = &memo->entries[at];
        if (entry->stamp < memo->first || (entry->stamp == stamp && entry->id == id))
            return entry;
    }
}

ExprId memo_get(const Ir *ir, uint64_t stamp, ExprId id)
{
    if (!ir->memo->count)
        return EXPR_NONE;
    const MemoEntry *entry = probe(ir->memo, stamp, id);
    return entry->stamp == stamp ? entry->value : EXPR_NONE;
}

static void grow_memo(Arena *arena, Memo *memo)
{
    Memo old = *memo;
    memo->capacity = doubled(arena, old.capacity);
    memo->entries = ARENA_ARRAY(arena, MemoEntry, memo->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].stamp >= memo->first)
            *probe(memo, old.entries[i].stamp, old.entries[i].id) = old.entries[i];
}

void memo_put(Ir *ir, uint64_t stamp, ExprId id, ExprId value)
{
    assert(ir->memo->depth > 0 && stamp >= ir->memo->first);
    Memo *memo = ir->memo;
    if (needs_to_grow(memo->count, memo->capacity))
        grow_memo(ir->arena, memo);
    *probe(memo, stamp, id) = (MemoEntry){stamp, id, value};
    memo->count++;
}
