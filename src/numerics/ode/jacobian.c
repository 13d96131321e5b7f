/* The Jacobian of the slopes, by differences, and the matrix that an implicit method makes of it.
 */
#include "numerics/ode/implicit.h"

#include "base/map.h"
#include "numerics/doubles.h"

/* A state that is far below its scale may still act at its own size, so it is moved by little more
 * than rounding demands. */
static double increment(const Ode *ode, uint32_t i, double state, double change)
{
    double allowed = ode->settings->tolerance * ode->scales[i];
    return sqrt(DBL_EPSILON) * (fabs(state) + fabs(change)) + 1e-4 * allowed;
}

typedef struct {
    double time, step;
    const double *states, *slopes;
} Point;

static bool difference(Implicit *method, const Point *at, Colour colour, double direction)
{
    Ode *ode = method->ode;
    SparsityPattern pattern = method->matrix.pattern;
    double *moved = method->moved_states;
    VEC_EACH (j, colour)
        moved[*j] += direction * increment(ode, *j, moved[*j], at->step * at->slopes[*j]);
    bool is_valid = ode->derivatives(ode, at->time, moved, method->moved_slopes);
    VEC_EACH (j, colour) {
        double factor = 1 / (moved[*j] - at->states[*j]);
        for (uint32_t entry = pattern.starts[*j]; entry < pattern.starts[*j + 1]; entry++) {
            uint32_t row = pattern.rows[entry];
            method->jacobian[entry] =
                is_valid ? factor * (method->moved_slopes[row] - at->slopes[row]) : 0;
        }
        moved[*j] = at->states[*j];
    }
    return is_valid;
}

/* Columns that leave the domain in both directions stay zero, which only slows the iteration. */
void implicit_update_jacobian(Implicit *method, double since_origin, const double *states,
                              const double *slopes, double step)
{
    Point at = {method->origin + since_origin, step, states, slopes};
    method->ode->stats->jacobians++;
    copy_doubles(method->moved_states, states, method->ode->size);
    VEC_EACH (colour, method->colouring)
        if (!difference(method, &at, *colour, 1))
            difference(method, &at, *colour, -1);
}

static void multiply_by_jacobian(const Implicit *method, const double *vector, double *product)
{
    SparsityPattern pattern = method->matrix.pattern;
    memset(product, 0, pattern.size * sizeof *product);
    for (uint32_t column = 0; column < pattern.size; column++)
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            product[pattern.rows[entry]] += method->jacobian[entry] * vector[column];
}

/* The power method. A complex pair makes the growth alternate, so the later turns are averaged. */
double implicit_spectral_radius(Implicit *method)
{
    enum {
        EARLY_TURNS = 2,
        LATER_TURNS = 4
    };
    uint32_t size = method->ode->size;
    double *vector = method->moved_states, *product = method->moved_slopes, growth = 1;
    for (uint32_t i = 0; i < size; i++)
        vector[i] = (double)(hash_mix(size, i) % 2001) - 1000.5; /* any but zero, of either sign */
    for (int turn = 0; turn < EARLY_TURNS + LATER_TURNS; turn++) {
        multiply_by_jacobian(method, vector, product);
        double largest = largest_magnitude(product, size);
        if (largest == 0)
            return 0;
        for (uint32_t i = 0; i < size; i++)
            vector[i] = product[i] / largest;
        growth *= turn < EARLY_TURNS ? 1 : largest;
    }
    return pow(growth, 1.0 / LATER_TURNS);
}

int implicit_factor(Implicit *method, double shift, double factor)
{
    SparseMatrix *matrix = &method->matrix;
    for (uint32_t entry = 0, count = pattern_entries(matrix->pattern); entry < count; entry++)
        matrix->values[entry] = factor * method->jacobian[entry];
    for (uint32_t i = 0; i < matrix->pattern.size; i++)
        matrix->values[method->diagonal[i]] += shift;
    return matrix_factor(matrix) > 0 ? CALLBACK_DONE : CALLBACK_RETRY;
}
