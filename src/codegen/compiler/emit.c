/* emit.c: cells, constants, labels and instructions for the routine in hand. */
#include "codegen/compiler/compiler.h"

#include <string.h>

static Operand new_cells(Compiler *c, Space space, uint32_t count)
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

static Operand constant(Compiler *c, Cell cell)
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
    return constant(c, (Cell){.real = number});
}

Operand word_constant(Compiler *c, int64_t number)
{
    return constant(c, (Cell){.integer = number});
}

Label new_label(Compiler *c)
{
    return c->label_count++;
}

int32_t new_site(Compiler *c, ExprId expr, uint32_t subject)
{
    VEC_PUSH(c->arena, c->routine->sites, (Site){c->span, expr, subject});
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

void emit_jump(Compiler *c, Opcode op, Operand a, Operand b, Label label)
{
    emit(c, op, NO_OPERAND, a, b, label);
}

void emit_label(Compiler *c, Label label)
{
    emit_jump(c, OP_LABEL, NO_OPERAND, NO_OPERAND, label);
}

Operand emit_value(Compiler *c, Opcode op, Operand a, Operand b, int32_t n)
{
    Operand d = new_register(c);
    emit(c, op, d, a, b, n);
    return d;
}

void emit_clear(Compiler *c, Region *region, Opcode move, Operand cell)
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

Scope *new_scope(Compiler *c)
{
    Scope *scope = ARENA_NEW(c->scratch, Scope);
    scope->is_open = true;
    return scope;
}

Branch branch_enter(Compiler *c)
{
    Region *region = c->region;
    Branch outer = {region->scope, region->floor};
    region->scope = new_scope(c);
    region->floor = region->depth;
    return outer;
}

void branch_leave(Compiler *c, Branch outer)
{
    Region *region = c->region;
    region->scope->is_open = false;
    region->scope = outer.scope;
    region->floor = outer.floor;
}
