/* cli/: the program `minimo`, a client of api/ and of nothing else. Start at main.c.
 *
 * What every command uses:
 *   tables.c    the commands and the options
 *   request.c   reading a command line by those tables
 *   help.c      --help, from the same tables
 *   manual/     the man page and the shells' completions, likewise
 *   messages.c  diagnostics, with their source line and caret
 *   clashes.c   results that would replace an input, or each other
 *   output.c    files for results, and writes that fail
 *   signals.c   Ctrl-C
 *   collector.h text that the library gives in pieces
 *   stats.c     --stats
 *   plot/       figures, and the command `plot`
 * The commands:
 *   simulate/   `simulate`; live/ has its --live
 *   study/      `sweep`, `fit` and `optimize`
 *   linear/     `linearize`
 *   repl/       `repl` and `eval`
 *   diagram/    `diagram` and `import`
 *   compare.c   `compare`
 *   inspect.c   `check`, `show`, `list`, `describe` and `install` */
#ifndef MINIMO_CLI_CLI_H
#define MINIMO_CLI_CLI_H

#include "api/call.h"
#include "api/toolkit.h"
#include "api/tools.h"

/* For a call whose failure is passed over, as long as that is not for lack of memory. */
static inline void insist(Arena *arena, mm_status status)
{
    if (status == MM_OUT_OF_MEMORY)
        arena_exhausted(arena);
}

#endif
