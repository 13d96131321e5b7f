/* The command `plot`: saved results, one over the other. */
#include "cli/formats/table.h"
#include "cli/messages.h"
#include "cli/plot/recording.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 6 /* panels */
};

/* The columns of all files are numbered through, and one file is read after the other. */
typedef struct {
    Feed feed;
    Arena *arena;
    VEC(Table *) tables;
    Signals signals;
    Signals candidates; /* all of them but the times and the columns of words */
    Table *table;       /* the one being read */
    uint32_t first;     /* the number of its first column */
    Recording recording;
} Results;

static bool open_result(Results *results, const char *path, bool is_one_of_many)
{
    Table *table = table_open(results->arena, path, results->recording.reporter);
    if (!table)
        return false;
    VEC_PUSH(results->arena, results->tables, table);
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        Signal signal = {column->name, column->unit, is_one_of_many ? path : NULL,
                         results->signals.count};
        VEC_PUSH(results->arena, results->signals, signal);
        if (i == table->time || !*signal.name)
            continue;
        if (table_is_text(table, i))
            advise(results->recording.reporter, MM_NOTE,
                   "the column '%s' of '%s' begins with words, so it is passed over", signal.name,
                   path);
        else
            VEC_PUSH(results->arena, results->candidates, signal);
    }
    return true;
}

/* A pattern has lost its spaces, and an array's own name stands for all of its elements. */
static bool is_named(Arena *arena, const Pattern *pattern, const char *name)
{
    Text plain = {.arena = arena};
    for (const char *at = name; *at; at++)
        text_add_bytes(&plain, at, *at != ' ');
    const char *subscript = strrchr(name, '[');
    return pattern_matches(pattern, name) || pattern_matches(pattern, text_string(&plain)) ||
           (subscript && name[strlen(name) - 1] == ']' &&
            pattern_matches(pattern, text_format(arena, "%.*s", (int)(subscript - name), name)));
}

static bool find_pattern(Results *results, const Pattern *pattern, Signals *found)
{
    uint32_t before = found->count;
    Nearest nearest = {.wanted = pattern->text};
    Signals all = strpbrk(pattern->text, "*?") ? results->candidates : results->signals;
    VEC_EACH (signal, all) {
        if (*signal->name && is_named(results->arena, pattern, signal->name))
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
        Pattern pattern = pattern_read(results->arena, &patterns);
        if (!find_pattern(results, &pattern, found))
            return false;
    } while (*patterns);
    return true;
}

static double value(Feed *self, const Signal *signal)
{
    const Results *results = (Results *)self;
    uint32_t column = signal->index - results->first;
    return column < results->table->columns.count ? table_number(results->table, column) : NAN;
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

static bool choose(Results *results, const Request *request)
{
    Recording *recording = &results->recording;
    const Table *first = results->tables.items[0];
    const TableColumn *time = &first->columns.items[first->time];
    recording->figure.x.name = time->name;
    if (time->unit || strcasecmp(time->name, "time") != 0)
        recording->figure.x.unit = time->unit;
    if (results->tables.count == 1)
        recording_add_states(recording, results->candidates);
    if (request->signals.count > 0 || request->paths.count > 0)
        return recording_add_signals(recording, request->signals, true) &&
               recording_add_paths(recording, request->paths);
    add_first_columns(results);
    return results->candidates.count > 0 ||
           complain(recording->reporter, NULL, "'%s' has no column of numbers beside '%s'",
                    first->path, time->name);
}

static bool read_rows(Results *results, Table *table)
{
    results->table = table;
    results->recording.time = NAN;
    do {
        double time = table_number(table, table->time);
        if (isnan(time))
            return table_refuse(table, NULL, "the row has no '%s'",
                                table->columns.items[table->time].name);
        recording_take(&results->recording, time);
    } while (table_next(table));
    results->first += table->columns.count;
    return !table->has_failed;
}

static bool record(Results *results, const Request *request)
{
    for (size_t i = 0; i < request->operands.count; i++)
        if (!open_result(results, request->operands.items[i], request->operands.count > 1))
            return false;
    if (!choose(results, request))
        return false;
    VEC_EACH (table, results->tables)
        if (!read_rows(results, *table))
            return false;
    return true;
}

mm_status plot_command(const Request *request, mm_reporter *reporter)
{
    Arena *arena = request->arena;
    const char *path = request->plot_path;
    Picture *picture = path ? picture_new(arena, path, reporter) : NULL;
    Results results = {.feed = {find, value}, .arena = arena};
    results.recording = recording_start(arena, &results.feed, reporter);
    if ((path && !picture) || !record(&results, request))
        return MM_WRONG_REQUEST;
    return recording_show(&results.recording, picture, 0) ? MM_OK : MM_WRONG_REQUEST;
}
