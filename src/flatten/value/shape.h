/* shape.h: sizes, and how to build one array from others. An array is a rule for its items, so
 * nothing here looks at each element, unless it says so or the model's text lists them itself. */
#ifndef MINIMO_FLATTEN_VALUE_SHAPE_H
#define MINIMO_FLATTEN_VALUE_SHAPE_H

#include "flatten/value/value.h"

/* size.c */

Dimension dimension_of(ExprId size);

/* False where the size is not a literal. */
bool dimension_count(const Flattener *fl, Dimension dimension, uint32_t *count);

/* For sizes that are known to be literals. A length is the first size of an array. */
uint32_t dimension_size(const Flattener *fl, Dimension dimension);
uint32_t *dimension_sizes(Flattener *fl, const Dimension *dimensions, uint32_t rank);
double dimensions_product(const Ir *ir, const Dimension *dimensions, uint32_t rank);
uint32_t value_length(const Flattener *fl, const Value *array);
uint32_t expr_length(Ir *ir, ExprId array);

/* Appends the elements of an expression whose sizes are literals. */
void add_scalars(Flattener *fl, ExprId array, ExprList *scalars);

/* True only where both are literals. */
bool sizes_differ(const Flattener *fl, ExprId a, ExprId b);
bool shapes_differ(const Flattener *fl, const Value *a, const Value *b);

/* shape.c */

ExprId new_iterator(Flattener *fl);

/* The array whose item at `iterator` is `item`. */
const Value *value_tabulate(Flattener *fl, ExprId iterator, Dimension dimension, const Value *item);

/* `item` repeated over the dimensions, which come before its own. */
const Value *value_repeat(Flattener *fl, const Value *item, const Dimension *dimensions,
                          uint32_t rank);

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

/* routine.c: what needs a function of its own */

/* `then`, or the value, after a check at run time that two sizes are equal. */
ExprId size_checked(Flattener *fl, ExprId a, ExprId b, ExprId then, Span span);
const Value *value_checked(Flattener *fl, ExprId a, ExprId b, const Value *value, Span span);

/* The array in memory rather than as a rule: each item is computed once however often it is read,
 * and subscripts are checked against its size. */
const Value *value_stored(Flattener *fl, const Value *array, Span span);

/* A square matrix to a power that need not be known yet. */
ExprId power_by_loop(Flattener *fl, ExprId matrix, ExprId exponent, Span span);

#endif
