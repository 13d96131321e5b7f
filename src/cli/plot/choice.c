/* Chooses the signals of a run that are drawn, and serves as the source of their values. */
#include "cli/plot/choice.h"

#include "api/observe.h"
#include "cli/messages.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 8
};

typedef struct {
    SignalSource source;
    mm_run *run;
    mm_reporter *reporter;
    Recording recording;
} SignalChooser;

static void add_converted(const SignalChooser *chooser, ToolSignals signals, PlotSignals *found)
{
    VEC_EACH (signal, signals)
        VEC_PUSH(chooser->recording.figure.arena, *found,
                 (PlotSignal){signal->name, signal->unit, NULL, signal->index});
}

static bool find(SignalSource *self, const char *patterns, PlotSignals *found)
{
    const SignalChooser *chooser = (SignalChooser *)self;
    ToolSignals signals;
    mm_status status = tool_find_signals(chooser->run, patterns, chooser->reporter, &signals);
    add_converted(chooser, signals, found);
    return status == MM_OK;
}

static double value(SignalSource *self, const PlotSignal *signal)
{
    return tool_signal_value(((SignalChooser *)self)->run, signal->index);
}

/* ---- The annotation. A mistake in it is no reason to keep a model from running. */

static bool find_one(const SignalChooser *chooser, const char *name, PlotSignal *found)
{
    ToolSignals signals;
    PlotSignals converted = {0};
    insist(chooser->recording.figure.arena, tool_find_signals(chooser->run, name, NULL, &signals));
    add_converted(chooser, signals, &converted);
    if (converted.count == 1)
        *found = converted.items[0];
    else
        advise(chooser->reporter, MM_WARNING,
               "the model's figure draws '%s', which is no scalar variable of it", name);
    return converted.count == 1;
}

/* Values are drawn in their own unit, so limits that are given in another unit do not apply. */
static void apply_axis(FigureAxis *axis, const ModelAxis *asked)
{
    if (asked->label)
        axis->name = asked->label;
    if (asked->unit && axis->unit && strcmp(asked->unit, axis->unit) != 0)
        return;
    axis->has_min = !isnan(axis->min = asked->min);
    axis->has_max = !isnan(axis->max = asked->max);
}

static void add_plot(SignalChooser *chooser, const ModelPlot *plot, bool with_paths)
{
    Recording *recording = &chooser->recording;
    const char *group = text_format(recording->figure.arena, "%u", recording->figure.panels.count);
    VEC_EACH (curve, plot->curves) {
        bool is_path = curve->x && strcmp(curve->x, "time") != 0;
        PlotSignal x, y;
        if ((is_path && (!with_paths || !find_one(chooser, curve->x, &x))) ||
            !find_one(chooser, curve->y, &y))
            continue;
        Panel *panel = recording_add(recording, group, is_path ? &x : NULL, &y, curve->legend);
        if (!panel)
            continue;
        panel->title = plot->title;
        apply_axis(is_path ? &panel->x : &recording->figure.x, &plot->x);
        apply_axis(&panel->y, &plot->y);
    }
}

/* ---- The order of choice */

static void add_main_signals(SignalChooser *chooser)
{
    ToolSignals signals;
    PlotSignals found = {0};
    insist(chooser->recording.figure.arena,
           tool_main_signals(chooser->run, MOST_BY_DEFAULT + 1, &signals));
    add_converted(chooser, signals, &found);
    for (uint32_t i = 0; i < found.count && i < MOST_BY_DEFAULT; i++)
        recording_add(&chooser->recording, NULL, NULL, &found.items[i], NULL);
    chooser->recording.has_left_out |= found.count > MOST_BY_DEFAULT;
}

static bool add_default_signals(SignalChooser *chooser, const SimulateOptions *options,
                                const ModelFigure *figure, bool needs_time)
{
    Recording *recording = &chooser->recording;
    if (options->columns.count > 0)
        return recording_add_signals(recording, options->columns.items, false);
    VEC_EACH (plot, figure->plots)
        add_plot(chooser, plot, options->output.pairs.count == 0);
    if (figure->title && recording->curves.count > 0)
        recording->figure.title = figure->title;
    if (recording->curves.count == 0 || (needs_time && !figure_count_stacked(&recording->figure)))
        add_main_signals(chooser);
    return true;
}

static void add_states(SignalChooser *chooser)
{
    ToolSignals signals;
    PlotSignals found = {0};
    insist(chooser->recording.figure.arena, tool_state_signals(chooser->run, &signals));
    add_converted(chooser, signals, &found);
    recording_add_states(&chooser->recording, found);
}

Recording *choice_record(const SimulateOptions *options, const mm_model *model, mm_run *run,
                         bool needs_time, mm_reporter *reporter)
{
    SignalChooser *chooser = ARENA_NEW(options->request.arena, SignalChooser);
    *chooser = (SignalChooser){
        {find, value}, run, reporter, recording_start(options->request.arena, &chooser->source)};
    Recording *recording = &chooser->recording;
    recording->figure.title = mm_model_name(model);
    bool is_asked =
        options->output.signals.count > 0 || (options->output.pairs.count > 0 && !needs_time);
    if (!(is_asked ? recording_add_signals(recording, options->output.signals.items, false)
                   : add_default_signals(chooser, options, tool_model_figure(model), needs_time)))
        return NULL;
    Call call = call_start(options->request.arena, reporter);
    bool has_paths = recording_add_paths(recording, options->output.pairs.items, &call.diags);
    call_report(&call);
    if (!has_paths)
        return NULL;
    add_states(chooser);
    return recording;
}
