/* tidy.c: the last pass over a routine's code. */
#include "codegen/compiler/compiler.h"

/* `mentions` counts, for each register, the operands that name it. */
static void count_mentions(uint32_t *mentions, const Instruction *instruction, int change)
{
    const Operand operands[] = {instruction->d, instruction->a, instruction->b};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        if (operand_is_register(operands[i]))
            mentions[operand_position(operands[i])] += (uint32_t)change;
}

static bool sets_register_mentioned(const uint32_t *mentions, const Instruction *instruction,
                                    uint32_t times)
{
    return op_info(instruction->op)->only_sets && operand_is_register(instruction->d) &&
           mentions[operand_position(instruction->d)] == times;
}

static bool is_unused(const uint32_t *mentions, const Instruction *instruction)
{
    return sets_register_mentioned(mentions, instruction, 1) &&
           op_info(instruction->op)->n != EXTRA_SITE;
}

static bool only_feeds(const uint32_t *mentions, const Instruction *instruction,
                       const Instruction *next)
{
    return (next->op == OP_MOVE || next->op == OP_WORD_MOVE) && next->a == instruction->d &&
           sets_register_mentioned(mentions, instruction, 2);
}

/* Drops what nothing reads, and lets `t = a + b; x = t` become `x = a + b`. It goes backwards, so
 * that one removal may allow the next, and gathers what stays at the end of `code`. */
static Code without_waste(const Compiler *c, Code code)
{
    uint32_t *mentions = ARENA_ARRAY(c->scratch, uint32_t, c->routine->cell_count);
    VEC_EACH (instruction, code)
        count_mentions(mentions, instruction, 1);

    uint32_t first = code.count;
    for (uint32_t i = code.count; i-- > 0;) {
        Instruction instruction = code.items[i];
        if (is_unused(mentions, &instruction)) {
            count_mentions(mentions, &instruction, -1);
            continue;
        }
        if (first < code.count && only_feeds(mentions, &instruction, &code.items[first]))
            instruction.d = code.items[first++].d;
        code.items[--first] = instruction;
    }
    return (Code){.items = code.items + first, .count = code.count - first};
}

static Code without_labels(const Compiler *c, Code code)
{
    int32_t *positions = ARENA_ARRAY(c->scratch, int32_t, (size_t)c->label_count);
    uint32_t count = 0;
    VEC_EACH (instruction, code) {
        if (instruction->op == OP_LABEL)
            positions[instruction->n] = (int32_t)count;
        else
            code.items[count++] = *instruction;
    }
    Code result = {ARENA_COPY(c->arena, Instruction, code.items, count), count, count};
    VEC_EACH (instruction, result)
        if (op_info(instruction->op)->n == EXTRA_TARGET)
            instruction->n = positions[instruction->n];
    return result;
}

Code code_tidy(const Compiler *c, Code code)
{
    return without_labels(c, without_waste(c, code));
}
