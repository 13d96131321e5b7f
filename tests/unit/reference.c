#include "reference.h"

#include <math.h>
#include <string.h>

enum {
    RANK_LIMIT = 2
};

/* A scalar has rank 0 and one element. */
typedef struct Datum {
    uint32_t rank;
    size_t sizes[RANK_LIMIT];
    double *elements;
} Datum;

typedef enum {
    FLOW_ON,
    FLOW_BREAK,
    FLOW_RETURN
} Flow;

static Datum evaluate(Walk *walk, ExprId id);
static Flow execute(Walk *walk, StatementList statements);

static _Noreturn void fail(Walk *walk, FaultKind fault, ExprId culprit)
{
    walk->has_failed = true;
    walk->fault = fault;
    walk->culprit = culprit;
    longjmp(walk->failure, 1);
}

static size_t count_of(Datum datum)
{
    return (datum.rank > 0 ? datum.sizes[0] : 1) * (datum.rank > 1 ? datum.sizes[1] : 1);
}

static Datum copy_of(Walk *walk, Datum datum)
{
    double *elements = ARENA_ARRAY(walk->arena, double, count_of(datum) + 1);
    if (datum.elements)
        memcpy(elements, datum.elements, count_of(datum) * sizeof *elements);
    datum.elements = elements;
    return datum;
}

static Datum scalar(Walk *walk, double number)
{
    return copy_of(walk, (Datum){.elements = &number});
}

static double number_of(Walk *walk, ExprId id)
{
    return *evaluate(walk, id).elements;
}

static Datum *local_of(Walk *walk, ExprId id)
{
    Expr local = ir_expr(walk->ir, id);
    Datum *datum = &walk->locals[local.index];
    if (!datum->elements)
        *datum = copy_of(walk, (Datum){.rank = local.rank});
    return datum;
}

static Datum item_of(Datum array, size_t position)
{
    Datum item = {array.rank - 1, {array.sizes[1]}, NULL};
    item.elements = array.elements + position * count_of(item);
    return item;
}

static void put(Walk *walk, Datum place, Datum value, ExprId culprit)
{
    if (memcmp(place.sizes, value.sizes, place.rank * sizeof *place.sizes) != 0)
        fail(walk, FAULT_SHAPE, culprit);
    memmove(place.elements, value.elements, count_of(value) * sizeof(double));
}

/* Expressions */

/* A square is a product. The other small powers round differently from pow, and are left out. */
static double builtin_of(Walk *walk, ExprId id, Expr expr)
{
    double operands[BUILTIN_MAX_ARITY] = {number_of(walk, expr.operands[0])};
    if ((expr.index == BUILTIN_AND && operands[0] == 0) ||
        (expr.index == BUILTIN_OR && operands[0] != 0))
        return operands[0];
    if (expr.index == BUILTIN_POWER && expr_is(walk->ir, expr.operands[1], 2))
        return operands[0] * operands[0];
    if (expr.count > 1)
        operands[1] = number_of(walk, expr.operands[1]);
    double result = 0;
    if (!builtin_apply(expr.index, walk->ir->strings, operands, &result))
        fail(walk, FAULT_DOMAIN, id);
    return result;
}

static double sum_of(Walk *walk, Expr expr)
{
    double sum = number_of(walk, expr.operands[0]);
    for (uint32_t i = 1; i < expr.count; i++)
        sum += number_of(walk, expr.operands[i]);
    return sum;
}

/* The i-th item of an ARRAY or a TABULATE, or term of a REDUCE, from 0. */
static Datum part_of(Walk *walk, Expr expr, size_t i)
{
    if (expr.kind == EXPR_ARRAY)
        return evaluate(walk, expr.operands[i]);
    Datum *iterator = local_of(walk, expr.operands[0]);
    Datum outer = *iterator;
    *iterator = scalar(walk, (double)i + 1);
    Datum part = evaluate(walk, expr.operands[2]);
    *iterator = outer;
    return part;
}

static Datum array_of(Walk *walk, Expr expr, size_t count)
{
    Datum array = copy_of(walk, (Datum){.rank = expr.rank});
    for (size_t i = 0; i < count; i++) {
        Datum item = part_of(walk, expr, i);
        if (i == 0)
            array = copy_of(walk, (Datum){expr.rank, {count, item.sizes[0]}, NULL});
        put(walk, item_of(array, i), item, expr.operands[expr.kind == EXPR_ARRAY ? i : 2]);
    }
    return array;
}

static double reduction_of(Walk *walk, Expr expr)
{
    double result = reduction_identity(expr.index, expr.type);
    size_t count = (size_t)number_of(walk, expr.operands[1]);
    for (size_t i = 0; i < count; i++) {
        double term = *part_of(walk, expr, i).elements;
        if (expr.index == REDUCE_SUM || expr.index == REDUCE_PRODUCT)
            result = expr.index == REDUCE_SUM ? result + term : result * term;
        else if (i == 0 || !(expr.index == REDUCE_MIN ? result < term : result > term))
            result = term;
    }
    return result;
}

static Datum element_of(Walk *walk, ExprId id, Expr expr)
{
    Datum array = evaluate(walk, expr.operands[0]);
    double subscript = number_of(walk, expr.operands[1]);
    if (!(subscript >= 1 && subscript <= (double)array.sizes[0]))
        fail(walk, FAULT_SUBSCRIPT, id);
    return item_of(array, (size_t)subscript - 1);
}

static Datum variable_of(const Walk *walk, const Variable *variable)
{
    Datum datum = {.rank = variable->rank, .elements = walk->values + variable->slot};
    for (uint32_t d = 0; d < variable->rank && d < RANK_LIMIT; d++)
        datum.sizes[d] = variable->sizes[d];
    return datum;
}

static const Datum *outputs_of(Walk *walk, ExprId id)
{
    Expr call = ir_expr(walk->ir, id);
    const Function *function = ir_function(walk->ir, call.index);
    Datum *callers = walk->locals;
    Datum *locals = ARENA_ARRAY(walk->arena, Datum, walk->ir->locals.count);
    for (uint32_t i = 0; i < call.count; i++)
        locals[ir_expr(walk->ir, function->inputs.items[i]).index] =
            copy_of(walk, evaluate(walk, call.operands[i]));

    walk->locals = locals;
    execute(walk, function->body);
    Datum *outputs = ARENA_ARRAY(walk->arena, Datum, function->outputs.count);
    for (uint32_t i = 0; i < function->outputs.count; i++)
        outputs[i] = *local_of(walk, function->outputs.items[i]);
    walk->locals = callers;
    return outputs;
}

/* An access gives the place itself. */
static Datum evaluate(Walk *walk, ExprId id)
{
    Expr expr = ir_expr(walk->ir, id);
    switch (expr.kind) {
    case EXPR_LITERAL:
        return scalar(walk, expr.number);
    case EXPR_VARIABLE:
        return variable_of(walk, ir_variable(walk->ir, expr.index));
    case EXPR_LOCAL:
        return *local_of(walk, id);
    case EXPR_SUM:
        return scalar(walk, sum_of(walk, expr));
    case EXPR_BUILTIN:
        return scalar(walk, builtin_of(walk, id, expr));
    case EXPR_IF:
        return evaluate(walk, expr.operands[number_of(walk, expr.operands[0]) != 0 ? 1 : 2]);
    case EXPR_ARRAY:
        return array_of(walk, expr, expr.count);
    case EXPR_TABULATE:
        return array_of(walk, expr, (size_t)number_of(walk, expr.operands[1]));
    case EXPR_REDUCE:
        return scalar(walk, reduction_of(walk, expr));
    case EXPR_ELEMENT:
        return element_of(walk, id, expr);
    case EXPR_SIZE:
        return scalar(walk, (double)evaluate(walk, expr.operands[0]).sizes[expr.index]);
    case EXPR_OUTPUT:
        return outputs_of(walk, expr.operands[0])[expr.index];
    default:
        return scalar(walk, walk->serve(expr.index, number_of(walk, expr.operands[0]), walk->values,
                                        &walk->trace));
    }
}

/* Statements */

static void assign(Walk *walk, ExprId target, Datum value)
{
    if (ir_expr(walk->ir, target).kind == EXPR_LOCAL)
        *local_of(walk, target) = copy_of(walk, value);
    else
        put(walk, evaluate(walk, target), value, target);
}

static void execute_call(Walk *walk, const Statement *statement)
{
    const Datum *outputs = outputs_of(walk, statement->call.call);
    for (uint32_t i = 0; i < statement->call.targets.count; i++)
        if (statement->call.targets.items[i])
            assign(walk, statement->call.targets.items[i], outputs[i]);
}

static Flow execute_for(Walk *walk, const Statement *statement)
{
    int64_t first = (int64_t)number_of(walk, statement->loop.first);
    int64_t step = (int64_t)number_of(walk, statement->loop.step);
    int64_t last = (int64_t)number_of(walk, statement->loop.last);
    if (step == 0)
        fail(walk, FAULT_STEP, EXPR_NONE);
    Flow flow = FLOW_ON;
    for (int64_t i = first; flow == FLOW_ON && (step > 0 ? i <= last : i >= last); i += step) {
        *local_of(walk, statement->loop.iterator) = scalar(walk, (double)i);
        flow = execute(walk, statement->loop.body);
    }
    return flow == FLOW_RETURN ? flow : FLOW_ON;
}

static Flow execute_while(Walk *walk, const Statement *statement)
{
    Flow flow = FLOW_ON;
    while (flow == FLOW_ON && number_of(walk, statement->branch.condition) != 0)
        flow = execute(walk, statement->branch.body);
    return flow == FLOW_RETURN ? flow : FLOW_ON;
}

static Flow execute_one(Walk *walk, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        assign(walk, statement->assign.target, evaluate(walk, statement->assign.value));
        return FLOW_ON;
    case STATEMENT_CALL:
        execute_call(walk, statement);
        return FLOW_ON;
    case STATEMENT_EFFECT:
        evaluate(walk, statement->effect);
        return FLOW_ON;
    case STATEMENT_IF:
        return execute(walk, number_of(walk, statement->branch.condition) != 0
                                 ? statement->branch.body
                                 : statement->branch.otherwise);
    case STATEMENT_WHILE:
        return execute_while(walk, statement);
    case STATEMENT_FOR:
        return execute_for(walk, statement);
    case STATEMENT_ASSERT:
        if (number_of(walk, statement->check.condition) == 0)
            fail(walk, FAULT_ASSERT, statement->check.condition);
        return FLOW_ON;
    default:
        return statement->kind == STATEMENT_BREAK ? FLOW_BREAK : FLOW_RETURN;
    }
}

static Flow execute(Walk *walk, StatementList statements)
{
    Flow flow = FLOW_ON;
    for (uint32_t i = 0; i < statements.count && flow == FLOW_ON; i++)
        flow = execute_one(walk, &statements.items[i]);
    return flow;
}

void walk_entry(Walk *walk, FunctionId entry)
{
    walk->locals = ARENA_ARRAY(walk->arena, Datum, walk->ir->locals.count);
    if (setjmp(walk->failure) == 0)
        execute(walk, ir_function(walk->ir, entry)->body);
}
