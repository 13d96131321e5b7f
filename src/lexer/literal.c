/* The values of names and strings. */
#include "lexer/lexer.h"

#include <string.h>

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

/* NUL where there is no such escape. */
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
            uint32_t place = token->begin + (uint32_t)(at - token->text);
            warn_of_escape(diags, (Span){source, place, place + 1});
            warned = true;
        }
    }
    return string;
}
