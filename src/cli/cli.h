/* cli/: the program `minimo`, a client of api/ and of nothing else. Start at main.c.
 *
 *   tables.c    the commands and the options
 *   request.c   reading a command line by those tables
 *   help.c      --help, from the same tables
 *   simulate.c  the command `simulate`
 *   rerun.c     its --watch
 *   repl/       the commands `repl` and `eval`
 *   inspect.c   the commands `check`, `show`, `list` and `describe`
 *   diagram.c   the commands `diagram` and `import`
 *   graphviz.c  a diagram as a picture
 *   study/      the commands `sweep`, `fit` and `optimize`
 *   messages.c  diagnostics, with their source line and caret
 *   output.c    files for results: what may be overwritten, and writes that fail
 *   csv.c       rows and events as CSV
 *   mat_rows.c  rows as a MAT file, on the matrices of mat.c
 *   inputs.c    --input
 *   compare.c   the command `compare`, on result.c and mat_reader.c, which read results
 *   linear/     the command `linearize`
 *   summary.c   rows as a short table, for a terminal
 *   display.c   what else is shown of a run: plot/ has the figures, and live/ the live view
 *   progress.c  the progress line
 *   table.c     reading CSV, on the cells of records.c
 *   stats.c     --stats
 *   signals.c   Ctrl-C */
#ifndef MINIMO_CLI_CLI_H
#define MINIMO_CLI_CLI_H

#include "api/toolkit.h"
#include "api/tools.h"

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
