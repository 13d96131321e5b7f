/* function/: translates Modelica functions into ir functions (specification, chapter 12). A
 * function here returns false only after it has reported an error.
 *
 *   signature.h   a function as its callers see it
 *   function.c    signatures and bodies, each translated once: start here
 *   frame.c       a function's components as locals, with their sizes and initial values
 *   unassigned.c  checks that variables are assigned before they are read
 *   flags.h       the flags that those checks read at run time
 *   assigned.h    which elements of an array are certain to be assigned
 *   external.c    the external clause
 *   derivative.c  derivative and inverse annotations, and partial derivatives of functions */
#ifndef MINIMO_FLATTEN_FUNCTION_FUNCTION_H
#define MINIMO_FLATTEN_FUNCTION_FUNCTION_H

#include "flatten/expression/lower.h"
#include "flatten/function/signature.h"

typedef struct FrameMember FrameMember;
typedef VEC(FrameMember *) FrameMemberList;

typedef enum {
    MEMBER_WAITING,
    MEMBER_RUNNING,
    MEMBER_DONE
} MemberProgress;

/* A member is a component of a function, or a field of such a component. */
struct FrameMember {
    Instance *instance;
    const InstanceContents *contents;
    FrameMember *parent;
    FrameMemberList fields;
    bool is_input;
    ExprId local;  /* its local, or for a record that of its first leaf; or EXPR_NONE */
    uint32_t rank; /* includes the dimensions of the enclosing records, which come first */
    Dimension *dimensions;
    ExprId *declared; /* the sizes as they are written; EXPR_NONE for `:` */
    MemberProgress sizing, expanding, initialising;
    const Value *value;
};

struct FunctionFrame {
    Instance *class;
    const InstanceContents *contents;
    bool is_constructor;
    FrameMemberList members; /* the function's own components, in order */
    FrameMemberList all;     /* those components and all their fields */
    Map by_instance, by_local;
    ValueList objects; /* the external objects that are destroyed when the call ends */
};

/* function.c */

struct Functions *functions_new(Arena *arena);

/* Appends a call of the destructor for each external object in `objects`. */
void add_destructor(Flattener *fl, const Value *objects, Span span, StatementList *statements);

/* frame.c */

/* Creates the locals of a function. `functions` has the same meaning as for function_signature. */
FunctionFrame *frame_new(Flattener *fl, Instance *class, ValueList functions, Span use);
const Value *member_value(Flattener *fl, FunctionFrame *frame, FrameMember *member);

/* Returns the value of a reference to a component of the function. For any other component, it
 * returns NULL and reports nothing. */
const Value *frame_value(Flattener *fl, FunctionFrame *frame, Instance *component);

/* Rewrites a size in terms of the inputs alone, which never change, by expanding the bindings of
 * other components. It returns EXPR_NONE if that is not possible. */
ExprId in_terms_of_inputs(Flattener *fl, FunctionFrame *frame, ExprId size);

/* Returns the member that has this local, or NULL. */
FrameMember *frame_member(const FunctionFrame *frame, ExprId local);

/* Returns why the local cannot be assigned, in a phrase such as "is a constant"; or NULL if it
 * can. */
const char *frame_why_read_only(const FunctionFrame *frame, ExprId local);

/* Returns a value with the type and rank of `like`, whose leaves are new locals. Its sizes are
 * whatever those locals have at run time. */
const Value *value_with_new_locals(Flattener *fl, const Value *like, const char *name);

/* Adds the locals of such a value to the frame, so that statements may assign them although no
 * component declares them. */
void frame_add_locals(Flattener *fl, FunctionFrame *frame, const Value *value);

/* Appends the checks that the inputs have their declared sizes. */
void frame_check_inputs(Flattener *fl, const FunctionFrame *frame, StatementList *statements);

/* Appends the statements that give all components but the inputs their sizes and bindings. */
bool frame_enter(Flattener *fl, FunctionFrame *frame, StatementList *statements);

/* Appends the calls of destructors that must precede a return. */
void frame_leave(Flattener *fl, const FunctionFrame *frame, StatementList *statements);

/* unassigned.c */

/* Returns the body with checks that no variable is read, and no output is returned, before it has
 * been assigned. */
StatementList with_assignment_checks(Flattener *fl, FunctionFrame *frame, StatementList body);

/* external.c */

/* Lowers the body of an external function, whose external clause stands in `class`. */
bool lower_external(Flattener *fl, FunctionFrame *frame, const ScopedClass *class,
                    Signature *signature, StatementList *statements);

/* derivative.c */

/* Records the function's `derivative` and `inverse` annotations. */
bool add_derivatives_and_inverses(Flattener *fl, FunctionFrame *frame, const Signature *signature);

/* Makes the signature of a partial derivative, `function g = der(f, x)`. */
bool derive_signature(Flattener *fl, const ScopedClass *class, Signature *signature);

#endif
