/* output.h: a file for results. Opening it changes nothing in it, so that a mistake found later
 * in the command line leaves the earlier result alone. */
#ifndef MINIMO_CLI_OUTPUT_H
#define MINIMO_CLI_OUTPUT_H

#include "cli/cli.h"

#include <stdio.h>

/* A zeroed one is closed. */
typedef struct {
    FILE *file;
    const char *path; /* "-" is standard output */
    int error;        /* the errno of the first write that failed */
} Output;

bool output_has_extension(const char *path, const char *extension);

/* Whether the name, if there is one, suits a CSV file. This can be asked before translation. */
mm_status output_check_name(const char *path, mm_reporter *reporter);

/* For a file that is written only at the end. False after a message. */
bool output_check_writable(const char *path, mm_reporter *reporter);

/* False after a message. Refuses a file that holds Modelica source. `model` may be NULL. */
bool output_open(Output *output, const char *path, const mm_model *model, mm_reporter *reporter);

/* Likewise for Modelica source, which goes only into a file that does not exist yet. */
bool output_create(Output *output, const char *path, mm_reporter *reporter);

bool output_is_same_file(const Output *a, const Output *b);

/* Empties the file. */
void output_begin(Output *output);

void output_write(Output *output, const char *bytes, size_t length);

/* False after a message, if a write has failed. A reader that has left is no failure. */
bool output_close(Output *output, mm_reporter *reporter);

#endif
