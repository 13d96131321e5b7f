/* type.h: the type of a value, apart from its dimensions. */
#ifndef MINIMO_FLATTEN_VALUE_TYPE_H
#define MINIMO_FLATTEN_VALUE_TYPE_H

#include "flatten/flattener.h"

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

static inline Type type_plain(TypeKind kind)
{
    return (Type){.kind = kind};
}

static inline bool type_is_numeric(Type type)
{
    return type.kind == KIND_REAL || type.kind == KIND_INTEGER;
}

/* Not a number, but it counts through positions as an Integer does. */
static inline bool type_is_ordinal(Type type)
{
    return type.kind == KIND_BOOLEAN || type.kind == KIND_ENUMERATION;
}

/* StateSelect or AssertionLevel. */
Type predefined_enumeration(Flattener *fl, const char *name);

ScalarType type_scalar(Type type);

AstLiteralList type_literals(Flattener *fl, Type enumeration);

bool type_is_operator_record(Flattener *fl, Type type);

const char *type_name(Flattener *fl, Type type);

/* Whether the two are one type, as far as that shows without the fields of a record. */
bool type_matches(Flattener *fl, Type a, Type b);

#endif
