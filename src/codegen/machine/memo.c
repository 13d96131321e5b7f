/* Memoisation of elementary functions and of calls (D. Michie, "Memo functions and machine
 * learning", Nature 218 (1968) 19).
 *
 * A simulation repeats most of its costly operations with the very same arguments. Those on
 * parameters never change. Those on time stay the same through the iterations of a step, and most
 * others through the columns of a Jacobian. A medium's properties are computed again within their
 * derivatives, and ten walls compute the same position of the sun. A table that is keyed by the
 * bits of the arguments finds all of these without any analysis of the model, and cannot change a
 * result.
 *
 * The tables are direct-mapped: the hash of the arguments names one entry, which a new result
 * overwrites.
 *
 * Invariant: a recalled call has all the effects of the real one. So only a function of scalars
 * that reaches no variable, service or external code is memoised. A call that warns is not
 * remembered, and what a call has written to the trace is remembered with its results. */
#include "codegen/machine/memo.h"

#include <math.h>
#include <string.h>

/* Elementary functions */

bool memo_suits_builtin(Builtin builtin)
{
    return builtin == BUILTIN_POWER || (builtin >= BUILTIN_LOG10 && builtin <= BUILTIN_COSH);
}

double memo_apply(ElementaryMemo *memo, Builtin builtin, double x, double y)
{
    VmCell first = {.real = x}, second = {.real = y};
    uint64_t key = (uint64_t)first.integer + 3 * (uint64_t)second.integer + builtin;
    ElementaryEntry *entry = &memo->entries[hash_mix(0, key) >> (64 - ELEMENTARY_ENTRIES_LOG2)];
    if (entry->x.integer == first.integer && entry->y.integer == second.integer &&
        entry->builtin == builtin)
        return entry->result;
    const BuiltinInfo *info = builtin_info(builtin);
    if (info->in_domain && !info->in_domain(x, y))
        return NAN;
    *entry = (ElementaryEntry){first, second, .builtin = builtin};
    return entry->result = info->unary ? info->unary(x) : info->binary(x, y);
}

/* Choosing the routines */

/* Costs are counted in simple instructions. A routine is memoised if a call that is not found takes
 * no more than about a tenth longer for it. */
static const double COST_OF_BUILTIN = 30;
static const double COST_OF_MEMO = 40, COST_OF_MEMO_BY_CELL = 2;
static const double LEAST_GAIN = 8;

/* The number of iterations that a loop is assumed to have. */
static const double LOOP_ITERATIONS = 8;

/* Chains of calls are followed so deep. That also ends a recursion. */
enum {
    DEEPEST_CALL = 32
};

typedef struct {
    const Program *program;
    double *costs; /* by FunctionId: 0 if it is not known yet, and NaN if the routine has effects */
} CostEstimator;

static bool has_effect(const Instruction *in)
{
    return in->op == OP_SERVE || in->op == OP_EXTERNAL || operand_space(in->d) == SPACE_VARIABLE ||
           operand_space(in->a) == SPACE_VARIABLE || operand_space(in->b) == SPACE_VARIABLE;
}

static double routine_cost(CostEstimator *estimator, FunctionId id, unsigned depth)
{
    if (estimator->costs[id] != 0 || depth == DEEPEST_CALL)
        return estimator->costs[id] != 0 ? estimator->costs[id] : NAN;
    const Routine *routine = estimator->program->routines.items[id];
    double cost = estimator->costs[id] = NAN;
    if (ir_function(estimator->program->ir, id)->inputs.count > 0)
        cost = 0;
    for (uint32_t at = 0; at < routine->code.count && !isnan(cost); at++) {
        const Instruction *in = &routine->code.items[at];
        if (has_effect(in))
            cost = NAN;
        else if (in->op == OP_CALL)
            cost += routine_cost(estimator, routine->sites.items[in->n].subject, depth + 1);
        else if (in->op == OP_UNARY || in->op == OP_BINARY ||
                 (in->op == OP_APPLY &&
                  !builtin_info(routine->sites.items[in->n].subject)->on_strings))
            cost += COST_OF_BUILTIN;
        else if ((in->op == OP_JUMP || in->op == OP_JUMP_UP_TO) && (uint32_t)in->n <= at)
            cost += LOOP_ITERATIONS * (at - (uint32_t)in->n);
        else
            cost++;
    }
    return estimator->costs[id] = cost;
}

void memo_choose_routines(Arena *scratch, Program *program, IndexList functions)
{
    CostEstimator estimator = {program, ARENA_ARRAY(scratch, double, program->routines.count)};
    VEC_EACH (id, functions) {
        Routine *routine = program->routines.items[*id];
        const Function *function = ir_function(program->ir, *id);
        uint32_t cells = routine->input_cells + routine->output_cells;
        routine->is_memoized = cells == function->inputs.count + function->outputs.count &&
                               routine_cost(&estimator, *id, 0) >=
                                   LEAST_GAIN * (COST_OF_MEMO + COST_OF_MEMO_BY_CELL * cells);
    }
}

/* Calls */

enum {
    FEWEST_ENTRIES = 16,
    MOST_ENTRIES = 4096,
    ENTRIES_PER_CALL = 4, /* for each new call in one run, so that few overwrite each other */
    LONGEST_TRACE = 256   /* that is remembered */
};

typedef struct {
    bool is_used;
    const Routine *traced; /* the routine that has written `trace`; NULL if there is none */
    VEC(TraceEntry) trace;
} CallEntry;

typedef struct CallTable {
    uint32_t size; /* a power of two; 0 before the first call */
    CallEntry *entries;
    VmCell *blocks; /* the inputs and outputs of each entry */
    uint64_t run;
    uint32_t new_calls; /* in that run */
} CallTable;

static uint32_t block_size(const Routine *routine)
{
    return routine->input_cells + routine->output_cells;
}

static uint32_t position_in(const CallTable *table, const Routine *routine, const VmCell *block)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < routine->input_cells; i++)
        hash = hash_mix(hash, (uint64_t)block[i].integer);
    return (uint32_t)(hash_mix(hash, 0) >> 32) & (table->size - 1);
}

bool memo_recall(CallMemo *memo, const Routine *routine, VmCell *block, TraceCursor *trace)
{
    if (routine->function >= memo->tables.count || !memo->tables.items[routine->function].size)
        return false;
    const CallTable *table = &memo->tables.items[routine->function];
    uint32_t position = position_in(table, routine, block);
    const CallEntry *entry = &table->entries[position];
    const VmCell *kept = table->blocks + (size_t)position * block_size(routine);
    if (!entry->is_used || (trace->room > 0 && entry->traced != routine))
        return false;
    for (uint32_t i = 0; i < routine->input_cells; i++)
        if (kept[i].integer != block[i].integer)
            return false;
    memcpy(block + routine->input_cells, kept + routine->input_cells,
           routine->output_cells * sizeof *block);
    for (uint32_t i = 0; trace->room > 0 && i < entry->trace.count; i++)
        trace_append(trace, entry->trace.items[i].site, entry->trace.items[i].value);
    return true;
}

/* A table that grows starts empty. */
static CallTable *table_for_new_call(CallMemo *memo, const Routine *routine)
{
    while (memo->tables.count <= routine->function)
        VEC_PUSH(memo->arena, memo->tables, (CallTable){0});
    CallTable *table = &memo->tables.items[routine->function];
    table->new_calls = table->run == memo->run ? table->new_calls + 1 : 1;
    table->run = memo->run;
    if (table->size < MOST_ENTRIES && table->size < ENTRIES_PER_CALL * table->new_calls) {
        uint32_t size = table->size ? 2 * table->size : FEWEST_ENTRIES;
        table->entries = ARENA_ARRAY(memo->arena, CallEntry, size);
        table->blocks = ARENA_ARRAY(memo->arena, VmCell, (size_t)size * block_size(routine));
        table->size = size;
    }
    return table;
}

void memo_remember(CallMemo *memo, const Routine *routine, const VmCell *block, TraceCursor before,
                   TraceCursor after)
{
    CallTable *table = table_for_new_call(memo, routine);
    uint32_t position = position_in(table, routine, block);
    CallEntry *entry = &table->entries[position];
    memcpy(table->blocks + (size_t)position * block_size(routine), block,
           block_size(routine) * sizeof *block);
    entry->is_used = true;
    entry->traced = NULL;
    if (after.room <= 0 || before.room - after.room > LONGEST_TRACE)
        return;
    entry->trace.count = 0;
    for (const TraceEntry *written = before.next; written < after.next; written++)
        VEC_PUSH(memo->arena, entry->trace, *written);
    entry->traced = routine;
}
