#include "cli/csv.h"

#include <string.h>

enum {
    BATCH_SIZE = 4096
};

static void write_string(Output *output, const char *string)
{
    output_write(output, string, strlen(string));
}

/* A cell after the first. A spreadsheet would run one that begins like a formula, unless an
 * apostrophe marks it as text. */
static void write_text_cell(Output *output, const char *text)
{
    bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    write_string(output, quoted ? ",\"" : ",");
    if (strspn(text, "=+-@\t\r") > 0)
        write_string(output, "'");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        output_write(output, text, (size_t)(quote - text));
        write_string(output, "\"\"");
    }
    write_string(output, text);
    write_string(output, quoted ? "\"" : "");
}

static bool take_row(mm_row_sink *self, const mm_row *row)
{
    Output *output = &((CsvRows *)self)->output;
    char batch[BATCH_SIZE + TOOL_NUMBER_SIZE + sizeof ",\n"];
    char *end = tool_write_number(batch, row->time);
    for (size_t i = 0; i < row->count; i++) {
        if (end >= batch + BATCH_SIZE) {
            output_write(output, batch, (size_t)(end - batch));
            end = batch;
        }
        *end++ = ',';
        if (!row->absent || !row->absent[i])
            end = tool_write_number(end, row->values[i]);
    }
    *end++ = '\n';
    output_write(output, batch, (size_t)(end - batch));
    return !output->error;
}

static bool take_event(mm_event_sink *self, const mm_event *event)
{
    Output *output = &((CsvEvents *)self)->output;
    char time[TOOL_NUMBER_SIZE];
    output_write(output, time, (size_t)(tool_write_number(time, event->time) - time));
    write_text_cell(output, event->kind);
    write_text_cell(output, event->name);
    write_text_cell(output, event->detail);
    write_string(output, "\n");
    return !output->error;
}

CsvRows csv_rows(void)
{
    return (CsvRows){.sink = {take_row}};
}

CsvEvents csv_events(void)
{
    return (CsvEvents){.sink = {take_event}};
}

void csv_begin_rows(CsvRows *rows, const mm_run *run)
{
    output_begin(&rows->output);
    write_string(&rows->output, "time");
    for (size_t i = 0; i < mm_run_column_count(run); i++)
        write_text_cell(&rows->output, mm_run_column_name(run, i));
    write_string(&rows->output, "\n");
}

void csv_begin_events(CsvEvents *events)
{
    output_begin(&events->output);
    write_string(&events->output, "time,kind,name,detail\n");
}
