/* defect.h: checks that a step has not passed over something in the derivatives. */
#ifndef MINIMO_RUNTIME_SOLVER_DEFECT_H
#define MINIMO_RUNTIME_SOLVER_DEFECT_H

#include "runtime/solver/solver.h"

typedef struct DefectControl DefectControl;

DefectControl *defect_new(Solver *solver);

/* Is called at each restart after an event or a stall. */
void defect_restart(DefectControl *control, bool states_have_jumped);

/* Computes the derivatives for the integrator, and records their trace where that is of use. */
bool defect_compute_derivatives(DefectControl *control, const Integration *integration, double time,
                                const double *states, double *derivatives);

/* Checks the latest step, and moves the solver's `step_end` back to before what it has missed. Is
 * false if it has done so, and the integrator must then restart there. */
bool defect_check_step(DefectControl *control);

/* The time of what was missed, at which a step must end; infinite once that has been reached. */
double defect_step_limit(const DefectControl *control);

/* Whether the check of the latest step still holds after an event that has changed discrete values.
 * It evaluates the end of the step with the values in `before_event` and those in `saved`. */
bool defect_check_survives_event(DefectControl *control);

/* A divisor that is zero where the run has got to, and makes a derivative infinite. */
typedef struct {
    const SourceSite *division; /* is NULL if there is none */
    double time;
    uint32_t state; /* whose derivative is infinite */
} Pole;

/* The pole that the latest step was cut at. */
Pole defect_pole(const DefectControl *control);

/* The pole that explains a stall at the present values. */
Pole defect_pole_at_stall(const DefectControl *control);

#endif
