/* records.h: the cells of a delimited file, a record at a time, by libcsv. table.h makes sense of
 * them. */
#ifndef MINIMO_CLI_FORMATS_RECORDS_H
#define MINIMO_CLI_FORMATS_RECORDS_H

#include "api/toolkit.h"

#include <csv.h>
#include <stdio.h>

typedef VEC(const char *) Record;

typedef struct {
    Cleanup cleanup;
    Arena *arena;
    FILE *file;
    struct csv_parser parser;
    char delimiter;
    Text ahead;  /* the lines that were read to find the delimiter */
    size_t used; /* of those */
    Text line;

    Arena *cells; /* holds the latest record */
    Record record;
    bool is_complete;
    size_t line_number; /* where it begins */
    size_t lines_read;
    const char *failure; /* or NULL */
} Records;

/* Takes over the file. The delimiter is the first of tab, semicolon and comma that stands both in
 * the first line of numbers and above it. */
Records *records_new(Arena *arena, FILE *file);

/* Reads the next record that has a cell with anything in it. False at the end, or on a failure. */
bool records_next(Records *records);

/* Whether the first thing on a line, or in a cell, is a number. */
bool begins_with_number(const char *text);

#endif
