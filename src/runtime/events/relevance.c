/* A limiter's `state > limit and rate < 0` would cause an event at each turn of the rate, and
 * thousands where that is only rounding errors. dae/derived/relevance.c writes the code that tells
 * which relations are read. It is compiled once idle events have cost about as much as that does.
 *
 * A contact or a sliding mode evaluates the equations on both sides of its surface, so all
 * relations are watched while there is one. */
#include "runtime/events/relevance.h"

#include "base/indices.h"
#include "runtime/equations/modes.h"

/* Locating an event, and its passes, take about so many evaluations. */
static const double EVALUATIONS_PER_EVENT = 20;

typedef struct Relevance {
    uint64_t idle_events;
    RelevanceCode code;
    const Program *program; /* is NULL until it is compiled, and if every relation is always read */
} Relevance;

void relevance_prepare_event(const ZeroCrossings *crossings)
{
    const Equations *eq = crossings->eq;
    if (crossings->ignoring_mode != 0)
        VEC_EACH (i, eq->active->crossings)
            if (crossings->states[*i].is_ignored)
                eq->values[crossing_of(eq, *i)->relation] = crossings->states[*i].is_true;
}

static void count_idle_event(Equations *eq, Relevance *relevance)
{
    double repaid_after = modes_evaluations_to_compile(equations_evaluation_cost(eq));
    if (++relevance->idle_events != (uint64_t)(repaid_after / EVALUATIONS_PER_EVENT))
        return;
    relevance->code = dae_relevance_code(modes_store(eq), eq->mode->plan);
    if (relevance->code.function)
        relevance->program = modes_compile(eq, indices_of_one(&relevance->code.function));
}

/* A function that is watched again counts as new, since its samples may have been too far apart. */
static void set_ignored(CrossingState *state, bool is_ignored)
{
    if (state->is_ignored && !is_ignored)
        state->z = NAN;
    state->is_ignored = is_ignored;
}

static void watch_all(ZeroCrossings *crossings)
{
    for (uint32_t i = 0; i < crossings->eq->sources->crossings.count; i++)
        set_ignored(&crossings->states[i], false);
}

void relevance_review(ZeroCrossings *crossings, bool was_idle)
{
    Equations *eq = crossings->eq;
    if (!eq->mode->relevance)
        eq->mode->relevance = ARENA_NEW(eq->mode->arena, Relevance);
    Relevance *relevance = eq->mode->relevance;
    if (was_idle)
        count_idle_event(eq, relevance);
    bool is_known = relevance->program && !crossings->is_constrained &&
                    equations_run(eq, relevance->program, relevance->code.function);
    uint64_t ignoring_mode = is_known ? eq->mode->id : 0;
    if (crossings->ignoring_mode != ignoring_mode)
        watch_all(crossings);
    for (uint32_t i = 0; is_known && i < relevance->code.crossings.count; i++) {
        CrossingState *state = &crossings->states[relevance->code.crossings.items[i]];
        set_ignored(state, eq->values[relevance->code.results.items[i]] == 0 && !state->is_tracked);
    }
    crossings->ignoring_mode = ignoring_mode;
}
