/* `event [guard] / action` as Modelica. People write prose, C and Modelica there. A condition that
 * is no formula becomes a Boolean for the modeller to define, and such an action a comment. */
#include "plantuml/sketch.h"

#include "ast/walk.h"

#include <string.h>

/* Formulas */

static const char *respelled(Arena *arena, const char *words, bool is_condition)
{
    static const char *const pairs[][2] = {{"&&", " and "}, {"||", " or "}, {"!=", "<>"},
                                           {"==", "=="},    {"<=", "<="},   {">=", ">="},
                                           {"!", " not "},  {"\\n", " "},   {"=", "=="}};
    Text text = {.arena = arena};
    size_t count = COUNT_OF(pairs) - !is_condition;
    while (*words) {
        size_t i = 0;
        while (i < count && strncmp(words, pairs[i][0], strlen(pairs[i][0])) != 0)
            i++;
        text_add_bytes(&text, i < count ? pairs[i][1] : words, i < count ? strlen(pairs[i][1]) : 1);
        words += i < count ? strlen(pairs[i][0]) : 1;
    }
    return plain_words(arena, text_string(&text));
}

/* Whether it needs nothing but scalar variables, which can be declared under the same names. */
static bool is_formula(const Sketch *sketch, const AstExpr *expr)
{
    AstExprList operands = ast_operands(sketch->arena, expr);
    VEC_EACH (operand, operands)
        if (!is_formula(sketch, *operand))
            return false;
    if (expr->kind == AST_REFERENCE) {
        const char *name = expr_words(sketch->arena, expr);
        return ast_path_is(&expr->path, "time") || sketch_may_declare(sketch, name);
    }
    if (expr->kind == AST_CALL)
        return ast_calls(expr, "timeInState") || ast_calls(expr, "abs") || ast_calls(expr, "min") ||
               ast_calls(expr, "max") || ast_calls(expr, "sqrt");
    return expr->kind == AST_INTEGER || expr->kind == AST_REAL || expr->kind == AST_BOOLEAN ||
           expr->kind == AST_UNARY || expr->kind == AST_BINARY || expr->kind == AST_CHAIN;
}

static const AstExpr *parse_formula(const Sketch *sketch, const char *words, bool is_condition)
{
    const AstExpr *expr = sketch_parse(sketch, respelled(sketch->arena, words, is_condition));
    return expr && is_formula(sketch, expr) ? expr : NULL;
}

static AstOperator operator_of(const AstExpr *expr)
{
    return expr->kind == AST_UNARY    ? expr->unary.op
           : expr->kind == AST_BINARY ? expr->binary.op
           : expr->kind == AST_CHAIN  ? VEC_LAST(expr->terms).op
                                      : AST_OP_ADD;
}

static bool is_truth(const AstExpr *expr)
{
    return expr->kind == AST_BOOLEAN || operator_of(expr) >= AST_OP_LESS;
}

/* Reals cannot be tested for equality, so what is tested so is an Integer or a Boolean. */
static void declare_names(Sketch *sketch, const AstExpr *expr, Use use)
{
    if (expr->kind == AST_REFERENCE && !ast_path_is(&expr->path, "time"))
        sketch_variable(sketch, expr->path.parts.items[0].name->text, use);
    AstOperator op = operator_of(expr);
    if (op == AST_OP_EQUAL || op == AST_OP_NOT_EQUAL)
        use =
            is_truth(expr->binary.left) || is_truth(expr->binary.right) ? USE_BOOLEAN : USE_INTEGER;
    else if (op >= AST_OP_LESS)
        use = op >= AST_OP_AND ? USE_BOOLEAN : USE_REAL;
    AstExprList operands = ast_operands(sketch->arena, expr);
    VEC_EACH (operand, operands)
        declare_names(sketch, *operand, use);
}

/* Guards */

static const char *as_factor(Arena *arena, const char *condition)
{
    return strstr(condition, " or ") ? text_format(arena, "(%s)", condition) : condition;
}

static void add_guard(Sketch *sketch, Label *label, const char *guard)
{
    label->guard = label->guard ? text_format(sketch->arena, "%s and %s",
                                              as_factor(sketch->arena, label->guard),
                                              as_factor(sketch->arena, guard))
                                : guard;
}

static void add_condition(Sketch *sketch, Label *label, const char *words)
{
    label->is_else |= strcasecmp(words, "else") == 0;
    if (label->is_else || !*words)
        return;
    const AstExpr *expr = parse_formula(sketch, words, true);
    if (expr && (is_truth(expr) || expr->kind == AST_REFERENCE)) {
        declare_names(sketch, expr, USE_BOOLEAN);
        add_guard(sketch, label, expr_words(sketch->arena, expr));
    } else {
        add_guard(sketch, label, sketch_variable(sketch, words, USE_BOOLEAN)->name);
    }
}

/* `5 s`, `200ms`, `2 minutes`; a bare number is in seconds. */
static bool read_duration(const char *words, double *seconds)
{
    static const struct {
        const char *spellings;
        double times, over;
    } units[] = {{"||s|sec|secs|second|seconds|", 1, 1},
                 {"|ms|msec|millisecond|milliseconds|", 1, 1000},
                 {"|min|mins|minute|minutes|", 60, 1},
                 {"|h|hour|hours|", 3600, 1}};
    const char *unit = number_read(words, words + strlen(words), seconds);
    if (unit == words)
        return false;
    unit += *unit == ' ';
    size_t length = strlen(unit);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        for (const char *bar = units[i].spellings; bar[1]; bar = strchr(bar + 1, '|'))
            if (strncasecmp(bar + 1, unit, length) == 0 && bar[1 + length] == '|') {
                *seconds = *seconds * units[i].times / units[i].over;
                return *seconds < 1e300;
            }
    return false;
}

/* The x of `word(x)` or `word x`; or NULL. */
static const char *argument_of(Arena *arena, const char *words, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(words, word, length) != 0 || (words[length] != '(' && words[length] != ' '))
        return NULL;
    const char *rest = words + length + (words[length] == ' ');
    length = strlen(rest);
    return *rest == '(' && strchr(rest, ')') == rest + length - 1
               ? trimmed(arena, rest + 1, length - 2)
               : rest;
}

/* Triggers */

/* The first of the characters that lies outside all brackets, or the end. */
static const char *find_outside(const char *at, const char *characters)
{
    for (int depth = 0; *at && (depth > 0 || !strchr(characters, *at)); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

static void add_events(Sketch *sketch, Label *label, const char *words)
{
    while (*words) {
        const char *end = find_outside(words, ",");
        const char *event = trimmed(sketch->arena, words, (size_t)(end - words));
        if (*event)
            VEC_PUSH(sketch->arena, label->events, sketch_variable(sketch, event, USE_EVENT)->name);
        words = end + (*end != '\0');
    }
}

/* UML's time events and change events are guards here. */
static void add_trigger(Sketch *sketch, Label *label, const char *words)
{
    const char *delay = argument_of(sketch->arena, words, "after");
    const char *change = argument_of(sketch->arena, words, "when");
    const AstExpr *formula = parse_formula(sketch, words, true);
    double seconds;
    if (delay && read_duration(delay, &seconds)) {
        Text guard = {.arena = sketch->arena};
        text_add(&guard, "timeInState() >= ");
        text_add_number(&guard, seconds);
        add_guard(sketch, label, text_string(&guard));
    } else if (change || strcasecmp(words, "else") == 0 ||
               (formula && is_truth(formula) && strpbrk(words, "<=>"))) {
        add_condition(sketch, label, change ? change : words);
    } else {
        add_events(sketch, label, words);
    }
}

/* Actions */

/* `x = e`, `x := e`, `x += e`, `x -= e`, `x++` or `x--` as a statement; or NULL. */
static const char *assignment(Sketch *sketch, const char *words)
{
    Arena *arena = sketch->arena;
    const char *sign = words + strcspn(words, ":=+-");
    const char *target = trimmed(arena, words, (size_t)(sign - words));
    const char *value = NULL;
    if (strcmp(sign, "++") == 0 || strcmp(sign, "--") == 0)
        value = text_format(arena, "%s %c 1", target, *sign);
    else if (*sign == '=' || strncmp(sign, ":=", 2) == 0)
        value = strchr(sign, '=') + 1;
    else if (*sign && sign[1] == '=')
        value = text_format(arena, "%s %c (%s)", target, *sign, sign + 2);
    const AstExpr *expr = value ? parse_formula(sketch, value, false) : NULL;
    if (!expr || !sketch_may_declare(sketch, target))
        return NULL;
    Use use = is_truth(expr) ? USE_BOOLEAN : USE_REAL;
    declare_names(sketch, expr, use);
    sketch_variable(sketch, target, use)->is_assigned = true;
    return text_format(arena, "%s := %s;", target, expr_words(arena, expr));
}

static void add_action(Sketch *sketch, const char *words, TextList *statements)
{
    const char *statement = assignment(sketch, words);
    if (*words)
        VEC_PUSH(sketch->arena, *statements,
                 statement ? statement : text_format(sketch->arena, "// to do: %s", words));
}

const char *label_unbroken(Arena *arena, const char *words, const char *with)
{
    Text text = {.arena = arena};
    for (const char *end; (end = strstr(words, "\\n")); words = end + 2)
        text_addf(&text, "%.*s%s", (int)(end - words), words, with);
    text_add(&text, words);
    return plain_words(arena, text_string(&text));
}

void label_add_actions(Sketch *sketch, const char *words, TextList *statements)
{
    words = label_unbroken(sketch->arena, words, ";");
    while (*words) {
        const char *end = find_outside(words, ";,");
        add_action(sketch, trimmed(sketch->arena, words, (size_t)(end - words)), statements);
        words = end + (*end != '\0');
    }
}

Label label_read(Sketch *sketch, const char *words)
{
    Arena *arena = sketch->arena;
    Label label = {0};
    const char *slash = find_outside(words, "/");
    const char *head = label_unbroken(arena, trimmed(arena, words, (size_t)(slash - words)), " ");
    const char *open = find_outside(head, "[");
    bool has_guard = *open && head[strlen(head) - 1] == ']';
    add_trigger(sketch, &label, has_guard ? trimmed(arena, head, (size_t)(open - head)) : head);
    if (has_guard)
        add_condition(sketch, &label, trimmed(arena, open + 1, strlen(open) - 2));
    label_add_actions(sketch, slash + (*slash != '\0'), &label.statements);
    return label;
}
