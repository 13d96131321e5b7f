/* evaluator.c: the values that translation needs, from the same compiler and the VM. */
#include "codegen/compiler.h"
#include "codegen/machine.h"

/* Turns of loops and calls: seconds of work, far more than a size or a parameter should take. */
enum {
    EVALUATOR_PATIENCE = 100 * 1000 * 1000
};

struct Evaluator {
    Host host;
    Arena *arena;
    Arena *for_one, *scratch; /* reset for each expression */
    Ir *ir;
    Diags *diags;
    Program program;
    IndexList added; /* to the program, for the latest expression */
    Machine *machine;
};

static void warn(Host *host, Span span, const char *message)
{
    diag_warning(((Evaluator *)host)->diags, span, "%s", message);
}

static void print(Host *host, const char *message)
{
    diag_report(((Evaluator *)host)->diags, DIAG_NOTE, (Span){0}, "%s", message);
}

Evaluator *evaluator_new(Arena *arena, Ir *ir, Diags *diags)
{
    Evaluator *evaluator = ARENA_NEW(arena, Evaluator);
    *evaluator = (Evaluator){.host = {.warn = warn, .print = print},
                             .arena = arena,
                             .for_one = arena_new(arena),
                             .scratch = arena_new(arena),
                             .ir = ir,
                             .diags = diags,
                             .program = {.ir = ir},
                             .machine = machine_new(arena, ir->strings, &evaluator->host)};
    evaluator->machine->patience = EVALUATOR_PATIENCE;
    return evaluator;
}

static ExprId empty_array(Ir *ir, ScalarType type, const Cell *sizes, uint32_t rank)
{
    ExprId array = expr_literal(ir, type, 0);
    for (uint32_t d = rank; d-- > 0;)
        array = expr_tabulate(ir, ir_new_local(ir, "i", TYPE_INTEGER, 0),
                              expr_integer(ir, (double)sizes[d].integer), array);
    return array;
}

/* Takes the elements from `*next` on. */
static ExprId literal_array(Evaluator *evaluator, ScalarType type, const Cell *sizes, uint32_t rank,
                            const Cell **next)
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

/* A function whose one output is the expression. */
static const Routine *compile(Evaluator *evaluator, ExprId id, Span span)
{
    Expr expr = ir_expr(evaluator->ir, id);
    ExprId result = ir_new_local(evaluator->ir, "result", expr.type, expr.rank);
    Statement assignment = statement_assign(span, result, id);
    Function function = {.span = span, .outputs = {&result, 1, 1}, .body = {&assignment, 1, 1}};
    return routine_compile(evaluator->for_one, evaluator->scratch, evaluator->ir, &function, 0,
                           evaluator->diags);
}

static ExprId run(Evaluator *evaluator, const Routine *routine, Expr expr)
{
    Machine *machine = evaluator->machine;
    Cell *result = ARENA_ARRAY(evaluator->scratch, Cell, routine->output_cells);
    if (!machine_run_routine(machine, &evaluator->program, routine, result)) {
        fault_report(&machine->fault, evaluator->ir, DIAG_WRONG_MODEL, "", evaluator->diags);
        return EXPR_NONE;
    }
    const Cell *elements = expr.rank ? result->items : result;
    ExprId value = literal_array(evaluator, expr.type, result + 1, expr.rank, &elements);
    if (expr.rank)
        pool_return(&machine->state->pool, result->items);
    return value;
}

/* A function that has its outputs but no body yet may still get one. */
static bool are_finished(const Ir *ir, IndexList functions)
{
    VEC_EACH (id, functions)
        if (ir_function(ir, *id)->body.count == 0)
            return false;
    return true;
}

ExprId evaluator_run(Evaluator *evaluator, ExprId expr, Span span)
{
    if (expr_is_literal(evaluator->ir, expr, NULL))
        return expr;
    arena_reset(evaluator->for_one);
    arena_reset(evaluator->scratch);
    Program *program = &evaluator->program;
    IndexList *added = &evaluator->added;
    added->count = 0;

    const Routine *routine = compile(evaluator, expr, span);
    bool is_whole =
        program_add_callees(evaluator->arena, program, routine, added, evaluator->diags);
    if (!is_whole)
        diag_note(evaluator->diags, span, "its value is needed here");
    ExprId value = is_whole ? run(evaluator, routine, ir_expr(evaluator->ir, expr)) : EXPR_NONE;

    if (!is_whole || !are_finished(evaluator->ir, *added))
        VEC_EACH (id, *added)
            program->routines.items[*id] = NULL;
    return value;
}
