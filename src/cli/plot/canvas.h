/* canvas.h: the little of cairo that figures need, loaded on demand. Lengths are in points, from
 * the upper left. */
#ifndef MINIMO_CLI_PLOT_CANVAS_H
#define MINIMO_CLI_PLOT_CANVAS_H

#include "cli/output.h"
#include "cli/plot/track.h"

typedef struct Canvas Canvas;

typedef enum {
    FORMAT_PNG,
    FORMAT_SVG,
    FORMAT_PDF
} Format;

typedef struct {
    double left, top, width, height;
} Rectangle;

typedef struct {
    uint32_t rgb;
    double width;
    double dash; /* the length of each; 0 for a solid line */
} Pen;

typedef struct {
    uint32_t rgb;
    double size;
    bool is_bold;
    bool is_upright; /* it runs from the bottom to the top */
} Font;

/* NULL after a message. */
Canvas *canvas_new(Arena *arena, mm_reporter *reporter);

/* Until the first canvas_begin and after canvas_end, text can be measured and nothing shows. */
void canvas_begin(Canvas *canvas, Format format, Point size, Stream *output);

/* NULL, or cairo's reason for failing. */
const char *canvas_end(Canvas *canvas);

void canvas_fill(Canvas *canvas, Rectangle rectangle, uint32_t rgb);
void canvas_disc(Canvas *canvas, Point centre, double radius, uint32_t rgb);

/* Lines gather until they are stroked, and join where one begins at the end of the last. */
void canvas_line(Canvas *canvas, Point from, Point to);
void canvas_stroke(Canvas *canvas, Pen pen);

double canvas_text_width(Canvas *canvas, Font font, const char *text);

/* `at` is at half the height of a digit, and at the share `anchor` of the text's length. */
void canvas_text(Canvas *canvas, Font font, Point at, double anchor, const char *text);

#endif
