#include "scarcity.h"

#include "base/arena.h"
#include "export/export.h"

#include <cvode/cvode.h>
#include <dlfcn.h>
#include <errno.h>
#include <ida/ida.h>
#include <regex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* NOLINTBEGIN(*-reserved-identifier, cert-dcl*, *-non-const-global-variables, *-parameter-name) */

/* A sanitizer allocates before it is ready to check anything. */
#define UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))

static struct {
    bool is_on;
    Supply supply;
    size_t nth;
    atomic_size_t count;
} scarcity;

static _Thread_local bool is_spared; /* of the system's faults */

void scarcity_begin(Supply supply, size_t nth)
{
    scarcity.supply = supply;
    scarcity.nth = nth;
    scarcity.count = 0;
    is_spared = false;
    scarcity.is_on = true;
}

size_t scarcity_end(void)
{
    scarcity.is_on = false;
    return scarcity.count;
}

UNCHECKED static bool is_refused(Supply supply)
{
    if (!scarcity.is_on || scarcity.supply != supply || (supply == SUPPLY_SYSTEM && is_spared) ||
        ++scarcity.count != scarcity.nth)
        return false;
    errno = ENOMEM;
    return true;
}

/* A program's own malloc serves its shared libraries too. It passes on to a sanitizer's, if there
 * is one, and else to the C library's. */
#define INTERPOSE(name, parameters, arguments)                                                  \
    void *__libc_##name parameters;                                                             \
    __attribute__((weak)) void *__interceptor_##name parameters;                                \
    UNCHECKED void *name parameters                                                             \
    {                                                                                           \
        if (is_refused(SUPPLY_SYSTEM))                                                          \
            return NULL;                                                                        \
        return __interceptor_##name ? __interceptor_##name arguments : __libc_##name arguments; \
    }

INTERPOSE(malloc, (size_t size), (size))
INTERPOSE(calloc, (size_t count, size_t size), (count, size))
INTERPOSE(realloc, (void *memory, size_t size), (memory, size))

/* The linker sends calls of NAME to __wrap_NAME, and those of __real_NAME to NAME. */
__typeof__(mmap) __real_mmap, __wrap_mmap;
__typeof__(arena_alloc) __real_arena_alloc, __wrap_arena_alloc;
__typeof__(arena_copy) __real_arena_copy, __wrap_arena_copy;
__typeof__(arena_grow) __real_arena_grow, __wrap_arena_grow;

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return is_refused(SUPPLY_SYSTEM) ? MAP_FAILED
                                     : __real_mmap(address, size, protection, flags, file, offset);
}

static Arena *unless_refused(Arena *arena)
{
    if (is_refused(SUPPLY_ARENA))
        arena_exhausted(arena);
    return arena;
}

void *__wrap_arena_alloc(Arena *arena, size_t count, size_t size)
{
    return __real_arena_alloc(unless_refused(arena), count, size);
}

void *__wrap_arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    return __real_arena_copy(unless_refused(arena), items, count, size);
}

void *__wrap_arena_grow(Arena *arena, void *items, size_t old_count, size_t new_count, size_t size)
{
    return __real_arena_grow(unless_refused(arena), items, old_count, new_count, size);
}

#define SPARE(when, Result, name, parameters, arguments) \
    __typeof__(name) __real_##name, __wrap_##name;       \
    Result __wrap_##name parameters                      \
    {                                                    \
        bool was_spared = is_spared;                     \
        is_spared = was_spared || (when);                \
        Result result = __real_##name arguments;         \
        is_spared = was_spared;                          \
        return result;                                   \
    }

#define IS_SEVEN (SUNDIALS_VERSION_MAJOR >= 7)
#if !IS_SEVEN
typedef void *SUNComm;
#endif

/* glibc 2.36 frees twice. */
SPARE(true, int, regcomp, (regex_t * regex, const char *pattern, int flags),
      (regex, pattern, flags))

/* The Fortran runtime that LAPACK brings ends the process if it cannot start. */
SPARE(path != NULL && strstr(path, "lapack"), void *, dlopen, (const char *path, int mode),
      (path, mode))

/* libarchive ends the process if it cannot copy a name. */
SPARE(true, FmuFile, archive_pack, (Call * call, FmuFileList files), (call, files))

/* SUNDIALS itself crashes where some mallocs fail: version 6 on two in making a context, and
 * version 7, unless it was built with its checks, also in making a nonlinear solver or a log. */
SPARE(true, int, SUNContext_Create, (SUNComm comm, SUNContext *context), (comm, context))
SPARE(IS_SEVEN, int, SUNLogger_SetWarningFilename, (SUNLogger log, const char *path), (log, path))
SPARE(IS_SEVEN, int, CVodeInit, (void *memory, CVRhsFn f, double t, N_Vector y), (memory, f, t, y))
SPARE(IS_SEVEN, int, IDAInit, (void *memory, IDAResFn f, double t, N_Vector y, N_Vector rates),
      (memory, f, t, y, rates))

/* NOLINTEND(*-reserved-identifier, cert-dcl*, *-non-const-global-variables, *-parameter-name) */
