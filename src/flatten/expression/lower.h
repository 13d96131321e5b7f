/* expression/: expressions of the syntax tree to typed values (specification, chapters 3, 10, 12.4
 * and 14). NULL, EXPR_NONE or false follows a reported error.
 *
 *   lower.h      an expression as it is written, and values during translation: start here
 *   lowering.h   the steps of that, for those who build on them
 *   lower.c      the walk
 *   reference.c  dotted names; element.c has arrays of components, and subscript.c all others
 *   operator.c   arithmetic and logic; relation.c, product.c and overload.c have the rest
 *   choice.c     if-expressions
 *   construct.c  braces and brackets; interval.c has a:b, and iterate.c has `for`
 *   range.c      what an iterator runs through
 *   callee.c     what a call names; partial.c has functions as values
 *   call.c       a call's inputs, which argument.c matches; output.c has what it gives
 *   binding.c    the value of a modifier
 *   evaluate.c   values during translation
 *   advice.c     names that mean nothing here */
#ifndef MINIMO_FLATTEN_EXPRESSION_LOWER_H
#define MINIMO_FLATTEN_EXPRESSION_LOWER_H

#include "flatten/value/shape.h"

/* The iterators in sight, the innermost first. */
typedef struct Iteration {
    Name name;
    const Value *value;
    const struct Iteration *outer;
} Iteration;

/* The locals of the function that is being translated. */
typedef struct Frame Frame;

typedef struct Surroundings Surroundings;

/* Where an expression stands. Copy it to change it. */
typedef struct {
    Flattener *fl;
    Scope *scope;
    Frame *frame; /* NULL outside functions */
    const Iteration *iterations;
    Surroundings *surroundings; /* NULL in the text of a class */
    double copies;              /* how often the loops around it are written out; 0 outside any */
    const Dimension *end;       /* inside a subscript: the dimension that it picks from */
    const struct StateNode *guarded; /* in a guard: the state that the transition leaves */
    bool no_events;  /* under noEvent, or in a function: relations are taken literally */
    bool in_when;    /* in the body of a when: every expression is discrete */
    bool is_trigger; /* in the condition of a when */
    bool in_initial;
    bool in_algorithm;
    bool in_action;  /* of a statechart; it is in an algorithm and in a when as well */
    bool decides;    /* parameters that choose the branch of an if-expression are evaluated */
    bool wants_pure; /* it is evaluated whenever the solver likes, unless it is in a when */
} Context;

/* What text that stands outside any class can name besides classes. Embed it as the first member of
 * a struct. */
struct Surroundings {
    /* Acts as an iterator around all others. NULL, and no error, where nothing has the name. */
    const Value *(*find)(Surroundings *self, Name name);

    /* Sees each expression first. False leaves it to `lower`. */
    bool (*lower)(Surroundings *self, const Context *context, const AstExpr *expr,
                  const Value **value);

    void (*offer_names)(Surroundings *self, Nearest *nearest);
};

/* A call with several outputs gives the first. */
const Value *lower(const Context *context, const AstExpr *expr);

/* A scalar that can have this type; `what` is as in "the message of assert". */
const Value *lower_as(const Context *context, const AstExpr *expr, Type type, const char *what);

/* A scalar Boolean; `what` is as in "the condition of an if-equation". */
const Value *lower_condition(const Context *context, const AstExpr *expr, const char *what);

/* The part of a modifier's value that its component gets. The value is lowered once, however many
 * components share it. `spread` is left to the caller. */
const Value *lower_binding(Flattener *fl, Frame *frame, const Binding *binding);

/* The same where it is an equation of the model, which holds all through the run. */
const Value *lower_binding_equation(Flattener *fl, const Binding *binding);

/* One declared dimension: an Integer expression, Boolean, an enumeration or `:`. */
bool lower_dimension(const Context *context, const AstExpr *expr, Dimension *dimension);

/* The vector that an iterator runs through. Where it has no range, that is deduced from what it
 * subscripts in `body` or in `expr`. */
const Value *lower_range(const Context *context, const AstIterator *iterator, AstClauseList body,
                         const AstExpr *expr);

/* A call, with a value for each of its outputs. */
typedef struct {
    ExprId call; /* EXPR_NONE where it was built in, inlined or vectorised */
    ValueList outputs;
} LoweredCall;

bool lower_call(const Context *context, const AstExpr *expr, LoweredCall *lowered);

/* Matches positional and named arguments of a built-in to `names`, of which the first `required`
 * must be given; the others stay NULL. */
bool match_arguments(const Context *context, const AstExpr *call, const char *const *names,
                     uint32_t count, uint32_t required, const AstExpr **arguments);

/* What the first part of a reference names, whatever its subscripts; NULL, and no error, for an
 * iterator or a name that is not declared. */
Instance *reference_head(const Context *context, const AstPath *path);

/* The zero of a scalar's type; for an operator record, what its '0' gives. */
const Value *value_zero(const Context *context, const Value *like, Span span);

/* Values during translation */

/* The value with literals for its leaves. It must be a parameter expression; `what` is as in "the
 * size of 'x'". Every parameter that it reads is evaluated.
 * It fails too for a value that reads an iterator which is not a literal. So a loop is first tried
 * with its iterator as a local, and where that fails is taken back (diag_rewind) and unrolled. */
const Value *evaluate(const Context *context, const Value *value, Span span, const char *what);

/* The same for an ir expression of literals, parameters and calls. */
ExprId evaluate_expr(Flattener *fl, ExprId expr, Span span, const char *what);

/* The same for a scalar, and for a condition, as they are written. */
bool evaluate_as(const Context *context, const AstExpr *expr, TypeKind kind, const char *what,
                 double *number);
bool evaluate_condition(const Context *context, const AstExpr *expr, const char *what, bool *holds);

/* An if-clause that means the same, with at most LONGEST_RUN branches. NULL after an error. */
const AstClause *group_branches(const Context *context, const AstClause *clause);

#endif
