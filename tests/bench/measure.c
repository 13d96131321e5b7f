#include "measure.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TRIES = 5,
    MOST_ARGUMENTS = 30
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

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static Cost cost_of(char *const *words)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double began = now();
    pid_t child;
    int status;
    struct rusage usage;
    if (posix_spawn(&child, words[0], &actions, NULL, words, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "%s %s has failed\n", words[0], words[1]);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    return (Cost){now() - began, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                  (double)usage.ru_maxrss / 1024};
}

Cost bench_best_command(const char *const *arguments)
{
    const char *program = getenv("MINIMO");
    const char *words[1 + MOST_ARGUMENTS + 1] = {program ? program : "build/minimo"};
    for (int i = 0; i < MOST_ARGUMENTS && arguments[i]; i++)
        words[1 + i] = arguments[i];
    Cost best = {INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < TRIES; i++) {
        Cost each = cost_of((char *const *)words);
        best = (Cost){fmin(best.wall, each.wall), fmin(best.processor, each.processor),
                      fmin(best.mebibytes, each.mebibytes)};
    }
    return best;
}

void bench_print(const char *what, double figure, const char *unit)
{
    printf("%-64s %10.2f %s\n", what, figure, unit);
    fflush(stdout);
}
