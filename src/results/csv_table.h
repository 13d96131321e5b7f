/* csv_table.h: reads a table of numbers with a header, one row at a time. It takes CSV as minimo
 * writes it, and as spreadsheets and instruments save it.
 * Promises: commas, semicolons, tabs and spaces, decimal commas, a byte order mark, lines above the
 * header, a row of units and empty rows all give the same numbers. What could be read in two ways
 *           is refused, with its line. A cell is checked only when it is asked for, so a column of
 *           remarks does no harm. */
#ifndef MINIMO_RESULTS_CSV_TABLE_H
#define MINIMO_RESULTS_CSV_TABLE_H

#include "base/diag.h"

typedef struct {
    const char *name;      /* "" where the header has none */
    const char *unit;      /* from "h [m]", "h (m)" or a row of units; or NULL */
    double factor, offset; /* a cell with the number x is read as factor * x + offset */
} CsvColumn;

typedef struct {
    const char *path;
    VEC(CsvColumn) columns;
    uint32_t time;   /* the column that is called so, or else the first with a name and numbers */
    bool has_failed; /* an error has been reported, and no further one will be */
    struct CsvTableReader *reader;
} CsvTable;

/* Reads the header and the first row. Returns NULL after an error. The table keeps `diags` for the
 * errors in later rows, and its file is closed when the arena is freed. */
CsvTable *csv_table_open(Arena *arena, const char *path, Diags *diags);

/* The same for a table whose rows are cases and not times, so that any column may hold words. */
CsvTable *csv_table_open_cases(Arena *arena, const char *path, Diags *diags);

/* Moves on to the next row. Returns false at the end, and once the table has failed. */
bool csv_table_next(CsvTable *table);

/* Returns a cell of the present row, or NaN if it is empty or says NA. A time as hh:mm:ss is given
 * in seconds. Any other cell that is no number is an error. */
double csv_table_number(CsvTable *table, uint32_t column);

/* Returns a cell of the present row as it is written. It lasts until the next row. */
const char *csv_table_cell(const CsvTable *table, uint32_t column);

/* Tells whether a cell of the present row holds words rather than a number. */
bool csv_table_is_text(const CsvTable *table, uint32_t column);

/* Reports an error about the present row, and returns false. `hint` may be NULL. */
bool csv_table_refuse(CsvTable *table, const char *hint, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
