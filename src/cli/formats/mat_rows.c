#include "cli/formats/mat_rows.h"

#include "cli/formats/mat.h"

#include <errno.h>
#include <math.h>

enum {
    IN_TIME = 0, /* the matrices, as dataInfo numbers them */
    IN_PARAMETERS = 1,
    IN_ROWS = 2
};

static bool take_row(mm_row_sink *self, const mm_row *row)
{
    MatRows *rows = (MatRows *)self;
    mat_write_double(rows->output, row->time);
    if (rows->count++ == 0) {
        rows->first_time = row->time;
        for (uint32_t i = 0; i < rows->parameters.count; i++)
            rows->constants[i] = tool_signal_value(rows->run, rows->parameters.items[i].index);
    }
    rows->last_time = row->time;
    if (!row->absent)
        output_write(rows->output, (const char *)row->values, row->count * sizeof *row->values);
    for (size_t i = 0; row->absent && i < row->count; i++)
        mat_write_double(rows->output, row->absent[i] ? NAN : row->values[i]);
    output_rest(rows->output);
    return !rows->output->error;
}

MatRows mat_rows(void)
{
    return (MatRows){.sink = {take_row}};
}

static void list_texts(Arena *arena, ToolSignals signals, Strings *names, Strings *descriptions)
{
    VEC_EACH (signal, signals) {
        const char *words = signal->description ? signal->description : "";
        VEC_PUSH(arena, *names, signal->name);
        VEC_PUSH(arena, *descriptions,
                 signal->unit
                     ? text_format(arena, "%s%s[%s]", words, *words ? " " : "", signal->unit)
                     : words);
    }
}

/* The last two numbers ask for linear interpolation, and say whether a value holds beyond the run.
 */
static void write_places(Output *output, int32_t matrix, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t place[] = {matrix, (int32_t)(first + i), 0, matrix == IN_PARAMETERS ? 0 : -1};
        output_write(output, (const char *)place, sizeof place);
    }
}

/* What stands before the rows, but is known only after them. */
static void write_heading(const MatRows *rows)
{
    mat_write_header(rows->output, "data_1", MAT_DOUBLES, rows->parameters.count + 1, 2);
    for (int end = 0; end < 2; end++) {
        mat_write_double(rows->output, end ? rows->last_time : rows->first_time);
        for (uint32_t i = 0; i < rows->parameters.count; i++)
            mat_write_double(rows->output, rows->count ? rows->constants[i] : NAN);
    }
    mat_write_header(rows->output, "data_2", MAT_DOUBLES, rows->columns.count + 1, rows->count);
}

void mat_begin_rows(MatRows *rows, Output *output, Arena *arena, mm_run *run)
{
    rows->output = output;
    rows->run = run;
    if (tool_column_signals(run, &rows->columns) != MM_OK ||
        tool_parameter_signals(run, &rows->parameters) != MM_OK)
        arena_exhausted(arena);
    rows->constants = ARENA_ARRAY(arena, double, rows->parameters.count);
    Strings names = {0}, descriptions = {0};
    VEC_PUSH(arena, names, "time");
    VEC_PUSH(arena, descriptions, "Time [s]");
    list_texts(arena, rows->columns, &names, &descriptions);
    list_texts(arena, rows->parameters, &names, &descriptions);

    const char *class[] = {"Atrajectory", "1.1", "", "binTrans"};
    output_begin(output);
    mat_write_text_rows(output, "Aclass", (Strings){class, COUNT_OF(class), COUNT_OF(class)});
    mat_write_text_columns(output, "name", names);
    mat_write_text_columns(output, "description", descriptions);
    mat_write_header(output, "dataInfo", MAT_INTEGERS, 4, names.count);
    write_places(output, IN_TIME, 1, 1);
    write_places(output, IN_ROWS, 2, rows->columns.count);
    write_places(output, IN_PARAMETERS, 2, rows->parameters.count);
    rows->heading_place = ftello(output->file);
    if (rows->heading_place < 0)
        output->error = errno;
    write_heading(rows);
    output_rest(output);
}

void mat_end_rows(MatRows *rows)
{
    if (!rows->run || rows->output->error)
        return;
    if (fseeko(rows->output->file, rows->heading_place, SEEK_SET) != 0)
        rows->output->error = errno;
    write_heading(rows);
}
