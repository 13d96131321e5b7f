/* settable.h: a value that each run may be given from outside: of a parameter, of a top-level
 * input, or a start value. The model reads it as `if is_given then value else <as declared>`, so
 * those that nobody asks for cost nothing. */
#ifndef MINIMO_IR_SETTABLE_H
#define MINIMO_IR_SETTABLE_H

#include "ir/ir.h"

typedef struct {
    VarId variable;
    bool is_start;
    VarId value, is_given; /* parameters in its shape, which no equation or binding computes */
    const char *obstacle;  /* instead of those: why it cannot be set, as a clause */
} Settable;

/* Whether `name` means it or one of its elements: `k`, `k[2]`, `x.start`, `x[1,2].start`. */
bool settable_is_named(const Variable *variable, bool is_start, const char *name);

/* The place of the one scalar that such a name means, from 0; else NO_INDEX. */
uint32_t settable_element(const Variable *variable, const char *name);

#endif
