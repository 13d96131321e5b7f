/* The tools that read classes and translate none. */
#include "api/model.h"
#include "diagram/diagram.h"

typedef struct Reading {
    Translation translation;
    void (*work)(const struct Reading *reading, const Browser *browser, Text *text);
    bool needs_source;
    mm_text_sink *sink;
    const char *begun;
    ToolView view;
} Reading;

static void load_and_work(Call *call)
{
    Reading *reading = (Reading *)call;
    Translation *translation = &reading->translation;
    bool has_source = reading->needs_source || translation->options.source;
    if (!(has_source ? load(translation) : load_path(translation)))
        return;
    Browser browser = {call->arena, translation->library,
                       tree_new(call->arena, translation->library), translation->request.opened,
                       translation->request.name};
    tree_allow_partial(browser.tree);
    Text text = {.arena = call->arena};
    reading->work(reading, &browser, &text);
    if (text.length)
        reading->sink->take(reading->sink, text_string(&text));
}

static mm_status perform(Reading *reading)
{
    return call_and_free(&reading->translation.call, load_and_work);
}

static void list(const Reading *reading, const Browser *browser, Text *text)
{
    (void)reading;
    browse_list(browser, text);
}

mm_status tool_list(const mm_model_options *source, mm_text_sink *sink)
{
    return perform(&(Reading){translation_start(source), list, .sink = sink});
}

static void describe(const Reading *reading, const Browser *browser, Text *text)
{
    (void)reading;
    browse_describe(browser, text);
}

mm_status tool_describe(const mm_model_options *source, mm_text_sink *sink)
{
    return perform(
        &(Reading){translation_start(source), describe, .needs_source = true, .sink = sink});
}

static void complete(const Reading *reading, const Browser *browser, Text *text)
{
    (void)text;
    TextList names = browse_complete(browser, reading->begun);
    VEC_EACH (name, names)
        reading->sink->take(reading->sink, *name);
}

void tool_complete(const mm_model_options *source, const char *begun, mm_text_sink *sink)
{
    Reading reading = {translation_start(source), complete, .sink = sink, .begun = begun};
    reading.translation.call.reporter = NULL;
    perform(&reading);
}

static void draw(const Reading *reading, const Browser *browser, Text *text)
{
    static void (*const views[])(const Browser *, Instance *, Text *) = {
        [TOOL_VIEW_CLASS] = diagram_classes,
        [TOOL_VIEW_COMPONENT] = diagram_components,
        [TOOL_VIEW_STATECHART] = diagram_charts,
    };
    Instance *class = tree_choose_class(browser->tree, browser->opened, browser->name);
    if (class)
        views[reading->view](browser, class, text);
    if (reading->translation.call.diags.errors)
        text->length = 0;
}

mm_status tool_diagram(const mm_model_options *source, ToolView view, mm_text_sink *sink)
{
    return perform(&(Reading){translation_start(source), draw, .needs_source = true, .sink = sink,
                              .view = view});
}
