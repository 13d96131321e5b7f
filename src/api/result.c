/* The section "Results" of minimo.h, on top of results/ and plot/.
 * A result never changes once it is made. So each call that reads one works in an arena of its own,
 * and any number of threads may make such calls at once. */
#include "api/result_layout.h"
#include "api/run.h"
#include "plot/picture.h"
#include "plot/result_plot.h"
#include "report/report.h"
#include "results/compare.h"

#include <math.h>
#include <string.h>

struct mm_result {
    Arena *arena; /* a root, which holds this struct too */
    Result whole;
    IndexList columns, parameters; /* indices into whole.columns, which has both */
};

static mm_result *result_new(Arena *arena, Result whole)
{
    mm_result *result = ARENA_NEW(arena, mm_result);
    *result = (mm_result){.arena = arena, .whole = whole};
    for (uint32_t i = 0; i < whole.columns.count; i++) {
        IndexList *list =
            whole.columns.items[i].is_parameter ? &result->parameters : &result->columns;
        VEC_PUSH(arena, *list, i);
    }
    return result;
}

void mm_result_free(mm_result *result)
{
    if (result)
        arena_free(result->arena);
}

/* ---- From a run */

/* Stands between a run and the row sink of its options. Its call has the arena of the result. */
typedef struct {
    Call call;
    mm_row_sink sink;
    mm_row_sink *next; /* or NULL */
    mm_run *run;
    ResultLayout layout;
    mm_result *result;
    const mm_row *row; /* the one that is being kept */
    bool lacks_memory;
} RowKeeper;

static void start_result(Call *call)
{
    RowKeeper *keeper = (RowKeeper *)call;
    keeper->layout = result_layout_of(call->arena, keeper->run);
    keeper->result = result_new(call->arena, keeper->layout.result);
}

/* The layout and the result share their array of columns. */
static void keep_row(Call *call)
{
    RowKeeper *keeper = (RowKeeper *)call;
    Result *whole = &keeper->result->whole;
    if (result_row_count(whole) == 0)
        result_layout_read_parameters(&keeper->layout, keeper->run);
    result_add_row(whole, call->arena, keeper->row->time, keeper->row->values, keeper->row->absent);
}

static bool take_row(mm_row_sink *self, const mm_row *row)
{
    RowKeeper *keeper = OWNER_OF(self, RowKeeper, sink);
    keeper->row = row;
    keeper->lacks_memory = keeper->lacks_memory || call_make(&keeper->call, keep_row) != MM_OK;
    return !keeper->lacks_memory && (!keeper->next || keeper->next->take(keeper->next, row));
}

mm_status mm_run_result(mm_run *run, mm_result **result)
{
    RowKeeper keeper = {.call.reporter = run->options.reporter,
                        .sink = {take_row},
                        .next = run->options.rows,
                        .run = run};
    mm_status status = call_make(&keeper.call, start_result);
    if (status == MM_OK) {
        run->options.rows = &keeper.sink;
        status = mm_run_simulate(run);
        run->options.rows = keeper.next;
    }
    *result = keeper.result && mm_result_row_count(keeper.result) > 0 ? keeper.result : NULL;
    if (!*result)
        arena_free(keeper.call.arena);
    return keeper.lacks_memory ? MM_OUT_OF_MEMORY : status;
}

/* ---- From a file */

typedef struct {
    Call call;
    const char *path;
    mm_result *result;
} ResultReading;

static void read_file(Call *call)
{
    ResultReading *reading = (ResultReading *)call;
    Result whole;
    if (result_read(&whole, call->arena, text_copy(call->arena, reading->path), &call->diags))
        reading->result = result_new(call->arena, whole);
}

mm_status mm_result_read(const char *path, mm_reporter *reporter, mm_result **result)
{
    ResultReading reading = {.call.reporter = reporter, .path = path};
    mm_status status = call_make(&reading.call, read_file);
    *result = reading.result;
    if (!*result)
        arena_free(reading.call.arena);
    return status;
}

/* ---- Columns and parameters */

/* Beyond the end of the list, this returns a column whose members are all NULL. */
static const ResultColumn *listed(const mm_result *result, IndexList list, size_t index)
{
    static const ResultColumn none = {0};
    return index < list.count ? &result->whole.columns.items[list.items[index]] : &none;
}

size_t mm_result_row_count(const mm_result *result)
{
    return result_row_count(&result->whole);
}

size_t mm_result_column_count(const mm_result *result)
{
    return result->columns.count;
}

const double *mm_result_times(const mm_result *result)
{
    return result->whole.time.values.items;
}

const double *mm_result_values(const mm_result *result, size_t column)
{
    return listed(result, result->columns, column)->values.items;
}

const char *mm_result_name(const mm_result *result, size_t column)
{
    return listed(result, result->columns, column)->name;
}

const char *mm_result_unit(const mm_result *result, size_t column)
{
    return listed(result, result->columns, column)->unit;
}

const char *mm_result_description(const mm_result *result, size_t column)
{
    return listed(result, result->columns, column)->description;
}

mm_status mm_result_find(const mm_result *result, const char *name, size_t *column)
{
    for (*column = 0; *column < result->columns.count; ++*column)
        if (strcmp(mm_result_name(result, *column), name) == 0)
            return MM_OK;
    return MM_WRONG_REQUEST;
}

size_t mm_result_parameter_count(const mm_result *result)
{
    return result->parameters.count;
}

const char *mm_result_parameter_name(const mm_result *result, size_t parameter)
{
    return listed(result, result->parameters, parameter)->name;
}

double mm_result_parameter_value(const mm_result *result, size_t parameter)
{
    const ResultColumn *column = listed(result, result->parameters, parameter);
    return column->name ? result_value(column, 0) : NAN;
}

/* ---- Writing */

/* A file that is closed with the call's arena, in case memory runs out while it is written. */
typedef struct {
    Cleanup cleanup;
    Stream stream;
} OwnedFile;

static void release_file(Cleanup *cleanup)
{
    stream_close(&((OwnedFile *)cleanup)->stream);
}

static Stream *new_stream(Arena *arena)
{
    OwnedFile *file = ARENA_NEW(arena, OwnedFile);
    file->cleanup.release = release_file;
    arena_on_free(arena, &file->cleanup);
    return &file->stream;
}

static bool check_stream(Call *call, const Stream *stream)
{
    return !stream->error ||
           call_refuse(call, "cannot write '%s': %s", stream->path, strerror(stream->error));
}

static bool open_stream(Call *call, Stream *stream, const char *path)
{
    if (path_leads_to_source(path))
        return call_refuse(call, "'%s' leads to Modelica source, so it is not replaced", path);
    stream_open(stream, path);
    return check_stream(call, stream);
}

static void close_stream(Call *call, Stream *stream)
{
    stream_close(stream);
    check_stream(call, stream);
}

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
    Stream *stream = new_stream(call->arena);
    if (!open_stream(call, stream, writing->path))
        return;
    (is_mat ? result_write_mat : result_write_csv)(writing->result, call->arena, stream);
    close_stream(call, stream);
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
    return result_plot_record(plot, plotting->options.signals, plotting->options.pairs);
}

static void draw(Call *call)
{
    ResultPlotting *plotting = (ResultPlotting *)call;
    const char *path = plotting->options.path;
    if (!path) {
        call_refuse(call, "a plot needs the path of its file");
        return;
    }
    /* The stream is made first and so is released last: cairo may write to it until it is freed. */
    Stream *stream = new_stream(call->arena);
    Picture *picture = picture_new(call->arena, path, &call->diags);
    Recording *recording = picture ? record(plotting) : NULL;
    if (!recording || !open_stream(call, stream, path))
        return;
    Figure figure = recording_figure(recording, call->arena);
    figure.title = plotting->options.title;
    picture_write(picture, &figure, stream, &call->diags);
    close_stream(call, stream);
    if (recording->has_left_out)
        diag_report(&call->diags, DIAG_NOTE, (Span){0},
                    "the figure has only the first signals; choose others with `signals`");
}

mm_status mm_result_plot(const mm_result *result, const mm_plot_options *options)
{
    ResultPlotting plotting = {.result = &result->whole};
    call_read_options(&plotting.options, sizeof plotting.options, options);
    plotting.call.reporter = plotting.options.reporter;
    return call_and_free(&plotting.call, draw);
}
