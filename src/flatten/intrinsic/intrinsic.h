/* intrinsic/: the functions and operators that are built into the language. Each is one row of a
 * table, which describes its inputs. Its handler gets only arguments that fit that description.
 *
 *   intrinsic.c   finds a row, checks the arguments and calls the handler
 *   scalar.c      mathematical functions and conversions
 *   time.c        der, delay, pre, sample and the other operators of time and events
 *   clock.c       Clock, previous, hold and the other operators of clocks
 *   machine.c     transition, activeState and the other operators of state machines
 *   array.c       sizes, conversions and constructors of arrays
 *   algebra.c     reductions and linear algebra
 *   connection.c  queries about connections, dynamic components and states */
#ifndef MINIMO_FLATTEN_INTRINSIC_INTRINSIC_H
#define MINIMO_FLATTEN_INTRINSIC_INTRINSIC_H

#include "flatten/expression/lowering.h"

/* These flags say which arguments an input accepts. */
typedef enum {
    TAKES_REAL = 1 << KIND_REAL,
    TAKES_INTEGER = 1 << KIND_INTEGER,
    TAKES_BOOLEAN = 1 << KIND_BOOLEAN,
    TAKES_STRING = 1 << KIND_STRING,
    TAKES_CLOCK = 1 << KIND_CLOCK,
    TAKES_ENUMERATION = 1 << KIND_ENUMERATION,
    TAKES_OBJECT = 1 << KIND_OBJECT,
    TAKES_RECORD = 1 << KIND_RECORD,
    TAKES_NUMBER = TAKES_REAL | TAKES_INTEGER,
    TAKES_ORDERED = TAKES_NUMBER | TAKES_BOOLEAN | TAKES_ENUMERATION,
    TAKES_ANY = TAKES_ORDERED | TAKES_STRING | TAKES_CLOCK | TAKES_OBJECT | TAKES_RECORD,

    /* An input with none of these four flags accepts any rank. */
    AS_SCALAR = 1 << 9,
    AS_VECTOR = 1 << 10,
    AS_MATRIX = 1 << 11,
    AS_ITEMS = 1 << 12, /* the handler gets a scalar, and is repeated over an array */

    AS_PARAMETER = 1 << 13, /* the argument must be a parameter expression */
    AS_WRITTEN = 1 << 14,   /* the handler lowers the argument itself */
    AS_OPTIONAL = 1 << 15,
    AS_REPEATED = 1 << 16 /* the last input takes one or more arguments */
} InputFlag;

typedef struct {
    const char *name;
    unsigned takes;
} IntrinsicInput;

typedef struct Intrinsic Intrinsic;

/* A handler receives one call of a built-in in this form. */
typedef struct {
    const LowerContext *context;
    Flattener *fl;
    const Intrinsic *intrinsic;
    Span span;
    const AstExpr **syntax; /* This and `values` hold NULL for an input that was left out. */
    const Value **values;
    uint32_t count;
    Variability variability; /* the highest variability among the arguments */
    uint32_t output;         /* which output is wanted, from 0 */
} IntrinsicCall;

typedef enum {
    ONLY_IN_MODELS = 1 << 0,
    TWO_OUTPUTS = 1 << 1,
    REDUCES = 1 << 2,        /* `f(e for i in r)` is the Reduction `variant` */
    OVERLOADS = 1 << 3,      /* an operator record may define its own version */
    NOT_IN_ACTIONS = 1 << 4, /* its value comes from solving the equations */
    COLLECTS = 1 << 5,       /* `f(e for i in r)` is an array */
    ONLY_IN_EQUATIONS = ONLY_IN_MODELS | NOT_IN_ACTIONS
} IntrinsicFlag;

enum {
    INTRINSIC_MAX_INPUTS = 7
};

struct Intrinsic {
    const char *name; /* is NULL in the row that ends a table */
    const Value *(*lower)(const IntrinsicCall *call);
    uint32_t variant; /* tells apart the rows that share a handler */
    unsigned flags;
    IntrinsicInput inputs[INTRINSIC_MAX_INPUTS];
};

extern const Intrinsic scalar_intrinsics[], time_intrinsics[], array_intrinsics[],
    algebra_intrinsics[], connection_intrinsics[], clock_intrinsics[], machine_intrinsics[];

/* Returns the last operand for an operator of clocks at this place. */
ExprId clock_operator_number(Flattener *fl, Span span);

/* Lowers ticksInState(), and timeInState() outside statecharts. */
const Value *lower_stay_query(const IntrinsicCall *call);

/* Whether a call that stands alone is transition() or initialState(). */
bool is_machine_equation(const LowerContext *context, const AstExpr *call);
bool lower_machine_equation(const LowerContext *context, const AstExpr *call, const char *owner);

/* Lists the `outer output` declarations of these components, if the model has a state machine. */
void list_outer_outputs(Flattener *fl, InstanceList present);

/* Lowers sample(u) and sample(u, clock). `clock` may be NULL. */
const Value *lower_clocked_sample(const IntrinsicCall *call, const Value *clock);

/* Returns the built-in with this name. If there is none, it returns NULL and reports nothing. */
const Intrinsic *intrinsic_find(Flattener *fl, const AstPath *path);
void intrinsic_list_names(Arena *arena, Names *names, NameList *list);
void intrinsic_offer_names(Nearest *nearest);

bool lower_intrinsic(const LowerContext *context, const Intrinsic *intrinsic, const AstExpr *expr,
                     ValueList *outputs);

/* Returns a scalar that has the variability of the call's arguments. */
const Value *intrinsic_result(const IntrinsicCall *call, TypeKind kind, ExprId expr);

/* Reports that an argument must be what `rule` says, such as "a square matrix", and returns
 * NULL. */
const Value *refuse_argument(const IntrinsicCall *call, uint32_t input, const char *rule);

/* Reports that the first argument must name what `rule` says, such as "a connector", and returns
 * NULL. */
const Value *refuse_first_argument(const IntrinsicCall *call, const char *rule);

/* Returns the ir Special that the row's `variant` names, applied to the operands. */
ExprId intrinsic_special(const IntrinsicCall *call, TypeKind kind, const ExprId *operands,
                         uint32_t count);

/* Applies `map` to each access that `expr` can evaluate to. There may be several, because `r[i].x`
 * selects from a list of variables. */
typedef ExprId AccessMap(Ir *ir, ExprId access);
ExprId map_accesses(Flattener *fl, ExprId expr, AccessMap *map);

#endif
