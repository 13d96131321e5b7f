/* Each construct of the ir, on both engines, against values worked out by hand. */
#include "workbench.h"

#include "codegen/machine.h"

enum {
    SERVICE_COUNT, /* answers with its operand, and counts */
    SERVICE_RUN,   /* runs the function that its operand names */
    SERVICE_REFUSE
};

typedef struct {
    Host host;
    Machine *machine;
    const Program *program;
    bool succeeded;
    unsigned served, warned;
} Run;

static bool serve(Host *host, uint32_t service, const double *operands, double *result)
{
    Run *run = (Run *)host;
    run->served++;
    *result = operands[0];
    if (service == SERVICE_RUN)
        return machine_run(run->machine, run->program, (FunctionId)operands[0]);
    return service == SERVICE_COUNT;
}

static void warn(Host *host, Span span, const char *message)
{
    (void)span, (void)message;
    ((Run *)host)->warned++;
}

static Run *run_on(Engine engine, Ir *ir, FunctionId entry)
{
    Arena *arena = unit_arena();
    IndexList entries = {0};
    for (FunctionId id = 1; id < ir->functions.count; id++)
        if (ir_function(ir, id)->outputs.count == 0)
            VEC_PUSH(arena, entries, id);

    Run *run = ARENA_NEW(arena, Run);
    run->host = (Host){.serve = serve, .warn = warn};
    run->program = codegen_compile(arena, ir, entries, engine, &(Diags){.arena = arena});
    run->machine = machine_new(arena, ir->strings, &run->host);
    run->machine->values = ARENA_ARRAY(arena, double, ir->slot_count);
    run->machine->patience = 1000000;
    run->succeeded = machine_run(run->machine, run->program, entry);
    return run;
}

/* With every variable at zero. */
static const Run *run_both(Ir *ir, StatementList body)
{
    FunctionId entry = entry_of(ir, body);
    const Run *vm = run_on(ENGINE_VM, ir, entry);
    const Run *native = run_on(ENGINE_NATIVE, ir, entry);
    ck_assert(vm->succeeded == native->succeeded);
    ck_assert(vm->served == native->served && vm->warned == native->warned);
    ck_assert(vm->succeeded || same_fault(&vm->machine->fault, &native->machine->fault));
    ck_assert_mem_eq(vm->machine->values, native->machine->values, ir->slot_count * sizeof(double));
    return native;
}

static double value_in(const Run *run, const Ir *ir, ExprId access)
{
    ck_assert(run->succeeded);
    return run->machine->values[ir_expr_slot(ir, access)];
}

static double value_after(Ir *ir, ExprId access, StatementList body)
{
    return value_in(run_both(ir, body), ir, access);
}

static const char *complaint_of(Ir *ir, StatementList body)
{
    const Run *run = run_both(ir, body);
    ck_assert(!run->succeeded);
    Diags diags = {.arena = unit_arena()};
    fault_report(&run->machine->fault, ir, DIAG_RUN_FAILED, " at time 2", &diags);
    return diags.list.items[0].text;
}

static ExprId service(Ir *ir, uint32_t number, ExprId operand)
{
    return expr_service(ir, number, TYPE_REAL, &operand, 1);
}

/* (x + 1, {1 x, 2 x, ..., 20 x}). It warns, so that its calls can be counted. */
static FunctionId noisy_function(Ir *ir)
{
    ExprId x = ir_new_local(ir, "x", TYPE_REAL, 0), y = ir_new_local(ir, "y", TYPE_REAL, 0);
    ExprId z = ir_new_local(ir, "z", TYPE_REAL, 1), i = integer_local(ir, "i");
    FunctionId noisy = declare(ir, "noisy", EXPRS(ir, x), EXPRS(ir, y, z));
    ir_function(ir, noisy)->body =
        BLOCK(ir, insist(EXPR_FALSE, expr_string(ir, "called"), EXPR_FALSE),
              set(y, expr_add(ir, x, EXPR_ONE)),
              set(z, expr_tabulate(ir, i, expr_integer(ir, 20), expr_multiply(ir, i, x))));
    return noisy;
}

/* Scalars */

START_TEST(builtins_give_their_values)
{
    static const struct {
        Builtin builtin;
        double x, y, expected;
    } cases[] = {
        {BUILTIN_NEGATE, 2, 0, -2},   {BUILTIN_MULTIPLY, 2, 3, 6},
        {BUILTIN_DIVIDE, 3, 2, 1.5},  {BUILTIN_POWER, 2, 10, 1024},
        {BUILTIN_LESS, 2, 2, 0},      {BUILTIN_LESS_EQUAL, 2, 2, 1},
        {BUILTIN_GREATER, 3, 2, 1},   {BUILTIN_GREATER_EQUAL, NAN, 2, 0},
        {BUILTIN_EQUAL, NAN, NAN, 0}, {BUILTIN_NOT_EQUAL, NAN, NAN, 1},
        {BUILTIN_AND, 1, 0, 0},       {BUILTIN_OR, 0, 1, 1},
        {BUILTIN_NOT, 0, 0, 1},       {BUILTIN_ABS, -2, 0, 2},
        {BUILTIN_SIGN, -2, 0, -1},    {BUILTIN_MIN, 3, 2, 2},
        {BUILTIN_MAX, 3, 2, 3},       {BUILTIN_FLOOR, -1.5, 0, -2},
        {BUILTIN_DIV, -7, 2, -3},     {BUILTIN_MOD, -7, 2, 1},
        {BUILTIN_SQRT, 6.25, 0, 2.5}, {BUILTIN_LOG10, 1000, 0, 3},
        {BUILTIN_ATAN2, 0, -1, M_PI},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ir *ir = ir_new(unit_arena());
        ExprId x = real_variable(ir, "x"), y = real_variable(ir, "y");
        StatementList body =
            BLOCK(ir, set(x, expr_real(ir, cases[i].x)), set(y, expr_real(ir, cases[i].y)),
                  set(x, expr_builtin(ir, cases[i].builtin, (ExprId[]){x, y})));
        ck_assert_double_eq(value_after(ir, x, body), cases[i].expected);
    }
}
END_TEST

START_TEST(small_powers_need_no_call)
{
    for (int halves = -16; halves <= 16; halves++) {
        Ir *ir = ir_new(unit_arena());
        ExprId x = real_variable(ir, "x");
        ExprId power = expr_binary(ir, BUILTIN_POWER, x, expr_real(ir, halves / 2.0));
        const Run *run = run_both(ir, BLOCK(ir, set(x, expr_real(ir, 4)), set(x, power)));
        ck_assert_double_eq(value_in(run, ir, x), ldexp(1, halves));
        Text listing = {.arena = unit_arena()};
        program_print(&listing, run->program);
        ck_assert_ptr_null(strstr(text_string(&listing), "APPLY"));
    }
}
END_TEST

START_TEST(a_branch_not_taken_is_not_evaluated)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = real_variable(ir, "x"), y = real_variable(ir, "y"), i = integer_local(ir, "i");
    ExprId is_safe = expr_binary(ir, BUILTIN_GREATER, x, EXPR_ZERO);
    ExprId inverse = expr_divide(ir, EXPR_ONE, x);
    ExprId is_small =
        expr_binary(ir, BUILTIN_AND, is_safe, expr_binary(ir, BUILTIN_LESS, inverse, EXPR_ONE));
    ExprId step = expr_if(ir, is_small, EXPR_ZERO, expr_if(ir, is_safe, inverse, i));
    StatementList body =
        BLOCK(ir, for_up_to(i, expr_integer(ir, 4), BLOCK(ir, set(y, expr_add(ir, y, step)))),
              for_up_to(i, expr_unary(ir, BUILTIN_INTEGER, x), BLOCK(ir, set(y, inverse))));
    ck_assert_double_eq(value_after(ir, y, body), 10);
}
END_TEST

START_TEST(strings_are_made_at_run_time)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = real_variable(ir, "x");
    ExprId number = expr_binary(ir, BUILTIN_FORMAT, x, expr_string(ir, ".2f"));
    ExprId message = expr_binary(ir, BUILTIN_CONCATENATE, expr_string(ir, "x is "), number);
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, insist(EXPR_FALSE, message, EXPR_TRUE))),
                     "assertion failed at time 2: x is 0.00");
}
END_TEST

/* Loops */

START_TEST(loops_count_either_way)
{
    static const double cases[][4] = {
        {1, 1, 4, 1234}, {9, -3, 2, 963}, {2, 3, 7, 25}, {3, 1, 2, 0}, {2, -1, 3, 0}};
    for (size_t k = 0; k < 2 * COUNT_OF(cases); k++) {
        const double *range = cases[k / 2];
        Ir *ir = ir_new(unit_arena());
        ExprId y = real_variable(ir, "y"), i = integer_local(ir, "i"), s = integer_local(ir, "s");
        ExprId step = expr_integer(ir, range[1]);
        ExprId appended = expr_add(ir, expr_multiply(ir, y, expr_real(ir, 10)), i);
        StatementList body = BLOCK(ir, set(s, step),
                                   for_each(i, expr_integer(ir, range[0]), k % 2 ? s : step,
                                            expr_integer(ir, range[2]),
                                            BLOCK(ir, set(y, appended), set(s, EXPR_ZERO))));
        ck_assert_double_eq(value_after(ir, y, body), range[3]);
    }
}
END_TEST

START_TEST(break_and_return_leave)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = real_variable(ir, "y");
    Statement count = set(y, expr_add(ir, y, EXPR_ONE));
    ExprId is_third = expr_binary(ir, BUILTIN_EQUAL, y, expr_real(ir, 3));
    Statement stop = if_then(is_third, BLOCK(ir, {.kind = STATEMENT_BREAK}));
    StatementList body = BLOCK(ir, while_true(EXPR_TRUE, BLOCK(ir, count, stop)), count,
                               {.kind = STATEMENT_RETURN}, count);
    ck_assert_double_eq(value_after(ir, y, body), 4);
}
END_TEST

START_TEST(proven_subscripts_are_not_checked)
{
    Ir *ir = ir_new(unit_arena());
    ExprId a = shaped_variable(ir, "a", TYPE_REAL, 2, (uint32_t[]){3, 10});
    ExprId i = integer_local(ir, "i"), j = integer_local(ir, "j");
    ExprId row = expr_element(ir, a, i);
    ExprId before = expr_element(ir, row, expr_subtract(ir, j, EXPR_ONE));
    Statement along = for_each(j, expr_integer(ir, 2), EXPR_ONE, expr_integer(ir, 10),
                               BLOCK(ir, set(expr_element(ir, row, j), expr_add(ir, before, i))));
    const Run *run = run_both(ir, BLOCK(ir, for_up_to(i, expr_integer(ir, 3), BLOCK(ir, along))));
    ck_assert_double_eq(value_in(run, ir, element_at(ir, element_at(ir, a, 3), 10)), 27);

    Text listing = {.arena = unit_arena()};
    program_print(&listing, run->program);
    ck_assert_ptr_nonnull(strstr(text_string(&listing), "STORE"));
    ck_assert_ptr_null(strstr(text_string(&listing), "CHECK"));
}
END_TEST

/* Arrays */

START_TEST(a_growing_array_takes_flat_memory)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = real_variable(ir, "y"), x = ir_new_local(ir, "x", TYPE_REAL, 1);
    ExprId i = integer_local(ir, "i"), k = integer_local(ir, "k");
    ExprId size = expr_size(ir, x, 0);
    ExprId item =
        expr_if(ir, expr_binary(ir, BUILTIN_LESS_EQUAL, i, size), expr_element(ir, x, i), k);
    Statement grow = set(x, expr_tabulate(ir, i, expr_add(ir, size, EXPR_ONE), item));
    const Run *run =
        run_both(ir, BLOCK(ir, for_up_to(k, expr_integer(ir, 1000), BLOCK(ir, grow)),
                           set(y, expr_reduce(ir, REDUCE_SUM, i, size, expr_element(ir, x, i)))));
    ck_assert_double_eq(value_in(run, ir, y), 500500);
    ck_assert_uint_le(run->machine->state->pool.total, 5000);
}
END_TEST

START_TEST(a_value_is_complete_before_its_target_changes)
{
    Ir *ir = ir_new(unit_arena());
    ExprId v = vector_variable(ir, "v", 20), i = integer_local(ir, "i");
    ExprId count = expr_integer(ir, 20);
    ExprId mirrored = expr_element(ir, v, expr_subtract(ir, expr_integer(ir, 21), i));
    StatementList body = BLOCK(ir, set(v, expr_tabulate(ir, i, count, i)),
                               set(v, expr_tabulate(ir, i, count, mirrored)));
    ck_assert_double_eq(value_after(ir, element_at(ir, v, 20), body), 1);
}
END_TEST

START_TEST(an_empty_array_keeps_its_other_sizes)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = real_variable(ir, "y"), a = ir_new_local(ir, "a", TYPE_REAL, 2);
    ExprId i = integer_local(ir, "i"), j = integer_local(ir, "j");
    ExprId rows = integer_local(ir, "rows"), columns = integer_local(ir, "columns");
    ExprId table = expr_tabulate(ir, i, rows, expr_tabulate(ir, j, columns, expr_add(ir, i, j)));
    StatementList body = BLOCK(ir, set(columns, expr_integer(ir, 7)), set(a, table),
                               set(y, expr_add(ir, expr_size(ir, a, 0), expr_size(ir, a, 1))));
    ck_assert_double_eq(value_after(ir, y, body), 7);
}
END_TEST

/* Calls */

START_TEST(a_call_is_made_once_while_its_arguments_last)
{
    Ir *ir = ir_new(unit_arena());
    ExprId v = vector_variable(ir, "v", 3), y = real_variable(ir, "y");
    ExprId call = expr_call(ir, noisy_function(ir), (ExprId[]){element_at(ir, v, 1)});
    ExprId scalar = expr_output(ir, call, 0, NULL), array = expr_output(ir, call, 1, NULL);
    const Run *run =
        run_both(ir, BLOCK(ir, set(element_at(ir, v, 2), scalar),
                           set(element_at(ir, v, 3), element_at(ir, array, 4)),
                           set(element_at(ir, v, 1), scalar), set(y, element_at(ir, array, 4))));
    ck_assert_double_eq(value_in(run, ir, y), 4);
    ck_assert_uint_eq(run->warned, 2);
}
END_TEST

START_TEST(an_invariant_call_leaves_its_loop)
{
    for (int skipped = 0; skipped <= 20; skipped += 10) {
        Ir *ir = ir_new(unit_arena());
        ExprId x = real_variable(ir, "x"), y = real_variable(ir, "y"), i = integer_local(ir, "i");
        ExprId array = expr_output(ir, expr_call(ir, noisy_function(ir), &x), 1, NULL);
        ExprId term = expr_element(ir, array, i);
        if (skipped > 0)
            term = expr_if(ir, expr_binary(ir, BUILTIN_GREATER, i, expr_integer(ir, skipped)), term,
                           EXPR_ZERO);
        const Run *run =
            run_both(ir, BLOCK(ir, set(x, expr_real(ir, 2)),
                               set(y, expr_reduce(ir, REDUCE_SUM, i, expr_integer(ir, 20), term))));
        ck_assert_double_eq(value_in(run, ir, y), 20 * 21 - skipped * (skipped + 1));
        ck_assert_uint_eq(run->warned, skipped < 20);
    }
}
END_TEST

START_TEST(an_impure_call_is_made_at_each_mention)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = real_variable(ir, "y"), out = ir_new_local(ir, "out", TYPE_REAL, 0);
    FunctionId draw = declare(ir, "draw", (ExprList){0}, EXPRS(ir, out));
    ir_function(ir, draw)->is_impure = true;
    ir_function(ir, draw)->body = BLOCK(ir, set(out, service(ir, SERVICE_COUNT, EXPR_ONE)));
    ExprId twice = expr_multiply(ir, expr_real(ir, 2), result_of(ir, draw, (ExprList){0}));
    ck_assert_uint_eq(run_both(ir, BLOCK(ir, set(y, expr_add(ir, twice, twice))))->served, 2);
}
END_TEST

static ExprId count_down(Ir *ir, double from)
{
    ExprId n = integer_local(ir, "n"), steps = integer_local(ir, "steps");
    FunctionId function = declare(ir, "countDown", EXPRS(ir, n), EXPRS(ir, steps));
    ExprId rest = result_of(ir, function, EXPRS(ir, expr_subtract(ir, n, expr_integer(ir, 2))));
    ir_function(ir, function)->body =
        BLOCK(ir, set(steps, expr_if(ir, expr_binary(ir, BUILTIN_EQUAL, n, EXPR_ZERO), EXPR_ZERO,
                                     expr_add(ir, EXPR_ONE, rest))));
    return result_of(ir, function, EXPRS(ir, expr_integer(ir, from)));
}

START_TEST(recursion_goes_deep_but_ends)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = real_variable(ir, "y");
    ck_assert_double_eq(value_after(ir, y, BLOCK(ir, set(y, count_down(ir, 80000)))), 40000);
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, set(y, count_down(ir, 5)))),
                     "calls of 'countDown' are nested more than 50000 deep at time 2");
}
END_TEST

START_TEST(a_service_may_run_the_machine)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = real_variable(ir, "x"), y = real_variable(ir, "y");
    ExprId next = expr_add(ir, x, EXPR_ONE);
    FunctionId count = entry_of(ir, BLOCK(ir, set(x, next)));
    Statement ask = statement_effect((Span){0}, service(ir, SERVICE_RUN, expr_real(ir, count)));
    ck_assert_double_eq(value_after(ir, y, BLOCK(ir, set(y, next), ask, ask, set(y, next))), 3);

    FunctionId fail = entry_of(ir, BLOCK(ir, set(y, expr_divide(ir, y, x))));
    const Run *run = run_both(ir, BLOCK(ir, set(y, service(ir, SERVICE_RUN, expr_real(ir, fail)))));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_DOMAIN);
    ck_assert(machine_run(run->machine, run->program, count));

    run = run_both(ir, BLOCK(ir, set(y, service(ir, SERVICE_REFUSE, x))));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_SERVICE);
}
END_TEST

/* Faults */

START_TEST(faults_speak_in_the_modellers_names)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = real_variable(ir, "x"), v = vector_variable(ir, "v", 3), n = integer_local(ir, "n");
    ExprId i = integer_local(ir, "i");
    Statement negative = set(x, expr_real(ir, -2));
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, set(x, expr_divide(ir, expr_real(ir, 12), x)))),
                     "division by zero at time 2: 12 / x, where x is 0");
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, negative, set(x, expr_unary(ir, BUILTIN_SQRT, x)))),
                     "the square root of a negative number at time 2: sqrt(x), where x is -2");
    ExprId power = expr_binary(ir, BUILTIN_POWER, x, expr_real(ir, 1.5));
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, negative, set(x, power))),
                     "a power without a real value at time 2: x^1.5, where x is -2");
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, set(x, expr_element(ir, v, n)))),
                     "a subscript is out of range at time 2: v[n], where n is 0 and the size is 3");
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, set(v, expr_tabulate(ir, i, n, x)))),
                     "the sizes of two arrays differ at time 2: v must have size 3, not 0");
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, for_each(i, n, n, n, BLOCK(ir, negative)))),
                     "the step of this loop's range is zero at time 2");
    ExprId huge = expr_tabulate(ir, i, expr_integer(ir, 1e12), x);
    ck_assert_str_eq(complaint_of(ir, BLOCK(ir, set(ir_new_local(ir, "a", TYPE_REAL, 1), huge))),
                     "there is not enough memory for the arrays here at time 2");
}
END_TEST

START_TEST(an_endless_loop_can_be_stopped)
{
    Ir *ir = ir_new(unit_arena());
    const Run *run = run_both(ir, BLOCK(ir, while_true(EXPR_TRUE, (StatementList){0})));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_ENDLESS);

    atomic_bool interrupt = true;
    run->machine->patience = 0;
    run->machine->interrupt = &interrupt;
    ck_assert(!machine_run(run->machine, run->program, ir->functions.count - 1));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_INTERRUPT);
}
END_TEST

/* Sizes */

START_TEST(sharing_across_branches_stays_linear)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = real_variable(ir, "x"), y = real_variable(ir, "y");
    ExprId low = expr_binary(ir, BUILTIN_LESS, x, EXPR_ONE);
    ExprId high = expr_binary(ir, BUILTIN_GREATER, x, expr_real(ir, -1));
    ExprId doubled = expr_divide(ir, EXPR_ONE, expr_add(ir, x, EXPR_ONE));
    for (int level = 0; level < 100; level++)
        doubled = expr_add(ir, expr_if(ir, low, doubled, x), expr_if(ir, high, doubled, y));
    ck_assert_double_eq(value_after(ir, y, BLOCK(ir, set(y, doubled))), 0x1p100);
}
END_TEST

START_TEST(long_functions_fit)
{
    const uint32_t count = 100000;
    Ir *ir = ir_new(unit_arena());
    ExprId v = vector_variable(ir, "v", count), y = real_variable(ir, "y");
    StatementList body = {0};
    ExprId *elements = ARENA_ARRAY(unit_arena(), ExprId, count);
    for (uint32_t i = 0; i < count; i++) {
        elements[count - 1 - i] = element_at(ir, v, i + 1);
        ExprId next = expr_add(ir, i ? elements[count - i] : y, EXPR_ONE);
        VEC_PUSH(ir->arena, body, set(elements[count - 1 - i], next));
    }
    VEC_PUSH(ir->arena, body, set(v, expr_array(ir, elements, count)));
    VEC_PUSH(ir->arena, body, set(y, expr_sum(ir, elements, count)));
    const Run *run = run_both(ir, body);
    ck_assert_double_eq(value_in(run, ir, element_at(ir, v, 1)), count);
    ck_assert_double_eq(value_in(run, ir, y), count * (count + 1.0) / 2);
}
END_TEST

/* The evaluator */

START_TEST(the_evaluator_gives_literals)
{
    Ir *ir = ir_new(unit_arena());
    Diags diags = {.arena = unit_arena()};
    Evaluator *evaluator = evaluator_new(unit_arena(), ir, &diags);
    ExprId three = count_down(ir, 6), i = integer_local(ir, "i"), j = integer_local(ir, "j");
    ExprId row = expr_tabulate(ir, j, three, expr_multiply(ir, i, j));

    ExprId table = evaluator_run(evaluator, expr_tabulate(ir, i, three, row), (Span){0});
    ck_assert(expr_is(ir, element_at(ir, element_at(ir, table, 2), 3), 6));
    ExprId none = evaluator_run(evaluator, expr_tabulate(ir, i, count_down(ir, 0), row), (Span){0});
    ck_assert(expr_is(ir, expr_size(ir, none, 0), 0) && expr_is(ir, expr_size(ir, none, 1), 3));

    ck_assert_uint_eq(diags.errors, 0);
    ck_assert_uint_eq(evaluator_run(evaluator, count_down(ir, 1), (Span){0}), EXPR_NONE);
    ck_assert_uint_eq(diags.errors, 1);
}
END_TEST

START_TEST(the_evaluator_sees_a_body_that_comes_later)
{
    Ir *ir = ir_new(unit_arena());
    Evaluator *evaluator = evaluator_new(unit_arena(), ir, &(Diags){.arena = unit_arena()});
    ExprId out = integer_local(ir, "out");
    FunctionId late = declare(ir, "late", (ExprList){0}, EXPRS(ir, out));
    ExprId call = result_of(ir, late, (ExprList){0});
    evaluator_run(evaluator, call, (Span){0});
    ir_function(ir, late)->body = BLOCK(ir, set(out, expr_integer(ir, 5)));
    ck_assert(expr_is(ir, evaluator_run(evaluator, call, (Span){0}), 5));
}
END_TEST

UNIT_SUITE("codegen", builtins_give_their_values, small_powers_need_no_call,
           a_branch_not_taken_is_not_evaluated, strings_are_made_at_run_time,
           loops_count_either_way, break_and_return_leave, proven_subscripts_are_not_checked,
           a_growing_array_takes_flat_memory, a_value_is_complete_before_its_target_changes,
           an_empty_array_keeps_its_other_sizes, a_call_is_made_once_while_its_arguments_last,
           an_invariant_call_leaves_its_loop, an_impure_call_is_made_at_each_mention,
           recursion_goes_deep_but_ends, a_service_may_run_the_machine,
           faults_speak_in_the_modellers_names, an_endless_loop_can_be_stopped,
           sharing_across_branches_stays_linear, long_functions_fit, the_evaluator_gives_literals,
           the_evaluator_sees_a_body_that_comes_later)
