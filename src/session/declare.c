#include "ast/print.h"
#include "flatten/component/component.h"
#include "session/turn.h"

/* Variables */

/* A scalar of the declared class: for a number or the like, its zero. */
static const Value *scalar_of(Turn *turn, const AstPath *type)
{
    Flattener *fl = &turn->fl;
    Instance *class = scope_lookup_class(fl->tree, turn->body.context.scope, type);
    const Contents *contents = class ? instance_contents(fl->tree, class) : NULL;
    if (!contents)
        return NULL;
    if (contents->dimensions.count > 0) {
        diag_unsupported(fl->diags, type->span, "array types in declarations at the prompt");
        return NULL;
    }
    if (contents->basis != BASIS_COMPOSITE) {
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

/* The sizes that are left open are those of `given`, which may be NULL. */
static const Value *array_of(Turn *turn, const Value *item, AstExprList sizes, const Value *given)
{
    Flattener *fl = &turn->fl;
    for (uint32_t i = sizes.count; i-- > 0;) {
        Dimension dimension;
        if (!lower_dimension(&turn->body.context, sizes.items[i], &dimension))
            return NULL;
        if (dimension.size == EXPR_NONE)
            dimension.size = given && i < given->rank ? given->dimensions[i].size : EXPR_ZERO;
        item = value_tabulate(fl, new_iterator(fl), dimension, item);
    }
    return item;
}

static const Value *declared_value(Turn *turn, const AstElement *element)
{
    Flattener *fl = &turn->fl;
    const AstComponent *component = &element->component;
    const AstModification *modification = component->modification;
    const AstExpr *binding = modification ? modification->value : NULL;
    const Value *like = scalar_of(turn, &component->type);
    const Value *given = like && binding ? lower(&turn->body.context, binding) : NULL;
    if (!like || (binding && !given) ||
        !(like = array_of(turn, like, component->dimensions, given)))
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
        value = value_checked(fl, like->dimensions[i].size, value->dimensions[i].size, value,
                              binding->span);
    return value;
}

bool declare_variable(Turn *turn, const AstElement *element)
{
    if (element->component.condition) {
        diag_error(turn->fl.diags, element->component.condition->span,
                   "only a component of a model can have a condition");
        return false;
    }
    Name name = element->name;
    const Value *value = declared_value(turn, element);
    return value && turn_assign(turn, (NameList){&name, 1, 1}, (ValueList){&value, 1, 1});
}

/* Imports */

/* A clause is followed only when a name is looked for, so it is tried here, in a session that has
 * no other imports to hide it or clash with it. */
bool declare_import(Session *session, Library *library, const Listener *listener,
                    const AstElement *element)
{
    const Parser *parser = library_parser(library);
    Text clause = {.arena = parser->arena};
    ast_print_element(&clause, element, 0);
    Session bare = {0};
    Turn *turn = turn_new(&bare, library, listener, element->span, text_string(&clause));
    if (!turn)
        return false;
    AstPart sought = {.name = element->name ? element->name : name_of(parser->names, "")};
    scope_lookup(turn->fl.tree, turn->body.context.scope, &sought, false);
    if (parser->diags->errors)
        return false;
    shelf_put(session, &session->imports,
              element->name ? element->name->text : text_string(&clause), "import",
              text_string(&clause));
    return true;
}
