/* The line editor of the prompt, on libedit, which is loaded on demand. */
#include "cli/repl/editor.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define LIBEDIT_FUNCTIONS(X) \
    X(el_init)               \
    X(el_end)                \
    X(el_set)                \
    X(el_source)             \
    X(el_gets)               \
    X(el_line)               \
    X(el_insertstr)          \
    X(history_init)          \
    X(history_end)           \
    X(history)

typedef struct {
    LIBEDIT_FUNCTIONS(DYNAMIC_MEMBER)
} Libedit;

enum {
    HISTORY_LINES = 1000,
    MOST_LISTED = 120,
    USUAL_WIDTH = 80
};

struct Editor {
    Cleanup cleanup;
    Libedit call;
    EditLine *line;
    History *history;
    const char *history_path; /* or NULL */
    const char *prompt;
    bool continues_entry;
    Repl *repl;
    Arena *scratch;
};

/* A callback of libedit could get its data only by calling el_get, whose address is itself part of
 * that data. So the data is global. */
static Editor *only_editor; /* NOLINT(*-non-const-global-variables) */

static const char *give_prompt(EditLine *line)
{
    (void)line;
    return only_editor->prompt;
}

/* Tab */

static size_t common_length(WordList words)
{
    const char *first = words.items[0], *last = VEC_LAST(words);
    size_t length = 0;
    while (first[length] && first[length] == last[length])
        length++;
    return length;
}

/* Prints the words in columns, without the package or folder that they share. */
static void list_words(WordList words)
{
    size_t shared = common_length(words);
    while (shared > 0 && !strchr("./", words.items[0][shared - 1]))
        shared--;
    size_t width = 0;
    VEC_EACH (word, words)
        width = strlen(*word + shared) + 2 > width ? strlen(*word + shared) + 2 : width;
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    size_t room = window.ws_col ? window.ws_col : USUAL_WIDTH;
    size_t across = room > width && width > 0 ? room / width : 1;
    for (size_t i = 0; i < words.count && i < MOST_LISTED; i++)
        printf("%s%-*s", i % across ? "" : "\n", (int)width, words.items[i] + shared);
    if (words.count > MOST_LISTED)
        printf("\nand %u more", words.count - MOST_LISTED);
    putchar('\n');
}

static bool is_pasting(void)
{
    int waiting = 0;
    return ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

static unsigned char indent(const Editor *editor)
{
    editor->call.el_insertstr(editor->line, "  ");
    return CC_REFRESH;
}

/* Tab completes a name. At the start of a line and in pasted text it only indents. */
static unsigned char press_tab(EditLine *line, int key)
{
    (void)key;
    Editor *editor = only_editor;
    arena_reset(editor->scratch);
    const LineInfo *typed = editor->call.el_line(line);
    size_t length = (size_t)(typed->cursor - typed->buffer);
    const char *before = text_format(editor->scratch, "%.*s", (int)length, typed->buffer);
    if (strspn(before, " ") == length || (editor->continues_entry && is_pasting()))
        return indent(editor);
    size_t start = 0;
    WordList words = complete_line(editor->repl, editor->scratch, before, &start);
    if ((words.count == 0 || start == length) && is_pasting())
        return indent(editor);
    if (words.count == 0)
        return CC_ERROR;
    size_t begun = length - start, common = common_length(words);
    if (common > begun)
        editor->call.el_insertstr(line, text_format(editor->scratch, "%.*s", (int)(common - begun),
                                                    words.items[0] + begun));
    else if (words.count > 1)
        list_words(words);
    return common > begun || words.count == 1 ? CC_REFRESH : CC_REDISPLAY;
}

/* Starting and ending */

static void release(Cleanup *self)
{
    Editor *editor = (Editor *)self;
    editor->call.el_end(editor->line);
    editor->call.history_end(editor->history);
}

static void bind_keys(const Editor *editor)
{
    static const char *const bindings[][2] = {
        {"^I", "minimo-tab"},          {"^R", "em-inc-search-prev"},
        {"^W", "ed-delete-prev-word"}, {"\\e[3~", "ed-delete-next-char"},
        {"\\e[1~", "ed-move-to-beg"},  {"\\e[4~", "ed-move-to-end"},
        {"\\e[1;5C", "em-next-word"},  {"\\e[1;5D", "ed-prev-word"},
    };
    editor->call.el_set(editor->line, EL_EDITOR, "emacs");
    editor->call.el_set(editor->line, EL_ADDFN, "minimo-tab", "Complete a name", press_tab);
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        editor->call.el_set(editor->line, EL_BIND, bindings[i][0], bindings[i][1], NULL);
    editor->call.el_source(editor->line, NULL);
}

static void open_history(Editor *editor, Arena *arena)
{
    HistEvent event;
    const char *home = getenv("HOME");
    editor->call.history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    editor->call.history(editor->history, &event, H_SETUNIQUE, 1);
    editor->history_path = home ? text_format(arena, "%s/.minimo_history", home) : NULL;
    if (home)
        editor->call.history(editor->history, &event, H_LOAD, editor->history_path);
    editor->call.el_set(editor->line, EL_HIST, editor->call.history, editor->history);
}

Editor *editor_new(Arena *arena, Repl *repl)
{
    static const char *const names[] = {LIBEDIT_FUNCTIONS(DYNAMIC_NAME) NULL};
    Editor *editor = ARENA_NEW(arena, Editor);
    *editor = (Editor){.cleanup = {release}, .repl = repl, .scratch = arena_new(arena)};
    DynamicFailure failure;
    if (!dynamic_load(&(DynamicLibrary){soname_libedit, names}, &editor->call, &failure)) {
        advise(&repl->reporter, MM_NOTE, "there is no history and no completion: %s; %s",
               failure.text, failure.hint);
        return NULL;
    }
    setlocale(LC_CTYPE, "C.UTF-8");
    editor->line = editor->call.el_init("minimo", stdin, stdout, stderr);
    editor->history = editor->call.history_init();
    if (!editor->line || !editor->history)
        arena_exhausted(arena);
    arena_on_free(arena, &editor->cleanup);
    only_editor = editor;
    editor->call.el_set(editor->line, EL_PROMPT, give_prompt);
    editor->call.el_set(editor->line, EL_SIGNAL, 1);
    open_history(editor, arena);
    bind_keys(editor);
    return editor;
}

/* The history is saved after each line, since a window that is closed leaves no time for it. */
LineStatus editor_read(Editor *editor, const char *prompt, Text *text)
{
    editor->prompt = prompt;
    editor->continues_entry = text->length > 0;
    *editor->repl->interrupt = false;
    int count = 0;
    const char *line = editor->call.el_gets(editor->line, &count);
    if (!line) {
        bool is_abandoned = count < 0 && errno == EINTR;
        puts(is_abandoned ? "^C" : "");
        return is_abandoned ? LINE_ABANDONED : LINE_NONE;
    }
    text_add(text, line);
    if (line[strspn(line, " \t\n")]) {
        HistEvent event;
        arena_reset(editor->scratch);
        editor->call.history(editor->history, &event, H_ENTER,
                             text_format(editor->scratch, "%.*s", (int)strcspn(line, "\n"), line));
        if (editor->history_path)
            editor->call.history(editor->history, &event, H_SAVE, editor->history_path);
    }
    return LINE_READ;
}
