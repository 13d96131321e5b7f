/* Parses the classes of a library's file one by one, as they are needed.
 *
 * A file of the standard library holds up to hundreds of classes, of which a model uses a few. The
 * outline of a class has its own elements, but of each class within it only the heading and the
 * place in the source. The same goes for the modifications of a package's constants. What is
 * deferred is later filled in where it is, so that every pointer to it stays valid.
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
    if (!lexed.typeset.source || goal != GOAL_FILE)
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

/* With the component's name before it, the modification is an argument. */
static bool fill_in_modification(const Parser *parser, const AstElement *component)
{
    AstModification *place = (AstModification *)component->component.modification;
    if (!place || !place->is_deferred)
        return true;
    Span text = span_join(component->name_span, place->span);
    const AstArgument *parsed = try_parse(parser, text, GOAL_ARGUMENT, lex).argument;
    if (parsed)
        *place = *parsed->modification;
    return parsed != NULL;
}

const AstModification *parse_modification_of(const Parser *parser, const AstElement *component)
{
    if (!fill_in_modification(parser, component))
        parse_file(parser, component->span.source);
    return component->component.modification;
}

const AstClass *parse_deferred_wholly(const Parser *parser, const AstClass *class)
{
    if (class->is_deferred)
        return fill_in(parser, class, lex);
    VEC_EACH (element, class->elements)
        if ((*element)->kind == AST_ELEMENT_CLASS)
            parse_deferred_wholly(parser, (*element)->definition);
        else if ((*element)->kind == AST_ELEMENT_COMPONENT)
            ((AstClass *)class)->has_syntax_error |= !fill_in_modification(parser, *element);
    return class;
}
