/* equation/: equation sections (specification, chapter 8). False follows a reported error.
 *
 *   equation.c  the clauses of a section: start here
 *   block.c     equations on their way into the model
 *   equality.c  `a = b`; impure.c makes an impure call in one just once
 *   branch.c    if-equations; merge.c joins two branches into one
 *   loop.c      for-equations
 *   when.c      when-equations; trigger.c has their conditions, for when-statements too
 *   effect.c    calls that stand alone */
#ifndef MINIMO_FLATTEN_EQUATION_EQUATION_H
#define MINIMO_FLATTEN_EQUATION_EQUATION_H

#include "flatten/expression/lower.h"

/* What some clauses come to. The if, for or when around them reworks it before it joins the model.
 */
typedef struct {
    EquationList equations;
    StatementList effects; /* asserts, reinits and calls */
} Block;

/* Where an equation stands. Copy it to change it. */
typedef struct {
    Context context;
    Block *block;
    const char *owner;
    ExprId guard;           /* true while the ifs and whens around it choose it */
    bool is_trial;          /* in a loop that may yet be taken back and written out */
    bool is_varying;        /* under a condition that may change during the run */
    bool reads_connections; /* under a condition that does */
} Place;

/* block.c */

/* Adds `left = right` for two expressions of one shape. Unless `unroll` is set, a large array
 * becomes one equation with a domain. */
void block_equate(Flattener *fl, Block *block, ExprId left, ExprId right, Span span, bool unroll);

void block_append(Flattener *fl, Block *block, const Block *more);

/* Makes the block's equations hold for each turn of `range` as well, which comes outermost. */
void block_repeat(Flattener *fl, Block *block, Range range);

/* Whether the block means the same with its iterators left as they are, to later phases too. */
bool block_can_repeat(Flattener *fl, const Block *block);

/* Hands it to the model, each effect as an algorithm of its own. */
void block_commit(Flattener *fl, const Block *block, const char *owner, bool is_initial);

/* equation.c */

void lower_equation_section(const Context *context, const AstSection *section, const char *owner);
bool lower_equations(const Place *place, AstClauseList clauses);

/* equality.c */

bool lower_equality(const Place *place, const AstClause *clause);

/* The outputs of the call that the items of a tuple receive. */
bool lower_tuple_call(const Context *context, const AstExpr *tuple, const AstExpr *call,
                      ValueList *outputs);

/* What changes only at events cannot follow what changes between them (specification, 3.8.4). */
bool check_discrete(Flattener *fl, const Value *target, const Value *value, Span span);

/* A when-clause may assign only what its own class holds (specification, 4.5). */
bool check_when_owner(const Context *context, const AstExpr *target);

/* impure.c */

/* Replaces values that would repeat an impure call, were they taken apart. In a trial it fails
 * instead, with no error. */
bool impure_call_once(const Place *place, ValueList values, Span span);

/* branch.c */

bool lower_if_equation(const Place *place, const AstClause *clause);

/* A literal where parameters decide it; EXPR_NONE after an error. */
ExprId lower_branch_condition(const Context *context, const AstExpr *condition, const char *what);

/* merge.c */

/* Adds one equation for each pair, which follows `then` while the condition holds. With
 * `same_targets`, as in a when-equation, both must define the same variables. */
bool merge_branches(Flattener *fl, Block *merged, ExprId condition, EquationList then,
                    EquationList otherwise, bool same_targets, Span span);

/* loop.c */

/* The range of a loop that is to be written out, as literals. It counts in `context->copies`. */
const Value *range_to_write_out(Context *context, const AstIterator *iterator, const Value *range);

bool lower_for_equation(const Place *place, const AstClause *clause);

/* when.c */

bool lower_when_equation(const Place *place, const AstClause *clause);

/* trigger.c */

/* One branch of a when-equation or when-statement, whose condition helpers keep. */
typedef struct {
    ExprList helpers, conditions; /* helpers[i] = conditions[i] */
    ExprId fires;
    bool at_start; /* it names initial() */
    Statement log;
} Trigger;

bool lower_trigger(const Context *context, const AstBranch *branch, const char *owner,
                   Trigger *trigger);

/* pre() of each element of an access. */
ExprId previous_value(Flattener *fl, ExprId access);

/* effect.c */

/* A call that stands alone, as an equation or a statement. */
bool lower_effect(const Context *context, const AstExpr *call, StatementList *statements);

#endif
