/* Outlining: turns an algorithm section into a function and equations that call it.
 *
 * An algorithm that computes only continuous Reals means the same as (outputs) = f(inputs)
 * (specification, 11.1.2). In that form it can be differentiated, solved for its inputs and torn
 * like any other equation. An algorithm with events, or with very many outputs, stays as it is.
 *
 * If the derivative of such an algorithm is needed all the same, it is split in two. The
 * algorithm keeps its relations, its discrete outputs and its effects. A function, which is
 * given the values of the relations, repeats the rest of the work to compute the continuous
 * outputs. */
#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"
#include "ir/print.h"
#include "ir/search.h"

/* Each scalar output becomes an equation that reads all inputs, so the cost grows with their
 * product. */
enum {
    MAX_OUTPUTS = 64
};

typedef struct {
    Rewriter rewriter;
    Function *function;
    ExprList arguments;
    Map outputs;   /* from the access of an output to the local that replaces it */
    Map variables; /* by VarId: the variables that have an output among their elements */
    bool has_failed;
} Outliner;

static ExprId local_like(Ir *ir, ExprId access)
{
    Expr node = ir_expr(ir, access);
    return ir_new_local(ir, expr_excerpt(ir->arena, ir, access), node.type, node.rank);
}

static ExprId add_input(Outliner *outliner, ExprId argument)
{
    Ir *ir = outliner->rewriter.ir;
    VEC_PUSH(ir->arena, outliner->function->inputs, local_like(ir, argument));
    VEC_PUSH(outliner->rewriter.scratch, outliner->arguments, argument);
    return VEC_LAST(outliner->function->inputs);
}

static bool is_continuous(const Ir *ir, ExprId access)
{
    return variable_is_continuous(ir_variable(ir, expr_accessed(ir, access)));
}

/* Whether it is a delay whose delay time the algorithm does not compute. */
static bool is_independent_delay(const Outliner *outliner, ExprId id)
{
    const Ir *ir = outliner->rewriter.ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_SERVICE || node.index != SERVICE_DELAY || node.traits & HAS_LOCAL)
        return false;
    IndexList read = {0};
    expr_list_variables(outliner->rewriter.scratch, ir, id, &read);
    VEC_EACH (var, read)
        if (map_get(&outliner->variables, *var) != NO_INDEX)
            return false;
    return true;
}

static ExprId replace_access(Rewriter *rewriter, ExprId id)
{
    Outliner *outliner = (Outliner *)rewriter;
    Ir *ir = rewriter->ir;
    VarId var = expr_accessed(ir, id);
    if (expr_is_special(ir, id, SPECIAL_INITIAL) || is_independent_delay(outliner, id))
        return add_input(outliner, id);
    if (map_get(&outliner->outputs, id) != NO_INDEX)
        return map_get(&outliner->outputs, id);
    bool is_whole = ir_expr(ir, id).kind == EXPR_VARIABLE;
    bool is_output = map_get(&outliner->variables, var) != NO_INDEX;
    if (!var || (!is_whole && (is_output || ir_expr_slot(ir, id) == NO_INDEX)))
        return EXPR_NONE;
    outliner->has_failed |=
        is_output; /* the algorithm computes some elements of it, and reads others */
    return add_input(outliner, id);
}

static bool can_outline(const Ir *ir, const Equation *equation)
{
    if (equation->kind != EQUATION_ALGORITHM || equation->outputs.count == 0 ||
        equation_size(ir, equation) > MAX_OUTPUTS ||
        equation_has(ir, equation, HAS_SPECIAL | HAS_EFFECT))
        return false;
    VEC_EACH (output, equation->outputs)
        if (!is_continuous(ir, *output))
            return false;
    return true;
}

static void add_scalar_equations(Arena *arena, Ir *ir, Equation equation, EquationList *equations)
{
    if (ir_expr(ir, equation.left).rank == 0) {
        VEC_PUSH(arena, *equations, equation);
        return;
    }
    uint32_t count = (uint32_t)ir_expr(ir, expr_size(ir, equation.left, 0)).number;
    for (uint32_t i = 1; i <= count; i++) {
        Equation item = equation;
        item.left = expr_element(ir, equation.left, expr_integer(ir, i));
        item.right = expr_element(ir, equation.right, expr_integer(ir, i));
        add_scalar_equations(arena, ir, item, equations);
    }
}

static void declare_outputs(Outliner *outliner, ExprList outputs, Span span)
{
    Ir *ir = outliner->rewriter.ir;
    VEC_EACH (output, outputs) {
        ExprId local = local_like(ir, *output);
        VEC_PUSH(ir->arena, outliner->function->outputs, local);
        VEC_PUSH(ir->arena, outliner->function->body,
                 statement_assign(span, local, expr_fill_like(ir, *output, EXPR_ZERO)));
        map_put(outliner->rewriter.scratch, &outliner->outputs, *output, local);
        map_put(outliner->rewriter.scratch, &outliner->variables, expr_accessed(ir, *output), 1);
    }
}

/* Appends an equation for each continuous output. Returns false, and appends nothing, if the
 * algorithm cannot become a function. */
static bool outline(Arena *arena, Ir *ir, const Equation *algorithm, EquationList *equations)
{
    FunctionId id = ir_new_function(ir, "algorithm", algorithm->span);
    Outliner outliner = {.rewriter = {ir,
                                      arena_new(arena),
                                      HAS_VARIABLE | HAS_SPECIAL | HAS_EFFECT,
                                      replace_access,
                                      {0}},
                         .function = ir_function(ir, id)};
    declare_outputs(&outliner, algorithm->outputs, algorithm->span);
    statements_append(ir, &outliner.function->body,
                      rewrite_statements(&outliner.rewriter, algorithm->body));
    outliner.has_failed |= equation_has(
        ir, &(Equation){.kind = EQUATION_ALGORITHM, .body = outliner.function->body}, HAS_EFFECT);
    ExprId call = expr_call(ir, id, outliner.arguments.items);
    for (uint32_t i = 0; !outliner.has_failed && i < algorithm->outputs.count; i++) {
        Equation equation = {.type = TYPE_REAL,
                             .span = algorithm->span,
                             .owner = algorithm->owner,
                             .presence = algorithm->presence,
                             .part = algorithm->part,
                             .left = algorithm->outputs.items[i],
                             .right = expr_output(ir, call, i, NULL)};
        if (is_continuous(ir, equation.left))
            add_scalar_equations(arena, ir, equation, equations);
    }
    arena_free(outliner.rewriter.scratch);
    return !outliner.has_failed;
}

EquationList algorithms_outline(Arena *arena, Ir *ir, EquationList equations)
{
    EquationList result = {0};
    VEC_RESERVE(arena, result, equations.count);
    VEC_EACH (equation, equations)
        if (!can_outline(ir, equation) || !outline(arena, ir, equation, &result))
            VEC_PUSH(arena, result, *equation);
    return result;
}

/* Splitting */

static bool is_helper(const Ir *ir, ExprId target)
{
    VarId var = expr_accessed(ir, target);
    return var && (ir_variable(ir, var)->flags & VAR_HELPER);
}

static bool is_procedure_call(const Statement *statement)
{
    if (statement->kind != STATEMENT_CALL)
        return false;
    VEC_EACH (target, statement->call.targets)
        if (*target)
            return false;
    return true;
}

/* Returns the statements without their effects, their asserts and their assignments to the
 * helpers of events. */
static StatementList without_events(Ir *ir, StatementList statements)
{
    StatementList kept = {0};
    VEC_EACH (original, statements) {
        Statement s = *original;
        if (s.kind == STATEMENT_EFFECT || s.kind == STATEMENT_ASSERT || is_procedure_call(&s) ||
            (s.kind == STATEMENT_ASSIGN && is_helper(ir, s.assign.target)))
            continue;
        if (s.kind == STATEMENT_FOR) {
            s.loop.body = without_events(ir, s.loop.body);
        } else if (s.kind == STATEMENT_IF || s.kind == STATEMENT_WHILE) {
            s.branch.body = without_events(ir, s.branch.body);
            s.branch.otherwise = without_events(ir, s.branch.otherwise);
        }
        VEC_PUSH(ir->arena, kept, s);
    }
    return kept;
}

static ExprId replace_output(Rewriter *rewriter, ExprId id)
{
    ExprId local = map_get(&((Outliner *)rewriter)->outputs, id);
    return local == NO_INDEX ? EXPR_NONE : local;
}

/* Returns the algorithm with local variables in the place of these outputs. */
static Equation without_outputs(Arena *arena, Ir *ir, Equation algorithm, ExprList outputs)
{
    Function function = {0};
    Outliner outliner = {.rewriter = {ir, arena_new(arena), HAS_VARIABLE, replace_output, {0}},
                         .function = &function};
    declare_outputs(&outliner, outputs, algorithm.span);
    statements_append(ir, &function.body, rewrite_statements(&outliner.rewriter, algorithm.body));
    ExprList kept = {0};
    VEC_EACH (output, algorithm.outputs)
        if (!replace_output(&outliner.rewriter, *output))
            VEC_PUSH(arena, kept, *output);
    arena_free(outliner.rewriter.scratch);
    algorithm.body = function.body;
    algorithm.outputs = kept;
    return algorithm;
}

static bool split_algorithm(Arena *arena, Ir *ir, const Equation *algorithm,
                            EquationList *equations)
{
    Equation pure = *algorithm;
    ExprList continuous = {0};
    pure.outputs = (ExprList){0};
    VEC_EACH (output, algorithm->outputs) {
        if (is_helper(ir, *output))
            continue;
        VEC_PUSH(arena, pure.outputs, *output);
        if (is_continuous(ir, *output))
            VEC_PUSH(arena, continuous, *output);
    }
    if (continuous.count == 0)
        return false;
    pure.body = without_events(ir, algorithm->body);
    if (!outline(arena, ir, &pure, equations))
        return false;
    VEC_PUSH(arena, *equations, without_outputs(arena, ir, *algorithm, continuous));
    return true;
}

EquationList algorithms_split(Arena *arena, Ir *ir, EquationList equations)
{
    EquationList result = {0};
    VEC_EACH (equation, equations)
        if (!split_algorithm(arena, ir, equation, &result))
            VEC_PUSH(arena, result, *equation);
    return result;
}
