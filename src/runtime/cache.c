#include "runtime/cache.h"

#include "runtime/stage.h"

enum {
    MOST_STRUCTURES = 256,
    MOST_CHOICES = 256 /* these name slots of the store, so they cannot make room */
};

typedef struct Cache {
    Arena *arena; /* of the store and the stages */
    Ir *ir;       /* NULL until a plan needs it */
    VEC(Stage *) stages;
    uint32_t structures, choices;
    uint32_t slot_capacity;
} Cache;

static void extend(Run *run, double **values, uint32_t capacity, uint32_t count)
{
    if (capacity > run->cache->slot_capacity)
        *values =
            arena_grow(run->arena, *values, run->cache->slot_capacity, capacity, sizeof **values);
    if (count > run->slot_count)
        memset(*values + run->slot_count, 0, (count - run->slot_count) * sizeof **values);
}

static void reserve_slots(Run *run, uint32_t count)
{
    uint32_t capacity = run->cache->slot_capacity;
    if (count > capacity)
        capacity = capacity == 0 ? count : count + count / 4;
    extend(run, &run->values, capacity, count);
    extend(run, &run->before, capacity, count);
    extend(run, &run->after, capacity, count);
    run->machine->values = run->values;
    run->slot_count = count;
    run->cache->slot_capacity = capacity;
}

static void start_afresh(Run *run)
{
    const Executable *executable = run->executable;
    Cache *cache = run->cache;
    arena_reset(cache->arena);
    *cache = (Cache){.arena = cache->arena, .slot_capacity = cache->slot_capacity};
    run->stage = NULL;
    stage_enter(run, stage_new(cache->arena, run, executable->plan, executable->program));
    VEC_PUSH(cache->arena, cache->stages, run->stage);
    reserve_slots(run, executable->plan->ir->slot_count);
}

void cache_start(Run *run)
{
    run->cache = ARENA_NEW(run->arena, Cache);
    run->cache->arena = arena_new(run->arena);
    run->stats.structures++;
    start_afresh(run);
}

Ir *cache_store(Run *run)
{
    Cache *cache = run->cache;
    if (!cache->ir) {
        cache->ir = ir_copy(cache->arena, run->executable->plan->ir);
        cache->ir->strings = run->machine->strings; /* so that both number new ones alike */
    }
    return cache->ir;
}

const Program *cache_compile(Run *run, IndexList functions)
{
    Cache *cache = run->cache;
    reserve_slots(run, cache->ir->slot_count);
    return codegen_compile(cache->arena, cache->ir, functions,
                           program_engine(run->executable->program), run->diags);
}

static Stage *add_stage(Run *run, const Structure *structure)
{
    Cache *cache = run->cache;
    DiagMark mark = diag_mark(run->diags);
    const Plan *plan =
        dae_plan(cache->arena, run->executable->dae, cache_store(run), structure, run->diags);
    const Program *program = plan ? cache_compile(run, plan->functions) : NULL;
    if (!program) {
        for (uint32_t i = mark.count; i < run->diags->list.count; i++)
            if (run->diags->list.items[i].kind == DIAG_WRONG_MODEL)
                run->diags->list.items[i].kind = DIAG_RUN_FAILED;
        return NULL;
    }
    run->stats.structures++;
    VEC_PUSH(cache->arena, cache->stages, stage_new(cache->arena, run, plan, program));
    return VEC_LAST(cache->stages);
}

static bool serves(const Stage *stage, Structure wanted)
{
    if (!wanted.has_choice)
        wanted.dummies = stage->plan->structure.dummies;
    return structure_equal(&stage->plan->structure, &wanted);
}

Stage *cache_stage(Run *run, const Structure *structure)
{
    Cache *cache = run->cache;
    if (serves(run->stage, *structure))
        return run->stage;
    VEC_EACH (stage, cache->stages)
        if (serves(*stage, *structure))
            return *stage;
    if (structure->has_choice) {
        if (cache->choices == MOST_CHOICES)
            return run->stage;
        cache->choices++;
    } else {
        if (cache->structures == MOST_STRUCTURES || cache->choices == MOST_CHOICES)
            start_afresh(run);
        cache->structures++;
    }
    return add_stage(run, structure);
}
