#include "cli/formats/mat.h"

#include <string.h>

static const int32_t types[] = {
    [MAT_DOUBLES] = 0, [MAT_COMPLEX] = 0, [MAT_INTEGERS] = 20, [MAT_TEXT] = 51};

enum {
    BYTE_ORDER_DIGIT = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 1000 : 0
};

void mat_write_header(Output *output, const char *name, MatKind kind, size_t rows, size_t columns)
{
    size_t size = strlen(name) + 1;
    MatHeader header = {BYTE_ORDER_DIGIT + types[kind], (int32_t)rows, (int32_t)columns,
                        kind == MAT_COMPLEX, (int32_t)size};
    output_write(output, (const char *)&header, sizeof header);
    output_write(output, name, size);
}

void mat_write_double(Output *output, double number)
{
    output_write(output, (const char *)&number, sizeof number);
}

static size_t longest(Strings strings)
{
    size_t length = 0;
    VEC_EACH (string, strings)
        if (strlen(*string) > length)
            length = strlen(*string);
    return length;
}

void mat_write_text_rows(Output *output, const char *name, Strings strings)
{
    size_t length = longest(strings);
    mat_write_header(output, name, MAT_TEXT, strings.count, length);
    for (size_t i = 0; i < length; i++)
        VEC_EACH (string, strings)
            output_write(output, i < strlen(*string) ? *string + i : " ", 1);
}

void mat_write_text_columns(Output *output, const char *name, Strings strings)
{
    size_t size = longest(strings) + 1;
    mat_write_header(output, name, MAT_TEXT, size, strings.count);
    VEC_EACH (string, strings) {
        output_write(output, *string, strlen(*string));
        for (size_t i = strlen(*string); i < size; i++)
            output_write(output, "", 1);
    }
}
