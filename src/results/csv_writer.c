/* Writes the cells and rows of CSV files. */
#include "results/csv_writer.h"

#include "base/text.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum {
    /* A row's numbers are gathered in about this many bytes, which saves a call for each cell. */
    BATCH_SIZE = 4096
};

/* Counts the bytes before the first quote, or before the first byte that is not text. */
static size_t plain_length(const char *text)
{
    const char *at = text;
    for (size_t length = 1; length > 0 && *at != '"'; at += length)
        length = *at == '\n' || *at == '\r' || *at == '\t' ? 1 : utf8_printable(at);
    return (size_t)(at - text);
}

/* A spreadsheet would run a cell that begins like a formula, unless an apostrophe marks it as
 * text. */
void csv_write_text(Stream *stream, const char *separator, const char *text)
{
    bool is_quoted = strpbrk(text, ",\"\r\n") != NULL;
    stream_write_string(stream, separator);
    stream_write_string(stream, is_quoted ? "\"" : "");
    if (strspn(text, "=+-@\t\r") > 0)
        stream_write_string(stream, "'");
    while (*text) {
        size_t plain = plain_length(text);
        stream_write(stream, text, plain);
        text += plain;
        if (*text)
            stream_write_string(stream, *text++ == '"' ? "\"\"" : UTF8_REPLACEMENT);
    }
    stream_write_string(stream, is_quoted ? "\"" : "");
}

void csv_write_number(Stream *stream, double number)
{
    char cell[1 + NUMBER_TEXT_SIZE] = ",";
    char *end = isnan(number) ? cell + 1 : number_write(cell + 1, number);
    stream_write(stream, cell, (size_t)(end - cell));
}

void csv_end_row(Stream *stream)
{
    stream_write_string(stream, "\n");
    stream_end_record(stream);
}

void csv_end_row_now(Stream *stream)
{
    stream_write_string(stream, "\n");
    stream_flush(stream);
}

void csv_write_row(Stream *stream, double time, const double *values, const bool *absent,
                   size_t count)
{
    char batch[BATCH_SIZE + NUMBER_TEXT_SIZE + sizeof ",\n"];
    char *end = number_write(batch, time);
    for (size_t i = 0; i < count; i++) {
        if (end >= batch + BATCH_SIZE) {
            stream_write(stream, batch, (size_t)(end - batch));
            end = batch;
        }
        *end++ = ',';
        if (!absent || !absent[i])
            end = number_write(end, values[i]);
    }
    *end++ = '\n';
    stream_write(stream, batch, (size_t)(end - batch));
    stream_end_record(stream);
}
