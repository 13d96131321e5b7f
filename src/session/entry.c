#include "flatten/equation/equation.h"
#include "flatten/intrinsic/intrinsic.h"
#include "session/turn.h"

#include <string.h>

/* Expressions */

static bool run_statement(Turn *turn, const AstClause *statement)
{
    NameList names = {0};
    ValueList values = {0};
    infer_assigned(turn, statement);
    if (!lower_statements(&turn->body, (AstClauseList){&statement, 1, 1}))
        return false;
    VEC_EACH (named, turn->named) {
        if (named->is_assigned) {
            VEC_PUSH(turn->fl.scratch, names, named->name);
            VEC_PUSH(turn->fl.scratch, values, named->value);
        }
    }
    return turn_assign(turn, names, values);
}

/* A call of assert, or of a function that has no outputs. */
static bool is_procedure(Turn *turn, const AstExpr *expr)
{
    if (expr->kind != AST_CALL)
        return false;
    const AstPath *function = &expr->call->function;
    if (function->parts.count == 1 && name_is(function->parts.items[0].name, "assert"))
        return true;
    Flattener *fl = &turn->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *callee = lower_callee(&turn->body.context, function);
    diag_rewind(fl->diags, mark);
    return callee && callee->type.kind == KIND_FUNCTION &&
           instance_contents(fl->tree, callee->type.class)->restriction == AST_IS_FUNCTION &&
           function_formals(fl, callee->type.class, AST_PREFIX_OUTPUT).count == 0;
}

static const Value *compute(Turn *turn, const AstExpr *expr)
{
    const Value *value = lower(&turn->body.context, expr);
    return value && turn_run(turn, (ValueList){&value, 1, 1}) ? value : NULL;
}

static bool show(Turn *turn, const AstExpr *expr, const Listener *listener)
{
    Flattener *fl = &turn->fl;
    if (is_procedure(turn, expr))
        return run_statement(
            turn, &(AstClause){.kind = AST_CLAUSE_CALL, .span = expr->span, .call = expr});
    const Value *value = compute(turn, expr);
    if (!value)
        return false;
    listener->printer->print(listener->printer,
                             spell(fl, value, listener->has_screen ? SPELL_SCREEN : SPELL_LINE));
    const char *exact = spell(fl, value, SPELL_EXACT);
    shelf_put(turn->session, &turn->session->variables, SESSION_ANSWER, value_type_name(fl, value),
              exact ? exact : "");
    return true;
}

/* Statements */

/* `x := ...` or `(a, , c) := ...`, which give their variables new types as well. */
static bool assigns_whole_variables(const AstClause *statement)
{
    if (statement->kind != AST_CLAUSE_ASSIGN)
        return false;
    const AstExpr *left = statement->pair.left;
    if (left->kind != AST_TUPLE)
        return plain_name(left) != NULL;
    VEC_EACH (item, left->items)
        if (*item && !plain_name(*item))
            return false;
    return true;
}

static bool assign_whole_variables(Turn *turn, const AstExpr *left, const AstExpr *right)
{
    const Context *context = &turn->body.context;
    AstExprList targets = left->kind == AST_TUPLE ? left->items : (AstExprList){&left, 1, 1};
    ValueList outputs = {0};
    if (left->kind == AST_TUPLE ? !lower_tuple_call(context, left, right, &outputs)
                                : !lower_all(context, (AstExprList){&right, 1, 1}, &outputs))
        return false;
    NameList names = {0};
    ValueList values = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        if (targets.items[i]) {
            VEC_PUSH(turn->fl.scratch, names, plain_name(targets.items[i]));
            VEC_PUSH(turn->fl.scratch, values, outputs.items[i]);
        }
    }
    return turn_assign(turn, names, values);
}

static bool execute(Turn *turn, const AstClause *statement)
{
    return assigns_whole_variables(statement)
               ? assign_whole_variables(turn, statement->pair.left, statement->pair.right)
               : run_statement(turn, statement);
}

/* Definitions */

/* Only its syntax is known to be right: what it uses may be defined later. */
static void define_class(Session *session, Library *library, const AstElement *element)
{
    Arena *arena = library_parser(library)->arena;
    const char *name = element->name->text;
    Span span = element->span;
    const char *text =
        text_format(arena, "%.*s;\n", (int)(span.end - span.begin), span.source->text + span.begin);
    shelf_put(session, &session->classes, name,
              ast_restriction_spelling(element->definition->restriction), text);
    session_notice_class(session, arena, (NameList){0}, element->definition);
    library_add_class(library, element->name,
                      source_from_text(arena, text_format(arena, "<%s>", name), text));
}

static bool define(Session *session, Library *library, const Listener *listener,
                   const AstElement *element)
{
    if (element->kind == AST_ELEMENT_CLASS) {
        define_class(session, library, element);
        return true;
    }
    if (element->kind == AST_ELEMENT_IMPORT)
        return declare_import(session, library, listener, element);
    Turn *turn = turn_new(session, library, listener, element->span, "");
    return turn && declare_variable(turn, element);
}

static bool enter(Session *session, Library *library, const Listener *listener,
                  const AstEntry *entry)
{
    VEC_EACH (element, entry->elements)
        if (!define(session, library, listener, *element))
            return false;
    if (entry->elements.count > 0)
        return true;
    Span span = entry->statement ? entry->statement->span : entry->expression->span;
    Turn *turn = turn_new(session, library, listener, span, "");
    return turn && (entry->statement ? execute(turn, entry->statement)
                                     : show(turn, entry->expression, listener));
}

/* For an error in a class, at a name that means something at the prompt. */
static void explain_sight(const Session *session, Diags *diags, const Source *entry)
{
    VEC_EACH (diagnostic, diags->list) {
        Span span = diagnostic->span;
        if (!span.source || span.source == entry || !strstr(diagnostic->text, "not declared"))
            continue;
        const char *name = span_excerpt(diags->arena, span);
        if (shelf_find(&session->variables, name) || shelf_find(&session->imports, name))
            diagnostic->hint = "only the prompt sees its variables and imports; a class needs an "
                               "input, a parameter or an import of its own";
    }
}

void session_enter(Session *session, Library *library, const Source *source,
                   const Listener *listener)
{
    AstEntryList entries = parse_entries(library_parser(library), source);
    for (uint32_t i = 0; i < entries.count; i++)
        if (!enter(session, library, listener, &entries.items[i]))
            break;
    explain_sight(session, library_parser(library)->diags, source);
}

/* For commands */

const char *session_quote(Session *session, Library *library, const Source *source,
                          const Listener *listener)
{
    const AstExpr *expr = parse_expression(library_parser(library), source);
    Turn *turn = expr ? turn_new(session, library, listener, expr->span, "") : NULL;
    if (!turn)
        return NULL;
    turn->sees_result = false;
    const Value *value = compute(turn, expr);
    return value ? spell(&turn->fl, value, SPELL_EXACT) : NULL;
}

bool session_tabulate(Session *session, Library *library, const Source *source,
                      const Listener *listener, Column *column)
{
    const Parser *parser = library_parser(library);
    const AstExpr *expr = parse_expression(parser, source);
    Turn *turn = expr ? turn_new(session, library, listener, expr->span, "") : NULL;
    const Value *vector = turn ? compute(turn, expr) : NULL;
    if (!vector)
        return false;
    if (vector->rank != 1 || !type_is_numeric(vector->type)) {
        diag_error(parser->diags, expr->span, "this is %s, where a vector of numbers is needed",
                   value_type_name(&turn->fl, vector));
        return false;
    }
    Expr items = ir_expr(turn->fl.ir, vector->expr);
    for (uint32_t i = 0; items.kind == EXPR_ARRAY && i < items.count; i++)
        VEC_PUSH(parser->arena, column->values, ir_expr(turn->fl.ir, items.operands[i]).number);
    return true;
}

NameList session_names(const Session *session, Library *library)
{
    const Parser *parser = library_parser(library);
    NameList names = {0};
    VEC_EACH (variable, session->variables.items)
        VEC_PUSH(parser->arena, names, variable->name);
    VEC_EACH (import, session->imports.items)
        if (!strchr(import->name->text, '*'))
            VEC_PUSH(parser->arena, names, import->name);
    VEC_EACH (column, session->result)
        VEC_PUSH(parser->arena, names, name_of(parser->names, column->name));
    VEC_PUSH(parser->arena, names, name_of(parser->names, "val"));
    intrinsic_list_names(parser->arena, parser->names, &names);
    return names;
}
