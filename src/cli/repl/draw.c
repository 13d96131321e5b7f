/* The command `plot` at the prompt. It draws columns of the result, by name or by pattern, and any
 * vectors of numbers. */
#include "cli/plot/show.h"
#include "cli/repl/repl.h"

#include <string.h>

enum {
    MOST_BY_DEFAULT = 6, /* curves */
    SPARE_ROWS = 2
};

typedef struct {
    SignalSource source;
    Repl *repl;
    VEC(ResultColumn) drawn;
    size_t row;
} PromptPlot;

static void add_signal(PromptPlot *drawing, ResultColumn column, PlotSignals *found)
{
    Arena *arena = drawing->repl->arena;
    VEC_PUSH(arena, *found,
             (PlotSignal){column.name, column.unit, NULL, drawing->drawn.count, column.display_unit,
                          .colour = column.colour});
    VEC_PUSH(arena, drawing->drawn, column);
}

static bool names_column(const Repl *repl, const char *word, const char *name)
{
    if (tool_find_item(repl->prompt.session, TOOL_VARIABLES, word).name)
        return false;
    size_t length = strlen(word);
    NamePattern pattern = pattern_read(repl->arena, &(const char *){word});
    return pattern_matches(&pattern, name) ||
           (strncmp(name, word, length) == 0 && name[length] == '[' &&
            name[strlen(name) - 1] == ']');
}

/* Adds the columns that a word names, and tells whether there are any. `found` may be NULL. */
static bool add_columns(PromptPlot *drawing, const char *word, PlotSignals *found)
{
    bool has_any = false;
    const Result *result = tool_result(drawing->repl->prompt.session);
    const ResultColumn *column;
    for (size_t i = 0; (column = result_time_or_column(result, i)); i++) {
        if (column->is_parameter || (i == 0 && strcmp(word, column->name) != 0) ||
            !names_column(drawing->repl, word, column->name))
            continue;
        has_any = true;
        if (found)
            add_signal(drawing, *column, found);
    }
    return has_any;
}

/* `h v` names two columns, but `h * v` is an expression, in which * is no wildcard. */
static bool find(SignalSource *self, const char *text, PlotSignals *found)
{
    PromptPlot *drawing = (PromptPlot *)self;
    Repl *repl = drawing->repl;
    WordList words = words_of(repl->arena, text);
    bool are_columns = words.count > 0;
    VEC_EACH (word, words)
        are_columns &=
            (words.count == 1 || strcmp(*word, "*") != 0) && add_columns(drawing, *word, NULL);
    ResultColumn vector;
    if (are_columns)
        VEC_EACH (word, words)
            add_columns(drawing, *word, found);
    else if (tool_tabulate(&repl->prompt, text, repl->arena, &vector) == MM_OK)
        add_signal(drawing, vector, found);
    else
        return false;
    return true;
}

static double value(SignalSource *self, const PlotSignal *signal)
{
    const PromptPlot *drawing = (PromptPlot *)self;
    return drawing->drawn.items[signal->index].values.items[drawing->row];
}

static bool add_first_columns(PromptPlot *drawing, Recording *recording)
{
    PlotSignals all = {0};
    if (!add_columns(drawing, "*", &all))
        return complain(&drawing->repl->reporter,
                        "`simulate` first, or name a vector: `plot sin(0:0.1:7)`",
                        "there is no result to plot");
    recording->most_offers = MOST_BY_DEFAULT;
    recording_add_states(recording, all);
    VEC_EACH (signal, all)
        if (strncmp(signal->name, "der(", strlen("der(")) != 0)
            recording_offer(recording, signal->unit ? NULL : signal->name, signal);
    return true;
}

/* Vectors that are not as long as the result's time are drawn over their subscripts. */
static bool record(PromptPlot *drawing, Recording *recording)
{
    const ResultColumn *first = drawing->drawn.items;
    uint32_t count = first->values.count;
    VEC_EACH (column, drawing->drawn)
        if (column->values.count != count)
            return complain(&drawing->repl->reporter, "plot them one at a time",
                            "'%s' has %u item%s, but '%s' has %u", first->name, count,
                            plural(count), column->name, column->values.count);
    if (count == 0)
        return complain(&drawing->repl->reporter, NULL, "'%s' has no items", first->name);
    NumberList times = tool_result(drawing->repl->prompt.session)->time.values;
    bool has_time = times.count == count;
    if (!has_time)
        recording->figure.x = (FigureAxis){.name = "subscript"};
    for (; drawing->row < count; drawing->row++)
        recording_take(recording, has_time ? times.items[drawing->row] : (double)drawing->row + 1);
    Call call = call_start(drawing->repl->arena, &drawing->repl->reporter);
    bool has_points = recording_check_times(recording, &call.diags);
    call_report(&call);
    return has_points;
}

/* The options begin at the first word with two dashes, since a single dash may be a minus sign. */
static const PlotOptions *read_options(Repl *repl, const char *rest)
{
    const char *dashes = strncmp(rest, "--", 2) == 0 ? rest : strstr(rest, " --");
    size_t length = dashes ? (size_t)(dashes - rest) : strlen(rest);
    WordList signals =
        words_split(repl->arena, text_format(repl->arena, "%.*s", (int)length, rest), ",");
    WordList words = words_of(repl->arena, rest + length);
    VEC_EACH (signal, signals)
        VEC_PUSH(repl->arena, words, text_format(repl->arena, "--y=%s", *signal));
    VEC_PUSH(repl->arena, words, "the result");
    const Request *request = words_request(repl, "plot", words);
    if (!request || request->operands.count <= 1)
        return (const PlotOptions *)request;
    complain(&repl->reporter, "what is drawn comes before the options", "unexpected argument '%s'",
             request->operands.items[0]);
    return NULL;
}

static bool choose_curves(PromptPlot *drawing, Recording *recording, const OutputOptions *output)
{
    if (output->signals.count == 0 && output->pairs.count == 0)
        return add_first_columns(drawing, recording);
    Call call = call_start(drawing->repl->arena, &drawing->repl->reporter);
    bool is_chosen = recording_add_signals(recording, output->signals.items, false, &call.diags) &&
                     recording_add_paths(recording, output->pairs.items, &call.diags);
    call_report(&call);
    return is_chosen;
}

bool draw_command(Repl *repl, const char *rest)
{
    const PlotOptions *options = read_options(repl, rest);
    if (!options)
        return false;
    if (options->request.help)
        return help_command(repl, "plot");
    const char *path = options->output.plot_path;
    FigureFile *figure_file = path ? figure_file_new(repl->arena, path, &repl->reporter) : NULL;
    if (path && !figure_file)
        return false;
    PromptPlot drawing = {{find, value, NULL}, .repl = repl};
    Recording recording = recording_start(repl->arena, &drawing.source);
    recording.figure.title = show_title(&options->output, NULL);
    recording.begin = number_or(options->start_time, -INFINITY);
    recording.end = number_or(options->stop_time, INFINITY);
    return choose_curves(&drawing, &recording, &options->output) && record(&drawing, &recording) &&
           show_recording(&recording, figure_file, SPARE_ROWS, &repl->reporter);
}
