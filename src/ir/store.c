/* The two hash tables of a store. Both probe linearly, and are at most three quarters full. */
#include "ir/store.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

static bool is_crowded(uint32_t count, uint32_t capacity)
{
    return count >= capacity / 4 * 3;
}

static uint32_t doubled(Arena *arena, uint32_t capacity)
{
    if (capacity > UINT32_MAX / 2)
        arena_exhausted(arena);
    return capacity ? 2 * capacity : FIRST_CAPACITY;
}

ExprTable *table_new(Arena *arena)
{
    return ARENA_NEW(arena, ExprTable);
}

ExprTable *table_copy(Arena *arena, const ExprTable *table)
{
    ExprTable *copy = ARENA_COPY(arena, ExprTable, table, 1);
    copy->arena = arena_new(arena);
    copy->buckets = ARENA_COPY(copy->arena, Bucket, table->buckets, table->capacity);
    return copy;
}

static void grow_table(Arena *arena, ExprTable *table)
{
    ExprTable grown = {.arena = arena_new(arena), .capacity = doubled(arena, table->capacity)};
    grown.buckets = ARENA_ARRAY(grown.arena, Bucket, grown.capacity);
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

static bool same_node(const Expr *a, const Expr *b)
{
    return a->kind == b->kind && a->type == b->type && a->count == b->count &&
           payload(a) == payload(b) &&
           (!a->count || !memcmp(a->operands, b->operands, a->count * sizeof(ExprId)));
}

/* Returns the bucket that holds a node equal to `node`, or else the free one where it belongs. */
static inline Bucket *find_bucket(const Ir *ir, const Expr *node, uint32_t hash)
{
    uint32_t mask = ir->table->capacity - 1;
    for (uint32_t at = hash & mask;; at = (at + 1) & mask) {
        Bucket *bucket = &ir->table->buckets[at];
        if (!bucket->id || (bucket->hash == hash && same_node(&ir->exprs.items[bucket->id], node)))
            return bucket;
    }
}

ExprId store_find(const Ir *ir, Expr node)
{
    return find_bucket(ir, &node, hash_node(&node))->id;
}

ExprId table_intern(Ir *ir, Expr node)
{
    ExprTable *table = ir->table;
    if (is_crowded(ir->exprs.count, table->capacity))
        grow_table(ir->arena, table);

    uint32_t hash = hash_node(&node);
    Bucket *bucket = find_bucket(ir, &node, hash);
    if (bucket->id)
        return bucket->id;

    for (uint32_t i = 0; i < node.count; i++) {
        node.traits |= ir->exprs.items[node.operands[i]].traits & (uint8_t)~LOST_A_FACTOR;
        uint32_t depth = expr_depth(ir, node.operands[i]) + 1;
        node.depth = i == 0 || depth > node.depth ? depth : node.depth;
    }
    node.operands = node.count ? ARENA_COPY(ir->arena, ExprId, node.operands, node.count) : NULL;
    VEC_PUSH(ir->arena, ir->exprs, node);
    *bucket = (Bucket){ir->exprs.count - 1, hash};
    return ir->exprs.count - 1;
}

typedef struct MemoEntry {
    uint64_t stamp; /* the entry is free if this is before Memo.first */
    ExprId id, value;
} MemoEntry;

uint64_t memo_open(Ir *ir)
{
    Memo *memo = ir->memo;
    memo->latest++;
    if (!memo->depth++) {
        memo->first = memo->latest;
        memo->count = 0;
    }
    return memo->latest;
}

void memo_close(Ir *ir)
{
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
    Memo *memo = ir->memo;
    if (is_crowded(memo->count, memo->capacity))
        grow_memo(ir->arena, memo);
    *probe(memo, stamp, id) = (MemoEntry){stamp, id, value};
    memo->count++;
}
