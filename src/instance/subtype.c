/* The subtype relation (specification, chapter 6), and the checks on redeclarations that use it.
 *
 * Modelica's typing is structural. A is a subtype of B if both are the same kind of class, and A
 * has a compatible public member for every public member of B. Inheriting from B is sufficient, and
 * is tested first because it is quick. Functions must also have their inputs and outputs in the
 * same order.
 *
 * Each `_mismatch` function returns NULL if it finds no difference, and otherwise a clause that
 * gives the reason. Array sizes are compared only where both are literals, because nothing is
 * evaluated here. */
#include "instance/node.h"

enum {
    /* Members that are nested deeper than this are assumed to match. A class may contain itself, so
     * the comparison needs a bound. */
    MAX_COMPARED_DEPTH = 8
};

/* Blocks and models may replace each other, and so may records and types. */
static AstRestriction kind_family(AstRestriction restriction)
{
    if (restriction == AST_IS_BLOCK)
        return AST_IS_MODEL;
    return restriction == AST_IS_RECORD ? AST_IS_TYPE : restriction;
}

static const char *kind_mismatch(InstanceTree *tree, const Instance *actual, const Instance *wanted)
{
    const InstanceContents *have = &actual->state->contents, *want = &wanted->state->contents;
    if (have->underlying != want->underlying)
        return text_format(tree->arena, "its type is %s and not %s",
                           underlying_class(actual)->name->text,
                           underlying_class(wanted)->name->text);
    if (have->underlying != UNDERLYING_COMPOSITE || have->restriction == AST_IS_CLASS ||
        want->restriction == AST_IS_CLASS ||
        kind_family(have->restriction) == kind_family(want->restriction))
        return NULL;
    return text_format(tree->arena, "it is a %s and not a %s",
                       ast_restriction_spelling(have->restriction),
                       ast_restriction_spelling(want->restriction));
}

static const char *literals_mismatch(AstLiteralList have, AstLiteralList want)
{
    bool same = have.count == want.count;
    for (uint32_t i = 0; same && i < want.count; i++)
        same = have.items[i].name == want.items[i].name;
    return same || !want.count ? NULL : "the enumerations have different literals";
}

static const char *dimensions_mismatch(InstanceTree *tree, ScopedExprList have, ScopedExprList want)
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

static const char *prefixes_mismatch(const Instance *actual, const Instance *wanted)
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

static const char *member_mismatch(InstanceTree *tree, Instance *actual, const AstElement *element,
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
    const char *reason = prefixes_mismatch(have, want);
    reason = reason ? reason : subtype_mismatch(tree, have, want);
    return reason ? text_format(tree->arena, "as to its '%s', %s", element->name->text, reason)
                  : NULL;
}

static const char *members_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    const Scope *own = wanted->state->scope;
    for (const Scope *scope = own; scope; scope = scope_next(scope, own)) {
        if (scope_inherits(actual->state->scope, scope->definition))
            continue;
        VEC_EACH (element, scope->definition->elements) {
            if (!(*element)->name || (*element)->kind == AST_ELEMENT_IMPORT)
                continue;
            const char *reason = member_mismatch(tree, actual, *element, wanted);
            if (reason)
                return reason;
        }
    }
    return NULL;
}

/* Functions (6.6) */

/* Returns the next input or output of a function from the index `*at` on, or NULL. */
static Instance *next_formal(InstanceTree *tree, const InstanceContents *function,
                             AstPrefixes prefix, uint32_t *at)
{
    while (*at < function->components.count) {
        Instance *formal = function->components.items[(*at)++];
        if (instance_expand(tree, formal) && formal->state->contents.prefixes & prefix)
            return formal;
    }
    return NULL;
}

static const char *formals_mismatch(InstanceTree *tree, const InstanceContents *actual,
                                    const InstanceContents *wanted, AstPrefixes prefix)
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

static const char *signature_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    const InstanceContents *have = instance_contents(tree, actual),
                           *want = instance_contents(tree, wanted);
    if (!have || !want)
        return NULL;
    const char *reason = formals_mismatch(tree, have, want, AST_PREFIX_INPUT);
    return reason ? reason : formals_mismatch(tree, have, want, AST_PREFIX_OUTPUT);
}

/* Types */

static const char *class_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    const InstanceContents *want = &wanted->state->contents;
    const char *reason = kind_mismatch(tree, actual, wanted);
    if (reason || scope_inherits(actual->state->scope, underlying_class(wanted)))
        return reason;
    if (want->underlying == UNDERLYING_EXTERNAL_OBJECT)
        return "they are different external objects";
    if (want->underlying != UNDERLYING_COMPOSITE)
        return literals_mismatch(actual->state->contents.literals, want->literals);
    reason = members_mismatch(tree, actual, wanted);
    return reason || want->restriction != AST_IS_FUNCTION
               ? reason
               : signature_mismatch(tree, actual, wanted);
}

/* Compares two classes without their dimensions. A class that cannot be expanded has already caused
 * an error, so it counts as a match. */
static const char *type_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    if (actual == wanted || tree->comparing == MAX_COMPARED_DEPTH)
        return NULL;
    tree->comparing++;
    bool expanded = instance_expand(tree, actual) && instance_expand(tree, wanted);
    const char *reason = expanded ? class_mismatch(tree, actual, wanted) : NULL;
    tree->comparing--;
    return reason;
}

const char *subtype_mismatch(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    if (!instance_expand(tree, actual) || !instance_expand(tree, wanted))
        return NULL;
    const InstanceContents *have = &actual->state->contents, *want = &wanted->state->contents;
    const char *reason = dimensions_mismatch(tree, have->dimensions, want->dimensions);
    if (reason || actual->kind == INSTANCE_CLASS)
        return reason ? reason : type_mismatch(tree, actual, wanted);
    return type_mismatch(tree, have->type, want->type);
}

/* Constraining types (7.3.2) */

/* Returns the class that a declaration names, without the dimensions that the declaration adds. */
static Instance *declared_class(InstanceTree *tree, Instance *instance)
{
    const AstElement *element = instance->declaration;
    if (instance->kind == INSTANCE_COMPONENT)
        return scope_lookup_class(tree, instance->scope, &element->component.type);
    if (element->definition->form == AST_CLASS_SHORT)
        return scope_lookup_class(tree, instance->scope, &element->definition->base.type);
    return instance;
}

/* Returns the class of the latest `constrainedby` clause, or else the class of the original
 * declaration. */
static Instance *constraining_class(InstanceTree *tree, Instance *instance)
{
    while (!instance->declaration->constraint && instance->state->replaced)
        instance = instance->state->replaced;
    const AstBase *constraint = instance->declaration->constraint;
    tree->comparing++;
    Instance *class = constraint ? scope_lookup_class(tree, instance->scope, &constraint->type)
                                 : declared_class(tree, instance);
    bool expanded = class && instance_expand(tree, class);
    tree->comparing--;
    return expanded ? class : NULL;
}

static uint32_t rank_of(const Instance *expanded)
{
    return expanded->state->contents.dimensions.count;
}

/* Two classes of one kind may differ in their members without harm, because every use of a member
 * is checked against the class that is really there. That does not hold for the positional
 * arguments and the results of a function. */
static bool differ_only_in_members(InstanceTree *tree, Instance *actual, Instance *wanted)
{
    const InstanceContents *want = &wanted->state->contents;
    return want->underlying == UNDERLYING_COMPOSITE && !kind_mismatch(tree, actual, wanted) &&
           (want->restriction != AST_IS_FUNCTION || !signature_mismatch(tree, actual, wanted));
}

static bool check_subtype(InstanceTree *tree, const Instance *instance, Instance *actual,
                          Instance *wanted, bool ranks_agree)
{
    const char *reason =
        ranks_agree ? type_mismatch(tree, actual, wanted) : "the numbers of dimensions differ";
    if (!reason)
        return true;
    diag_tolerate_if(tree->diags, ranks_agree && differ_only_in_members(tree, actual, wanted),
                     instance->span, "'%s' must be a subtype of '%s', and '%s' is not: %s",
                     instance->name->text, instance_path(tree, wanted), actual->name->text, reason);
    return false;
}

static void check_redeclaration(InstanceTree *tree, Instance *instance, Instance *actual,
                                Instance *own)
{
    Instance *old = instance->state->replaced;
    Instance *wanted = constraining_class(tree, old);
    if (!wanted)
        return;
    bool ranks_agree = rank_of(instance) == declared_dimensions(old).count + rank_of(wanted);
    if (!check_subtype(tree, instance, own ? own : actual, wanted, ranks_agree)) {
        diag_note(tree->diags, old->span, "it replaces this declaration");
        return;
    }
    if (is_replaceable(old) || old->kind == INSTANCE_CLASS)
        return;
    Instance *fixed = declared_class(tree, old);
    if (fixed && instance_expand(tree, fixed) &&
        underlying_class(fixed) != underlying_class(actual)) {
        diag_tolerate(tree->diags, instance->span,
                      "'%s' is not replaceable, and cannot be redeclared with another type",
                      instance->name->text);
        diag_note(tree->diags, old->span, "it is declared here");
    }
}

void check_replacement(InstanceTree *tree, Instance *instance)
{
    if (instance->kind == INSTANCE_ELEMENT || !instance->parent || instance->state->is_implicit ||
        !(instance->declaration->constraint || instance->state->replaced))
        return;
    /* The modifiers of a short function may give defaults to the inputs that it adds. */
    bool is_function = instance->kind == INSTANCE_CLASS &&
                       instance->state->contents.restriction == AST_IS_FUNCTION;
    Instance *actual = is_function ? instance : declared_class(tree, instance);
    Instance *own = instance->declaration->constraint ? constraining_class(tree, instance) : NULL;
    if (!actual || !instance_expand(tree, actual))
        return;
    if (own && !check_subtype(tree, instance, actual, own, rank_of(actual) == rank_of(own)))
        return;
    if (instance->state->replaced)
        check_redeclaration(tree, instance, actual, own);
}
