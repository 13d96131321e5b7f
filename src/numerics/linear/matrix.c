/* The choice of an LU factorisation, and the interface to KLU.
 *
 * A small or well-filled matrix gets the dense LU. A narrow band gets the band LU for as long as
 * it needs no pivoting. Any other matrix goes to KLU (Davis and Palamadai Natarajan, "Algorithm
 * 907: KLU, a direct sparse solver for circuit simulation problems", 2010).
 *
 * KLU works in three stages, of which only the last is needed every time. klu_analyze orders the
 * rows and columns, once for the pattern. klu_factor chooses the pivots and computes the
 * factors. klu_refactor computes new factors with the old pivots, which saves the search but
 * does not check that they are still good. So the pivots are chosen anew when the ratio of the
 * largest to the smallest, a rough estimate of the condition number, has grown too much.
 *
 * Where the factors are very sparse, as they mostly are, schedule.h takes the place of klu_refactor
 * and of klu_solve. */
#include "numerics/linear/matrix.h"

#include "numerics/doubles.h"
#include "numerics/linear/schedule.h"

#include <suitesparse/klu.h>

enum {
    MIN_SPARSE_SIZE = 16, /* below this, KLU's bookkeeping costs more than the zeros do */
    MIN_SPARSITY = 4,     /* KLU is faster where at most one entry in this many is nonzero */
    MAX_RANK_DEFICIENT_SIZE = 600 /* complete pivoting takes O(n^3) time */
};

/* The diagonal entry is the pivot as long as it is at least this fraction of the largest
 * candidate. That preserves the sparsity, and keeps the multipliers at or below 10. */
static const double PIVOT_THRESHOLD = 0.1;

/* The old pivots are reused until their ratio has grown by this factor, which means that about
 * three more digits may be lost. */
static const double MAX_PIVOT_RATIO_GROWTH = 1e3;

typedef struct Klu {
    Cleanup cleanup;
    klu_common common;
    klu_symbolic *symbolic;
    klu_numeric *numeric;
    int *starts, *rows;
    double initial_pivot_ratio; /* the ratio of the pivots when they were chosen */
    Arena *schedule_arena;
    LuSchedule *schedule; /* for those pivots; or NULL */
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
    klu->common.scale = -1; /* KLU does not scale, since the callers do where it matters */
    klu->common.tol = PIVOT_THRESHOLD;
    klu->starts = (int *)pattern.starts; /* KLU only reads them */
    klu->rows = (int *)pattern.rows;
    klu->schedule_arena = arena_new(arena);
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
    bool is_sparse = size >= MIN_SPARSE_SIZE && entries * MIN_SPARSITY <= size * size;
    return (SparseMatrix){.pattern = pattern,
                          .values = ARENA_ARRAY(arena, double, entries),
                          .arena = arena,
                          .is_sparse = is_sparse,
                          .band = is_sparse ? band_new(arena, pattern) : NULL};
}

typedef struct {
    double smallest;
    double ratio; /* of the largest magnitude to the smallest */
} PivotRange;

/* A pivot that is zero leaves others infinite or NaN, and the ratio is then infinite. */
static PivotRange measure_pivots(const double *pivots, uint32_t count)
{
    double smallest = INFINITY, largest = 0;
    for (uint32_t k = 0; k < count; k++) {
        smallest = lesser(smallest, fabs(pivots[k]));
        largest = greater(largest, fabs(pivots[k]));
    }
    bool is_valid = smallest >= DBL_MIN && all_finite(pivots, count);
    return (PivotRange){smallest, is_valid ? largest / smallest : INFINITY};
}

static SparsityPattern room_for_pattern(Arena *arena, uint32_t size, int entries)
{
    return (SparsityPattern){size, ARENA_ARRAY(arena, uint32_t, (size_t)size + 1),
                             ARENA_ARRAY(arena, uint32_t, (size_t)entries)};
}

/* KLU gives the patterns of its factors only together with their values, which are not used. */
static LuStructure extract_structure(Arena *arena, Klu *klu, uint32_t size)
{
    klu_numeric *numeric = klu->numeric;
    uint32_t block_bounds = (uint32_t)klu->symbolic->nblocks + 1;
    LuStructure lu = {ARENA_ARRAY(arena, uint32_t, size),
                      ARENA_ARRAY(arena, uint32_t, size),
                      room_for_pattern(arena, size, numeric->lnz),
                      room_for_pattern(arena, size, numeric->unz),
                      room_for_pattern(arena, size, numeric->nzoff),
                      {ARENA_ARRAY(arena, uint32_t, block_bounds), block_bounds, block_bounds}};
    double *values = ARENA_ARRAY(
        arena, double, (size_t)numeric->lnz + (size_t)numeric->unz + (size_t)numeric->nzoff);
    klu_extract(numeric, klu->symbolic, (int *)lu.lower.starts, (int *)lu.lower.rows, values,
                (int *)lu.upper.starts, (int *)lu.upper.rows, values, (int *)lu.off_blocks.starts,
                (int *)lu.off_blocks.rows, values, (int *)lu.pivot_rows, (int *)lu.pivot_columns,
                NULL, (int *)lu.block_starts.items, &klu->common);
    return lu;
}

/* Returns the new pivots, or NULL if the matrix is singular. */
static const double *factor_with_new_pivots(const SparseMatrix *matrix, Klu *klu)
{
    klu->schedule = NULL;
    arena_reset(klu->schedule_arena);
    klu_free_numeric(&klu->numeric, &klu->common);
    klu->numeric = klu_factor(klu->starts, klu->rows, matrix->values, klu->symbolic, &klu->common);
    if (klu->common.status < KLU_OK)
        arena_exhausted(matrix->arena);
    if (!klu->numeric)
        return NULL;
    Arena *scratch = arena_new(klu->schedule_arena);
    LuStructure structure = extract_structure(scratch, klu, matrix->pattern.size);
    klu->schedule = schedule_new(klu->schedule_arena, matrix->pattern, &structure);
    arena_free(scratch);
    return klu->schedule ? schedule_factor(klu->schedule, matrix->values) : klu->numeric->Udiag;
}

/* Returns the pivots, or NULL if there are none to reuse. */
static const double *factor_with_old_pivots(const SparseMatrix *matrix, Klu *klu)
{
    if (klu->schedule)
        return schedule_factor(klu->schedule, matrix->values);
    bool is_factored = klu->numeric && klu_refactor(klu->starts, klu->rows, matrix->values,
                                                    klu->symbolic, klu->numeric, &klu->common);
    return is_factored ? klu->numeric->Udiag : NULL;
}

static double factor_by_klu(SparseMatrix *matrix)
{
    matrix->lu_kind = LU_KLU;
    if (!matrix->klu)
        matrix->klu = new_klu(matrix->arena, matrix->pattern);
    Klu *klu = matrix->klu;
    const double *pivots = factor_with_old_pivots(matrix, klu);
    if (pivots) {
        PivotRange reused = measure_pivots(pivots, matrix->pattern.size);
        if (reused.ratio < MAX_PIVOT_RATIO_GROWTH * klu->initial_pivot_ratio)
            return reused.smallest;
    }
    pivots = factor_with_new_pivots(matrix, klu);
    if (!pivots)
        return 0;
    PivotRange fresh = measure_pivots(pivots, matrix->pattern.size);
    klu->initial_pivot_ratio = fresh.ratio;
    return fresh.smallest >= DBL_MIN ? fresh.smallest : 0;
}

static DenseLu *copy_to_dense(SparseMatrix *matrix)
{
    SparsityPattern pattern = matrix->pattern;
    matrix->lu_kind = LU_DENSE;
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
        return dense_factor(copy_to_dense(matrix));
    matrix->lu_kind = LU_BAND;
    double smallest = matrix->band ? band_factor(matrix->band, matrix->values, PIVOT_THRESHOLD) : 0;
    return smallest > 0 ? smallest : factor_by_klu(matrix);
}

double matrix_sparse_factor_entries(const SparseMatrix *matrix)
{
    const klu_numeric *numeric = matrix->lu_kind == LU_KLU ? matrix->klu->numeric : NULL;
    return numeric ? (double)numeric->lnz + numeric->unz + numeric->nzoff : 0;
}

bool matrix_factor_rank_deficient(SparseMatrix *matrix, double negligible)
{
    if (matrix->pattern.size > MAX_RANK_DEFICIENT_SIZE)
        return false;
    dense_factor_rank_deficient(copy_to_dense(matrix), negligible);
    return true;
}

double matrix_solve(const SparseMatrix *matrix, double *vector)
{
    if (matrix->lu_kind == LU_DENSE)
        return dense_solve(&matrix->dense, vector);
    Klu *klu = matrix->klu;
    if (matrix->lu_kind == LU_BAND)
        band_solve(matrix->band, vector);
    else if (klu->schedule)
        schedule_solve(klu->schedule, vector);
    else
        klu_solve(klu->symbolic, klu->numeric, (int)matrix->pattern.size, 1, vector, &klu->common);
    return 0;
}
