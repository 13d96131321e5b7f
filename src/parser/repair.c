#include "parser/repair.h"

#include "lexer/lexer.h"
#include "parser/mistake.h"

#include <assert.h>
#include <string.h>

/* Every trial starts from the first token, so the sentences that are over and have left nothing
 * open are taken out, but for those that a pattern may still see. Returns the refused token. */
static const Token *forget_settled(Arena *arena, TokenList *tokens, const Token *refused)
{
    Context context = {.arena = arena};
    TokenList kept = {ARENA_ARRAY(arena, Token, tokens->count), 0, tokens->count};
    uint32_t kept_before = 0;
    uint32_t open_before = 0;
    for (const Token *token = tokens->items; token < refused; token++) {
        if (!context.sentence) {
            kept_before = kept.count;
            open_before = context.open.count;
        }
        VEC_PUSH(arena, kept, *token);
        bool is_over = context_read(&context, token) == TOKEN_SEMICOLON && !context.sentence;
        if (is_over && context.open.count == open_before && refused - token > PATTERN_LOOK_BACK + 1)
            kept.count = kept_before;
    }
    uint32_t place = kept.count;
    for (const Token *token = refused; token <= &VEC_LAST(*tokens); token++)
        VEC_PUSH(arena, kept, *token);
    *tokens = kept;
    return &kept.items[place];
}

static Scene survey(Arena *arena, const Input *input, const Token *refused)
{
    Context context = {.arena = arena};
    for (const Token *token = input->tokens.items; token < refused; token++)
        context_read(&context, token);
    const Token *sentence = context.sentence ? context.sentence : refused;
    return (Scene){.arena = arena,
                   .source = input->source,
                   .tokens = input->tokens,
                   .refused = refused,
                   .sentence = sentence,
                   .context = context,
                   .is_file = input->goal == GOAL_FILE};
}

/* Mending */

/* The scene's tokens, with `text` in the place of [first, end). */
static TokenList splice(Arena *arena, const Scene *scene, const Token *first, const Token *end,
                        const char *text)
{
    const Source *source = source_from_text(arena, "", text);
    TokenList added = lex(arena, (Span){source, 0, source->length}).tokens;
    added.count--;

    TokenList tokens = {0};
    VEC_RESERVE(arena, tokens, (size_t)scene->tokens.count + added.count);
    for (const Token *token = scene->tokens.items; token < first; token++)
        VEC_PUSH(arena, tokens, *token);
    VEC_EACH (token, added) {
        token->begin = first->begin;
        token->end = first < end ? first->end : first->begin;
        VEC_PUSH(arena, tokens, *token);
    }
    for (const Token *token = end; token <= &VEC_LAST(scene->tokens); token++)
        VEC_PUSH(arena, tokens, *token);
    return tokens;
}

static TokenList cured(Arena *arena, const Scene *scene, Finding finding)
{
    return splice(arena, scene, finding.first, finding.end,
                  wording_fill(scene, finding, finding.mistake->cure));
}

/* The token after the sentence; NULL where leaving it out might unbalance what surrounds it. */
static const Token *end_of_skipped(const Scene *scene)
{
    static const char structure[] =
        "end if then else elseif when elsewhen for while loop equation algorithm public protected "
        "class model record block connector package function operator state transition action";
    if (scene->context.open.count == 0)
        return NULL;
    int64_t squares = 0;
    for (const Token *token = scene->sentence; token->kind != TOKEN_END_OF_TEXT; token++) {
        squares += (token->kind == TOKEN_OPEN_SQUARE) - (token->kind == TOKEN_CLOSE_SQUARE);
        if (token_is_among(token, structure))
            return NULL;
        if (token->kind == TOKEN_SEMICOLON && token >= scene->refused && squares <= 0)
            return token + 1;
    }
    return NULL;
}

static bool mend(Arena *arena, const Scene *scene, Finding finding, Input *input)
{
    if (finding.mistake->cure) {
        input->tokens = cured(arena, scene, finding);
        return true;
    }
    const Token *end = end_of_skipped(scene);
    if (end)
        input->tokens = splice(arena, scene, scene->sentence, end, "");
    return end != NULL;
}

/* Choosing */

/* How many tokens the parser leaves unread after the cure. */
static size_t left_after(const Parser *parser, const Scene *scene, Input input, Finding finding)
{
    Arena *arena = arena_new(scene->arena);
    Diags unheard = {.arena = arena};
    input.tokens = cured(arena, scene, finding);
    const Token *refused = attempt_parse(&(Parser){arena, parser->names, &unheard}, &input).refused;
    size_t left = refused ? (size_t)(input.tokens.items + input.tokens.count - refused) : 0;
    arena_free(arena);
    return left;
}

static bool is_borne_out(const Scene *scene, Finding finding, size_t left)
{
    const Token *place = finding.end > scene->refused ? finding.end : scene->refused;
    while (finding.mistake->trust == GUESS && place->kind != TOKEN_SEMICOLON &&
           place->kind != TOKEN_END_OF_TEXT)
        place++;
    return left < (size_t)(scene->tokens.items + scene->tokens.count - place);
}

static Finding choose(const Parser *parser, const Scene *scene, const Input *input)
{
    FindingList findings = {0};
    for (const Mistake *mistake = mistake_table(); mistake->pattern; mistake++)
        pattern_find(scene, mistake, &findings);

    Finding best = {0};
    size_t best_left = SIZE_MAX;
    VEC_EACH (finding, findings) {
        Trust trust = finding->mistake->trust;
        if (trust == CERTAIN || trust == LAST_RESORT || best_left == 0)
            return best.mistake ? best : *finding;
        size_t left = left_after(parser, scene, *input, *finding);
        if (left < best_left && is_borne_out(scene, *finding, left)) {
            best = *finding;
            best_left = left;
        }
    }
    return best;
}

/* Reporting */

static Span place_of(const Scene *scene, Finding finding)
{
    Opening opening = context_innermost(&scene->context);
    const Token *first = finding.first;
    if (finding.mistake->place == AT_OPENING)
        return token_span(scene->source, opening.token);
    if (finding.mistake->place == AT_ELSE_IF)
        return (Span){scene->source, opening.else_if[0].begin, opening.else_if[1].end};
    if (finding.mistake->place == AT_NEXT)
        return token_span(scene->source, finding.end);
    if (first < finding.end)
        return (Span){scene->source, first->begin, finding.end[-1].end};
    uint32_t gap = first > scene->tokens.items ? first[-1].end : first->begin;
    return (Span){scene->source, gap, gap};
}

static bool was_said(const Diags *diags, const Source *source, const char *message)
{
    VEC_EACH (earlier, diags->list) {
        if (earlier->span.source == source && strcmp(earlier->text, message) == 0)
            return true;
    }
    return false;
}

static void report(Diags *diags, const Scene *scene, Finding finding)
{
    const Mistake *mistake = finding.mistake;
    const char *message = wording_fill(scene, finding, mistake->message);
    if (mistake->once && was_said(diags, scene->source, message))
        return;
    diag_error(diags, place_of(scene, finding), "%s", message);
    if (mistake->hint)
        diag_hint(diags, "%s", wording_fill(scene, finding, mistake->hint));
}

bool repair(const Parser *parser, Input *input, const Token *refused)
{
    Arena *scratch = arena_new(parser->arena);
    Input rest = *input;
    refused = forget_settled(scratch, &rest.tokens, refused);
    Scene scene = survey(scratch, &rest, refused);
    Finding finding = choose(parser, &scene, &rest);
    assert(finding.mistake && finding.first && finding.end);
    report(parser->diags, &scene, finding);
    bool mended = mend(parser->arena, &scene, finding, input);
    arena_free(scratch);
    return mended;
}
