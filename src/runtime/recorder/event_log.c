/* Finds the causes of an event that has no entry in the log yet. */
#include "runtime/recorder/event_log.h"

#include "ir/print.h"

static void log_relation(Equations *eq, const char *owner, ExprId written)
{
    arena_reset(eq->scratch);
    equations_log(eq, "relation", owner, expr_excerpt(eq->scratch, eq->mode->plan->ir, written));
}

void event_log_add_causes(ModelInstance *model)
{
    Equations *eq = &model->equations;
    if (!eq->sink->event || eq->has_logged)
        return;
    VEC_EACH (i, eq->active->crossings) {
        const CrossingState *state = &model->causes.crossings.states[*i];
        if (state->is_due || relation_value(eq, *i) != state->is_true)
            log_relation(eq, crossing_of(eq, *i)->owner, crossing_of(eq, *i)->written);
    }
    VEC_EACH (i, eq->active->event_times) {
        const TimeRelation *relation = &eq->sources->event_times.items[*i];
        if (eq->before_event[relation->instant] == eq->time)
            log_relation(eq, relation->owner, relation->written);
    }
    if (!eq->has_logged)
        equations_log(eq, "time", "", "");
}
