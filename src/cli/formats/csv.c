#include "cli/formats/csv.h"

#include <math.h>
#include <string.h>

enum {
    BATCH_SIZE = 4096
};

static void write_string(Output *output, const char *string)
{
    output_write(output, string, strlen(string));
}

/* Up to the first quote, or the first byte that is no text. */
static size_t plain_length(const char *text)
{
    const char *at = text;
    for (size_t length = 1; length > 0 && *at != '"'; at += length)
        length = *at == '\n' || *at == '\r' || *at == '\t' ? 1 : utf8_printable(at);
    return (size_t)(at - text);
}

/* A spreadsheet would run a cell that begins like a formula, unless an
 * apostrophe marks it as text. */
void csv_write_text(Output *output, const char *separator, const char *text)
{
    bool quoted = strpbrk(text, ",\"\r\n") != NULL;
    write_string(output, separator);
    write_string(output, quoted ? "\"" : "");
    if (strspn(text, "=+-@\t\r") > 0)
        write_string(output, "'");
    while (*text) {
        size_t plain = plain_length(text);
        output_write(output, text, plain);
        text += plain;
        if (*text)
            write_string(output, *text++ == '"' ? "\"\"" : UTF8_REPLACEMENT);
    }
    write_string(output, quoted ? "\"" : "");
}

void csv_write_number(Output *output, double number)
{
    char cell[1 + NUMBER_TEXT_SIZE] = ",";
    char *end = isnan(number) ? cell + 1 : number_write(cell + 1, number);
    output_write(output, cell, (size_t)(end - cell));
}

void csv_end_row(Output *output)
{
    write_string(output, "\n");
    output_rest(output);
}

void csv_end_row_now(Output *output)
{
    write_string(output, "\n");
    output_flush(output);
}

static bool take_row(mm_row_sink *self, const mm_row *row)
{
    Output *output = &((CsvRows *)self)->output;
    char batch[BATCH_SIZE + NUMBER_TEXT_SIZE + sizeof ",\n"];
    char *end = number_write(batch, row->time);
    for (size_t i = 0; i < row->count; i++) {
        if (end >= batch + BATCH_SIZE) {
            output_write(output, batch, (size_t)(end - batch));
            end = batch;
        }
        *end++ = ',';
        if (!row->absent || !row->absent[i])
            end = number_write(end, row->values[i]);
    }
    *end++ = '\n';
    output_write(output, batch, (size_t)(end - batch));
    output_rest(output);
    return !output->error;
}

static bool take_event(mm_event_sink *self, const mm_event *event)
{
    Output *output = &((CsvEvents *)self)->output;
    char time[NUMBER_TEXT_SIZE];
    output_write(output, time, (size_t)(number_write(time, event->time) - time));
    csv_write_text(output, ",", event->kind);
    csv_write_text(output, ",", event->name);
    csv_write_text(output, ",", event->detail);
    csv_end_row(output);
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
        csv_write_text(&rows->output, ",", mm_run_column_name(run, i));
    csv_end_row(&rows->output);
}

void csv_begin_events(CsvEvents *events)
{
    output_begin(&events->output);
    write_string(&events->output, "time,kind,name,detail");
    csv_end_row(&events->output);
}
