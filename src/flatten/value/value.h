/* value/: the result of lowering an expression. A Value has a type, a shape and a variability, and
 * holds ir expressions. Values never change once made, and live in the flattener's scratch arena.
 *
 * The ir has no records. A record is a tree of fields, and its "leaves" are the fields that are not
 * themselves records. An array of records is held as one array for each leaf.
 *
 *   type.h       types
 *   value.c      values, their fields and their items
 *   convert.c    type coercion, and the checks that two values agree
 *   overflow.c   the checks that Integer arithmetic stays exact
 *   shape.h      array sizes, and the operations that build one array from others
 *   generated.c  small ir functions for what no ir expression can compute */
#ifndef MINIMO_FLATTEN_VALUE_VALUE_H
#define MINIMO_FLATTEN_VALUE_VALUE_H

#include "flatten/value/type.h"

typedef struct Value Value;

typedef struct {
    ExprId size; /* a literal, except in functions; EXPR_NONE for a declared `:` */
    Type index;  /* Integer, Boolean or an enumeration; in the ir all count from 1 */
} Dimension;

typedef struct {
    Name name;
    const Value *value; /* has the record's dimensions before its own */
} ValueField;

struct Value {
    Type type;
    Variability variability;
    uint32_t rank;
    const Dimension *dimensions;
    ExprId expr; /* of rank `rank`; EXPR_NONE for a record or function */
    VEC(ValueField) fields;
};
typedef VEC(const Value *) ValueList;

static inline Variability variability_max(Variability a, Variability b)
{
    return a > b ? a : b;
}

static inline bool value_has_fields(const Value *value)
{
    return value->type.kind == KIND_RECORD || value->type.kind == KIND_FUNCTION;
}

/* value.c */

const Value *value_scalar(Flattener *fl, Type type, Variability variability, ExprId expr);
const Value *value_literal(Flattener *fl, Type type, Variability variability, double number);
const Value *value_integer(Flattener *fl, double number);

/* Returns a copy that the caller may change. It shares the dimensions, but has its own list of
 * fields. */
Value *value_copy(Flattener *fl, const Value *value);

const Value *value_with_expr(Flattener *fl, const Value *value, ExprId expr);

/* Returns the value with its variability raised to at least `variability`. */
const Value *value_raise_variability(Flattener *fl, const Value *value, Variability variability);

/* Returns the value with each of `locals` replaced by the matching one of `values`, in its sizes
 * too. */
const Value *value_substitute(Flattener *fl, const Value *value, ExprList locals,
                              const ExprId *values);

/* Returns `array[subscript]`, where the subscript counts from 1. It takes arrays of records too. */
const Value *value_item(Flattener *fl, const Value *array, ExprId subscript);

/* Returns the field with this name. If there is none, it returns NULL and reports nothing. */
const Value *value_field(const Value *record, Name name);

/* Makes an array of one or more items that have the same type and shape. `index` is the index type
 * of its first dimension. */
const Value *value_array(Flattener *fl, ValueList items, Type index);

/* Appends the leaves of a record in order, or the value itself if it is not a record. Values are
 * passed into and out of ir functions in this form. */
void value_leaves(Flattener *fl, const Value *value, ValueList *leaves);

/* Appends the expressions of the value's leaves. */
void value_exprs(Flattener *fl, const Value *value, ExprList *exprs);

/* Returns a value with the type and shape of `like`, whose leaves are these expressions. */
const Value *value_with_leaves(Flattener *fl, const Value *like, const ExprId *leaves);

/* Returns the type as messages show it, such as "Real[3]" or "Complex". */
const char *value_type_name(Flattener *fl, const Value *value);

/* overflow.c */

/* Returns the expression such that it fails where its Integer arithmetic reaches 2^53. It is for
 * values that stay Integers; one that becomes a Real may be rounded. */
ExprId with_overflow_checks(Flattener *fl, ExprId expr);

/* convert.c */

/* Returns `value` with the element type of `like`. If it cannot have that type, this returns NULL
 * and reports nothing. */
const Value *value_coerce(Flattener *fl, const Value *value, const Value *like);

/* Coerces one of the values to the type of the other. If neither can be coerced, this returns false
 * and reports nothing. */
bool value_common_type(Flattener *fl, const Value **a, const Value **b);

/* Converts `value` so that it can be bound, assigned or passed to `target`. An Integer becomes a
 * Real, fields take the target's order, and literal sizes must be equal. On failure it returns NULL
 * after an error at `span` about `what`, which is a phrase such as "the binding of 'x'". */
const Value *value_convert(Flattener *fl, const Value *value, const Value *target, Span span,
                           const char *what);

/* Converts as value_convert does, but the value keeps its own sizes, which the assignment
 * checks. */
const Value *value_for_target(Flattener *fl, const Value *value, const Value *target, Span span,
                              const char *what);

/* Brings both values to one type and shape, as the sides of an equation need, or reports why
 * not. */
bool value_unify(Flattener *fl, const Value **left, const Value **right, Span span,
                 const char *what);

/* Coerces all items to one type, and checks that they have one shape. `what` is a phrase such as
 * "the elements of an array". */
bool values_unify(Flattener *fl, ValueList items, Span span, const char *what);

#endif
