/* turn.h: one entry while it is translated, as the body of a function without inputs. The variables
 * that it names become locals, and what it shows or assigns becomes the outputs.
 * NULL or false follows a reported error, unless a function says otherwise. */
#ifndef MINIMO_SESSION_TURN_H
#define MINIMO_SESSION_TURN_H

#include "flatten/expression/lowering.h"
#include "flatten/statement/statement.h"
#include "session/session.h"

/* A variable or a column that the entry has named. */
typedef struct {
    Name name;
    const Value *value;
    bool is_assigned;
} Named;

typedef struct {
    Surroundings surroundings;
    Session *session;
    Flattener fl;
    Span span;
    bool sees_result;
    VEC(Named) named;
    Map by_name;
    StatementList prologue; /* gives the locals their values */
    StatementList statements;
    Body body; /* adds to `statements` */
} Turn;

/* turn.c */

/* `imports` are clauses besides the session's. */
Turn *turn_new(Session *session, Library *library, const Listener *listener, Span span,
               const char *imports);

/* NULL, and no error, where it has not been named yet. It moves when another is. */
Named *turn_named(Turn *turn, Name name);
const Value *turn_name(Turn *turn, Named named);

/* A constant as the entry reads it: an array goes into memory, for subscripts to pick from. */
const Value *turn_hold(Turn *turn, const Value *constant, Name name);

/* The value that the session has for a variable. NULL, and no error, where it has none. */
const Value *turn_recall(Turn *turn, Name name);

/* Runs the statements so far, and replaces the values by what they then are, as literals. */
bool turn_run(Turn *turn, ValueList values);

/* Runs likewise, and keeps the values as variables: all or none. */
bool turn_assign(Turn *turn, NameList names, ValueList values);

/* The name, where the expression is no more than that; else NULL, and no error. */
Name plain_name(const AstExpr *expr);

/* infer.c */

/* Names each variable that the statement assigns, as locals of a type that fits all its values. */
void infer_assigned(Turn *turn, const AstClause *statement);

/* declare.c */

bool declare_variable(Turn *turn, const AstElement *element);
bool declare_import(Session *session, Library *library, const Listener *listener,
                    const AstElement *element);

/* columns.c */

/* As Surroundings.lower: `a.b[2]`, `der(x)` and `val(x, 1.5)`. */
bool lower_column(Surroundings *self, const Context *context, const AstExpr *expr,
                  const Value **value);

/* spell.c */

typedef enum {
    SPELL_EXACT, /* it reads back to the same type and value */
    SPELL_LINE,
    SPELL_SCREEN
} Spelling;

/* A value over literals. NULL, and no error, where there is no such text for it. */
const char *spell(Flattener *fl, const Value *value, Spelling spelling);

#endif
