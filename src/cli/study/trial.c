/* One run of a study. */
#include "cli/study/study.h"
#include "cli/study/variants.h"

#include <math.h>
#include <string.h>

/* Below this, a double holds every whole number. */
static const double WHOLE_LIMIT = 1e15;

typedef struct {
    mm_row_sink rows;
    mm_reporter reporter;
    const Study *study;
    Arena *arena;
    Outcome outcome;
} Trial;

const char *setting_text(Arena *arena, Setting setting)
{
    if (setting.text)
        return setting.text;
    if (fabs(setting.number) < WHOLE_LIMIT && setting.number == trunc(setting.number))
        return text_format(arena, "%.0f", setting.number); /* as an Integer must be written */
    Text text = {.arena = arena};
    text_add_number(&text, setting.number);
    return text_string(&text);
}

ToolSource study_variant(const Study *study, Arena *arena, const Setting *settings, bool with_all)
{
    const Words *common = &study->options->translation.modifiers;
    const char **modifiers =
        ARENA_ARRAY(arena, const char *, common->count + study->varied.count + 1);
    size_t count = 0;
    for (; count < common->count; count++)
        modifiers[count] = common->items[count];
    for (uint32_t i = 0; i < study->varied.count; i++)
        if (with_all || study->varied.items[i].needs_translation)
            modifiers[count++] = text_format(arena, "%s=%s", study->varied.items[i].name,
                                             setting_text(arena, settings[i]));
    ToolSource variant = study->translation;
    variant.options.modifiers = modifiers;
    variant.options.settable = with_all ? NULL : variant.options.settable;
    variant.options.reporter = NULL;
    return variant;
}

static void keep_diagnostic(mm_reporter *self, const mm_diagnostic *diagnostic)
{
    Trial *trial = OWNER_OF(self, Trial, reporter);
    const char **kept =
        diagnostic->severity == MM_ERROR ? &trial->outcome.failure : &trial->outcome.warning;
    if (diagnostic->severity == MM_NOTE || *kept)
        return;
    *kept = diagnostic->path ? text_format(trial->arena, "%s:%zu: %s", diagnostic->path,
                                           diagnostic->line, diagnostic->text)
                             : text_format(trial->arena, "%s", diagnostic->text);
}

static bool keep_row(mm_row_sink *self, const mm_row *row)
{
    Trial *trial = (Trial *)self;
    NumberList *columns = trial->outcome.columns;
    VEC_PUSH(trial->arena, columns[0], row->time);
    for (size_t i = 0; i < row->count; i++)
        VEC_PUSH(trial->arena, columns[i + 1],
                 row->absent && row->absent[i] ? NAN : row->values[i]);
    return true;
}

static bool succeeds(Trial *trial, mm_status status)
{
    trial->outcome.lacks_memory |= status == MM_OUT_OF_MEMORY;
    return status == MM_OK;
}

static void keep_pause(Trial *trial, const mm_run *run)
{
    NumberList *columns = trial->outcome.columns;
    if (columns[0].count > 0 && VEC_LAST(columns[0]) >= mm_run_time(run))
        return;
    VEC_PUSH(trial->arena, columns[0], mm_run_time(run));
    for (size_t i = 0; i < mm_run_column_count(run); i++)
        VEC_PUSH(trial->arena, columns[i + 1], mm_run_value(run, i));
}

/* A pause gives the solver's own value at a time, where rows would give a line between them. */
static void simulate(Trial *trial, mm_run *run)
{
    VEC_EACH (time, trial->study->reports.times) {
        if (!succeeds(trial, mm_run_advance(run, *time)) || mm_run_is_over(run))
            return;
        keep_pause(trial, run);
    }
    succeeds(trial, mm_run_simulate(run));
}

static bool set_up(Trial *trial, mm_run *run, const Setting *settings)
{
    const Study *study = trial->study;
    if (mm_run_column_count(run) != study->reports.signals.count) {
        trial->outcome.failure = "the reports do not each name a scalar of their own";
        return false;
    }
    for (uint32_t i = 0; settings && i < study->varied.count; i++)
        if (!study->varied.items[i].needs_translation &&
            !succeeds(trial, mm_run_set(run, study->varied.items[i].name, settings[i].number)))
            return false;
    return true;
}

/* `settings` is NULL for a model that has them all in it. True if the run has been started. */
static bool run_model(Trial *trial, const mm_model *model, const Setting *settings)
{
    mm_run_options how = trial->study->settings;
    how.rows = &trial->rows;
    how.reporter = &trial->reporter;
    mm_run *run;
    bool is_set_up = succeeds(trial, mm_run_new(model, &how, &run)) && set_up(trial, run, settings);
    if (is_set_up)
        simulate(trial, run);
    mm_run_free(run);
    return is_set_up;
}

/* Whether the settings that are not in this model can be given to its runs. */
static bool accepts_rest(const Study *study, const mm_model *model)
{
    VEC_EACH (varied, study->varied)
        if (!varied->needs_translation && !mm_model_can_set(model, varied->name))
            return false;
    return true;
}

/* NULL after a failure. Only a new translation would warn, so none is heard. */
static const mm_model *borrow(Trial *trial, Arena *loans, const Setting *settings, bool with_all)
{
    ToolSource variant = study_variant(trial->study, trial->arena, settings, with_all);
    variant.options.reporter = &trial->reporter;
    const mm_model *model;
    succeeds(trial, variants_borrow(trial->study->variants, loans, &variant, &model));
    trial->outcome.warning = NULL;
    return model;
}

static bool has_variants(const Study *study)
{
    VEC_EACH (varied, study->varied)
        if (varied->needs_translation)
            return true;
    return false;
}

/* A value such as a resistance of 0 changes what the equations can be solved for, which only a
 * translation that knows it can see. So a run that fails at once gets that chance. */
static void try_models(Trial *trial, Arena *loans, const Setting *settings)
{
    const Study *study = trial->study;
    const mm_model *model =
        has_variants(study) ? borrow(trial, loans, settings, false) : study->model;
    if (!model)
        return;
    if (accepts_rest(study, model) &&
        (!run_model(trial, model, settings) || trial->outcome.lacks_memory ||
         trial->outcome.columns[0].count > 0))
        return;
    const char *failure = trial->outcome.failure;
    trial->outcome.failure = NULL;
    model = borrow(trial, loans, settings, true);
    if (model)
        run_model(trial, model, NULL);
    else if (failure)
        trial->outcome.failure = failure;
}

static void evaluate_reports(Trial *trial)
{
    const ReportSet *reports = &trial->study->reports;
    Outcome *outcome = &trial->outcome;
    if (!outcome->failure && outcome->columns[0].count == 0)
        outcome->failure = "the run has no rows";
    bool has_result = !outcome->failure;
    for (uint32_t i = 0; i < reports->list.count; i++) {
        const Report *report = &reports->list.items[i];
        outcome->reports[i] =
            has_result ? report_value(trial->arena, report, outcome->columns) : NAN;
        if (isnan(outcome->reports[i]) && !outcome->failure)
            outcome->failure = text_format(trial->arena, "%s has no value", report->text);
    }
}

Outcome study_run(const Study *study, Arena *arena, const Setting *settings)
{
    Trial trial = {
        .rows = {keep_row},
        .reporter = {keep_diagnostic},
        .study = study,
        .arena = arena,
        .outcome.columns = ARENA_ARRAY(arena, NumberList, study->reports.signals.count + 1),
        .outcome.reports = ARENA_ARRAY(arena, double, study->reports.list.count),
    };
    Arena *loans = arena_new(arena);
    try_models(&trial, loans, settings);
    arena_free(loans);
    evaluate_reports(&trial);
    return trial.outcome;
}
