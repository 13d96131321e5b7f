/* solve.h: writes the functions and tables of a plan from a system in which every row is
 * matched.
 *
 *   dynamics.c            the functions for the time after initialisation
 *   derivative_readers.c  the function that recomputes what reads the derivatives
 *   functions.c           what those functions share: aliases, effects, and min and max
 *   tables.c              the plan's lists of event sources and of constrained variables
 *   blocks.h              turns rows into statements, block by block
 *   algebraic_loops.c     the functions that solve an algebraic loop or a mixed loop
 *   invariant_calls.h     moves calls out of an algebraic loop
 *   dae_form.c            the derivatives with algebraic unknowns, for a sparse Jacobian
 *   clusters.c            the parts of the model between which no force acts
 *   dependencies.c        what the derivatives and the outputs depend on, for an FMU
 *   polynomial.c          tells whether a function computes only polynomials
 *   tearing.h             chooses the tearing variables of an algebraic loop
 *   for_loops.h           writes the rows of one body as for-statements again
 *   sparsity.h            finds the sparsity pattern of a Jacobian */
#ifndef MINIMO_DAE_SOLVE_SOLVE_H
#define MINIMO_DAE_SOLVE_SOLVE_H

#include "dae/system/dynamic_system.h"

/* Writes `derivatives`, `crossings`, `outputs`, `event` and `check`, with their loops, into a
 * plan that has its states. `alias_assignments` is set to the statements that give the
 * eliminated variables their values. Returns false after errors. */
bool write_dynamics(const PassContext *context, const DynamicSystem *dynamic, Plan *plan,
                    StatementList *alias_assignments);

bool statements_are_polynomial(const Ir *ir, StatementList statements);

/* Fills in the tables that no other pass needs. */
void write_tables(const PassContext *context, const DynamicSystem *dynamic, Plan *plan);

/* Fills in the plan's `constrained`. The model must have statecharts. */
void list_constrained_variables(const PassContext *context, const DynamicSystem *dynamic,
                                Plan *plan);

/* Adds a function to the store, and to the plan's `functions`. */
FunctionId plan_add_function(const PassContext *context, Plan *plan, const char *name,
                             StatementList body);

/* Returns the body of a function for one pass of an event: `solution`, then the assignments of
 * the aliases, and then the effects of the system's when-clauses. */
StatementList write_event_pass(const PassContext *context, const EquationSystem *system,
                               StatementList solution, StatementList alias_assignments);

/* Returns the statements that compute the eliminated variables, and their derivatives, from
 * their representatives. */
StatementList write_alias_assignments(const PassContext *context, const DynamicSystem *dynamic);

/* Whether the system gives der(slot) a value, directly or through the slot's representative. */
bool derivative_is_defined(const PassContext *context, const DynamicSystem *dynamic, Slot slot);

/* Appends asserts that warn when a value leaves its min or max: either for the parameters of the
 * new parts, or for the variables of all parts that are present. */
void write_bound_checks(const PassContext *context, const SimplifiedModel *model,
                        bool of_parameters, StatementList *statements);

#endif
