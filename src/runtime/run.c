#include "runtime/run.h"

#include "runtime/advance.h"
#include "runtime/start.h"

/* No step is longer than this share of the run, or a model at rest could sleep through an input
 * that comes and goes without an event. */
static const double LONGEST_STEP = 0.01;

typedef struct {
    Cleanup cleanup;
    Run *run;
} Finalizer;

/* Destroys the external objects, once. */
static void finalize(Run *run)
{
    const Executable *executable = run->executable;
    if (!run->is_bound || !executable->plan->finalize)
        return;
    run->is_bound = false;
    run->machine->interrupt = NULL;
    machine_run(run->machine, executable->program, executable->plan->finalize);
}

static void abandon(Cleanup *cleanup)
{
    Run *run = ((Finalizer *)cleanup)->run;
    run->is_muted = true;
    finalize(run);
}

/* Of two arenas side by side the younger is freed first, so the run is still whole by then. */
static void finalize_on_free(Arena *outer, Run *run)
{
    Arena *younger = arena_new(outer);
    Finalizer *finalizer = ARENA_NEW(younger, Finalizer);
    *finalizer = (Finalizer){{.release = abandon}, run};
    arena_on_free(younger, &finalizer->cleanup);
}

Run *run_new(Arena *arena, const Executable *executable, const RunSettings *settings, Sink *sink,
             Diags *diags)
{
    Arena *own = arena_new(arena);
    Run *run = ARENA_NEW(own, Run);
    *run = (Run){.arena = own,
                 .scratch = arena_new(own),
                 .executable = executable,
                 .triggers = executable->plan->sources,
                 .settings = *settings,
                 .sink = sink,
                 .diags = diags,
                 .status = RUN_PAUSED,
                 .stats.method = "none",
                 .time = settings->start};
    if (isinf(settings->max_step))
        run->settings.max_step = LONGEST_STEP * run_span(run);
    run->integrator_settings =
        (IntegratorSettings){settings->solver, settings->tolerance, run->settings.max_step,
                             settings->start, settings->step};
    run_attach_machine(run);
    finalize_on_free(arena, run);
    return run;
}

RunStatus run_until(Run *run, double time)
{
    const atomic_bool *interrupt = run->settings.interrupt;
    double pause = time < run->settings.stop ? time : INFINITY;
    if (!run->stage)
        run_start(run);
    while (run->status == RUN_PAUSED && run->time < pause) {
        if (interrupt && atomic_load_explicit(interrupt, memory_order_relaxed))
            run->status = RUN_INTERRUPTED;
        else
            advance(run, pause);
    }
    if (run->status != RUN_PAUSED)
        finalize(run);
    return run->status;
}

void ranges_cover(Arena *arena, SlotRanges *ranges, const Variable *variable, uint32_t slack)
{
    SlotRange *last = ranges->count ? &VEC_LAST(*ranges) : NULL;
    if (last && variable->slot - last->first - last->count <= slack)
        last->count = variable->slot + variable->size - last->first;
    else
        VEC_PUSH(arena, *ranges, (SlotRange){variable->slot, variable->size});
}

const double *run_values(const Run *run)
{
    return run->values;
}

const char *run_string(const Run *run, double value)
{
    return name_by_id(run->machine->strings, (uint32_t)value)->text;
}

RunStats run_stats(const Run *run)
{
    return run->stats;
}

bool run_is_new_place(Run *run, Map *places, Span span)
{
    uint64_t place = hash_mix((uintptr_t)span.source, span.begin);
    bool is_new = map_get(places, place) == NO_INDEX;
    map_put(run->arena, places, place, 0);
    return is_new;
}

const Plan *run_plan(const Run *run)
{
    return run->stage->plan;
}
