/* Makes short texts about classes and components from the instance tree. */
#include "browse/summary.h"

#include "ast/print.h"

const char *single_line(Arena *arena, const char *text)
{
    Text plain = {.arena = arena};
    bool after_space = false;
    for (; text && *text; text++) {
        bool is_space = (unsigned char)*text <= ' ' || *text == '\x7f';
        if (!is_space && after_space && plain.length)
            text_add(&plain, " ");
        if (!is_space)
            text_add_bytes(&plain, text, 1);
        after_space = is_space;
    }
    return text_string(&plain);
}

const char *expr_as_line(Arena *arena, const AstExpr *expr_or_null)
{
    Text text = {.arena = arena};
    if (expr_or_null)
        ast_print_expr(&text, expr_or_null);
    return single_line(arena, text_string(&text));
}

const char *class_kind(Arena *arena, const AstClass *class)
{
    return text_format(arena, "%s%s", class->prefixes & AST_PREFIX_PARTIAL ? "partial " : "",
                       kind_spelling(class->restriction, class->prefixes));
}

const char *class_description(const Browser *browser, Instance *class)
{
    const AstClass *text = class->declaration->definition;
    const char *description = text->description.text;
    if (!description && text->form == AST_CLASS_SHORT) {
        const InstanceContents *contents = instance_contents(browser->tree, class);
        for (uint32_t i = 0; contents && i < contents->hierarchy.count && !description; i++)
            description = contents->hierarchy.items[i].definition->description.text;
    }
    return single_line(browser->arena, description);
}

static ComponentRole role_of(const InstanceContents *contents)
{
    if (contents->prefixes & AST_PREFIX_PARAMETER)
        return ROLE_PARAMETER;
    if (contents->prefixes & AST_PREFIX_CONSTANT)
        return ROLE_CONSTANT;
    if (contents->restriction == AST_IS_CONNECTOR)
        return ROLE_CONNECTOR;
    if (contents->prefixes & AST_PREFIX_INPUT)
        return ROLE_INPUT;
    if (contents->prefixes & AST_PREFIX_OUTPUT)
        return ROLE_OUTPUT;
    bool is_data =
        contents->underlying != UNDERLYING_COMPOSITE || contents->restriction == AST_IS_RECORD;
    return is_data ? ROLE_VARIABLE : ROLE_SUBMODEL;
}

static const char *prefixes_text(Arena *arena, const Instance *component, AstPrefixes prefixes)
{
    const AstPrefixes shown = AST_PREFIX_INNER | AST_PREFIX_OUTER | AST_PREFIX_REPLACEABLE |
                              AST_PREFIX_FLOW | AST_PREFIX_STREAM | AST_PREFIX_DISCRETE |
                              AST_PREFIX_EVENT | AST_PREFIX_DYNAMIC;
    Text text = {.arena = arena};
    ast_print_prefixes(&text, (prefixes & shown) | (component->is_final ? AST_PREFIX_FINAL : 0));
    return text_string(&text);
}

static const char *name_with_dimensions(Arena *arena, Name name, ScopedExprList dimensions)
{
    Text text = {.arena = arena};
    text_add(&text, name->text);
    VEC_EACH (dimension, dimensions) {
        text_add(&text, dimension == dimensions.items ? "[" : ", ");
        ast_print_expr(&text, dimension->expr);
    }
    text_add(&text, dimensions.count ? "]" : "");
    return single_line(arena, text_string(&text));
}

static const AstExpr *attribute_of(const InstanceContents *contents, Attribute attribute)
{
    return contents->attributes ? contents->attributes[attribute].value.expr : NULL;
}

bool component_summarize(const Browser *browser, Instance *component, ComponentSummary *member)
{
    Arena *arena = browser->arena;
    const InstanceContents *contents = instance_contents(browser->tree, component);
    if (!contents)
        return false;
    const AstExpr *unit = attribute_of(contents, ATTRIBUTE_UNIT);
    *member = (ComponentSummary){
        .role = role_of(contents),
        .contents = contents,
        .name = name_with_dimensions(arena, component->name, contents->dimensions),
        .prefixes = prefixes_text(arena, component, contents->prefixes),
        .value = expr_as_line(arena, contents->binding.value.expr),
        .start = expr_as_line(arena, attribute_of(contents, ATTRIBUTE_START)),
        .unit = unit && unit->kind == AST_STRING ? single_line(arena, unit->string)
                                                 : expr_as_line(arena, unit),
        .condition = expr_as_line(arena, contents->condition.expr),
        .description = single_line(arena, component->declaration->description.text),
        .is_optional = contents->condition.expr || contents->prefixes & AST_PREFIX_DYNAMIC,
    };
    return true;
}
