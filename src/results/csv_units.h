/* csv_units.h: converts the columns of a table from the units in its header. */
#ifndef MINIMO_RESULTS_CSV_UNITS_H
#define MINIMO_RESULTS_CSV_UNITS_H

#include "results/csv_table.h"

/* Makes csv_table_number give a column in `unit`, which is written as in Modelica. Nothing is
 * converted if either unit is missing. Returns false, after an error, if a unit is not known or the
 * two measure different things. */
bool csv_table_convert(CsvTable *table, Arena *arena, uint32_t column, const char *unit,
                       Diags *diags);

#endif
