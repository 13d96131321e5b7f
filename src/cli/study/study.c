#include "cli/study/study.h"

#include "cli/messages.h"
#include "cli/study/variants.h"

#include <stdlib.h>
#include <string.h>

/* Frees a model or a run with an arena. */
typedef struct {
    Cleanup cleanup;
    mm_model *model;
    mm_run *run;
} Owner;

static void release(Cleanup *cleanup)
{
    mm_run_free(((Owner *)cleanup)->run);
    mm_model_free(((Owner *)cleanup)->model);
}

static Owner *owner_new(Arena *arena)
{
    Owner *owner = ARENA_NEW(arena, Owner);
    owner->cleanup.release = release;
    arena_on_free(arena, &owner->cleanup);
    return owner;
}

static bool check_output(const char *path, mm_reporter *reporter)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (dot && !strchr(dot, '/') && strcasecmp(dot, ".csv") != 0)
        return complain(reporter, "give it a name that ends in .csv",
                        "cannot write '%s': this table is CSV", path);
    return true;
}

bool study_add_report(Study *study, const char *text, const char *label)
{
    Call call = call_start(study->reports.arena, study->reporter);
    bool is_added = report_set_add(&study->reports, text, label, &call.diags);
    call_report(&call);
    return is_added;
}

bool study_start(Study *study, const Request *request, mm_reporter *reporter)
{
    const StudyOptions *options = (const StudyOptions *)request;
    *study = (Study){.request = request,
                     .options = options,
                     .reporter = reporter,
                     .translation = request_source(request, reporter),
                     .settings = request_run_options(request, reporter),
                     .variants = variants_new(request->arena),
                     .reports.arena = request->arena};
    bool is_sound = check_output(options->output.result_path, reporter);
    for (size_t i = 0; i < options->reports.count; i++)
        is_sound &= study_add_report(study, options->reports.items[i], "--report");
    return is_sound;
}

static bool list_settable(Study *study)
{
    const char **names = ARENA_ARRAY(study->request->arena, const char *, study->varied.count + 1);
    study->translation.options.settable = names;
    for (uint32_t i = 0; i < study->varied.count; i++) {
        names[i] = study->varied.items[i].name;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (strcmp(names[earlier], names[i]) == 0)
                return complain(study->reporter, NULL, "'%s' is given values twice", names[i]);
    }
    return true;
}

/* A name that cannot be modified at all is the request's fault, and is reported now. Whatever else
 * is wrong with the first case is left for its row. */
static mm_status translate_first(const Study *study, const Setting *first, const mm_model **model)
{
    Arena *arena = study->request->arena;
    ToolSource variant = study_variant(study, arena, first, false);
    if (variants_borrow(study->variants, arena, &variant, model) == MM_WRONG_REQUEST) {
        variant.options.reporter = study->reporter;
        return variants_borrow(study->variants, arena, &variant, model);
    }
    *model = *model ? *model : study->model;
    return MM_OK;
}

mm_status study_translate(Study *study, const Setting *first)
{
    if (!list_settable(study))
        return MM_WRONG_REQUEST;
    Arena *arena = study->request->arena;
    Owner *owner = owner_new(arena);
    mm_status status = tool_model_new(&study->translation, &owner->model);
    if (status != MM_OK)
        return status;

    const mm_model *probed = study->model = owner->model;
    bool has_variants = false;
    VEC_EACH (varied, study->varied) {
        varied->needs_translation |= !mm_model_can_set(study->model, varied->name);
        has_variants |= varied->needs_translation;
    }
    if (has_variants)
        status = translate_first(study, first, &probed);
    if (status != MM_OK)
        return status;
    owner = owner_new(arena);
    status = mm_run_new(probed, &study->settings, &owner->run);
    study->probe = owner->run;
    return status;
}

static bool check_signal(const Study *study, const char *name)
{
    ToolSignals found;
    if (tool_find_signals(study->probe, name, study->reporter, &found) != MM_OK)
        return false;
    return found.count == 1 || complain(study->reporter, "name one of its elements",
                                        "'%s' is an array, and a report needs a scalar", name);
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

bool study_prepare(Study *study)
{
    const Request *request = study->request;
    ReportSet *reports = &study->reports;
    const char **columns = ARENA_ARRAY(request->arena, const char *, reports->signals.count + 1);
    bool is_sound = true;
    for (uint32_t i = 0; i < reports->signals.count; i++) {
        columns[i] = reports->signals.items[i];
        is_sound &= check_signal(study, columns[i]);
    }
    study->settings.columns = columns;
    if (reports->times.count > 1)
        qsort(reports->times.items, reports->times.count, sizeof(double), compare_numbers);
    return is_sound &&
           output_open(&study->output,
                       study->options->output.result_path ? study->options->output.result_path
                                                          : "-",
                       study->model, study->reporter);
}

mm_status study_finish(Study *study, mm_status status)
{
    return output_close(&study->output, study->reporter) ? status : MM_WRONG_REQUEST;
}
