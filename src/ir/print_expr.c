/* Expressions as text, with only the parentheses that their order needs. */
#include "ir/print.h"

#include <ctype.h>

enum {
    EXCERPT_LENGTH = 100
};

typedef enum {
    LEVEL_IF,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_RELATION,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_POWER,
    LEVEL_PRIMARY
} Level;

typedef struct {
    Text *text;
    const Ir *ir;
    size_t limit;      /* no node is begun once the text is longer */
    bool shows_events; /* which the modeller did not write */
} Printer;

static void print_at(const Printer *p, ExprId id, Level level);

static Level builtin_level(Builtin builtin)
{
    switch (builtin) {
    case BUILTIN_OR:
        return LEVEL_OR;
    case BUILTIN_AND:
        return LEVEL_AND;
    case BUILTIN_NOT:
        return LEVEL_NOT;
    case BUILTIN_NEGATE:
    case BUILTIN_CONCATENATE:
        return LEVEL_SUM;
    case BUILTIN_MULTIPLY:
    case BUILTIN_DIVIDE:
        return LEVEL_PRODUCT;
    case BUILTIN_POWER:
        return LEVEL_POWER;
    default:
        return isalpha(builtin_info(builtin)->spelling[0]) ? LEVEL_PRIMARY : LEVEL_RELATION;
    }
}

static Level level_of(Expr node)
{
    switch (node.kind) {
    case EXPR_LITERAL:
        return node.number < 0 ? LEVEL_SUM : LEVEL_PRIMARY;
    case EXPR_SUM:
        return LEVEL_SUM;
    case EXPR_BUILTIN:
        return builtin_level(node.index);
    case EXPR_IF:
        return LEVEL_IF;
    default:
        return LEVEL_PRIMARY;
    }
}

static bool is_full(const Printer *p)
{
    return p->text->length > p->limit;
}

static void print_after(const Printer *p, const char *before, ExprId id, Level level)
{
    text_add(p->text, before);
    print_at(p, id, level);
}

static void print_list(const Printer *p, const char *open, Expr node, const char *close)
{
    text_add(p->text, open);
    for (uint32_t i = 0; i < node.count && !is_full(p); i++)
        print_after(p, i ? ", " : "", node.operands[i], LEVEL_IF);
    text_add(p->text, close);
}

static void print_call(const Printer *p, const char *name, Expr node)
{
    text_add(p->text, name);
    print_list(p, "(", node, ")");
}

static void print_literal(const Printer *p, Expr node)
{
    if (node.type == TYPE_STRING)
        text_add_quoted(p->text, name_by_id(p->ir->strings, (uint32_t)node.number)->text);
    else if (node.type == TYPE_BOOLEAN)
        text_add(p->text, node.number != 0 ? "true" : "false");
    else
        text_add_number(p->text, node.number);
}

static void print_sum(const Printer *p, Expr node)
{
    print_at(p, node.operands[0], LEVEL_SUM);
    for (uint32_t i = 1; i < node.count && !is_full(p); i++) {
        ExprId term = node.operands[i];
        double number;
        if (expr_is_builtin(p->ir, term, BUILTIN_NEGATE)) {
            print_after(p, " - ", ir_expr(p->ir, term).operands[0], LEVEL_PRODUCT);
        } else if (expr_is_literal(p->ir, term, &number) && number < 0) {
            text_add(p->text, " - ");
            text_add_number(p->text, -number);
        } else {
            print_after(p, " + ", term, LEVEL_PRODUCT);
        }
    }
}

static void print_builtin(const Printer *p, Expr node)
{
    const char *spelling = builtin_info(node.index)->spelling;
    Level level = builtin_level(node.index);
    if (level == LEVEL_PRIMARY) {
        print_call(p, spelling, node);
    } else if (node.count == 1) {
        print_after(p, level == LEVEL_NOT ? "not " : spelling, node.operands[0], level + 1);
    } else {
        bool chains = level != LEVEL_POWER && level != LEVEL_RELATION;
        print_at(p, node.operands[0], chains ? level : level + 1);
        text_addf(p->text, level == LEVEL_POWER ? "%s" : " %s ", spelling);
        print_at(p, node.operands[1], level + 1);
    }
}

static void print_iteration(const Printer *p, const char *open, Expr node, const char *close)
{
    print_after(p, open, node.operands[2], LEVEL_IF);
    print_after(p, " for ", node.operands[0], LEVEL_PRIMARY);
    print_after(p, " in 1:", node.operands[1], LEVEL_SUM);
    text_add(p->text, close);
}

/* Leaves the bracket open. */
static void print_subscripts(const Printer *p, Expr node)
{
    Expr array = ir_expr(p->ir, node.operands[0]);
    if (array.kind == EXPR_ELEMENT)
        print_subscripts(p, array);
    else
        print_at(p, node.operands[0], LEVEL_PRIMARY);
    print_after(p, array.kind == EXPR_ELEMENT ? "," : "[", node.operands[1], LEVEL_IF);
}

static void print_output(const Printer *p, Expr node)
{
    print_at(p, node.operands[0], LEVEL_PRIMARY);
    const Function *function = ir_function(p->ir, ir_expr(p->ir, node.operands[0]).index);
    if (function->outputs.count > 1)
        print_after(p, ".", function->outputs.items[node.index], LEVEL_PRIMARY);
}

static void print_node(const Printer *p, Expr node)
{
    static const char *const reductions[] = {"sum(", "product(", "min(", "max("};
    switch ((ExprKind)node.kind) {
    case EXPR_LITERAL:
        print_literal(p, node);
        break;
    case EXPR_VARIABLE:
        text_add(p->text, ir_variable(p->ir, node.index)->name);
        break;
    case EXPR_LOCAL:
        text_add(p->text, p->ir->locals.items[node.index].name);
        break;
    case EXPR_SUM:
        print_sum(p, node);
        break;
    case EXPR_BUILTIN:
        print_builtin(p, node);
        break;
    case EXPR_IF:
        print_after(p, "if ", node.operands[0], LEVEL_OR);
        print_after(p, " then ", node.operands[1], LEVEL_OR);
        print_after(p, " else ", node.operands[2], LEVEL_IF);
        break;
    case EXPR_ARRAY:
        print_list(p, "{", node, "}");
        break;
    case EXPR_TABULATE:
        print_iteration(p, "{", node, "}");
        break;
    case EXPR_REDUCE:
        print_iteration(p, reductions[node.index], node, ")");
        break;
    case EXPR_ELEMENT:
        print_subscripts(p, node);
        text_add(p->text, "]");
        break;
    case EXPR_SIZE:
        print_after(p, "size(", node.operands[0], LEVEL_IF);
        text_addf(p->text, ", %u)", node.index + 1);
        break;
    case EXPR_CALL:
        print_call(p, ir_function(p->ir, node.index)->name, node);
        break;
    case EXPR_OUTPUT:
        print_output(p, node);
        break;
    case EXPR_SPECIAL:
        print_call(p, special_spelling(node.index), node);
        break;
    case EXPR_SERVICE:
        if (node.index < p->ir->service_names.count)
            text_add(p->text, p->ir->service_names.items[node.index]);
        else
            text_addf(p->text, "service%u", node.index);
        print_list(p, "(", node, ")");
        break;
    }
}

static void print_at(const Printer *p, ExprId id, Level level)
{
    if (!id || is_full(p))
        return;
    if (expr_is_builtin(p->ir, id, BUILTIN_EXACT)) /* which the modeller did not write */
        id = ir_expr(p->ir, id).operands[0];
    if (!p->shows_events && expr_is_special(p->ir, id, SPECIAL_EVENT))
        id = ir_expr(p->ir, id).operands[0];
    Expr node = ir_expr(p->ir, id);
    bool is_looser = level_of(node) < level;
    text_add(p->text, is_looser ? "(" : "");
    print_node(p, node);
    text_add(p->text, is_looser ? ")" : "");
}

void print_expr(Text *text, const Ir *ir, ExprId id)
{
    print_at(&(Printer){text, ir, SIZE_MAX, true}, id, LEVEL_IF);
}

const char *expr_excerpt(Arena *arena, const Ir *ir, ExprId id)
{
    Text text = {.arena = arena};
    print_at(&(Printer){&text, ir, EXCERPT_LENGTH, false}, id, LEVEL_IF);
    if (text.length > EXCERPT_LENGTH) {
        text.length = EXCERPT_LENGTH;
        while ((text.bytes[text.length] & 0xC0) == 0x80) /* not inside a UTF-8 character */
            text.length--;
        text_add(&text, "...");
    }
    return text_string(&text);
}
