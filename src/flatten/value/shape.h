/* shape.h: array sizes, and the operations that build one array from others.
 *
 * An array is normally held as a comprehension, `{e(i) for i in 1:n}`, and not as a list of its
 * elements. Nothing here therefore takes time for each element, unless its comment says so or the
 * model's text lists the elements itself. An "item" is what one subscript selects: the items of a
 * matrix are its rows. */
#ifndef MINIMO_FLATTEN_VALUE_SHAPE_H
#define MINIMO_FLATTEN_VALUE_SHAPE_H

#include "flatten/value/value.h"

/* shape.c: sizes */

/* Returns a dimension of this size that is indexed by Integers. */
Dimension dimension_of(ExprId size);

/* Stores the size in `count`, or returns false if the size is not a literal. */
bool dimension_count(const Flattener *fl, Dimension dimension, uint32_t *count);

/* These five require sizes that are literals. The length of an array is its first size. */
uint32_t dimension_size(const Flattener *fl, Dimension dimension);
uint32_t *dimension_sizes(Flattener *fl, const Dimension *dimensions, uint32_t rank);
double dimensions_product(const Ir *ir, const Dimension *dimensions, uint32_t rank);
uint32_t value_length(const Flattener *fl, const Value *array);
uint32_t expr_length(Ir *ir, ExprId array);

/* Appends each element of an expression whose sizes are literals, in row-major order. */
void add_scalars(Flattener *fl, ExprId array, ExprList *scalars);

/* These return true only if the difference is certain: the ranks differ, or two literal sizes
 * do. */
bool sizes_differ(const Flattener *fl, ExprId a, ExprId b);
bool shapes_differ(const Flattener *fl, const Value *a, const Value *b);

/* shape.c: building arrays */

/* Returns a new Integer local, for use as the index of a comprehension or a loop. */
ExprId new_iterator(Flattener *fl);

/* Returns the array `{item for iterator in 1:size}`. */
const Value *value_tabulate(Flattener *fl, ExprId iterator, Dimension dimension, const Value *item);

/* Returns `item` repeated over the given dimensions, which come before its own. */
const Value *value_repeat(Flattener *fl, const Value *item, const Dimension *dimensions,
                          uint32_t rank);

/* An element-wise operation is written once, for the element at symbolic subscripts:
 *
 *     Elementwise each = elementwise_begin(fl, a->dimensions, a->rank);
 *     return elementwise_end(&each, f(elementwise_item(&each, a))); */
typedef struct {
    Flattener *fl;
    uint32_t rank;
    Dimension *dimensions;
    ExprId *iterators;
} Elementwise;

Elementwise elementwise_begin(Flattener *fl, const Dimension *dimensions, uint32_t rank);

/* Makes the operation run over the leading dimensions of another array too. It returns false, and
 * reports nothing, if a size differs. Sizes that are not known yet are checked at run time. */
bool elementwise_join(Elementwise *each, const Value *array, Span span);

/* Begins an operation over all the arrays among the operands. It returns false, and reports
 * nothing, if their shapes differ. */
bool elementwise_operands(Flattener *fl, ValueList operands, Span span, Elementwise *each);

/* Returns the item at the symbolic subscripts. A scalar is returned as it is. */
const Value *elementwise_item(const Elementwise *each, const Value *value);

/* Returns the array whose item at the symbolic subscripts is `item`, or NULL if that is NULL. */
const Value *elementwise_end(const Elementwise *each, const Value *item);

/* Returns the sum, product, minimum or maximum of a scalar term as `iterator` runs from 1 to
 * `count`. */
ExprId reduce_term(Flattener *fl, Reduction reduction, ExprId iterator, ExprId count, ExprId term);

/* Returns the sum, product, minimum or maximum of one or more listed terms. */
ExprId reduce_terms(Flattener *fl, Reduction reduction, const ExprId *terms, uint32_t count);

const Value *identity_matrix(Flattener *fl, ExprId size);

/* Returns `if condition then ... else ...` for two values of the same type and rank. */
const Value *value_if(Flattener *fl, ExprId condition, const Value *then, const Value *otherwise);

/* Returns the value with dimensions of size 1 added at the end, until it has `rank` of them. */
const Value *value_promote(Flattener *fl, const Value *value, uint32_t rank);

/* Subscripts the dimensions from `first` on. A subscript is a scalar or a vector of positions from
 * 1, or NULL for all of them. */
const Value *value_slice(Flattener *fl, const Value *array, uint32_t first, ValueList subscripts);

/* generated.c */

/* Makes a function of one input and one output, whose leaves are locals, and returns its result for
 * the argument. */
const Value *value_of_function(Flattener *fl, const char *name, const Value *input,
                               const Value *output, StatementList body, const Value *argument,
                               Span span);

/* These return `then`, or `value`, guarded by a run-time check that the sizes a and b are equal. */
ExprId with_size_check(Flattener *fl, ExprId a, ExprId b, ExprId then, Span span);
const Value *value_with_size_check(Flattener *fl, ExprId a, ExprId b, const Value *value,
                                   Span span);

/* Returns the array as one that is held in memory and not as a comprehension. Each item is then
 * computed once however often it is read, and subscripts are checked against its size. */
const Value *value_materialise(Flattener *fl, const Value *array, Span span);

/* Returns a square matrix raised to a power that need not be known during translation. */
ExprId power_by_loop(Flattener *fl, ExprId matrix, ExprId exponent, Span span);

#endif
