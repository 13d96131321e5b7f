/* repl/: the commands `repl` and `eval`. A line is either one of the prompt's commands, or a part
 * of an entry, which the library evaluates.
 *
 *   repl.c        from lines to entries: start here
 *   commands.c    the table of the prompt's commands, `help` and `list`
 *   words.c       a command's line as words
 *   files.c       load, reload and save
 *   models.c      simulate, and the other commands of the program
 *   draw.c        plot
 *   editor.h      line editing and history
 *   completion.c  what Tab offers */
#ifndef MINIMO_CLI_REPL_REPL_H
#define MINIMO_CLI_REPL_REPL_H

#include "api/session.h"
#include "cli/messages.h"
#include "cli/options.h"

#include <stdio.h>

/* A source of lines: the keyboard, a pipe or a file. */
typedef struct Script {
    const char *label; /* NULL for a keyboard */
    FILE *file;
    uint32_t lines_read;
    unsigned depth; /* how many scripts are loading one another */
} Script;

typedef struct {
    mm_reporter reporter; /* flushes the values first, so that messages stay in order with them */
    Messages messages;    /* counts those of the present entry */
    ToolPrompt prompt;
    const LookupOptions *options;
    Arena *arena; /* is emptied after each entry or command */
    Script *script;
    atomic_bool *interrupt;
    bool wants_exit;
} Repl;

typedef VEC(const char *) WordList;

/* Each command is given the rest of its line, and returns false after a message. */

/* repl.c */

/* Evaluates the lines of a file. Returns false if any of them failed. */
bool repl_run_script(Repl *repl, const char *path);

/* commands.c */

/* If the line is a command, this carries it out and returns true. */
bool command_try(Repl *repl, const char *line, bool *succeeded);

/* Is called for a line that has failed as an entry. If that looks like a misspelt command, it says
 * so. */
void command_suggest(Repl *repl, const char *line);

WordList command_names(Arena *arena);
bool help_command(Repl *repl, const char *rest);

/* words.c */

/* Splits at the separators that stand outside brackets and quotes, and trims each piece. */
WordList words_split(Arena *arena, const char *text, const char *separators);

/* Splits at spaces, takes the quotes off a word that stands in them, and writes out `~/`. */
WordList words_of(Arena *arena, const char *text);

/* Reads the words as a command line that begins with `command`. Returns NULL after a message. */
Request *words_request(Repl *repl, const char *command, WordList words);

/* files.c */

bool load_file(Repl *repl, const char *path);
bool load_command(Repl *repl, const char *rest);
bool reload_command(Repl *repl, const char *rest);
bool save_command(Repl *repl, const char *rest);

/* models.c */

bool run_program_command(Repl *repl, const Command *command, const char *rest);

/* draw.c */

bool draw_command(Repl *repl, const char *rest);

/* completion.c */

/* Returns the words that could stand at the end of `line`, sorted. The word that has been begun
 * there starts at `*start`. */
WordList complete_line(Repl *repl, Arena *arena, const char *line, size_t *start);

#endif
