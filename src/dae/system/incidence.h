/* incidence.h: finds the slots that an equation reads at one point of its domain. They are one
 * row of the incidence matrix. */
#ifndef MINIMO_DAE_SYSTEM_INCIDENCE_H
#define MINIMO_DAE_SYSTEM_INCIDENCE_H

#include "dae/system/system.h"

typedef struct IncidenceScanner IncidenceScanner;

IncidenceScanner *incidence_scanner_new(EquationSystem *system, const Map *open_parameters);

/* Appends one edge for each slot to the system's edges. The first edge of a definition is its
 * target. */
void incidence_scan(IncidenceScanner *scanner, const Equation *equation, uint32_t point);

#endif
