/* machine.h: the state of a running program, and the operations that both engines share. A function
 * here that returns false or NULL has filled in Machine.fault.
 *
 *   machine.c  runs, call frames, and the recording of faults
 *   pool.h     the memory for frames and arrays
 *   memo.h     the results of earlier calls and elementary functions
 *   perform.c  the instructions that both engines leave to C
 *   vm.c       the virtual machine
 *   fault.c    the messages for faults */
#ifndef MINIMO_CODEGEN_MACHINE_MACHINE_H
#define MINIMO_CODEGEN_MACHINE_MACHINE_H

#include "codegen/machine/memo.h"
#include "codegen/machine/pool.h"

/* A service may start a run within a run, and this limits their nesting, since each takes as much
 * of the C stack as the host does. Calls have a far higher limit. Their frames are in the pool, so
 * a call takes none of the C stack on the VM, and 16 bytes in native code. */
enum {
    RUN_DEPTH_LIMIT = 100
};

typedef struct CallFrame {
    struct CallFrame *caller;
    const Routine *routine;
    const Instruction *call; /* the caller's CALL instruction; NULL in the first frame of a run */
    VmCell *results;         /* where its outputs go */

    /* Only a memoised routine needs these, as they were when it was called. */
    TraceCursor trace;
    uint64_t warnings;

    VmCell cells[];
} CallFrame;

/* Returns the size of a routine's frame in cells. */
static inline size_t frame_size(const Routine *routine)
{
    return (sizeof(CallFrame) + sizeof(VmCell) - 1) / sizeof(VmCell) + routine->cell_count;
}

typedef struct MachineState {
    ExternalCaller caller;
    TraceCursor trace;
    Machine *machine;
    Arena *arena;
    Span external_span;

    CallObserver *observer; /* or NULL */
    const Program *program;
    CallFrame *top;
    int64_t iterations_left;      /* counts down from Machine.iteration_limit */
    const atomic_bool *interrupt; /* never NULL */
    uintptr_t native_stack;       /* the stack pointer to restore after a fault in native code */
    uint64_t call_depth;
    uint32_t run_depth;
    bool allows_zero_by_zero;
    bool has_failed;   /* whether the latest run failed */
    uint64_t warnings; /* counts the assertions of that level which have failed */
    CellPool pool;
    CallMemo calls;
    ElementaryMemo elementary;
} MachineState;

/* Runs a routine without inputs. `results` must be zeroed. The array buffers that it receives
 * belong to the caller, who returns them to the pool. */
bool machine_run_routine(Machine *machine, const Program *program, const Routine *routine,
                         VmCell *results);

/* Has the function of a CALL compiled, unless it is. The fault is FAULT_SERVICE. */
bool machine_prepare_callee(Machine *machine, const Instruction *call);

/* Completes the CALL of a memoised routine if its results are remembered. This cannot fail, and
 * returns false if the call must be made. */
bool machine_recall(Machine *machine, const Instruction *call);

/* machine_call pushes the frame for a CALL, and returns its cells. machine_return pops it, and
 * returns the cells of the caller. */
VmCell *machine_call(Machine *machine, const Instruction *call);
VmCell *machine_return(Machine *machine);

/* Returns the cell of an operand in the top frame. */
static inline VmCell *machine_cell(const Machine *machine, Operand operand)
{
    CallFrame *frame = machine->state->top;
    uint32_t position = operand_position(operand);
    switch (operand_space(operand)) {
    case SPACE_VARIABLE:
        return (VmCell *)&machine->values[position];
    case SPACE_CONSTANT:
        return &frame->routine->constants.items[position];
    default:
        return &frame->cells[position];
    }
}

/* Carries out an instruction of the top frame, from APPLY onwards. Native code must first store the
 * operands in their cells. */
typedef bool Performer(Machine *machine, const Instruction *instruction);
Performer *machine_performer(Opcode op);

/* These record the fault of an instruction and return false. machine_fail works out the fault from
 * the instruction, which is a check or an operation outside its domain. */
bool machine_fail(Machine *machine, const Instruction *instruction);
bool machine_fail_with(Machine *machine, const Instruction *instruction, Fault fault);

/* Carries out a DIVIDE whose divisor is zero, which fails unless machine_allow_zero_by_zero
 * applies. */
bool machine_divide_by_zero(Machine *machine, const Instruction *division);

/* Counts iterations, and returns false if the limit is exceeded or the run is interrupted. */
static inline bool machine_poll(MachineState *state, int64_t iterations)
{
    state->iterations_left -= iterations;
    return state->iterations_left >= 0 &&
           !atomic_load_explicit(state->interrupt, memory_order_relaxed);
}

/* Runs the routine of the top frame on the VM, and leaves that frame in place. */
bool vm_run(Machine *machine);

#endif
