/* memo.h: remembers the results of costly operations by their arguments. */
#ifndef MINIMO_CODEGEN_MACHINE_MEMO_H
#define MINIMO_CODEGEN_MACHINE_MEMO_H

#include "codegen/bytecode.h"

/* Elementary functions */

enum {
    ELEMENTARY_ENTRIES_LOG2 = 8
};

typedef struct {
    VmCell x, y;
    double result;
    Builtin builtin; /* is 0 in an unused entry, and that built-in is not remembered */
} ElementaryEntry;

/* A zeroed table is empty. */
typedef struct {
    ElementaryEntry entries[1 << ELEMENTARY_ENTRIES_LOG2];
    bool is_suspended;
} ElementaryMemo;

/* Whether the built-in takes several times as long as a look into the table. */
bool memo_suits_builtin(Builtin builtin);

/* Evaluates such a built-in. `y` is 0 for a unary one. Outside the domain, it returns NaN. */
double memo_apply(ElementaryMemo *memo, Builtin builtin, double x, double y);

/* Calls of functions */

/* A zeroed CallMemo is empty, and needs only its arena. */
typedef struct {
    Arena *arena;
    VEC(struct CallTable) tables; /* by FunctionId */
    uint64_t run;                 /* counts the outermost runs */
    bool is_suspended;
} CallMemo;

/* Sets `is_memoized` in each of these routines that gains by it. */
void memo_choose_routines(Arena *scratch, Program *program, IndexList functions);

/* `block` has the inputs of a call, and then room for its outputs. If the call is remembered, this
 * fills those in, appends to the trace what the call would, and returns true. */
bool memo_recall(CallMemo *memo, const Routine *routine, VmCell *block, TraceCursor *trace);

/* Remembers a call that has ended, and during which the trace went from `before` to `after`. */
void memo_remember(CallMemo *memo, const Routine *routine, const VmCell *block, TraceCursor before,
                   TraceCursor after);

#endif
