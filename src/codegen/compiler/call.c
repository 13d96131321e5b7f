/* Compiles calls of functions, services and external functions. The arguments and results of each
 * call are in a block of the caller's frame. Arrays are passed by reference, which is safe because
 * a function copies an input before it writes to it. */
#include "codegen/compiler/compiler.h"

uint32_t cells_for_locals(const Ir *ir, const ExprId *locals, uint32_t count)
{
    uint32_t cells = 0;
    for (uint32_t i = 0; i < count; i++)
        cells += cells_for_rank(ir_expr(ir, locals[i]).rank);
    return cells;
}

/* Evaluates the values into consecutive cells, and returns the cell after them. */
static Operand fill_block(Compiler *c, Operand cell, const ExprId *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = ir_expr(c->ir, values[i]).rank;
        if (rank == 0)
            emit_move(c, OP_MOVE, cell, scalar_of(c, values[i]));
        else
            view_share(c, cell, view_of(c, values[i]));
        cell = operand_after(cell, cells_for_rank(rank));
    }
    return cell;
}

Operand block_of(Compiler *c, const ExprId *values, uint32_t count)
{
    Operand block = new_block(c, cells_for_locals(c->ir, values, count));
    fill_block(c, block, values, count);
    return block;
}

/* Emits the call, and returns the first cell of its outputs. */
Operand call_build(Compiler *c, ExprId id)
{
    Expr call = ir_expr(c->ir, id);
    const Function *function = ir_function(c->ir, call.index);
    ExprList outputs = function->outputs;
    Operand block = new_block(c, cells_for_locals(c->ir, call.operands, call.count) +
                                     cells_for_locals(c->ir, outputs.items, outputs.count));
    Operand results = fill_block(c, block, call.operands, call.count);
    emit_traced_call(c, id, block);

    Operand cell = results;
    VEC_EACH (output, outputs) {
        uint32_t rank = ir_expr(c->ir, *output).rank;
        if (rank > 0)
            own_buffer(c, cell);
        cell = operand_after(cell, cells_for_rank(rank));
    }

    /* An impure call is repeated wherever it occurs. But several outputs or elements must come from
     * the same call, so a call that has them is made once in a statement. */
    c->barriers += function->is_impure;
    if (function->is_impure && operand_after(results, 1) == cell)
        note_unrepeatable(c);
    return results;
}

Operand call_output(Compiler *c, ExprId call, uint32_t output)
{
    const Function *function = ir_function(c->ir, ir_expr(c->ir, call).index);
    return operand_after(scalar_of(c, call),
                         cells_for_locals(c->ir, function->outputs.items, output));
}

Operand service_build(Compiler *c, ExprId id)
{
    Expr service = ir_expr(c->ir, id);
    Operand block = block_of(c, service.operands, service.count);
    c->barriers++;
    return emit_value(c, OP_SERVE, block, NO_OPERAND, new_site(c, id, service.index));
}

static void add_values(Compiler *c, ExprList *values, const ExternalArgument *argument)
{
    VEC_EACH (value, argument->values)
        VEC_PUSH(c->scratch, *values, *value);
}

/* Assigns the scalars that an external function has written. Arrays were changed in place. Returns
 * the cell after the argument. */
static Operand assign_written_values(Compiler *c, Operand cell, ExprList values, bool is_written)
{
    VEC_EACH (value, values) {
        uint32_t rank = ir_expr(c->ir, *value).rank;
        if (is_written && rank == 0)
            assign_scalar(c, *value, cell);
        else if (is_written)
            note_write(c, expr_root(c->ir, *value), NO_INDEX);
        cell = operand_after(cell, cells_for_rank(rank));
    }
    return cell;
}

static uint32_t add_compiled_external(Compiler *c, const External *external, ExprList values)
{
    TraceKind kind = external_is_standard(external) ? TRACE_PIECE : TRACE_OPAQUE;
    CompiledExternal compiled = {.call = external_prepare(c->linker, external, c->span, c->diags),
                                 .trace_site = (uint32_t)new_site(c, EXPR_NONE, kind)};
    VEC_EACH (value, values)
        VEC_PUSH(c->arena, compiled.ranks, ir_expr(c->ir, *value).rank);
    VEC_PUSH(c->arena, c->routine->externals, compiled);
    return c->routine->externals.count - 1;
}

void external_compile(Compiler *c, const External *external)
{
    ExprList values = {0};
    VEC_EACH (argument, external->arguments)
        add_values(c, &values, argument);
    add_values(c, &values, &external->result);

    Operand cell = block_of(c, values.items, values.count);
    int32_t site = new_site(c, EXPR_NONE, add_compiled_external(c, external, values));
    emit(c, OP_EXTERNAL, NO_OPERAND, cell, NO_OPERAND, site);

    VEC_EACH (argument, external->arguments)
        cell = assign_written_values(c, cell, argument->values, argument->is_written);
    assign_written_values(c, cell, external->result.values, true);
}
