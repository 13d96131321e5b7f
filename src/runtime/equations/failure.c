/* Turns a failed evaluation into a message that gives the time, the place and the values. */
#include "runtime/equations/failure.h"

#include "dae/access.h"
#include "ir/print.h"
#include "runtime/equations/pre.h"

enum {
    MOST_NAMED = 6,
    MOST_GUESSES = 3
};

bool fail_run(Equations *eq, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(eq->scratch, format, arguments);
    va_end(arguments);
    diag_report(eq->diags, DIAG_RUN_FAILED, span, "%s", text);
    eq->status = RUN_FAILED;
    return false;
}

/* Naming things */

/* The helper variable that holds the value of a relation is named by that relation. */
const char *message_name(const Equations *eq, Slot slot)
{
    VEC_EACH (crossing, eq->sources->crossings)
        if (crossing->relation == slot)
            return expr_excerpt(eq->scratch, eq->mode->plan->ir, crossing->written);
    return ir_slot_name(eq->scratch, eq->mode->plan->ir, slot);
}

const char *message_time(const Equations *eq)
{
    return text_format(eq->scratch,
                       eq->is_initializing ? " at the start, time %.9g" : " at time %.9g",
                       eq->values[SLOT_TIME]);
}

/* Leaves out helper variables, unless there is nothing else. */
static SlotList modellers_variables(const Equations *eq, SlotList slots)
{
    SlotList own = {0};
    VEC_EACH (slot, slots)
        if (!(equations_variable(eq, *slot)->flags & VAR_HELPER))
            VEC_PUSH(eq->scratch, own, *slot);
    return own.count ? own : slots;
}

/* Gives "'a', 'b' and 3 more", or with values "a = 1 and b = 2". */
static const char *list_of(const Equations *eq, SlotList slots, bool with_values)
{
    Text text = {.arena = eq->scratch};
    slots = modellers_variables(eq, slots);
    for (uint32_t i = 0; i < slots.count && i < MOST_NAMED; i++) {
        text_add(&text, i == 0 ? "" : i + 1 == slots.count ? " and " : ", ");
        if (with_values)
            text_addf(&text, "%s = %g", message_name(eq, slots.items[i]),
                      eq->values[slots.items[i]]);
        else
            text_addf(&text, "'%s'", message_name(eq, slots.items[i]));
    }
    if (slots.count > MOST_NAMED)
        text_addf(&text, " and %u more", slots.count - MOST_NAMED);
    return text_string(&text);
}

/* Loops */

static SlotList loop_variables(const Equations *eq, const AlgebraicLoop *loop)
{
    SlotList slots = {0};
    VEC_EACH (unknown, loop->unknowns)
        VEC_PUSH(eq->scratch, slots, unknown->value);
    VEC_EACH (slot, loop->inner_variables)
        VEC_PUSH(eq->scratch, slots, *slot);
    return slots;
}

const char *message_loop_unknowns(const Equations *eq, const AlgebraicLoop *loop)
{
    return list_of(eq, loop_variables(eq, loop), false);
}

static const LoopResidual *worst_residual(const Equations *eq, const AlgebraicLoop *loop)
{
    const LoopResidual *worst = loop->residuals.items;
    VEC_EACH (residual, loop->residuals)
        if (fabs(eq->values[residual->value]) > fabs(eq->values[worst->value]))
            worst = residual;
    return worst;
}

static void note_other_equations(Equations *eq, const AlgebraicLoop *loop,
                                 const LoopResidual *worst)
{
    for (uint32_t i = 0; i < loop->residuals.count && i < MOST_NAMED; i++) {
        const LoopResidual *other = &loop->residuals.items[i];
        if (other != worst)
            diag_note(eq->diags, other->span, "this equation%s is solved with it, and is off by %g",
                      owner_phrase(eq->scratch, other->owner), eq->values[other->value]);
    }
}

/* How far the search has taken a tearing variable from its guess, as a share from 0 to 1. */
static double distance_from_guess(const Equations *eq, const AlgebraicLoop *loop, uint32_t unknown)
{
    Slot nominal = loop->unknowns.items[unknown].nominal;
    double guess = eq->failure.guesses[unknown],
           reached = eq->values[loop->unknowns.items[unknown].value];
    return fabs(reached - guess) /
           (fabs(reached) + fabs(guess) + (nominal == NO_INDEX ? 1 : fabs(eq->values[nominal])));
}

/* Only the guesses of the tearing variables matter, and the worst are those that had to move most.
 */
static void note_worst_guesses(Equations *eq, const AlgebraicLoop *loop)
{
    bool *is_named = ARENA_ARRAY(eq->scratch, bool, loop->unknowns.count);
    for (uint32_t count = 0; count < MOST_GUESSES && count < loop->unknowns.count; count++) {
        uint32_t worst = NO_INDEX;
        for (uint32_t i = 0; i < loop->unknowns.count; i++)
            if (!is_named[i] && (worst == NO_INDEX || distance_from_guess(eq, loop, i) >
                                                          distance_from_guess(eq, loop, worst)))
                worst = i;
        is_named[worst] = true;
        Slot slot = loop->unknowns.items[worst].value;
        diag_note(eq->diags, equations_variable(eq, slot)->span,
                  "the start value of '%s' matters: the search began from %g",
                  message_name(eq, slot), eq->failure.guesses[worst]);
    }
}

static void fail_at_loop(Equations *eq, const AlgebraicLoop *loop)
{
    const LoopResidual *worst = worst_residual(eq, loop);
    SlotList slots = loop_variables(eq, loop);
    fail_run(eq, worst->span,
             "no solution was found for %s%s: with %s, this equation%s is still off by %g",
             list_of(eq, slots, false), message_time(eq), list_of(eq, slots, true),
             owner_phrase(eq->scratch, worst->owner), eq->values[worst->value]);
    diag_hint(eq->diags, eq->is_initializing
                             ? "give these variables start values near the solution, and a "
                               "nominal if they are far from 1"
                             : "the solution may cease to exist here: look at how these "
                               "variables behave just before");
    if (eq->is_initializing && !loop->is_linear)
        note_worst_guesses(eq, loop);
    note_other_equations(eq, loop, worst);
}

static void fail_at_singular_loop(Equations *eq, const AlgebraicLoop *loop, const char *consequence)
{
    const LoopResidual *worst = worst_residual(eq, loop);
    fail_run(eq, worst->span, "the equations for %s are singular%s: they %s",
             message_loop_unknowns(eq, loop), message_time(eq), consequence);
    diag_hint(eq->diags,
              eq->is_initializing
                  ? "look for a coefficient that is zero, a circuit without a ground, or "
                    "ideal sources or switches that fix the same quantity twice"
                  : "look for a coefficient that has become zero, or a switch or an 'if' that now "
                    "fixes a state: "
                    "give it some resistance or compliance, or let a statechart choose the branch");
    note_other_equations(eq, loop, worst);
}

void warn_of_undetermined_loop(Equations *eq, const AlgebraicLoop *loop)
{
    diag_warning(eq->diags, loop->residuals.items[0].span,
                 "the equations for %s leave some of these free%s; they keep the values they had",
                 message_loop_unknowns(eq, loop), message_time(eq));
    diag_hint(eq->diags, "a part of a circuit may have no path to a ground");
}

static void fail_at_mixed_loop(Equations *eq, const MixedLoop *loop)
{
    fail_run(eq, loop->span, "no choice of %s agrees with the equations that it switches%s",
             list_of(eq, loop->discrete_unknowns, false), message_time(eq));
    diag_hint(eq->diags, "each choice leads to another: break the loop with pre(), or give the "
                         "switch two thresholds");
}

/* Evaluations */

static void fail_at_delay(Equations *eq, const Delay *delay)
{
    fail_run(eq, delay->span, "the time of delay() is %g%s, but must lie between 0 and %g",
             eq->failure.value, message_time(eq), eq->values[delay->max_time]);
    diag_hint(eq->diags, "the third argument of delay() is the longest time that it may have");
}

static void fail_at_value(Equations *eq, Slot slot)
{
    fail_run(eq, equations_variable(eq, slot)->span, "'%s' is %s%s", message_name(eq, slot),
             isnan(eq->values[slot]) ? "not a number" : "infinite", message_time(eq));
    diag_hint(eq->diags, "its equation overflows: look for what grows without bound just before");
}

static void fail_at_fault(Equations *eq)
{
    const Fault *fault = &eq->machine->fault;
    eq->status = fault->kind == FAULT_INTERRUPT ? RUN_INTERRUPTED : RUN_FAILED;
    if (eq->status == RUN_FAILED)
        fault_report(fault, eq->mode->plan->ir, DIAG_RUN_FAILED, message_time(eq), eq->diags);
}

bool fail_after_evaluation(Equations *eq)
{
    const Plan *plan = eq->mode->plan;
    uint32_t index = eq->failure.index;
    if (eq->status != RUN_PAUSED)
        return false;
    switch (eq->failure.kind) {
    case FAILURE_FAULT:
        fail_at_fault(eq);
        break;
    case FAILURE_LOOP:
        fail_at_loop(eq, &plan->loops.items[index]);
        break;
    case FAILURE_INCONSISTENT_LOOP:
        fail_at_singular_loop(eq, &plan->loops.items[index], "contradict each other");
        break;
    case FAILURE_UNDETERMINED_LOOP:
        fail_at_singular_loop(eq, &plan->loops.items[index], "leave some of these free");
        break;
    case FAILURE_MIXED_LOOP:
        fail_at_mixed_loop(eq, &plan->mixed_loops.items[index]);
        break;
    case FAILURE_DELAY:
        fail_at_delay(eq, &eq->sources->delays.items[index]);
        break;
    case FAILURE_NOT_FINITE:
        fail_at_value(eq, index);
        break;
    }
    return false;
}

bool fail_at_endless_event(Equations *eq)
{
    SlotList changing = {0};
    VEC_EACH (i, eq->active->pre_variables)
        if (pre_differs(eq, &eq->sources->pre_variables.items[*i]))
            VEC_PUSH(eq->scratch, changing, eq->sources->pre_variables.items[*i].value);
    VEC_EACH (reinit, eq->reinits)
        VEC_PUSH(eq->scratch, changing, reinit->slot);
    changing = modellers_variables(eq, changing);
    Span span = changing.count ? equations_variable(eq, changing.items[0])->span : (Span){0};
    fail_run(eq, span, "the event%s never settles: %s keep%s changing", message_time(eq),
             list_of(eq, changing, false), changing.count == 1 ? "s" : "");
    diag_hint(eq->diags, "an event goes on until every discrete variable equals its pre(); put "
                         "what is to happen only once into a when");
    return false;
}
