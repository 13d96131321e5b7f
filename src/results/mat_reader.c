/* Reads all matrices but data_2 at once, and data_2 in blocks of rows. So a file may be larger than
 * the memory, and it is never in memory beside the result. */
#include "results/mat_reader.h"

#include "base/mat4.h"
#include "results/mat_result.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A block of a transposed file is read in one piece, and fits the processor's cache. That of any
 * other file takes a system call for each variable, and so must have many rows. */
enum {
    TRANSPOSED_BLOCK_BYTES = 256 << 10,
    OTHER_BLOCK_BYTES = 16 << 20
};

/* A matrix as a list of entries, which are its rows or, in a transposed file, its columns. An entry
 * is a string, the data of one variable in dataInfo, or the values at one time. */
typedef struct {
    Mat4Matrix matrix;
    bool is_transposed;
    size_t count, length; /* the number of entries, and the number of elements in each */
} MatEntries;

/* Where data_2 has the values of a column. */
typedef struct {
    size_t index; /* in each of its entries */
    bool is_negated;
} MatPlace;

struct MatReader {
    Cleanup cleanup; /* closes the file */
    FILE *file;
    Diags *diags;
    Arena *arena;   /* for the layout */
    Arena *scratch; /* for all else */
    bool is_transposed;
    MatEntries names, descriptions, data_info, data_1;
    MatEntries data_2; /* without its numbers */
    off_t rows_offset; /* of those numbers in the file */

    Result layout;
    VEC(MatPlace) places; /* by column, and then that of the time */

    MatEntries block; /* the entries of data_2 from `first_row` on */
    char *block_bytes;
    size_t block_capacity, first_row; /* in rows */
    size_t row;                       /* the present one, within the block */
    double latest_time;               /* of the block */
};

/* ---- Matrices */

static double element(const MatEntries *entries, size_t entry, size_t index)
{
    return entries->is_transposed ? mat4_element(&entries->matrix, index, entry)
                                  : mat4_element(&entries->matrix, entry, index);
}

/* Returns an entry as a string, without its padding. */
static char *read_string(Arena *arena, const MatEntries *entries, size_t entry)
{
    char *text = ARENA_ARRAY(arena, char, entries->length + 1);
    for (size_t i = 0; i < entries->length; i++)
        text[i] = (char)(unsigned char)fmin(fmax(element(entries, entry, i), 0), UINT8_MAX);
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text;
}

static bool holds_rows(const Mat4Matrix *matrix)
{
    return strcmp(matrix->name, "data_2") == 0 || strcmp(matrix->name, "data") == 0;
}

static void keep_matrix(MatReader *reader, Mat4Matrix matrix)
{
    MatEntries entries = reader->is_transposed
                             ? (MatEntries){matrix, true, matrix.columns, matrix.rows}
                             : (MatEntries){matrix, false, matrix.rows, matrix.columns};
    if (strcmp(matrix.name, "Aclass") == 0)
        reader->is_transposed =
            entries.count > 3 && strcmp(read_string(reader->scratch, &entries, 3), "binTrans") == 0;
    else if (strcmp(matrix.name, "name") == 0 || strcmp(matrix.name, "names") == 0)
        reader->names = entries;
    else if (strcmp(matrix.name, "description") == 0)
        reader->descriptions = entries;
    else if (strcmp(matrix.name, "dataInfo") == 0)
        reader->data_info = entries;
    else if (strcmp(matrix.name, "data_1") == 0)
        reader->data_1 = entries;
    else if (holds_rows(&matrix))
        reader->data_2 = entries;
}

static bool read_exactly(const MatReader *reader, void *bytes, size_t size)
{
    return fread(bytes, 1, size, reader->file) == size;
}

/* Reads the matrix at the file's position, which has `rest` bytes after it. */
static bool read_matrix(MatReader *reader, size_t rest, Mat4Matrix *matrix)
{
    Mat4Header header;
    if (!read_exactly(reader, &header, sizeof header) || header.name_size > rest - sizeof header ||
        !mat4_has_header((const char *)&header, sizeof header))
        return false;
    size_t before_numbers = sizeof header + header.name_size;
    char *start = ARENA_ARRAY(reader->scratch, char, before_numbers + 1);
    memcpy(start, &header, sizeof header);
    if (!read_exactly(reader, start + sizeof header, header.name_size) ||
        !mat4_read(start, rest, matrix) || matrix->is_complex)
        return false;
    size_t size = matrix->size - before_numbers;
    if (holds_rows(matrix)) {
        reader->rows_offset = ftello(reader->file);
        return fseeko(reader->file, (off_t)size, SEEK_CUR) == 0;
    }
    char *numbers = ARENA_ARRAY(reader->scratch, char, size + 1);
    matrix->numbers = numbers;
    return read_exactly(reader, numbers, size);
}

static bool find_matrices(MatReader *reader, size_t size)
{
    Mat4Matrix matrix;
    for (size_t at = 0; size - at >= sizeof(Mat4Header); at += matrix.size) {
        if (!read_matrix(reader, size - at, &matrix))
            return false;
        keep_matrix(reader, matrix);
    }
    if (!reader->data_info.count) /* version 1.0 */
        return reader->data_2.length > 0 && reader->data_2.length == reader->names.count;
    return reader->data_2.length > 0 && reader->data_info.length >= 2 &&
           reader->data_info.count == reader->names.count;
}

/* ---- Columns */

static NumberList new_values(Arena *arena, size_t count)
{
    return (NumberList){ARENA_ARRAY(arena, double, count), (uint32_t)count, (uint32_t)count};
}

static double value_at(const MatEntries *data, size_t entry, MatPlace place)
{
    double value = element(data, entry, place.index);
    return place.is_negated ? -value : value;
}

/* Splits "Height [m]" into the description and the unit. Some tools write the display unit or the
 * type into the brackets too, as in "[rad|deg]" and "[:#(type=Boolean)]". */
static void read_description(ResultColumn *column, char *text)
{
    char *open = strrchr(text, '[');
    if (open && (open == text || open[-1] == ' ') && text[strlen(text) - 1] == ']') {
        open[1 + strcspn(open + 1, ":]")] = '\0';
        char *bar = strchr(open, '|');
        if (bar)
            *bar = '\0';
        column->unit = open[1] ? open + 1 : NULL;
        column->display_unit = column->unit && bar && bar[1] ? bar + 1 : NULL;
        *(open == text ? open : open - 1) = '\0';
    }
    column->description = *text ? text : NULL;
}

static bool add_column(MatReader *reader, size_t variable)
{
    bool has_info = reader->data_info.count > 0;
    bool is_parameter = has_info && element(&reader->data_info, variable, 0) == MAT_IN_DATA_1;
    const MatEntries *data = is_parameter ? &reader->data_1 : &reader->data_2;
    double signed_place =
        has_info ? element(&reader->data_info, variable, 1) : (double)variable + 1;
    if (!(fabs(signed_place) >= 1 && fabs(signed_place) <= (double)data->length) ||
        data->count == 0)
        return false;
    if (variable == 0) /* the time */
        return true;

    MatPlace place = {(size_t)fabs(signed_place) - 1, signed_place < 0};
    ResultColumn column = {.name = read_string(reader->arena, &reader->names, variable),
                           .is_parameter = is_parameter};
    if (is_parameter)
        VEC_PUSH(reader->arena, column.values, value_at(data, 0, place));
    if (variable < reader->descriptions.count)
        read_description(&column, read_string(reader->arena, &reader->descriptions, variable));
    VEC_PUSH(reader->arena, reader->layout.columns, column);
    VEC_PUSH(reader->scratch, reader->places, place);
    return true;
}

static bool add_columns(MatReader *reader)
{
    for (size_t variable = 0; variable < reader->names.count; variable++)
        if (!add_column(reader, variable))
            return false;
    VEC_PUSH(reader->scratch, reader->places, (MatPlace){0});
    return true;
}

/* ---- Rows */

static bool refuse_file(const MatReader *reader)
{
    return diag_refuse(reader->diags,
                       "minimo reads the MAT files of version 4 that Modelica tools write",
                       "'%s' is no simulation result, or is cut short", reader->layout.label);
}

static void make_room_for_block(MatReader *reader)
{
    const MatEntries *data = &reader->data_2;
    size_t row_size = data->length * mat4_element_size(&data->matrix);
    size_t rows = 1 + (data->is_transposed ? TRANSPOSED_BLOCK_BYTES : OTHER_BLOCK_BYTES) / row_size;
    reader->block_capacity = rows < data->count ? rows : data->count;
    reader->block_bytes = ARENA_ARRAY(reader->scratch, char, reader->block_capacity *row_size);
    reader->block = *data;
    reader->block.matrix.numbers = reader->block_bytes;
    reader->block.count = 0;
}

/* Reads `count` numbers of data_2 from the position `from`, to the position `to` of the block. */
static bool read_numbers(const MatReader *reader, size_t from, size_t to, size_t count)
{
    size_t size = mat4_element_size(&reader->data_2.matrix);
    return pread(fileno(reader->file), reader->block_bytes + to * size, count * size,
                 reader->rows_offset + (off_t)(from * size)) == (ssize_t)(count * size);
}

static bool fill_block(MatReader *reader)
{
    MatEntries *block = &reader->block;
    if (block->is_transposed) {
        block->matrix.columns = block->count;
        return read_numbers(reader, reader->first_row * block->length, 0,
                            block->count * block->length);
    }
    block->matrix.rows = block->count;
    for (size_t i = 0; i < block->length; i++)
        if (!read_numbers(reader, i * reader->data_2.count + reader->first_row, i * block->count,
                          block->count))
            return false;
    return true;
}

/* Returns false at the end, and after an error. */
static bool next_block(MatReader *reader)
{
    MatEntries *block = &reader->block;
    reader->first_row += block->count;
    reader->row = 0;
    size_t rest = reader->data_2.count - reader->first_row;
    block->count = rest < reader->block_capacity ? rest : reader->block_capacity;
    if (rest == 0)
        return false;
    if (!fill_block(reader))
        return refuse_file(reader);
    for (size_t row = 0; row < block->count; row++) {
        double time = element(block, row, 0);
        if (!result_check_time(&reader->layout, reader->first_row + row, reader->latest_time, time,
                               reader->diags))
            return false;
        reader->latest_time = time;
    }
    return true;
}

bool mat_reader_next(MatReader *reader)
{
    return ++reader->row < reader->block.count || next_block(reader);
}

double mat_reader_value(const MatReader *reader, uint32_t column)
{
    const Result *layout = &reader->layout;
    if (column < layout->columns.count && layout->columns.items[column].is_parameter)
        return result_value(&layout->columns.items[column], 0);
    return value_at(&reader->block, reader->row, reader->places.items[column]);
}

/* ---- The file */

static void close_file(Cleanup *cleanup)
{
    fclose(((MatReader *)cleanup)->file);
}

static bool open_file(MatReader *reader, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !(reader->file = fopen(path, "rb")))
        return diag_refuse(reader->diags, NULL, "cannot read '%s': %s", path, strerror(errno));
    arena_on_free(reader->scratch, &reader->cleanup);
    if (!find_matrices(reader, (size_t)status.st_size))
        return refuse_file(reader);
    if (reader->data_2.count == 0)
        return result_check_times(&reader->layout, reader->diags);
    if (!add_columns(reader))
        return refuse_file(reader);
    make_room_for_block(reader);
    return next_block(reader);
}

MatReader *mat_reader_open(Arena *arena, const char *path, Diags *diags)
{
    Arena *scratch = arena_new(arena);
    MatReader *reader = ARENA_NEW(scratch, MatReader);
    *reader = (MatReader){
        {.release = close_file},      .diags = diags,          .arena = arena, .scratch = scratch,
        .layout = result_start(path), .latest_time = -INFINITY};
    if (open_file(reader, path) && reader->places.items)
        return reader;
    arena_free(scratch);
    return NULL;
}

const Result *mat_reader_layout(const MatReader *reader)
{
    return &reader->layout;
}

/* ---- The whole result */

/* Returns the list for the values at a place. `lists` has two for each index, of which the second
 * is negated. Only those that a variable needs have items, and aliases share them. */
static NumberList shared_values(const MatReader *reader, NumberList *lists, MatPlace place)
{
    NumberList *list = &lists[2 * place.index + place.is_negated];
    if (!list->items)
        *list = new_values(reader->arena, reader->data_2.count);
    return *list;
}

static void copy_block(const MatReader *reader, const NumberList *lists)
{
    for (size_t i = 0; i < 2 * reader->block.length; i++)
        for (size_t row = 0; lists[i].items && row < reader->block.count; row++)
            lists[i].items[reader->first_row + row] =
                value_at(&reader->block, row, (MatPlace){i / 2, i % 2});
}

bool mat_read_result(Result *result, Arena *arena, const char *path, Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    MatReader *reader = mat_reader_open(arena, path, diags);
    if (!reader)
        return false;
    *result = reader->layout;
    NumberList *lists = ARENA_ARRAY(reader->scratch, NumberList, 2 * reader->data_2.length);
    result->time.values = shared_values(reader, lists, VEC_LAST(reader->places));
    for (uint32_t i = 0; i < result->columns.count; i++)
        if (!result->columns.items[i].is_parameter)
            result->columns.items[i].values = shared_values(reader, lists, reader->places.items[i]);
    do
        copy_block(reader, lists);
    while (next_block(reader));
    arena_free(reader->scratch);
    return !diag_failed_since(diags, mark);
}
