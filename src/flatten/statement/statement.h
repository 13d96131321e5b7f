/* statement/: statements (specification, chapter 11), in functions, algorithm sections and actions.
 * A function returns false only after it has reported an error.
 *
 *   statement.c   if, while, when, break and return: start here
 *   for.c         for-statements
 *   hoist.c       delay() and the like in loops whose range varies
 *   assignment.c  assignments
 *   algorithm.c   an algorithm section as one equation of a model */
#ifndef MINIMO_FLATTEN_STATEMENT_STATEMENT_H
#define MINIMO_FLATTEN_STATEMENT_STATEMENT_H

#include "flatten/expression/lower.h"

/* This collects the variables that an algorithm section of a model assigns. */
typedef struct {
    const char *owner;
    IndexList outputs; /* the assigned variables, each listed once */
    Map is_output;
} AlgorithmOutputs;

/* This says where a statement stands. To lower something elsewhere, copy it. */
typedef struct {
    LowerContext context;
    StatementList *statements;   /* receives the lowered statements */
    AlgorithmOutputs *algorithm; /* is NULL in a function */
    const char *enclosure; /* names the enclosing statement, as in "a for-statement"; or NULL */
    bool in_loop;
} BodyContext;

/* statement.c */

bool lower_statements(const BodyContext *body, AstClauseList clauses);
void body_add(const BodyContext *body, Statement statement);

/* for.c */

bool lower_for_statement(const BodyContext *body, const AstClause *clause);

/* assignment.c */

bool lower_assignment(const BodyContext *body, const AstClause *clause);

/* Assigns the values to the targets, leaf by leaf. All values are computed before any is stored. */
void assign_values(const BodyContext *body, ValueList targets, ValueList values, Span span);

/* Adds statements that run the case whose number, from 1, is `selector`. The simulation fails if
 * there is no such case. */
void add_cases(const BodyContext *body, ExprId selector, const StatementList *cases, uint32_t count,
               Span span);

/* Stores the value in a new local and returns that. A literal is returned as it is. */
ExprId store_in_temporary(const BodyContext *body, ExprId value, Span span);

/* Does the same for each leaf of a value, unless the value is a parameter expression. */
const Value *store_in_temporaries(const BodyContext *body, const Value *value, Span span);

/* algorithm.c */

void lower_algorithm(const LowerContext *context, const AstSection *section, const char *owner);

void algorithm_add_output(Flattener *fl, AlgorithmOutputs *algorithm, VarId var);

/* hoist.c */

/* Whether the operator needs a state of its own, or a known variable, in each iteration of a loop.
 */
bool is_stateful_operator(const Ir *ir, ExprId id);

/* Adds statements that compute such operators before the loop, as far as that is possible, and
 * makes the loop read their results. */
void hoist_stateful_operators(const BodyContext *body, Statement *loop);

#endif
