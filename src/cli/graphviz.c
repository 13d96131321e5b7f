#include "cli/graphviz.h"

#include "cli/messages.h"

#include <graphviz/gvc.h>
#include <stdlib.h>
#include <string.h>

/* Those that begin with ag are libcgraph's, which libgvc brings along. */
#define GRAPHVIZ_FUNCTIONS(X)                                                        \
    X(agclose)                                                                       \
    X(aglasterr) X(agmemread) X(agsafeset) X(agseterr) X(gvContext) X(gvFreeContext) \
        X(gvFreeLayout) X(gvLayout) X(gvRender)

typedef struct {
    GRAPHVIZ_FUNCTIONS(DYNAMIC_MEMBER)
} Graphviz;

static const char *const names[] = {GRAPHVIZ_FUNCTIONS(DYNAMIC_NAME) NULL};
static const DynamicLibrary library = {"libgvc.so.6", "libgvc6", names};

static bool render(const Graphviz *gv, GVC_t *context, Agraph_t *graph, const char *format,
                   Text *picture)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&bytes, &length);
    if (!memory)
        return false;
    bool rendered = gv->gvRender(context, graph, format, memory) == 0;
    rendered &= fclose(memory) == 0;
    if (rendered)
        text_add_bytes(picture, bytes, length);
    free(bytes);
    return rendered && length;
}

/* Sharp on a dense screen, and of a size that viewers open however large the graph. */
static void choose_resolution(const Graphviz *gv, Agraph_t *graph)
{
    gv->agsafeset(graph, "dpi", "144", "");
    gv->agsafeset(graph, "size", "60,60", "");
}

bool graphviz_draw(const char *dot, const char *format, Text *picture, mm_reporter *reporter)
{
    Graphviz gv;
    DynamicFailure failure;
    if (!dynamic_load(&library, &gv, &failure))
        return complain(reporter, failure.hint, "%s", failure.text);
    gv.agseterr(AGMAX); /* keeps its messages for aglasterr */
    GVC_t *context = gv.gvContext();
    Agraph_t *graph = gv.agmemread(dot);
    if (graph && strcmp(format, "png") == 0)
        choose_resolution(&gv, graph);
    bool drawn = graph && gv.gvLayout(context, graph, "dot") == 0 &&
                 render(&gv, context, graph, format, picture);
    if (!drawn) {
        char *reason = gv.aglasterr();
        complain(reporter, "a .dot file needs no layout", "Graphviz cannot draw the diagram: %.*s",
                 reason ? (int)strcspn(reason, "\n") : 0, reason ? reason : "");
        free(reason);
    }
    if (graph) {
        gv.gvFreeLayout(context, graph);
        gv.agclose(graph);
    }
    gv.gvFreeContext(context);
    return drawn;
}
