/* Identifiers for any words, and the variables that labels use. */
#include "plantuml/chart.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

/* What the parser accepts only with a warning, it has corrected; that will do, as it is printed. */
const AstExpr *chart_parse(const Chart *chart, const char *words)
{
    Diags *diags = chart->parser->diags;
    DiagMark mark = diag_mark(diags);
    const AstExpr *expr =
        parse_expression(chart->parser, source_from_text(chart->arena, "label", words));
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

static bool is_reserved(const Chart *chart, const char *name)
{
    static const char *const special[] = {
        "time",  "Real",   "Integer", "Boolean",    "String",  "State", "Chart", "event",
        "guard", "action", "state",   "transition", "dynamic", "entry", "exit",  "statechart"};
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(name, special[i]) == 0)
            return true;
    const AstExpr *expr = chart_parse(chart, name);
    return !expr || expr->kind != AST_REFERENCE;
}

const char *chart_identifier(const Chart *chart, Map *taken, const char *words)
{
    const char *stem = joined(chart->arena, words);
    if (is_reserved(chart, stem))
        stem = identifier_with(chart->arena, stem, "_");
    Name first = name_of(chart->parser->names, stem);
    Name name = first;
    while (map_get(taken, name->id) != NO_INDEX) {
        uint32_t number = map_get(taken, first->id) + 1;
        map_put(chart->arena, taken, first->id, number);
        name =
            name_of(chart->parser->names,
                    identifier_with(chart->arena, stem, text_format(chart->arena, "%u", number)));
    }
    map_put(chart->arena, taken, name->id, 1);
    return name->text;
}

ChartVariable *chart_variable(Chart *chart, const char *words, Use use)
{
    Name key = name_of(chart->parser->names, words);
    if (map_get(&chart->variable_by_words, key->id) == NO_INDEX) {
        map_put(chart->arena, &chart->variable_by_words, key->id, chart->variables.count);
        const char *name = chart_identifier(chart, &chart->variable_names, words);
        VEC_PUSH(chart->arena, chart->variables,
                 (ChartVariable){.name = name, .description = strcmp(name, words) ? words : NULL});
    }
    ChartVariable *variable = &chart->variables.items[map_get(&chart->variable_by_words, key->id)];
    variable->use = use > variable->use ? use : variable->use;
    return variable;
}

bool chart_may_declare(const Chart *chart, const char *name)
{
    Name key = name_of(chart->parser->names, name);
    uint32_t index = map_get(&chart->variable_by_words, key->id);
    if (index != NO_INDEX)
        return !chart->variables.items[index].description;
    return strcmp(joined(chart->arena, name), name) == 0 && !is_reserved(chart, name) &&
           map_get(&chart->variable_names, key->id) == NO_INDEX;
}
