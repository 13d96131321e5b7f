/* Skims text for the few bytes that show its structure.
 *
 * Only strings, quoted names and comments can hide such a byte. Most of a library's text is in long
 * strings, which the C library's searches pass over many times faster than the scanner does. */
#include "lexer/skim.h"

#include <ctype.h>
#include <string.h>

/* The bytes that may begin a string, a quoted name or a comment. */
#define OPENERS "\"'/"

/* A quote ends the string unless an odd number of backslashes precedes it. */
static const char *after_quoted(const char *opening, const char *end)
{
    for (const char *at = opening + 1; (at = memchr(at, *opening, (size_t)(end - at))); at++) {
        size_t backslashes = 0;
        while (*(at - backslashes - 1) == '\\')
            backslashes++;
        if (backslashes % 2 == 0)
            return at + 1;
    }
    return NULL;
}

/* Returns the place after what one of the OPENERS begins, or NULL if that is not closed. */
static const char *after_opener(const char *at, const char *end)
{
    if (*at != '/')
        return after_quoted(at, end);
    if (end - at < 2 || (at[1] != '/' && at[1] != '*'))
        return at + 1;
    if (at[1] == '/')
        return at + strcspn(at, "\r\n");
    const char *closing = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
    return closing ? closing + 2 : NULL;
}

const char *skim_parentheses(const char *at, const char *end)
{
    for (size_t depth = 1; at && (at += strcspn(at, OPENERS "();")) < end && *at != ';';) {
        if (*at != '(' && *at != ')')
            at = after_opener(at, end);
        else if (*at++ == '(')
            depth++;
        else if (--depth == 0)
            return at;
    }
    return NULL;
}

const char *skim_to_semicolon(const char *at, const char *end)
{
    while (at && (at += strcspn(at, OPENERS "()[;")) < end && *at != ')' && *at != '[') {
        if (*at == ';')
            return at;
        at = *at == '(' ? skim_parentheses(at + 1, end) : after_opener(at, end);
    }
    return NULL;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Returns the word before `at`, which is empty if something else comes first. */
static Token word_before(const char *at, const char *begin)
{
    while (at > begin && isspace((unsigned char)at[-1]))
        at--;
    const char *first = at;
    while (first > begin && is_in_word(first[-1]))
        first--;
    return (Token){.length = (uint32_t)(at - first), .text = first};
}

/* Returns the next place where the name stands as a word in the text, or NULL. */
static const char *next_mention(const Token *name, const char *at, const char *end)
{
    for (; (at = memchr(at, name->text[0], (size_t)(end - at))); at++)
        if (!is_in_word(at[-1]) && (size_t)(end - at) >= name->length &&
            memcmp(at, name->text, name->length) == 0 && !is_in_word(at[name->length]))
            return at;
    return NULL;
}

/* A class of the same name within the body would have its own `end NAME`, so it ends the search. */
const char *skim_class_body(const Token *name, const char *end)
{
    for (const char *at = name->text + name->length; at && at < end;) {
        const char *code = at, *opener = at + strcspn(at, OPENERS);
        opener = opener < end ? opener : end;
        for (; (at = next_mention(name, at, opener)); at += name->length) {
            Token before = word_before(at, code);
            if (token_is(&before, "end"))
                return before.text;
            if (token_is_among(&before, "class model record block connector type package function "
                                        "operator extends"))
                return NULL;
        }
        at = opener < end ? after_opener(opener, end) : NULL;
    }
    return NULL;
}
