/* Expands an instance, which is the second of the stages in node.h (specification, 5.6.1).
 *
 * Expanding a class builds its scopes, finds its kind and its underlying type from its base
 * classes, and checks it. Expanding a component looks up and expands its class, and then finds the
 * component's dimensions, prefixes, condition and binding. A composite component gets scopes of its
 * own, because its modifiers change what the names in its class refer to. A component of a simple
 * type shares the scope of that type.
 *
 * No members are created here unless a lookup needs them. */
#include "base/limit.h"
#include "base/verify.h"
#include "instance/node.h"

/* Classes */

static void inherit_from(InstanceTree *tree, InstanceContents *contents, const Scope *scope)
{
    const AstClass *definition = scope->definition;
    if (!scope->class->declaration)
        contents->underlying = scope->class->state->contents.underlying;
    if (definition->form == AST_CLASS_ENUMERATION ||
        definition->form == AST_CLASS_OPEN_ENUMERATION) {
        contents->underlying = UNDERLYING_ENUMERATION;
        contents->literals = definition->literals;
    }
    contents->prefixes |= definition->prefixes & CAUSALITY_PREFIXES;
    contents->class_prefixes |= definition->prefixes & (AST_PREFIX_OPERATOR | AST_PREFIX_IMPURE);
    VEC_EACH (dimension, definition->dimensions)
        VEC_PUSH(tree->arena, contents->dimensions, (ScopedExpr){*dimension, scope->class->scope});
}

static void summarize_class(InstanceTree *tree, Instance *class)
{
    const Scope *own = class->state->scope;
    InstanceContents contents = {.restriction = own->definition->restriction};
    for (const Scope *scope = own; scope; scope = scope_next(scope, own))
        inherit_from(tree, &contents, scope);

    /* A short class is partial, expandable or pure if the class that it names is (4.6.1). A plain
     * `class` also takes over the kind of that class. */
    for (const Scope *scope = own;; scope = scope->first_base) {
        contents.class_prefixes |= scope->definition->prefixes &
                                   (AST_PREFIX_PARTIAL | AST_PREFIX_EXPANDABLE | AST_PREFIX_PURE);
        if (contents.restriction == AST_IS_CLASS)
            contents.restriction = scope->definition->restriction;
        if (!class_is_short(scope->definition))
            break;
    }
    class->state->contents = contents;
}

/* If the class only renames a package, as `package Medium = Water` does, this returns that package,
 * and otherwise NULL. The two then share one scope, so the package's functions are translated only
 * once. */
static Instance *renamed_package(InstanceTree *tree, Instance *class)
{
    const AstClass *definition = class->state->definition;
    if (definition->restriction != AST_IS_PACKAGE || definition->form != AST_CLASS_SHORT ||
        class->state->layers || definition->dimensions.count || definition->prefixes)
        return NULL;
    Instance *target = scope_lookup_class(tree, class->scope, &definition->base.type);
    if (!target || target->state->stage == STAGE_EXPANDING || !instance_expand(tree, target))
        return NULL;
    return target->state->contents.restriction == AST_IS_PACKAGE ? target : NULL;
}

static void expand_class(InstanceTree *tree, Instance *class, DiagMark mark)
{
    InstanceState *state = class->state;
    const Instance *target = renamed_package(tree, class);
    if (target) {
        state->scope = target->state->scope;
        state->contents =
            (InstanceContents){.restriction = AST_IS_PACKAGE,
                               .class_prefixes = target->state->contents.class_prefixes};
        return;
    }
    state->contents.restriction = state->definition->restriction;
    if (diag_failed_since(tree->diags, mark) || !scopes_build(tree, class, class, 0))
        return;
    summarize_class(tree, class);
    check_class(tree, class);
    check_modifiers(tree, class);
    if (state->contents.underlying != UNDERLYING_COMPOSITE && !diag_failed_since(tree->diags, mark))
        attributes_compute(tree, class);
}

/* Components */

/* Returns the declaration that gives a component its dimensions. A redeclaration without dimensions
 * keeps those of the declaration that it replaces. */
static const Instance *dimension_source(const Instance *component)
{
    while (component->state->replaced && !component->declaration->component.dimensions.count)
        component = component->state->replaced;
    return component;
}

AstExprList declared_dimensions(const Instance *instance)
{
    if (instance->kind == INSTANCE_CLASS)
        return instance->state->definition->dimensions;
    return dimension_source(instance)->declaration->component.dimensions;
}

static void set_condition_and_dimensions(InstanceTree *tree, Instance *component)
{
    InstanceContents *contents = &component->state->contents;
    const Instance *original = component;
    while (original->state->replaced)
        original = original->state->replaced;
    if (!component->state->is_implicit)
        contents->condition =
            (ScopedExpr){original->declaration->component.condition, original->scope};

    const Instance *source = dimension_source(component);
    if (!source->declaration->component.dimensions.count)
        return;
    ScopedExprList dimensions = {0};
    VEC_EACH (dimension, source->declaration->component.dimensions)
        VEC_PUSH(tree->arena, dimensions, (ScopedExpr){*dimension, source->scope});
    VEC_EACH (dimension, contents->dimensions)
        VEC_PUSH(tree->arena, dimensions, *dimension);
    contents->dimensions = dimensions;
}

/* Combines the prefixes of the declaration, of its type and of the enclosing component. Of several
 * variabilities, the most restrictive one is kept. */
static AstPrefixes all_prefixes(const Instance *component)
{
    AstPrefixes prefixes = component->state->prefixes | component->state->contents.prefixes;
    const InstanceContents *around = &component->parent->state->contents;
    if (component->parent->kind != INSTANCE_CLASS && around->restriction != AST_IS_FUNCTION) {
        AstPrefixes passed = around->prefixes & TYPE_PREFIXES;
        prefixes |=
            prefixes & CAUSALITY_PREFIXES ? passed & ~(AstPrefixes)CAUSALITY_PREFIXES : passed;
    }
    if (prefixes & AST_PREFIX_PARAMETER && around->restriction == AST_IS_PACKAGE)
        prefixes |= AST_PREFIX_CONSTANT; /* No run can change it. */
    if (prefixes & AST_PREFIX_CONSTANT)
        return prefixes & ~(AstPrefixes)(AST_PREFIX_PARAMETER | AST_PREFIX_DISCRETE);
    return prefixes & AST_PREFIX_PARAMETER ? prefixes & ~(AstPrefixes)AST_PREFIX_DISCRETE
                                           : prefixes;
}

const ModifierLayer *binding_layer(const Instance *instance)
{
    for (const ModifierLayer *layer = instance->state->layers; layer; layer = layer->inner)
        if (layer->modifier->value || layer->modifier->breaks_value)
            return layer->modifier->value ? layer : NULL;
    return NULL;
}

static void set_binding(InstanceTree *tree, Instance *instance)
{
    const ModifierLayer *layer = binding_layer(instance);
    if (layer)
        instance->state->contents.binding =
            (Binding){.value = {layer->modifier->value, layer->scope},
                      .selectors = instance->kind == INSTANCE_ELEMENT
                                       ? layer_selectors(tree, layer, instance, 0)
                                       : layer->selectors,
                      .rank = instance->state->contents.dimensions.count,
                      .span = layer->modifier->span};
}

static void take_from_type(InstanceContents *contents, Instance *type)
{
    const InstanceContents *source = &type->state->contents;
    *contents = (InstanceContents){.underlying = source->underlying,
                                   .restriction = source->restriction,
                                   .class_prefixes = source->class_prefixes,
                                   .prefixes = source->prefixes,
                                   .type = type,
                                   .dimensions = source->dimensions,
                                   .literals = source->literals};
}

static void expand_composite(InstanceTree *tree, Instance *instance, const Instance *array)
{
    Instance *type = instance->state->contents.type;
    uint32_t own_rank =
        array->state->contents.dimensions.count - type->state->contents.dimensions.count;
    if (scopes_build(tree, instance, type, own_rank) && instance == array)
        check_modifiers(tree, instance);
}

static void expand_component(InstanceTree *tree, Instance *component, DiagMark mark)
{
    InstanceState *state = component->state;
    Instance *type = component->parent ? scope_lookup_class(tree, component->scope,
                                                            &component->declaration->component.type)
                                       : state->contents.type;
    if (!type || !instance_expand(tree, type))
        return;
    take_from_type(&state->contents, type);
    if (component->parent) {
        set_condition_and_dimensions(tree, component);
        state->contents.prefixes = all_prefixes(component);
        set_binding(tree, component);
        check_component(tree, component);
    }
    if (diag_failed_since(tree->diags, mark))
        return;
    if (state->contents.dimensions.count > LIMIT_RANK) {
        diag_error(tree->diags, component->span, "'%s' has %u dimensions, and the limit is %d",
                   component->name->text, state->contents.dimensions.count, LIMIT_RANK);
    } else if (state->contents.underlying != UNDERLYING_COMPOSITE) {
        state->scope = type->state->scope;
        attributes_compute(tree, component);
    } else if (check_nesting(tree, component)) {
        expand_composite(tree, component, component);
    }
}

static void expand_element(InstanceTree *tree, Instance *element)
{
    assert(element->parent->state->stage != STAGE_CREATED);
    InstanceContents *contents = &element->state->contents;
    const InstanceContents *array = &element->parent->state->contents;
    take_from_type(contents, array->type);
    contents->prefixes = array->prefixes;
    contents->dimensions = (ScopedExprList){0};
    set_binding(tree, element);
    expand_composite(tree, element, element->parent);
}

/* The entry point */

/* An instance whose expansion is in progress counts as expanded once it has a scope. Names can then
 * be looked up in it, which a package that extends one of its own members needs. */
bool instance_expand(InstanceTree *tree, Instance *instance)
{
    InstanceState *state = instance->state;
    if (state->stage != STAGE_CREATED && state->scope)
        return true;
    if (state->stage == STAGE_EXPANDING || tree->expanding == LIMIT_NESTING) {
        diag_error(tree->diags, instance->span,
                   state->stage == STAGE_EXPANDING
                       ? "'%s' is defined in terms of itself"
                       : "'%s' lies at the end of too long a chain of definitions",
                   instance->name->text);
        return false;
    }

    DiagMark mark = diag_mark(tree->diags);
    state->stage = STAGE_EXPANDING;
    tree->expanding++;
    if (instance->kind == INSTANCE_CLASS)
        expand_class(tree, instance, mark);
    else if (instance->kind == INSTANCE_COMPONENT)
        expand_component(tree, instance, mark);
    else
        expand_element(tree, instance);
    state->stage = STAGE_EXPANDED;
    if (!diag_failed_since(tree->diags, mark))
        check_replacement(tree, instance);
    tree->expanding--;

    if (!diag_failed_since(tree->diags, mark))
        return true;
    state->stage = STAGE_CREATED;
    state->scope = NULL;
    return false;
}

Scope *instance_scope(InstanceTree *tree, Instance *instance)
{
    return instance_expand(tree, instance) ? instance->state->scope : NULL;
}
