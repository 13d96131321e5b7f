/* The driver of code generation. It compiles the entry functions and all that they call, from a
 * work list, and then passes the program to the native engine. */
#include "codegen/compiler/compiler.h"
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

bool program_add_callees(Arena *arena, Program *program, const Routine *caller, IndexList *added,
                         Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    Arena *scratch = arena_new(arena);
    IndexList wanted = {0};
    add_callees(scratch, &wanted, caller);
    compile_missing(arena, scratch, program, wanted, added, diags);
    arena_free(scratch);
    return !diag_failed_since(diags, mark);
}

const Program *codegen_compile(Arena *arena, const Ir *ir, IndexList entries, Engine engine,
                               Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){.ir = ir, .linker = {.arena = arena, .ir = ir}};

    Arena *scratch = arena_new(arena);
    IndexList wanted = {0};
    IndexList added = {0};
    VEC_EACH (entry, entries)
        VEC_PUSH(scratch, wanted, *entry);
    compile_missing(arena, scratch, program, wanted, &added, diags);
    arena_free(scratch);
    if (diag_failed_since(diags, mark))
        return NULL;
    if (engine == ENGINE_NATIVE)
        native_compile(arena, program);
    return program;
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
