#include "library/conversion/meaning.h"

enum {
    MAX_DEPTH = 200 /* of names that lead to names; only a cycle goes deeper */
};

struct Place {
    Place *outer;
    const AstClass *class;
    Folder *folder;
    Map elements; /* by name */
    AstElementList wildcards;
    Meaning meaning; /* as far as it is known, while the bases are looked up */
};

Place *place_of(Lookup *lookup, Place *outer, const AstClass *class, Folder *folder)
{
    uint32_t index = map_get(&lookup->places_by_class, (uintptr_t) class);
    if (index != NO_INDEX)
        return lookup->places.items[index];
    Place *place = ARENA_NEW(lookup->arena, Place);
    *place = (Place){.outer = outer, .class = class, .folder = folder};
    for (uint32_t i = 0; i < class->elements.count; i++) {
        const AstElement *element = class->elements.items[i];
        if (element->name)
            map_put(lookup->arena, &place->elements, element->name->id, i);
        else if (element->kind == AST_ELEMENT_IMPORT)
            VEC_PUSH(lookup->arena, place->wildcards, element);
    }
    map_put(lookup->arena, &lookup->places_by_class, (uintptr_t) class, lookup->places.count);
    VEC_PUSH(lookup->arena, lookup->places, place);
    return place;
}

Place *place_of_folder(Lookup *lookup, Folder *folder)
{
    if (!folder->parent)
        return NULL;
    const Entry *entry = folder_entry(&lookup->library->parser, folder->parent, folder->name);
    return place_of(lookup, place_of_folder(lookup, folder->parent),
                    entry->stored.element->definition, folder);
}

static const AstElement *element_named(const Place *place, Name name)
{
    uint32_t index = map_get(&place->elements, name->id);
    return index == NO_INDEX ? NULL : place->class->elements.items[index];
}

#define ADD_NEW(arena, list, more)                           \
    VEC_EACH (item, more) {                                  \
        uint32_t i = 0;                                      \
        while (i < (list).count && (list).items[i] != *item) \
            i++;                                             \
        if (i == (list).count)                               \
            VEC_PUSH(arena, list, *item);                    \
    }

static void inherit(Lookup *lookup, Place *place, Meaning base)
{
    ADD_NEW(lookup->arena, place->meaning.classes, base.classes)
    ADD_NEW(lookup->arena, place->meaning.rules, base.rules)
}

/* One step of a path: what it has reached, and by which rules. */
typedef struct {
    bool is_found;
    bool is_old; /* the rules are those of this very name, and not of a base of the user's class */
    Meaning meaning;
} Step;

static Step step_in_rules(Lookup *lookup, Meaning owner, Name name)
{
    Step step = {0};
    VEC_EACH (rule, owner.rules)
        if (rule_member(*rule, name))
            VEC_PUSH(lookup->arena, step.meaning.rules, rule_member(*rule, name));
    step.is_found = step.is_old = step.meaning.rules.count > 0;
    return step;
}

static Step step_to_file(Lookup *lookup, Place *outer, Folder *folder, Name name)
{
    const Entry *entry = library_entry_if_sound(lookup->library, folder, name);
    if (!entry)
        return (Step){0};
    Place *place = place_of(lookup, outer, entry->stored.element->definition, entry->stored.folder);
    return (Step){.is_found = true, .meaning = place_meaning(lookup, place)};
}

static Step step_in_class(Lookup *lookup, Place *place, Name name)
{
    const AstElement *element = element_named(place, name);
    if (!element || element->kind == AST_ELEMENT_IMPORT)
        return place->folder ? step_to_file(lookup, place, place->folder, name) : (Step){0};
    return (Step){
        .is_found = true,
        .meaning = element->kind == AST_ELEMENT_CLASS
                       ? place_meaning(lookup, place_of(lookup, place, element->definition, NULL))
                       : follow_name(lookup, place, &element->component.type).meaning};
}

/* Passes over the first `skipped` of the owner's classes. */
static Step step_to_member(Lookup *lookup, Meaning owner, Name name, uint32_t skipped)
{
    for (uint32_t i = skipped; i < owner.classes.count; i++) {
        Step step = step_in_class(lookup, owner.classes.items[i], name);
        if (step.is_found)
            return step;
    }
    return step_in_rules(lookup, owner, name);
}

Meaning place_meaning(Lookup *lookup, Place *place)
{
    const AstClass *class = place->class;
    if (place->meaning.classes.count || lookup->depth > MAX_DEPTH)
        return place->meaning;
    lookup->depth++;
    VEC_PUSH(lookup->arena, place->meaning.classes, place);
    if (class->form == AST_CLASS_SHORT)
        inherit(lookup, place, follow_name(lookup, place->outer, &class->base.type).meaning);
    if (class->form == AST_CLASS_EXTENDING && place->outer)
        inherit(
            lookup, place,
            step_to_member(lookup, place_meaning(lookup, place->outer), class->name, 1).meaning);
    VEC_EACH (element, class->elements)
        if ((*element)->kind == AST_ELEMENT_EXTENDS)
            inherit(lookup, place, follow_name(lookup, place, &(*element)->base.type).meaning);
    lookup->depth--;
    return place->meaning;
}

/* An import is converted where it stands, so the names that rely on it need no rule for that. */
static Step step_by_import(Lookup *lookup, const Place *place, Name name)
{
    const AstElement *import = element_named(place, name);
    if (import)
        return (Step){.is_found = true,
                      .meaning = follow_name(lookup, NULL, &import->import.path).meaning};
    Step step = {0};
    VEC_EACH (wildcard, place->wildcards)
        if (!step.is_found)
            step = step_to_member(
                lookup, follow_name(lookup, NULL, &(*wildcard)->import.path).meaning, name, 0);
    return step;
}

static Step first_step(Lookup *lookup, Place *place, Name name)
{
    for (; place; place = place->outer) {
        Step step = step_to_member(lookup, place_meaning(lookup, place), name, 0);
        if (!step.is_found)
            step = step_by_import(lookup, place, name);
        if (step.is_found)
            return step;
    }
    Step step = step_in_rules(lookup, (Meaning){.rules = {&lookup->root, 1, 1}}, name);
    return step.is_found ? step : step_to_file(lookup, NULL, &lookup->library->top, name);
}

static void mark_rules(Trail *trail, uint32_t length)
{
    VEC_EACH (rule, trail->meaning.rules) {
        Mark mark = {*rule, length};
        if ((*rule)->new_class.count)
            trail->class = mark;
        else if ((*rule)->message)
            trail->message = mark;
        if ((*rule)->new_element.count && (*rule)->element_length <= length)
            trail->element = mark;
    }
}

static Trail walk(Lookup *lookup, Meaning owner, Step step, const AstPath *path)
{
    Trail trail = {.owner = owner};
    for (uint32_t length = 1;; length++) {
        trail.meaning = step.meaning;
        if (step.is_old)
            mark_rules(&trail, length);
        if (length == path->parts.count)
            return trail;
        trail.owner = trail.meaning;
        step = step_to_member(lookup, trail.owner, path->parts.items[length].name, 0);
    }
}

Trail follow_name(Lookup *lookup, Place *place, const AstPath *path)
{
    if (!path->parts.count || lookup->depth > MAX_DEPTH)
        return (Trail){0};
    lookup->depth++;
    Step step = first_step(lookup, path->global ? NULL : place, path->parts.items[0].name);
    Trail trail = walk(lookup, (Meaning){0}, step, path);
    lookup->depth--;
    return trail;
}

Trail follow_within(Lookup *lookup, Meaning owner, const AstPath *path)
{
    Step step = step_to_member(lookup, owner, path->parts.items[0].name, 0);
    Trail trail = walk(lookup, owner, step, path);
    trail.class = (Mark){0};
    return trail;
}
