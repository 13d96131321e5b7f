/* Switches the terminal to its alternate screen and to unbuffered input, and makes sure that it is
 * switched back. */
#include "cli/live/screen.h"

#include "cli/signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <termios.h>
#include <unistd.h>

/* These switch to the alternate screen, hide the cursor and turn wrapping off, and undo all
 * that. */
#define ENTER "\033[?1049h\033[?25l\033[?7l\033[2J"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"

static const int fatal_signals[] = {SIGQUIT, SIGSEGV, SIGBUS,  SIGILL,  SIGFPE,
                                    SIGABRT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

/* There is only one terminal, and signal handlers must reach its state, so that is global. */
static struct {
    volatile sig_atomic_t is_entered;
    volatile sig_atomic_t wants_stop;
    volatile sig_atomic_t is_stale; /* the terminal no longer shows what was written */
    struct termios settings;
    int messages; /* standard error, while a file stands in for it; else -1 */
} screen;         /* NOLINT(*-non-const-global-variables) */

static void write_all(int descriptor, const char *bytes, size_t length)
{
    for (ssize_t written; length > 0; bytes += written, length -= (size_t)written)
        if ((written = write(descriptor, bytes, length)) <= 0)
            return;
}

static void hold_messages(void)
{
    int held = isatty(STDERR_FILENO) ? memfd_create("messages", MFD_CLOEXEC) : -1;
    screen.messages = held < 0 ? -1 : dup(STDERR_FILENO);
    if (screen.messages >= 0)
        dup2(held, STDERR_FILENO);
    if (held >= 0)
        close(held);
}

static void release_messages(void)
{
    if (screen.messages < 0)
        return;
    char bytes[4096];
    lseek(STDERR_FILENO, 0, SEEK_SET);
    for (ssize_t length; (length = read(STDERR_FILENO, bytes, sizeof bytes)) > 0;)
        write_all(screen.messages, bytes, (size_t)length);
    dup2(screen.messages, STDERR_FILENO);
    close(screen.messages);
}

/* This is safe in a signal handler. It drops the keys that are still waiting, which must not reach
 * the shell. */
void screen_leave(void)
{
    if (!screen.is_entered)
        return;
    screen.is_entered = false;
    write_all(STDOUT_FILENO, LEAVE, strlen(LEAVE));
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &screen.settings);
    release_messages();
    signal(SIGTSTP, SIG_DFL);
}

static void handle(int number)
{
    if (number == SIGTSTP) {
        screen.wants_stop = true;
    } else if (number == SIGWINCH) {
        screen.is_stale = true;
    } else {
        screen_leave();
        signal(number, SIG_DFL);
        raise(number);
    }
}

static void guard_exits(void)
{
    struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, NULL);
    sigaction(SIGTSTP, &action, NULL);
    sigaction(SIGWINCH, &action, NULL);
    signals_before_exit(screen_leave);
    atexit(screen_leave);
}

void screen_enter(void)
{
    fflush(NULL);
    tcgetattr(STDIN_FILENO, &screen.settings);
    hold_messages();
    guard_exits();
    screen.is_entered = screen.is_stale = true;
    struct termios raw = screen.settings;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    write_all(STDOUT_FILENO, ENTER, strlen(ENTER));
}

void screen_show(const Grid *grid, Arena *arena, ScreenRows *shown)
{
    bool is_stale = screen.is_stale;
    screen.is_stale = false;
    Text changes = {.arena = grid->arena};
    for (int row = 0; row < grid->box.height; row++) {
        Text line = {.arena = grid->arena};
        grid_print_row(grid, row, &line);
        if ((uint32_t)row == shown->count)
            VEC_PUSH(arena, *shown, (Text){.arena = arena});
        Text *old = &shown->items[row];
        if (!is_stale && old->length == line.length &&
            memcmp(text_string(old), text_string(&line), line.length) == 0)
            continue;
        old->length = 0;
        text_add(old, text_string(&line));
        text_addf(&changes, "\033[%dH%s\033[K", row + 1, text_string(&line));
    }
    write_all(STDOUT_FILENO, text_string(&changes), changes.length);
}

/* Returns the end of the key at `at`. Of the escape sequences only the arrows have a name. */
static const char *decode(const char *at, const char *end, TypedKey *key)
{
    static const char *const arrows[] = {"up", "down", "right", "left"};
    *key = (TypedKey){{*at}};
    if (end - at < 3 || at[0] != '\033' || (at[1] != '[' && at[1] != 'O'))
        return at + 1;
    for (at += 2; at + 1 < end && *at < '@';)
        at++;
    if (*at >= 'A' && *at <= 'D')
        snprintf(key->name, sizeof key->name, "%s", arrows[*at - 'A']);
    return at + 1;
}

static void stop_for_now(void)
{
    screen.wants_stop = false;
    screen_leave();
    raise(SIGTSTP);
    screen_enter();
}

int screen_read(double seconds, TypedKey keys[MOST_KEYS])
{
    if (screen.wants_stop)
        stop_for_now();
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, seconds > 0 ? (int)(1000 * seconds) + 1 : 0) <= 0)
        return 0;
    char bytes[MOST_KEYS];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (length <= 0)
        return length < 0 && errno == EAGAIN ? 0 : -1;
    int count = 0;
    for (const char *at = bytes; at < bytes + length;)
        at = decode(at, bytes + length, &keys[count++]);
    return count;
}
