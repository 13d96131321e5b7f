/* Prints expressions as Modelica text.
 *
 * The tree does not store parentheses. An operand gets them only if its operator has a lower
 * precedence than its position in the grammar requires (specification, 3.2). */
#include "ast/print_expr.h"

#include <string.h>

void ast_print_comma(Text *text, bool is_first)
{
    text_add(text, is_first ? "" : ", ");
}

/* The precedence levels of the grammar, from the one that binds least tightly. */
typedef enum {
    PRECEDENCE_IF,
    PRECEDENCE_RANGE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_RELATION,
    PRECEDENCE_SUM,
    PRECEDENCE_SIGN,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER,
    PRECEDENCE_PRIMARY
} AstPrecedence;

static AstPrecedence binary_precedence(AstOperator op)
{
    switch (op) {
    case AST_OP_OR:
        return PRECEDENCE_OR;
    case AST_OP_AND:
        return PRECEDENCE_AND;
    case AST_OP_ADD:
    case AST_OP_SUBTRACT:
    case AST_OP_ELEMENTWISE_ADD:
    case AST_OP_ELEMENTWISE_SUBTRACT:
        return PRECEDENCE_SUM;
    case AST_OP_MULTIPLY:
    case AST_OP_DIVIDE:
    case AST_OP_ELEMENTWISE_MULTIPLY:
    case AST_OP_ELEMENTWISE_DIVIDE:
        return PRECEDENCE_PRODUCT;
    case AST_OP_POWER:
    case AST_OP_ELEMENTWISE_POWER:
        return PRECEDENCE_POWER;
    default:
        return PRECEDENCE_RELATION;
    }
}

static AstPrecedence precedence_of(const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_IF:
        return PRECEDENCE_IF;
    case AST_RANGE:
        return PRECEDENCE_RANGE;
    case AST_BINARY:
        return binary_precedence(expr->binary.op);
    case AST_UNARY:
        return expr->unary.op == AST_OP_NOT ? PRECEDENCE_NOT : PRECEDENCE_SIGN;
    case AST_CHAIN:
        return binary_precedence(VEC_LAST(expr->terms).op);
    default:
        return PRECEDENCE_PRIMARY;
    }
}

/* Prints `expr`, in parentheses if its precedence is lower than `least`. */
static void print_operand(Text *text, const AstExpr *expr, AstPrecedence least)
{
    bool needs_parentheses = precedence_of(expr) < least;
    text_add(text, needs_parentheses ? "(" : "");
    ast_print_expr(text, expr);
    text_add(text, needs_parentheses ? ")" : "");
}

void ast_print_simple_expr(Text *text, const AstExpr *expr)
{
    print_operand(text, expr, PRECEDENCE_RANGE);
}

void ast_print_exprs(Text *text, AstExprList list)
{
    VEC_EACH (item, list) {
        ast_print_comma(text, item == list.items);
        if (*item)
            ast_print_expr(text, *item);
    }
}

static void print_enclosed(Text *text, const char *open, AstExprList list, const char *close)
{
    text_add(text, open);
    ast_print_exprs(text, list);
    text_add(text, close);
}

void ast_print_subscripts(Text *text, AstExprList subscripts)
{
    if (subscripts.count > 0)
        print_enclosed(text, "[", subscripts, "]");
}

void ast_print_path(Text *text, const AstPath *path)
{
    VEC_EACH (part, path->parts) {
        text_add(text, path->global || part != path->parts.items ? "." : "");
        text_add(text, part->name->text);
        ast_print_subscripts(text, part->subscripts);
    }
}

void ast_print_iterators(Text *text, AstIteratorList iterators)
{
    VEC_EACH (iterator, iterators) {
        ast_print_comma(text, iterator == iterators.items);
        text_add(text, iterator->name->text);
        if (iterator->range) {
            text_add(text, " in ");
            ast_print_expr(text, iterator->range);
        }
    }
}

/* Prints a Real so that it has a point or an exponent. Without either, it would be read back as an
 * Integer. */
static void print_real(Text *text, double number)
{
    size_t start = text->length;
    text_add_number(text, number);
    if (!strpbrk(text_string(text) + start, ".e"))
        text_add(text, ".0");
}

static void print_call(Text *text, const AstCall *call)
{
    ast_print_path(text, &call->function);
    print_enclosed(text, "(", call->positional, call->iterators.count > 0 ? " for " : "");
    ast_print_iterators(text, call->iterators);
    VEC_EACH (named, call->named) {
        ast_print_comma(text, named == call->named.items && call->positional.count == 0);
        text_addf(text, "%s = ", named->name->text);
        ast_print_expr(text, named->value);
    }
    text_add(text, ")");
}

static void print_unary(Text *text, const AstExpr *expr)
{
    text_add(text, ast_operator_spelling(expr->unary.op));
    text_add(text, expr->unary.op == AST_OP_NOT ? " " : "");
    print_operand(text, expr->unary.operand, precedence_of(expr) + 1);
}

static void print_binary(Text *text, const AstExpr *expr)
{
    AstPrecedence precedence = precedence_of(expr);
    print_operand(text, expr->binary.left, precedence + 1);
    text_addf(text, " %s ", ast_operator_spelling(expr->binary.op));
    print_operand(text, expr->binary.right, precedence + 1);
}

/* Only the first term of a sum may have a sign without parentheses around it. */
static void print_chain(Text *text, const AstExpr *chain)
{
    AstPrecedence precedence = precedence_of(chain);
    print_operand(text, chain->terms.items[0].value,
                  precedence == PRECEDENCE_SUM ? PRECEDENCE_SIGN : precedence);
    for (uint32_t i = 1; i < chain->terms.count; i++) {
        text_addf(text, " %s ", ast_operator_spelling(chain->terms.items[i].op));
        print_operand(text, chain->terms.items[i].value,
                      precedence == PRECEDENCE_SUM ? PRECEDENCE_PRODUCT : precedence + 1);
    }
}

static void print_if_expression(Text *text, const AstExpr *expr)
{
    VEC_EACH (branch, expr->choice.branches) {
        text_add(text, branch == expr->choice.branches.items ? "if " : " elseif ");
        ast_print_simple_expr(text, branch->condition);
        text_add(text, " then ");
        ast_print_simple_expr(text, branch->value);
    }
    text_add(text, " else ");
    ast_print_expr(text, expr->choice.otherwise);
}

static void print_range(Text *text, const AstExpr *expr)
{
    print_operand(text, expr->range.first, PRECEDENCE_OR);
    if (expr->range.step) {
        text_add(text, ":");
        print_operand(text, expr->range.step, PRECEDENCE_OR);
    }
    text_add(text, ":");
    print_operand(text, expr->range.last, PRECEDENCE_OR);
}

static void print_comprehension(Text *text, const AstExpr *expr)
{
    text_add(text, "{");
    ast_print_expr(text, expr->comprehension.value);
    text_add(text, " for ");
    ast_print_iterators(text, expr->comprehension.iterators);
    text_add(text, "}");
}

static void print_matrix(Text *text, AstExprList rows)
{
    VEC_EACH (row, rows) {
        text_add(text, row == rows.items ? "[" : "; ");
        ast_print_expr(text, *row);
    }
    text_add(text, "]");
}

static void print_subscripted(Text *text, const AstExpr *expr)
{
    text_add(text, "(");
    ast_print_expr(text, expr->subscripted.value);
    text_add(text, ")");
    ast_print_subscripts(text, expr->subscripted.subscripts);
}

void ast_print_expr(Text *text, const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_INTEGER:
        text_addf(text, "%.0f", expr->number);
        break;
    case AST_REAL:
        print_real(text, expr->number);
        break;
    case AST_BOOLEAN:
        text_add(text, expr->number != 0 ? "true" : "false");
        break;
    case AST_STRING:
        text_add_quoted(text, expr->string);
        break;
    case AST_REFERENCE:
        ast_print_path(text, &expr->path);
        break;
    case AST_CALL:
        print_call(text, expr->call);
        break;
    case AST_PARTIAL_CALL:
        text_add(text, "function ");
        print_call(text, expr->call);
        break;
    case AST_UNARY:
        print_unary(text, expr);
        break;
    case AST_BINARY:
        print_binary(text, expr);
        break;
    case AST_CHAIN:
        print_chain(text, expr);
        break;
    case AST_IF:
        print_if_expression(text, expr);
        break;
    case AST_RANGE:
        print_range(text, expr);
        break;
    case AST_ARRAY:
        print_enclosed(text, "{", expr->items, "}");
        break;
    case AST_COMPREHENSION:
        print_comprehension(text, expr);
        break;
    case AST_MATRIX:
        print_matrix(text, expr->items);
        break;
    case AST_MATRIX_ROW:
        ast_print_exprs(text, expr->items);
        break;
    case AST_TUPLE:
        print_enclosed(text, "(", expr->items, ")");
        break;
    case AST_SUBSCRIPTED:
        print_subscripted(text, expr);
        break;
    case AST_COLON:
        text_add(text, ":");
        break;
    case AST_END:
        text_add(text, "end");
        break;
    case AST_NEW:
        text_add(text, "new ");
        ast_print_path(text, expr->creation.type);
        ast_print_modification(text, expr->creation.modification);
        break;
    }
}
