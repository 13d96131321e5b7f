/* Gives events to sign(e) and to abs(e) > 0, by writing them with e > 0 and e < 0.
 *
 * Dry friction is often written with these two. The specification gives sign no events, and abs(e)
 * never changes its sign. A body that comes to rest would then chatter about e = 0 for ever, and
 * its branch for rest would never be tried. With the relations, it slides or sticks.
 *
 * Between events a relation keeps its value. That could leave an algebraic loop without a solution,
 * as in q = sign(dp)*sqrt(abs(dp)) when q reverses. So this is done only where e is explicit: it is
 * a function of the time and of differentiated variables, if need be through equations `x = ...`.
 */
#include "dae/prepare/site.h"

/* Definitions are followed no deeper, which also ends a cycle of them. */
enum {
    MOST_DEFINITIONS = 8
};

typedef struct {
    Visitor visitor;
    EventLowering *lowering;
    uint32_t depth;
    bool is_explicit;
} ExplicitSearch;

/* Where several equations define elements of one array, the first stands for all. */
static ExprId definition_of(EventLowering *lowering, VarId var)
{
    if (lowering->definitions.count == 0)
        VEC_EACH (equation, lowering->dae->equations) {
            VarId defined = equation->left ? expr_accessed(lowering->ir, equation->left) : 0;
            if (defined && map_get(&lowering->definitions, defined) == NO_INDEX)
                map_put(lowering->scratch, &lowering->definitions, defined, equation->right);
        }
    ExprId definition = map_get(&lowering->definitions, var);
    return definition == NO_INDEX ? EXPR_NONE : definition;
}

static bool is_explicit(EventLowering *lowering, ExprId id, uint32_t depth);

static bool check_node(Visitor *visitor, ExprId id)
{
    ExplicitSearch *search = (ExplicitSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind != EXPR_VARIABLE || !search->is_explicit)
        return search->is_explicit;
    const Variable *variable = ir_variable(visitor->ir, node.index);
    if (node.index == VAR_TIME || !variable_is_continuous(variable) ||
        variable->companions[COMPANION_DER])
        return false;
    ExprId definition = definition_of(search->lowering, node.index);
    search->is_explicit = definition && search->depth < MOST_DEFINITIONS &&
                          is_explicit(search->lowering, definition, search->depth + 1);
    return false;
}

static bool is_explicit(EventLowering *lowering, ExprId id, uint32_t depth)
{
    ExplicitSearch search = {
        {lowering->ir, lowering->scratch, HAS_VARIABLE, check_node, {0}}, lowering, depth, true};
    visit(&search.visitor, id);
    return search.is_explicit;
}

static bool can_have_events(const EventSite *site, ExprId argument)
{
    return !site->is_initial && !site->algorithm && !site->has_unknown_count &&
           is_explicit(site->lowering, argument, 0);
}

static ExprId compare_with_zero(Ir *ir, Builtin relation, ExprId argument)
{
    ExprId operation = expr_binary(ir, relation, argument, expr_real(ir, 0));
    return expr_special(ir, SPECIAL_EVENT, TYPE_BOOLEAN, &operation, 1);
}

static ExprId expand_sign(const EventSite *site, ExprId sign)
{
    Ir *ir = site->lowering->ir;
    ExprId argument = ir_expr(ir, sign).operands[0];
    if (!can_have_events(site, argument))
        return sign;
    ExprId otherwise =
        expr_if(ir, compare_with_zero(ir, BUILTIN_LESS, argument), expr_integer(ir, -1), EXPR_ZERO);
    return expr_if(ir, compare_with_zero(ir, BUILTIN_GREATER, argument), EXPR_ONE, otherwise);
}

/* Returns e if the relation is abs(e) > 0, abs(e) <= 0 or one of these turned round. */
static ExprId tested_for_zero(const Ir *ir, Expr relation)
{
    bool is_left = relation.index == BUILTIN_GREATER || relation.index == BUILTIN_LESS_EQUAL;
    ExprId magnitude = relation.operands[!is_left];
    double bound = 1;
    expr_is_literal(ir, relation.operands[is_left], &bound);
    return bound == 0 && expr_is_builtin(ir, magnitude, BUILTIN_ABS)
               ? ir_expr(ir, magnitude).operands[0]
               : EXPR_NONE;
}

ExprId sign_test_expand(const EventSite *site, ExprId event)
{
    Ir *ir = site->lowering->ir;
    ExprId operation = ir_expr(ir, event).operands[0];
    Expr node = ir_expr(ir, operation);
    if (expr_is_builtin(ir, operation, BUILTIN_SIGN))
        return expand_sign(site, operation);
    bool is_relation = node.kind == EXPR_BUILTIN && node.type == TYPE_BOOLEAN && node.count == 2;
    ExprId argument = is_relation ? tested_for_zero(ir, node) : EXPR_NONE;
    if (!argument || !can_have_events(site, argument))
        return event;
    ExprId is_nonzero =
        expr_binary(ir, BUILTIN_OR, compare_with_zero(ir, BUILTIN_GREATER, argument),
                    compare_with_zero(ir, BUILTIN_LESS, argument));
    bool is_strict = node.index == BUILTIN_GREATER || node.index == BUILTIN_LESS;
    return is_strict ? is_nonzero : expr_unary(ir, BUILTIN_NOT, is_nonzero);
}
