/* Shows a sink the solution between the rows, one segment after another.
 *
 * The steps resolve only what the states depend on. A variable that merely follows from them, or
 * from the time, may have a pulse far narrower than a step. So if the outputs were compiled with a
 * trace, each segment is scanned as solver/scan.h describes, and the sink is told the times that
 * the scan had to look at. */
#include "runtime/run.h"

static bool record_at(Run *run, double time)
{
    Scan *scan = run->segments.scan;
    bool is_valid;
    solver_interpolate(run->solver, time);
    do {
        scan_begin_recording(scan);
        is_valid = equations_evaluate(run->eq, AT_TRIAL, run->eq->mode->plan->outputs);
    } while (!scan_end_recording(scan, is_valid ? time : NAN));
    return is_valid;
}

static bool start_scan(Run *run)
{
    Segments *segments = &run->segments;
    if (!segments->scan)
        segments->scan = scan_new(run->eq);
    if (segments->follows_event)
        scan_interrupt(segments->scan, true);
    if (scan_time(segments->scan) == segments->begin)
        return true;
    if (!record_at(run, segments->begin))
        return false;
    scan_start(segments->scan);
    return true;
}

static void find_probe_times(Run *run, double end)
{
    Segments *segments = &run->segments;
    const atomic_bool *interrupt = run->eq->settings.interrupt;
    double length = end - segments->begin;
    if (length <= 0 || !start_scan(run) || !record_at(run, end))
        return;
    Scan *scan = segments->scan;
    scan_allow_skipping(scan, true);
    scan_push(scan, length);
    while (scan_has_samples_ahead(scan) && !(interrupt && *interrupt)) {
        ScanDoubt doubt = scan_doubt(scan);
        if (!isnan(doubt.time) && record_at(run, doubt.time)) {
            scan_push(scan, length);
            continue;
        }
        scan_advance(scan);
        if (scan_time(scan) < end)
            VEC_PUSH(run->arena, segments->probe_times, scan_time(scan));
    }
    scan_drop_samples_ahead(scan);
}

void run_send_segment(Run *run, double end)
{
    Equations *eq = run->eq;
    Segments *segments = &run->segments;
    VEC_RESERVE(run->arena, segments->kept_values, eq->slot_count);
    equations_copy(eq, segments->kept_values.items, eq->values);
    eq->is_muted = true;
    segments->probe_times.count = 0;
    if (eq->mode->integration->has_traced_outputs)
        find_probe_times(run, end);
    eq->sink->segment(eq->sink,
                      &(Segment){segments->begin, end, segments->follows_event,
                                 segments->probe_times.items, segments->probe_times.count});
    eq->is_muted = false;
    equations_copy(eq, eq->values, segments->kept_values.items);
    segments->begin = end;
    segments->follows_event = false;
}

const double *run_sample(Run *run, double time)
{
    HybridSystem *system = run->solver->system;
    solver_interpolate(run->solver, time);
    return system->evaluate(system, run->eq->mode->plan->outputs) ? run->eq->values : NULL;
}
