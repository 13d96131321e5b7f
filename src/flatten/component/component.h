/* component/: the components of a model, and the variables that they become. The components of
 * functions are in function/. A function returns NULL, EXPR_NONE or false only after it has
 * reported an error.
 *
 *   declare.c    the first pass over a model, which creates its variables: start here
 *   component.c  a component's name, type, sizes, condition, elements and value
 *   variable.c   its ir variable, and its binding equation
 *   attribute.c  start, fixed and the other attributes
 *   parameter.c  the bindings of parameters and constants, and their evaluation
 *   discrete.c   finds the Reals that when-clauses and actions make discrete
 *   supplied.h   values that a run supplies from outside */
#ifndef MINIMO_FLATTEN_COMPONENT_COMPONENT_H
#define MINIMO_FLATTEN_COMPONENT_COMPONENT_H

#include "flatten/job.h"
#include "flatten/value/shape.h"

/* This holds what has been found out about one instance so far. */
typedef struct {
    Instance *instance;
    const InstanceContents *contents;
    const char *name; /* lives as long as the model */
    Dimension *dimensions;
    LazyJob *size_jobs;     /* find `dimensions`, with one job for each */
    LazyJob presence_job;   /* finds `is_present` */
    LazyJob value_job;      /* finds `value` and `var` */
    LazyJob binding_job;    /* gives a parameter's variable its binding */
    LazyJob evaluation_job; /* turns that binding into a literal */
    LazyJob chart_job;      /* finds `charts` */
    bool is_present;
    const Value *value;
    VarId var;
    uint32_t set_by_whens;      /* how many of its scalars when-clauses assign */
    PartId part;                /* is set if the component itself is dynamic */
    struct Override *overrides; /* the values that `new` may give it */
    VEC(struct FlatChart *) charts;
} Component;

struct Components {
    VEC(Component *) by_instance;
    VEC(Component *) by_variable;
    Map slots_set_by_whens;
    Map component_counts; /* by the address of a class's definition; see declare.c */
};

/* component.c */

struct Components *components_new(Arena *arena);

/* Returns the instance's Component, which is created at the first call. It returns NULL if
 * instantiation has failed. */
Component *component_of(Flattener *fl, Instance *instance);
const char *component_name(Flattener *fl, Instance *instance);
Type component_type(const InstanceContents *contents);

/* Returns the variability that the component's prefixes and type imply. */
Variability declared_variability(const InstanceContents *contents);

/* Finds all its sizes, as literals. A size that is declared as `:` is taken from the binding. */
bool component_dimensions(Flattener *fl, Instance *instance, const Dimension **dimensions,
                          uint32_t *rank);

/* Finds only the dimension `which`, from 0, because `size(A, 1)` may appear in the other sizes of
 * A. */
bool component_dimension(Flattener *fl, Instance *instance, uint32_t which, Dimension *dimension);

/* Sets `present` to false for a conditional component whose condition does not hold, and else to
 * true. */
bool component_presence(Flattener *fl, Instance *instance, bool *present);

/* Returns an element of an array of composites. The subscripts must be in range. */
Instance *component_element(Flattener *fl, Instance *array, const uint32_t *subscripts);

/* Returns the element of an array of composites at a row-major offset, from 0. */
Instance *component_element_at(Flattener *fl, Instance *array, uint32_t offset);

/* Returns the value of a reference to the component: its variable, the literal of a constant or an
 * evaluated parameter, or a record of these. Errors are reported at `use`. */
const Value *component_value(Flattener *fl, Instance *instance, Span use);

/* Discards the cached values of all composites, because the values of their fields have changed. */
void discard_composite_values(Flattener *fl);

/* variable.c */

/* Creates the variable of a component of a predefined type, and returns the value that reads it. */
const Value *create_variable(Flattener *fl, Component *component);

/* Returns the component that a variable comes from, or NULL if minimo has added the variable. */
Component *variable_component(Flattener *fl, VarId var);

/* Lowers the variable's attributes and its binding. */
void define_variable(Flattener *fl, Instance *instance);

/* Runs after all equations. It checks the discrete Reals, and adds the destructors of external
 * objects. */
void finish_variables(Flattener *fl);

/* attribute.c */

void define_attributes(Flattener *fl, const Component *component);

/* Lowers an attribute to a scalar or to an array of the variable's shape, or to EXPR_NONE if it is
 * not given. The result takes account of values that `new` or a run may supply. */
bool lower_attribute(Flattener *fl, const Component *component, Attribute attribute, ExprId *expr);

/* Lowers an attribute only as it is declared. */
bool lower_declared_attribute(Flattener *fl, const Component *component, Attribute attribute,
                              ExprId *expr);

/* Repeats a scalar for each element of the variable. An array is returned as it is. */
ExprId fill_like_variable(Flattener *fl, VarId var, ExprId scalar);

/* Returns the start value of a variable that has none: 0, or the minimum of an enumeration. */
ExprId default_start(Flattener *fl, const Component *component);

/* Returns the variable's start value, or else the default one, in the variable's shape. */
ExprId variable_start(Flattener *fl, VarId var);

/* parameter.c */

/* Lowers the component's binding, and converts it to the type and shape of `like`. */
const Value *binding_value(Flattener *fl, const Component *component, const Value *like);

/* Evaluates a constant, whose type and shape are those of `like`. */
const Value *constant_value(Flattener *fl, const Component *component, const Value *like);

/* Evaluates a parameter's binding, or else its start value, to a literal or an array of literals.
 * The parameter is then structural: it is marked VAR_EVALUATED and cannot be changed after
 * translation. A parameter with fixed = false is an error. */
ExprId parameter_value(Flattener *fl, VarId parameter, Span use);

/* Evaluates a parameter that has the annotation `Evaluate = true`, if that is possible. In a
 * dynamic component, this must wait until it is known what `new` gives. */
void apply_evaluate_annotation(Flattener *fl, Component *component);

/* Call this after errors. A trial takes a parameter with a faulty binding for one whose value is
 * not yet known, and the errors that follow from that are false. If that has happened, this
 * replaces all reports since `start` by those on the faulty bindings. */
void report_hidden_causes(Flattener *fl, DiagMark start);

/* Returns the call that constructs an external object, if the constructor is one of minimo's own,
 * as for a table. Otherwise it returns EXPR_NONE. */
ExprId standard_constructor_call(Flattener *fl, VarId object);

/* Returns whether a parameter has fixed = false. */
bool is_left_to_initialisation(Flattener *fl, VarId parameter);
void define_parameter(Flattener *fl, Component *component);

/* declare.c */

/* Checks that this many copies of the instance can stay within LIMIT_COMPONENTS. */
bool check_component_count(Flattener *fl, Instance *instance, double copies);

/* Creates the variables of a component in the order of their declarations. It appends the component
 * and everything in it to `present`, except the potentially present members of expandable
 * connectors. */
void declare_component(Flattener *fl, Instance *component, InstanceList *present);

/* discrete.c */

/* Makes the Reals that the instance's when-clauses assign discrete. It reports no errors. */
void find_discrete_when_targets(Flattener *fl, Instance *instance);

/* Makes the Reals that actions assign discrete, unless they appear under der(). The actions must
 * have been lowered. */
void find_discrete_action_targets(Flattener *fl, InstanceList present);

#endif
