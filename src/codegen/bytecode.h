/* bytecode.h: the compiled form of a function, which the VM runs and the native engine translates.
 *
 * It is three-address code for a register machine. An instruction can name variables and constants
 * directly, so `q = k*x` is one instruction. Subscripts, sizes and iterators are 64-bit integers,
 * and all other values are doubles. A "word" is an integer or a pointer. */
#ifndef MINIMO_CODEGEN_BYTECODE_H
#define MINIMO_CODEGEN_BYTECODE_H

#include "base/verify.h"
#include "codegen/codegen.h"
#include "external/external.h"

/* A cell is the unit of storage. The instruction that uses it says which member is meant. */
typedef union VmCell {
    double real;
    int64_t integer;
    union VmCell *items;
} VmCell;

/* An array is described by a block of consecutive cells: a pointer to its items, and then one cell
 * for each size. A scalar takes one cell. */
static inline uint32_t cells_for_rank(uint32_t rank)
{
    return rank + 1;
}

/* An operand is a cell in one of these address spaces. Registers and frame cells share one
 * numbering within the call frame. The address of a register is never taken, so the native engine
 * may keep it in a register of the processor. */
typedef enum {
    SPACE_REGISTER,
    SPACE_FRAME,
    SPACE_VARIABLE,
    SPACE_CONSTANT,
    SPACE_COUNT
} AddressSpace;

/* An operand names a cell by its position, with its space in the two lowest bits. Register 0 means
 * no operand. */
typedef uint32_t Operand;

enum {
    NO_OPERAND = 0
};

static inline Operand operand_in(AddressSpace space, uint32_t position)
{
    return position * SPACE_COUNT + space;
}

static inline AddressSpace operand_space(Operand operand)
{
    return operand % SPACE_COUNT;
}

static inline uint32_t operand_position(Operand operand)
{
    return operand / SPACE_COUNT;
}

static inline Operand operand_after(Operand operand, uint32_t cells)
{
    return operand + cells * SPACE_COUNT;
}

static inline bool operand_is_register(Operand operand)
{
    return operand != NO_OPERAND && operand_space(operand) == SPACE_REGISTER;
}

/* TO_INDEX clamps to this magnitude, beyond which a double cannot hold every integer. */
#define INDEX_LIMIT 0x1p53

/* Integer arithmetic wraps around. Only a subscript that then fails its check can make it do so. */
static inline int64_t wrapping_sum(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t wrapping_product(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

/* How an instruction uses an operand. */
typedef enum {
    USE_NONE,
    USE_REAL,
    USE_WORD, /* an integer or a pointer */
    USE_BLOCK /* the first of consecutive cells */
} OperandUse;

/* What the immediate value of an instruction means. */
typedef enum {
    IMMEDIATE_NONE,
    IMMEDIATE_NUMBER,
    IMMEDIATE_BUILTIN,
    IMMEDIATE_SITE,
    IMMEDIATE_TARGET /* a label while compiling, then the position of an instruction */
} ImmediateKind;

/* An instruction has a destination d, the sources a and b, and an immediate value n. The columns
 * are:
 *
 *   - the name;
 *   - how it uses d, a and b, and what n means;
 *   - whether it is pure, which means that it only sets d from a and b, unless it fails;
 *   - its effect, which the disassembler prints with %d, %a, %b and %n filled in.
 *
 * The order matters, because the engines test for ranges of opcodes. In particular, both engines
 * leave the instructions from APPLY onwards to machine_performer. */
#define OP_TABLE(X)                                                                              \
    X(MOVE, REAL, REAL, NONE, NONE, true, "%d = %a")                                             \
    X(ADD, REAL, REAL, REAL, NONE, true, "%d = %a + %b")                                         \
    X(SUBTRACT, REAL, REAL, REAL, NONE, true, "%d = %a - %b")                                    \
    X(MULTIPLY, REAL, REAL, REAL, NONE, true, "%d = %a * %b")                                    \
    X(DIVIDE, REAL, REAL, REAL, SITE, true, "%d = %a / %b")                                      \
    X(RECIPROCAL, REAL, REAL, REAL, SITE, true, "%d = 1 / %a") /* b is for the message */        \
    X(SQRT, REAL, REAL, REAL, SITE, true, "%d = sqrt(%a)")     /* the same here */               \
    X(NEGATE, REAL, REAL, NONE, NONE, true, "%d = -%a")                                          \
    X(ABS, REAL, REAL, NONE, NONE, true, "%d = abs(%a)")                                         \
    X(MIN, REAL, REAL, REAL, NONE, true, "%d = min(%a, %b)")                                     \
    X(MAX, REAL, REAL, REAL, NONE, true, "%d = max(%a, %b)")                                     \
    X(LESS, REAL, REAL, REAL, NONE, true, "%d = %a < %b")                                        \
    X(LESS_EQUAL, REAL, REAL, REAL, NONE, true, "%d = %a <= %b")                                 \
    X(EQUAL, REAL, REAL, REAL, NONE, true, "%d = %a == %b")                                      \
    X(NOT_EQUAL, REAL, REAL, REAL, NONE, true, "%d = %a <> %b")                                  \
    X(UNARY, REAL, REAL, NONE, BUILTIN, true, "%d = %n(%a)")                                     \
    X(BINARY, REAL, REAL, REAL, BUILTIN, true, "%d = %n(%a, %b)")                                \
    X(TO_REAL, REAL, WORD, NONE, NONE, true, "%d = real(%a)")                                    \
    X(TO_INDEX, WORD, REAL, NONE, NONE, true, "%d = index(%a)")                                  \
    X(WORD_MOVE, WORD, WORD, NONE, NONE, true, "%d = %a")                                        \
    X(WORD_ADD, WORD, WORD, WORD, NONE, true, "%d = %a + %b")                                    \
    X(WORD_MULTIPLY, WORD, WORD, WORD, NONE, true, "%d = %a * %b")                               \
    X(WORD_MAX, WORD, WORD, WORD, NONE, true, "%d = max(%a, %b)")                                \
    X(ADDRESS, WORD, BLOCK, WORD, NUMBER, true, "%d = &%a + %b%n")                               \
    X(ADVANCE, WORD, WORD, WORD, NUMBER, true, "%d = %a + %b%n items")                           \
    X(LOAD, REAL, BLOCK, WORD, NUMBER, true, "%d = (&%a)[%b%n]")                                 \
    X(FETCH, REAL, WORD, WORD, NUMBER, true, "%d = %a[%b%n]")                                    \
    X(STORE, BLOCK, REAL, WORD, NUMBER, false, "(&%d)[%b%n] = %a")                               \
    X(PUT, WORD, REAL, WORD, NUMBER, false, "%d[%b%n] = %a")                                     \
    X(TRACE, NONE, REAL, REAL, SITE, false, "trace %a - %b")                                     \
    X(SUSPEND_TRACE, NONE, NONE, NONE, NUMBER, false, "suspension of the trace%n")               \
    X(CHECK_INDEX, NONE, WORD, WORD, SITE, false, "check 1 <= %a <= %b")                         \
    X(CHECK_SIZE, NONE, WORD, WORD, SITE, false, "check %a == %b")                               \
    X(CHECK_STEP, NONE, WORD, NONE, SITE, false, "check %a <> 0")                                \
    X(POLL, NONE, WORD, NONE, SITE, false, "count %a turns, and stop if asked to")               \
    X(LABEL, NONE, NONE, NONE, TARGET, false, "%n:") /* only while compiling */                  \
    X(JUMP, NONE, NONE, NONE, TARGET, false, "go to %n")                                         \
    X(JUMP_IF, NONE, REAL, NONE, TARGET, false, "if %a go to %n")                                \
    X(JUMP_UNLESS, NONE, REAL, NONE, TARGET, false, "unless %a go to %n")                        \
    X(JUMP_BELOW, NONE, WORD, WORD, TARGET, false, "if %a < %b go to %n")                        \
    X(JUMP_UP_TO, NONE, WORD, WORD, TARGET, false, "if %a <= %b go to %n")                       \
    X(DEMAND, NONE, BLOCK, NONE, TARGET, false, "unless %a, note this place in %a and go to %n") \
    X(RESUME, NONE, BLOCK, NONE, NONE, false, "go back to %a")                                   \
    X(CALL, NONE, BLOCK, NONE, SITE, false, "call %n on %a")                                     \
    X(RETURN, NONE, NONE, NONE, NONE, false, "return")                                           \
    X(APPLY, REAL, BLOCK, NONE, SITE, true, "%d = %n on %a")                                     \
    X(SERVE, REAL, BLOCK, NONE, SITE, false, "%d = service %n on %a")                            \
    X(EXTERNAL, NONE, BLOCK, NONE, SITE, false, "call external on %a")                           \
    X(RESERVE, BLOCK, WORD, WORD, SITE, false, "give %d room for %a * %b items")                 \
    X(COPY, WORD, WORD, WORD, NONE, false, "copy %b items from %a to %d")                        \
    X(REPORT, NONE, REAL, REAL, SITE, false, "report %a, as an error if %b")

#define OP_AS_ENUM(name, d, a, b, n, is_pure, effect) OP_##name,
typedef enum {
    OP_TABLE(OP_AS_ENUM)
} Opcode;

typedef struct {
    const char *name;
    OperandUse d, a, b;
    ImmediateKind n;
    bool is_pure;
    const char *effect;
} OpInfo;

const OpInfo *op_info(Opcode op);

typedef struct {
    Opcode op;
    Operand d, a, b;
    int32_t n;
} Instruction;
typedef VEC(Instruction) Code;

/* An external function, and the rank of each value in its block. */
typedef struct {
    const ExternalCall *call;
    IndexList ranks;
    uint32_t trace_site; /* of the kind TRACE_PIECE or TRACE_OPAQUE */
} CompiledExternal;

/* A compiled function. Its frame begins with its inputs and then its outputs, in the same layout as
 * the block of a CALL.
 *
 * It has one RETURN, which is followed by its thunks. A thunk is code that computes a value only
 * when that is first needed. DEMAND runs it unless it has run already, and RESUME ends it. */
typedef struct {
    FunctionId function;
    Code code;
    VEC(VmCell) constants;
    VEC(SourceSite) sites; /* by the immediate value of an instruction */
    VEC(CompiledExternal) externals;
    IndexList buffers; /* the cells that own the array items which they point to */
    uint32_t input_cells, output_cells, cell_count;
    bool is_memoized;       /* see machine/memo.c */
    uint64_t vector_inputs; /* if so, a bit for each input cell that points to a vector */
    const uint8_t *native;  /* its machine code, or NULL */
} Routine;

struct Program {
    const Ir *ir;
    VEC(Routine *) routines; /* by FunctionId; NULL where not compiled */
    ExternalLinker linker;

    /* Runs the machine code of the top frame. It is NULL if the VM runs the program. */
    bool (*run_native)(Machine *machine);

    /* If it is set, the VM calls this for a function that is not compiled yet. */
    bool (*compile_on_demand)(Machine *machine, FunctionId function);
};

#endif
