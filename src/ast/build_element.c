/* The constructors of elements and modifications. */
#include "ast/build.h"

AstArgumentList ast_arguments_add(AstBuilder *b, AstArgumentList list, const AstArgument *argument)
{
    AST_PUSH(b, list, argument);
    return list;
}

AstModification *ast_modification(AstBuilder *b, Span span, AstArgumentList arguments)
{
    AstModification modification = {.arguments = arguments, .span = span};
    return ARENA_COPY(b->arena, AstModification, &modification, 1);
}

AstModification *ast_bind(AstBuilder *b, Span span, AstModification *modification_or_null,
                          const AstExpr *value)
{
    AstModification *modification =
        modification_or_null ? modification_or_null : ARENA_NEW(b->arena, AstModification);
    modification->value = value;
    modification->breaks_value = !value;
    modification->span = span;
    return modification;
}

AstArgument *ast_modify(AstBuilder *b, Span span, AstPath name, const AstModification *modification,
                        const char *description)
{
    AstArgument argument = {.kind = AST_ARGUMENT_MODIFY,
                            .span = span,
                            .name = name,
                            .modification = modification,
                            .description = description};
    return ARENA_COPY(b->arena, AstArgument, &argument, 1);
}

AstArgument *ast_redeclare(AstBuilder *b, Span span, AstPrefixes prefixes, AstDrafts element)
{
    AstArgument argument = {.kind = AST_ARGUMENT_REDECLARE,
                            .span = span,
                            .element = ast_prefix(span, prefixes, element).items[0]};
    return ARENA_COPY(b->arena, AstArgument, &argument, 1);
}

AstArgument *ast_break(AstBuilder *b, Span span, AstPath name, const AstClause *connection)
{
    AstArgument argument = {.kind = connection ? AST_ARGUMENT_BREAK_CONNECT : AST_ARGUMENT_BREAK,
                            .span = span,
                            .name = name,
                            .connection = connection};
    return ARENA_COPY(b->arena, AstArgument, &argument, 1);
}

AstArgument *ast_argument_prefix(Span span, bool is_each, bool is_final, AstArgument *argument)
{
    argument->span = span;
    argument->is_each = is_each;
    argument->is_final = is_final;
    return argument;
}

AstBase *ast_base(AstBuilder *b, AstPath type, const AstModification *modification)
{
    AstBase base = {type, modification};
    return ARENA_COPY(b->arena, AstBase, &base, 1);
}

AstElement *ast_declaration(AstBuilder *b, Span span, AstPart name,
                            const AstModification *modification, const AstExpr *condition,
                            AstDescription description)
{
    AstElement element = {.kind = AST_ELEMENT_COMPONENT,
                          .name = name.name,
                          .name_span = name.span,
                          .span = span,
                          .description = description,
                          .component = {.dimensions = name.subscripts,
                                        .modification = modification,
                                        .condition = condition}};
    return ARENA_COPY(b->arena, AstElement, &element, 1);
}

AstDrafts ast_drafts_add(AstBuilder *b, AstDrafts drafts, AstElement *element)
{
    AST_PUSH(b, drafts, element);
    return drafts;
}

static AstDrafts add_copy(AstBuilder *b, AstDrafts drafts, AstElement element)
{
    return ast_drafts_add(b, drafts, ARENA_COPY(b->arena, AstElement, &element, 1));
}

AstDrafts ast_components(AstBuilder *b, Span span, AstPrefixes prefixes, AstPath type,
                         AstExprList dimensions, AstDrafts drafts)
{
    VEC_EACH (draft, drafts) {
        AstComponent *component = &(*draft)->component;
        component->type = type;
        VEC_EACH (dimension, dimensions)
            AST_PUSH(b, component->dimensions, *dimension);
    }
    return ast_prefix(span, prefixes, drafts);
}

AstDrafts ast_class_element(AstBuilder *b, const AstClass *definition)
{
    return add_copy(b, (AstDrafts){0},
                    (AstElement){.kind = AST_ELEMENT_CLASS,
                                 .name = definition->name,
                                 .name_span = definition->name_span,
                                 .span = definition->span,
                                 .definition = definition});
}

AstDrafts ast_extends(AstBuilder *b, Span span, const AstBase *base, AstAnnotation annotation)
{
    return add_copy(b, (AstDrafts){0},
                    (AstElement){.kind = AST_ELEMENT_EXTENDS,
                                 .name_span = base->type.span,
                                 .span = span,
                                 .description = {.annotation = annotation},
                                 .base = *base});
}

static AstElement import_as(Span span, AstPart alias, AstPath path, AstDescription description)
{
    return (AstElement){.kind = AST_ELEMENT_IMPORT,
                        .name = alias.name,
                        .name_span = alias.span,
                        .span = span,
                        .description = description,
                        .import = {path, .is_wildcard = !alias.name}};
}

AstDrafts ast_import(AstBuilder *b, Span span, AstPart alias, AstPath path,
                     AstDescription description)
{
    return add_copy(b, (AstDrafts){0}, import_as(span, alias, path, description));
}

AstDrafts ast_import_all(AstBuilder *b, Span span, AstPath path, AstDescription description)
{
    return ast_import(b, span, (AstPart){.span = path.span}, path, description);
}

AstDrafts ast_import_each(AstBuilder *b, Span span, AstPath path, AstLiteralList names,
                          AstDescription description)
{
    AstDrafts drafts = {0};
    VEC_EACH (name, names) {
        AstPart last = {.name = name->name, .span = name->span};
        AstPath whole = {.span = path.span};
        VEC_EACH (part, path.parts)
            whole = ast_path_add(b, whole, *part);
        whole = ast_path_add(b, whole, last);
        drafts = add_copy(b, drafts, import_as(span, last, whole, description));
    }
    return drafts;
}

/* Of the elements of one declaration, only the first has the shared words in its span. */
AstDrafts ast_prefix(Span span, AstPrefixes prefixes, AstDrafts drafts)
{
    VEC_EACH (draft, drafts)
        (*draft)->prefixes |= prefixes;
    drafts.items[0]->span.begin = span.begin;
    return drafts;
}

AstDrafts ast_constrain(AstBuilder *b, AstDrafts drafts, const AstBase *constraint,
                        AstDescription description)
{
    VEC_EACH (draft, drafts) {
        AstDescription *own = &(*draft)->description;
        (*draft)->constraint = constraint;
        own->text = own->text ? own->text : description.text;
        VEC_EACH (span, description.annotation)
            AST_PUSH(b, own->annotation, *span);
    }
    return drafts;
}

AstElementList ast_elements_add(AstBuilder *b, AstElementList list, AstDrafts drafts)
{
    VEC_EACH (draft, drafts)
        AST_PUSH(b, list, *draft);
    return list;
}
