/* Lowers if-expressions (specification, 3.6.5), and keeps long lists of branches shallow.
 *
 * Later phases recurse into each else, so many branches are grouped into a tree:
 *
 *     if c1 or c2 then (if c1 then a else b) elseif c3 or c4 then (if c3 then c else d) else e
 *
 * If-equations and if-statements are grouped in the same way, in the syntax tree. */
#include "flatten/expression/lowering.h"

/* If-expressions */

static bool same_shape(Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank != b->rank)
        return false;
    for (uint32_t i = 0; i < a->fields.count; i++)
        if (!same_shape(fl, a->fields.items[i].value, b->fields.items[i].value))
            return false;
    return !shapes_differ(fl, a, b);
}

typedef struct {
    const Value *condition; /* is NULL for the else branch */
    const Value *value;
} IfAlternative;
typedef VEC(IfAlternative) IfAlternativeList;

static const Value *join_alternatives(const LowerContext *context, IfAlternativeList alternatives,
                                      Span span)
{
    Flattener *fl = context->fl;
    const Value *result = VEC_POP(alternatives).value;
    while (alternatives.count > 0) {
        IfAlternative branch = VEC_POP(alternatives);
        const Value *then = branch.value;
        if (!value_common_type(fl, &then, &result) || then->rank != result->rank ||
            !(context_is_procedural(context) || same_shape(fl, then, result))) {
            diag_error(fl->diags, span, "the branches of an if-expression do not agree: %s and %s",
                       value_type_name(fl, then), value_type_name(fl, result));
            return NULL;
        }
        result = value_if(fl, branch.condition->expr, then, result);
    }
    return result;
}

/* Combines consecutive alternatives into one, which is taken if any of them is. */
static IfAlternative group_alternatives(const LowerContext *context, IfAlternativeList run,
                                        Span span)
{
    Flattener *fl = context->fl;
    Value *any = value_copy(fl, run.items->condition);
    for (uint32_t i = 1; i < run.count; i++)
        any->expr = expr_binary(fl->ir, BUILTIN_OR, any->expr, run.items[i].condition->expr);
    return (IfAlternative){any, join_alternatives(context, run, span)};
}

/* Joins the alternatives in groups of AST_MAX_GROUP_SIZE. Grouping evaluates a condition twice, so
 * it is left out if a condition has a side effect. */
static const Value *join_in_groups(const LowerContext *context, IfAlternativeList alternatives,
                                   Span span)
{
    Flattener *fl = context->fl;
    if (alternatives.count <= AST_MAX_GROUP_SIZE)
        return join_alternatives(context, alternatives, span);
    IfAlternativeList groups = {0};
    for (uint32_t i = 0, tested = alternatives.count - 1; i < tested; i += AST_MAX_GROUP_SIZE) {
        uint32_t count = tested - i < AST_MAX_GROUP_SIZE ? tested - i : AST_MAX_GROUP_SIZE;
        IfAlternative group = group_alternatives(
            context, (IfAlternativeList){alternatives.items + i, count, count}, span);
        if (!group.value)
            return NULL;
        if (ir_expr(fl->ir, group.condition->expr).traits & HAS_EFFECT)
            return join_alternatives(context, alternatives, span);
        VEC_PUSH(fl->scratch, groups, group);
    }
    VEC_PUSH(fl->scratch, groups, VEC_LAST(alternatives));
    return join_in_groups(context, groups, span);
}

/* If `decide` is set, conditions that are parameter expressions are evaluated. `could_decide` is
 * set if such a condition was left in the result. */
static const Value *lower_choice(const LowerContext *context, const AstExpr *expr, bool decide,
                                 bool *could_decide)
{
    Flattener *fl = context->fl;
    LowerContext inner = *context;
    IfAlternativeList alternatives = {0};
    Variability variability = VARIABILITY_CONSTANT;
    const AstExpr *last = expr->choice.otherwise;
    VEC_EACH (branch, expr->choice.branches) {
        const Value *condition =
            lower_condition(&inner, branch->condition, "the condition of an if-expression");
        if (!condition)
            return NULL;
        variability = variability_max(variability, condition->variability);
        bool is_parameter = condition->variability <= VARIABILITY_PARAMETER && !context->frame;
        ExprId test =
            decide && is_parameter ? try_evaluate(context, condition->expr) : condition->expr;
        if (expr_is(fl->ir, test, 0))
            continue;
        if (expr_is(fl->ir, test, 1)) {
            last = branch->value;
            break;
        }
        *could_decide |= is_parameter;
        /* A zero-crossing function may not appear or vanish between events, so the branches under a
         * continuously varying condition cause none (specification, 3.8.4). */
        inner.no_events |= condition->variability == VARIABILITY_CONTINUOUS;
        VEC_PUSH(fl->scratch, alternatives,
                 (IfAlternative){condition, lower(&inner, branch->value)});
        if (!VEC_LAST(alternatives).value)
            return NULL;
    }
    VEC_PUSH(fl->scratch, alternatives, (IfAlternative){NULL, lower(&inner, last)});
    if (!VEC_LAST(alternatives).value)
        return NULL;
    const Value *result = join_in_groups(context, alternatives, expr->span);
    return result ? value_raise_variability(fl, result, variability) : NULL;
}

/* The first attempt keeps all branches, so that the parameters can still be changed after
 * translation. The conditions are evaluated only if that attempt fails, or if they choose among
 * clocks. */
const Value *lower_if_expression(const LowerContext *context, const AstExpr *expr)
{
    DiagMark mark = diag_mark(context->fl->diags);
    bool could_decide = false;
    uint32_t clock_operators = context->fl->model->clock_operators.count;
    const Value *value = lower_choice(context, expr, context->evaluates_conditions, &could_decide);
    bool has_clocks = value && (value->type.kind == KIND_CLOCK ||
                                context->fl->model->clock_operators.count > clock_operators);
    if ((value && !has_clocks) || !could_decide || context->evaluates_conditions)
        return value;
    diag_rewind(context->fl->diags, mark);
    LowerContext deciding = *context;
    deciding.evaluates_conditions = true;
    return lower_choice(&deciding, expr, true, &could_decide);
}

/* Long if-equations and if-statements */

static const AstExpr *any_condition(Flattener *fl, const AstBranch *branches, uint32_t count)
{
    AstExpr *any = ARENA_NEW(fl->scratch, AstExpr);
    *any = (AstExpr){.kind = AST_CHAIN, .span = branches->condition->span};
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(fl->scratch, any->terms, (AstTerm){AST_OP_OR, branches[i].condition});
    return any;
}

/* Returns one branch that is taken if any of these is. Its body is an if-clause that chooses among
 * them. */
static AstBranch enclose_branches(Flattener *fl, const AstClause *clause, const AstBranch *branches,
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

/* Grouping evaluates a condition twice, so it must have no side effect. A condition with an error
 * passes here, and is reported when it is lowered again. */
static bool check_no_side_effect(const LowerContext *context, const AstExpr *condition)
{
    Flattener *fl = context->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *value = lower(context, condition);
    diag_rewind(fl->diags, mark);
    if (!value || value_has_fields(value) || !(ir_expr(fl->ir, value->expr).traits & HAS_EFFECT))
        return true;
    diag_unsupported(fl->diags, condition->span,
                     "impure calls in the conditions of over %d branches", AST_MAX_GROUP_SIZE);
    return false;
}

const AstClause *group_branches(const LowerContext *context, const AstClause *clause)
{
    Flattener *fl = context->fl;
    if (clause->branches.count <= AST_MAX_GROUP_SIZE)
        return clause;
    AstClause *outer = ARENA_NEW(fl->scratch, AstClause);
    *outer = (AstClause){.kind = clause->kind, .span = clause->span};
    /* The size keeps the number of groups at about a quarter of AST_MAX_GROUP_SIZE. A group that is
     * itself too long is grouped again when it is lowered. */
    uint32_t tested = clause->branches.count - 1,
             size = 4 * tested / AST_MAX_GROUP_SIZE + AST_MAX_GROUP_SIZE / 4;
    for (uint32_t i = 0; i < tested; i += size) {
        uint32_t count = tested - i < size ? tested - i : size;
        VEC_PUSH(fl->scratch, outer->branches,
                 enclose_branches(fl, clause, clause->branches.items + i, count));
        if (!check_no_side_effect(context, VEC_LAST(outer->branches).condition))
            return NULL;
    }
    VEC_PUSH(fl->scratch, outer->branches, VEC_LAST(clause->branches));
    return outer;
}
