/* Draws the progress line from a thread of its own. The time that remains is estimated from the
 * average speed so far. */
#include "cli/simulate/progress.h"

#include "cli/plot/grid.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    DELAY_MS = 1000,
    REFRESH_MS = 200,
    BAR_WIDTH = 20
};

#define CLEAR_LINE "\r\033[K"

static void show(ProgressLine *progress, double seconds)
{
    double time = progress->time;
    double fraction = progress->stop > progress->start
                          ? (time - progress->start) / (progress->stop - progress->start)
                          : 0;
    char line[128];
    int filled = (int)(fraction * BAR_WIDTH);
    int length = snprintf(line, sizeof line, "%3d%% [%-*.*s] time %.4g of %g after %.0f s",
                          (int)(100 * fraction), BAR_WIDTH, filled, "====================", time,
                          progress->stop, seconds);
    if (fraction > 0.01)
        snprintf(line + length, sizeof line - (size_t)length, ", about %.0f s to go",
                 ceil(seconds * (1 - fraction) / fraction));
    flockfile(stderr);
    fprintf(stderr, CLEAR_LINE "%.*s", grid_window(STDERR_FILENO).width - 1, line);
    fflush(stderr);
    progress->is_shown = true;
    funlockfile(stderr);
}

static struct timespec later(struct timespec time, long milliseconds)
{
    long nanoseconds = time.tv_nsec + milliseconds % 1000 * 1000000;
    return (struct timespec){time.tv_sec + milliseconds / 1000 + nanoseconds / 1000000000,
                             nanoseconds % 1000000000};
}

static void *redraw_line(void *data)
{
    ProgressLine *progress = data;
    struct timespec began;
    clock_gettime(CLOCK_MONOTONIC, &began);
    for (long waited = DELAY_MS;; waited += REFRESH_MS) {
        struct timespec due = later(began, waited);
        if (sem_clockwait(&progress->finished, CLOCK_MONOTONIC, &due) == 0)
            return NULL;
        /* A job in the background would write over what the user is typing. */
        pid_t foreground = tcgetpgrp(STDERR_FILENO);
        if (foreground < 0 || foreground == getpgrp())
            show(progress, (double)waited / 1000);
    }
}

void progress_start(ProgressLine *progress, double start, double stop)
{
    progress_reach(progress, start);
    progress->start = start;
    progress->stop = stop;
    sem_init(&progress->finished, 0, 0);
    progress->is_running = pthread_create(&progress->thread, NULL, redraw_line, progress) == 0;
}

void progress_stop(ProgressLine *progress)
{
    if (!progress->is_running)
        return;
    sem_post(&progress->finished);
    pthread_join(progress->thread, NULL);
    sem_destroy(&progress->finished);
    progress->is_running = false;
    progress_hide(progress);
    progress_allow();
}

void progress_hide(ProgressLine *progress)
{
    flockfile(stderr);
    if (progress->is_shown)
        fputs(CLEAR_LINE, stderr);
    progress->is_shown = false;
}

void progress_allow(void)
{
    fflush(stderr);
    funlockfile(stderr);
}
