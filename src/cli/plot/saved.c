/* The command `plot`: saved results, one over the other. */
#include "cli/messages.h"
#include "cli/output.h"
#include "cli/plot/recording.h"
#include "results/csv_table.h"
#include "results/results.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 6 /* panels */
};

/* A table is read a row at a time, and a MAT file as a whole. */
typedef struct {
    const char *path;
    CsvTable *table; /* or NULL */
    Result matrix;
    size_t row; /* of that */
    Signal time;
    uint32_t first, end; /* the numbers of its columns */
} Saved;

/* The columns of all files are numbered through, and one file is read after the other. */
typedef struct {
    Feed feed;
    Arena *arena;
    Call call;
    VEC(Saved) files;
    Signals signals;
    Signals candidates;   /* all of them but times, parameters and columns of words */
    const Saved *present; /* the one being read */
    bool has_many;
    Recording recording;
} Results;

static Signal add_signal(Results *results, const Saved *saved, const char *name, const char *unit)
{
    Signal signal = {name, unit, results->has_many ? saved->path : NULL, results->signals.count};
    VEC_PUSH(results->arena, results->signals, signal);
    return signal;
}

static bool open_table(Results *results, Saved *saved)
{
    const CsvTable *table = saved->table =
        csv_table_open(results->arena, saved->path, &results->call.diags);
    for (uint32_t i = 0; table && i < table->columns.count; i++) {
        const CsvColumn *column = &table->columns.items[i];
        Signal signal = add_signal(results, saved, column->name, column->unit);
        if (i == table->time)
            saved->time = signal;
        else if (*signal.name && csv_table_is_text(table, i))
            advise(results->recording.reporter, MM_NOTE,
                   "the column '%s' of '%s' begins with words, so it is passed over", signal.name,
                   saved->path);
        else if (*signal.name)
            VEC_PUSH(results->arena, results->candidates, signal);
    }
    return table != NULL;
}

static bool open_matrix(Results *results, Saved *saved)
{
    Result *matrix = &saved->matrix;
    if (!result_read(matrix, results->arena, saved->path, &results->call.diags))
        return false;
    VEC_EACH (column, matrix->columns) {
        Signal signal = add_signal(results, saved, column->name, NULL);
        if (!column->is_parameter)
            VEC_PUSH(results->arena, results->candidates, signal);
    }
    VEC_PUSH(results->arena, matrix->columns, matrix->time);
    saved->time = add_signal(results, saved, matrix->time.name, NULL);
    return true;
}

static bool open_result(Results *results, const char *path)
{
    Saved saved = {.path = path, .first = results->signals.count};
    bool is_open = (path_has_extension(path, ".mat") ? open_matrix : open_table)(results, &saved);
    saved.end = results->signals.count;
    VEC_PUSH(results->arena, results->files, saved);
    return is_open;
}

static bool find_pattern(Results *results, const NamePattern *pattern, Signals *found)
{
    uint32_t before = found->count;
    Nearest nearest = {.wanted = pattern->text};
    Signals all = strpbrk(pattern->text, "*?") ? results->candidates : results->signals;
    VEC_EACH (signal, all) {
        if (*signal->name && pattern_names_column(results->arena, pattern, signal->name))
            VEC_PUSH(results->arena, *found, *signal);
        nearest_offer(&nearest, signal->name);
    }
    const char *hint =
        nearest.best ? text_format(results->arena, "did you mean '%s'?", nearest.best) : NULL;
    return found->count > before ||
           complain(results->recording.reporter, hint, "no column matches '%s'", pattern->text);
}

static bool find(Feed *self, const char *patterns, Signals *found)
{
    Results *results = (Results *)self;
    do {
        NamePattern pattern = pattern_read(results->arena, &patterns);
        if (!find_pattern(results, &pattern, found))
            return false;
    } while (*patterns);
    return true;
}

static double value(Feed *self, const Signal *signal)
{
    const Saved *saved = ((const Results *)self)->present;
    if (signal->index < saved->first || signal->index >= saved->end)
        return NAN;
    uint32_t column = signal->index - saved->first;
    return saved->table ? csv_table_number(saved->table, column)
                        : result_value(&saved->matrix.columns.items[column], saved->row);
}

static bool is_derivative(const Signal *signal)
{
    return strncmp(signal->name, "der(", strlen("der(")) == 0;
}

/* Without units nothing says which columns compare, so each name has a panel. */
static void add_first_columns(Results *results)
{
    Recording *recording = &results->recording;
    recording->most_panels = MOST_BY_DEFAULT;
    bool has_plain = false;
    VEC_EACH (signal, results->candidates)
        has_plain |= !is_derivative(signal) && !signal_is_state(signal);
    VEC_EACH (signal, results->candidates)
        if (!signal_is_state(signal) && !(has_plain && is_derivative(signal)))
            recording_add(recording, signal->unit ? NULL : signal->name, NULL, signal, NULL);
}

static bool choose(Results *results, const PlotOptions *options)
{
    Recording *recording = &results->recording;
    const Saved *first = &results->files.items[0];
    const Signal *time = &first->time;
    recording->figure.x.name = time->name;
    if (time->unit || strcasecmp(time->name, "time") != 0)
        recording->figure.x.unit = time->unit;
    if (!results->has_many)
        recording_add_states(recording, results->candidates);
    if (options->output.signals.count > 0 || options->output.pairs.count > 0)
        return recording_add_signals(recording, options->output.signals, true) &&
               recording_add_paths(recording, options->output.pairs);
    add_first_columns(results);
    return results->candidates.count > 0 ||
           complain(recording->reporter, NULL, "'%s' has no column of numbers beside '%s'",
                    first->path, time->name);
}

static bool read_rows(Results *results, Saved *saved)
{
    CsvTable *table = saved->table;
    results->present = saved;
    results->recording.time = NAN;
    do {
        double time = value(&results->feed, &saved->time);
        if (table && isnan(time))
            return csv_table_refuse(table, NULL, "the row has no '%s'", saved->time.name);
        recording_take(&results->recording, time);
    } while (table ? csv_table_next(table) : ++saved->row < result_row_count(&saved->matrix));
    return !table || !table->has_failed;
}

static bool record(Results *results, const PlotOptions *options)
{
    for (size_t i = 0; i < options->request.operands.count; i++)
        if (!open_result(results, options->request.operands.items[i]))
            return false;
    if (!choose(results, options))
        return false;
    VEC_EACH (saved, results->files)
        if (!read_rows(results, saved))
            return false;
    return true;
}

mm_status plot_command(const Request *request, mm_reporter *reporter)
{
    const PlotOptions *options = (const PlotOptions *)request;
    Arena *arena = options->request.arena;
    const char *path = options->output.plot_path;
    Picture *picture = path ? picture_new(arena, path, reporter) : NULL;
    Results results = {.feed = {find, value},
                       .arena = arena,
                       .call = call_start(arena, reporter),
                       .has_many = options->request.operands.count > 1};
    results.recording = recording_start(arena, &results.feed, reporter);
    bool is_recorded = (!path || picture) && record(&results, options);
    call_report(&results.call);
    if (!is_recorded)
        return MM_WRONG_REQUEST;
    return recording_show(&results.recording, picture, 0) ? MM_OK : MM_WRONG_REQUEST;
}
