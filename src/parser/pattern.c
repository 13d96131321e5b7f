/* The words of patterns, and where a pattern fits the tokens. */
#include "parser/mistake.h"

#include <string.h>

static bool is_first(const Scene *scene, const Token *token)
{
    return token == scene->tokens.items;
}

static bool begins_line(const Scene *scene, const Token *token)
{
    if (is_first(scene, token))
        return true;
    uint32_t from = token[-1].end;
    Token gap = {.text = scene->source->text + from, .length = token->begin - from};
    return token->begin > from && token_spans_lines(&gap);
}

static bool is_glued(const Scene *scene, const Token *token)
{
    return !is_first(scene, token) && token[-1].end == token->begin;
}

static bool follows_space(const Scene *scene, const Token *token)
{
    return !begins_line(scene, token) && !is_glued(scene, token);
}

static bool is_quoted(const Scene *scene, const Token *token)
{
    (void)scene;
    return token->text[0] == '\'';
}

static bool begins_sentence(const Scene *scene, const Token *token)
{
    return token == scene->sentence;
}

static bool is_refused(const Scene *scene, const Token *token)
{
    return token == scene->refused;
}

static bool resembles_keyword(const Scene *scene, const Token *token)
{
    return token->kind == TOKEN_NAME && wording_keyword_meant(scene, token);
}

static bool closes_outer_block(const Scene *scene, const Token *word)
{
    const Context *context = &scene->context;
    for (uint32_t i = 0; i + 1 < context->open.count; i++) {
        const Token *name = context->open.items[i].name;
        if (name && tokens_read_alike(name, word))
            return true;
    }
    return false;
}

/* Words that test the place before a token. */
static const struct {
    const char *word;
    bool (*holds)(const Scene *scene, const Token *next);
} place_tests[] = {
    {"NEWLINE", begins_line},        {"GLUED", is_glued},
    {"SPACE", follows_space},        {"QUOTED", is_quoted},
    {"START", begins_sentence},      {"REFUSED", is_refused},
    {"MISSPELT", resembles_keyword}, {"CLOSES_OUTER", closes_outer_block},
};

/* Words that stand for any token of some kinds. */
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

/* Words that stand for any token of some texts. */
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

/* Words that test what surrounds the refused token. */
static bool scene_is(const Scene *scene, const Token *word)
{
    const Context *context = &scene->context;
    Opening opening = context_innermost(context);
    bool in_class = opening.kind == TOKEN_CLASS;
    bool in_condition = context->awaited_thens > 0 ||
                        token_is_among(scene->sentence, "if elseif when elsewhen while");
    const struct {
        const char *word;
        bool holds;
    } facts[] = {
        {"IN_FILE", scene->is_file},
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

static bool stands_for(const Token *word, const Token *token)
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
    return is_literal && tokens_read_alike(word, token);
}

static const Token *end_of_line(const Scene *scene, const Token *token)
{
    while (token->kind != TOKEN_END_OF_TEXT && !begins_line(scene, token))
        token++;
    return token;
}

static const Token *first_relation(const Scene *scene, const Token *token)
{
    for (int64_t depth = 0; token < scene->refused; token++) {
        depth += token_nesting(token);
        if (depth == 0 && token->kind >= TOKEN_LESS && token->kind <= TOKEN_NOT_EQUAL)
            break;
    }
    return token;
}

/* Where the match goes on after `word`, or NULL where that does not fit at `token`. */
static const Token *match_word(const Scene *scene, const Token *word, const Token *token)
{
    if (scene_is(scene, word))
        return token;
    if (token > &VEC_LAST(scene->tokens))
        return NULL;
    if (token_is(word, "REST_OF_LINE"))
        return end_of_line(scene, token);
    if (token_is(word, "LEFT_SIDE"))
        return first_relation(scene, token);
    for (size_t i = 0; i < COUNT_OF(place_tests); i++) {
        if (token_is(word, place_tests[i].word))
            return place_tests[i].holds(scene, token) ? token : NULL;
    }
    return stands_for(word, token) ? token + 1 : NULL;
}

/* Returns the end of the match, context included, or NULL. */
static const Token *match(const Scene *scene, const Token *token, Finding *finding)
{
    for (const char *at = finding->mistake->pattern; *at && token; at += strspn(at, " ")) {
        Token word = {.text = at, .length = (uint32_t)strcspn(at, " ")};
        at += word.length;
        if (token_is(&word, "<<"))
            finding->first = token;
        else if (token_is(&word, ">>"))
            finding->end = token;
        else
            token = match_word(scene, &word, token);
    }
    return token;
}

/* A match must reach the refused token, unless it is tied to the start of the sentence. */
static void find_at(const Scene *scene, const Mistake *mistake, const Token *start,
                    FindingList *findings)
{
    Finding finding = {.mistake = mistake};
    const Token *end = match(scene, start, &finding);
    bool is_tied = strstr(mistake->pattern, "START");
    if (end && (is_tied || end >= scene->refused) && finding.end <= &VEC_LAST(scene->tokens))
        VEC_PUSH(scene->arena, *findings, finding);
}

void pattern_find(const Scene *scene, const Mistake *mistake, FindingList *findings)
{
    const Token *start = scene->refused;
    find_at(scene, mistake, start, findings);
    for (int back = 0; back < PATTERN_LOOK_BACK && !is_first(scene, start); back++)
        find_at(scene, mistake, --start, findings);
    if (scene->sentence < start)
        find_at(scene, mistake, scene->sentence, findings);
}
