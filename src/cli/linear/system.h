/* linear/: the command `linearize`, and the mathematics of linear systems behind it.
 *
 *   system.h     state-space form: cutting a loop, one channel of many, responses in time
 *   spectrum.h   eigenvalues, by LAPACK
 *   transfer.h   zeros, poles and gain; the response in frequency
 *   margins.h    gain and phase margins
 *   findings.h   all that the command finds; report.c prints it, and export.c saves it
 *   response.h   --response, as numbers and as a figure
 *   command.c    the command */
#ifndef MINIMO_CLI_LINEAR_SYSTEM_H
#define MINIMO_CLI_LINEAR_SYSTEM_H

#include "cli/cli.h"

/* A part of a matrix that is stored by rows. */
typedef struct {
    double *first;
    size_t rows, columns, stride;
} Block;

static inline double *entry(Block block, size_t row, size_t column)
{
    return &block.first[row * block.stride + column];
}

Block block_new(Arena *arena, size_t rows, size_t columns);

/* dx/dt = A x + B u and y = C x + D u, as the parts of [A B; C D]. */
typedef struct {
    Block whole, a, b, c, d;
} System;

System system_of(Block whole, size_t states);

/* a - b, but 0 where nothing except rounding is left of it. */
double difference(double a, double b);

/* Adds `gain` times the last output to the last input, in place. False if that has no solution. */
bool system_feed_back(System system, double gain);

/* The path from one input to one output, with only the states that lie on it. */
System system_channel(Arena *arena, System system, size_t input, size_t output);

/* Of one channel, at `count` times that are `interval` apart, from 0. Exact but for rounding. The
 * impulse that D passes on is left out. */
double *system_respond(Arena *arena, System channel, bool to_step, double interval, size_t count);

#endif
