#include "cli/simulate/inputs.h"

#include "api/observe.h"
#include "cli/messages.h"

#include <math.h>
#include <string.h>

static bool read_header(Inputs *inputs)
{
    const Request *request = inputs->request;
    const char *path = request->input_path;
    const CsvTable *table = inputs->table =
        csv_table_open(request->arena, path, &inputs->call.diags);
    call_report(&inputs->call);
    if (!table)
        return false;
    inputs->names = ARENA_ARRAY(request->arena, const char *, table->columns.count + 1);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        inputs->names[i] = i == table->time ? "" : pattern_read(request->arena, &name).text;
    }
    return true;
}

static bool check_column(const Inputs *inputs, const ToolInput *input)
{
    const CsvTable *table = inputs->table;
    const char *name = inputs->names[input->column];
    const char *unit = table->columns.items[input->column].unit;
    if (unit && input->unit && strcmp(unit, input->unit) != 0)
        advise(
            inputs->reporter, MM_WARNING,
            "the column '%s' is in %s and the input in %s, but the numbers are taken as they are",
            name, unit, input->unit);
    for (size_t i = input->column + 1; i < table->columns.count; i++)
        if (strcmp(inputs->names[i], name) == 0)
            return complain(inputs->reporter, NULL, "'%s' has two columns '%s'", table->path, name);
    for (const char **set = inputs->request->modifiers.items; set && *set; set++)
        if (strcspn(*set, " =") == strlen(name) && strncmp(*set, name, strlen(name)) == 0)
            return complain(inputs->reporter, "leave out one of them",
                            "both --set and '%s' drive the input '%s'", table->path, name);
    return true;
}

static bool match_columns(Inputs *inputs, const mm_model *model)
{
    const CsvTable *table = inputs->table;
    bool *is_used = ARENA_ARRAY(inputs->request->arena, bool, table->columns.count);
    for (ToolInput input; tool_model_input(model, inputs->driven.count, &input);) {
        if (!check_column(inputs, &input))
            return false;
        is_used[input.column] = true;
        VEC_PUSH(inputs->request->arena, inputs->driven, input);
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

static bool read_cell(Inputs *inputs, const ToolInput *input)
{
    CsvTable *table = inputs->table;
    const char *name = table->columns.items[input->column].name;
    double value = csv_table_number(table, (uint32_t)input->column);
    VEC_PUSH(inputs->request->arena, inputs->cells, value);
    if (table->has_failed)
        return false;
    if (!isfinite(value))
        return csv_table_refuse(table, "fill in the cell, or remove the row", "'%s' has no value",
                                name);
    if ((input->is_whole && value != trunc(value)) || (input->is_boolean && value != (value > 0)))
        return csv_table_refuse(table, NULL, "the input '%s' takes %s, not %g", name,
                                input->is_boolean ? "0 or 1" : "whole numbers", value);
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
    if (!read_cell(inputs, &(ToolInput){.column = inputs->table->time}))
        return false;
    if (VEC_LAST(inputs->cells) < earlier)
        return csv_table_refuse(inputs->table, "sort the rows by their times",
                                "the time goes back, from %g to %g", earlier,
                                VEC_LAST(inputs->cells));
    VEC_EACH (input, inputs->driven)
        if (!read_cell(inputs, input))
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

mm_status inputs_translate(Inputs *inputs, const Request *request, mm_reporter *reporter,
                           mm_model **model)
{
    *inputs = (Inputs){request, reporter, .call = call_start(request->arena, reporter)};
    *model = NULL;
    if (request->input_path && !read_header(inputs))
        return MM_WRONG_REQUEST;
    ToolSource source = request_source(request, reporter);
    source.tabled = inputs->names;
    mm_status status = tool_model_new(&source, model);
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
    tool_run_set_table(run, inputs->cells.items, inputs->cells.count / width_of(inputs));
    ToolSpan span = tool_run_span(run);
    if (span.start < inputs->cells.items[0] || span.stop > last_time(inputs))
        advise(inputs->reporter, MM_NOTE,
               "'%s' covers the times from %g to %g; outside them, its first and last rows hold",
               inputs->table->path, inputs->cells.items[0], last_time(inputs));
}
