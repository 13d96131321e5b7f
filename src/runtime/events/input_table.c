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

static void pass_rows(InputCursor *cursor, double time)
{
    while (input_table_next_time(cursor) <= time)
        cursor->rows_passed++;
}

/* Gives a column's cells in the rows before and after the cursor. Outside the table both rows are
 * the same, so any two different times will do. */
static void cells_around(const InputCursor *cursor, size_t column, double cells[2])
{
    size_t passed = cursor->rows_passed;
    const double *earlier = row_at(cursor, passed - (passed > 0));
    const double *later = row_at(cursor, passed - (passed == cursor->table.rows));
    bool is_arbitrary = earlier == later && column == 0;
    cells[0] = is_arbitrary ? 0 : earlier[column];
    cells[1] = is_arbitrary ? 1 : later[column];
}

void input_table_seek(InputCursor *cursor, Equations *eq)
{
    size_t column = 0;
    pass_rows(cursor, eq->time);
    VEC_EACH (input, eq->executable->model->supplied) {
        if (input->kind != SUPPLIED_COLUMN || cursor->table.rows == 0)
            continue;
        double cells[2];
        cells_around(cursor, column++, cells);
        eq->values[input->value] = cells[0];
        eq->values[input->next_value] = cells[1];
    }
}

bool input_table_differs(InputCursor *cursor, const Equations *eq)
{
    size_t column = 0;
    pass_rows(cursor, eq->time);
    VEC_EACH (input, eq->executable->model->supplied) {
        if (input->kind != SUPPLIED_COLUMN || cursor->table.rows == 0)
            continue;
        double cells[2];
        cells_around(cursor, column++, cells);
        if (eq->values[input->value] != cells[0] || eq->values[input->next_value] != cells[1])
            return true;
    }
    return false;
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
