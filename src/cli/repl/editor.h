/* editor.h: reads lines from a terminal, with editing, a history that is saved, and completion by
 * Tab. */
#ifndef MINIMO_CLI_REPL_EDITOR_H
#define MINIMO_CLI_REPL_EDITOR_H

#include "cli/repl/repl.h"

typedef struct Editor Editor;

typedef enum {
    LINE_READ,
    LINE_ABANDONED, /* by Ctrl-C */
    LINE_NONE
} LineStatus;

/* The editor is freed with the arena. Where there is no libedit, this returns NULL after a note. */
Editor *editor_new(Arena *arena, Repl *repl);

/* Appends a line to the text, with its line end. */
LineStatus editor_read(Editor *editor, const char *prompt, Text *text);

#endif
