/* What is done with a result: writing it, reports, comparisons and figures. */
#include "api/owned_file.h"
#include "api/result.h"
#include "plot/picture.h"
#include "plot/result_plot.h"
#include "report/report.h"
#include "results/compare.h"

#include <math.h>
#include <string.h>

/* ---- Writing */

typedef struct {
    Call call;
    const Result *result;
    const char *path;
} ResultWriting;

static void write_file(Call *call)
{
    const ResultWriting *writing = (ResultWriting *)call;
    bool is_mat = path_has_extension(writing->path, ".mat");
    if (!is_mat && !path_has_extension(writing->path, ".csv")) {
        diag_refuse(&call->diags, "give it a name that ends in .csv or .mat",
                    "cannot tell the format of the result '%s'", writing->path);
        return;
    }
    Stream *stream = &owned_file_new(call->arena)->stream;
    if (!call_open_stream(call, stream, writing->path))
        return;
    (is_mat ? result_write_mat : result_write_csv)(writing->result, call->arena, stream);
    stream_close(stream);
    call_check_stream(call, stream);
}

mm_status mm_result_write(const mm_result *result, const char *path, mm_reporter *reporter)
{
    ResultWriting writing = {.call.reporter = reporter, .result = &result->whole, .path = path};
    return call_and_free(&writing.call, write_file);
}

/* ---- Reports */

typedef struct {
    Call call;
    const Result *result;
    const char *text;
    double value;
} ResultReporting;

static void evaluate_report(Call *call)
{
    ResultReporting *reporting = (ResultReporting *)call;
    ReportSet reports = {.arena = call->arena};
    ReportInput input = {.diags = &call->diags};
    if (report_set_add(&reports, reporting->text, "<report>", &call->diags) &&
        (input.columns = report_columns(&reports, reporting->result, &call->diags)))
        reporting->value = report_value(call->arena, reports.list.items, input);
    if (call->diags.errors)
        call->status = MM_WRONG_REQUEST; /* even for a syntax error, since no model is at fault */
}

mm_status mm_result_report(const mm_result *result, const char *report, mm_reporter *reporter,
                           double *value)
{
    ResultReporting reporting = {
        .call.reporter = reporter, .result = &result->whole, .text = report, .value = NAN};
    mm_status status = call_and_free(&reporting.call, evaluate_report);
    *value = reporting.value;
    return status;
}

/* ---- Comparing */

typedef struct {
    Call call;
    const Result *first, *second;
    mm_compare_options options;
    mm_comparison verdict;
} ResultComparing;

static void warn_of_unpaired(Call *call, ColumnNames names, const Result *result)
{
    if (names.count > 0)
        diag_warning(&call->diags, (Span){0}, "only '%s' has the column '%s'%s", result->label,
                     names.items[0],
                     names.count > 1 ? text_format(call->arena, " and %u more", names.count - 1)
                                     : "");
}

static bool check_tolerance(Call *call, double tolerance)
{
    return (isfinite(tolerance) && tolerance >= 0) ||
           call_refuse(call, "the tolerance must be a number that is not negative, not %g",
                       tolerance);
}

static void compare(Call *call)
{
    ResultComparing *comparing = (ResultComparing *)call;
    const mm_compare_options *options = &comparing->options;
    CompareSettings settings = {
        options->tolerance ? *options->tolerance : COMPARE_DEFAULT_TOLERANCE,
        options->absolute_tolerance, options->columns, options->shared_only};
    ResultComparison comparison;
    if (!check_tolerance(call, settings.relative) || !check_tolerance(call, settings.absolute) ||
        !results_compare(&comparison, call->arena, comparing->first, comparing->second, settings,
                         &call->diags))
        return;
    warn_of_unpaired(call, comparison.only_first, comparing->first);
    warn_of_unpaired(call, comparison.only_second, comparing->second);
    comparing->verdict = (mm_comparison){.agree = comparison.agree,
                                         .spans_differ = comparison.spans_differ,
                                         .compared_columns = comparison.column_count,
                                         .differing_columns = comparison.differences.count,
                                         .missing_columns = comparison.only_second.count};
    mm_difference_sink *sink = options->differences;
    VEC_EACH (each, comparison.differences)
        if (sink)
            sink->take(sink, &(mm_difference){each->name, each->time, each->first_value,
                                              each->second_value});
}

mm_status mm_result_compare(const mm_result *first, const mm_result *second,
                            const mm_compare_options *options, mm_comparison *comparison)
{
    ResultComparing comparing = {.first = &first->whole, .second = &second->whole};
    call_read_options(&comparing.options, sizeof comparing.options, options);
    comparing.call.reporter = comparing.options.reporter;
    mm_status status = call_and_free(&comparing.call, compare);
    call_write_result(comparison, &comparing.verdict, sizeof comparing.verdict);
    return status;
}

/* ---- Plotting */

typedef struct {
    Call call;
    const Result *result;
    mm_plot_options options;
} ResultPlotting;

static Recording *record(ResultPlotting *plotting)
{
    ResultPlot *plot = result_plot_new(plotting->call.arena, false, &plotting->call.diags);
    result_plot_add(plot, plotting->result);
    const double *start = plotting->options.start_time, *stop = plotting->options.stop_time;
    result_plot_limit(plot, start ? *start : -INFINITY, stop ? *stop : INFINITY);
    return result_plot_record(plot, plotting->options.signals, plotting->options.pairs);
}

static void write_figure(ResultPlotting *plotting, Picture *picture, Recording *recording,
                         Stream *stream)
{
    Call *call = &plotting->call;
    recording_finish(recording);
    Figure figure = recording_figure(recording, call->arena);
    figure.title = plotting->options.title;
    picture_write(picture, &figure, stream, &call->diags);
    stream_close(stream);
    if (recording->has_left_out)
        diag_report(&call->diags, DIAG_NOTE, (Span){0},
                    "the figure has only the first signals; choose others with `signals`");
}

/* The file is made first and so is released last: cairo may write to it until it is freed. */
static void draw_to_path(Call *call)
{
    ResultPlotting *plotting = (ResultPlotting *)call;
    const char *path = plotting->options.path;
    Stream *stream = &owned_file_new(call->arena)->stream;
    Picture *picture = picture_new(call->arena, path, &call->diags);
    Recording *recording = picture ? record(plotting) : NULL;
    if (!recording || !call_open_stream(call, stream, path))
        return;
    write_figure(plotting, picture, recording, stream);
    call_check_stream(call, stream);
}

static void draw_to_sink(Call *call)
{
    ResultPlotting *plotting = (ResultPlotting *)call;
    OwnedFile *file = owned_file_new(call->arena);
    Picture *picture = picture_new(call->arena, "figure.svg", &call->diags);
    Recording *recording = picture ? record(plotting) : NULL;
    if (!recording)
        return;
    file->stream.file = open_memstream(&file->text, &file->length);
    if (file->stream.file)
        write_figure(plotting, picture, recording, &file->stream);
    if (!file->text || file->stream.error)
        arena_exhausted(call->arena);
    if (call->diags.errors == 0)
        plotting->options.svg->take(plotting->options.svg, file->text);
}

mm_status mm_result_plot(const mm_result *result, const mm_plot_options *options)
{
    ResultPlotting plotting = {.result = &result->whole};
    call_read_options(&plotting.options, sizeof plotting.options, options);
    plotting.call.reporter = plotting.options.reporter;
    if (!plotting.options.path && !plotting.options.svg)
        return call_reject(plotting.call.reporter, "a plot needs the path of its file");
    return call_and_free(&plotting.call, plotting.options.path ? draw_to_path : draw_to_sink);
}
