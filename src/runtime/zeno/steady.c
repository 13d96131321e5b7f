/* Measuring a contact costs several evaluations of the whole model, so many would be slow. Most lie
 * on flat floors, where their pushes never change. One impact on all of them at once tells whether
 * that is so, provided that it was the sum of the single impacts when these were last measured. */
#include "runtime/zeno/surface.h"

enum {
    LEAST_CONTACTS = 2
};

/* Shares of the largest jump: the first allows for rounding, the second for the probe's own size.
 */
static const double UNCHANGED = 1e-9;
static const double ADDS_UP = 1e-3;

typedef struct Steady {
    uint64_t serial; /* of the gauge; 0 if there is no record */
    Vector record;   /* the joint jump, and then what the joint push does to each hold */
    Vector sample;
} Steady;

Steady *steady_new(Arena *arena)
{
    return ARENA_NEW(arena, Steady);
}

void steady_forget(Run *run)
{
    run->zeno->steady->serial = 0;
}

static bool take_sample(Run *run, Vector *sample)
{
    SurfaceList holds = run->zeno->holds;
    Gauge *gauge = gauge_of(run);
    double *move = memset(gauge->spares[0], 0, gauge->size * sizeof(double));
    double *push = memset(gauge->spares[1], 0, gauge->size * sizeof(double));
    vector_clear(run->arena, sample, gauge->size + holds.count);
    VEC_EACH (each, holds) {
        const Surface *hold = *each;
        vector_add(move, -hold->g, hold->shift);
        vector_add(move, -hold->rate - hold->speed, hold->push);
        vector_add(push, hold->speed, hold->push);
    }
    gauge_try(run);
    gauge_move(run, 1, move);
    bool is_valid = rehearse_impact(run, holds, sample->items);
    gauge_retract(run);
    return is_valid && holds_feel(run, push, gauge->spares[2], sample->items + gauge->size);
}

static bool agree(const double *a, const double *b, uint32_t count, double share)
{
    double allowed = share * largest_magnitude(a, count);
    for (uint32_t i = 0; i < count; i++)
        if (!(fabs(a[i] - b[i]) <= allowed))
            return false;
    return true;
}

bool steady_still_holds(Run *run)
{
    Steady *steady = run->zeno->steady;
    uint32_t size = run->stage->ode.size;
    return steady->serial == gauge_of(run)->serial && take_sample(run, &steady->sample) &&
           agree(steady->record.items, steady->sample.items, size, UNCHANGED) &&
           agree(steady->record.items + size, steady->sample.items + size, run->zeno->holds.count,
                 UNCHANGED);
}

void steady_record(Run *run)
{
    Steady *steady = run->zeno->steady;
    SurfaceList holds = run->zeno->holds;
    steady->serial = 0;
    VEC_EACH (hold, holds)
        if ((*hold)->is_relay || (*hold)->jump != JUMP_DAMPED)
            return;
    if (holds.count < LEAST_CONTACTS || !take_sample(run, &steady->record))
        return;
    vector_clear(run->arena, &steady->sample, run->stage->ode.size);
    VEC_EACH (hold, holds)
        vector_add(steady->sample.items, (1 + (*hold)->restitution) * (*hold)->speed,
                   (*hold)->push);
    if (agree(steady->sample.items, steady->record.items, steady->sample.count, ADDS_UP))
        steady->serial = gauge_of(run)->serial;
}
