/* Sets of assigned elements, as unions of rectangular blocks with symbolic bounds.
 *
 * `y[i + 1, j] := ...` assigns a block of one element. A loop over i from a to b widens that to the
 * range a + 1 to b + 1, which is empty if the loop does not run. Blocks that adjoin are merged, so
 * `y[1]` and `y[2:n]` together are the whole of y[n]. Two bounds can be compared only if they have
 * the same base. Whatever cannot be told counts as not assigned, which costs a check at run time
 * but is never wrong. */
#include "flatten/function/assigned.h"

#include "ir/rewrite.h"

/* More blocks than this are not remembered, so that the time stays linear in a function's size. */
enum {
    MOST_BLOCKS = 64
};

/* Bounds */

static SubscriptBound bound_of(ArrayShape shape, ExprId subscript)
{
    Ir *ir = shape.ir;
    if (map_get(shape.known_values, subscript) != NO_INDEX)
        subscript = map_get(shape.known_values, subscript);
    Expr node = ir_expr(ir, subscript);
    if (node.kind == EXPR_LITERAL)
        return (SubscriptBound){EXPR_ZERO, node.number};
    if (expr_is_builtin(ir, subscript, BUILTIN_EXACT))
        return bound_of(shape, node.operands[0]);
    if (node.kind != EXPR_SUM)
        return (SubscriptBound){subscript, 0};
    SubscriptBound sum = {EXPR_ZERO, 0};
    for (uint32_t i = 0; i < node.count; i++) {
        SubscriptBound term = bound_of(shape, node.operands[i]);
        sum = (SubscriptBound){expr_add(ir, sum.base, term.base), sum.offset + term.offset};
    }
    return sum;
}

/* Whether a <= b + slack is certain. */
static bool is_at_most(SubscriptBound a, SubscriptBound b, double slack)
{
    return a.base == b.base && a.offset <= b.offset + slack;
}

static SubscriptRange whole_range(ArrayShape shape, uint32_t dimension)
{
    return (SubscriptRange){{EXPR_ZERO, 1}, bound_of(shape, shape.sizes[dimension])};
}

/* No element lies outside the array, so a range that reaches an end of it covers all up to there.
 */
static bool covers(ArrayShape shape, uint32_t dimension, SubscriptRange outer, SubscriptRange inner)
{
    SubscriptRange whole = whole_range(shape, dimension);
    return (is_at_most(outer.low, inner.low, 0) || is_at_most(outer.low, whole.low, 0)) &&
           (is_at_most(inner.high, outer.high, 0) || is_at_most(whole.high, outer.high, 0));
}

/* Blocks */

static SubscriptRange *block_of(ArrayShape shape, ExprId access)
{
    SubscriptRange *block = ARENA_ARRAY(shape.arena, SubscriptRange, shape.rank);
    for (uint32_t i = 0; i < shape.rank; i++)
        block[i] = whole_range(shape, i);
    for (Expr node; access && (node = ir_expr(shape.ir, access)).kind == EXPR_ELEMENT;
         access = node.operands[0]) {
        SubscriptBound subscript = bound_of(shape, node.operands[1]);
        block[shape.rank - node.rank - 1] = (SubscriptRange){subscript, subscript};
    }
    return block;
}

/* `ignored` is a dimension, or NO_INDEX. */
static bool block_covers(ArrayShape shape, ElementBlock outer, ElementBlock inner, uint32_t ignored)
{
    for (uint32_t i = 0; i < shape.rank; i++)
        if (i != ignored && !covers(shape, i, outer[i], inner[i]))
            return false;
    return true;
}

static bool has_block(ArrayShape shape, AssignedElements assigned, ElementBlock block)
{
    VEC_EACH (known, assigned.blocks)
        if (block_covers(shape, *known, block, NO_INDEX))
            return true;
    return assigned.is_whole;
}

/* Returns `block` extended by another that adjoins it, or NULL. */
static ElementBlock extended(ArrayShape shape, ElementBlock block, ElementBlock other)
{
    for (uint32_t i = 0; i < shape.rank; i++) {
        bool is_below = is_at_most(block[i].low, other[i].high, 1) &&
                        !is_at_most(block[i].low, other[i].low, 0);
        bool is_above = is_at_most(other[i].low, block[i].high, 1) &&
                        !is_at_most(other[i].high, block[i].high, 0);
        if (!(is_below || is_above) || !block_covers(shape, other, block, i))
            continue;
        SubscriptRange *both = ARENA_COPY(shape.arena, SubscriptRange, block, shape.rank);
        if (is_below)
            both[i].low = other[i].low;
        else
            both[i].high = other[i].high;
        return both;
    }
    return NULL;
}

static void add_block(ArrayShape shape, AssignedElements *assigned, ElementBlock block)
{
    if (has_block(shape, *assigned, block))
        return;
    AssignedElements result = {0};
    VEC_EACH (known, assigned->blocks) {
        ElementBlock larger = extended(shape, block, *known);
        block = larger ? larger : block;
    }
    result.is_whole = block_covers(shape, block, block_of(shape, EXPR_NONE), NO_INDEX);
    VEC_PUSH(shape.arena, result.blocks, block); /* The latest come first, as they adjoin first. */
    VEC_EACH (known, assigned->blocks)
        if (result.blocks.count < MOST_BLOCKS && !block_covers(shape, block, *known, NO_INDEX))
            VEC_PUSH(shape.arena, result.blocks, *known);
    *assigned = result;
}

void assigned_add(ArrayShape shape, AssignedElements *assigned, ExprId access)
{
    add_block(shape, assigned, block_of(shape, access));
}

bool assigned_has(ArrayShape shape, AssignedElements assigned, ExprId access)
{
    return assigned.is_whole || has_block(shape, assigned, block_of(shape, access));
}

static void add_common(ArrayShape shape, AssignedElements *both, AssignedElements from,
                       AssignedElements other)
{
    for (uint32_t i = from.blocks.count; i-- > 0;)
        if (has_block(shape, other, from.blocks.items[i]))
            add_block(shape, both, from.blocks.items[i]);
}

AssignedElements assigned_in_both(ArrayShape shape, AssignedElements a, AssignedElements b)
{
    if (a.is_whole || b.is_whole || a.blocks.items == b.blocks.items)
        return a.is_whole ? b : a;
    AssignedElements both = {0};
    add_common(shape, &both, a, b);
    add_common(shape, &both, b, a);
    return both;
}

/* Loops */

/* Returns NULL unless the iterator is the subscript of exactly one dimension. */
static ElementBlock over_loop(ArrayShape shape, ElementBlock block, ExprId iterator,
                              SubscriptRange range)
{
    SubscriptRange *all = ARENA_COPY(shape.arena, SubscriptRange, block, shape.rank);
    uint32_t widened = 0;
    for (uint32_t i = 0; i < shape.rank; i++) {
        SubscriptBound low = block[i].low, high = block[i].high;
        if (low.base == iterator && is_at_most(low, high, 0)) {
            all[i] = (SubscriptRange){{range.low.base, range.low.offset + low.offset},
                                      {range.high.base, range.high.offset + low.offset}};
            widened++;
        } else if (expr_contains(shape.ir, low.base, iterator) ||
                   expr_contains(shape.ir, high.base, iterator)) {
            return NULL;
        }
    }
    return widened == 1 ? all : NULL;
}

void assigned_add_loop(ArrayShape shape, AssignedElements *assigned, AssignedElements by_iteration,
                       const Statement *loop)
{
    bool rises = expr_is(shape.ir, loop->loop.step, 1);
    if (!rises && !expr_is(shape.ir, loop->loop.step, -1))
        return;
    SubscriptRange range = {bound_of(shape, rises ? loop->loop.first : loop->loop.last),
                            bound_of(shape, rises ? loop->loop.last : loop->loop.first)};
    bool surely_runs = is_at_most(range.low, range.high, 0);
    for (uint32_t i = by_iteration.blocks.count; i-- > 0;) {
        ElementBlock block =
            over_loop(shape, by_iteration.blocks.items[i], loop->loop.iterator, range);
        if (block)
            add_block(shape, assigned, block);
    }
    assigned->is_whole |= surely_runs && by_iteration.is_whole;
}
