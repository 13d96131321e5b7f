/* Finds the variables that are linear in the states, with coefficients that never change.
 *
 * All elements of an array get the answer of the worst. Whatever is not understood, such as the
 * solution of an algebraic loop, counts as nonlinear. */
#include "dae/dae.h"

/* Each of these includes the ones before it. */
typedef enum {
    CONSTANT,
    INPUT, /* it varies, but not with the states between events */
    LINEAR,
    NONLINEAR
} Dependence;

typedef struct {
    const Ir *ir;
    Arena *arena;
    Dependence *of_variable;
    Map of_expression;
    bool has_changed;
} LinearityFinder;

static Dependence worse(Dependence a, Dependence b)
{
    return a > b ? a : b;
}

static Dependence of_function(Dependence argument)
{
    return argument >= LINEAR ? NONLINEAR : argument;
}

static Dependence of_product(Dependence a, Dependence b)
{
    return a == CONSTANT || b == CONSTANT ? worse(a, b) : of_function(worse(a, b));
}

static Dependence dependence_of(LinearityFinder *finder, ExprId id);

static Dependence worst_operand(LinearityFinder *finder, Expr node, uint32_t first)
{
    Dependence worst = CONSTANT;
    for (uint32_t i = first; i < node.count; i++)
        worst = worse(worst, dependence_of(finder, node.operands[i]));
    return worst;
}

static Dependence of_builtin(LinearityFinder *finder, Expr node)
{
    if (node.index == BUILTIN_NEGATE)
        return worst_operand(finder, node, 0);
    if (node.index != BUILTIN_MULTIPLY && node.index != BUILTIN_DIVIDE)
        return of_function(worst_operand(finder, node, 0));
    Dependence second = worst_operand(finder, node, 1);
    return of_product(dependence_of(finder, node.operands[0]),
                      node.index == BUILTIN_DIVIDE ? of_function(second) : second);
}

/* A choice among values, by a condition or a subscript, acts like a coefficient. */
static Dependence of_node(LinearityFinder *finder, Expr node)
{
    switch ((ExprKind)node.kind) {
    case EXPR_VARIABLE:
        return finder->of_variable[node.index];
    case EXPR_LOCAL:
        return node.type == TYPE_REAL ? NONLINEAR : CONSTANT;
    case EXPR_BUILTIN:
        return of_builtin(finder, node);
    case EXPR_IF:
    case EXPR_ELEMENT:
        return of_product(dependence_of(finder, node.operands[0]), worst_operand(finder, node, 1));
    case EXPR_SUM:
    case EXPR_ARRAY:
    case EXPR_TABULATE:
        return worst_operand(finder, node, 0);
    case EXPR_REDUCE:
        return node.index == REDUCE_SUM ? worst_operand(finder, node, 0)
                                        : of_function(worst_operand(finder, node, 0));
    case EXPR_SERVICE:
        return node.index == SERVICE_RELATION ? INPUT : NONLINEAR;
    default:
        return of_function(worst_operand(finder, node, 0));
    }
}

static Dependence dependence_of(LinearityFinder *finder, ExprId id)
{
    if (map_get(&finder->of_expression, id) == NO_INDEX)
        map_put(finder->arena, &finder->of_expression, id,
                of_node(finder, ir_expr(finder->ir, id)));
    return map_get(&finder->of_expression, id);
}

static void note_variable(LinearityFinder *finder, VarId var, Dependence dependence)
{
    if (var == VAR_NONE || dependence <= finder->of_variable[var])
        return;
    finder->of_variable[var] = dependence;
    finder->has_changed = true;
}

/* `least` is what the statements around these make of their targets. */
static void note_statements(LinearityFinder *finder, StatementList statements, Dependence least)
{
    VEC_EACH (statement, statements) {
        if (statement->kind == STATEMENT_ASSIGN) {
            note_variable(finder, expr_accessed(finder->ir, statement->assign.target),
                          worse(least, dependence_of(finder, statement->assign.value)));
        } else if (statement->kind == STATEMENT_CALL) {
            VEC_EACH (target, statement->call.targets)
                if (*target)
                    note_variable(finder, expr_accessed(finder->ir, *target), NONLINEAR);
        } else if (statement->kind == STATEMENT_FOR) {
            note_statements(finder, statement->loop.body, least);
        } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WHILE) {
            note_statements(finder, statement->branch.body, NONLINEAR);
            note_statements(finder, statement->branch.otherwise, NONLINEAR);
        }
    }
}

static void note_knowns(LinearityFinder *finder, const Plan *plan)
{
    const Ir *ir = plan->ir;
    for (VarId var = VAR_TIME; var < ir->variables.count; var++)
        if (ir_variable(ir, var)->variability > VARIABILITY_PARAMETER)
            note_variable(finder, var, INPUT);
    VEC_EACH (state, plan->states)
        note_variable(finder, ir_slot_variable(ir, state->value), LINEAR);
    VEC_EACH (loop, plan->loops) {
        VEC_EACH (unknown, loop->unknowns)
            note_variable(finder, ir_slot_variable(ir, unknown->value), NONLINEAR);
        VEC_EACH (slot, loop->inner_variables)
            note_variable(finder, ir_slot_variable(ir, *slot), NONLINEAR);
    }
}

const bool *dae_find_linear_states(Arena *arena, const Plan *plan)
{
    const Ir *ir = plan->ir;
    Arena *scratch = arena_new(arena);
    LinearityFinder finder = {ir, scratch, ARENA_ARRAY(scratch, Dependence, ir->variables.count),
                              .has_changed = true};
    note_knowns(&finder, plan);
    while (finder.has_changed) {
        finder.has_changed = false;
        finder.of_expression = (Map){0};
        note_statements(&finder, ir_function(ir, plan->derivatives)->body, CONSTANT);
    }
    bool *is_linear = ARENA_ARRAY(arena, bool, plan->states.count);
    for (uint32_t i = 0; i < plan->states.count; i++)
        is_linear[i] =
            finder.of_variable[ir_slot_variable(ir, plan->states.items[i].derivative)] <= LINEAR;
    arena_free(scratch);
    return is_linear;
}
