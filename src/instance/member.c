/* Creates a member of an instance, with its modifiers and redeclarations (specification, 7.2 and
 * 7.3).
 *
 * member_create starts from the original declaration and works outwards:
 *
 *   1. It adds the modifiers of the declaration itself.
 *   2. It goes from the class that declares the member to the most derived class. In each, it
 * applies any redeclaration among the elements, and then the modifiers of the extends clause.
 *   3. It applies the modifiers of the parent component.
 *
 * Each modifier is put in front of the member's list of layers, so an outer modifier overrides an
 * inner one. A redeclaration creates a new instance, which points to the one that it replaces. The
 * rules on final and protected elements are checked at each step. */
#include "ast/walk.h"
#include "instance/node.h"

/* Layers */

const ModifierLayer *layer_add(InstanceTree *tree, ModifierLayer layer, const ModifierLayer *inner)
{
    layer.inner = inner;
    return layer.modifier ? ARENA_COPY(tree->arena, ModifierLayer, &layer, 1) : inner;
}

DiagKind layer_error_kind(const ModifierLayer *layer)
{
    return layer->is_override ? DIAG_WRONG_REQUEST : DIAG_WRONG_MODEL;
}

/* This is diag_tolerate for a modifier. One from the command line is never tolerated. */
static bool layer_tolerate(InstanceTree *tree, const ModifierLayer *layer, Span span,
                           const char *text)
{
    if (!layer->is_override)
        return diag_tolerate(tree->diags, span, "%s", text);
    diag_report(tree->diags, layer_error_kind(layer), span, "%s", text);
    return false;
}

static SelectorList copy_selectors(InstanceTree *tree, SelectorList selectors, uint32_t more)
{
    SelectorList copy = {ARENA_ARRAY(tree->arena, Selector, selectors.count + more), 0,
                         selectors.count + more};
    VEC_EACH (selector, selectors)
        copy.items[copy.count++] = *selector;
    return copy;
}

/* A modifier of an array is split among its elements (7.2.5), which these selectors record. */
SelectorList layer_selectors(InstanceTree *tree, const ModifierLayer *layer,
                             const Instance *instance, uint32_t outer_rank)
{
    const ElementPosition *position = instance->state->position;
    const Instance *array = instance->kind == INSTANCE_ELEMENT ? instance->parent : instance;
    uint32_t rank = array->state->contents.dimensions.count;
    if (rank <= outer_rank)
        return layer->selectors;
    SelectorList selectors = copy_selectors(tree, layer->selectors, rank - outer_rank);
    for (uint32_t i = outer_rank; i < rank; i++)
        selectors.items[selectors.count++] = position ? (Selector){.kind = SELECT_INDEX,
                                                                   .index = position->subscripts[i],
                                                                   .array = instance->parent,
                                                                   .dimension = i}
                                                      : (Selector){.kind = SELECT_EVERY};
    return selectors;
}

/* Returns the layers that remain when the declaration is replaced, as constraining ones. */
static const ModifierLayer *surviving_layers(InstanceTree *tree, const ModifierLayer *layers)
{
    if (!layers)
        return NULL;
    const ModifierLayer *inner = surviving_layers(tree, layers->inner);
    if (!layers->survives_redeclaration)
        return inner;
    ModifierLayer layer = *layers;
    layer.is_constraining = true;
    return layer_add(tree, layer, inner);
}

/* Declarations */

static const AstModification *declared_modification(InstanceTree *tree, const AstElement *element)
{
    if (element->kind == AST_ELEMENT_COMPONENT)
        return parse_modification_of(library_parser(tree->library), element);
    return class_is_short(element->definition) ? element->definition->base.modification : NULL;
}

/* Adds the modifiers of the member's constraining clause and of its declaration. If there is no
 * constraining clause, the original declaration serves as one, so its modifiers survive a
 * redeclaration (7.3.2). */
static void add_declared_layers(InstanceTree *tree, Instance *member, SelectorList selectors,
                                const ModifierLayer *inner)
{
    const AstElement *element = member->declaration;
    ModifierLayer layer = {.scope = member->scope,
                           .selectors = selectors,
                           .modifies_base = member->kind == INSTANCE_CLASS};
    if (element->constraint) {
        layer.modifier = modifier_of(&tree->cache, element->constraint->modification);
        layer.survives_redeclaration = layer.is_constraining = true;
        inner = layer_add(tree, layer, inner);
    }
    layer.is_constraining = false;
    layer.modifier = modifier_of(&tree->cache, declared_modification(tree, element));
    layer.survives_redeclaration = !element->constraint && !member->state->replaced;
    member->state->layers = layer_add(tree, layer, inner);
}

static void check_name(InstanceTree *tree, const Instance *member)
{
    const Instance *predefined = predefined_class(tree, member->name);
    if (predefined && predefined->state->contents.underlying <= UNDERLYING_STRING)
        diag_error(tree->diags, member->span,
                   "'%s' is a predefined type, and nothing else may have its name",
                   member->name->text);
}

static bool may_modify(InstanceTree *tree, const Instance *member, const ModifierLayer *layer,
                       Span span, const char *verb)
{
    if (member->is_final) {
        const ModifierLayer *last = member->state->layers;
        diag_report(tree->diags, layer_error_kind(layer), span, "'%s' is final, and cannot be %s",
                    member->name->text, verb);
        diag_note(tree->diags,
                  last && last->modifier->is_final ? last->modifier->span : member->span,
                  "it is made final here");
        return false;
    }
    if (!member->is_protected || layer->modifies_base)
        return true;
    bool is_accepted = layer_tolerate(
        tree, layer, span,
        text_format(tree->arena, "'%s' is protected, and cannot be %s from outside its class",
                    member->name->text, verb));
    diag_note(tree->diags, member->span, "it is declared here");
    return is_accepted;
}

/* Returns whether the modifier only gives a final member the value that it already has. The two are
 * compared by their text, so they must be literals. */
static bool repeats_final_value(InstanceTree *tree, const Instance *member,
                                const Modifier *modifier)
{
    const ModifierLayer *old = member->is_final ? binding_layer(member) : NULL;
    const AstExpr *value = modifier->value;
    if (!old || !value || modifier->members.count || value->kind > AST_STRING ||
        !spans_have_same_text(old->modifier->value->span, value->span))
        return false;
    diag_tolerate(tree->diags, modifier->name_span, "'%s' is final, and cannot be modified",
                  member->name->text);
    return true;
}

/* Redeclarations (7.3) */

bool is_replaceable(const Instance *instance)
{
    return instance->state->prefixes & AST_PREFIX_REPLACEABLE || instance->state->is_provisional;
}

static bool may_redeclare(InstanceTree *tree, const Instance *old, const AstElement *element)
{
    bool is_class = old->kind == INSTANCE_CLASS, is_accepted = false;
    const char *name = old->name->text;
    if (is_class != (element->kind == AST_ELEMENT_CLASS))
        diag_error(tree->diags, element->name_span,
                   "'%s' is a %s, and cannot be redeclared as a %s", name,
                   is_class ? "class" : "component", is_class ? "component" : "class");
    else if (!is_class && element->component.condition)
        diag_error(tree->diags, element->component.condition->span,
                   "the redeclaration of '%s' cannot have a condition", name);
    else if (is_class && !is_replaceable(old))
        is_accepted = diag_tolerate(tree->diags, element->name_span,
                                    "'%s' is not replaceable, and cannot be redeclared", name);
    else if (old->state->prefixes & AST_PREFIX_CONSTANT)
        is_accepted = diag_tolerate(tree->diags, element->name_span,
                                    "'%s' is a constant, and cannot be redeclared", name);
    else
        return true;
    diag_note(tree->diags, old->span, "it is declared here");
    return is_accepted;
}

/* Returns the prefixes that a redeclaration takes over from the old declaration. It keeps each
 * group of prefixes for which it has none of its own. */
static AstPrefixes kept_prefixes(AstPrefixes old, AstPrefixes added)
{
    static const AstPrefixes groups[] = {INNER_OUTER_PREFIXES, FLOW_PREFIXES, VARIABILITY_PREFIXES,
                                         CAUSALITY_PREFIXES};
    AstPrefixes kept = old & (AST_PREFIX_PROTECTED | AST_PREFIX_EVENT | AST_PREFIX_DYNAMIC);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (!(added & groups[i]))
            kept |= old & groups[i];
    return kept;
}

static Instance *redeclare(InstanceTree *tree, Instance *old, const AstElement *element,
                           const ModifierLayer *layer, SelectorList selectors)
{
    if (!may_modify(tree, old, layer, element->name_span, "redeclared") ||
        !may_redeclare(tree, old, element))
        return old;
    Instance *member =
        node_declare(tree, old->parent, (ScopedElement){element, layer->scope, NULL});
    member->is_protected = old->is_protected;
    member->state->prefixes |= kept_prefixes(old->state->prefixes, element->prefixes);
    member->state->replaced = old;
    member->state->is_provisional = layer->is_constraining && is_replaceable(old);

    /* A class that extends the class it replaces inherits that class's modifiers, so they are not
     * added again. */
    bool extends =
        member->kind == INSTANCE_CLASS && element->definition->form == AST_CLASS_EXTENDING;
    add_declared_layers(tree, member, selectors,
                        extends ? NULL : surviving_layers(tree, old->state->layers));
    return member;
}

static Instance *redeclare_by_element(InstanceTree *tree, Instance *old, Scope *scope)
{
    const AstElement *element = scope_own_element(scope, old->name);
    if (!element || !element_redeclares(element))
        return old;
    if (old->is_protected != ((element->prefixes & AST_PREFIX_PROTECTED) != 0)) {
        diag_tolerate(tree->diags, element->name_span, "'%s' is %s, and must be redeclared as such",
                      old->name->text, old->is_protected ? "protected" : "public");
        diag_note(tree->diags, old->span, "it is declared here");
    }
    return redeclare(tree, old, element, &(ModifierLayer){.scope = scope, .modifies_base = true},
                     (SelectorList){0});
}

/* Modifiers (7.2) */

static Instance *modify(InstanceTree *tree, Instance *member, const ModifierLayer *outer,
                        uint32_t outer_rank)
{
    const Modifier *modifier =
        outer->is_field ? NULL : modifier_member(outer->modifier, member->name);
    if (!modifier || (!outer->is_override && repeats_final_value(tree, member, modifier)))
        return member;
    if (modifier->redeclaration) {
        SelectorList selectors = {0};
        if (!modifier->is_each && member->kind != INSTANCE_CLASS)
            selectors =
                copy_selectors(tree, layer_selectors(tree, outer, member->parent, outer_rank), 0);
        VEC_EACH (selector, selectors)
            selector->place = AROUND_REDECLARATION;
        member = redeclare(tree, member, modifier->redeclaration, outer, selectors);
    }
    if ((modifier->value || modifier->breaks_value || modifier->members.count) &&
        may_modify(tree, member, outer, modifier->name_span, "modified")) {
        ModifierLayer layer = {.modifier = modifier,
                               .scope = outer->scope,
                               .is_override = outer->is_override,
                               .survives_redeclaration = true,
                               .is_constraining = outer->is_constraining};
        if (!modifier->is_each)
            layer.selectors = layer_selectors(tree, outer, member->parent, outer_rank);
        member->state->layers = layer_add(tree, layer, member->state->layers);
    }
    member->is_final |= modifier->is_final;
    return member;
}

/* Returns whether a field ignores the binding of its record. A final field has the same value in
 * every record of its class. A constant may have another in a derived record, so it keeps its own
 * only if the record is a variable that is computed, which could not give it a constant. */
static bool keeps_own_value(const Instance *field, const AstExpr *record)
{
    AstPrefixes around = field->parent->state->contents.prefixes;
    bool is_computed = !(around & AST_PREFIX_PARAMETER) && record->kind != AST_REFERENCE;
    bool is_fixed =
        field->is_final || (field->state->prefixes & AST_PREFIX_CONSTANT && is_computed);
    if (!is_fixed || around & AST_PREFIX_CONSTANT)
        return false;
    for (const ModifierLayer *layer = field->state->layers; layer; layer = layer->inner)
        if (layer->modifier->value)
            return true;
    return false;
}

/* Gives a field its part of the record's binding: `Point a = b` binds a.x to b.x. */
static void bind_as_field(InstanceTree *tree, Instance *field, const ModifierLayer *outer)
{
    if (field->kind == INSTANCE_CLASS || keeps_own_value(field, outer->modifier->value))
        return;
    ModifierLayer layer = {.modifier = outer->modifier,
                           .scope = outer->scope,
                           .is_field = true,
                           .survives_redeclaration = true};
    layer.selectors = copy_selectors(tree, layer_selectors(tree, outer, field->parent, 0), 1);
    for (uint32_t i = outer->selectors.count; i < layer.selectors.count; i++)
        layer.selectors.items[i].place = WITHIN_MODIFIED;
    layer.selectors.items[layer.selectors.count++] =
        (Selector){.kind = SELECT_FIELD, .field = field->name};
    field->state->layers = layer_add(tree, layer, field->state->layers);
}

/* Applies a list of layers to a member, from the innermost to the outermost. `is_bound` is true if
 * a layer further out has already given the whole parent a value, or if the parent is not bound
 * field by field. */
static Instance *apply_layers(InstanceTree *tree, Instance *member, const ModifierLayer *layer,
                              uint32_t outer_rank, bool is_bound)
{
    if (!layer)
        return member;
    const Modifier *modifier = layer->modifier;
    bool binds = modifier->value || modifier->breaks_value;
    member = apply_layers(tree, member, layer->inner, outer_rank, is_bound || binds);
    member = modify(tree, member, layer, outer_rank);
    if (modifier->value && !is_bound)
        bind_as_field(tree, member, layer);
    return member;
}

Instance *member_create(InstanceTree *tree, ScopedElement declared)
{
    Instance *parent = declared.scope ? declared.scope->instance : NULL;
    Instance *member = node_declare(tree, parent, declared);
    check_name(tree, member);
    add_declared_layers(tree, member, (SelectorList){0}, NULL);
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

Instance *instance_member(InstanceTree *tree, Instance *instance, Name name)
{
    if (!instance_expand(tree, instance))
        return NULL;
    Scope *scope = instance->state->scope;
    Instance *member = tree_cached_member(tree, &scope->members, name);
    if (member)
        return member;
    ScopedElement declared = scope_find_declaration(tree, scope, name);
    if (!declared.element)
        return NULL;
    DiagMark mark = diag_mark(tree->diags);
    member = member_create(tree, declared);
    if (!diag_failed_since(tree->diags, mark))
        tree_cache_member(tree, &scope->members, name, member);
    return member;
}

Instance *instance_member_called(InstanceTree *tree, Instance *instance, const char *name)
{
    return instance_member(tree, instance, name_of(tree->names, name));
}

/* Checking that the names in a modifier or a break (7.4) exist */

typedef struct {
    AstSearch search;
    const AstClause *wanted;
} ConnectionSearch;

static bool is_wanted_connection(const AstSearch *search, const AstClause *clause)
{
    return clause->kind == AST_CLAUSE_CONNECT &&
           connections_have_same_ends(clause, ((const ConnectionSearch *)search)->wanted);
}

static void check_break(InstanceTree *tree, Scope *base, const AstArgument *argument)
{
    const char *class = base->definition->name->text;
    if (argument->kind == AST_ARGUMENT_BREAK) {
        Name name = argument->name.parts.items[0].name;
        const AstElement *element = scope_find_declaration(tree, base, name).element;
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

static void check_names(InstanceTree *tree, Scope *scope, const ModifierLayer *layer)
{
    for (; layer; layer = layer->inner) {
        if (layer->is_field)
            continue;
        VEC_EACH (member, layer->modifier->members) {
            const Modifier *modifier = *member;
            if (scope_find_declaration(tree, scope, modifier->name).element)
                continue;
            diag_report(tree->diags, layer_error_kind(layer), modifier->name_span,
                        "'%s' has no '%s' to %s", scope->definition->name->text,
                        modifier->name->text,
                        modifier->redeclaration ? "redeclare"
                        : layer->is_override    ? "set"
                                                : "modify");
            Nearest nearest = {.wanted = modifier->name->text};
            scope_offer_members(tree, scope, &nearest);
            diag_suggest(tree->diags, &nearest);
        }
    }
}

/* For a component, only its own modifiers are checked. Those inside its class were checked when the
 * class was expanded. */
void check_modifiers(InstanceTree *tree, Instance *instance)
{
    Scope *own = instance->state->scope;
    if (instance->kind != INSTANCE_CLASS) {
        check_names(tree, own, instance->state->layers);
        return;
    }
    const ModifierLayer *binding = binding_layer(instance);
    if (binding)
        diag_report(tree->diags, layer_error_kind(binding), binding->modifier->span,
                    "'%s' is a class, and cannot be given a value", instance->name->text);
    if (instance->state->contents.underlying != UNDERLYING_COMPOSITE)
        return; /* The modifiers name attributes, which attribute.c checks. */
    for (Scope *scope = own; scope; scope = scope_next(scope, own)) {
        check_names(tree, scope, scope->layers);
        if (scope->clause)
            VEC_EACH (argument, scope->clause->breaks)
                check_break(tree, scope, *argument);
    }
}
