/* lowering.h: the steps behind lower.h, file by file.
 * NULL, EXPR_NONE or false follows a reported error, unless a function says otherwise. */
#ifndef MINIMO_FLATTEN_EXPRESSION_LOWERING_H
#define MINIMO_FLATTEN_EXPRESSION_LOWERING_H

#include "flatten/expression/lower.h"
#include "flatten/function/signature.h"

/* lower.c */

/* Lowers every one, to report all their errors. */
bool lower_all(const Context *context, AstExprList exprs, ValueList *values);

/* Statements run in order, so their sizes and subscripts need not be known during translation. */
static inline bool context_is_procedural(const Context *context)
{
    return context->frame || context->in_algorithm;
}

/* A relation, or floor and its kin, over operands of this variability: an event where they vary
 * continuously and the context allows it. */
const Value *value_stepping(const Context *context, Type type, Variability variability,
                            ExprId operation);

/* evaluate.c */

/* Whether it reads an iterator or a function's variable that it does not bind itself. */
bool expr_is_open(Flattener *fl, ExprId expr);

/* The expression with the values of those parameters that can be evaluated. It cannot fail, and
 * changes nothing in a function. */
ExprId settle(const Context *context, ExprId expr);

/* An Integer expression as a size: a literal, except in statements. */
ExprId settle_size(const Context *context, ExprId size, Span span, const char *what);

/* A scalar that translation must know. */
bool evaluate_number(const Context *context, const Value *value, Span span, const char *what,
                     double *number);

/* reference.c */

const Value *lower_reference(const Context *context, const AstPath *path);

/* The iterator of this name, or NULL. */
const Value *find_iterator(const Context *context, const AstPath *path);

/* As reference_head, but a name that means nothing here is an error. */
Instance *require_head(const Context *context, const AstPath *path, bool is_called);

/* An instance with the declaration that a path ends in, whatever its subscripts; or NULL. */
Instance *reference_declared(const Context *context, const AstPath *path);

/* The one instance that a path names, through elements of arrays. `head` is its first part. */
Instance *reference_instance(const Context *context, Instance *head, const AstPath *path,
                             bool as_function);

/* Boolean or an enumeration, where `expr` names such a type; else false, and no error. */
bool names_index_type(const Context *context, const AstExpr *expr, Dimension *dimension);

typedef struct Arrival Arrival;

/* The parts of a path that are still to be followed; the first has been found. */
typedef struct {
    const Context *context;
    const AstPart *part, *last;
    Arrival *arrival; /* or NULL */
} Trail;

/* For asking something other than its value of each component that a path ends in. Embed it as the
 * first member of a struct. `component` is NULL for the elements that an empty array lacks. */
struct Arrival {
    const Value *(*answer)(Arrival *self, Trail trail, Instance *component);
};

const Value *follow_path(const Context *context, const AstPath *path, Arrival *arrival);

/* Goes on from the value of the trail's part; `first` of its dimensions come from earlier parts. */
const Value *follow_value(Trail trail, const Value *value, uint32_t first);

/* Goes on from a scalar component with members, or an element of an array of them. */
const Value *follow_member(Trail trail, Instance *composite);

/* element.c */

/* Goes on from each element that the subscripts of the trail's part pick. */
const Value *follow_elements(Trail trail, Instance *array);

/* The element that they pick, which must be one; a scalar is itself. */
Instance *one_element(Trail trail, Instance *component);

/* subscript.c */

/* The subscripts as value_slice takes them. `name` is the array's, for messages. */
bool lower_subscripts(const Context *context, AstExprList syntax, const Dimension *dimensions,
                      uint32_t rank, const char *name, ValueList *subscripts);

/* Reports a position that is a literal outside 1 to `size`, and any in an empty array. */
bool position_fits(Flattener *fl, ExprId position, uint32_t size, const char *name, Span span);

bool is_chosen_at_run_time(const Context *context, const Value *subscript);

/* Applies written subscripts to the dimensions from `first` on. */
const Value *lower_slice(const Context *context, const Value *array, uint32_t first,
                         AstExprList syntax, const char *name);

/* Between a value of an index type and its position from 1. */
ExprId index_position(Flattener *fl, const Value *index);
const Value *index_at(Flattener *fl, Type type, Variability variability, ExprId position);

/* chain.c */

const Value *lower_chain(const Context *context, const AstExpr *expr);

/* operator.c */

/* The terms of a sum as one node. False, and no error, unless they are numbers that fit together.
 */
bool add_numbers(Flattener *fl, const AstExpr *expr, ValueList terms, const Value **sum);
const Value *apply_unary(const Context *context, AstOperator op, const Value *operand, Span span);
const Value *apply_binary(const Context *context, AstOperator op, const Value *left,
                          const Value *right, Span span);

/* Reports that the operator does not take these; gives NULL. */
const Value *refuse_operands(const Context *context, AstOperator op, const Value *left,
                             const Value *right, Span span);

/* relation.c */

const Value *apply_relation(const Context *context, AstOperator op, const Value *left,
                            const Value *right, Span span);

/* product.c */

/* Of two vectors or matrices. */
const Value *matrix_product(const Context *context, const Value *left, const Value *right,
                            Span span);
const Value *matrix_power(const Context *context, const Value *matrix, const Value *exponent,
                          Span span);

/* choice.c */

const Value *lower_if_expression(const Context *context, const AstExpr *expr);

/* construct.c */

const Value *lower_array(const Context *context, const AstExpr *expr);
const Value *lower_matrix(const Context *context, const AstExpr *expr);

/* Joins arrays along a dimension, from 0. */
const Value *concatenate(Flattener *fl, uint32_t along, ValueList parts, Span span);

/* interval.c */

const Value *lower_interval(const Context *context, const AstExpr *expr);

/* iterate.c */

enum {
    FEW_COPIES = 512
};

/* Short loops multiply when they are nested, so the inner ones count as long. */
static inline bool loop_is_long(const Context *context, uint32_t turns)
{
    return turns > IR_UNROLL_LIMIT || context->copies * turns > FEW_COPIES;
}

/* Counts, in `context->copies`, a loop that is written out. False after an error. */
bool count_copies(Context *context, double turns, Span span);

const Value *lower_comprehension(const Context *context, const AstExpr *body,
                                 AstIteratorList iterators);
const Value *lower_reduction(const Context *context, Reduction reduction, const AstExpr *body,
                             AstIteratorList iterators);

/* Reduces a term as its iterator runs through a dimension. Sums take arrays and records too. */
const Value *reduce_value(const Context *context, Reduction reduction, ExprId iterator,
                          Dimension dimension, const Value *term, Span span);

/* argument.c */

typedef struct {
    Name name; /* NULL for a positional one */
    Span span;
    const Value *value;
} Argument;
typedef VEC(Argument) ArgumentList;

bool lower_arguments(const Context *context, const AstCall *call, ArgumentList *arguments);

/* The signature of a function class for these arguments, some of which may be functions. */
const Signature *signature_for(const Context *context, Instance *class, ArgumentList arguments,
                               Span span);

/* The place of the input with this name, or NO_INDEX. */
uint32_t signature_input(const Signature *signature, Name name);

/* The argument for each input, with a NULL value where its default stands in. */
Argument *place_arguments(const Context *context, const Signature *signature,
                          ArgumentList arguments, Span span);

/* partial.c */

/* Whether a function value can stand for an input of the partial function `wanted`. */
bool function_fits(Flattener *fl, const Value *function, Instance *wanted, Span span);

/* The public inputs or outputs of a function class. */
InstanceList function_formals(Flattener *fl, Instance *class, AstPrefix causality);

/* `function f(a = 1)` as a value. */
const Value *lower_partial_call(const Context *context, const AstExpr *expr);
const Value *value_function(Flattener *fl, Instance *class);

/* The arguments, with the inputs that a function value has bound. */
ArgumentList with_bound_inputs(Flattener *fl, const Value *function, ArgumentList arguments,
                               Span span);

/* callee.c */

/* What a call's name stands for, unless it is built in: a KIND_FUNCTION value. */
const Value *lower_callee(const Context *context, const AstPath *path);

/* call.c */

bool apply_function(const Context *context, const Signature *signature, ArgumentList arguments,
                    Span span, LoweredCall *lowered);

/* overload.c */

typedef enum {
    OVERLOAD_NONE, /* no function matches, and nothing was reported */
    OVERLOAD_FAILED,
    OVERLOAD_APPLIED
} Overload;

/* Calls the function of `record`'s operator `name`, such as "'String'", that fits the arguments. */
Overload overload_call(const Context *context, Type record, const char *name,
                       ArgumentList arguments, Span span, const Value **result);

/* Likewise for an operator on one or two operands; `right` is NULL for one. */
Overload overload_operator(const Context *context, AstOperator op, const Value *left,
                           const Value *right, Span span, const Value **result);

/* advice.c */

void report_unknown_name(const Context *context, const AstPath *path, bool is_called);
void report_unknown_field(Flattener *fl, const Value *record, const AstPart *part);

#endif
