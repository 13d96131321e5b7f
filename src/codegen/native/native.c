/* native.c: the way from C into the native code and back, and the memory that holds it. That
 * memory is never writable and executable at once. */
#include "codegen/native/native.h"

#include "codegen/machine/machine.h"

#include <string.h>
#include <sys/mman.h>

/* Within these, every displacement and every jump fits its 32 bits. */
enum {
    CELL_LIMIT = 1 << 27,
    CODE_LIMIT = 1 << 30,
    LONGEST_TRANSLATION = 1024 /* bytes: a call that saves and restores every register */
};

static const X86Register callee_saved[] = {RBX, RBP, R12, R13, R14, R15};

void emit_c_call(Assembler *as, uintptr_t function)
{
    x86_move_number(as, RAX, function);
    x86_call_via(as, x86_register(RAX));
}

void emit_machine_call(Assembler *as, uintptr_t function)
{
    x86_op(as, X86_MOV, RDI, x86_memory(STATE_BASE, offsetof(MachineState, machine)));
    emit_c_call(as, function);
}

static void emit_literals(Assembler *as)
{
    static const Cell literals[LITERAL_COUNT] = {[LITERAL_ONE] = {.real = 1},
                                                 [LITERAL_SIGN_BIT] = {.integer = INT64_MIN},
                                                 [LITERAL_OTHER_BITS] = {.integer = INT64_MAX},
                                                 [LITERAL_LEAST_INDEX] = {.real = -INDEX_LIMIT},
                                                 [LITERAL_GREATEST_INDEX] = {.real = INDEX_LIMIT}};
    for (size_t i = 0; i < LITERAL_COUNT; i++) {
        x86_quad(as, (uint64_t)literals[i].integer);
        x86_quad(as, 0);
    }
}

static Place saved_stack(void)
{
    return x86_memory(STATE_BASE, offsetof(MachineState, native_stack));
}

/* Program.run_native, up to the end of the top frame's routine. */
static void emit_entrance(Assembler *as)
{
    for (size_t i = 0; i < COUNT_OF(callee_saved); i++)
        x86_push(as, callee_saved[i]);
    x86_op(as, X86_MOV, STATE_BASE, x86_memory(RDI, offsetof(Machine, state)));
    x86_op(as, X86_MOV, VARIABLE_BASE, x86_memory(RDI, offsetof(Machine, values)));
    x86_op(as, X86_MOV, RAX, saved_stack()); /* an outer run's */
    x86_push(as, RAX);
    x86_op(as, X86_MOV_STORE, RSP, saved_stack());

    x86_op(as, X86_MOV, RAX, x86_memory(STATE_BASE, offsetof(MachineState, top)));
    x86_op(as, X86_LEA, FRAME_BASE, x86_memory(RAX, offsetof(Frame, cells)));
    x86_op(as, X86_MOV, RAX, x86_memory(RAX, offsetof(Frame, routine)));
    x86_push(as, RAX); /* with the return address, 16 bytes */
    x86_call_via(as, x86_memory(RAX, offsetof(Routine, native)));
    x86_integer_op(as, X86_MOV, RAX, x86_number(true));
}

/* From any depth of calls. */
static void emit_exit(Assembler *as)
{
    x86_op(as, X86_MOV, RSP, saved_stack());
    x86_pop(as, RCX);
    x86_op(as, X86_MOV_STORE, RCX, saved_stack());
    for (size_t i = COUNT_OF(callee_saved); i-- > 0;)
        x86_pop(as, callee_saved[i]);
    x86_return(as);
}

/* Returns where the entrance is. */
static uint32_t emit_common_code(Emitter *e)
{
    Assembler *as = e->as;
    emit_literals(as);
    uint32_t entrance = x86_here(as);
    emit_entrance(as);
    uint32_t leave = x86_here(as);
    emit_exit(as);

    e->fail = x86_here(as);
    emit_machine_call(as, (uintptr_t)machine_fail);
    e->give_up = x86_here(as);
    x86_integer_op(as, X86_MOV, RAX, x86_number(false));
    x86_link(as, x86_jump(as, X86_ALWAYS), leave);
    return entrance;
}

static bool fits(const Emitter *e, const Routine *routine)
{
    return routine->cell_count < CELL_LIMIT && routine->constants.count < CELL_LIMIT &&
           x86_here(e->as) + (uint64_t)routine->code.count * LONGEST_TRANSLATION < UINT32_MAX;
}

/* Returns where each routine begins; NULL if they are too large. */
static const uint32_t *emit_routines(Emitter *e, const Program *program)
{
    uint32_t *starts = ARENA_ARRAY(e->as->arena, uint32_t, program->routines.count);
    for (FunctionId id = 0; id < program->routines.count; id++) {
        const Routine *routine = program->routines.items[id];
        if (!routine)
            continue;
        if (!fits(e, routine))
            return NULL;
        x86_align(e->as);
        starts[id] = x86_here(e->as);
        translate_routine(e, routine);
        arena_reset(e->scratch);
    }
    VEC_EACH (call, e->calls)
        x86_link(e->as, call->link, starts[call->target]);
    return x86_here(e->as) < CODE_LIMIT ? starts : NULL;
}

typedef struct {
    Cleanup cleanup;
    uint8_t *bytes;
    size_t size;
} Mapping;

static void unmap(Cleanup *cleanup)
{
    Mapping *mapping = (Mapping *)cleanup;
    munmap(mapping->bytes, mapping->size);
}

/* NULL where the system refuses. */
static const uint8_t *make_executable(Arena *arena, const Assembler *as)
{
    Mapping *mapping = ARENA_NEW(arena, Mapping);
    size_t size = as->bytes.count;
    uint8_t *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        return NULL;
    *mapping = (Mapping){{.release = unmap}, bytes, size};
    arena_on_free(arena, &mapping->cleanup);
    memcpy(bytes, as->bytes.items, size);
    return mprotect(bytes, size, PROT_READ | PROT_EXEC) == 0 ? bytes : NULL;
}

void native_compile(Arena *arena, Program *program)
{
    if (program->ir->slot_count >= CELL_LIMIT)
        return;
    Assembler as = {.arena = arena_new(arena)};
    Emitter emitter = {.as = &as, .program = program, .scratch = arena_new(as.arena)};
    uint32_t entrance = emit_common_code(&emitter);
    const uint32_t *starts = emit_routines(&emitter, program);
    const uint8_t *code = starts ? make_executable(arena, &as) : NULL;
    if (code) {
        for (FunctionId id = 0; id < program->routines.count; id++)
            if (program->routines.items[id])
                program->routines.items[id]->native = code + starts[id];

        /* ISO C has no cast from data to a function. */
        const uint8_t *address = code + entrance;
        memcpy(&program->run_native, &address, sizeof address);
    }
    arena_free(as.arena);
}
