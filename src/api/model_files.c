/* Tells which files a model is translated from, and which it refers to. */
#include "api/model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Translation translation;
    const char *uri; /* or NULL */
    mm_text_sink *sink;
} FileCall;

static void list_sources(Call *call)
{
    FileCall *listing = (FileCall *)call;
    translate(&listing->translation, TOOL_STAGE_FLAT);
    Library *library = listing->translation.library;
    SourceList sources = library ? library_sources(library) : (SourceList){0};
    VEC_EACH (source, sources)
        listing->sink->take(listing->sink, (*source)->path);
}

void tool_list_sources(const mm_model_options *source, mm_text_sink *sink)
{
    FileCall listing = {translation_start(source), .sink = sink};
    listing.translation.call.reporter = NULL;
    call_and_free(&listing.translation.call, list_sources);
}

static void resolve_uri(Call *call)
{
    FileCall *resolving = (FileCall *)call;
    if (!load(&resolving->translation))
        return;
    HomeList homes = library_homes(call->arena, resolving->translation.library);
    const char *path = uri_to_path(call->arena, homes, resolving->uri);
    if (path)
        resolving->sink->take(resolving->sink, path);
}

void tool_resolve_uri(const mm_model_options *source, const char *uri, mm_text_sink *sink)
{
    FileCall resolving = {translation_start(source), uri, sink};
    call_and_free(&resolving.translation.call, resolve_uri);
}

/* The check of each min and max has a string that ends in a quoted name. Those are thousands. */
static bool may_be_path(const char *string)
{
    return strpbrk(string, "./") && string[strlen(string) - 1] != '\'';
}

/* Whether a string of the model is the path of the wanted file. In a modelica:// URI, only the part
 * after the package is compared. */
static bool leads_to(const char *string, const char *resolved, const struct stat *wanted)
{
    static const char scheme[] = "modelica://";
    if (strncasecmp(string, scheme, strlen(scheme)) == 0) {
        const char *tail = strchr(string + strlen(scheme), '/');
        return tail && strlen(tail) <= strlen(resolved) &&
               strcmp(resolved + strlen(resolved) - strlen(tail), tail) == 0;
    }
    struct stat found;
    return may_be_path(string) && stat(string, &found) == 0 && file_is_same(&found, wanted);
}

bool tool_model_names_file(const mm_model *model, const char *path)
{
    char resolved[PATH_MAX];
    struct stat wanted;
    if (stat(path, &wanted) != 0 || !S_ISREG(wanted.st_mode) || !realpath(path, resolved))
        return false;
    const Ir *ir = model_ir(model);
    double string;
    for (ExprId id = EXPR_ZERO; id < ir->exprs.count; id++)
        if (ir_expr(ir, id).type == TYPE_STRING && expr_is_literal(ir, id, &string) &&
            leads_to(name_by_id(ir->strings, (uint32_t)string)->text, resolved, &wanted))
            return true;
    return false;
}
