/* Defect control at the narrow features of f.
 *
 * After each step, scan.h names the times within it at which f may do something that the integrator
 * has not seen. At each of them, f is evaluated on the dense output p, and compared with p'. If
 * that defect is far larger than the error control allows, the step is cut off at the sample
 * before, and the next one must end at that very time. The integrator then sees the feature itself,
 * and its own error control resolves it.
 *
 * The integrator's last evaluation in a step is at the step's end, so its trace serves as the
 * sample there. A step in which no argument does anything doubtful therefore costs no further
 * evaluation.
 *
 * A pole is such a feature that no step resolves. If the defect beside the zero of one divisor
 * stops a step twice, and both it and the derivative are far larger the second time, the derivative
 * is infinite there. So it is if the integrator itself has shortened its steps to the rounding of
 * the time at such a zero. */
#include "runtime/solver/defect.h"

#include "runtime/diagnose/diagnose.h"
#include "runtime/solver/scales.h"
#include "runtime/solver/scan.h"

/* A sound step has a defect of a few tolerances, and one across a kink of some tens. */
static const double MOST_DEFECT = 100;

/* The second time, a divisor is about a million times nearer to zero. */
static const double POLE_GROWTH = 100;

/* An implicit method corrects the end of a step after its last evaluation. That may take a divisor
 * through zero, so the end is evaluated again if one vanishes within so many steps. */
static const double POLE_REACH = 4;

/* A stall is blamed on a divisor that vanishes within this share of the time since the start. */
static const double STALL_REACH = 1e-6;

enum {
    /* A step that needs more samples is cut off there, so that the run can be watched and stopped.
     */
    MOST_SAMPLES = 1 << 16
};

struct DefectControl {
    Solver *solver;
    Equations *eq;
    Scan *scan;
    bool is_needed; /* in the active mode */
    VEC(double) work;

    bool has_sampled; /* within the latest step */
    double limit;

    Pole pole, suspect;
    double suspect_step_size,
        suspect_defect;  /* of the step that it stopped, and per unit of time */
    double suspect_rate; /* the magnitude of the derivative there */
};

DefectControl *defect_new(Solver *solver)
{
    DefectControl *control = ARENA_NEW(solver->eq->arena, DefectControl);
    *control = (DefectControl){solver, solver->eq, scan_new(solver->eq), .limit = -INFINITY};
    return control;
}

void defect_restart(DefectControl *control, bool states_have_jumped)
{
    Equations *eq = control->eq;
    const CompiledMode *mode = eq->mode;
    scan_interrupt(control->scan, states_have_jumped);
    control->is_needed = mode->integration->has_traced_derivatives;
    VEC_RESERVE(eq->arena, control->work, control->is_needed ? 3 * mode->state_count : 0);
}

/* Sampling */

/* Contact forces take many evaluations, so their traces would not be those of one point. */
bool defect_compute_derivatives(DefectControl *control, const Integration *integration, double time,
                                const double *states, double *derivatives)
{
    HybridSystem *system = control->solver->system;
    if (!control->is_needed || integration->ode.is_inner_stage ||
        model_is_constrained(system->model))
        return system->derivatives(system, time, states, derivatives);
    scan_begin_recording(control->scan);
    bool is_valid = system->derivatives(system, time, states, derivatives);
    scan_end_recording(control->scan, is_valid ? time : NAN);
    if (isnan(scan_time(control->scan)) && scan_recorded_time(control->scan) == control->eq->time)
        scan_start(control->scan);
    return is_valid;
}

/* Records the trace at the present values, and leaves f in `work`. */
static bool record(DefectControl *control)
{
    Equations *eq = control->eq;
    bool is_valid;
    do {
        control->solver->stats.evaluations++;
        scan_begin_recording(control->scan);
        is_valid = equations_derivatives(eq, control->work.items);
    } while (!scan_end_recording(control->scan, is_valid ? eq->values[SLOT_TIME] : NAN));
    return is_valid;
}

static bool record_at(DefectControl *control, double time)
{
    solver_interpolate(control->solver, time);
    return record(control);
}

/* Is called just after record_at. Near a pole, the integrator's Jacobian is no guide to stiffness.
 * A state may be only rounding errors, whose scale shrinks with the step, so that each cut would
 * bring the next. So an error within the rounding of the largest state never counts. */
static Defect defect_at(DefectControl *control, ScanDoubt doubt)
{
    double time = doubt.time;
    Solver *solver = control->solver;
    const Integration *integration = control->eq->mode->integration;
    double *derivatives = control->work.items;
    if (model_is_constrained(solver->system->model) &&
        !solver->system->derivatives(solver->system, time, integration->states, derivatives))
        return (Defect){0};

    DefectPoint point = {solver->step_begin,
                         solver->step_end,
                         time,
                         integration->states,
                         derivatives,
                         .least_error = DBL_EPSILON * control->eq->state_scale / MOST_DEFECT,
                         .damped_above = doubt.divisor ? INFINITY : MOST_DEFECT};
    return integrator_defect(integration->integrator, &integration->ode, point,
                             derivatives + integration->ode.size);
}

/* Poles */

static void suspect_pole(DefectControl *control, ScanDoubt doubt, Defect defect)
{
    double step_size = control->solver->step_end - control->eq->time;
    bool is_again = doubt.divisor == control->suspect.division &&
                    fabs(doubt.time - control->suspect.time) < control->suspect_step_size;
    double rate = fabs(control->work.items[defect.state]);
    bool has_grown = defect.size / step_size > POLE_GROWTH * control->suspect_defect &&
                     rate > POLE_GROWTH * control->suspect_rate;
    control->suspect = (Pole){doubt.divisor, doubt.time, defect.state};
    if (integrator_has_fixed_step(&control->solver->settings) || (is_again && has_grown))
        control->pole = control->suspect;
    if (is_again)
        return;
    control->suspect_step_size = step_size;
    control->suspect_defect = defect.size / step_size;
    control->suspect_rate = rate;
}

static Pole pole_if_sudden(const Equations *eq, const SourceSite *division)
{
    uint32_t state = sudden_state(eq, eq->mode->integration->scales);
    return state == NO_INDEX ? (Pole){0} : (Pole){division, eq->time, state};
}

static bool is_at_pole(DefectControl *control, const SourceSite *division)
{
    if (record_at(control, control->eq->time))
        control->pole = pole_if_sudden(control->eq, division);
    return control->pole.division != NULL;
}

Pole defect_pole(const DefectControl *control)
{
    return control->pole;
}

Pole defect_pole_at_stall(const DefectControl *control)
{
    const Equations *eq = control->eq;
    double reach = STALL_REACH * (eq->time - eq->settings.start);
    return pole_if_sudden(eq, scan_vanishing_divisor(control->scan, reach));
}

/* One step */

/* A method with a fixed step has no error control, and is to behave as in a textbook. Only a pole
 * stops it, where the defect is far larger than the states themselves. */
static bool is_too_large(const DefectControl *control, ScanDoubt doubt, Defect defect)
{
    const IntegratorSettings *settings = &control->solver->settings;
    if (integrator_has_fixed_step(settings))
        return doubt.divisor && defect.size * settings->tolerance > MOST_DEFECT;
    return defect.size > MOST_DEFECT;
}

static bool cut_step(DefectControl *control)
{
    scan_drop_samples_ahead(control->scan);
    control->solver->step_end = scan_certain_time(control->scan);
    return false;
}

/* Where the equations cannot be evaluated, there is nothing to compare. That is left to the event
 * locator, if the solution really gets there. An algebraic loop that fails needs a shorter step. */
static bool scan_step(DefectControl *control)
{
    Scan *scan = control->scan;
    StateScales *scales = control->eq->mode->integration->scaling;
    double step_size = control->solver->step_end - control->eq->time;
    scan_allow_skipping(scan, control->limit <= control->eq->time);
    /* A multistep method sees a lone jump by itself. A Runge-Kutta pair may miss it by chance. */
    scan_spare_lone_switches(scan, !control->eq->restarts_at_full_order);
    scan_push(scan, step_size);
    for (uint32_t samples = 0; scan_has_samples_ahead(scan);) {
        ScanDoubt doubt = scan_doubt(scan);
        if (isnan(doubt.time) && doubt.divisor && is_at_pole(control, doubt.divisor))
            return cut_step(control);
        bool is_recorded = !isnan(doubt.time) && record_at(control, doubt.time);
        if (!is_recorded && !isnan(doubt.time) && control->eq->failure.kind == FAILURE_LOOP) {
            control->limit = doubt.time;
            return cut_step(control);
        }
        if (!is_recorded) {
            scan_advance(scan);
            continue;
        }
        control->has_sampled = true;
        Defect defect = defect_at(control, doubt);
        bool has_woken = scales_wake(scales, doubt.time, control->work.items);
        if (has_woken || is_too_large(control, doubt, defect)) {
            control->limit = doubt.time;
            if (doubt.divisor && !has_woken)
                suspect_pole(control, doubt, defect);
            return cut_step(control);
        }
        if (++samples > MOST_SAMPLES)
            return cut_step(control);
        scan_push(scan, step_size);
    }
    return true;
}

bool defect_check_step(DefectControl *control)
{
    double begin = control->eq->time, end = control->solver->step_end;
    control->has_sampled = false;
    control->pole = (Pole){0};
    if (!control->is_needed || end <= begin)
        return true;
    if (scan_time(control->scan) != begin) {
        if (!record_at(control, begin))
            return true;
        scan_start(control->scan);
    }
    bool has_end = scan_recorded_time(control->scan) == end &&
                   !scan_vanishing_divisor(control->scan, POLE_REACH * (end - begin));
    if (!has_end && !record_at(control, end))
        return true;
    return scan_step(control);
}

double defect_step_limit(const DefectControl *control)
{
    return control->limit > control->eq->time ? control->limit : INFINITY;
}

/* If the event has changed no argument, it has moved no feature. But it may have switched one on.
 */
bool defect_check_survives_event(DefectControl *control)
{
    Equations *eq = control->eq;
    if (!control->is_needed)
        return true;
    if (control->has_sampled)
        return false;
    bool is_valid = record_at(control, control->solver->step_end);
    uint64_t after_event = scan_recorded_hash(control->scan);
    equations_copy(eq, eq->values, eq->before_event);
    is_valid = is_valid && record_at(control, control->solver->step_end);
    equations_copy(eq, eq->values, eq->saved);
    return is_valid && scan_recorded_hash(control->scan) == after_event;
}
