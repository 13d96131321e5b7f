/* The driver of code generation. It compiles the entry functions and all that they call, from a
 * work list, and then passes the program to the native engine. */
#include "base/indices.h"
#include "base/verify.h"
#include "codegen/compiler/compiler.h"
#include "codegen/machine/memo.h"
#include "codegen/native/native.h"

static void add_callees(Arena *scratch, IndexList *wanted, const Routine *caller)
{
    VEC_EACH (instruction, caller->code)
        if (instruction->op == OP_CALL)
            VEC_PUSH(scratch, *wanted, caller->sites.items[instruction->n].subject);
}

/* Compiles the wanted functions that the program lacks, and all that they call, and lists them in
 * `added`. */
static void compile_missing(Arena *arena, Arena *scratch, Program *program, IndexList wanted,
                            IndexList *added, Diags *diags)
{
    const Ir *ir = program->ir;
    while (program->routines.count < ir->functions.count)
        VEC_PUSH(arena, program->routines, NULL);

    Arena *routine_arena = arena_new(scratch);
    for (uint32_t i = 0; i < wanted.count; i++) {
        FunctionId id = wanted.items[i];
        assert(!id || program->routines.items);
        if (!id || program->routines.items[id])
            continue;
        Routine *routine =
            routine_compile(arena, routine_arena, program, ir_function(ir, id), id, diags);
        program->routines.items[id] = routine;
        VEC_PUSH(arena, *added, id);
        add_callees(scratch, &wanted, routine);
        arena_reset(routine_arena);
    }
}

static Program *program_new(Arena *arena, const Ir *ir)
{
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.ir = ir, .linker = {.arena = arena, .ir = ir}};
    return program;
}

/* The routines that the program has already are not changed, since other threads may run them. */
static const Program *complete(Arena *arena, Program *program, IndexList entries, Engine engine,
                               Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    Arena *scratch = arena_new(arena);
    IndexList added = {0};
    compile_missing(arena, scratch, program, indices_copy(scratch, entries), &added, diags);
    memo_choose_routines(scratch, program, added);
    arena_free(scratch);
    if (diag_failed_since(diags, mark))
        return NULL;
    if (engine == ENGINE_NATIVE)
        native_compile(arena, program, added);
    return program;
}

const Program *codegen_compile(Arena *arena, const Ir *ir, IndexList entries, Engine engine,
                               Diags *diags)
{
    return complete(arena, program_new(arena, ir), entries, engine, diags);
}

const Program *codegen_extend(Arena *arena, const Program *base, const Ir *ir, IndexList entries,
                              Diags *diags)
{
    Program *program = program_new(arena, ir);
    VEC_EACH (routine, base->routines)
        VEC_PUSH(arena, program->routines, *routine);
    return complete(arena, program, entries, program_engine(base), diags);
}

bool program_traces(Arena *scratch, const Program *program, FunctionId function)
{
    IndexList reached = {0};
    Map seen = {0};
    VEC_PUSH(scratch, reached, function);
    for (uint32_t i = 0; i < reached.count; i++) {
        FunctionId id = reached.items[i];
        if (!id || map_get(&seen, id) != NO_INDEX)
            continue;
        map_put(scratch, &seen, id, true);
        VEC_EACH (instruction, program->routines.items[id]->code)
            if (instruction->op == OP_TRACE || instruction->op == OP_EXTERNAL)
                return true;
        add_callees(scratch, &reached, program->routines.items[id]);
    }
    return false;
}

Engine program_engine(const Program *program)
{
    return program->run_native ? ENGINE_NATIVE : ENGINE_VM;
}
