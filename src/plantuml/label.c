/* Translates the label `event [guard] / action` of a transition into Modelica.
 *
 * People write prose, C and Modelica in labels. A formula is an expression that uses only numbers,
 * operators, a few functions and scalar variables. It is kept, and its variables are declared with
 * types inferred from their use. A condition that is no formula becomes a Boolean variable for the
 * modeller to define. An action that is no assignment of a formula becomes a comment. */
#include "plantuml/puml.h"

#include "ast/walk.h"

#include <string.h>

/* Formulas */

/* Replaces the operators of C by those of Modelica. In a condition, `=` becomes `==` too. */
static const char *with_modelica_operators(Arena *arena, const char *words, bool is_condition)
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
    return single_line(arena, text_string(&text));
}

/* Returns whether the expression is a formula, all of whose variables can be declared under their
 * own names. */
static bool is_formula(const PumlDiagram *diagram, const AstExpr *expr)
{
    AstExprList operands = ast_operands(diagram->arena, expr);
    VEC_EACH (operand, operands)
        if (!is_formula(diagram, *operand))
            return false;
    if (expr->kind == AST_REFERENCE) {
        const char *name = expr_as_line(diagram->arena, expr);
        return ast_path_is(&expr->path, "time") || puml_may_declare(diagram, name);
    }
    if (expr->kind == AST_CALL)
        return ast_calls(expr, "timeInState") || ast_calls(expr, "abs") || ast_calls(expr, "min") ||
               ast_calls(expr, "max") || ast_calls(expr, "sqrt");
    return expr->kind == AST_INTEGER || expr->kind == AST_REAL || expr->kind == AST_BOOLEAN ||
           expr->kind == AST_UNARY || expr->kind == AST_BINARY || expr->kind == AST_CHAIN;
}

static const AstExpr *parse_formula(const PumlDiagram *diagram, const char *words,
                                    bool is_condition)
{
    const AstExpr *expr =
        puml_parse(diagram, with_modelica_operators(diagram->arena, words, is_condition));
    return expr && is_formula(diagram, expr) ? expr : NULL;
}

static AstOperator operator_of(const AstExpr *expr)
{
    return expr->kind == AST_UNARY    ? expr->unary.op
           : expr->kind == AST_BINARY ? expr->binary.op
           : expr->kind == AST_CHAIN  ? VEC_LAST(expr->terms).op
                                      : AST_OP_ADD;
}

static bool is_boolean(const AstExpr *expr)
{
    return expr->kind == AST_BOOLEAN || operator_of(expr) >= AST_OP_LESS;
}

/* Declares the variables of a formula, where `type` is the type that its position needs. Modelica
 * cannot test Reals for equality, so the operands of `==` and `<>` become Integers or Booleans. */
static void declare_names(PumlDiagram *diagram, const AstExpr *expr, PumlType type)
{
    if (expr->kind == AST_REFERENCE && !ast_path_is(&expr->path, "time"))
        puml_variable(diagram, expr->path.parts.items[0].name->text, type);
    AstOperator op = operator_of(expr);
    if (op == AST_OP_EQUAL || op == AST_OP_NOT_EQUAL)
        type = is_boolean(expr->binary.left) || is_boolean(expr->binary.right) ? PUML_BOOLEAN
                                                                               : PUML_INTEGER;
    else if (op >= AST_OP_LESS)
        type = op >= AST_OP_AND ? PUML_BOOLEAN : PUML_REAL;
    AstExprList operands = ast_operands(diagram->arena, expr);
    VEC_EACH (operand, operands)
        declare_names(diagram, *operand, type);
}

/* Guards */

static const char *as_factor(Arena *arena, const char *condition)
{
    return strstr(condition, " or ") ? text_format(arena, "(%s)", condition) : condition;
}

static void add_guard(PumlDiagram *diagram, PumlLabel *label, const char *guard)
{
    label->guard = label->guard ? text_format(diagram->arena, "%s and %s",
                                              as_factor(diagram->arena, label->guard),
                                              as_factor(diagram->arena, guard))
                                : guard;
}

static void add_condition(PumlDiagram *diagram, PumlLabel *label, const char *words)
{
    label->is_else |= strcasecmp(words, "else") == 0;
    if (label->is_else || !*words)
        return;
    const AstExpr *expr = parse_formula(diagram, words, true);
    if (expr && (is_boolean(expr) || expr->kind == AST_REFERENCE)) {
        declare_names(diagram, expr, PUML_BOOLEAN);
        add_guard(diagram, label, expr_as_line(diagram->arena, expr));
    } else {
        add_guard(diagram, label, puml_variable(diagram, words, PUML_BOOLEAN)->name);
    }
}

/* Reads a duration such as `5 s`, `200ms` or `2 minutes`. A number without a unit is in seconds. */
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

/* Returns the x of `word(x)` or `word x`, or NULL if the text has neither form. */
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

/* Returns the first of `characters` that lies outside all brackets, or the end of the text. */
static const char *find_outside(const char *at, const char *characters)
{
    for (int depth = 0; *at && (depth > 0 || !strchr(characters, *at)); at++)
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

static void add_events(PumlDiagram *diagram, PumlLabel *label, const char *words)
{
    while (*words) {
        const char *end = find_outside(words, ",");
        const char *event = trimmed(diagram->arena, words, (size_t)(end - words));
        if (*event)
            VEC_PUSH(diagram->arena, label->events,
                     puml_variable(diagram, event, PUML_EVENT)->name);
        words = end + (*end != '\0');
    }
}

/* Translates the part before the guard. UML's time events, `after(...)`, and change events,
 * `when(...)`, become guards. */
static void add_trigger(PumlDiagram *diagram, PumlLabel *label, const char *words)
{
    const char *delay = argument_of(diagram->arena, words, "after");
    const char *change = argument_of(diagram->arena, words, "when");
    const AstExpr *formula = parse_formula(diagram, words, true);
    double seconds;
    if (delay && read_duration(delay, &seconds)) {
        Text guard = {.arena = diagram->arena};
        text_add(&guard, "timeInState() >= ");
        text_add_number(&guard, seconds);
        add_guard(diagram, label, text_string(&guard));
    } else if (change || strcasecmp(words, "else") == 0 ||
               (formula && is_boolean(formula) && strpbrk(words, "<=>"))) {
        add_condition(diagram, label, change ? change : words);
    } else {
        add_events(diagram, label, words);
    }
}

/* Actions */

/* Translates `x = e`, `x := e`, `x += e`, `x -= e`, `x++` or `x--` into a statement. Returns NULL
 * for any other text. */
static const char *assignment(PumlDiagram *diagram, const char *words)
{
    Arena *arena = diagram->arena;
    const char *sign = words + strcspn(words, ":=+-");
    const char *target = trimmed(arena, words, (size_t)(sign - words));
    const char *value = NULL;
    if (strcmp(sign, "++") == 0 || strcmp(sign, "--") == 0)
        value = text_format(arena, "%s %c 1", target, *sign);
    else if (*sign == '=' || strncmp(sign, ":=", 2) == 0)
        value = strchr(sign, '=') + 1;
    else if (*sign && sign[1] == '=')
        value = text_format(arena, "%s %c (%s)", target, *sign, sign + 2);
    const AstExpr *expr = value ? parse_formula(diagram, value, false) : NULL;
    if (!expr || !puml_may_declare(diagram, target))
        return NULL;
    PumlType type = is_boolean(expr) ? PUML_BOOLEAN : PUML_REAL;
    declare_names(diagram, expr, type);
    puml_variable(diagram, target, type)->is_assigned = true;
    return text_format(arena, "%s := %s;", target, expr_as_line(arena, expr));
}

static void add_action(PumlDiagram *diagram, const char *words, TextList *statements)
{
    const char *statement = assignment(diagram, words);
    if (*words)
        VEC_PUSH(diagram->arena, *statements,
                 statement ? statement : text_format(diagram->arena, "// to do: %s", words));
}

const char *label_replace_newlines(Arena *arena, const char *words, const char *with)
{
    Text text = {.arena = arena};
    for (const char *end; (end = strstr(words, "\\n")); words = end + 2)
        text_addf(&text, "%.*s%s", (int)(end - words), words, with);
    text_add(&text, words);
    return single_line(arena, text_string(&text));
}

void label_add_actions(PumlDiagram *diagram, const char *words, TextList *statements)
{
    words = label_replace_newlines(diagram->arena, words, ";");
    while (*words) {
        const char *end = find_outside(words, ";,");
        add_action(diagram, trimmed(diagram->arena, words, (size_t)(end - words)), statements);
        words = end + (*end != '\0');
    }
}

PumlLabel label_read(PumlDiagram *diagram, const char *words)
{
    Arena *arena = diagram->arena;
    PumlLabel label = {0};
    const char *slash = find_outside(words, "/");
    const char *head =
        label_replace_newlines(arena, trimmed(arena, words, (size_t)(slash - words)), " ");
    const char *open = find_outside(head, "[");
    bool has_guard = *open && head[strlen(head) - 1] == ']';
    add_trigger(diagram, &label, has_guard ? trimmed(arena, head, (size_t)(open - head)) : head);
    if (has_guard)
        add_condition(diagram, &label, trimmed(arena, open + 1, strlen(open) - 2));
    label_add_actions(diagram, slash + (*slash != '\0'), &label.statements);
    return label;
}
