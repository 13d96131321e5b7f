/* Random programs, from fixed seeds, on the VM, as native code, and on a plain walk of the tree.
 * The engines must agree in every bit, fault and service. So must the walk, except that it may meet
 * another fault first, since the compiler moves work out of loops. */
#include "random_program.h"
#include "reference.h"

#include "ir/print.h"

#include <stdio.h>

enum {
    PROGRAM_COUNT = 3000
};

typedef struct {
    Host host;
    Machine *machine;
    bool succeeded;
    uint64_t trace; /* a hash of the services that stood as statements */
} Run;

static bool serve(Host *host, uint32_t service, const double *operands, double *result)
{
    Run *run = (Run *)host;
    *result = random_service(service, operands[0], run->machine->values, &run->trace);
    return true;
}

static const Program *compiled(Arena *arena, const Ir *ir, FunctionId entry, Engine engine)
{
    return codegen_compile(arena, ir, (IndexList){&entry, 1, 1}, engine, &(Diags){.arena = arena});
}

static const Run *run_on(Engine engine, Arena *arena, const RandomProgram *source)
{
    const Program *program = compiled(arena, source->ir, source->entry, engine);
    Run *run = ARENA_NEW(arena, Run);
    run->host.serve = serve;
    run->machine = machine_new(arena, source->ir->strings, &run->host);
    run->machine->values = ARENA_COPY(arena, double, source->values, source->ir->slot_count);
    run->succeeded = machine_run(run->machine, program, source->entry);
    return run;
}

static bool same_values(const Ir *ir, const double *a, const double *b)
{
    for (Slot slot = 0; slot < ir->slot_count; slot++)
        if (!same_bits(a[slot], b[slot]))
            return false;
    return true;
}

static bool engines_agree(const Ir *ir, const Run *a, const Run *b)
{
    return a->succeeded == b->succeeded && a->trace == b->trace &&
           same_values(ir, a->machine->values, b->machine->values) &&
           (a->succeeded || same_fault(&a->machine->fault, &b->machine->fault));
}

static bool walk_agrees(const Ir *ir, const Walk *walk, const Run *run)
{
    return walk->has_failed != run->succeeded && walk->trace == run->trace &&
           (walk->has_failed || same_values(ir, walk->values, run->machine->values));
}

static void require(bool holds, const char *what, uint64_t seed, const Ir *ir)
{
    if (holds)
        return;
    Text text = {.arena = unit_arena()};
    for (FunctionId id = 1; id < ir->functions.count; id++)
        print_function(&text, ir, id);
    fputs(text_string(&text), stderr);
    ck_abort_msg("%s, for seed %llu", what, (unsigned long long)seed);
}

START_TEST(random_programs_agree)
{
    unsigned failures = 0, like_faults = 0;
    for (uint64_t seed = 1; seed <= PROGRAM_COUNT; seed++) {
        Arena *arena = arena_new(unit_arena());
        RandomProgram source = random_program(arena, seed);
        const Ir *ir = source.ir;
        const Run *vm = run_on(ENGINE_VM, arena, &source);
        const Run *native = run_on(ENGINE_NATIVE, arena, &source);
        require(engines_agree(ir, vm, native), "the engines differ", seed, ir);

        Walk walk = {.arena = arena, .ir = ir, .values = source.values, .serve = random_service};
        walk_entry(&walk, source.entry);
        require(walk_agrees(ir, &walk, vm), "the walk differs", seed, ir);
        failures += walk.has_failed;
        like_faults += walk.has_failed && walk.fault == vm->machine->fault.kind &&
                       walk.culprit == vm->machine->fault.expr;
        arena_free(arena);
    }

    /* Both outcomes are common, and it is rare that a program has two faults to choose from. */
    ck_assert(failures > PROGRAM_COUNT / 10 && failures < PROGRAM_COUNT / 2);
    ck_assert_uint_ge(like_faults, failures * 9 / 10);
}
END_TEST

/* Loops over the items of a few arrays, which the native engine may take several turns at a time.
 */

enum {
    ITEMS = 32,
    FARTHEST_SHIFT = 6
};

typedef struct {
    Ir *ir;
    uint64_t seed, draws;
    ExprId arrays[3], scalar, iterator;
} Sweep;

static uint32_t draw(Sweep *sweep, uint32_t count)
{
    return (uint32_t)(hash_mix(hash_mix(sweep->seed, 1), sweep->draws++) >> 32) % count;
}

static ExprId random_item(Sweep *sweep)
{
    Ir *ir = sweep->ir;
    ExprId array = sweep->arrays[draw(sweep, COUNT_OF(sweep->arrays))];
    return AT(array, SUM(sweep->iterator, INT(draw(sweep, FARTHEST_SHIFT))));
}

static ExprId random_term(Sweep *sweep, int depth)
{
    static const Builtin builtins[] = {BUILTIN_NEGATE,   BUILTIN_ABS, BUILTIN_SQRT, BUILTIN_DIVIDE,
                                       BUILTIN_MULTIPLY, BUILTIN_MIN, BUILTIN_MAX};
    Ir *ir = sweep->ir;
    uint32_t choice = draw(sweep, COUNT_OF(builtins) + 3);
    if (depth == 0 && choice == 0)
        return AT(sweep->arrays[0], INT(1 + draw(sweep, ITEMS)));
    if (depth == 0)
        return choice == 1 ? sweep->scalar : random_item(sweep);
    ExprId a = random_term(sweep, depth - 1), b = random_term(sweep, depth - 1);
    if (choice < COUNT_OF(builtins))
        return expr_builtin(ir, builtins[choice], IDS(a, b));
    return choice == COUNT_OF(builtins) ? SUM(NEG(b), OP(POWER, a, REAL(-2))) : SUM(a, b);
}

static Statement random_store(Sweep *sweep)
{
    ExprId target = random_item(sweep);
    return ASSIGN(target, random_term(sweep, (int)draw(sweep, 3)));
}

/* One value in thirty is zero, and one is negative. */
static RandomProgram random_sweep(Arena *arena, uint64_t seed)
{
    Ir *ir = ir_new(arena);
    Sweep sweep = {.ir = ir, .seed = seed, .iterator = LOCAL("i", INTEGER, 0)};
    for (size_t i = 0; i < COUNT_OF(sweep.arrays); i++)
        sweep.arrays[i] = VECTOR("x", ITEMS);
    sweep.scalar = VARIABLE("y");
    ExprId last = INT(1 + draw(&sweep, ITEMS - FARTHEST_SHIFT));
    ExprId sum = expr_reduce(ir, REDUCE_SUM, sweep.iterator, last, random_term(&sweep, 2));
    Statement first = random_store(&sweep), second = random_store(&sweep);
    StatementList turn = seed % 2 ? BODY(first) : BODY(first, second);
    StatementList body = BODY(for_up_to(sweep.iterator, last, turn), ASSIGN(sweep.scalar, sum));

    double *values = ARENA_ARRAY(arena, double, ir->slot_count);
    for (Slot slot = 0; slot < ir->slot_count; slot++)
        values[slot] = (draw(&sweep, 30) - 1.0) / 7;
    return (RandomProgram){ir, entry_of(ir, body), values};
}

START_TEST(random_sweeps_agree)
{
    unsigned failures = 0;
    for (uint64_t seed = 1; seed <= PROGRAM_COUNT; seed++) {
        Arena *arena = arena_new(unit_arena());
        RandomProgram source = random_sweep(arena, seed);
        const Run *vm = run_on(ENGINE_VM, arena, &source);
        const Run *native = run_on(ENGINE_NATIVE, arena, &source);
        require(engines_agree(source.ir, vm, native), "the engines differ", seed, source.ir);
        failures += !vm->succeeded;
        arena_free(arena);
    }
    ck_assert(failures > PROGRAM_COUNT / 10 && failures < PROGRAM_COUNT * 2 / 3);
}
END_TEST

#ifndef MINIMO_NO_NATIVE
#define FASTEST_ENGINE ENGINE_NATIVE
#else
#define FASTEST_ENGINE ENGINE_VM
#endif

START_TEST(each_engine_is_there_when_asked_for)
{
    Ir *ir = ir_new(unit_arena());
    FunctionId entry = entry_of(ir, (StatementList){0});
    ck_assert_int_eq(program_engine(compiled(unit_arena(), ir, entry, ENGINE_VM)), ENGINE_VM);
    ck_assert_int_eq(program_engine(compiled(unit_arena(), ir, entry, ENGINE_NATIVE)),
                     FASTEST_ENGINE);
}
END_TEST

UNIT_SUITE("engines", random_programs_agree, random_sweeps_agree,
           each_engine_is_there_when_asked_for)
