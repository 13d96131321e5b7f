#include "api/tools.h"

#include "api/run.h"
#include "ast/print.h"
#include "instance/instance.h"
#include "ir/print.h"
#include "plantuml/plantuml.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    Translation translation;
    ToolStage stage;
    mm_text_sink *sink;
} Showing;

/* A file is shown whole, unless a class is named. */
static void print_syntax(Text *text, const Translation *translation)
{
    const FlattenRequest *request = &translation->request;
    if (!request->name) {
        VEC_EACH (element, request->opened->classes)
            ast_print_element(text, *element, 0);
        return;
    }
    Instance *found = tree_choose_class(tree_new(text->arena, translation->library),
                                        request->opened, request->name);
    if (found && found->declaration)
        ast_print_element(text, found->declaration, 0);
}

static void show(Call *call)
{
    Showing *showing = (Showing *)call;
    if (!translate(&showing->translation, showing->stage))
        return;
    const Executable *made = &showing->translation.model->executable;
    Text text = {.arena = call->arena};
    if (showing->stage == TOOL_STAGE_AST)
        print_syntax(&text, &showing->translation);
    else if (showing->stage == TOOL_STAGE_FLAT)
        print_model(&text, made->model);
    else if (showing->stage == TOOL_STAGE_SORTED)
        plan_print(&text, made->plan);
    else
        program_print(&text, made->program);
    showing->sink->take(showing->sink, text_string(&text));
}

mm_status tool_show(const mm_model_options *options, ToolStage stage, mm_text_sink *sink)
{
    Showing showing = {translation_start(options), stage, sink};
    mm_status status = call_make(&showing.translation.call, show);
    arena_free(showing.translation.call.arena);
    return status;
}

static void list_sources(Call *call)
{
    Showing *showing = (Showing *)call;
    translate(&showing->translation, showing->stage);
    Library *library = showing->translation.library;
    SourceList sources = library ? library_sources(library) : (SourceList){0};
    VEC_EACH (source, sources)
        showing->sink->take(showing->sink, (*source)->path);
}

void tool_list_sources(const mm_model_options *options, mm_text_sink *sink)
{
    Showing showing = {translation_start(options), TOOL_STAGE_FLAT, sink};
    showing.translation.call.reporter = NULL;
    call_make(&showing.translation.call, list_sources);
    arena_free(showing.translation.call.arena);
}

typedef struct {
    Call call;
    const char *path;
    size_t files;
} SyntaxCheck;

static void check_syntax(Call *call)
{
    SyntaxCheck *check = (SyntaxCheck *)call;
    check->files = library_check_syntax(call->arena, check->path, &call->diags);
    if (check->files == 0 && call->diags.errors == 0)
        call_refuse(call, "there is no .mo file in '%s'", check->path);
}

mm_status tool_check_syntax(const char *path, size_t *files, mm_reporter *reporter)
{
    SyntaxCheck check = {.call = {.reporter = reporter}, .path = path};
    mm_status status = call_make(&check.call, check_syntax);
    arena_free(check.call.arena);
    *files += check.files;
    return status;
}

typedef struct {
    Call call;
    const char *source;
    mm_text_sink *sink;
} Installation;

static void install(Call *call)
{
    const Installation *installation = (const Installation *)call;
    installation->sink->take(installation->sink,
                             library_install(call->arena, installation->source, &call->diags));
}

mm_status tool_install(const char *source, mm_text_sink *sink, mm_reporter *reporter)
{
    Installation installation = {{.reporter = reporter}, source, sink};
    mm_status status = call_make(&installation.call, install);
    arena_free(installation.call.arena);
    return status;
}

typedef struct {
    Call call;
    const char *path;
    mm_text_sink *sink;
} Importing;

static void import_charts(Call *call)
{
    Importing *importing = (Importing *)call;
    Parser parser = {call->arena, names_new(call->arena), &call->diags};
    Text text = {.arena = call->arena};
    if (plantuml_import(&parser, importing->path, &text))
        importing->sink->take(importing->sink, text_string(&text));
}

mm_status tool_import(const char *path, mm_text_sink *sink, mm_reporter *reporter)
{
    Importing importing = {{.reporter = reporter}, path, sink};
    mm_status status = call_make(&importing.call, import_charts);
    arena_free(importing.call.arena);
    return status;
}

ToolModelFacts tool_model_facts(const mm_model *model)
{
    const Plan *plan = model->executable.plan;
    ToolModelFacts facts = {
        .equations = plan->equation_count,
        .unknowns = plan->unknown_count,
        .states = plan->states.count,
        .loops = plan->loops.count,
        .crossings = plan->triggers->crossings.count,
        .files = model->sources.count,
        .engine = program_engine(model->executable.program) == ENGINE_VM ? "vm" : "native",
    };
    VEC_EACH (loop, plan->loops)
        if (loop->unknowns.count > facts.largest_loop)
            facts.largest_loop = loop->unknowns.count;
    memcpy(facts.seconds, model->seconds, sizeof facts.seconds);
    return facts;
}

ToolRunFacts tool_run_facts(const mm_run *run)
{
    RunStats stats = run_stats(run->run);
    return (ToolRunFacts){
        .solver = stats.method,
        .steps = stats.steps,
        .rejected_steps = stats.rejected_steps,
        .evaluations = stats.evaluations,
        .jacobians = stats.jacobians,
        .state_events = stats.state_events,
        .time_events = stats.time_events,
        .structures = stats.structures,
        .rows = stats.rows,
        .seconds = run->seconds,
    };
}

bool tool_model_has_read(const mm_model *model, const char *path)
{
    struct stat wanted;
    if (stat(path, &wanted) != 0)
        return false;
    VEC_EACH (source, model->sources) {
        struct stat found;
        if (stat((*source)->path, &found) == 0 && S_ISREG(found.st_mode) &&
            found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino)
            return true;
    }
    return false;
}

void tool_nearest_offer(ToolNearest *nearest, const char *candidate)
{
    Nearest search = {nearest->wanted, nearest->best, nearest->distance};
    nearest_offer(&search, candidate);
    *nearest = (ToolNearest){search.wanted, search.best, search.distance};
}

_Static_assert((int)TOOL_NUMBER_SIZE == (int)NUMBER_TEXT_SIZE, "one size under two names");

char *tool_write_number(char buffer[TOOL_NUMBER_SIZE], double number)
{
    return number_write(buffer, number);
}
