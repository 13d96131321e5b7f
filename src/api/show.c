/* What a translation has read and made, as text. */
#include "api/model.h"
#include "ast/print.h"
#include "instance/instance.h"
#include "ir/print.h"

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

mm_status tool_show(const ToolSource *source, ToolStage stage, mm_text_sink *sink)
{
    Showing showing = {translation_start(source), stage, sink};
    return call_and_free(&showing.translation.call, show);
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

void tool_list_sources(const ToolSource *source, mm_text_sink *sink)
{
    Showing showing = {translation_start(source), TOOL_STAGE_FLAT, sink};
    showing.translation.call.reporter = NULL;
    call_and_free(&showing.translation.call, list_sources);
}
