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
 * Invariant: a recalled call has all the effects of the real one. So a function is memoised only if
 * it reaches no variable, service or external code. It must give scalars, and take scalars or short
 * vectors, such as the composition of a medium. A call that warns is not
 * remembered, and what a call has written to the trace is remembered with its results. */
#include "codegen/machine/memo.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_KEY = 64,    /* in cells; Routine.vector_inputs has a bit for each */
    LONGEST_TRACE = 256, /* that is remembered */
    FEWEST_ENTRIES = 16,
    MOST_ENTRIES = 4096,
    ENTRIES_PER_CALL = 4, /* for each new call in one run, so that few overwrite each other */
    RESTING_CALLS = 16 * MOST_ENTRIES
};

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
        entry->builtin == builtin && !memo->is_suspended)
        return entry->result;
    const BuiltinInfo *info = builtin_info(builtin);
    if (info->in_domain && !info->in_domain(x, y))
        return NAN;
    double result = info->unary ? info->unary(x) : info->binary(x, y);
    if (!memo->is_suspended)
        *entry = (ElementaryEntry){first, second, result, builtin};
    return result;
}

/* Choosing the routines */

/* Costs are counted in simple instructions. A routine is memoised if a call that is not found takes
 * no more than about a tenth longer for it. */
static const double COST_OF_BUILTIN = 30;
static const double COST_OF_MEMO = 40, COST_OF_MEMO_BY_CELL = 2;
enum {
    LEAST_GAIN = 8
};

/* What is assumed for the iterations of a loop, and for the elements of a vector. */
static const double LOOP_ITERATIONS = 8, VECTOR_LENGTH = 4;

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

/* Marks the vectors among the inputs, and returns how many cells a call is assumed to take. Returns
 * infinity for any other array. */
static double count_cells(const Ir *ir, Routine *routine)
{
    const Function *function = ir_function(ir, routine->function);
    if (routine->output_cells > function->outputs.count || routine->input_cells > LONGEST_KEY)
        return INFINITY;
    double elements = 0;
    uint32_t cell = 0;
    VEC_EACH (input, function->inputs) {
        uint32_t rank = ir_expr(ir, *input).rank;
        routine->vector_inputs |= (uint64_t)(rank == 1) << cell;
        elements += rank == 0 ? 0 : rank == 1 ? VECTOR_LENGTH : INFINITY;
        cell += cells_for_rank(rank);
    }
    return routine->input_cells + routine->output_cells + elements;
}

void memo_choose_routines(Arena *scratch, Program *program, IndexList functions)
{
    CostEstimator estimator = {program, ARENA_ARRAY(scratch, double, program->routines.count)};
    VEC_EACH (id, functions) {
        Routine *routine = program->routines.items[*id];
        double overhead = COST_OF_MEMO + COST_OF_MEMO_BY_CELL * count_cells(program->ir, routine);
        routine->is_memoized = routine_cost(&estimator, *id, 0) >= LEAST_GAIN * overhead;
    }
}

/* Calls */

/* The scalar inputs, and for each vector its size and its elements. */
typedef struct {
    uint32_t count;
    uint64_t hash;
    VmCell cells[LONGEST_KEY];
} CallKey;

typedef struct {
    uint64_t hash;
    VEC(VmCell) cells;     /* the key, and then the outputs; is empty in an unused entry */
    const Routine *traced; /* the routine that has written `trace`; NULL if there is none */
    VEC(TraceEntry) trace;
} CallEntry;

typedef struct CallTable {
    uint32_t size; /* a power of two; 0 before the first call */
    CallEntry *entries;
    uint64_t run;
    uint32_t new_calls; /* in that run */
    int32_t credit;     /* rises by LEAST_GAIN for a call that is found, and else falls by 1 */
    uint32_t rest;      /* so many more calls are made without a look at the table */
} CallTable;

/* Returns false if the key would be too long. */
static bool make_key(const Routine *routine, const VmCell *block, CallKey *key)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < routine->input_cells; i++) {
        if (!(routine->vector_inputs >> i & 1)) {
            key->cells[count++] = block[i];
            continue;
        }
        int64_t size = block[i + 1].integer;
        if (count + size + (routine->input_cells - i) > LONGEST_KEY)
            return false;
        for (int64_t k = 0; k < size; k++)
            key->cells[count++] = block[i].items[k];
    }
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, (uint64_t)key->cells[i].integer);
    key->count = count;
    key->hash = hash_mix(hash, 0);
    return true;
}

static CallEntry *entry_for(const CallTable *table, const CallKey *key)
{
    return &table->entries[key->hash >> 32 & (table->size - 1)];
}

static bool has_key(const CallEntry *entry, const Routine *routine, const CallKey *key)
{
    return entry->hash == key->hash && entry->cells.count == key->count + routine->output_cells &&
           memcmp(entry->cells.items, key->cells, key->count * sizeof(VmCell)) == 0;
}

bool memo_recall(CallMemo *memo, const Routine *routine, VmCell *block, TraceCursor *trace)
{
    if (routine->function >= memo->tables.count || memo->is_suspended)
        return false;
    CallTable *table = &memo->tables.items[routine->function];
    CallKey key;
    if (table->size == 0 || table->rest > 0 || !make_key(routine, block, &key))
        return false;
    const CallEntry *entry = entry_for(table, &key);
    if (!has_key(entry, routine, &key) || (trace->room > 0 && entry->traced != routine))
        return false;
    for (uint32_t i = 0; i < routine->output_cells; i++)
        block[routine->input_cells + i] = entry->cells.items[key.count + i];
    for (uint32_t i = 0; trace->room > 0 && i < entry->trace.count; i++)
        trace_append(trace, entry->trace.items[i].site, entry->trace.items[i].value);
    table->credit += table->credit < MOST_ENTRIES ? LEAST_GAIN : 0;
    return true;
}

/* Counts a call that was not found. Returns false while the table does not repay its use, as for a
 * function that an iteration calls with ever new arguments. */
static bool is_worth_keeping(CallTable *table)
{
    if (table->rest > 0) {
        table->rest--;
        return false;
    }
    if (--table->credit < -MOST_ENTRIES) {
        table->credit = 0;
        table->rest = RESTING_CALLS;
    }
    return true;
}

/* A table that grows starts empty. */
static void make_room(CallMemo *memo, CallTable *table)
{
    table->new_calls = table->run == memo->run ? table->new_calls + 1 : 1;
    table->run = memo->run;
    if (table->size < MOST_ENTRIES && table->size < ENTRIES_PER_CALL * table->new_calls) {
        uint32_t size = table->size ? 2 * table->size : FEWEST_ENTRIES;
        table->entries = ARENA_ARRAY(memo->arena, CallEntry, size);
        table->size = size;
    }
}

void memo_remember(CallMemo *memo, const Routine *routine, const VmCell *block, TraceCursor before,
                   TraceCursor after)
{
    while (memo->tables.count <= routine->function)
        VEC_PUSH(memo->arena, memo->tables, (CallTable){0});
    CallTable *table = &memo->tables.items[routine->function];
    CallKey key;
    if (memo->is_suspended || !is_worth_keeping(table) || !make_key(routine, block, &key))
        return;
    make_room(memo, table);
    CallEntry *entry = entry_for(table, &key);
    VEC_RESERVE(memo->arena, entry->cells, key.count + routine->output_cells);
    memcpy(entry->cells.items, key.cells, key.count * sizeof *block);
    memcpy(entry->cells.items + key.count, block + routine->input_cells,
           routine->output_cells * sizeof *block);
    entry->cells.count = key.count + routine->output_cells;
    entry->hash = key.hash;
    entry->traced = NULL;
    if (after.room <= 0 || before.room - after.room > LONGEST_TRACE)
        return;
    entry->trace.count = 0;
    for (const TraceEntry *written = before.next; written < after.next; written++)
        VEC_PUSH(memo->arena, entry->trace, *written);
    entry->traced = routine;
}
