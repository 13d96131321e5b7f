/* messages.h: diagnostics on standard error, as `file:line:column: error: text`. */
#ifndef MINIMO_CLI_MESSAGES_H
#define MINIMO_CLI_MESSAGES_H

#include "cli/cli.h"

typedef struct {
    mm_reporter reporter;
    bool coloured;
    size_t counts[MM_ERROR + 1]; /* by severity */
    bool hiding;                 /* the latest error or warning was one too many */
} Messages;

Messages messages_start(void);

/* Says how many were left out, if any. */
void messages_finish(const Messages *messages);

/* Reports an error of the program's own. `hint` may be NULL. Returns false. */
bool complain(mm_reporter *reporter, const char *hint, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Likewise a warning or a note. */
void advise(mm_reporter *reporter, mm_severity severity, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether it is a terminal that can move its cursor; and one on which NO_COLOR is not set. */
bool obeys_escapes(int descriptor);
bool wants_colour(int descriptor);

#endif
