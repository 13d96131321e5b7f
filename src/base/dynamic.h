/* dynamic.h: libraries that are loaded only by the commands that use them, so that they add
 * nothing to the start of the others. List the functions once:
 *
 *     #define ZLIB_FUNCTIONS(X) X(compress) X(uncompress)
 *     typedef struct { ZLIB_FUNCTIONS(DYNAMIC_MEMBER) } Zlib;
 *     static const char *const names[] = {ZLIB_FUNCTIONS(DYNAMIC_NAME) NULL};
 *
 *     Zlib zlib;
 *     if (dynamic_load(&(DynamicLibrary){soname_zlib, names}, &zlib, &failure))
 *         zlib.compress(...);
 *
 * The members take their types from the library's own header. */
#ifndef MINIMO_BASE_DYNAMIC_H
#define MINIMO_BASE_DYNAMIC_H

#include "base/sonames.h"

#include <stdbool.h>

#define DYNAMIC_MEMBER(name) __typeof__(name) *name;
#define DYNAMIC_NAME(name) #name,

typedef struct {
    const char *file;         /* its soname */
    const char *const *names; /* ends with NULL */
} DynamicLibrary;

/* The two parts of a message. */
typedef struct {
    char text[512];
    char hint[128];
} DynamicFailure;

/* Fills in `table`, a struct of one pointer for each name, in their order. The library stays for
 * the life of the process, and loading it again is cheap. */
bool dynamic_load(const DynamicLibrary *library, void *table, DynamicFailure *failure);

#endif
