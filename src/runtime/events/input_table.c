/* The model interpolates between two rows that it reads from parameters. This keeps those rows
 * up to date. */
#include "runtime/events/input_table.h"

static const double *row_at(const InputCursor *cursor, size_t row)
{
    return cursor->table.cells + row * cursor->table.columns;
}

double input_table_next_time(const InputCursor *cursor)
{
    return cursor->rows_passed < cursor->table.rows ? *row_at(cursor, cursor->rows_passed)
                                                    : INFINITY;
}

/* Outside the table both rows are the same, so any two different times will do. */
void input_table_seek(InputCursor *cursor, Equations *eq)
{
    if (cursor->table.rows == 0)
        return;
    while (input_table_next_time(cursor) <= eq->time)
        cursor->rows_passed++;
    size_t passed = cursor->rows_passed;
    const double *earlier = row_at(cursor, passed - (passed > 0));
    const double *later = row_at(cursor, passed - (passed == cursor->table.rows));
    bool is_outside = earlier == later;
    VEC_EACH (column, eq->executable->model->supplied) {
        if (column->kind != SUPPLIED_COLUMN)
            continue;
        bool is_arbitrary = is_outside && column->target == SLOT_TIME;
        eq->values[column->value] = is_arbitrary ? 0 : *earlier;
        eq->values[column->next_value] = is_arbitrary ? 1 : *later;
        earlier++;
        later++;
    }
}

bool input_table_tick(InputCursor *cursor, Equations *eq)
{
    if (input_table_next_time(cursor) > eq->time)
        return false;
    input_table_seek(cursor, eq);
    VEC_EACH (input, eq->executable->model->supplied) {
        if (input->kind != SUPPLIED_COLUMN || input->target == SLOT_TIME ||
            eq->before_event[input->target] == eq->values[input->value])
            continue;
        arena_reset(eq->scratch);
        equations_log(eq, "input", ir_slot_name(eq->scratch, eq->mode->plan->ir, input->target),
                      text_format(eq->scratch, "jumps to %g", eq->values[input->value]));
    }
    return true;
}
