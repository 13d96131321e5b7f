/* Lowers chains of operators of one precedence: sums, products, and runs of `and` or `or`, of any
 * length. Later phases recurse into expressions, so a long chain must not become a deep tree. A sum
 * of numbers becomes one ir node. Any other chain of scalars is split into groups of
 * AST_MAX_GROUP_SIZE operands, level by level. Other chains of arrays or records keep their order,
 * and their length is limited. */
#include "base/limit.h"
#include "flatten/expression/lowering.h"

typedef struct {
    AstOperator op; /* joins the term to those before it */
    const Value *value;
    Span span; /* reaches from the start of the chain to this term */
} ChainTerm;
typedef VEC(ChainTerm) ChainTermList;

static const Value *fold_terms(const LowerContext *context, const Value *first,
                               const ChainTerm *terms, uint32_t count)
{
    for (uint32_t i = 0; first && i < count; i++)
        first = apply_binary(context, terms[i].op, first, terms[i].value, terms[i].span);
    return first;
}

/* Combines consecutive terms into one. A group that begins with a division, `/ a * b`, becomes the
 * factor `* (1 / a * b)`. */
static ChainTerm group_terms(const LowerContext *context, const ChainTerm *terms, uint32_t count)
{
    bool divides = terms->op == AST_OP_DIVIDE || terms->op == AST_OP_ELEMENTWISE_DIVIDE;
    const Value *value = divides ? fold_terms(context, value_integer(context->fl, 1), terms, count)
                                 : fold_terms(context, terms->value, terms + 1, count - 1);
    return (ChainTerm){divides ? AST_OP_MULTIPLY : terms->op, value, terms[count - 1].span};
}

/* Returns whether the terms may be regrouped. On plain scalars the operators are associative apart
 * from rounding, which the specification allows a tool to change (3.3). */
static bool are_plain_scalars(ChainTermList terms)
{
    VEC_EACH (term, terms)
        if (term->value->rank > 0 || term->value->type.kind == KIND_RECORD ||
            term->op == AST_OP_SUBTRACT || term->op == AST_OP_ELEMENTWISE_SUBTRACT)
            return false;
    return true;
}

static const Value *join_terms(const LowerContext *context, ChainTermList terms)
{
    Flattener *fl = context->fl;
    if (terms.count > AST_MAX_GROUP_SIZE && are_plain_scalars(terms)) {
        ChainTermList groups = {0};
        for (uint32_t i = 0; i < terms.count; i += AST_MAX_GROUP_SIZE) {
            uint32_t left = terms.count - i;
            VEC_PUSH(fl->scratch, groups,
                     group_terms(context, terms.items + i,
                                 left < AST_MAX_GROUP_SIZE ? left : AST_MAX_GROUP_SIZE));
            if (!VEC_LAST(groups).value)
                return NULL;
        }
        return join_terms(context, groups);
    }
    if (terms.count <= LIMIT_SYNTAX_DEPTH)
        return fold_terms(context, terms.items->value, terms.items + 1, terms.count - 1);
    diag_error(fl->diags, VEC_LAST(terms).span,
               "this chain of arrays or records has %u operands, and the limit is %d", terms.count,
               LIMIT_SYNTAX_DEPTH);
    diag_hint(fl->diags, "give its parts names of their own, or use a loop");
    return NULL;
}

const Value *lower_chain(const LowerContext *context, const AstExpr *expr)
{
    Flattener *fl = context->fl;
    ValueList values = {0};
    bool ok = true;
    VEC_EACH (term, expr->terms) {
        VEC_PUSH(fl->scratch, values, lower(context, term->value));
        ok = ok && VEC_LAST(values);
    }
    if (!ok || values.count == 0)
        return NULL;
    const Value *sum = NULL;
    if (ast_is_sum(expr) && add_numbers(fl, expr, values, &sum))
        return sum;

    ChainTermList terms = {ARENA_ARRAY(fl->scratch, ChainTerm, values.count), values.count,
                           values.count};
    for (uint32_t i = 0; i < values.count; i++) {
        AstTerm term = expr->terms.items[i];
        Span span = i + 1 == values.count ? expr->span : span_join(expr->span, term.value->span);
        terms.items[i] = (ChainTerm){term.op, values.items[i], span};
    }
    return join_terms(context, terms);
}
