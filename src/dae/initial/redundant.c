/* An initial condition that finds no unknown becomes an assert. So a model with too many conditions
 * runs if they agree. */
#include "dae/initial/redundant.h"

#include "ir/print.h"

/* The two sides of a redundant condition may differ by this fraction of 1 + |right side|. That
 * leaves room for the error with which a nonlinear loop is solved. */
static const double CONDITION_TOLERANCE = 1e-6;

static ExprId sides_agree(Ir *ir, ScalarType type, ExprId left, ExprId right)
{
    if (type != TYPE_REAL)
        return expr_binary(ir, BUILTIN_EQUAL, left, right);
    ExprId size = expr_add(ir, EXPR_ONE, expr_unary(ir, BUILTIN_ABS, right));
    return expr_binary(ir, BUILTIN_LESS_EQUAL,
                       expr_unary(ir, BUILTIN_ABS, expr_subtract(ir, left, right)),
                       expr_multiply(ir, expr_real(ir, CONDITION_TOLERANCE), size));
}

void check_redundant_row(const PassContext *context, EquationSystem *system, uint32_t row,
                         StatementList *checks)
{
    Ir *ir = system->ir;
    const Equation *equation = row_equation(system, row);
    ExprId left = row_instance(system, row, equation->left);
    ExprId right = row_instance(system, row, equation->right);
    Statement check = {.kind = STATEMENT_ASSERT, .span = equation->span};
    check.check.condition = sides_agree(ir, equation->type, left, right);
    check.check.is_error = EXPR_TRUE;
    check.check.is_surplus = true;
    Arena *scratch = context->scratch;
    check.check.message = expr_string(
        ir, text_format(scratch, "the others leave no way to have %s = %s",
                        expr_excerpt(scratch, ir, left), expr_excerpt(scratch, ir, right)));
    if (check.check.condition != EXPR_TRUE)
        VEC_PUSH(ir->arena, *checks, check);
}
