/* compare.h: tells whether two results agree, and where each column first differs. The two need not
 * have their rows at the same times. */
#ifndef MINIMO_RESULTS_COMPARE_H
#define MINIMO_RESULTS_COMPARE_H

#include "results/results.h"

/* The default tolerance of a run, since a result is rarely more accurate than that. */
#define COMPARE_DEFAULT_TOLERANCE 1e-6

/* The first time at which a column differs, and its values there. NaN stands for an absent one. */
typedef struct {
    const char *name;
    double time;
    double sparse_value, dense_value;
} ColumnDifference;

typedef struct {
    const Result *sparse;              /* the one with fewer rows; the first if they have as many */
    const Result *dense;               /* the other */
    uint32_t column_count;             /* how many columns were compared */
    VEC(ColumnDifference) differences; /* sorted by time, and then by name */
    bool spans_differ;                 /* the two do not begin and end at the same times */
} ResultComparison;

/* Compares the columns that both results have, and warns of those that only one has. `patterns`
 * limits this to the columns that they match; it is a list that ends with NULL, or is NULL itself.
 * The tolerance is relative for values above 1, and absolute for those below. Returns false after
 * an error, such as when there is nothing to compare. */
bool results_compare(ResultComparison *comparison, Arena *arena, const Result *first,
                     const Result *second, const char *const *patterns, double tolerance,
                     Diags *diags);

#endif
