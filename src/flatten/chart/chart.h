/* chart/: statecharts and changes of structure, as docs/statecharts.md defines them. A function
 * returns NULL or false only after it has reported an error.
 *
 * States and dynamic components are declared with the other components. All actions are lowered
 * next, because what they assign and modify affects the equations. Guards are lowered with the
 * equations. The ir calls a dynamic component a "part".
 *
 *   chart.c       states and events as variables: start here
 *   transition.c  transitions, guards, and entry and exit actions
 *   check.c       initial states, illegal transitions and unreachable states
 *   action.c      the statements that only an action may contain
 *   structure.c   dynamic components, and the Booleans that select a structure
 *   start.c       the structure in which the model is initialised
 *   new.c         `new`, and the values that its modifiers give
 *   reconnect.c   connect and disconnect in actions */
#ifndef MINIMO_FLATTEN_CHART_CHART_H
#define MINIMO_FLATTEN_CHART_CHART_H

#include "flatten/component/component.h"
#include "flatten/expression/lowering.h"
#include "flatten/statement/statement.h"
#include "instance/states.h"

/* This is a transition as it is written, with its states looked up. */
typedef struct {
    const AstTransition *text;
    Scope *scope;
    /* The holder is the state in whose text the transition stands. */
    const StateNode *holder, *from, *to;
    uint32_t number; /* its index among the model's transitions */
} ResolvedTransition;
typedef VEC(ResolvedTransition) ResolvedTransitionList;

typedef struct FlatChart {
    StateNode *top;
    VEC(StateNode *) states; /* in pre-order, which is the order of their numbers */
    ResolvedTransitionList transitions;
} FlatChart;

typedef struct {
    Instance *instance;
    VEC(Span) creations; /* each `new` that may create it */
    ExprId latest;       /* the helper variable that holds which of them ran last, from 1 */
} PartSource;

struct ChartTables {
    Map events;   /* from a slot to its index among the model's events */
    Map switches; /* from a pair of connectors to the Boolean that actions set to connect them */
    VEC(PartSource) parts; /* by PartId */
};

/* chart.c */

/* Gives the instance's states their numbers and variables. */
bool declare_charts(Flattener *fl, Component *component);
bool declare_event(Flattener *fl, const Component *component);

/* Returns whether one of the instance's charts has this name. */
bool names_chart(Flattener *fl, Instance *instance, Name name);

/* Follows the rest of the path from the chart that the cursor's part names. */
const Value *follow_chart(PathCursor cursor, Instance *instance);

/* Returns the full name of a state with this name in the charts of the current class, or NULL. */
const char *state_called(const LowerContext *context, Name name);

/* Adds a discrete helper variable that charts and actions set, and that has no equation. */
Slot add_driven_helper(Flattener *fl, const char *name, Span span, ScalarType type, PartId part);

static inline ChartState *chart_state(Flattener *fl, const StateNode *state)
{
    return &fl->model->charts.states.items[state->number];
}

/* check.c */

bool check_initial_states(Flattener *fl, const FlatChart *chart);

/* Checks a transition. It returns false after a warning, too, if the transition is legal but can
 * never be taken. */
bool check_transition(Flattener *fl, const ResolvedTransition *resolved);
void warn_of_unreached_states(Flattener *fl, const FlatChart *chart);

/* transition.c */

/* Lowers the transitions of the instance's charts, and all their actions. */
void define_actions(Flattener *fl, Instance *instance);
void define_guards(Flattener *fl, Instance *instance);

/* Returns the value of timeInState() in the guard that is being lowered. */
const Value *time_in_state(const LowerContext *context, Span span);

/* action.c */

/* Appends the statements of an action. `scope` is that of the class that holds the chart. */
bool lower_action(Flattener *fl, Scope *scope, AstClauseList clauses, StatementList *statements);

/* Returns whether the clause is a `new`, `add`, `remove`, `connect` or `disconnect` in an
 * action. */
bool changes_structure(const LowerContext *context, const AstClause *clause);
bool lower_change_of_structure(const BodyContext *body, const AstClause *clause);

/* Returns whether there is a connect or a disconnect anywhere in the clauses. */
bool contains_reconnection(const LowerContext *context, AstClauseList clauses);

/* Assigns to an access in an action, and marks the variable as one that actions assign. In a
 * dynamic component, it also tells the runtime which slots were assigned. */
void store_in_action(const BodyContext *body, ExprId target, ExprId value, Span span);

/* structure.c */

bool declare_part(Flattener *fl, Component *component);

/* Returns the innermost dynamic component that is, or contains, the instance; or 0. */
PartId part_around(Flattener *fl, Instance *instance);

typedef enum {
    ASK_PART,      /* its PartId */
    ASK_CANDIDATE, /* its index among the candidates, from 1 */
    ASK_IS_ADDED
} PartQuestion;

/* This describes the dynamic components that a reference may select, perhaps only at run time. */
typedef struct {
    IndexList candidates; /* their PartIds */
    const Value *value;   /* answers the question; it is an array if several are selected */
} PartChoice;

bool choose_part(const LowerContext *context, const AstExpr *expr, PartQuestion question,
                 PartChoice *choice);

/* A mark records how many variables and equations the model has so far. */
typedef struct {
    uint32_t variables, equations, initial_equations;
} ModelMark;

ModelMark model_mark(const Flattener *fl);

/* Makes the helper variables and equations that were added since the mark belong to the dynamic
 * component around the instance, if there is one. */
void assign_to_part(Flattener *fl, ModelMark mark, Instance *instance);

/* new.c */

bool lower_creation(const BodyContext *body, const AstClause *clause);

/* This stands in the place of an attribute to mean the variable's binding. */
#define BINDING ATTRIBUTE_COUNT

/* Returns the variable's binding or attribute: what the latest `new` gave, or else `declared`,
 * which may be EXPR_NONE. */
ExprId apply_new_override(Flattener *fl, const Component *component, Attribute attribute,
                          ExprId declared);

/* Returns where a `new` first gives the variable a value, or an empty span if none does. */
Span new_override_span(const Component *component);

/* Checks that each `new` gives a value to everything that has no other. */
void check_creations(Flattener *fl);

/* reconnect.c */

/* Lowers a connect of two references in an action, or a disconnect if `joins` is false. */
bool lower_reconnection(const BodyContext *body, const AstExpr *a, const AstExpr *b, bool joins,
                        Span span);

/* structure.c */

/* Lists the Booleans that select the model's structure. All equations and actions must have been
 * lowered. */
void list_switches(Flattener *fl);

/* start.c */

/* Lists the switches that are true in the first structure. It follows list_switches. */
void list_initial_switches(Flattener *fl);

#endif
