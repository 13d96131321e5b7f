/* Writes matrices of numbers and of text to a MAT file of version 4. */
#include "results/mat_writer.h"

#include "base/mat4.h"

#include <string.h>

void mat_write_header(Stream *stream, const char *name, MatKind kind, size_t rows, size_t columns)
{
    static const Mat4Precision precisions[] = {[MAT_DOUBLES] = MAT4_DOUBLE,
                                               [MAT_COMPLEX] = MAT4_DOUBLE,
                                               [MAT_INTEGERS] = MAT4_INT32,
                                               [MAT_TEXT] = MAT4_UINT8};
    Mat4Content content = kind == MAT_TEXT ? MAT4_TEXT : MAT4_NUMERIC;
    Mat4Header header = mat4_header(name, precisions[kind], content, rows, columns);
    header.is_complex = kind == MAT_COMPLEX;
    stream_write(stream, &header, sizeof header);
    stream_write(stream, name, header.name_size);
}

void mat_write_double(Stream *stream, double number)
{
    stream_write(stream, &number, sizeof number);
}

static size_t longest_length(MatStrings strings)
{
    size_t length = 0;
    VEC_EACH (string, strings)
        if (strlen(*string) > length)
            length = strlen(*string);
    return length;
}

void mat_write_text_rows(Stream *stream, const char *name, MatStrings strings)
{
    size_t length = longest_length(strings);
    mat_write_header(stream, name, MAT_TEXT, strings.count, length);
    for (size_t i = 0; i < length; i++)
        VEC_EACH (string, strings)
            stream_write(stream, i < strlen(*string) ? *string + i : " ", 1);
}

void mat_write_text_columns(Stream *stream, const char *name, MatStrings strings)
{
    size_t size = longest_length(strings) + 1;
    mat_write_header(stream, name, MAT_TEXT, size, strings.count);
    VEC_EACH (string, strings) {
        stream_write(stream, *string, strlen(*string));
        for (size_t i = strlen(*string); i < size; i++)
            stream_write(stream, "", 1);
    }
}
