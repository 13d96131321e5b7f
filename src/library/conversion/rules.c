/* Reading a conversion script. */
#include "library/conversion/conversion.h"

#include <errno.h>
#include <string.h>

Rule *rules_new(Arena *arena)
{
    return ARENA_NEW(arena, Rule);
}

Rule *rule_member(const Rule *rule, Name name)
{
    VEC_EACH (member, rule->members)
        if ((*member)->name == name)
            return *member;
    return NULL;
}

static NameList split(const Parser *parser, const char *dotted)
{
    NameList names = {0};
    for (const char *at = dotted; *at; at += *at == '.') {
        size_t length = strcspn(at, ".");
        VEC_PUSH(parser->arena, names, name_intern(parser->names, at, length));
        at += length;
    }
    return names;
}

static Rule *rule_at(const Parser *parser, Rule *rule, const char *dotted)
{
    NameList names = split(parser, dotted);
    VEC_EACH (name, names) {
        if (!rule_member(rule, *name))
            VEC_PUSH(parser->arena, rule->members,
                     ARENA_COPY(parser->arena, Rule, &(Rule){.name = *name}, 1));
        rule = rule_member(rule, *name);
    }
    return rule;
}

/* Calls */

typedef struct {
    const Parser *parser;
    const char *path;
    AstExprList arguments;
    uint32_t turn; /* a call with vectors stands for one with each of their elements */
} Command;

/* Any other argument, such as `fill("", 0)`, counts as an empty vector. */
static AstExprList strings_of(const Command *command, uint32_t place)
{
    const AstExpr **argument = command->arguments.items + place;
    AstExprList strings = {argument, 1, 1};
    if ((*argument)->kind == AST_ARRAY)
        strings = (*argument)->items;
    VEC_EACH (item, strings)
        if ((*item)->kind != AST_STRING)
            return (AstExprList){0};
    return strings;
}

static const char *string_at(const Command *command, uint32_t place)
{
    AstExprList strings = strings_of(command, place);
    return strings.count ? strings.items[command->turn % strings.count]->string : "";
}

static void convert_class(const Command *command, Rule *class)
{
    class->new_class = split(command->parser, string_at(command, 1));
}

/* The parts that both names begin with stay, so they may be written as nested modifiers too. */
static void convert_element(const Command *command, Rule *class)
{
    const char *old = string_at(command, 1), *new = string_at(command, 2);
    Rule *element = rule_at(command->parser, class, old);
    for (size_t n; old[n = strcspn(old, ".")] && !strncmp(old, new, n + 1); new += n + 1)
        old += n + 1;
    element->new_element = split(command->parser, new);
    element->element_length = split(command->parser, old).count;
}

static const char *with_quoted_holes(Arena *arena, const char *modifier)
{
    Text text = {.arena = arena};
    bool in_hole = false;
    for (const char *at = modifier; *at; at++) {
        if (*at == '%')
            text_add(&text, (in_hole = !in_hole) ? "'%" : "%'");
        else
            text_add_bytes(&text, at, 1);
    }
    return text_string(&text);
}

static bool read_modifiers(const Command *command, uint32_t place, AstArgumentList *list)
{
    const Parser *parser = command->parser;
    AstExprList strings = strings_of(command, place);
    VEC_EACH (string, strings) {
        const char *text = with_quoted_holes(parser->arena, (*string)->string);
        const AstArgument *argument =
            parse_argument(parser, source_from_text(parser->arena, command->path, text));
        if (!argument || argument->kind != AST_ARGUMENT_MODIFY ||
            !strncmp(text, "cardinality(", 12))
            return false;
        VEC_PUSH(parser->arena, *list, argument);
    }
    return true;
}

static void convert_modifiers(const Command *command, Rule *class)
{
    ModifierRule rule = {0};
    DiagMark mark = diag_mark(command->parser->diags);
    if (read_modifiers(command, 1, &rule.replaced) &&
        read_modifiers(command, 2, &rule.replacements))
        VEC_PUSH(command->parser->arena, class->modifiers, rule);
    else
        class->message = "minimo cannot apply the script's rule for its modifiers";
    diag_rewind(command->parser->diags, mark);
}

static void convert_class_if(const Command *command, Rule *class)
{
    rule_at(command->parser, class, string_at(command, 1))->message =
        "minimo does not apply the script's convertClassIf";
}

static void convert_message(const Command *command, Rule *class)
{
    const char *element = command->arguments.count > 2 ? string_at(command, 2) : "";
    rule_at(command->parser, class, element)->message = string_at(command, 1);
}

static void obey(const Parser *parser, Rule *root, const AstExpr *call)
{
    static const struct {
        const char *name;
        uint32_t least_arguments, vectorized;
        void (*add)(const Command *command, Rule *class);
    } commands[] = {{"convertClass", 2, 2, convert_class},
                    {"convertClassIf", 4, 4, convert_class_if},
                    {"convertElement", 3, 3, convert_element},
                    {"convertModifiers", 3, 1, convert_modifiers},
                    {"convertMessage", 2, 2, convert_message}};
    Command command = {parser, call->span.source->path, call->call->positional, 0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!name_is(VEC_LAST(call->call->function.parts).name, commands[i].name) ||
            command.arguments.count < commands[i].least_arguments)
            continue;
        uint32_t turns = 0;
        for (uint32_t place = 0; place < commands[i].vectorized; place++)
            if (strings_of(&command, place).count > turns)
                turns = strings_of(&command, place).count;
        for (; command.turn < turns; command.turn++)
            commands[i].add(&command, rule_at(parser, root, string_at(&command, 0)));
        return;
    }
    diag_warning(parser->diags, call->span, "this is no rule of a conversion script");
}

/* The text */

/* One character, or the whole of a string or a comment. */
static size_t piece_length(const char *at)
{
    const char *end = at + 1;
    if (!strncmp(at, "//", 2))
        return strcspn(at, "\r\n");
    if (!strncmp(at, "/*", 2))
        return (end = strstr(at + 2, "*/")) ? (size_t)(end + 2 - at) : strlen(at);
    while (*at == '"' && *end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return (size_t)(end - at) + (*at == '"' && *end);
}

/* The calls, which may or may not end in semicolons, as the items of one array. */
static const char *as_array(Arena *arena, const char *script)
{
    Text text = {.arena = arena};
    text_add(&text, "{");
    int depth = 0;
    script += strncmp(script, "\xEF\xBB\xBF", 3) ? 0 : 3;
    for (size_t length; *script; script += length) {
        length = piece_length(script);
        depth += (*script == '(') - (*script == ')');
        text_add_bytes(&text, *script == ';' && !depth ? " " : script, length);
        if (*script == ')' && !depth)
            text_add(&text, ",");
    }
    text_add(&text, "\n0}");
    return text_string(&text);
}

void rules_read(const Parser *parser, Rule *root, const char *path)
{
    Arena *arena = parser->arena;
    const Source *source = source_read(arena, path);
    const char *fault = source ? "it is not a list of calls" : strerror(errno);
    DiagMark mark = diag_mark(parser->diags);
    const AstExpr *calls =
        source
            ? parse_expression(parser, source_from_text(arena, path, as_array(arena, source->text)))
            : NULL;
    diag_rewind(parser->diags, mark);
    if (!calls || calls->kind != AST_ARRAY) {
        diag_warning(parser->diags, (Span){0}, "cannot read the conversion script '%s': %s", path,
                     fault);
        return;
    }
    VEC_EACH (call, calls->items)
        if ((*call)->kind == AST_CALL)
            obey(parser, root, *call);
}
