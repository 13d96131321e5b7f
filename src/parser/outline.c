/* Parses the classes of a library's file one by one, as they are needed.
 *
 * A file of the standard library holds up to hundreds of classes, of which a model uses a few. The
 * outline of a class has its own elements, but of each class within it only the heading and the
 * place in the source. A deferred class is later filled in where it is, so that every pointer to it
 * stays valid.
 *
 * The lexer only skims what it leaves out, and could be misled by a text with errors. So whatever
 * is unusual in an outline is left to a parse of the whole text, which also explains it. */
#include "lexer/lexer.h"
#include "parser/grammar.h"

typedef LexResult Lex(Arena *arena, Span text);

/* Reports nothing unless it succeeds. */
static ParseResult try_parse(const Parser *parser, Span text, ParseGoal goal, Lex *make_tokens)
{
    Arena *scratch = arena_new(parser->arena);
    DiagMark mark = diag_mark(parser->diags);
    LexResult lexed = make_tokens(scratch, text);
    ParseResult result = {0};
    if (!lexed.typeset.source || goal == GOAL_CLASS)
        result = parse_tokens(parser, &(ParseInput){goal, text.source, lexed.tokens});
    arena_free(scratch);
    if (!result.refused && !diag_failed_since(parser->diags, mark))
        return result;
    diag_rewind(parser->diags, mark);
    return (ParseResult){0};
}

const AstFile *parse_outline(const Parser *parser, const Source *source)
{
    Span text = {source, 0, source->length};
    const AstFile *file = try_parse(parser, text, GOAL_FILE, lex_outline).file;
    return file ? file : parse_file(parser, source);
}

static const AstClass *fill_in(const Parser *parser, const AstClass *class, Lex *make_tokens)
{
    if (!class->is_deferred)
        return class;
    const AstClass *parsed = try_parse(parser, class->span, GOAL_CLASS, make_tokens).class;
    if (!parsed && make_tokens != lex)
        return fill_in(parser, class, lex);
    AstClass *place = (AstClass *)class; /* the parser has made it, in its own arena */
    if (parsed)
        *place = *parsed;
    place->is_deferred = false;
    place->has_syntax_error = !parsed;
    return class;
}

const AstClass *parse_deferred(const Parser *parser, const AstClass *class)
{
    return fill_in(parser, class, lex_outline);
}

const AstClass *parse_deferred_wholly(const Parser *parser, const AstClass *class)
{
    return fill_in(parser, class, lex);
}
