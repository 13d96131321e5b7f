/* Draws one frame of the live view on a grid. */
#include "cli/live/dashboard.h"

#include "cli/plot/glyph.h"
#include "cli/plot/terminal.h"

enum {
    MOST_READOUT_ROWS = 2
};

static GridBox row_of(const Grid *grid, int row)
{
    return (GridBox){0, row, grid->box.width - 1, 1};
}

static void draw_status(Grid *grid, const Dashboard *dashboard)
{
    const char *text = text_format(grid->arena, "  time %.*f of %g s  speed %g  ",
                                   clamp(2 - (int)floor(log10(dashboard->speed)), 0, 15),
                                   mm_run_time(dashboard->controls.run), dashboard->span.stop_time,
                                   dashboard->speed);
    GridBox line = grid_write(grid, row_of(grid, 0), STYLE_BOLD, dashboard->title);
    line = grid_write(grid, line, STYLE_PLAIN, text);
    if (dashboard->is_paused)
        grid_write(grid, line, STYLE_REVERSE, " PAUSED ");
    else if (dashboard->is_behind)
        grid_write(grid, line, STYLE_PLAIN, "(the model is slower than that)");
}

static bool is_read_out_before(const Recording *recording, const RecordedCurve *curve,
                               const PlotSignal *signal)
{
    for (const RecordedCurve *earlier = recording->curves.items; earlier < curve; earlier++)
        if (earlier->y->index == signal->index ||
            (earlier->x && earlier->x->index == signal->index))
            return true;
    return false;
}

/* Each value has a fixed width, so that the text does not move from frame to frame. */
static void read_out(Grid *grid, GridBox *line, const Recording *recording,
                     const PlotSignal *signal)
{
    double value = signal_value(recording->source, signal, recording->time);
    const char *unit = signal->unit ? signal_shown_unit(signal) : "";
    const char *number = isnan(value) ? "absent" : text_format(grid->arena, "%.4g %s", value, unit);
    const char *text = text_format(grid->arena, " %-*s", 12 + glyph_width_of(unit), number);
    if (glyph_width_of(signal->name) + glyph_width_of(text) > line->width && line->left > 0)
        *line = line->top < MOST_READOUT_ROWS ? row_of(grid, line->top + 1)
                                              : (GridBox){1, line->top, 0, 1};
    *line = grid_write(grid, grid_write(grid, *line, STYLE_BOLD, signal->name), STYLE_PLAIN, text);
}

/* This and draw_states return the next free row. */
static int draw_values(Grid *grid, const Recording *recording)
{
    GridBox line = row_of(grid, 1);
    VEC_EACH (curve, recording->curves) {
        if (curve->x && !is_read_out_before(recording, curve, curve->x))
            read_out(grid, &line, recording, curve->x);
        if (!is_read_out_before(recording, curve, curve->y))
            read_out(grid, &line, recording, curve->y);
    }
    return line.top + 1;
}

static int draw_states(Grid *grid, int row, const Recording *recording)
{
    if (recording->states.count == 0)
        return row;
    GridBox line = grid_write(grid, row_of(grid, row), STYLE_BOLD, "active ");
    VEC_EACH (state, recording->states)
        if (recording->source->value(recording->source, state->y) > 0 &&
            !state_has_substates(recording, state))
            line =
                grid_write(grid, line, STYLE_PLAIN, text_format(grid->arena, "%s  ", state->state));
    return row + 1;
}

static const char *parameter_text(Arena *arena, const Controls *controls, uint32_t index)
{
    const ToolSignal *signal = &controls->parameters.items[index].parameter.signal;
    return text_format(arena, index == controls->chosen ? "[%s = %.6g]" : " %s = %.6g ",
                       signal->name, tool_signal_value(controls->run, signal->index));
}

/* The list begins as far before the chosen parameter as there is room for. */
static void draw_parameters(Grid *grid, GridBox line, const Controls *controls)
{
    uint32_t first = controls->chosen + 1;
    for (int room = line.width; first > 0; first--)
        if ((room -= glyph_width_of(parameter_text(grid->arena, controls, first - 1)) + 1) < 0)
            break;
    for (uint32_t i = first > controls->chosen ? controls->chosen : first;
         i < controls->parameters.count; i++) {
        line = grid_write(grid, line, i == controls->chosen ? STYLE_REVERSE : STYLE_PLAIN,
                          parameter_text(grid->arena, controls, i));
        line = grid_write(grid, line, STYLE_PLAIN, " ");
    }
}

static GridBox explain(Grid *grid, GridBox line, const char *key, const char *meaning)
{
    line = grid_write(grid, line, STYLE_BOLD, key);
    return grid_write(grid, line, STYLE_FAINT, text_format(grid->arena, " %s   ", meaning));
}

static void draw_keys(Grid *grid, GridBox line, const Dashboard *dashboard)
{
    const Controls *controls = &dashboard->controls;
    line = explain(grid, line, "q", "quit");
    line = explain(grid, line, "space", dashboard->is_paused ? "go on" : "pause");
    if (controls->parameters.count > 0)
        line = explain(grid, line, "+ -", "tune");
    if (controls->parameters.count > 1)
        line = explain(grid, line, "Tab", "next");
    VEC_EACH (button, controls->buttons)
        line =
            grid_write(grid, line, button->is_down ? STYLE_REVERSE : STYLE_BOLD,
                       text_format(grid->arena, button->is_down ? "[%s]" : " %s ", button->name));
    if (controls->buttons.count > 0)
        grid_write(grid, line, STYLE_FAINT, " steer");
}

void dashboard_draw(Grid *grid, const Dashboard *dashboard)
{
    draw_status(grid, dashboard);
    int top = draw_states(grid, draw_values(grid, dashboard->recording), dashboard->recording);
    int bottom = grid->box.height - 1;
    draw_keys(grid, row_of(grid, bottom), dashboard);
    if (dashboard->controls.parameters.count > 0)
        draw_parameters(grid, row_of(grid, --bottom), &dashboard->controls);

    Figure figure = recording_figure(dashboard->recording, grid->arena);
    terminal_draw(grid, (GridBox){0, top, grid->box.width - 1, bottom - top}, &figure);
}
