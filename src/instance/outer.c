/* Inner and outer (5.4). */
#include "instance/node.h"

bool instance_is_reference(const Instance *instance)
{
    return (instance->state->prefixes & INNER_OUTER_PREFIXES) == AST_PREFIX_OUTER;
}

InstanceList tree_implicit_inners(const Tree *tree)
{
    return tree->implicit_inners;
}

/* An element stands in its array's place. */
static Instance *holder_of(const Instance *instance)
{
    return instance->kind == INSTANCE_ELEMENT ? instance->parent->parent : instance->parent;
}

static Instance *declared_inner(Tree *tree, const Instance *outer)
{
    for (Instance *around = holder_of(outer->parent); around; around = holder_of(around)) {
        Instance *member = instance_member(tree, around, outer->name);
        if (member && member->state->prefixes & AST_PREFIX_INNER)
            return member;
    }
    return NULL;
}

static bool may_imply_inner(Tree *tree, Instance *outer)
{
    const char *name = outer->name->text;
    const Instance *rival = tree->root ? instance_member(tree, tree->root, outer->name) : NULL;
    if (rival && !(rival->state->prefixes & AST_PREFIX_OUTER)) {
        diag_error(tree->diags, outer->span, "the outer '%s' has no inner", name);
        diag_hint(tree->diags, "the model has a '%s' already: declare it 'inner'", name);
        diag_note(tree->diags, rival->span, "it is declared here");
        return false;
    }
    if (!tree->root || outer->state->contents.class_prefixes & AST_PREFIX_PARTIAL) {
        diag_error(tree->diags, outer->span, "the outer '%s' has no inner", name);
        diag_hint(tree->diags, "declare an inner '%s' in the model, of a class that is not partial",
                  name);
        return false;
    }
    return true;
}

static void warn_of_implied(Tree *tree, const Instance *outer)
{
    diag_warning(tree->diags, outer->span,
                 "the outer '%s' has no inner, so one with default values is added to the model",
                 outer->name->text);
    if (outer->kind == INSTANCE_COMPONENT)
        diag_hint(tree->diags, "declare 'inner %s %s;' in the model",
                  instance_path(tree, outer->state->contents.type), outer->name->text);
}

/* All outers of one name share it. */
static Instance *implied_inner(Tree *tree, Instance *outer)
{
    uint32_t id = map_get(&tree->implied, outer->name->id);
    Instance *inner = id == NO_INDEX ? NULL : tree->instances.items[id];
    if (inner && instance_open(tree, inner) && underlying_class(inner) != underlying_class(outer)) {
        diag_error(tree->diags, outer->span,
                   "the outers named '%s' have no inner, and do not agree on its class",
                   outer->name->text);
        diag_note(tree->diags, inner->span, "another one is here");
        return NULL;
    }
    if (inner || !may_imply_inner(tree, outer))
        return inner;

    warn_of_implied(tree, outer);
    inner = node_declare(tree, tree->root, (Declared){outer->declaration, outer->scope, NULL});
    inner->is_protected = false;
    inner->state->prefixes = (outer->state->prefixes & VARIABILITY_PREFIXES) | AST_PREFIX_INNER;
    inner->state->is_implied = true;
    map_put(tree->arena, &tree->implied, outer->name->id, inner->id);
    if (inner->kind == INSTANCE_COMPONENT)
        VEC_PUSH(tree->arena, tree->implicit_inners, inner);
    return inner;
}

static const char *why_not_inner(Tree *tree, Instance *inner, Instance *outer)
{
    if (inner->kind != outer->kind)
        return "one is a class and the other a component";
    if (inner->state->stage == STAGE_OPENING)
        return NULL;
    return why_not_subtype(tree, inner, outer);
}

Instance *outer_find_inner(Tree *tree, Instance *outer)
{
    if (outer->state->inner)
        return outer->state->inner;
    DiagMark mark = diag_mark(tree->diags);
    if (!instance_open(tree, outer))
        return NULL;
    Instance *inner = declared_inner(tree, outer);
    const char *why = inner ? why_not_inner(tree, inner, outer) : NULL;
    if (why) {
        diag_error(tree->diags, outer->span, "the outer '%s' does not fit its inner: %s",
                   outer->name->text, why);
        diag_note(tree->diags, inner->span, "the inner is here");
    }
    if (!inner && !diag_failed_since(tree->diags, mark))
        inner = implied_inner(tree, outer);
    return diag_failed_since(tree->diags, mark) ? NULL : (outer->state->inner = inner);
}

Instance *instance_resolve(Tree *tree, Instance *instance)
{
    return instance_is_reference(instance) ? outer_find_inner(tree, instance) : instance;
}
