/* Parses a file although some of its classes have syntax errors.
 *
 * When the parser stops, the innermost class around that token is found from the tokens alone: it
 * begins with a restriction and a name, and ends at the next `end NAME;`. Its body is removed, and
 * the file is parsed again. Nothing is guessed, since a class that was emptied is marked, and
 * cannot be used. */
#include "lexer/lexer.h"
#include "parser/grammar.h"

#include <string.h>

enum {
    MAX_EMPTIED = 20 /* Each one parses the file again, so this bounds the time. */
};

/* The tokens [first, end) between a class's name and its `end`. */
typedef struct {
    Token *first, *end;
} ClassBody;

static bool have_same_text(const Source *source, const Token *a, const Token *b)
{
    return a->end - a->begin == b->end - b->begin &&
           !memcmp(source->text + a->begin, source->text + b->begin, a->end - a->begin);
}

/* Short class definitions and functions that are passed as arguments have no body. */
static ClassBody body_at(const ParseInput *input, Token *token)
{
    const Token *last = &VEC_LAST(input->tokens);
    if (last - token < 3 ||
        !token_is_among(token, "class model record block connector package function") ||
        token[1].kind != TOKEN_NAME || token_is_among(&token[2], "= ("))
        return (ClassBody){0};
    for (Token *end = token + 2; last - end >= 3; end++)
        if (end->kind == TOKEN_END && have_same_text(input->source, end + 1, token + 1) &&
            end[2].kind == TOKEN_SEMICOLON)
            return (ClassBody){token + 2, end};
    return (ClassBody){0};
}

/* The parser may notice a fault in the body as late as at the name after `end`. */
static ClassBody body_around(const ParseInput *input, const Token *refused)
{
    for (uint32_t i = (uint32_t)(refused - input->tokens.items); i-- > 0;) {
        ClassBody body = body_at(input, &input->tokens.items[i]);
        if (body.first && refused >= body.first && refused <= body.end + 1)
            return body;
    }
    return (ClassBody){0};
}

/* `names` has the positions of the names of the emptied classes in the source. */
static void mark_classes(AstElementList elements, IndexList names)
{
    VEC_EACH (element, elements) {
        if ((*element)->kind != AST_ELEMENT_CLASS)
            continue;
        AstClass *class =
            (AstClass *)(*element)->definition; /* the tree is still the parser's own */
        VEC_EACH (name, names)
            class->has_syntax_error |= class->name_span.begin == *name;
        mark_classes(class->elements, names);
    }
}

const AstFile *parse_intact_classes(const Parser *parser, const Source *source)
{
    Arena *scratch = arena_new(parser->arena);
    Diags ignored = {.arena = scratch};
    Parser quiet = {parser->arena, parser->names, &ignored};
    ParseInput input = {GOAL_FILE, source, lex(scratch, (Span){source, 0, source->length}).tokens};
    IndexList names = {0};
    ParseResult result = parse_tokens(&quiet, &input);
    while (result.refused && names.count < MAX_EMPTIED) {
        ClassBody body = body_around(&input, result.refused);
        if (body.first == body.end)
            break;
        VEC_PUSH(scratch, names, body.first[-1].begin);
        size_t rest = (size_t)(input.tokens.items + input.tokens.count - body.end);
        memmove(body.first, body.end, rest * sizeof(Token));
        input.tokens.count -= (uint32_t)(body.end - body.first);
        ignored = (Diags){.arena = scratch};
        result = parse_tokens(&quiet, &input);
    }
    const AstFile *file = result.refused || ignored.errors ? NULL : result.file;
    if (file)
        mark_classes(file->classes, names);
    arena_free(scratch);
    return file;
}

static const AstClass *first_emptied(AstElementList elements)
{
    VEC_EACH (element, elements) {
        if ((*element)->kind != AST_ELEMENT_CLASS)
            continue;
        const AstClass *class = (*element)->definition;
        const AstClass *emptied = class->has_syntax_error ? class : first_emptied(class->elements);
        if (emptied)
            return emptied;
    }
    return NULL;
}

bool parse_are_intact(AstElementList classes)
{
    return !first_emptied(classes);
}

bool parse_require_intact(const Parser *parser, AstElementList classes)
{
    const AstClass *emptied = first_emptied(classes);
    if (emptied)
        parse_file(parser, emptied->span.source);
    return !emptied;
}
