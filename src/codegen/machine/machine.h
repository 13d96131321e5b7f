/* machine.h: the state of a run, and the steps that both engines take through the same code.
 * Whatever returns false or NULL here has filled in Machine.fault.
 *
 *   machine.c   runs and frames, on the memory of pool.h
 *   perform.c   the instructions that are too heavy to inline
 *   vm.c        the portable engine
 *   fault.c     faults as messages */
#ifndef MINIMO_CODEGEN_MACHINE_MACHINE_H
#define MINIMO_CODEGEN_MACHINE_MACHINE_H

#include "codegen/machine/pool.h"

/* Frames are in the pool. A call costs the VM no C stack and native code 16 bytes; a run within a
 * service costs whatever the host takes. */
enum {
    RUN_DEPTH_LIMIT = 100
};

typedef struct Frame {
    struct Frame *caller;
    const Routine *routine;
    const Instruction *call; /* in the caller; NULL for the entry of a run */
    Cell *results;           /* where its outputs go */
    Cell cells[];
} Frame;

/* In cells. */
static inline size_t frame_size(const Routine *routine)
{
    return (sizeof(Frame) + sizeof(Cell) - 1) / sizeof(Cell) + routine->cell_count;
}

typedef struct MachineState {
    ExternalCaller caller;
    Machine *machine;
    Arena *arena;
    Span external_span;

    const Program *program;
    Frame *top;
    int64_t fuel;                 /* what is left of the patience */
    const atomic_bool *interrupt; /* never NULL */
    uintptr_t native_stack;       /* the stack pointer that a fault in native code goes back to */
    uint64_t call_depth;
    uint32_t run_depth;
    bool has_failed; /* the latest run has */
    Pool pool;
} MachineState;

/* Runs a routine without inputs. `results` is zeroed, and the buffers in it become the caller's. */
bool machine_run_routine(Machine *machine, const Program *program, const Routine *routine,
                         Cell *results);

/* Pushes the frame for a CALL and returns its cells; and pops it, to return the caller's. */
Cell *machine_call(Machine *machine, const Instruction *call);
Cell *machine_return(Machine *machine);

/* For an instruction of the top frame, whose operands must be in their cells. */
Cell *machine_cell(const Machine *machine, Operand operand);
bool machine_perform(Machine *machine, const Instruction *instruction);

/* Records the fault of a check, or of an operation that the engine has found outside its domain.
 * Both return false. */
bool machine_fail(Machine *machine, const Instruction *instruction);
bool machine_fail_with(Machine *machine, const Instruction *instruction, Fault fault);

static inline bool machine_poll(MachineState *state, int64_t turns)
{
    state->fuel -= turns;
    return state->fuel >= 0 && !atomic_load_explicit(state->interrupt, memory_order_relaxed);
}

/* vm.c. Runs the top frame, and leaves it there. */
bool vm_run(Machine *machine);

#endif
