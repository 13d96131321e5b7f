/* Collects the scanner's tokens in a list, and decodes the values of names and strings.
 *
 * The whole list is made before parsing starts, because context.c looks several tokens ahead and
 * error recovery edits the list. The parentheses of an annotation and everything between them
 * become a single token, so the parser skips an annotation in one step. */
#include "lexer/lexer.h"

#include "lexer/scan.h"
#include "lexer/skim.h"

#include <string.h>

typedef struct {
    FlexScanner scanner;
    Token next;
    Token unclosed_string; /* the first string that seems to lack its closing quote */
    TokenList tokens;
    bool skims;
    bool is_in_class;   /* the heading of the outermost class has been read */
    bool is_in_package; /* and that is a package */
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

static const char *end_of_text(const Lexer *lexer)
{
    return lexer->scanner.text.source->text + lexer->scanner.text.end;
}

/* Returns all from the next token up to `stop` as one token, without scanning it. */
static Token take_until(Lexer *lexer, TokenKind kind, const char *stop)
{
    Token token = lexer->next;
    token.kind = kind;
    token.length = (uint32_t)(stop - token.text);
    token.end = token.begin + token.length;
    scanner_skip_to(&lexer->scanner, token.end);
    lexer->next = scanner_next(&lexer->scanner);
    return token;
}

/* Reads up to the matching parenthesis, and returns all of that as one token. A semicolon is legal
 * in an annotation only between the rows of a matrix, so any other semicolon means that the
 * annotation was not closed. */
static Token take_annotation_body(Lexer *lexer)
{
    const char *stop =
        lexer->skims ? skim_parentheses(lexer->next.text + 1, end_of_text(lexer)) : NULL;
    if (stop)
        return take_until(lexer, TOKEN_ANNOTATION_BODY, stop);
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

/* A short class definition has `=` after its name, and a function as an argument has `(`. */
static bool follows_class_heading(const Lexer *lexer)
{
    const Token *name = &VEC_LAST(lexer->tokens);
    if (lexer->tokens.count < 2 || name->kind != TOKEN_NAME || lexer->next.kind == TOKEN_EQUALS ||
        lexer->next.kind == TOKEN_OPEN_ROUND)
        return false;
    return token_kind_begins_class(name[-1].kind);
}

static void add_deferred(Lexer *lexer, const char *stop)
{
    if (stop && stop > lexer->next.text)
        VEC_PUSH(lexer->scanner.arena, lexer->tokens, take_until(lexer, TOKEN_DEFERRED_BODY, stop));
}

/* After one failure no more is skimmed, since each could read the rest of the text in vain. */
static void defer_body(Lexer *lexer)
{
    const Token *name = &VEC_LAST(lexer->tokens);
    if (name->text[0] == '\'')
        return;
    const char *stop = skim_class_body(name, end_of_text(lexer));
    lexer->skims = stop != NULL;
    add_deferred(lexer, stop);
}

/* Only a short class definition without prefixes is deferred. It is an element of its own, and
 * redeclares nothing. */
static bool follows_short_heading(const Lexer *lexer)
{
    const Token *last = &VEC_LAST(lexer->tokens);
    return last->kind == TOKEN_EQUALS && lexer->tokens.count > 3 && last[-1].kind == TOKEN_NAME &&
           token_kind_begins_class(last[-2].kind) && last[-3].kind == TOKEN_SEMICOLON;
}

/* Whether `; constant A.B c` has been read, and `(` comes next. */
static bool follows_name_of_constant(const Lexer *lexer)
{
    const Token *first = lexer->tokens.items, *at = &VEC_LAST(lexer->tokens);
    if (lexer->next.kind != TOKEN_OPEN_ROUND || at->kind != TOKEN_NAME || at - first < 3)
        return false;
    for (at--; at - first >= 4 && at->kind == TOKEN_NAME && at[-1].kind == TOKEN_DOT;)
        at -= 2;
    return at->kind == TOKEN_NAME && at[-1].kind == TOKEN_CONSTANT &&
           at[-2].kind == TOKEN_SEMICOLON;
}

/* Packages of data, such as those of gases, are thousands of such constants. */
static void defer_modification(Lexer *lexer)
{
    const char *stop = skim_parentheses(lexer->next.text + 1, end_of_text(lexer));
    if (stop && strchr(";\"", stop[strspn(stop, " \t\r\n")]))
        add_deferred(lexer, stop);
}

static void defer(Lexer *lexer)
{
    if (follows_class_heading(lexer)) {
        if (lexer->is_in_class)
            defer_body(lexer);
        else
            lexer->is_in_package = (&VEC_LAST(lexer->tokens))[-1].kind == TOKEN_PACKAGE;
        lexer->is_in_class = true;
    } else if (lexer->is_in_class && follows_short_heading(lexer)) {
        add_deferred(lexer, skim_to_semicolon(lexer->next.text, end_of_text(lexer)));
    } else if (lexer->is_in_package && follows_name_of_constant(lexer)) {
        defer_modification(lexer);
    }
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
        if (lexer->skims)
            defer(lexer);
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

static LexResult lex_text(Arena *arena, Span text, bool skims)
{
    /* A text file contains no NUL byte, but half of the bytes of a UTF-16 file are NUL. */
    const char *bytes = text.source->text;
    const char *nul = memchr(bytes + text.begin, '\0', text.end - text.begin);
    if (nul)
        return single_error_token(arena, TOKEN_NOT_UTF8, (uint32_t)(nul - bytes));

    Lexer lexer = {.skims = skims};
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

LexResult lex(Arena *arena, Span text)
{
    return lex_text(arena, text, false);
}

LexResult lex_outline(Arena *arena, Span text)
{
    return lex_text(arena, text, true);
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
