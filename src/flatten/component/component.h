/* component.h: what is known of each component outside functions, and the variables they become. */
#ifndef MINIMO_FLATTEN_COMPONENT_H
#define MINIMO_FLATTEN_COMPONENT_H

#include "flatten/expression/lower.h"
#include "flatten/job.h"

enum {
    MAX_SCALARS = 50000000, /* in one array, and in the whole model */
    MAX_ELEMENTS = 1000000, /* in an array of composites, times those of the arrays around it */
    MAX_NESTING = 200       /* components within components */
};

typedef struct {
    Instance *instance;
    const Contents *contents;
    const char *name; /* kept with the model */
    Dimension *dimensions;
    Job *sizing; /* one for each dimension */
    Job presence, valuing, binding, evaluation, charting;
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
};

/* component.c */

struct Components *components_new(Arena *arena);

/* NULL where the instance has no contents, after an error. */
Component *component_of(Flattener *fl, Instance *instance);
const char *component_name(Flattener *fl, Instance *instance);
Type component_type(const Contents *contents);

/* What its prefixes and its type say. */
Variability declared_variability(const Contents *contents);

/* The product of sizes that are literals. */
double dimensions_product(const Ir *ir, const Dimension *dimensions, uint32_t rank);

/* The element of an array of composites at `offset`, from 0, the last subscript running fastest. */
Instance *component_element_at(Flattener *fl, Instance *array, uint32_t offset);

/* `item` repeated over the dimensions, which come before its own. */
const Value *value_repeat(Flattener *fl, const Value *item, const Dimension *dimensions,
                          uint32_t rank);

/* Makes the values of composites anew when next asked for, since those of their fields changed. */
void forget_records(Flattener *fl);

/* variable.c */

/* Gives a component of a predefined type its variable, whose value this is. */
const Value *create_variable(Flattener *fl, Component *component);

/* StateSelect or AssertionLevel. */
Type predefined_enumeration(Flattener *fl, const char *name);

/* NULL for a helper. */
Component *variable_component(Flattener *fl, VarId var);

/* Its attributes and its binding. */
void define_variable(Flattener *fl, Instance *instance);

/* An attribute, checked: a scalar or in the variable's shape. EXPR_NONE where none is given. */
bool lower_attribute(Flattener *fl, const Component *component, Attribute attribute, ExprId *expr);

/* The same, whatever `new` may give. */
bool lower_declared_attribute(Flattener *fl, const Component *component, Attribute attribute,
                              ExprId *expr);

/* `scalar` for each element of the variable; an array stays as it is. */
ExprId spread_over(Flattener *fl, VarId var, ExprId scalar);

/* What the variable holds where nothing says otherwise, in its shape. */
ExprId variable_start(Flattener *fl, VarId var);

/* The rules that can be checked only after all equations, and the destructors. */
void finish_variables(Flattener *fl);

/* parameter.c */

/* The binding, converted to the component's type and shape. */
const Value *binding_value(Flattener *fl, const Component *component, const Value *like);

/* The value of a constant, whose type and shape are those of `like`. */
const Value *constant_value(Flattener *fl, const Component *component, const Value *like);

/* Evaluates a parameter that an annotation asks it for, where that can be done. In a part this
 * waits until it is known what `new` gives. */
void honour_evaluate(Flattener *fl, Component *component);

/* For a parameter: whether it has fixed = false. */
bool is_left_to_initialisation(Flattener *fl, VarId parameter);
void define_parameter(Flattener *fl, Component *component);

/* declare.c */

/* Creates the variables of a component in the order of their declarations, and lists it and all
 * that is present in it, but for what an expandable connector holds only potentially. */
void declare_component(Flattener *fl, Instance *component, InstanceList *present);

/* survey.c */

/* For a Real, from here on. */
void make_discrete(Flattener *fl, Component *component);

/* Finds the Reals that the instance's when-clauses assign, which are discrete for all who read them
 * (specification, 4.5). It reports nothing. */
void survey_whens(Flattener *fl, Instance *instance);

#endif
