/* output.h: opens and closes the files that commands write, with a message for whatever goes wrong.
 * The path "-" means standard output. A signal that would end the program waits while one of these
 * streams is within a record, so a file never ends in the middle of a row or a picture.
 * Each function that returns a bool returns false after a message. */
#ifndef MINIMO_CLI_OUTPUT_H
#define MINIMO_CLI_OUTPUT_H

#include "cli/cli.h"
#include "results/stream.h"

/* The path may be NULL. */
bool is_standard_output(const char *path);

/* Checks that the name suits a CSV file. The path may be NULL. */
bool output_check_csv_name(const char *path, mm_reporter *reporter);

/* Checks a file that is written only at the end of a command, without changing it. */
bool output_check_writable(const char *path, mm_reporter *reporter);

/* Reports that the file holds Modelica source. */
bool output_refuse_source(const char *path, mm_reporter *reporter);

/* Refuses a file that holds Modelica source, and one that the model names, such as the file of one
 * of its tables. `model` may be NULL. */
bool output_open(Stream *stream, const char *path, const mm_model *model, mm_reporter *reporter);

/* Opens a file for Modelica source, which must not exist yet. */
bool output_create(Stream *stream, const char *path, mm_reporter *reporter);

bool output_is_same_file(const Stream *a, const Stream *b);

/* Reports a write that has failed. It is no failure if the reader of a pipe has left. */
bool output_check_written(const Stream *stream, mm_reporter *reporter);

/* Closes the stream, if it is open, and then does the same. */
bool output_close(Stream *stream, mm_reporter *reporter);

#endif
