/* parallel.c: which loops can take several turns side by side, and give the same bits and faults.
 */
#include "codegen/native/parallel.h"

#include <stdlib.h>

/* Every store is compared with every other instruction. */
enum {
    LONGEST_BODY = 256
};

static const Lifetime *lifetime_in(const ParallelLoop *loop, Operand operand)
{
    return &loop->lifetimes[operand_position(operand)];
}

static bool has_place(const ParallelLoop *loop, Operand operand)
{
    return operand_is_register(operand) && lifetime_in(loop, operand)->place != IN_MEMORY;
}

bool parallel_is_own(const ParallelLoop *loop, Operand operand)
{
    return has_place(loop, operand) && lifetime_in(loop, operand)->first >= loop->position;
}

Operand parallel_checked(const Instruction *in)
{
    if (in->op == OP_DIVIDE)
        return in->b;
    return in->op == OP_RECIPROCAL || in->op == OP_SQRT ? in->a : NO_OPERAND;
}

/* It adds to a total, which nothing else in the loop looks at. */
static bool is_lone_sum(const ParallelLoop *loop, const Instruction *sum)
{
    for (const Instruction *in = loop->begin; in < loop->end; in++)
        if (in != sum && (in->d == sum->d || in->a == sum->d || in->b == sum->d))
            return false;
    return sum->op == OP_ADD && sum->a == sum->d && parallel_is_own(loop, sum->b);
}

static bool has_lanes(const ParallelLoop *loop, const Instruction *in)
{
    if (in->op == OP_STORE)
        return in->b == loop->iterator;
    if (in->op == OP_LOAD && in->b != loop->iterator)
        return false;
    return parallel_is_own(loop, in->d) || (has_place(loop, in->d) && is_lone_sum(loop, in));
}

/* Of a LOAD or a STORE: its array, and its cell in the turn in which the iterator is 0. */

static Operand array_of(const Instruction *access)
{
    return access->op == OP_STORE ? access->d : access->a;
}

static int64_t origin_of(const Instruction *access)
{
    return (int64_t)operand_position(array_of(access)) + access->n;
}

static bool may_overwrite(const ParallelLoop *loop, const Instruction *store, Operand cell)
{
    return operand_space(cell) == operand_space(store->d) && cell >= store->d &&
           operand_position(cell) - origin_of(store) <= loop->last;
}

static bool meets_in_another_lane(const Instruction *store, const Instruction *access)
{
    int64_t distance = llabs(origin_of(access) - origin_of(store));
    return operand_space(array_of(access)) == operand_space(store->d) && distance > 0 &&
           distance < LANES;
}

static bool disturbs(const ParallelLoop *loop, const Instruction *store)
{
    for (const Instruction *in = loop->begin; in < loop->end; in++) {
        if ((in->op == OP_LOAD || in->op == OP_STORE) && meets_in_another_lane(store, in))
            return true;
        if ((in->op != OP_LOAD && may_overwrite(loop, store, in->a)) ||
            may_overwrite(loop, store, in->b))
            return true;
    }
    return false;
}

/* Turns that fail a check are taken again one by one, so they must have stored nothing by then. */
static bool has_independent_turns(const ParallelLoop *loop)
{
    bool has_stored = false;
    for (const Instruction *in = loop->begin; in < loop->end; in++) {
        if (!has_lanes(loop, in) || (in->op == OP_STORE && disturbs(loop, in)) ||
            (has_stored && parallel_is_own(loop, parallel_checked(in))))
            return false;
        has_stored |= in->op == OP_STORE;
    }
    return true;
}

static bool is_plain(Opcode op)
{
    return op <= OP_MAX || op == OP_LOAD || op == OP_STORE;
}

static const Cell *constant_in(const Routine *routine, Operand operand)
{
    bool is_constant = operand_space(operand) == SPACE_CONSTANT;
    return is_constant ? &routine->constants.items[operand_position(operand)] : NULL;
}

/* The instructions at the loop's end count by ones up to a constant. */
static bool find_count(const Routine *routine, ParallelLoop *loop)
{
    const Instruction *step = loop->end, *jump = step + 1;
    if (step->op != OP_WORD_ADD || jump->op != OP_JUMP_UP_TO || jump->n != (int32_t)loop->position)
        return false;
    const Cell *stride = constant_in(routine, step->b), *last = constant_in(routine, jump->b);
    if (!stride || stride->integer != 1 || !last || llabs(last->integer) > INT32_MAX - LANES)
        return false;
    loop->iterator = step->d;
    loop->last = (int32_t)last->integer;
    return step->a == step->d && jump->a == step->d && has_place(loop, loop->iterator);
}

bool parallel_find(const Routine *routine, const Lifetime *lifetimes, uint32_t position,
                   ParallelLoop *loop)
{
    const Instruction *begin = &routine->code.items[position], *end = begin;
    while (is_plain(end->op) && end - begin < LONGEST_BODY)
        end++;
    *loop =
        (ParallelLoop){.lifetimes = lifetimes, .position = position, .begin = begin, .end = end};
    return find_count(routine, loop) && has_independent_turns(loop);
}
