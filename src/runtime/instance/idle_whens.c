/* Warns of a when-clause that has never acted because its condition was true from the start.
 *
 * A when-clause acts as its condition turns true, and initialisation does not count as that
 * (specification, 8.6). A thermostat that starts below its lower threshold thus never switches on.
 * This is legal, and seldom meant. A condition that is true after initialisation and at the end,
 * and has fired nothing in between, has been true throughout. */
#include "runtime/instance/instance.h"

#include "dae/access.h"

static bool is_condition_true(const Equations *eq, const When *when)
{
    return when->condition_slot != NO_INDEX && eq->values[when->condition_slot] != 0;
}

void model_note_true_whens(ModelInstance *model)
{
    const Equations *eq = &model->equations;
    const Model *flat = eq->executable->model;
    for (uint32_t i = 0; i < flat->whens.count; i++)
        model->is_when_idle[i] = !flat->whens.items[i].span.source->is_library &&
                                 is_condition_true(eq, &flat->whens.items[i]);
}

/* A body that has rested on its floor all along rightly has had no impact. */
void model_warn_of_idle_whens(ModelInstance *model)
{
    Equations *eq = &model->equations;
    const Model *flat = eq->executable->model;
    if (model_is_constrained(model) || eq->time == eq->settings.start)
        return;
    for (uint32_t i = 0; i < flat->whens.count; i++) {
        const When *when = &flat->whens.items[i];
        if (!model->is_when_idle[i] || !is_condition_true(eq, when) ||
            !equations_is_new_place(eq, &eq->warned, when->span))
            continue;
        diag_warning(eq->diags, when->span,
                     "this when-clause%s never acted, because '%s' was true from the start",
                     owner_phrase(eq->scratch, when->owner), when->condition);
        diag_hint(eq->diags, "it acts only as its condition turns true: give its variables the "
                             "right start values, or add initial() as in 'when {initial(), ...}'");
    }
}
