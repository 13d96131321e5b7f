/* output.h: a file for results. Opening it changes nothing in it, so that a mistake found later
 * in the command line leaves the earlier result alone. From a write until the next rest, a signal
 * waits, so that the file never ends within a row or a picture. */
#ifndef MINIMO_CLI_OUTPUT_H
#define MINIMO_CLI_OUTPUT_H

#include "cli/cli.h"

#include <stdio.h>

/* A zeroed one is closed. */
typedef struct {
    FILE *file;
    const char *path; /* "-" is standard output */
    int error;        /* the errno of the first write that failed */
    bool is_busy;     /* it has not rested since the latest write */
    bool is_unused;   /* opening has made the file, and nothing has begun in it */
    bool is_source;   /* so a part of it would only stand in the way of the next try */
} Output;

bool output_has_extension(const char *path, const char *extension);

/* Whether the name, if there is one, suits a CSV file. This can be asked before translation. */
mm_status output_check_name(const char *path, mm_reporter *reporter);

/* Returns false. */
bool output_refuse_source(const char *path, mm_reporter *reporter);

/* For a file that is written only at the end. False after a message. */
bool output_check_writable(const char *path, mm_reporter *reporter);

/* False after a message. Refuses a file that holds Modelica source, or that `model` names, as it
 * does one that it reads a table from. `model` may be NULL. */
bool output_open(Output *output, const char *path, const mm_model *model, mm_reporter *reporter);

/* Likewise for Modelica source, which goes only into a file that does not exist yet. */
bool output_create(Output *output, const char *path, mm_reporter *reporter);

bool output_is_same_file(const Output *a, const Output *b);

/* Empties the file. */
void output_begin(Output *output);

void output_write(Output *output, const char *bytes, size_t length);

/* What has been written so far is whole. */
void output_rest(Output *output);

/* The same, and it goes to the file now. */
void output_flush(Output *output);

/* False after a message, if a write has failed. A reader that has left is no failure. */
bool output_close(Output *output, mm_reporter *reporter);

#endif
