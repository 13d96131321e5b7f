/* Evaluates the DAE form of a plan (dae/plan.h) at given states and algebraic unknowns. */
#include "runtime/equations/dae_form.h"

typedef struct {
    DaeForm base;
    Equations *eq;
    const PlannedDaeForm *planned;
    double *solution; /* the unknowns as they were last read */
} ModeDaeForm;

/* Without a nominal value, an unknown's size is that of the largest of them, but at most 1. */
static void read_unknowns(DaeForm *base, double *unknowns, double *sizes)
{
    const ModeDaeForm *form = (ModeDaeForm *)base;
    const AlgebraicUnknown *slots = form->planned->unknowns.items;
    const double *values = form->eq->values;
    for (uint32_t i = 0; i < base->size; i++)
        unknowns[i] = form->solution[i] = values[slots[i].value];
    double largest = largest_magnitude(unknowns, base->size);
    for (uint32_t i = 0; i < base->size; i++) {
        double nominal = slots[i].nominal == NO_INDEX ? 0 : fabs(values[slots[i].nominal]);
        sizes[i] = fabs(unknowns[i]) + (nominal > 0   ? nominal
                                        : largest > 0 ? lesser(largest, 1)
                                                      : 1);
    }
}

/* The solution is put back, since the loops may take it as their next guess. */
static bool evaluate(DaeForm *base, double time, const double *point, double *results)
{
    const ModeDaeForm *form = (ModeDaeForm *)base;
    Equations *eq = form->eq;
    const AlgebraicUnknown *slots = form->planned->unknowns.items;
    uint32_t states = eq->mode->state_count;
    equations_set_states(eq, time, point);
    for (uint32_t i = 0; i < base->size; i++)
        eq->values[slots[i].value] = point[states + i];
    eq->is_in_dae_form = true;
    bool is_valid = equations_evaluate(eq, AT_TRIAL, form->planned->function);
    eq->is_in_dae_form = false;
    for (uint32_t i = 0; i < states; i++)
        results[i] = *state_derivative(eq, i);
    for (uint32_t i = 0; i < base->size; i++) {
        bool is_explicit = slots[i].result == slots[i].value;
        results[states + i] = eq->values[slots[i].result] - (is_explicit ? point[states + i] : 0);
        eq->values[slots[i].value] = form->solution[i];
    }
    return is_valid && all_finite(results, states + base->size);
}

DaeForm *dae_form_new(Equations *eq)
{
    const PlannedDaeForm *planned = &eq->mode->plan->dae_form;
    if (!planned->function)
        return NULL;
    ModeDaeForm *form = ARENA_NEW(eq->mode->arena, ModeDaeForm);
    *form = (ModeDaeForm){{planned->unknowns.count, planned->sparsity, read_unknowns, evaluate},
                          eq,
                          planned,
                          ARENA_ARRAY(eq->mode->arena, double, planned->unknowns.count)};
    return &form->base;
}
