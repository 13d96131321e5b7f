/* All that a modifier or a `break` (7.4) names must exist. */
#include "ast/walk.h"
#include "instance/node.h"

typedef struct {
    AstSearch search;
    const AstClause *wanted;
} ConnectionSearch;

static bool is_wanted_connection(const AstSearch *search, const AstClause *clause)
{
    return clause->kind == AST_CLAUSE_CONNECT &&
           connections_read_alike(clause, ((const ConnectionSearch *)search)->wanted);
}

static void check_break(Tree *tree, Scope *base, const AstArgument *argument)
{
    const char *class = base->definition->name->text;
    if (argument->kind == AST_ARGUMENT_BREAK) {
        Name name = argument->name.parts.items[0].name;
        const AstElement *element = scope_declares(tree, base, name).element;
        if (!element || element->kind != AST_ELEMENT_COMPONENT)
            diag_error(tree->diags, argument->span, "'%s' has no component '%s' to remove", class,
                       name->text);
        return;
    }
    ConnectionSearch connection = {{is_wanted_connection}, argument->connection};
    for (const Scope *scope = base; scope; scope = scope_next(scope, base))
        VEC_EACH (section, scope->definition->sections)
            if (ast_any_clause(&connection.search, section->clauses))
                return;
    diag_error(tree->diags, argument->span, "'%s' has no such connection to remove", class);
}

static void check_names(Tree *tree, Scope *scope, const Layer *layer)
{
    for (; layer; layer = layer->inner) {
        if (layer->is_field)
            continue;
        VEC_EACH (member, layer->change->members) {
            const Change *change = *member;
            if (scope_declares(tree, scope, change->name).element)
                continue;
            diag_report(tree->diags, layer_fault(layer), change->name_span,
                        "'%s' has no '%s' to %s", scope->definition->name->text, change->name->text,
                        change->redeclaration ? "redeclare"
                        : layer->is_request   ? "set"
                                              : "modify");
            Nearest nearest = {.wanted = change->name->text};
            scope_offer_members(tree, scope, &nearest);
            diag_suggest(tree->diags, &nearest);
        }
    }
}

/* The modifiers within a component's class have been checked with that class. */
void check_modifiers(Tree *tree, Instance *instance)
{
    Scope *own = instance->state->scope;
    if (instance->kind != INSTANCE_CLASS) {
        check_names(tree, own, instance->state->layers);
        return;
    }
    const Layer *binding = binding_layer(instance);
    if (binding)
        diag_report(tree->diags, layer_fault(binding), binding->change->span,
                    "'%s' is a class, and cannot be given a value", instance->name->text);
    if (instance->state->contents.basis != BASIS_COMPOSITE)
        return; /* its modifiers name attributes */
    for (Scope *scope = own; scope; scope = scope_next(scope, own)) {
        check_names(tree, scope, scope->layers);
        if (scope->clause)
            VEC_EACH (argument, scope->clause->breaks)
                check_break(tree, scope, *argument);
    }
}
