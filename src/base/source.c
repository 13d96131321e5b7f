/* Reads source files, and turns spans into lines, columns and excerpts for messages. */
#include "base/source.h"

#include "base/limit.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    EXCERPT_LENGTH = 72 /* in bytes; an excerpt then fits on a line of a terminal */
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static const Source *new_source(Arena *arena, const char *path, const char *text, size_t length)
{
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){.path = text_copy(arena, path), .text = text, .length = (uint32_t)length};
    return source;
}

/* The size that fstat gives is only a first estimate, since a pipe has no size. */
static const Source *read_all(Arena *arena, const char *path, int file)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    size_t length = 0;
    for (size_t wanted = (size_t)status.st_size + 2; wanted <= LIMIT_SOURCE_BYTES;) {
        text = arena_grow(arena, text, capacity, wanted, 1);
        capacity = wanted;
        ssize_t got = read(file, text + length, capacity - length - 1);
        if (got < 0)
            return NULL;
        length += (size_t)got;
        text[length] = '\0';
        if (got == 0)
            return new_source(arena, path, text, length);
        if (length + 1 == capacity)
            wanted *= 2;
    }
    errno = EFBIG;
    return NULL;
}

const Source *source_read(Arena *arena, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    const Source *source = read_all(arena, path, file);
    int cause = errno;
    close(file);
    errno = cause;
    return source;
}

const Source *source_from_text(Arena *arena, const char *label, const char *text)
{
    return new_source(arena, label, text_copy(arena, text), strlen(text));
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

Location span_locate(Span span)
{
    if (!span.source)
        return (Location){0};
    const char *text = span.source->text;
    uint32_t mark_length = sizeof byte_order_mark - 1;
    uint32_t begin = strncmp(text, byte_order_mark, mark_length) == 0 ? mark_length : 0;

    Location place = {.line = span.source->lines_before + 1, .column = 1};
    for (uint32_t at = begin; at < span.begin && at < span.source->length; at++) {
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
            place = (Location){.line = place.line + 1, .column = 1};
            begin = at + 1;
        } else if (!continues_character(text[at])) {
            place.column++;
        }
    }
    uint32_t end = begin;
    while (end < span.source->length && !ends_line(text[end]))
        end++;
    place.whole_line = (Span){span.source, begin, end};
    return place;
}

Span span_join(Span first, Span last)
{
    if (!first.source)
        return last;
    if (last.source == first.source && last.end >= first.begin)
        first.end = last.end;
    return first;
}

const char *span_excerpt(Arena *arena, Span span)
{
    Text excerpt = {.arena = arena};
    bool after_space = false;
    for (uint32_t at = span.begin; span.source && at < span.end; at++) {
        const char *byte = &span.source->text[at];
        if ((unsigned char)*byte <= ' ') {
            after_space = excerpt.length > 0;
            continue;
        }
        if (excerpt.length >= EXCERPT_LENGTH && !continues_character(*byte)) {
            text_add(&excerpt, "...");
            break;
        }
        if (after_space)
            text_add(&excerpt, " ");
        text_add_bytes(&excerpt, byte, 1);
        after_space = false;
    }
    return text_string(&excerpt);
}
