/* Instruction selection for the bytecode that computes, loads, stores and checks. Each sequence
 * reads all of its operands before it writes its result, since the result may have been given the
 * register of an operand. */
#include "codegen/machine/machine.h"
#include "codegen/native/native.h"

void fail_if(Emitter *e, X86Condition condition, const Instruction *instruction, bool allows_nan)
{
    VEC_PUSH(e->scratch, e->fault_exits,
             (FaultExit){x86_jump(e->as, condition), instruction, allows_nan});
}

/* Returns the register in which to compute a result for `to`. That is `to` itself, unless it is in
 * memory or holds `other`, which is still needed. */
static unsigned work_register(X86Operand to, X86Operand other, unsigned scratch)
{
    return to.kind == X86_IN_REGISTER && !x86_is_register(other, to.base) ? to.base : scratch;
}

/* Reals */

static void real_binary(Emitter *e, X86Op op, X86Operand to, X86Operand a, X86Operand b)
{
    bool commutes = op == X86_ADDSD || op == X86_MULSD;
    if (commutes && to.kind == X86_IN_REGISTER && x86_is_register(b, to.base)) {
        x86_op(e->as, op, to.base, a);
        return;
    }
    unsigned reg = work_register(to, b, XMM0);
    move_real(e, x86_register(reg), a);
    x86_op(e->as, op, reg, b);
    move_real(e, to, x86_register(reg));
}

static void real_arithmetic(Emitter *e, const Instruction *in, X86Op op)
{
    real_binary(e, op, real_location(e, in->d), real_location(e, in->a), real_location(e, in->b));
}

static bool is_nonzero_constant(const Emitter *e, Operand operand)
{
    return operand_space(operand) == SPACE_CONSTANT &&
           e->routine->constants.items[operand_position(operand)].real != 0;
}

static void divide(Emitter *e, const Instruction *in, X86Operand dividend, Operand divisor)
{
    X86Operand by = real_location(e, divisor);
    if (!is_nonzero_constant(e, divisor)) {
        by = x86_register(real_in_register(e, by, XMM1));
        x86_op(e->as, X86_UCOMISD, by.base, literal_location(LITERAL_ZERO));
        fail_if(e, X86_IF_EQUAL, in, true);
    }
    real_binary(e, X86_DIVSD, real_location(e, in->d), dividend, by);
}

/* The root is taken in place, since sqrtsd would otherwise wait for the old value of its
 * destination. */
static void square_root(Emitter *e, const Instruction *in)
{
    X86Operand a = real_location(e, in->a), to = real_location(e, in->d);
    x86_op(e->as, X86_XORPS, XMM1, x86_register(XMM1));
    x86_op(e->as, X86_UCOMISD, XMM1, a);
    fail_if(e, X86_IF_ABOVE, in, false);
    X86Operand root = to.kind == X86_IN_REGISTER ? to : x86_register(XMM0);
    move_real(e, root, a);
    x86_op(e->as, X86_SQRTSD, root.base, root);
    move_real(e, to, root);
}

static void mask(Emitter *e, const Instruction *in, X86Op op, CodeLiteral bits)
{
    real_binary(e, op, real_location(e, in->d), real_location(e, in->a), literal_location(bits));
}

/* cmpsd gives a mask of all ones or all zeros, and masking 1.0 with that gives 1 or 0. */
static void compare(Emitter *e, const Instruction *in, X86Predicate predicate)
{
    X86Operand truth = x86_register(XMM0);
    real_binary(e, X86_CMPSD, truth, real_location(e, in->a), real_location(e, in->b));
    x86_byte(e->as, predicate);
    real_binary(e, X86_ANDPS, real_location(e, in->d), truth, literal_location(LITERAL_ONE));
}

void emit_builtin_call(Emitter *e, Builtin builtin, X86Operand x, X86Operand y)
{
    const BuiltinInfo *info = builtin_info(builtin);
    move_real(e, x86_register(XMM0), x);
    move_real(e, x86_register(XMM1), info->binary ? y : literal_location(LITERAL_ZERO));
    if (!memo_suits_builtin(builtin)) {
        emit_c_call(e->as, info->binary ? (uintptr_t)info->binary : (uintptr_t)info->unary);
        return;
    }
    x86_op(e->as, X86_LEA, RDI, x86_memory(STATE_BASE, offsetof(MachineState, elementary)));
    move_word(e, x86_register(RSI), x86_immediate((int32_t)builtin));
    emit_c_call(e->as, (uintptr_t)memo_apply);
}

static void call_builtin(Emitter *e, const Instruction *in)
{
    save_live_registers(e, in);
    emit_builtin_call(e, (Builtin)in->n, real_location(e, in->a), real_location(e, in->b));
    load_live_registers(e, in);
    move_real(e, real_location(e, in->d), x86_register(XMM0));
}

/* Integers */

static void to_real(Emitter *e, const Instruction *in)
{
    X86Operand to = real_location(e, in->d);
    X86Operand result = to.kind == X86_IN_REGISTER ? to : x86_register(XMM0);
    x86_op(e->as, X86_XORPS, result.base, result);
    x86_op(e->as, X86_CVTSI2SD, result.base, real_location(e, in->a));
    move_real(e, to, result);
}

static void to_index(Emitter *e, const Instruction *in)
{
    X86Operand real = x86_register(XMM0);
    real_binary(e, X86_MAXSD, real, real_location(e, in->a), literal_location(LITERAL_LEAST_INDEX));
    x86_op(e->as, X86_MINSD, XMM0, literal_location(LITERAL_GREATEST_INDEX));
    x86_op(e->as, X86_CVTTSD2SI, RAX, real);
    move_word(e, word_location(e, in->d), x86_register(RAX));
}

static void word_arithmetic(Emitter *e, const Instruction *in, X86Op op)
{
    X86Operand to = word_location(e, in->d), b = word_location(e, in->b);
    X86Operand result = x86_register(work_register(to, b, RAX));
    move_word(e, result, word_location(e, in->a));
    x86_integer_op(e->as, op, result.base, b);
    move_word(e, to, result);
}

static void word_max(Emitter *e, const Instruction *in)
{
    X86Operand b = x86_register(word_in_register(e, word_location(e, in->b), RCX));
    move_word(e, x86_register(RAX), word_location(e, in->a));
    x86_op(e->as, X86_CMP, RAX, b);
    x86_op(e->as, X86_CMOVL, RAX, b);
    move_word(e, word_location(e, in->d), x86_register(RAX));
}

/* Arrays */

/* Returns the address of item b + n of `array`. `use` says whether `array` is a block or a
 * pointer. */
static X86Operand item_location(Emitter *e, const Instruction *in, Operand array, OperandUse use)
{
    X86Operand location = use == USE_BLOCK
                              ? cell_location(array)
                              : x86_memory(word_in_register(e, word_location(e, array), RAX), 0);
    location.kind = X86_INDEXED;
    location.index = (uint8_t)word_in_register(e, word_location(e, in->b), RCX);
    location.number += in->n * (int32_t)sizeof(VmCell);
    return location;
}

static void take_address(Emitter *e, const Instruction *in)
{
    x86_op(e->as, X86_LEA, RAX, item_location(e, in, in->a, op_info(in->op)->a));
    move_word(e, word_location(e, in->d), x86_register(RAX));
}

/* Compared as unsigned numbers, a - 1 < b tests both bounds at once. */
static void check_index(Emitter *e, const Instruction *in)
{
    x86_op(e->as, X86_LEA, RAX, x86_memory(word_in_register(e, word_location(e, in->a), RAX), -1));
    x86_integer_op(e->as, X86_CMP, RAX, word_location(e, in->b));
    fail_if(e, X86_IF_ABOVE_EQUAL, in, false);
}

static void check(Emitter *e, const Instruction *in, X86Condition fails, X86Operand against)
{
    x86_integer_op(e->as, X86_CMP, word_in_register(e, word_location(e, in->a), RAX), against);
    fail_if(e, fails, in, false);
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
        move_real(e, real_location(e, in->d), real_location(e, in->a));
        break;
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MIN:
    case OP_MAX:
        real_arithmetic(e, in, plain_ops[in->op]);
        break;
    case OP_DIVIDE:
        divide(e, in, real_location(e, in->a), in->b);
        break;
    case OP_RECIPROCAL:
        divide(e, in, literal_location(LITERAL_ONE), in->a);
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
        move_word(e, word_location(e, in->d), word_location(e, in->a));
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
        move_real(e, real_location(e, in->d), item_location(e, in, in->a, op_info(in->op)->a));
        break;
    case OP_STORE:
    case OP_PUT:
        move_real(e, item_location(e, in, in->d, op_info(in->op)->d), real_location(e, in->a));
        break;
    case OP_CHECK_INDEX:
        check_index(e, in);
        break;
    case OP_CHECK_SIZE:
        check(e, in, X86_IF_NOT_EQUAL, word_location(e, in->b));
        break;
    case OP_CHECK_STEP:
        check(e, in, X86_IF_EQUAL, x86_immediate(0));
        break;
    default:
        return false;
    }
    return true;
}
