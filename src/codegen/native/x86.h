/* x86.h: an assembler for the x86-64 instructions that the native engine uses (Intel 64 and IA-32
 * Architectures Software Developer's Manual, volume 2, chapter 2). */
#ifndef MINIMO_CODEGEN_NATIVE_X86_H
#define MINIMO_CODEGEN_NATIVE_X86_H

#include "base/vec.h"

#include <stdbool.h>

/* The general-purpose registers, in the order of their encodings. The xmm registers are given by
 * number. */
typedef enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    X86_REGISTER_COUNT
} X86Register;

typedef enum {
    X86_IN_REGISTER,
    X86_IN_MEMORY, /* base + number */
    X86_INDEXED,   /* base + 8 * index + number */
    X86_IN_CODE,   /* `number` bytes into the code, addressed relative to RIP */
    X86_IMMEDIATE  /* `number` itself; x86_op does not take this kind */
} X86OperandKind;

typedef struct {
    X86OperandKind kind;
    uint8_t base, index;
    int32_t number;
} X86Operand;

static inline X86Operand x86_register(unsigned number)
{
    return (X86Operand){.kind = X86_IN_REGISTER, .base = (uint8_t)number};
}

static inline X86Operand x86_memory(X86Register base, int32_t offset)
{
    return (X86Operand){.kind = X86_IN_MEMORY, .base = (uint8_t)base, .number = offset};
}

static inline X86Operand x86_immediate(int32_t number)
{
    return (X86Operand){.kind = X86_IMMEDIATE, .number = number};
}

static inline bool x86_is_register(X86Operand operand, unsigned number)
{
    return operand.kind == X86_IN_REGISTER && operand.base == number;
}

/* From the highest byte down, a value holds 1 for 64-bit operands, a prefix, an escape byte, and
 * the opcode. Each instruction takes a register and an X86Operand. The register is the destination,
 * unless the name says STORE. */
typedef enum {
    X86_ADD = 0x01000003,
    X86_SUB = 0x0100002B,
    X86_CMP = 0x0100003B,
    X86_MOV_STORE = 0x01000089,
    X86_MOV = 0x0100008B,
    X86_LEA = 0x0100008D,
    X86_TEST = 0x01000085,
    X86_TEST_BYTE = 0x00000084,
    X86_MOVZX_BYTE = 0x00000FB6,
    X86_CMOVL = 0x01000F4C,
    X86_IMUL = 0x01000FAF,
    X86_MOVAPS = 0x00000F28,
    X86_ANDPS = 0x00000F54,
    X86_XORPS = 0x00000F57,
    X86_UCOMISD = 0x00660F2E,
    X86_MOVSD = 0x00F20F10,
    X86_MOVSD_STORE = 0x00F20F11,
    X86_SQRTSD = 0x00F20F51,
    X86_ADDSD = 0x00F20F58,
    X86_MULSD = 0x00F20F59,
    X86_SUBSD = 0x00F20F5C,
    X86_MINSD = 0x00F20F5D,
    X86_DIVSD = 0x00F20F5E,
    X86_MAXSD = 0x00F20F5F,
    X86_CMPSD = 0x00F20FC2, /* a byte follows: an X86Predicate */
    X86_CVTSI2SD = 0x01F20F2A,
    X86_CVTTSD2SI = 0x01F20F2C
} X86Op;

/* The AVX instructions. From the highest byte down, a value holds the code of the prefix, 1 for all
 * four lanes, the code of the escape bytes, and the opcode. */
typedef enum {
    X86_VMOVUPD = 0x01010110,
    X86_VMOVUPD_STORE = 0x01010111,
    X86_VSQRTPD = 0x01010151,
    X86_VANDPD = 0x01010154,
    X86_VXORPD = 0x01010157,
    X86_VADDPD = 0x01010158,
    X86_VMULPD = 0x01010159,
    X86_VSUBPD = 0x0101015C,
    X86_VMINPD = 0x0101015D,
    X86_VDIVPD = 0x0101015E,
    X86_VMAXPD = 0x0101015F,
    X86_VCMPPD = 0x010101C2, /* a byte follows: an X86Predicate */
    X86_VTESTPD = 0x0101020F,
    X86_VBROADCASTSD = 0x01010219,
    X86_VEXTRACTF128 = 0x01010319, /* writes the operand; a byte follows: which half */
    X86_VUNPCKHPD = 0x01000115,
    X86_VADDSD = 0x03000158
} X86VexOp;

typedef enum {
    X86_IS_EQUAL = 0,
    X86_IS_LESS = 1,
    X86_IS_LESS_EQUAL = 2,
    X86_IS_NOT_EQUAL = 4
} X86Predicate;

/* The lowest bit negates a condition. */
typedef enum {
    X86_IF_ABOVE_EQUAL = 0x3,
    X86_IF_EQUAL = 0x4,
    X86_IF_NOT_EQUAL = 0x5,
    X86_IF_ABOVE = 0x7,
    X86_IF_SIGN = 0x8,
    X86_IF_UNORDERED = 0xA,
    X86_IF_LESS = 0xC,
    X86_IF_LESS_EQUAL = 0xE,
    X86_IF_GREATER = 0xF,
    X86_ALWAYS = 0x10
} X86Condition;

typedef struct {
    Arena *arena;
    VEC(uint8_t) bytes;
} Assembler;

void x86_byte(Assembler *as, unsigned byte);
void x86_quad(Assembler *as, uint64_t quad);
void x86_align(Assembler *as);

void x86_op(Assembler *as, X86Op op, unsigned reg, X86Operand operand);

/* `source` is the first of two sources. It is 0 if `operand` is the only source. */
void x86_vex(Assembler *as, X86VexOp op, unsigned reg, unsigned source, X86Operand operand);

/* Emits vzeroupper. It must come between AVX and SSE2 code, because SSE2 is slow while the upper
 * lanes are in use. */
void x86_zero_upper(Assembler *as);

/* Emits X86_MOV, X86_ADD, X86_SUB, X86_CMP or X86_IMUL, with any kind of operand as the source. */
void x86_integer_op(Assembler *as, X86Op op, X86Register reg, X86Operand operand);

/* Emits X86_ADD, X86_SUB or X86_CMP of an operand and an immediate value. */
void x86_op_immediate(Assembler *as, X86Op op, X86Operand operand, int32_t number);

void x86_move_immediate(Assembler *as, X86Register reg, uint64_t number);
void x86_push(Assembler *as, X86Register reg);
void x86_pop(Assembler *as, X86Register reg);
void x86_return(Assembler *as);
void x86_call_via(Assembler *as, X86Operand operand);
void x86_jump_via(Assembler *as, X86Operand operand);

/* These emit an instruction whose target is still open. x86_link fills it in. */
typedef uint32_t X86Link;
X86Link x86_jump(Assembler *as, X86Condition condition);
X86Link x86_call(Assembler *as);
X86Link x86_address_of_code(Assembler *as, X86Register reg);
void x86_link(Assembler *as, X86Link link, uint32_t target);

static inline uint32_t x86_here(const Assembler *as)
{
    return as->bytes.count;
}

#endif
