/* What may stand in for what (chapter 6): for redeclarations, and for an inner and its outer.
 * Each `why` function gives NULL for a fit, or else the reason as a clause. */
#include "instance/node.h"

enum {
    MAX_COMPARED_DEPTH = 8 /* members further down are taken to fit, as a class may hold itself */
};

static AstRestriction family(AstRestriction restriction)
{
    if (restriction == AST_IS_BLOCK)
        return AST_IS_MODEL;
    return restriction == AST_IS_RECORD ? AST_IS_TYPE : restriction;
}

static const char *why_other_kind(Tree *tree, const Instance *actual, const Instance *wanted)
{
    const Contents *have = &actual->state->contents, *want = &wanted->state->contents;
    if (have->basis != want->basis)
        return text_format(tree->arena, "its type is %s and not %s",
                           underlying_class(actual)->name->text,
                           underlying_class(wanted)->name->text);
    if (have->basis != BASIS_COMPOSITE || have->restriction == AST_IS_CLASS ||
        want->restriction == AST_IS_CLASS || family(have->restriction) == family(want->restriction))
        return NULL;
    return text_format(tree->arena, "it is a %s and not a %s",
                       ast_restriction_spelling(have->restriction),
                       ast_restriction_spelling(want->restriction));
}

static const char *why_other_literals(AstLiteralList have, AstLiteralList want)
{
    bool same = have.count == want.count;
    for (uint32_t i = 0; same && i < want.count; i++)
        same = have.items[i].name == want.items[i].name;
    return same || !want.count ? NULL : "the enumerations have different literals";
}

static const char *why_other_shape(Tree *tree, ScopedExprList have, ScopedExprList want)
{
    if (have.count != want.count)
        return text_format(tree->arena, "it has %u dimension%s and not %u", have.count,
                           plural(have.count), want.count);
    for (uint32_t i = 0; i < have.count; i++) {
        const AstExpr *size = have.items[i].expr, *wanted = want.items[i].expr;
        if (size->kind == AST_INTEGER && wanted->kind == AST_INTEGER &&
            size->number != wanted->number)
            return text_format(tree->arena, "its size is %.0f and not %.0f", size->number,
                               wanted->number);
    }
    return NULL;
}

/* Members */

static const char *why_other_prefixes(const Instance *actual, const Instance *wanted)
{
    AstPrefixes have = actual->state->prefixes, want = wanted->state->prefixes;
    if ((have ^ want) & FLOW_PREFIXES)
        return "they differ in 'flow' or 'stream'";
    if (want & CAUSALITY_PREFIXES && have & CAUSALITY_PREFIXES &&
        (have ^ want) & CAUSALITY_PREFIXES)
        return "they differ in 'input' or 'output'";
    if ((have & VARIABILITY_PREFIXES) < (want & (AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT)))
        return want & AST_PREFIX_CONSTANT ? "it is not a constant" : "it is not a parameter";
    return NULL;
}

static const char *why_other_member(Tree *tree, Instance *actual, const AstElement *element,
                                    Instance *wanted)
{
    Instance *want = instance_member(tree, wanted, element->name);
    if (!want || want->is_protected)
        return NULL;
    Instance *have = instance_member(tree, actual, element->name);
    if (!have || have->is_protected || have->kind != want->kind)
        return text_format(tree->arena, "it has no public %s '%s'",
                           want->kind == INSTANCE_CLASS ? "class" : "component",
                           element->name->text);
    if (want->kind == INSTANCE_CLASS || have->declaration == want->declaration)
        return NULL;
    const char *why = why_other_prefixes(have, want);
    why = why ? why : why_not_subtype(tree, have, want);
    return why ? text_format(tree->arena, "as to its '%s', %s", element->name->text, why) : NULL;
}

static const char *why_other_members(Tree *tree, Instance *actual, Instance *wanted)
{
    const Scope *own = wanted->state->scope;
    for (const Scope *scope = own; scope; scope = scope_next(scope, own)) {
        if (scope_inherits(actual->state->scope, scope->definition))
            continue;
        VEC_EACH (element, scope->definition->elements) {
            if (!(*element)->name || (*element)->kind == AST_ELEMENT_IMPORT)
                continue;
            const char *why = why_other_member(tree, actual, *element, wanted);
            if (why)
                return why;
        }
    }
    return NULL;
}

/* Functions (6.6) */

/* The next component with the prefix, from `*at` on, or NULL. */
static Instance *next_formal(Tree *tree, const Contents *function, AstPrefixes prefix, uint32_t *at)
{
    while (*at < function->components.count) {
        Instance *formal = function->components.items[(*at)++];
        if (instance_open(tree, formal) && formal->state->contents.prefixes & prefix)
            return formal;
    }
    return NULL;
}

static const char *why_other_formals(Tree *tree, const Contents *actual, const Contents *wanted,
                                     AstPrefixes prefix)
{
    const char *what = prefix == AST_PREFIX_INPUT ? "input" : "output";
    uint32_t have_at = 0, want_at = 0;
    for (const Instance *have; (have = next_formal(tree, actual, prefix, &have_at));) {
        const Instance *want = next_formal(tree, wanted, prefix, &want_at);
        if (want && want->name != have->name)
            return text_format(tree->arena, "it has the %s '%s' in the place of '%s'", what,
                               have->name->text, want->name->text);
        if (!want && prefix == AST_PREFIX_INPUT && !have->state->contents.binding.value.expr)
            return text_format(tree->arena, "its further input '%s' has no default",
                               have->name->text);
    }
    return NULL;
}

static const char *why_other_signature(Tree *tree, Instance *actual, Instance *wanted)
{
    const Contents *have = instance_contents(tree, actual), *want = instance_contents(tree, wanted);
    if (!have || !want)
        return NULL;
    const char *why = why_other_formals(tree, have, want, AST_PREFIX_INPUT);
    return why ? why : why_other_formals(tree, have, want, AST_PREFIX_OUTPUT);
}

/* Types */

static const char *why_other_class(Tree *tree, Instance *actual, Instance *wanted)
{
    const Contents *want = &wanted->state->contents;
    const char *why = why_other_kind(tree, actual, wanted);
    if (why || scope_inherits(actual->state->scope, underlying_class(wanted)))
        return why;
    if (want->basis == BASIS_EXTERNAL_OBJECT)
        return "they are different external objects";
    if (want->basis != BASIS_COMPOSITE)
        return why_other_literals(actual->state->contents.literals, want->literals);
    why = why_other_members(tree, actual, wanted);
    return why || want->restriction != AST_IS_FUNCTION ? why
                                                       : why_other_signature(tree, actual, wanted);
}

/* A class that cannot be opened has had its own error. */
const char *why_other_type(Tree *tree, Instance *actual, Instance *wanted)
{
    if (actual == wanted || tree->comparing == MAX_COMPARED_DEPTH)
        return NULL;
    tree->comparing++;
    bool opened = instance_open(tree, actual) && instance_open(tree, wanted);
    const char *why = opened ? why_other_class(tree, actual, wanted) : NULL;
    tree->comparing--;
    return why;
}

const char *why_not_subtype(Tree *tree, Instance *actual, Instance *wanted)
{
    if (!instance_open(tree, actual) || !instance_open(tree, wanted))
        return NULL;
    const Contents *have = &actual->state->contents, *want = &wanted->state->contents;
    const char *why = why_other_shape(tree, have->dimensions, want->dimensions);
    if (why || actual->kind == INSTANCE_CLASS)
        return why ? why : why_other_type(tree, actual, wanted);
    return why_other_type(tree, have->type, want->type);
}
