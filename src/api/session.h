/* session.h: what a prompt needs of an mm_session, beyond what minimo.h offers. */
#ifndef MINIMO_API_SESSION_H
#define MINIMO_API_SESSION_H

#include "api/toolkit.h"
#include "api/tools.h"

#include <stdatomic.h>

typedef struct {
    mm_session *session;
    const char *const *library_paths;
    mm_reporter *reporter;
    const atomic_bool *interrupt; /* ends an evaluation with an error; or NULL */
    bool has_screen; /* a matrix may take several lines, and a long array is shortened */
} ToolPrompt;

/* Whether the text stops within a class, a block or brackets. */
bool tool_wants_more(const char *text);

typedef struct {
    const char *text;
    const char *label; /* for messages; NULL for what was typed */
    uint32_t lines_before;
} ToolEntry;

/* Evaluates entries. The sink gets each value, and what functions print. */
mm_status tool_enter(const ToolPrompt *prompt, ToolEntry entry, mm_text_sink *sink);

/* Gives the sink a literal with the value of an expression that does not read the result. Where
 * there is none, nothing is given or reported. */
void tool_quote(const ToolPrompt *prompt, const char *expression, mm_text_sink *sink);

/* A file or a package's folder. After errors, what was loaded from it before stays. */
mm_status tool_load(const ToolPrompt *prompt, const char *path);

/* The session as entries that define it again. */
mm_status tool_save(const ToolPrompt *prompt, mm_text_sink *sink);

/* Each name that begins so: of variables, columns, built-in functions and classes. */
void tool_complete_entry(const ToolPrompt *prompt, const char *begun, mm_text_sink *sink);

/* ---- What a session holds. It is valid until the session changes. */

typedef enum {
    TOOL_FILES,
    TOOL_CLASSES,
    TOOL_IMPORTS,
    TOOL_VARIABLES
} ToolShelf;

typedef struct {
    const char *name; /* NULL where there is no such item */
    const char *kind; /* as in "Real[3]" or "function" */
    const char *text;
} ToolItem;

/* Start `*at` as 0. */
ToolItem tool_next_item(const mm_session *session, ToolShelf shelf, size_t *at);

/* Not for files. */
ToolItem tool_find_item(const mm_session *session, ToolShelf shelf, const char *name);

/* The full name of the model that was last entered or loaded; or NULL. */
const char *tool_latest_model(const mm_session *session);

/* ---- The result */

typedef struct {
    const char *name; /* NULL where there is no such column */
    const char *unit; /* or NULL */
    const double *values;
    size_t count;
} ToolColumn;

/* The first is the time. */
ToolColumn tool_result_column(const mm_session *session, size_t index);

void tool_result_forget(mm_session *session);

/* A run's first row replaces the result, and the others add to it. False where memory runs out. */
bool tool_result_take(mm_session *session, const mm_run *run, const mm_row *row, bool is_first);

/* An expression that gives a vector of numbers, as a column in `arena`. */
mm_status tool_tabulate(const ToolPrompt *prompt, const char *expression, Arena *arena,
                        ToolColumn *column);

#endif
