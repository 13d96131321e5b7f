/* verify.h: the verifiers of the ir. Each asserts the invariants that the other headers of this
 * folder state, so it aborts if a pass has broken one. They take time in proportion to the size of
 * the store, allocate nothing and change nothing. Call them under `if (VERIFIERS_RUN)`. */
#ifndef MINIMO_IR_VERIFY_H
#define MINIMO_IR_VERIFY_H

#include "base/verify.h"
#include "ir/model.h"

/* Checks every expression, variable and function of the store. */
void ir_verify(const Ir *ir);

/* Checks one equation, such as one that a later pass keeps outside the Model. */
void equation_verify(const Ir *ir, const Equation *equation);

/* Checks the model's store, and then its equations, connections and charts. */
void model_verify(const Model *model);

#endif
