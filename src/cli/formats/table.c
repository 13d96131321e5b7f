#include "cli/formats/table.h"

#include "cli/formats/records.h"
#include "cli/messages.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    MOST_LINES_ABOVE = 200
};

/* The first cell that showed something. */
typedef struct {
    size_t line; /* 0 for none */
    const char *text;
} Witness;

typedef struct TableReader {
    Arena *arena;
    mm_reporter *reporter;
    Records *records;
    uint32_t least_cells; /* of a row: up to the last column that has a name */
    Witness point, comma; /* as the decimal mark */
    Witness doubt;        /* a mark that may as well group thousands */
    bool is_certain;      /* another cell has shown that it does not */
} TableReader;

static bool refuse_line(Table *table, size_t line, const char *hint, const char *text)
{
    if (!table->has_failed)
        complain(table->reader->reporter, hint, "'%s', line %zu: %s", table->path, line, text);
    table->has_failed = true;
    return false;
}

bool table_refuse(Table *table, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(table->reader->arena, format, arguments);
    va_end(arguments);
    return refuse_line(table, table->reader->records->line_number, hint, text);
}

static bool refuse_file(Table *table, const char *hint, const char *reason)
{
    table->has_failed = true;
    return complain(table->reader->reporter, hint, "cannot read '%s': %s", table->path, reason);
}

/* ---- Cells */

static const char *cell_of(const Table *table, uint32_t column)
{
    Record record = table->reader->records->record;
    return column < record.count ? record.items[column] : "";
}

/* With either decimal mark. */
static bool read_number(const char *cell, double *number)
{
    char copy[LONGEST_NUMBER];
    cell += *cell == '+';
    size_t length = strlen(cell);
    const char *comma = strchr(cell, ',');
    if (comma && length < sizeof copy) {
        memcpy(copy, cell, length + 1);
        copy[comma - cell] = '.';
        cell = copy;
    }
    return length > 0 && number_read(cell, cell + length, number) == cell + length &&
           isfinite(*number);
}

static bool read_word(const char *cell, double *number)
{
    bool is_missing = !*cell || strcasecmp(cell, "nan") == 0;
    bool is_true = strcasecmp(cell, "true") == 0;
    *number = is_missing ? NAN : (double)is_true;
    return is_missing || is_true || strcasecmp(cell, "false") == 0;
}

bool table_is_text(const Table *table, uint32_t column)
{
    double number;
    const char *cell = cell_of(table, column);
    return !read_word(cell, &number) && !isdigit((unsigned char)cell[strspn(cell, "+-.,")]);
}

static void testify(const TableReader *reader, Witness *witness, const char *cell)
{
    if (witness->line == 0)
        *witness = (Witness){reader->records->line_number, text_format(reader->arena, "%s", cell)};
}

/* As in 1,234. */
static bool may_group_thousands(const char *cell, const char *mark)
{
    cell += strspn(cell, "+-");
    return *cell != '0' && mark > cell && mark - cell <= 3 && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

/* Semicolons go with decimal commas, and the other delimiters with points. */
static bool note_decimal_mark(Table *table, const char *cell)
{
    TableReader *reader = table->reader;
    const char *mark = strpbrk(cell, ".,");
    if (!mark)
        return true;
    testify(reader, *mark == '.' ? &reader->point : &reader->comma, cell);
    bool is_usual =
        (*mark == ',') == (reader->records->delimiter == ';') && reader->least_cells > 1;
    if (is_usual || (*mark == '.' && reader->least_cells == 1) || !may_group_thousands(cell, mark))
        reader->is_certain = true;
    else
        testify(reader, &reader->doubt, cell);

    const Witness *other = *mark == '.' ? &reader->comma : &reader->point;
    return other->line == 0 ||
           table_refuse(table, "use one decimal mark throughout, and no mark between thousands",
                        "'%s' has another decimal mark than '%s' in line %zu", cell, other->text,
                        other->line);
}

double table_number(Table *table, uint32_t column)
{
    const char *cell = cell_of(table, column);
    double number;
    if (read_number(cell, &number))
        return note_decimal_mark(table, cell) ? number : NAN;
    if (!read_word(cell, &number))
        table_refuse(table, "write a plain number, with no unit and no mark between thousands",
                     "'%s' in the column '%s' is not a number", cell,
                     table->columns.items[column].name);
    return table->has_failed ? NAN : number;
}

/* ---- Rows */

static uint32_t filled_length(Record record)
{
    while (record.count > 0 && !*VEC_LAST(record))
        record.count--;
    return record.count;
}

static bool check_length(Table *table)
{
    const Records *records = table->reader->records;
    uint32_t count = records->record.count;
    bool is_long = filled_length(records->record) > table->columns.count;
    if (!is_long && count >= table->reader->least_cells)
        return true;
    const char *hint = is_long && records->delimiter == ','
                           ? "if the numbers have decimal commas, put semicolons between the cells"
                           : NULL;
    return table_refuse(table, hint, "the row has %u cell%s, but the header has %u", count,
                        plural(count), table->reader->least_cells);
}

bool table_next(Table *table)
{
    const TableReader *reader = table->reader;
    if (table->has_failed)
        return false;
    if (records_next(reader->records))
        return check_length(table);
    if (reader->records->failure)
        return refuse_file(table, NULL, reader->records->failure);
    if (reader->doubt.line > 0 && !reader->is_certain)
        refuse_line(table, reader->doubt.line,
                    "save the numbers with no mark between thousands, "
                    "and with decimal points between commas or decimal commas between semicolons",
                    text_format(reader->arena, "the mark in '%s' may be decimal or group thousands",
                                reader->doubt.text));
    return false;
}

/* ---- The header */

/* The space keeps a unit apart from the subscript of x[1] and the argument of der(x). */
static TableColumn read_column(Arena *arena, const char *cell)
{
    int length = (int)strlen(cell);
    const char *open = strrchr(cell, length > 0 && cell[length - 1] == ']' ? '[' : '(');
    if (!open || open - cell < 2 || open[-1] != ' ' || !strchr("])", cell[length - 1]))
        return (TableColumn){text_format(arena, "%s", cell), NULL};
    int before = (int)(open - cell);
    return (TableColumn){text_format(arena, "%.*s", before - 1, cell),
                         text_format(arena, "%.*s", length - before - 2, open + 1)};
}

static uint32_t find_time(const Table *table)
{
    for (uint32_t i = 0; i < table->columns.count; i++)
        if (strcasecmp(table->columns.items[i].name, "time") == 0)
            return i;
    return NO_INDEX;
}

static void take_as_header(Table *table, Record record)
{
    table->columns.count = 0;
    VEC_EACH (cell, record)
        VEC_PUSH(table->reader->arena, table->columns, read_column(table->reader->arena, *cell));
    table->reader->least_cells = filled_length(record);
}

static uint32_t count_numbers(Record record)
{
    uint32_t count = 0;
    VEC_EACH (cell, record)
        count += begins_with_number(*cell);
    return count;
}

/* Unlike a line above the header that reads "Time,12:05". */
static bool is_surely_header(const Table *table)
{
    VEC_EACH (column, table->columns)
        if (isdigit((unsigned char)*column->name))
            return false;
    return find_time(table) != NO_INDEX;
}

static bool is_row_of_units(const Table *table, Record record)
{
    if (filled_length(record) > table->columns.count || record.count < table->reader->least_cells)
        return false;
    for (uint32_t i = 0; i < record.count; i++)
        if (strncasecmp(record.items[i], "time", strlen("time")) == 0)
            return false;
    const char *first = record.items[0];
    return is_surely_header(table) || strspn(first, "[(") > 0 || strcmp(first, "s") == 0 ||
           strcmp(first, "-") == 0;
}

static void take_as_units(Table *table, Record record)
{
    for (uint32_t i = 0; i < record.count && i < table->columns.count; i++) {
        const char *cell = record.items[i];
        int brackets = strspn(cell, "[(") > 0 && strlen(cell) > 2;
        if (*cell)
            table->columns.items[i].unit = text_format(
                table->reader->arena, "%.*s", (int)strlen(cell) - 2 * brackets, cell + brackets);
    }
}

/* One that begins with a mistake must not pass for the header. */
static bool is_row_of_numbers(const Table *table, Record record)
{
    uint32_t first = 0;
    while (!*record.items[first])
        first++;
    uint32_t numbers = count_numbers(record);
    return begins_with_number(record.items[first]) || (numbers > 0 && is_surely_header(table)) ||
           (numbers > 1 && record.count == table->columns.count);
}

/* The header is the last record before the first row of numbers, but for a row of units. */
static bool read_header(Table *table)
{
    Records *records = table->reader->records;
    while (records_next(records) && records->line_number <= MOST_LINES_ABOVE) {
        if (is_row_of_numbers(table, records->record))
            return table->columns.count > 0
                       ? check_length(table)
                       : table_refuse(table, "add a first line such as: time,x",
                                      "there is no header that names the columns");
        if (is_row_of_units(table, records->record))
            take_as_units(table, records->record);
        else
            take_as_header(table, records->record);
    }
    if (records->failure)
        return refuse_file(table, NULL, records->failure);
    if (records->lines_read <= 1)
        return refuse_file(table, NULL,
                           records->lines_read ? "it has only a header" : "it is empty");
    return refuse_file(table,
                       "put commas, semicolons or tabs between the cells, and the time first",
                       "it has no row that begins with a number");
}

Table *table_open(Arena *arena, const char *path, mm_reporter *reporter)
{
    Table *table = ARENA_NEW(arena, Table);
    *table = (Table){.path = path, .reader = ARENA_NEW(arena, TableReader)};
    *table->reader = (TableReader){.arena = arena, .reporter = reporter};
    FILE *file = fopen(path, "r");
    if (!file) {
        refuse_file(table, NULL, strerror(errno));
        return NULL;
    }
    table->reader->records = records_new(arena, file);
    if (!read_header(table))
        return NULL;
    table->time = find_time(table);
    for (uint32_t i = 0; i < table->columns.count && table->time == NO_INDEX; i++)
        table->time = *table->columns.items[i].name ? i : NO_INDEX;
    return table;
}
