/* codegen/: compiles ir functions to register bytecode, and runs it on one of two engines.
 *
 * The virtual machine (VM) runs everywhere, and defines what the bytecode means. The native engine
 * is a just-in-time compiler, which translates the same bytecode to x86-64. Both give the same bits
 * and the same faults. A fault is an error at run time, such as a division by zero.
 *
 * Expects:  functions without special operators. A function that reads or writes variables has no
 *           outputs, and is called by a statement.
 * Promises: a Program is constant, so threads may share it. A Machine belongs to one thread. It
 *           takes memory from its own pool, which stops growing after the first few runs.
 *           A service, or an impure call that gives more than one scalar, is evaluated once for
 *           all its occurrences in a statement.
 *
 *   program.c    the driver, which compiles every function that the entries reach
 *   trace.h      the arguments that compiled code records, so that no step passes over a feature
 *   bytecode.h   instructions, routines and programs; bytecode.c is the disassembler
 *   evaluator.c  evaluates constant expressions during translation
 *   compiler/    compiles one function to one routine, with value numbering and loop-invariant
 *                code motion
 *   machine/     the VM, the state and operations that both engines share, and fault messages
 *   native/      the x86-64 engine, with linear-scan register allocation and loop vectorisation
 *
 * In each subfolder, the header of the same name lists the files. */
#ifndef MINIMO_CODEGEN_CODEGEN_H
#define MINIMO_CODEGEN_CODEGEN_H

#include "base/diag.h"
#include "codegen/trace.h"
#include "ir/ir.h"

#include <stdatomic.h>

typedef enum {
    ENGINE_NATIVE, /* falls back to the VM if the processor or the system rules it out */
    ENGINE_VM
} Engine;

typedef struct Program Program;

/* Compiles `entries`, which have no inputs or outputs, and all that they call. An entry of 0 is
 * skipped. Returns NULL, with a diagnostic, if an external function cannot be found. The store must
 * outlive the program, and the arena owns the machine code. */
const Program *codegen_compile(Arena *arena, const Ir *ir, IndexList entries, Engine engine,
                               Diags *diags);

/* The same for the engine of `base`, whose routines it uses as far as it can. `ir` must be a copy
 * of the store of `base`, and `base` must outlive the result. */
const Program *codegen_extend(Arena *arena, const Program *base, const Ir *ir, IndexList entries,
                              Diags *diags);

Engine program_engine(const Program *program);

/* Whether the function, or one that it calls, may write to the trace. */
bool program_traces(Arena *scratch, const Program *program, FunctionId function);

void program_print(Text *text, const Program *program);

typedef enum {
    FAULT_DOMAIN,          /* `expr` is the operation, with its operands in `values` */
    FAULT_SUBSCRIPT,       /* `expr` is the element; `values` has the subscript and the size */
    FAULT_SHAPE,           /* an array does not fit its target; `values` has the two sizes */
    FAULT_STEP,            /* a loop's step is zero */
    FAULT_ASSERT,          /* an assertion failed with `message`; `expr` is its condition */
    FAULT_SURPLUS,         /* the same for a surplus initial condition that does not hold */
    FAULT_EXTERNAL,        /* an external function called ModelicaError with `message` */
    FAULT_CONFINED,        /* `message` says what an external function was not allowed to do */
    FAULT_UNSUPPORTED,     /* `message` says what a standard function cannot do */
    FAULT_DEPTH,           /* calls nest too deeply */
    FAULT_MEMORY,          /* arrays outgrow the machine's pool */
    FAULT_STRING,          /* a string is longer than the limit, or than memory allows */
    FAULT_ITERATION_LIMIT, /* loops have exceeded Machine.iteration_limit */
    FAULT_INTERRUPT,
    FAULT_SERVICE /* a service failed, and its host knows why */
} FaultKind;

typedef struct {
    FaultKind kind;
    Span span;           /* the statement that failed */
    FunctionId function; /* the function that contains that statement */
    Span caller;         /* the call in the entry function that led there, if any */
    ExprId expr;
    bool is_division; /* of values[0] by zero */
    double values[2];
    const char *message;
} Fault;

/* The Host is whoever runs the program, and these are the requests that the program makes of it.
 * Embed it as the first member of the host's own struct. */
typedef struct Host {
    /* Evaluates an EXPR_SERVICE. It may call machine_run, and it may change any variable if the
     * service stands as a statement. Returning false stops the program. The fault is then that of
     * the last nested run if that failed, and else FAULT_SERVICE. */
    bool (*serve)(struct Host *self, uint32_t service, const double *operands, double *result);

    /* `warn` receives assertions of warning level and ModelicaWarning. `print` receives
     * ModelicaMessage. */
    void (*warn)(struct Host *self, Span span, const char *message);
    void (*print)(struct Host *self, const char *message);
} Host;

/* Is told of each call that one compiled function makes of another, and of its end, even by a
 * fault. Embed it as the first member of the observer's own struct. */
typedef struct CallObserver {
    void (*enter)(struct CallObserver *self, const Function *function);
    void (*leave)(struct CallObserver *self);
} CallObserver;

/* The state with which one thread runs programs. */
typedef struct {
    double *values; /* the variables by slot; the owner may move them between runs */
    Names *strings; /* the store's strings, or a copy of them */
    Host *host;
    const atomic_bool *interrupt; /* a flag that stops the run, polled in loops; or NULL */
    uint64_t iteration_limit; /* the loop iterations and calls allowed in a run; 0 for no limit */
    Fault fault;              /* why the latest run failed */
    struct MachineState *state;
} Machine;

Machine *machine_new(Arena *arena, Names *strings, Host *host);

/* It must not be called during a run. */
void machine_observe_calls(Machine *machine, CallObserver *observer);

/* Where the machine writes its trace. At first it has no room. */
TraceCursor *machine_trace(Machine *machine);

/* Forgets the results of earlier calls. It must be called when a program that the machine has run
 * is freed, since the numbers of its functions may then be used again. */
void machine_forget_calls(Machine *machine);

/* While this is set, no result is recalled or remembered. It must be whenever the machine runs in
 * another rounding mode than the usual one. */
void machine_suspend_memo(Machine *machine, bool is_suspended);

/* Destroys the external objects that were constructed on this machine and still exist. */
void machine_destroy_objects(Machine *machine);

/* The hidden state of impureRandom, which is all else that a machine remembers between its runs. */
struct RandomState *machine_random_state(Machine *machine);

/* Runs an entry function. Returns false on a fault, after which the machine can still be used. */
bool machine_run(Machine *machine, const Program *program, FunctionId entry);

/* Whether the latest run was an outermost one, and failed at 0 / 0 in the code of a library. */
bool machine_met_zero_by_zero(const Machine *machine);

/* While this is set, 0 / 0 in the code of a library is 0, with a warning. Programs then run on the
 * VM, so that native code pays nothing for it. */
void machine_allow_zero_by_zero(Machine *machine, bool is_allowed);

/* Reports a fault in the modeller's terms, as a diagnostic of this kind. `when` is appended to the
 * first clause of the text. It is something like " at time 1.25", or "". */
void fault_report(const Fault *fault, const Ir *ir, DiagKind kind, const char *when, Diags *diags);

/* An Evaluator computes values that translation needs, on the VM. evaluator_run takes an expression
 * without variables or free locals. It returns a literal, nested ARRAYs of literals, or a TABULATE
 * for an empty array. On a fault it reports an error at `span` and returns EXPR_NONE. */
typedef struct Evaluator Evaluator;
Evaluator *evaluator_new(Arena *arena, Ir *ir, Diags *diags);
ExprId evaluator_run(Evaluator *evaluator, ExprId expr, Span span);

/* Evaluates a function without inputs, and stores a value for each output in the same form. Returns
 * false after reporting an error. */
bool evaluator_call(Evaluator *evaluator, const Function *function, ExprId *outputs);

/* Prepares the evaluator for an interactive user. Loops then run until they are interrupted, and
 * messages go to `user` at once. That host also evaluates services, and reports why one fails. */
void evaluator_make_interactive(Evaluator *evaluator, const atomic_bool *interrupt, Host *user);

#endif
