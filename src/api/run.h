/* run.h: a run, and the two steps that make one from its options. */
#ifndef MINIMO_API_RUN_H
#define MINIMO_API_RUN_H

#include "api/model.h"
#include "api/observe.h"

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
    Run *run;
    const double *values;     /* of the latest row or pause, by slot; or NULL */
    const bool *absent_slots; /* likewise */
    double until;             /* where the call in progress pauses */
    bool is_over;
    struct {
        const char *name;
        double value;
        ToolParameter parameter;
    } steering; /* the arguments and the result of such a call */
    atomic_bool interrupted;
    double seconds;
};

/* Does `work` as a call of the run's own. Memory that runs out leaves it in no state to go on.
 */
mm_status run_call(mm_run *run, void (*work)(Call *call));

/* Takes note of how a part of the run has ended. */
void run_conclude(mm_run *run, RunStatus status);

ToolSignal run_signal(Arena *arena, const mm_run *run, Slot slot);

ToolParameter parameter_describe(const Ir *ir, const Variable *variable, ToolSignal signal);
bool parameter_accepts(Call *call, const ToolParameter *parameter, double value);

/* NULL for a name that translation was not asked to leave open. */
const Settable *preset_find(const mm_model *model, const char *name);

/* Any settable value before the start, or an input after it. Within a call of the run's own. */
void preset_apply(mm_run *run, const char *name, double value);

/* Each is false after errors. */
bool settings_choose(Call *call, const mm_run_options *options, const Model *model,
                     RunSettings *settings);
bool columns_choose(Call *call, const char *const *patterns, const Executable *executable,
                    Columns *columns);

#endif
