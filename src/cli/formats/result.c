#include "cli/formats/result.h"

#include "cli/formats/table.h"
#include "cli/messages.h"
#include "cli/output.h"

#include <math.h>

static bool read_csv(Result *result, Arena *arena, mm_reporter *reporter)
{
    Table *table = table_open(arena, result->path, reporter);
    if (!table)
        return false;
    IndexList kept = {0};
    VEC_PUSH(arena, kept, table->time);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (i != table->time && *name && table_is_text(table, i))
            advise(reporter, MM_WARNING, "the column '%s' of '%s' holds words, so it is left out",
                   name, result->path);
        else if (i != table->time && *name)
            VEC_PUSH(arena, kept, i);
    }
    VEC(double) cells = {0};
    do {
        VEC_EACH (column, kept)
            VEC_PUSH(arena, cells, table_number(table, *column));
        result->rows++;
    } while (table_next(table));
    result->time = (Trajectory){"time", cells.items, kept.count, false};
    for (uint32_t i = 1; i < kept.count; i++)
        VEC_PUSH(arena, result->columns,
                 (Trajectory){table->columns.items[kept.items[i]].name, cells.items + i, kept.count,
                              false});
    return !table->has_failed;
}

bool result_read(Result *result, Arena *arena, const char *path, mm_reporter *reporter)
{
    *result = (Result){.path = path};
    if (!(output_has_extension(path, ".mat") ? result_read_mat : read_csv)(result, arena, reporter))
        return false;
    double earlier = -INFINITY;
    for (size_t row = 0; row < result->rows; row++) {
        double time = trajectory_at(&result->time, row);
        if (!isfinite(time) || time < earlier)
            return complain(reporter, "sort the rows, and give each a time",
                            "the time in row %zu of '%s' is missing or goes back", row + 1, path);
        earlier = time;
    }
    return result->rows > 0 || complain(reporter, NULL, "'%s' has no rows", path);
}
