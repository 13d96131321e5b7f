#include "lexer/lexer.h"

#include "lexer/scan.h"

#include <string.h>

typedef struct {
    Scanner scanner;
    Token next;
    Token runaway; /* the first string that seems to lack its closing quote */
    TokenList tokens;
} Lexer;

/* A string that lacks its closing quote ends where the next one begins: on a later line, and with
 * that string's text right behind it, in the place of an operator or a keyword. */
static bool runs_away(const Token *string, const Token *after)
{
    return string->kind == TOKEN_STRING && after->begin == string->end &&
           after->kind != TOKEN_SEMICOLON && after->kind != TOKEN_COMMA &&
           after->kind != TOKEN_CLOSE_ROUND && after->kind != TOKEN_PLUS &&
           token_spans_lines(string);
}

static Token take(Lexer *lexer)
{
    Token token = lexer->next;
    lexer->next = scanner_next(&lexer->scanner);
    if (!lexer->runaway.text && runs_away(&token, &lexer->next))
        lexer->runaway = token;
    return token;
}

static bool ends_text(TokenKind kind)
{
    return kind == TOKEN_END_OF_TEXT || kind == TOKEN_UNCLOSED_STRING ||
           kind == TOKEN_UNCLOSED_COMMENT;
}

/* Only the rows of a matrix put a semicolon into an annotation; any other ends the search. */
static Token take_annotation_body(Lexer *lexer)
{
    Token body = take(lexer);
    int64_t rounds = 1;
    int64_t squares = 0;
    while (rounds > 0 && !ends_text(lexer->next.kind) &&
           (lexer->next.kind != TOKEN_SEMICOLON || squares > 0)) {
        Token token = take(lexer);
        rounds += (token.kind == TOKEN_OPEN_ROUND) - (token.kind == TOKEN_CLOSE_ROUND);
        squares += (token.kind == TOKEN_OPEN_SQUARE) - (token.kind == TOKEN_CLOSE_SQUARE);
        body.end = token.end;
    }
    body.kind = rounds == 0 ? TOKEN_ANNOTATION_BODY : TOKEN_UNCLOSED_ANNOTATION;
    body.length = body.end - body.begin;
    return body;
}

static void gather(Lexer *lexer)
{
    Arena *arena = lexer->scanner.arena;
    while (!ends_text(lexer->next.kind) && lexer->next.kind != TOKEN_NOT_UTF8) {
        Token token = take(lexer);
        if (token.kind == TOKEN_NAME)
            token.kind = token_word_kind(&token);
        VEC_PUSH(arena, lexer->tokens, token);
        if (token.kind == TOKEN_ANNOTATION && lexer->next.kind == TOKEN_OPEN_ROUND)
            VEC_PUSH(arena, lexer->tokens, take_annotation_body(lexer));
    }
}

static Lexed finish(Arena *arena, Lexed lexed, uint32_t place)
{
    VEC_PUSH(arena, lexed.tokens, (Token){TOKEN_END_OF_TEXT, 0, "", place, place});
    return lexed;
}

static Lexed only_fault(Arena *arena, TokenKind kind, uint32_t place)
{
    Lexed lexed = {0};
    VEC_PUSH(arena, lexed.tokens, (Token){kind, 0, "", place, place + 1});
    return finish(arena, lexed, place + 1);
}

Lexed lex(Arena *arena, Span text)
{
    /* Text has no NUL, but half of a UTF-16 file is. */
    const char *bytes = text.source->text;
    const char *nul = memchr(bytes + text.begin, '\0', text.end - text.begin);
    if (nul)
        return only_fault(arena, TOKEN_NOT_UTF8, (uint32_t)(nul - bytes));

    Lexer lexer = {0};
    scanner_open(&lexer.scanner, arena, text);
    lexer.next = scanner_next(&lexer.scanner);
    gather(&lexer);
    if (lexer.next.kind != TOKEN_END_OF_TEXT && lexer.runaway.text)
        return only_fault(arena, TOKEN_UNCLOSED_STRING, lexer.runaway.begin);
    if (lexer.next.kind != TOKEN_END_OF_TEXT)
        return only_fault(arena, lexer.next.kind, lexer.next.begin);
    uint32_t end = lexer.tokens.count > 0 ? VEC_LAST(lexer.tokens).end : text.begin;
    return finish(arena, (Lexed){lexer.tokens, lexer.scanner.typeset}, end);
}
