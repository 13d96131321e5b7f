/* scan.h: decides where a step must be sampled, so that nothing narrow lies between two samples.
 *
 * A scan moves from left to right. It has one sample behind it, up to which all is clear, and a
 * stack of samples ahead. Its owner evaluates the equations, and the scan only reads their traces:
 *
 *     record the end of the step, and scan_push
 *     while there are samples ahead:
 *         if scan_doubt gives a time: record that time, and scan_push
 *         else: scan_advance */
#ifndef MINIMO_RUNTIME_SOLVER_SCAN_H
#define MINIMO_RUNTIME_SOLVER_SCAN_H

#include "runtime/equations/equations.h"

typedef struct Scan Scan;

Scan *scan_new(Equations *eq);

/* Whether a function of the active mode, or a loop that it may solve, has anything to trace. */
bool scan_is_needed(Equations *eq, FunctionId function);

/* The trace of what is evaluated between these two calls becomes the latest recording. The second
 * is false if there was too little room, and the evaluation must be repeated. */
void scan_begin_recording(Scan *scan);
bool scan_end_recording(Scan *scan, double time);

/* The time of the latest recording; NaN if it is incomplete or has been used. */
double scan_recorded_time(const Scan *scan);

/* A hash of its entries. */
uint64_t scan_recorded_hash(const Scan *scan);

/* Forgets the samples, after an event. Unless the states have jumped, the arguments keep their
 * rates. */
void scan_interrupt(Scan *scan, bool states_have_jumped);

/* Starts from the latest recording. */
void scan_start(Scan *scan);

/* Makes the latest recording the nearest sample ahead, within a step of this size. */
void scan_push(Scan *scan, double step_size);

typedef struct {
    double time; /* NaN if nothing can hide before the nearest sample ahead */

    /* The division whose divisor is about to be zero then, or NULL. Without a time, its zero lies
     * in a step that is too short to be sampled. */
    const SourceSite *divisor;
} ScanDoubt;

ScanDoubt scan_doubt(Scan *scan);

/* After scan_doubt, moves to the nearest sample ahead. */
void scan_advance(Scan *scan);

/* A division whose divisor, at its latest rate, is zero within this time of the left end; or NULL.
 */
const SourceSite *scan_vanishing_divisor(const Scan *scan, double reach);

void scan_drop_samples_ahead(Scan *scan);
bool scan_has_samples_ahead(const Scan *scan);

/* Lets the scan skip stretches of an oscillation that is thousands of times faster than the step.
 */
void scan_allow_skipping(Scan *scan, bool is_allowed);

/* Lets the scan sample a lone switch only once. That is for a caller who does not need the value at
 * a kink, and has no zero of its own that the kink could hide. */
void scan_spare_lone_switches(Scan *scan, bool is_allowed);

/* The start of the latest skipped stretch, if the samples after it are still too few to vouch for
 * it. Else it is scan_time. */
double scan_certain_time(const Scan *scan);

/* The time up to which all is clear; NaN from an interruption to the next start. */
double scan_time(const Scan *scan);

#endif
