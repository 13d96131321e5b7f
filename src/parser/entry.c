/* Parses what is typed at the prompt.
 *
 * In a class, the heading of a section says whether declarations or statements follow. The prompt
 * has no headings. So the text is split into phrases at the outermost semicolons, and the tokens of
 * each phrase are examined to decide whether it is an element, a statement or an expression. The
 * matching heading is then put in front of it, and the ordinary grammar parses it. */
#include "lexer/context.h"
#include "lexer/lexer.h"
#include "parser/grammar.h"

#include <string.h>

/* One phrase: the tokens [first, end), without the semicolon. */
typedef struct {
    const Token *first, *end;
    const Token *assign, *equals;     /* the first of each outside all brackets and blocks */
    bool is_in_block, is_in_brackets; /* what is still open at its end */
} PromptPhrase;

/* A leading `if` begins an expression if its `else` comes before any `end`, `;` or `:=`. */
static bool begins_if_expression(const Token *token)
{
    if (token->kind != TOKEN_IF)
        return false;
    for (int depth = 0; token->kind != TOKEN_END_OF_TEXT; token++) {
        depth += token_nesting(token);
        if (depth == 0 && token_is_among(token, "else end ; :="))
            return token->kind == TOKEN_ELSE;
    }
    return false;
}

/* Returns whether the token is the name in an `end Name` that closes the outermost class. It does
 * so even if something inside was left open, or if the name is misspelt and nothing else is open.
 * One mistake then does not affect the entries that follow. */
static bool ends_class(const SyntaxContext *context, const Token *token)
{
    if (context->previous != TOKEN_END || token->kind != TOKEN_NAME || context->open.count == 0)
        return false;
    const Token *name = context->open.items[0].name;
    return name && (context->open.count == 1 || tokens_have_same_text(name, token));
}

static PromptPhrase read_phrase(Arena *arena, const Token *first)
{
    PromptPhrase phrase = {.first = first};
    SyntaxContext context = {.arena = arena, .phrase = begins_if_expression(first) ? first : NULL};
    const Token *token = first;
    for (; token->kind != TOKEN_END_OF_TEXT; token++) {
        bool is_outside = context.open.count == 0;
        if (is_outside && token->kind == TOKEN_SEMICOLON)
            break;
        if (is_outside && token->kind == TOKEN_ASSIGN && !phrase.assign)
            phrase.assign = token;
        if (is_outside && token->kind == TOKEN_EQUALS && !phrase.equals)
            phrase.equals = token;
        bool closes_all = ends_class(&context, token);
        context_read(&context, token);
        if (closes_all)
            context.open.count = 0;
    }
    phrase.end = token;
    phrase.is_in_block = context.open.count > 0 && context.open.items[0].name;
    phrase.is_in_brackets = context.open.count > 0 && !phrase.is_in_block;
    return phrase;
}

static bool begins_element(const Token *token)
{
    static const char words[] = "import constant parameter discrete input output partial "
                                "encapsulated expandable impure operator class model record block "
                                "connector type package function";
    return token_is_among(token, words) || token_begins_typed_name(token) ||
           ((token->kind == TOKEN_PURE || token->kind == TOKEN_FINAL) &&
            token[1].kind != TOKEN_OPEN_ROUND);
}

static bool is_statement(const PromptPhrase *phrase)
{
    const Token *first = phrase->first;
    return phrase->assign || (token_is_among(first, "if for while when break return") &&
                              !begins_if_expression(first));
}

static Token token_at(TokenKind kind, const char *text, uint32_t offset)
{
    return (Token){kind, (uint32_t)strlen(text), text, offset, offset};
}

static ParseInput input_of(Arena *arena, const Source *source, const PromptPhrase *phrase)
{
    ParseInput input = {GOAL_ENTRY, source, {0}};
    uint32_t begin = phrase->first->begin;
    uint32_t end = phrase->end[-1].end;
    if (begins_element(phrase->first))
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_PUBLIC, "public", begin));
    else if (is_statement(phrase))
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_ALGORITHM, "algorithm", begin));
    else
        input.goal = GOAL_EXPRESSION;
    for (const Token *token = phrase->first; token < phrase->end; token++)
        VEC_PUSH(arena, input.tokens, *token);
    if (input.goal == GOAL_ENTRY && !phrase->is_in_block)
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_SEMICOLON, ";", end));
    VEC_PUSH(arena, input.tokens, token_at(TOKEN_END_OF_TEXT, "", end));
    return input;
}

typedef VEC(PromptPhrase) PromptPhraseList;

static PromptPhraseList read_phrases(Arena *arena, const Source *source)
{
    PromptPhraseList phrases = {0};
    const Token *token = lex(arena, (Span){source, 0, source->length}).tokens.items;
    while (token->kind != TOKEN_END_OF_TEXT) {
        if (token->kind == TOKEN_SEMICOLON) {
            token++;
        } else {
            VEC_PUSH(arena, phrases, read_phrase(arena, token));
            token = VEC_LAST(phrases).end;
        }
    }
    return phrases;
}

AstEntryList parse_entries(const Parser *parser, const Source *source)
{
    Arena *scratch = arena_new(parser->arena);
    DiagMark mark = diag_mark(parser->diags);
    AstEntryList entries = {0};
    PromptPhraseList phrases = read_phrases(scratch, source);
    VEC_EACH (phrase, phrases) {
        ParseInput input = input_of(scratch, source, phrase);
        if (input.goal == GOAL_EXPRESSION && phrase->equals) {
            diag_error(parser->diags, token_span(source, phrase->equals),
                       "an equation can stand only in a model");
            diag_hint(parser->diags, "write ':=' to assign, or '==' to compare");
            continue;
        }
        ParseResult parsed = parse_tokens_with_recovery(parser, input);
        VEC_PUSH(parser->arena, entries,
                 (AstEntry){parsed.expression, parsed.statement, parsed.elements});
    }
    arena_free(scratch);
    return diag_failed_since(parser->diags, mark) ? (AstEntryList){0} : entries;
}

/* Returns whether the phrase is correct as far as it goes. The prompt waits for a closing bracket
 * only in that case. */
static bool is_valid_prefix(Arena *scratch, const Source *source, const PromptPhrase *phrase)
{
    Diags ignored = {.arena = scratch};
    ParseInput input = input_of(scratch, source, phrase);
    const Token *refused =
        parse_tokens(&(Parser){scratch, names_new(scratch), &ignored}, &input).refused;
    return refused && refused->begin >= phrase->end[-1].end;
}

bool parse_wants_more(Arena *scratch, const Source *source)
{
    PromptPhraseList phrases = read_phrases(scratch, source);
    if (phrases.count == 0)
        return false;
    const PromptPhrase *last = &VEC_LAST(phrases);
    TokenKind kind = last->end[-1].kind;
    if (kind == TOKEN_UNCLOSED_STRING) {
        /* A string of several lines is expected only inside a class. Elsewhere the missing quote is
         * a mistake. */
        Source before = *source;
        before.length = last->first->begin;
        before.text = text_format(scratch, "%.*s", (int)before.length, source->text);
        phrases = read_phrases(scratch, &before);
        return phrases.count > 0 && VEC_LAST(phrases).is_in_block;
    }
    return last->is_in_block || kind == TOKEN_UNCLOSED_COMMENT ||
           kind == TOKEN_UNCLOSED_ANNOTATION ||
           (last->is_in_brackets && is_valid_prefix(scratch, source, last));
}
