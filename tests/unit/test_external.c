/* Calls into tests/external/probe.c, whose library is built beside this program. */
#include "external/external.h"
#include "shorthand.h"

#include <errno.h>
#include <libgen.h>

#define ARGUMENT(type, rank) ((ExternalArgument){.values = LIST(LOCAL("a", type, rank))})
#define FLAGGED(type, rank, flag) \
    ((ExternalArgument){.values = LIST(LOCAL("a", type, rank)), .flag = true})
#define SCALAR(number) ((ExternalValue){(double[]){number}, NULL})
#define TEXT(string) SCALAR(name_of(ir->strings, string)->id)
#define PROBE(symbol, result, ...)                                      \
    declare(symbol, "probe", result, (ExternalArgument[]){__VA_ARGS__}, \
            COUNT_OF(((ExternalArgument[]){__VA_ARGS__})))

typedef struct {
    ExternalCaller caller;
    const char *warning;
} Listener;

static void hear(ExternalCaller *caller, bool is_warning, const char *message)
{
    if (is_warning)
        ((Listener *)caller)->warning = name_of(caller->strings, message)->text;
}

static External declare(const char *symbol, const char *library, ExternalArgument result,
                        const ExternalArgument *arguments, size_t count)
{
    External external = {.symbol = symbol, .result = result};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(unit_arena(), external.arguments, arguments[i]);
    if (library)
        VEC_PUSH(unit_arena(), external.libraries, library);
    VEC_PUSH(unit_arena(), external.folders,
             dirname(text_format(unit_arena(), "%s", program_invocation_name)));
    return external;
}

static Listener call(Ir *ir, External external, const ExternalValue *values)
{
    Diags diags = {.arena = unit_arena()};
    const ExternalCall *prepared =
        external_prepare(&(ExternalLinker){unit_arena(), ir, NULL}, &external, (Span){0}, &diags);
    ck_assert_msg(prepared, "%s", diags.list.items[0].text);
    Listener listener = {
        .caller = {.scratch = arena_new(unit_arena()), .strings = ir->strings, .tell = hear}};
    bool succeeded = external_call(prepared, &listener.caller, values);
    ck_assert(succeeded == !listener.caller.error);
    return listener;
}

static Diagnostic refusal(Ir *ir, External external)
{
    Diags diags = {.arena = unit_arena()};
    ck_assert_ptr_null(
        external_prepare(&(ExternalLinker){unit_arena(), ir, NULL}, &external, (Span){0}, &diags));
    return diags.list.items[0];
}

START_TEST(the_math_library_needs_no_annotation)
{
    Ir *ir = ir_new(unit_arena());
    ExternalValue values[] = {SCALAR(81), SCALAR(0)};
    ExternalArgument real = ARGUMENT(REAL, 0);
    call(ir, declare("sqrt", NULL, real, &real, 1), values);
    ck_assert_double_eq(*values[1].elements, 9);
}

START_TEST(scalars_go_both_ways)
{
    Ir *ir = ir_new(unit_arena());
    External mixed =
        PROBE("probe_mixed", ARGUMENT(REAL, 0), ARGUMENT(INTEGER, 0), ARGUMENT(REAL, 0),
              ARGUMENT(BOOLEAN, 0), ARGUMENT(STRING, 0), FLAGGED(INTEGER, 0, is_written));
    ExternalValue values[] = {SCALAR(-3), SCALAR(1.5), SCALAR(1), TEXT("A"), SCALAR(0), SCALAR(0)};
    call(ir, mixed, values);
    ck_assert_double_eq(*values[4].elements, 65);
    ck_assert_double_eq(*values[5].elements, 4.5);
    *values[0].elements = 3e9;
    ck_assert_str_eq(call(ir, mixed, values).caller.error,
                     "3000000000 is too large for an int of 'probe_mixed'");
}

START_TEST(c_has_arrays_by_rows)
{
    Ir *ir = ir_new(unit_arena());
    ExternalArgument size = FLAGGED(INTEGER, 0, is_size);
    double matrix[] = {1, 2, 3, 4, 5, 6}, out[] = {0, 0};
    call(ir,
         PROBE("probe_rows", (ExternalArgument){0}, ARGUMENT(REAL, 2), size, size,
               FLAGGED(INTEGER, 1, is_written)),
         (ExternalValue[]){{matrix, IDS(2, 3)}, SCALAR(2), SCALAR(3), {out, IDS(2)}});
    ck_assert_double_eq(out[0], 13);
    ck_assert_double_eq(out[1], 46);
}

START_TEST(fortran_has_them_by_columns)
{
    Ir *ir = ir_new(unit_arena());
    External external = PROBE("PROBE_FORTRAN", ARGUMENT(INTEGER, 0), ARGUMENT(STRING, 0),
                              FLAGGED(INTEGER, 0, is_size), FLAGGED(REAL, 2, is_written));
    external.is_fortran = true;
    double matrix[] = {10, 20, 30, 40, 50, 60}, length = 0;
    call(ir, external,
         (ExternalValue[]){TEXT("General"), SCALAR(6), {matrix, IDS(2, 3)}, {&length, NULL}});
    const double expected[] = {10, 22, 34, 41, 53, 65};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_double_eq(matrix[i], expected[i]);
    ck_assert_double_eq(length, 7);
}

START_TEST(records_are_padded_as_structs)
{
    Ir *ir = ir_new(unit_arena());
    ExternalArgument record = {
        .values = LIST(LOCAL("a", INTEGER, 0), LOCAL("b", INTEGER, 0), LOCAL("c", REAL, 0)),
        .is_record = true};
    VEC_PUSH(unit_arena(), record.nested, (FieldRange){1, 2});
    ExternalValue values[] = {SCALAR(1), SCALAR(2), SCALAR(3.5), SCALAR(0), SCALAR(0), SCALAR(0)};
    call(ir, PROBE("probe_record", record, record), values);
    ck_assert_double_eq(*values[3].elements, 2);
    ck_assert_double_eq(*values[4].elements, 1);
    ck_assert_double_eq(*values[5].elements, 7);
}

START_TEST(the_utilities_reach_the_caller)
{
    Ir *ir = ir_new(unit_arena());
    External greet = PROBE("probe_greet", ARGUMENT(STRING, 0), ARGUMENT(STRING, 0));
    ExternalValue values[] = {TEXT("100%"), SCALAR(0)};
    ck_assert_str_eq(call(ir, greet, values).warning, "100%");
    ck_assert_str_eq(name_by_id(ir->strings, (uint32_t)*values[1].elements)->text, "hello, 100%");
    values[0] = TEXT("");
    ck_assert_str_eq(call(ir, greet, values).caller.error, "no name among 1");
}

START_TEST(an_object_is_a_handle)
{
    Ir *ir = ir_new(unit_arena());
    ExternalArgument real = ARGUMENT(REAL, 0), object = ARGUMENT(OBJECT, 0);
    ExternalValue values[] = {SCALAR(2.5), SCALAR(0), SCALAR(0)};
    call(ir, PROBE("probe_open", object, real), values);
    call(ir, PROBE("probe_close", real, object), values + 1);
    ck_assert_double_eq(*values[2].elements, 2.5);
}

START_TEST(a_namesake_never_stands_in)
{
    Ir *ir = ir_new(unit_arena());
    ExternalArgument real = ARGUMENT(REAL, 0);
    Diagnostic missing = refusal(ir, declare("sqrt", "absent", real, &real, 1));
    ck_assert_int_eq(missing.kind, DIAG_WRONG_MODEL);
    ck_assert_ptr_nonnull(strstr(missing.text, "cannot load the library 'absent'"));
    ck_assert_str_eq(refusal(ir, PROBE("probe_absent", real, real)).text,
                     "the library 'probe' has no function 'probe_absent'");
}

UNIT_SUITE("external", the_math_library_needs_no_annotation, scalars_go_both_ways,
           c_has_arrays_by_rows, fortran_has_them_by_columns, records_are_padded_as_structs,
           the_utilities_reach_the_caller, an_object_is_a_handle, a_namesake_never_stands_in)
