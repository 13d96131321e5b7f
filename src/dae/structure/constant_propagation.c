/* Constant propagation (Aho, Lam, Sethi and Ullman, "Compilers", 9.4), through equations and
 * through function calls.
 *
 * With the parameter C = 0, the variable in `c = C*(1 + v^2)` is always 0, and so is the output
 * of a function that computes the same. A variable is folded through the first equation that has
 * it alone on the left. A call is folded by interpreting the function's body, where each scalar
 * local is either a literal or unknown. After an if-statement whose condition is unknown, a
 * local keeps its value only if both branches agree on it.
 *
 * The analysis is conservative: it may miss a constant, but never calls something constant that
 * can vary. It gives up at loops, jumps, recursion and external code. */
#include "dae/structure/constant_propagation.h"

#include <math.h>

/* The longest chain of variables, each defined by the next, that is followed. It keeps the
 * recursion from running along the whole model. */
enum {
    MAX_CHAIN = 32
};

/* Folds the expressions of the model, or those in the body of one call. */
typedef struct {
    Rewriter rewriter;
    ConstantPropagator *propagator;
    Map index_of;   /* from a scalar local to its index in `values` */
    ExprId *values; /* literals, or EXPR_NONE for what may vary */
} ConstantFolder;

struct ConstantPropagator {
    ConstantFolder folder;
    StaticEvaluator *parameters;
    Map definitions; /* by access */
    uint32_t chain_length;
    Map is_running; /* by FunctionId */
    Map result_of;  /* from a call, as with_known_arguments gives it, to an index of `results` */
    VEC(const ExprId *) results;
};

static ExprId fold(Rewriter *rewriter, ExprId id);
static const ExprId *fold_call(ConstantFolder *caller, ExprId call);
static bool interpret(ConstantFolder *folder, StatementList statements);

static ConstantFolder folder_of(ConstantPropagator *propagator, Ir *ir, Arena *scratch)
{
    return (ConstantFolder){
        .rewriter = {ir, scratch, HAS_VARIABLE | HAS_LOCAL | HAS_CALL, fold, {0}},
        .propagator = propagator};
}

/* Returns the expression's value as a literal, or EXPR_NONE if it may vary. */
static ExprId constant_value(ConstantFolder *folder, ExprId id)
{
    ExprId value = rewrite(&folder->rewriter, id);
    return expr_is_literal(folder->rewriter.ir, value, NULL) ? value : EXPR_NONE;
}

/* Statements */

/* The value is converted to the local's type, so that equal values have equal ids. */
static void assign(ConstantFolder *folder, ExprId target, ExprId value)
{
    Ir *ir = folder->rewriter.ir;
    uint32_t index = map_get(&folder->index_of, target);
    if (index == NO_INDEX)
        return;
    double number = ir_expr(ir, value).number + 0.0; /* adding 0 turns -0 into 0 */
    folder->values[index] = value ? expr_literal(ir, ir_expr(ir, target).type, number) : EXPR_NONE;
}

static bool interpret_if(ConstantFolder *folder, const Statement *statement)
{
    const Ir *ir = folder->rewriter.ir;
    ExprId condition = constant_value(folder, statement->branch.condition);
    if (condition)
        return interpret(folder, expr_is(ir, condition, 0) ? statement->branch.otherwise
                                                           : statement->branch.body);
    ConstantFolder other = *folder;
    other.values =
        ARENA_COPY(folder->rewriter.scratch, ExprId, folder->values, folder->index_of.count);
    if (!interpret(folder, statement->branch.body) ||
        !interpret(&other, statement->branch.otherwise))
        return false;
    for (uint32_t i = 0; i < folder->index_of.count; i++)
        if (folder->values[i] != other.values[i])
            folder->values[i] = EXPR_NONE;
    return true;
}

static bool interpret_statement(ConstantFolder *folder, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        assign(folder, statement->assign.target, constant_value(folder, statement->assign.value));
        return true;
    case STATEMENT_CALL: {
        const ExprId *outputs = fold_call(folder, statement->call.call);
        for (uint32_t i = 0; i < statement->call.targets.count; i++)
            assign(folder, statement->call.targets.items[i], outputs ? outputs[i] : EXPR_NONE);
        return true;
    }
    case STATEMENT_IF:
        return interpret_if(folder, statement);
    default:
        return statement->kind == STATEMENT_ASSERT;
    }
}

/* Returns false at a loop, a jump or external code, after which nothing is known. */
static bool interpret(ConstantFolder *folder, StatementList statements)
{
    VEC_EACH (statement, statements) {
        folder->rewriter.done = (Map){0};
        if (!interpret_statement(folder, statement))
            return false;
    }
    return true;
}

/* Calls */

typedef struct {
    Visitor visitor;
    Map index_of;
    ExprList all;
} ScalarLocals;

static bool add_local(Visitor *visitor, ExprId id)
{
    ScalarLocals *locals = (ScalarLocals *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_LOCAL && node.rank == 0) {
        map_put(visitor->scratch, &locals->index_of, id, locals->all.count);
        VEC_PUSH(visitor->scratch, locals->all, id);
    }
    return true;
}

static const ExprId *interpret_call(ConstantPropagator *propagator, Expr call)
{
    Ir *ir = propagator->folder.rewriter.ir;
    Arena *arena = propagator->folder.rewriter.scratch;
    const Function *function = ir_function(ir, call.index);
    ConstantFolder folder = folder_of(propagator, ir, arena_new(arena));
    ScalarLocals locals = {.visitor = {ir, folder.rewriter.scratch, HAS_LOCAL, add_local, {0}}};
    visit_statements(&locals.visitor, function->body);
    folder.index_of = locals.index_of;
    folder.values = ARENA_ARRAY(folder.rewriter.scratch, ExprId, locals.all.count);
    VEC_EACH (local, locals.all)
        assign(&folder, *local, ir_expr(ir, *local).type == TYPE_REAL ? EXPR_ZERO : EXPR_NONE);
    for (uint32_t i = 0; i < call.count; i++)
        assign(&folder, function->inputs.items[i],
               expr_is_literal(ir, call.operands[i], NULL) ? call.operands[i] : EXPR_NONE);

    ExprId *outputs = ARENA_ARRAY(arena, ExprId, function->outputs.count);
    bool is_interpreted = interpret(&folder, function->body);
    folder.rewriter.done = (Map){0};
    for (uint32_t i = 0; is_interpreted && i < function->outputs.count; i++)
        outputs[i] = constant_value(&folder, function->outputs.items[i]);
    arena_free(folder.rewriter.scratch);
    return outputs;
}

/* Replaces each argument that may vary by the function's own input. Calls that differ only in
 * such arguments become equal, and are interpreted once. */
static ExprId with_known_arguments(ConstantFolder *caller, Expr call)
{
    Ir *ir = caller->rewriter.ir;
    ExprId *arguments = ARENA_ARRAY(caller->rewriter.scratch, ExprId, call.count);
    for (uint32_t i = 0; i < call.count; i++) {
        ExprId value = constant_value(caller, call.operands[i]);
        arguments[i] = value ? value : ir_function(ir, call.index)->inputs.items[i];
    }
    return expr_call(ir, call.index, arguments);
}

/* Returns a literal or EXPR_NONE for each output, or NULL for a recursive call. */
static const ExprId *fold_call(ConstantFolder *caller, ExprId call)
{
    ConstantPropagator *propagator = caller->propagator;
    const Ir *ir = caller->rewriter.ir;
    Arena *arena = propagator->folder.rewriter.scratch;
    FunctionId function = ir_expr(ir, call).index;
    if (map_get(&propagator->is_running, function) == true)
        return NULL;
    call = with_known_arguments(caller, ir_expr(ir, call));
    if (map_get(&propagator->result_of, call) == NO_INDEX) {
        map_put(arena, &propagator->is_running, function, true);
        const ExprId *outputs = interpret_call(propagator, ir_expr(ir, call));
        map_put(arena, &propagator->is_running, function, false);
        map_put(arena, &propagator->result_of, call, propagator->results.count);
        VEC_PUSH(arena, propagator->results, outputs);
    }
    return propagator->results.items[map_get(&propagator->result_of, call)];
}

/* Expressions. The next two functions return EXPR_NONE for what may vary. */

static ExprId fold_access(ConstantFolder *folder, ExprId id)
{
    ConstantPropagator *propagator = folder->propagator;
    Rewriter *rewriter = &folder->rewriter;
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot == NO_INDEX)
        return EXPR_NONE;
    const Variable *variable = ir_variable_at(rewriter->ir, slot);
    if (variable->variability < VARIABILITY_DISCRETE) {
        double number = static_value(propagator->parameters, id);
        return isnan(number) ? EXPR_NONE : expr_literal(rewriter->ir, variable->type, number);
    }
    ExprId definition = propagated_definition(propagator, id);
    if (!definition || propagator->chain_length == MAX_CHAIN)
        return EXPR_NONE;
    map_put(rewriter->scratch, &rewriter->done, id, id); /* this ends a cycle of definitions */
    propagator->chain_length++;
    ExprId value = constant_value(folder, definition);
    propagator->chain_length--;
    return value;
}

static ExprId fold_node(ConstantFolder *folder, ExprId id, Expr node)
{
    switch (node.kind) {
    case EXPR_VARIABLE:
    case EXPR_ELEMENT:
        return fold_access(folder, id);
    case EXPR_LOCAL: {
        uint32_t index = map_get(&folder->index_of, id);
        return index == NO_INDEX ? EXPR_NONE : folder->values[index];
    }
    case EXPR_OUTPUT: {
        const ExprId *outputs = fold_call(folder, node.operands[0]);
        return outputs ? outputs[node.index] : EXPR_NONE;
    }
    case EXPR_SUM: /* most sums vary in their first term, so the rest is not folded */
        for (uint32_t i = 0; i < node.count; i++)
            if (!constant_value(folder, node.operands[i]))
                return EXPR_NONE;
        return rewrite_operands(&folder->rewriter, id);
    case EXPR_BUILTIN:
    case EXPR_IF:
        return rewrite_operands(&folder->rewriter, id);
    default:
        return EXPR_NONE;
    }
}

static ExprId fold(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    ExprId value = node.rank == 0 ? fold_node((ConstantFolder *)rewriter, id, node) : EXPR_NONE;
    return value && expr_is_literal(rewriter->ir, value, NULL) ? value : id;
}

/* A model with statecharts gets no definitions, because an equation of this structure need not
 * hold in the next. */
static void read_definitions(const PassContext *context, EquationList equations,
                             ConstantPropagator *propagator)
{
    const Charts *charts = &context->dae->model->charts;
    if (charts->charts.count + charts->actions.count > 0)
        return;
    VEC_EACH (equation, equations)
        if (equation->kind == EQUATION_SOLVE &&
            ir_expr_slot(context->ir, equation->left) != NO_INDEX &&
            !propagated_definition(propagator, equation->left))
            map_put(context->scratch, &propagator->definitions, equation->left, equation->right);
}

ConstantPropagator *constant_propagator_new(const PassContext *context, EquationList equations,
                                            StaticEvaluator *parameters)
{
    ConstantPropagator *propagator = ARENA_NEW(context->scratch, ConstantPropagator);
    propagator->folder = folder_of(propagator, context->ir, context->scratch);
    propagator->parameters = parameters;
    read_definitions(context, equations, propagator);
    return propagator;
}

ExprId propagate_constants(ConstantPropagator *propagator, ExprId id)
{
    return rewrite(&propagator->folder.rewriter, id);
}

ExprId propagated_definition(const ConstantPropagator *propagator, ExprId id)
{
    ExprId definition = map_get(&propagator->definitions, id);
    return definition == NO_INDEX ? EXPR_NONE : definition;
}
