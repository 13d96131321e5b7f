/* unit.h: what every suite of unit tests shares. A suite is one file that defines unit_suite. */
#ifndef MINIMO_TESTS_UNIT_H
#define MINIMO_TESTS_UNIT_H

#include "base/base.h"

#include <check.h>

Suite *unit_suite(void);

/* A suite of the given tests, which end with NULL. */
Suite *unit_suite_of(const char *name, const TTest *const tests[]);

#define UNIT_SUITE(name, ...)                             \
    Suite *unit_suite(void)                               \
    {                                                     \
        const TTest *const tests[] = {__VA_ARGS__, NULL}; \
        return unit_suite_of(name, tests);                \
    }

/* An arena that lives as long as the test in progress. */
Arena *unit_arena(void);

#endif
