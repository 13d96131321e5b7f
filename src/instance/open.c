/* Opening an instance: finding what kind of thing it is, and giving it scopes. */
#include "base/limit.h"
#include "instance/node.h"

/* Classes */

static void inherit_from(Tree *tree, Contents *contents, const Scope *scope)
{
    const AstClass *definition = scope->definition;
    if (!scope->class->declaration)
        contents->basis = scope->class->state->contents.basis;
    if (definition->form == AST_CLASS_ENUMERATION ||
        definition->form == AST_CLASS_OPEN_ENUMERATION) {
        contents->basis = BASIS_ENUMERATION;
        contents->literals = definition->literals;
    }
    contents->prefixes |= definition->prefixes & CAUSALITY_PREFIXES;
    contents->class_prefixes |= definition->prefixes & (AST_PREFIX_OPERATOR | AST_PREFIX_IMPURE);
    VEC_EACH (dimension, definition->dimensions)
        VEC_PUSH(tree->arena, contents->dimensions, (ScopedExpr){*dimension, scope->class->scope});
}

static void summarize_class(Tree *tree, Instance *class)
{
    const Scope *own = class->state->scope;
    Contents contents = {.restriction = own->definition->restriction};
    for (const Scope *scope = own; scope; scope = scope_next(scope, own))
        inherit_from(tree, &contents, scope);

    /* A short class is partial, or of a special kind, if the class that it names is (4.6.1). */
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

/* `package Medium = Water` is Water itself, so that all who use it share its functions. NULL for
 * any other class. */
static Instance *renamed_package(Tree *tree, Instance *class)
{
    const AstClass *definition = class->state->definition;
    if (definition->restriction != AST_IS_PACKAGE || definition->form != AST_CLASS_SHORT ||
        class->state->layers || definition->dimensions.count || definition->prefixes)
        return NULL;
    Instance *target = scope_lookup_class(tree, class->scope, &definition->base.type);
    if (!target || target->state->stage == STAGE_OPENING || !instance_open(tree, target))
        return NULL;
    return target->state->contents.restriction == AST_IS_PACKAGE ? target : NULL;
}

static void open_class(Tree *tree, Instance *class, DiagMark mark)
{
    State *state = class->state;
    const Instance *target = renamed_package(tree, class);
    if (target) {
        state->scope = target->state->scope;
        state->contents = (Contents){.restriction = AST_IS_PACKAGE,
                                     .class_prefixes = target->state->contents.class_prefixes};
        return;
    }
    state->contents.restriction = state->definition->restriction;
    if (diag_failed_since(tree->diags, mark) || !scopes_build(tree, class, class, 0))
        return;
    summarize_class(tree, class);
    check_class(tree, class);
    check_modifiers(tree, class);
    if (state->contents.basis != BASIS_COMPOSITE && !diag_failed_since(tree->diags, mark))
        attributes_settle(tree, class);
}

/* Components */

/* A redeclaration without dimensions keeps those of the declaration that it replaces. */
static const Instance *dimensioned(const Instance *component)
{
    while (component->state->replaced && !component->declaration->component.dimensions.count)
        component = component->state->replaced;
    return component;
}

AstExprList declared_dimensions(const Instance *instance)
{
    if (instance->kind == INSTANCE_CLASS)
        return instance->state->definition->dimensions;
    return dimensioned(instance)->declaration->component.dimensions;
}

static void settle_shape(Tree *tree, Instance *component)
{
    Contents *contents = &component->state->contents;
    const Instance *original = component;
    while (original->state->replaced)
        original = original->state->replaced;
    if (!component->state->is_implied)
        contents->condition =
            (ScopedExpr){original->declaration->component.condition, original->scope};

    const Instance *source = dimensioned(component);
    if (!source->declaration->component.dimensions.count)
        return;
    ScopedExprList dimensions = {0};
    VEC_EACH (dimension, source->declaration->component.dimensions)
        VEC_PUSH(tree->arena, dimensions, (ScopedExpr){*dimension, source->scope});
    VEC_EACH (dimension, contents->dimensions)
        VEC_PUSH(tree->arena, dimensions, *dimension);
    contents->dimensions = dimensions;
}

static AstPrefixes all_prefixes(const Instance *component)
{
    AstPrefixes prefixes = component->state->prefixes | component->state->contents.prefixes;
    const Contents *around = &component->parent->state->contents;
    if (component->parent->kind != INSTANCE_CLASS && around->restriction != AST_IS_FUNCTION) {
        AstPrefixes passed = around->prefixes & TYPE_PREFIXES;
        prefixes |=
            prefixes & CAUSALITY_PREFIXES ? passed & ~(AstPrefixes)CAUSALITY_PREFIXES : passed;
    }
    if (prefixes & AST_PREFIX_CONSTANT)
        return prefixes & ~(AstPrefixes)(AST_PREFIX_PARAMETER | AST_PREFIX_DISCRETE);
    return prefixes & AST_PREFIX_PARAMETER ? prefixes & ~(AstPrefixes)AST_PREFIX_DISCRETE
                                           : prefixes;
}

const Layer *binding_layer(const Instance *instance)
{
    for (const Layer *layer = instance->state->layers; layer; layer = layer->inner)
        if (layer->change->value || layer->change->breaks_value)
            return layer->change->value ? layer : NULL;
    return NULL;
}

static void settle_binding(Tree *tree, Instance *instance)
{
    const Layer *layer = binding_layer(instance);
    if (layer)
        instance->state->contents.binding =
            (Binding){.value = {layer->change->value, layer->scope},
                      .selectors = instance->kind == INSTANCE_ELEMENT
                                       ? layer_selectors(tree, layer, instance, 0)
                                       : layer->selectors,
                      .span = layer->change->span};
}

static void take_from_type(Contents *contents, Instance *type)
{
    const Contents *source = &type->state->contents;
    *contents = (Contents){.basis = source->basis,
                           .restriction = source->restriction,
                           .class_prefixes = source->class_prefixes,
                           .prefixes = source->prefixes,
                           .type = type,
                           .dimensions = source->dimensions,
                           .literals = source->literals};
}

static void open_composite(Tree *tree, Instance *instance, const Instance *array)
{
    Instance *type = instance->state->contents.type;
    uint32_t own_rank =
        array->state->contents.dimensions.count - type->state->contents.dimensions.count;
    if (scopes_build(tree, instance, type, own_rank) && instance == array)
        check_modifiers(tree, instance);
}

static void open_component(Tree *tree, Instance *component, DiagMark mark)
{
    State *state = component->state;
    Instance *type = component->parent ? scope_lookup_class(tree, component->scope,
                                                            &component->declaration->component.type)
                                       : state->contents.type;
    if (!type || !instance_open(tree, type))
        return;
    take_from_type(&state->contents, type);
    if (component->parent) {
        settle_shape(tree, component);
        state->contents.prefixes = all_prefixes(component);
        settle_binding(tree, component);
        check_component(tree, component);
    }
    if (diag_failed_since(tree->diags, mark))
        return;
    if (state->contents.dimensions.count > LIMIT_RANK) {
        diag_error(tree->diags, component->span, "'%s' has %u dimensions, and the limit is %d",
                   component->name->text, state->contents.dimensions.count, LIMIT_RANK);
    } else if (state->contents.basis != BASIS_COMPOSITE) {
        state->scope = type->state->scope;
        attributes_settle(tree, component);
    } else if (check_nesting(tree, component)) {
        open_composite(tree, component, component);
    }
}

static void open_element(Tree *tree, Instance *element)
{
    Contents *contents = &element->state->contents;
    const Contents *array = &element->parent->state->contents;
    take_from_type(contents, array->type);
    contents->prefixes = array->prefixes;
    contents->dimensions = (ScopedExprList){0};
    settle_binding(tree, element);
    open_composite(tree, element, element->parent);
}

/* Opening */

/* Names can be looked up in an instance while it is opened: a package may extend its own member. */
bool instance_open(Tree *tree, Instance *instance)
{
    State *state = instance->state;
    if (state->stage != STAGE_MADE && state->scope)
        return true;
    if (state->stage == STAGE_OPENING || tree->opening == LIMIT_NESTING) {
        diag_error(tree->diags, instance->span,
                   state->stage == STAGE_OPENING
                       ? "'%s' is defined in terms of itself"
                       : "'%s' lies at the end of too long a chain of definitions",
                   instance->name->text);
        return false;
    }

    DiagMark mark = diag_mark(tree->diags);
    state->stage = STAGE_OPENING;
    tree->opening++;
    if (instance->kind == INSTANCE_CLASS)
        open_class(tree, instance, mark);
    else if (instance->kind == INSTANCE_COMPONENT)
        open_component(tree, instance, mark);
    else
        open_element(tree, instance);
    state->stage = STAGE_OPENED;
    if (!diag_failed_since(tree->diags, mark))
        check_replacement(tree, instance);
    tree->opening--;

    if (!diag_failed_since(tree->diags, mark))
        return true;
    state->stage = STAGE_MADE;
    state->scope = NULL;
    return false;
}

Scope *instance_scope(Tree *tree, Instance *instance)
{
    return instance_open(tree, instance) ? instance->state->scope : NULL;
}
