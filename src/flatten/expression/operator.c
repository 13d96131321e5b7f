/* Arithmetic and logic on scalars and arrays (specification, 3.4, 3.5 and 10.6). */
#include "flatten/expression/lowering.h"

static bool is_elementwise(AstOperator op)
{
    return op >= AST_OP_EACH_ADD && op <= AST_OP_EACH_POWER;
}

/* `.+` as `+`, and so on. */
static AstOperator on_scalars(AstOperator op)
{
    return is_elementwise(op) ? (AstOperator)(op - AST_OP_EACH_ADD + AST_OP_ADD) : op;
}

static bool ranks_fit(AstOperator op, uint32_t left, uint32_t right)
{
    if (is_elementwise(op) || op == AST_OP_MULTIPLY)
        return left == right || left == 0 || right == 0;
    if (op == AST_OP_DIVIDE)
        return right == 0;
    if (op == AST_OP_ADD || op == AST_OP_SUBTRACT || op == AST_OP_AND || op == AST_OP_OR)
        return left == right;
    return left == 0 && right == 0;
}

const Value *refuse_operands(const Context *context, AstOperator op, const Value *left,
                             const Value *right, Span span)
{
    Flattener *fl = context->fl;
    const char *spelling = ast_operator_spelling(op);
    diag_error(fl->diags, span, "'%s' is not defined for %s and %s", spelling,
               value_type_name(fl, left), value_type_name(fl, right));

    bool numbers = type_is_numeric(left->type) && type_is_numeric(right->type);
    bool could_be_elementwise =
        left->rank == 0 || right->rank == 0 || !shapes_differ(fl, left, right);
    if (numbers && op <= AST_OP_POWER && could_be_elementwise)
        diag_hint(fl->diags, "'.%s' works element by element", spelling);
    else if (op == AST_OP_ADD &&
             (left->type.kind == KIND_STRING) != (right->type.kind == KIND_STRING))
        diag_hint(fl->diags, "String(x) gives the text of a value");
    else if (left->type.kind == KIND_BOOLEAN && type_is_numeric(right->type) && op >= AST_OP_LESS)
        diag_hint(fl->diags, "compare two numbers at a time, as in 'a < x and x < b'");
    else if ((left->type.kind == KIND_BOOLEAN) != (right->type.kind == KIND_BOOLEAN) &&
             op < AST_OP_LESS)
        diag_hint(fl->diags, "write 'if b then 1 else 0' for the number of a Boolean");
    return NULL;
}

static ExprId arithmetic(Ir *ir, AstOperator op, ExprId a, ExprId b)
{
    switch (op) {
    case AST_OP_ADD:
        return expr_add(ir, a, b);
    case AST_OP_SUBTRACT:
        return expr_subtract(ir, a, b);
    case AST_OP_MULTIPLY:
        return expr_multiply(ir, a, b);
    case AST_OP_DIVIDE:
        return expr_divide(ir, a, b);
    default:
        return expr_binary(ir, BUILTIN_POWER, a, b);
    }
}

/* NULL, and no error, where the operator does not take these predefined types. */
static const Value *scalar_operation(Flattener *fl, AstOperator op, const Value *a, const Value *b)
{
    Variability variability = variability_max(a->variability, b->variability);
    bool is_logical = op == AST_OP_AND || op == AST_OP_OR;
    bool alike = a->type.kind == b->type.kind;
    if (is_logical && alike && a->type.kind == KIND_BOOLEAN)
        return value_scalar(
            fl, a->type, variability,
            expr_binary(fl->ir, op == AST_OP_AND ? BUILTIN_AND : BUILTIN_OR, a->expr, b->expr));
    if (op == AST_OP_ADD && alike && a->type.kind == KIND_STRING)
        return value_scalar(fl, a->type, variability,
                            expr_binary(fl->ir, BUILTIN_CONCATENATE, a->expr, b->expr));
    if (is_logical || !type_is_numeric(a->type) || !type_is_numeric(b->type))
        return NULL;
    Type type = alike && op <= AST_OP_MULTIPLY ? a->type : type_plain(KIND_REAL);
    return value_scalar(fl, type, variability, arithmetic(fl->ir, op, a->expr, b->expr));
}

static bool has_record(const Value *a, const Value *b)
{
    return a->type.kind == KIND_RECORD || b->type.kind == KIND_RECORD;
}

static const Value *apply_elementwise(const Context *context, AstOperator op, const Value *left,
                                      const Value *right, Span span)
{
    Flattener *fl = context->fl;
    Sweep sweep;
    if (!ranks_fit(op, left->rank, right->rank) ||
        !sweep_operands(fl, (ValueList){(const Value *[]){left, right}, 2, 2}, span, &sweep))
        return refuse_operands(context, op, left, right, span);

    const Value *a = sweep_item(&sweep, left);
    const Value *b = sweep_item(&sweep, right);
    const Value *item = NULL;
    if (!has_record(a, b))
        item = scalar_operation(fl, on_scalars(op), a, b);
    else if (overload_operator(context, on_scalars(op), a, b, span, &item) == OVERLOAD_FAILED)
        return NULL;
    return item ? sweep_end(&sweep, item) : refuse_operands(context, op, left, right, span);
}

const Value *apply_binary(const Context *context, AstOperator op, const Value *left,
                          const Value *right, Span span)
{
    const Value *result = NULL;
    if (has_record(left, right) && !is_elementwise(op) &&
        overload_operator(context, op, left, right, span, &result) != OVERLOAD_NONE)
        return result;
    if (op >= AST_OP_LESS && op <= AST_OP_NOT_EQUAL)
        return apply_relation(context, op, left, right, span);
    if (op == AST_OP_MULTIPLY && left->rank > 0 && right->rank > 0)
        return matrix_product(context, left, right, span);
    if (op == AST_OP_POWER && left->rank == 2 && right->rank == 0)
        return matrix_power(context, left, right, span);
    return apply_elementwise(context, op, left, right, span);
}

const Value *apply_unary(const Context *context, AstOperator op, const Value *operand, Span span)
{
    Flattener *fl = context->fl;
    const Value *result = NULL;
    op = on_scalars(op);
    if (operand->type.kind == KIND_RECORD) {
        if (op == AST_OP_ADD)
            return operand;
        if (overload_operator(context, op, operand, NULL, span, &result) != OVERLOAD_NONE)
            return result;
    }
    if (operand->rank > 0) {
        Sweep sweep = sweep_begin(fl, operand->dimensions, operand->rank);
        return sweep_end(&sweep, apply_unary(context, op, sweep_item(&sweep, operand), span));
    }
    if (op == AST_OP_NOT ? operand->type.kind != KIND_BOOLEAN : !type_is_numeric(operand->type)) {
        diag_error(fl->diags, span, "'%s' is not defined for %s", ast_operator_spelling(op),
                   value_type_name(fl, operand));
        return NULL;
    }
    if (op == AST_OP_ADD)
        return operand;
    ExprId expr = op == AST_OP_NOT ? expr_unary(fl->ir, BUILTIN_NOT, operand->expr)
                                   : expr_negate(fl->ir, operand->expr);
    return value_scalar(fl, operand->type, operand->variability, expr);
}

/* Whether the terms are numbers that fit together, so that they can make one node. */
static bool is_plain_sum(const AstExpr *expr, ValueList terms)
{
    uint32_t rank = terms.items[0]->rank;
    for (uint32_t i = 0; i < terms.count; i++) {
        const Value *term = terms.items[i];
        if (!type_is_numeric(term->type) || !ranks_fit(expr->terms.items[i].op, rank, term->rank))
            return false;
        rank = term->rank > rank ? term->rank : rank;
    }
    return true;
}

static const Value *add_terms(const Sweep *sweep, const AstExpr *expr, ValueList terms)
{
    Flattener *fl = sweep->fl;
    ExprId *exprs = ARENA_ARRAY(fl->scratch, ExprId, terms.count);
    Type type = type_plain(KIND_INTEGER);
    Variability variability = VARIABILITY_CONSTANT;
    for (uint32_t i = 0; i < terms.count; i++) {
        const Value *term = sweep_item(sweep, terms.items[i]);
        bool subtracts = on_scalars(expr->terms.items[i].op) == AST_OP_SUBTRACT;
        exprs[i] = subtracts ? expr_negate(fl->ir, term->expr) : term->expr;
        variability = variability_max(variability, term->variability);
        if (term->type.kind == KIND_REAL)
            type = term->type;
    }
    return sweep_end(sweep,
                     value_scalar(fl, type, variability, expr_sum(fl->ir, exprs, terms.count)));
}

bool add_numbers(Flattener *fl, const AstExpr *expr, ValueList terms, const Value **sum)
{
    Sweep sweep;
    if (!is_plain_sum(expr, terms) || !sweep_operands(fl, terms, expr->span, &sweep))
        return false;
    *sum = add_terms(&sweep, expr, terms);
    return true;
}
