/* measure.h: what every benchmark shares. A benchmark is one program, which prints its figures
 * and judges none. Any failure ends it with a message. */
#ifndef MINIMO_BENCH_MEASURE_H
#define MINIMO_BENCH_MEASURE_H

#include "api/minimo.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `source` is relative to the project's root. */
mm_model *bench_model(const char *source, const char *class_name, const char *const *modifiers);

/* The processor time that one run takes, in seconds. */
double bench_run(const mm_model *model, mm_run_options options);

/* The least of several: other work on the machine only ever adds to it. */
double bench_best_run(const mm_model *model, mm_run_options options);

typedef struct {
    double wall, processor; /* seconds */
    double mebibytes;       /* the peak resident size */
} Cost;

/* Likewise for each cost of a whole process: the program that MINIMO names, with these arguments.
 */
Cost bench_best_command(const char *const *arguments);

void bench_print(const char *what, double figure, const char *unit);

#endif
