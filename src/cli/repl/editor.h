/* editor.h: lines from a terminal, with editing, a history that is kept, and Tab. */
#ifndef MINIMO_CLI_REPL_EDITOR_H
#define MINIMO_CLI_REPL_EDITOR_H

#include "cli/repl/repl.h"

typedef struct Editor Editor;

typedef enum {
    LINE_READ,
    LINE_ABANDONED, /* by Ctrl-C */
    LINE_NONE
} LineStatus;

/* It ends with the arena. NULL, after a note, where there is no libedit. */
Editor *editor_new(Arena *arena, Repl *repl);

/* Adds a line, with its end, to the text. */
LineStatus editor_read(Editor *editor, const char *prompt, Text *text);

#endif
