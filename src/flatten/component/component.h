/* component/: what is known of each component outside functions, and the variables they become.
 * NULL, EXPR_NONE or false follows a reported error.
 *
 *   declare.c    the first walk over a model: start here
 *   component.c  a component's name, type, sizes, presence and elements
 *   value.c      what naming it gives
 *   variable.c   its variable, and its binding as an equation
 *   attribute.c  start, fixed and the like
 *   parameter.c  the bindings of parameters and constants, and their values during translation
 *   survey.c     the Reals that when-clauses make discrete
 *   settable.h   values that each run may be given
 *   tabled.h     inputs that follow a table */
#ifndef MINIMO_FLATTEN_COMPONENT_COMPONENT_H
#define MINIMO_FLATTEN_COMPONENT_COMPONENT_H

#include "flatten/job.h"
#include "flatten/value/shape.h"

typedef struct {
    Instance *instance;
    const Contents *contents;
    const char *name; /* kept with the model */
    Dimension *dimensions;
    Job *sizing;    /* finds `dimensions`, with one job for each */
    Job presence;   /* finds `is_present` */
    Job valuing;    /* finds `value` and `var` */
    Job binding;    /* gives a parameter's variable its binding */
    Job evaluation; /* makes that a literal */
    Job charting;   /* finds `charts` */
    bool is_present;
    const Value *value;
    VarId var;
    uint32_t set_by_whens;      /* how many of its scalars */
    PartId part;                /* of one that is itself dynamic */
    struct Override *overrides; /* what `new` may give it */
    VEC(struct Chart *) charts;
} Component;

struct Components {
    VEC(Component *) by_instance;
    VEC(Component *) by_variable;
    Map slots_set_by_whens;
    Map populations; /* by the address of a class's definition */
};

/* component.c */

struct Components *components_new(Arena *arena);

/* NULL where the instance has no contents, after an error. */
Component *component_of(Flattener *fl, Instance *instance);
const char *component_name(Flattener *fl, Instance *instance);
Type component_type(const Contents *contents);

/* What its prefixes and its type say. */
Variability declared_variability(const Contents *contents);

/* Its sizes, all literals, with each `:` taken from its binding. */
bool component_dimensions(Flattener *fl, Instance *instance, const Dimension **dimensions,
                          uint32_t *rank);

/* Just one of them, from 0 and in range: for `size(A, 1)`, which may stand in A's other sizes. */
bool component_dimension(Flattener *fl, Instance *instance, uint32_t which, Dimension *dimension);

/* False in `present` for a conditional component whose condition does not hold. */
bool component_presence(Flattener *fl, Instance *instance, bool *present);

/* An element of an array of composites, by subscripts that are in range. */
Instance *component_element(Flattener *fl, Instance *array, const uint32_t *subscripts);

/* The element of an array of composites at `offset`, from 0, the last subscript running fastest. */
Instance *component_element_at(Flattener *fl, Instance *array, uint32_t offset);

/* value.c */

/* What naming the component gives: its variable, the value of a constant or of a parameter that has
 * been evaluated, or a record of these. `use` is where, for errors. */
const Value *component_value(Flattener *fl, Instance *instance, Span use);

/* Makes the values of composites anew when next asked for, since those of their fields changed. */
void forget_records(Flattener *fl);

/* variable.c */

/* Gives a component of a predefined type its variable, whose value this is. */
const Value *create_variable(Flattener *fl, Component *component);

/* NULL for a helper. */
Component *variable_component(Flattener *fl, VarId var);

/* Its attributes and its binding. */
void define_variable(Flattener *fl, Instance *instance);

/* The rules that can be checked only after all equations, and the destructors. */
void finish_variables(Flattener *fl);

/* attribute.c */

void define_attributes(Flattener *fl, const Component *component);

/* An attribute, checked: a scalar or in the variable's shape. EXPR_NONE where none is given. */
bool lower_attribute(Flattener *fl, const Component *component, Attribute attribute, ExprId *expr);

/* The same, whatever `new` may give. */
bool lower_declared_attribute(Flattener *fl, const Component *component, Attribute attribute,
                              ExprId *expr);

/* `scalar` for each element of the variable; an array stays as it is. */
ExprId spread_over(Flattener *fl, VarId var, ExprId scalar);

/* What stands in for a `start` that is not given: 0, or the least of an enumeration. */
ExprId default_start(Flattener *fl, const Component *component);

/* What the variable holds where nothing says otherwise, in its shape. */
ExprId variable_start(Flattener *fl, VarId var);

/* parameter.c */

/* The binding, converted to the component's type and shape. */
const Value *binding_value(Flattener *fl, const Component *component, const Value *like);

/* The value of a constant, whose type and shape are those of `like`. */
const Value *constant_value(Flattener *fl, const Component *component, const Value *like);

/* A parameter's binding, or else its start value, as a literal or an array of them. It is
 * VAR_EVALUATED from then on. One with fixed = false is an error. */
ExprId parameter_value(Flattener *fl, VarId parameter, Span use);

/* Evaluates a parameter with the annotation `Evaluate`, where that can be done. In a part this
 * waits until it is known what `new` gives. */
void honour_evaluate(Flattener *fl, Component *component);

/* For a parameter: whether it has fixed = false. */
bool is_left_to_initialisation(Flattener *fl, VarId parameter);
void define_parameter(Flattener *fl, Component *component);

/* population.c */

/* Whether so many copies of the instance may stay within LIMIT_COMPONENTS. False after an error. */
bool check_population(Flattener *fl, Instance *instance, double copies);

/* declare.c */

/* Creates the variables of a component in the order of their declarations, and lists it and all
 * that is present in it, but for what an expandable connector holds only potentially. */
void declare_component(Flattener *fl, Instance *component, InstanceList *present);

/* survey.c */

/* All that reads this Real from here on takes it to change only at events. */
void make_discrete(Flattener *fl, Component *component);

/* Finds the Reals that the instance's when-clauses assign, which are discrete for all who read them
 * (specification, 4.5). It reports nothing. */
void survey_whens(Flattener *fl, Instance *instance);

#endif
