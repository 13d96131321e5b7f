/* vector.c: AVX2 for the loops of parallel.h. It goes ahead of the loop's ordinary code, and leaves
 * to that the last turns, and any that would fail. A value has the same register in both. */
#include "codegen/native/native.h"
#include "codegen/native/parallel.h"

typedef struct {
    Emitter *e;
    ParallelLoop loop;
    VEC(X86Link) exits;
} Vectorizer;

static void leave_if(Vectorizer *v, X86Condition condition)
{
    VEC_PUSH(v->e->scratch, v->exits, x86_jump(v->e->as, condition));
}

static unsigned broadcast(Vectorizer *v, Place place, unsigned spare)
{
    x86_vex(v->e->as, X86_VBROADCASTSD, spare, 0, place);
    return spare;
}

/* The register with the operand in every lane: its own, or `spare`. */
static unsigned lanes_of(Vectorizer *v, Operand operand, unsigned spare)
{
    Place place = real_place(v->e, operand);
    return parallel_is_own(&v->loop, operand) ? place.base : broadcast(v, place, spare);
}

static void check_domain(Vectorizer *v, const Instruction *in)
{
    Assembler *as = v->e->as;
    unsigned checked = lanes_of(v, parallel_checked(in), XMM1);
    x86_vex(as, X86_VXORPD, XMM0, XMM0, x86_register(XMM0));
    x86_vex(as, X86_VCMPPD, XMM0, checked, x86_register(XMM0));
    x86_byte(as, in->op == OP_SQRT ? X86_IS_LESS : X86_IS_EQUAL);
    x86_vex(as, X86_VTESTPD, XMM0, 0, x86_register(XMM0));
    leave_if(v, X86_IF_NOT_EQUAL);
}

/* One lane after the other, since another order would round differently. */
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

static Place items_place(const Vectorizer *v, const Instruction *in, Operand array)
{
    Place place = cell_place(array);
    place.kind = PLACE_INDEXED;
    place.index = word_place(v->e, v->loop.iterator).base;
    place.number += in->n * (int32_t)sizeof(Cell);
    return place;
}

static void compute(Vectorizer *v, const Instruction *in, unsigned result)
{
    static const X86VexOp binary_ops[] = {
        [OP_ADD] = X86_VADDPD,    [OP_SUBTRACT] = X86_VSUBPD, [OP_MULTIPLY] = X86_VMULPD,
        [OP_DIVIDE] = X86_VDIVPD, [OP_MIN] = X86_VMINPD,      [OP_MAX] = X86_VMAXPD};
    Assembler *as = v->e->as;
    Place a = x86_register(lanes_of(v, in->a, XMM0));
    switch (in->op) {
    case OP_MOVE:
        x86_vex(as, X86_VMOVUPD, result, 0, a);
        break;
    case OP_SQRT:
        x86_vex(as, X86_VSQRTPD, result, 0, a);
        break;
    case OP_RECIPROCAL:
        x86_vex(as, X86_VDIVPD, result, broadcast(v, literal_place(LITERAL_ONE), XMM1), a);
        break;
    case OP_NEGATE:
        x86_vex(as, X86_VXORPD, result, broadcast(v, literal_place(LITERAL_SIGN_BIT), XMM1), a);
        break;
    case OP_ABS:
        x86_vex(as, X86_VANDPD, result, broadcast(v, literal_place(LITERAL_OTHER_BITS), XMM1), a);
        break;
    default:
        x86_vex(as, binary_ops[in->op], result, a.base, x86_register(lanes_of(v, in->b, XMM1)));
    }
}

static void translate_in_lanes(Vectorizer *v, const Instruction *in)
{
    Assembler *as = v->e->as;
    unsigned result = real_place(v->e, in->d).base;
    if (parallel_is_own(&v->loop, parallel_checked(in)))
        check_domain(v, in);
    if (in->op == OP_STORE)
        x86_vex(as, X86_VMOVUPD_STORE, lanes_of(v, in->a, XMM0), 0, items_place(v, in, in->d));
    else if (in->op == OP_LOAD)
        x86_vex(as, X86_VMOVUPD, result, 0, items_place(v, in, in->a));
    else if (parallel_is_own(&v->loop, in->d))
        compute(v, in, result);
    else
        add_lanes(as, result, real_place(v->e, in->b).base);
}

static void check_shared_operands(Vectorizer *v)
{
    for (const Instruction *in = v->loop.begin; in < v->loop.end; in++)
        if (parallel_checked(in) && !parallel_is_own(&v->loop, parallel_checked(in)))
            check_domain(v, in);
}

void translate_vector_loop(Emitter *e, uint32_t position)
{
    Vectorizer v = {.e = e};
    if (!__builtin_cpu_supports("avx2") ||
        !parallel_find(e->routine, e->lifetimes, position, &v.loop))
        return;
    Place iterator = word_place(e, v.loop.iterator);
    x86_op_number(e->as, X86_CMP, iterator, v.loop.last - LANES);
    leave_if(&v, X86_IF_GREATER);
    check_shared_operands(&v);

    uint32_t top = x86_here(e->as);
    for (const Instruction *in = v.loop.begin; in < v.loop.end; in++)
        translate_in_lanes(&v, in);
    x86_op_number(e->as, X86_ADD, iterator, LANES);
    x86_op_number(e->as, X86_CMP, iterator, v.loop.last - LANES);
    x86_link(e->as, x86_jump(e->as, X86_IF_LESS_EQUAL), top);

    VEC_EACH (link, v.exits)
        x86_link(e->as, *link, x86_here(e->as));
    x86_zero_upper(e->as);
}
