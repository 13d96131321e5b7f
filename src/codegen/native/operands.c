/* Finds where the machine code keeps each operand, which is a register, a cell in memory or an
 * immediate value, and emits moves between these. */
#include "codegen/native/native.h"

const LiveInterval *interval_of(const Emitter *e, Operand operand)
{
    return &e->intervals[operand_position(operand)];
}

static bool has_register(const Emitter *e, Operand operand)
{
    return operand_is_register(operand) && interval_of(e, operand)->physical != IN_MEMORY;
}

X86Operand cell_location(Operand operand)
{
    static const X86Register bases[] = {[SPACE_REGISTER] = FRAME_BASE,
                                        [SPACE_FRAME] = FRAME_BASE,
                                        [SPACE_VARIABLE] = VARIABLE_BASE,
                                        [SPACE_CONSTANT] = CONSTANT_BASE};
    return x86_memory(bases[operand_space(operand)],
                      (int32_t)(operand_position(operand) * sizeof(VmCell)));
}

X86Operand real_location(const Emitter *e, Operand operand)
{
    return has_register(e, operand) ? x86_register(interval_of(e, operand)->physical)
                                    : cell_location(operand);
}

X86Operand word_location(const Emitter *e, Operand operand)
{
    if (operand_space(operand) == SPACE_CONSTANT) {
        int64_t number = e->routine->constants.items[operand_position(operand)].integer;
        if (number >= INT32_MIN && number <= INT32_MAX)
            return x86_immediate((int32_t)number);
    }
    return real_location(e, operand);
}

unsigned real_in_register(Emitter *e, X86Operand location, unsigned scratch)
{
    if (location.kind == X86_IN_REGISTER)
        return location.base;
    x86_op(e->as, X86_MOVSD, scratch, location);
    return scratch;
}

X86Register word_in_register(Emitter *e, X86Operand location, X86Register scratch)
{
    if (location.kind == X86_IN_REGISTER)
        return location.base;
    x86_integer_op(e->as, X86_MOV, scratch, location);
    return scratch;
}

void move_real(Emitter *e, X86Operand to, X86Operand from)
{
    if (to.kind != X86_IN_REGISTER)
        x86_op(e->as, X86_MOVSD_STORE, real_in_register(e, from, XMM0), to);
    else if (!x86_is_register(from, to.base))
        x86_op(e->as, from.kind == X86_IN_REGISTER ? X86_MOVAPS : X86_MOVSD, to.base, from);
}

void move_word(Emitter *e, X86Operand to, X86Operand from)
{
    if (to.kind != X86_IN_REGISTER)
        x86_op(e->as, X86_MOV_STORE, word_in_register(e, from, RAX), to);
    else if (!x86_is_register(from, to.base))
        x86_integer_op(e->as, X86_MOV, to.base, from);
}

static void move(Emitter *e, Operand operand, X86Operand to, X86Operand from)
{
    (interval_of(e, operand)->bank == BANK_REAL ? move_real : move_word)(e, to, from);
}

static void save_in_cell(Emitter *e, Operand operand)
{
    if (has_register(e, operand))
        move(e, operand, cell_location(operand), real_location(e, operand));
}

void load_from_cell(Emitter *e, Operand operand)
{
    if (has_register(e, operand))
        move(e, operand, real_location(e, operand), cell_location(operand));
}

void save_operands(Emitter *e, const Instruction *instruction)
{
    save_in_cell(e, instruction->a);
    save_in_cell(e, instruction->b);
    if (instruction->op == OP_COPY)
        save_in_cell(e, instruction->d);
}

static void for_live_registers(Emitter *e, const Instruction *instruction,
                               void (*copy)(Emitter *e, Operand operand))
{
    uint32_t at = (uint32_t)(instruction - e->routine->code.items);
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        for (unsigned location = 0; location < BANK_SIZE; location++) {
            Operand occupant = e->occupants.of[bank][location];
            if (occupant && interval_of(e, occupant)->last > at)
                copy(e, occupant);
        }
}

void save_live_registers(Emitter *e, const Instruction *instruction)
{
    for_live_registers(e, instruction, save_in_cell);
}

void load_live_registers(Emitter *e, const Instruction *instruction)
{
    for_live_registers(e, instruction, load_from_cell);
}
