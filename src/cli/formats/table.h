/* table.h: reads a table of numbers with a header, a row at a time: CSV as minimo writes it, and as
 * spreadsheets save it.
 * Promises: commas, semicolons and tabs, decimal commas, a BOM, lines above the header, a row of
 *           units and empty rows all give the same numbers. What could be read in two ways is
 *           refused, with its line. A cell is judged only when it is asked for, so a column of
 *           remarks does no harm. */
#ifndef MINIMO_CLI_FORMATS_TABLE_H
#define MINIMO_CLI_FORMATS_TABLE_H

#include "cli/cli.h"

typedef struct {
    const char *name; /* "" where the header has none */
    const char *unit; /* from "h [m]", "h (m)" or a row of units; or NULL */
} TableColumn;

typedef struct {
    const char *path;
    VEC(TableColumn) columns;
    uint32_t time; /* the column of that name, else the first that has a name */
    bool has_failed;
    struct TableReader *reader;
} Table;

/* Reads the header and the first row. NULL after a message. The file is
 * closed with the arena. */
Table *table_open(Arena *arena, const char *path, mm_reporter *reporter);

/* Moves on to the next row. False at the end, and once the table has failed. */
bool table_next(Table *table);

/* NaN for an empty cell. One that is no number fails the table, with a message. */
double table_number(Table *table, uint32_t column);

/* Whether table_number would find a cell of words. */
bool table_is_text(const Table *table, uint32_t column);

/* Fails the table with a message about the row. `hint` may be NULL. Returns false. */
bool table_refuse(Table *table, const char *hint, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
