#include "cli/formats/records.h"

#include <errno.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
    MOST_LINES_AHEAD = 200
};

static void release(Cleanup *cleanup)
{
    Records *records = (Records *)cleanup;
    csv_free(&records->parser);
    fclose(records->file);
}

/* Adds a line to `text`, ended by LF whichever end it had. */
static bool read_line(Records *records, Text *text)
{
    int byte = getc_unlocked(records->file);
    if (byte == EOF && ferror(records->file))
        records->failure = strerror(errno);
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc_unlocked(records->file)) {
        if (byte == '\0') {
            records->failure = "it is not plain text; save it as CSV in UTF-8";
            return false;
        }
        text_add_bytes(text, &(char){(char)byte}, 1);
    }
    if (byte == '\r' && (byte = getc_unlocked(records->file)) != '\n')
        ungetc(byte, records->file);
    text_add(text, "\n");
    return true;
}

bool begins_with_number(const char *text)
{
    text += strspn(text, " \t;,\"");
    size_t length = strspn(text, "0123456789+-.eE");
    return strcspn(text, "0123456789") < length && strchr("eE", *text) == NULL &&
           strchr("\t;,\"\n", text[length + strspn(text + length, " ")]) != NULL;
}

/* A single column has no delimiter, and may have decimal commas. */
static char find_delimiter(Records *records)
{
    Text *ahead = &records->ahead;
    for (size_t begin = 0, i = 0; i < MOST_LINES_AHEAD && read_line(records, ahead); i++) {
        if (i == 0 && strncmp(ahead->bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            begin = records->used = strlen(BYTE_ORDER_MARK);
        const char *line = ahead->bytes + begin;
        if (begins_with_number(line)) {
            for (const char *candidate = "\t;,"; *candidate; candidate++)
                if (strchr(line, *candidate) && memchr(ahead->bytes, *candidate, begin))
                    return *candidate;
            break;
        }
        begin = ahead->length;
    }
    return ';';
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

Records *records_new(Arena *arena, FILE *file)
{
    Records *records = ARENA_NEW(arena, Records);
    *records = (Records){.cleanup.release = release,
                         .arena = arena,
                         .file = file,
                         .ahead.arena = arena,
                         .line.arena = arena,
                         .cells = arena_new(arena)};
    csv_init(&records->parser, 0);
    arena_on_free(arena, &records->cleanup);
    records->delimiter = find_delimiter(records);
    csv_set_delim(&records->parser, (unsigned char)records->delimiter);
    csv_set_space_func(&records->parser, is_space);
    return records;
}

static void take_cell(void *bytes, size_t length, void *data)
{
    Records *records = data;
    const char *begin = bytes;
    for (; length > 0 && *begin == ' '; length--) /* libcsv keeps the spaces within quotes */
        begin++;
    while (length > 0 && begin[length - 1] == ' ')
        length--;
    char *cell = ARENA_ARRAY(records->cells, char, length + 1);
    if (length > 0)
        memcpy(cell, begin, length);
    VEC_PUSH(records->arena, records->record, cell);
}

static void end_record(int byte, void *data)
{
    (void)byte;
    Records *records = data;
    VEC_EACH (cell, records->record)
        records->is_complete |= **cell != '\0';
    if (!records->is_complete)
        records->record.count = 0;
}

static bool next_line(Records *records)
{
    records->line.length = 0;
    if (records->used == records->ahead.length)
        return read_line(records, &records->line);
    const char *line = records->ahead.bytes + records->used;
    size_t length = strcspn(line, "\n") + 1;
    text_add_bytes(&records->line, line, length);
    records->used += length;
    return true;
}

bool records_next(Records *records)
{
    arena_reset(records->cells);
    records->record.count = 0;
    records->is_complete = false;
    bool is_within = false;
    while (!records->failure && !records->is_complete && next_line(records)) {
        records->lines_read++;
        if (!is_within)
            records->line_number = records->lines_read;
        if (csv_parse(&records->parser, records->line.bytes, records->line.length, take_cell,
                      end_record, records) != records->line.length)
            records->failure = csv_strerror(csv_error(&records->parser));
        is_within = records->parser.quoted;
    }
    if (is_within && !records->failure)
        records->failure = text_format(
            records->arena, "a quote that opens in line %zu is never closed", records->line_number);
    return records->is_complete && !records->failure;
}
