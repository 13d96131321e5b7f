/* value.h: a Modelica value while it is translated: its type, shape and variability, over ir
 * expressions. Values are constant once made, and live in the flattener's scratch arena. */
#ifndef MINIMO_FLATTEN_VALUE_H
#define MINIMO_FLATTEN_VALUE_H

#include "instance/instance.h"
#include "ir/model.h"

typedef struct Flattener Flattener;
typedef struct Value Value;

typedef enum {
    KIND_REAL,
    KIND_INTEGER,
    KIND_BOOLEAN,
    KIND_STRING,
    KIND_ENUMERATION,
    KIND_OBJECT,
    KIND_RECORD,  /* any composite: a connector can be a value too */
    KIND_FUNCTION /* an argument that is a function; its fields are the inputs bound so far */
} TypeKind;

typedef struct {
    TypeKind kind;
    Instance *class; /* for the last four kinds */
} Type;

typedef struct {
    ExprId size; /* a literal, except in functions; EXPR_NONE for a declared `:` */
    Type index;  /* Integer, Boolean or an enumeration; in the ir all count from 1 */
} Dimension;

typedef struct {
    Name name;
    const Value *value; /* with the record's dimensions before its own */
} Field;

struct Value {
    Type type;
    Variability variability;
    uint32_t rank;
    const Dimension *dimensions;
    ExprId expr; /* of rank `rank`; EXPR_NONE for a record or function */
    VEC(Field) fields;
};
typedef VEC(const Value *) ValueList;

static inline Type type_plain(TypeKind kind)
{
    return (Type){.kind = kind};
}

static inline bool type_is_numeric(Type type)
{
    return type.kind == KIND_REAL || type.kind == KIND_INTEGER;
}

static inline Variability variability_max(Variability a, Variability b)
{
    return a > b ? a : b;
}

ScalarType type_scalar(Type type);

/* Whether the two are one type, as far as that shows without the fields of a record. */
bool type_matches(Flattener *fl, Type a, Type b);

/* For messages: "Real[3]", "Complex". */
const char *value_type_name(Flattener *fl, const Value *value);

const Value *value_scalar(Flattener *fl, Type type, Variability variability, ExprId expr);

/* The item at a subscript, from 1, of the first dimension. Records too. */
const Value *value_item(Flattener *fl, const Value *array, ExprId subscript);

/* NULL, and no error, where there is none. */
const Value *value_field(const Value *record, Name name);

/* Items of one type and shape, one or more, as an array with `index` for its first dimension. */
const Value *value_array(Flattener *fl, ValueList items, Type index);

/* The array whose item at `iterator` is `item`. */
const Value *value_tabulate(Flattener *fl, ExprId iterator, Dimension dimension, const Value *item);

/* Appends the value itself or, for a record, the leaves of its fields in order: how values pass
 * into and out of ir functions. */
void value_leaves(Flattener *fl, const Value *value, ValueList *leaves);

/* A value shaped like `like` over other leaves. */
const Value *value_with_leaves(Flattener *fl, const Value *like, const ExprId *leaves);

/* `value` as it can be bound, assigned or passed to `target`: Integer as Real, fields in the
 * target's order, sizes equal where both are literals. Else an error at `span` about `what`, such
 * as "the binding of 'x'", and NULL. */
const Value *value_convert(Flattener *fl, const Value *value, const Value *target, Span span,
                           const char *what);

/* Brings both to one type, as for the sides of an equation; or reports why not. */
bool value_unify(Flattener *fl, const Value **left, const Value **right, Span span,
                 const char *what);

#endif
