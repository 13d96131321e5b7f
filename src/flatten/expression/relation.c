/* Comparisons, and the events that they cause (specification, 3.5 and 8.5). */
#include "flatten/expression/lowering.h"

static bool is_comparable(Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank > 0 || b->rank > 0 || a->type.kind > KIND_ENUMERATION)
        return false;
    return type_matches(fl, a->type, b->type) ||
           (type_is_numeric(a->type) && type_is_numeric(b->type));
}

static bool is_moving_real(const Context *context, const Value *value)
{
    return value->type.kind == KIND_REAL && value->variability == VARIABILITY_CONTINUOUS &&
           !context->no_events && !context->in_when && !context->in_initial && !context->frame;
}

/* The specification forbids it for all Reals outside functions. Between values that stand still it
 * is harmless, and as a guard, `if x == 0 then 1 else sin(x)/x`, it does what is meant. */
static bool allow_equality(const Context *context, AstOperator op, Span span)
{
    Diags *diags = context->fl->diags;
    diag_report(diags, context->is_trigger ? DIAG_WRONG_MODEL : DIAG_WARNING, span,
                "'%s' on a Real that changes continuously causes no event",
                ast_operator_spelling(op));
    diag_hint(diags, "the solver steps over the instant of equality: write <= or >=, "
                     "which finds the crossing");
    return !context->is_trigger;
}

const Value *apply_relation(const Context *context, AstOperator op, const Value *left,
                            const Value *right, Span span)
{
    Flattener *fl = context->fl;
    if (!is_comparable(fl, left, right))
        return refuse_operands(context, op, left, right, span);
    bool is_equality = op == AST_OP_EQUAL || op == AST_OP_NOT_EQUAL;
    if (is_equality && (is_moving_real(context, left) || is_moving_real(context, right)) &&
        !allow_equality(context, op, span))
        return NULL;

    Builtin builtin = (Builtin)(op - AST_OP_LESS + BUILTIN_LESS);
    ExprId relation =
        left->type.kind == KIND_STRING && !is_equality
            ? expr_binary(fl->ir, builtin,
                          expr_binary(fl->ir, BUILTIN_COMPARE, left->expr, right->expr), EXPR_ZERO)
            : expr_binary(fl->ir, builtin, left->expr, right->expr);

    Variability variability = variability_max(left->variability, right->variability);
    if (variability <= VARIABILITY_PARAMETER && !context_is_procedural(context) &&
        expr_is_open(fl, relation))
        relation = settle(context, relation);
    if (is_equality || !type_is_numeric(left->type))
        return value_scalar(fl, type_plain(KIND_BOOLEAN), variability, relation);
    return value_stepping(context, type_plain(KIND_BOOLEAN), variability, relation);
}
