/* The driver of the native engine, and the code that enters machine code from C and leaves it.
 *
 * All routines are assembled in one buffer, which is copied to memory of its own. That memory is
 * then made executable and read-only, so it is never writable and executable at once. */
#include "codegen/native/native.h"

#include "codegen/machine/machine.h"

#include <string.h>
#include <sys/mman.h>

/* Within these limits, every displacement and every jump fits in 32 bits. */
enum {
    CELL_LIMIT = 1 << 27,
    CODE_LIMIT = 1 << 30,
    LONGEST_TRANSLATION = 2048 /* in bytes, for a call that saves and restores every register */
};

static const X86Register callee_saved[] = {RBX, RBP, R12, R13, R14, R15};

void emit_c_call(Assembler *as, uintptr_t function)
{
    x86_move_immediate(as, RAX, function);
    x86_call_via(as, x86_register(RAX));
}

void emit_machine_call(Assembler *as, uintptr_t function)
{
    x86_op(as, X86_MOV, RDI, x86_memory(STATE_BASE, offsetof(MachineState, machine)));
    emit_c_call(as, function);
}

static void emit_literals(Assembler *as)
{
    static const VmCell literals[LITERAL_COUNT] = {
        [LITERAL_ONE] = {.real = 1},
        [LITERAL_SIGN_BIT] = {.integer = INT64_MIN},
        [LITERAL_OTHER_BITS] = {.integer = INT64_MAX},
        [LITERAL_LEAST_INDEX] = {.real = -INDEX_LIMIT},
        [LITERAL_GREATEST_INDEX] = {.real = INDEX_LIMIT}};
    for (size_t i = 0; i < LITERAL_COUNT; i++) {
        x86_quad(as, (uint64_t)literals[i].integer);
        x86_quad(as, 0);
    }
}

static X86Operand saved_stack(void)
{
    return x86_memory(STATE_BASE, offsetof(MachineState, native_stack));
}

/* Emits Program.run_native, as far as the return from the top frame's routine. */
static void emit_entry(Assembler *as)
{
    for (size_t i = 0; i < COUNT_OF(callee_saved); i++)
        x86_push(as, callee_saved[i]);
    x86_op(as, X86_MOV, STATE_BASE, x86_memory(RDI, offsetof(Machine, state)));
    x86_op(as, X86_MOV, VARIABLE_BASE, x86_memory(RDI, offsetof(Machine, values)));
    x86_op(as, X86_MOV, RAX, saved_stack()); /* keeps that of an enclosing run */
    x86_push(as, RAX);
    x86_op(as, X86_MOV_STORE, RSP, saved_stack());

    x86_op(as, X86_MOV, RAX, x86_memory(STATE_BASE, offsetof(MachineState, top)));
    x86_op(as, X86_LEA, FRAME_BASE, x86_memory(RAX, offsetof(CallFrame, cells)));
    x86_op(as, X86_MOV, RAX, x86_memory(RAX, offsetof(CallFrame, routine)));
    x86_push(as, RAX); /* with the return address, this keeps the stack aligned */
    x86_call_via(as, x86_memory(RAX, offsetof(Routine, native)));
    x86_integer_op(as, X86_MOV, RAX, x86_immediate(true));
}

/* Emits the return to C. It restores the saved stack pointer, so it works from any depth of
 * calls. */
static void emit_exit(Assembler *as)
{
    x86_op(as, X86_MOV, RSP, saved_stack());
    x86_pop(as, RCX);
    x86_op(as, X86_MOV_STORE, RCX, saved_stack());
    for (size_t i = COUNT_OF(callee_saved); i-- > 0;)
        x86_pop(as, callee_saved[i]);
    x86_return(as);
}

/* Emits the code that all routines share, and returns the offset of the entry from C. */
static uint32_t emit_common_code(Emitter *e)
{
    Assembler *as = e->as;
    emit_literals(as);
    uint32_t entry = x86_here(as);
    emit_entry(as);
    uint32_t leave = x86_here(as);
    emit_exit(as);

    e->fail = x86_here(as);
    emit_machine_call(as, (uintptr_t)machine_fail);
    e->end_run = x86_here(as);
    x86_integer_op(as, X86_MOV, RAX, x86_immediate(false));
    x86_link(as, x86_jump(as, X86_ALWAYS), leave);
    return entry;
}

static bool fits(const Emitter *e, const Routine *routine)
{
    return routine->cell_count < CELL_LIMIT && routine->constants.count < CELL_LIMIT &&
           x86_here(e->as) + (uint64_t)routine->code.count * LONGEST_TRANSLATION < UINT32_MAX;
}

/* Returns the offset of each routine, or NULL if the code is too large. */
static const uint32_t *emit_routines(Emitter *e, const Program *program, IndexList functions)
{
    uint32_t *starts = ARENA_ARRAY(e->as->arena, uint32_t, program->routines.count);
    VEC_EACH (id, functions) {
        const Routine *routine = program->routines.items[*id];
        if (!fits(e, routine))
            return NULL;
        x86_align(e->as);
        starts[*id] = x86_here(e->as);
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

/* Returns NULL if the system refuses executable memory. */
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

void native_compile(Arena *arena, Program *program, IndexList functions)
{
    if (program->ir->slot_count >= CELL_LIMIT)
        return;
    Assembler as = {.arena = arena_new(arena)};
    Emitter emitter = {.as = &as, .program = program, .scratch = arena_new(as.arena)};
    uint32_t entry = emit_common_code(&emitter);
    const uint32_t *starts = emit_routines(&emitter, program, functions);
    const uint8_t *code = starts ? make_executable(arena, &as) : NULL;
    if (code) {
        VEC_EACH (id, functions)
            program->routines.items[*id]->native = code + starts[*id];

        /* ISO C has no cast from a data pointer to a function pointer. */
        const uint8_t *address = code + entry;
        memcpy(&program->run_native, &address, sizeof address);
    }
    arena_free(as.arena);
}
