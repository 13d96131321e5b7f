/* The commands `check`, `show`, `list`, `describe` and `install`. Each is one call into the
 * library, whose text it prints. */
#include "cli/options.h"
#include "cli/signals.h"
#include "cli/stats.h"

#include <stdio.h>

static mm_status check_syntax(const Words *paths, mm_reporter *reporter)
{
    mm_status first_failure = MM_OK;
    size_t files = 0;
    for (size_t i = 0; i < paths->count; i++) {
        mm_status status = tool_check_syntax(paths->items[i], &files, reporter);
        if (first_failure == MM_OK)
            first_failure = status;
    }
    if (first_failure == MM_OK)
        printf("%zu file%s, no syntax errors\n", files, plural(files));
    return first_failure;
}

mm_status check_command(const Request *request, mm_reporter *reporter)
{
    const CheckOptions *options = (const CheckOptions *)request;
    if (options->syntax_only)
        return check_syntax(&request->operands, reporter);

    mm_model_options source = request_source(request, reporter);
    mm_model *model;
    bool is_component;
    mm_status status = tool_check(&source, &model, &is_component);
    if (status != MM_OK)
        return status;
    mm_model_statistics facts = {.size = sizeof facts};
    mm_model_get_statistics(model, &facts);
    if (is_component)
        printf("%s: a balanced component, which must be connected to be simulated\n",
               mm_model_name(model));
    else
        printf("%s: %zu equation%s, %zu unknown%s, %zu state%s\n", mm_model_name(model),
               facts.equations, plural(facts.equations), facts.equations, plural(facts.equations),
               facts.states, plural(facts.states));
    if (options->stats)
        stats_print_model(model);
    mm_model_free(model);
    return MM_OK;
}

static void print_text(mm_text_sink *self, const char *text)
{
    (void)self;
    fputs(text, stdout);
}

mm_status show_command(const Request *request, mm_reporter *reporter)
{
    mm_model_options source = request_source(request, reporter);
    OptionChoice stage = ((const ShowOptions *)request)->stage;
    return tool_show(&source, stage.given ? (ToolStage)stage.index : TOOL_STAGE_FLAT,
                     &(mm_text_sink){print_text});
}

mm_status list_command(const Request *request, mm_reporter *reporter)
{
    mm_model_options source = request_source(request, reporter);
    return tool_list(&source, ((const ListOptions *)request)->is_recursive,
                     &(mm_text_sink){print_text});
}

mm_status describe_command(const Request *request, mm_reporter *reporter)
{
    mm_model_options source = request_source(request, reporter);
    return tool_describe(&source, &(mm_text_sink){print_text});
}

mm_status install_command(const Request *request, mm_reporter *reporter)
{
    signals_hold(); /* A signal must not leave a library half unpacked. */
    mm_status status =
        tool_install(request->operands.items[0], &(mm_text_sink){print_text}, reporter);
    fflush(stdout);
    signals_release();
    return status;
}
