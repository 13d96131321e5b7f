/* native.h: the engine that turns bytecode into x86-64 for the System V ABI, and what its files
 * share. A build without the engine has no_native.c in their place. */
#ifndef MINIMO_CODEGEN_NATIVE_NATIVE_H
#define MINIMO_CODEGEN_NATIVE_NATIVE_H

#include "codegen/native/allocate.h"
#include "codegen/native/x86.h"

/* native.c. Leaves the program to the VM if it is too large, or the system refuses. */
void native_compile(Arena *arena, Program *program);

/* RAX, RCX, XMM0 and XMM1 are any instruction's to use. The stack is always aligned for a call. */
#define FRAME_BASE RBX
#define VARIABLE_BASE RBP
#define STATE_BASE R12
#define CONSTANT_BASE R13
enum {
    XMM0,
    XMM1
};

/* The code begins with these, each 16 bytes long. */
typedef enum {
    LITERAL_ZERO,
    LITERAL_ONE,
    LITERAL_SIGN_BIT,
    LITERAL_OTHER_BITS,
    LITERAL_LEAST_INDEX,
    LITERAL_GREATEST_INDEX,
    LITERAL_COUNT
} Literal;

static inline Place literal_place(Literal literal)
{
    return (Place){.kind = PLACE_CODE, .number = 16 * (int32_t)literal};
}

typedef struct {
    X86Link link;
    uint32_t target; /* an instruction, or a function */
} Fixup;
typedef VEC(Fixup) FixupList;

/* A jump out of the way of the code that does not fail. */
typedef struct {
    X86Link link;
    const Instruction *instruction;
    bool spares_nan; /* the jump is taken for a NaN too, which is no fault */
} Escape;

typedef struct {
    Assembler *as;
    const Program *program;
    uint32_t fail;    /* where to go with a failed instruction in RSI */
    uint32_t give_up; /* and where once the fault is recorded */
    FixupList calls;

    /* Of the routine in hand. */
    Arena *scratch;
    const Routine *routine;
    const Lifetime *lifetimes;
    Operand holders[BANK_COUNT][BANK_SIZE]; /* the latest register in each place */
    FixupList jumps;
    VEC(Escape) escapes;
} Emitter;

/* places.c: operands, and moves between them. */

const Lifetime *lifetime_of(const Emitter *e, Operand operand);
Place cell_place(Operand operand);
Place real_place(const Emitter *e, Operand operand);
Place word_place(const Emitter *e, Operand operand); /* which may be a PLACE_NUMBER */

void move_real(Emitter *e, Place to, Place from);
void move_word(Emitter *e, Place to, Place from);

/* The register that the place is; else `spare`, after a load. */
unsigned real_in_register(Emitter *e, Place place, unsigned spare);
X86Register word_in_register(Emitter *e, Place place, X86Register spare);

/* Copies between the processor's registers and their cells: of one operand; of all that an
 * instruction names; of all that must outlast it. */
void load_from_cell(Emitter *e, Operand operand);
void save_operands(Emitter *e, const Instruction *instruction);
void save_survivors(Emitter *e, const Instruction *instruction);
void load_survivors(Emitter *e, const Instruction *instruction);

/* translate.c: one routine. */

void translate_routine(Emitter *e, const Routine *routine);
void load_constant_base(Emitter *e);

/* What machine_poll does. */
void translate_poll(Emitter *e, const Instruction *in, int32_t turns);

/* Calls the function on the machine and the instruction, and gives up where `test` finds zero. */
void try_on_machine(Emitter *e, uintptr_t function, const Instruction *in, X86Op test);

/* invoke.c */

void translate_call(Emitter *e, const Instruction *call);

/* vector.c: the first turns of the loop at `position`, if it and the processor allow that. */

void translate_vector_loop(Emitter *e, uint32_t position);

/* operation.c: the instructions that compute. False for any other. */

bool translate_operation(Emitter *e, const Instruction *instruction);
void escape_if(Emitter *e, X86Condition condition, const Instruction *instruction, bool spares_nan);

/* native.c */

void emit_c_call(Assembler *as, uintptr_t function);

/* Calls a function of machine.h, with the machine, and with RSI as it is. */
void emit_machine_call(Assembler *as, uintptr_t function);

#endif
