/* lowering.h: the steps behind lower.h, file by file. A function returns NULL, EXPR_NONE or false
 * only after it has reported an error, unless its comment says otherwise. */
#ifndef MINIMO_FLATTEN_EXPRESSION_LOWERING_H
#define MINIMO_FLATTEN_EXPRESSION_LOWERING_H

#include "flatten/expression/lower.h"
#include "flatten/function/signature.h"

/* lower.c */

/* Lowers all the expressions, even after one has failed, so that all their errors are reported. */
bool lower_all(const LowerContext *context, AstExprList exprs, ValueList *values);

/* Statements run in order, so their sizes and subscripts need not be known during translation. */
static inline bool context_is_procedural(const LowerContext *context)
{
    return context->frame || context->in_algorithm;
}

/* Returns the value of a discontinuous operation, such as a relation or floor, whose operands have
 * this variability. If they vary continuously and the context allows events, the operation is
 * marked as an event, for which dae/ makes a zero-crossing function. */
const Value *value_with_event(const LowerContext *context, Type type, Variability variability,
                              ExprId operation);

/* evaluate.c */

/* Returns whether the expression reads an iterator or a function's variable that it does not bind
 * itself. */
bool expr_has_free_local(Flattener *fl, ExprId expr);

/* Substitutes the values of all parameters that can be evaluated, and leaves the others. It cannot
 * fail, and in a function it changes nothing. */
ExprId try_evaluate(const LowerContext *context, ExprId expr);

/* Returns the value of this output of a call, if string_call.c can tell it, and else the output. */
ExprId fold_string_call(Flattener *fl, ExprId output);

/* Evaluates an array size and checks its range. The result is a literal, except in statements. */
ExprId evaluate_size(const LowerContext *context, ExprId size, Span span, const char *what);

/* Evaluates a scalar whose value the translation needs. */
bool evaluate_number(const LowerContext *context, const Value *value, Span span, const char *what,
                     double *number);

/* reference.c */

const Value *lower_reference(const LowerContext *context, const AstPath *path);

/* Returns the iterator, or the name of the extra scope, with which the path begins. If there is
 * none, it returns NULL and reports nothing. */
const Value *find_iterator(const LowerContext *context, const AstPath *path);

/* Works as reference_head does, but reports a name that is not declared. */
Instance *require_head(const LowerContext *context, const AstPath *path, bool is_called);

/* Returns an instance of the declaration in which a path ends, ignoring subscripts; or NULL. */
Instance *reference_declared(const LowerContext *context, const AstPath *path);

/* Returns the single instance that a path names. `head` is what its first identifier names. */
Instance *reference_instance(const LowerContext *context, Instance *head, const AstPath *path,
                             bool as_function);

/* If `expr` names Boolean or an enumeration type, this gives the dimension that the type indexes.
 * Otherwise it returns false and reports nothing. */
bool names_index_type(const LowerContext *context, const AstExpr *expr, Dimension *dimension);

typedef struct PathQuery PathQuery;

/* A cursor holds the parts of a path that remain to be followed. The first has been looked up. */
typedef struct {
    const LowerContext *context;
    const AstPart *part, *last;
    PathQuery *query; /* may be NULL */
} PathCursor;

/* A query asks for something other than the value of each component in which a path ends. Embed it
 * as the first member of a struct. `component` is NULL if the path ends in an empty array. */
struct PathQuery {
    const Value *(*answer)(PathQuery *self, PathCursor cursor, Instance *component);
};

const Value *follow_path(const LowerContext *context, const AstPath *path, PathQuery *query);

/* Follows the rest of the path from the value of the cursor's part. The first `first` dimensions of
 * the value come from earlier parts. */
const Value *follow_value(PathCursor cursor, const Value *value, uint32_t first);

/* Returns the one element that the subscripts of the cursor's part select. A scalar component is
 * returned as it is. */
Instance *one_element(PathCursor cursor, Instance *component);

/* subscript.c */

/* Lowers subscripts into the form that value_slice takes. `name` is the array's, for messages. */
bool lower_subscripts(const LowerContext *context, AstExprList syntax, const Dimension *dimensions,
                      uint32_t rank, const char *name, ValueList *subscripts);

/* Reports a position that is a literal outside 1 to `size`, and any position in an empty array. */
bool position_fits(Flattener *fl, ExprId position, uint32_t size, const char *name, Span span);

bool is_chosen_at_run_time(const LowerContext *context, const Value *subscript);

/* Lowers subscripts, and applies them to the dimensions from `first` on. */
const Value *lower_slice(const LowerContext *context, const Value *array, uint32_t first,
                         AstExprList syntax, const char *name);

/* These convert between a value of an index type and its position, which counts from 1. */
ExprId index_position(Flattener *fl, const Value *index);
const Value *index_at(Flattener *fl, Type type, Variability variability, ExprId position);

/* chain.c */

const Value *lower_chain(const LowerContext *context, const AstExpr *expr);

/* operator.c */

/* Makes one ir node of all the terms of a sum. Unless they are numbers of matching shapes, it
 * returns false and reports nothing. */
bool add_numbers(Flattener *fl, const AstExpr *expr, ValueList terms, const Value **sum);
const Value *apply_unary(const LowerContext *context, AstOperator op, const Value *operand,
                         Span span);
const Value *apply_binary(const LowerContext *context, AstOperator op, const Value *left,
                          const Value *right, Span span);

/* conditional.c */

const Value *lower_if_expression(const LowerContext *context, const AstExpr *expr);

/* constructor.c */

const Value *lower_array(const LowerContext *context, const AstExpr *expr);
const Value *lower_matrix(const LowerContext *context, const AstExpr *expr);

/* Concatenates arrays along the dimension `along`, which counts from 0. */
const Value *concatenate(Flattener *fl, uint32_t along, ValueList parts, Span span);

const Value *lower_range_constructor(const LowerContext *context, const AstExpr *expr);

/* iterator.c */

/* Unrolling short loops lets constants fold, but the copies multiply when loops are nested. This
 * bound allows three levels of loops of IR_UNROLL_LIMIT iterations each. */
enum {
    MAX_UNROLLED_COPIES = 512
};

/* Returns whether a loop should be kept as a loop if it can be. */
static inline bool loop_is_long(const LowerContext *context, uint32_t iterations)
{
    return iterations > IR_UNROLL_LIMIT || context->copies * iterations > MAX_UNROLLED_COPIES;
}

/* Multiplies `context->copies` by the iterations of a loop that is unrolled, and checks the
 * limit. */
bool count_unrolled_copies(LowerContext *context, double iterations, Span span);

const Value *lower_comprehension(const LowerContext *context, const AstExpr *body,
                                 AstIteratorList iterators);
const Value *lower_reduction(const LowerContext *context, Reduction reduction, const AstExpr *body,
                             AstIteratorList iterators);

/* Reduces a term as its iterator runs through a dimension. The terms of a sum may be arrays or
 * operator records. */
const Value *reduce_value(const LowerContext *context, Reduction reduction, ExprId iterator,
                          Dimension dimension, const Value *term, Span span);

/* call.c */

typedef struct {
    Name name; /* is NULL for a positional argument */
    Span span;
    const Value *value;
} CallArgument;
typedef VEC(CallArgument) CallArgumentList;

bool lower_arguments(const LowerContext *context, const AstCall *call, CallArgumentList *arguments);

/* Returns the signature of a function class for these arguments, some of which may be functions. */
const Signature *signature_for(const LowerContext *context, Instance *class,
                               CallArgumentList arguments, Span span);

/* Returns the argument for each input. Its value is NULL where the input's default applies. */
CallArgument *place_arguments(const LowerContext *context, const Signature *signature,
                              CallArgumentList arguments, Span span);

/* Lowers a call of the function with this signature. */
bool apply_function(const LowerContext *context, const Signature *signature,
                    CallArgumentList arguments, Span span, LoweredCall *lowered);

/* callee.c */

/* Checks that a function value can be passed for an input whose type is the function `wanted`. */
bool function_fits(Flattener *fl, const Value *function, Instance *wanted, Span span);

/* Returns the inputs, or the outputs, of a function class. */
InstanceList function_formals(Flattener *fl, Instance *class, AstPrefix causality);

/* Lowers a partial application, `function f(a = 1)`, to a value. */
const Value *lower_partial_call(const LowerContext *context, const AstExpr *expr);
const Value *value_function(Flattener *fl, Instance *class);

/* Returns what the name in a call refers to, as a KIND_FUNCTION value. It does not find
 * built-ins. */
const Value *lower_callee(const LowerContext *context, const AstPath *path);

/* overload.c */

typedef enum {
    OVERLOAD_NONE, /* no function matches, and nothing was reported */
    OVERLOAD_FAILED,
    OVERLOAD_APPLIED
} OverloadResult;

/* Calls that function of the record's operator `name`, such as "'String'", which fits the
 * arguments. */
OverloadResult overload_call(const LowerContext *context, Type record, const char *name,
                             CallArgumentList arguments, Span span, const Value **result);

/* Does the same for a binary operator, or for a unary one if `right` is NULL. */
OverloadResult overload_operator(const LowerContext *context, AstOperator op, const Value *left,
                                 const Value *right, Span span, const Value **result);

/* unknown_name.c */

void report_unknown_name(const LowerContext *context, const AstPath *path, bool is_called);
void report_unknown_field(Flattener *fl, const Value *record, const AstPart *part);

#endif
