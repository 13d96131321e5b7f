/* What all rows of a large equation share is computed once, into a helper. Otherwise each row of
 * `y = x/sum(x)` would read all of x, and the work would be quadratic. */
#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"
#include "ir/print.h"

/* An array from a call must be computed by an algorithm, which cannot be differentiated or solved
 * backwards; so it is left in place until that costs more. */
enum {
    FEWEST_ROWS_FOR_ARRAYS = 1000
};

typedef struct {
    Rewriter rewriter;
    Arena *arena;
    const Equation *equation;
    EquationList *helpers;
} Lifter;

static bool is_shared(const Lifter *lifter, ExprId id)
{
    VEC_EACH (range, lifter->equation->domain)
        if (expr_contains(lifter->rewriter.ir, id, range->iterator))
            return false;
    return !(ir_expr(lifter->rewriter.ir, id).traits & (HAS_SPECIAL | HAS_EFFECT));
}

static bool shape_of(Ir *ir, ExprId id, Domain *shape)
{
    for (uint32_t i = 0; i < ir_expr(ir, id).rank; i++) {
        double size = 0;
        if (!expr_is_literal(ir, expr_size(ir, id, i), &size))
            return false;
        VEC_PUSH(ir->arena, *shape, (Range){EXPR_NONE, (uint32_t)size});
    }
    return true;
}

static ExprId lift(Lifter *lifter, ExprId id, Domain shape)
{
    Ir *ir = lifter->rewriter.ir;
    Equation helper = *lifter->equation;
    VarId var = helper_variable(ir, expr_excerpt(ir->arena, ir, id), TYPE_REAL,
                                VARIABILITY_CONTINUOUS, shape, helper.span);
    ir_variable(ir, var)->part = helper.part;
    ExprId target = expr_variable(ir, var);
    helper.domain = (Domain){0};
    if (shape.count == 0) {
        helper.left = target;
        helper.right = id;
    } else {
        helper.kind = EQUATION_ALGORITHM;
        helper.left = helper.right = EXPR_NONE;
        VEC_PUSH(ir->arena, helper.body, statement_assign(helper.span, target, id));
        VEC_PUSH(ir->arena, helper.outputs, target);
    }
    VEC_PUSH(lifter->arena, *lifter->helpers, helper);
    return target;
}

/* What is under a condition or an iterator of its own stays there. */
static ExprId lift_shared(Rewriter *rewriter, ExprId id)
{
    Lifter *lifter = (Lifter *)rewriter;
    Ir *ir = rewriter->ir;
    Expr node = ir_expr(ir, id);
    bool is_wide =
        node.kind == EXPR_REDUCE ||
        (node.kind == EXPR_OUTPUT &&
         (node.rank == 0 || equation_size(ir, lifter->equation) >= FEWEST_ROWS_FOR_ARRAYS));
    Domain shape = {0};
    if (is_wide && node.type == TYPE_REAL && is_shared(lifter, id) && shape_of(ir, id, &shape))
        return lift(lifter, id, shape);
    bool is_opaque = node.kind == EXPR_IF || node.kind == EXPR_REDUCE ||
                     node.kind == EXPR_TABULATE || node.type == TYPE_BOOLEAN;
    return is_opaque ? id : EXPR_NONE;
}

void equations_lift(Arena *arena, Ir *ir, EquationList *equations)
{
    EquationList helpers = {0};
    Arena *scratch = arena_new(arena);
    VEC_EACH (equation, *equations) {
        if (equation->domain.count == 0 || equation->kind != EQUATION_SOLVE ||
            equation->type != TYPE_REAL || equation->presence)
            continue;
        Lifter lifter = {{ir, scratch, HAS_VARIABLE, lift_shared, {0}}, arena, equation, &helpers};
        *equation = equation_rewrite(&lifter.rewriter, equation);
    }
    VEC_EACH (helper, helpers)
        VEC_PUSH(arena, *equations, *helper);
    arena_free(scratch);
}
