#include "cli/messages.h"
#include "cli/study/design.h"
#include "cli/study/overlay.h"
#include "cli/study/pool.h"
#include "results/csv_writer.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 8, /* reports */
    MOST_DRAWN = 200     /* runs */
};

typedef struct {
    Batch batch;
    Study study;
    Design design;
    Overlay overlay;
    size_t failures;
} Sweep;

typedef struct {
    Job job;
    const Setting *settings;
    Outcome outcome;
} Case;

static void run_case(const Batch *batch, Job *job)
{
    const Sweep *sweep = (const Sweep *)batch;
    Case *each = (Case *)job;
    each->settings = design_case(&sweep->design, job->arena, job->index);
    each->outcome = study_run(&sweep->study, job->arena, each->settings);
}

static void write_header(Study *study)
{
    Stream *output = &study->output;
    stream_begin(output);
    csv_write_text(output, "", "run");
    VEC_EACH (varied, study->varied)
        csv_write_text(output, ",", varied->name);
    VEC_EACH (report, study->reports.list)
        csv_write_text(output, ",", report->text);
    csv_write_text(output, ",", "status");
    csv_end_row_now(output);
}

static void write_row(Study *study, const Case *each)
{
    Stream *output = &study->output;
    csv_write_text(output, "", text_format(each->job.arena, "%zu", each->job.index + 1));
    for (uint32_t i = 0; i < study->varied.count; i++) {
        if (each->settings[i].text)
            csv_write_text(output, ",", each->settings[i].text);
        else
            csv_write_number(output, each->settings[i].number);
    }
    for (uint32_t i = 0; i < study->reports.list.count; i++)
        csv_write_number(output, each->outcome.reports[i]);
    csv_write_text(output, ",", each->outcome.failure ? each->outcome.failure : "ok");
    csv_end_row_now(output);
}

static const char *label_of(const Study *study, const Case *each)
{
    Text label = {.arena = each->job.arena};
    for (uint32_t i = 0; i < study->varied.count; i++) {
        const Setting *setting = &each->settings[i];
        text_addf(&label, "%s%s = ", i > 0 ? ", " : "", study->varied.items[i].name);
        if (setting->text)
            text_add(&label, setting->text);
        else
            text_addf(&label, "%g", setting->number);
    }
    return text_string(&label);
}

/* Of many runs, an even spread is drawn, and without a legend. */
static void draw(Sweep *sweep, const Case *each)
{
    size_t count = sweep->design.end - sweep->design.first;
    if ((each->job.index - sweep->design.first) * MOST_DRAWN % count < MOST_DRAWN)
        overlay_add_run(&sweep->overlay, &each->outcome,
                        count <= FIGURE_COLOURS ? label_of(&sweep->study, each) : NULL,
                        STROKE_LINE);
}

static bool deliver_case(Batch *batch, const Job *job)
{
    Sweep *sweep = (Sweep *)batch;
    const Case *each = (const Case *)job;
    write_row(&sweep->study, each);
    if (each->outcome.warning)
        advise(sweep->study.reporter, MM_WARNING, "run %zu: %s", job->index + 1,
               each->outcome.warning);
    sweep->failures += each->outcome.failure != NULL;
    if (sweep->overlay.picture)
        draw(sweep, each);
    return !sweep->study.output.error;
}

static bool report_finals(Study *study)
{
    ToolSignals signals;
    insist(study->request->arena, tool_main_signals(study->probe, MOST_BY_DEFAULT, &signals));
    VEC_EACH (signal, signals) {
        const char *text = text_format(study->request->arena, "final(%s)", signal->name);
        if (!study_add_report(study, text, "--report"))
            return false;
    }
    return true;
}

static mm_status run_all(Sweep *sweep)
{
    Study *study = &sweep->study;
    const Design *design = &sweep->design;
    write_header(study);
    pool_run(study->request->arena, &sweep->batch, design->first, design->end,
             (size_t)study->options->jobs.value);
    size_t count = design->end - design->first;
    if (sweep->failures > 0)
        complain(study->reporter, "the column 'status' says why", "%zu of %zu run%s failed",
                 sweep->failures, count, plural(count));
    if (sweep->overlay.picture && count > MOST_DRAWN)
        advise(study->reporter, MM_NOTE, "the figure shows %d of the %zu runs", MOST_DRAWN, count);
    if (!overlay_write(&sweep->overlay))
        return MM_WRONG_REQUEST;
    return sweep->failures > 0 ? MM_RUN_FAILED : MM_OK;
}

mm_status sweep_command(const Request *request, mm_reporter *reporter)
{
    Sweep sweep = {.batch = {sizeof(Case), run_case, deliver_case}};
    Study *study = &sweep.study;
    if (!study_start(study, request, reporter) ||
        !design_read(&sweep.design, (const SweepOptions *)request, reporter))
        return MM_WRONG_REQUEST;
    study->varied = sweep.design.varied;
    mm_status status = study_translate(study, design_case(&sweep.design, request->arena, 0));
    if (status != MM_OK)
        return status;
    if ((study->options->reports.count == 0 && !report_finals(study)) ||
        !overlay_start(&sweep.overlay, study) || !study_prepare(study))
        return MM_WRONG_REQUEST;
    return study_finish(study, run_all(&sweep));
}
