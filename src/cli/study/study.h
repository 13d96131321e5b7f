/* cli/study/: the commands `sweep`, `fit` and `optimize`. An mm_study does their work. These files
 * read its factors and data, and write its results.
 *
 *   sweep.c, fit.c, optimize.c   the commands
 *   study.h     what they share: making the study, and the table that they write
 *   cases.h     reads the file of --cases
 *   design.h    reads --vary, --free and --shard
 *   overlay.h   draws several runs in one figure */
#ifndef MINIMO_CLI_STUDY_STUDY_H
#define MINIMO_CLI_STUDY_STUDY_H

#include "api/observe.h"
#include "cli/inputs.h"
#include "cli/output.h"

/* All that it holds is freed with the request's arena. */
typedef struct {
    Cleanup cleanup;
    Arena *arena;
    const StudyOptions *options;
    mm_reporter *reporter;
    Inputs inputs;
    mm_model *outline; /* or NULL; see study_command_outline */
    mm_study *study;
    mm_run *probe;       /* a run that never starts, in which signals are looked up */
    mm_optimum *optimum; /* or NULL */
    Stream output;
} StudyCommand;

/* Checks the options that name files, and opens the table of inputs unless its path is NULL.
 * Returns NULL after a message. */
StudyCommand *study_command_new(const StudyOptions *options, const char *input_path,
                                mm_reporter *reporter);

/* A study needs its tables when it is made, but reading them needs the names, types and units of
 * the model. So this translates the model beforehand, once, as `outline`. It makes a probe for it.
 */
mm_status study_command_outline(StudyCommand *command, const mm_study_options *wanted);

/* Adds the options that all three commands have to `wanted`, and makes the study. */
mm_status study_command_translate(StudyCommand *command, mm_study_options wanted);

/* Returns false after a message. */
bool study_command_open_output(StudyCommand *command);

/* Writes the header of an optimum, and a row for each unknown. The last column has `others`. */
void study_command_write_unknowns(StudyCommand *command, const char *heading, const double *others);

void study_command_write_row(StudyCommand *command, const char *name, double value, double other);

/* Closes the output, and returns `status` unless a write has failed. */
mm_status study_command_finish(StudyCommand *command, mm_status status);

#endif
