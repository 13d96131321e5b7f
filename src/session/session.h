/* session/: what the interactive prompt remembers, and how it evaluates an entry.
 *
 * A session holds only text and one simulation result. Each entry gets a library and a translation
 * of its own, which are freed after it. Memory therefore grows with what is defined, and not with
 * how much has been typed.
 * Promises: an entry that fails changes nothing.
 *
 *   entry.c    evaluates one expression, statement or declaration: start here
 *   session.c  the definitions and loaded files, and the session saved as a file
 *   wrapper.h  the function in which an entry is wrapped, to be translated and run
 *   infer.c    infers the types of the variables that statements assign
 *   columns.c  the columns of the result, in expressions
 *   reports.c  signals and their measurements, which report/ evaluates
 *   format.c   values as Modelica text */
#ifndef MINIMO_SESSION_SESSION_H
#define MINIMO_SESSION_SESSION_H

#include "codegen/codegen.h"
#include "library/library.h"
#include "results/results.h"

/* This variable holds the value of the latest expression. */
#define SESSION_ANSWER "ans"

/* This is one variable, class or import. A new definition of the name overwrites its texts. */
typedef struct {
    Name name;
    Text text; /* its Modelica text, which is empty if the definition was removed */
    Text kind; /* such as "Real[3]" or "function" */
} SessionDefinition;

typedef struct {
    VEC(SessionDefinition) definitions; /* in the order of their first definition */
    Map by_name;
} DefinitionTable;

/* This holds a file's text as it was when it last loaded without errors. */
typedef struct {
    Text path, text;
} LoadedFile;

typedef struct mm_session {
    Arena *arena;
    Arena *call_arena; /* is for the one API call in progress */
    Names *names;
    DefinitionTable variables, classes, imports;
    VEC(LoadedFile) files;
    Text latest_model;   /* the full name of the model that was last defined or loaded */
    Arena *result_arena; /* holds `result` */
    Result result;       /* has no rows before the first run */
} Session;

/* The client is the program that shows the prompt. */
typedef struct {
    Host *printer; /* receives the values, and whatever functions print */
    const atomic_bool *interrupt;
    bool has_screen; /* If set, a matrix may take several lines, and a long array is shortened. */
} SessionClient;

/* session.c */

Session *session_new(Arena *arena);

/* Returns the definition of a name, or NULL. */
const SessionDefinition *definitions_find(const DefinitionTable *table, const char *name);

/* Defines a name, or replaces its definition. An empty `text` removes the definition. */
void definitions_put(Session *session, DefinitionTable *table, const char *name, const char *kind,
                     const char *text);

/* Makes a class of `package` the session's latest model, if it is one that can be simulated. */
void session_update_latest_model(Session *session, Arena *scratch, NameList package,
                                 const AstClass *class);

/* Adds the session's files and classes to a library. The functions below expect such a library. */
void session_fill_library(const Session *session, Library *library);

/* Loads a file into the session. It returns false after errors. */
bool session_load(Session *session, Library *library, const char *path);

/* Writes the session as entries that define all of it again. */
void session_write(const Session *session, Library *library, Text *text);

/* entry.c */

/* Evaluates the entries in order, up to the first that fails. */
void session_enter(Session *session, Library *library, const Source *source,
                   const SessionClient *client);

/* Returns the value of an expression as Modelica text that gives it exactly, or NULL after errors.
 * The expression cannot read the simulation result. */
const char *session_evaluate_to_text(Session *session, Library *library, const Source *source,
                                     const SessionClient *client);

/* Evaluates a signal, or an expression that gives a vector of numbers, into `column`. It returns
 * false after errors. */
bool session_evaluate_to_column(Session *session, Library *library, const Source *source,
                                const SessionClient *client, ResultColumn *column);

/* Returns the names that an entry can use, apart from those of classes. */
NameList session_names(const Session *session, Library *library);

#endif
