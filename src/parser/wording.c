/* The placeholders in a mistake's texts. */
#include "base/text.h"
#include "parser/mistake.h"

#include <string.h>

static const char *text_of(const Scene *scene, const Token *token)
{
    if (token < scene->tokens.items || token > &VEC_LAST(scene->tokens))
        return "";
    Source alone = {.text = token->text, .length = token->length};
    return span_excerpt(scene->arena, (Span){&alone, 0, token->length});
}

const char *wording_keyword_meant(const Scene *scene, const Token *name)
{
    char *word = text_copy(scene->arena, text_of(scene, name));
    for (char *letter = word; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    }
    Token lowered = {.text = word, .length = (uint32_t)strlen(word)};
    return token_word_kind(&lowered) != TOKEN_NAME ? word : token_nearest_keyword(word);
}

static const char *opener(const Scene *scene, Opening opening)
{
    if (!opening.name || opening.name == opening.token)
        return text_of(scene, opening.token);
    return text_format(scene->arena, "%s %s", text_of(scene, opening.token),
                       text_of(scene, opening.name));
}

static const char *closer(const Scene *scene, Opening opening)
{
    if (opening.name)
        return text_format(scene->arena, "end %.*s", (int)opening.name->length, opening.name->text);
    if (opening.kind == TOKEN_OPEN_ROUND)
        return ")";
    return opening.kind == TOKEN_OPEN_SQUARE ? "]" : "}";
}

static const char *line_of(const Scene *scene, const Token *token)
{
    return text_format(scene->arena, "%u", span_locate(token_span(scene->source, token)).line);
}

static const char *placeholder(const Scene *scene, Finding finding, char letter)
{
    Opening opening = context_innermost(&scene->context);
    switch (letter) {
    case 'b': /* the token before the wrong ones */
        return finding.first > scene->tokens.items ? text_of(scene, finding.first - 1) : "";
    case 'a': /* the token after them */
        return text_of(scene, finding.end);
    case 'k': /* the keyword that the first of them resembles */
        return wording_keyword_meant(scene, finding.first);
    case 'o': /* what is open: `(`, `if` or `model Ball` */
        return opener(scene, opening);
    case 'c': /* what would close it: `)`, `end if` or `end Ball` */
        return closer(scene, opening);
    case 'l': /* the line on which it was opened */
        return line_of(scene, opening.token);
    case 'h': /* the line on which the parser stopped */
        return line_of(scene, scene->refused);
    default: /* 1, 2, 3: the tokens from the first wrong one on */
        return text_of(scene, finding.first + (letter - '1'));
    }
}

const char *wording_fill(const Scene *scene, Finding finding, const char *text)
{
    Text filled = {.arena = scene->arena};
    for (const char *at = text; *at; at++) {
        if (*at == '$')
            text_add(&filled, placeholder(scene, finding, *++at));
        else
            text_add_bytes(&filled, at, 1);
    }
    return text_string(&filled);
}
