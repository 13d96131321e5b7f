#include "codegen/native/allocate.h"

#include <math.h>

/* A guess at the turns of a loop. */
#define LOOP_WEIGHT 8.0

typedef struct {
    uint32_t first, last;
    double weight;
} Loop;

typedef struct {
    Arena *arena;
    Code code;
    Lifetime *lifetimes;
    VEC(Loop) loops;      /* around the instruction in hand, the outermost first */
    uint32_t piece;       /* where the piece in hand begins */
    double *calls_before; /* for each instruction, by their weights */
} Survey;

static bool makes_call(Opcode op)
{
    return op == OP_UNARY || op == OP_BINARY || op == OP_DEMAND || op == OP_CALL || op >= OP_APPLY;
}

/* For each instruction, the end of the outermost loop that it begins; or 0. */
static const uint32_t *find_loop_ends(Arena *arena, Code code)
{
    uint32_t *ends = ARENA_ARRAY(arena, uint32_t, code.count);
    for (uint32_t at = 0; at < code.count; at++) {
        const Instruction *jump = &code.items[at];
        if (op_info(jump->op)->n == EXTRA_TARGET && jump->op != OP_DEMAND &&
            (uint32_t)jump->n <= at)
            ends[jump->n] = at;
    }
    return ends;
}

static double present_weight(const Survey *survey)
{
    return survey->loops.count ? VEC_LAST(survey->loops).weight : 1;
}

/* What a loop takes from outside must last through all of its turns. */
static void mention(Survey *survey, Operand operand, Use use, uint32_t at)
{
    if (!operand_is_register(operand))
        return;
    Lifetime *lifetime = &survey->lifetimes[operand_position(operand)];
    if (!lifetime->is_mentioned)
        *lifetime = (Lifetime){.first = at,
                               .bank = use == USE_REAL ? BANK_REAL : BANK_WORD,
                               .place = IN_MEMORY,
                               .is_mentioned = true};
    lifetime->is_shared |= lifetime->first < survey->piece;
    lifetime->worth += (float)present_weight(survey);
    uint32_t last = at;
    for (uint32_t i = survey->loops.count;
         i-- > 0 && survey->loops.items[i].first > lifetime->first;)
        last = survey->loops.items[i].last;
    if (last > lifetime->last)
        lifetime->last = last;
}

static void survey_code(Survey *survey)
{
    const uint32_t *loop_ends = find_loop_ends(survey->arena, survey->code);
    for (uint32_t at = 0; at < survey->code.count; at++) {
        if (loop_ends[at]) {
            double weight = fmin(present_weight(survey) * LOOP_WEIGHT, 1e6);
            VEC_PUSH(survey->arena, survey->loops, (Loop){at, loop_ends[at], weight});
        }
        const Instruction *instruction = &survey->code.items[at];
        const OpInfo *info = op_info(instruction->op);
        mention(survey, instruction->a, info->a, at);
        mention(survey, instruction->b, info->b, at);
        mention(survey, instruction->d, info->d, at);
        survey->calls_before[at + 1] =
            survey->calls_before[at] + (makes_call(instruction->op) ? present_weight(survey) : 0);

        if (survey->loops.count && VEC_LAST(survey->loops).last == at)
            survey->loops.count--;
        if (instruction->op == OP_RETURN || instruction->op == OP_RESUME)
            survey->piece = at + 1;
    }
}

/* Each call that it lives through costs a store and a load. */
static bool deserves_register(const Survey *survey, Lifetime *lifetime)
{
    if (lifetime->last > lifetime->first)
        lifetime->worth -= (float)(2 * (survey->calls_before[lifetime->last] -
                                        survey->calls_before[lifetime->first + 1]));
    return !lifetime->is_shared && lifetime->worth > 0;
}

static float density(const Lifetime *lifetime)
{
    return lifetime->worth / (float)(lifetime->last - lifetime->first + 1);
}

/* A free place, `preferred` if that is one; else that of the least used holder. */
static unsigned choose_place(Lifetime *const holders[BANK_SIZE], unsigned usable, uint32_t at,
                             unsigned preferred)
{
    if (preferred != IN_MEMORY && holders[preferred]->last <= at)
        return preferred;
    unsigned weakest = IN_MEMORY;
    for (unsigned place = 0; place < BANK_SIZE; place++) {
        if (!(usable >> place & 1))
            continue;
        if (!holders[place] || holders[place]->last <= at)
            return place;
        if (weakest == IN_MEMORY || density(holders[place]) < density(holders[weakest]))
            weakest = place;
    }
    return weakest;
}

static void give_place(Lifetime *holders[BANK_SIZE], unsigned usable, Lifetime *lifetime,
                       unsigned preferred)
{
    unsigned place = choose_place(holders, usable, lifetime->first, preferred);
    Lifetime *holder = holders[place];
    if (holder && holder->last > lifetime->first) {
        if (density(holder) >= density(lifetime))
            return;
        holder->place = IN_MEMORY;
    }
    holders[place] = lifetime;
    lifetime->place = (uint8_t)place;
}

/* An operation overwrites its first operand, so taking that one's place saves a move. */
static unsigned preferred_place(const Survey *survey, const Instruction *instruction, Bank bank)
{
    if (!operand_is_register(instruction->a))
        return IN_MEMORY;
    const Lifetime *source = &survey->lifetimes[operand_position(instruction->a)];
    return source->bank == bank ? source->place : IN_MEMORY;
}

const Lifetime *allocate_registers(Arena *arena, const Routine *routine,
                                   const unsigned usable[BANK_COUNT])
{
    Survey survey = {.arena = arena,
                     .code = routine->code,
                     .lifetimes = ARENA_ARRAY(arena, Lifetime, routine->cell_count),
                     .calls_before = ARENA_ARRAY(arena, double, (size_t)routine->code.count + 1)};
    survey_code(&survey);

    Lifetime *holders[BANK_COUNT][BANK_SIZE] = {0};
    for (uint32_t at = 0; at < routine->code.count; at++) {
        const Instruction *instruction = &routine->code.items[at];
        if (!operand_is_register(instruction->d))
            continue;
        Lifetime *lifetime = &survey.lifetimes[operand_position(instruction->d)];
        Bank bank = lifetime->bank;
        if (lifetime->first == at && deserves_register(&survey, lifetime))
            give_place(holders[bank], usable[bank], lifetime,
                       preferred_place(&survey, instruction, bank));
    }
    return survey.lifetimes;
}
