/* invoke.c: x86-64 for a CALL. For a routine without buffers, the usual case of machine_call and
 * machine_return is written out in place. */
#include "base/limit.h"
#include "codegen/machine/machine.h"
#include "codegen/native/native.h"

enum {
    MOST_COPIED = 16 /* cells of inputs and outputs, each by instructions of its own */
};

static Place in_state(size_t offset)
{
    return x86_memory(STATE_BASE, (int32_t)offset);
}

/* The head of the pool's list of blocks that fit the routine's frame. */
static Place spares_for(const Routine *routine)
{
    size_t list = pool_size_log2(frame_size(routine));
    return in_state(offsetof(MachineState, pool.spares) + list * sizeof(Block *));
}

/* These count from the cells of a frame, which are in a block. */

static Place in_frame(X86Register cells, size_t offset)
{
    return x86_memory(cells, (int32_t)offset - (int32_t)offsetof(Frame, cells));
}

static Place in_block(X86Register cells, size_t offset)
{
    Place place = in_frame(cells, offset);
    place.number -= (int32_t)offsetof(Block, cells);
    return place;
}

static Place cell_of(X86Register cells, uint32_t position)
{
    return x86_memory(cells, (int32_t)(position * sizeof(Cell)));
}

static void store_address(Emitter *e, Place to, Place of)
{
    x86_op(e->as, X86_LEA, RAX, of);
    move_word(e, to, x86_register(RAX));
}

static void store_pointer(Emitter *e, Place to, uintptr_t pointer)
{
    x86_move_number(e->as, RAX, pointer);
    move_word(e, to, x86_register(RAX));
}

/* Makes a frame of the spare block in RSI, and leaves its cells there. */
static void push_frame(Emitter *e, const Instruction *call, const Routine *callee)
{
    Place top = in_state(offsetof(MachineState, top));
    uint32_t block = operand_position(call->a);
    x86_op_number(e->as, X86_ADD, x86_register(RSI),
                  (int32_t)(offsetof(Block, cells) + offsetof(Frame, cells)));
    move_word(e, spares_for(callee), in_block(RSI, offsetof(Block, next_spare)));
    move_word(e, in_frame(RSI, offsetof(Frame, caller)), top);
    store_pointer(e, in_frame(RSI, offsetof(Frame, routine)), (uintptr_t)callee);
    store_pointer(e, in_frame(RSI, offsetof(Frame, call)), (uintptr_t)call);
    store_address(e, in_frame(RSI, offsetof(Frame, results)),
                  cell_of(FRAME_BASE, block + callee->input_cells));
    store_address(e, top, in_frame(RSI, 0));
    x86_op_number(e->as, X86_ADD, in_state(offsetof(MachineState, call_depth)), 1);
    for (uint32_t i = 0; i < callee->input_cells; i++)
        move_word(e, cell_of(RSI, i), cell_of(FRAME_BASE, block + i));
}

/* The one whose cells are in RSI. */
static void pop_frame(Emitter *e, const Instruction *call, const Routine *callee)
{
    for (uint32_t i = callee->input_cells; i < callee->input_cells + callee->output_cells; i++)
        move_word(e, cell_of(FRAME_BASE, operand_position(call->a) + i), cell_of(RSI, i));
    store_address(e, in_state(offsetof(MachineState, top)), in_frame(FRAME_BASE, 0));
    x86_op_number(e->as, X86_SUB, in_state(offsetof(MachineState, call_depth)), 1);
    move_word(e, in_block(RSI, offsetof(Block, next_spare)), spares_for(callee));
    store_address(e, spares_for(callee), in_block(RSI, 0));
}

static void push_frame_in_c(Emitter *e, const Instruction *call)
{
    try_on_machine(e, (uintptr_t)machine_call, call, X86_TEST);
    x86_op(e->as, X86_MOV, RSI, x86_register(RAX));
}

static void push_frame_quickly(Emitter *e, const Instruction *call, const Routine *callee)
{
    Assembler *as = e->as;
    x86_op_number(as, X86_CMP, in_state(offsetof(MachineState, call_depth)), LIMIT_CALL_DEPTH);
    X86Link too_deep = x86_jump(as, X86_IF_ABOVE_EQUAL);
    x86_op(as, X86_MOV, RSI, spares_for(callee));
    x86_op(as, X86_TEST, RSI, x86_register(RSI));
    X86Link no_spare = x86_jump(as, X86_IF_EQUAL);
    translate_poll(e, call, 1);
    push_frame(e, call, callee);
    X86Link pushed = x86_jump(as, X86_ALWAYS);

    x86_link(as, too_deep, x86_here(as));
    x86_link(as, no_spare, x86_here(as));
    push_frame_in_c(e, call);
    x86_link(as, pushed, x86_here(as));
}

/* Runs the routine on the cells in RSI, which are there again afterwards. */
static void enter(Emitter *e, FunctionId callee)
{
    x86_push(e->as, FRAME_BASE); /* with the return address, 16 bytes */
    x86_op(e->as, X86_MOV, FRAME_BASE, x86_register(RSI));
    VEC_PUSH(e->as->arena, e->calls, (Fixup){x86_call(e->as), callee});
    x86_op(e->as, X86_MOV, RSI, x86_register(FRAME_BASE));
    x86_pop(e->as, FRAME_BASE);
}

void translate_call(Emitter *e, const Instruction *call)
{
    FunctionId id = e->routine->sites.items[call->n].subject;
    const Routine *callee = e->program->routines.items[id];
    save_survivors(e, call);
    if (callee->buffers.count == 0 && callee->input_cells + callee->output_cells <= MOST_COPIED) {
        push_frame_quickly(e, call, callee);
        enter(e, id);
        pop_frame(e, call, callee);
    } else {
        push_frame_in_c(e, call);
        enter(e, id);
        emit_machine_call(e->as, (uintptr_t)machine_return);
    }
    load_constant_base(e);
    load_survivors(e, call);
}
