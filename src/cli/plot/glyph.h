/* glyph.h: splits text into characters that are safe to show in a terminal. Names and descriptions
 * come from the user, and may hold control characters, which a terminal would obey, or bytes that
 * are not UTF-8. Each of those becomes a question mark. */
#ifndef MINIMO_CLI_PLOT_GLYPH_H
#define MINIMO_CLI_PLOT_GLYPH_H

typedef struct {
    char bytes[5];       /* ends with a NUL */
    unsigned char width; /* the number of a terminal's cells that it takes: 0, 1 or 2 */
} Glyph;

/* Reads one character from a text that is not at its end, and moves `*text` past it. */
Glyph glyph_next(const char **text);

int glyph_width_of(const char *text);

#endif
