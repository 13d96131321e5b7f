/* Loop rerolling and loop fusion.
 *
 * The analysis works on scalar rows, but a run of rows from one body with the same solution is
 * written as a for-statement again. Neighbouring for-statements over the same range are then
 * fused, so that what their bodies share is computed once: the distances in the equations for x
 * and for y of a swarm, for example. No sum changes the order of its terms, so the results keep
 * their bits. */
#include "dae/solve/for_loops.h"

/* Rerolling */

bool row_range_extend(RowRange *range, const EquationSystem *system, uint32_t row,
                      RowSolution solution)
{
    if (range->count == 0) {
        *range = (RowRange){.row = row, .count = 1, .solution = solution};
        return true;
    }
    EquationRow first = system->rows.items[range->row];
    EquationRow next = system->rows.items[row];
    if (!solution.has_iterators || next.body != first.body ||
        solution.target != range->solution.target)
        return false;
    bool ascends = !range->is_descending && next.point == first.point + range->count;
    bool descends = (range->is_descending || range->count == 1) &&
                    row_equation(system, row)->domain.count == 1 &&
                    next.point + range->count == first.point;
    if (!ascends && !descends)
        return false;
    range->is_descending = descends;
    range->count++;
    return true;
}

typedef struct {
    Ir *ir;
    Domain domain;
    Statement body;
} LoopNest;

static Statement loop_over(const LoopNest *nest, uint32_t level, uint32_t first, uint32_t last)
{
    Statement loop = {.kind = STATEMENT_FOR, .span = nest->body.span};
    loop.loop.iterator = nest->domain.items[level].iterator;
    loop.loop.first = expr_integer(nest->ir, first + 1);
    loop.loop.step = expr_integer(nest->ir, last < first ? -1 : 1);
    loop.loop.last = expr_integer(nest->ir, last + 1);
    return loop;
}

/* Writes the loops for the points from `from` to before `to`, for this level of the nest and
 * those inside it. That takes up to three loops at this level: a partial first iteration, the
 * whole iterations, and a partial last one. */
static void write_points(const LoopNest *nest, uint32_t level, uint32_t from, uint32_t to,
                         StatementList *statements)
{
    if (level == nest->domain.count) {
        VEC_PUSH(nest->ir->arena, *statements, nest->body);
        return;
    }
    uint32_t stride = 1;
    for (uint32_t i = level + 1; i < nest->domain.count; i++)
        stride *= nest->domain.items[i].count;
    while (from < to) {
        uint32_t iteration = from / stride;
        uint32_t whole_iterations = from % stride == 0 ? (to - from) / stride : 0;
        uint32_t end = (iteration + (whole_iterations ? whole_iterations : 1)) * stride;
        end = end < to ? end : to;
        Statement loop = loop_over(nest, level, iteration, (end - 1) / stride);
        write_points(nest, level + 1, from % stride, (end - 1) % stride + 1, &loop.loop.body);
        VEC_PUSH(nest->ir->arena, *statements, loop);
        from = end;
    }
}

void row_range_write(RowRange *range, const EquationSystem *system, Arena *arena,
                     StatementList *statements)
{
    if (range->count == 0)
        return;
    const Equation *equation = row_equation(system, range->row);
    RowSolution solution =
        range->count == 1 ? solution_at(system, range->row, range->solution) : range->solution;
    LoopNest nest = {system->ir, equation->domain,
                     statement_assign(equation->span, solution.target, solution.value)};
    uint32_t point = system->rows.items[range->row].point;
    if (range->count == 1) {
        VEC_PUSH(arena, *statements, nest.body);
    } else if (range->is_descending) {
        Statement loop = loop_over(&nest, 0, point, point + 1 - range->count);
        VEC_PUSH(system->ir->arena, loop.loop.body, nest.body);
        VEC_PUSH(arena, *statements, loop);
    } else {
        StatementList loops = {0};
        write_points(&nest, 0, point, point + range->count, &loops);
        VEC_EACH (loop, loops)
            VEC_PUSH(arena, *statements, *loop);
    }
    range->count = 0;
}

/* Fusion */

/* A longer body would not fit in the registers, and the test in can_fuse takes time in the
 * square of its length. */
enum {
    MAX_FUSED_STATEMENTS = 16
};

static bool is_loop_of_assignments(const Statement *statement)
{
    if (statement->kind != STATEMENT_FOR || statement->loop.body.count >= MAX_FUSED_STATEMENTS)
        return false;
    VEC_EACH (inner, statement->loop.body)
        if (inner->kind != STATEMENT_ASSIGN)
            return false;
    return true;
}

/* The second loop must not read an array that the first assigns, since it might need an element
 * from a later iteration. */
static bool can_fuse(Ir *ir, const Statement *loop, const Statement *next)
{
    if (!is_loop_of_assignments(loop) || !is_loop_of_assignments(next) ||
        loop->loop.first != next->loop.first || loop->loop.step != next->loop.step ||
        loop->loop.last != next->loop.last)
        return false;
    VEC_EACH (earlier, loop->loop.body)
        if (expr_contains(ir, next->loop.body.items[0].assign.value,
                          expr_root(ir, earlier->assign.target)))
            return false;
    return true;
}

bool fuse_loops(Ir *ir, Statement *loop, const Statement *next)
{
    if (!can_fuse(ir, loop, next))
        return false;
    Statement added = next->loop.body.items[0];
    added.assign.target =
        substitute(ir, added.assign.target, &next->loop.iterator, &loop->loop.iterator, 1);
    added.assign.value =
        substitute(ir, added.assign.value, &next->loop.iterator, &loop->loop.iterator, 1);
    VEC_PUSH(ir->arena, loop->loop.body, added);
    return true;
}

typedef struct {
    Rewriter rewriter;
    Span span;
    ExprId iterator, count; /* those of the common inner loop */
    ExprList targets; /* what the loop assigns; a sum that reads one cannot move ahead of it */
    StatementList initializations, additions;
} SumFuser;

static bool may_move(const SumFuser *fuser, ExprId id)
{
    VEC_EACH (target, fuser->targets)
        if (expr_contains(fuser->rewriter.ir, id, *target))
            return false;
    return !(ir_expr(fuser->rewriter.ir, id).traits & HAS_EFFECT);
}

/* Replaces a sum by a local that the common inner loop computes. A sum under a condition stays,
 * since it may not be evaluated at all. */
static ExprId take_sum(Rewriter *rewriter, ExprId id)
{
    SumFuser *fuser = (SumFuser *)rewriter;
    Ir *ir = rewriter->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind != EXPR_REDUCE)
        return node.kind == EXPR_SUM || (node.kind == EXPR_BUILTIN && node.type != TYPE_BOOLEAN)
                   ? EXPR_NONE
                   : id;
    if (node.index != REDUCE_SUM || (fuser->count && node.operands[1] != fuser->count) ||
        !may_move(fuser, id))
        return id;
    fuser->count = node.operands[1];
    ExprId total = ir_new_local(ir, "sum", node.type, 0);
    ExprId term = substitute(ir, node.operands[2], &node.operands[0], &fuser->iterator, 1);
    VEC_PUSH(ir->arena, fuser->initializations, statement_assign(fuser->span, total, EXPR_ZERO));
    VEC_PUSH(ir->arena, fuser->additions,
             statement_assign(fuser->span, total, expr_add(ir, total, term)));
    return total;
}

void fuse_sums(Ir *ir, Statement *loop)
{
    if (!is_loop_of_assignments(loop))
        return;
    Arena *scratch = arena_new(ir->arena);
    SumFuser fuser = {.rewriter = {ir, scratch, HAS_LOCAL, take_sum, {0}},
                      .iterator = ir_new_local(ir, "j", TYPE_INTEGER, 0)};
    VEC_EACH (statement, loop->loop.body)
        VEC_PUSH(scratch, fuser.targets, expr_root(ir, statement->assign.target));
    StatementList rest = {0};
    VEC_EACH (statement, loop->loop.body) {
        fuser.span = statement->span;
        VEC_PUSH(scratch, rest,
                 statement_assign(statement->span, statement->assign.target,
                                  rewrite(&fuser.rewriter, statement->assign.value)));
    }
    if (fuser.additions.count > 1) {
        Statement inner = {
            .kind = STATEMENT_FOR,
            .span = loop->span,
            .loop = {fuser.iterator, EXPR_ONE, EXPR_ONE, fuser.count, fuser.additions}};
        VEC_PUSH(ir->arena, fuser.initializations, inner);
        statements_append(ir, &fuser.initializations, rest);
        loop->loop.body = fuser.initializations;
    }
    arena_free(scratch);
}
