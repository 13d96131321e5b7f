/* Compiles one function: receives its inputs, compiles its body, and delivers its outputs. It also
 * allocates the storage of locals. */
#include "codegen/compiler/compiler.h"

/* An array input is used in place, unless the body writes to it. */
static void receive_input(Compiler *c, ExprId input, Operand cell, const WriteSet *writes)
{
    uint32_t rank = ir_expr(c->ir, input).rank;
    if (rank == 0)
        emit_move(c, OP_MOVE, local_write(c, input), cell);
    else if (writes_has(writes, input))
        view_assign(c, local_write(c, input), view_of_block(c, cell, rank));
    else
        *local_storage(c, input) = (LocalStorage){.cell = cell, .assigned = c->entry};
}

static void receive_inputs(Compiler *c, const Function *function)
{
    WriteSet writes = function->inputs.count ? writes_of(c, function->body) : (WriteSet){0};
    Operand cell = operand_in(SPACE_FRAME, 0);
    VEC_EACH (input, function->inputs) {
        receive_input(c, *input, cell, &writes);
        cell = operand_after(cell, cells_for_rank(ir_expr(c->ir, *input).rank));
    }
}

/* An array output is built in the cells from which the caller takes it. A return may come before
 * any assignment, so every output counts as read at the start, which clears it. */
static void prepare_outputs(Compiler *c, ExprList outputs)
{
    Operand cell = operand_in(SPACE_FRAME, c->routine->input_cells);
    VEC_EACH (output, outputs) {
        uint32_t rank = ir_expr(c->ir, *output).rank;
        if (rank > 0)
            own_buffer(c, cell);
        if (rank > 0 && !local_storage(c, *output)->cell)
            local_storage(c, *output)->cell = cell;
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
        else if (local_storage(c, *output)->cell != cell)
            view_assign(c, cell, view_of(c, *output));
        cell = operand_after(cell, cells_for_rank(rank));
    }
}

static Routine *routine_new(Arena *arena, const Ir *ir, const Function *function, FunctionId id)
{
    Routine *routine = ARENA_NEW(arena, Routine);
    routine->function = id;
    routine->input_cells = cells_for_locals(ir, function->inputs.items, function->inputs.count);
    routine->output_cells = cells_for_locals(ir, function->outputs.items, function->outputs.count);

    /* One cell is left unused, so that no register has the number 0, which means no operand. */
    routine->cell_count = routine->input_cells + routine->output_cells + 1;
    return routine;
}

Routine *routine_compile(Arena *arena, Arena *scratch, Program *program, const Function *function,
                         FunctionId id, Diags *diags)
{
    const Ir *ir = program->ir;
    CodeScope entry = {.is_open = true};
    CodeRegion body = {.scope = &entry};
    Compiler c = {.arena = arena,
                  .scratch = scratch,
                  .ir = ir,
                  .linker = &program->linker,
                  .diags = diags,
                  .routine = routine_new(arena, ir, function, id),
                  .span = function->span,
                  .body = &body,
                  .region = &body,
                  .entry = &entry,
                  .is_tracing = function->is_traced || function->inputs.count > 0,
                  .traces_squares = function->traces_squares,
                  .numbering = numbering_new(scratch)};
    c.return_label = new_label(&c);

    local_arrays_classify(&c, function);
    receive_inputs(&c, function);
    prepare_outputs(&c, function->outputs);
    statements_compile(&c, function->body);
    emit_label(&c, c.return_label);
    deliver_outputs(&c, function->outputs);
    emit(&c, OP_RETURN, NO_OPERAND, NO_OPERAND, NO_OPERAND, 0);

    assert(c.region == &body && body.scope == &entry);
    code_append(scratch, &body.prologue, body.code);
    code_append(scratch, &body.prologue, c.thunks);
    c.routine->code = code_finish(&c, body.prologue);
    return c.routine;
}

/* A scalar local is stored in a register, and an array in a block of the frame. A local that may be
 * read before it is assigned is cleared at the start of the function. */

LocalStorage *local_storage(Compiler *c, ExprId local)
{
    uint32_t at = map_get(&c->storage_of, local);
    if (at != NO_INDEX)
        return c->storages.items[at];
    map_put(c->scratch, &c->storage_of, local, c->storages.count);
    VEC_PUSH(c->scratch, c->storages, ARENA_NEW(c->scratch, LocalStorage));
    return VEC_LAST(c->storages);
}

static LocalStorage *allocated_storage(Compiler *c, ExprId local)
{
    LocalStorage *storage = local_storage(c, local);
    uint32_t rank = ir_expr(c->ir, local).rank;
    if (!storage->cell && rank == 0) {
        storage->cell = new_register(c);
    } else if (!storage->cell) {
        storage->cell = new_block(c, cells_for_rank(rank));
        own_buffer(c, storage->cell);
    }
    return storage;
}

static bool has_value(const LocalStorage *storage)
{
    return storage->assigned && storage->assigned->is_open;
}

Operand local_read(Compiler *c, ExprId local)
{
    LocalStorage *storage = allocated_storage(c, local);
    note_read(c, local, NO_INDEX);
    note_read(c, expr_root(c->ir, local), NO_INDEX); /* which a loop writes in its place */
    if (has_value(storage))
        return storage->cell;

    uint32_t rank = ir_expr(c->ir, local).rank;
    if (rank == 0)
        emit_clear(c, c->body, OP_MOVE, storage->cell);
    for (uint32_t d = 1; d <= rank; d++)
        emit_clear(c, c->body, OP_WORD_MOVE, operand_after(storage->cell, d));
    storage->assigned = c->entry;
    return storage->cell;
}

Operand local_write(Compiler *c, ExprId local)
{
    LocalStorage *storage = allocated_storage(c, local);
    note_write(c, local, NO_INDEX);
    if (!has_value(storage))
        storage->assigned = c->region->scope;
    return storage->cell;
}
