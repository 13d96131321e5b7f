/* chain.c: sums, products and runs of `and` or `or`, of any length. Later phases recurse into an
 * expression, so a long one must not become a deep one. */
#include "base/limit.h"
#include "flatten/expression/lowering.h"

typedef struct {
    AstOperator op; /* joins it to what comes before */
    const Value *value;
    Span span; /* from the start of the chain to here */
} Term;
typedef VEC(Term) TermList;

static const Value *fold(const Context *context, const Value *first, const Term *terms,
                         uint32_t count)
{
    for (uint32_t i = 0; first && i < count; i++)
        first = apply_binary(context, terms[i].op, first, terms[i].value, terms[i].span);
    return first;
}

/* A run that begins with a division is a factor that begins with 1. */
static Term group(const Context *context, const Term *terms, uint32_t count)
{
    bool divides = terms->op == AST_OP_DIVIDE || terms->op == AST_OP_EACH_DIVIDE;
    const Value *value = divides ? fold(context, value_integer(context->fl, 1), terms, count)
                                 : fold(context, terms->value, terms + 1, count - 1);
    return (Term){divides ? AST_OP_MULTIPLY : terms->op, value, terms[count - 1].span};
}

/* On these the operators are associative, but for rounding (specification, 3.3). */
static bool are_plain_scalars(TermList terms)
{
    VEC_EACH (term, terms)
        if (term->value->rank > 0 || term->value->type.kind == KIND_RECORD ||
            term->op == AST_OP_SUBTRACT || term->op == AST_OP_EACH_SUBTRACT)
            return false;
    return true;
}

static const Value *join_terms(const Context *context, TermList terms)
{
    Flattener *fl = context->fl;
    if (terms.count > LONGEST_RUN && are_plain_scalars(terms)) {
        TermList groups = {0};
        for (uint32_t i = 0; i < terms.count; i += LONGEST_RUN) {
            uint32_t left = terms.count - i;
            VEC_PUSH(fl->scratch, groups,
                     group(context, terms.items + i, left < LONGEST_RUN ? left : LONGEST_RUN));
            if (!VEC_LAST(groups).value)
                return NULL;
        }
        return join_terms(context, groups);
    }
    if (terms.count <= LIMIT_SYNTAX_DEPTH)
        return fold(context, terms.items->value, terms.items + 1, terms.count - 1);
    diag_error(fl->diags, VEC_LAST(terms).span,
               "this chain of arrays or records has %u operands, and the limit is %d", terms.count,
               LIMIT_SYNTAX_DEPTH);
    diag_hint(fl->diags, "give its parts names of their own, or use a loop");
    return NULL;
}

const Value *lower_chain(const Context *context, const AstExpr *expr)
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

    TermList terms = {ARENA_ARRAY(fl->scratch, Term, values.count), values.count, values.count};
    for (uint32_t i = 0; i < values.count; i++) {
        AstTerm term = expr->terms.items[i];
        Span span = i + 1 == values.count ? expr->span : span_join(expr->span, term.value->span);
        terms.items[i] = (Term){term.op, values.items[i], span};
    }
    return join_terms(context, terms);
}

/* If-clauses */

static const AstExpr *any_condition(Flattener *fl, const AstBranch *branches, uint32_t count)
{
    AstExpr *any = ARENA_NEW(fl->scratch, AstExpr);
    *any = (AstExpr){.kind = AST_CHAIN, .span = branches->condition->span};
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(fl->scratch, any->terms, (AstTerm){AST_OP_OR, branches[i].condition});
    return any;
}

/* One branch, taken if any of these is, with the choice among them inside it. */
static AstBranch enclose(Flattener *fl, const AstClause *clause, const AstBranch *branches,
                         uint32_t count)
{
    AstClause *inner = ARENA_COPY(fl->scratch, AstClause, clause, 1);
    inner->branches.items = ARENA_COPY(fl->scratch, AstBranch, branches, count);
    inner->branches.count = inner->branches.capacity = count;
    VEC_LAST(inner->branches).condition = NULL;
    AstBranch outer = {any_condition(fl, branches, count), .span = branches->span};
    VEC_PUSH(fl->scratch, outer.body, inner);
    return outer;
}

/* A condition with a fault is reported later, where it is lowered for good. */
static bool may_be_asked_twice(const Context *context, const AstExpr *condition)
{
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *value = lower(context, condition);
    diag_rewind(fl->diags, mark);
    if (!value || value_has_fields(value) || !(ir_expr(fl->ir, value->expr).traits & HAS_EFFECT))
        return true;
    diag_unsupported(fl->diags, condition->span,
                     "impure calls in the conditions of over %d branches", LONGEST_RUN);
    return false;
}

const AstClause *group_branches(const Context *context, const AstClause *clause)
{
    Flattener *fl = context->fl;
    if (clause->branches.count <= LONGEST_RUN)
        return clause;
    AstClause *outer = ARENA_NEW(fl->scratch, AstClause);
    *outer = (AstClause){.kind = clause->kind, .span = clause->span};
    uint32_t tested = clause->branches.count - 1, size = 4 * tested / LONGEST_RUN + LONGEST_RUN / 4;
    for (uint32_t i = 0; i < tested; i += size) {
        uint32_t count = tested - i < size ? tested - i : size;
        VEC_PUSH(fl->scratch, outer->branches,
                 enclose(fl, clause, clause->branches.items + i, count));
        if (!may_be_asked_twice(context, VEC_LAST(outer->branches).condition))
            return NULL;
    }
    VEC_PUSH(fl->scratch, outer->branches, VEC_LAST(clause->branches));
    return outer;
}
