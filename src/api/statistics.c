/* The sizes, counts and times that a model and a run report about themselves. */
#include "api/run.h"

void mm_model_get_statistics(const mm_model *model, mm_model_statistics *statistics)
{
    const Plan *plan = model->executable.plan;
    mm_model_statistics all = {
        .files = model->sources.count,
        .equations = plan->unknown_count,
        .states = plan->states.count,
        .algebraic_loops = plan->loops.count,
        .zero_crossings = plan->sources->crossings.count,
        .engine = program_engine(model->executable.program) == ENGINE_VM ? "vm" : "native",
        .parse_seconds = model->seconds[TOOL_STAGE_AST],
        .flatten_seconds = model->seconds[TOOL_STAGE_FLAT],
        .sort_seconds = model->seconds[TOOL_STAGE_SORTED],
        .compile_seconds = model->seconds[TOOL_STAGE_CODE],
    };
    VEC_EACH (loop, plan->loops)
        if (loop->unknowns.count > all.largest_loop)
            all.largest_loop = loop->unknowns.count;
    call_write_result(statistics, &all, sizeof all);
}

void mm_run_get_statistics(const mm_run *run, mm_run_statistics *statistics)
{
    RunStats stats = run_stats(run->run);
    mm_run_statistics all = {
        .solver = stats.method,
        .steps = stats.steps,
        .rejected_steps = stats.rejected_steps,
        .evaluations = stats.evaluations,
        .jacobians = stats.jacobians,
        .state_events = stats.state_events,
        .time_events = stats.time_events,
        .structures = stats.structures,
        .rows = stats.rows,
        .seconds = run->seconds,
    };
    call_write_result(statistics, &all, sizeof all);
}

static const ProfileKind profile_kinds[] = {[MM_PROFILE_STATES] = PROFILE_STATE,
                                            [MM_PROFILE_EVENTS] = PROFILE_EVENT_SOURCE,
                                            [MM_PROFILE_EVALUATIONS] = PROFILE_EVALUATION,
                                            [MM_PROFILE_LOOPS] = PROFILE_LOOP,
                                            [MM_PROFILE_FUNCTIONS] = PROFILE_FUNCTION};

typedef struct {
    ProfileKind kind;
    mm_profile_sink *sink;
} ProfileRequest;

static void list_profile(mm_run *run, void *arguments)
{
    const ProfileRequest *request = arguments;
    arena_reset(run->scratch);
    ProfileEntries entries = run_profile(run->run, run->scratch, request->kind);
    VEC_EACH (entry, entries) {
        const Source *source = entry->span.source;
        mm_profile_entry shown = {entry->name, source ? source->path : NULL,
                                  source ? span_locate(entry->span).line : 0, entry->count,
                                  entry->seconds};
        if (!request->sink->take(request->sink, &shown))
            return;
    }
}

mm_status mm_run_list_profile(mm_run *run, mm_profile_kind kind, mm_profile_sink *sink)
{
    if (!run->settings.is_profiled)
        return call_reject(run->call.reporter, "this run was not made with the option 'profile'");
    if ((size_t)kind >= COUNT_OF(profile_kinds))
        return call_reject(run->call.reporter, "a profile has no entries of this kind");
    return run_call(run, list_profile, &(ProfileRequest){profile_kinds[kind], sink});
}
