#include "unit.h"

#include <stdlib.h>

enum {
    TIMEOUT_SECONDS = 60
};

static Arena *test_arena;

Arena *unit_arena(void)
{
    if (!test_arena)
        test_arena = arena_new_root();
    return test_arena;
}

static void free_test_arena(void)
{
    arena_free(test_arena);
    test_arena = NULL;
}

Suite *unit_suite_of(const char *name, const TTest *const tests[])
{
    TCase *all = tcase_create(name);
    tcase_set_timeout(all, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(all, NULL, free_test_arena);
    for (; *tests; tests++)
        tcase_add_test(all, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, all);
    return suite;
}

int main(void)
{
    SRunner *runner = srunner_create(unit_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
