/* The constructors of classes, files and statecharts. */
#include "ast/build.h"

AstClass *ast_class(AstBuilder *b, AstPrefixes prefixes, AstRestriction restriction)
{
    AstClass *class = ARENA_NEW(b->arena, AstClass);
    class->prefixes = prefixes;
    class->restriction = restriction;
    return class;
}

AstClass *ast_class_prefix(Span span, AstPrefixes prefixes, AstClass *class)
{
    class->prefixes |= prefixes;
    class->span = span;
    return class;
}

AstClass *ast_class_name(AstClass *class, Name name, Span span)
{
    class->name = name;
    class->name_span = span;
    return class;
}

AstClass *ast_class_long(AstClass *class, const char *description)
{
    class->form = AST_CLASS_LONG;
    class->description.text = description;
    return class;
}

AstClass *ast_class_extending(AstBuilder *b, AstClass *class, AstPart name,
                              const AstModification *modification, const char *description)
{
    class->form = AST_CLASS_EXTENDING;
    class->base = (AstBase){ast_path(b, false, name.span, name), modification};
    class->description.text = description;
    return ast_class_name(class, name.name, name.span);
}

AstClass *ast_class_short(AstClass *class, AstPrefixes prefixes, AstPath type,
                          AstExprList dimensions, const AstModification *modification)
{
    class->form = AST_CLASS_SHORT;
    class->prefixes |= prefixes;
    class->base = (AstBase){type, modification};
    class->dimensions = dimensions;
    return class;
}

AstClass *ast_class_listing(AstClass *class, AstClassForm form, AstPath type,
                            AstLiteralList literals)
{
    class->form = form;
    class->base.type = type;
    class->literals = literals;
    return class;
}

AstClass *ast_class_describe(AstClass *class, AstDescription description)
{
    class->description = description;
    return class;
}

AstClass *ast_class_annotate(AstBuilder *b, AstClass *class, Span annotation)
{
    AST_PUSH(b, class->description.annotation, annotation);
    return class;
}

AstClass *ast_class_declare(AstBuilder *b, AstClass *class, AstDrafts drafts)
{
    class->elements = ast_elements_add(b, class->elements, drafts);
    return class;
}

AstClass *ast_class_section(AstBuilder *b, AstClass *class, Span heading, bool is_initial,
                            bool is_algorithm)
{
    AST_PUSH(b, class->sections,
             (AstSection){.is_algorithm = is_algorithm, .is_initial = is_initial, .span = heading});
    return class;
}

AstClass *ast_class_clause(AstBuilder *b, AstClass *class, const AstClause *clause)
{
    AST_PUSH(b, VEC_LAST(class->sections).clauses, clause);
    return class;
}

AstClass *ast_class_chart(AstBuilder *b, AstClass *class, const AstState *chart)
{
    AST_PUSH(b, class->charts, chart);
    return class;
}

AstClass *ast_class_external(AstClass *class, Span span, const char *language,
                             AstExternal *external, AstAnnotation annotation)
{
    external->language = language;
    external->annotation = annotation;
    external->span = span;
    class->external = external;
    return class;
}

AstExternal *ast_external(AstBuilder *b, const AstExpr *result, Name symbol, AstExprList arguments)
{
    AstExternal external = {.result = result, .symbol = symbol, .arguments = arguments};
    return ARENA_COPY(b->arena, AstExternal, &external, 1);
}

AstLiteralList ast_literals_add(AstBuilder *b, AstLiteralList list, Name name, Span span,
                                AstDescription description)
{
    AST_PUSH(b, list, (AstLiteral){name, span, description});
    return list;
}

AstFile *ast_file(AstBuilder *b, Span span, const AstPath *within, AstElementList classes)
{
    AstFile file = {span.source, within, classes};
    return ARENA_COPY(b->arena, AstFile, &file, 1);
}

AstPath *ast_path_copy(AstBuilder *b, AstPath path)
{
    return ARENA_COPY(b->arena, AstPath, &path, 1);
}

AstState *ast_state(AstBuilder *b, Name name, Span span, const AstBase *base,
                    AstDescription description)
{
    AstState state = {.name = name, .name_span = span, .base = *base, .description = description};
    return ARENA_COPY(b->arena, AstState, &state, 1);
}

AstState *ast_state_end(Span span, AstState *state)
{
    state->span = span;
    return state;
}

AstState *ast_state_annotate(AstBuilder *b, AstState *state, Span annotation)
{
    AST_PUSH(b, state->description.annotation, annotation);
    return state;
}

AstState *ast_state_class(AstBuilder *b, AstState *state, const AstState *class)
{
    AST_PUSH(b, state->classes, class);
    return state;
}

AstState *ast_state_declare(AstBuilder *b, AstState *state, AstDrafts substates)
{
    state->substates = ast_elements_add(b, state->substates, substates);
    return state;
}

AstState *ast_state_transition(AstBuilder *b, AstState *state, const AstTransition *transition)
{
    AST_PUSH(b, state->transitions, transition);
    return state;
}

AstState *ast_state_action(AstBuilder *b, AstState *state, bool is_entry, AstClauseList action)
{
    AstClauseList *list = is_entry ? &state->entry : &state->exit;
    VEC_EACH (statement, action)
        *list = ast_clauses_add(b, *list, *statement);
    return state;
}

AstTransition *ast_route(AstBuilder *b, Name label, AstPath from, AstPath to)
{
    AstTransition route = {.label = label, .from = from, .to = to};
    return ARENA_COPY(b->arena, AstTransition, &route, 1);
}

AstTransition *ast_transition(Span span, AstTransition *route, const AstExpr *event,
                              const AstExpr *guard, AstClauseList action,
                              AstDescription description)
{
    route->event = event;
    route->guard = guard;
    route->action = action;
    route->description = description;
    route->span = span;
    return route;
}
