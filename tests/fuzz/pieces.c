#include "pieces.h"

#include "lexer/context.h"
#include "lexer/lexer.h"

/* Where a sentence, or an item within brackets, began. */
typedef struct {
    const Token *first;
    PieceKind kind;
} Start;

typedef struct {
    Arena *arena;
    const Source *source;
    Pieces pieces;
    SyntaxContext context;
    Start *starts; /* by depth */
} Finder;

static void add(Finder *finder, PieceKind kind, const Token *first, const Token *last)
{
    VEC_PUSH(finder->arena, finder->pieces.of[kind],
             (Span){finder->source, first->begin, last->end});
}

static bool is_operator(TokenKind kind)
{
    return (kind >= TOKEN_PLUS && kind <= TOKEN_NOT_EQUAL) || kind == TOKEN_AND || kind == TOKEN_OR;
}

static bool is_prefix(TokenKind kind)
{
    return kind == TOKEN_PARAMETER || kind == TOKEN_CONSTANT || kind == TOKEN_DISCRETE ||
           kind == TOKEN_INPUT || kind == TOKEN_OUTPUT || kind == TOKEN_FLOW ||
           kind == TOKEN_STREAM || kind == TOKEN_INNER || kind == TOKEN_OUTER;
}

static bool is_restriction(TokenKind kind)
{
    return kind == TOKEN_MODEL || kind == TOKEN_CLASS || kind == TOKEN_BLOCK ||
           kind == TOKEN_RECORD || kind == TOKEN_CONNECTOR || kind == TOKEN_TYPE ||
           kind == TOKEN_PACKAGE || kind == TOKEN_FUNCTION;
}

/* The last token of a name with its dots and brackets, or of a bracket. */
static const Token *operand_end(const Token *token)
{
    for (int depth = 0; token[1].kind != TOKEN_END_OF_TEXT; token++) {
        depth += token_nesting(token);
        if (depth <= 0 && token->kind != TOKEN_DOT && token[1].kind != TOKEN_DOT &&
            token_nesting(token + 1) <= 0)
            break;
    }
    return token;
}

static PieceKind sentence_kind(const SyntaxContext *context)
{
    if (context->open.count == 0)
        return PIECE_CLASS;
    if (context->section == SECTION_DECLARATIONS)
        return PIECE_ELEMENT;
    return context->section == SECTION_EQUATIONS ? PIECE_EQUATION : PIECE_STATEMENT;
}

/* Whether it stands where a declaration or a modification names things, and not in a value. */
static bool is_declaring(const Finder *finder, const Token *token)
{
    Start start = finder->starts[finder->context.open.count];
    if (start.kind != PIECE_CLASS && start.kind != PIECE_ELEMENT && start.kind != PIECE_MODIFIER)
        return false;
    for (int depth = 0; start.first && token-- > start.first && token->kind != TOKEN_COMMA;) {
        depth += token_nesting(token);
        if (depth == 0 && token->kind == TOKEN_EQUALS)
            return false;
    }
    return true;
}

static void find_in_declaration(Finder *finder, const Token *name, TokenKind previous)
{
    if (is_restriction(previous))
        add(finder, PIECE_DEFINED, name, name);
    else if (previous == TOKEN_EXTENDS || name[1].kind == TOKEN_NAME)
        add(finder, PIECE_TYPE, name, name);
    else if (previous == TOKEN_NAME)
        add(finder, PIECE_DECLARED, name, name);
}

static void find_in_value(Finder *finder, const Token *token, TokenKind previous)
{
    bool is_name = token->kind == TOKEN_NAME || token->kind == TOKEN_DER;
    bool is_number = token->kind == TOKEN_INTEGER || token->kind == TOKEN_REAL;
    bool is_literal = is_number || token->kind == TOKEN_STRING || token->kind == TOKEN_TRUE ||
                      token->kind == TOKEN_FALSE;
    if (is_name)
        add(finder, token[1].kind == TOKEN_OPEN_ROUND ? PIECE_FUNCTION : PIECE_NAME, token, token);
    if (is_number)
        add(finder, PIECE_NUMBER, token, token);
    if ((is_name || is_literal || token_nesting(token) > 0) && previous != TOKEN_DOT &&
        !token_kind_ends_operand(previous))
        add(finder, PIECE_OPERAND, token, operand_end(token));
}

static void find_at(Finder *finder, const Token *token)
{
    TokenKind previous = finder->context.previous;
    if (is_operator(token->kind))
        add(finder, PIECE_OPERATOR, token, token);
    else if (is_prefix(token->kind))
        add(finder, PIECE_PREFIX, token, token);
    else if (is_restriction(token->kind))
        add(finder, PIECE_RESTRICTION, token, token);
    else if (!is_declaring(finder, token))
        find_in_value(finder, token, previous);
    else if (token->kind == TOKEN_NAME)
        find_in_declaration(finder, token, previous);
}

static PieceKind item_kind(const Finder *finder, const Token *bracket)
{
    if (bracket->kind == TOKEN_OPEN_SQUARE)
        return PIECE_SUBSCRIPT;
    bool modifies = bracket->kind == TOKEN_OPEN_ROUND && is_declaring(finder, bracket);
    return modifies ? PIECE_MODIFIER : PIECE_ARGUMENT;
}

static void step_over(Finder *finder, const Token *token)
{
    SyntaxContext *context = &finder->context;
    Start *start = &finder->starts[context->open.count];
    if (context_in_brackets(context) && (token->kind == TOKEN_COMMA || token_nesting(token) < 0)) {
        if (start->first < token)
            add(finder, start->kind, start->first, token - 1);
        start->first = token + 1;
    }
    if (token_nesting(token) > 0)
        start[1] = (Start){token + 1, item_kind(finder, token)};

    bool ends = context_read(context, token) == TOKEN_SEMICOLON && !context->phrase;
    start = &finder->starts[context->open.count];
    if (ends && start->first)
        add(finder, start->kind, start->first, token);
}

Pieces pieces_find(Arena *arena, const Source *source)
{
    TokenList tokens = lex(arena, (Span){source, 0, source->length}).tokens;
    Finder finder = {arena, source, .context = {.arena = arena},
                     .starts = ARENA_ARRAY(arena, Start, tokens.count + 1)};
    for (const Token *token = tokens.items; token->kind != TOKEN_END_OF_TEXT; token++) {
        if (!finder.context.phrase && !context_in_brackets(&finder.context))
            finder.starts[finder.context.open.count] =
                (Start){token, sentence_kind(&finder.context)};
        find_at(&finder, token);
        step_over(&finder, token);
    }
    return finder.pieces;
}
