/* The built-in operators on scalars and arrays (specification, 3.4, 3.5 and 10.6). Start at
 * apply_binary.
 *
 * An operation on arrays is reduced to one on their elements, and a matrix product to the sum c[i,
 * j] = sum(a[i, k]*b[k, j] for k). If an operand is a record, its overloaded operators are tried
 * first. An inequality of continuously varying numbers is marked as an event (8.5). */
#include "flatten/expression/lowering.h"
#include "ir/rewrite.h"

/* Reports that the operator is not defined for these operands, and returns NULL. */
static const Value *refuse_operands(const LowerContext *context, AstOperator op, const Value *left,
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

/* Relations */

static bool is_comparable(Flattener *fl, const Value *a, const Value *b)
{
    if (a->rank > 0 || b->rank > 0 || a->type.kind > KIND_ENUMERATION)
        return false;
    return type_matches(fl, a->type, b->type) ||
           (type_is_numeric(a->type) && type_is_numeric(b->type));
}

/* Old libraries compare an enumeration with the number of a literal. */
static bool tolerate_number_of_literal(Flattener *fl, const Value *a, const Value *b, Span span)
{
    return !fl->diags->is_strict && a->rank + b->rank == 0 && a->type.kind == KIND_ENUMERATION &&
           b->type.kind == KIND_INTEGER &&
           diag_tolerate(fl->diags, span, "an enumeration cannot be compared with an Integer");
}

static const Value *apply_relation(const LowerContext *context, AstOperator op, const Value *left,
                                   const Value *right, Span span)
{
    Flattener *fl = context->fl;
    if (!is_comparable(fl, left, right) && !tolerate_number_of_literal(fl, left, right, span) &&
        !tolerate_number_of_literal(fl, right, left, span))
        return refuse_operands(context, op, left, right, span);
    bool is_equality = op == AST_OP_EQUAL || op == AST_OP_NOT_EQUAL;
    if (is_equality && !check_equality(context, op, left, right, span))
        return NULL;

    Builtin builtin = (Builtin)(op - AST_OP_LESS + BUILTIN_LESS);
    ExprId relation =
        left->type.kind == KIND_STRING && !is_equality
            ? expr_binary(fl->ir, builtin,
                          expr_binary(fl->ir, BUILTIN_COMPARE, left->expr, right->expr), EXPR_ZERO)
            : expr_binary(fl->ir, builtin, left->expr, right->expr);

    Variability variability = variability_max(left->variability, right->variability);
    if (variability <= VARIABILITY_PARAMETER && !context_is_procedural(context) &&
        expr_has_free_local(fl, relation))
        relation = try_evaluate(context, relation);
    if (is_equality && context->is_event_condition && !context->no_events &&
        variability == VARIABILITY_CONTINUOUS)
        variability = VARIABILITY_DISCRETE; /* check_awaited_equalities makes sure of it. */
    if (is_equality || !type_is_numeric(left->type))
        return value_scalar(fl, type_plain(KIND_BOOLEAN), variability, relation);
    return value_with_event(context, type_plain(KIND_BOOLEAN), variability, relation);
}

/* Matrix products and powers */

/* Powers up to this one are expanded by repeated squaring, and higher ones use a loop. */
enum {
    UNROLLED_POWER = 16
};

typedef struct {
    Visitor visitor;
    bool found;
} SumSearch;

static bool search_sum(Visitor *visitor, ExprId id)
{
    ExprKind kind = ir_expr(visitor->ir, id).kind;
    ((SumSearch *)visitor)->found |= kind == EXPR_REDUCE;
    return kind != EXPR_REDUCE && kind != EXPR_CALL;
}

/* A matrix product reads each element of a factor many times, so a factor that itself contains sums
 * is materialised first. That is not done for the unknowns of equations, because dae/ must see
 * which of them each scalar equation reads. */
static const Value *as_factor(const LowerContext *context, const Value *array, Span span)
{
    Flattener *fl = context->fl;
    if (value_has_fields(array) ||
        !(context_is_procedural(context) || array->variability <= VARIABILITY_PARAMETER))
        return array;
    SumSearch search = {
        .visitor = {
            .ir = fl->ir, .scratch = fl->scratch, .traits = HAS_LOCAL, .enter = search_sum}};
    visit(&search.visitor, array->expr);
    return search.found ? value_materialise(fl, array, span) : array;
}

/* Multiplies two arrays, each of which is a vector or a matrix. */
static const Value *matrix_product(const LowerContext *context, const Value *left,
                                   const Value *right, Span span)
{
    Flattener *fl = context->fl;
    bool numbers = type_is_numeric(left->type) && type_is_numeric(right->type);
    bool records = left->type.kind == KIND_RECORD || right->type.kind == KIND_RECORD;
    Elementwise inner = elementwise_begin(fl, &left->dimensions[left->rank - 1], 1);
    if (left->rank > 2 || right->rank > 2 || !(numbers || (records && left->rank == 2)) ||
        !elementwise_join(&inner, right, span))
        return refuse_operands(context, AST_OP_MULTIPLY, left, right, span);

    if (right->rank == 2)
        left = as_factor(context, left, span);
    if (left->rank == 2)
        right = as_factor(context, right, span);
    Elementwise rows = elementwise_begin(fl, left->dimensions, left->rank - 1);
    Elementwise columns = elementwise_begin(fl, right->dimensions + 1, right->rank - 1);
    const Value *a = elementwise_item(&inner, elementwise_item(&rows, left));
    const Value *b = elementwise_item(&columns, elementwise_item(&inner, right));
    const Value *term = apply_binary(context, AST_OP_MULTIPLY, a, b, span);
    if (!term)
        return NULL;
    const Value *sum =
        reduce_value(context, REDUCE_SUM, inner.iterators[0], inner.dimensions[0], term, span);
    return elementwise_end(&rows, elementwise_end(&columns, sum));
}

static const Value *power_by_squaring(const LowerContext *context, const Value *matrix,
                                      uint32_t power, Span span)
{
    if (power == 1)
        return matrix;
    const Value *root = power_by_squaring(context, matrix, power / 2, span);
    const Value *square = root ? matrix_product(context, root, root, span) : NULL;
    return square && power % 2 ? matrix_product(context, square, matrix, span) : square;
}

static const Value *matrix_power(const LowerContext *context, const Value *matrix,
                                 const Value *exponent, Span span)
{
    Flattener *fl = context->fl;
    ExprId size = matrix->dimensions[0].size;
    if (!type_is_numeric(matrix->type) || exponent->type.kind != KIND_INTEGER ||
        sizes_differ(fl, size, matrix->dimensions[1].size))
        return refuse_operands(context, AST_OP_POWER, matrix, exponent, span);
    matrix = value_raise_variability(
        fl, value_with_size_check(fl, size, matrix->dimensions[1].size, matrix, span),
        exponent->variability);

    uint32_t rows;
    double power = 0;
    expr_is_literal(fl->ir, exponent->expr, &power);
    if (power < 0) {
        diag_error(fl->diags, span, "the exponent of a matrix cannot be negative");
        return NULL;
    }
    if (power >= 1 && power <= UNROLLED_POWER &&
        (power <= 2 ||
         (dimension_count(fl, matrix->dimensions[0], &rows) && rows <= IR_UNROLL_LIMIT)))
        return power_by_squaring(context, matrix, (uint32_t)power, span);
    return value_with_expr(fl, matrix, power_by_loop(fl, matrix->expr, exponent->expr, span));
}

/* Arithmetic and logic */

static bool is_elementwise(AstOperator op)
{
    return op >= AST_OP_ELEMENTWISE_ADD && op <= AST_OP_ELEMENTWISE_POWER;
}

/* Returns `+` for `.+`, and so on. Any other operator is returned as it is. */
static AstOperator on_scalars(AstOperator op)
{
    return is_elementwise(op) ? (AstOperator)(op - AST_OP_ELEMENTWISE_ADD + AST_OP_ADD) : op;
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

/* If the operator is not defined for these predefined types, this returns NULL and reports
 * nothing. */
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

static const Value *apply_elementwise(const LowerContext *context, AstOperator op,
                                      const Value *left, const Value *right, Span span)
{
    Flattener *fl = context->fl;
    Elementwise each;
    if (!ranks_fit(op, left->rank, right->rank) ||
        !elementwise_operands(fl, (ValueList){(const Value *[]){left, right}, 2, 2}, span, &each))
        return refuse_operands(context, op, left, right, span);

    const Value *a = elementwise_item(&each, left);
    const Value *b = elementwise_item(&each, right);
    const Value *item = NULL;
    if (!has_record(a, b))
        item = scalar_operation(fl, on_scalars(op), a, b);
    else if (overload_operator(context, on_scalars(op), a, b, span, &item) == OVERLOAD_FAILED)
        return NULL;
    return item ? elementwise_end(&each, item) : refuse_operands(context, op, left, right, span);
}

const Value *apply_binary(const LowerContext *context, AstOperator op, const Value *left,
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

const Value *apply_unary(const LowerContext *context, AstOperator op, const Value *operand,
                         Span span)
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
        Elementwise each = elementwise_begin(fl, operand->dimensions, operand->rank);
        return elementwise_end(&each,
                               apply_unary(context, op, elementwise_item(&each, operand), span));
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

/* Returns whether the terms are numbers of matching ranks, so that they can form one ir node. */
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

static const Value *add_terms(const Elementwise *each, const AstExpr *expr, ValueList terms)
{
    Flattener *fl = each->fl;
    ExprId *exprs = ARENA_ARRAY(fl->scratch, ExprId, terms.count);
    Type type = type_plain(KIND_INTEGER);
    Variability variability = VARIABILITY_CONSTANT;
    for (uint32_t i = 0; i < terms.count; i++) {
        const Value *term = elementwise_item(each, terms.items[i]);
        bool subtracts = on_scalars(expr->terms.items[i].op) == AST_OP_SUBTRACT;
        exprs[i] = subtracts ? expr_negate(fl->ir, term->expr) : term->expr;
        variability = variability_max(variability, term->variability);
        if (term->type.kind == KIND_REAL)
            type = term->type;
    }
    return elementwise_end(
        each, value_scalar(fl, type, variability, expr_sum(fl->ir, exprs, terms.count)));
}

bool add_numbers(Flattener *fl, const AstExpr *expr, ValueList terms, const Value **sum)
{
    Elementwise each;
    if (!is_plain_sum(expr, terms) || !elementwise_operands(fl, terms, expr->span, &each))
        return false;
    *sum = add_terms(&each, expr, terms);
    return true;
}
