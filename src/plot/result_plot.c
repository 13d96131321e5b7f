/* Makes a recording of one or more results. Their columns are numbered in one sequence, and the
 * results are read one after another. While one is read, the columns of the others are NaN, which
 * adds nothing to their curves. */
#include "plot/result_plot.h"

#include "base/files.h"
#include "base/verify.h"
#include "results/csv_table.h"
#include "results/mat_reader.h"
#include "results/name_pattern.h"

#include <string.h>

enum {
    DEFAULT_PANELS = 6 /* about as many as fit on a page */
};

/* One of `table`, `mat` and `result` is set. */
typedef struct {
    const char *label;
    CsvTable *table;
    MatReader *mat;
    const Result *result;
    uint32_t row; /* the present row of `result` */
    PlotSignal time;
    uint32_t first, end; /* its signals have the indices [first, end) */
} PlottedResult;

struct ResultPlot {
    SignalSource source;
    Arena *arena;
    Diags *diags;
    bool has_several;
    VEC(PlottedResult) results;
    const PlottedResult *present; /* the one that is being read */
    PlotSignals signals;
    PlotSignals varying; /* the signals that are not a time, a parameter or a column of words */
    Recording recording;
};

/* ---- Opening */

static PlotSignal add_signal(ResultPlot *plot, const PlottedResult *plotted, ResultColumn column)
{
    PlotSignal signal = {
        column.name,         column.unit,         plot->has_several ? plotted->label : NULL,
        plot->signals.count, column.display_unit, .colour = plot->has_several ? 0 : column.colour};
    VEC_PUSH(plot->arena, plot->signals, signal);
    return signal;
}

static void add_plotted(ResultPlot *plot, PlottedResult plotted)
{
    plotted.end = plot->signals.count;
    VEC_PUSH(plot->arena, plot->results, plotted);
}

static bool add_table(ResultPlot *plot, const char *path)
{
    CsvTable *table = csv_table_open(plot->arena, path, plot->diags);
    if (!table)
        return false;
    PlottedResult plotted = {.label = path, .table = table, .first = plot->signals.count};
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const CsvColumn *column = &table->columns.items[i];
        PlotSignal signal =
            add_signal(plot, &plotted, (ResultColumn){column->name, .unit = column->unit});
        if (i == table->time)
            plotted.time = signal;
        else if (*signal.name && csv_table_is_text(table, i))
            diag_report(plot->diags, DIAG_NOTE, (Span){0},
                        "the column '%s' of '%s' begins with words, so it is passed over",
                        signal.name, path);
        else if (*signal.name)
            VEC_PUSH(plot->arena, plot->varying, signal);
    }
    add_plotted(plot, plotted);
    return true;
}

/* The time is the last of the result's signals. */
static void add_columns(ResultPlot *plot, PlottedResult plotted, const Result *layout)
{
    plotted.label = layout->label;
    plotted.first = plot->signals.count;
    VEC_EACH (column, layout->columns) {
        PlotSignal signal = add_signal(plot, &plotted, *column);
        if (!column->is_parameter)
            VEC_PUSH(plot->arena, plot->varying, signal);
    }
    plotted.time = add_signal(plot, &plotted, layout->time);
    add_plotted(plot, plotted);
}

void result_plot_add(ResultPlot *plot, const Result *result)
{
    assert(result_row_count(result) > 0);
    add_columns(plot, (PlottedResult){.result = result}, result);
}

static bool add_mat_file(ResultPlot *plot, const char *path)
{
    MatReader *mat = mat_reader_open(plot->arena, path, plot->diags);
    if (mat)
        add_columns(plot, (PlottedResult){.mat = mat}, mat_reader_layout(mat));
    return mat != NULL;
}

bool result_plot_add_file(ResultPlot *plot, const char *path)
{
    return path_has_extension(path, ".mat") ? add_mat_file(plot, path) : add_table(plot, path);
}

/* ---- The source of the signals */

/* A wildcard matches only the signals that vary; the others must be named in full. */
static bool find_pattern(ResultPlot *plot, const NamePattern *pattern, PlotSignals *found)
{
    uint32_t before = found->count;
    Nearest nearest = {.wanted = pattern->text};
    PlotSignals candidates = strpbrk(pattern->text, "*?") ? plot->varying : plot->signals;
    VEC_EACH (signal, candidates) {
        if (*signal->name && pattern_names_column(plot->arena, pattern, signal->name))
            VEC_PUSH(plot->arena, *found, *signal);
        nearest_offer(&nearest, signal->name);
    }
    if (found->count > before)
        return true;
    diag_refuse(plot->diags, NULL, "no column matches '%s'", pattern->text);
    diag_suggest(plot->diags, &nearest);
    return false;
}

static bool find_signals(SignalSource *self, const char *patterns, PlotSignals *found)
{
    ResultPlot *plot = (ResultPlot *)self;
    do {
        NamePattern pattern = pattern_read(plot->arena, &patterns);
        if (!find_pattern(plot, &pattern, found))
            return false;
    } while (*patterns);
    return true;
}

static bool knows_signal(SignalSource *self, const char *text)
{
    ResultPlot *plot = (ResultPlot *)self;
    DiagMark mark = diag_mark(plot->diags);
    bool is_known = find_signals(self, text, &(PlotSignals){0});
    diag_rewind(plot->diags, mark);
    return is_known;
}

static double present_value(SignalSource *self, const PlotSignal *signal)
{
    const PlottedResult *plotted = ((const ResultPlot *)self)->present;
    if (signal->index < plotted->first || signal->index >= plotted->end)
        return NAN;
    uint32_t column = signal->index - plotted->first;
    if (plotted->table)
        return csv_table_number(plotted->table, column);
    if (plotted->mat)
        return mat_reader_value(plotted->mat, column);
    const Result *result = plotted->result;
    return result_value(column < result->columns.count ? &result->columns.items[column]
                                                       : &result->time,
                        plotted->row);
}

ResultPlot *result_plot_new(Arena *arena, bool has_several, Diags *diags)
{
    ResultPlot *plot = ARENA_NEW(arena, ResultPlot);
    *plot = (ResultPlot){.source = {find_signals, present_value, knows_signal},
                         .arena = arena,
                         .diags = diags,
                         .has_several = has_several,
                         .recording = recording_start(arena, &plot->source)};
    return plot;
}

void result_plot_limit(ResultPlot *plot, double begin, double end)
{
    plot->recording.begin = begin;
    plot->recording.end = end;
}

/* ---- Recording */

/* Signals share a panel only if they have the same unit, and minimo's CSV files have no units. So
 * beside a table those of a MAT file are dropped, or its curves could not be laid over the others.
 */
static void drop_units_beside_tables(ResultPlot *plot)
{
    bool has_table = false;
    VEC_EACH (plotted, plot->results)
        has_table |= plotted->table != NULL;
    VEC_EACH (plotted, plot->results) {
        if (!has_table || plotted->table)
            continue;
        for (uint32_t i = plotted->first; i < plotted->end; i++)
            plot->signals.items[i].unit = NULL;
    }
    VEC_EACH (signal, plot->varying)
        *signal = plot->signals.items[signal->index];
}

static const char *time_unit(const PlottedResult *plotted)
{
    return plotted->time.unit ? plotted->time.unit : "s";
}

/* Results whose times have different units are drawn over seconds. A first column that is no time
 * takes the unit of the first result's. */
static void unify_time_units(ResultPlot *plot)
{
    const char *first = time_unit(&plot->results.items[0]);
    bool differ = false;
    VEC_EACH (plotted, plot->results)
        differ |= strcmp(time_unit(plotted), first) != 0;
    UnitConversion conversion;
    const char *unit = unit_conversion(plot->arena, first, "s", &conversion) ? "s" : first;
    VEC_EACH (plotted, plot->results) {
        if (!differ || !plotted->table ||
            !unit_conversion(plot->arena, time_unit(plotted), unit, &conversion))
            continue;
        csv_table_convert(plotted->table, plot->arena, plotted->table->time, unit, plot->diags);
        if (plotted->time.unit)
            plotted->time.unit = plot->signals.items[plotted->time.index].unit = unit;
    }
}

static bool is_derivative(const PlotSignal *signal)
{
    return strncmp(signal->name, "der(", strlen("der(")) == 0;
}

static bool is_among_first_names(const ResultPlot *plot, const PlotSignal *signal)
{
    uint32_t earlier = 0;
    VEC_EACH (offer, plot->recording.offers) {
        if (offer->y->origin != signal->origin && strcmp(offer->y->name, signal->name) == 0)
            return true;
        earlier += offer->y->origin == signal->origin;
    }
    return earlier < 2 * DEFAULT_PANELS;
}

/* Without units there is no telling which columns are comparable, so each name gets a panel.
 * Derivatives are drawn only if there is nothing else. Of several results, all offers are read to
 * the end, so those are kept few. */
static void add_first_columns(ResultPlot *plot)
{
    Recording *recording = &plot->recording;
    recording->most_panels = DEFAULT_PANELS;
    recording->most_offers = plot->has_several ? recording->most_offers : DEFAULT_PANELS;
    bool has_others = false;
    VEC_EACH (signal, plot->varying)
        has_others |= !is_derivative(signal) && !name_is_like_state(signal->name);
    VEC_EACH (signal, plot->varying)
        if (!(has_others && is_derivative(signal)) &&
            (!plot->has_several ||
             (!name_is_like_state(signal->name) && is_among_first_names(plot, signal))))
            recording_offer(recording, signal->unit && !plot->has_several ? NULL : signal->name,
                            signal);
}

static bool choose_curves(ResultPlot *plot, const char *const *patterns, const char *const *pairs)
{
    Recording *recording = &plot->recording;
    const PlottedResult *first = &plot->results.items[0];
    unify_time_units(plot);
    drop_units_beside_tables(plot);
    recording->figure.x.name = first->time.name;
    if (first->time.unit || strcasecmp(first->time.name, "time") != 0)
        recording->figure.x.unit = first->time.unit;
    if (!plot->has_several)
        recording_add_states(recording, plot->varying);
    if ((patterns && *patterns) || (pairs && *pairs))
        return recording_add_signals(recording, patterns, true, plot->diags) &&
               recording_add_paths(recording, pairs, plot->diags);
    add_first_columns(plot);
    return plot->varying.count > 0 ||
           diag_refuse(plot->diags, NULL, "'%s' has no column of numbers beside '%s'", first->label,
                       first->time.name);
}

/* Returns false at the end, and after an error. */
static bool next_row(PlottedResult *plotted)
{
    if (plotted->result)
        return ++plotted->row < result_row_count(plotted->result);
    return plotted->table ? csv_table_next(plotted->table) : mat_reader_next(plotted->mat);
}

static bool record_rows(ResultPlot *plot, PlottedResult *plotted)
{
    DiagMark mark = diag_mark(plot->diags);
    CsvTable *table = plotted->table;
    plot->present = plotted;
    plot->recording.time = NAN;
    do {
        double time = present_value(&plot->source, &plotted->time);
        if (table && isnan(time))
            return csv_table_refuse(table, NULL, "the row has no '%s'", plotted->time.name);
        recording_take(&plot->recording, time);
    } while (plot->recording.time <= plot->recording.end && next_row(plotted));
    return !diag_failed_since(plot->diags, mark);
}

Recording *result_plot_record(ResultPlot *plot, const char *const *patterns,
                              const char *const *pairs)
{
    assert(plot->results.count > 0);
    if (!choose_curves(plot, patterns, pairs))
        return NULL;
    VEC_EACH (plotted, plot->results)
        if (!record_rows(plot, plotted))
            return NULL;
    return recording_check_times(&plot->recording, plot->diags) ? &plot->recording : NULL;
}
