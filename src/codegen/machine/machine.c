/* Starts and ends runs, pushes and pops call frames, and records faults.
 *
 * A frame owns the buffers that its routine lists, and returns them to the pool when it is popped.
 * After a fault, run_entry pops all frames that are left, so the machine is ready for the next
 * run. */
#include "codegen/machine/machine.h"

#include "base/limit.h"

Machine *machine_new(Arena *arena, Names *strings, Host *host)
{
    Machine *machine = ARENA_NEW(arena, Machine);
    *machine = (Machine){.strings = strings, .host = host, .state = ARENA_NEW(arena, MachineState)};
    machine->state->machine = machine;
    machine->state->arena = arena;
    machine->state->calls.arena = arena_new(arena);
    pool_init(&machine->state->pool, arena);
    return machine;
}

void machine_observe_calls(Machine *machine, CallObserver *observer)
{
    machine->state->observer = observer;
}

TraceCursor *machine_trace(Machine *machine)
{
    return &machine->state->trace;
}

void machine_forget_calls(Machine *machine)
{
    CallMemo *calls = &machine->state->calls;
    arena_reset(calls->arena);
    *calls = (CallMemo){.arena = calls->arena};
}

void machine_suspend_memo(Machine *machine, bool is_suspended)
{
    machine->state->calls.is_suspended = machine->state->elementary.is_suspended = is_suspended;
    machine->state->caller.is_memo_suspended = is_suspended;
}

void machine_destroy_objects(Machine *machine)
{
    external_destroy_all(&machine->state->caller);
}

RandomState *machine_random_state(Machine *machine)
{
    return &machine->state->caller.random;
}

/* Faults */

bool machine_fail_with(Machine *machine, const Instruction *instruction, Fault fault)
{
    const CallFrame *frame = machine->state->top;
    const SourceSite *site = &frame->routine->sites.items[instruction->n];
    fault.span = site->span;
    fault.expr = site->expr;
    fault.is_division = instruction->op == OP_DIVIDE;
    fault.function = frame->routine->function;
    for (; frame->call; frame = frame->caller)
        fault.caller = frame->caller->routine->sites.items[frame->call->n].span;
    machine->fault = fault;
    return false;
}

static Fault fault_on_operands(const Machine *machine, const Instruction *instruction,
                               FaultKind kind)
{
    VmCell a = *machine_cell(machine, instruction->a);
    VmCell b = *machine_cell(machine, instruction->b);
    if (op_info(instruction->op)->a == USE_REAL)
        return (Fault){.kind = kind, .values = {a.real, b.real}};
    return (Fault){.kind = kind, .values = {(double)a.integer, (double)b.integer}};
}

static Fault fault_of(const Machine *machine, const Instruction *instruction)
{
    switch (instruction->op) {
    case OP_CHECK_INDEX:
        return fault_on_operands(machine, instruction, FAULT_SUBSCRIPT);
    case OP_CHECK_SIZE:
        return fault_on_operands(machine, instruction, FAULT_SHAPE);
    case OP_CHECK_STEP:
        return (Fault){.kind = FAULT_STEP};
    case OP_POLL:
    case OP_CALL:
        return (Fault){.kind = machine->state->iterations_left < 0 ? FAULT_ITERATION_LIMIT
                                                                   : FAULT_INTERRUPT};
    default:
        return fault_on_operands(machine, instruction, FAULT_DOMAIN);
    }
}

bool machine_fail(Machine *machine, const Instruction *instruction)
{
    return machine_fail_with(machine, instruction, fault_of(machine, instruction));
}

static bool is_zero_by_zero(const Machine *machine)
{
    const Fault *fault = &machine->fault;
    return fault->kind == FAULT_DOMAIN && fault->is_division && fault->values[0] == 0 &&
           span_is_in_library(fault->span);
}

bool machine_met_zero_by_zero(const Machine *machine)
{
    return machine->state->run_depth == 0 && machine->state->has_failed && is_zero_by_zero(machine);
}

void machine_allow_zero_by_zero(Machine *machine, bool is_allowed)
{
    machine->state->allows_zero_by_zero = is_allowed;
}

bool machine_divide_by_zero(Machine *machine, const Instruction *division)
{
    machine_fail(machine, division);
    if (!machine->state->allows_zero_by_zero || !is_zero_by_zero(machine))
        return false;
    machine->state->warnings++;
    machine->host->warn(machine->host, machine->fault.span,
                        "this divides 0 by 0, which is taken for 0");
    machine_cell(machine, division->d)->real = 0;
    return true;
}

/* Frames */

static CallFrame *push_frame(MachineState *state, const Routine *routine, const Instruction *call,
                             VmCell *results)
{
    CallFrame *frame = (CallFrame *)pool_take(&state->pool, frame_size(routine));
    if (!frame)
        return NULL;
    *frame = (CallFrame){state->top, routine, call, results, state->trace, state->warnings};
    for (uint32_t i = 0; i < routine->buffers.count; i++)
        frame->cells[routine->buffers.items[i]].items = NULL;
    state->top = frame;
    state->call_depth++;
    return frame;
}

static void pop_frame(MachineState *state)
{
    CallFrame *frame = state->top;
    const Routine *routine = frame->routine;
    if (state->observer && frame->call)
        state->observer->leave(state->observer);
    for (uint32_t i = 0; i < routine->buffers.count; i++)
        pool_return(&state->pool, frame->cells[routine->buffers.items[i]].items);
    state->top = frame->caller;
    state->call_depth--;
    pool_return(&state->pool, (VmCell *)frame);
}

/* Swaps the outputs with the caller's cells. The caller thereby gets the new buffers, and those
 * from its previous call are freed with this frame. */
static void swap_outputs(CallFrame *frame)
{
    VmCell *outputs = frame->cells + frame->routine->input_cells;
    for (uint32_t i = 0; i < frame->routine->output_cells; i++) {
        VmCell earlier = frame->results[i];
        frame->results[i] = outputs[i];
        outputs[i] = earlier;
    }
}

static const Routine *callee_of(const MachineState *state, const Instruction *call)
{
    return state->program->routines.items[state->top->routine->sites.items[call->n].subject];
}

bool machine_prepare_callee(Machine *machine, const Instruction *call)
{
    const MachineState *state = machine->state;
    FunctionId id = state->top->routine->sites.items[call->n].subject;
    return callee_of(state, call) || state->program->compile_on_demand(machine, id) ||
           machine_fail_with(machine, call, (Fault){.kind = FAULT_SERVICE});
}

bool machine_recall(Machine *machine, const Instruction *call)
{
    MachineState *state = machine->state;
    const Routine *routine = callee_of(state, call);
    return routine->is_memoized &&
           memo_recall(&state->calls, routine, &state->top->cells[operand_position(call->a)],
                       &state->trace);
}

VmCell *machine_call(Machine *machine, const Instruction *call)
{
    MachineState *state = machine->state;
    if (!machine_poll(state, 1)) {
        machine_fail(machine, call);
        return NULL;
    }
    const Routine *routine = callee_of(state, call);
    VmCell *block = &state->top->cells[operand_position(call->a)];
    bool is_too_deep = state->call_depth >= LIMIT_CALL_DEPTH;
    CallFrame *frame =
        is_too_deep ? NULL : push_frame(state, routine, call, block + routine->input_cells);
    if (!frame) {
        machine_fail_with(machine, call, (Fault){.kind = is_too_deep ? FAULT_DEPTH : FAULT_MEMORY});
        return NULL;
    }
    for (uint32_t i = 0; i < routine->input_cells; i++)
        frame->cells[i] = block[i];
    if (state->observer)
        state->observer->enter(state->observer, ir_function(state->program->ir, routine->function));
    return frame->cells;
}

VmCell *machine_return(Machine *machine)
{
    MachineState *state = machine->state;
    CallFrame *frame = state->top;
    if (frame->routine->is_memoized && frame->warnings == state->warnings)
        memo_remember(&state->calls, frame->routine, frame->cells, frame->trace, state->trace);
    swap_outputs(frame);
    pop_frame(state);
    return state->top->cells;
}

/* Runs */

static void begin_outermost_run(Machine *machine)
{
    static const atomic_bool never = false;
    MachineState *state = machine->state;
    bool is_unlimited = machine->iteration_limit == 0 || machine->iteration_limit > INT64_MAX;
    state->iterations_left = is_unlimited ? INT64_MAX : (int64_t)machine->iteration_limit;
    state->calls.run++;
    state->interrupt = machine->interrupt ? machine->interrupt : &never;
}

static bool run_entry(Machine *machine, const Routine *routine, VmCell *results)
{
    MachineState *state = machine->state;
    const CallFrame *base = state->top;
    bool is_too_deep = state->run_depth > RUN_DEPTH_LIMIT;
    if (is_too_deep || !push_frame(state, routine, NULL, results)) {
        machine->fault = (Fault){.kind = is_too_deep ? FAULT_DEPTH : FAULT_MEMORY,
                                 .function = routine->function};
        return false;
    }
    uint64_t constructed = state->caller.constructed;
    bool is_native = state->program->run_native && !state->allows_zero_by_zero;
    bool succeeded = (is_native ? state->program->run_native : vm_run)(machine);
    if (succeeded && results)
        swap_outputs(state->top);
    while (state->top != base)
        pop_frame(state);
    if (!succeeded)
        external_destroy_locals(&state->caller, constructed);
    return succeeded;
}

bool machine_run_routine(Machine *machine, const Program *program, const Routine *routine,
                         VmCell *results)
{
    MachineState *state = machine->state;
    const Program *outer = state->program;
    if (state->run_depth++ == 0)
        begin_outermost_run(machine);
    state->program = program;
    state->has_failed = !run_entry(machine, routine, results);
    state->program = outer;
    state->run_depth--;
    return !state->has_failed;
}

bool machine_run(Machine *machine, const Program *program, FunctionId entry)
{
    assert(!entry || (entry < program->routines.count && program->routines.items[entry]));
    return !entry || machine_run_routine(machine, program, program->routines.items[entry], NULL);
}
