/* Sums, built-ins and ifs, and the rules that simplify them. Apart from the merging of a sum's
 * literals and the cancelling of its terms, no rule changes how a finite result is rounded. */
#include "ir/store.h"

/* The operand of the unary `builtin`, if `id` is one; else EXPR_NONE. */
static ExprId under(const Ir *ir, Builtin builtin, ExprId id)
{
    return expr_is_builtin(ir, id, builtin) ? ir_expr(ir, id).operands[0] : EXPR_NONE;
}

/* Sums */

/* Replaces each pair of x and -x by EXPR_NONE. Until they are paired, the terms x or -x, which
 * then have one sign, form a chain through `earlier`, with the latest in the memo. Places in it
 * count from 1. */
static void cancel_terms(Ir *ir, ExprId *terms, uint32_t count)
{
    Operands room;
    uint32_t *earlier = operands_open(ir, &room, count);
    uint64_t stamp = memo_open(ir);
    for (uint32_t i = 0; i < count; i++) {
        if (has_effect(ir, terms[i]))
            continue;
        ExprId negated = under(ir, BUILTIN_NEGATE, terms[i]);
        ExprId magnitude = negated ? negated : terms[i];
        uint32_t latest = memo_get(ir, stamp, magnitude);
        if (latest && terms[latest - 1] != terms[i]) {
            terms[latest - 1] = terms[i] = EXPR_NONE;
            memo_put(ir, stamp, magnitude, earlier[latest - 1]);
        } else {
            earlier[i] = latest;
            memo_put(ir, stamp, magnitude, i + 1);
        }
    }
    memo_close(ir);
    operands_close(&room, EXPR_NONE);
}

/* Copies the terms, with the sum of the literals where the first of them was. */
static uint32_t merge_literals(Ir *ir, const ExprId *terms, uint32_t count, ScalarType type,
                               ExprId *merged)
{
    uint32_t kept = 0, place = NO_INDEX;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        double number;
        if (!expr_is_literal(ir, terms[i], &number)) {
            merged[kept++] = terms[i];
        } else if (number != 0) {
            total += number;
            if (place == NO_INDEX)
                place = kept++;
        }
    }
    if (place != NO_INDEX)
        merged[place] = total != 0 ? expr_literal(ir, type, total) : EXPR_NONE;
    return kept;
}

static uint32_t count_negated(const Ir *ir, const ExprId *terms, uint32_t count)
{
    uint32_t negated = 0;
    for (uint32_t i = 0; i < count; i++)
        negated += expr_is_builtin(ir, terms[i], BUILTIN_NEGATE);
    return negated;
}

ExprId expr_sum(Ir *ir, const ExprId *terms, uint32_t count)
{
    ScalarType type = widest_type(ir, terms, count) == TYPE_REAL ? TYPE_REAL : TYPE_INTEGER;
    Operands room;
    ExprId *kept = operands_open(ir, &room, count);
    uint32_t merged = merge_literals(ir, terms, count, type, kept);
    if (merged > 1 && count_negated(ir, kept, merged))
        cancel_terms(ir, kept, merged);

    Expr sum = {.kind = EXPR_SUM, .operands = kept};
    for (uint32_t i = 0; i < merged; i++)
        if (kept[i])
            kept[sum.count++] = kept[i];
    if (sum.count < 2)
        return operands_close(&room, sum.count ? kept[0] : expr_literal(ir, type, 0));
    sum.type = widest_type(ir, kept, sum.count) == TYPE_REAL ? TYPE_REAL : TYPE_INTEGER;
    return operands_close(&room, table_intern(ir, sum));
}

ExprId expr_add(Ir *ir, ExprId a, ExprId b)
{
    return expr_sum(ir, (ExprId[]){a, b}, 2);
}

ExprId expr_subtract(Ir *ir, ExprId a, ExprId b)
{
    return expr_add(ir, a, expr_negate(ir, b));
}

/* Built-ins. Each rule gives EXPR_NONE where it does not apply. */

static bool is_plus_or_minus_one(const Ir *ir, ExprId id)
{
    return expr_is(ir, id, 1) || expr_is(ir, id, -1);
}

/* The mark goes on what outlasts a change of sign, and on the array of an element. */
ExprId lose_factor(Ir *ir, ExprId id)
{
    ExprId negated = under(ir, BUILTIN_NEGATE, id), magnitude = negated ? negated : id;
    ir->exprs.items[magnitude].traits |= LOST_A_FACTOR;
    ir->exprs.items[expr_root(ir, magnitude)].traits |= LOST_A_FACTOR;
    return id;
}

static ExprId drop_factor(Ir *ir, ExprId factor, ExprId rest)
{
    lose_factor(ir, rest);
    return expr_is(ir, factor, 1) ? rest : expr_negate(ir, rest);
}

/* What a product and a quotient share: signs move outwards, where a sum can cancel them. */
static ExprId simplify_scaling(Ir *ir, Builtin builtin, ScalarType type, ExprId a, ExprId b)
{
    if (expr_is(ir, a, 0) && !expr_is(ir, b, 0) && !has_effect(ir, b))
        return expr_literal(ir, type, 0);
    if (is_plus_or_minus_one(ir, b))
        return drop_factor(ir, b, a);
    if (under(ir, BUILTIN_NEGATE, a))
        return expr_negate(ir, expr_binary(ir, builtin, under(ir, BUILTIN_NEGATE, a), b));
    if (under(ir, BUILTIN_NEGATE, b))
        return expr_negate(ir, expr_binary(ir, builtin, a, under(ir, BUILTIN_NEGATE, b)));
    return EXPR_NONE;
}

static ExprId simplify_product(Ir *ir, ScalarType type, ExprId a, ExprId b)
{
    if (expr_is(ir, b, 0) && !has_effect(ir, a))
        return expr_literal(ir, type, 0);
    if (is_plus_or_minus_one(ir, a))
        return drop_factor(ir, a, b);
    return simplify_scaling(ir, BUILTIN_MULTIPLY, type, a, b);
}

/* `decisive` is false for AND and true for OR. */
static ExprId simplify_logic(const Ir *ir, ExprId decisive, ExprId a, ExprId b)
{
    if (expr_is_literal(ir, a, NULL))
        return a == decisive ? a : b;
    if (expr_is_literal(ir, b, NULL) && b != decisive)
        return a;
    if (has_effect(ir, a))
        return EXPR_NONE;
    if (b == decisive || under(ir, BUILTIN_NOT, a) == b || under(ir, BUILTIN_NOT, b) == a)
        return decisive;
    return a == b ? a : EXPR_NONE;
}

static ExprId simplify_builtin(Ir *ir, Builtin builtin, ScalarType type, ExprId a, ExprId b)
{
    switch (builtin) {
    case BUILTIN_NEGATE:
    case BUILTIN_NOT:
        return under(ir, builtin, a);
    case BUILTIN_MULTIPLY:
        return simplify_product(ir, type, a, b);
    case BUILTIN_DIVIDE:
        return simplify_scaling(ir, builtin, type, a, b);
    case BUILTIN_POWER:
        if (expr_is(ir, b, 0) && !has_effect(ir, a))
            return expr_real(ir, 1);
        return expr_is(ir, b, 1) ? a : EXPR_NONE;
    case BUILTIN_AND:
        return simplify_logic(ir, EXPR_FALSE, a, b);
    case BUILTIN_OR:
        return simplify_logic(ir, EXPR_TRUE, a, b);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return a == b && !has_effect(ir, a) ? a : EXPR_NONE;
    default:
        return EXPR_NONE;
    }
}

static ScalarType result_type(const Ir *ir, const BuiltinInfo *info, const ExprId *operands)
{
    static const ScalarType types[] = {[YIELDS_REAL] = TYPE_REAL,
                                       [YIELDS_INTEGER] = TYPE_INTEGER,
                                       [YIELDS_BOOLEAN] = TYPE_BOOLEAN,
                                       [YIELDS_STRING] = TYPE_STRING};
    return info->yields == YIELDS_WIDEST ? widest_type(ir, operands, info->arity)
                                         : types[info->yields];
}

/* Every domain of two operands holds all first operands, or excludes 0 or -1. */
static bool may_fail(const Ir *ir, const BuiltinInfo *info, const ExprId *operands)
{
    if (!info->allows)
        return info->complaint;
    double y;
    return info->arity == 1 || !expr_is_literal(ir, operands[1], &y) || !info->allows(0, y) ||
           !info->allows(-1, y);
}

ExprId expr_builtin(Ir *ir, Builtin builtin, const ExprId *operands)
{
    const BuiltinInfo *info = builtin_info(builtin);
    ScalarType type = result_type(ir, info, operands);

    double numbers[BUILTIN_MAX_ARITY], result;
    uint32_t known = 0;
    while (known < info->arity && expr_is_literal(ir, operands[known], &numbers[known]))
        known++;
    if (known == info->arity && builtin_apply(builtin, ir->strings, numbers, &result))
        return expr_literal(ir, type, result);

    ExprId second = info->arity > 1 ? operands[1] : EXPR_NONE;
    ExprId simpler = simplify_builtin(ir, builtin, type, operands[0], second);
    if (simpler)
        return simpler;
    return table_intern(ir, (Expr){.kind = EXPR_BUILTIN,
                                   .type = (uint8_t)type,
                                   .traits = may_fail(ir, info, operands) ? HAS_HAZARD : 0,
                                   .count = info->arity,
                                   .operands = operands,
                                   .index = builtin});
}

ExprId expr_unary(Ir *ir, Builtin builtin, ExprId a)
{
    return expr_builtin(ir, builtin, (ExprId[BUILTIN_MAX_ARITY]){a});
}

ExprId expr_binary(Ir *ir, Builtin builtin, ExprId a, ExprId b)
{
    return expr_builtin(ir, builtin, (ExprId[BUILTIN_MAX_ARITY]){a, b});
}

ExprId expr_join(Ir *ir, Builtin associative, const ExprId *terms, uint32_t count)
{
    if (count == 1)
        return terms[0];
    uint32_t half = (count + 1) / 2;
    ExprId first = expr_join(ir, associative, terms, half);
    return expr_binary(ir, associative, first,
                       expr_join(ir, associative, terms + half, count - half));
}

ExprId expr_negate(Ir *ir, ExprId a)
{
    return expr_unary(ir, BUILTIN_NEGATE, a);
}

ExprId expr_multiply(Ir *ir, ExprId a, ExprId b)
{
    return expr_binary(ir, BUILTIN_MULTIPLY, a, b);
}

ExprId expr_divide(Ir *ir, ExprId a, ExprId b)
{
    return expr_binary(ir, BUILTIN_DIVIDE, a, b);
}

/* Ifs */

ExprId expr_if(Ir *ir, ExprId condition, ExprId then, ExprId otherwise)
{
    double number;
    if (expr_is_literal(ir, condition, &number))
        return number != 0 ? then : otherwise;
    if (then == EXPR_TRUE && otherwise == EXPR_FALSE)
        return condition;

    ExprId operands[] = {condition, then, otherwise};
    ScalarType type = widest_type(ir, operands + 1, 2);
    if (then == otherwise)
        return then;
    if (expr_is_literal(ir, then, &number) && expr_is(ir, otherwise, number))
        return expr_literal(ir, type, number);
    return table_intern(ir, (Expr){.kind = EXPR_IF,
                                   .type = (uint8_t)type,
                                   .rank = ir_expr(ir, then).rank,
                                   .count = 3,
                                   .operands = operands});
}
