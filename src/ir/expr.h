/* expr.h: expressions, as small nodes of which each exists once, so equal ids mean equal trees.
 *
 * Arithmetic is on scalars only. An array is a variable, a local, a function's output, a list of
 * items or a rule for its i-th item, and an array of rank r has items of rank r - 1. So `a + b` is
 * TABULATE(i, n, a[i] + b[i]), and taking an element of that gives the scalar sum back.
 * Subscripts count from 1.
 *
 * The constructors fold literals and drop what cannot matter (0*x, x - x, a branch not taken).
 * They keep the order of sums and products, and leave an operation outside its domain as it is, to
 * fail if it is ever evaluated. They expect operands of the right types, and cannot fail.
 * What is left may be of a narrower type: 1.0 * i is the Integer i. */
#ifndef MINIMO_IR_EXPR_H
#define MINIMO_IR_EXPR_H

#include "base/vec.h"
#include "ir/builtin.h"

typedef struct Ir Ir;
typedef uint32_t ExprId;
typedef uint32_t VarId;
typedef uint32_t FunctionId;
typedef IndexList ExprList;

/* Every store begins with these. ZERO and ONE are Integers; a Real literal is another node. */
enum {
    EXPR_NONE,
    EXPR_ZERO,
    EXPR_ONE,
    EXPR_FALSE,
    EXPR_TRUE
};

/* A TABULATE or REDUCE whose count is a literal from 1 up to this is written out instead, so that
 * the zeros and ones of small matrices fold; unless its item is large already, as after nesting. */
enum {
    IR_UNROLL_LIMIT = 8
};

/* Operators whose meaning depends on the whole model. flatten/ writes them, dae/ replaces them,
 * and codegen/ never meets one. All are scalar. Columns: name, spelling; the operands follow. */
#define SPECIAL_TABLE(X)                                                                          \
    X(DER, "der")            /* any Real expression */                                            \
    X(PRE, "pre")            /* a variable or an element of one */                                \
    X(INITIAL, "initial")    /* none */                                                           \
    X(TERMINAL, "terminal")  /* none */                                                           \
    X(SAMPLE, "sample")      /* start, interval */                                                \
    X(DELAY, "delay")        /* value, delay, longest delay */                                    \
    X(EVENT, "event")        /* <, <=, >, >=, floor, ceil, integer or div: held between events */ \
    X(HOMOTOPY, "homotopy")  /* actual, simplified */                                             \
    X(IN_STREAM, "inStream") /* a stream variable or an element of one */                         \
    X(TRANSPORT, "spatialDistribution") /* in0, in1, x, forward, points, values, which output */  \
    X(CARDINALITY, "cardinality")       /* a literal: the number of a Connector */                \
    X(IS_ROOT, "Connections.isRoot")    /* a literal: the number of a GraphNode */                \
    X(ROOTED, "Connections.rooted")     /* likewise */                                            \
    X(REINIT, "reinit")                 /* a variable or an element of one, value; an effect */   \
    X(TERMINATE, "terminate")           /* message; an effect */                                  \
    X(NEW, "new")           /* the PartId; an effect in an action, like the next three */         \
    X(ADD, "add")           /* the PartId */                                                      \
    X(REMOVE, "remove")     /* the PartId */                                                      \
    X(ASSIGNED, "assigned") /* the slot of a part's variable that the action has just assigned */ \
    X(FIRED, "fired")       /* a literal: the number of a When; an effect */

#define SPECIAL_AS_ENUM(name, spelling) SPECIAL_##name,
typedef enum {
    SPECIAL_TABLE(SPECIAL_AS_ENUM)
} Special;

const char *special_spelling(Special special);

typedef enum {
    REDUCE_SUM,
    REDUCE_PRODUCT,
    REDUCE_MIN, /* of nothing: the greatest value of the type */
    REDUCE_MAX
} Reduction;

/* What a reduction of no terms gives. */
double reduction_identity(Reduction reduction, ScalarType type);

typedef enum {
    EXPR_LITERAL,  /* `number` */
    EXPR_VARIABLE, /* `index` is the VarId; the whole of it */
    EXPR_LOCAL,    /* `index` is its place in Ir.locals; the whole of it */
    EXPR_SUM,      /* two or more terms, added from the left; a difference has a NEGATE */
    EXPR_BUILTIN,  /* `index` is the Builtin */
    EXPR_IF,       /* condition, then, else, of any rank; only one branch is evaluated */
    EXPR_ARRAY,    /* one or more items of one shape */
    EXPR_TABULATE, /* iterator, count, item; the iterator is a local that runs from 1 */
    EXPR_REDUCE,   /* iterator, count, scalar term; `index` is the Reduction */
    EXPR_ELEMENT,  /* array, subscript */
    EXPR_SIZE,     /* array; `index` is the dimension, from 0 */
    EXPR_CALL,     /* one argument per input; `index` is the FunctionId. Not a value by itself. */
    EXPR_OUTPUT,   /* a CALL, then all of the output's sizes or none; `index` counts from 0 */
    EXPR_SPECIAL,  /* `index` is the Special */
    EXPR_SERVICE   /* scalars for whoever runs the code, who answers with one; `index` is theirs */
} ExprKind;

/* What is anywhere in an expression, so that a walk can pass it by. */
typedef enum {
    HAS_VARIABLE = 1 << 0,
    HAS_LOCAL = 1 << 1, /* bound iterators too */
    HAS_CALL = 1 << 2,
    HAS_SPECIAL = 1 << 3,
    HAS_EFFECT = 1 << 4, /* a service or an impure call: evaluated each time that it is reached */
    HAS_HAZARD = 1 << 5, /* evaluating it may fail: a domain, a computed subscript, a call */

    /* Of this node alone: somewhere it stands for its product with 1 or -1, which may have had a
     * unit. */
    LOST_A_FACTOR = 1 << 6
} Trait;

typedef struct {
    uint8_t kind; /* ExprKind */
    uint8_t type; /* ScalarType, of the elements */
    uint8_t rank;
    uint8_t traits;
    uint32_t count;
    const ExprId *operands;
    union {
        double number;
        struct {
            uint32_t index;
            uint32_t depth; /* only where there are operands: see expr_depth */
        };
    };
} Expr;

ExprId expr_literal(Ir *ir, ScalarType type, double number);
ExprId expr_real(Ir *ir, double number);
ExprId expr_integer(Ir *ir, double number);
ExprId expr_string(Ir *ir, const char *text);
ExprId expr_variable(Ir *ir, VarId var);

/* Any number of terms. A sum among them stays one term, and so stays shared. */
ExprId expr_sum(Ir *ir, const ExprId *terms, uint32_t count);
ExprId expr_add(Ir *ir, ExprId a, ExprId b);
ExprId expr_subtract(Ir *ir, ExprId a, ExprId b);
ExprId expr_negate(Ir *ir, ExprId a);
ExprId expr_multiply(Ir *ir, ExprId a, ExprId b);
ExprId expr_divide(Ir *ir, ExprId a, ExprId b);
ExprId expr_builtin(Ir *ir, Builtin builtin, const ExprId *operands);
ExprId expr_unary(Ir *ir, Builtin builtin, ExprId a);
ExprId expr_binary(Ir *ir, Builtin builtin, ExprId a, ExprId b);
ExprId expr_if(Ir *ir, ExprId condition, ExprId then, ExprId otherwise);

/* One or more terms, joined by halves, so that a long list does not make a deep expression. */
ExprId expr_join(Ir *ir, Builtin associative, const ExprId *terms, uint32_t count);

/* `count` is at least 1: an empty array is a TABULATE of 0 items. */
ExprId expr_array(Ir *ir, const ExprId *items, uint32_t count);

/* `iterator` is a scalar Integer from ir_new_local. `count` is never negative when it runs.
 * TABULATE(i, size of a, a[i]) is just a. */
ExprId expr_tabulate(Ir *ir, ExprId iterator, ExprId count, ExprId item);
ExprId expr_reduce(Ir *ir, Reduction reduction, ExprId iterator, ExprId count, ExprId term);

/* Looks through IF; through ARRAY for a literal subscript in range; and through TABULATE unless the
 * subscript reads a variable, which the run must check. */
ExprId expr_element(Ir *ir, ExprId array, ExprId subscript);

/* A literal wherever the shape is known. */
ExprId expr_size(Ir *ir, ExprId array, uint32_t dimension);

/* The function's inputs, outputs and purity must be filled in; its body may follow later. */
ExprId expr_call(Ir *ir, FunctionId function, const ExprId *arguments);

/* `sizes` is NULL where only running the function tells them. */
ExprId expr_output(Ir *ir, ExprId call, uint32_t output, const ExprId *sizes);

/* EVENT of anything but one of its operations, as folding may leave, is that operand. */
ExprId expr_special(Ir *ir, Special special, ScalarType type, const ExprId *operands,
                    uint32_t count);
ExprId expr_service(Ir *ir, uint32_t service, ScalarType type, const ExprId *operands,
                    uint32_t count);

/* The node `id` over other operands, simplified afresh. */
ExprId expr_rebuild(Ir *ir, ExprId id, const ExprId *operands);

/* `item` for every element of an array shaped like `like`; `item` itself for a scalar. */
ExprId expr_fill_like(Ir *ir, ExprId like, ExprId item);

/* The most nodes with operands on a way down to a leaf. */
uint32_t expr_depth(const Ir *ir, ExprId id);

/* `number` may be NULL. */
bool expr_is_literal(const Ir *ir, ExprId id, double *number);

/* The value of an attribute that is given as a literal. */
double expr_literal_or(const Ir *ir, ExprId attribute, double otherwise);

/* True for a literal of this value, whatever its type. */
bool expr_is(const Ir *ir, ExprId id, double number);
bool expr_is_builtin(const Ir *ir, ExprId id, Builtin builtin);
bool expr_is_special(const Ir *ir, ExprId id, Special special);

/* What a chain of ELEMENTs starts from: `x` for `x[i][2]`, and for `x`. */
ExprId expr_root(const Ir *ir, ExprId id);

/* The variable that `id` is, or is a part of; else VAR_NONE. Such an expression is an "access". */
VarId expr_accessed(const Ir *ir, ExprId id);

/* The subscripts of `id`, applied to another root. */
ExprId expr_reroot(Ir *ir, ExprId id, ExprId root);

/* The access `id`, with the same subscripts, into a variable of the same shape. */
ExprId expr_redirect(Ir *ir, ExprId id, VarId var);

#endif
