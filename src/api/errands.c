/* The tools that take a path and no model. */
#include "api/call.h"
#include "api/tools.h"
#include "library/library.h"
#include "plantuml/plantuml.h"

typedef struct {
    Call call;
    const char *path;
    mm_text_sink *sink;
    size_t files; /* that were parsed */
} Errand;

static void check_syntax(Call *call)
{
    Errand *errand = (Errand *)call;
    errand->files = library_check_syntax(call->arena, errand->path, &call->diags);
    if (errand->files == 0 && call->diags.errors == 0)
        call_refuse(call, "there is no .mo file in '%s'", errand->path);
}

mm_status tool_check_syntax(const char *path, size_t *files, mm_reporter *reporter)
{
    Errand errand = {.call.reporter = reporter, .path = path};
    mm_status status = call_and_free(&errand.call, check_syntax);
    *files += errand.files;
    return status;
}

static void install(Call *call)
{
    const Errand *errand = (const Errand *)call;
    errand->sink->take(errand->sink, library_install(call->arena, errand->path, &call->diags));
}

mm_status tool_install(const char *source, mm_text_sink *sink, mm_reporter *reporter)
{
    Errand errand = {.call.reporter = reporter, .path = source, .sink = sink};
    return call_and_free(&errand.call, install);
}

static void import_charts(Call *call)
{
    const Errand *errand = (const Errand *)call;
    Parser parser = {call->arena, names_new(call->arena), &call->diags};
    Text text = {.arena = call->arena};
    if (plantuml_import(&parser, errand->path, &text))
        errand->sink->take(errand->sink, text_string(&text));
}

mm_status tool_import(const char *path, mm_text_sink *sink, mm_reporter *reporter)
{
    Errand errand = {.call.reporter = reporter, .path = path, .sink = sink};
    return call_and_free(&errand.call, import_charts);
}
