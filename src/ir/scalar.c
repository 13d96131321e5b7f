/* Constant folding and algebraic simplification of sums, built-in operations and if-expressions.
 *
 * Each constructor applies local rules to operands that are already simplified, so no separate
 * simplification pass is needed. The rules are:
 *
 *   - An operation on literals becomes a literal, unless it is outside its domain.
 *   - In a sum, the literals are added up, and x cancels -x.
 *   - Factors of 0, 1 and -1 and exponents of 0 and 1 disappear.
 *   - A minus sign moves out of a product or a quotient, to where a sum can cancel it.
 *   - `and`, `or` and `if` disappear where a literal or a repeated operand decides them.
 *
 * Only the two rules for sums change how a finite result is rounded. Terms are never reordered or
 * collected, and products are never expanded, so equal values may well have different nodes. */
#include "ir/store.h"

/* If `id` applies the unary `builtin`, returns its operand, and else EXPR_NONE. */
static ExprId operand_of(const Ir *ir, Builtin builtin, ExprId id)
{
    return expr_is_builtin(ir, id, builtin) ? ir_expr(ir, id).operands[0] : EXPR_NONE;
}

/* Sums */

/* Replaces each pair of terms x and -x by EXPR_NONE, in linear time. For each x, the terms that are
 * still unpaired all have the same sign. They form a stack that is linked through `earlier`, and
 * the memo table holds its top. The links count from 1, so that 0 ends a stack. */
static void cancel_terms(Ir *ir, ExprId *terms, uint32_t count)
{
    OperandBuffer buffer;
    uint32_t *earlier = operands_reserve(ir, &buffer, count);
    uint64_t stamp = memo_begin(ir);
    for (uint32_t i = 0; i < count; i++) {
        if (has_effect(ir, terms[i]))
            continue;
        ExprId negated = operand_of(ir, BUILTIN_NEGATE, terms[i]);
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
    memo_end(ir);
    operands_release(&buffer, EXPR_NONE);
}

/* Copies the terms to `merged` and returns their number. The literals are replaced by their sum,
 * which goes where the first of them was. */
static uint32_t merge_literals(Ir *ir, const ExprId *terms, uint32_t count, ScalarType type,
                               ExprId *merged)
{
    uint32_t kept = 0, position = NO_INDEX;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        double number;
        if (!expr_is_literal(ir, terms[i], &number)) {
            merged[kept++] = terms[i];
        } else if (number != 0) {
            total += number;
            if (position == NO_INDEX)
                position = kept++;
        }
    }
    if (position != NO_INDEX)
        merged[position] = total != 0 ? expr_literal(ir, type, total) : EXPR_NONE;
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
    OperandBuffer buffer;
    ExprId *kept = operands_reserve(ir, &buffer, count);
    uint32_t merged = merge_literals(ir, terms, count, type, kept);
    if (merged > 1 && count_negated(ir, kept, merged))
        cancel_terms(ir, kept, merged);

    Expr sum = {.kind = EXPR_SUM, .operands = kept};
    for (uint32_t i = 0; i < merged; i++)
        if (kept[i])
            kept[sum.count++] = kept[i];
    if (sum.count < 2)
        return operands_release(&buffer, sum.count ? kept[0] : expr_literal(ir, type, 0));
    sum.type = widest_type(ir, kept, sum.count) == TYPE_REAL ? TYPE_REAL : TYPE_INTEGER;
    return operands_release(&buffer, store_intern(ir, sum));
}

ExprId expr_add(Ir *ir, ExprId a, ExprId b)
{
    return expr_sum(ir, (ExprId[]){a, b}, 2);
}

ExprId expr_subtract(Ir *ir, ExprId a, ExprId b)
{
    return expr_add(ir, a, expr_negate(ir, b));
}

/* Built-in operations. Each simplify_ function returns EXPR_NONE if no rule applies. */

static bool is_plus_or_minus_one(const Ir *ir, ExprId id)
{
    return expr_is(ir, id, 1) || expr_is(ir, id, -1);
}

/* The mark goes on the operand of a negation, since the sign may cancel later. For an element, it
 * also goes on the array. */
ExprId mark_lost_factor(Ir *ir, ExprId id)
{
    ExprId negated = operand_of(ir, BUILTIN_NEGATE, id), magnitude = negated ? negated : id;
    ir->exprs.items[magnitude].traits |= LOST_A_FACTOR;
    ir->exprs.items[expr_root(ir, magnitude)].traits |= LOST_A_FACTOR;
    return id;
}

static ExprId drop_factor(Ir *ir, ExprId factor, ExprId rest)
{
    mark_lost_factor(ir, rest);
    return expr_is(ir, factor, 1) ? rest : expr_negate(ir, rest);
}

/* Applies the rules that a product and a quotient share. */
static ExprId simplify_product_or_quotient(Ir *ir, Builtin builtin, ScalarType type, ExprId a,
                                           ExprId b)
{
    if (expr_is(ir, a, 0) && !expr_is(ir, b, 0) && !has_effect(ir, b))
        return expr_literal(ir, type, 0);
    if (is_plus_or_minus_one(ir, b))
        return drop_factor(ir, b, a);
    if (operand_of(ir, BUILTIN_NEGATE, a))
        return expr_negate(ir, expr_binary(ir, builtin, operand_of(ir, BUILTIN_NEGATE, a), b));
    if (operand_of(ir, BUILTIN_NEGATE, b))
        return expr_negate(ir, expr_binary(ir, builtin, a, operand_of(ir, BUILTIN_NEGATE, b)));
    return EXPR_NONE;
}

static ExprId simplify_product(Ir *ir, ScalarType type, ExprId a, ExprId b)
{
    if (expr_is(ir, b, 0) && !has_effect(ir, a))
        return expr_literal(ir, type, 0);
    if (is_plus_or_minus_one(ir, a))
        return drop_factor(ir, a, b);
    return simplify_product_or_quotient(ir, BUILTIN_MULTIPLY, type, a, b);
}

/* `decisive` is the operand that decides the result alone: false for AND, and true for OR. */
static ExprId simplify_logic(const Ir *ir, ExprId decisive, ExprId a, ExprId b)
{
    if (expr_is_literal(ir, a, NULL))
        return a == decisive ? a : b;
    if (expr_is_literal(ir, b, NULL) && b != decisive)
        return a;
    if (has_effect(ir, a))
        return EXPR_NONE;
    if (b == decisive || operand_of(ir, BUILTIN_NOT, a) == b || operand_of(ir, BUILTIN_NOT, b) == a)
        return decisive;
    return a == b ? a : EXPR_NONE;
}

static ExprId simplify_builtin(Ir *ir, Builtin builtin, ScalarType type, ExprId a, ExprId b)
{
    switch (builtin) {
    case BUILTIN_NEGATE:
    case BUILTIN_NOT:
        return operand_of(ir, builtin, a);
    case BUILTIN_EXACT:
        return operand_of(ir, builtin, a) ? a : EXPR_NONE;
    case BUILTIN_MULTIPLY:
        return simplify_product(ir, type, a, b);
    case BUILTIN_DIVIDE:
        return simplify_product_or_quotient(ir, builtin, type, a, b);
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

/* Returns whether the operation can be outside its domain. If the second operand is a literal, it
 * is enough to try 0 and -1 as the first: every domain of two operands either allows all first
 * operands or excludes one of those two. */
static bool may_fail(const Ir *ir, const BuiltinInfo *info, const ExprId *operands)
{
    if (!info->in_domain)
        return info->domain_error;
    double y;
    return info->arity == 1 || !expr_is_literal(ir, operands[1], &y) || !info->in_domain(0, y) ||
           !info->in_domain(-1, y);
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
    return store_intern(ir, (Expr){.kind = EXPR_BUILTIN,
                                   .type = (uint8_t)type,
                                   .traits = may_fail(ir, info, operands) ? MAY_FAIL : 0,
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
    assert(count > 0);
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

/* If-expressions */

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
    return store_intern(ir, (Expr){.kind = EXPR_IF,
                                   .type = (uint8_t)type,
                                   .rank = ir_expr(ir, then).rank,
                                   .count = 3,
                                   .operands = operands});
}
