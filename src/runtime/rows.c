#include "runtime/rows.h"

enum {
    LEAST_POINTS = 500
};

typedef struct Rows {
    bool *absent; /* in the rows now being written, which may lag behind the stage */
    double interval;
    uint64_t parts;  /* of an interval */
    uint64_t passed; /* points of the grid */
    double next;
    double last_written;
} Rows;

static bool is_shown(const Variable *variable)
{
    return !(variable->flags & VAR_HELPER) && variable->variability > VARIABILITY_PARAMETER &&
           (!variable->origin || variable->role == COMPANION_DER);
}

/* Whatever has a column is in the first plan's store. */
static uint32_t column_slots(const Run *run)
{
    return run->executable->plan->ir->slot_count;
}

void rows_survey(Stage *stage)
{
    const Executable *executable = stage->run->executable;
    const Ir *ir = executable->plan->ir;
    bool *absent = executable->model->charts.switches.count > 0
                       ? ARENA_ARRAY(stage->arena, bool, ir->slot_count)
                       : NULL;
    for (VarId var = VAR_TIME + 1; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (absent && !stage->plan->is_present[variable->part])
            memset(absent + variable->slot, true, variable->size);
        else if (is_shown(variable))
            ranges_cover(stage->arena, &stage->shown, variable, 0);
    }
    for (uint32_t i = 0; absent && i < stage->plan->undefined_derivatives.count; i++)
        absent[stage->plan->undefined_derivatives.items[i]] = true;
    stage->absent = absent;
}

Rows *rows_new(Run *run)
{
    Rows *rows = ARENA_NEW(run->arena, Rows);
    double span = greater(run_span(run), DBL_MIN * LEAST_POINTS);
    if (run->stage->absent)
        rows->absent = ARENA_COPY(run->arena, bool, run->stage->absent, column_slots(run));
    rows->interval = lesser(run->settings.interval, span);
    /* A little less, or rounding would double the points where the rows are just enough. */
    rows->parts = (uint64_t)greater(1, ceil(0.999 * LEAST_POINTS * (rows->interval / span)));
    rows->next = run->settings.start;
    rows->last_written = -INFINITY;
    run->spacing = rows->interval / (double)rows->parts;
    return rows;
}

static double slack(const Run *run, double time)
{
    return rounding_of(greater(fabs(time), fabs(run->settings.start)));
}

double rows_next(const Run *run, double event)
{
    return run->rows->next < event - slack(run, event) ? run->rows->next : INFINITY;
}

bool rows_pass(Run *run)
{
    Rows *rows = run->rows;
    if (run->time >= run->settings.stop)
        return true;
    bool is_due = false;
    while (rows->next <= run->time + slack(run, run->time)) {
        is_due |= rows->passed++ % rows->parts == 0;
        uint64_t intervals = rows->passed / rows->parts, rest = rows->passed % rows->parts;
        rows->next =
            run->settings.start + (double)intervals * rows->interval + (double)rest * run->spacing;
    }
    return is_due;
}

bool rows_check_finite(Run *run)
{
    VEC_EACH (range, run->stage->shown) {
        if (all_finite(run->values + range->first, range->count))
            continue;
        Slot slot = range->first;
        while (isfinite(run->values[slot]))
            slot++;
        return run_trouble(run, TROUBLE_NOT_FINITE, slot);
    }
    return true;
}

void rows_follow_stage(Run *run)
{
    if (run->has_switched && run->rows->absent)
        memcpy(run->rows->absent, run->stage->absent, column_slots(run));
}

bool rows_differ(const Run *run, const double *values)
{
    if (run->has_switched && run->rows->absent &&
        memcmp(run->rows->absent, run->stage->absent, column_slots(run)) != 0)
        return true;
    VEC_EACH (range, run->stage->shown)
        for (Slot slot = range->first; slot < range->first + range->count; slot++)
            if (differ_beyond_rounding(values[slot], run->values[slot]))
                return true;
    return false;
}

void rows_write(Run *run, const double *values)
{
    if (run->status == RUN_REFUSED)
        return;
    run->stats.rows++;
    run->rows->last_written = values[SLOT_TIME];
    if (!run->sink->row(run->sink, values, run->rows->absent))
        run->status = RUN_REFUSED;
}

void rows_write_last(Run *run, const double *values)
{
    if (values[SLOT_TIME] > run->rows->last_written)
        rows_write(run, values);
}
