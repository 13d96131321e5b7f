/* picture.h in a build without cairo. */
#include "cli/plot/picture.h"

#include "cli/messages.h"

Picture *picture_new(Arena *arena, const char *path, mm_reporter *reporter)
{
    (void)arena;
    complain(reporter, "on Debian or Ubuntu: sudo apt install libcairo2-dev, then configure again",
             "cannot draw '%s': this minimo was built without cairo", path);
    return NULL;
}

bool picture_write(Picture *picture, const Figure *figure)
{
    (void)picture;
    (void)figure;
    return false;
}
