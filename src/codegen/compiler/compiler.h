/* compiler.h: what the files that turn one ir function into a Routine share.
 * There is one pass. It remembers where each expression's value is until something that it read is
 * written, and computes it outside every loop that cannot change it.
 *
 *   routine.c                                    the driver
 *   statement.c loop.c call.c scalar.c array.c   each part of the ir
 *   numbering.c writes.c sparse.h                common subexpressions, and invariants of loops
 *   index.c view.c                               subscripts and addresses
 *   local.c emit.c tidy.c                        cells and instructions */
#ifndef MINIMO_CODEGEN_COMPILER_COMPILER_H
#define MINIMO_CODEGEN_COMPILER_COMPILER_H

#include "codegen/bytecode.h"

typedef int32_t Label;

/* An integer: `cell + offset`, or just `offset` without a cell. It lies from `low` to `high`. */
typedef struct {
    Operand cell;
    int64_t offset;
    double low, high;
} Index;

/* Where an array's items lie, side by side: `offset` cells after `base`, or after where it points.
 * A view of rank 0 is one element. */
typedef struct {
    Operand base;
    bool is_pointer;
    Index offset;
    uint32_t rank;
    const Index *sizes;
} View;

typedef enum {
    FORM_CELL, /* a scalar as a double; of a CALL, its block */
    FORM_INDEX,
    FORM_VIEW,
    FORM_COUNT
} Form;

typedef union {
    Operand cell;
    const Index *index;
    const View *view;
} Result;

/* A stretch of code. While it is open, all that it has computed so far has surely run. */
typedef struct {
    bool is_open;
} Scope;

/* What some statements may change. */
typedef struct {
    Map roots; /* the ids of variables and locals */
    ExprList list;
    bool any_variable;
    bool may_leave; /* by a break or a return */
} Writes;

/* The function's body, a loop's body, or a piece that runs on demand. Its code joins its parent's
 * only when it is complete, so what is added to the parent meanwhile runs before it. */
typedef struct Region {
    struct Region *parent;
    bool is_on_demand;
    uint32_t depth; /* in loops */
    uint32_t floor; /* the least depth from which the present place is sure to be reached */
    Scope *scope;
    Code prologue, code;
    Writes writes;
    Map depths; /* for each expression, that of the innermost loop which may change it */
} Region;

/* Where a local lives. */
typedef struct {
    Operand cell;          /* a register, or an array's block */
    const Index *iterator; /* while a loop binds it */
    const Scope *assigned; /* it has a value while this is open */
} Home;

typedef struct {
    Arena *arena;   /* the program's */
    Arena *scratch; /* lasts for this function */
    const Ir *ir;
    Diags *diags;
    Routine *routine;
    Span span; /* of the statement in hand */

    Region *body, *region;
    const Scope *entry; /* always open */
    Code on_demand;
    Label label_count, break_label, return_label;
    uint32_t emitted;  /* instructions so far */
    uint32_t barriers; /* effects and exits so far: no fault may be moved ahead of one */
    Map constants;

    VEC(Home *) homes;
    Map home_of;
    struct Numbering *numbering;
} Compiler;

/* routine.c. `id` is 0 for a function that is not in the store. */

Routine *routine_compile(Arena *arena, Arena *scratch, const Ir *ir, const Function *function,
                         FunctionId id, Diags *diags);

/* program.c. Compiles whatever `caller` reaches that the program still lacks, and lists it in
 * `added`. False where an external function is missing. */

bool program_add_callees(Arena *arena, Program *program, const Routine *caller, IndexList *added,
                         Diags *diags);

/* emit.c */

Operand new_register(Compiler *c);
Operand new_block(Compiler *c, uint32_t cells);
void own_buffer(Compiler *c, Operand cell);
Operand real_constant(Compiler *c, double number);
Operand word_constant(Compiler *c, int64_t number);
Label new_label(Compiler *c);
int32_t new_site(Compiler *c, ExprId expr, uint32_t subject);

void emit(Compiler *c, Opcode op, Operand d, Operand a, Operand b, int32_t n);
void emit_move(Compiler *c, Opcode op, Operand d, Operand a);
void emit_jump(Compiler *c, Opcode op, Operand a, Operand b, Label label);
void emit_label(Compiler *c, Label label);

/* Into a new register, which it returns. */
Operand emit_value(Compiler *c, Opcode op, Operand a, Operand b, int32_t n);

/* Adds a move of zero to the start of `region`. */
void emit_clear(Compiler *c, Region *region, Opcode move, Operand cell);
void code_append(Arena *arena, Code *code, Code more);

/* Code that may be skipped goes between these. */
typedef struct {
    Scope *scope;
    uint32_t floor;
} Branch;
Branch branch_enter(Compiler *c);
void branch_leave(Compiler *c, Branch outer);

Scope *new_scope(Compiler *c);

/* tidy.c. Drops needless instructions, and turns labels into positions. */

Code code_tidy(const Compiler *c, Code code);

/* numbering.c */

struct Numbering *numbering_new(Arena *arena);

/* The expression's value: reused where that is possible, else built by scalar_build and its kin. */
Result obtain(Compiler *c, ExprId id, Form form);

/* Each takes a variable or a local; `slot` is the one element concerned, or NO_INDEX for any. */
void note_read(Compiler *c, ExprId root, Slot slot);
void note_write(Compiler *c, ExprId root, Slot slot);
void note_unbound(Compiler *c, ExprId iterator);
void note_write_of_any_variable(Compiler *c);
void note_new_statement(Compiler *c);

/* The value in hand is never to be reused, nor is any that is made from it. */
void note_unrepeatable(Compiler *c);

/* local.c */

Home *local_home(Compiler *c, ExprId local);
Operand local_read(Compiler *c, ExprId local);
Operand local_write(Compiler *c, ExprId local);

/* scalar.c */

Operand scalar_of(Compiler *c, ExprId id);
Operand scalar_build(Compiler *c, ExprId id);

/* index.c */

Index index_of(Compiler *c, ExprId id);
Index index_build(Compiler *c, ExprId id);
Index index_constant(int64_t number);
Index index_size_in(Operand cell);
Index index_from_real(Compiler *c, Operand real);
Index index_plus(Index index, int64_t number);
Index index_add(Compiler *c, Index a, Index b);
Index index_multiply(Compiler *c, Index a, Index b);
Index index_at_least_zero(Compiler *c, Index index);
bool index_is(Index index, int64_t number);
bool index_equals(Index a, Index b);
Operand index_cell(Compiler *c, Index index);

/* view.c */

View view_of_block(Compiler *c, Operand block, uint32_t rank);
View view_of_variable(Compiler *c, VarId var);
Index view_count(Compiler *c, View view);
Operand view_pointer(Compiler *c, View view);

/* The item at `position`, from 0, unchecked; and that for the ELEMENT `id`, checked. */
View view_item(Compiler *c, View array, Index position);
View view_element(Compiler *c, View array, ExprId id);

Operand view_load(Compiler *c, View element);
void view_store(Compiler *c, View element, Operand value);
void view_check_sizes(Compiler *c, View view, const Index *sizes, ExprId blamed);
void view_copy(Compiler *c, View target, View source);

/* Describes the view in a block, which borrows its items; or which owns a copy of them. */
void view_lend(Compiler *c, Operand block, View view);
void view_give(Compiler *c, Operand block, View view);

/* array.c */

View view_of(Compiler *c, ExprId id);
View view_build(Compiler *c, ExprId id);

/* loop.c */

typedef struct {
    ExprId iterator;
    Index first, step, last;
    Writes writes;

    /* Set by counting_begin. */
    Index value;
    Index sign, limit;
    const Index *shadowed;
    bool may_be_empty, is_prepaid;
    Branch guard;
    Label done;
} Counting;

/* The body goes between these. */
void counting_begin(Compiler *c, Counting *loop);
void counting_end(Compiler *c, const Counting *loop);
Counting counting_up_to(ExprId iterator, Index count);

void for_compile(Compiler *c, const Statement *statement);
void while_compile(Compiler *c, const Statement *statement);

/* call.c */

Operand call_build(Compiler *c, ExprId id);
Operand call_output(Compiler *c, ExprId call, uint32_t output);
Operand service_build(Compiler *c, ExprId id);
uint32_t cells_for_locals(const Ir *ir, const ExprId *locals, uint32_t count);
void external_compile(Compiler *c, const External *external);

/* A new block that holds the values. */
Operand block_of(Compiler *c, const ExprId *values, uint32_t count);

/* statement.c */

void statements_compile(Compiler *c, StatementList statements);
void assign_scalar(Compiler *c, ExprId target, Operand value);

/* writes.c */

Writes writes_of(Compiler *c, StatementList statements);
void writes_add(Compiler *c, Writes *writes, ExprId root);
bool writes_has(const Writes *writes, ExprId root);
bool statement_may_write_any_variable(const Ir *ir, const Statement *statement);

#endif
