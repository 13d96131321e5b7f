/* direct_loops.h: solves a small linear loop by code that is written for it, once the run has
 * solved it often enough. */
#ifndef MINIMO_RUNTIME_EQUATIONS_DIRECT_LOOPS_H
#define MINIMO_RUNTIME_EQUATIONS_DIRECT_LOOPS_H

#include "numerics/nonlinear/newton.h"
#include "runtime/equations/equations.h"

/* Give it the loop and its Newton's method, and leave the rest zero. */
typedef struct {
    const AlgebraicLoop *loop;
    Newton *newton;
    uint64_t solutions, failures; /* of the code, or without it while there is none */
    bool is_given_up;
    const Program *program; /* or NULL */
    FunctionId function;
} DirectLoop;

/* Is called between evaluations. Returns true if the code is due, and `function` has been written.
 * The caller must then compile that, and set `program`. */
bool direct_loop_review(DirectLoop *direct, Equations *eq);

/* Solves the loop as newton_solve would. If this is false, that must be called instead. */
bool direct_loop_solve(DirectLoop *direct, Equations *eq);

#endif
