/* flags.h: the checks at run time that a function's variables have values, for unassigned.c. */
#ifndef MINIMO_FLATTEN_FUNCTION_FLAGS_H
#define MINIMO_FLATTEN_FUNCTION_FLAGS_H

#include "flatten/function/assigned.h"
#include "flatten/function/function.h"

/* A variable or a field that has no value on entry. */
typedef struct {
    const FrameMember *member;
    ExprId flag; /* a Boolean local, which starts as false; EXPR_NONE until a check needs it */
} TrackedLocal;

typedef struct {
    Flattener *fl;
    Arena *scratch;
    VEC(TrackedLocal) locals;
    Map by_local;
    Map is_target; /* by local: a statement assigns it, so it may not bound a block of elements */
    Map known_values; /* as in ArrayShape */
    bool is_in_library;
    bool has_flags;
} AssignmentCheck;

ArrayShape shape_of(const AssignmentCheck *check, uint32_t local);

ExprList targets_of(Statement *statement);

/* Returns the position in `locals` of what the target is part of, or NO_INDEX. */
uint32_t tracked_target(const AssignmentCheck *check, ExprId target);

/* These append the checks that an expression reads, or that the function returns, only what has a
 * value. They append none for what `assigned` has, by tracked local. */
void check_reads(AssignmentCheck *check, ExprId id, Span span, const AssignedElements *assigned,
                 StatementList *checked);
void check_outputs(AssignmentCheck *check, const AssignedElements *assigned,
                   StatementList *checked);

/* Returns the statements with those added that set the flags which the checks read. */
StatementList with_flags(const AssignmentCheck *check, StatementList statements);

#endif
