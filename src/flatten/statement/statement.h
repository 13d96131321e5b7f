/* statement/: statements (specification, chapter 11), in functions and in a model's algorithms.
 * False follows a reported error.
 *
 *   statement.c  statements that choose or jump: start here
 *   repeat.c     for-statements
 *   assign.c     what may be assigned
 *   store.c      the ir statements that an assignment takes
 *   algorithm.c  an algorithm section as one equation of a model */
#ifndef MINIMO_FLATTEN_STATEMENT_STATEMENT_H
#define MINIMO_FLATTEN_STATEMENT_STATEMENT_H

#include "flatten/expression/lower.h"

/* An algorithm section of a model. */
typedef struct {
    const char *owner;
    IndexList outputs; /* variables, each once */
    Map is_output;
} Algorithm;

/* Where a statement stands. Copy it to change it. */
typedef struct {
    Context context;
    StatementList *statements;
    Algorithm *algorithm;  /* NULL in a function */
    const char *enclosure; /* the statement around it, as in "a for-statement"; or NULL */
    bool in_loop;
} Body;

/* statement.c */

bool lower_statements(const Body *body, AstClauseList clauses);
void body_add(const Body *body, Statement statement);

/* repeat.c */

bool lower_for_statement(const Body *body, const AstClause *clause);

/* assign.c */

bool lower_assignment(const Body *body, const AstClause *clause);

/* store.c */

/* Gives each leaf of the targets that of the values, all of which are computed first. */
void assign_values(const Body *body, ValueList targets, ValueList values, Span span);

/* Runs the case that `selector` numbers, from 1; the run fails if there is none. */
void add_cases(const Body *body, ExprId selector, const StatementList *cases, uint32_t count,
               Span span);

/* A local that holds the value from here on. */
ExprId hold(const Body *body, ExprId value, Span span);

/* Likewise for each leaf, if the value can change at all. */
const Value *hold_value(const Body *body, const Value *value, Span span);

/* algorithm.c */

void lower_algorithm(const Context *context, const AstSection *section, const char *owner);

void algorithm_add_output(Flattener *fl, Algorithm *algorithm, VarId var);

#endif
