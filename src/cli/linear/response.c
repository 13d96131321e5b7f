#include "cli/linear/response.h"

#include "cli/messages.h"
#include "results/csv_writer.h"

#include <math.h>

enum {
    POINTS_PER_DECADE = 100
};

static const char *const titles[] = {[RESPONSE_IMPULSE] = "impulse response",
                                     [RESPONSE_STEP] = "step response",
                                     [RESPONSE_BODE] = "frequency response"};

static const char *label_of(const Findings *findings, const Channel *channel)
{
    if (findings->model.inputs.count == 1)
        return channel->to;
    return text_format(findings->arena, "%s/%s", channel->to, channel->from);
}

static bool find_in_time(Response *response, const Findings *findings, mm_reporter *reporter)
{
    Arena *arena = findings->arena;
    double span = findings->model.span;
    double steps = fmax(1, ceil(span / findings->model.interval * (1 - 1e-12)));
    if (steps > LIMIT_RESPONSE_ROWS)
        return complain(reporter, "give a longer --interval",
                        "the response would have %g rows, and the limit is %d", steps,
                        LIMIT_RESPONSE_ROWS);
    for (uint32_t i = 0; i <= steps; i++)
        VEC_PUSH(arena, response->abscissae, span * i / steps);
    bool is_step = response->kind == RESPONSE_STEP;
    VEC_EACH (channel, findings->channels) {
        const char *label = label_of(findings, channel);
        const double *values = system_respond(arena, channel->system, is_step, span / steps,
                                              response->abscissae.count);
        if (!isfinite(values[response->abscissae.count - 1]))
            return complain(reporter, "shorten it with --tstop",
                            "the response of '%s' grows beyond all numbers", label);
        if (!is_step && *channel->system.d.first != 0)
            advise(reporter, MM_NOTE, "'%s' also has an impulse of %g at time 0, which is left out",
                   label, *channel->system.d.first);
        VEC_PUSH(arena, response->curves, (Curve){label, label, 0, values});
    }
    return true;
}

static Decades decades_of(const Findings *findings)
{
    Decades decades = {INFINITY, -INFINITY};
    VEC_EACH (channel, findings->channels)
        transfer_cover(&channel->transfer, &decades);
    VEC_EACH (margin, findings->margins.phase)
        decades = (Decades){fmin(decades.low, floor(log10(margin->frequency))),
                            fmax(decades.high, ceil(log10(margin->frequency)))};
    return isinf(decades.low) ? (Decades){-1, 1} : (Decades){decades.low - 1, decades.high + 1};
}

static void find_in_frequency(Response *response, const Findings *findings)
{
    Arena *arena = findings->arena;
    Decades decades = decades_of(findings);
    for (int i = (int)decades.low * POINTS_PER_DECADE; i <= decades.high * POINTS_PER_DECADE; i++)
        VEC_PUSH(arena, response->abscissae, pow(10, (double)i / POINTS_PER_DECADE));
    VEC_EACH (channel, findings->channels) {
        Numbers gains = {0}, phases = {0};
        VEC_EACH (frequency, response->abscissae) {
            VEC_PUSH(arena, gains, transfer_decibels(&channel->transfer, *frequency));
            VEC_PUSH(arena, phases, transfer_degrees(&channel->transfer, *frequency));
        }
        const char *label = label_of(findings, channel);
        VEC_PUSH(arena, response->curves,
                 (Curve){text_format(arena, "%s gain [dB]", label), label, 0, gains.items});
        VEC_PUSH(arena, response->curves,
                 (Curve){text_format(arena, "%s phase [deg]", label), label, 1, phases.items});
    }
}

bool response_find(Response *response, const Findings *findings, mm_reporter *reporter)
{
    if (findings->channels.count == 0)
        return complain(reporter, "name them with --from and --to, or a loop with --open",
                        "a response needs an input and an output");
    if (response->kind != RESPONSE_BODE)
        return find_in_time(response, findings, reporter);
    find_in_frequency(response, findings);
    return true;
}

void response_write(const Response *response, Stream *output)
{
    csv_write_text(output, "", response->kind == RESPONSE_BODE ? "frequency [rad/s]" : "time");
    VEC_EACH (curve, response->curves)
        csv_write_text(output, ",", curve->name);
    csv_end_row(output);
    for (size_t i = 0; i < response->abscissae.count; i++) {
        char first[NUMBER_TEXT_SIZE];
        stream_write(output, first,
                     (size_t)(number_write(first, response->abscissae.items[i]) - first));
        VEC_EACH (curve, response->curves)
            csv_write_number(output, isfinite(curve->values[i]) ? curve->values[i] : NAN);
        csv_end_row(output);
    }
}

Figure response_figure(const Response *response, const Findings *findings)
{
    Arena *arena = findings->arena;
    Figure figure = {.arena = arena,
                     .title =
                         text_format(arena, "%s: %s", findings->model.name, titles[response->kind]),
                     .x = {.name = "time", .unit = "s"}};
    Panel *first = figure_add_panel(&figure, PANEL_STACKED);
    if (response->kind == RESPONSE_BODE) {
        figure.x = (FigureAxis){.name = "frequency", .unit = "rad/s", .is_logarithmic = true};
        first->y = (FigureAxis){.name = "gain", .unit = "dB"};
        figure_add_panel(&figure, PANEL_STACKED)->y = (FigureAxis){.name = "phase", .unit = "deg"};
    } else if (response->curves.count == 1) {
        first->y.name = response->curves.items[0].label;
    }
    VEC_EACH (curve, response->curves) {
        Polyline *polyline = figure_add_series(&figure, &figure.panels.items[curve->panel]->series,
                                               curve->label, STROKE_LINE, POLYLINE_SIGNAL);
        for (size_t i = 0; i < response->abscissae.count; i++)
            polyline_add(polyline, (PlotPoint){response->abscissae.items[i], curve->values[i]});
    }
    return figure;
}
