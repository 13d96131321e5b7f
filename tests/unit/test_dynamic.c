#include "base/dynamic.h"
#include "unit.h"

#include <math.h>
#include <string.h>

#define MATH_FUNCTIONS(X) X(cbrt) X(hypot)

typedef struct {
    MATH_FUNCTIONS(DYNAMIC_MEMBER)
} Math;

static const char *const names[] = {MATH_FUNCTIONS(DYNAMIC_NAME) NULL};

START_TEST(a_table_is_filled_in_order)
{
    Math math;
    DynamicFailure failure;
    ck_assert(dynamic_load(&(DynamicLibrary){"libm.so.6", names}, &math, &failure));
    ck_assert_double_eq(math.cbrt(8), 2);
    ck_assert_double_eq(math.hypot(3, 4), 5);
}
END_TEST

START_TEST(a_missing_library_names_its_package)
{
    Math math;
    DynamicFailure failure;
    ck_assert(!dynamic_load(&(DynamicLibrary){"libnone.so.9", names}, &math, &failure));
    ck_assert_ptr_nonnull(strstr(failure.text, "libnone.so.9"));
    ck_assert_ptr_nonnull(strstr(failure.hint, "apt install libnone9"));
}
END_TEST

START_TEST(a_missing_function_is_named)
{
    static const char *const wanted[] = {"cbrt", "no_such_function", NULL};
    Math math;
    DynamicFailure failure;
    ck_assert(!dynamic_load(&(DynamicLibrary){"libm.so.6", wanted}, &math, &failure));
    ck_assert_ptr_nonnull(strstr(failure.text, "no_such_function"));
}
END_TEST

UNIT_SUITE("dynamic", a_table_is_filled_in_order, a_missing_library_names_its_package,
           a_missing_function_is_named)
