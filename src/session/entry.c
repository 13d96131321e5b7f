/* Evaluates the entries that are typed at the prompt. Start at session_enter.
 *
 * An expression is printed and stored as `ans`. A statement or a declaration stores the variables
 * that it assigns. A class or an import is stored as its text. */
#include "ast/print.h"
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"
#include "flatten/intrinsic/intrinsic.h"
#include "session/wrapper.h"

#include <string.h>

/* Declarations of variables */

/* Returns a scalar of the declared class. For a predefined type, it is the default start value. */
static const Value *scalar_of(EntryWrapper *wrapper, const AstPath *type)
{
    Flattener *fl = &wrapper->fl;
    Instance *class = scope_lookup_class(fl->tree, wrapper->body.context.scope, type);
    const InstanceContents *contents = class ? instance_contents(fl->tree, class) : NULL;
    if (!contents)
        return NULL;
    if (contents->dimensions.count > 0) {
        diag_unsupported(fl->diags, type->span, "array types in declarations at the prompt");
        return NULL;
    }
    if (contents->underlying != UNDERLYING_COMPOSITE) {
        Type plain = {component_type(contents).kind, class};
        plain.class = plain.kind >= KIND_ENUMERATION ? class : NULL;
        return value_scalar(
            fl, plain, VARIABILITY_CONSTANT,
            expr_literal(fl->ir, type_scalar(plain), plain.kind == KIND_ENUMERATION));
    }
    if (contents->restriction != AST_IS_RECORD) {
        diag_error(fl->diags, type->span, "a %s can be a component only of a model",
                   ast_restriction_spelling(contents->restriction));
        diag_hint(fl->diags, "put it between 'model Name' and 'end Name;', and simulate that");
        return NULL;
    }
    const Signature *constructor = function_signature(fl, class, (ValueList){0}, type->span);
    return constructor ? constructor->outputs.items[0].value : NULL;
}

/* Returns an array of `item` with these sizes. A size `:` is taken from `given`, or is 0 if that is
 * NULL. */
static const Value *array_of(EntryWrapper *wrapper, const Value *item, AstExprList sizes,
                             const Value *given)
{
    Flattener *fl = &wrapper->fl;
    for (uint32_t i = sizes.count; i-- > 0;) {
        Dimension dimension;
        if (!lower_dimension(&wrapper->body.context, sizes.items[i], &dimension))
            return NULL;
        if (dimension.size == EXPR_NONE)
            dimension.size = given && i < given->rank ? given->dimensions[i].size : EXPR_ZERO;
        item = value_tabulate(fl, new_iterator(fl), dimension, item);
    }
    return item;
}

static const Value *declared_value(EntryWrapper *wrapper, const AstElement *element)
{
    Flattener *fl = &wrapper->fl;
    const AstComponent *component = &element->component;
    const AstModification *modification = component->modification;
    const AstExpr *binding = modification ? modification->value : NULL;
    const Value *like = scalar_of(wrapper, &component->type);
    const Value *given = like && binding ? lower(&wrapper->body.context, binding) : NULL;
    if (!like || (binding && !given) ||
        !(like = array_of(wrapper, like, component->dimensions, given)))
        return NULL;
    if (!given && (value_has_fields(like) || modification)) {
        diag_error(fl->diags, element->name_span, "'%s' needs a value after '='",
                   element->name->text);
        if (value_has_fields(like))
            diag_hint(fl->diags, "the constructor makes one: '= %s(...)'",
                      type_name(fl, like->type));
        return NULL;
    }
    if (!given)
        return like;
    const char *what = text_format(fl->scratch, "the value of '%s'", element->name->text);
    const Value *value = value_for_target(fl, given, like, binding->span, what);
    for (uint32_t i = 0; value && i < like->rank; i++)
        value = value_with_size_check(fl, like->dimensions[i].size, value->dimensions[i].size,
                                      value, binding->span);
    return value;
}

static bool declare_variable(EntryWrapper *wrapper, const AstElement *element)
{
    if (element->component.condition) {
        diag_error(wrapper->fl.diags, element->component.condition->span,
                   "only a component of a model can have a condition");
        return false;
    }
    Name name = element->name;
    const Value *value = declared_value(wrapper, element);
    return value && wrapper_assign(wrapper, (NameList){&name, 1, 1}, (ValueList){&value, 1, 1});
}

/* Imports */

/* An import is normally resolved only when a name is looked up. To report a wrong one at once, it
 * is tried here in an empty session, where no other import can hide it or clash with it. */
static bool declare_import(Session *session, Library *library, const SessionClient *client,
                           const AstElement *element)
{
    const Parser *parser = library_parser(library);
    Text clause = {.arena = parser->arena};
    ast_print_element(&clause, element, 0);
    Session bare = {0};
    EntryWrapper *wrapper =
        wrapper_new(&bare, library, client, element->span, text_string(&clause));
    if (!wrapper)
        return false;
    AstPart sought = {.name = element->name ? element->name : name_of(parser->names, "")};
    scope_lookup(wrapper->fl.tree, wrapper->body.context.scope, &sought, false);
    if (parser->diags->errors)
        return false;
    definitions_put(session, &session->imports,
                    element->name ? element->name->text : text_string(&clause), "import",
                    text_string(&clause));
    return true;
}

/* Expressions */

static bool run_statement(EntryWrapper *wrapper, const AstClause *statement)
{
    NameList names = {0};
    ValueList values = {0};
    infer_assigned(wrapper, statement);
    if (!lower_statements(&wrapper->body, (AstClauseList){&statement, 1, 1}))
        return false;
    VEC_EACH (variable, wrapper->variables) {
        if (variable->is_assigned) {
            VEC_PUSH(wrapper->fl.scratch, names, variable->name);
            VEC_PUSH(wrapper->fl.scratch, values, variable->value);
        }
    }
    return wrapper_assign(wrapper, names, values);
}

/* Returns whether the expression is a call of assert, or of a function that has no outputs. */
static bool is_procedure(EntryWrapper *wrapper, const AstExpr *expr)
{
    if (expr->kind != AST_CALL)
        return false;
    const AstPath *function = &expr->call->function;
    if (function->parts.count == 1 && name_is(function->parts.items[0].name, "assert"))
        return true;
    Flattener *fl = &wrapper->fl;
    DiagMark mark = diag_mark(fl->diags);
    const Value *callee = lower_callee(&wrapper->body.context, function);
    diag_rewind(fl->diags, mark);
    return callee && callee->type.kind == KIND_FUNCTION &&
           instance_contents(fl->tree, callee->type.class)->restriction == AST_IS_FUNCTION &&
           function_formals(fl, callee->type.class, AST_PREFIX_OUTPUT).count == 0;
}

static const Value *compute(EntryWrapper *wrapper, const AstExpr *expr)
{
    const Value *value = lower(&wrapper->body.context, expr);
    return value && wrapper_run(wrapper, (ValueList){&value, 1, 1}) ? value : NULL;
}

static bool show(EntryWrapper *wrapper, const AstExpr *expr, const SessionClient *client)
{
    Flattener *fl = &wrapper->fl;
    if (is_procedure(wrapper, expr))
        return run_statement(
            wrapper, &(AstClause){.kind = AST_CLAUSE_CALL, .span = expr->span, .call = expr});
    const Value *value = compute(wrapper, expr);
    if (!value)
        return false;
    client->printer->print(
        client->printer, format_value(fl, value, client->has_screen ? FORMAT_SCREEN : FORMAT_LINE));
    const char *exact = format_value(fl, value, FORMAT_EXACT);
    definitions_put(wrapper->session, &wrapper->session->variables, SESSION_ANSWER,
                    value_type_name(fl, value), exact ? exact : "");
    return true;
}

/* Statements */

/* Returns whether the statement is `x := ...` or `(a, , c) := ...`, which may also change the types
 * of the variables. */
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

static bool assign_whole_variables(EntryWrapper *wrapper, const AstExpr *left, const AstExpr *right)
{
    const LowerContext *context = &wrapper->body.context;
    AstExprList targets = left->kind == AST_TUPLE ? left->items : (AstExprList){&left, 1, 1};
    ValueList outputs = {0};
    if (left->kind == AST_TUPLE ? !lower_tuple_call(context, left, right, &outputs)
                                : !lower_all(context, (AstExprList){&right, 1, 1}, &outputs))
        return false;
    NameList names = {0};
    ValueList values = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        if (targets.items[i]) {
            VEC_PUSH(wrapper->fl.scratch, names, plain_name(targets.items[i]));
            VEC_PUSH(wrapper->fl.scratch, values, outputs.items[i]);
        }
    }
    return wrapper_assign(wrapper, names, values);
}

static bool execute(EntryWrapper *wrapper, const AstClause *statement)
{
    return assigns_whole_variables(statement)
               ? assign_whole_variables(wrapper, statement->pair.left, statement->pair.right)
               : run_statement(wrapper, statement);
}

/* Definitions */

/* Only the syntax of the class has been checked, because what it uses may be defined later. */
static void define_class(Session *session, Library *library, const AstElement *element)
{
    Arena *arena = library_parser(library)->arena;
    const char *name = element->name->text;
    Span span = element->span;
    const char *text =
        text_format(arena, "%.*s;\n", (int)(span.end - span.begin), span.source->text + span.begin);
    definitions_put(session, &session->classes, name,
                    ast_restriction_spelling(element->definition->restriction), text);
    session_update_latest_model(session, arena, (NameList){0}, element->definition);
    library_add_class(library, element->name,
                      source_from_text(arena, text_format(arena, "<%s>", name), text));
}

static bool define(Session *session, Library *library, const SessionClient *client,
                   const AstElement *element)
{
    if (element->kind == AST_ELEMENT_CLASS) {
        define_class(session, library, element);
        return true;
    }
    if (element->kind == AST_ELEMENT_IMPORT)
        return declare_import(session, library, client, element);
    EntryWrapper *wrapper = wrapper_new(session, library, client, element->span, "");
    return wrapper && declare_variable(wrapper, element);
}

static bool enter(Session *session, Library *library, const SessionClient *client,
                  const AstEntry *entry)
{
    VEC_EACH (element, entry->elements)
        if (!define(session, library, client, *element))
            return false;
    if (entry->elements.count > 0)
        return true;
    Span span = entry->statement ? entry->statement->span : entry->expression->span;
    EntryWrapper *wrapper = wrapper_new(session, library, client, span, "");
    return wrapper && (entry->statement ? execute(wrapper, entry->statement)
                                        : show(wrapper, entry->expression, client));
}

/* Adds a hint to each error about an undeclared name in a class, if that name is defined at the
 * prompt. */
static void explain_prompt_names(const Session *session, Diags *diags, const Source *entry)
{
    VEC_EACH (diagnostic, diags->list) {
        Name name = diagnostic->undeclared;
        if (name && diagnostic->span.source != entry &&
            (definitions_find(&session->variables, name->text) ||
             definitions_find(&session->imports, name->text)))
            diagnostic->hint = "only the prompt sees its variables and imports; a class needs an "
                               "input, a parameter or an import of its own";
    }
}

void session_enter(Session *session, Library *library, const Source *source,
                   const SessionClient *client)
{
    AstEntryList entries = parse_entries(library_parser(library), source);
    for (uint32_t i = 0; i < entries.count; i++)
        if (!enter(session, library, client, &entries.items[i]))
            break;
    explain_prompt_names(session, library_parser(library)->diags, source);
}

/* Expressions in commands */

const char *session_evaluate_to_text(Session *session, Library *library, const Source *source,
                                     const SessionClient *client)
{
    const AstExpr *expr = parse_expression(library_parser(library), source);
    EntryWrapper *wrapper = expr ? wrapper_new(session, library, client, expr->span, "") : NULL;
    if (!wrapper)
        return NULL;
    wrapper->sees_result = false;
    const Value *value = compute(wrapper, expr);
    return value ? format_value(&wrapper->fl, value, FORMAT_EXACT) : NULL;
}

bool session_evaluate_to_column(Session *session, Library *library, const Source *source,
                                const SessionClient *client, ResultColumn *column)
{
    const Parser *parser = library_parser(library);
    const AstExpr *expr = parse_expression(parser, source);
    EntryWrapper *wrapper = expr ? wrapper_new(session, library, client, expr->span, "") : NULL;
    if (wrapper && tabulate_signal(wrapper, expr, &column->values))
        return parser->diags->errors == 0;
    const Value *vector = wrapper ? compute(wrapper, expr) : NULL;
    if (!vector)
        return false;
    if (vector->rank != 1 || !type_is_numeric(vector->type)) {
        diag_error(parser->diags, expr->span, "this is %s, where a vector of numbers is needed",
                   value_type_name(&wrapper->fl, vector));
        return false;
    }
    Expr items = ir_expr(wrapper->fl.ir, vector->expr);
    for (uint32_t i = 0; items.kind == EXPR_ARRAY && i < items.count; i++)
        VEC_PUSH(parser->arena, column->values, ir_expr(wrapper->fl.ir, items.operands[i]).number);
    return true;
}

NameList session_names(const Session *session, Library *library)
{
    const Parser *parser = library_parser(library);
    NameList names = {0};
    VEC_EACH (variable, session->variables.definitions)
        VEC_PUSH(parser->arena, names, variable->name);
    VEC_EACH (import, session->imports.definitions)
        if (!strchr(import->name->text, '*'))
            VEC_PUSH(parser->arena, names, import->name);
    const ResultColumn *column;
    for (size_t i = 0; (column = result_time_or_column(&session->result, i)); i++)
        VEC_PUSH(parser->arena, names, name_of(parser->names, column->name));
    VEC_PUSH(parser->arena, names, name_of(parser->names, "val"));
    report_list_measurements(parser->arena, parser->names, &names);
    intrinsic_list_names(parser->arena, parser->names, &names);
    return names;
}
