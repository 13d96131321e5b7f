/* Expressions as text, with only the parentheses that their order needs. */
#include "ast/printer.h"

#include <string.h>

/* The levels of the grammar, loosest first. */
typedef enum {
    LEVEL_IF,
    LEVEL_RANGE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_RELATION,
    LEVEL_SUM,
    LEVEL_SIGN,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PRIMARY
} Level;

static Level binary_level(AstOperator op)
{
    switch (op) {
    case AST_OP_OR:
        return LEVEL_OR;
    case AST_OP_AND:
        return LEVEL_AND;
    case AST_OP_ADD:
    case AST_OP_SUBTRACT:
    case AST_OP_EACH_ADD:
    case AST_OP_EACH_SUBTRACT:
        return LEVEL_SUM;
    case AST_OP_MULTIPLY:
    case AST_OP_DIVIDE:
    case AST_OP_EACH_MULTIPLY:
    case AST_OP_EACH_DIVIDE:
        return LEVEL_PRODUCT;
    case AST_OP_POWER:
    case AST_OP_EACH_POWER:
        return LEVEL_POWER;
    default:
        return LEVEL_RELATION;
    }
}

static Level level_of(const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_IF:
        return LEVEL_IF;
    case AST_RANGE:
        return LEVEL_RANGE;
    case AST_BINARY:
        return binary_level(expr->binary.op);
    case AST_UNARY:
        return expr->unary.op == AST_OP_NOT ? LEVEL_NOT : LEVEL_SIGN;
    case AST_CHAIN:
        return binary_level(VEC_LAST(expr->terms).op);
    default:
        return LEVEL_PRIMARY;
    }
}

static void print_operand(Text *text, const AstExpr *expr, Level least)
{
    bool is_looser = level_of(expr) < least;
    text_add(text, is_looser ? "(" : "");
    ast_print_expr(text, expr);
    text_add(text, is_looser ? ")" : "");
}

void ast_print_simple_expr(Text *text, const AstExpr *expr)
{
    print_operand(text, expr, LEVEL_RANGE);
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

/* The spelling alone tells a Real from an Integer. */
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
    print_operand(text, expr->unary.operand, level_of(expr) + 1);
}

static void print_binary(Text *text, const AstExpr *expr)
{
    Level level = level_of(expr);
    print_operand(text, expr->binary.left, level + 1);
    text_addf(text, " %s ", ast_operator_spelling(expr->binary.op));
    print_operand(text, expr->binary.right, level + 1);
}

/* Only the first term of a sum may have a sign. */
static void print_chain(Text *text, const AstExpr *chain)
{
    Level level = level_of(chain);
    print_operand(text, chain->terms.items[0].value, level == LEVEL_SUM ? LEVEL_SIGN : level);
    for (uint32_t i = 1; i < chain->terms.count; i++) {
        text_addf(text, " %s ", ast_operator_spelling(chain->terms.items[i].op));
        print_operand(text, chain->terms.items[i].value,
                      level == LEVEL_SUM ? LEVEL_PRODUCT : level + 1);
    }
}

static void print_choice(Text *text, const AstExpr *expr)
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
    print_operand(text, expr->range.first, LEVEL_OR);
    if (expr->range.step) {
        text_add(text, ":");
        print_operand(text, expr->range.step, LEVEL_OR);
    }
    text_add(text, ":");
    print_operand(text, expr->range.last, LEVEL_OR);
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
        print_choice(text, expr);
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
