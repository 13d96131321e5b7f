/* response.h: how each channel answers an impulse, a step, or sines of many frequencies. */
#ifndef MINIMO_CLI_LINEAR_RESPONSE_H
#define MINIMO_CLI_LINEAR_RESPONSE_H

#include "cli/linear/findings.h"
#include "cli/options.h"
#include "plot/plot.h"

typedef struct {
    const char *name;  /* of its column */
    const char *label; /* of its channel */
    unsigned panel;
    const double *values;
} Curve;

typedef struct {
    ResponseKind kind;
    Numbers abscissae; /* times or frequencies */
    VEC(Curve) curves;
} Response;

/* False after a message. */
bool response_find(Response *response, const Findings *findings, mm_reporter *reporter);

void response_write(const Response *response, Stream *output);
Figure response_figure(const Response *response, const Findings *findings);

#endif
