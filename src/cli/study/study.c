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

StudyCommand *study_command_new(const StudyOptions *options, mm_reporter *reporter)
{
    if (!check_files(&options->output, reporter))
        return NULL;
    Arena *arena = options->request.arena;
    StudyCommand *command = ARENA_NEW(arena, StudyCommand);
    *command = (StudyCommand){{.release = release}, arena, options, .reporter = reporter};
    arena_on_free(arena, &command->cleanup);
    return command;
}

mm_status study_command_translate(StudyCommand *command, mm_study_options wanted)
{
    const StudyOptions *options = command->options;
    mm_model_options source = request_source(&options->request, NULL);
    mm_run_options simulation = request_run_options(&options->request, NULL);
    simulation.columns = options->output.signals.items;
    wanted.model = &source;
    wanted.run = &simulation;
    wanted.reporter = command->reporter;
    wanted.reports = options->reports.items;
    wanted.threads = (size_t)options->jobs.value;
    mm_status status = mm_study_new(&wanted, &command->study);
    if (status != MM_OK)
        return status;
    simulation.columns = (const char *[]){NULL};
    insist(command->arena, mm_run_new(command->study->model, &simulation, &command->probe));
    return MM_OK;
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
