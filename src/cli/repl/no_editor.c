/* Stands in for editor.c in a build without libedit. Lines are then read without editing. */
#include "cli/repl/editor.h"

Editor *editor_new(Arena *arena, Repl *repl)
{
    (void)arena;
    advise(&repl->reporter, MM_NOTE,
           "this minimo was built without libedit, so it has no history and no completion; "
           "on Debian or Ubuntu: sudo apt install libedit-dev, then configure again");
    return NULL;
}

LineStatus editor_read(Editor *editor, const char *prompt, Text *text)
{
    (void)editor, (void)prompt, (void)text;
    return LINE_NONE;
}
