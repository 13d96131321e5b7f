/* manual/: the man page, and completion for bash and zsh, from the tables of commands and options.
 * It is no part of minimo, but a program of its own that the build runs.
 *
 *   write.c     copies a template, with the commands in place of its line @COMMANDS@
 *   man.c       the commands for minimo.1.in
 *   bash.c      for minimo.in
 *   zsh.c       for _minimo.in */
#ifndef MINIMO_CLI_MANUAL_MANUAL_H
#define MINIMO_CLI_MANUAL_MANUAL_H

#include "cli/request.h"

#include <stdio.h>
#include <string.h>

/* These print to standard output. */
void man_print(const Command *command);
void bash_print(const Command *command);
void zsh_print(const Command *command);

/* Prints "a|b|c" with spaces in place of the bars. */
static inline void manual_print_choices(const char *choices)
{
    for (; *choices; choices++)
        putchar(*choices == '|' ? ' ' : *choices);
}

static inline bool manual_takes(const Option *option, const char *argument)
{
    return option->argument && strcmp(option->argument, argument) == 0;
}

#endif
