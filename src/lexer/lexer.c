/* Collects the scanner's tokens in a list, and decodes the values of names and strings.
 *
 * The whole list is made before parsing starts, because context.c looks several tokens ahead and
 * error recovery edits the list. The parentheses of an annotation and everything between them
 * become a single token, so the parser skips an annotation in one step. */
#include "lexer/lexer.h"

#include "lexer/scan.h"

#include <string.h>

typedef struct {
    FlexScanner scanner;
    Token next;
    Token unclosed_string; /* the first string that seems to lack its closing quote */
    TokenList tokens;
} Lexer;

/* Returns whether a string seems to lack its closing quote. Such a string ends at the opening quote
 * of the next string. It therefore spans lines, and the text of that next string follows it
 * directly, where an operator or a separator should be. */
static bool lacks_closing_quote(const Token *string, const Token *after)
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
    if (!lexer->unclosed_string.text && lacks_closing_quote(&token, &lexer->next))
        lexer->unclosed_string = token;
    return token;
}

static bool ends_text(TokenKind kind)
{
    return kind == TOKEN_END_OF_TEXT || kind == TOKEN_UNCLOSED_STRING ||
           kind == TOKEN_UNCLOSED_COMMENT;
}

/* Reads up to the matching parenthesis, and returns all of that as one token. A semicolon is legal
 * in an annotation only between the rows of a matrix, so any other semicolon means that the
 * annotation was not closed. */
static Token take_annotation_body(Lexer *lexer)
{
    Token body = take(lexer);
    int64_t open_parentheses = 1;
    int64_t open_squares = 0;
    while (open_parentheses > 0 && !ends_text(lexer->next.kind) &&
           (lexer->next.kind != TOKEN_SEMICOLON || open_squares > 0)) {
        Token token = take(lexer);
        open_parentheses += (token.kind == TOKEN_OPEN_ROUND) - (token.kind == TOKEN_CLOSE_ROUND);
        open_squares += (token.kind == TOKEN_OPEN_SQUARE) - (token.kind == TOKEN_CLOSE_SQUARE);
        body.end = token.end;
    }
    body.kind = open_parentheses == 0 ? TOKEN_ANNOTATION_BODY : TOKEN_UNCLOSED_ANNOTATION;
    body.length = body.end - body.begin;
    return body;
}

static void collect_tokens(Lexer *lexer)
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

static LexResult append_end_of_text(Arena *arena, LexResult lexed, uint32_t offset)
{
    VEC_PUSH(arena, lexed.tokens, (Token){TOKEN_END_OF_TEXT, 0, "", offset, offset});
    return lexed;
}

static LexResult single_error_token(Arena *arena, TokenKind kind, uint32_t offset)
{
    LexResult lexed = {0};
    VEC_PUSH(arena, lexed.tokens, (Token){kind, 0, "", offset, offset + 1});
    return append_end_of_text(arena, lexed, offset + 1);
}

LexResult lex(Arena *arena, Span text)
{
    /* A text file contains no NUL byte, but half of the bytes of a UTF-16 file are NUL. */
    const char *bytes = text.source->text;
    const char *nul = memchr(bytes + text.begin, '\0', text.end - text.begin);
    if (nul)
        return single_error_token(arena, TOKEN_NOT_UTF8, (uint32_t)(nul - bytes));

    Lexer lexer = {0};
    scanner_open(&lexer.scanner, arena, text);
    lexer.next = scanner_next(&lexer.scanner);
    collect_tokens(&lexer);
    if (lexer.next.kind != TOKEN_END_OF_TEXT && lexer.unclosed_string.text)
        return single_error_token(arena, TOKEN_UNCLOSED_STRING, lexer.unclosed_string.begin);
    if (lexer.next.kind != TOKEN_END_OF_TEXT)
        return single_error_token(arena, lexer.next.kind, lexer.next.begin);
    uint32_t end = lexer.tokens.count > 0 ? VEC_LAST(lexer.tokens).end : text.begin;
    return append_end_of_text(arena, (LexResult){lexer.tokens, lexer.scanner.typeset}, end);
}

/* The values of names and strings */

enum {
    CURLY_QUOTE_SIZE = sizeof "“" - 1
};

Name token_name(Arena *scratch, Names *names, const Token *token)
{
    if (token->text[0] != '\'')
        return name_intern(names, token->text, token->length);

    Text name = {.arena = scratch};
    for (const char *at = token->text; at < token->text + token->length;) {
        size_t size = *at == '\\' ? 2 : 1;
        size_t redundant = size == 2 && (at[1] == '?' || at[1] == '"');
        text_add_bytes(&name, at + redundant, size - redundant);
        at += size;
    }
    return name_intern(names, name.bytes, name.length);
}

/* Returns the character that a backslash followed by `letter` stands for, or NUL if there is no
 * such escape. */
static char unescape(char letter)
{
    static const char letters[] = "'\"?\\abfnrtv";
    static const char meanings[] = "'\"?\\\a\b\f\n\r\t\v";
    const char *found = strchr(letters, letter);
    return meanings[found ? (size_t)(found - letters) : strlen(letters)];
}

static void warn_of_escape(Diags *diags, Span span)
{
    diag_warning(diags, span, "this backslash begins no escape, so it is kept as it is");
    diag_hint(diags, "write '\\\\' for a backslash in a string");
}

/* Returns the length in bytes of a plain or a curly quote. */
static size_t quote_size(char byte_of_quote)
{
    return byte_of_quote == '"' ? 1 : CURLY_QUOTE_SIZE;
}

const char *token_string(Arena *arena, Diags *diags, const Source *source, const Token *token)
{
    const char *at = token->text + quote_size(token->text[0]);
    const char *end = token->text + token->length - quote_size(token->text[token->length - 1]);
    char *string = ARENA_ARRAY(arena, char, (size_t)(end - at) + 1);
    bool warned = false;
    for (char *out = string; at < end; at++, out++) {
        *out = *at;
        if (*at == '\r') {
            *out = '\n';
            at += at[1] == '\n';
        } else if (*at == '\\' && unescape(at[1])) {
            *out = unescape(*++at);
        } else if (*at == '\\' && !warned) {
            uint32_t offset = token->begin + (uint32_t)(at - token->text);
            warn_of_escape(diags, (Span){source, offset, offset + 1});
            warned = true;
        }
    }
    return string;
}
