/* Runs a scan (scan.h) over the zero-crossing functions. It stays one sample ahead of the event
 * locator, so that little is scanned beyond an event. */
#include "runtime/solver/crossing_scan.h"

#include "runtime/solver/scan.h"

/* The end of a step may lie beyond an event, and outside the domain of the equations. The way there
 * is halved this often in the search for a point that can be evaluated. */
enum {
    MOST_HALVINGS = 4
};

struct CrossingScan {
    Solver *solver;
    Equations *eq;
    Scan *scan;
    double step_end; /* of the step that is being scanned */
};

CrossingScan *crossing_scan_new(Solver *solver)
{
    CrossingScan *crossings = ARENA_NEW(solver->eq->arena, CrossingScan);
    *crossings = (CrossingScan){solver, solver->eq, scan_new(solver->eq), NAN};
    return crossings;
}

void crossing_scan_restart(CrossingScan *crossings, bool states_have_jumped)
{
    scan_interrupt(crossings->scan, states_have_jumped);
}

/* A body that rests or slides is released by its forces, so those are scanned too. */
static bool scans_derivatives(const CrossingScan *crossings)
{
    return model_is_constrained(crossings->solver->system->model) &&
           crossings->eq->mode->integration->has_traced_derivatives;
}

/* A system that wraps the instance shows other zero-crossing functions than the scan evaluates. */
static bool has_own_functions(const CrossingScan *crossings)
{
    const HybridSystem *system = crossings->solver->system;
    return system == &system->model->system;
}

static bool record_at(CrossingScan *crossings, double time)
{
    Equations *eq = crossings->eq;
    bool is_valid;
    solver_interpolate(crossings->solver, time);
    do {
        scan_begin_recording(crossings->scan);
        is_valid = equations_evaluate(eq, AT_TRIAL, eq->mode->plan->crossings) &&
                   (!scans_derivatives(crossings) ||
                    equations_evaluate(eq, AT_TRIAL, eq->mode->plan->derivatives));
    } while (!scan_end_recording(crossings->scan, is_valid ? time : NAN));
    return is_valid;
}

static bool push_sample(CrossingScan *crossings, double time)
{
    if (!record_at(crossings, time))
        return false;
    scan_push(crossings->scan, crossings->solver->step_end - crossings->solver->step_begin);
    return true;
}

static bool push_step_end(CrossingScan *crossings)
{
    double begin = crossings->eq->time, end = crossings->solver->step_end;
    for (int halvings = 0; halvings <= MOST_HALVINGS && end > begin; halvings++) {
        if (push_sample(crossings, end))
            return true;
        end = begin + (end - begin) / 2;
    }
    return false;
}

ScannedSample crossing_scan_next(CrossingScan *crossings)
{
    const Equations *eq = crossings->eq;
    const ScannedSample none = {.time = INFINITY};
    Scan *scan = crossings->scan;
    bool has_trace = eq->mode->integration->has_traced_crossings || scans_derivatives(crossings);
    if (!has_trace || eq->active->crossings.count == 0 || crossings->solver->step_end <= eq->time)
        return none;
    bool has_rest_of_step = scan_has_samples_ahead(scan) || scan_time(scan) > eq->time;
    if (has_rest_of_step && crossings->step_end != crossings->solver->step_end)
        scan_interrupt(scan, false); /* that step has been given up */
    crossings->step_end = crossings->solver->step_end;
    if (scan_time(scan) > eq->time)
        return (ScannedSample){.time = scan_time(scan)};
    if (scan_time(scan) != eq->time) {
        if (!record_at(crossings, eq->time))
            return none;
        scan_start(scan);
    }
    bool is_evaluated = !scan_has_samples_ahead(scan);
    if (is_evaluated && !push_step_end(crossings))
        return none;
    for (ScanDoubt doubt = scan_doubt(scan); !isnan(doubt.time); doubt = scan_doubt(scan)) {
        is_evaluated = push_sample(crossings, doubt.time);
        if (!is_evaluated)
            break;
    }
    scan_advance(scan);
    return (ScannedSample){scan_time(scan), is_evaluated && has_own_functions(crossings)};
}
