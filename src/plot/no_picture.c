/* Stands in for picture.c in a build without cairo, and refuses every picture. */
#include "plot/picture.h"

Picture *picture_new(Arena *arena, const char *path, Diags *diags)
{
    (void)arena;
    diag_refuse(diags, "on Debian or Ubuntu: sudo apt install libcairo2-dev, then configure again",
                "cannot draw '%s': this minimo was built without cairo", path);
    return NULL;
}

bool picture_write(Picture *picture, const Figure *figure, Stream *stream, Diags *diags)
{
    (void)picture, (void)figure, (void)stream, (void)diags;
    return false;
}
