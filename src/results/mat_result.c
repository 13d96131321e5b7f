/* Writes a result in the layout that mat_result.h describes. minimo writes the transposed
 * form, since the values of one row of the result then lie together and can be appended. */
#include "results/mat_result.h"

#include "results/mat_writer.h"

#include <errno.h>
#include <math.h>

static const char *description_with_unit(Arena *arena, const ResultColumn *column)
{
    const char *words = column->description ? column->description : "";
    if (!column->unit)
        return words;
    const char *units = column->display_unit
                            ? text_format(arena, "%s|%s", column->unit, column->display_unit)
                            : column->unit;
    return text_format(arena, "%s%s[%s]", words, *words ? " " : "", units);
}

/* Lists the time first, then the variables, and then the parameters. */
static void write_texts(const Result *layout, Arena *scratch, Stream *stream)
{
    MatStrings names = {0}, descriptions = {0};
    VEC_PUSH(scratch, names, layout->time.name);
    VEC_PUSH(scratch, descriptions, description_with_unit(scratch, &layout->time));
    for (int wants_parameters = 0; wants_parameters < 2; wants_parameters++)
        VEC_EACH (column, layout->columns)
            if (column->is_parameter == wants_parameters) {
                VEC_PUSH(scratch, names, column->name);
                VEC_PUSH(scratch, descriptions, description_with_unit(scratch, column));
            }

    const char *kind[] = {"Atrajectory", "1.1", "", "binTrans"};
    stream_begin(stream);
    mat_write_text_rows(stream, "Aclass", (MatStrings){kind, COUNT_OF(kind), COUNT_OF(kind)});
    mat_write_text_columns(stream, "name", names);
    mat_write_text_columns(stream, "description", descriptions);
}

/* The third number of an entry asks for linear interpolation. The fourth is 0 if the value also
 * holds outside the span of the run, and -1 if it does not. */
static void write_data_info(Stream *stream, int32_t matrix, uint32_t first_place, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t entry[] = {matrix, (int32_t)(first_place + i), 0, matrix == MAT_IN_DATA_1 ? 0 : -1};
        stream_write(stream, entry, sizeof entry);
    }
}

static void write_parameters(const MatResultWriter *writer, double time)
{
    mat_write_double(writer->stream, time);
    VEC_EACH (column, writer->layout->columns)
        if (column->is_parameter)
            mat_write_double(writer->stream, result_value(column, 0));
}

/* Writes data_1 and the header of data_2. These stand before the rows but are known only after
 * them, so they are written twice. */
static void write_before_rows(const MatResultWriter *writer)
{
    mat_write_header(writer->stream, "data_1", MAT_DOUBLES, writer->parameter_count + 1, 2);
    write_parameters(writer, writer->first_time);
    write_parameters(writer, writer->last_time);
    mat_write_header(writer->stream, "data_2", MAT_DOUBLES, writer->variable_count + 1,
                     writer->row_count);
}

MatResultWriter mat_result_begin(const Result *layout, Arena *scratch, Stream *stream)
{
    MatResultWriter writer = {.stream = stream, .layout = layout};
    VEC_EACH (column, layout->columns)
        writer.parameter_count += column->is_parameter;
    writer.variable_count = layout->columns.count - writer.parameter_count;

    write_texts(layout, scratch, stream);
    mat_write_header(stream, "dataInfo", MAT_INTEGERS, 4, layout->columns.count + 1);
    write_data_info(stream, MAT_IN_EVERY_MATRIX, 1, 1);
    write_data_info(stream, MAT_IN_DATA_2, 2, writer.variable_count);
    write_data_info(stream, MAT_IN_DATA_1, 2, writer.parameter_count);
    writer.data_offset = ftello(stream->file);
    if (writer.data_offset < 0)
        stream->error = errno;
    write_before_rows(&writer);
    stream_end_record(stream);
    return writer;
}

void mat_result_write_row(MatResultWriter *writer, double time, const double *values,
                          const bool *absent)
{
    mat_write_double(writer->stream, time);
    if (writer->row_count++ == 0)
        writer->first_time = time;
    writer->last_time = time;
    if (!absent)
        stream_write(writer->stream, values, writer->variable_count * sizeof *values);
    for (uint32_t i = 0; absent && i < writer->variable_count; i++)
        mat_write_double(writer->stream, absent[i] ? NAN : values[i]);
    stream_end_record(writer->stream);
}

void mat_result_end(MatResultWriter *writer)
{
    if (!writer->stream || writer->stream->error)
        return;
    if (fseeko(writer->stream->file, writer->data_offset, SEEK_SET) != 0)
        writer->stream->error = errno;
    write_before_rows(writer);
}
