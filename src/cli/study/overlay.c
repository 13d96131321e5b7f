#include "cli/study/overlay.h"

#include "cli/messages.h"

enum {
    MOST_PANELS = 8
};

static void add_panel(Overlay *overlay, Study *study, const ToolSignal *signal, uint32_t column)
{
    Panel *panel = figure_add_panel(&overlay->figure, PANEL_STACKED);
    panel->y = (FigureAxis){.name = signal->name, .unit = signal->unit};
    VEC_PUSH(study->request->arena, overlay->columns, column);
}

static bool add_asked(Overlay *overlay, Study *study, const char *patterns)
{
    ToolSignals found;
    if (tool_find_signals(study->probe, patterns, study->reporter, &found) != MM_OK)
        return false;
    if (overlay->columns.count + found.count > MOST_PANELS)
        return complain(study->reporter, NULL,
                        "--y names more than the %d signals that fit a figure", MOST_PANELS);
    VEC_EACH (signal, found)
        add_panel(overlay, study, signal, report_set_column(&study->reports, signal->name));
    return true;
}

/* A name that is wrong is left for study_prepare to report. */
static void add_recorded(Overlay *overlay, Study *study)
{
    for (uint32_t i = 0; i < study->reports.signals.count && i < MOST_PANELS; i++) {
        ToolSignals found;
        insist(study->request->arena,
               tool_find_signals(study->probe, study->reports.signals.items[i], NULL, &found));
        if (found.count == 1)
            add_panel(overlay, study, found.items, i + 1);
    }
}

bool overlay_start(Overlay *overlay, Study *study)
{
    const Request *request = study->request;
    *overlay = (Overlay){.figure = {.arena = request->arena,
                                    .title = mm_model_name(study->model),
                                    .x = {.name = "time", .unit = "s"}}};
    if (!study->options->output.plot_path)
        return study->options->output.signals.count == 0 ||
               complain(study->reporter, "add --plot FILE.png", "--y chooses what a figure shows");
    overlay->picture =
        figure_file_new(request->arena, study->options->output.plot_path, study->reporter);
    if (!overlay->picture)
        return false;
    for (size_t i = 0; i < study->options->output.signals.count; i++)
        if (!add_asked(overlay, study, study->options->output.signals.items[i]))
            return false;
    if (study->options->output.signals.count == 0)
        add_recorded(overlay, study);
    return study->reports.signals.count > 0 ||
           complain(study->reporter, "name a signal with --y", "there is nothing to draw");
}

static void add_series(Overlay *overlay, uint32_t panel, Waveform signal, const char *label,
                       Stroke stroke)
{
    Figure *figure = &overlay->figure;
    Polyline *polyline =
        figure_add_series(figure, &figure->panels.items[panel]->series,
                          label ? text_format(figure->arena, "%s", label) : NULL, stroke,
                          stroke == STROKE_DOTS ? POLYLINE_PATH : POLYLINE_SIGNAL);
    for (uint32_t row = 0; row < signal.count; row++)
        polyline_add(polyline, (PlotPoint){signal.times[row], signal.values[row]});
}

/* The colours are the same in all panels, so one legend serves. */
void overlay_add_run(Overlay *overlay, const Outcome *outcome, const char *label, Stroke stroke)
{
    for (uint32_t i = 0; i < overlay->columns.count; i++)
        add_series(overlay, i, outcome_signal(outcome, overlay->columns.items[i]),
                   i == 0 ? label : NULL, stroke);
}

void overlay_add_points(Overlay *overlay, uint32_t column, Waveform points, const char *label)
{
    for (uint32_t i = 0; i < overlay->columns.count; i++)
        if (overlay->columns.items[i] == column)
            add_series(overlay, i, points, label, STROKE_DOTS);
}

bool overlay_write(const Overlay *overlay)
{
    return !overlay->picture || figure_file_write(overlay->picture, &overlay->figure);
}
