/* The constructors of arrays, elements, sizes and reductions.
 *
 * An array expression stays a rule (a TABULATE) for as long as it can, and taking an element
 * substitutes the subscript into the rule. The cost of translation then does not depend on the
 * array's size. Only short rules are unrolled into lists of items, so that the zeros and ones of
 * small matrices fold. */
#include "ir/rewrite.h"
#include "ir/store.h"

#include <float.h>

/* An item with more nodes or elements than these is not unrolled. Nested short loops would
 * otherwise multiply into a very large expression. */
enum {
    MAX_UNROLLED_NODES = 4096,
    MAX_UNROLLED_ELEMENTS = 512
};

ExprId expr_array(Ir *ir, const ExprId *items, uint32_t count)
{
    assert(count > 0);
    return store_intern(ir, (Expr){.kind = EXPR_ARRAY,
                                   .type = (uint8_t)widest_type(ir, items, count),
                                   .rank = (uint8_t)(ir_expr(ir, items[0]).rank + 1),
                                   .count = count,
                                   .operands = items});
}

static ExprId item_at(Ir *ir, ExprId item, ExprId iterator, ExprId subscript)
{
    return substitute(ir, item, &iterator, &subscript, 1);
}

/* Subtracts from `*budget` the number of nodes that may contain `iterator`. Those are the nodes
 * that contain a local and have a greater id. */
static void count_nodes(Ir *ir, ExprId id, ExprId iterator, uint64_t stamp, uint32_t *budget)
{
    Expr node = ir_expr(ir, id);
    if (*budget == 0 || id <= iterator || !(node.traits & HAS_LOCAL) || memo_get(ir, stamp, id))
        return;
    memo_put(ir, stamp, id, id);
    --*budget;
    for (uint32_t i = 0; i < node.count; i++)
        count_nodes(ir, node.operands[i], iterator, stamp, budget);
}

/* Returns whether the item is small enough to be copied for each value of the iterator. */
static bool is_cheap_to_copy(Ir *ir, ExprId iterator, ExprId item)
{
    double elements = 1;
    for (uint32_t dimension = 0; dimension < ir_expr(ir, item).rank; dimension++)
        elements *= expr_literal_or(ir, expr_size(ir, item, dimension), 1);
    uint32_t budget = MAX_UNROLLED_NODES;
    if (item >= iterator + budget) {
        count_nodes(ir, item, iterator, memo_begin(ir), &budget);
        memo_end(ir);
    }
    return budget > 0 && (elements <= MAX_UNROLLED_ELEMENTS || ir_expr(ir, item).rank == 1);
}

/* Fills in `items` and returns their number, or returns 0 if the loop is not to be unrolled. */
static uint32_t unroll(Ir *ir, ExprId iterator, ExprId count, ExprId item, ExprId *items)
{
    double number;
    if (!expr_is_literal(ir, count, &number) || !(number >= 1 && number <= IR_UNROLL_LIMIT) ||
        (number > 1 && !is_cheap_to_copy(ir, iterator, item)))
        return 0;
    for (uint32_t i = 0; i < number; i++)
        items[i] = item_at(ir, item, iterator, expr_integer(ir, i + 1));
    return (uint32_t)number;
}

static ExprId clamp_count(const Ir *ir, ExprId count)
{
    double number;
    return expr_is_literal(ir, count, &number) && number <= 0 ? EXPR_ZERO : count;
}

ExprId expr_tabulate(Ir *ir, ExprId iterator, ExprId count, ExprId item)
{
    count = clamp_count(ir, count);
    Expr node = ir_expr(ir, item);
    if (node.kind == EXPR_ELEMENT && node.operands[1] == iterator && !has_effect(ir, item) &&
        !expr_contains(ir, node.operands[0], iterator) &&
        expr_size(ir, node.operands[0], 0) == count)
        return node.operands[0];

    ExprId items[IR_UNROLL_LIMIT];
    uint32_t unrolled = unroll(ir, iterator, count, item, items);
    if (unrolled)
        return expr_array(ir, items, unrolled);
    return store_intern(ir, (Expr){.kind = EXPR_TABULATE,
                                   .type = node.type,
                                   .rank = (uint8_t)(node.rank + 1),
                                   .count = 3,
                                   .operands = (ExprId[]){iterator, count, item}});
}

double reduction_identity(Reduction reduction, ScalarType type)
{
    if (reduction == REDUCE_SUM || reduction == REDUCE_PRODUCT)
        return reduction == REDUCE_PRODUCT;
    if (type == TYPE_BOOLEAN)
        return reduction == REDUCE_MIN;
    if (type == TYPE_REAL)
        return reduction == REDUCE_MIN ? DBL_MAX : -DBL_MAX;
    return reduction == REDUCE_MIN ? INT32_MAX : INT32_MIN;
}

static ExprId combine(Ir *ir, Reduction reduction, const ExprId *terms, uint32_t count)
{
    static const Builtin steps[] = {[REDUCE_PRODUCT] = BUILTIN_MULTIPLY,
                                    [REDUCE_MIN] = BUILTIN_MIN,
                                    [REDUCE_MAX] = BUILTIN_MAX};
    if (reduction == REDUCE_SUM)
        return expr_sum(ir, terms, count);
    ExprId result = terms[0];
    for (uint32_t i = 1; i < count; i++)
        result = expr_binary(ir, steps[reduction], result, terms[i]);
    return result;
}

ExprId expr_reduce(Ir *ir, Reduction reduction, ExprId iterator, ExprId count, ExprId term)
{
    ScalarType type = ir_expr(ir, term).type;
    double identity = reduction_identity(reduction, type);
    if (clamp_count(ir, count) == EXPR_ZERO || expr_is(ir, term, identity))
        return expr_literal(ir, type, identity);

    ExprId terms[IR_UNROLL_LIMIT];
    uint32_t unrolled = unroll(ir, iterator, count, term, terms);
    if (unrolled)
        return combine(ir, reduction, terms, unrolled);
    return store_intern(ir, (Expr){.kind = EXPR_REDUCE,
                                   .type = (uint8_t)type,
                                   .count = 3,
                                   .operands = (ExprId[]){iterator, count, term},
                                   .index = reduction});
}

typedef enum {
    RANGE_INSIDE,
    RANGE_OUTSIDE,
    RANGE_UNKNOWN
} RangeCheck;

static RangeCheck check_range(Ir *ir, ExprId array, ExprId subscript)
{
    double position, size;
    if (!expr_is_literal(ir, subscript, &position))
        return RANGE_UNKNOWN;
    if (!(position >= 1))
        return RANGE_OUTSIDE;
    if (!expr_is_literal(ir, expr_size(ir, array, 0), &size))
        return RANGE_UNKNOWN;
    return position <= size ? RANGE_INSIDE : RANGE_OUTSIDE;
}

static ExprId take_element(Ir *ir, ExprId array, ExprId subscript)
{
    Expr node = ir_expr(ir, array);
    if (node.kind == EXPR_IF) {
        ExprId then = expr_element(ir, node.operands[1], subscript);
        return expr_if(ir, node.operands[0], then, expr_element(ir, node.operands[2], subscript));
    }
    RangeCheck range = check_range(ir, array, subscript);
    if (node.kind == EXPR_ARRAY && range == RANGE_INSIDE)
        return node.operands[(uint32_t)ir_expr(ir, subscript).number - 1];
    if (node.kind == EXPR_TABULATE && range != RANGE_OUTSIDE &&
        !(ir_expr(ir, subscript).traits & (HAS_EFFECT | HAS_VARIABLE)))
        return item_at(ir, node.operands[2], node.operands[0], subscript);
    return store_intern(ir, (Expr){.kind = EXPR_ELEMENT,
                                   .type = node.type,
                                   .rank = (uint8_t)(node.rank - 1),
                                   .traits = range == RANGE_INSIDE ? 0 : MAY_FAIL,
                                   .count = 2,
                                   .operands = (ExprId[]){array, subscript}});
}

ExprId expr_element(Ir *ir, ExprId array, ExprId subscript)
{
    return inherit_lost_factor(ir, array, take_element(ir, array, subscript));
}

ExprId expr_size(Ir *ir, ExprId array, uint32_t dimension)
{
    Expr node = ir_expr(ir, array);
    const ExprId *operands = node.operands;
    switch (node.kind) {
    case EXPR_VARIABLE:
        return expr_integer(ir, ir_variable(ir, node.index)->sizes[dimension]);
    case EXPR_ARRAY:
        return dimension ? expr_size(ir, operands[0], dimension - 1) : expr_integer(ir, node.count);
    case EXPR_TABULATE:
        if (!dimension)
            return operands[1];
        return item_at(ir, expr_size(ir, operands[2], dimension - 1), operands[0], EXPR_ONE);
    case EXPR_ELEMENT:
        return expr_size(ir, operands[0], dimension + 1);
    case EXPR_IF: {
        ExprId then = expr_size(ir, operands[1], dimension);
        return expr_if(ir, operands[0], then, expr_size(ir, operands[2], dimension));
    }
    default:
        if (node.kind == EXPR_OUTPUT && node.count > 1)
            return operands[1 + dimension];
        return store_intern(ir, (Expr){.kind = EXPR_SIZE,
                                       .type = TYPE_INTEGER,
                                       .count = 1,
                                       .operands = &array,
                                       .index = dimension});
    }
}

ExprId expr_fill_like(Ir *ir, ExprId like, ExprId item)
{
    for (uint32_t dimension = ir_expr(ir, like).rank; dimension--;) {
        ExprId iterator = ir_new_local(ir, "i", TYPE_INTEGER, 0);
        item = expr_tabulate(ir, iterator, expr_size(ir, like, dimension), item);
    }
    return item;
}
