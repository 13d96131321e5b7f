/* parser/: text to syntax tree, by a pure bison parser over the scanner of lexer/.
 * Expects:  any bytes at all.
 * Promises: a complete tree, or NULL and at least one error. One call reports several errors.
 *           Trees live in the parser's arena and point into their Source.
 *
 *   parser.c      the driver: parse, and after an error repair and parse again
 *   grammar.y     the grammar, behind attempt.h
 *   mistakes.c    the table of mistakes that people make, each with its message and cure
 *   pattern.c     finds a row of that table in the tokens
 *   wording.c     fills in its texts
 *   repair.c      picks the row whose cure works best
 *   entry.c       what is typed at a prompt
 *   annotation.c  single entries of annotations */
#ifndef MINIMO_PARSER_PARSER_H
#define MINIMO_PARSER_PARSER_H

#include "ast/ast.h"
#include "base/diag.h"

typedef struct {
    Arena *arena;
    Names *names;
    Diags *diags;
} Parser;

/* The file in the parser's arena; NULL after an error that says why it cannot be read. */
const Source *parser_read_source(const Parser *parser, const char *path);

const AstFile *parse_file(const Parser *parser, const Source *source);

/* The whole source as one expression. */
const AstExpr *parse_expression(const Parser *parser, const Source *source);

/* The whole source as one argument of a modification: `ball.h.start = 2`. */
const AstArgument *parse_argument(const Parser *parser, const Source *source);

/* What may be typed at a prompt: just one of these three. */
typedef struct {
    const AstExpr *expression;
    const AstClause *statement;
    AstElementList elements; /* a class, or the names of one declaration or import */
} AstEntry;
typedef VEC(AstEntry) AstEntryList;

/* The whole source as entries with semicolons between them. Empty after an error. */
AstEntryList parse_entries(const Parser *parser, const Source *source);

/* Whether it stops within a class, a block, brackets, a string or a comment. Reports nothing. */
bool parse_wants_more(Arena *scratch, const Source *source);

/* Parses the top-level entries called `key`, and no others: `experiment(StopTime = 2)` or
 * `Evaluate = true`. An entry that does not parse is left out with a warning. */
AstArgumentList parse_annotation_entries(const Parser *parser, AstAnnotation annotation,
                                         const char *key);

/* The first such entry, or NULL. */
const AstArgument *parse_annotation_entry(const Parser *parser, AstAnnotation annotation,
                                          const char *key);

#endif
