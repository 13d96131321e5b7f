/* process.h: running another program, with no shell in between. */
#ifndef MINIMO_BASE_PROCESS_H
#define MINIMO_BASE_PROCESS_H

#include "base/vec.h"

#include <stdbool.h>

typedef VEC(const char *) CommandLine;

typedef struct {
    bool has_started; /* else `messages` says why not */
    bool has_succeeded;
    const char *output;
    const char *messages; /* its standard error, without the last line break */
} Outcome;

/* The words end with NULL. */
void command_add(Arena *arena, CommandLine *command, const char *word, ...)
    __attribute__((sentinel));

/* Finds the first word on the PATH, gives the program `input`, and waits for it. */
Outcome process_run(Arena *arena, CommandLine command, const char *input);

#endif
