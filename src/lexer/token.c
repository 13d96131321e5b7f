#include "lexer/token.h"

#include "base/name.h"

#include <string.h>

#define KEYWORD_AS_SPELLING(name, spelling) [TOKEN_##name] = (spelling),
static const char *const keywords[] = {TOKEN_KEYWORD_TABLE(KEYWORD_AS_SPELLING)};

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

bool token_is_keyword(const Token *token)
{
    return token->kind < COUNT_OF(keywords);
}

bool token_spans_lines(const Token *token)
{
    return memchr(token->text, '\n', token->length) || memchr(token->text, '\r', token->length);
}

TokenKind token_word_kind(const Token *word)
{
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
