/* native.h: the just-in-time compiler from bytecode to x86-64 for the System V ABI, and what its
 * files share.
 *
 *   native.c       the driver, the entry from C, and executable memory
 *   linear_scan.h  register allocation
 *   translate.c    one routine: its jumps and faults
 *   calls.c        calls of routines and of C
 *   operation.c    instruction selection for arithmetic, loads, stores and checks
 *   operands.c     where each operand is, and saving registers around calls
 *   vectorize.c    loop vectorisation with AVX2
 *   x86.h          the encoding of instructions
 *   no_native.c    replaces all of these in a build without the engine */
#ifndef MINIMO_CODEGEN_NATIVE_NATIVE_H
#define MINIMO_CODEGEN_NATIVE_NATIVE_H

#include "codegen/native/linear_scan.h"
#include "codegen/native/x86.h"

/* Translates these routines of the program to machine code, which all its others must have. If they
 * are too large, or the system refuses executable memory, the program is left to the VM. */
void native_compile(Arena *arena, Program *program, IndexList functions);

/* These registers hold the base addresses of the spaces and of the MachineState. RAX, RCX, XMM0 and
 * XMM1 are scratch registers, which any instruction may overwrite. The stack is always aligned for
 * a call. */
#define FRAME_BASE RBX
#define VARIABLE_BASE RBP
#define STATE_BASE R12
#define CONSTANT_BASE R13
enum {
    XMM0,
    XMM1
};

/* The machine code begins with these constants. Each takes 16 bytes, as SSE's bitwise instructions
 * require. */
typedef enum {
    LITERAL_ZERO,
    LITERAL_ONE,
    LITERAL_SIGN_BIT,
    LITERAL_OTHER_BITS,
    LITERAL_LEAST_INDEX,
    LITERAL_GREATEST_INDEX,
    LITERAL_COUNT
} CodeLiteral;

static inline X86Operand literal_location(CodeLiteral literal)
{
    return (X86Operand){.kind = X86_IN_CODE, .number = 16 * (int32_t)literal};
}

/* A member of the MachineState. */
static inline X86Operand in_state(size_t offset)
{
    return x86_memory(STATE_BASE, (int32_t)offset);
}

/* A jump or a call whose target address is filled in later. */
typedef struct {
    X86Link link;
    uint32_t target; /* the position of an instruction, or a FunctionId */
} Fixup;
typedef VEC(Fixup) FixupList;

/* A conditional jump to code that records a fault. That code is placed after the routine, out of
 * the way of the usual path. */
typedef struct {
    X86Link link;
    const Instruction *instruction;
    bool allows_nan; /* the jump is taken for a NaN too, which is no fault */
} FaultExit;

/* The latest virtual register in each physical one. */
typedef struct {
    Operand of[BANK_COUNT][BANK_SIZE];
} Occupants;

typedef struct {
    Assembler *as;
    const Program *program;
    uint32_t fail;    /* the code that records the fault of the instruction in RSI */
    uint32_t end_run; /* the code that ends the run after a fault has been recorded */
    FixupList calls;

    /* The rest belongs to the routine being translated. */
    Arena *scratch;
    const Routine *routine;
    const LiveInterval *intervals;
    Occupants occupants;
    FixupList jumps;
    VEC(FaultExit) fault_exits;
} Emitter;

/* operands.c */

const LiveInterval *interval_of(const Emitter *e, Operand operand);
X86Operand cell_location(Operand operand);
X86Operand real_location(const Emitter *e, Operand operand);
X86Operand word_location(const Emitter *e, Operand operand); /* may be an X86_IMMEDIATE */

void move_real(Emitter *e, X86Operand to, X86Operand from);
void move_word(Emitter *e, X86Operand to, X86Operand from);

/* These return the operand's register. An operand that is not in one is first loaded into
 * `scratch`. */
unsigned real_in_register(Emitter *e, X86Operand location, unsigned scratch);
X86Register word_in_register(Emitter *e, X86Operand location, X86Register scratch);

/* These copy between the processor's registers and their cells: one operand, the operands of an
 * instruction, or all registers that are live after an instruction. */
void load_from_cell(Emitter *e, Operand operand);
void save_operands(Emitter *e, const Instruction *instruction);
void save_live_registers(Emitter *e, const Instruction *instruction);
void load_live_registers(Emitter *e, const Instruction *instruction);

/* translate.c */

void translate_routine(Emitter *e, const Routine *routine);

/* Where the machine keeps TraceCursor.room. */
X86Operand trace_room_location(void);

/* calls.c */

void translate_call(Emitter *e, const Instruction *call);
void translate_apply(Emitter *e, const Instruction *in);
void translate_perform(Emitter *e, const Instruction *in); /* any other from APPLY onwards */
void translate_poll(Emitter *e, const Instruction *in, int32_t iterations);
void load_constant_base(Emitter *e);
void store_pointer(Emitter *e, X86Operand to, uintptr_t pointer);

/* vectorize.c */

/* Emits vector code for the loop that begins at `position`, if the loop and the processor allow
 * that. */
void translate_vector_loop(Emitter *e, uint32_t position);

/* operation.c */

/* Translates an instruction that computes, loads, stores or checks. Returns false for any other. */
bool translate_operation(Emitter *e, const Instruction *instruction);

/* Calls a numeric built-in, which leaves its result in XMM0. A unary one ignores `y`. */
void emit_builtin_call(Emitter *e, Builtin builtin, X86Operand x, X86Operand y);
void fail_if(Emitter *e, X86Condition condition, const Instruction *instruction, bool allows_nan);

/* native.c */

void emit_c_call(Assembler *as, uintptr_t function);

/* Emits a call of a function of machine.h. Its first argument is the machine, and its second is
 * whatever RSI holds. */
void emit_machine_call(Assembler *as, uintptr_t function);

#endif
