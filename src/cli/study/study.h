/* study/: many runs of one model with different values: the commands sweep, fit and optimize.
 * Promises: what they write does not depend on the number of threads.
 *
 *   study.h     what they share: the model, what is recorded of a run, and the table that results
 *   trial.c     one run with given values
 *   variants.h  translations for the values that a run cannot be given
 *   pool.h      threads
 *   overlay.h   several runs in one figure
 *   sweep.c     the command `sweep`, over the cases of design.h and the values of factor.h
 *   search.h    the best values within bounds, for fit.c (on the data of measured.h) and optimize.c
 */
#ifndef MINIMO_CLI_STUDY_STUDY_H
#define MINIMO_CLI_STUDY_STUDY_H

#include "api/observe.h"
#include "cli/options.h"
#include "cli/output.h"
#include "results/report.h"

typedef struct {
    double number;    /* NaN for an expression that is no plain number */
    const char *text; /* NULL where the number says it all */
} Setting;

/* Something of the model to which each run gives a value. */
typedef struct {
    const char *name;
    bool needs_translation; /* for each value */
} Varied;

typedef VEC(Varied) VariedList;

typedef struct {
    const Request *request;
    const StudyOptions *options; /* the struct that begins with that request */
    mm_reporter *reporter;
    VariedList varied;
    ToolSource translation;
    mm_run_options settings;
    const mm_model *model; /* without the values that need a translation */
    struct Variants *variants;
    mm_run *probe; /* of the first case: it answers questions about signals */
    ReportSet reports;
    Stream output;
} Study;

/* Before any of the others. Reads --report. All that the study holds is freed with the request's
 * arena. False after a message. */
bool study_start(Study *study, const Request *request, mm_reporter *reporter);

/* False after a message. */
bool study_add_report(Study *study, const char *text, const char *label);

/* Translates, and checks the names in `varied` with their `first` values. */
mm_status study_translate(Study *study, const Setting *first);

/* Once all signals and times are in `reports`: checks them, and opens the output. */
bool study_prepare(Study *study);

/* Closes the output. Gives `status`, unless a write has failed. */
mm_status study_finish(Study *study, mm_status status);

/* ---- trial.c */

typedef struct {
    NumberList *columns; /* as ReportSet numbers them; as far as the run has come */
    double *reports;     /* NaN for one without a value */
    const char *failure; /* of the run or of a report; or NULL */
    const char *warning; /* the run's first; or NULL */
    bool lacks_memory;   /* the failure says nothing about the model */
} Outcome;

/* Safe on any thread. There is a setting for each of `varied`. */
Outcome study_run(const Study *study, Arena *arena, const Setting *settings);

/* The options that translate with those settings that need it as modifiers, or with all. */
ToolSource study_variant(const Study *study, Arena *arena, const Setting *settings, bool with_all);

const char *setting_text(Arena *arena, Setting setting);

static inline Waveform outcome_signal(const Outcome *outcome, uint32_t column)
{
    const NumberList *times = &outcome->columns[0];
    return (Waveform){times->items, outcome->columns[column].items, times->count};
}

#endif
