/* files.h: the files that `simulate` writes while it runs: the result, as CSV or MAT, and the event
 * log. Each function that returns a bool returns false after a message. */
#ifndef MINIMO_CLI_SIMULATE_FILES_H
#define MINIMO_CLI_SIMULATE_FILES_H

#include "api/result_layout.h"
#include "cli/cli.h"
#include "results/csv_writer.h"
#include "results/mat_result.h"

typedef struct {
    mm_row_sink row_sink;
    mm_event_sink event_sink;
    const char *result_path, *events_path; /* NULL for a file that is not wanted */
    Stream result, events;
    bool has_begun_result, has_begun_log;
    const mm_run *run;
    CsvRowWriter csv_writer;

    /* These are used only for a MAT file. */
    Arena *arena;
    ResultLayout layout;
    MatResultWriter mat_writer;
} RunFiles;

/* Gives the sinks, which a run needs before its files can be opened. */
RunFiles run_files_start(const char *result_path, const char *events_path);

/* Opens the files, but changes nothing in them yet. */
bool run_files_open(RunFiles *files, Arena *arena, const mm_model *model, mm_run *run,
                    mm_reporter *reporter);

bool run_files_have_failed(const RunFiles *files);

/* Makes the files complete as far as the run has come, for a program that is about to end. */
void run_files_flush(RunFiles *files);

bool run_files_close(RunFiles *files, mm_reporter *reporter);

#endif
