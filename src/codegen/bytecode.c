/* bytecode.c: the table of opcodes, and the disassembler. */
#include "codegen/bytecode.h"

#include <inttypes.h>

#define OP_AS_INFO(name, d, a, b, n, only_sets, effect) \
    {#name, USE_##d, USE_##a, USE_##b, EXTRA_##n, only_sets, effect},
static const OpInfo op_infos[] = {OP_TABLE(OP_AS_INFO)};

const OpInfo *op_info(Opcode op)
{
    return &op_infos[op];
}

typedef struct {
    Text *text;
    const Ir *ir;
    const Routine *routine;
} Listing;

static void print_constant(const Listing *listing, uint32_t position, Use use)
{
    Cell constant = listing->routine->constants.items[position];
    if (use == USE_BLOCK)
        text_addf(listing->text, "k%u", position);
    else if (use == USE_WORD)
        text_addf(listing->text, "%" PRId64, constant.integer);
    else
        text_add_number(listing->text, constant.real);
}

static void print_operand(const Listing *listing, Operand operand, Use use)
{
    Text *text = listing->text;
    uint32_t position = operand_position(operand);
    Space space = operand_space(operand);
    if (space == SPACE_CONSTANT)
        print_constant(listing, position, use);
    else if (space != SPACE_VARIABLE)
        text_addf(text, "%c%u", space == SPACE_FRAME ? 'f' : 'r', position);
    else if (position < listing->ir->slot_count)
        text_addf(text, "'%s'", ir_slot_name(text->arena, listing->ir, position));
    else
        text_add(text, "{}"); /* an empty array after the last slot */
}

static void print_subject(const Listing *listing, const Instruction *instruction)
{
    uint32_t subject = listing->routine->sites.items[instruction->n].subject;
    if (instruction->op == OP_CALL)
        text_add(listing->text, ir_function(listing->ir, subject)->name);
    else if (instruction->op == OP_APPLY)
        text_add(listing->text, builtin_info(subject)->spelling);
    else
        text_addf(listing->text, "%u", subject);
}

static void print_extra(const Listing *listing, const Instruction *instruction)
{
    int32_t n = instruction->n;
    switch (op_info(instruction->op)->n) {
    case EXTRA_NONE:
        break;
    case EXTRA_NUMBER:
        if (n != 0)
            text_addf(listing->text, " %c %d", n < 0 ? '-' : '+', n < 0 ? -n : n);
        break;
    case EXTRA_BUILTIN:
        text_add(listing->text, builtin_info((Builtin)n)->spelling);
        break;
    case EXTRA_SITE:
        print_subject(listing, instruction);
        break;
    case EXTRA_TARGET:
        text_addf(listing->text, "%d", n);
        break;
    }
}

static void print_effect(const Listing *listing, const Instruction *instruction)
{
    const OpInfo *info = op_info(instruction->op);
    for (const char *at = info->effect; *at; at++) {
        if (*at != '%')
            text_add_bytes(listing->text, at, 1);
        else if (*++at == 'd')
            print_operand(listing, instruction->d, info->d);
        else if (*at == 'a')
            print_operand(listing, instruction->a, info->a);
        else if (*at == 'b')
            print_operand(listing, instruction->b, info->b);
        else
            print_extra(listing, instruction);
    }
}

static void print_routine(Text *text, const Ir *ir, const Routine *routine)
{
    const Listing listing = {text, ir, routine};
    text_addf(text, "function %s\n", ir_function(ir, routine->function)->name);
    for (uint32_t i = 0; i < routine->code.count; i++) {
        const Instruction *instruction = &routine->code.items[i];
        text_addf(text, "%6u  %-14s", i, op_info(instruction->op)->name);
        print_effect(&listing, instruction);
        text_add(text, "\n");
    }
}

void program_print(Text *text, const Program *program)
{
    const char *separator = "";
    VEC_EACH (routine, program->routines) {
        if (!*routine)
            continue;
        text_add(text, separator);
        print_routine(text, program->ir, *routine);
        separator = "\n";
    }
}
