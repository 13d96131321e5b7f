/* Compiles expressions whose value is an array. view_of is the entry point.
 *
 * An array that has to be computed gets a buffer of its own in the frame. The buffer is reused each
 * time the code runs, so the memory of a loop does not grow with its iterations. */
#include "codegen/compiler/compiler.h"

#include "ir/rewrite.h"

static ArrayView new_buffer(Compiler *c, uint32_t rank, const AffineIndex *sizes)
{
    ArrayView view = {.base = new_block(c, 1), .is_pointer = true, .rank = rank, .sizes = sizes};
    own_buffer(c, view.base);
    return view;
}

static void reserve(Compiler *c, ArrayView buffer, AffineIndex item_size)
{
    Operand count = index_cell(c, buffer.sizes[0]);
    emit(c, OP_RESERVE, buffer.base, count, index_cell(c, item_size), new_site(c, EXPR_NONE, 0));
}

/* ARRAY */

/* Collects the scalars of nested ARRAYs. Returns false if an item is another kind of array, or if
 * the sizes of the items differ. */
static bool gather(Compiler *c, ExprId id, AffineIndex *sizes, ExprList *scalars)
{
    Expr expr = ir_expr(c->ir, id);
    if (expr.rank == 0) {
        VEC_PUSH(c->scratch, *scalars, id);
        return true;
    }
    if (index_is(*sizes, 0))
        *sizes = index_constant(expr.count);
    if (expr.kind != EXPR_ARRAY || !index_is(*sizes, expr.count))
        return false;
    for (uint32_t i = 0; i < expr.count; i++)
        if (!gather(c, expr.operands[i], sizes + 1, scalars))
            return false;
    return true;
}

/* Stores the scalars among the constants if all are literals, and else in the frame. */
static Operand lay_out(Compiler *c, ExprList scalars)
{
    VEC_EACH (scalar, scalars)
        if (ir_expr(c->ir, *scalar).kind != EXPR_LITERAL)
            return block_of(c, scalars.items, scalars.count);

    Operand first = operand_in(SPACE_CONSTANT, c->routine->constants.count);
    VEC_EACH (scalar, scalars)
        VEC_PUSH(c->arena, c->routine->constants, (VmCell){.real = ir_expr(c->ir, *scalar).number});
    return first;
}

/* Copies the items, which are arrays, one after another into a buffer. */
static ArrayView stack_build(Compiler *c, ExprId id, AffineIndex *sizes)
{
    Expr array = ir_expr(c->ir, id);
    ArrayView result = new_buffer(c, array.rank, sizes);
    for (uint32_t i = 0; i < array.count; i++) {
        ArrayView item = view_of(c, array.operands[i]);
        if (i == 0) {
            for (uint32_t d = 0; d < item.rank; d++)
                sizes[1 + d] = item.sizes[d];
            reserve(c, result, view_count(c, item));
        }
        view_check_sizes(c, item, sizes + 1, array.operands[i]);
        view_copy(c, view_item(c, result, index_constant(i)), item);
    }
    return result;
}

static ArrayView array_build(Compiler *c, ExprId id, uint32_t rank)
{
    AffineIndex *sizes = ARENA_ARRAY(c->scratch, AffineIndex, rank);
    ExprList scalars = {0};
    if (!gather(c, id, sizes, &scalars))
        return stack_build(c, id, sizes);
    return (ArrayView){.base = lay_out(c, scalars), .rank = rank, .sizes = sizes};
}

/* TABULATE */

typedef struct {
    Visitor visitor;
    ExprList iterators;
    bool has_found;
} IteratorSearch;

static bool look_for_iterators(Visitor *visitor, ExprId id)
{
    IteratorSearch *search = (IteratorSearch *)visitor;
    VEC_EACH (iterator, search->iterators)
        search->has_found |= *iterator == id;
    return !search->has_found;
}

/* Returns the size, or 0 if it depends on one of the iterators. */
static AffineIndex size_independent_of(Compiler *c, ExprId size, ExprList iterators)
{
    IteratorSearch search = {
        {.ir = c->ir, .scratch = c->scratch, .traits = HAS_LOCAL, .enter = look_for_iterators},
        iterators,
        false};
    visit(&search.visitor, size);
    return search.has_found ? index_constant(0) : index_at_least_zero(c, index_of(c, size));
}

/* Returns a size of an array without evaluating the array, whose iterators have no values. This
 * gives the inner sizes of an empty array. A size that cannot be known is 0. */
static AffineIndex static_size(Compiler *c, ExprId id, uint32_t dimension, ExprList iterators)
{
    Expr expr = ir_expr(c->ir, id);
    switch (expr.kind) {
    case EXPR_ELEMENT:
        return static_size(c, expr.operands[0], dimension + 1, iterators);
    case EXPR_IF:
        return static_size(c, expr.operands[1], dimension, iterators);
    case EXPR_ARRAY:
        return dimension == 0 ? index_constant(expr.count)
                              : static_size(c, expr.operands[0], dimension - 1, iterators);
    case EXPR_TABULATE:
        if (dimension == 0)
            return size_independent_of(c, expr.operands[1], iterators);
        VEC_PUSH(c->scratch, iterators, expr.operands[0]);
        return static_size(c, expr.operands[2], dimension - 1, iterators);
    case EXPR_OUTPUT:
        return expr.count > 1 ? size_independent_of(c, expr.operands[1 + dimension], iterators)
                              : index_constant(0);
    default:
        return view_of(c, id).sizes[dimension];
    }
}

static void fill_with_scalars(Compiler *c, ArrayView result, Expr tabulate)
{
    CountedLoop loop = counted_loop_up_to(tabulate.operands[0], result.sizes[0]);
    reserve(c, result, index_constant(1));
    counted_loop_begin(c, &loop);
    Operand item = scalar_of(c, tabulate.operands[2]);
    view_store(c, view_item(c, result, index_plus(loop.value, -1)), item);
    counted_loop_end(c, &loop);
}

/* The first item determines the inner sizes, and so the size of the buffer. */
static void adopt_sizes(Compiler *c, ArrayView result, AffineIndex *sizes, ArrayView item,
                        AffineIndex iteration)
{
    CodeLabel adopted = new_label(c);
    emit_jump(c, OP_JUMP_BELOW, word_constant(c, 1), index_cell(c, iteration), adopted);
    for (uint32_t d = 0; d < item.rank; d++) {
        if (item.sizes[d].cell)
            emit_move(c, OP_WORD_MOVE, sizes[1 + d].cell, index_cell(c, item.sizes[d]));
        else
            sizes[1 + d] = item.sizes[d];
    }
    reserve(c, result, view_count(c, item));
    emit_label(c, adopted);
}

static void set_sizes_if_empty(Compiler *c, ArrayView result, ExprId id)
{
    CodeLabel done = new_label(c);
    emit_jump(c, OP_JUMP_BELOW, word_constant(c, 0), index_cell(c, result.sizes[0]), done);
    EnclosingScope outer = branch_enter(c);
    for (uint32_t d = 1; d < result.rank; d++)
        if (result.sizes[d].cell)
            emit_move(c, OP_WORD_MOVE, result.sizes[d].cell,
                      index_cell(c, static_size(c, id, d, (ExprList){0})));
    branch_leave(c, outer);
    emit_label(c, done);
}

static void fill_with_arrays(Compiler *c, ArrayView result, AffineIndex *sizes, ExprId id)
{
    Expr tabulate = ir_expr(c->ir, id);
    for (uint32_t d = 1; d < result.rank; d++)
        sizes[d] = index_size_in(emit_value(c, OP_WORD_MOVE, word_constant(c, 0), NO_OPERAND, 0));

    CountedLoop loop = counted_loop_up_to(tabulate.operands[0], sizes[0]);
    counted_loop_begin(c, &loop);
    ArrayView item = view_of(c, tabulate.operands[2]);
    adopt_sizes(c, result, sizes, item, loop.value);
    view_check_sizes(c, item, sizes + 1, tabulate.operands[2]);
    view_copy(c, view_item(c, result, index_plus(loop.value, -1)), item);
    counted_loop_end(c, &loop);
    if (loop.may_be_empty)
        set_sizes_if_empty(c, result, id);
}

static ArrayView tabulate_build(Compiler *c, ExprId id, Expr tabulate)
{
    AffineIndex *sizes = ARENA_ARRAY(c->scratch, AffineIndex, tabulate.rank);
    sizes[0] = index_at_least_zero(c, index_of(c, tabulate.operands[1]));
    ArrayView result = new_buffer(c, tabulate.rank, sizes);
    if (tabulate.rank == 1)
        fill_with_scalars(c, result, tabulate);
    else
        fill_with_arrays(c, result, sizes, id);
    return result;
}

/* IF, OUTPUT and ELEMENT */

static ArrayView share_in_branch(Compiler *c, Operand block, ExprId id)
{
    EnclosingScope outer = branch_enter(c);
    ArrayView view = view_of(c, id);
    view_share(c, block, view);
    branch_leave(c, outer);
    return view;
}

static ArrayView if_build(Compiler *c, Expr choice)
{
    Operand block = new_block(c, cells_for_rank(choice.rank));
    CodeLabel second = new_label(c);
    CodeLabel done = new_label(c);
    emit_jump(c, OP_JUMP_UNLESS, scalar_of(c, choice.operands[0]), NO_OPERAND, second);
    ArrayView then = share_in_branch(c, block, choice.operands[1]);
    emit_jump(c, OP_JUMP, NO_OPERAND, NO_OPERAND, done);
    emit_label(c, second);
    ArrayView otherwise = share_in_branch(c, block, choice.operands[2]);
    emit_label(c, done);

    ArrayView result = view_of_block(c, block, choice.rank);
    AffineIndex *sizes = ARENA_COPY(c->scratch, AffineIndex, result.sizes, result.rank);
    for (uint32_t d = 0; d < result.rank; d++)
        if (!then.sizes[d].cell && index_equals(then.sizes[d], otherwise.sizes[d]))
            sizes[d] = then.sizes[d];
    result.sizes = sizes;
    return result;
}

static ArrayView output_build(Compiler *c, ExprId id, Expr output)
{
    ArrayView result =
        view_of_block(c, call_output(c, output.operands[0], output.index), output.rank);
    if (output.count == 1)
        return result;
    AffineIndex *sizes = ARENA_ARRAY(c->scratch, AffineIndex, output.rank);
    for (uint32_t d = 0; d < output.rank; d++)
        sizes[d] = index_at_least_zero(c, index_of(c, output.operands[1 + d]));
    view_check_sizes(c, result, sizes, id);
    result.sizes = sizes;
    return result;
}

ArrayView view_build(Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    switch (expr.kind) {
    case EXPR_ARRAY:
        return array_build(c, id, expr.rank);
    case EXPR_TABULATE:
        return tabulate_build(c, id, expr);
    case EXPR_IF:
        return if_build(c, expr);
    case EXPR_OUTPUT:
        return output_build(c, id, expr);
    default:
        assert(expr.kind == EXPR_ELEMENT);
        return view_element(c, view_of(c, expr.operands[0]), id);
    }
}

ArrayView view_of(Compiler *c, ExprId id)
{
    Expr expr = ir_expr(c->ir, id);
    if (expr.kind == EXPR_LOCAL && local_storage(c, id)->constant)
        return *local_storage(c, id)->constant;
    if (expr.kind == EXPR_LOCAL)
        return view_of_block(c, local_read(c, id), expr.rank);
    if (expr.kind != EXPR_VARIABLE)
        return *value_of_expr(c, id, FORM_VIEW).view;
    note_read(c, id, NO_INDEX);
    return view_of_variable(c, expr.index);
}
