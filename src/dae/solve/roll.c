#include "dae/solve/solver.h"

bool streak_extend(Streak *streak, const System *system, uint32_t row, Solution solution)
{
    if (streak->count == 0) {
        *streak = (Streak){.row = row, .count = 1, .solution = solution};
        return true;
    }
    Row first = system->rows.items[streak->row];
    Row next = system->rows.items[row];
    if (!solution.is_rolled || next.body != first.body ||
        solution.target != streak->solution.target)
        return false;
    bool rises = !streak->is_falling && next.point == first.point + streak->count;
    bool falls = (streak->is_falling || streak->count == 1) &&
                 row_equation(system, row)->domain.count == 1 &&
                 next.point + streak->count == first.point;
    if (!rises && !falls)
        return false;
    streak->is_falling = falls;
    streak->count++;
    return true;
}

typedef struct {
    Ir *ir;
    Domain domain;
    Statement body;
} Nest;

static Statement loop_over(const Nest *nest, uint32_t level, uint32_t first, uint32_t last)
{
    Statement loop = {.kind = STATEMENT_FOR, .span = nest->body.span};
    loop.loop.iterator = nest->domain.items[level].iterator;
    loop.loop.first = expr_integer(nest->ir, first + 1);
    loop.loop.step = expr_integer(nest->ir, last < first ? -1 : 1);
    loop.loop.last = expr_integer(nest->ir, last + 1);
    return loop;
}

/* The points [from, to) of the levels from `level` inwards: a ragged start, whole turns of this
 * level, and a ragged end. */
static void write_points(const Nest *nest, uint32_t level, uint32_t from, uint32_t to,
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
        uint32_t turn = from / stride;
        uint32_t whole_turns = from % stride == 0 ? (to - from) / stride : 0;
        uint32_t end = (turn + (whole_turns ? whole_turns : 1)) * stride;
        end = end < to ? end : to;
        Statement loop = loop_over(nest, level, turn, (end - 1) / stride);
        write_points(nest, level + 1, from % stride, (end - 1) % stride + 1, &loop.loop.body);
        VEC_PUSH(nest->ir->arena, *statements, loop);
        from = end;
    }
}

void streak_write(Streak *streak, const System *system, Arena *arena, StatementList *statements)
{
    if (streak->count == 0)
        return;
    const Equation *equation = row_equation(system, streak->row);
    Solution solution =
        streak->count == 1 ? solution_at(system, streak->row, streak->solution) : streak->solution;
    Nest nest = {system->ir, equation->domain,
                 statement_assign(equation->span, solution.target, solution.value)};
    uint32_t point = system->rows.items[streak->row].point;
    if (streak->count == 1) {
        VEC_PUSH(arena, *statements, nest.body);
    } else if (streak->is_falling) {
        Statement loop = loop_over(&nest, 0, point, point + 1 - streak->count);
        VEC_PUSH(system->ir->arena, loop.loop.body, nest.body);
        VEC_PUSH(arena, *statements, loop);
    } else {
        StatementList loops = {0};
        write_points(&nest, 0, point, point + streak->count, &loops);
        VEC_EACH (loop, loops)
            VEC_PUSH(arena, *statements, *loop);
    }
    streak->count = 0;
}
