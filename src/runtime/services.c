/* The run as the host of the machine: the way into a plan's functions, and their way back. */
#include "base/limit.h"
#include "runtime/charts/parts.h"
#include "runtime/delays/delays.h"
#include "runtime/events/crossings.h"
#include "runtime/loops.h"

bool run_log(Run *run, const char *kind, const char *name, const char *detail)
{
    LoggedEvent event = {run->values[SLOT_TIME], kind, name, detail};
    if (!run->sink->event || run->is_muted || run->sink->event(run->sink, &event))
        return true;
    run->status = RUN_REFUSED;
    run->is_halted = true;
    return false;
}

static bool log_when(Run *run, uint32_t number)
{
    const When *when = &run->executable->model->whens.items[number];
    return !run_is_at_event(run) || run_log(run, "when", when->owner, when->condition);
}

static bool terminate(Run *run, double message)
{
    if (!run_is_at_event(run) || run->is_muted || run->is_terminated)
        return true;
    run->is_terminated = true;
    diag_report(run->diags, DIAG_NOTE, (Span){0}, "the model ended the run at time %.9g: %s",
                run->values[SLOT_TIME], run_string(run, message));
    return run_log(run, "terminate", "", run_string(run, message));
}

static bool serve(Host *host, uint32_t service, const double *operands, double *result)
{
    Run *run = (Run *)host;
    uint32_t number = (uint32_t)operands[0];
    switch ((Service)service) {
    case SERVICE_SOLVE_LOOP:
        return loop_solve(run, number);
    case SERVICE_SOLVE_MIXED_LOOP:
        return mixed_loop_settle(run, number);
    case SERVICE_SOLVE_TANGENT:
        return loop_respond(run, number);
    case SERVICE_RELATION:
        *result = crossing_decide(run, number, operands[1]);
        return true;
    case SERVICE_DELAY:
        return delay_read(run, number, operands[1], result);
    case SERVICE_TRANSPORT:
        *result = transport_read(run, number, operands[1] != 0, operands[2]);
        return true;
    case SERVICE_REINIT:
        if (run_is_at_event(run))
            VEC_PUSH(run->arena, run->reinits, (SlotValue){number, operands[1]});
        return true;
    case SERVICE_TERMINATE:
        return terminate(run, operands[0]);
    case SERVICE_FIRED:
        return log_when(run, number);
    case SERVICE_NEW:
        return part_renew(run, number);
    case SERVICE_ADD:
        return part_add(run, number);
    case SERVICE_REMOVE:
        return part_remove(run, number);
    case SERVICE_ASSIGNED:
        part_note_assigned(run, number);
        return true;
    }
    return false;
}

static void warn(Host *host, Span span, const char *message)
{
    Run *run = (Run *)host;
    if (run->mode != MODE_TRIAL && !run->is_muted && run_is_new_place(run, &run->warned, span))
        diag_warning(run->diags, span, "at time %.9g: %s", run->values[SLOT_TIME], message);
}

static void print(Host *host, const char *message)
{
    Run *run = (Run *)host;
    if (run->sink->print && !run->is_muted)
        run->sink->print(run->sink, message);
}

void run_attach_machine(Run *run)
{
    run->host = (Host){serve, warn, print};
    Names *strings = names_copy(run->arena, run->executable->plan->ir->strings);
    run->machine = machine_new(run->arena, strings, &run->host);
    run->machine->interrupt = run->settings.interrupt;
    run->machine->patience = LIMIT_EVALUATION_TURNS;
}

static bool is_beyond_retry(FaultKind kind)
{
    return kind == FAULT_CONFINED || kind == FAULT_DEPTH || kind == FAULT_MEMORY ||
           kind == FAULT_ENDLESS || kind == FAULT_INTERRUPT;
}

bool run_program(Run *run, const Program *program, FunctionId function)
{
    if (run->is_halted)
        return false;
    run->trouble.kind = TROUBLE_FAULT;
    if (!function || machine_run(run->machine, program, function))
        return true;
    run->is_halted |= is_beyond_retry(run->machine->fault.kind);
    return false;
}

bool run_nested(Run *run, FunctionId function)
{
    return run_program(run, run->stage->program, function);
}

bool run_evaluate(Run *run, Mode mode, FunctionId function)
{
    run->mode = mode;
    return run_nested(run, function);
}

bool run_action(Run *run, FunctionId function)
{
    run->mode = MODE_EVENT;
    if (!run->understudy)
        return run_program(run, run->executable->program, function);
    FunctionId stand_in = function ? map_get(&run->understudy->functions, function) : NO_INDEX;
    return stand_in == NO_INDEX || run_program(run, run->understudy->program, stand_in);
}

bool run_trouble(Run *run, TroubleKind kind, uint32_t index)
{
    if (!run->is_halted) {
        run->trouble.kind = kind;
        run->trouble.index = index;
    }
    return false;
}
