/* search.h: finds the values of a study's unknowns, within their bounds, at which a cost is least.
 * A point is an array that holds a number for each unknown. */
#ifndef MINIMO_ANALYSIS_STUDY_SEARCH_H
#define MINIMO_ANALYSIS_STUDY_SEARCH_H

#include "analysis/study/study.h"

/* Embed it as the first member of the method's own struct. Both functions run on any thread. */
typedef struct BoundedSearch {
    Call call;
    const Study *study;

    /* Returns the cost of a trial that has not failed. NaN counts as a failure. */
    double (*cost)(const struct BoundedSearch *self, Arena *arena, const TrialResult *trial);

    /* Moves the point to a local minimum. Returns false if it gave up before it had converged. */
    bool (*descend)(const struct BoundedSearch *self, Arena *arena, double *point);

    mm_optimum *optimum;
} BoundedSearch;

static inline const mm_factor *search_unknown(const BoundedSearch *search, size_t index)
{
    return &search->study->factors.items[index].given;
}

/* These two are for mm_study_new. The first returns the point halfway between all bounds. The
 * second initialises the model, and notes the value that each unknown has in it. */
CaseValues search_centre(Arena *arena, const Study *study);
void search_read_originals(Arena *arena, Study *study);

/* Does `work`, which sets `optimum`, as the call of one of the public functions. */
mm_status search_call(BoundedSearch *search, void (*work)(Call *call), mm_optimum **optimum);

TrialResult search_trial(const BoundedSearch *search, Arena *arena, const double *point);

/* Returns infinity where the run fails. */
double search_cost(const BoundedSearch *search, Arena *arena, const double *point);

/* Searches, and sets `optimum` but for the members that belong to one method. Returns false after
 * an error or an interruption. */
bool search_minimize(BoundedSearch *search);

/* Returns a trial as a case that lasts as long as the optimum. */
const mm_case *search_publish(const BoundedSearch *search, const double *point,
                              const TrialResult *trial);

#endif
