/* routine.c: one function, from its inputs to its outputs. */
#include "codegen/compiler/compiler.h"

/* An array input is borrowed, unless the body changes it. */
static void receive_input(Compiler *c, ExprId input, Operand cell, const Writes *writes)
{
    uint32_t rank = ir_expr(c->ir, input).rank;
    if (rank == 0)
        emit_move(c, OP_MOVE, local_write(c, input), cell);
    else if (writes_has(writes, input))
        view_give(c, local_write(c, input), view_of_block(c, cell, rank));
    else
        *local_home(c, input) = (Home){.cell = cell, .assigned = c->entry};
}

static void receive_inputs(Compiler *c, const Function *function)
{
    Writes writes = function->inputs.count ? writes_of(c, function->body) : (Writes){0};
    Operand cell = operand_in(SPACE_FRAME, 0);
    VEC_EACH (input, function->inputs) {
        receive_input(c, *input, cell, &writes);
        cell = operand_after(cell, cells_for_rank(ir_expr(c->ir, *input).rank));
    }
}

/* An array is made where the caller will take it from. A return may come before any assignment, so
 * every output counts as read at the start. */
static void prepare_outputs(Compiler *c, ExprList outputs)
{
    Operand cell = operand_in(SPACE_FRAME, c->routine->input_cells);
    VEC_EACH (output, outputs) {
        uint32_t rank = ir_expr(c->ir, *output).rank;
        if (rank > 0)
            own_buffer(c, cell);
        if (rank > 0 && !local_home(c, *output)->cell)
            local_home(c, *output)->cell = cell;
        local_read(c, *output);
        cell = operand_after(cell, cells_for_rank(rank));
    }
}

static void deliver_outputs(Compiler *c, ExprList outputs)
{
    Operand cell = operand_in(SPACE_FRAME, c->routine->input_cells);
    VEC_EACH (output, outputs) {
        uint32_t rank = ir_expr(c->ir, *output).rank;
        if (rank == 0)
            emit_move(c, OP_MOVE, cell, local_read(c, *output));
        else if (local_home(c, *output)->cell != cell)
            view_give(c, cell, view_of(c, *output));
        cell = operand_after(cell, cells_for_rank(rank));
    }
}

static Routine *routine_new(Arena *arena, const Ir *ir, const Function *function, FunctionId id)
{
    Routine *routine = ARENA_NEW(arena, Routine);
    routine->function = id;
    routine->input_cells = cells_for_locals(ir, function->inputs.items, function->inputs.count);
    routine->output_cells = cells_for_locals(ir, function->outputs.items, function->outputs.count);
    routine->cell_count = routine->input_cells + routine->output_cells + 1; /* no register is 0 */
    return routine;
}

Routine *routine_compile(Arena *arena, Arena *scratch, const Ir *ir, const Function *function,
                         FunctionId id, Diags *diags)
{
    Scope entry = {.is_open = true};
    Region body = {.scope = &entry};
    Compiler c = {.arena = arena,
                  .scratch = scratch,
                  .ir = ir,
                  .diags = diags,
                  .routine = routine_new(arena, ir, function, id),
                  .span = function->span,
                  .body = &body,
                  .region = &body,
                  .entry = &entry,
                  .numbering = numbering_new(scratch)};
    c.return_label = new_label(&c);

    receive_inputs(&c, function);
    prepare_outputs(&c, function->outputs);
    statements_compile(&c, function->body);
    emit_label(&c, c.return_label);
    deliver_outputs(&c, function->outputs);
    emit(&c, OP_RETURN, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0);

    code_append(scratch, &body.prologue, body.code);
    code_append(scratch, &body.prologue, c.on_demand);
    c.routine->code = code_tidy(&c, body.prologue);
    return c.routine;
}
