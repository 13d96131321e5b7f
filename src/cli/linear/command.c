/* The command `linearize`. */
#include "cli/linear/response.h"
#include "cli/messages.h"
#include "cli/plot/show.h"
#include "cli/plot/terminal.h"
#include "cli/signals.h"

#include <string.h>
#include <unistd.h>

enum {
    SPARE_ROWS = 10 /* of the terminal, for the end of the report */
};

static bool check_request(const LinearizeOptions *options, mm_reporter *reporter)
{
    const char *path = options->output.result_path;
    bool has_response = options->response.given;
    if (options->at.given && options->steady)
        return complain(reporter, NULL, "--at and --steady each choose the point: give only one");
    if (options->output.plot_path && !has_response)
        return complain(reporter, "add --response impulse, step or bode",
                        "--plot needs a response");
    if (!path || strcmp(path, "-") == 0)
        return true;
    if (path_has_extension(path, ".json") || path_has_extension(path, ".mat") ||
        (has_response && path_has_extension(path, ".csv")))
        return output_check_writable(path, reporter);
    return complain(reporter, "the linear model is a .json or .mat file, a --response a .csv file",
                    "cannot write '%s' in that format", path);
}

static mm_status linearize(const LinearizeOptions *options, Findings *findings,
                           mm_reporter *reporter)
{
    ToolSource source = request_source(&options->request, reporter);
    mm_run_options simulation = request_run_options(&options->request, reporter);
    LinearRequest wanted = {options->inputs.items, options->outputs.items, options->loop,
                            options->at.given ? &options->at.value : NULL, options->steady};
    Linearization *model = &findings->model;
    mm_status status = tool_linearize(&source, &simulation, &wanted, options->request.arena, model);
    size_t n = model->states.count, columns = n + model->inputs.count;
    findings->system =
        system_of((Block){model->matrix, n + model->outputs.count, columns, columns}, n);
    return status;
}

static bool judge_loop(Findings *findings, mm_reporter *reporter)
{
    Arena *arena = findings->arena;
    Block d = findings->system.d;
    System loop = system_channel(arena, findings->system, d.columns - 1, d.rows - 1);
    Roots poles;
    if (!transfer_of(arena, loop, &findings->loop_transfer, reporter))
        return false;
    findings->margins = margins_of(arena, &findings->loop_transfer);
    findings->is_stable = system_feed_back(loop, -1);
    if (!eigenvalues(arena, loop.a, &poles, reporter))
        return false;
    VEC_EACH (pole, poles)
        findings->is_stable &= creal(*pole) < 0;
    return true;
}

/* To take away what comes back is to cut the loop. Its sign is then turned, since margins are those
 * of negative feedback. The cut is kept as an input or output only where no other was named. */
static bool open_loop(Findings *findings, mm_reporter *reporter)
{
    Linearization *model = &findings->model;
    Block whole = findings->system.whole;
    findings->loop = VEC_LAST(model->inputs).name;
    if (!system_feed_back(findings->system, -1))
        return complain(reporter, "open the loop at another variable",
                        "once the loop is open at '%s', the equations have no solution",
                        findings->loop);
    for (size_t j = 0; j < whole.columns; j++)
        *entry(whole, whole.rows - 1, j) *= -1;
    VEC_LAST(model->outputs) = (Quantity){text_format(findings->arena, "(-%s)", findings->loop),
                                          -VEC_LAST(model->outputs).value};
    if (!judge_loop(findings, reporter))
        return false;
    model->inputs.count -= model->inputs.count > 1;
    model->outputs.count -= model->outputs.count > 1;
    whole.columns = model->states.count + model->inputs.count;
    whole.rows = model->states.count + model->outputs.count;
    findings->system = system_of(whole, model->states.count);
    return true;
}

static bool analyse(const LinearizeOptions *options, Findings *findings, mm_reporter *reporter)
{
    Arena *arena = findings->arena;
    const Linearization *model = &findings->model;
    if (options->loop && !open_loop(findings, reporter))
        return false;
    for (size_t j = 0; j < model->inputs.count; j++)
        for (size_t i = 0; i < model->outputs.count; i++) {
            Channel channel = {model->inputs.items[j].name, model->outputs.items[i].name,
                               .system = system_channel(arena, findings->system, j, i)};
            if (!transfer_of(arena, channel.system, &channel.transfer, reporter))
                return false;
            VEC_PUSH(arena, findings->channels, channel);
        }
    return eigenvalues(arena, findings->system.a, &findings->eigenvalues, reporter);
}

static bool holds_model(const char *path, const Response *response)
{
    return response->kind == RESPONSE_NONE || path_has_extension(path, ".json") ||
           path_has_extension(path, ".mat");
}

static bool save(const char *path, const Findings *findings, const Response *response,
                 mm_reporter *reporter)
{
    Stream output;
    if (!output_open(&output, path, NULL, reporter))
        return false;
    signals_hold(); /* a response is of no use in part */
    stream_begin(&output);
    if (path_has_extension(path, ".mat"))
        findings_write_mat(findings, &output);
    else if (holds_model(path, response))
        findings_write_json(findings, &output);
    else
        response_write(response, &output);
    bool is_written = output_close(&output, reporter);
    signals_release();
    return is_written;
}

/* As in `simulate`, the numbers go to a pipe, and a terminal gets words and a figure. */
static bool tell(const LinearizeOptions *options, const Findings *findings,
                 const Response *response, mm_reporter *reporter)
{
    const char *path = options->output.result_path;
    if (path && !save(path, findings, response, reporter))
        return false;
    if (path && strcmp(path, "-") == 0)
        return true;
    bool has_response = response->kind != RESPONSE_NONE;
    if (has_response && !isatty(STDOUT_FILENO) && (!path || holds_model(path, response)))
        return save("-", findings, response, reporter);
    findings_print(findings);
    if (has_response && isatty(STDOUT_FILENO) && !options->output.plot_path) {
        Figure figure = response_figure(response, findings);
        putchar('\n');
        terminal_print(&figure, SPARE_ROWS);
    }
    return true;
}

mm_status linearize_command(const Request *request, mm_reporter *reporter)
{
    const LinearizeOptions *options = (const LinearizeOptions *)request;
    FigureFile *picture = NULL;
    if (!check_request(options, reporter) ||
        (options->output.plot_path &&
         !(picture = figure_file_new(options->request.arena, options->output.plot_path, reporter))))
        return MM_WRONG_REQUEST;
    Findings findings = {.arena = options->request.arena};
    mm_status status = linearize(options, &findings, reporter);
    if (status != MM_OK)
        return status;
    if (!spectrum_is_available(reporter))
        return MM_WRONG_REQUEST;
    if (!analyse(options, &findings, reporter))
        return MM_RUN_FAILED;
    Response response = {.kind = options->response.given ? (ResponseKind)options->response.index
                                                         : RESPONSE_NONE};
    if ((response.kind != RESPONSE_NONE && !response_find(&response, &findings, reporter)) ||
        !tell(options, &findings, &response, reporter))
        return MM_WRONG_REQUEST;
    if (!picture)
        return MM_OK;
    Figure figure = response_figure(&response, &findings);
    return figure_file_write(picture, &figure) ? MM_OK : MM_WRONG_REQUEST;
}
