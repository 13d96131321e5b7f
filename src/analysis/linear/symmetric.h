/* symmetric.h: recognises a matrix that a scaling of the states makes symmetric, as that of a
 * network of resistors and capacitors, or of heat conduction. */
#ifndef MINIMO_ANALYSIS_LINEAR_SYMMETRIC_H
#define MINIMO_ANALYSIS_LINEAR_SYMMETRIC_H

#include "analysis/linear/state_space.h"

/* Finds S = D A D^-1 with a diagonal D, such that S is symmetric. Row i of `band` gets the entries
 * S_ii, S_i,i+1 and so on, which is LAPACK's storage for a lower band. Is false if there is none.
 */
bool symmetric_band_of(Arena *arena, MatrixView a, MatrixView *band);

#endif
