/* Builds and caches the element table of a class and the normal form of a modification. Names that
 * are declared twice, and elements that are modified twice, are detected here. */
#include "instance/tables.h"

#include <ctype.h>

/* Classes */

bool element_redeclares(const AstElement *element)
{
    return element->prefixes & AST_PREFIX_REDECLARE ||
           (element->kind == AST_ELEMENT_CLASS && element->definition->form == AST_CLASS_EXTENDING);
}

static void enter_element(TableCache *cache, Map *map, const AstClass *definition, uint32_t index)
{
    const AstElement *element = definition->elements.items[index];
    uint32_t earlier = map_get(map, element->name->id);
    if (earlier == NO_INDEX) {
        map_put(cache->arena, map, element->name->id, index);
        return;
    }
    const AstElement *first = definition->elements.items[earlier];
    bool is_import = element->kind == AST_ELEMENT_IMPORT;
    if (is_import && spans_have_same_text(element->import.path.span, first->import.path.span))
        return;
    diag_error(cache->diags, element->name_span, "'%s' is %s twice in '%s'", element->name->text,
               is_import ? "imported" : "declared", definition->name->text);
    diag_note(cache->diags, first->name_span, "the earlier one is here");
}

static void check_literals(TableCache *cache, const AstClass *definition)
{
    static const char *const attributes[] = {"quantity", "min", "max", "start", "fixed"};
    Map seen = {0};
    VEC_EACH (literal, definition->literals) {
        const char *text = literal->name->text;
        if (map_get(&seen, literal->name->id) != NO_INDEX)
            diag_error(cache->diags, literal->span, "the enumeration '%s' lists '%s' twice",
                       definition->name->text, text);
        map_put(cache->arena, &seen, literal->name->id, 0);
        for (size_t i = 0; i < COUNT_OF(attributes); i++)
            if (name_is(literal->name, attributes[i]))
                diag_error(cache->diags, literal->span,
                           "'%s' cannot be a literal, since every enumeration has an attribute "
                           "of that name",
                           text);
    }
}

static const ElementTable *make_element_table(TableCache *cache, const AstClass *definition)
{
    ElementTable *table = ARENA_NEW(cache->arena, ElementTable);
    for (uint32_t i = 0; i < definition->elements.count; i++) {
        const AstElement *element = definition->elements.items[i];
        if (element->kind == AST_ELEMENT_EXTENDS)
            VEC_PUSH(cache->arena, table->bases, element);
        else if (element->kind != AST_ELEMENT_IMPORT)
            enter_element(cache, &table->named, definition, i);
        else if (element->import.is_wildcard)
            VEC_PUSH(cache->arena, table->wildcards, element);
        else
            enter_element(cache, &table->imports, definition, i);
    }
    if (definition->form == AST_CLASS_ENUMERATION)
        check_literals(cache, definition);
    return table;
}

const ElementTable *element_table_of(TableCache *cache, const AstClass *definition)
{
    uint32_t index = map_get(&cache->by_address, (uintptr_t)definition);
    if (index != NO_INDEX)
        return cache->tables.items[index];
    DiagMark mark = diag_mark(cache->diags);
    const ElementTable *table = make_element_table(cache, definition);
    if (!diag_failed_since(cache->diags, mark)) {
        map_put(cache->arena, &cache->by_address, (uintptr_t)definition, cache->tables.count);
        VEC_PUSH(cache->arena, cache->tables, table);
    }
    return table;
}

/* Modifications */

const Modifier *modifier_member(const Modifier *modifier, Name name)
{
    uint32_t index = map_get(&modifier->by_name, name->id);
    return index == NO_INDEX ? NULL : modifier->members.items[index];
}

static Modifier *enter_member(TableCache *cache, Modifier *modifier, Name name, Span name_span,
                              Span span)
{
    uint32_t index = map_get(&modifier->by_name, name->id);
    if (index < modifier->members.count)
        return modifier->members.items[index];
    Modifier *member = ARENA_NEW(cache->arena, Modifier);
    *member = (Modifier){.name = name, .name_span = name_span, .span = span};
    map_put(cache->arena, &modifier->by_name, name->id, modifier->members.count);
    VEC_PUSH(cache->arena, modifier->members, member);
    return member;
}

static void report_twice(TableCache *cache, const Modifier *modifier, Span span)
{
    diag_error(cache->diags, span, "'%s' is modified twice", modifier->name->text);
    diag_note(cache->diags, modifier->span, "the earlier modifier is here");
}

static void add_argument(TableCache *cache, Modifier *modifier, const AstArgument *argument);

static void add_modification(TableCache *cache, Modifier *modifier,
                             const AstModification *modification, Span span)
{
    if (modification->value || modification->breaks_value) {
        if (modifier->value || modifier->breaks_value)
            report_twice(cache, modifier, span);
        modifier->value = modification->value;
        modifier->breaks_value = modification->breaks_value;
        modifier->span = span;
    }
    VEC_EACH (argument, modification->arguments)
        add_argument(cache, modifier, *argument);
}

static void add_argument(TableCache *cache, Modifier *modifier, const AstArgument *argument)
{
    const AstElement *element = argument->element;
    switch (argument->kind) {
    case AST_ARGUMENT_BREAK:
    case AST_ARGUMENT_BREAK_CONNECT:
        VEC_PUSH(cache->arena, modifier->breaks, argument);
        return;
    case AST_ARGUMENT_REDECLARE:
        modifier = enter_member(cache, modifier, element->name, element->name_span, argument->span);
        if (modifier->redeclaration)
            report_twice(cache, modifier, argument->span);
        modifier->redeclaration = element;
        break;
    case AST_ARGUMENT_MODIFY:
        VEC_EACH (part, argument->name.parts)
            modifier = enter_member(cache, modifier, part->name, part->span, argument->span);
        if (argument->modification)
            add_modification(cache, modifier, argument->modification, argument->span);
        break;
    }
    modifier->is_each |= argument->is_each;
    modifier->is_final |= argument->is_final;
}

const Modifier *modifier_of_arguments(TableCache *cache, AstArgumentList arguments)
{
    Modifier *modifier = arguments.count ? ARENA_NEW(cache->arena, Modifier) : NULL;
    VEC_EACH (argument, arguments)
        add_argument(cache, modifier, *argument);
    return modifier;
}

const Modifier *modifier_of(TableCache *cache, const AstModification *modification)
{
    if (!modification ||
        !(modification->arguments.count || modification->value || modification->breaks_value))
        return NULL;
    uint32_t index = map_get(&cache->by_address, (uintptr_t)modification);
    if (index != NO_INDEX)
        return cache->modifiers.items[index];

    DiagMark mark = diag_mark(cache->diags);
    Modifier *modifier = ARENA_NEW(cache->arena, Modifier);
    modifier->span = modification->span;
    add_modification(cache, modifier, modification, modification->span);
    if (!diag_failed_since(cache->diags, mark)) {
        map_put(cache->arena, &cache->by_address, (uintptr_t)modification, cache->modifiers.count);
        VEC_PUSH(cache->arena, cache->modifiers, modifier);
    }
    return modifier;
}

/* Text */

static bool skip_blanks(Span *span)
{
    while (span->begin < span->end && isspace((unsigned char)span->source->text[span->begin]))
        span->begin++;
    return span->begin < span->end;
}

bool spans_have_same_text(Span one, Span other)
{
    for (;; one.begin++, other.begin++) {
        bool one_has_more = skip_blanks(&one);
        bool other_has_more = skip_blanks(&other);
        if (!one_has_more || !other_has_more)
            return one_has_more == other_has_more;
        if (one.source->text[one.begin] != other.source->text[other.begin])
            return false;
    }
}
