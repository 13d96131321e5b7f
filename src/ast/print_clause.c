/* Equations and statements as text. */
#include "ast/printer.h"

void ast_print_line(Text *text, unsigned depth, const char *words)
{
    text_add_indent(text, depth);
    text_add(text, words);
}

void ast_print_annotation(Text *text, Span annotation)
{
    text_add(text, "annotation");
    text_add_bytes(text, annotation.source->text + annotation.begin,
                   annotation.end - annotation.begin);
}

void ast_print_description(Text *text, AstDescription description)
{
    if (description.text) {
        text_add(text, " ");
        text_add_quoted(text, description.text);
    }
    VEC_EACH (annotation, description.annotation) {
        text_add(text, " ");
        ast_print_annotation(text, *annotation);
    }
}

void ast_print_connection(Text *text, const AstClause *connection)
{
    text_add(text, "connect(");
    ast_print_expr(text, connection->pair.left);
    text_add(text, ", ");
    ast_print_expr(text, connection->pair.right);
    text_add(text, ")");
}

static void print_pair(Text *text, const AstClause *clause, const char *sign)
{
    ast_print_simple_expr(text, clause->pair.left);
    text_add(text, sign);
    ast_print_expr(text, clause->pair.right);
}

static void print_branches(Text *text, const AstClause *clause, const char *word, unsigned depth)
{
    VEC_EACH (branch, clause->branches) {
        text_add(text, branch == clause->branches.items ? "" : "else");
        if (branch->condition) {
            text_addf(text, "%s ", word);
            ast_print_simple_expr(text, branch->condition);
            text_add(text, clause->kind == AST_CLAUSE_WHILE ? " loop" : " then");
        }
        text_add(text, "\n");
        ast_print_clauses(text, branch->body, depth + 1);
        text_add_indent(text, depth);
    }
    text_addf(text, "end %s", word);
}

static void print_loop(Text *text, const AstClause *clause, unsigned depth)
{
    text_add(text, "for ");
    ast_print_iterators(text, clause->loop.iterators);
    text_add(text, " loop\n");
    ast_print_clauses(text, clause->loop.body, depth + 1);
    ast_print_line(text, depth, "end for");
}

static void print_clause(Text *text, const AstClause *clause, unsigned depth)
{
    switch (clause->kind) {
    case AST_CLAUSE_EQUALS:
        print_pair(text, clause, " = ");
        break;
    case AST_CLAUSE_ASSIGN:
        print_pair(text, clause, " := ");
        break;
    case AST_CLAUSE_CONNECT:
        ast_print_connection(text, clause);
        break;
    case AST_CLAUSE_CALL:
        ast_print_expr(text, clause->call);
        break;
    case AST_CLAUSE_IF:
        print_branches(text, clause, "if", depth);
        break;
    case AST_CLAUSE_WHEN:
        print_branches(text, clause, "when", depth);
        break;
    case AST_CLAUSE_WHILE:
        print_branches(text, clause, "while", depth);
        break;
    case AST_CLAUSE_FOR:
        print_loop(text, clause, depth);
        break;
    case AST_CLAUSE_BREAK:
        text_add(text, "break");
        break;
    case AST_CLAUSE_RETURN:
        text_add(text, "return");
        break;
    }
}

void ast_print_clauses(Text *text, AstClauseList clauses, unsigned depth)
{
    VEC_EACH (clause, clauses) {
        text_add_indent(text, depth);
        print_clause(text, *clause, depth);
        ast_print_description(text, (*clause)->description);
        text_add(text, ";\n");
    }
}
