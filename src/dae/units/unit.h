/* unit.h: units of measure, each a scale factor times powers of the SI base units
 * (specification, chapter 19). An angle is a plain number. The offset of a temperature scale is
 * ignored, so degC agrees with K. */
#ifndef MINIMO_DAE_UNITS_UNIT_H
#define MINIMO_DAE_UNITS_UNIT_H

#include "base/arena.h"

#include <stdbool.h>

enum {
    UNIT_BASE_COUNT = 7
};

typedef struct {
    double scale;
    float powers[UNIT_BASE_COUNT]; /* of kg, m, s, A, K, mol and cd */
} Unit;

/* Returns false if the text does not follow the grammar, or has a symbol that is not known. */
bool unit_parse(const char *text, Unit *unit);

/* Returns a * b^exponent. */
Unit unit_times(Unit a, Unit b, double exponent);
Unit unit_power(Unit unit, double exponent);
bool units_agree(Unit a, Unit b);

/* Returns the unit's SI name if it has one, and else writes it in base units. */
const char *unit_to_text(Arena *arena, Unit unit);

#endif
