/* Handles the signals that end the program.
 *
 * The first signal asks the run in progress to stop, and sets an alarm in case it does not. Without
 * a run, or at that alarm, the program leaves as soon as the count of holds is zero. The thread
 * that finds it zero swaps in a negative number, which blocks every other thread at its next hold,
 * and so has the files to itself. */
#include "cli/signals.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum {
    /* `timeout` and similar programs send two signals at once. So only a signal that comes later
     * than this after the first one counts as a second. */
    SAME_SIGNAL_SECONDS = 1,
    GRACE_SECONDS = 2, /* how long a run may take to stop by itself */
    LEAVING = INT_MIN  /* the value of `holds` once a thread is ending the program */
};

/* A signal handler cannot be given an argument, so its state has to be global. */
static struct {
    mm_run *_Atomic run;
    ExitSaver *_Atomic saver;
    _Atomic time_t first_signal;
    void (*_Atomic before_exit)(void);
    atomic_int holds; /* how many holds are open, or LEAVING */
    atomic_bool survives, is_interrupted, must_leave;
} handler; /* NOLINT(*-non-const-global-variables) */

static _Thread_local bool is_leaving_thread; /* NOLINT(*-non-const-global-variables) */

static _Noreturn void leave(void)
{
    if (handler.before_exit)
        handler.before_exit();
    _exit(EXIT_INTERRUPTED);
}

static void leave_unless_held(void)
{
    handler.must_leave = true;
    int none = 0;
    if (!atomic_compare_exchange_strong(&handler.holds, &none, LEAVING))
        return;
    is_leaving_thread = true;
    ExitSaver *saver = handler.saver;
    if (saver)
        saver->save(saver);
    leave();
}

static void end_grace(int number)
{
    (void)number;
    if (handler.run)
        leave_unless_held();
}

static void interrupt(int number)
{
    mm_run *run = handler.run;
    if (run)
        mm_run_interrupt(run);
    if (number == SIGINT && handler.survives) {
        handler.is_interrupted = true;
        return;
    }
    if (!handler.first_signal)
        handler.first_signal = time(NULL);
    bool is_first = time(NULL) - handler.first_signal <= SAME_SIGNAL_SECONDS;
    if (run && is_first) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_grace, .sa_flags = SA_RESTART},
                  NULL);
        alarm(GRACE_SECONDS);
        return;
    }
    leave_unless_held();
    if (!is_first) /* a write to a pipe may block for ever */
        leave();
}

void signals_install(void)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* a SIGHUP that is ignored, as under nohup, stays so */
        sigaction(SIGHUP, &action, NULL);

    /* When these are ignored, the write fails instead, and the other files can still be
     * finished. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_hold(void)
{
    if (handler.holds++ < 0 && !is_leaving_thread)
        for (;;)
            pause();
}

void signals_release(void)
{
    if (--handler.holds == 0 && handler.must_leave)
        leave_unless_held();
}

void signals_protect(mm_run *run, ExitSaver *saver)
{
    signals_hold();
    handler.saver = saver;
    handler.run = run;
    if (run && handler.is_interrupted)
        mm_run_interrupt(run);
    signals_release();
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
