#include "dae/system/system.h"

#include "dae/prepare/inline.h"
#include "dae/system/incidence.h"
#include "dae/system/linear.h"

System *system_new(Arena *arena, Ir *ir, const Map *open_parameters, Diags *diags)
{
    System *system = ARENA_NEW(arena, System);
    *system =
        (System){.ir = ir, .arena = arena, .diags = diags, .inliner = inliner_new(arena, ir, true)};
    system->scanner = scanner_new(system, open_parameters);
    VEC_RESERVE(arena, system->edges, 1);
    return system;
}

uint32_t system_add_body(System *system, const Equation *equation)
{
    VEC_PUSH(system->arena, system->bodies,
             (Body){.equation = equation_rewrite(system->inliner, equation),
                    .left = equation->left,
                    .right = equation->right,
                    .derivative = NO_INDEX});
    return system->bodies.count - 1;
}

/* A Real equation can be solved for any Real, if need be by iteration. Any other must be turned
 * into an assignment. */
static bool is_candidate(System *system, uint32_t row, Edge edge)
{
    const Ir *ir = system->ir;
    ScalarType type = edge.via ? ir_expr(ir, edge.via).type : ir_variable_at(ir, edge.slot)->type;
    if (type != row_equation(system, row)->type)
        return false;
    return type == TYPE_REAL || row_solve(system, row, edge.slot).value;
}

static void put_candidates_first(System *system, uint32_t index)
{
    Row *row = &system->rows.items[index];
    Edge *edges = system->edges.items + row->first_edge;
    for (uint32_t i = 0; i < row->edge_count; i++) {
        Edge edge = edges[i];
        if (is_candidate(system, index, edge)) {
            edges[i] = edges[row->candidates];
            edges[row->candidates++] = edge;
        }
    }
}

uint32_t system_add_row(System *system, uint32_t body, uint32_t point)
{
    Row row = {.body = body, .point = point, .first_edge = system->edges.count};
    scanner_read(system->scanner, &system->bodies.items[body].equation, point);
    row.edge_count = system->edges.count - row.first_edge;
    uint32_t index = system->rows.count;
    VEC_PUSH(system->arena, system->rows, row);
    if (!row_is_causal(system, index))
        put_candidates_first(system, index);
    return index;
}

void system_add(System *system, const Equation *equation)
{
    uint32_t body = system_add_body(system, equation);
    uint64_t count = equation->kind == EQUATION_ALGORITHM ? 1 : equation_size(system->ir, equation);
    for (uint32_t point = 0; point < count; point++)
        system_add_row(system, body, point);
}

bool row_may_solve(const System *system, uint32_t row, Slot slot)
{
    VEC_EACH (edge, row_candidates(system, row))
        if (edge->slot == slot)
            return true;
    return false;
}

void row_outputs(const System *system, uint32_t row, Arena *arena, SlotList *outputs)
{
    const Equation *equation = row_equation(system, row);
    if (equation->kind == EQUATION_DEFINE && row_edges(system, row).count > 0)
        VEC_PUSH(arena, *outputs, row_edges(system, row).items[0].slot);
    VEC_EACH (output, equation->outputs) {
        uint32_t count = 0;
        Slot first = access_extent(system->ir, *output, &count);
        for (uint32_t i = 0; i < count; i++)
            VEC_PUSH(arena, *outputs, first + i);
    }
}

ExprId row_instance(const System *system, uint32_t row, ExprId expr)
{
    return domain_at(system->ir, row_equation(system, row)->domain, system->rows.items[row].point,
                     expr);
}

ExprId row_residual(const System *system, uint32_t row)
{
    const Equation *equation = row_equation(system, row);
    return expr_subtract(system->ir, row_instance(system, row, equation->left),
                         row_instance(system, row, equation->right));
}

typedef struct {
    ScalarType type;
    ExprId left, right, unknown;
    bool is_alone;
} Problem;

static Linear split(System *system, const Problem *problem, ExprId id)
{
    return linear_split(system->ir, system->arena, id, problem->unknown, problem->is_alone);
}

/* Then the equation may hold for any value, which a loop's solver can accept and a division not. */
static bool has_zero_branch(const Ir *ir, ExprId id)
{
    for (Expr node = ir_expr(ir, id); node.kind == EXPR_IF; node = ir_expr(ir, id)) {
        if (expr_is(ir, node.operands[1], 0))
            return true;
        id = node.operands[2];
    }
    return expr_is_builtin(ir, id, BUILTIN_NEGATE)
               ? has_zero_branch(ir, ir_expr(ir, id).operands[0])
               : expr_is(ir, id, 0);
}

/* The value of an unknown that is alone on one side, and not in the other; else EXPR_NONE. */
static ExprId other_side(System *system, const Problem *problem, ExprId left, ExprId right)
{
    if (left != problem->unknown && right != problem->unknown)
        return EXPR_NONE;
    Linear other = split(system, problem, left == problem->unknown ? right : left);
    return other.coefficient == EXPR_ZERO ? other.rest : EXPR_NONE;
}

static ExprId isolate(System *system, const Problem *problem)
{
    Ir *ir = system->ir;
    ExprId value = other_side(system, problem, problem->left, problem->right);
    if (value)
        return value;
    if (problem->type == TYPE_BOOLEAN)
        return other_side(system, problem, expr_unary(ir, BUILTIN_NOT, problem->left),
                          expr_unary(ir, BUILTIN_NOT, problem->right));
    if (problem->type != TYPE_REAL && problem->type != TYPE_INTEGER)
        return EXPR_NONE;

    Linear form = split(system, problem, expr_subtract(ir, problem->left, problem->right));
    if (!form.coefficient || has_zero_branch(ir, form.coefficient))
        return EXPR_NONE;
    bool divides = expr_is(ir, form.coefficient, 1) || expr_is(ir, form.coefficient, -1);
    return problem->type == TYPE_REAL || divides ? linear_root(ir, form) : EXPR_NONE;
}

/* For all the rows of the body that reach their unknown by this access. */
static Solution solve_body(System *system, uint32_t body, ExprId via)
{
    uint32_t known = map_get(&system->solved, map_pair(body, via));
    if (known != NO_INDEX)
        return system->solutions.items[known];
    const Equation *equation = &system->bodies.items[body].equation;
    Problem problem = {equation->type, equation->left, equation->right, via, true};
    Solution solution = {via, isolate(system, &problem), equation->domain.count > 0};
    map_put(system->arena, &system->solved, map_pair(body, via), system->solutions.count);
    VEC_PUSH(system->arena, system->solutions, solution);
    return solution;
}

static ExprId access_to(const System *system, uint32_t row, Slot slot)
{
    VEC_EACH (edge, row_edges(system, row))
        if (edge->slot == slot)
            return edge->via;
    return EXPR_NONE;
}

Solution row_solve(System *system, uint32_t row, Slot slot)
{
    Ir *ir = system->ir;
    const Equation *equation = row_equation(system, row);
    bool is_rolled = equation->domain.count > 0;
    ExprId via = access_to(system, row, slot);
    if (via && is_rolled == ((ir_expr(ir, via).traits & HAS_LOCAL) != 0)) {
        Solution solution = solve_body(system, system->rows.items[row].body, via);
        if (solution.value || !is_rolled)
            return solution;
    }
    Problem problem = {equation->type, row_instance(system, row, equation->left),
                       row_instance(system, row, equation->right), ir_slot_expr(ir, slot),
                       via != EXPR_NONE};
    if (via && !expr_contains(ir, problem.left, problem.unknown) &&
        !expr_contains(ir, problem.right, problem.unknown))
        return (Solution){problem.unknown, EXPR_NONE, false};
    return (Solution){problem.unknown, isolate(system, &problem), false};
}

Solution solution_at(const System *system, uint32_t row, Solution solution)
{
    if (!solution.is_rolled)
        return solution;
    return (Solution){row_instance(system, row, solution.target),
                      row_instance(system, row, solution.value), false};
}
