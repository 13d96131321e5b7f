/* Reads from the Jacobian J which states may oscillate without damping.
 *
 * Such a motion conserves volume, so some of its states have no damping -J_ii of their own, as the
 * position of a body has none. It is enough to control those. A state that acts on no other, such
 * as a meter, or on which no other acts, is no part of an oscillation.
 *
 * A population x' = x g(y) has J_ii = x' / x. That does not damp its relative error, and so it does
 * not count. */
#include "numerics/ode/undamped.h"

#include "numerics/doubles.h"

/* Damping is negligible below this share of the frequency sqrt(sum_j |J_ij J_ji|). An error then
 * lasts for more than a dozen periods. */
static const double NEGLIGIBLE_DAMPING = 0.01;

typedef struct {
    double damping, squared_frequency;
    bool acts, is_acted_on;
} Coupling;

static double entry_at(const DifferenceJacobian *matrix, uint32_t row, uint32_t column)
{
    uint32_t entry = pattern_entry_at(matrix->pattern, row, column);
    return entry == NO_INDEX ? 0 : matrix->entries[entry];
}

/* The rows and columns beyond the states belong to a DAE form, and have other units. */
static void note_column(const OdeJacobian *jacobian, uint32_t column, Coupling *couplings)
{
    const DifferenceJacobian *matrix = &jacobian->matrix;
    Coupling *own = &couplings[column];
    PATTERN_EACH (entry, matrix->pattern, column) {
        uint32_t row = matrix->pattern.rows[entry];
        double value = matrix->entries[entry];
        if (row == column) {
            own->damping = lesser(-value, fabs(value - matrix->values[row] / matrix->point[row]));
        } else if (value != 0) {
            own->acts = couplings[row].is_acted_on = true;
            if (row < jacobian->ode->size)
                own->squared_frequency += fabs(value * entry_at(matrix, column, row));
        }
    }
}

void undamped_find(Arena *arena, const OdeJacobian *jacobian, IndexList *states)
{
    Arena *scratch = arena_new(arena);
    Coupling *couplings = ARENA_ARRAY(scratch, Coupling, jacobian->matrix.pattern.size);
    for (uint32_t column = 0; column < jacobian->matrix.pattern.size; column++)
        note_column(jacobian, column, couplings);
    states->count = 0;
    for (uint32_t i = 0; i < jacobian->ode->size; i++)
        if (couplings[i].acts && couplings[i].is_acted_on &&
            couplings[i].damping <= NEGLIGIBLE_DAMPING * sqrt(couplings[i].squared_frequency))
            VEC_PUSH(arena, *states, i);
    arena_free(scratch);
}
