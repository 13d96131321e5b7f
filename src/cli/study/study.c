/* What `sweep`, `fit` and `optimize` share: their common options, and their table of results. */
#include "cli/study/study.h"

#include "cli/messages.h"
#include "results/csv_writer.h"

#include <string.h>

static void release(Cleanup *cleanup)
{
    StudyCommand *command = (StudyCommand *)cleanup;
    mm_optimum_free(command->optimum);
    mm_run_free(command->probe);
    mm_study_free(command->study);
    mm_model_free(command->outline);
}

static bool check_files(const OutputOptions *output, mm_reporter *reporter)
{
    const char *dot = output->result_path ? strrchr(output->result_path, '.') : NULL;
    if (dot && !strchr(dot, '/') && strcasecmp(dot, ".csv") != 0)
        return complain(reporter, "give it a name that ends in .csv",
                        "cannot write '%s': this table is CSV", output->result_path);
    return output->plot_path || output->signals.count == 0 ||
           complain(reporter, "add --plot FILE.png", "--y chooses what a figure shows");
}

StudyCommand *study_command_new(const StudyOptions *options, const char *input_path,
                                mm_reporter *reporter)
{
    if (!check_files(&options->output, reporter))
        return NULL;
    Arena *arena = options->request.arena;
    StudyCommand *command = ARENA_NEW(arena, StudyCommand);
    *command = (StudyCommand){{.release = release}, arena, options, .reporter = reporter};
    arena_on_free(arena, &command->cleanup);
    return inputs_open(&command->inputs, &options->request, input_path, reporter) ? command : NULL;
}

static mm_status make_probe(StudyCommand *command, const mm_model *model)
{
    mm_run_options simulation = request_run_options(&command->options->request, command->reporter);
    simulation.columns = (const char *[]){NULL};
    mm_run_free(command->probe);
    return mm_run_new(model, &simulation, &command->probe);
}

/* The study gives the warnings of the translation, so the outline passes on only what is fatal. */
typedef struct {
    mm_reporter reporter;
    mm_reporter *next;
    bool has_failed;
} ErrorFilter;

static void pass_errors(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    ErrorFilter *filter = (ErrorFilter *)self;
    filter->has_failed |= diagnostic->severity == MM_ERROR;
    if (filter->has_failed)
        filter->next->report(filter->next, diagnostic);
}

mm_status study_command_outline(StudyCommand *command, const mm_study_options *wanted)
{
    if (command->outline)
        return MM_OK;
    const char **names = ARENA_ARRAY(command->arena, const char *, wanted->factor_count + 1);
    for (size_t i = 0; i < wanted->factor_count; i++)
        names[i] = wanted->factors[i].name;
    ErrorFilter filter = {{pass_errors}, command->reporter, false};
    mm_model_options source = request_source(&command->options->request, &filter.reporter);
    source.settable = names;
    source.tabled_inputs = command->inputs.names;
    mm_status status = mm_model_new(&source, &command->outline);
    return status == MM_OK ? make_probe(command, command->outline) : status;
}

static mm_status read_inputs(StudyCommand *command, const mm_study_options *wanted)
{
    Inputs *inputs = &command->inputs;
    mm_status status = MM_OK;
    if (command->options->input_path &&
        (status = study_command_outline(command, wanted)) == MM_OK &&
        !inputs_read(inputs, command->outline))
        return MM_WRONG_REQUEST;
    VEC_EACH (input, inputs->driven)
        for (size_t i = 0; i < wanted->factor_count; i++)
            if (strcmp(wanted->factors[i].name, input->name) == 0) {
                complain(command->reporter, "leave out one of them",
                         "the input '%s' is varied, but '%s' drives it", input->name,
                         inputs->table->path);
                return MM_WRONG_REQUEST;
            }
    return status;
}

mm_status study_command_translate(StudyCommand *command, mm_study_options wanted)
{
    mm_status status = read_inputs(command, &wanted);
    if (status != MM_OK)
        return status;
    const StudyOptions *options = command->options;
    mm_model_options source = request_source(&options->request, NULL);
    mm_run_options simulation = request_run_options(&options->request, NULL);
    simulation.columns = options->output.signals.items;
    wanted.model = &source;
    wanted.run = &simulation;
    wanted.reporter = command->reporter;
    wanted.reports = options->reports.items;
    wanted.sparse_traces = !options->output.plot_path;
    wanted.threads = (size_t)options->jobs.value;
    wanted.input_table = inputs_table(&command->inputs);
    source.tabled_inputs = wanted.input_table ? wanted.input_table->names : NULL;
    status = mm_study_new(&wanted, &command->study);
    if (status != MM_OK)
        return status;
    if (options->input_path)
        inputs_check_span(&command->inputs, command->study->experiment);
    return make_probe(command, command->study->model);
}

bool study_command_open_output(StudyCommand *command)
{
    const char *path = command->options->output.result_path;
    return output_open(&command->output, path ? path : "-", command->study->model,
                       command->reporter);
}

void study_command_write_row(StudyCommand *command, const char *name, double value, double other)
{
    Stream *output = &command->output;
    csv_write_text(output, "", name);
    csv_write_number(output, value);
    csv_write_number(output, other);
    csv_end_row_now(output);
}

void study_command_write_unknowns(StudyCommand *command, const char *heading, const double *others)
{
    Stream *output = &command->output;
    stream_begin(output);
    csv_write_text(output, "", "name");
    csv_write_text(output, ",", "value");
    csv_write_text(output, ",", heading);
    csv_end_row_now(output);
    mm_names names = command->study->factors;
    for (size_t i = 0; i < names.count; i++)
        study_command_write_row(command, names.items[i], command->optimum->best->values[i],
                                others[i]);
}

mm_status study_command_finish(StudyCommand *command, mm_status status)
{
    return output_close(&command->output, command->reporter) ? status : MM_WRONG_REQUEST;
}
