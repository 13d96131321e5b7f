/* The virtual machine: a bytecode interpreter with switch dispatch. It runs on every processor, and
 * it defines what each instruction does, so the native engine is tested against it. */
#include "codegen/machine/machine.h"

#include <math.h>

/* The code of the top frame, and the base address of each space for it. */
typedef struct {
    const Instruction *code;
    VmCell *spaces[SPACE_COUNT];
} VmContext;

static VmContext context_of_top_frame(const Machine *machine)
{
    CallFrame *frame = machine->state->top;
    return (VmContext){frame->routine->code.items,
                       {[SPACE_REGISTER] = frame->cells,
                        [SPACE_FRAME] = frame->cells,
                        [SPACE_VARIABLE] = (VmCell *)machine->values,
                        [SPACE_CONSTANT] = frame->routine->constants.items}};
}

/* The comparisons are those of maxsd and minsd, so that a NaN becomes the lower limit on both
 * engines. */
static int64_t to_index(double x)
{
    x = x > -INDEX_LIMIT ? x : -INDEX_LIMIT;
    return (int64_t)(x < INDEX_LIMIT ? x : INDEX_LIMIT);
}

/* An empty array may be a null pointer, to which C allows no addition. */
static VmCell *advance(VmCell *items, int64_t count)
{
    return items ? items + count : NULL;
}

#define CELL(operand) (context.spaces[operand_space(operand)] + operand_position(operand))
#define D CELL(at->d)
#define A CELL(at->a)
#define B CELL(at->b)

bool vm_run(Machine *machine)
{
    MachineState *state = machine->state;
    VmContext context = context_of_top_frame(machine);
    const Instruction *next = context.code;
    for (;;) {
        const Instruction *at = next++;
        switch (at->op) {
        case OP_MOVE:
        case OP_WORD_MOVE:
            *D = *A;
            break;
        case OP_ADD:
            D->real = A->real + B->real;
            break;
        case OP_SUBTRACT:
            D->real = A->real - B->real;
            break;
        case OP_MULTIPLY:
            D->real = A->real * B->real;
            break;
        case OP_DIVIDE:
            if (B->real != 0)
                D->real = A->real / B->real;
            else if (!machine_divide_by_zero(machine, at))
                return false;
            break;
        case OP_RECIPROCAL:
            if (A->real == 0)
                return machine_fail(machine, at);
            D->real = 1 / A->real;
            break;
        case OP_SQRT:
            if (A->real < 0)
                return machine_fail(machine, at);
            D->real = sqrt(A->real);
            break;
        case OP_NEGATE:
            D->real = -A->real;
            break;
        case OP_ABS:
            D->real = fabs(A->real);
            break;
        case OP_MIN:
            D->real = A->real < B->real ? A->real : B->real;
            break;
        case OP_MAX:
            D->real = A->real > B->real ? A->real : B->real;
            break;
        case OP_LESS:
            D->real = A->real < B->real;
            break;
        case OP_LESS_EQUAL:
            D->real = A->real <= B->real;
            break;
        case OP_EQUAL:
            D->real = A->real == B->real;
            break;
        case OP_NOT_EQUAL:
            D->real = A->real != B->real;
            break;
        case OP_UNARY:
            D->real = builtin_info((Builtin)at->n)->unary(A->real);
            break;
        case OP_BINARY:
            D->real = builtin_info((Builtin)at->n)->binary(A->real, B->real);
            break;
        case OP_TO_REAL:
            D->real = (double)A->integer;
            break;
        case OP_TO_INDEX:
            D->integer = to_index(A->real);
            break;
        case OP_WORD_ADD:
            D->integer = wrapping_sum(A->integer, B->integer);
            break;
        case OP_WORD_MULTIPLY:
            D->integer = wrapping_product(A->integer, B->integer);
            break;
        case OP_WORD_MAX:
            D->integer = A->integer > B->integer ? A->integer : B->integer;
            break;
        case OP_ADDRESS:
            D->items = advance(A, B->integer + at->n);
            break;
        case OP_ADVANCE:
            D->items = advance(A->items, B->integer + at->n);
            break;
        case OP_LOAD:
            *D = A[B->integer + at->n];
            break;
        case OP_FETCH:
            *D = A->items[B->integer + at->n];
            break;
        case OP_STORE:
            D[B->integer + at->n] = *A;
            break;
        case OP_PUT:
            D->items[B->integer + at->n] = *A;
            break;
        case OP_TRACE:
            trace_append(&state->trace, &state->top->routine->sites.items[at->n],
                         A->real - B->real);
            break;
        case OP_SUSPEND_TRACE:
            state->trace.room -= at->n;
            break;
        case OP_CHECK_INDEX:
            if (A->integer < 1 || A->integer > B->integer)
                return machine_fail(machine, at);
            break;
        case OP_CHECK_SIZE:
            if (A->integer != B->integer)
                return machine_fail(machine, at);
            break;
        case OP_CHECK_STEP:
            if (A->integer == 0)
                return machine_fail(machine, at);
            break;
        case OP_POLL:
            if (!machine_poll(state, A->integer))
                return machine_fail(machine, at);
            break;
        case OP_LABEL:
            break;
        case OP_JUMP:
            next = context.code + at->n;
            break;
        case OP_JUMP_IF:
            if (A->real != 0)
                next = context.code + at->n;
            break;
        case OP_JUMP_UNLESS:
            if (A->real == 0)
                next = context.code + at->n;
            break;
        case OP_JUMP_BELOW:
            if (A->integer < B->integer)
                next = context.code + at->n;
            break;
        case OP_JUMP_UP_TO:
            if (A->integer <= B->integer)
                next = context.code + at->n;
            break;
        case OP_DEMAND:
            if (A->integer == 0) {
                A->integer = next - context.code;
                next = context.code + at->n;
            }
            break;
        case OP_RESUME:
            next = context.code + A->integer;
            break;
        case OP_CALL:
            if (state->program->compile_on_demand && !machine_prepare_callee(machine, at))
                return false;
            if (machine_recall(machine, at))
                break;
            if (!machine_call(machine, at))
                return false;
            context = context_of_top_frame(machine);
            next = context.code;
            break;
        case OP_RETURN:
            if (!state->top->call)
                return true;
            next = state->top->call + 1;
            machine_return(machine);
            context = context_of_top_frame(machine);
            break;
        case OP_APPLY:
        case OP_SERVE:
        case OP_EXTERNAL:
        case OP_RESERVE:
        case OP_COPY:
        case OP_REPORT:
            if (!machine_performer(at->op)(machine, at))
                return false;
            break;
        }
    }
}
