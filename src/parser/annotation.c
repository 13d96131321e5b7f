/* Parses single entries of annotations on demand.
 *
 * The syntax tree keeps an annotation as unparsed text. To find the entries with a given key, this
 * file scans that text, splits the tokens at the outermost commas, and parses only the entries that
 * begin with the key. A syntax error in any other entry therefore has no effect. */
#include "lexer/lexer.h"
#include "parser/grammar.h"

#include <string.h>

/* Returns whether `key` occurs anywhere in the text. Mostly it does not, and the text then need not
 * be scanned. */
static bool mentions(Span span, const char *key)
{
    size_t length = strlen(key);
    const char *end = span.source->text + span.end;
    const char *at = span.source->text + span.begin;
    for (; (at = memchr(at, key[0], (size_t)(end - at))); at++) {
        if (strncmp(at, key, length) == 0)
            return true;
    }
    return false;
}

/* Returns the comma after the entry that begins at `token`, or the end of the text. */
static Token *entry_end(Token *token)
{
    for (int64_t depth = 0; token->kind != TOKEN_END_OF_TEXT; token++) {
        if (token->kind == TOKEN_COMMA && depth <= 0)
            break;
        depth += token_nesting(token);
    }
    return token;
}

static bool has_key(const Token *entry, const char *key)
{
    while (entry->kind == TOKEN_EACH || entry->kind == TOKEN_FINAL)
        entry++;
    return token_is(entry, key);
}

static const AstArgument *parse_entry(const Parser *parser, const ParseInput *entry,
                                      const char *key)
{
    DiagMark mark = diag_mark(parser->diags);
    ParseResult result = parse_tokens(parser, entry);
    if (!result.refused && !diag_failed_since(parser->diags, mark))
        return result.argument;

    diag_rewind(parser->diags, mark);
    const Token *place = result.refused ? result.refused : entry->tokens.items;
    diag_warning(parser->diags, token_span(entry->source, place),
                 "the annotation '%s' is ignored, because it has a syntax error here", key);
    return NULL;
}

static Token placed_at(Token token, Token place)
{
    token.begin = place.begin;
    token.end = place.end;
    return token;
}

/* The rules in a `conversion` annotation are calls, written as `change = {...}` or as
 * `change(...)`. The second form is no modification by the grammar, so this rewrites it as the
 * first. */
static TokenList with_rules_as_array(Arena *arena, TokenList tokens)
{
    const Source *source = source_from_text(arena, "", "={}");
    const Token *symbols = lex(arena, (Span){source, 0, source->length}).tokens.items;
    TokenList result = {0};
    int64_t depth = 0, rules_depth = -1;
    for (uint32_t i = 0; i < tokens.count; i++) {
        Token token = tokens.items[i];
        depth += token_nesting(&token);
        if (rules_depth < 0 && i > 0 && token_is(&tokens.items[i - 1], "change") &&
            token_is(&token, "(")) {
            VEC_PUSH(arena, result, placed_at(symbols[0], token));
            token = placed_at(symbols[1], token);
            rules_depth = depth;
        } else if (depth < rules_depth) {
            token = placed_at(symbols[2], token);
            rules_depth = -1;
        }
        VEC_PUSH(arena, result, token);
    }
    return result;
}

static void add_entries(const Parser *parser, Span span, const char *key, AstArgumentList *entries)
{
    Arena *scratch = arena_new(parser->arena);
    TokenList tokens = lex(scratch, (Span){span.source, span.begin + 1, span.end - 1}).tokens;
    if (!strcmp(key, "conversion"))
        tokens = with_rules_as_array(scratch, tokens);
    for (Token *first = tokens.items; first < tokens.items + tokens.count;) {
        Token *end = entry_end(first);
        end->kind = TOKEN_END_OF_TEXT;
        ParseInput input = {GOAL_ARGUMENT, span.source, {first, (uint32_t)(end + 1 - first), 0}};
        const AstArgument *entry = has_key(first, key) ? parse_entry(parser, &input, key) : NULL;
        if (entry)
            VEC_PUSH(parser->arena, *entries, entry);
        first = end + 1;
    }
    arena_free(scratch);
}

AstArgumentList parse_annotation_entries(const Parser *parser, AstAnnotation annotation,
                                         const char *key)
{
    AstArgumentList entries = {0};
    VEC_EACH (span, annotation) {
        if (mentions(*span, key))
            add_entries(parser, *span, key, &entries);
    }
    return entries;
}

const AstArgument *parse_annotation_entry(const Parser *parser, AstAnnotation annotation,
                                          const char *key)
{
    AstArgumentList entries = parse_annotation_entries(parser, annotation, key);
    return entries.count > 0 ? entries.items[0] : NULL;
}
