/* state_space.h: a linear system in state-space form, with dense matrices. */
#ifndef MINIMO_ANALYSIS_LINEAR_STATE_SPACE_H
#define MINIMO_ANALYSIS_LINEAR_STATE_SPACE_H

#include "analysis/analysis.h"

/* A rectangular part of a matrix that is stored row by row. */
typedef struct {
    double *first; /* NULL for a part that has no entries */
    size_t rows, columns;
    size_t stride; /* from an entry to the one below it */
} MatrixView;

static inline double *view_entry(MatrixView view, size_t row, size_t column)
{
    return &view.first[row * view.stride + column];
}

/* Makes a matrix of zeros. */
MatrixView view_new(Arena *arena, size_t rows, size_t columns);

MatrixView view_product(Arena *arena, MatrixView a, MatrixView b);

/* Returns exp(m time) z. */
MatrixView view_advance(Arena *arena, MatrixView m, double time, MatrixView z);

/* The system  dx/dt = A x + B u,  y = C x + D u.  The four parts are views of [A B; C D]. */
typedef struct {
    MatrixView whole, a, b, c, d;
} StateSpace;

StateSpace state_space_of(MatrixView whole, size_t states);

/* Returns a - b, or exactly 0 if rounding errors alone can explain the difference. The structure of
 * a system is read from its zeros, so terms that cancel must leave nothing behind. */
double clean_difference(double a, double b);

/* Closes a loop in place: `gain` times the last output is added to the last input. Returns false if
 * the algebraic loop through D that this makes has no solution. */
bool state_space_feed_back(StateSpace system, double gain);

/* Returns a new system for one channel, which is the path from one input to one output. It has only
 * the states that lie on that path. */
StateSpace state_space_channel(Arena *arena, StateSpace system, size_t input, size_t output);

/* Returns a channel's response to a unit step, or else to a unit impulse, at the times 0, interval,
 * 2 interval and so on. It is exact but for rounding. The impulse that D passes on is left out. */
double *state_space_response(Arena *arena, StateSpace channel, bool to_step, double interval,
                             size_t count);

/* The same in discrete time, at each period. The impulse is an input of 1 in the first period. */
double *state_space_sequence(Arena *arena, StateSpace channel, bool to_step, size_t count);

#endif
