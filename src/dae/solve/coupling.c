#include "dae/solve/coupling.h"

typedef enum {
    DEGREE_CONSTANT,
    DEGREE_LINEAR,
    DEGREE_HIGHER
} Degree;

/* Shared sums within sums would be walked again and again; below this depth they count as opaque.
 */
enum {
    DEEPEST_TERM = 12
};

typedef struct {
    Visitor visitor;
    Coupling *coupling;
    Arena *arena;
    Map variables; /* that have an unknown among their elements */
    Map degrees;
    double *factors;  /* by unknown, for the row at hand */
    bool *is_tangled; /* likewise: it stands elsewhere than as a literal multiple */
    bool in_nonlinear_term;
} Analysis;

static Degree degree_of(Analysis *analysis, ExprId id);

static Degree degree_of_access(Analysis *analysis, ExprId access, VarId var)
{
    Slot slot = ir_expr_slot(analysis->visitor.ir, access);
    const Map *unknowns = slot == NO_INDEX ? &analysis->variables : &analysis->coupling->number_of;
    return map_get(unknowns, slot == NO_INDEX ? var : slot) == NO_INDEX ? DEGREE_CONSTANT
                                                                        : DEGREE_LINEAR;
}

static bool is_linear_in(const Ir *ir, ExprId id, uint32_t operand)
{
    Expr node = ir_expr(ir, id);
    switch (node.kind) {
    case EXPR_SUM:
    case EXPR_ARRAY:
        return true;
    case EXPR_IF:
        return operand > 0;
    case EXPR_ELEMENT:
        return operand == 0;
    case EXPR_TABULATE:
        return operand == 2;
    case EXPR_REDUCE:
        return operand == 2 && node.index == REDUCE_SUM;
    case EXPR_BUILTIN:
        return node.index == BUILTIN_NEGATE || node.index == BUILTIN_MULTIPLY ||
               (node.index == BUILTIN_DIVIDE && operand == 0);
    default:
        return false;
    }
}

static Degree degree_of_operation(Analysis *analysis, ExprId id)
{
    const Ir *ir = analysis->visitor.ir;
    Expr node = ir_expr(ir, id);
    Degree degree = DEGREE_CONSTANT;
    for (uint32_t i = 0; i < node.count; i++) {
        Degree operand = degree_of(analysis, node.operands[i]);
        if (operand == DEGREE_CONSTANT)
            continue;
        if (operand == DEGREE_HIGHER || !is_linear_in(ir, id, i) ||
            (degree == DEGREE_LINEAR && expr_is_builtin(ir, id, BUILTIN_MULTIPLY)))
            return DEGREE_HIGHER;
        degree = DEGREE_LINEAR;
    }
    return degree;
}

static Degree degree_of(Analysis *analysis, ExprId id)
{
    const Ir *ir = analysis->visitor.ir;
    if (!(ir_expr(ir, id).traits & HAS_VARIABLE))
        return DEGREE_CONSTANT;
    uint32_t degree = map_get(&analysis->degrees, id);
    if (degree == NO_INDEX) {
        VarId var = expr_accessed(ir, id);
        degree = var ? degree_of_access(analysis, id, var) : degree_of_operation(analysis, id);
        map_put(analysis->arena, &analysis->degrees, id, degree);
    }
    return degree;
}

static bool tangle(Visitor *visitor, ExprId id)
{
    Analysis *analysis = (Analysis *)visitor;
    VarId var = expr_accessed(visitor->ir, id);
    if (degree_of(analysis, id) == DEGREE_CONSTANT || !var)
        return degree_of(analysis, id) != DEGREE_CONSTANT;
    const Variable *variable = ir_variable(visitor->ir, var);
    Slot slot = ir_expr_slot(visitor->ir, id);
    Slot first = slot == NO_INDEX ? variable->slot : slot;
    for (uint32_t i = 0; i < (slot == NO_INDEX ? variable->size : 1); i++) {
        uint32_t unknown = map_get(&analysis->coupling->number_of, first + i);
        if (unknown != NO_INDEX) {
            analysis->is_tangled[unknown] = true;
            analysis->coupling->is_nonlinear[unknown] |= analysis->in_nonlinear_term;
        }
    }
    return false;
}

static void add_term(Analysis *analysis, ExprId id, double factor, uint32_t depth);

/* False where the node is no sum or literal multiple. */
static bool add_inner_terms(Analysis *analysis, ExprId id, double factor, uint32_t depth)
{
    const Ir *ir = analysis->visitor.ir;
    Expr node = ir_expr(ir, id);
    bool is_product = expr_is_builtin(ir, id, BUILTIN_MULTIPLY);
    double number = 0;
    if (node.kind == EXPR_SUM) {
        for (uint32_t i = 0; i < node.count; i++)
            add_term(analysis, node.operands[i], factor, depth);
    } else if (expr_is_builtin(ir, id, BUILTIN_NEGATE)) {
        add_term(analysis, node.operands[0], -factor, depth);
    } else if (is_product && expr_is_literal(ir, node.operands[0], &number)) {
        add_term(analysis, node.operands[1], factor * number, depth);
    } else if ((is_product || expr_is_builtin(ir, id, BUILTIN_DIVIDE)) &&
               expr_is_literal(ir, node.operands[1], &number) && number != 0) {
        add_term(analysis, node.operands[0], is_product ? factor * number : factor / number, depth);
    } else {
        return false;
    }
    return true;
}

static void add_term(Analysis *analysis, ExprId id, double factor, uint32_t depth)
{
    Degree degree = degree_of(analysis, id);
    if (degree == DEGREE_CONSTANT)
        return;
    Slot slot = ir_expr_slot(analysis->visitor.ir, id);
    if (slot != NO_INDEX) {
        analysis->factors[map_get(&analysis->coupling->number_of, slot)] += factor;
    } else if (depth == DEEPEST_TERM || !add_inner_terms(analysis, id, factor, depth + 1)) {
        analysis->in_nonlinear_term = degree == DEGREE_HIGHER;
        visit(&analysis->visitor, id);
    }
}

static void analyse_row(Analysis *analysis, const System *system, uint32_t row)
{
    Coupling *coupling = analysis->coupling;
    VEC_EACH (edge, row_edges(system, row)) {
        uint32_t unknown = map_get(&coupling->number_of, edge->slot);
        if (unknown != NO_INDEX) {
            VEC_PUSH(analysis->arena, coupling->uses.members, unknown);
            analysis->factors[unknown] = 0;
            analysis->is_tangled[unknown] = false;
        }
    }
    groups_close(analysis->arena, &coupling->uses);

    if (row_equation(system, row)->kind == EQUATION_ALGORITHM) {
        coupling->is_linear = false;
    } else {
        ExprId residual = row_residual(system, row);
        analysis->visitor.seen = (Map){0};
        add_term(analysis, residual, 1, 0);
        coupling->is_linear &= degree_of(analysis, residual) != DEGREE_HIGHER;
    }
    VEC_EACH (unknown, groups_at(&coupling->uses, coupling->uses.ends.count - 1))
        VEC_PUSH(analysis->arena, coupling->factors,
                 analysis->is_tangled[*unknown] ? 0 : analysis->factors[*unknown]);
}

Coupling coupling_of(Arena *arena, const System *system, IndexList rows, SlotList unknowns)
{
    Coupling coupling = {.rows = rows,
                         .unknowns = unknowns,
                         .is_linear = true,
                         .is_nonlinear = ARENA_ARRAY(arena, bool, unknowns.count)};
    Analysis analysis = {.visitor = {system->ir, arena, HAS_VARIABLE, tangle, {0}},
                         .coupling = &coupling,
                         .arena = arena,
                         .factors = ARENA_ARRAY(arena, double, unknowns.count),
                         .is_tangled = ARENA_ARRAY(arena, bool, unknowns.count)};
    for (uint32_t i = 0; i < unknowns.count; i++) {
        map_put(arena, &coupling.number_of, unknowns.items[i], i);
        map_put(arena, &analysis.variables, ir_slot_variable(system->ir, unknowns.items[i]), 1);
    }
    VEC_EACH (row, rows)
        analyse_row(&analysis, system, *row);
    return coupling;
}
