/* The command `sweep`, which writes a row for each case as soon as that is ready. */
#include "cli/messages.h"
#include "cli/study/cases.h"
#include "cli/study/overlay.h"
#include "results/csv_writer.h"

#include <stdio.h>

enum {
    MOST_DRAWN = 200 /* more runs would only blacken a figure */
};

typedef struct {
    mm_case_sink sink;
    StudyCommand *command;
    CaseLabels labels;
    Overlay overlay;
    size_t first, end; /* the cases of this shard */
    size_t failures;
    mm_status drawing_status;
} SweepCommand;

static void write_header(Stream *output, const mm_study *study, CaseLabels labels)
{
    stream_begin(output);
    csv_write_text(output, "", "run");
    VEC_EACH (label, labels)
        csv_write_text(output, ",", label->name);
    VEC_EACH (name, study->factors)
        csv_write_text(output, ",", *name);
    VEC_EACH (text, study->reports)
        csv_write_text(output, ",", *text);
    csv_write_text(output, ",", "status");
    csv_end_row_now(output);
}

/* The row of the file changes more slowly than all else. */
static const char *word_of(const CaseLabel *label, const mm_study *study, const mm_case *result)
{
    return label->words.items[result->index / (study->case_count / label->words.count)];
}

static void write_row(Stream *output, const mm_study *study, CaseLabels labels,
                      const mm_case *result)
{
    char number[NUMBER_TEXT_SIZE];
    snprintf(number, sizeof number, "%zu", result->index + 1);
    csv_write_text(output, "", number);
    VEC_EACH (label, labels)
        csv_write_text(output, ",", word_of(label, study, result));
    for (size_t i = 0; i < study->factors.count; i++) {
        if (result->texts[i])
            csv_write_text(output, ",", result->texts[i]);
        else
            csv_write_number(output, result->values[i]);
    }
    for (size_t i = 0; i < study->reports.count; i++)
        csv_write_number(output, result->reports[i]);
    csv_write_text(output, ",", result->failure ? result->failure : "ok");
    csv_end_row_now(output);
}

static const char *legend_of(Arena *arena, const SweepCommand *sweep, const mm_case *result)
{
    const mm_study *study = sweep->command->study;
    Text label = {.arena = arena};
    VEC_EACH (column, sweep->labels)
        text_addf(&label, "%s: ", word_of(column, study, result));
    for (size_t i = 0; i < study->factors.count; i++) {
        text_addf(&label, "%s%s = ", i > 0 ? ", " : "", study->factors.items[i]);
        if (result->texts[i])
            text_add(&label, result->texts[i]);
        else
            text_addf(&label, "%g", result->values[i]);
    }
    return text_string(&label);
}

/* The sink runs on any thread, so whatever takes memory in it needs a landing of its own. */
typedef struct {
    Call call;
    SweepCommand *sweep;
    const mm_case *result;
} CaseDrawing;

/* If there are many runs, an even spread of them is drawn, without a legend. */
static void draw_case(Call *call)
{
    SweepCommand *sweep = ((CaseDrawing *)call)->sweep;
    const mm_case *result = ((CaseDrawing *)call)->result;
    size_t count = sweep->end - sweep->first;
    if ((result->index - sweep->first) * MOST_DRAWN % count >= MOST_DRAWN)
        return;
    const char *label = count <= FIGURE_COLOURS ? legend_of(call->arena, sweep, result) : NULL;
    overlay_add_run(&sweep->overlay, result, label, STROKE_LINE);
}

static bool take_case(mm_case_sink *self, const mm_case *result)
{
    SweepCommand *sweep = (SweepCommand *)self;
    StudyCommand *command = sweep->command;
    write_row(&command->output, command->study, sweep->labels, result);
    if (result->warning)
        advise(command->reporter, MM_WARNING, "run %zu: %s", result->index + 1, result->warning);
    sweep->failures += result->failure != NULL;
    if (sweep->overlay.file) {
        CaseDrawing drawing = {call_start(command->arena, command->reporter), sweep, result};
        sweep->drawing_status = call_make(&drawing.call, draw_case);
    }
    return !command->output.error && sweep->drawing_status == MM_OK;
}

static mm_status run_cases(SweepCommand *sweep)
{
    StudyCommand *command = sweep->command;
    write_header(&command->output, command->study, sweep->labels);
    mm_status status = mm_study_sweep(command->study, sweep->first, sweep->end, &sweep->sink);
    if (status == MM_INTERRUPTED) /* a write that has failed is reported when the file is closed */
        status = sweep->drawing_status;
    if (status != MM_OK)
        return status;
    size_t count = sweep->end - sweep->first;
    if (sweep->failures > 0)
        complain(command->reporter, "the column 'status' says why", "%zu of %zu run%s failed",
                 sweep->failures, count, plural(count));
    if (sweep->overlay.file && count > MOST_DRAWN)
        advise(command->reporter, MM_NOTE, "the figure shows %d of the %zu runs", MOST_DRAWN,
               count);
    if (!overlay_write(&sweep->overlay))
        return MM_WRONG_REQUEST;
    return sweep->failures > 0 ? MM_RUN_FAILED : MM_OK;
}

/* A shard is a block of neighbouring cases, so the shards' rows only need to be put end to end. The
 * first shards have one case more if the cases do not divide evenly. */
static size_t first_case_of(size_t shard, size_t shards, size_t cases)
{
    size_t longer = cases % shards;
    return shard * (cases / shards) + (shard < longer ? shard : longer);
}

mm_status sweep_command(const Request *request, mm_reporter *reporter)
{
    const SweepOptions *options = (const SweepOptions *)request;
    StudyCommand *command = study_command_new(&options->study, options->study.input_path, reporter);
    mm_study_options wanted = {.size = sizeof wanted};
    Shard shard;
    CasesFile file = {0};
    if (!command || (options->cases_path && !cases_open(&file, command, options->cases_path)) ||
        !design_read_sweep(options, file.factors, &wanted, reporter) ||
        !design_read_shard(options, &shard, reporter))
        return MM_WRONG_REQUEST;
    mm_status status = cases_read(&file, command, &wanted);
    if (status == MM_OK)
        status = study_command_translate(command, wanted);
    if (status != MM_OK)
        return status;
    cases_check_labels(&file, command);
    size_t cases = command->study->case_count;
    SweepCommand sweep = {{take_case},
                          command,
                          file.labels,
                          .first = first_case_of(shard.index, shard.count, cases),
                          .end = first_case_of(shard.index + 1, shard.count, cases)};
    if (!overlay_start(&sweep.overlay, command, (mm_traces){0}) ||
        !study_command_open_output(command))
        return MM_WRONG_REQUEST;
    return study_command_finish(command, run_cases(&sweep));
}
