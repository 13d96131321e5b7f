/* picture.h: a figure as a file. Its name gives the format. */
#ifndef MINIMO_CLI_PLOT_PICTURE_H
#define MINIMO_CLI_PLOT_PICTURE_H

#include "cli/cli.h"
#include "cli/plot/figure.h"

typedef struct Picture Picture;

/* Checks the name, loads cairo and sees that the file can be written, all without changing it, so
 * that nobody waits for a run in vain. NULL after a message. */
Picture *picture_new(Arena *arena, const char *path, mm_reporter *reporter);

/* False after a message. */
bool picture_write(Picture *picture, const Figure *figure);

#endif
