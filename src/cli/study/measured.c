#include "cli/study/measured.h"

#include "cli/messages.h"
#include "results/csv_table.h"

#include <math.h>
#include <string.h>

static bool names_variable(const Study *study, const CsvTable *table, const CsvColumn *column)
{
    ToolSignals found;
    insist(study->request->arena, tool_find_signals(study->probe, column->name, NULL, &found));
    if (found.count != 1) {
        advise(study->reporter, MM_WARNING,
               "the column '%s' of '%s' names no variable of the model, so it is left out",
               column->name, table->path);
        return false;
    }
    const char *unit = found.items[0].unit;
    if (unit && column->unit && strcmp(unit, column->unit) != 0)
        advise(study->reporter, MM_WARNING,
               "the column '%s' is in %s and the variable in %s, but nothing is converted",
               column->name, column->unit, unit);
    return true;
}

/* The columns of the table, one for each of the signals. */
static IndexList match_columns(Measured *measured, Study *study, const CsvTable *table)
{
    Arena *arena = study->request->arena;
    IndexList matched = {0};
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const CsvColumn *column = &table->columns.items[i];
        if (i == table->time || !*column->name || !names_variable(study, table, column))
            continue;
        VEC_PUSH(arena, matched, i);
        VEC_PUSH(arena, measured->signals,
                 (Measurement){.column = report_set_column(&study->reports, column->name)});
    }
    return matched;
}

static bool check_time(const Study *study, CsvTable *table, double time)
{
    ToolSpan span = tool_run_span(study->probe);
    if (isnan(time))
        return !table->has_failed &&
               csv_table_refuse(table, NULL, "this row has values, but no time");
    if (time < span.start)
        return csv_table_refuse(table, "start sooner, with --tstart",
                                "the time %g is before the run's start at %g", time, span.start);
    return !study->options->run.stop_time.given || time <= span.stop ||
           csv_table_refuse(table, "without --tstop, the run ends with the data",
                            "the time %g is after the run's end at %g", time, span.stop);
}

static void read_row(Measured *measured, Study *study, CsvTable *table, IndexList matched)
{
    Arena *arena = study->request->arena;
    for (uint32_t i = 0; i < matched.count; i++) {
        double value = csv_table_number(table, matched.items[i]);
        if (isnan(value))
            continue;
        double time = csv_table_number(table, table->time);
        if (!check_time(study, table, time))
            return;
        VEC_PUSH(arena, measured->signals.items[i].times, time);
        VEC_PUSH(arena, measured->signals.items[i].values, value);
        VEC_PUSH(arena, study->reports.times, time);
        measured->last_time = fmax(measured->last_time, time);
        measured->count++;
    }
}

static bool read_rows(Measured *measured, Study *study, CsvTable *table)
{
    const CsvColumn *time = &table->columns.items[table->time];
    if (time->unit && strcmp(time->unit, "s") != 0)
        advise(study->reporter, MM_WARNING, "the column '%s' is in %s, but is read as seconds",
               time->name, time->unit);
    IndexList matched = match_columns(measured, study, table);
    if (matched.count == 0)
        return complain(study->reporter,
                        "it needs a column 'time', and others named like variables",
                        "'%s' holds no measurement of the model's variables", table->path);
    do
        read_row(measured, study, table, matched);
    while (csv_table_next(table));
    return !table->has_failed;
}

bool measured_read(Measured *measured, Study *study, const char *path)
{
    *measured = (Measured){.last_time = -INFINITY};
    Call call = call_start(study->request->arena, study->reporter);
    CsvTable *table = csv_table_open(call.arena, path, &call.diags);
    bool is_read = table && read_rows(measured, study, table);
    call_report(&call);
    return is_read;
}

void measured_residuals(const Measured *measured, const Outcome *outcome, double *residuals)
{
    VEC_EACH (signal, measured->signals) {
        Waveform simulated = outcome_signal(outcome, signal->column);
        for (uint32_t i = 0; i < signal->times.count; i++)
            *residuals++ = waveform_at(simulated, signal->times.items[i]) - signal->values.items[i];
    }
}
