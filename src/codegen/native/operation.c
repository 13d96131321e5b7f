/* operation.c: x86-64 for the instructions that compute, load, store and check. Each reads all of
 * its operands before it writes, since the result may have taken the register of one. */
#include "codegen/native/native.h"

void escape_if(Emitter *e, X86Condition condition, const Instruction *instruction, bool spares_nan)
{
    VEC_PUSH(e->scratch, e->escapes, (Escape){x86_jump(e->as, condition), instruction, spares_nan});
}

/* Where to compute a result that is bound for `to`, while `other` is still needed. */
static unsigned workplace(Place to, Place other, unsigned spare)
{
    return to.kind == PLACE_REGISTER && !x86_is_register(other, to.base) ? to.base : spare;
}

/* Reals */

static void real_binary(Emitter *e, X86Op op, Place to, Place a, Place b)
{
    bool commutes = op == X86_ADDSD || op == X86_MULSD;
    if (commutes && to.kind == PLACE_REGISTER && x86_is_register(b, to.base)) {
        x86_op(e->as, op, to.base, a);
        return;
    }
    unsigned reg = workplace(to, b, XMM0);
    move_real(e, x86_register(reg), a);
    x86_op(e->as, op, reg, b);
    move_real(e, to, x86_register(reg));
}

static void real_arithmetic(Emitter *e, const Instruction *in, X86Op op)
{
    real_binary(e, op, real_place(e, in->d), real_place(e, in->a), real_place(e, in->b));
}

static bool is_nonzero_constant(const Emitter *e, Operand operand)
{
    return operand_space(operand) == SPACE_CONSTANT &&
           e->routine->constants.items[operand_position(operand)].real != 0;
}

static void divide(Emitter *e, const Instruction *in, Place dividend, Operand divisor)
{
    Place by = real_place(e, divisor);
    if (!is_nonzero_constant(e, divisor)) {
        by = x86_register(real_in_register(e, by, XMM1));
        x86_op(e->as, X86_UCOMISD, by.base, literal_place(LITERAL_ZERO));
        escape_if(e, X86_IF_EQUAL, in, true);
    }
    real_binary(e, X86_DIVSD, real_place(e, in->d), dividend, by);
}

/* In place, since sqrtsd would otherwise wait for whatever its destination held. */
static void square_root(Emitter *e, const Instruction *in)
{
    Place a = real_place(e, in->a), to = real_place(e, in->d);
    x86_op(e->as, X86_XORPS, XMM1, x86_register(XMM1));
    x86_op(e->as, X86_UCOMISD, XMM1, a);
    escape_if(e, X86_IF_ABOVE, in, false);
    Place root = to.kind == PLACE_REGISTER ? to : x86_register(XMM0);
    move_real(e, root, a);
    x86_op(e->as, X86_SQRTSD, root.base, root);
    move_real(e, to, root);
}

static void mask(Emitter *e, const Instruction *in, X86Op op, Literal bits)
{
    real_binary(e, op, real_place(e, in->d), real_place(e, in->a), literal_place(bits));
}

static void compare(Emitter *e, const Instruction *in, X86Predicate predicate)
{
    Place truth = x86_register(XMM0);
    real_binary(e, X86_CMPSD, truth, real_place(e, in->a), real_place(e, in->b));
    x86_byte(e->as, predicate);
    real_binary(e, X86_ANDPS, real_place(e, in->d), truth, literal_place(LITERAL_ONE));
}

static void call_builtin(Emitter *e, const Instruction *in)
{
    const BuiltinInfo *info = builtin_info((Builtin)in->n);
    save_survivors(e, in);
    move_real(e, x86_register(XMM0), real_place(e, in->a));
    if (in->op == OP_BINARY)
        move_real(e, x86_register(XMM1), real_place(e, in->b));
    emit_c_call(e->as, in->op == OP_BINARY ? (uintptr_t)info->binary : (uintptr_t)info->unary);
    load_survivors(e, in);
    move_real(e, real_place(e, in->d), x86_register(XMM0));
}

/* Integers */

static void to_real(Emitter *e, const Instruction *in)
{
    Place to = real_place(e, in->d);
    Place result = to.kind == PLACE_REGISTER ? to : x86_register(XMM0);
    x86_op(e->as, X86_XORPS, result.base, result);
    x86_op(e->as, X86_CVTSI2SD, result.base, real_place(e, in->a));
    move_real(e, to, result);
}

static void to_index(Emitter *e, const Instruction *in)
{
    Place real = x86_register(XMM0);
    real_binary(e, X86_MAXSD, real, real_place(e, in->a), literal_place(LITERAL_LEAST_INDEX));
    x86_op(e->as, X86_MINSD, XMM0, literal_place(LITERAL_GREATEST_INDEX));
    x86_op(e->as, X86_CVTTSD2SI, RAX, real);
    move_word(e, word_place(e, in->d), x86_register(RAX));
}

static void word_arithmetic(Emitter *e, const Instruction *in, X86Op op)
{
    Place to = word_place(e, in->d), b = word_place(e, in->b);
    Place result = x86_register(workplace(to, b, RAX));
    move_word(e, result, word_place(e, in->a));
    x86_integer_op(e->as, op, result.base, b);
    move_word(e, to, result);
}

static void word_max(Emitter *e, const Instruction *in)
{
    Place b = x86_register(word_in_register(e, word_place(e, in->b), RCX));
    move_word(e, x86_register(RAX), word_place(e, in->a));
    x86_op(e->as, X86_CMP, RAX, b);
    x86_op(e->as, X86_CMOVL, RAX, b);
    move_word(e, word_place(e, in->d), x86_register(RAX));
}

/* Arrays */

/* The item at b + n from `array`, which is a block or a pointer as the instruction has it. */
static Place item_place(Emitter *e, const Instruction *in, Operand array, Use use)
{
    Place place = use == USE_BLOCK ? cell_place(array)
                                   : x86_memory(word_in_register(e, word_place(e, array), RAX), 0);
    place.kind = PLACE_INDEXED;
    place.index = (uint8_t)word_in_register(e, word_place(e, in->b), RCX);
    place.number += in->n * (int32_t)sizeof(Cell);
    return place;
}

static void take_address(Emitter *e, const Instruction *in)
{
    x86_op(e->as, X86_LEA, RAX, item_place(e, in, in->a, op_info(in->op)->a));
    move_word(e, word_place(e, in->d), x86_register(RAX));
}

/* As unsigned numbers, a - 1 < b tests both ends. */
static void check_index(Emitter *e, const Instruction *in)
{
    x86_op(e->as, X86_LEA, RAX, x86_memory(word_in_register(e, word_place(e, in->a), RAX), -1));
    x86_integer_op(e->as, X86_CMP, RAX, word_place(e, in->b));
    escape_if(e, X86_IF_ABOVE_EQUAL, in, false);
}

static void check(Emitter *e, const Instruction *in, X86Condition fails, Place against)
{
    x86_integer_op(e->as, X86_CMP, word_in_register(e, word_place(e, in->a), RAX), against);
    escape_if(e, fails, in, false);
}

bool translate_operation(Emitter *e, const Instruction *in)
{
    static const X86Op plain_ops[] = {[OP_ADD] = X86_ADDSD,
                                      [OP_SUBTRACT] = X86_SUBSD,
                                      [OP_MULTIPLY] = X86_MULSD,
                                      [OP_MIN] = X86_MINSD,
                                      [OP_MAX] = X86_MAXSD};
    static const X86Predicate predicates[] = {[OP_LESS] = X86_IS_LESS,
                                              [OP_LESS_EQUAL] = X86_IS_LESS_EQUAL,
                                              [OP_EQUAL] = X86_IS_EQUAL,
                                              [OP_NOT_EQUAL] = X86_IS_NOT_EQUAL};
    switch (in->op) {
    case OP_MOVE:
        move_real(e, real_place(e, in->d), real_place(e, in->a));
        break;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MIN:
    case OP_MAX:
        real_arithmetic(e, in, plain_ops[in->op]);
        break;
    case OP_DIVIDE:
        divide(e, in, real_place(e, in->a), in->b);
        break;
    case OP_RECIPROCAL:
        divide(e, in, literal_place(LITERAL_ONE), in->a);
        break;
    case OP_SQRT:
        square_root(e, in);
        break;
    case OP_NEGATE:
        mask(e, in, X86_XORPS, LITERAL_SIGN_BIT);
        break;
    case OP_ABS:
        mask(e, in, X86_ANDPS, LITERAL_OTHER_BITS);
        break;
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        compare(e, in, predicates[in->op]);
        break;
    case OP_UNARY:
    case OP_BINARY:
        call_builtin(e, in);
        break;
    case OP_TO_REAL:
        to_real(e, in);
        break;
    case OP_TO_INDEX:
        to_index(e, in);
        break;
    case OP_WORD_MOVE:
        move_word(e, word_place(e, in->d), word_place(e, in->a));
        break;
    case OP_WORD_ADD:
    case OP_WORD_MULTIPLY:
        word_arithmetic(e, in, in->op == OP_WORD_ADD ? X86_ADD : X86_IMUL);
        break;
    case OP_WORD_MAX:
        word_max(e, in);
        break;
    case OP_ADDRESS:
    case OP_ADVANCE:
        take_address(e, in);
        break;
    case OP_LOAD:
    case OP_FETCH:
        move_real(e, real_place(e, in->d), item_place(e, in, in->a, op_info(in->op)->a));
        break;
    case OP_STORE:
    case OP_PUT:
        move_real(e, item_place(e, in, in->d, op_info(in->op)->d), real_place(e, in->a));
        break;
    case OP_CHECK_INDEX:
        check_index(e, in);
        break;
    case OP_CHECK_SIZE:
        check(e, in, X86_IF_NOT_EQUAL, word_place(e, in->b));
        break;
    case OP_CHECK_STEP:
        check(e, in, X86_IF_EQUAL, x86_number(0));
        break;
    default:
        return false;
    }
    return true;
}
