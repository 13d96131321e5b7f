/* incidence.h: the slots that an equation reads at one point of its domain.
 * Subscripts and conditions that depend only on iterators are evaluated, so that `x[i - 1]` in a
 * branch that row 1 does not take is no edge. Any other subscript reads the whole dimension. */
#ifndef MINIMO_DAE_SYSTEM_INCIDENCE_H
#define MINIMO_DAE_SYSTEM_INCIDENCE_H

#include "dae/system/system.h"

typedef struct Scanner Scanner;

Scanner *scanner_new(System *system, const Map *open_parameters);

/* Appends one edge for each slot to the system's edges. For a definition, the first is its target.
 */
void scanner_read(Scanner *scanner, const Equation *equation, uint32_t point);

#endif
