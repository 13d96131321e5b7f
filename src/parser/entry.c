/* What is typed at a prompt. No heading says whether it is an expression, a statement or
 * a declaration, so its tokens are looked over first, and the grammar is then told. */
#include "lexer/context.h"
#include "lexer/lexer.h"
#include "parser/attempt.h"

#include <string.h>

/* The tokens [first, end), without their semicolon. */
typedef struct {
    const Token *first, *end;
    const Token *assign, *equals;     /* the first of each outside all brackets and blocks */
    bool is_in_block, is_in_brackets; /* at its end */
} Sentence;

/* A leading `if` begins an expression if its `else` comes before any statement has shown. */
static bool begins_if_expression(const Token *token)
{
    if (token->kind != TOKEN_IF)
        return false;
    for (int depth = 0; token->kind != TOKEN_END_OF_TEXT; token++) {
        depth += token_nesting(token);
        if (depth == 0 && token_is_among(token, "else end ; :="))
            return token->kind == TOKEN_ELSE;
    }
    return false;
}

/* `end Name` ends the outermost class whatever was left open in it, and also where it is misspelt,
 * so that a slip does not swallow the entries that follow. */
static bool ends_class(const Context *context, const Token *token)
{
    if (context->previous != TOKEN_END || token->kind != TOKEN_NAME || context->open.count == 0)
        return false;
    const Token *name = context->open.items[0].name;
    return name && (context->open.count == 1 || tokens_read_alike(name, token));
}

static Sentence read_sentence(Arena *arena, const Token *first)
{
    Sentence sentence = {.first = first};
    Context context = {.arena = arena, .sentence = begins_if_expression(first) ? first : NULL};
    const Token *token = first;
    for (; token->kind != TOKEN_END_OF_TEXT; token++) {
        bool is_outside = context.open.count == 0;
        if (is_outside && token->kind == TOKEN_SEMICOLON)
            break;
        if (is_outside && token->kind == TOKEN_ASSIGN && !sentence.assign)
            sentence.assign = token;
        if (is_outside && token->kind == TOKEN_EQUALS && !sentence.equals)
            sentence.equals = token;
        bool closes_all = ends_class(&context, token);
        context_read(&context, token);
        if (closes_all)
            context.open.count = 0;
    }
    sentence.end = token;
    sentence.is_in_block = context.open.count > 0 && context.open.items[0].name;
    sentence.is_in_brackets = context.open.count > 0 && !sentence.is_in_block;
    return sentence;
}

static bool begins_element(const Token *token)
{
    static const char words[] = "import constant parameter discrete input output final partial "
                                "encapsulated expandable impure operator class model record block "
                                "connector type package function";
    return token_is_among(token, words) || token_begins_typed_name(token) ||
           (token->kind == TOKEN_PURE && token[1].kind != TOKEN_OPEN_ROUND);
}

static bool is_statement(const Sentence *sentence)
{
    const Token *first = sentence->first;
    return sentence->assign || (token_is_among(first, "if for while when break return") &&
                                !begins_if_expression(first));
}

static Token token_at(TokenKind kind, const char *text, uint32_t place)
{
    return (Token){kind, (uint32_t)strlen(text), text, place, place};
}

static Input input_of(Arena *arena, const Source *source, const Sentence *sentence)
{
    Input input = {GOAL_ENTRY, source, {0}};
    uint32_t begin = sentence->first->begin;
    uint32_t end = sentence->end[-1].end;
    if (begins_element(sentence->first))
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_PUBLIC, "public", begin));
    else if (is_statement(sentence))
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_ALGORITHM, "algorithm", begin));
    else
        input.goal = GOAL_EXPRESSION;
    for (const Token *token = sentence->first; token < sentence->end; token++)
        VEC_PUSH(arena, input.tokens, *token);
    if (input.goal == GOAL_ENTRY && !sentence->is_in_block)
        VEC_PUSH(arena, input.tokens, token_at(TOKEN_SEMICOLON, ";", end));
    VEC_PUSH(arena, input.tokens, token_at(TOKEN_END_OF_TEXT, "", end));
    return input;
}

typedef VEC(Sentence) SentenceList;

static SentenceList read_sentences(Arena *arena, const Source *source)
{
    SentenceList sentences = {0};
    const Token *token = lex(arena, (Span){source, 0, source->length}).tokens.items;
    while (token->kind != TOKEN_END_OF_TEXT) {
        if (token->kind == TOKEN_SEMICOLON) {
            token++;
        } else {
            VEC_PUSH(arena, sentences, read_sentence(arena, token));
            token = VEC_LAST(sentences).end;
        }
    }
    return sentences;
}

AstEntryList parse_entries(const Parser *parser, const Source *source)
{
    Arena *scratch = arena_new(parser->arena);
    DiagMark mark = diag_mark(parser->diags);
    AstEntryList entries = {0};
    SentenceList sentences = read_sentences(scratch, source);
    VEC_EACH (sentence, sentences) {
        Input input = input_of(scratch, source, sentence);
        if (input.goal == GOAL_EXPRESSION && sentence->equals) {
            diag_error(parser->diags, token_span(source, sentence->equals),
                       "an equation can stand only in a model");
            diag_hint(parser->diags, "write ':=' to assign, or '==' to compare");
            continue;
        }
        Attempt parsed = attempt_or_explain(parser, input);
        VEC_PUSH(parser->arena, entries,
                 (AstEntry){parsed.expression, parsed.statement, parsed.elements});
    }
    arena_free(scratch);
    return diag_failed_since(parser->diags, mark) ? (AstEntryList){0} : entries;
}

/* Brackets wait for their partner only for as long as what is in them makes sense. */
static bool could_go_on(Arena *scratch, const Source *source, const Sentence *sentence)
{
    Diags unheard = {.arena = scratch};
    Input input = input_of(scratch, source, sentence);
    const Token *refused =
        attempt_parse(&(Parser){scratch, names_new(scratch), &unheard}, &input).refused;
    return refused && refused->begin >= sentence->end[-1].end;
}

bool parse_wants_more(Arena *scratch, const Source *source)
{
    SentenceList sentences = read_sentences(scratch, source);
    if (sentences.count == 0)
        return false;
    const Sentence *last = &VEC_LAST(sentences);
    TokenKind kind = last->end[-1].kind;
    if (kind == TOKEN_UNCLOSED_STRING) {
        /* Only a class has reason for a string of several lines; elsewhere it is a slip. */
        Source before = *source;
        before.length = last->first->begin;
        before.text = text_format(scratch, "%.*s", (int)before.length, source->text);
        sentences = read_sentences(scratch, &before);
        return sentences.count > 0 && VEC_LAST(sentences).is_in_block;
    }
    return last->is_in_block || kind == TOKEN_UNCLOSED_COMMENT ||
           kind == TOKEN_UNCLOSED_ANNOTATION ||
           (last->is_in_brackets && could_go_on(scratch, source, last));
}
