/* intrinsic/: the functions and operators that are built into the language. Each is one row of a
 * table, which says what it takes; its handler gets arguments that have passed those checks.
 *
 *   intrinsic.c   finds a row, checks the arguments and calls the handler
 *   scalar.c      mathematical functions and conversions
 *   time.c        time and events
 *   array.c       sizes, conversions and constructors of arrays
 *   algebra.c     reductions and linear algebra
 *   connection.c  questions about connections, dynamic components and states */
#ifndef MINIMO_FLATTEN_INTRINSIC_INTRINSIC_H
#define MINIMO_FLATTEN_INTRINSIC_INTRINSIC_H

#include "flatten/expression/lowering.h"

typedef enum {
    TAKES_REAL = 1 << KIND_REAL,
    TAKES_INTEGER = 1 << KIND_INTEGER,
    TAKES_BOOLEAN = 1 << KIND_BOOLEAN,
    TAKES_STRING = 1 << KIND_STRING,
    TAKES_ENUMERATION = 1 << KIND_ENUMERATION,
    TAKES_OBJECT = 1 << KIND_OBJECT,
    TAKES_RECORD = 1 << KIND_RECORD,
    TAKES_NUMBER = TAKES_REAL | TAKES_INTEGER,
    TAKES_ORDERED = TAKES_NUMBER | TAKES_BOOLEAN | TAKES_ENUMERATION,
    TAKES_ANY = TAKES_ORDERED | TAKES_STRING | TAKES_OBJECT | TAKES_RECORD,

    /* Without one of these four, of any rank. */
    AS_SCALAR = 1 << 8,
    AS_VECTOR = 1 << 9,
    AS_MATRIX = 1 << 10,
    AS_ITEMS = 1 << 11, /* the handler gets a scalar, and is repeated over an array */

    AS_PARAMETER = 1 << 12, /* it may not vary during the run */
    AS_WRITTEN = 1 << 13,   /* the handler lowers it */
    AS_OPTIONAL = 1 << 14,
    AS_REPEATED = 1 << 15 /* the last input, once or more */
} Takes;

typedef struct {
    const char *name;
    unsigned takes;
} IntrinsicInput;

typedef struct Intrinsic Intrinsic;

typedef struct {
    const Context *context;
    Flattener *fl;
    const Intrinsic *intrinsic;
    Span span;
    const AstExpr **syntax; /* NULL for an input that was left out; and so are the values */
    const Value **values;
    uint32_t count;
    Variability variability; /* the greatest of the values' */
    uint32_t output;         /* which one is wanted, from 0 */
} Invocation;

typedef enum {
    ONLY_IN_MODELS = 1 << 0,
    TWO_OUTPUTS = 1 << 1,
    REDUCES = 1 << 2,        /* `f(e for i in r)` is the Reduction `variant` */
    OVERLOADS = 1 << 3,      /* an operator record may have its own */
    NOT_IN_ACTIONS = 1 << 4, /* it has its value from the solving of the equations */
    COLLECTS = 1 << 5,       /* `f(e for i in r)` is an array */
    ONLY_IN_EQUATIONS = ONLY_IN_MODELS | NOT_IN_ACTIONS
} IntrinsicFlag;

enum {
    INTRINSIC_MAX_INPUTS = 6
};

struct Intrinsic {
    const char *name; /* NULL ends a table */
    const Value *(*lower)(const Invocation *call);
    uint32_t variant; /* for a handler that serves several rows */
    unsigned flags;
    IntrinsicInput inputs[INTRINSIC_MAX_INPUTS];
};

extern const Intrinsic scalar_intrinsics[], time_intrinsics[], array_intrinsics[],
    algebra_intrinsics[], connection_intrinsics[];

/* NULL, and no error, for any other name. */
const Intrinsic *intrinsic_find(Flattener *fl, const AstPath *path);
void intrinsic_list_names(Arena *arena, Names *names, NameList *list);
void intrinsic_offer_names(Nearest *nearest);

bool lower_intrinsic(const Context *context, const Intrinsic *intrinsic, const AstExpr *expr,
                     ValueList *outputs);

/* For handlers: a scalar as variable as the arguments. */
const Value *invocation_result(const Invocation *call, TypeKind kind, ExprId expr);

/* Reports that an argument must be what `rule` says, as "a square matrix"; gives NULL. */
const Value *refuse_argument(const Invocation *call, uint32_t input, const char *rule);

/* Likewise for what the first argument must name, as "a connector". */
const Value *refuse_subject(const Invocation *call, const char *rule);

/* The Special that is the row's variant. */
ExprId invocation_special(const Invocation *call, TypeKind kind, const ExprId *operands,
                          uint32_t count);

/* Maps each variable that `expr` may be: `r[i].x` is picked from a list of them. */
typedef ExprId AccessMap(Ir *ir, ExprId access);
ExprId map_accesses(Flattener *fl, ExprId expr, AccessMap *map);

#endif
