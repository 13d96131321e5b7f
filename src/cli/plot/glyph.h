/* glyph.h: text as characters that are safe to draw. Names and descriptions are the user's, and
 * may hold control characters, which a terminal would obey, or bytes that are no UTF-8, at which
 * cairo gives up. Each of those becomes a question mark. */
#ifndef MINIMO_CLI_PLOT_GLYPH_H
#define MINIMO_CLI_PLOT_GLYPH_H

typedef struct {
    char bytes[5];       /* with a terminator */
    unsigned char width; /* in a terminal's cells: 0, 1 or 2 */
} Glyph;

/* Reads one from a text that is not at its end. */
Glyph glyph_next(const char **text);

int glyph_width_of(const char *text);

#endif
