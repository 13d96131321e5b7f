#include "numerics/linear/matrix.h"

#include "numerics/doubles.h"

#include <suitesparse/klu.h>

enum {
    SMALLEST_SPARSE = 16,
    SPARSENESS = 4, /* KLU pays where at most one entry in this many is nonzero */
    LARGEST_DEFICIENT = 600
};

/* The diagonal serves as the pivot while it is this share of the largest candidate. */
static const double PIVOT_THRESHOLD = 0.1;

/* Old pivots are kept until their spread has grown by this factor. */
static const double PIVOT_DECAY = 1e3;

typedef struct Klu {
    Cleanup cleanup;
    klu_common common;
    klu_symbolic *symbolic;
    klu_numeric *numeric;
    int *starts, *rows;
    double chosen_spread; /* of the pivots, when they were chosen */
} Klu;

static void release_klu(Cleanup *cleanup)
{
    Klu *klu = (Klu *)cleanup;
    klu_free_numeric(&klu->numeric, &klu->common);
    klu_free_symbolic(&klu->symbolic, &klu->common);
}

static Klu *new_klu(Arena *arena, SparsityPattern pattern)
{
    Klu *klu = ARENA_NEW(arena, Klu);
    klu_defaults(&klu->common);
    klu->common.scale = -1; /* callers scale where it matters */
    klu->common.tol = PIVOT_THRESHOLD;
    klu->starts = (int *)pattern.starts; /* KLU only reads them */
    klu->rows = (int *)pattern.rows;
    klu->cleanup.release = release_klu;
    arena_on_free(arena, &klu->cleanup);
    klu->symbolic = klu_analyze((int)pattern.size, klu->starts, klu->rows, &klu->common);
    if (!klu->symbolic)
        arena_exhausted(arena);
    return klu;
}

SparseMatrix matrix_new(Arena *arena, SparsityPattern pattern)
{
    uint64_t size = pattern.size, entries = pattern_entries(pattern);
    bool is_sparse = size >= SMALLEST_SPARSE && entries * SPARSENESS <= size * size;
    return (SparseMatrix){.pattern = pattern,
                          .values = ARENA_ARRAY(arena, double, entries),
                          .arena = arena,
                          .is_sparse = is_sparse,
                          .band = is_sparse ? band_new(arena, pattern) : NULL};
}

typedef struct {
    double smallest, spread;
} Pivots;

static Pivots measure_pivots(const Klu *klu)
{
    const double *diagonal = klu->numeric->Udiag;
    double smallest = INFINITY, largest = 0;
    for (int k = 0; k < klu->numeric->n; k++) {
        smallest = lesser(smallest, fabs(diagonal[k]));
        largest = greater(largest, fabs(diagonal[k]));
    }
    return (Pivots){smallest, largest / smallest};
}

static double factor_by_klu(SparseMatrix *matrix)
{
    matrix->factors = FACTORS_KLU;
    if (!matrix->klu)
        matrix->klu = new_klu(matrix->arena, matrix->pattern);
    Klu *klu = matrix->klu;
    if (klu->numeric && klu_refactor(klu->starts, klu->rows, matrix->values, klu->symbolic,
                                     klu->numeric, &klu->common)) {
        Pivots kept = measure_pivots(klu);
        if (kept.spread <= PIVOT_DECAY * klu->chosen_spread)
            return kept.smallest;
    }
    klu_free_numeric(&klu->numeric, &klu->common);
    klu->numeric = klu_factor(klu->starts, klu->rows, matrix->values, klu->symbolic, &klu->common);
    if (klu->common.status < KLU_OK)
        arena_exhausted(matrix->arena);
    if (!klu->numeric)
        return 0;
    Pivots chosen = measure_pivots(klu);
    klu->chosen_spread = chosen.spread;
    return chosen.smallest;
}

static DenseLu *spread_out(SparseMatrix *matrix)
{
    SparsityPattern pattern = matrix->pattern;
    matrix->factors = FACTORS_DENSE;
    if (!matrix->dense.entries)
        matrix->dense = dense_new(matrix->arena, pattern.size);
    memset(matrix->dense.entries, 0, sizeof(double) * pattern.size * pattern.size);
    for (uint32_t column = 0; column < pattern.size; column++) {
        double *target = dense_column(&matrix->dense, column);
        for (uint32_t entry = pattern.starts[column]; entry < pattern.starts[column + 1]; entry++)
            target[pattern.rows[entry]] = matrix->values[entry];
    }
    return &matrix->dense;
}

double matrix_factor(SparseMatrix *matrix)
{
    if (!matrix->is_sparse)
        return dense_factor(spread_out(matrix));
    matrix->factors = FACTORS_BAND;
    double smallest = matrix->band ? band_factor(matrix->band, matrix->values, PIVOT_THRESHOLD) : 0;
    return smallest > 0 ? smallest : factor_by_klu(matrix);
}

bool matrix_factor_deficient(SparseMatrix *matrix, double negligible)
{
    if (matrix->pattern.size > LARGEST_DEFICIENT)
        return false;
    dense_factor_deficient(spread_out(matrix), negligible);
    return true;
}

double matrix_solve(const SparseMatrix *matrix, double *vector)
{
    if (matrix->factors == FACTORS_DENSE)
        return dense_solve(&matrix->dense, vector);
    Klu *klu = matrix->klu;
    if (matrix->factors == FACTORS_BAND)
        band_solve(matrix->band, vector);
    else
        klu_solve(klu->symbolic, klu->numeric, (int)matrix->pattern.size, 1, vector, &klu->common);
    return 0;
}
