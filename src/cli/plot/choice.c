/* Chooses the signals of a run that are drawn. */
#include "cli/plot/choice.h"

#include "cli/messages.h"
#include "cli/plot/run_signals.h"
#include "cli/plot/show.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 8,
    MOST_CANDIDATES = 1000 /* for those, since the signals that stay zero are passed over */
};

typedef struct {
    RunSignals signals;
    Recording recording;
    Call call; /* collects the errors in expressions and pairs */
} SignalChooser;

/* ---- The annotation. A mistake in it is no reason to keep a model from running. */

static bool find_one(const SignalChooser *chooser, const char *name, PlotSignal *found)
{
    ToolSignals signals;
    check_memory(chooser->signals.arena,
                 tool_find_signals(chooser->signals.run, name, NULL, &signals));
    PlotSignals converted = run_signals_convert(chooser->signals.arena, signals);
    if (converted.count == 1)
        *found = converted.items[0];
    else
        advise(chooser->signals.reporter, MM_WARNING,
               "the model's figure draws '%s', which is no scalar variable of it", name);
    return converted.count == 1;
}

/* Limits without a unit are in that of the variable. Those that cannot be converted do not apply.
 */
static void apply_axis(Arena *arena, FigureAxis *axis, const ModelAxis *asked, const char *own_unit)
{
    if (asked->label)
        axis->name = asked->label;
    const char *unit = asked->unit ? asked->unit : own_unit;
    UnitConversion conversion = {1, 0};
    if (unit && axis->unit && !unit_conversion(arena, unit, axis->unit, &conversion))
        return;
    axis->has_min = !isnan(axis->min = conversion.factor * asked->min + conversion.offset);
    axis->has_max = !isnan(axis->max = conversion.factor * asked->max + conversion.offset);
}

/* Returns the first variable of the plot that has a unit, or else one without a name. */
static ToolSignal first_with_unit(const SignalChooser *chooser, const ModelPlot *plot)
{
    VEC_EACH (curve, plot->curves) {
        ToolSignals signals;
        check_memory(chooser->signals.arena,
                     tool_find_signals(chooser->signals.run, curve->y, NULL, &signals));
        if (signals.count == 1 && signals.items[0].unit)
            return signals.items[0];
    }
    return (ToolSignal){0};
}

/* A variable without a unit, such as the output of a block, is drawn in that of the others. */
static void add_plot(SignalChooser *chooser, const ModelPlot *plot, bool with_paths)
{
    Recording *recording = &chooser->recording;
    const char *group = text_format(recording->figure.arena, "%u", recording->figure.panels.count);
    ToolSignal usual = first_with_unit(chooser, plot);
    VEC_EACH (curve, plot->curves) {
        bool is_path = curve->x && strcmp(curve->x, "time") != 0;
        PlotSignal x = {.unit = "s"}, y;
        if ((is_path && (!with_paths || !find_one(chooser, curve->x, &x))) ||
            !find_one(chooser, curve->y, &y))
            continue;
        if (!y.unit) {
            y.unit = usual.unit;
            y.display_unit = usual.display_unit;
        }
        x.display_unit = plot->x.unit ? plot->x.unit : x.display_unit;
        y.display_unit = plot->y.unit ? plot->y.unit : y.display_unit;
        Panel *panel = recording_add(recording, group, is_path ? &x : NULL, &y, curve->legend);
        if (!panel)
            continue;
        panel->title = plot->title;
        apply_axis(recording->figure.arena, is_path ? &panel->x : &recording->figure.x, &plot->x,
                   x.unit);
        apply_axis(recording->figure.arena, &panel->y, &plot->y, y.unit);
    }
}

/* ---- The order of choice */

/* They are only offered if the figure is drawn after the run, and has nothing else. */
static void add_main_signals(SignalChooser *chooser, bool are_offered)
{
    Recording *recording = &chooser->recording;
    ToolSignals signals;
    check_memory(chooser->signals.arena,
                 tool_main_signals(chooser->signals.run,
                                   are_offered ? MOST_CANDIDATES : MOST_BY_DEFAULT, &signals));
    PlotSignals found = run_signals_convert(chooser->signals.arena, signals);
    recording->most_offers = MOST_BY_DEFAULT;
    VEC_EACH (signal, found)
        if (are_offered)
            recording_offer(recording, NULL, signal);
        else
            recording_add(recording, NULL, NULL, signal, NULL);
}

static bool add_default_signals(SignalChooser *chooser, const SimulateOptions *options,
                                const ModelFigure *figure, bool needs_time)
{
    Recording *recording = &chooser->recording;
    if (options->columns.count > 0)
        return recording_add_signals(recording, options->columns.items, false,
                                     &chooser->call.diags);
    VEC_EACH (plot, figure->plots)
        add_plot(chooser, plot, options->output.pairs.count == 0);
    if (figure->title && recording->curves.count > 0)
        recording->figure.title = figure->title;
    if (recording->curves.count == 0 || (needs_time && !figure_count_stacked(&recording->figure)))
        add_main_signals(chooser, !needs_time);
    return true;
}

static void add_states(SignalChooser *chooser)
{
    ToolSignals signals;
    check_memory(chooser->signals.arena, tool_state_signals(chooser->signals.run, &signals));
    recording_add_states(&chooser->recording, run_signals_convert(chooser->signals.arena, signals));
}

Recording *choice_record(const SimulateOptions *options, const mm_model *model, mm_run *run,
                         bool needs_time, mm_reporter *reporter)
{
    Arena *arena = options->request.arena;
    const OutputOptions *output = &options->output;
    SignalChooser *chooser = ARENA_NEW(arena, SignalChooser);
    *chooser = (SignalChooser){run_signals_start(arena, run, reporter),
                               recording_start(arena, &chooser->signals.source),
                               call_start(arena, reporter)};
    Recording *recording = &chooser->recording;
    Diags *diags = &chooser->call.diags;
    recording->figure.title = mm_model_name(model);
    add_states(chooser);
    bool is_asked = output->signals.count > 0 || (output->pairs.count > 0 && !needs_time);
    bool is_chosen =
        (is_asked ? recording_add_signals(recording, output->signals.items, false, diags)
                  : add_default_signals(chooser, options, tool_model_figure(model), needs_time)) &&
        recording_add_paths(recording, output->pairs.items, diags);
    call_report(&chooser->call);
    if (!is_chosen)
        return NULL;
    recording->figure.title = show_title(output, recording->figure.title);
    return recording;
}
