/* build.h: the constructors that the grammar's actions call.
 *
 * The parser builds a node from left to right. A function that takes a list or an unfinished node
 * adds to it and returns it, so that each action of the grammar is a single call. */
#ifndef MINIMO_AST_BUILD_H
#define MINIMO_AST_BUILD_H

#include "ast/ast.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    Span too_deep; /* the first node that passed LIMIT_SYNTAX_DEPTH */
} AstBuilder;

/* The elements of one declaration, such as a and b in `parameter Real a, b`. They can still be
 * changed, because the grammar applies their shared type and prefixes afterwards. */
typedef VEC(AstElement *) AstPendingList;

/* This works like VEC_PUSH, but first allocates room for only one item, because most lists in a
 * syntax tree never get a second. */
#define AST_PUSH(builder, vec, ...)                                              \
    do {                                                                         \
        if (!(vec).items) {                                                      \
            (vec).items = arena_alloc((builder)->arena, 1, sizeof *(vec).items); \
            (vec).capacity = 1;                                                  \
        }                                                                        \
        VEC_PUSH((builder)->arena, vec, __VA_ARGS__);                            \
    } while (0)

/* Names and expressions */

/* Returns the depth of a node whose deepest child has the depth `below`. If that passes
 * LIMIT_SYNTAX_DEPTH, it records `span` in the builder. */
uint32_t ast_parent_depth(AstBuilder *b, Span span, uint32_t below);

AstPath ast_path(AstBuilder *b, bool global, Span span, AstPart part);
AstPath ast_path_add(AstBuilder *b, AstPath path, AstPart part);
AstPath ast_path_global(Span span, AstPath path);
AstPart ast_part(Name name, Span span, AstExprList subscripts);
AstExprList ast_exprs(AstBuilder *b, const AstExpr *first);
AstExprList ast_exprs_add(AstBuilder *b, AstExprList list, const AstExpr *expr);
AstIteratorList ast_iterators_add(AstBuilder *b, AstIteratorList list, Name name, Span span,
                                  const AstExpr *range);

AstExpr *ast_leaf(AstBuilder *b, Span span, AstExprKind kind, double number);
AstExpr *ast_string(AstBuilder *b, Span span, const char *string);
AstExpr *ast_reference(AstBuilder *b, AstPath path);
AstExpr *ast_unary(AstBuilder *b, Span span, AstOperator op, const AstExpr *operand);
AstExpr *ast_binary(AstBuilder *b, Span span, const AstExpr *left, AstOperator op,
                    const AstExpr *right);

/* Extends `left` if that is an open chain of the same precedence, and else begins a chain. */
AstExpr *ast_chain(AstBuilder *b, Span span, const AstExpr *left, AstOperator op,
                   const AstExpr *right);

AstExpr *ast_choice_add(AstBuilder *b, AstExpr *choice_or_null, const AstExpr *condition,
                        const AstExpr *value);
AstExpr *ast_choice_end(AstBuilder *b, Span span, AstExpr *choice, const AstExpr *otherwise);
AstExpr *ast_range(AstBuilder *b, Span span, const AstExpr *first, const AstExpr *step,
                   const AstExpr *last);
AstExpr *ast_collection(AstBuilder *b, Span span, AstExprKind kind, AstExprList items);
AstExpr *ast_comprehension(AstBuilder *b, Span span, const AstExpr *value,
                           AstIteratorList iterators);
AstExpr *ast_subscripted(AstBuilder *b, Span span, const AstExpr *value, AstExprList subscripts);
AstExpr *ast_creation(AstBuilder *b, Span span, AstPath type, const AstModification *modification);

AstCall *ast_arguments(AstBuilder *b, AstExprList positional);
AstCall *ast_positional(AstCall *call, AstExprList positional);
AstCall *ast_reduction(AstBuilder *b, const AstExpr *value, AstIteratorList iterators);
AstCall *ast_named_add(AstBuilder *b, AstCall *call_or_null, Name name, Span span,
                       const AstExpr *value);
AstExpr *ast_call(AstBuilder *b, Span span, AstExprKind kind, AstPath function, AstCall *call);

/* Descriptions, equations and statements */

Text ast_text_add(AstBuilder *b, Text text, const char *part);
AstAnnotation ast_annotation_add(AstBuilder *b, AstAnnotation annotation, Span span);
AstDescription ast_description(const char *text, AstAnnotation annotation);

AstClause *ast_jump(AstBuilder *b, Span span, AstClauseKind kind);
AstClause *ast_pair(AstBuilder *b, Span span, AstClauseKind kind, const AstExpr *left,
                    const AstExpr *right);
AstClause *ast_call_clause(AstBuilder *b, const AstExpr *call);
AstClause *ast_loop(AstBuilder *b, Span span, AstIteratorList iterators, AstClauseList body);
AstClause *ast_branch_add(AstBuilder *b, AstClause *clause_or_null, Span head,
                          const AstExpr *condition, AstClauseList body);
AstClause *ast_branches_end(AstBuilder *b, Span span, AstClauseKind kind, AstClause *clause);
AstClause *ast_clause_at(Span span, AstClause *clause);
AstClause *ast_clause_describe(AstClause *clause, AstDescription description);
AstClauseList ast_clauses_add(AstBuilder *b, AstClauseList list, const AstClause *clause);

/* Modifications and elements */

AstArgumentList ast_arguments_add(AstBuilder *b, AstArgumentList list, const AstArgument *argument);
AstModification *ast_modification(AstBuilder *b, Span span, AstArgumentList arguments);

/* Sets the value of a modification. A NULL value stands for `= break`. */
AstModification *ast_modification_deferred(AstBuilder *b, Span span);
AstModification *ast_bind(AstBuilder *b, Span span, AstModification *modification_or_null,
                          const AstExpr *value);
AstArgument *ast_modify(AstBuilder *b, Span span, AstPath name, const AstModification *modification,
                        const char *description);
AstArgument *ast_redeclare(AstBuilder *b, Span span, AstPrefixes prefixes, AstPendingList element);
AstArgument *ast_break(AstBuilder *b, Span span, AstPath name, const AstClause *connection);
AstArgument *ast_argument_prefix(Span span, bool is_each, bool is_final, AstArgument *argument);

AstBase *ast_base(AstBuilder *b, AstPath type, const AstModification *modification);
AstElement *ast_declaration(AstBuilder *b, Span span, AstPart name,
                            const AstModification *modification, const AstExpr *condition,
                            AstDescription description);
AstPendingList ast_pending_add(AstBuilder *b, AstPendingList pending, AstElement *element);
AstPendingList ast_components(AstBuilder *b, Span span, AstPrefixes prefixes, AstPath type,
                              AstExprList dimensions, AstPendingList pending);
AstPendingList ast_class_element(AstBuilder *b, const AstClass *definition);
AstPendingList ast_extends(AstBuilder *b, Span span, const AstBase *base, AstAnnotation annotation);
AstPendingList ast_import(AstBuilder *b, Span span, AstPart alias, AstPath path,
                          AstDescription description);
AstPendingList ast_import_all(AstBuilder *b, Span span, AstPath path, AstDescription description);
AstPendingList ast_import_each(AstBuilder *b, Span span, AstPath path, AstLiteralList names,
                               AstDescription description);
AstPendingList ast_prefix(Span span, AstPrefixes prefixes, AstPendingList pending);
AstPendingList ast_constrain(AstBuilder *b, AstPendingList pending, const AstBase *constraint,
                             AstDescription description);
AstElementList ast_elements_add(AstBuilder *b, AstElementList list, AstPendingList pending);

/* Classes, files and statecharts */

AstClass *ast_class(AstBuilder *b, AstPrefixes prefixes, AstRestriction restriction);
AstClass *ast_class_prefix(Span span, AstPrefixes prefixes, AstClass *class);
AstClass *ast_class_name(AstClass *class, Name name, Span span);
AstClass *ast_class_long(AstClass *class, const char *description);
AstClass *ast_class_deferred(AstClass *class);
AstClass *ast_class_extending(AstBuilder *b, AstClass *class, AstPart name,
                              const AstModification *modification, const char *description);
AstClass *ast_class_short(AstClass *class, AstPrefixes prefixes, AstPath type,
                          AstExprList dimensions, const AstModification *modification);
AstClass *ast_class_listing(AstClass *class, AstClassForm form, AstPath type,
                            AstLiteralList literals);
AstClass *ast_class_describe(AstClass *class, AstDescription description);
AstClass *ast_class_annotate(AstBuilder *b, AstClass *class, Span annotation);
AstClass *ast_class_declare(AstBuilder *b, AstClass *class, AstPendingList pending);
AstClass *ast_class_section(AstBuilder *b, AstClass *class, Span heading, bool is_initial,
                            bool is_algorithm);
AstClass *ast_class_clause(AstBuilder *b, AstClass *class, const AstClause *clause);
AstClass *ast_class_chart(AstBuilder *b, AstClass *class, const AstState *chart);
AstClass *ast_class_external(AstClass *class, Span span, const char *language,
                             AstExternal *external, AstAnnotation annotation);
AstExternal *ast_external(AstBuilder *b, const AstExpr *result, Name symbol, AstExprList arguments);
AstLiteralList ast_literals_add(AstBuilder *b, AstLiteralList list, Name name, Span span,
                                AstDescription description);
AstFile *ast_file(AstBuilder *b, Span span, const AstPath *within, AstElementList classes);
AstPath *ast_path_copy(AstBuilder *b, AstPath path);

AstState *ast_state(AstBuilder *b, Name name, Span span, const AstBase *base,
                    AstDescription description);
AstState *ast_state_end(Span span, AstState *state);
AstState *ast_state_annotate(AstBuilder *b, AstState *state, Span annotation);
AstState *ast_state_class(AstBuilder *b, AstState *state, const AstState *class);
AstState *ast_state_declare(AstBuilder *b, AstState *state, AstPendingList substates);
AstState *ast_state_transition(AstBuilder *b, AstState *state, const AstTransition *transition);
AstState *ast_state_action(AstBuilder *b, AstState *state, bool is_entry, AstClauseList action);
AstTransition *ast_transition_head(AstBuilder *b, Name label, AstPath from, AstPath to);
AstTransition *ast_transition(Span span, AstTransition *head, const AstExpr *event,
                              const AstExpr *guard, AstClauseList action,
                              AstDescription description);

#endif
