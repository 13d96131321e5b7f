/* Makes Modelica identifiers from arbitrary text, and records the variables that the labels use. */
#include "plantuml/puml.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

/* The parser's warnings can be dropped. It has already corrected what it warns about, and the model
 * is printed from the tree. */
const AstExpr *puml_parse(const PumlDiagram *diagram, const char *words)
{
    Diags *diags = diagram->parser->diags;
    DiagMark mark = diag_mark(diags);
    const AstExpr *expr =
        parse_expression(diagram->parser, source_from_text(diagram->arena, "label", words));
    diag_rewind(diags, mark);
    return expr;
}

/* Returns the length of the leading run of letters and digits. Any byte beyond ASCII counts as a
 * letter. */
static size_t word_length(const char *words)
{
    size_t length = 0;
    while ((unsigned char)words[length] >= 0x80 ||
           (words[length] && strchr(LETTERS DIGITS, words[length])))
        length++;
    return length;
}

/* Joins the runs of letters and digits with underscores. The result is put in quotes unless it is a
 * plain identifier. */
static const char *join_words(Arena *arena, const char *words)
{
    Text text = {.arena = arena};
    while (*words) {
        size_t length = word_length(words);
        text_add(&text, length && text.length ? "_" : "");
        text_add_bytes(&text, words, length);
        words += length ? length : strncmp(words, "\\n", 2) == 0 ? 2 : 1;
    }
    const char *name = text.length ? text_string(&text) : "unnamed";
    bool is_plain = strchr(LETTERS, *name) && !name[strspn(name, LETTERS DIGITS)];
    return is_plain ? name : text_format(arena, "'%s'", name);
}

const char *identifier_with(Arena *arena, const char *name, const char *suffix)
{
    int is_quoted = *name == '\'';
    return text_format(arena, "%.*s%s%s", (int)strlen(name) - is_quoted, name, suffix,
                       is_quoted ? "'" : "");
}

static bool is_reserved(const PumlDiagram *diagram, const char *name)
{
    static const char *const special[] = {
        "time",  "Real",   "Integer", "Boolean",    "String",  "State", "Chart", "event",
        "guard", "action", "state",   "transition", "dynamic", "entry", "exit",  "statechart"};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(name, special[i]) == 0)
            return true;
    const AstExpr *expr = puml_parse(diagram, name);
    return !expr || expr->kind != AST_REFERENCE;
}

/* For each stem, `taken` holds the last number that was appended to it. */
const char *puml_identifier(const PumlDiagram *diagram, Map *taken, const char *words)
{
    const char *stem = join_words(diagram->arena, words);
    if (is_reserved(diagram, stem))
        stem = identifier_with(diagram->arena, stem, "_");
    Name first = name_of(diagram->parser->names, stem);
    Name name = first;
    while (map_get(taken, name->id) != NO_INDEX) {
        uint32_t number = map_get(taken, first->id) + 1;
        map_put(diagram->arena, taken, first->id, number);
        name = name_of(
            diagram->parser->names,
            identifier_with(diagram->arena, stem, text_format(diagram->arena, "%u", number)));
    }
    map_put(diagram->arena, taken, name->id, 1);
    return name->text;
}

PumlVariable *puml_variable(PumlDiagram *diagram, const char *words, PumlType type)
{
    Name key = name_of(diagram->parser->names, words);
    if (map_get(&diagram->variable_by_words, key->id) == NO_INDEX) {
        map_put(diagram->arena, &diagram->variable_by_words, key->id, diagram->variables.count);
        const char *name = puml_identifier(diagram, &diagram->variable_names, words);
        VEC_PUSH(diagram->arena, diagram->variables,
                 (PumlVariable){.name = name, .description = strcmp(name, words) ? words : NULL});
    }
    PumlVariable *variable =
        &diagram->variables.items[map_get(&diagram->variable_by_words, key->id)];
    variable->type = type > variable->type ? type : variable->type;
    return variable;
}

bool puml_may_declare(const PumlDiagram *diagram, const char *name)
{
    Name key = name_of(diagram->parser->names, name);
    uint32_t index = map_get(&diagram->variable_by_words, key->id);
    if (index != NO_INDEX)
        return !diagram->variables.items[index].description;
    return strcmp(join_words(diagram->arena, name), name) == 0 && !is_reserved(diagram, name) &&
           map_get(&diagram->variable_names, key->id) == NO_INDEX;
}
