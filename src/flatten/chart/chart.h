/* chart/: statecharts and changing structure, as docs/statecharts.md defines them.
 * The order of work is: states and parts are declared with the components; then come all actions,
 * since what they assign and modify bears on the equations; then guards, with the equations.
 * NULL or false follows a reported error.
 *
 *   chart.c       states and events as variables: start here
 *   transition.c  transitions, guards, and the actions of states
 *   rules.c       what can be told of a chart from its shape
 *   action.c      what an action can do that an algorithm cannot
 *   target.c      which of the Reals that actions assign are discrete
 *   part.c        dynamic components
 *   creation.c    `new`; override.c has the values that it gives
 *   rewire.c      connect and disconnect
 *   switch.c      the Booleans that tell one structure from another */
#ifndef MINIMO_FLATTEN_CHART_CHART_H
#define MINIMO_FLATTEN_CHART_CHART_H

#include "flatten/component/component.h"
#include "flatten/expression/lowering.h"
#include "flatten/statement/statement.h"
#include "instance/states.h"

/* A transition as it is written, with its ends found. */
typedef struct {
    const AstTransition *text;
    Scope *scope;
    const StateNode *holder, *from, *to;
    uint32_t number; /* among the model's */
} Route;
typedef VEC(Route) RouteList;

typedef struct Chart {
    StateNode *top;
    VEC(StateNode *) states; /* each before its substates, as they are numbered */
    RouteList routes;
} Chart;

typedef struct {
    Instance *instance;
    VEC(Span) creations; /* each `new` that may make it */
    ExprId latest;       /* the helper that tells which of them ran last, from 1 */
} PartSource;

struct Charting {
    Map events;            /* from a slot to its place among the model's events */
    Map switches;          /* from two connectors to the switch of their connection by actions */
    VEC(PartSource) parts; /* by PartId */
};

/* chart.c */

/* Gives the instance's states their numbers and variables. */
bool declare_charts(Flattener *fl, Component *component);
bool declare_event(Flattener *fl, const Component *component);

/* Whether one of the instance's charts has this name. */
bool names_chart(Flattener *fl, Instance *instance, Name name);

/* Goes on from that chart, which the trail's part names. */
const Value *follow_chart(Trail trail, Instance *instance);

/* The full name of a state with this name in the charts of the text at hand; or NULL. */
const char *state_called(const Context *context, Name name);

/* A discrete helper that charts and actions set. */
Slot add_driven_helper(Flattener *fl, const char *name, Span span, ScalarType type, PartId part);

static inline ChartState *chart_state(Flattener *fl, const StateNode *state)
{
    return &fl->model->charts.states.items[state->number];
}

/* rules.c */

bool check_initial_states(Flattener *fl, const Chart *chart);

/* False also for a transition that is legal, but can never be taken. */
bool route_is_possible(Flattener *fl, const Route *route);
void warn_of_unreached_states(Flattener *fl, const Chart *chart);

/* transition.c */

/* The transitions of the instance's charts, and all actions. */
void define_actions(Flattener *fl, Instance *instance);
void define_guards(Flattener *fl, Instance *instance);

/* timeInState() in the guard that is being translated. */
const Value *time_in_state(const Context *context, Span span);

/* action.c */

/* Appends the statements; `scope` is that of the class that holds the chart. */
bool lower_action(Flattener *fl, Scope *scope, AstClauseList clauses, StatementList *statements);

/* Whether it is a `new`, `add`, `remove`, `connect` or `disconnect` in an action. */
bool changes_structure(const Context *context, const AstClause *clause);
bool lower_change_of_structure(const Body *body, const AstClause *clause);

/* Whether there is a connect or a disconnect anywhere in them. */
bool rewires(const Context *context, AstClauseList clauses);

/* Stores into an access, and leaves the marks that later phases need of an action's target. */
void store_in_action(const Body *body, ExprId target, ExprId value, Span span);

/* target.c */

/* After the actions: what they assign is discrete for all who read it, unless der() names it. */
void survey_targets(Flattener *fl, InstanceList present);

/* part.c */

bool declare_part(Flattener *fl, Component *component);

/* The innermost part that is, or lies around, the instance. */
PartId part_around(Flattener *fl, Instance *instance);

typedef enum {
    ASK_PART,      /* its PartId */
    ASK_CANDIDATE, /* its place among the candidates, from 1 */
    ASK_IS_ADDED
} PartQuestion;

/* What a reference to a dynamic component picks, perhaps only at run time. */
typedef struct {
    IndexList candidates; /* parts */
    const Value *value;   /* the answer; an array where several are picked */
} PartChoice;

bool choose_part(const Context *context, const AstExpr *expr, PartQuestion question,
                 PartChoice *choice);

/* How far the model has come, for what is added from here on. */
typedef struct {
    uint32_t variables, equations, initial_equations;
} ModelMark;

ModelMark model_mark(const Flattener *fl);

/* The helpers and equations since the mark come and go with the instance. */
void assign_to_part(Flattener *fl, ModelMark mark, Instance *instance);

/* creation.c */

bool lower_creation(const Body *body, const AstClause *clause);

/* override.c */

/* In place of an attribute, the variable's value itself. */
#define BINDING ATTRIBUTE_COUNT

/* Begins one more `new` of the part, to which the following overrides belong. */
void count_creation(const Body *body, PartId part, Span span);
bool override_with(const Body *body, Component *component, Attribute attribute, const Value *value,
                   Span span);

/* The variable's binding or attribute, of which `declared` may be EXPR_NONE, as `new` leaves it. */
ExprId unless_given(Flattener *fl, const Component *component, Attribute attribute,
                    ExprId declared);

/* The first `new` that gives the variable a value; no place where none does. */
Span value_given_at(const Component *component);

/* Each `new` must give what has no other value. */
void check_creations(Flattener *fl);

/* rewire.c */

/* A connect, or with `joins` false a disconnect, of the two references in an action. */
bool lower_rewiring(const Body *body, const AstExpr *a, const AstExpr *b, bool joins, Span span);

/* switch.c */

/* After the last equation and action. */
void list_switches(Flattener *fl);

#endif
