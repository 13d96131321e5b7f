/* function/: the modeller's functions as ir functions (specification, chapter 12).
 * False follows a reported error.
 *
 *   signature.h  a function as its callers see it
 *   function.c   signatures and bodies, each translated once: start here
 *   rules.c      what a function may hold
 *   frame.c      its components as locals, and their sizes
 *   prologue.c   what it does before and after its body
 *   unset.c      warnings of values that it never sets
 *   foreign.c    the external clause
 *   calculus.c   its derivatives and inverses */
#ifndef MINIMO_FLATTEN_FUNCTION_FUNCTION_H
#define MINIMO_FLATTEN_FUNCTION_FUNCTION_H

#include "flatten/expression/lower.h"
#include "flatten/function/signature.h"

typedef struct Member Member;
typedef VEC(Member *) MemberList;

typedef enum {
    STEP_WAITING,
    STEP_RUNNING,
    STEP_DONE
} Step;

/* A component of a function, or a field of one. */
struct Member {
    Instance *instance;
    const Contents *contents;
    Member *parent;
    MemberList fields;
    bool is_input;
    ExprId local; /* its own, or for a record that of its first leaf; EXPR_NONE where it has none */
    uint32_t rank; /* with the dimensions of the records around it, which come first */
    Dimension *dimensions;
    ExprId *declared; /* the sizes as they are written; EXPR_NONE for `:` */
    Step sizing, expanding, initialising;
    const Value *value;
};

struct Frame {
    Instance *class;
    const Contents *contents;
    bool is_constructor;
    MemberList members; /* the components themselves, in order */
    MemberList all;
    Map by_instance, by_local;
    ValueList objects; /* the external objects that end with the call */
};

/* function.c */

struct Functions *functions_new(Arena *arena);

/* Appends a call of the destructor for each external object in `objects`. */
void add_destructor(Flattener *fl, const Value *objects, Span span, StatementList *statements);

/* rules.c */

bool check_function(Flattener *fl, const Instance *class, const Contents *contents);

/* frame.c */

/* `functions` as for function_signature. */
Frame *frame_new(Flattener *fl, Instance *class, ValueList functions, Span use);
const Value *member_value(Flattener *fl, Frame *frame, Member *member);

/* What naming a component of the function gives: its locals. NULL, and no error, for any other. */
const Value *frame_value(Flattener *fl, Frame *frame, Instance *component);

/* The leaf that has this local, or NULL. */
Member *frame_member(const Frame *frame, ExprId local);

/* Why the local cannot be assigned, as in "is an input"; or NULL. */
const char *frame_refusal(const Frame *frame, ExprId local);

/* A value like `like`, over new locals, with whatever sizes these are given. */
const Value *value_over_locals(Flattener *fl, const Value *like, const char *name);

/* Lets statements assign a value of that kind, which no component declares. */
void frame_adopt(Flattener *fl, Frame *frame, const Value *value);

/* prologue.c */

/* Checks the sizes of the inputs. */
void frame_check_inputs(Flattener *fl, const Frame *frame, StatementList *statements);

/* Gives the other components their sizes and bindings, each after those that it reads. */
bool frame_enter(Flattener *fl, Frame *frame, StatementList *statements);
void frame_leave(Flattener *fl, const Frame *frame, StatementList *statements);

/* unset.c */

/* For the outputs that `body` never assigns, and what it is certain to read before it has. */
void warn_of_unset_values(Flattener *fl, const Frame *frame, StatementList body);

/* foreign.c */

/* The body of an external function, whose clause stands in `class`. */
bool lower_external(Flattener *fl, Frame *frame, const ScopedClass *class, Signature *signature,
                    StatementList *statements);

/* calculus.c */

/* The `derivative` and `inverse` annotations. */
bool add_calculus_rules(Flattener *fl, Frame *frame, const Signature *signature);

/* `function g = der(f, x)`. */
bool derive_signature(Flattener *fl, const ScopedClass *class, Signature *signature);

#endif
