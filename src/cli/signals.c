#include "cli/signals.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS =
        1,             /* `timeout` and its kin send two signals at once, which is no impatience */
    GRACE_SECONDS = 2, /* for a run to stop by itself */
    LEAVING = INT_MIN
};

/* A handler takes no argument of ours, so this is a global. */
static struct {
    mm_run *_Atomic run;
    Rescue *_Atomic rescue;
    _Atomic time_t first_signal;
    void (*_Atomic before_exit)(void);
    atomic_int holds; /* negative once a thread is ending the program */
    atomic_bool survives, is_interrupted, must_leave;
} handler; /* NOLINT(*-non-const-global-variables) */

static _Thread_local bool is_rescuer; /* NOLINT(*-non-const-global-variables) */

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
    is_rescuer = true;
    Rescue *rescue = handler.rescue;
    if (rescue)
        rescue->save(rescue);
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
    bool is_patient = time(NULL) - handler.first_signal <= PATIENCE_SECONDS;
    if (run && is_patient) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_grace, .sa_flags = SA_RESTART},
                  NULL);
        alarm(GRACE_SECONDS);
        return;
    }
    leave_unless_held();
    if (!is_patient) /* a write to a pipe may block for ever */
        leave();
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

void signals_hold(void)
{
    if (handler.holds++ < 0 && !is_rescuer)
        for (;;)
            pause();
}

void signals_release(void)
{
    if (--handler.holds == 0 && handler.must_leave)
        leave_unless_held();
}

void signals_protect(mm_run *run, Rescue *rescue)
{
    signals_hold();
    handler.rescue = rescue;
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
