/* units.h: warnings where the declared units of a flat model disagree.
 * Only what is certain is reported. A literal, a variable without a unit or with one that is not
 * understood, and the result of a function may be in any unit; so may a product with one of them.
 */
#ifndef MINIMO_DAE_UNITS_UNITS_H
#define MINIMO_DAE_UNITS_UNITS_H

#include "base/diag.h"
#include "ir/model.h"

/* At most one warning for each equation, statement or binding in the source. */
void units_check(const Model *model, Diags *diags);

#endif
