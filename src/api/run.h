/* run.h: a run, and the two steps that make one from its options. */
#ifndef MINIMO_API_RUN_H
#define MINIMO_API_RUN_H

#include "api/model.h"

typedef struct {
    SlotList slots;
    VEC(const char *) names;
} Columns;

struct mm_run {
    Call call; /* its arena holds all else of the run */
    Sink sink;
    const mm_model *model;
    mm_run_options options;
    RunSettings settings;
    Columns columns;
    double *row;
    bool *absent;
    Run *run; /* NULL until it simulates */
    atomic_bool interrupted;
    double seconds;
};

/* Each is false after errors. */
bool settings_choose(Call *call, const mm_run_options *options, const Model *model,
                     RunSettings *settings);
bool columns_choose(Call *call, const char *const *patterns, const Executable *executable,
                    Columns *columns);

#endif
