#include "mutate.h"

#include "fuzz.h"
#include "lexer/lexer.h"
#include "parser/grammar.h"
#include "pieces.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TRIALS = 8,
    MAX_DRAWS = 5,
    MAX_DEPTH = 3 /* of forms within forms */
};

typedef struct {
    Parser parser;
    const Source *source;
    Pieces host, donor;
    unsigned seed;
    Span replaced;
    Text made;
} Mutation;

static uint32_t below(Mutation *mutation, uint32_t bound)
{
    return (uint32_t)rand_r(&mutation->seed) % bound;
}

static Span any_of(Mutation *mutation, SpanList spans)
{
    return spans.items[below(mutation, spans.count)];
}

/* The nearer it is to the piece that is replaced, the likelier it means something there. */
static Span any_near(Mutation *mutation, SpanList spans)
{
    Span best = any_of(mutation, spans);
    long place = mutation->replaced.begin;
    for (uint32_t draws = below(mutation, MAX_DRAWS); draws > 0; draws--) {
        Span other = any_of(mutation, spans);
        if (labs(other.begin - place) < labs(best.begin - place))
            best = other;
    }
    return best;
}

static void add_span(Mutation *mutation, Span span)
{
    text_add_bytes(&mutation->made, span.source->text + span.begin, span.end - span.begin);
}

/* With names of the host for its own, which would mostly be unknown there. */
static void add_renamed(Mutation *mutation, Span piece)
{
    SpanList ours = mutation->host.of[PIECE_DECLARED];
    VEC_EACH (name, mutation->donor.of[PIECE_NAME]) {
        if (ours.count == 0 || name->begin < piece.begin || name->end > piece.end)
            continue;
        add_span(mutation, (Span){piece.source, piece.begin, name->begin});
        add_span(mutation, any_near(mutation, ours));
        piece.begin = name->end;
    }
    add_span(mutation, piece);
}

static const char *any_form(Mutation *mutation, PieceKind kind)
{
    const char *const *forms = piece_forms(kind);
    uint32_t count = 1;
    while (forms[count])
        count++;
    return forms[below(mutation, count)];
}

static PieceKind kind_of_letter(char letter)
{
#define PIECE_AS_LETTER(name, letter) letter,
    static const char letters[] = {PIECE_TABLE(PIECE_AS_LETTER) '\0'};
    return (PieceKind)(strchr(letters, letter) - letters);
}

static void add_any(Mutation *mutation, PieceKind kind, unsigned depth);

/* Where `own` is no place, any piece of the kind stands for it. */
static void add_form(Mutation *mutation, PieceKind kind, Span own, unsigned depth)
{
    const char *form = depth < MAX_DEPTH ? any_form(mutation, kind) : piece_forms(kind)[0];
    for (; *form; form++) {
        if (*form == '$')
            add_any(mutation, kind_of_letter(*++form), depth + 1);
        else if (*form != '@')
            text_add_bytes(&mutation->made, form, 1);
        else if (own.source)
            add_span(mutation, own);
        else
            add_any(mutation, kind, depth + 1);
    }
}

static void add_any(Mutation *mutation, PieceKind kind, unsigned depth)
{
    SpanList ours = mutation->host.of[kind], theirs = mutation->donor.of[kind];
    bool is_word = kind <= PIECE_TYPE;
    uint32_t lot = below(mutation, 8);
    if (ours.count > 0 && lot < (is_word ? 7 : 3))
        add_span(mutation, any_near(mutation, ours));
    else if (theirs.count == 0 || lot >= 6)
        add_form(mutation, kind, (Span){0}, depth);
    else if (lot == 3 || kind == PIECE_CLASS)
        add_span(mutation, any_of(mutation, theirs));
    else
        add_renamed(mutation, any_of(mutation, theirs));
}

/* By kind first, or the many names would leave few turns to the rest. */
static bool replace_piece(Mutation *mutation)
{
    PieceKind kind = (PieceKind)below(mutation, PIECE_KINDS);
    if (mutation->host.of[kind].count == 0)
        kind = PIECE_OPERAND;
    if (mutation->host.of[kind].count == 0)
        return false;
    Span piece = mutation->replaced = any_of(mutation, mutation->host.of[kind]);
    mutation->made.length = 0;
    add_span(mutation, (Span){piece.source, 0, piece.begin});
    if (below(mutation, 4) == 0)
        add_any(mutation, kind, 0);
    else
        add_form(mutation, kind, piece, 0);
    add_span(mutation, (Span){piece.source, piece.end, piece.source->length});
    return true;
}

/* Without the repairs of parse_file, which take far longer than the parsing. */
static bool is_new_and_parses(const Mutation *mutation)
{
    const Parser *parser = &mutation->parser;
    const Source *source = source_from_text(parser->arena, "", text_string(&mutation->made));
    if (strcmp(source->text, mutation->source->text) == 0)
        return false;
    ParseInput input = {GOAL_FILE, source,
                        lex(parser->arena, (Span){source, 0, source->length}).tokens};
    DiagMark mark = diag_mark(parser->diags);
    return !parse_tokens(parser, &input).refused && !diag_failed_since(parser->diags, mark);
}

size_t mutate(Bytes host, Bytes donor, uint8_t *result, size_t room, unsigned seed)
{
    Arena *arena = arena_new_root();
    Mutation mutation = {fuzz_parser(arena), fuzz_source(arena, "", host.bytes, host.size),
                         .seed = seed, .made = {.arena = arena}};
    mutation.host = mutation.donor = pieces_find(arena, mutation.source);
    if (donor.bytes != host.bytes)
        mutation.donor = pieces_find(arena, fuzz_source(arena, "", donor.bytes, donor.size));

    size_t size = 0;
    for (int trial = 0; trial < MAX_TRIALS && size == 0; trial++)
        if (replace_piece(&mutation) && mutation.made.length <= room &&
            is_new_and_parses(&mutation))
            size = mutation.made.length;
    memcpy(result, text_string(&mutation.made), size);
    arena_free(arena);
    return size;
}
