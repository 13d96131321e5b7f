/* scarcity.h: makes one allocation fail, in a program that is linked with scarcity.c and with the
 * SCARCITY_FLAGS of local.mk. minimo's own code knows nothing of it. */
#ifndef MINIMO_TESTS_SCARCITY_H
#define MINIMO_TESTS_SCARCITY_H

#include <stddef.h>

/* An arena takes its memory in chunks, so few of its allocations ever reach the system. */
typedef enum {
    SUPPLY_ARENA,
    SUPPLY_SYSTEM /* malloc, calloc and realloc, from whatever library; and minimo's mmap */
} Supply;

/* Counts that supply's allocations from now on, and refuses number `nth`. The first is 1. */
void scarcity_begin(Supply supply, size_t nth);

/* Returns how many were asked for. */
size_t scarcity_end(void);

#endif
