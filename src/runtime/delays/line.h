/* line.h: one delay(). Its functions have the meanings of those in delays.h. */
#ifndef MINIMO_RUNTIME_DELAYS_LINE_H
#define MINIMO_RUNTIME_DELAYS_LINE_H

#include "runtime/delays/history.h"

typedef struct {
    Equations *eq;
    const Delay *delay;
    History history;
    Sampling sampling;
    HistorySample latest; /* the input at the latest point, which need not have become a sample */
    double delay_time;    /* at that point */
    double speed;         /* at which the time that is read advances there */
    double furthest_read; /* by the integrator's trials */
} DelayLine;

DelayLine line_new(Equations *eq, const Delay *delay);
void line_archive(DelayLine *line, Archive *archive);
void line_forget(DelayLine *line);
void line_resume(DelayLine *line);

double line_read(DelayLine *line, double delay_time);

bool line_rejects_point(DelayLine *line);

/* Follows the rejection of a point. Tells whether the step rests on an extrapolation, and takes it
 * as given up then. */
bool line_rejects_step(DelayLine *line);

void line_record(DelayLine *line);
void line_record_event(DelayLine *line);

bool line_release_jumps(DelayLine *line);
double line_next_jump(const DelayLine *line);
double line_margin(const DelayLine *line, const double *values);

double line_step_limit(const DelayLine *line);

#endif
