/* wrapper.h: an entry is translated as the body of a function without inputs, its wrapper. The
 * variables that the entry names become locals, and what it shows or assigns becomes the outputs. A
 * function here returns NULL or false only after it has reported an error, unless its comment says
 * otherwise. */
#ifndef MINIMO_SESSION_WRAPPER_H
#define MINIMO_SESSION_WRAPPER_H

#include "flatten/expression/lowering.h"
#include "flatten/statement/statement.h"
#include "report/report.h"
#include "session/session.h"

/* This is a variable or a result column that the entry uses. */
typedef struct {
    Name name;
    const Value *value;
    bool is_assigned;
} EntryVariable;

typedef struct {
    Report report;
    const NumberList *columns;
} EntryReport;

typedef struct {
    ExtraScope extra_scope;
    Host host; /* passes on what is printed, and evaluates the reports */
    Session *session;
    const SessionClient *client;
    Flattener fl;
    Span span;
    bool sees_result;
    VEC(EntryVariable) variables;
    Map by_name;
    VEC(EntryReport) reports; /* by the number of the service that evaluates each */
    StatementList prologue;   /* gives the locals their values */
    StatementList statements;
    BodyContext body; /* adds to `statements` */
} EntryWrapper;

static inline bool wrapper_has_result(const EntryWrapper *wrapper)
{
    return result_row_count(&wrapper->session->result) > 0;
}

/* wrapper.c */

/* Creates an empty wrapper. `imports` holds import clauses in addition to the session's. */
EntryWrapper *wrapper_new(Session *session, Library *library, const SessionClient *client,
                          Span span, const char *imports);

/* Returns the entry's variable with this name. If it has not been used yet, this returns NULL and
 * reports nothing. The pointer is valid until the next variable is bound. */
EntryVariable *wrapper_find(EntryWrapper *wrapper, Name name);

/* Adds a variable to the entry, or replaces the one of the same name, and returns its value. */
const Value *wrapper_bind(EntryWrapper *wrapper, EntryVariable variable);

/* Stores a constant array in a local, so that it can be subscripted at run time. Scalars and
 * records are returned as they are. */
const Value *wrapper_store_constant(EntryWrapper *wrapper, const Value *constant, Name name);

/* Lowers the value that the session has stored for a variable. If it has none, this returns NULL
 * and reports nothing. */
const Value *wrapper_stored_value(EntryWrapper *wrapper, Name name);

/* Runs the statements so far, and replaces each of the values by its result, as literals. */
bool wrapper_run(EntryWrapper *wrapper, ValueList values);

/* Runs the statements too, and stores the results as variables of the session: either all or
 * none. */
bool wrapper_assign(EntryWrapper *wrapper, NameList names, ValueList values);

/* Returns the identifier if the expression is only that. Otherwise it returns NULL and reports
 * nothing. */
Name plain_name(const AstExpr *expr);

/* infer.c */

/* Gives each variable that the statement assigns a local, of a type that fits all its values. */
void infer_assigned(EntryWrapper *wrapper, const AstClause *statement);

/* columns.c */

/* This is the `lower` of the wrapper's ExtraScope. It handles `a.b[2]`, `der(x)` and
 * `val(x, 1.5)`. */
bool lower_column(ExtraScope *self, const LowerContext *context, const AstExpr *expr,
                  const Value **value);

const Value *refuse_without_result(Flattener *fl, const AstExpr *expr);

/* reports.c */

/* Lowers the call of a measurement. For a min or max whose argument is no signal, it returns false
 * and reports nothing. */
bool lower_report(EntryWrapper *wrapper, const LowerContext *context, const AstExpr *expr,
                  const Value **value);

/* This is the `serve` of the wrapper's Host. */
bool serve_report(Host *host, uint32_t report, const double *arguments, double *value);

/* Evaluates a signal in each row of the result. For any other expression, it returns false and
 * reports nothing. */
bool tabulate_signal(EntryWrapper *wrapper, const AstExpr *expr, NumberList *rows);

/* format.c */

typedef enum {
    FORMAT_EXACT, /* reads back to the same type and value */
    FORMAT_LINE,
    FORMAT_SCREEN
} ValueFormat;

/* Formats a value whose leaves are literals. If it has no exact text, as for a number that is not
 * finite, FORMAT_EXACT returns NULL and reports nothing. */
const char *format_value(Flattener *fl, const Value *value, ValueFormat format);

#endif
