#include "runtime/events/inputs.h"

static const Tabling *tabling_of(const Run *run)
{
    return &run->executable->model->tabling;
}

static const double *row_at(const Run *run, size_t row)
{
    return run->table.cells + row * (tabling_of(run)->inputs.count + 1);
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
    const Tabling *tabling = tabling_of(run);
    run->values[tabling->earlier] = earlier == later ? 0 : *earlier;
    run->values[tabling->later] = earlier == later ? 1 : *later;
    VEC_EACH (input, tabling->inputs) {
        run->values[input->earlier] = *++earlier;
        run->values[input->later] = *++later;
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
    VEC_EACH (input, tabling_of(run)->inputs) {
        if (run->before[input->slot] == run->values[input->earlier])
            continue;
        arena_reset(run->scratch);
        run_log(run, "input", ir_slot_name(run->scratch, run->stage->plan->ir, input->slot),
                text_format(run->scratch, "jumps to %g", run->values[input->earlier]));
    }
    return true;
}
