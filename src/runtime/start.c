#include "runtime/start.h"

#include "runtime/advance.h"
#include "runtime/cache.h"
#include "runtime/charts/reaction.h"
#include "runtime/delays/delays.h"
#include "runtime/events/clock.h"
#include "runtime/events/crossings.h"
#include "runtime/events/event.h"
#include "runtime/events/inputs.h"
#include "runtime/events/pass.h"
#include "runtime/failure.h"
#include "runtime/progress.h"
#include "runtime/rows.h"
#include "runtime/scales.h"
#include "runtime/stage.h"
#include "runtime/zeno/zeno.h"

static const double LONGEST_HOMOTOPY_STEP = 0.25;
static const double SHORTEST_HOMOTOPY_STEP = 1e-4;

static bool solve_initial(Run *run)
{
    return run_evaluate(run, MODE_LITERAL, run->stage->plan->initialize);
}

static bool solve_blend(Run *run, double lambda)
{
    run->values[run->triggers->homotopy] = lambda;
    return solve_initial(run);
}

/* From the simplified model to the actual one, each solution being the guess for the next. */
static bool follow_homotopy(Run *run)
{
    if (!solve_blend(run, 0))
        return false;
    double reached = 0, step = LONGEST_HOMOTOPY_STEP;
    while (reached < 1 && step >= SHORTEST_HOMOTOPY_STEP) {
        copy_doubles(run->after, run->values, run->slot_count);
        if (solve_blend(run, lesser(1, reached + step))) {
            reached = run->values[run->triggers->homotopy];
            step = lesser(2 * step, LONGEST_HOMOTOPY_STEP);
        } else {
            copy_doubles(run->values, run->after, run->slot_count);
            step /= 4;
        }
    }
    return reached == 1;
}

/* Where the path breaks off, the start values get their chance. */
static void improve_guesses(Run *run)
{
    arena_reset(run->scratch);
    const double *starts = ARENA_COPY(run->scratch, double, run->values, run->slot_count);
    run->is_muted = true;
    if (!follow_homotopy(run))
        copy_doubles(run->values, starts, run->slot_count);
    run->is_muted = false;
    run->values[run->triggers->homotopy] = 1;
}

bool start_solve(Run *run)
{
    if (run->triggers->homotopy != NO_INDEX && run->stage->plan->loops.count > 0)
        improve_guesses(run);
    run->reinits.count = 0;
    if (!solve_initial(run))
        return false;
    pass_apply_reinits(run);
    return rows_check_finite(run) && run_evaluate(run, MODE_LITERAL, run->stage->plan->check_start);
}

static bool initialize(Run *run)
{
    run->values[SLOT_TIME] = run->time;
    inputs_start(run);
    VEC_EACH (pin, run->supplied)
        run->values[pin->slot] = pin->value;
    if (!run_evaluate(run, MODE_LITERAL, run->stage->plan->bind))
        return false;
    run->is_bound = true;
    if (run_charts(run)->charts.count > 0)
        run->reaction = reaction_new(run);
    return start_solve(run);
}

void run_start(Run *run)
{
    cache_start(run);
    run->rows = rows_new(run);
    run->crossings = crossings_new(run);
    run->zeno = zeno_new(run);
    run->progress = progress_new(run);
    run->scales = scales_new(run);
    run->lookout = lookout_new(run);
    if (!initialize(run)) {
        fail_with_trouble(run);
        return;
    }
    bool has_switched;
    run->delays = delays_new(run);
    run->clock = clock_new(run);
    if (run->clock && stage_review(run, &has_switched))
        event_at_start(run);
}
