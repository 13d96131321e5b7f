/* Each construct of the ir, on both engines, against values worked out by hand. */
#include "workbench.h"

#include "codegen/machine/machine.h"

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
    run->machine->iteration_limit = 1000000;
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
    ExprId x = LOCAL("x", REAL, 0), y = LOCAL("y", REAL, 0);
    ExprId z = LOCAL("z", REAL, 1), i = LOCAL("i", INTEGER, 0);
    FunctionId noisy = define(ir, "noisy", LIST(x), LIST(y, z), (StatementList){0});
    ir_function(ir, noisy)->body =
        BODY(insist(EXPR_FALSE, expr_string(ir, "called"), EXPR_FALSE), ASSIGN(y, SUM(x, EXPR_ONE)),
             ASSIGN(z, expr_tabulate(ir, i, INT(20), MUL(i, x))));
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
        ExprId x = VARIABLE("x"), y = VARIABLE("y");
        StatementList body = BODY(ASSIGN(x, REAL(cases[i].x)), ASSIGN(y, REAL(cases[i].y)),
                                  ASSIGN(x, expr_builtin(ir, cases[i].builtin, (ExprId[]){x, y})));
        ck_assert_double_eq(value_after(ir, x, body), cases[i].expected);
    }
}
END_TEST

START_TEST(small_powers_need_no_call)
{
    for (int halves = -16; halves <= 16; halves++) {
        Ir *ir = ir_new(unit_arena());
        ExprId x = VARIABLE("x");
        ExprId power = OP(POWER, x, REAL(halves / 2.0));
        const Run *run = run_both(ir, BODY(ASSIGN(x, REAL(4)), ASSIGN(x, power)));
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
    ExprId x = VARIABLE("x"), y = VARIABLE("y"), i = LOCAL("i", INTEGER, 0);
    ExprId is_safe = OP(GREATER, x, EXPR_ZERO);
    ExprId inverse = DIV(EXPR_ONE, x);
    ExprId is_small = OP(AND, is_safe, OP(LESS, inverse, EXPR_ONE));
    ExprId step = expr_if(ir, is_small, EXPR_ZERO, expr_if(ir, is_safe, inverse, i));
    StatementList body = BODY(for_up_to(i, INT(4), BODY(ASSIGN(y, SUM(y, step)))),
                              for_up_to(i, OP(INTEGER, x), BODY(ASSIGN(y, inverse))));
    ck_assert_double_eq(value_after(ir, y, body), 10);
}
END_TEST

START_TEST(strings_are_made_at_run_time)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x");
    ExprId number = OP(FORMAT, x, expr_string(ir, ".2f"));
    ExprId message = OP(CONCATENATE, expr_string(ir, "x is "), number);
    ck_assert_str_eq(complaint_of(ir, BODY(insist(EXPR_FALSE, message, EXPR_TRUE))),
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
        ExprId y = VARIABLE("y"), i = LOCAL("i", INTEGER, 0), s = LOCAL("s", INTEGER, 0);
        ExprId step = INT(range[1]);
        ExprId appended = SUM(MUL(y, REAL(10)), i);
        StatementList body =
            BODY(ASSIGN(s, step), for_each(i, INT(range[0]), k % 2 ? s : step, INT(range[2]),
                                           BODY(ASSIGN(y, appended), ASSIGN(s, EXPR_ZERO))));
        ck_assert_double_eq(value_after(ir, y, body), range[3]);
    }
}
END_TEST

START_TEST(break_and_return_leave)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y");
    Statement count = ASSIGN(y, SUM(y, EXPR_ONE));
    ExprId is_third = OP(EQUAL, y, REAL(3));
    Statement stop = if_then(is_third, BODY({.kind = STATEMENT_BREAK}));
    StatementList body =
        BODY(while_true(EXPR_TRUE, BODY(count, stop)), count, {.kind = STATEMENT_RETURN}, count);
    ck_assert_double_eq(value_after(ir, y, body), 4);
}
END_TEST

START_TEST(proven_subscripts_are_not_checked)
{
    Ir *ir = ir_new(unit_arena());
    ExprId a = MATRIX("a", 3, 10);
    ExprId i = LOCAL("i", INTEGER, 0), j = LOCAL("j", INTEGER, 0);
    ExprId row = AT(a, i);
    ExprId before = AT(row, expr_subtract(ir, j, EXPR_ONE));
    Statement along =
        for_each(j, INT(2), EXPR_ONE, INT(10), BODY(ASSIGN(AT(row, j), SUM(before, i))));
    const Run *run = run_both(ir, BODY(for_up_to(i, INT(3), BODY(along))));
    ck_assert_double_eq(value_in(run, ir, AT(AT(a, INT(3)), INT(10))), 27);

    Text listing = {.arena = unit_arena()};
    program_print(&listing, run->program);
    ck_assert_ptr_nonnull(strstr(text_string(&listing), "STORE"));
    ck_assert_ptr_null(strstr(text_string(&listing), "CHECK"));
}
END_TEST

START_TEST(only_an_empty_reduction_gives_its_identity)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), i = LOCAL("i", INTEGER, 0), n = LOCAL("n", INTEGER, 0);
    Statement least = ASSIGN(y, expr_reduce(ir, REDUCE_MIN, i, n, SUM(i, INT(1e10))));
    ck_assert_double_eq(value_after(ir, y, BODY(ASSIGN(n, INT(3)), least)), 1e10 + 1);
    ck_assert_double_eq(value_after(ir, y, BODY(least)), INT32_MAX);
}
END_TEST

/* Arrays */

START_TEST(a_growing_array_takes_flat_memory)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), x = LOCAL("x", REAL, 1);
    ExprId i = LOCAL("i", INTEGER, 0), k = LOCAL("k", INTEGER, 0);
    ExprId size = expr_size(ir, x, 0);
    ExprId item = expr_if(ir, OP(LESS_EQUAL, i, size), AT(x, i), k);
    Statement grow = ASSIGN(x, expr_tabulate(ir, i, SUM(size, EXPR_ONE), item));
    const Run *run = run_both(ir, BODY(for_up_to(k, INT(1000), BODY(grow)),
                                       ASSIGN(y, expr_reduce(ir, REDUCE_SUM, i, size, AT(x, i)))));
    ck_assert_double_eq(value_in(run, ir, y), 500500);
    ck_assert_uint_le(run->machine->state->pool.total, 5000);
}
END_TEST

START_TEST(a_value_is_complete_before_its_target_changes)
{
    Ir *ir = ir_new(unit_arena());
    ExprId v = VECTOR("v", 20), i = LOCAL("i", INTEGER, 0);
    ExprId count = INT(20);
    ExprId mirrored = AT(v, expr_subtract(ir, INT(21), i));
    StatementList body = BODY(ASSIGN(v, expr_tabulate(ir, i, count, i)),
                              ASSIGN(v, expr_tabulate(ir, i, count, mirrored)));
    ck_assert_double_eq(value_after(ir, AT(v, INT(20)), body), 1);
}
END_TEST

START_TEST(an_empty_array_keeps_its_other_sizes)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), a = LOCAL("a", REAL, 2);
    ExprId i = LOCAL("i", INTEGER, 0), j = LOCAL("j", INTEGER, 0);
    ExprId rows = LOCAL("rows", INTEGER, 0), columns = LOCAL("columns", INTEGER, 0);
    ExprId table = expr_tabulate(ir, i, rows, expr_tabulate(ir, j, columns, SUM(i, j)));
    StatementList body = BODY(ASSIGN(columns, INT(7)), ASSIGN(a, table),
                              ASSIGN(y, SUM(expr_size(ir, a, 0), expr_size(ir, a, 1))));
    ck_assert_double_eq(value_after(ir, y, body), 7);
}
END_TEST

START_TEST(an_empty_array_takes_its_sizes_from_its_items)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), a = LOCAL("a", REAL, 3), b = LOCAL("b", REAL, 2);
    ExprId i = LOCAL("i", INTEGER, 0), none = LOCAL("none", INTEGER, 0);
    ExprId pair = ARRAY(AT(b, i), AT(b, none));
    StatementList body =
        BODY(ASSIGN(b, MATRIX("m", 4, 5)), ASSIGN(a, expr_tabulate(ir, i, none, pair)),
             ASSIGN(y, MUL(expr_size(ir, a, 1), expr_size(ir, a, 2))));
    ck_assert_double_eq(value_after(ir, y, body), 2 * 5);
}
END_TEST

/* Calls */

START_TEST(an_output_must_have_the_sizes_stated_for_it)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), a = LOCAL("a", REAL, 1);
    ExprId call = expr_call(ir, noisy_function(ir), IDS(REAL(2)));
    StatementList fitting = BODY(ASSIGN(y, AT(expr_output(ir, call, 1, IDS(INT(20))), INT(20))));
    ck_assert_double_eq(value_after(ir, y, fitting), 40);
    const Run *run = run_both(ir, BODY(ASSIGN(a, expr_output(ir, call, 1, IDS(INT(21))))));
    ck_assert(!run->succeeded && run->machine->fault.kind == FAULT_SHAPE);
}
END_TEST

static Statement call_of(const External *external)
{
    return (Statement){.kind = STATEMENT_EXTERNAL, .external = external};
}

START_TEST(c_is_called_and_writes_back)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), part = LOCAL("part", REAL, 0), whole = LOCAL("whole", REAL, 1);
    ExternalArgument arguments[] = {{.values = LIST(REAL(3.25))},
                                    {.values = LIST(whole), .is_written = true}};
    External split = {
        .symbol = "modf", .arguments = {arguments, 2, 2}, .result.values = LIST(part)};
    Statement combine = ASSIGN(y, DIV(AT(whole, EXPR_ONE), SUM(part, EXPR_ONE)));
    StatementList body = BODY(ASSIGN(whole, ARRAY(REAL(0))), combine, call_of(&split), combine);
    ck_assert_double_eq(value_after(ir, y, body), 3 / 1.25);
}
END_TEST

START_TEST(c_may_warn_and_fail)
{
    Ir *ir = ir_new(unit_arena());
    ExternalArgument message = {.values = LIST(expr_string(ir, "no table"))};
    External warning = {.symbol = "ModelicaWarning", .arguments = {&message, 1, 1}};
    External error = {.symbol = "ModelicaError", .arguments = {&message, 1, 1}};
    ck_assert_uint_eq(run_both(ir, BODY(call_of(&warning)))->warned, 1);
    ck_assert_str_eq(complaint_of(ir, BODY(call_of(&error))),
                     "an external function failed at time 2: no table");
}
END_TEST

START_TEST(a_missing_c_function_is_reported)
{
    Ir *ir = ir_new(unit_arena());
    Diags diags = {.arena = unit_arena()};
    External missing = {.symbol = "no_such_function"};
    FunctionId entry = entry_of(ir, BODY(call_of(&missing)));
    ck_assert_ptr_null(codegen_compile(unit_arena(), ir, LIST(entry), ENGINE_VM, &diags));
    ck_assert_uint_eq(diags.errors, 1);
}
END_TEST

START_TEST(a_call_is_made_once_while_its_arguments_last)
{
    Ir *ir = ir_new(unit_arena());
    ExprId v = VECTOR("v", 3), y = VARIABLE("y");
    ExprId call = expr_call(ir, noisy_function(ir), (ExprId[]){AT(v, INT(1))});
    ExprId scalar = expr_output(ir, call, 0, NULL), array = expr_output(ir, call, 1, NULL);
    const Run *run =
        run_both(ir, BODY(ASSIGN(AT(v, INT(2)), scalar), ASSIGN(AT(v, INT(3)), AT(array, INT(4))),
                          ASSIGN(AT(v, INT(1)), scalar), ASSIGN(y, AT(array, INT(4)))));
    ck_assert_double_eq(value_in(run, ir, y), 4);
    ck_assert_uint_eq(run->warned, 2);
}
END_TEST

START_TEST(an_invariant_call_leaves_its_loop)
{
    for (int skipped = 0; skipped <= 20; skipped += 10) {
        Ir *ir = ir_new(unit_arena());
        ExprId x = VARIABLE("x"), y = VARIABLE("y"), i = LOCAL("i", INTEGER, 0);
        ExprId array = expr_output(ir, expr_call(ir, noisy_function(ir), &x), 1, NULL);
        ExprId term = AT(array, i);
        if (skipped > 0)
            term = expr_if(ir, OP(GREATER, i, INT(skipped)), term, EXPR_ZERO);
        const Run *run = run_both(
            ir, BODY(ASSIGN(x, REAL(2)), ASSIGN(y, expr_reduce(ir, REDUCE_SUM, i, INT(20), term))));
        ck_assert_double_eq(value_in(run, ir, y), 20 * 21 - skipped * (skipped + 1));
        ck_assert_uint_eq(run->warned, skipped < 20);
    }
}
END_TEST

START_TEST(an_impure_call_is_made_at_each_mention)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y"), out = LOCAL("out", REAL, 0);
    FunctionId draw = define(ir, "draw", (ExprList){0}, LIST(out), (StatementList){0});
    ir_function(ir, draw)->is_impure = true;
    ir_function(ir, draw)->body = BODY(ASSIGN(out, service(ir, SERVICE_COUNT, EXPR_ONE)));
    ExprId twice = MUL(REAL(2), CALL(draw, EXPR_NONE));
    ck_assert_uint_eq(run_both(ir, BODY(ASSIGN(y, SUM(twice, twice))))->served, 2);
}
END_TEST

static ExprId count_down(Ir *ir, double from)
{
    ExprId n = LOCAL("n", INTEGER, 0), steps = LOCAL("steps", INTEGER, 0);
    FunctionId function = define(ir, "countDown", LIST(n), LIST(steps), (StatementList){0});
    ExprId rest = CALL(function, expr_subtract(ir, n, INT(2)));
    ir_function(ir, function)->body =
        BODY(ASSIGN(steps, expr_if(ir, OP(EQUAL, n, EXPR_ZERO), EXPR_ZERO, SUM(EXPR_ONE, rest))));
    return CALL(function, INT(from));
}

START_TEST(recursion_goes_deep_but_ends)
{
    Ir *ir = ir_new(unit_arena());
    ExprId y = VARIABLE("y");
    ck_assert_double_eq(value_after(ir, y, BODY(ASSIGN(y, count_down(ir, 80000)))), 40000);
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(y, count_down(ir, 5)))),
                     "calls of 'countDown' are nested more than 50000 deep at time 2");
}
END_TEST

START_TEST(a_service_may_run_the_machine)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y");
    ExprId next = SUM(x, EXPR_ONE);
    FunctionId count = entry_of(ir, BODY(ASSIGN(x, next)));
    Statement ask = statement_effect((Span){0}, service(ir, SERVICE_RUN, REAL(count)));
    ck_assert_double_eq(value_after(ir, y, BODY(ASSIGN(y, next), ask, ask, ASSIGN(y, next))), 3);

    FunctionId fail = entry_of(ir, BODY(ASSIGN(y, DIV(y, x))));
    const Run *run = run_both(ir, BODY(ASSIGN(y, service(ir, SERVICE_RUN, REAL(fail)))));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_DOMAIN);
    ck_assert(machine_run(run->machine, run->program, count));

    run = run_both(ir, BODY(ASSIGN(y, service(ir, SERVICE_REFUSE, x))));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_SERVICE);
}
END_TEST

/* Faults */

START_TEST(faults_speak_in_the_modellers_names)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), v = VECTOR("v", 3), n = LOCAL("n", INTEGER, 0);
    ExprId i = LOCAL("i", INTEGER, 0);
    Statement negative = ASSIGN(x, REAL(-2));
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(x, DIV(REAL(12), x)))),
                     "division by zero at time 2: 12 / x, where x is 0");
    ck_assert_str_eq(complaint_of(ir, BODY(negative, ASSIGN(x, OP(SQRT, x)))),
                     "the square root of a negative number at time 2: sqrt(x), where x is -2");
    ExprId power = OP(POWER, x, REAL(1.5));
    ck_assert_str_eq(complaint_of(ir, BODY(negative, ASSIGN(x, power))),
                     "a power without a real value at time 2: x^1.5, where x is -2");
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(x, AT(v, n)))),
                     "a subscript is out of range at time 2: v[n], where n is 0 and the size is 3");
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(v, expr_tabulate(ir, i, n, x)))),
                     "the sizes of two arrays differ at time 2: v must have size 3, not 0");
    ck_assert_str_eq(complaint_of(ir, BODY(for_each(i, n, n, n, BODY(negative)))),
                     "the step of this loop's range is zero at time 2");
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(x, OP(POWER, x, REAL(-2))))),
                     "a power without a real value at time 2: x^(-2), where x is 0");
    ExprId huge = expr_tabulate(ir, i, INT(1e12), x);
    ck_assert_str_eq(complaint_of(ir, BODY(ASSIGN(LOCAL("a", REAL, 1), huge))),
                     "there is not enough memory for the arrays here at time 2");
}
END_TEST

START_TEST(an_endless_loop_can_be_stopped)
{
    Ir *ir = ir_new(unit_arena());
    const Run *run = run_both(ir, BODY(while_true(EXPR_TRUE, (StatementList){0})));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_ITERATION_LIMIT);

    atomic_bool interrupt = true;
    run->machine->iteration_limit = 0;
    run->machine->interrupt = &interrupt;
    ck_assert(!machine_run(run->machine, run->program, ir->functions.count - 1));
    ck_assert_int_eq(run->machine->fault.kind, FAULT_INTERRUPT);
}
END_TEST

/* Sizes */

START_TEST(sharing_across_branches_stays_linear)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y");
    ExprId low = OP(LESS, x, EXPR_ONE);
    ExprId high = OP(GREATER, x, REAL(-1));
    ExprId doubled = DIV(EXPR_ONE, SUM(x, EXPR_ONE));
    for (int level = 0; level < 100; level++)
        doubled = SUM(expr_if(ir, low, doubled, x), expr_if(ir, high, doubled, y));
    ck_assert_double_eq(value_after(ir, y, BODY(ASSIGN(y, doubled))), 0x1p100);
}
END_TEST

START_TEST(a_long_chain_of_operations_fits)
{
    Ir *ir = ir_new(unit_arena());
    ExprId x = VARIABLE("x"), y = VARIABLE("y"), i = LOCAL("i", INTEGER, 0);
    ExprId chain = i;
    for (int link = 0; link < 100000; link++)
        chain = OP(MAX, SUM(chain, EXPR_ONE), x);
    StatementList body = BODY(for_up_to(i, INT(2), BODY(ASSIGN(y, chain))));
    ck_assert_double_eq(value_after(ir, y, body), 100002);
}
END_TEST

START_TEST(long_functions_fit)
{
    const uint32_t count = 100000;
    Ir *ir = ir_new(unit_arena());
    ExprId v = VECTOR("v", count), y = VARIABLE("y");
    StatementList body = {0};
    ExprId *elements = ARENA_ARRAY(unit_arena(), ExprId, count);
    for (uint32_t i = 0; i < count; i++) {
        elements[count - 1 - i] = AT(v, INT(i + 1));
        ExprId next = SUM(i ? elements[count - i] : y, EXPR_ONE);
        VEC_PUSH(ir->arena, body, ASSIGN(elements[count - 1 - i], next));
    }
    VEC_PUSH(ir->arena, body, ASSIGN(v, expr_array(ir, elements, count)));
    VEC_PUSH(ir->arena, body, ASSIGN(y, expr_sum(ir, elements, count)));
    const Run *run = run_both(ir, body);
    ck_assert_double_eq(value_in(run, ir, AT(v, INT(1))), count);
    ck_assert_double_eq(value_in(run, ir, y), count * (count + 1.0) / 2);
}
END_TEST

/* The evaluator */

START_TEST(the_evaluator_gives_literals)
{
    Ir *ir = ir_new(unit_arena());
    Diags diags = {.arena = unit_arena()};
    Evaluator *evaluator = evaluator_new(unit_arena(), ir, &diags);
    ExprId three = count_down(ir, 6), i = LOCAL("i", INTEGER, 0), j = LOCAL("j", INTEGER, 0);
    ExprId row = expr_tabulate(ir, j, three, MUL(i, j));

    ExprId table = evaluator_run(evaluator, expr_tabulate(ir, i, three, row), (Span){0});
    ck_assert(expr_is(ir, AT(AT(table, INT(2)), INT(3)), 6));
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
    ExprId out = LOCAL("out", INTEGER, 0);
    FunctionId late = define(ir, "late", (ExprList){0}, LIST(out), (StatementList){0});
    ExprId call = CALL(late, EXPR_NONE);
    evaluator_run(evaluator, call, (Span){0});
    ir_function(ir, late)->body = BODY(ASSIGN(out, INT(5)));
    ck_assert(expr_is(ir, evaluator_run(evaluator, call, (Span){0}), 5));
}
END_TEST

UNIT_SUITE("codegen", builtins_give_their_values, small_powers_need_no_call,
           a_branch_not_taken_is_not_evaluated, strings_are_made_at_run_time,
           loops_count_either_way, break_and_return_leave, proven_subscripts_are_not_checked,
           only_an_empty_reduction_gives_its_identity, a_growing_array_takes_flat_memory,
           a_value_is_complete_before_its_target_changes, an_empty_array_keeps_its_other_sizes,
           an_empty_array_takes_its_sizes_from_its_items,
           an_output_must_have_the_sizes_stated_for_it, c_is_called_and_writes_back,
           c_may_warn_and_fail, a_missing_c_function_is_reported,
           a_call_is_made_once_while_its_arguments_last, an_invariant_call_leaves_its_loop,
           an_impure_call_is_made_at_each_mention, recursion_goes_deep_but_ends,
           a_service_may_run_the_machine, faults_speak_in_the_modellers_names,
           an_endless_loop_can_be_stopped, sharing_across_branches_stays_linear,
           a_long_chain_of_operations_fits, long_functions_fit, the_evaluator_gives_literals,
           the_evaluator_sees_a_body_that_comes_later)
