/* mat4.h: the matrices in a MAT file of version 4 (MathWorks, "MAT-File Format").
 * Such a file is one matrix after another. Each has a header, then its name, then its numbers, one
 * column after another. Both the tables of a model and the results of a run are stored like this.
 * Not handled: files in another byte order than this machine's. */
#ifndef MINIMO_BASE_MAT4_H
#define MINIMO_BASE_MAT4_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How each number of a matrix is stored. */
typedef enum {
    MAT4_DOUBLE,
    MAT4_FLOAT,
    MAT4_INT32,
    MAT4_INT16,
    MAT4_UINT16,
    MAT4_UINT8,
    MAT4_PRECISION_COUNT
} Mat4Precision;

/* What the numbers mean. */
typedef enum {
    MAT4_NUMERIC,
    MAT4_TEXT, /* each number is the code of a character */
    MAT4_SPARSE
} Mat4Content;

/* The header as it stands in the file. */
typedef struct {
    uint32_t type; /* its decimal digits are the byte order, 0, the precision and the content */
    uint32_t rows, columns;
    uint32_t is_complex; /* if it is 1, all imaginary parts follow all real parts */
    uint32_t name_size;  /* with the NUL that ends the name */
} Mat4Header;

/* Makes the header of a real matrix that is to be written. */
Mat4Header mat4_header(const char *name, Mat4Precision precision, Mat4Content content, size_t rows,
                       size_t columns);

/* A matrix in a file. It points into the bytes of that file. */
typedef struct {
    const char *name;
    size_t rows, columns;
    Mat4Precision precision;
    Mat4Content content;
    bool is_complex;
    const char *numbers;
    size_t size; /* of the header, the name and the numbers together, in bytes */
} Mat4Matrix;

/* Tells whether the bytes begin with a header that this reader understands. */
bool mat4_has_header(const char *bytes, size_t size);

/* Reads the matrix with which the bytes begin. Returns false if it is damaged or cut short. Of the
 * `size` bytes, it looks only at the header and the name. */
bool mat4_read(const char *bytes, size_t size, Mat4Matrix *matrix);

/* In bytes, of one real number. */
size_t mat4_element_size(const Mat4Matrix *matrix);

/* Returns one number, or its real part. Rows and columns count from 0. */
double mat4_element(const Mat4Matrix *matrix, size_t row, size_t column);

#endif
