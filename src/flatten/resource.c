#include "flatten/resource.h"

#include <string.h>
#include <strings.h>

const char *span_folder(Arena *arena, Span span)
{
    const char *path = span.source ? span.source->path : "";
    const char *slash = strrchr(path, '/');
    return slash ? text_format(arena, "%.*s", (int)(slash - path), path) : ".";
}

static const char *after_scheme(const char *uri, const char *scheme)
{
    return strncasecmp(uri, scheme, strlen(scheme)) == 0 ? uri + strlen(scheme) : NULL;
}

const char *resource_path(Flattener *fl, const char *uri, Span span)
{
    Arena *arena = fl->ir->arena;
    const char *class = after_scheme(uri, "modelica://");
    const char *file = after_scheme(uri, "file://");
    if (!class)
        return text_format(arena, "%s", file ? file : uri);

    Name top = name_intern(fl->parser->names, class, strcspn(class, "./"));
    const Instance *package = tree_find_class(fl->tree, (NameList){&top, 1, 1}, span);
    if (!package)
        return NULL;
    /* Each further class is a folder, however it is stored. */
    char *rest = text_format(fl->scratch, "%s", class + top->length);
    size_t length = strcspn(rest, "/");
    for (size_t i = 0; i < length; i++)
        if (rest[i] == '.')
            rest[i] = '/';
    return text_format(arena, "%s%s", span_folder(fl->scratch, package->span), rest);
}
