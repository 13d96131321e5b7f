/* search.h: the values of --free, within their bounds, at which a cost is least. It descends from
 * the model's own values and from the best of an even scatter, since one descent finds only the
 * nearest minimum. A point has a number for each unknown. */
#ifndef MINIMO_CLI_STUDY_SEARCH_H
#define MINIMO_CLI_STUDY_SEARCH_H

#include "cli/study/study.h"

typedef struct {
    double low, high;
    double original; /* the model's own value; NaN where that cannot be had */
} Unknown;

/* Embed it as the first member of the method's struct. Both functions run on any thread. */
typedef struct Search {
    /* Of a run that has not failed. NaN counts as a failure. */
    double (*cost)(const struct Search *self, Arena *arena, const Outcome *outcome);

    /* Moves the point downhill. False if it has given up before it converged. */
    bool (*descend)(const struct Search *self, Arena *arena, double *point);

    Study study;
    VEC(Unknown) unknowns; /* as study.varied */
} Search;

/* The library of a method, as for dynamic_load. False after a message. */
bool search_load(const DynamicLibrary *library, void *table, mm_reporter *reporter);

/* After study_start: reads --free and translates. */
mm_status search_translate(Search *search);

Outcome search_run(const Search *search, Arena *arena, const double *point);

/* Infinite where the run fails. */
double search_cost(const Search *search, Arena *arena, const double *point);

/* After study_prepare. NULL, after a message, if every run has failed. */
const double *search_best(const Search *search);

/* Its result: a row for each unknown, with the best value and `others`, whose heading is given. */
void search_write(Search *search, const double *point, const char *heading, const double *others);

/* A further row. */
void search_write_row(Search *search, const char *name, double value, double other);

#endif
