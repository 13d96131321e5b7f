/* Writes the cells and rows of CSV files. */
#include "results/csv_writer.h"

#include "base/map.h"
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

void csv_begin_row(Stream *stream, double number)
{
    char cell[NUMBER_TEXT_SIZE];
    stream_write(stream, cell, (size_t)(number_write(cell, number) - cell));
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

/* Most columns of a library model are constant, or are aliases of others with the same or the
 * opposite sign. Finding the shortest digits takes many times as long as copying them, so the texts
 * of magnitudes are kept in a direct-mapped table. */
typedef struct NumberText {
    uint64_t bits;
    char text[NUMBER_TEXT_SIZE - 9]; /* a magnitude has at most 17 digits, a point and e-308 */
    uint8_t length;                  /* is 0 in an unused entry */
} NumberText;

enum {
    TEXTS_PER_COLUMN = 4,
    MOST_TEXTS = 1 << 16
};

CsvRowWriter csv_row_writer(Arena *arena, Stream *stream, size_t column_count)
{
    size_t count = 1;
    while (count < TEXTS_PER_COLUMN * (column_count + 1) && count < MOST_TEXTS)
        count *= 2;
    return (CsvRowWriter){stream, ARENA_ARRAY(arena, NumberText, count), count - 1};
}

/* Returns the end of the text. There must be room for a sign and NUMBER_TEXT_SIZE bytes. */
static char *write_number(CsvRowWriter *writer, char *place, double number)
{
    *place = '-';
    place += signbit(number) != 0;
    double magnitude = fabs(number);
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    NumberText *recent = &writer->recent[hash_mix(0, bits ^ bits >> 32) >> 32 & writer->mask];
    if (recent->length > 0 && recent->bits == bits) {
        memcpy(place, recent->text, sizeof recent->text);
    } else {
        recent->bits = bits;
        recent->length = (uint8_t)(number_write(place, magnitude) - place);
        memcpy(recent->text, place, sizeof recent->text);
    }
    return place + recent->length;
}

void csv_write_row(CsvRowWriter *writer, double time, const double *values, const bool *absent,
                   size_t count)
{
    Stream *stream = writer->stream;
    char batch[BATCH_SIZE + NUMBER_TEXT_SIZE + sizeof ",-\n"];
    char *end = write_number(writer, batch, time);
    for (size_t i = 0; i < count; i++) {
        if (end >= batch + BATCH_SIZE) {
            stream_write(stream, batch, (size_t)(end - batch));
            end = batch;
        }
        *end++ = ',';
        if (!absent || !absent[i])
            end = write_number(writer, end, values[i]);
    }
    *end++ = '\n';
    stream_write(stream, batch, (size_t)(end - batch));
    stream_end_record(stream);
}
