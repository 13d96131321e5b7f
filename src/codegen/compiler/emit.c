/* Allocates cells, constants and labels for the routine being compiled, emits its instructions, and
 * makes a last pass over them. */
#include "codegen/compiler/compiler.h"

#include <string.h>

static Operand new_cells(Compiler *c, AddressSpace space, uint32_t count)
{
    Operand first = operand_in(space, c->routine->cell_count);
    c->routine->cell_count += count;
    return first;
}

Operand new_register(Compiler *c)
{
    return new_cells(c, SPACE_REGISTER, 1);
}

Operand new_block(Compiler *c, uint32_t cells)
{
    return new_cells(c, SPACE_FRAME, cells);
}

void own_buffer(Compiler *c, Operand cell)
{
    VEC_PUSH(c->arena, c->routine->buffers, operand_position(cell));
}

/* Constants with the same bits share one cell. */
static Operand constant(Compiler *c, VmCell cell)
{
    uint32_t position = map_get(&c->constants, (uint64_t)cell.integer);
    if (position == NO_INDEX) {
        position = c->routine->constants.count;
        VEC_PUSH(c->arena, c->routine->constants, cell);
        map_put(c->scratch, &c->constants, (uint64_t)cell.integer, position);
    }
    return operand_in(SPACE_CONSTANT, position);
}

Operand real_constant(Compiler *c, double number)
{
    return constant(c, (VmCell){.real = number});
}

Operand word_constant(Compiler *c, int64_t number)
{
    return constant(c, (VmCell){.integer = number});
}

CodeLabel new_label(Compiler *c)
{
    return c->label_count++;
}

int32_t new_site(Compiler *c, ExprId expr, uint32_t subject)
{
    VEC_PUSH(c->arena, c->routine->sites, (SourceSite){c->span, expr, subject});
    return (int32_t)c->routine->sites.count - 1;
}

void emit(Compiler *c, Opcode op, Operand d, Operand a, Operand b, int32_t n)
{
    VEC_PUSH(c->scratch, c->region->code, (Instruction){op, d, a, b, n});
    c->emitted++;
}

void emit_move(Compiler *c, Opcode op, Operand d, Operand a)
{
    emit(c, op, d, a, NO_OPERAND, 0);
}

void emit_jump(Compiler *c, Opcode op, Operand a, Operand b, CodeLabel label)
{
    emit(c, op, NO_OPERAND, a, b, label);
}

void emit_label(Compiler *c, CodeLabel label)
{
    emit_jump(c, OP_LABEL, NO_OPERAND, NO_OPERAND, label);
}

Operand emit_value(Compiler *c, Opcode op, Operand a, Operand b, int32_t n)
{
    Operand d = new_register(c);
    emit(c, op, d, a, b, n);
    return d;
}

void emit_clear(Compiler *c, CodeRegion *region, Opcode move, Operand cell)
{
    Instruction clear = {.op = move, .d = cell, .a = word_constant(c, 0)};
    VEC_PUSH(c->scratch, region->prologue, clear);
}

void code_append(Arena *arena, Code *code, Code more)
{
    if (more.count == 0)
        return;
    VEC_RESERVE(arena, *code, (size_t)code->count + more.count);
    memcpy(code->items + code->count, more.items, more.count * sizeof *more.items);
    code->count += more.count;
}

CodeScope *new_scope(Compiler *c)
{
    CodeScope *scope = ARENA_NEW(c->scratch, CodeScope);
    scope->is_open = true;
    return scope;
}

EnclosingScope branch_enter(Compiler *c)
{
    CodeRegion *region = c->region;
    EnclosingScope outer = {region->scope, region->hoist_limit};
    region->scope = new_scope(c);
    region->hoist_limit = region->depth;
    return outer;
}

void branch_leave(Compiler *c, EnclosingScope outer)
{
    assert(c->region->scope != outer.scope);
    CodeRegion *region = c->region;
    region->scope->is_open = false;
    region->scope = outer.scope;
    region->hoist_limit = outer.hoist_limit;
}

/* The last pass does dead-code elimination and one peephole optimisation, and then resolves
 * labels. */

/* `mentions` holds, for each register, the number of operands that name it. */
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
    return op_info(instruction->op)->is_pure && operand_is_register(instruction->d) &&
           mentions[operand_position(instruction->d)] == times;
}

/* An instruction that may fail is kept even if its result is unused, since the fault must be
 * reported. */
static bool is_unused(const uint32_t *mentions, const Instruction *instruction)
{
    return sets_register_mentioned(mentions, instruction, 1) &&
           op_info(instruction->op)->n != IMMEDIATE_SITE;
}

static bool only_feeds(const uint32_t *mentions, const Instruction *instruction,
                       const Instruction *next)
{
    return (next->op == OP_MOVE || next->op == OP_WORD_MOVE) && next->a == instruction->d &&
           sets_register_mentioned(mentions, instruction, 2);
}

/* Removes instructions whose result nothing reads, and turns `t = a + b; x = t` into `x = a + b`.
 * It goes backwards, so that one removal can enable the next, and collects the remaining
 * instructions at the end of `code`. */
static Code eliminate_dead_code(const Compiler *c, Code code)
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

static Code resolve_labels(const Compiler *c, Code code)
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
        if (op_info(instruction->op)->n == IMMEDIATE_TARGET)
            instruction->n = positions[instruction->n];
    return result;
}

Code code_finish(const Compiler *c, Code code)
{
    return resolve_labels(c, eliminate_dead_code(c, code));
}
