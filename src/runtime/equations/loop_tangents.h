/* loop_tangents.h: computes the columns of an algebraic loop's Jacobian, one colour at a time. */
#ifndef MINIMO_RUNTIME_EQUATIONS_LOOP_TANGENTS_H
#define MINIMO_RUNTIME_EQUATIONS_LOOP_TANGENTS_H

#include "runtime/equations/equations.h"

/* The owner sets the first two members, and leaves the others zero. */
typedef struct {
    const AlgebraicLoop *loop; /* it must have a `tangent` */
    const Colouring *colouring;
    uint64_t requests;
    const Program *program; /* of `seeded`; is NULL until that is compiled */
    FunctionId *seeded;     /* by the first column of a colour */
} LoopTangents;

/* Computes the sum of the colour's columns, at the point where `residual` has last run. */
bool loop_tangents_compute(LoopTangents *tangents, Equations *eq, Colour colour, double *sum);

/* Compiles the functions for the colours, once that pays. It may move the values, so no compiled
 * code may be running. */
void loop_tangents_review(LoopTangents *tangents, Equations *eq);

#endif
