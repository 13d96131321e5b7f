/* Tests on single tokens, and the lookup of keywords. */
#include "lexer/token.h"

#include "base/name.h"

#include <string.h>

#define KEYWORD_AS_SPELLING(name, spelling) [TOKEN_##name] = (spelling),
static const char *const keywords[] = {TOKEN_KEYWORD_TABLE(KEYWORD_AS_SPELLING)};

/* Compares the text of a token with a string, as strcmp does. */
static int compare(const Token *token, const char *text)
{
    if (token->text[0] != text[0])
        return token->text[0] - text[0];
    int order = strncmp(token->text, text, token->length);
    return order != 0 ? order : -(text[token->length] != '\0');
}

bool token_is(const Token *token, const char *text)
{
    return token->length > 0 && compare(token, text) == 0;
}

bool tokens_have_same_text(const Token *a, const Token *b)
{
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

bool token_is_among(const Token *token, const char *words)
{
    for (const char *word = words; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (length == token->length && memcmp(word, token->text, length) == 0)
            return true;
        word += length;
    }
    return false;
}

bool token_kind_ends_operand(TokenKind kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_INTEGER || kind == TOKEN_REAL ||
           kind == TOKEN_STRING || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
           kind == TOKEN_CLOSE_ROUND || kind == TOKEN_CLOSE_SQUARE || kind == TOKEN_CLOSE_CURLY;
}

bool token_kind_begins_class(TokenKind kind)
{
    return kind == TOKEN_CLASS || kind == TOKEN_MODEL || kind == TOKEN_RECORD ||
           kind == TOKEN_BLOCK || kind == TOKEN_CONNECTOR || kind == TOKEN_TYPE ||
           kind == TOKEN_PACKAGE || kind == TOKEN_FUNCTION || kind == TOKEN_OPERATOR;
}

int token_nesting(const Token *token)
{
    TokenKind kind = token->kind;
    return (kind == TOKEN_OPEN_ROUND || kind == TOKEN_OPEN_SQUARE || kind == TOKEN_OPEN_CURLY) -
           (kind == TOKEN_CLOSE_ROUND || kind == TOKEN_CLOSE_SQUARE || kind == TOKEN_CLOSE_CURLY);
}

bool token_spans_lines(const Token *token)
{
    return memchr(token->text, '\n', token->length) || memchr(token->text, '\r', token->length);
}

TokenKind token_word_kind(const Token *word)
{
    if (word->length == 1 || word->text[0] < 'a') /* keywords are longer, and in lower case */
        return TOKEN_NAME;
    size_t low = 0;
    size_t high = COUNT_OF(keywords);
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = compare(word, keywords[middle]);
        if (order == 0)
            return (TokenKind)middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return TOKEN_NAME;
}

const char *token_nearest_keyword(const char *word)
{
    Nearest nearest = {.wanted = word};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        nearest_offer(&nearest, keywords[i]);
    return nearest.best;
}

static const Token *skip_subscripts(const Token *token)
{
    for (uint32_t depth = 0; token->kind != TOKEN_END_OF_TEXT; token++) {
        if (token->kind == TOKEN_OPEN_SQUARE)
            depth++;
        else if (depth == 0)
            break;
        else if (token->kind == TOKEN_CLOSE_SQUARE)
            depth--;
    }
    return token;
}

bool token_begins_typed_name(const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return false;
    while (token[1].kind == TOKEN_DOT && token[2].kind == TOKEN_NAME)
        token += 2;
    return skip_subscripts(token + 1)->kind == TOKEN_NAME;
}
