#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

/* `timeout` and its kin send two signals at once, which is no sign of impatience. */
enum {
    PATIENCE_SECONDS = 1
};

/* A handler takes no argument of ours, so this is a global. */
static struct {
    mm_run *_Atomic run;
    _Atomic time_t first_signal;
    void (*_Atomic before_exit)(void);
    atomic_bool survives, is_interrupted;
} handler; /* NOLINT(*-non-const-global-variables) */

static void interrupt(int number)
{
    mm_run *run = handler.run;
    if (number == SIGINT && handler.survives) {
        handler.is_interrupted = true;
        if (run)
            mm_run_interrupt(run);
        return;
    }
    if (!handler.first_signal)
        handler.first_signal = time(NULL);
    if (run && time(NULL) - handler.first_signal <= PATIENCE_SECONDS) {
        mm_run_interrupt(run);
        return;
    }
    if (handler.before_exit)
        handler.before_exit();
    _exit(EXIT_INTERRUPTED);
}

void signals_install(void)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* as it is under nohup */
        sigaction(SIGHUP, &action, NULL);

    /* These show as a write that fails, after which the other files can still be finished. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_protect(mm_run *run)
{
    handler.run = run;
    if (run && handler.is_interrupted)
        mm_run_interrupt(run);
}

bool signals_want_exit(void)
{
    return handler.first_signal != 0;
}

atomic_bool *signals_survive_interrupt(bool survives)
{
    handler.survives = survives;
    return &handler.is_interrupted;
}

void signals_before_exit(void (*action)(void))
{
    handler.before_exit = action;
}
