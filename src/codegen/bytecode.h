/* bytecode.h: the one compiled form, which the VM runs and the native engine translates.
 * An instruction names its operands directly, so `q = k*x` is one instruction. Subscripts, sizes
 * and iterators are 64-bit integers here; all else is a double. */
#ifndef MINIMO_CODEGEN_BYTECODE_H
#define MINIMO_CODEGEN_BYTECODE_H

#include "codegen/codegen.h"
#include "external/external.h"

typedef union Cell {
    double real;
    int64_t integer;
    union Cell *items;
} Cell;

/* An array travels as a pointer to its items, followed by one cell for each size. */
static inline uint32_t cells_for_rank(uint32_t rank)
{
    return rank + 1;
}

/* Registers and frame cells share one numbering. A register's address is never taken, so an engine
 * may keep it elsewhere. */
typedef enum {
    SPACE_REGISTER,
    SPACE_FRAME,
    SPACE_VARIABLE,
    SPACE_CONSTANT,
    SPACE_COUNT
} Space;

/* A cell: its position, then two bits for its space. Register 0 stands for no operand. */
typedef uint32_t Operand;

enum {
    NO_OPERAND = 0
};

static inline Operand operand_in(Space space, uint32_t position)
{
    return position * SPACE_COUNT + space;
}

static inline Space operand_space(Operand operand)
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

/* TO_INDEX saturates here, where doubles stop counting in ones. */
#define INDEX_LIMIT 0x1p53

/* Integers wrap around, which only a subscript that fails its check can make them do. */
static inline int64_t wrapping_sum(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t wrapping_product(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

/* What an instruction takes an operand for. */
typedef enum {
    USE_NONE,
    USE_REAL,
    USE_WORD, /* an integer or a pointer */
    USE_BLOCK /* the first of consecutive cells */
} Use;

typedef enum {
    EXTRA_NONE,
    EXTRA_NUMBER,
    EXTRA_BUILTIN,
    EXTRA_SITE,
    EXTRA_TARGET /* a label while compiling, then the position of an instruction */
} Extra;

/* Columns: name; the uses of d, a and b; the meaning of n; whether it does no more than set d from
 * a and b, if it does not fail; its effect, which the disassembler shows with %d, %a, %b and %n
 * filled in. Those from APPLY on are too heavy to inline: both engines call machine_perform. */
#define OP_TABLE(X)                                                                              \
    X(MOVE, REAL, REAL, NONE, NONE, true, "%d = %a")                                             \
    X(ADD, REAL, REAL, REAL, NONE, true, "%d = %a + %b")                                         \
    X(SUBTRACT, REAL, REAL, REAL, NONE, true, "%d = %a - %b")                                    \
    X(MULTIPLY, REAL, REAL, REAL, NONE, true, "%d = %a * %b")                                    \
    X(DIVIDE, REAL, REAL, REAL, SITE, true, "%d = %a / %b")                                      \
    X(RECIPROCAL, REAL, REAL, REAL, SITE, true, "%d = 1 / %a") /* b only goes in a fault */      \
    X(SQRT, REAL, REAL, REAL, SITE, true, "%d = sqrt(%a)")     /* likewise */                    \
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

#define OP_AS_ENUM(name, d, a, b, n, only_sets, effect) OP_##name,
typedef enum {
    OP_TABLE(OP_AS_ENUM)
} Opcode;

typedef struct {
    const char *name;
    Use d, a, b;
    Extra n;
    bool only_sets;
    const char *effect;
} OpInfo;

const OpInfo *op_info(Opcode op);

typedef struct {
    Opcode op;
    Operand d, a, b;
    int32_t n;
} Instruction;
typedef VEC(Instruction) Code;

/* Where an instruction that may fail came from. */
typedef struct {
    Span span;
    ExprId expr;
    uint32_t subject; /* the builtin, the service, the function, a place in Routine.foreigns, or
                         whether a check is surplus */
} Site;

/* An external function, and the rank of each value in its block. */
typedef struct {
    const ExternalCall *call;
    IndexList ranks;
} Foreign;

/* A compiled function. Its frame begins with its inputs and then its outputs, laid out like the
 * block of a CALL. After its one RETURN come the pieces that DEMAND runs. */
typedef struct {
    FunctionId function;
    Code code;
    VEC(Cell) constants;
    VEC(Site) sites;
    VEC(Foreign) foreigns;
    IndexList buffers; /* the cells that own the items which they point at */
    uint32_t input_cells, output_cells, cell_count;
    const uint8_t *native; /* or NULL */
} Routine;

struct Program {
    const Ir *ir;
    VEC(Routine *) routines; /* by FunctionId; NULL where not compiled */

    /* Runs the native code of the machine's top frame; NULL where the VM does. */
    bool (*run_native)(Machine *machine);
};

#endif
