/* Evaluates the constants, sizes and parameters that translation needs.
 *
 * An expression is compiled and run on the VM like any other code, so a value cannot differ between
 * translation and simulation. The result is turned back into literals. A function is compiled when
 * it is first called, since an expression runs few of a medium's many, and stays so for the next
 * expression. */
#include "base/limit.h"
#include "codegen/compiler/compiler.h"
#include "codegen/machine/machine.h"

/* Once one computation has hit the iteration limit, the translation has failed. The later ones then
 * get a lower limit, so that the user does not wait for each of them. */
enum {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION /* the full limit would look like a hang */
    ITERATION_LIMIT = 100 * 1000,
#else
    ITERATION_LIMIT = LIMIT_TRANSLATION_ITERATIONS,
#endif
    ITERATION_LIMIT_AFTER_FAILURE = ITERATION_LIMIT / 1000
};

struct Evaluator {
    Host host;
    Arena *arena;
    Arena *routine_arena, *scratch; /* both are reset for each expression */
    Ir *ir;
    Diags *diags;
    Program program;
    IndexList unfinished; /* the functions that were compiled for this expression without a body */
    Span span;            /* of this expression */
    Machine *machine;
    Host *user; /* or NULL */
    bool is_interactive, has_hit_limit;
};

static bool serve(Host *host, uint32_t service, const double *operands, double *result)
{
    Host *user = ((Evaluator *)host)->user;
    return user->serve(user, service, operands, result);
}

static void warn(Host *host, Span span, const char *message)
{
    diag_warning(((Evaluator *)host)->diags, span, "%s", message);
}

static void print(Host *host, const char *message)
{
    Evaluator *evaluator = (Evaluator *)host;
    if (evaluator->user)
        evaluator->user->print(evaluator->user, message);
    else
        diag_report(evaluator->diags, DIAG_NOTE, (Span){0}, "%s", message);
}

/* A function without a body may still be in translation, so its routine must not be kept. */
static bool compile_callee(Machine *machine, FunctionId id)
{
    Evaluator *evaluator = (Evaluator *)machine->host;
    const Function *function = ir_function(evaluator->ir, id);
    DiagMark mark = diag_mark(evaluator->diags);
    Arena *scratch = arena_new(evaluator->scratch);
    Routine *routine = routine_compile(evaluator->arena, scratch, &evaluator->program, function, id,
                                       evaluator->diags);
    arena_free(scratch);
    if (diag_failed_since(evaluator->diags, mark)) {
        diag_note(evaluator->diags, evaluator->span, "its value is needed here");
        return false;
    }
    if (function->body.count == 0)
        VEC_PUSH(evaluator->arena, evaluator->unfinished, id);
    evaluator->program.routines.items[id] = routine;
    return true;
}

Evaluator *evaluator_new(Arena *arena, Ir *ir, Diags *diags)
{
    Evaluator *evaluator = ARENA_NEW(arena, Evaluator);
    *evaluator = (Evaluator){.host = {serve, warn, print},
                             .arena = arena,
                             .routine_arena = arena_new(arena),
                             .scratch = arena_new(arena),
                             .ir = ir,
                             .diags = diags,
                             .program = {.ir = ir,
                                         .linker = {.arena = arena, .ir = ir},
                                         .compile_on_demand = compile_callee},
                             .machine = machine_new(arena, ir->strings, &evaluator->host)};
    return evaluator;
}

void evaluator_make_interactive(Evaluator *evaluator, const atomic_bool *interrupt, Host *user)
{
    evaluator->machine->interrupt = interrupt;
    evaluator->is_interactive = true;
    evaluator->user = user;
}

static ExprId empty_array(Ir *ir, ScalarType type, const VmCell *sizes, uint32_t rank)
{
    ExprId array = expr_literal(ir, type, 0);
    for (uint32_t d = rank; d-- > 0;)
        array = expr_tabulate(ir, ir_new_local(ir, "i", TYPE_INTEGER, 0),
                              expr_integer(ir, (double)sizes[d].integer), array);
    return array;
}

/* Builds the literal for an array whose elements begin at `*next`, and advances `*next`. */
static ExprId literal_array(Evaluator *evaluator, ScalarType type, const VmCell *sizes,
                            uint32_t rank, const VmCell **next)
{
    if (rank == 0)
        return expr_literal(evaluator->ir, type, (*next)++->real);
    uint32_t count = (uint32_t)sizes->integer;
    if (count == 0)
        return empty_array(evaluator->ir, type, sizes, rank);
    ExprId *items = ARENA_ARRAY(evaluator->scratch, ExprId, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = literal_array(evaluator, type, sizes + 1, rank - 1, next);
    return expr_array(evaluator->ir, items, count);
}

static uint64_t current_iteration_limit(const Evaluator *evaluator)
{
    if (evaluator->is_interactive)
        return 0;
    return evaluator->has_hit_limit && evaluator->diags->errors ? ITERATION_LIMIT_AFTER_FAILURE
                                                                : ITERATION_LIMIT;
}

/* Each element becomes a node of the ir, so their number is limited. */
static bool fits_as_literal(const Evaluator *evaluator, const VmCell *sizes, uint32_t rank,
                            Span span)
{
    double elements = 1;
    for (uint32_t d = 0; d < rank; d++)
        elements *= (double)sizes[d].integer;
    if (elements > LIMIT_SCALARS)
        diag_error(evaluator->diags, span, "this array has %.15g elements, and the limit is %d",
                   elements, LIMIT_SCALARS);
    return elements <= LIMIT_SCALARS;
}

static bool run(Evaluator *evaluator, const Routine *routine, const Function *function,
                ExprId *outputs)
{
    Machine *machine = evaluator->machine;
    VmCell *result = ARENA_ARRAY(evaluator->scratch, VmCell, routine->output_cells);
    machine->iteration_limit = current_iteration_limit(evaluator);
    if (!machine_run_routine(machine, &evaluator->program, routine, result)) {
        evaluator->has_hit_limit |= machine->fault.kind == FAULT_ITERATION_LIMIT;
        if (machine->fault.kind != FAULT_SERVICE)
            fault_report(&machine->fault, evaluator->ir, DIAG_WRONG_MODEL, "", evaluator->diags);
        return false;
    }
    bool fits = true;
    VEC_EACH (local, function->outputs) {
        Expr expr = ir_expr(evaluator->ir, *local);
        const VmCell *elements = expr.rank ? result->items : result;
        fits = fits && fits_as_literal(evaluator, result + 1, expr.rank, function->span);
        if (fits)
            *outputs++ = literal_array(evaluator, expr.type, result + 1, expr.rank, &elements);
        if (expr.rank)
            pool_return(&machine->state->pool, result->items);
        result += cells_for_locals(evaluator->ir, local, 1);
    }
    return fits;
}

bool evaluator_call(Evaluator *evaluator, const Function *function, ExprId *outputs)
{
    arena_reset(evaluator->routine_arena);
    arena_reset(evaluator->scratch);
    Program *program = &evaluator->program;
    while (evaluator->unfinished.count > 0)
        program->routines.items[VEC_POP(evaluator->unfinished)] = NULL;
    while (program->routines.count < evaluator->ir->functions.count)
        VEC_PUSH(evaluator->arena, program->routines, NULL);
    evaluator->span = function->span;
    const Routine *routine = routine_compile(evaluator->routine_arena, evaluator->scratch, program,
                                             function, 0, evaluator->diags);
    return run(evaluator, routine, function, outputs);
}

ExprId evaluator_run(Evaluator *evaluator, ExprId expr, Span span)
{
    if (expr_is_literal(evaluator->ir, expr, NULL))
        return expr;
    Expr node = ir_expr(evaluator->ir, expr);
    ExprId result = ir_new_local(evaluator->ir, "result", node.type, node.rank);
    Statement assignment = statement_assign(span, result, expr);
    Function function = {.span = span, .outputs = {&result, 1, 1}, .body = {&assignment, 1, 1}};
    ExprId value = EXPR_NONE;
    return evaluator_call(evaluator, &function, &value) ? value : EXPR_NONE;
}
