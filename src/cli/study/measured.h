/* measured.h: the data of a fit: values of some of the model's variables, at any times. */
#ifndef MINIMO_CLI_STUDY_MEASURED_H
#define MINIMO_CLI_STUDY_MEASURED_H

#include "cli/study/study.h"

typedef struct {
    uint32_t column; /* of the study's outcomes */
    NumberList times, values;
} Measurement;

typedef struct {
    VEC(Measurement) signals;
    uint32_t count; /* of all values */
    double last_time;
} Measured;

/* After study_translate. Makes the study record the signals at those times. False after a message.
 */
bool measured_read(Measured *measured, Study *study, const char *path);

/* Simulated less measured, `count` of them; NaN where the run has no value. */
void measured_residuals(const Measured *measured, const Outcome *outcome, double *residuals);

#endif
