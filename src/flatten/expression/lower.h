/* expression/: checks the types of expressions and lowers them to values (specification, chapters
 * 3, 10, 12.4 and 14). A function returns NULL, EXPR_NONE or false only after it has reported an
 * error.
 *
 *   lower.h         lowering and evaluating a whole expression: start here
 *   lowering.h      the single steps, for the other folders that build on them
 *   lower.c         the recursive walk over an expression
 *   reference.c     component references, such as `a.b[2].c`
 *   unknown_name.c  the messages for names that are not declared
 *   subscript.c     subscripts
 *   operator.c      arithmetic, logic, relations and matrix products
 *   equality.c      the checks on `==` and `<>` between Reals
 *   overload.c      the overloaded operators of operator records
 *   chain.c         long sums and products
 *   conditional.c   if-expressions, and the grouping of long if-clauses
 *   constructor.c   array constructors: braces, brackets and ranges
 *   iterator.c      the ranges of iterators, comprehensions and reductions
 *   callee.c        what the name in a call refers to, and functions as values
 *   call.c          the arguments and outputs of a call
 *   string_call.c   calls that look up a literal name
 *   binding.c       the values of modifiers
 *   evaluate.c      evaluation during translation */
#ifndef MINIMO_FLATTEN_EXPRESSION_LOWER_H
#define MINIMO_FLATTEN_EXPRESSION_LOWER_H

#include "flatten/value/shape.h"

/* The loop iterators that are in scope form a list, with the innermost first. */
typedef struct IteratorBinding {
    Name name;
    const Value *value;
    const struct IteratorBinding *outer;
} IteratorBinding;

/* A frame holds the local variables of the function that is being translated. */
typedef struct FunctionFrame FunctionFrame;

typedef struct ExtraScope ExtraScope;

/* The context says where an expression stands. To lower something in another context, copy it. */
typedef struct {
    Flattener *fl;
    Scope *scope;
    FunctionFrame *frame; /* is NULL outside functions */
    const IteratorBinding *iterators;
    ExtraScope *extra_scope; /* is NULL in the text of a class */
    double copies;           /* how many copies of this text unrolled loops make; 0 outside any */
    const Dimension *end;    /* in a subscript, the dimension whose size `end` gives */
    const struct StateNode *guard_source; /* in a guard, the state that the transition leaves */
    bool no_events;  /* Relations cause no events here, as under noEvent or in a function. */
    bool in_when;    /* In the body of a when-clause, every expression is discrete. */
    bool is_clocked; /* This is the body of a clocked when-clause. */
    bool is_event_condition; /* This is the condition of a when-clause or a guard. */
    bool in_initial;
    bool in_algorithm;
    bool in_action; /* In a statechart's action, `in_algorithm` and `in_when` are set too. */
    bool evaluates_conditions; /* Parameters in the conditions of if-expressions are evaluated. */
    bool expects_pure; /* An impure call here gets a warning, unless it is in a when-clause. */
} LowerContext;

/* An extra scope gives names to text that stands outside any class, such as an entry at the prompt.
 * Embed it as the first member of a struct. */
struct ExtraScope {
    /* Looks a name up, after the iterators and before the classes. If nothing has the name, it
     * returns NULL and reports nothing. */
    const Value *(*find)(ExtraScope *self, Name name);

    /* Is offered each expression first. It returns false to leave the expression to `lower`. */
    bool (*lower)(ExtraScope *self, const LowerContext *context, const AstExpr *expr,
                  const Value **value);

    /* Offers its names as corrections for a misspelt one. */
    void (*offer_names)(ExtraScope *self, Nearest *nearest);
};

/* Lowers any expression. The value of a call with several outputs is the first of them. */
const Value *lower(const LowerContext *context, const AstExpr *expr);

/* Lowers a scalar and converts it to `type`. `what` is a phrase such as "the message of assert". */
const Value *lower_as(const LowerContext *context, const AstExpr *expr, Type type,
                      const char *what);

/* Lowers a scalar Boolean. `what` is a phrase such as "the condition of an if-equation". */
const Value *lower_condition(const LowerContext *context, const AstExpr *expr, const char *what);

/* Returns the part of a modifier's value that belongs to one component. The value is lowered once,
 * however many components share it. The caller must apply the binding's `spread`. */
const Value *lower_binding(Flattener *fl, FunctionFrame *frame, const Binding *binding);

/* Does the same for a binding equation, which holds throughout the simulation. */
const Value *lower_binding_equation(Flattener *fl, const Binding *binding);

/* Lowers one declared dimension: an Integer expression, Boolean, an enumeration or `:`. */
bool lower_dimension(const LowerContext *context, const AstExpr *expr, Dimension *dimension);

/* Returns the vector that an iterator runs through. If no range is written, it is deduced from the
 * arrays that the iterator subscripts in `body` or in `expr`. */
const Value *lower_range(const LowerContext *context, const AstIterator *iterator,
                         AstClauseList body, const AstExpr *expr);

/* A lowered call has a value for each output of the function. */
typedef struct {
    ExprId call; /* is EXPR_NONE if the call was built in, inlined or vectorised */
    ValueList outputs;
} LoweredCall;

bool lower_call(const LowerContext *context, const AstExpr *expr, LoweredCall *lowered);

/* Matches the positional and named arguments of a built-in to `names`. The first `required` must be
 * given, and any other that is missing is NULL in `arguments`. */
bool match_arguments(const LowerContext *context, const AstExpr *call, const char *const *names,
                     uint32_t count, uint32_t required, const AstExpr **arguments);

/* Returns what the first identifier of a reference names, ignoring its subscripts. For an iterator
 * or an undeclared name, it returns NULL and reports nothing. */
Instance *reference_head(const LowerContext *context, const AstPath *path);

/* Returns the zero of a scalar's type. For an operator record, that is the result of its '0'. */
const Value *value_zero(const LowerContext *context, const Value *like, Span span);

/* Checks the operands of `==` or `<>`, and returns whether to go on. */
bool check_equality(const LowerContext *context, AstOperator op, const Value *left,
                    const Value *right, Span span);

/* Completes check_equality for the conditions of when-clauses and guards, once all equations and
 * connections are known. */
void check_awaited_equalities(Flattener *fl);

/* Evaluation during translation */

/* Returns the value with literals for its leaves. It must be a parameter expression, and every
 * parameter that it reads is evaluated. `what` is a phrase such as "the size of 'x'".
 *
 * It also fails for a value that reads a symbolic iterator. Loops rely on that: the body is first
 * lowered in a trial with a symbolic iterator, and the loop is unrolled only if the trial fails. */
const Value *evaluate(const LowerContext *context, const Value *value, Span span, const char *what);

/* Evaluates an ir expression that consists of literals, parameters and calls. */
ExprId evaluate_expr(Flattener *fl, ExprId expr, Span span, const char *what);

/* These lower a scalar, or a condition, and then evaluate it. */
bool evaluate_as(const LowerContext *context, const AstExpr *expr, TypeKind kind, const char *what,
                 double *number);
bool evaluate_condition(const LowerContext *context, const AstExpr *expr, const char *what,
                        bool *holds);

/* Returns an equivalent if-clause that has at most AST_MAX_GROUP_SIZE branches at its outer level.
 */
const AstClause *group_branches(const LowerContext *context, const AstClause *clause);

#endif
