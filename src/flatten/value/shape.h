/* shape.h: the types and shapes of values, and how to build one array from others.
 * Nothing here looks at each element of an array, unless the model's text lists them itself. */
#ifndef MINIMO_FLATTEN_SHAPE_H
#define MINIMO_FLATTEN_SHAPE_H

#include "flatten/flattener.h"

/* Types (value.c, convert.c) */

static inline bool value_has_fields(const Value *value)
{
    return value->type.kind == KIND_RECORD || value->type.kind == KIND_FUNCTION;
}

/* A copy to change; it shares the dimensions, but not the list of fields. */
Value *value_copy(Flattener *fl, const Value *value);

const Value *value_integer(Flattener *fl, double number);

/* The value, held to be no less variable than `variability`. */
const Value *value_raise(Flattener *fl, const Value *value, Variability variability);

/* The value with each local replaced, in its sizes too. */
const Value *value_substitute(Flattener *fl, const Value *value, ExprList locals,
                              const ExprId *values);

/* Appends the expressions of the value's leaves. */
void value_exprs(Flattener *fl, const Value *value, ExprList *exprs);

AstLiteralList type_literals(Flattener *fl, Type enumeration);
bool type_is_operator_record(Flattener *fl, Type type);
const char *type_name(Flattener *fl, Type type);

/* `value` with the type of `like`'s elements; NULL, and no error, where it cannot have it. */
const Value *value_coerce(Flattener *fl, const Value *value, const Value *like);

/* Coerces one to the other; false, and no error, where neither can be. */
bool value_common_type(Flattener *fl, const Value **a, const Value **b);

/* Coerces all items to one type, and checks that they have one shape. `what` is as in "the
 * elements of an array". */
bool values_unify(Flattener *fl, ValueList items, Span span, const char *what);

/* Sizes (shape.c) */

Dimension dimension_of(ExprId size);

/* False where the size is not a literal. */
bool dimension_count(const Flattener *fl, Dimension dimension, uint32_t *count);

/* True only where both are literals. */
bool sizes_differ(const Flattener *fl, ExprId a, ExprId b);
bool shapes_differ(const Flattener *fl, const Value *a, const Value *b);

/* Building arrays (shape.c) */

ExprId new_iterator(Flattener *fl);

/* An operation on every element is written once, for the element at the sweep's iterators. */
typedef struct {
    Flattener *fl;
    uint32_t rank;
    Dimension *dimensions;
    ExprId *iterators;
} Sweep;

Sweep sweep_begin(Flattener *fl, const Dimension *dimensions, uint32_t rank);

/* Makes the sweep fit the leading dimensions of another array too. False, and no error, where a
 * size differs; what cannot be told yet is checked at run time. */
bool sweep_join(Sweep *sweep, const Value *array, Span span);

/* A sweep over all the arrays among the operands; false, and no error, where shapes differ. */
bool sweep_operands(Flattener *fl, ValueList operands, Span span, Sweep *sweep);

/* The item at the iterators; a scalar is every item. */
const Value *sweep_item(const Sweep *sweep, const Value *value);

/* The array of all such items. NULL gives NULL. */
const Value *sweep_end(const Sweep *sweep, const Value *item);

/* The sum, product, least or greatest of a scalar term, as its iterator runs from 1 to `count`. */
ExprId reduce_term(Flattener *fl, Reduction reduction, ExprId iterator, ExprId count, ExprId term);

/* The same of one or more listed terms. */
ExprId reduce_terms(Flattener *fl, Reduction reduction, const ExprId *terms, uint32_t count);

const Value *identity_matrix(Flattener *fl, ExprId size);

/* A choice between values of one type and rank. */
const Value *value_if(Flattener *fl, ExprId condition, const Value *then, const Value *otherwise);

/* The value with dimensions of size 1 added at the end, up to `rank`. */
const Value *value_promote(Flattener *fl, const Value *value, uint32_t rank);

/* Subscripts the dimensions from `first` on. A subscript is a scalar or a vector of positions from
 * 1, or NULL for all of them. */
const Value *value_slice(Flattener *fl, const Value *array, uint32_t first, ValueList subscripts);

/* What needs a function of its own (routine.c) */

/* `then`, or the value, after a check at run time that two sizes are equal. */
ExprId size_checked(Flattener *fl, ExprId a, ExprId b, ExprId then, Span span);
const Value *value_checked(Flattener *fl, ExprId a, ExprId b, const Value *value, Span span);

/* The array in memory rather than as a rule: each item is computed once however often it is read,
 * and subscripts are checked against its size. */
const Value *value_stored(Flattener *fl, const Value *array, Span span);

/* A square matrix to a power that need not be known yet. */
ExprId power_by_loop(Flattener *fl, ExprId matrix, ExprId exponent, Span span);

#endif
