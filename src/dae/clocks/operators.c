/* Cuts the equations at the operators that join two partitions (specification, 16.7.1).
 *
 * Each such operator, and each constructor of a clock, is replaced by a new variable and listed as
 * a ClockOperator. Its argument becomes a variable too, with an equation of its own, unless it is
 * one already. So `y = subSample(2 * u, 3)` becomes `y = r` and `v = 2 * u`, where r is
 * subSample(v, 3). Afterwards all variables of one equation have one clock.
 *
 * previous(), interval() and firstTick() stay, because they join nothing. */
#include "dae/clocks/partitions.h"
#include "ir/print.h"

typedef struct {
    Rewriter rewriter;
    ClockAnalysis *analysis;
    const Equation *equation;
    EquationList helpers;
} OperatorExtraction;

ExprId add_stored_value(Ir *ir, const char *name, ScalarType type, Span span)
{
    VarId var = helper_variable(ir, name, type, VARIABILITY_DISCRETE, (Domain){0}, span);
    ir_variable(ir, var)->system = SYSTEM_NONE;
    return expr_variable(ir, var);
}

bool is_clock_access(const Ir *ir, ExprId id)
{
    VarId var = id ? expr_accessed(ir, id) : VAR_NONE;
    return var && ir_variable(ir, var)->flags & VAR_CLOCK;
}

bool equation_any(Arena *scratch, const Ir *ir, const Equation *equation, NodeTest *test)
{
    if (equation->kind == EQUATION_ALGORITHM)
        return statements_any(scratch, ir, equation->body, HAS_SPECIAL, test);
    return expr_any(scratch, ir, equation->left, HAS_SPECIAL, test) ||
           expr_any(scratch, ir, equation->right, HAS_SPECIAL, test);
}

static bool is_cut(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL && special_is_clocked(node.index) &&
           node.index < SPECIAL_PREVIOUS;
}

static bool is_cut_with_iterator(const Ir *ir, Expr node)
{
    return is_cut(ir, node) && node.traits & HAS_LOCAL;
}

static bool is_clocked_operator(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL && special_is_clocked(node.index) &&
           node.index != SPECIAL_HOLD;
}

static bool is_conversion(const Ir *ir, Expr node)
{
    return is_cut(ir, node) && node.index != SPECIAL_HOLD;
}

/* Each element of `hold(x)` or the like needs a variable of its own. */
static ExprId unroll(OperatorExtraction *extraction, Expr node, uint32_t count)
{
    static const Builtin joins[] = {[REDUCE_PRODUCT] = BUILTIN_MULTIPLY,
                                    [REDUCE_MIN] = BUILTIN_MIN,
                                    [REDUCE_MAX] = BUILTIN_MAX};
    Ir *ir = extraction->rewriter.ir;
    ExprId *items = ARENA_ARRAY(extraction->rewriter.scratch, ExprId, count);
    for (uint32_t i = 0; i < count; i++) {
        ExprId at = expr_integer(ir, i + 1);
        items[i] =
            rewrite(&extraction->rewriter, substitute(ir, node.operands[2], node.operands, &at, 1));
    }
    if (node.kind == EXPR_TABULATE)
        return expr_array(ir, items, count);
    return node.index == REDUCE_SUM ? expr_sum(ir, items, count)
                                    : expr_join(ir, joins[node.index], items, count);
}

static ExprId replace_loop(OperatorExtraction *extraction, ExprId id)
{
    Ir *ir = extraction->rewriter.ir;
    Expr node = ir_expr(ir, id);
    double count;
    if (!expr_is_literal(ir, node.operands[1], &count) ||
        !expr_any(extraction->rewriter.scratch, ir, node.operands[2], HAS_SPECIAL,
                  is_cut_with_iterator))
        return EXPR_NONE;
    if (count >= 1)
        return unroll(extraction, node, (uint32_t)count);
    ExprId zero = expr_fill_like(ir, node.operands[2], expr_literal(ir, node.type, 0));
    return expr_rebuild(ir, id, (ExprId[]){node.operands[0], node.operands[1], zero});
}

static ExprId add_variable(OperatorExtraction *extraction, const char *name, ScalarType type,
                           Span span)
{
    Ir *ir = extraction->rewriter.ir;
    VarId var = helper_variable(ir, name, type,
                                type == TYPE_REAL ? VARIABILITY_CONTINUOUS : VARIABILITY_DISCRETE,
                                (Domain){0}, span);
    ir_variable(ir, var)->part = extraction->equation->part;
    return expr_variable(ir, var);
}

/* Returns the slot of a variable that equals `value`. An element with a varying subscript passes
 * its start value on. */
static Slot as_variable(OperatorExtraction *extraction, ExprId value, ScalarType type, Span span)
{
    Ir *ir = extraction->rewriter.ir;
    Slot slot = ir_expr_slot(ir, value);
    if (slot != NO_INDEX && slot != SLOT_TIME &&
        ir_variable_at(ir, slot)->variability >= VARIABILITY_DISCRETE)
        return slot;
    ExprId helper = add_variable(extraction, expr_excerpt(ir->arena, ir, value), type, span);
    VarId read = expr_accessed(ir, value);
    ExprId start = read ? ir_variable(ir, read)->start : EXPR_NONE;
    if (start && ir_expr(ir, start).rank == 0)
        ir_variable(ir, expr_accessed(ir, helper))->start = start;
    VEC_PUSH(extraction->rewriter.scratch, extraction->helpers,
             (Equation){.type = type,
                        .span = span,
                        .owner = extraction->equation->owner,
                        .part = extraction->equation->part,
                        .left = helper,
                        .right = value});
    return ir_expr_slot(ir, helper);
}

static Slot clock_slot(OperatorExtraction *extraction, ExprId clock, Span span)
{
    Slot slot = ir_expr_slot(extraction->rewriter.ir, clock);
    if (slot == NO_INDEX)
        diag_error(extraction->analysis->diags, span, "only parameters can choose among clocks");
    return slot;
}

static bool reads_unknown(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE &&
           ir_variable(ir, node.index)->variability >= VARIABILITY_DISCRETE;
}

static Slot argument_slot(OperatorExtraction *extraction, Expr node, Span span)
{
    const Ir *ir = extraction->rewriter.ir;
    ExprId argument = node.operands[0];
    switch (node.index) {
    case SPECIAL_INFERRED_CLOCK:
        return NO_INDEX;
    case SPECIAL_SOLVER_CLOCK:
        return clock_slot(extraction, argument, span);
    case SPECIAL_RATIONAL_CLOCK:
    case SPECIAL_REAL_CLOCK:
        return expr_any(extraction->rewriter.scratch, ir, argument, HAS_VARIABLE, reads_unknown)
                   ? as_variable(extraction, argument, ir_expr(ir, argument).type, span)
                   : NO_INDEX;
    default:
        return as_variable(extraction, argument, node.type, span);
    }
}

static ExprId replace_operator(OperatorExtraction *extraction, ExprId id)
{
    ClockAnalysis *analysis = extraction->analysis;
    Ir *ir = analysis->ir;
    Expr node = ir_expr(ir, rewrite_operands(&extraction->rewriter, id));
    Span span = analysis->model.clock_operators
                    .items[(uint32_t)ir_expr(ir, node.operands[node.count - 1]).number];
    if (extraction->equation->kind == EQUATION_ALGORITHM && node.traits & HAS_LOCAL) {
        diag_unsupported(analysis->diags, span, "%s() of what a for-statement's iterator selects",
                         special_spelling(node.index));
        diag_hint(analysis->diags, "apply it to the whole array in an equation");
        return node.operands[0];
    }
    bool names_clock = node.index == SPECIAL_CLOCKED_SAMPLE && node.count == 3;
    ClockOperator op = {.special = node.index,
                        .span = span,
                        .owner = extraction->equation->owner,
                        .argument = argument_slot(extraction, node, span),
                        .clock =
                            names_clock ? clock_slot(extraction, node.operands[1], span) : NO_INDEX,
                        .operands = node.operands};
    ExprId result = add_variable(extraction, span_excerpt(ir->arena, span), node.type, span);
    if (node.index <= SPECIAL_SOLVER_CLOCK || is_clock_access(ir, node.operands[0]))
        ir_variable(ir, expr_accessed(ir, result))->flags |= VAR_CLOCK;
    op.result = ir_expr_slot(ir, result);
    VEC_PUSH(analysis->scratch, analysis->operators, op);
    return result;
}

static ExprId replace_node(Rewriter *rewriter, ExprId id)
{
    OperatorExtraction *extraction = (OperatorExtraction *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind == EXPR_TABULATE || node.kind == EXPR_REDUCE)
        return replace_loop(extraction, id);
    if (expr_is_special(rewriter->ir, id, SPECIAL_DER) &&
        expr_any(rewriter->scratch, rewriter->ir, id, HAS_SPECIAL, is_conversion))
        diag_error(extraction->analysis->diags, extraction->equation->span,
                   "der() cannot differentiate a sampled value");
    return is_cut(rewriter->ir, node) ? replace_operator(extraction, id) : EXPR_NONE;
}

static EquationList extract_from(OperatorExtraction *extraction, EquationList equations)
{
    EquationList cut = {0};
    VEC_EACH (equation, equations) {
        extraction->equation = equation;
        VEC_PUSH(extraction->rewriter.scratch, cut,
                 equation_rewrite(&extraction->rewriter, equation));
    }
    return cut;
}

bool clock_operators_extract(ClockAnalysis *analysis)
{
    DiagMark mark = diag_mark(analysis->diags);
    Model *model = &analysis->model;
    VEC_EACH (equation, model->initial_equations)
        if (equation_any(analysis->scratch, analysis->ir, equation, is_clocked_operator)) {
            diag_error(analysis->diags, equation->span, "an initial equation cannot use clocks");
            diag_hint(analysis->diags, "previous(x) is the start value of x at the first tick");
        }
    OperatorExtraction extraction = {
        .rewriter = {analysis->ir, analysis->scratch, HAS_SPECIAL, replace_node, {0}},
        .analysis = analysis};
    model->equations = extract_from(&extraction, model->equations);
    model->initial_equations = extract_from(&extraction, model->initial_equations);
    VEC_EACH (helper, extraction.helpers)
        VEC_PUSH(analysis->scratch, model->equations, *helper);
    return !diag_failed_since(analysis->diags, mark);
}
