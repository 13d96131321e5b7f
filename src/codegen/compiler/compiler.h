/* compiler.h: the state and the functions that are shared by the files that compile one ir function
 * to a Routine.
 *
 * The compiler makes one pass over the statements, and optimises as it emits code. It remembers
 * where the value of each expression is until something that the expression reads is written, and
 * it computes a value outside every loop that cannot change it.
 *
 *   routine.c          the driver; inputs, outputs and the storage of locals
 *   statement.c        statements other than loops
 *   loop.c             loops, and what their bodies may write
 *   call.c             calls of functions, services and external functions
 *   scalar.c, array.c  expressions
 *   address.c          integer arithmetic on subscripts, range checks, and addresses of elements
 *   local_arrays.c     local arrays that need no buffer
 *   tracing.c          the instructions that write the trace
 *   value_numbering.c  common-subexpression elimination and loop-invariant code motion
 *   emit.c             cells, constants and instructions; dead-code elimination */
#ifndef MINIMO_CODEGEN_COMPILER_COMPILER_H
#define MINIMO_CODEGEN_COMPILER_COMPILER_H

#include "codegen/bytecode.h"

typedef int32_t CodeLabel;

/* An integer value, which is `cell + offset`, or just `offset` if there is no cell. It is known to
 * lie between `low` and `high`. */
typedef struct {
    Operand cell;
    int64_t offset;
    double low, high;
} AffineIndex;

/* An array whose items are contiguous. They begin `offset` cells after `base`, or after the address
 * in `base` if `is_pointer` is set. A view of rank 0 is one element. */
typedef struct {
    Operand base;
    bool is_pointer;
    AffineIndex offset;
    uint32_t rank;
    const AffineIndex *sizes;
} ArrayView;

/* The forms in which the value of an expression can be asked for. */
typedef enum {
    FORM_CELL, /* a scalar as a double; for a CALL, the first cell of its outputs */
    FORM_INDEX,
    FORM_VIEW,
    FORM_COUNT
} ValueForm;

typedef union {
    Operand cell;
    const AffineIndex *index;
    const ArrayView *view;
} CompiledValue;

/* A stretch of code without branches into it. While the scope is open, all code in it so far
 * dominates the code being emitted: it is certain to have run before. */
typedef struct {
    bool is_open;
} CodeScope;

/* What some statements may write. */
typedef struct {
    Map roots; /* the ids of the variables and locals, as a set */
    ExprList list;
    bool any_variable;
    bool may_leave; /* they contain a break or a return, or are the body of a while-loop */
} WriteSet;

/* A region is the body of the function, the body of a loop, or a thunk. Its code is appended to its
 * parent's only when it is complete, so code that is added to the parent in the meantime runs
 * before it. That is how a value is hoisted out of a loop. */
typedef struct CodeRegion {
    struct CodeRegion *parent;
    bool is_thunk;
    uint32_t depth;       /* how many loops enclose it */
    uint32_t hoist_limit; /* the least depth from which the current point is sure to be reached */
    CodeScope *scope;
    Code prologue, code;
    WriteSet writes;
    Map depths; /* caches the depth of the innermost loop that may change an expression */
} CodeRegion;

/* Where a local is stored. */
typedef struct {
    Operand cell;                /* a register, or an array's block */
    const AffineIndex *iterator; /* its value while it is the iterator of a loop; else NULL */
    const CodeScope *assigned;   /* it is certain to have a value while this scope is open */

    /* It is an array that is assigned only once, with literals. `constant` is set from there on. */
    bool is_constant;
    const ArrayView *constant;
} LocalStorage;

typedef struct {
    Arena *arena;   /* lives as long as the program */
    Arena *scratch; /* lives until this function is compiled */
    const Ir *ir;
    ExternalLinker *linker;
    Diags *diags;
    Routine *routine;
    Span span; /* of the statement being compiled */

    CodeRegion *body, *region; /* the function's body, and the current region */
    const CodeScope *entry;    /* always open */
    Code thunks;               /* the code of all thunks */
    CodeLabel label_count, break_label, return_label;
    uint32_t emitted;  /* instructions so far */
    uint32_t barriers; /* counts effects and exits; code that may fail is not moved across one */
    Map constants;
    bool is_tracing;     /* the code being compiled writes to the trace */
    bool traces_squares; /* as Function has it */
    Map varying;         /* by expression: whether it can change between events */

    VEC(LocalStorage *) storages;
    Map storage_of;
    Map split_sizes; /* by local array: how many of its elements are locals of their own */
    struct Numbering *numbering;
} Compiler;

/* routine.c */

/* `id` is 0 for a function that is not in the store. */
Routine *routine_compile(Arena *arena, Arena *scratch, Program *program, const Function *function,
                         FunctionId id, Diags *diags);

/* emit.c */

Operand new_register(Compiler *c);
Operand new_block(Compiler *c, uint32_t cells);
void own_buffer(Compiler *c, Operand cell);
Operand real_constant(Compiler *c, double number);
Operand word_constant(Compiler *c, int64_t number);
CodeLabel new_label(Compiler *c);
int32_t new_site(Compiler *c, ExprId expr, uint32_t subject);

void emit(Compiler *c, Opcode op, Operand d, Operand a, Operand b, int32_t n);
void emit_move(Compiler *c, Opcode op, Operand d, Operand a);
void emit_jump(Compiler *c, Opcode op, Operand a, Operand b, CodeLabel label);
void emit_label(Compiler *c, CodeLabel label);

/* Emits an instruction whose destination is a new register, and returns that register. */
Operand emit_value(Compiler *c, Opcode op, Operand a, Operand b, int32_t n);

/* Adds an instruction that zeroes `cell` to the start of `region`. */
void emit_clear(Compiler *c, CodeRegion *region, Opcode move, Operand cell);
void code_append(Arena *arena, Code *code, Code more);

/* Code that may be skipped is emitted between branch_enter and branch_leave, which give it a scope
 * of its own. */
typedef struct {
    CodeScope *scope;
    uint32_t hoist_limit;
} EnclosingScope;
EnclosingScope branch_enter(Compiler *c);
void branch_leave(Compiler *c, EnclosingScope outer);

CodeScope *new_scope(Compiler *c);

/* Removes needless instructions, and replaces labels by positions. */
Code code_finish(const Compiler *c, Code code);

/* value_numbering.c */

struct Numbering *numbering_new(Arena *arena);

/* Returns the value of an expression. It reuses an earlier value if one is available, and otherwise
 * calls scalar_build, index_build or view_build. */
CompiledValue value_of_expr(Compiler *c, ExprId id, ValueForm form);

/* These tell value numbering what the code reads and writes. `root` is a variable or a local, and
 * `slot` is the one element concerned, or NO_INDEX if it may be any. */
void note_read(Compiler *c, ExprId root, Slot slot);
void note_write(Compiler *c, ExprId root, Slot slot);
void note_unbound(Compiler *c, ExprId iterator);
void note_write_of_any_variable(Compiler *c);
void note_new_statement(Compiler *c);

/* Forbids the reuse of the value being built, and of every value that is computed from it. */
void note_unrepeatable(Compiler *c);

/* routine.c: locals */

/* These return the storage of a local, and its cell for reading or for writing. */
LocalStorage *local_storage(Compiler *c, ExprId local);
Operand local_read(Compiler *c, ExprId local);
Operand local_write(Compiler *c, ExprId local);

/* local_arrays.c */

void local_arrays_classify(Compiler *c, const Function *function);
bool is_split_array(const Compiler *c, ExprId id);

/* Whether a scalar is a local, or an element of a split array, which counts as one. */
bool is_scalar_local(const Compiler *c, ExprId id);

/* scalar.c */

Operand scalar_of(Compiler *c, ExprId id);
Operand scalar_build(Compiler *c, ExprId id);

/* address.c: integers */

AffineIndex index_of(Compiler *c, ExprId id);
AffineIndex index_build(Compiler *c, ExprId id);
AffineIndex index_constant(int64_t number);
AffineIndex index_size_in(Operand cell);
AffineIndex index_from_real(Compiler *c, Operand real);
AffineIndex index_plus(AffineIndex index, int64_t number);
AffineIndex index_multiply(Compiler *c, AffineIndex a, AffineIndex b);
AffineIndex index_at_least_zero(Compiler *c, AffineIndex index);
bool index_is(AffineIndex index, int64_t number);
bool index_equals(AffineIndex a, AffineIndex b);
Operand index_cell(Compiler *c, AffineIndex index);

/* address.c: arrays */

ArrayView view_of_block(Compiler *c, Operand block, uint32_t rank);
ArrayView view_of_variable(Compiler *c, VarId var);
AffineIndex view_count(Compiler *c, ArrayView view);

/* view_item returns the item at `position`, which counts from 0 and is not checked. view_element
 * returns the item for the ELEMENT node `id`, and checks the subscript. */
ArrayView view_item(Compiler *c, ArrayView array, AffineIndex position);
ArrayView view_element(Compiler *c, ArrayView array, ExprId id);

Operand view_load(Compiler *c, ArrayView element);
void view_store(Compiler *c, ArrayView element, Operand value);
void view_check_sizes(Compiler *c, ArrayView view, const AffineIndex *sizes, ExprId reported);
void view_copy(Compiler *c, ArrayView target, ArrayView source);

/* Both make `block` describe the array. After view_share, the block points to the same items. After
 * view_assign, it owns a copy of them. */
void view_share(Compiler *c, Operand block, ArrayView view);
void view_assign(Compiler *c, Operand block, ArrayView view);

/* array.c */

ArrayView view_of(Compiler *c, ExprId id);
ArrayView view_build(Compiler *c, ExprId id);

/* loop.c */

/* A loop whose iterator runs from `first` to `last` in steps of `step`. */
typedef struct {
    ExprId iterator;
    AffineIndex first, step, last;
    WriteSet writes;

    /* counted_loop_begin sets the rest. */
    AffineIndex value;
    AffineIndex sign, limit;
    const AffineIndex *shadowed;
    bool may_be_empty, polls_before;
    EnclosingScope guard;
    CodeLabel done;
} CountedLoop;

/* The body is emitted between these two calls. */
void counted_loop_begin(Compiler *c, CountedLoop *loop);
void counted_loop_end(Compiler *c, const CountedLoop *loop);
CountedLoop counted_loop_up_to(ExprId iterator, AffineIndex count);

void for_compile(Compiler *c, const Statement *statement);
void while_compile(Compiler *c, const Statement *statement);

/* call.c */

Operand call_build(Compiler *c, ExprId id);
Operand call_output(Compiler *c, ExprId call, uint32_t output);
Operand service_build(Compiler *c, ExprId id);
uint32_t cells_for_locals(const Ir *ir, const ExprId *locals, uint32_t count);
void external_compile(Compiler *c, const External *external);

/* Evaluates the values into a new block of the frame. */
Operand block_of(Compiler *c, const ExprId *values, uint32_t count);

/* tracing.c */

/* Traces the arguments of a built-in operation that is about to be compiled, if they matter. */
void trace_builtin(Compiler *c, ExprId id);

/* Traces the base of the only square in an expression, if it has exactly one. */
void trace_only_square(Compiler *c, ExprId id);
void emit_traced_call(Compiler *c, ExprId call, Operand block);

/* statement.c */

void statements_compile(Compiler *c, StatementList statements);
void assign_scalar(Compiler *c, ExprId target, Operand value);

/* loop.c: what statements may write */

WriteSet writes_of(Compiler *c, StatementList statements);
void writes_add(Compiler *c, WriteSet *writes, ExprId root);
bool writes_has(const WriteSet *writes, ExprId root);
bool statement_may_write_any_variable(const Ir *ir, const Statement *statement);

#endif
