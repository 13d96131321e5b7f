/* Prints a plan for `minimo show --stage sorted`: first its states, and then the statements of
 * each of its functions. */
#include "ir/print.h"
#include "dae/dae.h"

static void print_slot(Text *text, const Plan *plan, Slot slot, bool is_first)
{
    text_addf(text, "%s%s", is_first ? " " : ", ", ir_slot_name(text->arena, plan->ir, slot));
}

static void print_body(Text *text, const Plan *plan, const char *title, FunctionId function)
{
    if (!function || ir_function(plan->ir, function)->body.count == 0)
        return;
    text_addf(text, "%s\n", title);
    print_statements(text, plan->ir, ir_function(plan->ir, function)->body, 1);
}

static void print_loop(Text *text, const Plan *plan, uint32_t number)
{
    const AlgebraicLoop *loop = &plan->loops.items[number];
    text_addf(text, "loop %u, %s, iterates on", number, loop->is_linear ? "linear" : "nonlinear");
    VEC_EACH (unknown, loop->unknowns)
        print_slot(text, plan, unknown->value, unknown == loop->unknowns.items);
    print_body(text, plan, "", loop->residual);
}

static void print_mixed_loop(Text *text, const Plan *plan, uint32_t number)
{
    const MixedLoop *loop = &plan->mixed_loops.items[number];
    text_addf(text, "mixed loop %u tries values of", number);
    VEC_EACH (unknown, loop->discrete_unknowns)
        print_slot(text, plan, *unknown, unknown == loop->discrete_unknowns.items);
    text_add(text, "\n");
    print_statements(text, plan->ir, ir_function(plan->ir, loop->evaluate)->body, 1);
    print_statements(text, plan->ir, ir_function(plan->ir, loop->update)->body, 1);
}

void plan_print(Text *text, const Plan *plan)
{
    text_add(text, plan->states.count ? "states" : "no states");
    VEC_EACH (state, plan->states)
        print_slot(text, plan, state->value, state == plan->states.items);
    text_add(text, plan->pivots_vary ? " (chosen anew during the run)\n" : "\n");
    VEC_EACH (partition, plan->sources->clocks.descriptions)
        text_addf(text, "%s\n", *partition);
    print_body(text, plan, "parameters and start values", plan->bind);
    print_body(text, plan, "initialisation", plan->initialize);
    print_body(text, plan, "derivatives", plan->derivatives);
    print_body(text, plan, "crossings", plan->crossings);
    print_body(text, plan, "outputs", plan->outputs);
    print_body(text, plan, "outputs at rest on a contact", plan->derivative_readers.update);
    print_body(text, plan, "at a tick", plan->sources->clocks.tick);
    print_body(text, plan, "at an event", plan->event);
    print_body(text, plan, "checks", plan->check);
    for (uint32_t i = 0; i < plan->loops.count; i++)
        print_loop(text, plan, i);
    for (uint32_t i = 0; i < plan->mixed_loops.count; i++)
        print_mixed_loop(text, plan, i);
}
