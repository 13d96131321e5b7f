/* Inheritance (specification, 7.1).
 *
 * The elements of a base class are not copied into the derived class. Instead, an instance gets a
 * tree of scopes: the root is its own class, and each extends clause adds a child. A short class
 * definition counts as one extends clause. A name is found by searching this tree, and the path
 * from a scope to the root gives the modifiers of the extends clauses that apply to it.
 *
 * The tree is finite, because may_inherit refuses cyclic inheritance and limits its depth and
 * size. */
#include "base/limit.h"
#include "base/verify.h"
#include "instance/node.h"

typedef struct {
    InstanceTree *tree;
    Instance *instance;
    uint32_t depth;
    uint32_t count;
} ScopeBuilder;

bool class_is_short(const AstClass *definition)
{
    return definition->form == AST_CLASS_SHORT || definition->form == AST_CLASS_DERIVATIVE;
}

static Scope *scope_new(ScopeBuilder *builder, Instance *class, uint32_t outer_rank)
{
    InstanceTree *tree = builder->tree;
    Scope *scope = ARENA_NEW(tree->arena, Scope);
    *scope = (Scope){.instance = builder->instance,
                     .class = class,
                     .definition = class->state->definition,
                     .table = element_table_of(&tree->cache, class->state->definition),
                     .layers = class->state->layers,
                     .outer_rank = outer_rank};
    return scope;
}

static bool may_inherit(ScopeBuilder *builder, const Scope *derived, const Instance *base,
                        Span span)
{
    Diags *diags = builder->tree->diags;
    for (const Scope *scope = derived; scope; scope = scope->derived) {
        if (scope->class != base)
            continue;
        diag_error(diags, span, "'%s' inherits from itself", base->name->text);
        for (const Scope *step = derived; step != scope; step = step->derived)
            diag_note(diags, step->span, "through '%s'", step->class->name->text);
        return false;
    }
    if (builder->depth < LIMIT_INHERITANCE && ++builder->count < LIMIT_BASES)
        return true;
    diag_error(diags, span, "'%s' has too many base classes: the limits are %d deep and %d in all",
               builder->instance->state->scope->class->name->text, LIMIT_INHERITANCE, LIMIT_BASES);
    return false;
}

static bool add_bases(ScopeBuilder *builder, Scope *scope);

/* Adds the scope of one base class. It is linked in at `link` before its own bases are added,
 * because their names may have to be looked up through it. */
static bool add_base(ScopeBuilder *builder, Scope *derived, Scope **link, Instance *class,
                     const AstElement *clause)
{
    InstanceTree *tree = builder->tree;
    const AstClass *definition = derived->definition;
    const AstBase *base = clause ? &clause->base : &definition->base;
    Span span = base->type.parts.count ? base->type.span : definition->name_span;
    if (!class || !may_inherit(builder, derived, class, span))
        return false;

    Scope *scope = scope_new(builder, class, derived->outer_rank + definition->dimensions.count);
    scope->derived = derived;
    scope->span = span;
    scope->is_protected = clause && clause->prefixes & AST_PREFIX_PROTECTED;
    /* The modifiers of a short class are already among the layers of its declaration. */
    if (!class_is_short(definition))
        scope->clause = modifier_of(&tree->cache, base->modification);
    ModifierLayer layer = {.modifier = scope->clause, .scope = derived, .modifies_base = true};
    scope->layers = layer_add(tree, layer, scope->layers);
    *link = scope;

    builder->depth++;
    bool added = add_bases(builder, scope);
    builder->depth--;
    return added;
}

static bool add_bases(ScopeBuilder *builder, Scope *scope)
{
    InstanceTree *tree = builder->tree;
    const AstClass *definition = scope->definition;
    if (definition->has_syntax_error) {
        parse_file(library_parser(tree->library), definition->span.source); /* to report it */
        return false;
    }
    Scope **link = &scope->first_base;
    if (class_is_short(definition)) {
        Instance *base = scope_lookup_class(tree, scope->class->scope, &definition->base.type);
        return add_base(builder, scope, link, base, NULL);
    }
    if (definition->form == AST_CLASS_EXTENDING) {
        if (!scope->class->state->replaced)
            diag_error(tree->diags, definition->name_span,
                       "there is no inherited class '%s' to extend", definition->name->text);
        if (!add_base(builder, scope, link, scope->class->state->replaced, NULL))
            return false;
        link = &(*link)->next_base;
    }
    VEC_EACH (clause, scope->table->bases) {
        Instance *base = lookup_base(tree, scope, &(*clause)->base.type);
        if (!add_base(builder, scope, link, base, *clause))
            return false;
        link = &(*link)->next_base;
    }
    return true;
}

bool scopes_build(InstanceTree *tree, Instance *instance, Instance *class, uint32_t outer_rank)
{
    assert(class->kind == INSTANCE_CLASS && instance->state->stage == STAGE_EXPANDING);
    ScopeBuilder builder = {.tree = tree, .instance = instance};
    instance->state->scope = scope_new(&builder, class, outer_rank);
    return add_bases(&builder, instance->state->scope);
}

/* Queries on scopes */

Instance *scope_instance(const Scope *scope)
{
    return scope ? scope->instance : NULL;
}

Scope *scope_next(const Scope *scope, const Scope *top)
{
    if (scope->first_base)
        return scope->first_base;
    while (scope != top && !scope->next_base)
        scope = scope->derived;
    return scope == top ? NULL : scope->next_base;
}

bool scope_is_base_of(const Scope *base, const Scope *derived)
{
    while (base->derived && base->derived != derived)
        base = base->derived;
    return base->derived;
}

bool scope_inherits(const Scope *scope, const AstClass *definition)
{
    for (const Scope *base = scope; base; base = scope_next(base, scope))
        if (base->definition == definition)
            return true;
    return false;
}

const AstClass *underlying_class(const Instance *expanded)
{
    const Scope *scope = expanded->state->scope;
    while (class_is_short(scope->definition) && scope->first_base)
        scope = scope->first_base;
    return scope->definition;
}

const AstElement *scope_own_element(const Scope *scope, Name name)
{
    uint32_t index = map_get(&scope->table->named, name->id);
    return index == NO_INDEX ? NULL : scope->definition->elements.items[index];
}

static bool clause_breaks(const Scope *scope, Name name)
{
    if (scope->clause)
        VEC_EACH (argument, scope->clause->breaks)
            if ((*argument)->kind == AST_ARGUMENT_BREAK &&
                (*argument)->name.parts.items[0].name == name)
                return true;
    return false;
}

bool scope_breaks_name(const Scope *scope, Name name)
{
    for (; scope; scope = scope->derived)
        if (clause_breaks(scope, name))
            return true;
    return false;
}

ScopedElement scope_find_declaration(InstanceTree *tree, Scope *scope, Name name)
{
    PackageFolder *folder = scope->class->state->folder;
    StoredClass stored = folder ? library_find(tree->library, folder, name) : (StoredClass){0};
    if (stored.element)
        return (ScopedElement){stored.element, scope, stored.folder};

    const AstElement *own = scope_own_element(scope, name);
    if (own && !element_redeclares(own))
        return (ScopedElement){own, scope, NULL};
    for (Scope *base = scope->first_base; base; base = base->next_base) {
        ScopedElement inherited = scope_find_declaration(tree, base, name);
        if (inherited.element && !clause_breaks(base, name))
            return inherited;
    }
    return (ScopedElement){own, scope, NULL};
}

/* Connections that `break` removes (7.4) */

bool connections_have_same_ends(const AstClause *first, const AstClause *second)
{
    assert(first->kind == AST_CLAUSE_CONNECT && second->kind == AST_CLAUSE_CONNECT);
    Span left = first->pair.left->span, right = first->pair.right->span;
    return (spans_have_same_text(left, second->pair.left->span) &&
            spans_have_same_text(right, second->pair.right->span)) ||
           (spans_have_same_text(left, second->pair.right->span) &&
            spans_have_same_text(right, second->pair.left->span));
}

static bool is_hidden_end(const Scope *scope, const AstExpr *end)
{
    return end->kind == AST_REFERENCE && scope_breaks_name(scope, end->path.parts.items[0].name);
}

bool scope_drops_connection(Scope *scope, const AstClause *connection)
{
    for (const Scope *level = scope; level; level = level->derived)
        if (level->clause)
            VEC_EACH (argument, level->clause->breaks)
                if ((*argument)->kind == AST_ARGUMENT_BREAK_CONNECT &&
                    connections_have_same_ends((*argument)->connection, connection))
                    return true;
    return is_hidden_end(scope, connection->pair.left) ||
           is_hidden_end(scope, connection->pair.right);
}
