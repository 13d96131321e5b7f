/* cli/: the program `minimo`, a client of api/ and of nothing else. Start at main.c.
 *
 *   tables.c    the commands and the options
 *   request.c   reading a command line by those tables
 *   help.c      --help, from the same tables
 *   simulate.c  the command `simulate`
 *   inspect.c   the commands `check` and `show`
 *   messages.c  diagnostics, with their source line and caret
 *   output.c    files for results: what may be overwritten, and writes that fail
 *   csv.c       rows and events as CSV
 *   summary.c   rows as a short table, for a terminal
 *   stats.c     --stats
 *   signals.c   Ctrl-C */
#ifndef MINIMO_CLI_CLI_H
#define MINIMO_CLI_CLI_H

#include "api/tools.h"

/* Zeroed memory. Ends the program when there is none. */
void *cli_alloc(size_t count, size_t size);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
