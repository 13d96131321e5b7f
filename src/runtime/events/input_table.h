/* input_table.h: inputs that follow a table. Each of its rows is a time event, so the solver steps
 * over none. The first row also holds before its time, and the last row after its time. */
#ifndef MINIMO_RUNTIME_EVENTS_INPUT_TABLE_H
#define MINIMO_RUNTIME_EVENTS_INPUT_TABLE_H

#include "runtime/equations/equations.h"

typedef struct {
    InputTable table; /* has no rows in a model without such inputs */
    size_t rows_passed;
} InputCursor;

/* Moves to the equations' time, and gives them the rows on either side of it. */
void input_table_seek(InputCursor *cursor, Equations *eq);

/* Does that at an event if a row is due, logs the jumps, and tells whether one was due. */
bool input_table_tick(InputCursor *cursor, Equations *eq);

/* Moves to the equations' time, and tells whether they hold other rows than this table has there.
 */
bool input_table_differs(InputCursor *cursor, const Equations *eq);

/* The time of the next row; infinite after the last. */
double input_table_next_time(const InputCursor *cursor);

#endif
