#include "runtime/failure.h"

#include "dae/access.h"
#include "ir/print.h"
#include "runtime/events/pass.h"

enum {
    MOST_NAMED = 6
};

void run_fail(Run *run, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(run->scratch, format, arguments);
    va_end(arguments);
    diag_report(run->diags, DIAG_RUN_FAILED, span, "%s", text);
    run->status = RUN_FAILED;
}

/* Naming things */

/* The value that is held for a relation goes by that relation. */
const char *run_name_at(const Run *run, Slot slot)
{
    VEC_EACH (crossing, run->triggers->crossings)
        if (crossing->relation == slot)
            return expr_excerpt(run->scratch, run->stage->plan->ir, crossing->written);
    return ir_slot_name(run->scratch, run->stage->plan->ir, slot);
}

const char *run_moment(const Run *run)
{
    return text_format(run->scratch,
                       run_is_starting(run) ? " at the start, time %.9g" : " at time %.9g",
                       run->values[SLOT_TIME]);
}

static SlotList own_variables(const Run *run, SlotList slots)
{
    SlotList own = {0};
    VEC_EACH (slot, slots)
        if (!(run_variable(run, *slot)->flags & VAR_HELPER))
            VEC_PUSH(run->scratch, own, *slot);
    return own.count ? own : slots;
}

/* As "'a', 'b' and 3 more", or with values as "a = 1, b = 2". */
static const char *list_of(const Run *run, SlotList slots, bool with_values)
{
    Text text = {.arena = run->scratch};
    slots = own_variables(run, slots);
    for (uint32_t i = 0; i < slots.count && i < MOST_NAMED; i++) {
        text_add(&text, i == 0 ? "" : i + 1 == slots.count ? " and " : ", ");
        if (with_values)
            text_addf(&text, "%s = %g", run_name_at(run, slots.items[i]),
                      run->values[slots.items[i]]);
        else
            text_addf(&text, "'%s'", run_name_at(run, slots.items[i]));
    }
    if (slots.count > MOST_NAMED)
        text_addf(&text, " and %u more", slots.count - MOST_NAMED);
    return text_string(&text);
}

/* Loops */

static SlotList loop_variables(const Run *run, const AlgebraicLoop *loop)
{
    SlotList slots = {0};
    VEC_EACH (unknown, loop->unknowns)
        VEC_PUSH(run->scratch, slots, unknown->value);
    VEC_EACH (slot, loop->inner)
        VEC_PUSH(run->scratch, slots, *slot);
    return slots;
}

static const Residual *worst_residual(const Run *run, const AlgebraicLoop *loop)
{
    const Residual *worst = loop->residuals.items;
    VEC_EACH (residual, loop->residuals)
        if (fabs(run->values[residual->value]) > fabs(run->values[worst->value]))
            worst = residual;
    return worst;
}

static void note_other_equations(Run *run, const AlgebraicLoop *loop, const Residual *worst)
{
    for (uint32_t i = 0; i < loop->residuals.count && i < MOST_NAMED; i++) {
        const Residual *other = &loop->residuals.items[i];
        if (other != worst)
            diag_note(run->diags, other->span,
                      "this equation%s is solved with it, and is off by %g",
                      of_owner(run->scratch, other->owner), run->values[other->value]);
    }
}

static void fail_at_loop(Run *run, const AlgebraicLoop *loop)
{
    const Residual *worst = worst_residual(run, loop);
    SlotList slots = loop_variables(run, loop);
    run_fail(run, worst->span,
             "no solution was found for %s%s: with %s, this equation%s is still off by %g",
             list_of(run, slots, false), run_moment(run), list_of(run, slots, true),
             of_owner(run->scratch, worst->owner), run->values[worst->value]);
    diag_hint(run->diags, run_is_starting(run)
                              ? "give these variables start values near the solution, and a "
                                "nominal if they are far from 1"
                              : "the solution may cease to exist here: look at how these "
                                "variables behave just before");
    note_other_equations(run, loop, worst);
}

static void fail_at_singular_loop(Run *run, const AlgebraicLoop *loop, const char *consequence)
{
    const Residual *worst = worst_residual(run, loop);
    run_fail(run, worst->span, "the equations for %s are singular%s: they %s",
             list_of(run, loop_variables(run, loop), false), run_moment(run), consequence);
    diag_hint(run->diags,
              run_is_starting(run)
                  ? "look for a coefficient that is zero, a circuit without a ground, or "
                    "ideal sources or switches that fix the same quantity twice"
                  : "look for a coefficient that has become zero, or a switch or an 'if' that now "
                    "fixes a state: "
                    "give it some resistance or compliance, or let a statechart choose the branch");
    note_other_equations(run, loop, worst);
}

void warn_of_free_loop(Run *run, const AlgebraicLoop *loop)
{
    diag_warning(run->diags, loop->residuals.items[0].span,
                 "the equations for %s leave some of these free%s; they keep the values they had",
                 list_of(run, loop_variables(run, loop), false), run_moment(run));
    diag_hint(run->diags, "a part of a circuit may have no path to a ground");
}

static void fail_at_mixed_loop(Run *run, const MixedLoop *loop)
{
    run_fail(run, loop->span, "no choice of %s agrees with the equations that it switches%s",
             list_of(run, loop->discrete_unknowns, false), run_moment(run));
    diag_hint(run->diags, "each choice leads to another: break the loop with pre(), or give the "
                          "switch two thresholds");
}

/* Evaluations */

static void fail_at_delay(Run *run, const Delay *delay)
{
    run_fail(run, delay->span, "the time of delay() is %g%s, but must lie between 0 and %g",
             run->trouble.value, run_moment(run), run->values[delay->longest]);
    diag_hint(run->diags, "the third argument of delay() is the longest time that it may have");
}

static void fail_at_value(Run *run, Slot slot)
{
    run_fail(run, run_variable(run, slot)->span, "'%s' is %s%s", run_name_at(run, slot),
             isnan(run->values[slot]) ? "not a number" : "infinite", run_moment(run));
    diag_hint(run->diags, "its equation overflows: look for what grows without bound just before");
}

static void fail_at_fault(Run *run)
{
    const Fault *fault = &run->machine->fault;
    run->status = fault->kind == FAULT_INTERRUPT ? RUN_INTERRUPTED : RUN_FAILED;
    if (run->status == RUN_FAILED)
        fault_report(fault, run->stage->plan->ir, DIAG_RUN_FAILED, run_moment(run), run->diags);
}

bool fail_with_trouble(Run *run)
{
    const Plan *plan = run->stage->plan;
    uint32_t index = run->trouble.index;
    if (run->status != RUN_PAUSED)
        return false;
    switch (run->trouble.kind) {
    case TROUBLE_FAULT:
        fail_at_fault(run);
        break;
    case TROUBLE_LOOP:
        fail_at_loop(run, &plan->loops.items[index]);
        break;
    case TROUBLE_CLASHING_LOOP:
        fail_at_singular_loop(run, &plan->loops.items[index], "contradict each other");
        break;
    case TROUBLE_FREE_LOOP:
        fail_at_singular_loop(run, &plan->loops.items[index], "leave some of these free");
        break;
    case TROUBLE_MIXED_LOOP:
        fail_at_mixed_loop(run, &plan->mixed_loops.items[index]);
        break;
    case TROUBLE_DELAY:
        fail_at_delay(run, &run->triggers->delays.items[index]);
        break;
    case TROUBLE_NOT_FINITE:
        fail_at_value(run, index);
        break;
    }
    return false;
}

bool fail_at_endless_event(Run *run)
{
    SlotList restless = {0};
    VEC_EACH (i, run->live->pre_variables)
        if (memory_has_changed(run, &run->triggers->pre_variables.items[*i]))
            VEC_PUSH(run->scratch, restless, run->triggers->pre_variables.items[*i].value);
    VEC_EACH (reinit, run->reinits)
        VEC_PUSH(run->scratch, restless, reinit->slot);
    restless = own_variables(run, restless);
    Span span = restless.count ? run_variable(run, restless.items[0])->span : (Span){0};
    run_fail(run, span, "the event%s never settles: %s keep%s changing", run_moment(run),
             list_of(run, restless, false), restless.count == 1 ? "s" : "");
    diag_hint(run->diags, "an event goes on until every discrete variable equals its pre(); put "
                          "what is to happen only once into a when");
    return false;
}
