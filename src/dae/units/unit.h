/* unit.h: units of measure, as multiples of powers of the SI base units (specification, chapter
 * 19). An angle is a number, and a temperature's zero is ignored: degC agrees with K. */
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

/* False for a text outside the grammar, or with a symbol that is not known. */
bool unit_parse(const char *text, Unit *unit);

/* a * b^exponent */
Unit unit_times(Unit a, Unit b, double exponent);
Unit unit_power(Unit unit, double exponent);
bool unit_agrees(Unit a, Unit b);

/* By its SI name if it has one, else in base units. */
const char *unit_spell(Arena *arena, Unit unit);

#endif
