/* places.c: where the native code keeps each operand. */
#include "codegen/native/native.h"

const Lifetime *lifetime_of(const Emitter *e, Operand operand)
{
    return &e->lifetimes[operand_position(operand)];
}

static bool has_register(const Emitter *e, Operand operand)
{
    return operand_is_register(operand) && lifetime_of(e, operand)->place != IN_MEMORY;
}

Place cell_place(Operand operand)
{
    static const X86Register bases[] = {[SPACE_REGISTER] = FRAME_BASE,
                                        [SPACE_FRAME] = FRAME_BASE,
                                        [SPACE_VARIABLE] = VARIABLE_BASE,
                                        [SPACE_CONSTANT] = CONSTANT_BASE};
    return x86_memory(bases[operand_space(operand)],
                      (int32_t)(operand_position(operand) * sizeof(Cell)));
}

Place real_place(const Emitter *e, Operand operand)
{
    return has_register(e, operand) ? x86_register(lifetime_of(e, operand)->place)
                                    : cell_place(operand);
}

Place word_place(const Emitter *e, Operand operand)
{
    if (operand_space(operand) == SPACE_CONSTANT) {
        int64_t number = e->routine->constants.items[operand_position(operand)].integer;
        if (number >= INT32_MIN && number <= INT32_MAX)
            return x86_number((int32_t)number);
    }
    return real_place(e, operand);
}

unsigned real_in_register(Emitter *e, Place place, unsigned spare)
{
    if (place.kind == PLACE_REGISTER)
        return place.base;
    x86_op(e->as, X86_MOVSD, spare, place);
    return spare;
}

X86Register word_in_register(Emitter *e, Place place, X86Register spare)
{
    if (place.kind == PLACE_REGISTER)
        return place.base;
    x86_integer_op(e->as, X86_MOV, spare, place);
    return spare;
}

void move_real(Emitter *e, Place to, Place from)
{
    if (to.kind != PLACE_REGISTER)
        x86_op(e->as, X86_MOVSD_STORE, real_in_register(e, from, XMM0), to);
    else if (!x86_is_register(from, to.base))
        x86_op(e->as, from.kind == PLACE_REGISTER ? X86_MOVAPS : X86_MOVSD, to.base, from);
}

void move_word(Emitter *e, Place to, Place from)
{
    if (to.kind != PLACE_REGISTER)
        x86_op(e->as, X86_MOV_STORE, word_in_register(e, from, RAX), to);
    else if (!x86_is_register(from, to.base))
        x86_integer_op(e->as, X86_MOV, to.base, from);
}

static void move(Emitter *e, Operand operand, Place to, Place from)
{
    (lifetime_of(e, operand)->bank == BANK_REAL ? move_real : move_word)(e, to, from);
}

static void save_in_cell(Emitter *e, Operand operand)
{
    if (has_register(e, operand))
        move(e, operand, cell_place(operand), real_place(e, operand));
}

void load_from_cell(Emitter *e, Operand operand)
{
    if (has_register(e, operand))
        move(e, operand, real_place(e, operand), cell_place(operand));
}

void save_operands(Emitter *e, const Instruction *instruction)
{
    save_in_cell(e, instruction->a);
    save_in_cell(e, instruction->b);
    if (instruction->op == OP_COPY)
        save_in_cell(e, instruction->d);
}

static void for_survivors(Emitter *e, const Instruction *instruction,
                          void (*copy)(Emitter *e, Operand operand))
{
    uint32_t at = (uint32_t)(instruction - e->routine->code.items);
    for (unsigned bank = 0; bank < BANK_COUNT; bank++)
        for (unsigned place = 0; place < BANK_SIZE; place++) {
            Operand holder = e->holders[bank][place];
            if (holder && lifetime_of(e, holder)->last > at)
                copy(e, holder);
        }
}

void save_survivors(Emitter *e, const Instruction *instruction)
{
    for_survivors(e, instruction, save_in_cell);
}

void load_survivors(Emitter *e, const Instruction *instruction)
{
    for_survivors(e, instruction, load_from_cell);
}
