/* picture.h: a figure as a PNG, SVG or PDF file. */
#ifndef MINIMO_PLOT_PICTURE_H
#define MINIMO_PLOT_PICTURE_H

#include "base/diag.h"
#include "plot/plot.h"
#include "results/stream.h"

typedef struct Picture Picture;

/* Takes the format from the ending of the path, and loads cairo. It does not touch the file. Call
 * it before a long run, so that nobody waits for that run in vain. Returns NULL after an error. */
Picture *picture_new(Arena *arena, const char *path, Diags *diags);

/* Replaces what the stream holds by the picture, as one record. Returns false after an error of
 * cairo's; a failed write is for the stream to tell. */
bool picture_write(Picture *picture, const Figure *figure, Stream *stream, Diags *diags);

#endif
