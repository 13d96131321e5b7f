#include "cli/plot/picture.h"

#include "cli/messages.h"
#include "cli/plot/page.h"

#include <string.h>

static const char *const extensions[] = {
    [FORMAT_PNG] = ".png", [FORMAT_SVG] = ".svg", [FORMAT_PDF] = ".pdf"};

struct Picture {
    const char *path;
    Format format;
    Canvas *canvas;
    mm_reporter *reporter;
};

static bool choose_format(Picture *picture)
{
    const char *dot = strrchr(picture->path, '.');
    for (picture->format = 0; dot && picture->format < COUNT_OF(extensions); picture->format++)
        if (strcasecmp(dot, extensions[picture->format]) == 0)
            return true;
    return complain(picture->reporter, "give it a name that ends in .png, .svg or .pdf",
                    "cannot tell the format of the figure '%s'", picture->path);
}

Picture *picture_new(Arena *arena, const char *path, mm_reporter *reporter)
{
    Picture *picture = ARENA_NEW(arena, Picture);
    *picture = (Picture){.path = path, .reporter = reporter};
    if (!choose_format(picture) || !output_check_writable(path, reporter))
        return NULL;
    picture->canvas = canvas_new(arena, reporter);
    return picture->canvas ? picture : NULL;
}

bool picture_write(Picture *picture, const Figure *figure)
{
    Stream output;
    if (!output_open(&output, picture->path, NULL, picture->reporter))
        return false;
    stream_begin(&output);
    canvas_begin(picture->canvas, picture->format, page_draw(picture->canvas, figure), &output);
    page_draw(picture->canvas, figure);
    const char *failure = canvas_end(picture->canvas);
    return output_close(&output, picture->reporter) &&
           (!failure ||
            complain(picture->reporter, NULL, "cannot draw '%s': %s", picture->path, failure));
}
