/* Reads a conversion script into a tree of rules (specification, 18.8.2).
 *
 * A script is a list of calls such as `convertClass("Old.Name", "New.Name")`. The text is rewritten
 * as one array of these calls, so that the ordinary expression parser can read it. Each call then
 * adds its rule at the node of the old name. Rules that minimo cannot apply, which are
 * convertClassIf and conditions on cardinality, become warnings for the models that they affect. */
#include "library/conversion/conversion.h"

#include <errno.h>
#include <string.h>

ConversionRule *rules_new(Arena *arena)
{
    return ARENA_NEW(arena, ConversionRule);
}

ConversionRule *rule_member(const ConversionRule *rule, Name name)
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

/* Returns the node for a dotted name below `rule`, and creates the nodes that are missing. */
static ConversionRule *rule_at(const Parser *parser, ConversionRule *rule, const char *dotted)
{
    NameList names = split(parser, dotted);
    VEC_EACH (name, names) {
        if (!rule_member(rule, *name))
            VEC_PUSH(
                parser->arena, rule->members,
                ARENA_COPY(parser->arena, ConversionRule, &(ConversionRule){.name = *name}, 1));
        rule = rule_member(rule, *name);
    }
    return rule;
}

/* Calls */

typedef struct {
    const Parser *parser;
    const char *path;
    AstExprList arguments;
    /* A call with vector arguments stands for one call for each element. This is the current
     * element. */
    uint32_t element_index;
} ScriptCall;

/* Returns the strings of an argument that is a string or a vector of strings. Any other argument,
 * such as `fill("", 0)`, counts as an empty vector. */
static AstExprList strings_of(const ScriptCall *command, uint32_t position)
{
    const AstExpr **argument = command->arguments.items + position;
    AstExprList strings = {argument, 1, 1};
    if ((*argument)->kind == AST_ARRAY)
        strings = (*argument)->items;
    VEC_EACH (item, strings)
        if ((*item)->kind != AST_STRING)
            return (AstExprList){0};
    return strings;
}

static const char *string_at(const ScriptCall *command, uint32_t position)
{
    AstExprList strings = strings_of(command, position);
    return strings.count ? strings.items[command->element_index % strings.count]->string : "";
}

static void add_class_rule(const ScriptCall *command, ConversionRule *class)
{
    class->new_class = split(command->parser, string_at(command, 1));
}

/* An element whose new name is empty no longer exists, so its modifiers are dropped. */
static void add_removal_rule(const ScriptCall *command, ConversionRule *class, const char *old)
{
    const Parser *parser = command->parser;
    const char *dot = strrchr(old, '.');
    const AstArgument *modifier =
        parse_argument(parser, source_from_text(parser->arena, command->path, dot ? dot + 1 : old));
    ModifierRule rule = {0};
    if (!modifier)
        return;
    VEC_PUSH(parser->arena, rule.replaced, modifier);
    if (dot)
        class = rule_at(parser, class, text_format(parser->arena, "%.*s", (int)(dot - old), old));
    VEC_PUSH(parser->arena, class->modifiers, rule);
}

/* The leading parts that the old and the new name share are not replaced, so the rule also applies
 * where they are written as nested modifiers. */
static void add_element_rule(const ScriptCall *command, ConversionRule *class)
{
    const char *old = string_at(command, 1), *new = string_at(command, 2);
    if (*old && !*new) {
        add_removal_rule(command, class, old);
        return;
    }
    ConversionRule *element = rule_at(command->parser, class, old);
    for (size_t n; old[n = strcspn(old, ".")] && !strncmp(old, new, n + 1); new += n + 1)
        old += n + 1;
    element->new_element = split(command->parser, new);
    element->element_length = split(command->parser, old).count;
}

/* Turns each placeholder %k% into the quoted identifier '%k%', which the parser accepts. */
static const char *quote_placeholders(Arena *arena, const char *modifier)
{
    Text text = {.arena = arena};
    bool in_placeholder = false;
    for (const char *at = modifier; *at; at++) {
        if (*at == '%')
            text_add(&text, (in_placeholder = !in_placeholder) ? "'%" : "%'");
        else
            text_add_bytes(&text, at, 1);
    }
    return text_string(&text);
}

static bool read_modifiers(const ScriptCall *command, uint32_t position, AstArgumentList *list)
{
    const Parser *parser = command->parser;
    AstExprList strings = strings_of(command, position);
    VEC_EACH (string, strings) {
        const char *text = quote_placeholders(parser->arena, (*string)->string);
        const AstArgument *argument =
            parse_argument(parser, source_from_text(parser->arena, command->path, text));
        if (!argument || argument->kind != AST_ARGUMENT_MODIFY ||
            !strncmp(text, "cardinality(", 12))
            return false;
        VEC_PUSH(parser->arena, *list, argument);
    }
    return true;
}

static void add_modifier_rule(const ScriptCall *command, ConversionRule *class)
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

static void add_class_if_rule(const ScriptCall *command, ConversionRule *class)
{
    rule_at(command->parser, class, string_at(command, 1))->message =
        "minimo does not apply the script's convertClassIf";
}

static void add_message_rule(const ScriptCall *command, ConversionRule *class)
{
    const char *element = command->arguments.count > 2 ? string_at(command, 2) : "";
    rule_at(command->parser, class, element)->message = string_at(command, 1);
}

static void add_rules_of_call(const Parser *parser, ConversionRule *root, const AstExpr *call)
{
    static const struct {
        const char *name;
        uint32_t least_arguments, vectorized;
        void (*add)(const ScriptCall *command, ConversionRule *class);
    } commands[] = {{"convertClass", 2, 2, add_class_rule},
                    {"convertClassIf", 4, 4, add_class_if_rule},
                    {"convertElement", 3, 3, add_element_rule},
                    {"convertModifiers", 3, 1, add_modifier_rule},
                    {"convertMessage", 2, 2, add_message_rule}};
    ScriptCall command = {parser, call->span.source->path, call->call->positional, 0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!name_is(VEC_LAST(call->call->function.parts).name, commands[i].name) ||
            command.arguments.count < commands[i].least_arguments)
            continue;
        uint32_t element_count = 0;
        for (uint32_t position = 0; position < commands[i].vectorized; position++)
            if (strings_of(&command, position).count > element_count)
                element_count = strings_of(&command, position).count;
        for (; command.element_index < element_count; command.element_index++)
            commands[i].add(&command, rule_at(parser, root, string_at(&command, 0)));
        return;
    }
    diag_warning(parser->diags, call->span, "this is no rule of a conversion script");
}

void rules_add(const Parser *parser, ConversionRule *root, AstExprList calls)
{
    VEC_EACH (call, calls)
        if ((*call)->kind == AST_CALL)
            add_rules_of_call(parser, root, *call);
}

/* Reading the text */

/* Returns the length of the string or the comment that begins at `at`, and otherwise 1. */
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

/* Rewrites the calls as the items of one array. In a script they may or may not end with
 * semicolons. */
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

void rules_read(const Parser *parser, ConversionRule *root, const char *path)
{
    Arena *arena = parser->arena;
    const Source *source = source_read(arena, path);
    const char *reason = source ? "it is not a list of calls" : strerror(errno);
    DiagMark mark = diag_mark(parser->diags);
    const AstExpr *calls =
        source
            ? parse_expression(parser, source_from_text(arena, path, as_array(arena, source->text)))
            : NULL;
    diag_rewind(parser->diags, mark);
    if (!calls || calls->kind != AST_ARRAY) {
        diag_warning(parser->diags, (Span){0}, "cannot read the conversion script '%s': %s", path,
                     reason);
        return;
    }
    rules_add(parser, root, calls->items);
}
