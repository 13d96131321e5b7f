/* translate.c: x86-64 for a routine: its jumps, and the ways out when it fails. */
#include "codegen/machine/machine.h"
#include "codegen/native/native.h"

#include <assert.h>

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

/* To `target` where `a relation b` comes out as `wanted`. ucomisd reports a NaN as unordered, equal
 * and below at once; so `a < b` is tested as `b above a`. */
static void jump_on_relation(Emitter *e, Opcode relation, Place a, Place b, bool wanted,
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

/* Whether it is a relation that only the next instruction needs, to jump on. */
static bool only_decides_jump(const Emitter *e, const Instruction *in)
{
    if (in->op < OP_LESS || in->op > OP_NOT_EQUAL || !operand_is_register(in->d))
        return false;
    const Lifetime *truth = lifetime_of(e, in->d);
    return (in[1].op == OP_JUMP_IF || in[1].op == OP_JUMP_UNLESS) && in[1].a == in->d &&
           truth->last == truth->first + 1;
}

static void jump_on_words(Emitter *e, const Instruction *in, X86Condition condition)
{
    X86Register a = word_in_register(e, word_place(e, in->a), RAX);
    x86_integer_op(e->as, X86_CMP, a, word_place(e, in->b));
    jump(e, condition, in->n);
}

/* The flag holds the address to come back to, so pieces take no room on the stack. */
static void demand(Emitter *e, const Instruction *in)
{
    x86_op_number(e->as, X86_CMP, cell_place(in->a), 0);
    X86Link has_run = x86_jump(e->as, X86_IF_NOT_EQUAL);
    save_survivors(e, in);
    X86Link back = x86_address_of_code(e->as, RAX);
    move_word(e, cell_place(in->a), x86_register(RAX));
    jump(e, X86_ALWAYS, in->n);
    x86_link(e->as, back, x86_here(e->as));
    load_survivors(e, in);
    x86_link(e->as, has_run, x86_here(e->as));
}

void translate_poll(Emitter *e, const Instruction *in, int32_t turns)
{
    Place fuel = x86_memory(STATE_BASE, offsetof(MachineState, fuel));
    x86_op_number(e->as, X86_SUB, fuel, turns);
    escape_if(e, X86_IF_SIGN, in, false);
    x86_op(e->as, X86_MOV, RAX, x86_memory(STATE_BASE, offsetof(MachineState, interrupt)));
    x86_op(e->as, X86_MOVZX_BYTE, RAX, x86_memory(RAX, 0));
    x86_op(e->as, X86_TEST, RAX, x86_register(RAX));
    escape_if(e, X86_IF_NOT_EQUAL, in, false);
}

/* Calls */

void load_constant_base(Emitter *e)
{
    x86_move_number(e->as, CONSTANT_BASE, (uintptr_t)e->routine->constants.items);
}

void try_on_machine(Emitter *e, uintptr_t function, const Instruction *in, X86Op test)
{
    x86_move_number(e->as, RSI, (uintptr_t)in);
    emit_machine_call(e->as, function);
    x86_op(e->as, test, RAX, x86_register(RAX));
    x86_link(e->as, x86_jump(e->as, X86_IF_EQUAL), e->give_up);
}

static void perform(Emitter *e, const Instruction *in)
{
    save_survivors(e, in);
    save_operands(e, in);
    try_on_machine(e, (uintptr_t)machine_perform, in, X86_TEST_BYTE);
    load_survivors(e, in);
    if (op_info(in->op)->d == USE_REAL)
        load_from_cell(e, in->d);
}

static void translate_control(Emitter *e, const Instruction *in)
{
    switch (in->op) {
    case OP_POLL:
        translate_poll(e, in, word_place(e, in->a).number);
        break;
    case OP_JUMP:
        jump(e, X86_ALWAYS, in->n);
        break;
    case OP_JUMP_IF:
    case OP_JUMP_UNLESS:
        jump_on_relation(e, OP_NOT_EQUAL, real_place(e, in->a), literal_place(LITERAL_ZERO),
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
        x86_jump_via(e->as, cell_place(in->a));
        break;
    case OP_CALL:
        translate_call(e, in);
        break;
    case OP_RETURN:
        x86_return(e->as);
        break;
    default:
        assert(in->op >= OP_APPLY);
        perform(e, in);
    }
}

/* The whole */

static void note_holder(Emitter *e, Operand operand)
{
    if (!operand_is_register(operand))
        return;
    const Lifetime *lifetime = lifetime_of(e, operand);
    if (lifetime->place != IN_MEMORY)
        e->holders[lifetime->bank][lifetime->place] = operand;
}

static const bool *find_loop_heads(Arena *arena, Code code)
{
    bool *is_head = ARENA_ARRAY(arena, bool, code.count);
    VEC_EACH (in, code)
        if (in->op == OP_JUMP_UP_TO)
            is_head[in->n] = true;
    return is_head;
}

/* Returns where each instruction begins. */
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
            jump_on_relation(e, in->op, real_place(e, in->a), real_place(e, in->b),
                             in[1].op == OP_JUMP_IF, in[1].n);
            at++;
        } else if (!translate_operation(e, in)) {
            translate_control(e, in);
        }
        note_holder(e, in->d);
    }
    return starts;
}

static void translate_escape(Emitter *e, const Escape *escape)
{
    x86_link(e->as, escape->link, x86_here(e->as));
    if (escape->spares_nan)
        x86_link(e->as, x86_jump(e->as, X86_IF_UNORDERED), escape->link);
    save_operands(e, escape->instruction);
    x86_move_number(e->as, RSI, (uintptr_t)escape->instruction);
    x86_link(e->as, x86_jump(e->as, X86_ALWAYS), e->fail);
}

void translate_routine(Emitter *e, const Routine *routine)
{
    *e = (Emitter){.as = e->as,
                   .program = e->program,
                   .fail = e->fail,
                   .give_up = e->give_up,
                   .calls = e->calls,
                   .scratch = e->scratch,
                   .routine = routine,
                   .lifetimes = allocate_registers(e->scratch, routine, usable_registers)};
    load_constant_base(e);
    const uint32_t *starts = translate_code(e, routine->code);
    VEC_EACH (fixup, e->jumps)
        x86_link(e->as, fixup->link, starts[fixup->target]);
    VEC_EACH (escape, e->escapes)
        translate_escape(e, escape);
}
