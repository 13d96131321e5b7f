/* The table of opcodes, and the disassembler that `minimo show --stage code` uses. */
#include "codegen/bytecode.h"

#include <inttypes.h>

#define OP_AS_INFO(name, d, a, b, n, is_pure, effect) \
    {#name, USE_##d, USE_##a, USE_##b, IMMEDIATE_##n, is_pure, effect},
static const OpInfo op_infos[] = {OP_TABLE(OP_AS_INFO)};

const OpInfo *op_info(Opcode op)
{
    return &op_infos[op];
}

typedef struct {
    Text *text;
    const Ir *ir;
    const Routine *routine;
} Disassembler;

static void print_constant(const Disassembler *disassembler, uint32_t position, OperandUse use)
{
    VmCell constant = disassembler->routine->constants.items[position];
    if (use == USE_BLOCK)
        text_addf(disassembler->text, "k%u", position);
    else if (use == USE_WORD)
        text_addf(disassembler->text, "%" PRId64, constant.integer);
    else
        text_add_number(disassembler->text, constant.real);
}

static void print_operand(const Disassembler *disassembler, Operand operand, OperandUse use)
{
    Text *text = disassembler->text;
    uint32_t position = operand_position(operand);
    AddressSpace space = operand_space(operand);
    if (space == SPACE_CONSTANT)
        print_constant(disassembler, position, use);
    else if (space != SPACE_VARIABLE)
        text_addf(text, "%c%u", space == SPACE_FRAME ? 'f' : 'r', position);
    else if (position < disassembler->ir->slot_count)
        text_addf(text, "'%s'", ir_slot_name(text->arena, disassembler->ir, position));
    else
        text_add(text, "{}"); /* an empty array after the last slot */
}

static void print_subject(const Disassembler *disassembler, const Instruction *instruction)
{
    uint32_t subject = disassembler->routine->sites.items[instruction->n].subject;
    if (instruction->op == OP_CALL)
        text_add(disassembler->text, ir_function(disassembler->ir, subject)->name);
    else if (instruction->op == OP_APPLY)
        text_add(disassembler->text, builtin_info(subject)->spelling);
    else
        text_addf(disassembler->text, "%u", subject);
}

static void print_immediate(const Disassembler *disassembler, const Instruction *instruction)
{
    int32_t n = instruction->n;
    switch (op_info(instruction->op)->n) {
    case IMMEDIATE_NONE:
        break;
    case IMMEDIATE_NUMBER:
        if (n != 0)
            text_addf(disassembler->text, " %c %d", n < 0 ? '-' : '+', n < 0 ? -n : n);
        break;
    case IMMEDIATE_BUILTIN:
        text_add(disassembler->text, builtin_info((Builtin)n)->spelling);
        break;
    case IMMEDIATE_SITE:
        print_subject(disassembler, instruction);
        break;
    case IMMEDIATE_TARGET:
        text_addf(disassembler->text, "%d", n);
        break;
    }
}

static void print_effect(const Disassembler *disassembler, const Instruction *instruction)
{
    const OpInfo *info = op_info(instruction->op);
    for (const char *at = info->effect; *at; at++) {
        if (*at != '%')
            text_add_bytes(disassembler->text, at, 1);
        else if (*++at == 'd')
            print_operand(disassembler, instruction->d, info->d);
        else if (*at == 'a')
            print_operand(disassembler, instruction->a, info->a);
        else if (*at == 'b')
            print_operand(disassembler, instruction->b, info->b);
        else
            print_immediate(disassembler, instruction);
    }
}

static void print_routine(Text *text, const Ir *ir, const Routine *routine)
{
    const Disassembler disassembler = {text, ir, routine};
    text_addf(text, "function %s\n", ir_function(ir, routine->function)->name);
    for (uint32_t i = 0; i < routine->code.count; i++) {
        const Instruction *instruction = &routine->code.items[i];
        text_addf(text, "%6u  %-14s", i, op_info(instruction->op)->name);
        print_effect(&disassembler, instruction);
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
