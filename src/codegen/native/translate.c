/* Translates one routine to x86-64: its jumps, thunks and calls, and the code that reports its
 * faults. The instructions are translated in order, each on its own, except that a comparison is
 * fused with a jump on its result. */
#include "base/limit.h"
#include "codegen/machine/machine.h"
#include "codegen/native/native.h"

#define BIT(number) (1U << (number))

static const unsigned usable_registers[BANK_COUNT] = {
    [BANK_REAL] = 0xFFFF & ~(BIT(XMM0) | BIT(XMM1)),
    [BANK_WORD] = BIT(RDX) | BIT(RSI) | BIT(RDI) | BIT(R8) | BIT(R9) | BIT(R10) | BIT(R11) |
                  BIT(R14) | BIT(R15)};

/* Jumps */

static void jump(Emitter *e, X86Condition condition, int32_t target)
{
    VEC_PUSH(e->scratch, e->jumps, (Fixup){x86_jump(e->as, condition), (uint32_t)target});
}

/* Jumps to `target` if `a relation b` equals `wanted`. For a NaN, ucomisd sets the flags for
 * unordered, equal and below all at once, so `a < b` is tested as "b is above a". */
static void jump_on_relation(Emitter *e, Opcode relation, X86Operand a, X86Operand b, bool wanted,
                             int32_t target)
{
    if (relation == OP_LESS || relation == OP_LESS_EQUAL) {
        x86_op(e->as, X86_UCOMISD, real_in_register(e, b, XMM0), a);
        X86Condition holds = relation == OP_LESS ? X86_IF_ABOVE : X86_IF_ABOVE_EQUAL;
        jump(e, wanted ? holds : holds ^ 1, target);
        return;
    }
    x86_op(e->as, X86_UCOMISD, real_in_register(e, a, XMM0), b);
    if (wanted == (relation == OP_NOT_EQUAL)) {
        jump(e, X86_IF_UNORDERED, target);
        jump(e, X86_IF_NOT_EQUAL, target);
    } else {
        X86Link unordered = x86_jump(e->as, X86_IF_UNORDERED);
        jump(e, X86_IF_EQUAL, target);
        x86_link(e->as, unordered, x86_here(e->as));
    }
}

/* Returns whether the instruction is a comparison whose result only the jump after it uses. */
static bool only_decides_jump(const Emitter *e, const Instruction *in)
{
    if (in->op < OP_LESS || in->op > OP_NOT_EQUAL || !operand_is_register(in->d))
        return false;
    const LiveInterval *truth = interval_of(e, in->d);
    return (in[1].op == OP_JUMP_IF || in[1].op == OP_JUMP_UNLESS) && in[1].a == in->d &&
           truth->last == truth->first + 1;
}

static void jump_on_words(Emitter *e, const Instruction *in, X86Condition condition)
{
    X86Register a = word_in_register(e, word_location(e, in->a), RAX);
    x86_integer_op(e->as, X86_CMP, a, word_location(e, in->b));
    jump(e, condition, in->n);
}

/* Runs a thunk unless it has run already. Its flag holds the return address, so it needs no
 * stack. */
static void demand(Emitter *e, const Instruction *in)
{
    x86_op_immediate(e->as, X86_CMP, cell_location(in->a), 0);
    X86Link has_run = x86_jump(e->as, X86_IF_NOT_EQUAL);
    save_live_registers(e, in);
    X86Link back = x86_address_of_code(e->as, RAX);
    move_word(e, cell_location(in->a), x86_register(RAX));
    jump(e, X86_ALWAYS, in->n);
    x86_link(e->as, back, x86_here(e->as));
    load_live_registers(e, in);
    x86_link(e->as, has_run, x86_here(e->as));
}

/* Emits the equivalent of machine_poll. */
static void translate_poll(Emitter *e, const Instruction *in, int32_t iterations)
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

static void load_constant_base(Emitter *e)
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

static void perform(Emitter *e, const Instruction *in)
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
static void apply(Emitter *e, const Instruction *in)
{
    Builtin builtin = e->routine->sites.items[in->n].subject;
    if (builtin_info(builtin)->on_strings || builtin == BUILTIN_EXACT) {
        perform(e, in);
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

static X86Operand in_state(size_t offset)
{
    return x86_memory(STATE_BASE, (int32_t)offset);
}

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

static void store_pointer(Emitter *e, X86Operand to, uintptr_t pointer)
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

static void translate_call(Emitter *e, const Instruction *call)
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

/* The trace. This code must agree with trace_append. */

X86Operand trace_room_location(void)
{
    return in_state(offsetof(MachineState, trace.room));
}

static void translate_trace(Emitter *e, const Instruction *in)
{
    X86Operand next = in_state(offsetof(MachineState, trace.next));
    x86_op_immediate(e->as, X86_CMP, trace_room_location(), 0);
    X86Link has_no_room = x86_jump(e->as, X86_IF_LESS_EQUAL);
    x86_op_immediate(e->as, X86_SUB, trace_room_location(), 1);
    x86_op(e->as, X86_MOV, RCX, next);
    x86_op_immediate(e->as, X86_ADD, next, sizeof(TraceEntry));
    store_pointer(e, x86_memory(RCX, offsetof(TraceEntry, site)),
                  (uintptr_t)&e->routine->sites.items[in->n]);
    move_real(e, x86_register(XMM0), real_location(e, in->a));
    x86_op(e->as, X86_SUBSD, XMM0, real_location(e, in->b));
    move_real(e, x86_memory(RCX, offsetof(TraceEntry, value)), x86_register(XMM0));
    x86_link(e->as, has_no_room, x86_here(e->as));
}

/* The whole routine */

static void translate_control(Emitter *e, const Instruction *in)
{
    switch (in->op) {
    case OP_POLL:
        translate_poll(e, in, word_location(e, in->a).number);
        break;
    case OP_TRACE:
        translate_trace(e, in);
        break;
    case OP_SUSPEND_TRACE:
        x86_op_immediate(e->as, X86_SUB, trace_room_location(), in->n);
        break;
    case OP_JUMP:
        jump(e, X86_ALWAYS, in->n);
        break;
    case OP_JUMP_IF:
    case OP_JUMP_UNLESS:
        jump_on_relation(e, OP_NOT_EQUAL, real_location(e, in->a), literal_location(LITERAL_ZERO),
                         in->op == OP_JUMP_IF, in->n);
        break;
    case OP_JUMP_BELOW:
    case OP_JUMP_UP_TO:
        jump_on_words(e, in, in->op == OP_JUMP_BELOW ? X86_IF_LESS : X86_IF_LESS_EQUAL);
        break;
    case OP_DEMAND:
        demand(e, in);
        break;
    case OP_RESUME:
        x86_jump_via(e->as, cell_location(in->a));
        break;
    case OP_CALL:
        translate_call(e, in);
        break;
    case OP_APPLY:
        apply(e, in);
        break;
    case OP_RETURN:
        x86_return(e->as);
        break;
    default:
        assert(in->op > OP_APPLY);
        perform(e, in);
    }
}

static void note_occupant(Emitter *e, Operand operand)
{
    if (!operand_is_register(operand))
        return;
    const LiveInterval *interval = interval_of(e, operand);
    if (interval->physical != IN_MEMORY)
        e->occupants[interval->bank][interval->physical] = operand;
}

static const bool *find_loop_heads(Arena *arena, Code code)
{
    bool *is_head = ARENA_ARRAY(arena, bool, code.count);
    VEC_EACH (in, code)
        if (in->op == OP_JUMP_UP_TO)
            is_head[in->n] = true;
    return is_head;
}

/* Returns the offset of each instruction's machine code. */
static const uint32_t *translate_code(Emitter *e, Code code)
{
    uint32_t *starts = ARENA_ARRAY(e->scratch, uint32_t, code.count);
    const bool *is_loop_head = find_loop_heads(e->scratch, code);
    for (uint32_t at = 0; at < code.count; at++) {
        const Instruction *in = &code.items[at];
        if (is_loop_head[at])
            translate_vector_loop(e, at);
        starts[at] = x86_here(e->as);
        if (only_decides_jump(e, in)) {
            jump_on_relation(e, in->op, real_location(e, in->a), real_location(e, in->b),
                             in[1].op == OP_JUMP_IF, in[1].n);
            at++;
        } else if (!translate_operation(e, in)) {
            translate_control(e, in);
        }
        note_occupant(e, in->d);
    }
    return starts;
}

static void translate_fault_exit(Emitter *e, const FaultExit *fault_exit)
{
    x86_link(e->as, fault_exit->link, x86_here(e->as));
    if (fault_exit->allows_nan)
        x86_link(e->as, x86_jump(e->as, X86_IF_UNORDERED), fault_exit->link);
    save_operands(e, fault_exit->instruction);
    x86_move_immediate(e->as, RSI, (uintptr_t)fault_exit->instruction);
    x86_link(e->as, x86_jump(e->as, X86_ALWAYS), e->fail);
}

void translate_routine(Emitter *e, const Routine *routine)
{
    *e = (Emitter){.as = e->as,
                   .program = e->program,
                   .fail = e->fail,
                   .end_run = e->end_run,
                   .calls = e->calls,
                   .scratch = e->scratch,
                   .routine = routine,
                   .intervals = allocate_registers(e->scratch, routine, usable_registers)};
    load_constant_base(e);
    const uint32_t *starts = translate_code(e, routine->code);
    VEC_EACH (fixup, e->jumps)
        x86_link(e->as, fixup->link, starts[fixup->target]);
    VEC_EACH (fault_exit, e->fault_exits)
        translate_fault_exit(e, fault_exit);
}
