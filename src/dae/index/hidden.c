/* Constraints on states that no matching sees. Two capacitors side by side, away from the ground,
 * give `v1 = p - n` and `v2 = p - n`, which seem to determine p and n. Only their difference shows
 * that they tie v1 to v2 instead. So in each algebraic loop, the rows whose factors are all
 * literals are searched for a sum from which the loop's unknowns cancel, and that sum takes the
 * place of one of them. The system stays equivalent, and index reduction does the rest. */
#include "dae/index/echelon.h"
#include "dae/solve/coupling.h"
#include "dae/solve/solver.h"

/* Keeping track of the sums can take the square of this. */
enum {
    MOST_SUSPECTS = 2000
};

/* A row takes such a column only when nothing else is left of it. */
static const double LAST_RESORT = 1e-100;

typedef struct {
    Rewriter rewriter; /* puts 0 in the place of the loop's unknowns */
    Planner *planner;
    Coupling coupling;
} Search;

static const double *factors_of(const Coupling *coupling, uint32_t row)
{
    return coupling->factors.items +
           (groups_at(&coupling->uses, row).items - coupling->uses.members.items);
}

static bool has_literal_factors(const Search *search, uint32_t row)
{
    const Coupling *coupling = &search->coupling;
    for (uint32_t i = 0; i < groups_at(&coupling->uses, row).count; i++)
        if (factors_of(coupling, row)[i] == 0)
            return false;
    const Planner *planner = search->planner;
    uint32_t body = planner->system->rows.items[coupling->rows.items[row]].body;
    return !equation_has(planner->ir, &planner->equations.items[body], HAS_SPECIAL | HAS_EFFECT);
}

/* A row that alone holds an unknown is in no such sum, and without it the next may be alone. Of a
 * sound circuit, this leaves nothing. */
static IndexList find_suspects(const Search *search)
{
    Arena *arena = search->rewriter.scratch;
    const Coupling *coupling = &search->coupling;
    Groups users = groups_transpose(arena, &coupling->uses, coupling->unknowns.count);
    uint32_t *holders = ARENA_ARRAY(arena, uint32_t, coupling->unknowns.count);
    bool *is_cleared = ARENA_ARRAY(arena, bool, coupling->rows.count);
    for (uint32_t row = 0; row < coupling->rows.count; row++) {
        is_cleared[row] = !has_literal_factors(search, row);
        VEC_EACH (unknown, groups_at(&coupling->uses, row))
            holders[*unknown] += !is_cleared[row];
    }
    IndexList lonely = {0};
    for (uint32_t unknown = 0; unknown < coupling->unknowns.count; unknown++)
        if (holders[unknown] == 1)
            VEC_PUSH(arena, lonely, unknown);
    while (lonely.count > 0) {
        IndexList rows = groups_at(&users, VEC_POP(lonely));
        VEC_EACH (row, rows) {
            VEC_EACH (unknown, groups_at(&coupling->uses, *row))
                if (!is_cleared[*row] && --holders[*unknown] == 1)
                    VEC_PUSH(arena, lonely, *unknown);
            is_cleared[*row] = true;
        }
    }
    IndexList suspects = {0};
    for (uint32_t row = 0; row < coupling->rows.count; row++)
        if (!is_cleared[row])
            VEC_PUSH(arena, suspects, row);
    return suspects;
}

static ExprId drop_unknown(Rewriter *rewriter, ExprId id)
{
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot == NO_INDEX)
        return EXPR_NONE;
    return map_get(&((Search *)rewriter)->coupling.number_of, slot) == NO_INDEX ? id : EXPR_ZERO;
}

/* The columns after those of the unknowns stand for the rows themselves. */
static uint32_t row_in_column(const Search *search, uint32_t column)
{
    return search->coupling.rows.items[column - search->coupling.unknowns.count];
}

static void replace_by_sum(Search *search, uint32_t column, Cells others, EquationList *equations)
{
    Ir *ir = search->rewriter.ir;
    const System *system = search->planner->system;
    uint32_t row = row_in_column(search, column);
    ExprId sum = row_residual(system, row);
    VEC_EACH (cell, others)
        sum = expr_add(ir, sum,
                       expr_multiply(ir, expr_real(ir, cell->value),
                                     row_residual(system, row_in_column(search, cell->column))));
    if (equations->count == 0)
        VEC_EACH (equation, search->planner->equations)
            VEC_PUSH(search->planner->scratch, *equations, *equation);
    Equation *equation = &equations->items[system->rows.items[row].body];
    equation->left = rewrite(&search->rewriter, sum);
    equation->right = EXPR_ZERO;
}

static void eliminate(Search *search, IndexList suspects, EquationList *equations)
{
    Arena *arena = search->rewriter.scratch;
    const Coupling *coupling = &search->coupling;
    uint32_t unknowns = coupling->unknowns.count, columns = unknowns + coupling->rows.count;
    double *weights = ARENA_ARRAY(arena, double, columns);
    for (uint32_t column = 0; column < columns; column++)
        weights[column] = column < unknowns ? 1 : LAST_RESORT;
    Echelon *echelon = echelon_new(arena, columns, weights, true);
    VEC_EACH (row, suspects) {
        IndexList uses = groups_at(&coupling->uses, *row);
        Cell *cells = ARENA_ARRAY(arena, Cell, uses.count + 1);
        for (uint32_t i = 0; i < uses.count; i++)
            cells[i] = (Cell){uses.items[i], factors_of(coupling, *row)[i], true};
        cells[uses.count] = (Cell){unknowns + *row, 1, true};
        uint32_t column = echelon_add(echelon, cells, uses.count + 1);
        if (column >= unknowns)
            replace_by_sum(search, column, echelon_latest(echelon), equations);
    }
}

/* Only equations as they were written can be replaced. */
static void search_loop(const Solver *solver, IndexList loop, EquationList *equations)
{
    Planner *planner = solver->planner;
    Arena *arena = arena_new(planner->scratch);
    IndexList rows = {0};
    VEC_EACH (row, loop)
        if (*row < planner->first_derived_row && !row_is_causal(planner->system, *row) &&
            row_equation(planner->system, *row)->type == TYPE_REAL)
            VEC_PUSH(arena, rows, *row);
    Search search = {
        {planner->ir, arena, HAS_VARIABLE, drop_unknown, {0}},
        planner,
        coupling_of(arena, planner->system, rows, solver_unknowns(solver, arena, loop))};
    IndexList suspects = find_suspects(&search);
    if (suspects.count <= MOST_SUSPECTS)
        eliminate(&search, suspects, equations);
    arena_free(arena);
}

/* A for-equation cannot give up one of its rows, and a large model consists of little else. */
static IndexList single_rows(const Planner *planner, Arena *arena)
{
    IndexList rows = {0};
    for (uint32_t row = 0; row < planner->system->rows.count; row++)
        if (row_equation(planner->system, row)->domain.count == 0 &&
            (row_is_causal(planner->system, row) ||
             planner->matching->slot_of.items[row] != NO_INDEX))
            VEC_PUSH(arena, rows, row);
    return rows;
}

bool planner_expose_constraints(Planner *planner)
{
    Arena *arena = arena_new(planner->scratch);
    Solver solver = solver_of(planner, planner->system, planner->matching);
    Groups blocks = solver_sort(&solver, arena, single_rows(planner, arena));
    EquationList equations = {0};
    for (uint32_t i = 0; i < blocks.ends.count; i++)
        if (groups_at(&blocks, i).count > 1)
            search_loop(&solver, groups_at(&blocks, i), &equations);
    arena_free(arena);
    if (equations.count > 0)
        planner->equations = equations;
    return equations.count > 0;
}
