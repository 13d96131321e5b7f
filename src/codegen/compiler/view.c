/* view.c: addressing arrays. A chain of subscripts only moves a view's offset. */
#include "codegen/compiler/compiler.h"

/* An instruction holds offsets up to this, which still fit 32 bits when counted in bytes. */
enum {
    OFFSET_LIMIT = 1 << 24
};

View view_of_block(Compiler *c, Operand block, uint32_t rank)
{
    Index *sizes = ARENA_ARRAY(c->scratch, Index, rank);
    for (uint32_t d = 0; d < rank; d++)
        sizes[d] = index_size_in(operand_after(block, 1 + d));
    return (View){.base = block, .is_pointer = true, .rank = rank, .sizes = sizes};
}

View view_of_variable(Compiler *c, VarId var)
{
    const Variable *variable = ir_variable(c->ir, var);
    Index *sizes = ARENA_ARRAY(c->scratch, Index, variable->rank);
    for (uint32_t d = 0; d < variable->rank; d++)
        sizes[d] = index_constant(variable->sizes[d]);
    return (View){
        .base = operand_in(SPACE_VARIABLE, variable->slot), .rank = variable->rank, .sizes = sizes};
}

Index view_count(Compiler *c, View view)
{
    Index count = index_constant(1);
    for (uint32_t d = 0; d < view.rank; d++)
        count = index_multiply(c, count, view.sizes[d]);
    return count;
}

/* Emits an instruction whose b and n give the view's offset. */
static void emit_at_offset(Compiler *c, Opcode op, Operand d, Operand a, Index offset)
{
    bool fits = offset.offset > -OFFSET_LIMIT && offset.offset < OFFSET_LIMIT;
    if (fits && offset.cell)
        emit(c, op, d, a, offset.cell, (int32_t)offset.offset);
    else
        emit(c, op, d, a, index_cell(c, offset), 0);
}

Operand view_pointer(Compiler *c, View view)
{
    if (view.is_pointer && index_is(view.offset, 0))
        return view.base;
    Operand pointer = new_register(c);
    emit_at_offset(c, view.is_pointer ? OP_ADVANCE : OP_ADDRESS, pointer, view.base, view.offset);
    return pointer;
}

View view_item(Compiler *c, View array, Index position)
{
    View item = array;
    item.rank--;
    item.sizes++;
    item.offset = index_add(c, array.offset, index_multiply(c, position, view_count(c, item)));
    return item;
}

View view_element(Compiler *c, View array, ExprId id)
{
    Index subscript = index_of(c, ir_expr(c->ir, id).operands[1]);
    Index size = array.sizes[0];
    if (subscript.low < 1 || subscript.high > size.low) {
        Operand checked = index_cell(c, subscript);
        emit(c, OP_CHECK_INDEX, NO_OPERAND, checked, index_cell(c, size), new_site(c, id, 0));

        /* An offset without a cell is taken for one that is in range. */
        if (!size.cell && !subscript.cell)
            subscript = index_size_in(checked);
    }
    return view_item(c, array, index_plus(subscript, -1));
}

/* The element as an operand, where its place is fixed. */
static Operand fixed_cell(View element)
{
    bool is_fixed = !element.is_pointer && !element.offset.cell;
    return is_fixed ? operand_after(element.base, (uint32_t)element.offset.offset) : NO_OPERAND;
}

Operand view_load(Compiler *c, View element)
{
    if (fixed_cell(element))
        return fixed_cell(element);
    Operand value = new_register(c);
    emit_at_offset(c, element.is_pointer ? OP_FETCH : OP_LOAD, value, element.base, element.offset);
    return value;
}

void view_store(Compiler *c, View element, Operand value)
{
    if (fixed_cell(element))
        emit_move(c, OP_MOVE, fixed_cell(element), value);
    else
        emit_at_offset(c, element.is_pointer ? OP_PUT : OP_STORE, element.base, value,
                       element.offset);
}

void view_check_sizes(Compiler *c, View view, const Index *sizes, ExprId blamed)
{
    for (uint32_t d = 0; d < view.rank; d++) {
        if (index_equals(view.sizes[d], sizes[d]))
            continue;
        Operand actual = index_cell(c, view.sizes[d]);
        emit(c, OP_CHECK_SIZE, NO_OPERAND, actual, index_cell(c, sizes[d]), new_site(c, blamed, d));
    }
}

void view_copy(Compiler *c, View target, View source)
{
    Operand to = view_pointer(c, target);
    Operand from = view_pointer(c, source);
    emit(c, OP_COPY, to, from, index_cell(c, view_count(c, source)), 0);
}

void view_lend(Compiler *c, Operand block, View view)
{
    emit_move(c, OP_WORD_MOVE, block, view_pointer(c, view));
    for (uint32_t d = 0; d < view.rank; d++)
        emit_move(c, OP_WORD_MOVE, operand_after(block, 1 + d), index_cell(c, view.sizes[d]));
}

/* The view may be of the block's own items, which then already have room; and its sizes may be the
 * block's in another order. */
void view_give(Compiler *c, Operand block, View view)
{
    Operand count = index_cell(c, view_count(c, view));
    emit(c, OP_RESERVE, block, count, word_constant(c, 1), new_site(c, EXPR_NONE, 0));
    emit(c, OP_COPY, block, view_pointer(c, view), count, 0);

    Operand *sizes = ARENA_ARRAY(c->scratch, Operand, view.rank);
    for (uint32_t d = 0; d < view.rank; d++)
        sizes[d] = emit_value(c, OP_WORD_MOVE, index_cell(c, view.sizes[d]), NO_OPERAND, 0);
    for (uint32_t d = view.rank; d-- > 0;)
        emit_move(c, OP_WORD_MOVE, operand_after(block, 1 + d), sizes[d]);
}
