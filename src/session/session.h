/* session/: what a prompt remembers, and how an entry is evaluated.
 * A session holds nothing but text and one result. Each entry gets a library and a translation of
 * its own, which end with it, so memory follows what is defined and not how much has been typed.
 * Promises: an entry that fails changes nothing.
 *
 *   store.c    variables, classes and imports, each as its Modelica text
 *   files.c    the files that are loaded, and the session as a file
 *   entry.c    one entry, by its kind: start here
 *   turn.h     an entry as the body of a function, in which the variables are locals
 *   infer.c    the types of the variables that statements assign
 *   declare.c  declarations and imports
 *   columns.c  the result, in expressions
 *   spell.c    values as text */
#ifndef MINIMO_SESSION_SESSION_H
#define MINIMO_SESSION_SESSION_H

#include "codegen/codegen.h"
#include "library/library.h"

/* The variable that holds the latest value. */
#define SESSION_ANSWER "ans"

/* Its texts are written over when it is defined again. */
typedef struct {
    Name name;
    Text text; /* empty once it has been forgotten */
    Text kind; /* as in "Real[3]" or "function" */
} Item;

typedef struct {
    VEC(Item) items; /* in the order of their first definition */
    Map by_name;
} Shelf;

/* A file as it was when it last loaded without errors. */
typedef struct {
    Text path, text;
} LoadedFile;

typedef struct {
    const char *name;
    const char *unit;   /* or NULL */
    VEC(double) values; /* NaN while its component is absent */
} Column;

typedef VEC(Column) ColumnList;

typedef struct Session {
    Arena *arena;
    Arena *call_arena; /* for the one call that is under way */
    Names *names;
    Shelf variables, classes, imports;
    VEC(LoadedFile) files;
    Text latest_model;   /* the full name of the one that was last defined or loaded */
    Arena *result_arena; /* holds `result` */
    ColumnList result;   /* the first is the time; empty before the first run */
} Session;

/* Who is at the prompt. */
typedef struct {
    Host *printer; /* hears the values, and what functions print */
    const atomic_bool *interrupt;
    bool has_screen; /* a matrix may take several lines, and a long array is shortened */
} Listener;

/* store.c */

Session *session_new(Arena *arena);

/* NULL where there is none. */
const Item *shelf_find(const Shelf *shelf, const char *name);
void shelf_put(Session *session, Shelf *shelf, const char *name, const char *kind,
               const char *text);

/* Makes `text` the whole of `kept`, in the memory that it has. */
void session_keep_text(Session *session, Text *kept, const char *text);

/* Takes note of a class that has come, in `package`, if it can be simulated. */
void session_notice_class(Session *session, Arena *scratch, NameList package,
                          const AstClass *class);

/* files.c */

/* Gives a library the session's files and classes. */
void session_furnish(const Session *session, Library *library);

/* These take a library that has been furnished. False after errors. */
bool session_load(Session *session, Library *library, const char *path);

/* As entries that define all of it again. */
void session_write(const Session *session, Library *library, Text *text);

/* entry.c */

/* Evaluates the entries in order, up to the first that fails. */
void session_enter(Session *session, Library *library, const Source *source,
                   const Listener *listener);

/* The value of an expression as Modelica text that gives it exactly, or NULL after errors. The
 * result is out of its sight. */
const char *session_quote(Session *session, Library *library, const Source *source,
                          const Listener *listener);

/* The items of an expression that gives a vector of numbers. False after errors. */
bool session_tabulate(Session *session, Library *library, const Source *source,
                      const Listener *listener, Column *column);

/* The names that an entry can use besides those of classes. */
NameList session_names(const Session *session, Library *library);

#endif
