#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    TRIES = 5
};

static void print_error(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    (void)self;
    if (diagnostic->severity == MM_ERROR)
        fprintf(stderr, "%s:%zu: %s\n", diagnostic->path ? diagnostic->path : "", diagnostic->line,
                diagnostic->text);
}

static void require(mm_status status)
{
    if (status != MM_OK)
        exit(EXIT_FAILURE);
}

mm_model *bench_model(const char *source, const char *class_name, const char *const *modifiers)
{
    mm_model *model;
    require(mm_model_new(&MM_MODEL_OPTIONS(.source = source, .class_name = class_name,
                                           .modifiers = modifiers,
                                           .reporter = &(mm_reporter){print_error}),
                         &model));
    return model;
}

double bench_run(const mm_model *model, mm_run_options options)
{
    mm_reporter reporter = {print_error};
    mm_run *run;
    options.reporter = &reporter;
    require(mm_run_new(model, &options, &run));
    clock_t began = clock();
    require(mm_run_simulate(run));
    clock_t ended = clock();
    mm_run_free(run);
    return (double)(ended - began) / CLOCKS_PER_SEC;
}

double bench_best_run(const mm_model *model, mm_run_options options)
{
    double best = INFINITY;
    for (int i = 0; i < TRIES; i++)
        best = fmin(best, bench_run(model, options));
    return best;
}

void bench_print(const char *what, double figure, const char *unit)
{
    printf("%-64s %10.2f %s\n", what, figure, unit);
    fflush(stdout);
}
