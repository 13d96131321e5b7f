/* Resolves the names in a class that is being converted.
 *
 * This is a simplified form of Modelica's lookup (specification, 5.3). The first part of a name is
 * looked for in each enclosing class, among its own and inherited elements and then its imports,
 * and last at the top level. Each further part is looked for in what the previous part gave. The
 * tree of rules stands in for the old library, so a lookup that leaves the user's classes continues
 * there. Modifiers that redeclare a class are not followed. */
#include "library/conversion/resolve.h"

enum {
    /* This limits how deeply lookups nest. Only a cyclic definition reaches it. */
    MAX_DEPTH = 200
};

struct ConversionScope {
    ConversionScope *outer;
    const AstClass *class;
    PackageFolder *folder;
    Map elements; /* by name */
    AstElementList wildcards;
    ResolvedClass resolved; /* incomplete while the base classes are being looked up */
};

ConversionScope *conversion_scope(NameResolver *resolver, ConversionScope *outer,
                                  const AstClass *class, PackageFolder *folder)
{
    uint32_t index = map_get(&resolver->scopes_by_class, (uintptr_t) class);
    if (index != NO_INDEX)
        return resolver->scopes.items[index];
    parse_deferred(&resolver->library->parser, class);
    ConversionScope *scope = ARENA_NEW(resolver->arena, ConversionScope);
    *scope = (ConversionScope){.outer = outer, .class = class, .folder = folder};
    for (uint32_t i = 0; i < class->elements.count; i++) {
        const AstElement *element = class->elements.items[i];
        if (element->name)
            map_put(resolver->arena, &scope->elements, element->name->id, i);
        else if (element->kind == AST_ELEMENT_IMPORT)
            VEC_PUSH(resolver->arena, scope->wildcards, element);
    }
    map_put(resolver->arena, &resolver->scopes_by_class, (uintptr_t) class, resolver->scopes.count);
    VEC_PUSH(resolver->arena, resolver->scopes, scope);
    return scope;
}

ConversionScope *conversion_scope_of_folder(NameResolver *resolver, PackageFolder *folder)
{
    if (!folder->parent)
        return NULL;
    const FolderEntry *entry =
        folder_entry(&resolver->library->parser, folder->parent, folder->name);
    return conversion_scope(resolver, conversion_scope_of_folder(resolver, folder->parent),
                            entry->stored.element->definition, folder);
}

static const AstElement *element_named(const ConversionScope *scope, Name name)
{
    uint32_t index = map_get(&scope->elements, name->id);
    return index == NO_INDEX ? NULL : scope->class->elements.items[index];
}

/* Appends the items of `more` that are not yet in `list`. */
#define ADD_NEW(arena, list, more)                           \
    VEC_EACH (item, more) {                                  \
        uint32_t i = 0;                                      \
        while (i < (list).count && (list).items[i] != *item) \
            i++;                                             \
        if (i == (list).count)                               \
            VEC_PUSH(arena, list, *item);                    \
    }

static void inherit(NameResolver *resolver, ConversionScope *scope, ResolvedClass base)
{
    ADD_NEW(resolver->arena, scope->resolved.classes, base.classes)
    ADD_NEW(resolver->arena, scope->resolved.rules, base.rules)
}

/* The result of looking up one part of a name. */
typedef struct {
    bool is_found;
    /* The rules belong to this very name, and not to a base class of one of the user's classes. */
    bool is_old;
    ResolvedClass resolved;
} ResolvedPart;

static ResolvedPart find_in_rules(NameResolver *resolver, ResolvedClass owner, Name name)
{
    ResolvedPart part = {0};
    VEC_EACH (rule, owner.rules)
        if (rule_member(*rule, name))
            VEC_PUSH(resolver->arena, part.resolved.rules, rule_member(*rule, name));
    part.is_found = part.is_old = part.resolved.rules.count > 0;
    return part;
}

static ResolvedPart find_in_folder(NameResolver *resolver, ConversionScope *outer,
                                   PackageFolder *folder, Name name)
{
    const FolderEntry *entry = library_entry_quietly(resolver->library, folder, name);
    if (!entry)
        return (ResolvedPart){0};
    ConversionScope *scope =
        conversion_scope(resolver, outer, entry->stored.element->definition, entry->stored.folder);
    return (ResolvedPart){.is_found = true, .resolved = resolve_class(resolver, scope)};
}

static ResolvedPart find_in_class(NameResolver *resolver, ConversionScope *scope, Name name)
{
    const AstElement *element = element_named(scope, name);
    if (!element || element->kind == AST_ELEMENT_IMPORT)
        return scope->folder ? find_in_folder(resolver, scope, scope->folder, name)
                             : (ResolvedPart){0};
    return (ResolvedPart){
        .is_found = true,
        .resolved = element->kind == AST_ELEMENT_CLASS
                        ? resolve_class(resolver, conversion_scope(resolver, scope,
                                                                   element->definition, NULL))
                        : resolve_name(resolver, scope, &element->component.type).resolved};
}

/* Looks for a member of `owner`, and skips the first `skipped` of its classes. */
static ResolvedPart find_member(NameResolver *resolver, ResolvedClass owner, Name name,
                                uint32_t skipped)
{
    for (uint32_t i = skipped; i < owner.classes.count; i++) {
        ResolvedPart part = find_in_class(resolver, owner.classes.items[i], name);
        if (part.is_found)
            return part;
    }
    return find_in_rules(resolver, owner, name);
}

ResolvedClass resolve_class(NameResolver *resolver, ConversionScope *scope)
{
    const AstClass *class = scope->class;
    if (scope->resolved.classes.count || resolver->depth > MAX_DEPTH)
        return scope->resolved;
    resolver->depth++;
    VEC_PUSH(resolver->arena, scope->resolved.classes, scope);
    if (class->form == AST_CLASS_SHORT)
        inherit(resolver, scope, resolve_name(resolver, scope->outer, &class->base.type).resolved);
    if (class->form == AST_CLASS_EXTENDING && scope->outer)
        inherit(
            resolver, scope,
            find_member(resolver, resolve_class(resolver, scope->outer), class->name, 1).resolved);
    VEC_EACH (element, class->elements)
        if ((*element)->kind == AST_ELEMENT_EXTENDS)
            inherit(resolver, scope,
                    resolve_name(resolver, scope, &(*element)->base.type).resolved);
    resolver->depth--;
    return scope->resolved;
}

/* The import clause is converted itself, so a name that is found through it needs no rule for its
 * first part. */
static ResolvedPart find_by_import(NameResolver *resolver, const ConversionScope *scope, Name name)
{
    const AstElement *import = element_named(scope, name);
    if (import)
        return (ResolvedPart){.is_found = true,
                              .resolved =
                                  resolve_name(resolver, NULL, &import->import.path).resolved};
    ResolvedPart part = {0};
    VEC_EACH (wildcard, scope->wildcards)
        if (!part.is_found)
            part = find_member(resolver,
                               resolve_name(resolver, NULL, &(*wildcard)->import.path).resolved,
                               name, 0);
    return part;
}

static ResolvedPart find_first_part(NameResolver *resolver, ConversionScope *scope, Name name)
{
    for (; scope; scope = scope->outer) {
        ResolvedPart part = find_member(resolver, resolve_class(resolver, scope), name, 0);
        if (!part.is_found)
            part = find_by_import(resolver, scope, name);
        if (part.is_found)
            return part;
    }
    ResolvedPart part =
        find_in_rules(resolver, (ResolvedClass){.rules = {&resolver->root, 1, 1}}, name);
    return part.is_found ? part : find_in_folder(resolver, NULL, &resolver->library->top, name);
}

static void record_matches(ResolvedPath *resolution, uint32_t length)
{
    VEC_EACH (rule, resolution->resolved.rules) {
        RuleMatch match = {*rule, length};
        if ((*rule)->new_class.count)
            resolution->class = match;
        else if ((*rule)->message)
            resolution->message = match;
        if ((*rule)->new_element.count && (*rule)->element_length <= length)
            resolution->element = match;
    }
}

/* Resolves the remaining parts of a path, given the result for its first part. */
static ResolvedPath resolve_remaining_parts(NameResolver *resolver, ResolvedClass owner,
                                            ResolvedPart part, const AstPath *path)
{
    ResolvedPath resolution = {.owner = owner};
    for (uint32_t length = 1;; length++) {
        resolution.resolved = part.resolved;
        if (part.is_old)
            record_matches(&resolution, length);
        if (length == path->parts.count)
            return resolution;
        resolution.owner = resolution.resolved;
        part = find_member(resolver, resolution.owner, path->parts.items[length].name, 0);
    }
}

ResolvedPath resolve_name(NameResolver *resolver, ConversionScope *scope, const AstPath *path)
{
    if (!path->parts.count || resolver->depth > MAX_DEPTH)
        return (ResolvedPath){0};
    resolver->depth++;
    ResolvedPart part =
        find_first_part(resolver, path->global ? NULL : scope, path->parts.items[0].name);
    ResolvedPath resolution = resolve_remaining_parts(resolver, (ResolvedClass){0}, part, path);
    resolver->depth--;
    return resolution;
}

ResolvedPath resolve_member(NameResolver *resolver, ResolvedClass owner, const AstPath *path)
{
    ResolvedPart part = find_member(resolver, owner, path->parts.items[0].name, 0);
    ResolvedPath resolution = resolve_remaining_parts(resolver, owner, part, path);
    resolution.class = (RuleMatch){0};
    return resolution;
}
