#include "parser/parser.h"

#include "base/limit.h"
#include "lexer/lexer.h"
#include "parser/repair.h"

#include <errno.h>
#include <string.h>

enum {
    /* Each repair parses the text again, so their number is bounded. */
    MAX_REPAIRS = 20
};

static void report_too_deep(Diags *diags, Span span)
{
    diag_error(diags, span, "this is nested more than %d levels deep", LIMIT_SYNTAX_DEPTH);
    diag_hint(diags, "give its inner parts names of their own; each iterator and each elsewhen "
                     "counts as a level");
}

/* No tree is wanted any more, so `parser` has an arena for scratch. */
static void report_errors(const Parser *parser, Input input, Attempt attempt)
{
    for (int repairs = 0; attempt.refused && repairs < MAX_REPAIRS; repairs++) {
        if (attempt.too_deep.source) {
            report_too_deep(parser->diags, attempt.too_deep);
            return;
        }
        if (!repair(parser, &input, attempt.refused))
            return;
        Parser again = {arena_new(parser->arena), parser->names, parser->diags};
        attempt = attempt_parse(&again, &input);
        arena_free(again.arena);
    }
}

static void warn_of_typesetting(Diags *diags, Span first)
{
    diag_warning(diags, first, "this file has typeset characters, as if pasted from a document");
    diag_hint(diags, "minimo reads them as the plain spaces, quotes and operators that they stand "
                     "for, but other tools may not");
}

Attempt attempt_or_explain(const Parser *parser, Input input)
{
    Parser scratch = {arena_new(parser->arena), parser->names, parser->diags};
    DiagMark mark = diag_mark(parser->diags);
    Attempt attempt = attempt_parse(parser, &input);
    report_errors(&scratch, input, attempt);
    arena_free(scratch.arena);
    return diag_failed_since(parser->diags, mark) ? (Attempt){0} : attempt;
}

static Attempt parse(const Parser *parser, const Source *source, Goal goal)
{
    Arena *scratch = arena_new(parser->arena);
    Lexed lexed = lex(scratch, (Span){source, 0, source->length});
    if (lexed.typeset.source)
        warn_of_typesetting(parser->diags, lexed.typeset);
    Attempt attempt = attempt_or_explain(parser, (Input){goal, source, lexed.tokens});
    arena_free(scratch);
    return attempt;
}

const AstFile *parse_file(const Parser *parser, const Source *source)
{
    return parse(parser, source, GOAL_FILE).file;
}

const AstExpr *parse_expression(const Parser *parser, const Source *source)
{
    return parse(parser, source, GOAL_EXPRESSION).expression;
}

const AstArgument *parse_argument(const Parser *parser, const Source *source)
{
    return parse(parser, source, GOAL_ARGUMENT).argument;
}

const Source *parser_read_source(const Parser *parser, const char *path)
{
    const Source *source = source_read(parser->arena, path);
    if (!source)
        diag_report(parser->diags, DIAG_WRONG_REQUEST, (Span){0}, "cannot read '%s': %s", path,
                    strerror(errno));
    return source;
}
