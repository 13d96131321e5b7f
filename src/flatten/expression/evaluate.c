/* Evaluates expressions during translation, for array sizes, conditions and constants.
 *
 * Each parameter is replaced by its value, and the ir's constructors fold the constants as the
 * expression is rebuilt. Whatever remains, such as a function call, is compiled and run on the VM,
 * so there is no second interpreter. A parameter that has been read in this way is structural, and
 * cannot be changed after translation. */
#include "base/limit.h"
#include "flatten/component/component.h"
#include "flatten/expression/lowering.h"
#include "ir/print.h"
#include "ir/rewrite.h"

/* This search looks for a local that no enclosing comprehension or reduction binds. */
typedef struct {
    Visitor visitor;
    Map bound;
    ExprId free;
} FreeLocalSearch;

static bool search_local(Visitor *visitor, ExprId id)
{
    FreeLocalSearch *search = (FreeLocalSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        map_put(visitor->scratch, &search->bound, node.operands[0], 0);
    else if (node.kind == EXPR_LOCAL && map_get(&search->bound, id) == NO_INDEX)
        search->free = id;
    return search->free == EXPR_NONE;
}

static ExprId free_local(Flattener *fl, ExprId expr)
{
    FreeLocalSearch search = {
        .visitor = {
            .ir = fl->ir, .scratch = fl->scratch, .traits = HAS_LOCAL, .enter = search_local}};
    visit(&search.visitor, expr);
    return search.free;
}

bool expr_has_free_local(Flattener *fl, ExprId expr)
{
    return free_local(fl, expr) != EXPR_NONE;
}

typedef struct {
    Rewriter rewriter;
    Flattener *fl;
    Span span;
    bool is_trial;   /* If set, a parameter without a value is kept and is no error. */
    bool failed;     /* Some parameter could not be evaluated. */
    ExprId obstacle; /* the first subexpression that is known only during the simulation */
} ParameterSubstitution;

static ExprId keep_obstacle(ParameterSubstitution *substitution, ExprId id)
{
    if (substitution->obstacle == EXPR_NONE)
        substitution->obstacle = id;
    return id;
}

/* If a size or a condition needs a table, the evaluation constructs a copy of its own. That copy
 * lives in the evaluator's arena and needs no destructor, unlike an object of the model's C code.
 */
static ExprId temporary_object(ParameterSubstitution *substitution, VarId object)
{
    Flattener *fl = substitution->fl;
    return fl->structural_jobs
               ? rewrite(&substitution->rewriter, standard_constructor_call(fl, object))
               : EXPR_NONE;
}

static ExprId substitute_parameter(ParameterSubstitution *substitution, ExprId id, VarId var)
{
    Flattener *fl = substitution->fl;
    if (ir_variable(fl->ir, var)->variability > VARIABILITY_PARAMETER)
        return keep_obstacle(substitution, id);

    DiagMark mark = diag_mark(fl->diags);
    ExprId value = ir_variable(fl->ir, var)->type == TYPE_OBJECT
                       ? temporary_object(substitution, var)
                       : EXPR_NONE;
    value = value ? value : parameter_value(fl, var, substitution->span);
    if (value != EXPR_NONE)
        return value;
    if (substitution->is_trial)
        diag_rewind(fl->diags, mark);
    substitution->failed = true;
    return id;
}

static ExprId substitute_in_node(Rewriter *rewriter, ExprId id)
{
    ParameterSubstitution *substitution = (ParameterSubstitution *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind == EXPR_VARIABLE)
        return substitute_parameter(substitution, id, node.index);
    if (node.kind != EXPR_SPECIAL)
        return EXPR_NONE;
    if (node.index == SPECIAL_HOMOTOPY && !substitution->is_trial)
        return rewrite(rewriter, node.operands[0]);
    return keep_obstacle(substitution, id);
}

static ParameterSubstitution substitution_new(Flattener *fl, Span span, bool is_trial)
{
    return (ParameterSubstitution){.rewriter = {.ir = fl->ir,
                                                .scratch = fl->scratch,
                                                .traits = HAS_VARIABLE | HAS_SPECIAL,
                                                .replace = substitute_in_node},
                                   .fl = fl,
                                   .span = span,
                                   .is_trial = is_trial};
}

static bool is_folded(const Ir *ir, ExprId id)
{
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_ARRAY)
        return node.kind == EXPR_LITERAL;
    for (uint32_t i = 0; i < node.count; i++)
        if (!is_folded(ir, node.operands[i]))
            return false;
    return true;
}

static bool reads_model(const Ir *ir, ExprId id)
{
    return ir_expr(ir, id).traits & (HAS_VARIABLE | HAS_SPECIAL);
}

static void report_not_evaluable(Flattener *fl, ExprId obstacle, Span span, const char *what)
{
    diag_error(fl->diags, span, "%s must be known before the simulation, but depends on '%s'", what,
               expr_excerpt(fl->scratch, fl->ir, obstacle));
    if (ir_expr(fl->ir, obstacle).kind == EXPR_VARIABLE)
        diag_hint(fl->diags, "only parameters and constants may be used here");
}

ExprId evaluate_expr(Flattener *fl, ExprId expr, Span span, const char *what)
{
    ParameterSubstitution substitution = substitution_new(fl, span, false);
    expr = rewrite(&substitution.rewriter, expr);
    if (substitution.failed)
        return EXPR_NONE;
    if (is_folded(fl->ir, expr))
        return expr;

    ExprId obstacle = reads_model(fl->ir, expr) ? substitution.obstacle : free_local(fl, expr);
    if (obstacle == EXPR_NONE)
        return evaluator_run(fl->evaluator, expr, span);
    report_not_evaluable(fl, obstacle, span, what);
    return EXPR_NONE;
}

const Value *evaluate(const LowerContext *context, const Value *value, Span span, const char *what)
{
    Flattener *fl = context->fl;
    Value *known = value_copy(fl, value);
    if (known->variability > VARIABILITY_PARAMETER)
        known->variability = VARIABILITY_PARAMETER;
    VEC_EACH (field, known->fields) {
        field->value = evaluate(context, field->value, span, what);
        if (!field->value)
            return NULL;
    }
    if (value_has_fields(value))
        return known;

    known->expr = evaluate_expr(fl, value->expr, span, what);
    if (known->expr == EXPR_NONE)
        return NULL;
    Dimension *dimensions = ARENA_ARRAY(fl->scratch, Dimension, value->rank);
    for (uint32_t i = 0; i < value->rank; i++) {
        uint32_t count;
        dimensions[i] = value->dimensions[i];
        if (!dimension_count(fl, dimensions[i], &count))
            dimensions[i].size = expr_size(fl->ir, known->expr, i);
    }
    known->dimensions = dimensions;
    return known;
}

bool evaluate_number(const LowerContext *context, const Value *value, Span span, const char *what,
                     double *number)
{
    ExprId known = evaluate_expr(context->fl, value->expr, span, what);
    return known != EXPR_NONE && expr_is_literal(context->fl->ir, known, number);
}

bool evaluate_as(const LowerContext *context, const AstExpr *expr, TypeKind kind, const char *what,
                 double *number)
{
    const Value *value = lower_as(context, expr, type_plain(kind), what);
    return value && evaluate_number(context, value, expr->span, what, number);
}

bool evaluate_condition(const LowerContext *context, const AstExpr *expr, const char *what,
                        bool *holds)
{
    const Value *value = lower_condition(context, expr, what);
    double number = 0;
    bool is_known = value && evaluate_number(context, value, expr->span, what, &number);
    *holds = number != 0;
    return is_known;
}

ExprId try_evaluate(const LowerContext *context, ExprId expr)
{
    Flattener *fl = context->fl;
    if (context->frame)
        return expr;
    ParameterSubstitution substitution = substitution_new(fl, (Span){0}, true);
    expr = rewrite(&substitution.rewriter, expr);

    /* An array is computed only if it calls a function. A long range is smaller as a comprehension
     * than as a list. */
    Expr node = ir_expr(fl->ir, expr);
    bool needs_run = node.rank == 0 ? node.kind != EXPR_LITERAL : node.traits & HAS_CALL;
    if (!needs_run || reads_model(fl->ir, expr) || expr_has_free_local(fl, expr))
        return expr;

    DiagMark mark = diag_mark(fl->diags);
    ExprId value = evaluator_run(fl->evaluator, expr, (Span){0});
    diag_rewind(fl->diags, mark);
    return value != EXPR_NONE ? value : expr;
}

ExprId evaluate_size(const LowerContext *context, ExprId size, Span span, const char *what)
{
    Flattener *fl = context->fl;
    double number;
    size = context_is_procedural(context) ? try_evaluate(context, size)
                                          : evaluate_expr(fl, size, span, what);
    if (size == EXPR_NONE || !expr_is_literal(fl->ir, size, &number))
        return size;
    if (number >= 0 && number <= LIMIT_ITEMS)
        return expr_integer(fl->ir, number);
    if (number < 0)
        diag_error(fl->diags, span, "%s is %.15g, but cannot be negative", what, number);
    else
        diag_error(fl->diags, span, "%s is %.15g, but the limit is %d", what, number, LIMIT_ITEMS);
    return EXPR_NONE;
}
