/* Making a member: its declaration, then all that modifies or redeclares it, from the inside out.
 */
#include "instance/node.h"

/* Layers */

const Layer *layer_add(Tree *tree, Layer layer, const Layer *inner)
{
    layer.inner = inner;
    return layer.change ? ARENA_COPY(tree->arena, Layer, &layer, 1) : inner;
}

DiagKind layer_fault(const Layer *layer)
{
    return layer->is_request ? DIAG_WRONG_REQUEST : DIAG_WRONG_MODEL;
}

static SelectorList with_room(Tree *tree, SelectorList selectors, uint32_t more)
{
    SelectorList copy = {ARENA_ARRAY(tree->arena, Selector, selectors.count + more), 0,
                         selectors.count + more};
    VEC_EACH (selector, selectors)
        copy.items[copy.count++] = *selector;
    return copy;
}

/* The layer's selectors, and one more for each dimension of the instance that the layer sees. */
SelectorList layer_selectors(Tree *tree, const Layer *layer, const Instance *instance,
                             uint32_t outer_rank)
{
    const Position *position = instance->state->position;
    const Instance *array = instance->kind == INSTANCE_ELEMENT ? instance->parent : instance;
    uint32_t rank = array->state->contents.dimensions.count;
    if (rank <= outer_rank)
        return layer->selectors;
    SelectorList selectors = with_room(tree, layer->selectors, rank - outer_rank);
    for (uint32_t i = outer_rank; i < rank; i++)
        selectors.items[selectors.count++] = position ? (Selector){.kind = SELECT_INDEX,
                                                                   .index = position->subscripts[i],
                                                                   .array = instance->parent,
                                                                   .dimension = i}
                                                      : (Selector){.kind = SELECT_EVERY};
    return selectors;
}

static const Layer *outlasting(Tree *tree, const Layer *layers)
{
    if (!layers)
        return NULL;
    const Layer *inner = outlasting(tree, layers->inner);
    if (!layers->outlasts)
        return inner;
    return inner == layers->inner ? layers : layer_add(tree, *layers, inner);
}

/* Declarations */

static const AstModification *declared_modification(const AstElement *element)
{
    if (element->kind == AST_ELEMENT_COMPONENT)
        return element->component.modification;
    return class_is_short(element->definition) ? element->definition->base.modification : NULL;
}

static void add_declared_layers(Tree *tree, Instance *member, const Layer *inner)
{
    const AstElement *element = member->declaration;
    Layer layer = {.scope = member->scope, .is_on_base = member->kind == INSTANCE_CLASS};
    if (element->constraint) {
        layer.change = change_of(&tree->outlines, element->constraint->modification);
        layer.outlasts = true;
        inner = layer_add(tree, layer, inner);
    }
    layer.change = change_of(&tree->outlines, declared_modification(element));
    layer.outlasts = !element->constraint && !member->state->replaced;
    member->state->layers = layer_add(tree, layer, inner);
}

static void check_name(Tree *tree, const Instance *member)
{
    const Instance *predefined = predefined_class(tree, member->name);
    if (predefined && predefined->state->contents.basis <= BASIS_STRING)
        diag_error(tree->diags, member->span,
                   "'%s' is a predefined type, and nothing else may have its name",
                   member->name->text);
}

static bool may_change(Tree *tree, const Instance *member, const Layer *layer, Span span,
                       const char *verb)
{
    if (member->is_final) {
        const Layer *last = member->state->layers;
        diag_report(tree->diags, layer_fault(layer), span, "'%s' is final, and cannot be %s",
                    member->name->text, verb);
        diag_note(tree->diags, last && last->change->is_final ? last->change->span : member->span,
                  "it is made final here");
        return false;
    }
    if (member->is_protected && !layer->is_on_base) {
        diag_report(tree->diags, layer_fault(layer), span,
                    "'%s' is protected, and cannot be %s from outside its class",
                    member->name->text, verb);
        diag_note(tree->diags, member->span, "it is declared here");
        return false;
    }
    return true;
}

/* Redeclarations (7.3) */

static bool may_redeclare(Tree *tree, const Instance *old, const AstElement *element)
{
    bool is_class = old->kind == INSTANCE_CLASS;
    const char *name = old->name->text;
    if (is_class != (element->kind == AST_ELEMENT_CLASS))
        diag_error(tree->diags, element->name_span,
                   "'%s' is a %s, and cannot be redeclared as a %s", name,
                   is_class ? "class" : "component", is_class ? "component" : "class");
    else if (is_class && !(old->state->prefixes & AST_PREFIX_REPLACEABLE))
        diag_error(tree->diags, element->name_span,
                   "'%s' is not replaceable, and cannot be redeclared", name);
    else if (old->state->prefixes & AST_PREFIX_CONSTANT)
        diag_error(tree->diags, element->name_span, "'%s' is a constant, and cannot be redeclared",
                   name);
    else if (!is_class && element->component.condition)
        diag_error(tree->diags, element->component.condition->span,
                   "the redeclaration of '%s' cannot have a condition", name);
    else
        return true;
    diag_note(tree->diags, old->span, "it is declared here");
    return false;
}

static AstPrefixes kept_prefixes(AstPrefixes old, AstPrefixes fresh)
{
    static const AstPrefixes groups[] = {INNER_OUTER_PREFIXES, FLOW_PREFIXES, VARIABILITY_PREFIXES,
                                         CAUSALITY_PREFIXES};
    AstPrefixes kept = old & (AST_PREFIX_PROTECTED | AST_PREFIX_EVENT | AST_PREFIX_DYNAMIC);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (!(fresh & groups[i]))
            kept |= old & groups[i];
    return kept;
}

static Instance *redeclare(Tree *tree, Instance *old, const AstElement *element, const Layer *layer)
{
    if (!may_change(tree, old, layer, element->name_span, "redeclared") ||
        !may_redeclare(tree, old, element))
        return old;
    Instance *member = node_declare(tree, old->parent, (Declared){element, layer->scope, NULL});
    member->is_protected = old->is_protected;
    member->state->prefixes |= kept_prefixes(old->state->prefixes, element->prefixes);
    member->state->replaced = old;

    /* A class that extends the one it replaces inherits the modifiers along with it. */
    bool extends =
        member->kind == INSTANCE_CLASS && element->definition->form == AST_CLASS_EXTENDING;
    add_declared_layers(tree, member, extends ? NULL : outlasting(tree, old->state->layers));
    return member;
}

static Instance *redeclare_by_element(Tree *tree, Instance *old, Scope *scope)
{
    const AstElement *element = scope_own_element(scope, old->name);
    if (!element || !element_redeclares(element))
        return old;
    if (old->is_protected != ((element->prefixes & AST_PREFIX_PROTECTED) != 0)) {
        diag_error(tree->diags, element->name_span, "'%s' is %s, and must be redeclared as such",
                   old->name->text, old->is_protected ? "protected" : "public");
        diag_note(tree->diags, old->span, "it is declared here");
    }
    return redeclare(tree, old, element, &(Layer){.scope = scope, .is_on_base = true});
}

/* Modifiers (7.2) */

static Instance *modify(Tree *tree, Instance *member, const Layer *outer, uint32_t outer_rank)
{
    const Change *change = outer->is_field ? NULL : change_member(outer->change, member->name);
    if (!change)
        return member;
    if (change->redeclaration)
        member = redeclare(tree, member, change->redeclaration, outer);
    if ((change->value || change->breaks_value || change->members.count) &&
        may_change(tree, member, outer, change->name_span, "modified")) {
        Layer layer = {.change = change,
                       .scope = outer->scope,
                       .is_request = outer->is_request,
                       .outlasts = true};
        if (!change->is_each)
            layer.selectors = layer_selectors(tree, outer, member->parent, outer_rank);
        member->state->layers = layer_add(tree, layer, member->state->layers);
    }
    member->is_final |= change->is_final;
    return member;
}

/* A field that cannot be set has the same value in any record of its class, and a better
 * variability by its own binding. */
static bool keeps_own_value(const Instance *field)
{
    bool is_fixed = field->is_final || field->state->prefixes & AST_PREFIX_CONSTANT;
    if (!is_fixed || field->parent->state->contents.prefixes & AST_PREFIX_CONSTANT)
        return false;
    for (const Layer *layer = field->state->layers; layer; layer = layer->inner)
        if (layer->change->value)
            return true;
    return false;
}

static void bind_as_field(Tree *tree, Instance *field, const Layer *outer)
{
    if (field->kind == INSTANCE_CLASS || keeps_own_value(field))
        return;
    Layer layer = {
        .change = outer->change, .scope = outer->scope, .is_field = true, .outlasts = true};
    layer.selectors = with_room(tree, layer_selectors(tree, outer, field->parent, 0), 1);
    layer.selectors.items[layer.selectors.count++] =
        (Selector){.kind = SELECT_FIELD, .field = field->name};
    field->state->layers = layer_add(tree, layer, field->state->layers);
}

/* `is_bound` says that a layer further out has settled the value of the whole. */
static Instance *apply_layers(Tree *tree, Instance *member, const Layer *layer, uint32_t outer_rank,
                              bool is_bound)
{
    if (!layer)
        return member;
    const Change *change = layer->change;
    bool binds = change->value || change->breaks_value;
    member = apply_layers(tree, member, layer->inner, outer_rank, is_bound || binds);
    member = modify(tree, member, layer, outer_rank);
    if (change->value && !is_bound)
        bind_as_field(tree, member, layer);
    return member;
}

Instance *member_make(Tree *tree, Declared declared)
{
    Instance *parent = declared.scope ? declared.scope->instance : NULL;
    Instance *member = node_declare(tree, parent, declared);
    check_name(tree, member);
    add_declared_layers(tree, member, NULL);
    for (Scope *scope = declared.scope; scope; scope = scope->derived) {
        if (scope != declared.scope)
            member = redeclare_by_element(tree, member, scope);
        member = apply_layers(tree, member, scope->layers, scope->outer_rank, true);
        member->is_protected |= scope->is_protected;
    }
    if (!parent)
        return member;
    if (parent->kind != INSTANCE_CLASS) {
        bool has_fields = parent->state->contents.restriction != AST_IS_FUNCTION;
        member = apply_layers(tree, member, parent->state->layers, 0, !has_fields);
    }
    member->is_final |= parent->is_final && parent->kind != INSTANCE_CLASS;
    return member;
}

Instance *instance_member(Tree *tree, Instance *instance, Name name)
{
    if (!instance_open(tree, instance))
        return NULL;
    Scope *scope = instance->state->scope;
    Instance *member = tree_recall(tree, scope->id, name);
    if (member)
        return member;
    Declared declared = scope_declares(tree, scope, name);
    if (!declared.element)
        return NULL;
    DiagMark mark = diag_mark(tree->diags);
    member = member_make(tree, declared);
    if (!diag_failed_since(tree->diags, mark))
        tree_remember(tree, scope->id, name, member);
    return member;
}

Instance *instance_member_called(Tree *tree, Instance *instance, const char *name)
{
    return instance_member(tree, instance, name_of(tree->names, name));
}
