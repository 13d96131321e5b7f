#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* `timeout` and its kin send two signals at once, which is no sign of impatience. */
enum {
    PATIENCE_SECONDS = 1
};

/* A handler takes no argument of ours, so this is the program's one global. */
static struct {
    mm_run *_Atomic run;
    _Atomic time_t first_signal;
} handler; /* NOLINT(*-non-const-global-variables) */

static void interrupt(int number)
{
    (void)number;
    mm_run *run = handler.run;
    if (!handler.first_signal)
        handler.first_signal = time(NULL);
    if (!run || time(NULL) - handler.first_signal > PATIENCE_SECONDS)
        _exit(EXIT_INTERRUPTED);
    mm_run_interrupt(run);
}

void signals_install(void)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    /* These show as a write that fails, after which the other files can still be finished. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_protect(mm_run *run)
{
    handler.run = run;
}
