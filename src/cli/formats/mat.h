/* mat.h: MAT files of version 4: one matrix after the other, each a header and then its numbers, a
 * column at a time. */
#ifndef MINIMO_CLI_FORMATS_MAT_H
#define MINIMO_CLI_FORMATS_MAT_H

#include "cli/output.h"

typedef enum {
    MAT_DOUBLES,
    MAT_COMPLEX, /* all real parts, then all imaginary ones */
    MAT_INTEGERS,
    MAT_TEXT
} MatKind;

/* As it stands in the file, before the name. The decimal digits of `type` tell the byte order, the
 * form of the numbers, and whether they are text. */
typedef struct {
    int32_t type, rows, columns, is_complex, name_size;
} MatHeader;

typedef VEC(const char *) Strings;

void mat_write_header(Output *output, const char *name, MatKind kind, size_t rows, size_t columns);
void mat_write_double(Output *output, double number);

/* Whole matrices, with a string in each row and filled with spaces, or in each column and filled
 * with at least one NUL. */
void mat_write_text_rows(Output *output, const char *name, Strings strings);
void mat_write_text_columns(Output *output, const char *name, Strings strings);

#endif
