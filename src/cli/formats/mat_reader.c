/* Results in the layout of mat_rows.h, from any tool: in single precision, with negated aliases,
 * and with the matrices transposed or not. */
#include "cli/formats/mat.h"
#include "cli/formats/result.h"
#include "cli/messages.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

/* `items` are the names, or the points in time; each has `length` numbers. */
typedef struct {
    const double *numbers;
    size_t items, length;
    size_t item_stride, stride;
} Matrix;

typedef struct {
    Arena *arena;
    FILE *file;
    size_t size;
    bool is_transposed;
    Matrix names, places, data[2];
} Reader;

typedef union {
    double real;
    float single;
    int32_t integer;
    int16_t half;
    uint16_t unsigned_half;
    uint8_t byte;
} Cell;

/* By the tens of a header's type. */
static const size_t cell_sizes[] = {8, 4, 4, 2, 2, 1};

static double at(const Matrix *matrix, size_t item, size_t index)
{
    return matrix->numbers[item * matrix->item_stride + index * matrix->stride];
}

static const char *text_of(Arena *arena, const Matrix *matrix, size_t item)
{
    char *text = ARENA_ARRAY(arena, char, matrix->length + 1);
    for (size_t i = 0; i < matrix->length; i++)
        text[i] = (char)(unsigned char)fmin(fmax(at(matrix, item, i), 0), UINT8_MAX);
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text;
}

static bool read_numbers(const Reader *reader, size_t form, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Cell cell = {0};
        if (fread(&cell, cell_sizes[form], 1, reader->file) != 1)
            return false;
        numbers[i] = (double[]){cell.real, cell.single,        cell.integer,
                                cell.half, cell.unsigned_half, cell.byte}[form];
    }
    return true;
}

static void keep(Reader *reader, const char *name, Matrix matrix)
{
    if (strcmp(name, "Aclass") == 0)
        reader->is_transposed =
            matrix.items > 3 && strcmp(text_of(reader->arena, &matrix, 3), "binTrans") == 0;
    else if (strcmp(name, "name") == 0)
        reader->names = matrix;
    else if (strcmp(name, "dataInfo") == 0)
        reader->places = matrix;
    else if (strcmp(name, "data_1") == 0 || strcmp(name, "data_2") == 0)
        reader->data[strcmp(name, "data_2") == 0] = matrix;
}

static bool read_matrix(Reader *reader, MatHeader header)
{
    char name[64] = "";
    size_t form = (size_t)header.type / 10, rows = (size_t)header.rows;
    size_t columns = (size_t)header.columns, name_size = (size_t)header.name_size;
    if (form >= COUNT_OF(cell_sizes) || header.rows < 0 || header.columns < 0 ||
        rows * columns > reader->size || header.is_complex || name_size >= sizeof name ||
        fread(name, 1, name_size, reader->file) != name_size)
        return false;
    double *numbers = ARENA_ARRAY(reader->arena, double, rows *columns);
    if (!read_numbers(reader, form, numbers, rows * columns))
        return false;
    keep(reader, name,
         reader->is_transposed ? (Matrix){numbers, columns, rows, rows, 1}
                               : (Matrix){numbers, rows, columns, 1, rows});
    return true;
}

static bool add_column(const Reader *reader, Result *result, size_t item)
{
    double matrix = at(&reader->places, item, 0), place = at(&reader->places, item, 1);
    const Matrix *data = &reader->data[matrix != 1];
    if (!(fabs(place) >= 1 && fabs(place) <= (double)data->length) || data->items == 0)
        return false;
    const char *name = text_of(reader->arena, &reader->names, item);
    if (item > 0)
        VEC_PUSH(reader->arena, result->columns,
                 (Trajectory){name, data->numbers + ((size_t)fabs(place) - 1) * data->stride,
                              matrix == 1 ? 0 : data->item_stride, place < 0});
    return true;
}

static bool read_whole(Reader *reader, Result *result)
{
    for (MatHeader header; fread(&header, sizeof header, 1, reader->file) == 1;)
        if (!read_matrix(reader, header))
            return false;
    const Matrix *rows = &reader->data[1];
    if (rows->length == 0 || reader->places.length < 2 ||
        reader->places.items != reader->names.items)
        return false;
    result->rows = rows->items;
    result->time = (Trajectory){"time", rows->numbers, rows->item_stride, false};
    for (size_t item = 0; item < reader->names.items && result->rows > 0; item++)
        if (!add_column(reader, result, item))
            return false;
    return true;
}

bool result_read_mat(Result *result, Arena *arena, mm_reporter *reporter)
{
    Reader reader = {arena, .file = fopen(result->path, "rb")};
    if (!reader.file)
        return complain(reporter, NULL, "cannot read '%s': %s", result->path, strerror(errno));
    struct stat status;
    reader.size = fstat(fileno(reader.file), &status) == 0 ? (size_t)status.st_size : 0;
    bool is_read = read_whole(&reader, result);
    fclose(reader.file);
    return is_read ||
           complain(reporter, "minimo reads the MAT files of version 4 that Modelica tools write",
                    "'%s' is no simulation result, or is cut short", result->path);
}
