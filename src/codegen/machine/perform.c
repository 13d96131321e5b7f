/* The instructions that both engines leave to C: built-ins with a domain or with strings, services,
 * external calls, buffers, and failed assertions. */
#include "codegen/machine/machine.h"

#include <math.h>
#include <string.h>

/* Copying counts against the iteration limit, or an endless loop that copies large arrays would
 * take hours to reach it. Each byte of a new string counts as a whole iteration, since strings are
 * never freed. */
enum {
    CELLS_PER_ITERATION = 8
};

static const SourceSite *site_of(const Machine *machine, const Instruction *instruction)
{
    return &machine->state->top->routine->sites.items[instruction->n];
}

static bool apply(Machine *machine, const Instruction *instruction)
{
    Builtin builtin = site_of(machine, instruction)->subject;
    const double *operands = &machine_cell(machine, instruction->a)->real;
    double *result = &machine_cell(machine, instruction->d)->real;
    const BuiltinInfo *info = builtin_info(builtin);
    if (builtin_apply(builtin, machine->strings, operands, result)) {
        if (info->yields == YIELDS_STRING)
            machine->state->iterations_left -=
                name_by_id(machine->strings, (uint32_t)*result)->length;
        return true;
    }
    Fault fault = {.kind = info->domain_error ? FAULT_DOMAIN : FAULT_STRING,
                   .values = {operands[0], info->arity > 1 ? operands[1] : 0}};
    if (builtin == BUILTIN_FORMAT)
        fault.message = name_by_id(machine->strings, (uint32_t)operands[1])->text;
    return machine_fail_with(machine, instruction, fault);
}

static bool serve(Machine *machine, const Instruction *instruction)
{
    Host *host = machine->host;
    uint32_t service = site_of(machine, instruction)->subject;
    double result = 0;
    machine->state->has_failed = false;
    if (host && host->serve(host, service, &machine_cell(machine, instruction->a)->real, &result)) {
        machine_cell(machine, instruction->d)->real = result;
        return true;
    }
    if (machine->state->has_failed)
        return false;
    return machine_fail_with(machine, instruction, (Fault){.kind = FAULT_SERVICE});
}

static void warn(Host *host, Span span, const char *message)
{
    if (host && host->warn)
        host->warn(host, span, message);
}

static bool report(Machine *machine, const Instruction *instruction)
{
    uint32_t id = (uint32_t)machine_cell(machine, instruction->a)->real;
    const char *message = name_by_id(machine->strings, id)->text;
    FaultKind kind = site_of(machine, instruction)->subject ? FAULT_SURPLUS : FAULT_ASSERT;
    if (machine_cell(machine, instruction->b)->real != 0)
        return machine_fail_with(machine, instruction, (Fault){.kind = kind, .message = message});
    machine->state->warnings++;
    warn(machine->host, site_of(machine, instruction)->span, message);
    return true;
}

/* If the buffer has to grow, its contents are lost. */
static bool reserve(Machine *machine, const Instruction *instruction)
{
    CellPool *pool = &machine->state->pool;
    VmCell *buffer = machine_cell(machine, instruction->d);
    double count = (double)machine_cell(machine, instruction->a)->integer *
                   (double)machine_cell(machine, instruction->b)->integer;
    if (buffer->items && count <= (double)pool_capacity(buffer->items))
        return true;
    pool_return(pool, buffer->items);
    buffer->items = count <= POOL_LIMIT ? pool_take(pool, (size_t)count) : NULL;
    return buffer->items || machine_fail_with(machine, instruction, (Fault){.kind = FAULT_MEMORY});
}

static bool copy(Machine *machine, const Instruction *instruction)
{
    size_t count = (size_t)machine_cell(machine, instruction->b)->integer;
    machine->state->iterations_left -= (int64_t)(count / CELLS_PER_ITERATION);
    if (count > 0)
        memmove(machine_cell(machine, instruction->d)->items,
                machine_cell(machine, instruction->a)->items, count * sizeof(VmCell));
    return true;
}

/* External functions */

static void tell(ExternalCaller *caller, bool is_warning, const char *message)
{
    const MachineState *state = (MachineState *)caller;
    Host *host = state->machine->host;
    if (is_warning)
        warn(host, state->external_span, message);
    else if (host && host->print)
        host->print(host, message);
}

/* Describes the block for external_call. The values and then their sizes are laid out in one block
 * of the pool. */
static ExternalValue *describe_values(CellPool *pool, IndexList ranks, VmCell *block)
{
    size_t bytes = ranks.count * sizeof(ExternalValue);
    VEC_EACH (rank, ranks)
        bytes += *rank * sizeof(uint32_t);
    ExternalValue *values = (ExternalValue *)pool_take(pool, bytes / sizeof(VmCell) + 1);
    if (!values)
        return NULL;

    uint32_t *sizes = (uint32_t *)(values + ranks.count);
    for (uint32_t i = 0; i < ranks.count; i++) {
        uint32_t rank = ranks.items[i];
        values[i] = (ExternalValue){(double *)(rank ? block->items : block), sizes};
        for (uint32_t d = 1; d <= rank; d++)
            *sizes++ = (uint32_t)block[d].integer;
        block += cells_for_rank(rank);
    }
    return values;
}

/* The values are read before the call, which changes those that are results. */
static void trace_arguments(MachineState *state, const CompiledExternal *compiled,
                            const ExternalValue *values)
{
    const SourceSite *site = &state->top->routine->sites.items[compiled->trace_site];
    if (site->subject != TRACE_OPAQUE || state->trace.room <= 0)
        return;
    double sum = 0;
    for (uint32_t i = 0; i < compiled->ranks.count; i++)
        if (compiled->ranks.items[i] == 0 && *values[i].elements != trunc(*values[i].elements))
            sum += *values[i].elements; /* whole numbers, such as handles, would swamp the rest */
    trace_append(&state->trace, site, sum);
}

static void trace_table_pieces(MachineState *state, const CompiledExternal *compiled)
{
    const SourceSite *site = &state->top->routine->sites.items[compiled->trace_site];
    for (uint32_t i = 0; i < state->caller.table_axes; i++)
        trace_append(&state->trace, site, state->caller.table_pieces[i]);
}

static bool call_external(Machine *machine, const Instruction *instruction)
{
    MachineState *state = machine->state;
    const SourceSite *site = site_of(machine, instruction);
    const CompiledExternal *compiled = &state->top->routine->externals.items[site->subject];
    if (!state->caller.scratch) {
        state->caller.arena = state->arena;
        state->caller.scratch = arena_new(state->arena);
        state->caller.tell = tell;
    }
    state->caller.strings = machine->strings;
    state->caller.is_in_function = state->top->call && state->top->caller->call;
    state->external_span = site->span;

    ExternalValue *values =
        describe_values(&state->pool, compiled->ranks, machine_cell(machine, instruction->a));
    if (!values)
        return machine_fail_with(machine, instruction, (Fault){.kind = FAULT_MEMORY});
    trace_arguments(state, compiled, values);
    bool succeeded = external_call(compiled->call, &state->caller, values);
    trace_table_pieces(state, compiled);
    pool_return(&state->pool, (VmCell *)values);
    static const FaultKind kinds[] = {[EXTERNAL_FAILED] = FAULT_EXTERNAL,
                                      [EXTERNAL_CONFINED] = FAULT_CONFINED,
                                      [EXTERNAL_UNSUPPORTED] = FAULT_UNSUPPORTED};
    FaultKind kind = kinds[state->caller.failure];
    return succeeded || machine_fail_with(machine, instruction,
                                          (Fault){.kind = kind, .message = state->caller.error});
}

Performer *machine_performer(Opcode op)
{
    static Performer *const performers[] = {
        [OP_APPLY] = apply,     [OP_SERVE] = serve, [OP_EXTERNAL] = call_external,
        [OP_RESERVE] = reserve, [OP_COPY] = copy,   [OP_REPORT] = report};
    assert(op >= OP_APPLY);
    return performers[op];
}
