#include "fuzz.h"

#include "results/mat_reader.h"

#include <string.h>

/* Reads both ends of a column, so that AddressSanitizer checks them. */
static void touch(const ResultColumn *column, size_t rows)
{
    volatile double sum = (double)strlen(column->name);
    sum += result_value(column, 0) + result_value(column, rows - 1);
    (void)sum;
}

/* The file's name has no extension to tell the format by, but only a MAT file has a NUL. */
void fuzz(Arena *arena, const Source *input)
{
    Diags diags = {.arena = arena};
    Result result = result_start(input->path);
    bool is_read = strlen(input->text) < input->length
                       ? mat_read_result(&result, arena, input->path, &diags)
                       : result_read(&result, arena, input->path, &diags);
    assert(is_read == (diags.errors == 0));
    size_t rows = result_row_count(&result);
    if (!is_read || rows == 0)
        return;
    touch(&result.time, rows);
    VEC_EACH (column, result.columns)
        touch(column, rows);
}
