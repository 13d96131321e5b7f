/* What a redeclaration, or a declaration with `constrainedby`, must fit (7.3.2). */
#include "instance/node.h"

/* The class that a declaration names, without the declaration's own dimensions. */
static Instance *declared_class(Tree *tree, Instance *instance)
{
    const AstElement *element = instance->declaration;
    if (instance->kind == INSTANCE_COMPONENT)
        return scope_lookup_class(tree, instance->scope, &element->component.type);
    if (element->definition->form == AST_CLASS_SHORT)
        return scope_lookup_class(tree, instance->scope, &element->definition->base.type);
    return instance;
}

static Instance *constraining_class(Tree *tree, Instance *instance)
{
    while (!instance->declaration->constraint && instance->state->replaced)
        instance = instance->state->replaced;
    const AstBase *constraint = instance->declaration->constraint;
    tree->comparing++;
    Instance *class = constraint ? scope_lookup_class(tree, instance->scope, &constraint->type)
                                 : declared_class(tree, instance);
    bool opened = class && instance_open(tree, class);
    tree->comparing--;
    return opened ? class : NULL;
}

static uint32_t rank_of(const Instance *opened)
{
    return opened->state->contents.dimensions.count;
}

static bool check_fit(Tree *tree, const Instance *instance, Instance *actual, Instance *wanted,
                      bool ranks_agree)
{
    const char *why =
        ranks_agree ? why_other_type(tree, actual, wanted) : "the numbers of dimensions differ";
    if (!why)
        return true;
    diag_error(tree->diags, instance->span, "'%s' must be a subtype of '%s', and '%s' is not: %s",
               instance->name->text, instance_path(tree, wanted), actual->name->text, why);
    return false;
}

static void check_redeclaration(Tree *tree, Instance *instance, Instance *actual, Instance *own)
{
    Instance *old = instance->state->replaced;
    Instance *wanted = constraining_class(tree, old);
    if (!wanted)
        return;
    bool ranks_agree = rank_of(instance) == declared_dimensions(old).count + rank_of(wanted);
    if (!check_fit(tree, instance, own ? own : actual, wanted, ranks_agree)) {
        diag_note(tree->diags, old->span, "it replaces this declaration");
        return;
    }
    if (old->state->prefixes & AST_PREFIX_REPLACEABLE)
        return;
    Instance *fixed = declared_class(tree, old);
    if (fixed && instance_open(tree, fixed) &&
        underlying_class(fixed) != underlying_class(actual)) {
        diag_error(tree->diags, instance->span,
                   "'%s' is not replaceable, and cannot be redeclared with another type",
                   instance->name->text);
        diag_note(tree->diags, old->span, "it is declared here");
    }
}

void check_replacement(Tree *tree, Instance *instance)
{
    if (instance->kind == INSTANCE_ELEMENT || !instance->parent || instance->state->is_implied ||
        !(instance->declaration->constraint || instance->state->replaced))
        return;
    Instance *actual = declared_class(tree, instance);
    Instance *own = instance->declaration->constraint ? constraining_class(tree, instance) : NULL;
    if (!actual || !instance_open(tree, actual))
        return;
    if (own && !check_fit(tree, instance, actual, own, rank_of(actual) == rank_of(own)))
        return;
    if (instance->state->replaced)
        check_redeclaration(tree, instance, actual, own);
}
