/* What a sweep costs, as the user waits for it. docs/performance.md has the figures and their
 * method. */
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
    RUNS = 10000,
    REPEATS = 5
};

typedef struct {
    double wall, processor;
} Seconds;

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

static Seconds sweep(char *program, char *threads)
{
    char *arguments[] = {program,
                         "sweep",
                         "examples/ball.mo",
                         "--vary",
                         "g=9:0.01:9.99",
                         "--vary",
                         "e=0.8:0.001:0.899",
                         "--report",
                         "max(h)",
                         "--jobs",
                         threads,
                         NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    double began = now();
    pid_t child;
    int status;
    struct rusage usage;
    if (posix_spawn(&child, program, &actions, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "the sweep by %s has failed\n", program);
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    return (Seconds){now() - began, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)};
}

static Seconds best_sweep(char *program, char *threads)
{
    Seconds best = {INFINITY, INFINITY};
    for (int i = 0; i < REPEATS; i++) {
        Seconds each = sweep(program, threads);
        best = (Seconds){fmin(best.wall, each.wall), fmin(best.processor, each.processor)};
    }
    return best;
}

int main(void)
{
    char *program = getenv("MINIMO");
    program = program ? program : "build/minimo";
    Seconds one = best_sweep(program, "1"), two = best_sweep(program, "2");
    bench_print("a sweep of 10,000 runs of the ball, on one thread", one.wall, "s");
    bench_print("  processor time for each run", 1e6 * one.processor / RUNS, "us");
    bench_print("the same on two threads", two.wall, "s");
    bench_print("  processor time for each run", 1e6 * two.processor / RUNS, "us");
    bench_print("  against one thread", one.wall / two.wall, "times");
    return 0;
}
