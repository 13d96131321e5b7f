/* Loop vectorisation with AVX2, which runs four iterations of a loop at a time.
 *
 * The vector code must give the same bits and the same faults as the scalar code. So a loop is
 * vectorised only if all of this holds:
 *
 *   - It counts in steps of 1 up to a constant, and its body is plain arithmetic without jumps.
 *   - It loads and stores only at the iterator plus a constant.
 *   - No iteration depends on one less than four before it, except through a sum. The lanes of a
 *     sum are added in order, so its rounding is unchanged.
 *   - Nothing is stored before an operation that can fail.
 *   - All that it computes is in registers.
 *   - It has nothing to write to the trace, or no trace is being written.
 *
 * The vector loop is emitted before the scalar loop, and a value has the same register in both. The
 * scalar loop does the remaining iterations. If a lane would fail, the vector loop ends early, and
 * the scalar loop repeats those iterations and reports the fault. */
#include "codegen/native/native.h"

#include <stdlib.h>

enum {
    LANES = 4 /* an AVX2 register holds four doubles */
};

/* A loop that can be vectorised. */
typedef struct {
    const LiveInterval *intervals;
    uint32_t position;              /* the position of `begin` in the code */
    const Instruction *begin, *end; /* the body, without the step and the jump back */
    Operand iterator;
    int32_t last; /* the iterator's value in the last iteration */
} VectorLoop;

/* The dependence test compares every store with every instruction, so the body's length is
 * limited. */
enum {
    LONGEST_BODY = 256
};

static const LiveInterval *interval_in(const VectorLoop *loop, Operand operand)
{
    return &loop->intervals[operand_position(operand)];
}

static bool is_in_register(const VectorLoop *loop, Operand operand)
{
    return operand_is_register(operand) && interval_in(loop, operand)->physical != IN_MEMORY;
}

/* Returns whether each iteration computes the operand for itself. Any other operand is the same in
 * all iterations, or is the total of a sum. */
static bool is_per_lane(const VectorLoop *loop, Operand operand)
{
    return is_in_register(loop, operand) && interval_in(loop, operand)->first >= loop->position;
}

/* Returns the operand that may be outside the instruction's domain, or NO_OPERAND. */
static Operand checked_operand(const Instruction *in)
{
    if (in->op == OP_DIVIDE)
        return in->b;
    return in->op == OP_RECIPROCAL || in->op == OP_SQRT ? in->a : NO_OPERAND;
}

/* Returns whether the instruction adds to a total that nothing else in the loop uses. */
static bool is_reduction(const VectorLoop *loop, const Instruction *sum)
{
    for (const Instruction *in = loop->begin; in < loop->end; in++)
        if (in != sum && (in->d == sum->d || in->a == sum->d || in->b == sum->d))
            return false;
    return sum->op == OP_ADD && sum->a == sum->d && is_per_lane(loop, sum->b);
}

static bool is_vectorizable(const VectorLoop *loop, const Instruction *in)
{
    if (in->op == OP_TRACE)
        return true;
    if (in->op == OP_STORE)
        return in->b == loop->iterator;
    if (in->op == OP_LOAD && in->b != loop->iterator)
        return false;
    return is_per_lane(loop, in->d) || (is_in_register(loop, in->d) && is_reduction(loop, in));
}

/* For a LOAD or a STORE, these return its array, and the cell that it would access if the iterator
 * were 0. */

static Operand array_of(const Instruction *access)
{
    return access->op == OP_STORE ? access->d : access->a;
}

static int64_t origin_of(const Instruction *access)
{
    return (int64_t)operand_position(array_of(access)) + access->n;
}

static bool may_overwrite(const VectorLoop *loop, const Instruction *store, Operand cell)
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

/* Returns whether the store may write what another lane accesses, or an operand that the lanes
 * share. */
static bool has_dependence(const VectorLoop *loop, const Instruction *store)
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

/* Iterations that fail a check are repeated by the scalar loop, so they must not have stored
 * anything before the check. */
static bool has_independent_iterations(const VectorLoop *loop)
{
    bool has_stored = false;
    for (const Instruction *in = loop->begin; in < loop->end; in++) {
        if (!is_vectorizable(loop, in) || (in->op == OP_STORE && has_dependence(loop, in)) ||
            (has_stored && is_per_lane(loop, checked_operand(in))))
            return false;
        has_stored |= in->op == OP_STORE;
    }
    return true;
}

static bool is_plain(Opcode op)
{
    return op <= OP_MAX || op == OP_LOAD || op == OP_STORE || op == OP_TRACE;
}

static const VmCell *constant_in(const Routine *routine, Operand operand)
{
    bool is_constant = operand_space(operand) == SPACE_CONSTANT;
    return is_constant ? &routine->constants.items[operand_position(operand)] : NULL;
}

/* Returns whether the loop ends with instructions that count in steps of 1 up to a constant. */
static bool find_count(const Routine *routine, VectorLoop *loop)
{
    const Instruction *step = loop->end, *jump = step + 1;
    if (step->op != OP_WORD_ADD || jump->op != OP_JUMP_UP_TO || jump->n != (int32_t)loop->position)
        return false;
    const VmCell *stride = constant_in(routine, step->b), *last = constant_in(routine, jump->b);
    if (!stride || stride->integer != 1 || !last || llabs(last->integer) > INT32_MAX - LANES)
        return false;
    loop->iterator = step->d;
    loop->last = (int32_t)last->integer;
    return step->a == step->d && jump->a == step->d && is_in_register(loop, loop->iterator);
}

/* Returns whether a loop that can be vectorised begins at `position`, and describes it. */
static bool find_vector_loop(const Routine *routine, const LiveInterval *intervals,
                             uint32_t position, VectorLoop *loop)
{
    const Instruction *begin = &routine->code.items[position], *end = begin;
    while (is_plain(end->op) && end - begin < LONGEST_BODY)
        end++;
    *loop = (VectorLoop){.intervals = intervals, .position = position, .begin = begin, .end = end};
    return find_count(routine, loop) && has_independent_iterations(loop);
}

/* Emitting the vector loop */

typedef struct {
    Emitter *e;
    VectorLoop loop;
    VEC(X86Link) exits;
} Vectorizer;

static void leave_if(Vectorizer *v, X86Condition condition)
{
    VEC_PUSH(v->e->scratch, v->exits, x86_jump(v->e->as, condition));
}

static unsigned broadcast(Vectorizer *v, X86Operand location, unsigned scratch)
{
    x86_vex(v->e->as, X86_VBROADCASTSD, scratch, 0, location);
    return scratch;
}

/* Returns a register with the operand's value for each lane. A shared operand is broadcast into
 * `scratch`. */
static unsigned lanes_of(Vectorizer *v, Operand operand, unsigned scratch)
{
    X86Operand location = real_location(v->e, operand);
    return is_per_lane(&v->loop, operand) ? location.base : broadcast(v, location, scratch);
}

static void check_domain(Vectorizer *v, const Instruction *in)
{
    Assembler *as = v->e->as;
    unsigned checked = lanes_of(v, checked_operand(in), XMM1);
    x86_vex(as, X86_VXORPD, XMM0, XMM0, x86_register(XMM0));
    x86_vex(as, X86_VCMPPD, XMM0, checked, x86_register(XMM0));
    x86_byte(as, in->op == OP_SQRT ? X86_IS_LESS : X86_IS_EQUAL);
    x86_vex(as, X86_VTESTPD, XMM0, 0, x86_register(XMM0));
    leave_if(v, X86_IF_NOT_EQUAL);
}

/* Adds one lane after the other, since any other order would round differently. */
static void add_lanes(Assembler *as, unsigned total, unsigned terms)
{
    x86_vex(as, X86_VEXTRACTF128, terms, 0, x86_register(XMM1));
    x86_byte(as, 1);
    const unsigned halves[] = {terms, XMM1};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        x86_vex(as, X86_VADDSD, total, total, x86_register(halves[i]));
        x86_vex(as, X86_VUNPCKHPD, XMM0, halves[i], x86_register(halves[i]));
        x86_vex(as, X86_VADDSD, total, total, x86_register(XMM0));
    }
}

static X86Operand items_location(const Vectorizer *v, const Instruction *in, Operand array)
{
    X86Operand location = cell_location(array);
    location.kind = X86_INDEXED;
    location.index = word_location(v->e, v->loop.iterator).base;
    location.number += in->n * (int32_t)sizeof(VmCell);
    return location;
}

static void compute(Vectorizer *v, const Instruction *in, unsigned result)
{
    static const X86VexOp binary_ops[] = {
        [OP_ADD] = X86_VADDPD,    [OP_SUBTRACT] = X86_VSUBPD, [OP_MULTIPLY] = X86_VMULPD,
        [OP_DIVIDE] = X86_VDIVPD, [OP_MIN] = X86_VMINPD,      [OP_MAX] = X86_VMAXPD};
    Assembler *as = v->e->as;
    X86Operand a = x86_register(lanes_of(v, in->a, XMM0));
    switch (in->op) {
    case OP_MOVE:
        x86_vex(as, X86_VMOVUPD, result, 0, a);
        break;
    case OP_SQRT:
        x86_vex(as, X86_VSQRTPD, result, 0, a);
        break;
    case OP_RECIPROCAL:
        x86_vex(as, X86_VDIVPD, result, broadcast(v, literal_location(LITERAL_ONE), XMM1), a);
        break;
    case OP_NEGATE:
        x86_vex(as, X86_VXORPD, result, broadcast(v, literal_location(LITERAL_SIGN_BIT), XMM1), a);
        break;
    case OP_ABS:
        x86_vex(as, X86_VANDPD, result, broadcast(v, literal_location(LITERAL_OTHER_BITS), XMM1),
                a);
        break;
    default:
        x86_vex(as, binary_ops[in->op], result, a.base, x86_register(lanes_of(v, in->b, XMM1)));
    }
}

static void translate_in_lanes(Vectorizer *v, const Instruction *in)
{
    Assembler *as = v->e->as;
    unsigned result = real_location(v->e, in->d).base;
    if (is_per_lane(&v->loop, checked_operand(in)))
        check_domain(v, in);
    if (in->op == OP_STORE)
        x86_vex(as, X86_VMOVUPD_STORE, lanes_of(v, in->a, XMM0), 0, items_location(v, in, in->d));
    else if (in->op == OP_LOAD)
        x86_vex(as, X86_VMOVUPD, result, 0, items_location(v, in, in->a));
    else if (is_per_lane(&v->loop, in->d))
        compute(v, in, result);
    else
        add_lanes(as, result, real_location(v->e, in->b).base);
}

static void check_shared_operands(Vectorizer *v)
{
    for (const Instruction *in = v->loop.begin; in < v->loop.end; in++)
        if (checked_operand(in) && !is_per_lane(&v->loop, checked_operand(in)))
            check_domain(v, in);
}

static void leave_if_tracing(Vectorizer *v)
{
    for (const Instruction *in = v->loop.begin; in < v->loop.end; in++)
        if (in->op == OP_TRACE) {
            x86_op_immediate(v->e->as, X86_CMP, trace_room_location(), 0);
            leave_if(v, X86_IF_GREATER);
            return;
        }
}

void translate_vector_loop(Emitter *e, uint32_t position)
{
    Vectorizer v = {.e = e};
    if (!__builtin_cpu_supports("avx2") ||
        !find_vector_loop(e->routine, e->intervals, position, &v.loop))
        return;
    X86Operand iterator = word_location(e, v.loop.iterator);
    x86_op_immediate(e->as, X86_CMP, iterator, v.loop.last - LANES);
    leave_if(&v, X86_IF_GREATER);
    leave_if_tracing(&v);
    check_shared_operands(&v);

    uint32_t top = x86_here(e->as);
    for (const Instruction *in = v.loop.begin; in < v.loop.end; in++)
        if (in->op != OP_TRACE)
            translate_in_lanes(&v, in);
    x86_op_immediate(e->as, X86_ADD, iterator, LANES);
    x86_op_immediate(e->as, X86_CMP, iterator, v.loop.last - LANES);
    x86_link(e->as, x86_jump(e->as, X86_IF_LESS_EQUAL), top);

    VEC_EACH (link, v.exits)
        x86_link(e->as, *link, x86_here(e->as));
    x86_zero_upper(e->as);
}
