/* diag.h: diagnostics. The library collects them, and only its client prints.
 * A phase reports all the errors that it can find, and the next phase does not run. */
#ifndef MINIMO_BASE_DIAG_H
#define MINIMO_BASE_DIAG_H

#include "base/map.h"
#include "base/name.h"
#include "base/source.h"
#include "base/text.h"
#include "base/vec.h"

#include <stdbool.h>

typedef enum {
    DIAG_NOTE,
    DIAG_WARNING,
    DIAG_WRONG_MODEL,   /* syntax, names, types, structure, a limit passed */
    DIAG_WRONG_REQUEST, /* an option, or a file that cannot be read or written */
    DIAG_RUN_FAILED,
    DIAG_UNSUPPORTED /* legal Modelica; the text names the feature */
} DiagKind;

typedef struct {
    DiagKind kind;
    Span span;
    const char *text;
    const char *hint; /* or NULL */
} Diagnostic;

/* Start one as `Diags diags = {.arena = arena}`.
 * An error or warning that repeats an earlier one's place and text is dropped, with its notes and
 * hint, since a class's fault shows in each of its instances. It still counts in `errors`. */
typedef struct {
    Arena *arena;
    VEC(Diagnostic) list;
    uint32_t errors;
    Map seen;      /* from a hash of place and text to an index of `list`, which may be stale */
    bool dropping; /* the latest error or warning was dropped */
} Diags;

void diag_report(Diags *diags, DiagKind kind, Span span, const char *format, ...) PRINTF_LIKE(4, 5);

/* DIAG_WRONG_MODEL. */
void diag_error(Diags *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diags *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Takes the feature as a noun; the message reads "minimo does not support FEATURE yet". */
void diag_unsupported(Diags *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports a DIAG_WRONG_REQUEST that has no place in a source, and returns false. `hint` may be
 * NULL. */
bool diag_refuse(Diags *diags, const char *hint, const char *format, ...) PRINTF_LIKE(3, 4);

/* A further place for the latest error or warning. For a note on its own, use diag_report. */
void diag_note(Diags *diags, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Gives the latest diagnostic its hint. */
void diag_hint(Diags *diags, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes that hint "did you mean ...?", if the search found anything. */
void diag_suggest(Diags *diags, const Nearest *nearest);

/* A point to come back to, for work that is only a trial. */
typedef struct {
    uint32_t count;
    uint32_t errors;
} DiagMark;

DiagMark diag_mark(const Diags *diags);
bool diag_failed_since(const Diags *diags, DiagMark mark);
void diag_rewind(Diags *diags, DiagMark mark);

#endif
