/* Solves a row by an inverse function (specification, 12.8). The row must have the form
 *
 *     a * f(c * x + d, ...) + b = 0
 *
 * where a and c are literals, and nothing else reads the unknown x. If the annotation of f names g
 * as the inverse for that argument, then x = (g(-b / a, ...) - d) / c. No iteration is needed, so a
 * homotopy in the row is taken at its actual expression. */
#include "dae/system/inverse.h"

#include "dae/system/linear.h"

typedef struct {
    Visitor visitor;
    Ir *ir;
    ExprId residual, unknown;
    ExprId value;
} InverseSearch;

static LinearForm split(const InverseSearch *search, ExprId id, ExprId part)
{
    return linear_split(search->ir, search->visitor.scratch, id, part, false);
}

static bool is_independent(const InverseSearch *search, ExprId id)
{
    return split(search, id, search->unknown).coefficient == EXPR_ZERO;
}

static bool has_literal_slope(const Ir *ir, LinearForm form)
{
    return form.coefficient && form.coefficient != EXPR_ZERO &&
           ir_expr(ir, form.coefficient).kind == EXPR_LITERAL;
}

/* Returns the call of the inverse that gives one argument of `call` from its result. */
static ExprId call_inverse(const InverseSearch *search, Expr call, const InverseRule *rule,
                           ExprId result)
{
    Ir *ir = search->ir;
    Arena *scratch = search->visitor.scratch;
    const Function *function = ir_function(ir, call.index);
    ExprList locals = {0}, values = {0}, arguments = {0};
    for (uint32_t i = 0; i < call.count; i++) {
        VEC_PUSH(scratch, locals, function->inputs.items[i]);
        VEC_PUSH(scratch, values, call.operands[i]);
    }
    VEC_PUSH(scratch, locals, function->outputs.items[0]);
    VEC_PUSH(scratch, values, result);
    VEC_EACH (argument, rule->arguments)
        VEC_PUSH(scratch, arguments,
                 substitute(ir, *argument, locals.items, values.items, locals.count));
    return expr_output(ir, expr_call(ir, rule->function, arguments.items), 0, NULL);
}

static ExprId apply_rule(const InverseSearch *search, ExprId output, const InverseRule *rule)
{
    Ir *ir = search->ir;
    Expr call = ir_expr(ir, ir_expr(ir, output).operands[0]);
    for (uint32_t i = 0; i < call.count; i++)
        if (i != rule->input && !is_independent(search, call.operands[i]))
            return EXPR_NONE;
    LinearForm outer = split(search, search->residual, output);
    LinearForm inner = split(search, call.operands[rule->input], search->unknown);
    if (!has_literal_slope(ir, outer) || !has_literal_slope(ir, inner))
        return EXPR_NONE;
    inner.rest =
        expr_subtract(ir, inner.rest, call_inverse(search, call, rule, linear_root(ir, outer)));
    ExprId value = linear_root(ir, inner);
    return is_independent(search, value) ? value : EXPR_NONE;
}

static bool try_call(Visitor *visitor, ExprId id)
{
    InverseSearch *search = (InverseSearch *)visitor;
    Expr node = ir_expr(search->ir, id);
    if (node.kind != EXPR_OUTPUT)
        return true;
    VEC_EACH (rule, ir_function(search->ir, ir_expr(search->ir, node.operands[0]).index)->inverses)
        search->value = search->value ? search->value : apply_rule(search, id, rule);
    return false;
}

typedef struct {
    Rewriter rewriter;
    Slot homotopy;
} HomotopyRemoval;

static ExprId remove_homotopy(Rewriter *rewriter, ExprId id)
{
    Slot homotopy = ((HomotopyRemoval *)rewriter)->homotopy;
    return homotopy != NO_INDEX && ir_expr_slot(rewriter->ir, id) == homotopy
               ? expr_real(rewriter->ir, 1)
               : EXPR_NONE;
}

/* The rows are sorted by what the inlined function reads, and its inverse might read more. */
typedef struct {
    Visitor visitor;
    Ir *ir;
    ExprId residual;
    bool reads_more;
} ReadComparison;

static bool compare_read(Visitor *visitor, ExprId id)
{
    ReadComparison *comparison = (ReadComparison *)visitor;
    if (!expr_accessed(visitor->ir, id))
        return true;
    comparison->reads_more |= !expr_contains(comparison->ir, comparison->residual, id);
    return false;
}

ExprId row_invert(const EquationSystem *system, uint32_t row, Slot unknown, Slot homotopy)
{
    Ir *ir = system->ir;
    const EquationBody *body = &system->bodies.items[system->rows.items[row].body];
    Arena *scratch = arena_new(system->arena);
    HomotopyRemoval removal = {{ir, scratch, HAS_VARIABLE, remove_homotopy, {0}}, homotopy};
    ExprId residual = row_instance(system, row, expr_subtract(ir, body->left, body->right));
    InverseSearch search = {.visitor = {ir, scratch, HAS_CALL, try_call, {0}},
                            .ir = ir,
                            .residual = rewrite(&removal.rewriter, residual),
                            .unknown = ir_slot_expr(ir, unknown)};
    visit(&search.visitor, search.residual);

    ExprId value = rewrite(system->inliner, search.value);
    ReadComparison comparison = {
        {ir, scratch, HAS_VARIABLE, compare_read, {0}}, ir, row_residual(system, row), false};
    if (value)
        visit(&comparison.visitor, value);
    arena_free(scratch);
    return comparison.reads_more ? EXPR_NONE : value;
}
