/* Translates the instructions that call a routine or C, and the polls that go with calls and loops.
 * All registers are saved by the caller. */
#include "base/limit.h"
#include "codegen/machine/machine.h"
#include "codegen/native/native.h"

/* Emits the equivalent of machine_poll. */
void translate_poll(Emitter *e, const Instruction *in, int32_t iterations)
{
    X86Operand iterations_left = x86_memory(STATE_BASE, offsetof(MachineState, iterations_left));
    x86_op_immediate(e->as, X86_SUB, iterations_left, iterations);
    fail_if(e, X86_IF_SIGN, in, false);
    x86_op(e->as, X86_MOV, RAX, x86_memory(STATE_BASE, offsetof(MachineState, interrupt)));
    x86_op(e->as, X86_MOVZX_BYTE, RAX, x86_memory(RAX, 0));
    x86_op(e->as, X86_TEST, RAX, x86_register(RAX));
    fail_if(e, X86_IF_NOT_EQUAL, in, false);
}

/* Calls into C */

void load_constant_base(Emitter *e)
{
    x86_move_immediate(e->as, CONSTANT_BASE, (uintptr_t)e->routine->constants.items);
}

/* Emits the call function(machine, in), and ends the run if `test` finds its result to be zero. */
static void emit_checked_machine_call(Emitter *e, uintptr_t function, const Instruction *in,
                                      X86Op test)
{
    x86_move_immediate(e->as, RSI, (uintptr_t)in);
    emit_machine_call(e->as, function);
    x86_op(e->as, test, RAX, x86_register(RAX));
    x86_link(e->as, x86_jump(e->as, X86_IF_EQUAL), e->end_run);
}

void translate_perform(Emitter *e, const Instruction *in)
{
    save_live_registers(e, in);
    save_operands(e, in);
    emit_checked_machine_call(e, (uintptr_t)machine_performer(in->op), in, X86_TEST_BYTE);
    load_live_registers(e, in);
    if (op_info(in->op)->d == USE_REAL)
        load_from_cell(e, in->d);
}

/* A numeric built-in with a domain is called directly. It gives no finite number outside its
 * domain, so its Performer has to look only at such a result. */
void translate_apply(Emitter *e, const Instruction *in)
{
    Builtin builtin = e->routine->sites.items[in->n].subject;
    if (builtin_info(builtin)->on_strings || builtin == BUILTIN_EXACT) {
        translate_perform(e, in);
        return;
    }
    save_live_registers(e, in);
    emit_builtin_call(e, builtin, cell_location(in->a), cell_location(operand_after(in->a, 1)));
    move_real(e, x86_register(XMM1), x86_register(XMM0));
    x86_op(e->as, X86_SUBSD, XMM1, x86_register(XMM0));
    x86_op(e->as, X86_UCOMISD, XMM1, x86_register(XMM1));
    X86Link is_finite = x86_jump(e->as, X86_IF_UNORDERED ^ 1);
    emit_checked_machine_call(e, (uintptr_t)machine_performer(in->op), in, X86_TEST_BYTE);
    move_real(e, x86_register(XMM0), cell_location(in->d));
    x86_link(e->as, is_finite, x86_here(e->as));
    load_live_registers(e, in);
    move_real(e, real_location(e, in->d), x86_register(XMM0));
}

/* Calls of routines. If the callee owns no buffers, the usual path of machine_call and
 * machine_return is emitted inline, so this code must agree with machine.c and pool.h. */

enum {
    MAX_INLINE_CELLS = 40 /* the most inputs and outputs to copy inline, one by one */
};

/* Returns the head of the pool's free list for blocks that fit the routine's frame. */
static X86Operand free_list_for(const Routine *routine)
{
    size_t list = pool_size_log2(frame_size(routine));
    return in_state(offsetof(MachineState, pool.free_lists) + list * sizeof(PoolBlock *));
}

/* A register points at the cells of a frame. These address the members of that CallFrame, and of
 * the PoolBlock around it, relative to the register. */

static X86Operand in_frame(X86Register cells, size_t offset)
{
    return x86_memory(cells, (int32_t)offset - (int32_t)offsetof(CallFrame, cells));
}

static X86Operand in_block(X86Register cells, size_t offset)
{
    X86Operand location = in_frame(cells, offset);
    location.number -= (int32_t)offsetof(PoolBlock, cells);
    return location;
}

static X86Operand cell_of(X86Register cells, uint32_t position)
{
    return x86_memory(cells, (int32_t)(position * sizeof(VmCell)));
}

static void store_address(Emitter *e, X86Operand to, X86Operand of)
{
    x86_op(e->as, X86_LEA, RAX, of);
    move_word(e, to, x86_register(RAX));
}

void store_pointer(Emitter *e, X86Operand to, uintptr_t pointer)
{
    x86_move_immediate(e->as, RAX, pointer);
    move_word(e, to, x86_register(RAX));
}

/* Makes a frame of the free block in RSI, and leaves the address of its cells in RSI. */
static void push_frame(Emitter *e, const Instruction *call, const Routine *callee)
{
    X86Operand top = in_state(offsetof(MachineState, top));
    uint32_t block = operand_position(call->a);
    x86_op_immediate(e->as, X86_ADD, x86_register(RSI),
                     (int32_t)(offsetof(PoolBlock, cells) + offsetof(CallFrame, cells)));
    move_word(e, free_list_for(callee), in_block(RSI, offsetof(PoolBlock, next_free)));
    move_word(e, in_frame(RSI, offsetof(CallFrame, caller)), top);
    store_pointer(e, in_frame(RSI, offsetof(CallFrame, routine)), (uintptr_t)callee);
    store_pointer(e, in_frame(RSI, offsetof(CallFrame, call)), (uintptr_t)call);
    store_address(e, in_frame(RSI, offsetof(CallFrame, results)),
                  cell_of(FRAME_BASE, block + callee->input_cells));
    store_address(e, top, in_frame(RSI, 0));
    x86_op_immediate(e->as, X86_ADD, in_state(offsetof(MachineState, call_depth)), 1);
    for (uint32_t i = 0; i < callee->input_cells; i++)
        move_word(e, cell_of(RSI, i), cell_of(FRAME_BASE, block + i));
}

/* Pops the frame whose cells are at RSI. */
static void pop_frame(Emitter *e, const Instruction *call, const Routine *callee)
{
    for (uint32_t i = callee->input_cells; i < callee->input_cells + callee->output_cells; i++)
        move_word(e, cell_of(FRAME_BASE, operand_position(call->a) + i), cell_of(RSI, i));
    store_address(e, in_state(offsetof(MachineState, top)), in_frame(FRAME_BASE, 0));
    x86_op_immediate(e->as, X86_SUB, in_state(offsetof(MachineState, call_depth)), 1);
    move_word(e, in_block(RSI, offsetof(PoolBlock, next_free)), free_list_for(callee));
    store_address(e, free_list_for(callee), in_block(RSI, 0));
}

static void push_frame_in_c(Emitter *e, const Instruction *call)
{
    emit_checked_machine_call(e, (uintptr_t)machine_call, call, X86_TEST);
    x86_op(e->as, X86_MOV, RSI, x86_register(RAX));
}

/* Only the functions in C tell an observer of a call. */
static X86Link jump_if_observed(Emitter *e)
{
    x86_op_immediate(e->as, X86_CMP, in_state(offsetof(MachineState, observer)), 0);
    return x86_jump(e->as, X86_IF_NOT_EQUAL);
}

static void pop_frame_inline(Emitter *e, const Instruction *call, const Routine *callee)
{
    X86Link is_observed = jump_if_observed(e);
    pop_frame(e, call, callee);
    X86Link popped = x86_jump(e->as, X86_ALWAYS);
    x86_link(e->as, is_observed, x86_here(e->as));
    emit_machine_call(e->as, (uintptr_t)machine_return);
    x86_link(e->as, popped, x86_here(e->as));
}

static void push_frame_inline(Emitter *e, const Instruction *call, const Routine *callee)
{
    Assembler *as = e->as;
    X86Link is_observed = jump_if_observed(e);
    x86_op_immediate(as, X86_CMP, in_state(offsetof(MachineState, call_depth)), LIMIT_CALL_DEPTH);
    X86Link too_deep = x86_jump(as, X86_IF_ABOVE_EQUAL);
    x86_op(as, X86_MOV, RSI, free_list_for(callee));
    x86_op(as, X86_TEST, RSI, x86_register(RSI));
    X86Link no_free_block = x86_jump(as, X86_IF_EQUAL);
    translate_poll(e, call, 1);
    push_frame(e, call, callee);
    X86Link pushed = x86_jump(as, X86_ALWAYS);

    x86_link(as, is_observed, x86_here(as));
    x86_link(as, too_deep, x86_here(as));
    x86_link(as, no_free_block, x86_here(as));
    push_frame_in_c(e, call);
    x86_link(as, pushed, x86_here(as));
}

/* Calls the routine with its cells at RSI, and restores RSI afterwards. */
static void enter(Emitter *e, FunctionId callee)
{
    x86_push(e->as, FRAME_BASE); /* with the return address, this keeps the stack aligned */
    x86_op(e->as, X86_MOV, FRAME_BASE, x86_register(RSI));
    const uint8_t *earlier_code = e->program->routines.items[callee]->native;
    if (earlier_code)
        emit_c_call(e->as, (uintptr_t)earlier_code);
    else
        VEC_PUSH(e->as->arena, e->calls, (Fixup){x86_call(e->as), callee});
    x86_op(e->as, X86_MOV, RSI, x86_register(FRAME_BASE));
    x86_pop(e->as, FRAME_BASE);
}

static void call_through_c(Emitter *e, const Instruction *call, FunctionId callee)
{
    push_frame_in_c(e, call);
    enter(e, callee);
    emit_machine_call(e->as, (uintptr_t)machine_return);
}

static void call_unless_recalled(Emitter *e, const Instruction *call, FunctionId callee)
{
    x86_move_immediate(e->as, RSI, (uintptr_t)call);
    emit_machine_call(e->as, (uintptr_t)machine_recall);
    x86_op(e->as, X86_TEST_BYTE, RAX, x86_register(RAX));
    X86Link is_recalled = x86_jump(e->as, X86_IF_NOT_EQUAL);
    call_through_c(e, call, callee);
    x86_link(e->as, is_recalled, x86_here(e->as));
}

void translate_call(Emitter *e, const Instruction *call)
{
    FunctionId id = e->routine->sites.items[call->n].subject;
    const Routine *callee = e->program->routines.items[id];
    save_live_registers(e, call);
    if (callee->is_memoized) {
        call_unless_recalled(e, call, id);
    } else if (callee->buffers.count == 0 &&
               callee->input_cells + callee->output_cells <= MAX_INLINE_CELLS) {
        push_frame_inline(e, call, callee);
        enter(e, id);
        pop_frame_inline(e, call, callee);
    } else {
        call_through_c(e, call, id);
    }
    load_constant_base(e);
    load_live_registers(e, call);
}
