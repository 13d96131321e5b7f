/* Runs the compiled functions of the active mode on the values. */
#include "runtime/equations/equations.h"

#include "base/limit.h"
#include "runtime/equations/profiler.h"
#include "runtime/equations/specialized.h"

static void warn(Host *host, Span span, const char *message)
{
    Equations *eq = (Equations *)host;
    if (eq->kind != AT_TRIAL && !eq->is_muted && equations_is_new_place(eq, &eq->warned, span))
        diag_warning(eq->diags, span, "at time %.9g: %s", eq->values[SLOT_TIME], message);
}

static void print(Host *host, const char *message)
{
    Equations *eq = (Equations *)host;
    if (eq->sink->print && !eq->is_muted)
        eq->sink->print(eq->sink, message);
}

void equations_init(Equations *eq, Arena *arena, const Executable *executable,
                    const RunSettings *settings, Sink *sink, Diags *diags)
{
    *eq = (Equations){.host = {.warn = warn, .print = print},
                      .arena = arena,
                      .scratch = arena_new(arena),
                      .executable = executable,
                      .sources = executable->plan->sources,
                      .settings = *settings,
                      .sink = sink,
                      .diags = diags,
                      .status = RUN_PAUSED,
                      .time = settings->start,
                      .is_initializing = true};
    eq->machine = machine_new(arena, names_copy(arena, executable->plan->ir->strings), &eq->host);
    eq->machine->interrupt = settings->interrupt;
    eq->machine->iteration_limit = LIMIT_EVALUATION_ITERATIONS;
}

/* Evaluation */

static bool is_beyond_retry(FaultKind kind)
{
    return kind == FAULT_CONFINED || kind == FAULT_DEPTH || kind == FAULT_MEMORY ||
           kind == FAULT_ITERATION_LIMIT || kind == FAULT_INTERRUPT;
}

static bool run_profiled(Equations *eq, const Program *program, FunctionId function)
{
    profiler_enter_evaluation(eq, function);
    bool is_valid = specialized_run(eq, program, function);
    profiler_leave(eq);
    return is_valid;
}

bool equations_run(Equations *eq, const Program *program, FunctionId function)
{
    if (eq->is_halted)
        return false;
    eq->failure.kind = FAILURE_FAULT;
    if (!function || (eq->profiler ? run_profiled(eq, program, function)
                                   : specialized_run(eq, program, function)))
        return true;
    eq->is_halted |= is_beyond_retry(eq->machine->fault.kind);
    return false;
}

bool equations_met_zero_by_zero(const Equations *eq)
{
    return !eq->is_halted && eq->failure.kind == FAILURE_FAULT &&
           machine_met_zero_by_zero(eq->machine);
}

/* Libraries compute such things as the slip of a motor that starts from rest, and count on 0 / 0
 * being 0 at that instant. It is allowed only where the evaluation would otherwise fail, since
 * within a loop the fault tells Newton's method to look elsewhere. */
static bool evaluate_at_start(Equations *eq, FunctionId function)
{
    TraceCursor trace = *machine_trace(eq->machine);
    uint32_t reinit_count = eq->reinits.count;
    if (equations_run(eq, eq->mode->program, function))
        return true;
    if (!equations_met_zero_by_zero(eq))
        return false;
    *machine_trace(eq->machine) = trace;
    eq->reinits.count = reinit_count;
    machine_allow_zero_by_zero(eq->machine, true);
    bool is_valid = equations_run(eq, eq->mode->program, function);
    machine_allow_zero_by_zero(eq->machine, false);
    return is_valid;
}

bool equations_evaluate_nested(Equations *eq, FunctionId function)
{
    if (eq->values[SLOT_TIME] == eq->settings.start && !eq->is_initializing)
        return evaluate_at_start(eq, function);
    return equations_run(eq, eq->mode->program, function);
}

bool equations_evaluate(Equations *eq, EvaluationKind kind, FunctionId function)
{
    eq->kind = kind;
    return equations_evaluate_nested(eq, function);
}

bool equations_run_slice(Equations *eq, FunctionId function)
{
    FunctionId slice = function ? map_get(&eq->slices->functions, function) : NO_INDEX;
    return slice == NO_INDEX || equations_run(eq, eq->slices->program, slice);
}

bool equations_fail(Equations *eq, FailureKind kind, uint32_t index)
{
    if (!eq->is_halted) {
        eq->failure.kind = kind;
        eq->failure.index = index;
    }
    return false;
}

static bool gather_derivatives(Equations *eq, double *derivatives)
{
    const CompiledMode *mode = eq->mode;
    const StateVariable *states = mode->plan->states.items;
    const double *values = eq->values;
    double *next = derivatives;
    VEC_EACH (range, mode->derivative_ranges) {
        copy_doubles(next, values + range->first, range->count);
        next += range->count;
    }
    if (mode->derivative_ranges.count == 0)
        for (uint32_t i = 0; i < mode->state_count; i++)
            derivatives[i] = values[states[i].derivative];
    if (all_finite(derivatives, mode->state_count))
        return true;
    uint32_t state = 0;
    while (isfinite(derivatives[state]))
        state++;
    return equations_fail(eq, FAILURE_NOT_FINITE, states[state].derivative);
}

bool equations_derivatives(Equations *eq, double *derivatives)
{
    return equations_evaluate(eq, AT_TRIAL, eq->mode->plan->derivatives) &&
           gather_derivatives(eq, derivatives);
}

bool equations_check_finite(Equations *eq)
{
    VEC_EACH (range, eq->mode->shown) {
        if (all_finite(eq->values + range->first, range->count))
            continue;
        Slot slot = range->first;
        while (isfinite(eq->values[slot]))
            slot++;
        return equations_fail(eq, FAILURE_NOT_FINITE, slot);
    }
    return true;
}

/* Values */

void equations_set_states(Equations *eq, double time, const double *states)
{
    const CompiledMode *mode = eq->mode;
    const StateVariable *slots = mode->plan->states.items;
    double *values = eq->values;
    values[SLOT_TIME] = time;
    VEC_EACH (range, mode->state_ranges) {
        copy_doubles(values + range->first, states, range->count);
        states += range->count;
    }
    if (mode->state_ranges.count == 0)
        for (uint32_t i = 0; i < mode->state_count; i++)
            values[slots[i].value] = states[i];
}

void equations_copy(const Equations *eq, double *to, const double *from)
{
    Slot rest = eq->mode_has_changed ? 0 : equations_common_slots(eq);
    VEC_EACH (range, eq->mode->present)
        if (range->first < rest)
            copy_doubles(to + range->first, from + range->first, range->count);
    copy_doubles(to + rest, from + rest, eq->slot_count - rest);
}

const char *equations_string(const Equations *eq, double value)
{
    return name_by_id(eq->machine->strings, (uint32_t)value)->text;
}

/* Messages */

bool equations_log(Equations *eq, const char *kind, const char *name, const char *detail)
{
    LoggedEvent event = {eq->values[SLOT_TIME], kind, name, detail};
    eq->has_logged |= !eq->is_muted;
    if (!eq->sink->event || eq->is_muted || eq->sink->event(eq->sink, &event))
        return true;
    eq->status = RUN_REFUSED;
    eq->is_halted = true;
    return false;
}

bool equations_is_new_place(Equations *eq, Map *places, Span span)
{
    uint64_t place = hash_mix((uintptr_t)span.source, span.begin);
    bool is_new = map_get(places, place) == NO_INDEX;
    map_put(eq->arena, places, place, 0);
    return is_new;
}
