/* Identifiers for any words, and the variables that labels use. */
#include "plantuml/sketch.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

/* What the parser accepts only with a warning, it has corrected; that will do, as it is printed. */
const AstExpr *sketch_parse(const Sketch *sketch, const char *words)
{
    Diags *diags = sketch->parser->diags;
    DiagMark mark = diag_mark(diags);
    const AstExpr *expr =
        parse_expression(sketch->parser, source_from_text(sketch->arena, "label", words));
    diag_rewind(diags, mark);
    return expr;
}

/* Any byte beyond ASCII counts as a letter. */
static size_t word_length(const char *words)
{
    size_t length = 0;
    while ((unsigned char)words[length] >= 0x80 ||
           (words[length] && strchr(LETTERS DIGITS, words[length])))
        length++;
    return length;
}

/* The runs of letters and digits, joined by underscores; in quotes unless that is an identifier. */
static const char *joined(Arena *arena, const char *words)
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

static bool is_reserved(const Sketch *sketch, const char *name)
{
    static const char *const special[] = {
        "time",  "Real",   "Integer", "Boolean",    "String",  "State", "Chart", "event",
        "guard", "action", "state",   "transition", "dynamic", "entry", "exit",  "statechart"};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(name, special[i]) == 0)
            return true;
    const AstExpr *expr = sketch_parse(sketch, name);
    return !expr || expr->kind != AST_REFERENCE;
}

const char *sketch_identifier(const Sketch *sketch, Map *taken, const char *words)
{
    const char *stem = joined(sketch->arena, words);
    if (is_reserved(sketch, stem))
        stem = identifier_with(sketch->arena, stem, "_");
    Name first = name_of(sketch->parser->names, stem);
    Name name = first;
    while (map_get(taken, name->id) != NO_INDEX) {
        uint32_t number = map_get(taken, first->id) + 1;
        map_put(sketch->arena, taken, first->id, number);
        name =
            name_of(sketch->parser->names,
                    identifier_with(sketch->arena, stem, text_format(sketch->arena, "%u", number)));
    }
    map_put(sketch->arena, taken, name->id, 1);
    return name->text;
}

SketchVariable *sketch_variable(Sketch *sketch, const char *words, Use use)
{
    Name key = name_of(sketch->parser->names, words);
    if (map_get(&sketch->variable_by_words, key->id) == NO_INDEX) {
        map_put(sketch->arena, &sketch->variable_by_words, key->id, sketch->variables.count);
        const char *name = sketch_identifier(sketch, &sketch->variable_names, words);
        VEC_PUSH(sketch->arena, sketch->variables,
                 (SketchVariable){.name = name, .description = strcmp(name, words) ? words : NULL});
    }
    SketchVariable *variable =
        &sketch->variables.items[map_get(&sketch->variable_by_words, key->id)];
    variable->use = use > variable->use ? use : variable->use;
    return variable;
}

bool sketch_may_declare(const Sketch *sketch, const char *name)
{
    Name key = name_of(sketch->parser->names, name);
    uint32_t index = map_get(&sketch->variable_by_words, key->id);
    if (index != NO_INDEX)
        return !sketch->variables.items[index].description;
    return strcmp(joined(sketch->arena, name), name) == 0 && !is_reserved(sketch, name) &&
           map_get(&sketch->variable_names, key->id) == NO_INDEX;
}
