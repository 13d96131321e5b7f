/* The Jacobian of an ODE, or of its DAE form, by coloured finite differences (differences.c).
 *
 * A row with m entries, such as that of a sum over m states, forces m colours on the whole matrix.
 * So there is a second colouring, which leaves the long rows out. Each of its colours still gives
 * the sum s = sum_j J_ij h_j for a long row i. If the row's old entries predict about that sum,
 * they are kept, and are moved to give it exactly, each in proportion to its term. That is a sparse
 * secant update, like that of Schubert ("Modification of a quasi-Newton method for nonlinear
 * equations with a sparse Jacobian", 1970).
 *
 * The long rows are computed anew if a prediction fails. They also are from time to time, so that
 * errors which cancel in the sums do not last. */
#include "numerics/ode/jacobian.h"

#include "numerics/doubles.h"

/* The rounding errors of f may change the iteration matrix by the inverse of this number. */
static const double NOISE_MARGIN = 30;

/* An algebraic unknown is changed by this share of its size. It is more than the root of the
 * machine's precision, since a residual is often the difference of much larger terms. */
static const double ALGEBRAIC_INCREMENT = 1e-7;

/* A prediction may miss by this share of its terms. Newton's method converges with such an error.
 */
static const double PREDICTION_ERROR = 0.1;

/* Renewing the long rows takes at most one evaluation in so many, unless predictions fail. */
enum {
    RENEWAL_INTERVAL = 16
};

typedef struct LongRows {
    bool *is_long; /* by row */
    Colouring colouring;
    double *old_entries;
    double *predictions, *magnitudes; /* by row: sum_j J_ij h_j, and sum_j |J_ij h_j| */
    uint64_t renewal; /* the count of evaluations from which they are to be computed anew */
} LongRows;

/* Increments */

/* Returns the increment of state i, which changes by about `change` in a step. The factor
 * sqrt(epsilon) balances the truncation error against the rounding error. The second term keeps the
 * increment of a state at zero from vanishing. It is a small fraction of the allowed error,
 * because f may be nonlinear in a state even where that state is far below its scale. The fraction
 * is larger where f has so much rounding error that the quotients would show nothing else. The
 * increment points to where the state has come from, since f may jump just ahead. */
static double state_increment(const Ode *ode, uint32_t i, double state, double change)
{
    double allowed_error = ode->settings->tolerance * (fabs(state) + ode->scales[i]);
    double size = sqrt(DBL_EPSILON) * (fabs(state) + fabs(change)) +
                  clamp(NOISE_MARGIN * ode->noise_share, 1e-4, 1) * allowed_error;
    return change > 0 && size < fabs(state) ? -size : size;
}

static bool evaluate_ode(DifferenceJacobian *matrix, const double *states, double *derivatives)
{
    const OdeJacobian *jacobian = (const OdeJacobian *)matrix;
    return jacobian->ode->derivatives(jacobian->ode, jacobian->time, states, derivatives);
}

static bool evaluate_form(DifferenceJacobian *matrix, const double *point, double *values)
{
    const OdeJacobian *jacobian = (const OdeJacobian *)matrix;
    jacobian->ode->stats->evaluations++;
    return jacobian->form->evaluate(jacobian->form, jacobian->time, point, values);
}

/* Completes the point, its values and its increments by those of the algebraic unknowns. */
static bool add_algebraic_unknowns(OdeJacobian *jacobian)
{
    DaeForm *form = jacobian->form;
    uint32_t first = jacobian->ode->size;
    if (!evaluate_ode(&jacobian->matrix, jacobian->point, jacobian->values))
        return false;
    form->read_unknowns(form, jacobian->point + first, jacobian->increments + first);
    for (uint32_t i = first; i < first + form->size; i++)
        jacobian->increments[i] *= ALGEBRAIC_INCREMENT;
    return evaluate_form(&jacobian->matrix, jacobian->point, jacobian->values);
}

/* Long rows */

static SparsityPattern without_rows(Arena *arena, SparsityPattern pattern, const bool *is_left_out)
{
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, pattern.size + 1);
    IndexList rows = {0};
    for (uint32_t column = 0; column < pattern.size; column++) {
        PATTERN_EACH (entry, pattern, column)
            if (!is_left_out[pattern.rows[entry]])
                VEC_PUSH(arena, rows, pattern.rows[entry]);
        starts[column + 1] = rows.count;
    }
    return (SparsityPattern){pattern.size, starts, rows.items};
}

/* Is NULL unless some rows are long, and most are not. */
static LongRows *find_long_rows(Arena *arena, SparsityPattern pattern)
{
    Arena *scratch = arena_new(arena);
    uint32_t *lengths = ARENA_ARRAY(scratch, uint32_t, pattern.size), count = 0;
    for (uint32_t entry = 0; entry < pattern_entries(pattern); entry++)
        count += ++lengths[pattern.rows[entry]] == LONG_ROW;
    LongRows *rows = NULL;
    if (count > 0 && count < pattern.size / 2) {
        rows = ARENA_NEW(arena, LongRows);
        *rows = (LongRows){.is_long = ARENA_ARRAY(arena, bool, pattern.size),
                           .old_entries = ARENA_ARRAY(arena, double, pattern_entries(pattern)),
                           .predictions = ARENA_ARRAY(arena, double, pattern.size),
                           .magnitudes = ARENA_ARRAY(arena, double, pattern.size)};
        for (uint32_t row = 0; row < pattern.size; row++)
            rows->is_long[row] = lengths[row] >= LONG_ROW;
        rows->colouring = pattern_colour(arena, without_rows(scratch, pattern, rows->is_long));
    }
    arena_free(scratch);
    return rows;
}

static void predict_long_rows(OdeJacobian *jacobian, Colour colour)
{
    const LongRows *rows = jacobian->long_rows;
    SparsityPattern pattern = jacobian->matrix.pattern;
    memset(rows->predictions, 0, pattern.size * sizeof(double));
    memset(rows->magnitudes, 0, pattern.size * sizeof(double));
    VEC_EACH (column, colour)
        PATTERN_EACH (entry, pattern, *column) {
            double term = rows->old_entries[entry] * jacobian->increments[*column];
            rows->predictions[pattern.rows[entry]] += term;
            rows->magnitudes[pattern.rows[entry]] += fabs(term);
        }
}

/* The row of a state stands beside the identity in the iteration matrix, which may outweigh it. */
static double allowed_miss(const OdeJacobian *jacobian, uint32_t row)
{
    double identity =
        row < jacobian->ode->size ? jacobian->increments[row] / jacobian->step_size : 0;
    return PREDICTION_ERROR * (jacobian->long_rows->magnitudes[row] + identity);
}

/* After the differences of a colour, puts the old entries of the long rows back, with the secant
 * update. Is false if a prediction has failed. */
static bool keep_long_rows(OdeJacobian *jacobian, Colour colour)
{
    const LongRows *rows = jacobian->long_rows;
    const DifferenceJacobian *matrix = &jacobian->matrix;
    predict_long_rows(jacobian, colour);
    VEC_EACH (column, colour)
        PATTERN_EACH (entry, matrix->pattern, *column) {
            uint32_t row = matrix->pattern.rows[entry];
            if (!rows->is_long[row])
                continue;
            double old = rows->old_entries[entry];
            double miss =
                matrix->perturbed_values[row] - matrix->values[row] - rows->predictions[row];
            if (!(fabs(miss) <= allowed_miss(jacobian, row)))
                return false;
            matrix->entries[entry] =
                rows->magnitudes[row] == 0 ? old : old + fabs(old) * miss / rows->magnitudes[row];
        }
    return true;
}

static bool update_without_long_rows(OdeJacobian *jacobian)
{
    const LongRows *rows = jacobian->long_rows;
    DifferenceJacobian *matrix = &jacobian->matrix;
    if (!rows || jacobian->ode->stats->evaluations >= rows->renewal)
        return false;
    copy_doubles(rows->old_entries, matrix->entries, pattern_entries(matrix->pattern));
    VEC_EACH (colour, rows->colouring)
        if (!difference_columns(matrix, *colour) || !keep_long_rows(jacobian, *colour))
            return false;
    return true;
}

/* The whole matrix */

static void update_entries(OdeJacobian *jacobian)
{
    DifferenceJacobian *matrix = &jacobian->matrix;
    copy_doubles(matrix->perturbed_point, jacobian->point, matrix->pattern.size);
    if (update_without_long_rows(jacobian))
        return;
    VEC_EACH (colour, jacobian->colouring)
        difference_columns(matrix, *colour);
    if (jacobian->long_rows)
        jacobian->long_rows->renewal = jacobian->ode->stats->evaluations +
                                       (uint64_t)RENEWAL_INTERVAL * jacobian->colouring.count;
}

void jacobian_update(OdeJacobian *jacobian, double time, const double *states,
                     const double *derivatives, double step_size)
{
    Ode *ode = jacobian->ode;
    ode->stats->jacobians++;
    jacobian->time = time;
    jacobian->step_size = step_size;
    copy_doubles(jacobian->point, states, ode->size);
    copy_doubles(jacobian->values, derivatives, ode->size);
    for (uint32_t i = 0; i < ode->size; i++)
        jacobian->increments[i] = state_increment(ode, i, states[i], step_size * derivatives[i]);
    ode->is_inner_stage = true;
    if (!jacobian->form || add_algebraic_unknowns(jacobian))
        update_entries(jacobian);
    ode->is_inner_stage = false;
}

OdeJacobian *jacobian_new(Arena *arena, Ode *ode, DaeForm *form)
{
    uint32_t size = ode->size + (form ? form->size : 0);
    SparsityPattern pattern = pattern_with_diagonal(
        arena, pattern_of(arena, size, form ? form->sparsity : ode->sparsity));
    OdeJacobian *jacobian = ARENA_NEW(arena, OdeJacobian);
    *jacobian = (OdeJacobian){.ode = ode,
                              .form = form,
                              .point = ARENA_ARRAY(arena, double, size),
                              .values = ARENA_ARRAY(arena, double, size),
                              .increments = ARENA_ARRAY(arena, double, size),
                              .colouring = pattern_colour(arena, pattern),
                              .long_rows = find_long_rows(arena, pattern)};
    jacobian->matrix =
        (DifferenceJacobian){.evaluate = form ? evaluate_form : evaluate_ode,
                             .point = jacobian->point,
                             .values = jacobian->values,
                             .increments = jacobian->increments,
                             .perturbed_point = ARENA_ARRAY(arena, double, size),
                             .perturbed_values = ARENA_ARRAY(arena, double, size),
                             .pattern = pattern,
                             .entries = ARENA_ARRAY(arena, double, pattern_entries(pattern))};
    return jacobian;
}
