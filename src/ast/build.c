/* The constructors of equations, statements, declarations and classes. A clause has a depth, as
 * build_expr.c describes. */
#include "ast/build_expr.h"

#include "base/verify.h"

/* Descriptions, equations and statements */

AstAnnotation ast_annotation_add(AstBuilder *b, AstAnnotation annotation, Span span)
{
    AST_PUSH(b, annotation, span);
    return annotation;
}

Text ast_text_add(AstBuilder *b, Text text, const char *part)
{
    text.arena = b->arena;
    text_add(&text, part);
    return text;
}

AstDescription ast_description(const char *text, AstAnnotation annotation)
{
    return (AstDescription){text, annotation};
}

static uint32_t body_depth(uint32_t depth, AstClauseList body)
{
    VEC_EACH (clause, body)
        depth = (*clause)->depth > depth ? (*clause)->depth : depth;
    return depth;
}

static AstClause *new_clause(AstBuilder *b, Span span, uint32_t below, AstClause clause)
{
    clause.span = span;
    clause.depth = ast_parent_depth(b, span, below);
    return ARENA_COPY(b->arena, AstClause, &clause, 1);
}

AstClause *ast_jump(AstBuilder *b, Span span, AstClauseKind kind)
{
    return new_clause(b, span, 0, (AstClause){.kind = kind});
}

AstClause *ast_pair(AstBuilder *b, Span span, AstClauseKind kind, const AstExpr *left,
                    const AstExpr *right)
{
    return new_clause(b, span, ast_max_depth(left->depth, right),
                      (AstClause){.kind = kind, .pair = {left, right}});
}

AstClause *ast_call_clause(AstBuilder *b, const AstExpr *call)
{
    return new_clause(b, call->span, call->depth,
                      (AstClause){.kind = AST_CLAUSE_CALL, .call = call});
}

AstClause *ast_loop(AstBuilder *b, Span span, AstIteratorList iterators, AstClauseList body)
{
    return new_clause(b, span, body_depth(ast_iterators_depth(iterators), body),
                      (AstClause){.kind = AST_CLAUSE_FOR, .loop = {iterators, body}});
}

AstClause *ast_branch_add(AstBuilder *b, AstClause *clause_or_null, Span head,
                          const AstExpr *condition, AstClauseList body)
{
    AstClause *clause = clause_or_null ? clause_or_null : ARENA_NEW(b->arena, AstClause);
    AST_PUSH(b, clause->branches, (AstBranch){condition, body, head});
    return clause;
}

AstClause *ast_branches_end(AstBuilder *b, Span span, AstClauseKind kind, AstClause *clause)
{
    uint32_t below = 0;
    VEC_EACH (branch, clause->branches)
        below = body_depth(ast_max_depth(below, branch->condition), branch->body);
    clause->kind = kind;
    clause->span = span;
    /* Translation nests each branch in the else part of the branch before it, so each counts as a
     * level. A long if-clause is split into groups first, which bounds the number of levels. */
    uint32_t levels = clause->branches.count - 1;
    if (kind == AST_CLAUSE_IF && levels > AST_MAX_GROUP_SIZE)
        levels = AST_MAX_GROUP_SIZE;
    clause->depth = ast_parent_depth(b, span, below + levels);
    return clause;
}

AstClause *ast_clause_describe(AstClause *clause, AstDescription description)
{
    clause->description = description;
    return clause;
}

AstClauseList ast_clauses_add(AstBuilder *b, AstClauseList list, const AstClause *clause)
{
    AST_PUSH(b, list, clause);
    return list;
}

AstClause *ast_clause_at(Span span, AstClause *clause)
{
    clause->span = span;
    return clause;
}

/* Modifications and elements */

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

AstModification *ast_modification_deferred(AstBuilder *b, Span span)
{
    AstModification modification = {.is_deferred = true, .span = span};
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

AstArgument *ast_redeclare(AstBuilder *b, Span span, AstPrefixes prefixes, AstPendingList element)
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

AstPendingList ast_pending_add(AstBuilder *b, AstPendingList pending, AstElement *element)
{
    AST_PUSH(b, pending, element);
    return pending;
}

static AstPendingList add_copy(AstBuilder *b, AstPendingList pending, AstElement element)
{
    return ast_pending_add(b, pending, ARENA_COPY(b->arena, AstElement, &element, 1));
}

/* Gives each declared name the shared type and prefixes. The dimensions of the type go after those
 * of the name (specification, 10.1). */
AstPendingList ast_components(AstBuilder *b, Span span, AstPrefixes prefixes, AstPath type,
                              AstExprList dimensions, AstPendingList pending)
{
    VEC_EACH (element, pending) {
        AstComponent *component = &(*element)->component;
        component->type = type;
        VEC_EACH (dimension, dimensions)
            AST_PUSH(b, component->dimensions, *dimension);
    }
    return ast_prefix(span, prefixes, pending);
}

AstPendingList ast_class_element(AstBuilder *b, const AstClass *definition)
{
    return add_copy(b, (AstPendingList){0},
                    (AstElement){.kind = AST_ELEMENT_CLASS,
                                 .name = definition->name,
                                 .name_span = definition->name_span,
                                 .span = definition->span,
                                 .definition = definition});
}

AstPendingList ast_extends(AstBuilder *b, Span span, const AstBase *base, AstAnnotation annotation)
{
    return add_copy(b, (AstPendingList){0},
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

AstPendingList ast_import(AstBuilder *b, Span span, AstPart alias, AstPath path,
                          AstDescription description)
{
    return add_copy(b, (AstPendingList){0}, import_as(span, alias, path, description));
}

AstPendingList ast_import_all(AstBuilder *b, Span span, AstPath path, AstDescription description)
{
    return ast_import(b, span, (AstPart){.span = path.span}, path, description);
}

AstPendingList ast_import_each(AstBuilder *b, Span span, AstPath path, AstLiteralList names,
                               AstDescription description)
{
    AstPendingList pending = {0};
    VEC_EACH (name, names) {
        AstPart last = {.name = name->name, .span = name->span};
        AstPath whole = {.span = path.span};
        VEC_EACH (part, path.parts)
            whole = ast_path_add(b, whole, *part);
        whole = ast_path_add(b, whole, last);
        pending = add_copy(b, pending, import_as(span, last, whole, description));
    }
    return pending;
}

/* Adds prefixes to all elements of a declaration. Only the span of the first element is extended to
 * cover the shared words. */
AstPendingList ast_prefix(Span span, AstPrefixes prefixes, AstPendingList pending)
{
    assert(pending.count > 0);
    VEC_EACH (element, pending)
        (*element)->prefixes |= prefixes;
    pending.items[0]->span.begin = span.begin;
    return pending;
}

AstPendingList ast_constrain(AstBuilder *b, AstPendingList pending, const AstBase *constraint,
                             AstDescription description)
{
    VEC_EACH (element, pending) {
        AstDescription *own = &(*element)->description;
        (*element)->constraint = constraint;
        own->text = own->text ? own->text : description.text;
        VEC_EACH (span, description.annotation)
            AST_PUSH(b, own->annotation, *span);
    }
    return pending;
}

AstElementList ast_elements_add(AstBuilder *b, AstElementList list, AstPendingList pending)
{
    VEC_EACH (element, pending)
        AST_PUSH(b, list, *element);
    return list;
}

/* Classes, files and statecharts */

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

AstClass *ast_class_deferred(AstClass *class)
{
    class->is_deferred = true;
    return ast_class_long(class, NULL);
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

AstClass *ast_class_declare(AstBuilder *b, AstClass *class, AstPendingList pending)
{
    class->elements = ast_elements_add(b, class->elements, pending);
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
    assert(class->sections.count > 0);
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

AstState *ast_state_declare(AstBuilder *b, AstState *state, AstPendingList substates)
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

AstTransition *ast_transition_head(AstBuilder *b, Name label, AstPath from, AstPath to)
{
    AstTransition head = {.label = label, .from = from, .to = to};
    return ARENA_COPY(b->arena, AstTransition, &head, 1);
}

AstTransition *ast_transition(Span span, AstTransition *head, const AstExpr *event,
                              const AstExpr *guard, AstClauseList action,
                              AstDescription description)
{
    head->event = event;
    head->guard = guard;
    head->action = action;
    head->description = description;
    head->span = span;
    return head;
}
