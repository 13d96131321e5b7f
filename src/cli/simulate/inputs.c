/* Reads the table of --input. Its header is read before the translation, which has to know the
 * inputs that follow a table. Its rows are read afterwards, when the types of those inputs are
 * known. */
#include "cli/simulate/inputs.h"

#include "api/observe.h"
#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_header(Inputs *inputs)
{
    const SimulateOptions *options = inputs->options;
    const char *path = options->input_path;
    const CsvTable *table = inputs->table =
        csv_table_open(options->request.arena, path, &inputs->call.diags);
    call_report(&inputs->call);
    if (!table)
        return false;
    inputs->names = ARENA_ARRAY(options->request.arena, const char *, table->columns.count + 1);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        inputs->names[i] = i == table->time ? "" : pattern_read(options->request.arena, &name).text;
    }
    return true;
}

static bool check_column(const Inputs *inputs, const DrivenInput *input)
{
    const CsvTable *table = inputs->table;
    const char *name = inputs->names[input->column];
    const char *unit = table->columns.items[input->column].unit;
    if (unit && input->variable->unit && strcmp(unit, input->variable->unit) != 0)
        advise(
            inputs->reporter, MM_WARNING,
            "the column '%s' is in %s and the input in %s, but the numbers are taken as they are",
            name, unit, input->variable->unit);
    for (size_t i = input->column + 1; i < table->columns.count; i++)
        if (strcmp(inputs->names[i], name) == 0)
            return complain(inputs->reporter, NULL, "'%s' has two columns '%s'", table->path, name);
    for (const char **set = inputs->options->translation.modifiers.items; set && *set; set++)
        if (strcspn(*set, " =") == strlen(name) && strncmp(*set, name, strlen(name)) == 0)
            return complain(inputs->reporter, "leave out one of them",
                            "both --set and '%s' drive the input '%s'", table->path, name);
    return true;
}

static int by_handle_and_column(const void *first, const void *second)
{
    const DrivenInput *a = first, *b = second;
    if (a->handle != b->handle)
        return a->handle < b->handle ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

/* Lists the columns that name a tabled input, in the order in which the model declares those. */
static void find_driven(Inputs *inputs, const mm_model *model)
{
    Arena *arena = inputs->options->request.arena;
    for (uint32_t i = 0; inputs->names[i]; i++) {
        mm_handle handle;
        mm_status status = mm_model_find(model, inputs->names[i], &handle);
        const mm_variable *variable = mm_model_variable(model, handle);
        insist(arena, status == MM_OK && !variable ? MM_OUT_OF_MEMORY : status);
        if (variable && variable->is_tabled && strcmp(variable->name, inputs->names[i]) == 0)
            VEC_PUSH(arena, inputs->driven, (DrivenInput){i, handle, variable});
    }
    if (inputs->driven.count > 1)
        qsort(inputs->driven.items, inputs->driven.count, sizeof(DrivenInput),
              by_handle_and_column);
}

static bool match_columns(Inputs *inputs, const mm_model *model)
{
    const CsvTable *table = inputs->table;
    bool *is_used = ARENA_ARRAY(inputs->options->request.arena, bool, table->columns.count);
    find_driven(inputs, model);
    VEC_EACH (input, inputs->driven) {
        if (!check_column(inputs, input))
            return false;
        is_used[input->column] = true;
    }
    for (uint32_t i = 0; i < table->columns.count; i++)
        if (!is_used[i] && *inputs->names[i])
            advise(inputs->reporter, MM_WARNING,
                   "the column '%s' of '%s' is passed over: the model has no such input",
                   table->columns.items[i].name, table->path);
    const char *unit = table->columns.items[table->time].unit;
    if (unit && strcmp(unit, "s") != 0)
        advise(inputs->reporter, MM_WARNING,
               "the times of '%s' are in %s, but are taken as seconds", table->path, unit);
    return inputs->driven.count > 0 ||
           complain(inputs->reporter, "declare 'input Real u' in the model, and head a column 'u'",
                    "no column of '%s' is named after a top-level input", table->path);
}

static bool read_cell(Inputs *inputs, uint32_t column, mm_type type)
{
    CsvTable *table = inputs->table;
    const char *name = table->columns.items[column].name;
    double value = csv_table_number(table, column);
    VEC_PUSH(inputs->options->request.arena, inputs->cells, value);
    if (table->has_failed)
        return false;
    if (!isfinite(value))
        return csv_table_refuse(table, "fill in the cell, or remove the row", "'%s' has no value",
                                name);
    if ((type != MM_REAL && value != trunc(value)) || (type == MM_BOOLEAN && value != (value > 0)))
        return csv_table_refuse(table, NULL, "the input '%s' takes %s, not %g", name,
                                type == MM_BOOLEAN ? "0 or 1" : "whole numbers", value);
    return true;
}

static size_t width_of(const Inputs *inputs)
{
    return inputs->driven.count + 1;
}

static double last_time(const Inputs *inputs)
{
    return inputs->cells.items[inputs->cells.count - width_of(inputs)];
}

static bool read_row(Inputs *inputs)
{
    double earlier = inputs->cells.count > 0 ? last_time(inputs) : -INFINITY;
    if (!read_cell(inputs, inputs->table->time, MM_REAL))
        return false;
    if (VEC_LAST(inputs->cells) < earlier)
        return csv_table_refuse(inputs->table, "sort the rows by their times",
                                "the time goes back, from %g to %g", earlier,
                                VEC_LAST(inputs->cells));
    VEC_EACH (input, inputs->driven)
        if (!read_cell(inputs, input->column, input->variable->type))
            return false;
    return true;
}

static bool read_rows(Inputs *inputs, const mm_model *model)
{
    if (!match_columns(inputs, model))
        return false;
    while (read_row(inputs) && csv_table_next(inputs->table))
        continue;
    call_report(&inputs->call);
    return !inputs->table->has_failed;
}

mm_status inputs_translate(Inputs *inputs, const SimulateOptions *options, mm_reporter *reporter,
                           mm_model **model)
{
    *inputs = (Inputs){options, reporter, .call = call_start(options->request.arena, reporter)};
    *model = NULL;
    if (options->input_path && !read_header(inputs))
        return MM_WRONG_REQUEST;
    mm_model_options source = request_source(&options->request, reporter);
    source.tabled_inputs = inputs->names;
    mm_status status = mm_model_new(&source, model);
    if (status != MM_OK || !inputs->table || read_rows(inputs, *model))
        return status;
    mm_model_free(*model);
    *model = NULL;
    return MM_WRONG_REQUEST;
}

void inputs_give(const Inputs *inputs, mm_run *run)
{
    if (!inputs->table)
        return;
    Arena *arena = inputs->options->request.arena;
    const char **names = ARENA_ARRAY(arena, const char *, width_of(inputs));
    for (uint32_t i = 0; i < inputs->driven.count; i++)
        names[i] = inputs->driven.items[i].variable->name;
    mm_input_table table = MM_INPUT_TABLE(.names = names, .cells = inputs->cells.items,
                                          .rows = inputs->cells.count / width_of(inputs));
    insist(arena, mm_run_set_inputs(run, &table)); /* the cells were checked as they were read */
    mm_experiment span = mm_run_experiment(run);
    if (span.start_time < inputs->cells.items[0] || span.stop_time > last_time(inputs))
        advise(inputs->reporter, MM_NOTE,
               "'%s' covers the times from %g to %g; outside them, its first and last rows hold",
               inputs->table->path, inputs->cells.items[0], last_time(inputs));
}
