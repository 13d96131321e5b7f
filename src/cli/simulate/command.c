/* The command `simulate`: translates a model, runs it once, and writes and shows the result. */
#include "cli/inputs.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/simulate/display.h"
#include "cli/simulate/files.h"
#include "cli/simulate/simulate.h"
#include "cli/simulate/summary.h"
#include "cli/stats.h"

#include <unistd.h>

typedef struct {
    ExitSaver saver;
    const SimulateOptions *options;
    const RowObserver *observer; /* or NULL */
    mm_reporter *reporter;
    const mm_model *model;
    RunFiles files;
    Summary summary;
    Display *display;
    const Inputs *inputs;
} Simulation;

static mm_run_options run_options(Simulation *simulation)
{
    mm_run_options settings =
        request_run_options(&simulation->options->request, simulation->reporter);
    settings.columns = simulation->options->columns.items;
    settings.no_event_rows = simulation->options->no_event_rows;
    settings.profile = simulation->options->profile;
    RunFiles *files = &simulation->files;
    settings.rows = files->result_path ? &files->row_sink : &simulation->summary.sink;
    settings.only_columns = true;
    settings.events = files->events_path ? &files->event_sink : NULL;
    return settings;
}

/* A run that a sink has stopped was not interrupted: either a write failed, or the reader of a pipe
 * had seen enough. */
static mm_status close_files(Simulation *simulation, mm_status status)
{
    if (status == MM_INTERRUPTED && run_files_have_failed(&simulation->files))
        status = MM_OK;
    return run_files_close(&simulation->files, simulation->reporter) ? status : MM_WRONG_REQUEST;
}

static void flush_files(ExitSaver *saver)
{
    run_files_flush(&((Simulation *)saver)->files);
}

static mm_status run_model(Simulation *simulation)
{
    mm_run_options settings = run_options(simulation);
    display_intercept(simulation->display, &settings);
    mm_run *run;
    mm_status status = mm_run_new(simulation->model, &settings, &run);
    if (status != MM_OK)
        return status;

    const mm_input_table *table = inputs_table(simulation->inputs);
    if (table) /* its cells were checked as they were read */
        insist(simulation->options->request.arena, mm_run_set_inputs(run, table));
    inputs_check_span(simulation->inputs, mm_run_experiment(run));
    signals_protect(run, &simulation->saver);
    bool is_ready = display_prepare(simulation->display, simulation->model, run) &&
                    run_files_open(&simulation->files, simulation->options->request.arena,
                                   simulation->model, run, simulation->reporter);
    status = is_ready ? display_simulate(simulation->display) : MM_WRONG_REQUEST;
    signals_hold();
    status = close_files(simulation, status);
    signals_protect(NULL, NULL);
    signals_release();

    const RowObserver *observer = simulation->observer;
    if (!observer || !observer->wants_silence)
        summary_print(&simulation->summary, simulation->model, run);
    if (!display_finish(simulation->display))
        status = MM_WRONG_REQUEST;
    if (simulation->options->stats) {
        stats_print_model(simulation->model);
        stats_print_run(run);
    }
    if (simulation->options->profile)
        stats_print_profile(run);
    mm_run_free(run);
    return status;
}

/* These mistakes can be reported without waiting for the translation. */
static mm_status check_file_names(const SimulateOptions *options, mm_reporter *reporter)
{
    bool are_names_right = (path_has_extension(options->output.result_path, ".mat") ||
                            output_check_csv_name(options->output.result_path, reporter)) &&
                           output_check_csv_name(options->events_path, reporter);
    return are_names_right ? MM_OK : MM_WRONG_REQUEST;
}

/* On failure, *model is NULL. */
static mm_status translate(Inputs *inputs, const SimulateOptions *options, mm_reporter *reporter,
                           mm_model **model)
{
    if (!inputs_open(inputs, &options->request, options->input_path, reporter))
        return MM_WRONG_REQUEST;
    mm_model_options source = request_source(&options->request, reporter);
    source.tabled_inputs = inputs->names;
    mm_status status = mm_model_new(&source, model);
    if (status != MM_OK || inputs_read(inputs, *model))
        return status;
    mm_model_free(*model);
    *model = NULL;
    return MM_WRONG_REQUEST;
}

mm_status simulate_once(const SimulateOptions *options, RowObserver *observer,
                        mm_reporter *reporter)
{
    Inputs inputs;
    mm_model *model = NULL;
    mm_status status = check_file_names(options, reporter);
    Display *display = status == MM_OK ? display_new(options, observer, reporter) : NULL;
    if (status == MM_OK)
        status = display ? translate(&inputs, options, reporter, &model) : MM_WRONG_REQUEST;
    if (status != MM_OK)
        return status;

    bool has_reader = !isatty(STDOUT_FILENO) && !(observer && observer->keeps_rows);
    Simulation simulation = {
        .saver = {flush_files},
        .options = options,
        .observer = observer,
        .reporter = reporter,
        .model = model,
        .files = run_files_start(
            options->output.result_path || !has_reader ? options->output.result_path : "-",
            options->events_path),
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
    const SimulateOptions *options = (const SimulateOptions *)request;
    return options->watch ? simulate_on_changes(options) : simulate_once(options, NULL, reporter);
}
