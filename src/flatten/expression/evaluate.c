/* Values during translation. Parameters are replaced by their values, the constructors
 * fold what they can, and the VM runs what is left. */
#include "base/limit.h"
#include "flatten/component/component.h"
#include "flatten/expression/lowering.h"
#include "ir/print.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor;
    Map bound;
    ExprId free;
} LocalSearch;

static bool search_local(Visitor *visitor, ExprId id)
{
    LocalSearch *search = (LocalSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        map_put(visitor->scratch, &search->bound, node.operands[0], 0);
    else if (node.kind == EXPR_LOCAL && map_get(&search->bound, id) == NO_INDEX)
        search->free = id;
    return search->free == EXPR_NONE;
}

static ExprId free_local(Flattener *fl, ExprId expr)
{
    LocalSearch search = {
        .visitor = {
            .ir = fl->ir, .scratch = fl->scratch, .traits = HAS_LOCAL, .enter = search_local}};
    visit(&search.visitor, expr);
    return search.free;
}

bool expr_is_open(Flattener *fl, ExprId expr)
{
    return free_local(fl, expr) != EXPR_NONE;
}

typedef struct {
    Rewriter rewriter;
    Flattener *fl;
    Span span;
    bool is_trial;   /* a parameter without a value stays, and is no error */
    bool failed;     /* an error was reported */
    ExprId obstacle; /* the first part that only the run can tell */
} Settler;

static ExprId keep_obstacle(Settler *settler, ExprId id)
{
    if (settler->obstacle == EXPR_NONE)
        settler->obstacle = id;
    return id;
}

static ExprId settle_variable(Settler *settler, ExprId id, VarId var)
{
    Flattener *fl = settler->fl;
    if (ir_variable(fl->ir, var)->variability > VARIABILITY_PARAMETER)
        return keep_obstacle(settler, id);

    DiagMark mark = diag_mark(fl->diags);
    ExprId value = parameter_value(fl, var, settler->span);
    if (value != EXPR_NONE)
        return value;
    if (settler->is_trial)
        diag_rewind(fl->diags, mark);
    settler->failed = true;
    return id;
}

static ExprId settle_node(Rewriter *rewriter, ExprId id)
{
    Settler *settler = (Settler *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind == EXPR_VARIABLE)
        return settle_variable(settler, id, node.index);
    if (node.kind != EXPR_SPECIAL)
        return EXPR_NONE;
    if (node.index == SPECIAL_HOMOTOPY && !settler->is_trial)
        return rewrite(rewriter, node.operands[0]);
    return keep_obstacle(settler, id);
}

static Settler settler_new(Flattener *fl, Span span, bool is_trial)
{
    return (Settler){.rewriter = {.ir = fl->ir,
                                  .scratch = fl->scratch,
                                  .traits = HAS_VARIABLE | HAS_SPECIAL,
                                  .replace = settle_node},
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

static void report_unknowable(Flattener *fl, ExprId obstacle, Span span, const char *what)
{
    diag_error(fl->diags, span, "%s must be known before the simulation, but depends on '%s'", what,
               expr_excerpt(fl->scratch, fl->ir, obstacle));
    if (ir_expr(fl->ir, obstacle).kind == EXPR_VARIABLE)
        diag_hint(fl->diags, "only parameters and constants may be used here");
}

ExprId evaluate_expr(Flattener *fl, ExprId expr, Span span, const char *what)
{
    Settler settler = settler_new(fl, span, false);
    expr = rewrite(&settler.rewriter, expr);
    if (settler.failed)
        return EXPR_NONE;
    if (is_folded(fl->ir, expr))
        return expr;

    ExprId obstacle = reads_model(fl->ir, expr) ? settler.obstacle : free_local(fl, expr);
    if (obstacle == EXPR_NONE)
        return evaluator_run(fl->evaluator, expr, span);
    report_unknowable(fl, obstacle, span, what);
    return EXPR_NONE;
}

const Value *evaluate(const Context *context, const Value *value, Span span, const char *what)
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

bool evaluate_number(const Context *context, const Value *value, Span span, const char *what,
                     double *number)
{
    ExprId known = evaluate_expr(context->fl, value->expr, span, what);
    return known != EXPR_NONE && expr_is_literal(context->fl->ir, known, number);
}

bool evaluate_as(const Context *context, const AstExpr *expr, TypeKind kind, const char *what,
                 double *number)
{
    const Value *value = lower_as(context, expr, type_plain(kind), what);
    return value && evaluate_number(context, value, expr->span, what, number);
}

bool evaluate_condition(const Context *context, const AstExpr *expr, const char *what, bool *holds)
{
    const Value *value = lower_condition(context, expr, what);
    double number = 0;
    bool is_known = value && evaluate_number(context, value, expr->span, what, &number);
    *holds = number != 0;
    return is_known;
}

ExprId settle(const Context *context, ExprId expr)
{
    Flattener *fl = context->fl;
    if (context->frame)
        return expr;
    Settler settler = settler_new(fl, (Span){0}, true);
    expr = rewrite(&settler.rewriter, expr);

    /* A long range is better off as its rule than as a list. */
    Expr node = ir_expr(fl->ir, expr);
    bool needs_run = node.rank == 0 ? node.kind != EXPR_LITERAL : node.traits & HAS_CALL;
    if (!needs_run || reads_model(fl->ir, expr) || expr_is_open(fl, expr))
        return expr;

    DiagMark mark = diag_mark(fl->diags);
    ExprId value = evaluator_run(fl->evaluator, expr, (Span){0});
    diag_rewind(fl->diags, mark);
    return value != EXPR_NONE ? value : expr;
}

ExprId settle_size(const Context *context, ExprId size, Span span, const char *what)
{
    Flattener *fl = context->fl;
    double number;
    size = context_is_procedural(context) ? settle(context, size)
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
