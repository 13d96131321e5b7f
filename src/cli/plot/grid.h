/* grid.h: a rectangle of a terminal's cells, each a character or 2 by 4 Braille dots. What would
 * fall outside is dropped, so nothing that is drawn here can wrap. */
#ifndef MINIMO_CLI_PLOT_GRID_H
#define MINIMO_CLI_PLOT_GRID_H

#include "api/toolkit.h"

enum {
    DOTS_ACROSS = 2,
    DOTS_DOWN = 4
};

typedef enum {
    INK_PLAIN,
    INK_FAINT,
    INK_BOLD,
    INK_REVERSE,
    INK_COLOURS /* the first of them */
} Ink;

/* In cells, from the upper left. */
typedef struct {
    int left, top, width, height;
} Box;

static inline int clamp(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

/* The part from a column on, which is at least one wide. */
static inline Box box_from(Box box, int left)
{
    return (Box){left, box.top, clamp(box.left + box.width - left, 1, box.width), box.height};
}

typedef struct {
    Arena *arena;
    Box box;
    bool is_coloured;
    struct Cell *cells;
} Grid;

/* The size of a terminal; 80 by 24 for anything else. */
Box grid_window(int descriptor);

/* Coloured if standard output is a terminal that wants that. */
Grid grid_new(Arena *arena, int width, int height);

Ink ink_of_colour(unsigned colour);

/* Stops at the box's right edge. Returns the rest of the box, after the text. */
Box grid_write(Grid *grid, Box box, Ink ink, const char *text);
void grid_put(Grid *grid, int column, int row, Ink ink, const char *glyph);

/* From the upper left of the grid. */
typedef struct {
    int x, y;
} Dot;

void grid_line(Grid *grid, Dot from, Dot to, Ink ink, bool is_dashed);

/* Adds a row, without its trailing blanks and without a line end. */
void grid_print_row(const Grid *grid, int row, Text *text);

#endif
