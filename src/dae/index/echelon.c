#include "dae/index/echelon.h"

#include <math.h>

/* What is left of terms that should have cancelled, against the largest of them. */
static const double NOISE = 1e-11;

typedef struct {
    uint32_t column;
    uint32_t first, count; /* the other cells of its row, divided by its own */
} Pivot;

typedef struct {
    double value;
    double largest_term;
    uint32_t pivot; /* or NO_INDEX */
    bool is_exact;
    bool is_used; /* by the row at hand */
} Column;

struct Echelon {
    Arena *arena;
    const double *weights;
    bool heeds_size;
    Column *columns;
    VEC(Pivot) pivots;
    VEC(Cell) cells;
    IndexList used;
    IndexList due; /* a heap of the pivots to be eliminated from the row, the earliest first */
    double log_determinant;
};

Echelon *echelon_new(Arena *arena, uint32_t columns, const double *weights, bool heeds_size)
{
    Echelon *echelon = ARENA_NEW(arena, Echelon);
    *echelon = (Echelon){.arena = arena,
                         .weights = weights,
                         .heeds_size = heeds_size,
                         .columns = ARENA_ARRAY(arena, Column, columns)};
    for (uint32_t i = 0; i < columns; i++)
        echelon->columns[i].pivot = NO_INDEX;
    return echelon;
}

static void push_due(Echelon *echelon, uint32_t pivot)
{
    VEC_PUSH(echelon->arena, echelon->due, pivot);
    uint32_t *heap = echelon->due.items;
    uint32_t at = echelon->due.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > pivot; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = pivot;
}

static uint32_t pop_due(Echelon *echelon)
{
    uint32_t *heap = echelon->due.items;
    uint32_t earliest = heap[0];
    uint32_t last = VEC_POP(echelon->due);
    uint32_t at = 0;
    for (uint32_t child = 1; child < echelon->due.count; at = child, child = 2 * at + 1) {
        child += child + 1 < echelon->due.count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return earliest;
}

static void add_term(Echelon *echelon, Cell term)
{
    uint32_t index = term.column;
    Column *column = &echelon->columns[index];
    if (!column->is_used) {
        *column = (Column){.pivot = column->pivot, .is_exact = true, .is_used = true};
        VEC_PUSH(echelon->arena, echelon->used, index);
        if (column->pivot != NO_INDEX)
            push_due(echelon, column->pivot);
    }
    column->value += term.value;
    column->is_exact &= term.is_exact;
    column->largest_term = fmax(column->largest_term, fabs(term.value));
}

static bool is_nonzero(const Column *column)
{
    return fabs(column->value) > NOISE * column->largest_term;
}

/* A pivot's row holds only columns that were free at the time, so each is eliminated once. */
static void eliminate(Echelon *echelon)
{
    while (echelon->due.count > 0) {
        Pivot pivot = echelon->pivots.items[pop_due(echelon)];
        Column *column = &echelon->columns[pivot.column];
        double factor = is_nonzero(column) ? column->value : 0;
        column->value = 0;
        for (uint32_t i = pivot.first; factor != 0 && i < pivot.first + pivot.count; i++) {
            Cell cell = echelon->cells.items[i];
            add_term(echelon,
                     (Cell){cell.column, -factor * cell.value, cell.is_exact && column->is_exact});
        }
    }
}

/* Where sizes are only samples, an exact entry counts double, and its size merely breaks ties. */
static double sample_merit(const Column *column)
{
    double size = fabs(column->value);
    return (column->is_exact ? 2 : 1) + 1e-3 * size / (1 + size);
}

static uint32_t best_column(const Echelon *echelon)
{
    uint32_t best = NO_INDEX;
    double best_score = 0;
    VEC_EACH (index, echelon->used) {
        const Column *column = &echelon->columns[*index];
        double merit = echelon->heeds_size ? fabs(column->value) : sample_merit(column);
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
    Column own = echelon->columns[chosen];
    Pivot pivot = {chosen, echelon->cells.count, 0};
    VEC_EACH (index, echelon->used) {
        const Column *column = &echelon->columns[*index];
        if (*index != chosen && is_nonzero(column))
            VEC_PUSH(echelon->arena, echelon->cells,
                     (Cell){*index, column->value / own.value, column->is_exact && own.is_exact});
    }
    pivot.count = echelon->cells.count - pivot.first;
    echelon->columns[chosen].pivot = echelon->pivots.count;
    VEC_PUSH(echelon->arena, echelon->pivots, pivot);
    echelon->log_determinant += log(fabs(own.value));
}

uint32_t echelon_add(Echelon *echelon, const Cell *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (echelon->weights[cells[i].column] > 0)
            add_term(echelon, cells[i]);
    eliminate(echelon);
    uint32_t chosen = best_column(echelon);
    if (chosen != NO_INDEX)
        keep_pivot(echelon, chosen);
    while (echelon->used.count > 0)
        echelon->columns[VEC_POP(echelon->used)].is_used = false;
    return chosen;
}

Cells echelon_latest(const Echelon *echelon)
{
    Pivot pivot = VEC_LAST(echelon->pivots);
    return (Cells){pivot.count ? echelon->cells.items + pivot.first : NULL, pivot.count};
}

double echelon_log_determinant(const Echelon *echelon)
{
    return echelon->log_determinant;
}
