/* Writes a response as CSV, and draws it as a figure. */
#include "cli/linear/linear.h"
#include "results/csv_writer.h"

#include <math.h>

static void write_header(Arena *arena, const mm_response *response, Stream *output)
{
    csv_write_text(output, "", response->kind == MM_RESPONSE_BODE ? "frequency [rad/s]" : "time");
    VEC_EACH (curve, response->curves) {
        if (curve->phases) {
            csv_write_text(output, ",", text_format(arena, "%s gain [dB]", curve->name));
            csv_write_text(output, ",", text_format(arena, "%s phase [deg]", curve->name));
        } else {
            csv_write_text(output, ",", curve->name);
        }
    }
    csv_end_row(output);
}

/* An infinite gain, as at an undamped resonance, leaves its cell empty. */
static void write_if_finite(Stream *output, double value)
{
    csv_write_number(output, isfinite(value) ? value : NAN);
}

void response_write_csv(Arena *arena, const mm_response *response, Stream *output)
{
    write_header(arena, response, output);
    for (size_t i = 0; i < response->count; i++) {
        char first[NUMBER_TEXT_SIZE];
        stream_write(output, first, (size_t)(number_write(first, response->abscissae[i]) - first));
        VEC_EACH (curve, response->curves) {
            write_if_finite(output, curve->values[i]);
            if (curve->phases)
                write_if_finite(output, curve->phases[i]);
        }
        csv_end_row(output);
    }
}

static void draw_curve(Figure *figure, Panel *panel, const mm_response *response, const char *label,
                       const double *values)
{
    Polyline *polyline =
        figure_add_series(figure, &panel->series, label, STROKE_LINE, POLYLINE_SIGNAL);
    for (size_t i = 0; i < response->count; i++)
        polyline_add(polyline, (PlotPoint){response->abscissae[i], values[i]});
}

Figure response_figure(Arena *arena, const mm_response *response, const char *model_name)
{
    static const char *const titles[] = {[MM_RESPONSE_IMPULSE] = "impulse response",
                                         [MM_RESPONSE_STEP] = "step response",
                                         [MM_RESPONSE_BODE] = "frequency response"};
    Figure figure = {.arena = arena,
                     .title = text_format(arena, "%s: %s", model_name, titles[response->kind]),
                     .x = {.name = "time", .unit = "s"}};
    Panel *values = figure_add_panel(&figure, PANEL_STACKED), *phases = NULL;
    if (response->kind == MM_RESPONSE_BODE) {
        figure.x = (FigureAxis){.name = "frequency", .unit = "rad/s", .is_logarithmic = true};
        values->y = (FigureAxis){.name = "gain", .unit = "dB"};
        phases = figure_add_panel(&figure, PANEL_STACKED);
        phases->y = (FigureAxis){.name = "phase", .unit = "deg"};
    } else if (response->curves.count == 1) {
        values->y.name = response->curves.items[0].name;
    }
    VEC_EACH (curve, response->curves) {
        draw_curve(&figure, values, response, curve->name, curve->values);
        if (phases)
            draw_curve(&figure, phases, response, curve->name, curve->phases);
    }
    return figure;
}
