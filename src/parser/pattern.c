/* The two small languages of the table in mistakes.c: the placeholders in its texts, and the words
 * of its patterns.
 *
 * A pattern is matched from left to right, without backtracking. A word either consumes tokens, or
 * tests the current position and consumes nothing. */
#include "base/text.h"
#include "parser/mistake.h"

#include <string.h>

/* Placeholders */

static const char *text_of(const ErrorSite *site, const Token *token)
{
    if (token < site->tokens.items || token > &VEC_LAST(site->tokens))
        return "";
    Source alone = {.text = token->text, .length = token->length};
    return span_excerpt(site->arena, (Span){&alone, 0, token->length});
}

/* Returns the keyword of which a name may be a misspelling, or NULL. */
static const char *intended_keyword(const ErrorSite *site, const Token *name)
{
    char *word = text_copy(site->arena, text_of(site, name));
    for (char *letter = word; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    }
    Token lowered = {.text = word, .length = (uint32_t)strlen(word)};
    return token_word_kind(&lowered) != TOKEN_NAME ? word : token_nearest_keyword(word);
}

static const char *opener(const ErrorSite *site, OpenConstruct opening)
{
    if (!opening.name || opening.name == opening.token)
        return text_of(site, opening.token);
    return text_format(site->arena, "%s %s", text_of(site, opening.token),
                       text_of(site, opening.name));
}

static const char *closer(const ErrorSite *site, OpenConstruct opening)
{
    if (opening.name)
        return text_format(site->arena, "end %.*s", (int)opening.name->length, opening.name->text);
    if (opening.kind == TOKEN_OPEN_ROUND)
        return ")";
    return opening.kind == TOKEN_OPEN_SQUARE ? "]" : "}";
}

static const char *line_of(const ErrorSite *site, const Token *token)
{
    return text_format(site->arena, "%u", span_locate(token_span(site->source, token)).line);
}

static const char *placeholder(const ErrorSite *site, MistakeMatch match, char letter)
{
    OpenConstruct opening = context_innermost(&site->context);
    switch (letter) {
    case 'b': /* the token before the wrong ones */
        return match.first > site->tokens.items ? text_of(site, match.first - 1) : "";
    case 'a': /* the token after them */
        return text_of(site, match.end);
    case 'k': /* the keyword that the first of them resembles */
        return intended_keyword(site, match.first);
    case 'o': /* what is open: `(`, `if` or `model Ball` */
        return opener(site, opening);
    case 'c': /* what would close it: `)`, `end if` or `end Ball` */
        return closer(site, opening);
    case 'l': /* the line on which it was opened */
        return line_of(site, opening.token);
    case 'h': /* the line on which the parser stopped */
        return line_of(site, site->refused);
    default: /* 1, 2, 3: the tokens from the first wrong one on */
        return text_of(site, match.first + (letter - '1'));
    }
}

const char *pattern_expand(const ErrorSite *site, MistakeMatch match, const char *text)
{
    Text filled = {.arena = site->arena};
    for (const char *at = text; *at; at++) {
        if (*at == '$')
            text_add(&filled, placeholder(site, match, *++at));
        else
            text_add_bytes(&filled, at, 1);
    }
    return text_string(&filled);
}

/* Patterns */

static bool is_first(const ErrorSite *site, const Token *token)
{
    return token == site->tokens.items;
}

static bool begins_line(const ErrorSite *site, const Token *token)
{
    if (is_first(site, token))
        return true;
    uint32_t from = token[-1].end;
    Token gap = {.text = site->source->text + from, .length = token->begin - from};
    return token->begin > from && token_spans_lines(&gap);
}

/* Returns whether the token follows the previous one without any space. */
static bool is_glued(const ErrorSite *site, const Token *token)
{
    return !is_first(site, token) && token[-1].end == token->begin;
}

static bool follows_space(const ErrorSite *site, const Token *token)
{
    return !begins_line(site, token) && !is_glued(site, token);
}

static bool is_quoted(const ErrorSite *site, const Token *token)
{
    (void)site;
    return token->text[0] == '\'';
}

static bool begins_phrase(const ErrorSite *site, const Token *token)
{
    return token == site->phrase;
}

static bool is_refused(const ErrorSite *site, const Token *token)
{
    return token == site->refused;
}

static bool resembles_keyword(const ErrorSite *site, const Token *token)
{
    return token->kind == TOKEN_NAME && intended_keyword(site, token);
}

static bool closes_outer_block(const ErrorSite *site, const Token *word)
{
    const SyntaxContext *context = &site->context;
    for (uint32_t i = 0; i + 1 < context->open.count; i++) {
        const Token *name = context->open.items[i].name;
        if (name && tokens_have_same_text(name, word))
            return true;
    }
    return false;
}

/* These words test the position before a token, and consume nothing. */
static const struct {
    const char *word;
    bool (*holds)(const ErrorSite *site, const Token *next);
} position_tests[] = {
    {"NEWLINE", begins_line},        {"GLUED", is_glued},
    {"SPACE", follows_space},        {"QUOTED", is_quoted},
    {"START", begins_phrase},        {"REFUSED", is_refused},
    {"MISSPELT", resembles_keyword}, {"CLOSES_OUTER", closes_outer_block},
};

/* Each of these words matches one token whose kind lies in a range. */
static const struct {
    const char *word;
    TokenKind first, last;
} kind_classes[] = {
    {"ANY", TOKEN_ALGORITHM, TOKEN_NOT_UTF8},
    {"KEYWORD", TOKEN_ALGORITHM, TOKEN_WITHIN},
    {"NAME", TOKEN_NAME, TOKEN_NAME},
    {"NUMBER", TOKEN_INTEGER, TOKEN_REAL},
    {"DIGITS", TOKEN_INTEGER, TOKEN_INTEGER},
    {"STRING", TOKEN_STRING, TOKEN_STRING},
    {"SIGN", TOKEN_PLUS, TOKEN_MINUS},
    {"OPERATOR", TOKEN_PLUS, TOKEN_DOT_CARET},
    {"RELATION", TOKEN_LESS, TOKEN_NOT_EQUAL},
    {"EOF", TOKEN_END_OF_TEXT, TOKEN_END_OF_TEXT},
    {"STRAY", TOKEN_STRAY, TOKEN_STRAY},
    {"FOREIGN_NAME", TOKEN_FOREIGN_NAME, TOKEN_FOREIGN_NAME},
    {"UNCLOSED_ANNOTATION", TOKEN_UNCLOSED_ANNOTATION, TOKEN_UNCLOSED_ANNOTATION},
    {"UNCLOSED_STRING", TOKEN_UNCLOSED_STRING, TOKEN_UNCLOSED_STRING},
    {"UNCLOSED_COMMENT", TOKEN_UNCLOSED_COMMENT, TOKEN_UNCLOSED_COMMENT},
    {"NOT_UTF8", TOKEN_NOT_UTF8, TOKEN_NOT_UTF8},
};

/* Each of these words matches one token whose text is in a list. */
static const struct {
    const char *word;
    const char *texts;
} text_classes[] = {
    {"TYPE", "Real Integer Boolean String"},
    {"PREFIX", "parameter constant discrete input output flow stream"},
    {"RESTRICTION", "class model record block connector package function"},
    {"BODY", "then loop else equation algorithm public protected"},
    {"CLOSER", ") ] }"},
    {"PUNCTUATION", ", ; : ."},
    {"UNEQUAL", "!= ~="},
    {"AMPERSAND", "&& &"},
    {"BAR", "|| |"},
    {"BANG", "! ~"},
    {"HASH", "# %"},
    {"PRIME", "' ′ ’"},
    {"ELIF", "elif elsif"},
    {"GLUED_END", "endif endwhen endfor endwhile fi done"},
};

/* Returns whether `word` names a fact about the surroundings of the error, and that fact is
 * true. */
static bool site_has_property(const ErrorSite *site, const Token *word)
{
    const SyntaxContext *context = &site->context;
    OpenConstruct opening = context_innermost(context);
    bool in_class = opening.kind == TOKEN_CLASS;
    bool in_condition =
        context->pending_thens > 0 || token_is_among(site->phrase, "if elseif when elsewhen while");
    const struct {
        const char *word;
        bool holds;
    } facts[] = {
        {"IN_FILE", site->is_file},
        {"AT_TOP", !opening.token},
        {"IN_BRACKETS", context_in_brackets(context)},
        {"IN_PARENTHESES", opening.kind == TOKEN_OPEN_ROUND},
        {"IN_BLOCK", opening.name},
        {"IN_CLAUSE", opening.name && !in_class && opening.kind != TOKEN_STATE},
        {"IN_WHEN", opening.kind == TOKEN_WHEN},
        {"IN_CONDITION", in_condition},
        {"IN_DECLARATIONS", context->open.count > 0 && context->section == SECTION_DECLARATIONS},
        {"IN_EQUATIONS", context->section == SECTION_EQUATIONS},
        {"IN_STATEMENTS", context->section == SECTION_STATEMENTS},
        {"IN_BODY", context->section != SECTION_DECLARATIONS},
        {"IN_TRANSITION",
         opening.kind == TOKEN_TRANSITION && context->section != SECTION_STATEMENTS},
        {"AFTER_ELSE_IF", opening.else_if},
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (token_is(word, facts[i].word))
            return facts[i].holds;
    }
    return false;
}

static bool word_matches_token(const Token *word, const Token *token)
{
    for (size_t i = 0; i < COUNT_OF(kind_classes); i++) {
        if (token_is(word, kind_classes[i].word))
            return token->kind >= kind_classes[i].first && token->kind <= kind_classes[i].last;
    }
    for (size_t i = 0; i < COUNT_OF(text_classes); i++) {
        if (token_is(word, text_classes[i].word))
            return token_is_among(token, text_classes[i].texts);
    }
    bool is_literal = word->text[0] < 'A' || word->text[0] > 'Z';
    return is_literal && tokens_have_same_text(word, token);
}

static const Token *end_of_line(const ErrorSite *site, const Token *token)
{
    while (token->kind != TOKEN_END_OF_TEXT && !begins_line(site, token))
        token++;
    return token;
}

static const Token *first_relation(const ErrorSite *site, const Token *token)
{
    for (int64_t depth = 0; token < site->refused; token++) {
        depth += token_nesting(token);
        if (depth == 0 && token->kind >= TOKEN_LESS && token->kind <= TOKEN_NOT_EQUAL)
            break;
    }
    return token;
}

/* Returns the token at which matching continues after `word`, or NULL if the word does not match at
 * `token`. */
static const Token *match_word(const ErrorSite *site, const Token *word, const Token *token)
{
    if (site_has_property(site, word))
        return token;
    if (token > &VEC_LAST(site->tokens))
        return NULL;
    if (token_is(word, "REST_OF_LINE"))
        return end_of_line(site, token);
    if (token_is(word, "LEFT_SIDE"))
        return first_relation(site, token);
    for (size_t i = 0; i < COUNT_OF(position_tests); i++) {
        if (token_is(word, position_tests[i].word))
            return position_tests[i].holds(site, token) ? token : NULL;
    }
    return word_matches_token(word, token) ? token + 1 : NULL;
}

/* Matches the whole pattern from `token` on. Returns the end of the match, including its context,
 * or NULL. */
static const Token *match_pattern(const ErrorSite *site, const Token *token, MistakeMatch *match)
{
    for (const char *at = match->mistake->pattern; *at && token; at += strspn(at, " ")) {
        Token word = {.text = at, .length = (uint32_t)strcspn(at, " ")};
        at += word.length;
        if (token_is(&word, "<<"))
            match->first = token;
        else if (token_is(&word, ">>"))
            match->end = token;
        else
            token = match_word(site, &word, token);
    }
    return token;
}

/* A match counts only if it reaches the refused token, or if it is tied to the start of the
 * phrase. */
static void find_at(const ErrorSite *site, const Mistake *mistake, const Token *start,
                    MistakeMatchList *matches)
{
    MistakeMatch match = {.mistake = mistake};
    const Token *end = match_pattern(site, start, &match);
    bool is_tied = strstr(mistake->pattern, "START");
    if (end && (is_tied || end >= site->refused) && match.end <= &VEC_LAST(site->tokens))
        VEC_PUSH(site->arena, *matches, match);
}

void pattern_find(const ErrorSite *site, const Mistake *mistake, MistakeMatchList *matches)
{
    const Token *start = site->refused;
    find_at(site, mistake, start, matches);
    for (int back = 0; back < PATTERN_LOOK_BACK && !is_first(site, start); back++)
        find_at(site, mistake, --start, matches);
    if (site->phrase < start)
        find_at(site, mistake, site->phrase, matches);
}
