/* Reads from the Jacobian J which states may oscillate without damping. It is enough to control
 * some of the states of such a motion, and two kinds are looked for:
 *
 *   - A state whose derivative does not read the state itself, such as a position. One that acts on
 *     no other, such as a meter, or on which no other acts, is no part of an oscillation. This is
 *     judged by the pattern, since the entries may vanish at some points of the motion.
 *   - Two states that act on each other, with the frequency sqrt|J_ij J_ji|, and whose dampings
 *     -J_ii and -J_jj add up to almost nothing. A population x' = x g(y) has J_ii = x' / x, which
 *     does not damp its relative error, and so does not count. */
#include "numerics/ode/undamped.h"

#include "numerics/doubles.h"

/* Damping is negligible below this share of the frequency. An error then lasts for more than a
 * dozen periods. */
static const double NEGLIGIBLE_DAMPING = 0.01;

static double entry_at(const DifferenceJacobian *matrix, uint32_t row, uint32_t column)
{
    uint32_t entry = pattern_entry_at(matrix->pattern, row, column);
    return entry == NO_INDEX ? 0 : matrix->entries[entry];
}

/* Where the pattern is not known, the entry has to tell. */
static bool reads_itself(const OdeJacobian *jacobian, uint32_t state)
{
    Sparsity given = jacobian->form ? jacobian->form->sparsity : jacobian->ode->sparsity;
    if (!given.starts)
        return entry_at(&jacobian->matrix, state, state) != 0;
    SparsityPattern pattern = {jacobian->matrix.pattern.size, given.starts, given.rows};
    return pattern_entry_at(pattern, state, state) != NO_INDEX;
}

static double damping_of(const DifferenceJacobian *matrix, uint32_t state)
{
    double damping = -entry_at(matrix, state, state);
    double relative = damping + matrix->values[state] / matrix->point[state];
    return fabs(relative) < fabs(damping) ? relative : damping;
}

/* A pair does no harm if the whole run is shorter than its period. */
static bool has_undamped_partner(const OdeJacobian *jacobian, const double *dampings,
                                 uint32_t state)
{
    const DifferenceJacobian *matrix = &jacobian->matrix;
    const IntegratorSettings *settings = jacobian->ode->settings;
    double least_frequency = 2 * M_PI / (settings->stop - settings->start);
    PATTERN_EACH (entry, matrix->pattern, state) {
        uint32_t other = matrix->pattern.rows[entry];
        if (other == state || other >= jacobian->ode->size || matrix->entries[entry] == 0)
            continue;
        double frequency = sqrt(fabs(matrix->entries[entry] * entry_at(matrix, state, other)));
        if (frequency > least_frequency &&
            fabs(dampings[state] + dampings[other]) < NEGLIGIBLE_DAMPING * frequency)
            return true;
    }
    return false;
}

void undamped_find(Arena *arena, const OdeJacobian *jacobian, IndexList *states)
{
    SparsityPattern pattern = jacobian->matrix.pattern;
    uint32_t count = jacobian->ode->size;
    Arena *scratch = arena_new(arena);
    uint32_t *row_lengths = ARENA_ARRAY(scratch, uint32_t, pattern.size);
    double *dampings = ARENA_ARRAY(scratch, double, count);
    for (uint32_t entry = 0; entry < pattern_entries(pattern); entry++)
        row_lengths[pattern.rows[entry]]++;
    for (uint32_t i = 0; i < count; i++)
        dampings[i] = damping_of(&jacobian->matrix, i);
    states->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_coupled = row_lengths[i] > 1 && pattern.starts[i + 1] - pattern.starts[i] > 1;
        if (is_coupled &&
            (!reads_itself(jacobian, i) || has_undamped_partner(jacobian, dampings, i)))
            VEC_PUSH(arena, *states, i);
    }
    arena_free(scratch);
}
