/* equation/: equation sections (specification, chapter 8). A function returns false only after it
 * has reported an error.
 *
 *   equation.c  the clauses of a section, and equalities `a = b`: start here
 *   buffer.c    collects equations, and splits array equations
 *   jumps.c     Integers and Booleans that are computed from continuous values
 *   if.c        if-equations
 *   for.c       for-equations
 *   when.c      when-equations, and the conditions of when-statements too
 *   clocked_when.c  when-equations on a Clock
 *   effect.c    assert, terminate, reinit and other calls that stand alone */
#ifndef MINIMO_FLATTEN_EQUATION_EQUATION_H
#define MINIMO_FLATTEN_EQUATION_EQUATION_H

#include "flatten/expression/lower.h"

/* A buffer collects lowered equations. The enclosing if-, for- or when-equation transforms them
 * before they are added to the model. */
typedef struct {
    EquationList equations;
    StatementList effects; /* asserts, reinits and calls */
} EquationBuffer;

/* A site says where an equation stands. To lower something at another site, copy it. */
typedef struct {
    LowerContext context;
    EquationBuffer *buffer;
    const char *owner;      /* the name of the component that the equation belongs to */
    ExprId guard;           /* is true while the enclosing ifs and whens select the equation */
    bool is_trial;          /* The equation is in a loop that may yet have to be unrolled. */
    bool is_varying;        /* It is under a condition that may change during the run. */
    bool reads_connections; /* It is under a condition that depends on the connections. */
} EquationSite;

/* buffer.c */

/* Adds `left = right` for two expressions of one shape. Unless `unroll` is set, a large array
 * becomes one equation with a domain. */
void buffer_equate(Flattener *fl, EquationBuffer *buffer, ExprId left, ExprId right, Span span,
                   bool unroll);

void buffer_append(Flattener *fl, EquationBuffer *buffer, const EquationBuffer *more);

/* Makes the equations hold for each iteration of `range`, which becomes their outermost loop. */
void buffer_repeat(Flattener *fl, EquationBuffer *buffer, IterationRange range);

/* Returns whether the equations can keep their symbolic iterators, so that later phases can treat
 * all iterations alike. */
bool buffer_can_repeat(Flattener *fl, const EquationBuffer *buffer);

/* Adds the equations to the model. Each effect becomes an algorithm of its own. */
void buffer_commit(Flattener *fl, const EquationBuffer *buffer, const char *owner, bool is_initial);

/* equation.c */

void lower_equation_section(const LowerContext *context, const AstSection *section,
                            const char *owner);
bool lower_equations(const EquationSite *site, AstClauseList clauses);

/* Lowers the call in `(a, b) = f(x)`, and checks that the list on the left can receive its
 * outputs. */
bool lower_tuple_call(const LowerContext *context, const AstExpr *tuple, const AstExpr *call,
                      ValueList *outputs);

/* Checks that a when-clause assigns no variable of a submodel (specification, 4.5). */
bool check_when_owner(const LowerContext *context, const AstExpr *target);

/* jumps.c */

/* If the value is discrete-valued but may change between events, this returns one that causes an
 * event at each change. Any other value is returned as it is. */
const Value *with_events_at_jumps(const LowerContext *context, const Value *value);

/* Returns the value for a target, or NULL with an error if the target is discrete-valued and the
 * value may change between events. The result of a function is tolerated, and gets its events. */
const Value *as_discrete(const LowerContext *context, const Value *target, const Value *value,
                         Span span);

/* if.c */

bool lower_if_equation(const EquationSite *site, const AstClause *clause);

/* Lowers the condition of a branch, to a literal if parameters decide it. It returns EXPR_NONE
 * after an error. */
ExprId lower_branch_condition(const LowerContext *context, const AstExpr *condition,
                              const char *what);

/* Pairs the equations of two branches, and adds one equation with if-expressions for each pair.
 * With `same_targets`, as in a when-equation, both branches must define the same variables. */
bool merge_branches(Flattener *fl, EquationBuffer *merged, ExprId condition, EquationList then,
                    EquationList otherwise, bool same_targets, Span span);

/* for.c */

/* Evaluates the range of a loop that is to be unrolled, and counts its iterations in
 * `context->copies`. */
const Value *evaluate_unrolled_range(LowerContext *context, const AstIterator *iterator,
                                     const Value *range);

bool lower_for_equation(const EquationSite *site, const AstClause *clause);

/* when.c */

bool lower_when_equation(const EquationSite *site, const AstClause *clause);

/* This is the lowered condition of one branch of a when-equation or a when-statement. */
typedef struct {
    ExprList helpers, conditions; /* The caller adds helpers[i] = conditions[i]. */
    ExprId fires;                 /* is true at the instant when the branch is activated */
    bool at_start;                /* The condition names initial(). */
    Statement log;                /* writes the activation to the event log */
} WhenCondition;

bool lower_when_condition(const LowerContext *context, const AstBranch *branch, const char *owner,
                          WhenCondition *trigger);

/* Returns pre() of an access, element by element. */
ExprId previous_value(Flattener *fl, ExprId access);

/* clocked_when.c */

/* Tells from the syntax and the declarations alone whether an expression is a Clock. */
bool is_clock_expression(const LowerContext *context, const AstExpr *expr);

bool lower_clocked_when(const EquationSite *site, const AstClause *clause);

/* effect.c */

/* Lowers a call that stands alone, as an equation or as a statement. */
bool lower_effect(const LowerContext *context, const AstExpr *call, StatementList *statements);

#endif
