/* screen.h: takes over the terminal as a screen, and reads keys as they are typed.
 * The terminal is given back as it was at any exit, at a crash, and while Ctrl-Z has stopped the
 * program. Messages would be lost on this screen, so they are held back until then. */
#ifndef MINIMO_CLI_LIVE_SCREEN_H
#define MINIMO_CLI_LIVE_SCREEN_H

#include "cli/plot/grid.h"

void screen_enter(void);
void screen_leave(void);

/* Writes the rows that differ from those of the last call, which `shown` remembers. */
typedef VEC(Text) ScreenRows;
void screen_show(const Grid *grid, Arena *arena, ScreenRows *shown);

/* The name is a character, or "up", "down", "right" or "left". */
typedef struct {
    char name[8];
} TypedKey;

enum {
    MOST_KEYS = 64
};

/* Waits up to `seconds` for keys. Returns their number, or -1 if the terminal is gone. */
int screen_read(double seconds, TypedKey keys[MOST_KEYS]);

#endif
