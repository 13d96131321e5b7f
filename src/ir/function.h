/* function.h: statements, and the functions made of them: the modeller's, their derivatives, and
 * those that dae/ writes to solve a model. Only the last kind touches variables. */
#ifndef MINIMO_IR_FUNCTION_H
#define MINIMO_IR_FUNCTION_H

#include "base/files.h"
#include "base/source.h"
#include "base/uri.h"
#include "ir/expr.h"

typedef struct Statement Statement;
typedef VEC(Statement) StatementList;

/* A target is a variable, a local, or a chain of ELEMENTs on one. The value is complete before the
 * target changes. A whole local array takes the value's sizes; any other target must have them. */
typedef enum {
    STATEMENT_ASSIGN, /* assign */
    STATEMENT_CALL,   /* call: a target for each output, or EXPR_NONE to drop it */
    STATEMENT_EFFECT, /* effect: a special or a service, evaluated for what it does */
    STATEMENT_IF,     /* branch */
    STATEMENT_WHILE,  /* branch, without `otherwise` */
    STATEMENT_FOR,    /* loop, over Integers; the bounds are evaluated once */
    STATEMENT_BREAK,
    STATEMENT_RETURN,
    STATEMENT_ASSERT,  /* check: the message is evaluated only when the condition fails */
    STATEMENT_EXTERNAL /* external */
} StatementKind;

typedef struct {
    uint32_t first, count;
} FieldRange;

/* How one argument reaches C (specification, 12.9.1). */
typedef struct {
    ExprList values;        /* one, or a record's fields, which go as a pointer to a struct */
    VEC(FieldRange) nested; /* the records within the record, at any depth, which C may pad */
    bool is_record;
    bool is_written; /* each value is a local, already of its size, that the callee may set */
    bool is_size;    /* `size(x, 1)`: a size_t in C */
} ExternalArgument;

typedef struct {
    const char *symbol;
    bool is_fortran;
    VEC(ExternalArgument) arguments;
    ExternalArgument result; /* no values for void */
    PathList libraries;
    PathList folders;         /* URIs of where to look for them first */
    const char *include;      /* the Include annotation, or NULL */
    PathList include_folders; /* URIs; at least one, beside `include` */
    HomeList homes;           /* what URIs may name */
    bool is_confined;         /* it may neither be code of the model's own, nor write files */
} External;

struct Statement {
    StatementKind kind;
    Span span;
    union {
        struct {
            ExprId target, value;
        } assign;
        struct {
            ExprId call;
            ExprList targets;
        } call;
        ExprId effect;
        struct {
            ExprId condition;
            StatementList body, otherwise;
        } branch;
        struct {
            ExprId iterator, first, step, last;
            StatementList body;
        } loop;
        struct {
            ExprId condition, message;
            ExprId is_error; /* a Boolean; where it is false the run is only warned */
            bool is_surplus; /* an initial condition too many, rather than a modeller's assert */
        } check;
        const External *external;
    };
};

/* A `derivative` annotation (specification, 12.7.1), by position among the flat inputs.
 * `function` takes all of the inputs, then the derivative of each one marked `is_passed`, and gives
 * the derivative of each Real output. It holds for d/dt alone unless every Real input is passed or
 * must be constant. */
typedef struct {
    bool is_passed;
    bool must_be_constant; /* zeroDerivative */
} DerivativeInput;

typedef struct {
    FunctionId function;
    uint32_t order;
    const DerivativeInput *inputs;
} DerivativeRule;

/* An `inverse` annotation of a function with one scalar output: `function` gives that input from
 * `arguments`, which are expressions in the other inputs and the output. */
typedef struct {
    uint32_t input;
    FunctionId function;
    ExprList arguments;
} InverseRule;

typedef struct {
    const char *name;
    Span span;
    ExprList inputs, outputs; /* locals; at the start the others are 0, "" or empty */
    StatementList body;
    bool is_impure;
    VEC(DerivativeRule) derivatives;
    VEC(InverseRule) inverses;

    /* Only in the derivatives that differentiate.h makes. */
    uint32_t order;         /* in time, where annotations have led here */
    uint32_t first_highest; /* the inputs from here on are derivatives of that order */
    const char *obstacle;   /* why it has no body */
} Function;

Statement statement_assign(Span span, ExprId target, ExprId value);
Statement statement_effect(Span span, ExprId effect);

/* One of the specials that are effects. */
Statement statement_special(Ir *ir, Span span, Special special, const ExprId *operands,
                            uint32_t count);

/* The run fails where the condition does not hold. */
Statement statement_assert(Span span, ExprId condition, ExprId message);

/* The iterator runs from 1 to `count`. */
Statement statement_for(Span span, ExprId iterator, ExprId count, StatementList body);

/* With room for a target for each output, all of which are dropped until one is filled in. */
Statement statement_call(Ir *ir, Span span, ExprId call);

void statements_append(Ir *ir, StatementList *list, StatementList more);

/* Appends an IF, or just the branch that a literal condition takes, or nothing if both are empty.
 */
void statements_add_if(Ir *ir, StatementList *list, Span span, ExprId condition, StatementList body,
                       StatementList otherwise);

/* How many of these inputs or outputs have a derivative. */
uint32_t count_real_locals(const Ir *ir, ExprList locals);

/* An OUTPUT of the call as one expression in its arguments, where the function's body is nothing
 * but assignments to whole locals and asserts that these arguments are seen to meet; else
 * EXPR_NONE. */
ExprId function_inline(Ir *ir, ExprId call, uint32_t output);

#endif
