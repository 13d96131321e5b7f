#include "runtime/events/inputs.h"

static const double *row_at(const Run *run, size_t row)
{
    return run->table.cells + row * run->table.columns;
}

void run_set_table(Run *run, InputTable table)
{
    run->table = table;
}

double inputs_next_time(const Run *run)
{
    return run->rows_passed < run->table.rows ? *row_at(run, run->rows_passed) : INFINITY;
}

/* Outside the table both rows are the same, and any two times will do. */
static void pass_rows(Run *run)
{
    while (inputs_next_time(run) <= run->time)
        run->rows_passed++;
    size_t passed = run->rows_passed;
    const double *earlier = row_at(run, passed - (passed > 0));
    const double *later = row_at(run, passed - (passed == run->table.rows));
    bool is_outside = earlier == later;
    VEC_EACH (column, run->executable->model->supplied) {
        if (column->kind != SUPPLIED_COLUMN)
            continue;
        bool is_arbitrary = is_outside && column->target == SLOT_TIME;
        run->values[column->value] = is_arbitrary ? 0 : *earlier;
        run->values[column->next_value] = is_arbitrary ? 1 : *later;
        earlier++;
        later++;
    }
}

void inputs_start(Run *run)
{
    if (run->table.rows > 0)
        pass_rows(run);
}

bool inputs_tick(Run *run)
{
    if (inputs_next_time(run) > run->time)
        return false;
    pass_rows(run);
    VEC_EACH (input, run->executable->model->supplied) {
        if (input->kind != SUPPLIED_COLUMN || input->target == SLOT_TIME ||
            run->before[input->target] == run->values[input->value])
            continue;
        arena_reset(run->scratch);
        run_log(run, "input", ir_slot_name(run->scratch, run->stage->plan->ir, input->target),
                text_format(run->scratch, "jumps to %g", run->values[input->value]));
    }
    return true;
}
