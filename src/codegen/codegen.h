/* codegen/: ir functions to register bytecode, and the two engines that run it.
 * The VM runs everywhere and is the oracle; the native engine translates the same bytecode to
 * x86-64 in process. Both give the same bits and the same faults.
 * Expects:  functions without specials. One that touches variables has no outputs, and is called
 *           by a statement.
 * Promises: a Program is constant, so threads may share it. A Machine belongs to one thread, and
 *           takes memory for evaluation from its own pool, which stops growing once it is warm.
 *           A service, or an impure call with more than one scalar to give, is evaluated once for
 *           all its mentions in a statement.
 *
 *   program.c    the driver: every function that the entries reach, then the engine
 *   bytecode.h   instructions, routines and programs; bytecode.c lists them
 *   evaluator.c  constant expressions, for translation
 *   compiler/    one function to one routine
 *   machine/     what both engines share, the VM, and faults as messages
 *   native/      the x86-64 engine
 * The header that is named like a subfolder maps its files. */
#ifndef MINIMO_CODEGEN_CODEGEN_H
#define MINIMO_CODEGEN_CODEGEN_H

#include "base/diag.h"
#include "ir/ir.h"

#include <stdatomic.h>

typedef enum {
    ENGINE_NATIVE, /* the VM where the processor or the system rules it out */
    ENGINE_VM
} Engine;

typedef struct Program Program;

/* Compiles `entries`, which have no inputs or outputs, and all that they call. A 0 among them is
 * passed over. NULL, with a diagnostic, when an external function cannot be found. The store must
 * outlive the program, and the arena owns the machine code. */
const Program *codegen_compile(Arena *arena, const Ir *ir, IndexList entries, Engine engine,
                               Diags *diags);

Engine program_engine(const Program *program);
void program_print(Text *text, const Program *program);

typedef enum {
    FAULT_DOMAIN,    /* `expr` is the operation, with its operands in `values` */
    FAULT_SUBSCRIPT, /* `expr` is the element; `values` has the subscript and the size */
    FAULT_SHAPE,     /* an array does not fit its target; `values` has its size and the target's */
    FAULT_STEP,      /* a loop's step is zero */
    FAULT_ASSERT,    /* `message`; `expr` is the condition */
    FAULT_SURPLUS,   /* likewise, of an initial condition too many */
    FAULT_EXTERNAL,  /* `message`, from ModelicaError */
    FAULT_CONFINED,  /* `message` has what an external function would have done */
    FAULT_UNSUPPORTED, /* `message` has what one of the standard functions cannot do */
    FAULT_DEPTH,       /* calls nest too deeply */
    FAULT_MEMORY,      /* arrays outgrow the machine's pool */
    FAULT_STRING,      /* a string is longer than the limit, or than memory allows */
    FAULT_ENDLESS,     /* loops have used up Machine.patience */
    FAULT_INTERRUPT,
    FAULT_SERVICE /* a service failed, and its host knows why */
} FaultKind;

typedef struct {
    FaultKind kind;
    Span span;           /* the statement */
    FunctionId function; /* which holds it */
    Span caller;         /* where the entry called that, directly or not; else no place */
    ExprId expr;
    double values[2];
    const char *message;
} Fault;

/* What a running program asks of its host. Embed it as the first member of the host's struct. */
typedef struct Host {
    /* Answers an EXPR_SERVICE. It may call machine_run, and may change any variable if the service
     * stands as a statement. False stops the program, with the fault of a nested run if that failed
     * last, else FAULT_SERVICE. */
    bool (*serve)(struct Host *self, uint32_t service, const double *operands, double *result);

    /* An assert that only warns, or ModelicaWarning; and ModelicaMessage. */
    void (*warn)(struct Host *self, Span span, const char *message);
    void (*print)(struct Host *self, const char *message);
} Host;

typedef struct {
    double *values; /* by slot; the owner's, who may move it between runs */
    Names *strings; /* the store's, or a copy of them */
    Host *host;
    const atomic_bool *interrupt; /* polled in loops; or NULL */
    uint64_t patience; /* turns of loops and calls allowed in one run; 0 for any number */
    Fault fault;       /* why the latest run failed */
    struct MachineState *state;
} Machine;

Machine *machine_new(Arena *arena, Names *strings, Host *host);

/* False on a fault. The machine is fit for the next run either way. */
bool machine_run(Machine *machine, const Program *program, FunctionId entry);

/* Reports a fault in the modeller's terms, as `kind`. `when` ends the first clause of the text, as
 * in " at time 1.25", or is "". */
void fault_report(const Fault *fault, const Ir *ir, DiagKind kind, const char *when, Diags *diags);

/* Runs an expression without variables or free locals on the VM. Gives a literal or nested ARRAYs
 * of literals (a TABULATE for no items); or EXPR_NONE, with an error that mentions `span`. */
typedef struct Evaluator Evaluator;
Evaluator *evaluator_new(Arena *arena, Ir *ir, Diags *diags);
ExprId evaluator_run(Evaluator *evaluator, ExprId expr, Span span);

/* Likewise a function without inputs, with a value for each output. False after an error. */
bool evaluator_call(Evaluator *evaluator, const Function *function, ExprId *outputs);

/* For a user who watches: loops run until they are interrupted, and `printer` hears at once. */
void evaluator_attend(Evaluator *evaluator, const atomic_bool *interrupt, Host *printer);

#endif
