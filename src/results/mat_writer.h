/* mat_writer.h: writes the matrices of a MAT file of version 4, which base/mat4.h describes. */
#ifndef MINIMO_RESULTS_MAT_WRITER_H
#define MINIMO_RESULTS_MAT_WRITER_H

#include "base/vec.h"
#include "results/stream.h"

typedef enum {
    MAT_DOUBLES,
    MAT_COMPLEX,  /* all real parts, and then all imaginary parts */
    MAT_INTEGERS, /* of 32 bits */
    MAT_TEXT      /* one byte for each element */
} MatKind;

typedef VEC(const char *) MatStrings;

/* Begins a matrix. The caller then writes its elements, one column after another. */
void mat_write_header(Stream *stream, const char *name, MatKind kind, size_t rows, size_t columns);
void mat_write_double(Stream *stream, double number);

/* Writes a whole matrix with one string in each row, padded with spaces. */
void mat_write_text_rows(Stream *stream, const char *name, MatStrings strings);

/* Writes a whole matrix with one string in each column, padded with at least one NUL. */
void mat_write_text_columns(Stream *stream, const char *name, MatStrings strings);

#endif
