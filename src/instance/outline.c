#include "instance/outline.h"

#include <ctype.h>

/* Classes */

bool element_redeclares(const AstElement *element)
{
    return element->prefixes & AST_PREFIX_REDECLARE ||
           (element->kind == AST_ELEMENT_CLASS && element->definition->form == AST_CLASS_EXTENDING);
}

static void enter_element(Outlines *outlines, Map *map, const AstClass *definition, uint32_t index)
{
    const AstElement *element = definition->elements.items[index];
    uint32_t earlier = map_get(map, element->name->id);
    if (earlier == NO_INDEX) {
        map_put(outlines->arena, map, element->name->id, index);
        return;
    }
    const AstElement *twin = definition->elements.items[earlier];
    bool is_import = element->kind == AST_ELEMENT_IMPORT;
    if (is_import && spans_read_alike(element->import.path.span, twin->import.path.span))
        return;
    diag_error(outlines->diags, element->name_span, "'%s' is %s twice in '%s'", element->name->text,
               is_import ? "imported" : "declared", definition->name->text);
    diag_note(outlines->diags, twin->name_span, "the earlier one is here");
}

static void check_literals(Outlines *outlines, const AstClass *definition)
{
    static const char *const attributes[] = {"quantity", "min", "max", "start", "fixed"};
    Map seen = {0};
    VEC_EACH (literal, definition->literals) {
        const char *text = literal->name->text;
        if (map_get(&seen, literal->name->id) != NO_INDEX)
            diag_error(outlines->diags, literal->span, "the enumeration '%s' lists '%s' twice",
                       definition->name->text, text);
        map_put(outlines->arena, &seen, literal->name->id, 0);
        for (size_t i = 0; i < COUNT_OF(attributes); i++)
            if (name_is(literal->name, attributes[i]))
                diag_error(outlines->diags, literal->span,
                           "'%s' cannot be a literal, since every enumeration has an attribute "
                           "of that name",
                           text);
    }
}

static const Outline *make_outline(Outlines *outlines, const AstClass *definition)
{
    Outline *outline = ARENA_NEW(outlines->arena, Outline);
    for (uint32_t i = 0; i < definition->elements.count; i++) {
        const AstElement *element = definition->elements.items[i];
        if (element->kind == AST_ELEMENT_EXTENDS)
            VEC_PUSH(outlines->arena, outline->bases, element);
        else if (element->kind != AST_ELEMENT_IMPORT)
            enter_element(outlines, &outline->named, definition, i);
        else if (element->import.is_wildcard)
            VEC_PUSH(outlines->arena, outline->wildcards, element);
        else
            enter_element(outlines, &outline->imports, definition, i);
    }
    if (definition->form == AST_CLASS_ENUMERATION)
        check_literals(outlines, definition);
    return outline;
}

const Outline *outline_of(Outlines *outlines, const AstClass *definition)
{
    uint32_t index = map_get(&outlines->by_address, (uintptr_t)definition);
    if (index != NO_INDEX)
        return outlines->outlines.items[index];
    DiagMark mark = diag_mark(outlines->diags);
    const Outline *outline = make_outline(outlines, definition);
    if (!diag_failed_since(outlines->diags, mark)) {
        map_put(outlines->arena, &outlines->by_address, (uintptr_t)definition,
                outlines->outlines.count);
        VEC_PUSH(outlines->arena, outlines->outlines, outline);
    }
    return outline;
}

/* Modifications */

const Change *change_member(const Change *change, Name name)
{
    uint32_t index = map_get(&change->by_name, name->id);
    return index == NO_INDEX ? NULL : change->members.items[index];
}

static Change *enter_member(Outlines *outlines, Change *change, Name name, Span name_span,
                            Span span)
{
    uint32_t index = map_get(&change->by_name, name->id);
    if (index < change->members.count)
        return change->members.items[index];
    Change *member = ARENA_NEW(outlines->arena, Change);
    *member = (Change){.name = name, .name_span = name_span, .span = span};
    map_put(outlines->arena, &change->by_name, name->id, change->members.count);
    VEC_PUSH(outlines->arena, change->members, member);
    return member;
}

static void report_twice(Outlines *outlines, const Change *change, Span span)
{
    diag_error(outlines->diags, span, "'%s' is modified twice", change->name->text);
    diag_note(outlines->diags, change->span, "the earlier modifier is here");
}

static void add_argument(Outlines *outlines, Change *change, const AstArgument *argument);

static void add_modification(Outlines *outlines, Change *change,
                             const AstModification *modification, Span span)
{
    if (modification->value || modification->breaks_value) {
        if (change->value || change->breaks_value)
            report_twice(outlines, change, span);
        change->value = modification->value;
        change->breaks_value = modification->breaks_value;
        change->span = span;
    }
    VEC_EACH (argument, modification->arguments)
        add_argument(outlines, change, *argument);
}

static void add_argument(Outlines *outlines, Change *change, const AstArgument *argument)
{
    const AstElement *element = argument->element;
    switch (argument->kind) {
    case AST_ARGUMENT_BREAK:
    case AST_ARGUMENT_BREAK_CONNECT:
        VEC_PUSH(outlines->arena, change->breaks, argument);
        return;
    case AST_ARGUMENT_REDECLARE:
        change = enter_member(outlines, change, element->name, element->name_span, argument->span);
        if (change->redeclaration)
            report_twice(outlines, change, argument->span);
        change->redeclaration = element;
        break;
    case AST_ARGUMENT_MODIFY:
        VEC_EACH (part, argument->name.parts)
            change = enter_member(outlines, change, part->name, part->span, argument->span);
        if (argument->modification)
            add_modification(outlines, change, argument->modification, argument->span);
        break;
    }
    change->is_each |= argument->is_each;
    change->is_final |= argument->is_final;
}

const Change *change_of_arguments(Outlines *outlines, AstArgumentList arguments)
{
    Change *change = arguments.count ? ARENA_NEW(outlines->arena, Change) : NULL;
    VEC_EACH (argument, arguments)
        add_argument(outlines, change, *argument);
    return change;
}

const Change *change_of(Outlines *outlines, const AstModification *modification)
{
    if (!modification ||
        !(modification->arguments.count || modification->value || modification->breaks_value))
        return NULL;
    uint32_t index = map_get(&outlines->by_address, (uintptr_t)modification);
    if (index != NO_INDEX)
        return outlines->changes.items[index];

    DiagMark mark = diag_mark(outlines->diags);
    Change *change = ARENA_NEW(outlines->arena, Change);
    change->span = modification->span;
    add_modification(outlines, change, modification, modification->span);
    if (!diag_failed_since(outlines->diags, mark)) {
        map_put(outlines->arena, &outlines->by_address, (uintptr_t)modification,
                outlines->changes.count);
        VEC_PUSH(outlines->arena, outlines->changes, change);
    }
    return change;
}

/* Text */

static bool skip_blanks(Span *span)
{
    while (span->begin < span->end && isspace((unsigned char)span->source->text[span->begin]))
        span->begin++;
    return span->begin < span->end;
}

bool spans_read_alike(Span first, Span second)
{
    for (;; first.begin++, second.begin++) {
        bool first_goes_on = skip_blanks(&first);
        bool second_goes_on = skip_blanks(&second);
        if (!first_goes_on || !second_goes_on)
            return first_goes_on == second_goes_on;
        if (first.source->text[first.begin] != second.source->text[second.begin])
            return false;
    }
}
