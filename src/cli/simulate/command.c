/* simulate/: the command `simulate`.
 *
 *   command.c   translates, opens the files, runs, and closes them
 *   inputs.h    --input
 *   display.h   what is shown of a run: its figure, the live view, and the line of progress.h
 *   summary.h   rows as a short table, for a terminal
 *   watch.c     --watch */
#include "cli/formats/csv.h"
#include "cli/formats/mat_rows.h"
#include "cli/messages.h"
#include "cli/request.h"
#include "cli/signals.h"
#include "cli/simulate/display.h"
#include "cli/simulate/inputs.h"
#include "cli/simulate/summary.h"
#include "cli/stats.h"

#include <unistd.h>

typedef struct {
    Rescue rescue;
    const Request *request;
    mm_reporter *reporter;
    const mm_model *model;
    const char *result_path; /* NULL for a summary instead */
    CsvRows rows;
    MatRows matrix; /* in their place, and on their output, for a .mat file */
    CsvEvents events;
    Summary summary;
    Display *display;
    const Inputs *inputs;
} Simulation;

static mm_run_options run_options(Simulation *simulation)
{
    mm_run_options settings = request_run_options(simulation->request, simulation->reporter);
    settings.rows = simulation->result_path ? &simulation->rows.sink : &simulation->summary.sink;
    if (output_has_extension(simulation->result_path, ".mat"))
        settings.rows = &simulation->matrix.sink;
    settings.events = simulation->request->events_path ? &simulation->events.sink : NULL;
    return settings;
}

static bool open_if_asked(const Simulation *simulation, Output *output, const char *path)
{
    return !path || output_open(output, path, simulation->model, simulation->reporter);
}

static bool open_outputs(Simulation *simulation, mm_run *run)
{
    Output *rows = &simulation->rows.output;
    Output *events = &simulation->events.output;
    if (!open_if_asked(simulation, events, simulation->request->events_path) ||
        !open_if_asked(simulation, rows, simulation->result_path))
        return false;
    if (output_is_same_file(rows, events))
        return complain(simulation->reporter, "give -o and --events a file each",
                        "the result and the events would both go to '%s'", events->path);
    if (output_has_extension(rows->path, ".mat"))
        mat_begin_rows(&simulation->matrix, rows, simulation->request->arena, run);
    else if (rows->file)
        csv_begin_rows(&simulation->rows, run);
    if (events->file)
        csv_begin_events(&simulation->events);
    return true;
}

/* A run that a sink stopped was not interrupted: either a write failed, or the reader of a pipe
 * had seen enough. */
static mm_status close_outputs(Simulation *simulation, mm_status status)
{
    Output *rows = &simulation->rows.output;
    Output *events = &simulation->events.output;
    if (status == MM_INTERRUPTED && (rows->error || events->error))
        status = MM_OK;
    mat_end_rows(&simulation->matrix);
    bool rows_written = output_close(rows, simulation->reporter);
    bool events_written = output_close(events, simulation->reporter);
    return rows_written && events_written ? status : MM_WRONG_REQUEST;
}

static void save_outputs(Rescue *rescue)
{
    Simulation *simulation = (Simulation *)rescue;
    mat_end_rows(&simulation->matrix);
    output_flush(&simulation->rows.output);
    output_flush(&simulation->events.output);
}

static mm_status run_model(Simulation *simulation)
{
    mm_run_options settings = run_options(simulation);
    display_intercept(simulation->display, &settings);
    mm_run *run;
    mm_status status = mm_run_new(simulation->model, &settings, &run);
    if (status != MM_OK)
        return status;

    inputs_give(simulation->inputs, run);
    signals_protect(run, &simulation->rescue);
    bool is_ready = display_prepare(simulation->display, simulation->model, run) &&
                    open_outputs(simulation, run);
    status = is_ready ? display_simulate(simulation->display) : MM_WRONG_REQUEST;
    signals_hold();
    status = close_outputs(simulation, status);
    signals_protect(NULL, NULL);
    signals_release();

    const Onlooker *onlooker = simulation->request->onlooker;
    if (!onlooker || !onlooker->wants_silence)
        summary_print(&simulation->summary, simulation->model, run);
    if (!display_finish(simulation->display))
        status = MM_WRONG_REQUEST;
    if (simulation->request->stats) {
        stats_print_model(simulation->model);
        stats_print_run(run);
    }
    mm_run_free(run);
    return status;
}

/* What can be refused without waiting for the translation. */
static mm_status check_request(const Request *request, mm_reporter *reporter)
{
    mm_status status = output_has_extension(request->result_path, ".mat")
                           ? MM_OK
                           : output_check_name(request->result_path, reporter);
    return status == MM_OK ? output_check_name(request->events_path, reporter) : status;
}

mm_status simulate_once(const Request *request, mm_reporter *reporter)
{
    Inputs inputs;
    mm_model *model = NULL;
    mm_status status = check_request(request, reporter);
    Display *display = status == MM_OK ? display_new(request, reporter) : NULL;
    if (status == MM_OK)
        status = display ? inputs_translate(&inputs, request, reporter, &model) : MM_WRONG_REQUEST;
    if (status != MM_OK)
        return status;

    bool has_reader =
        !isatty(STDOUT_FILENO) && !(request->onlooker && request->onlooker->keeps_rows);
    Simulation simulation = {
        .rescue = {save_outputs},
        .request = request,
        .reporter = reporter,
        .model = model,
        .result_path = request->result_path || !has_reader ? request->result_path : "-",
        .rows = csv_rows(),
        .matrix = mat_rows(),
        .events = csv_events(),
        .summary = summary_start(),
        .display = display,
        .inputs = &inputs,
    };
    status = run_model(&simulation);
    mm_model_free(model);
    return status;
}

mm_status simulate_command(const Request *request, mm_reporter *reporter)
{
    return request->watch ? simulate_on_changes(request) : simulate_once(request, reporter);
}
