#include "fuzz.h"

#include "cli/formats/result.h"

#include <string.h>

/* So that AddressSanitizer sees both ends. */
static void touch(const Trajectory *trajectory, size_t rows)
{
    volatile double sum = (double)strlen(trajectory->name);
    sum += trajectory_at(trajectory, 0) + trajectory_at(trajectory, rows - 1);
    (void)sum;
}

/* The file's name has no extension to tell the format by, but only a MAT file has a NUL. */
void fuzz(Arena *arena, const Source *input)
{
    Listener listener = fuzz_listener();
    Result result = {.path = input->path};
    bool is_read = strlen(input->text) < input->length
                       ? result_read_mat(&result, arena, &listener.reporter)
                       : result_read(&result, arena, input->path, &listener.reporter);
    assert(is_read == (listener.errors == 0));
    if (!is_read || result.rows == 0)
        return;
    touch(&result.time, result.rows);
    VEC_EACH (column, result.columns)
        touch(column, result.rows);
}
