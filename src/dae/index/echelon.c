/* Sparse Gaussian elimination to row echelon form, with weighted column pivoting.
 *
 * A new row is scattered into a dense work row. The earlier pivot rows are subtracted from it in
 * the order in which they were added, and only those whose columns it has. The best of the
 * entries that remain becomes its pivot. The determinant is the product of the pivots.
 *
 * If the weights differ by much more than the entries do, the pivot columns are the basis of
 * greatest weight, whatever the order of the rows. */
#include "dae/index/echelon.h"

#include <math.h>

/* A sum that is this much smaller than its largest term counts as zero. It leaves five digits
 * above the rounding error of a double, for the error that elimination accumulates. */
static const double CANCELLATION_LIMIT = 1e-11;

typedef struct {
    uint32_t column;
    uint32_t first, count; /* the other entries of the row, divided by the pivot */
} PivotRow;

/* The entry of the work row in one column. */
typedef struct {
    double value;
    double largest_term;
    uint32_t pivot; /* the pivot row that has this column, or NO_INDEX */
    bool is_exact;
    bool is_used; /* the current row has an entry here */
} WorkEntry;

struct Echelon {
    Arena *arena;
    const double *weights;
    bool compares_magnitudes;
    WorkEntry *columns;
    VEC(PivotRow) pivots;
    VEC(EchelonEntry) entries;
    IndexList used;
    IndexList pending; /* a min-heap of the pivot rows that must still be subtracted */
    double log_determinant;
};

Echelon *echelon_new(Arena *arena, uint32_t columns, const double *weights,
                     bool compares_magnitudes)
{
    Echelon *echelon = ARENA_NEW(arena, Echelon);
    *echelon = (Echelon){.arena = arena,
                         .weights = weights,
                         .compares_magnitudes = compares_magnitudes,
                         .columns = ARENA_ARRAY(arena, WorkEntry, columns)};
    for (uint32_t i = 0; i < columns; i++)
        echelon->columns[i].pivot = NO_INDEX;
    return echelon;
}

static void push_pending(Echelon *echelon, uint32_t pivot)
{
    VEC_PUSH(echelon->arena, echelon->pending, pivot);
    uint32_t *heap = echelon->pending.items;
    uint32_t at = echelon->pending.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > pivot; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = pivot;
}

static uint32_t pop_pending(Echelon *echelon)
{
    uint32_t *heap = echelon->pending.items;
    uint32_t earliest = heap[0];
    uint32_t last = VEC_POP(echelon->pending);
    uint32_t at = 0;
    for (uint32_t child = 1; child < echelon->pending.count; at = child, child = 2 * at + 1) {
        child += child + 1 < echelon->pending.count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return earliest;
}

static void add_term(Echelon *echelon, EchelonEntry term)
{
    uint32_t index = term.column;
    WorkEntry *column = &echelon->columns[index];
    if (!column->is_used) {
        *column = (WorkEntry){.pivot = column->pivot, .is_exact = true, .is_used = true};
        VEC_PUSH(echelon->arena, echelon->used, index);
        if (column->pivot != NO_INDEX)
            push_pending(echelon, column->pivot);
    }
    column->value += term.value;
    column->is_exact &= term.is_exact;
    column->largest_term = fmax(column->largest_term, fabs(term.value));
}

static bool is_nonzero(const WorkEntry *column)
{
    return fabs(column->value) > CANCELLATION_LIMIT * column->largest_term;
}

/* A pivot row has entries only in columns that had no pivot when it was added. So, taken in that
 * order, each pivot row is subtracted at most once. */
static void eliminate(Echelon *echelon)
{
    while (echelon->pending.count > 0) {
        PivotRow pivot = echelon->pivots.items[pop_pending(echelon)];
        WorkEntry *column = &echelon->columns[pivot.column];
        double factor = is_nonzero(column) ? column->value : 0;
        column->value = 0;
        for (uint32_t i = pivot.first; factor != 0 && i < pivot.first + pivot.count; i++) {
            EchelonEntry entry = echelon->entries.items[i];
            add_term(echelon, (EchelonEntry){entry.column, -factor * entry.value,
                                             entry.is_exact && column->is_exact});
        }
    }
}

/* When the values are only samples, an exact entry counts double, and the magnitude only breaks
 * ties. */
static double structural_merit(const WorkEntry *column)
{
    double size = fabs(column->value);
    return (column->is_exact ? 2 : 1) + 1e-3 * size / (1 + size);
}

static uint32_t best_column(const Echelon *echelon)
{
    uint32_t best = NO_INDEX;
    double best_score = 0;
    VEC_EACH (index, echelon->used) {
        const WorkEntry *column = &echelon->columns[*index];
        double merit =
            echelon->compares_magnitudes ? fabs(column->value) : structural_merit(column);
        double score = echelon->weights[*index] * merit;
        if (is_nonzero(column) && score > best_score) {
            best = *index;
            best_score = score;
        }
    }
    return best;
}

static void keep_pivot(Echelon *echelon, uint32_t chosen)
{
    WorkEntry own = echelon->columns[chosen];
    PivotRow pivot = {chosen, echelon->entries.count, 0};
    VEC_EACH (index, echelon->used) {
        const WorkEntry *column = &echelon->columns[*index];
        if (*index != chosen && is_nonzero(column))
            VEC_PUSH(echelon->arena, echelon->entries,
                     (EchelonEntry){*index, column->value / own.value,
                                    column->is_exact && own.is_exact});
    }
    pivot.count = echelon->entries.count - pivot.first;
    echelon->columns[chosen].pivot = echelon->pivots.count;
    VEC_PUSH(echelon->arena, echelon->pivots, pivot);
    echelon->log_determinant += log(fabs(own.value));
}

uint32_t echelon_add_row(Echelon *echelon, const EchelonEntry *entries, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (echelon->weights[entries[i].column] > 0)
            add_term(echelon, entries[i]);
    eliminate(echelon);
    uint32_t chosen = best_column(echelon);
    if (chosen != NO_INDEX)
        keep_pivot(echelon, chosen);
    while (echelon->used.count > 0)
        echelon->columns[VEC_POP(echelon->used)].is_used = false;
    return chosen;
}

EchelonEntries echelon_last_row(const Echelon *echelon)
{
    PivotRow pivot = VEC_LAST(echelon->pivots);
    return (EchelonEntries){pivot.count ? echelon->entries.items + pivot.first : NULL, pivot.count};
}

double echelon_log_determinant(const Echelon *echelon)
{
    return echelon->log_determinant;
}
