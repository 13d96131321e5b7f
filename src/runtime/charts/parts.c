#include "runtime/charts/parts.h"

#include "base/indices.h"
#include "runtime/charts/charts.h"
#include "runtime/charts/queue.h"
#include "runtime/failure.h"

typedef enum {
    AGE_UNMADE,
    AGE_MADE,
    AGE_SETTLING,
    AGE_RUNNING
} Age;

typedef struct {
    Age age;
    double frozen_at;
    uint64_t unused; /* instances that were never added, this one included */
    bool was_added;
    SlotList assigned;
    IndexList inner; /* the parts directly within it */
} Life;

typedef struct Parts {
    Life *lives;       /* by PartId */
    bool *is_assigned; /* by slot */
    IndexList arrived; /* may hold repeats, and parts that have gone again; like the next */
    IndexList settling;
    IndexList waiting;
} Parts;

static const Part *part_of(const Run *run, PartId part)
{
    return &run_charts(run)->parts.items[part];
}

static Life *life_of(const Run *run, PartId part)
{
    return &run->parts->lives[part];
}

Parts *parts_new(Run *run)
{
    uint32_t count = run_charts(run)->parts.count;
    Parts *parts = ARENA_NEW(run->arena, Parts);
    parts->lives = ARENA_ARRAY(run->arena, Life, count + 1);
    parts->is_assigned = ARENA_ARRAY(run->arena, bool, run->executable->plan->ir->slot_count);
    for (PartId part = 1; part < count; part++)
        VEC_PUSH(run->arena, parts->lives[part_of(run, part)->parent].inner, part);
    return parts;
}

static bool is_added(const Run *run, PartId part)
{
    return run->values[part_of(run, part)->added] != 0;
}

bool part_is_present(const Run *run, PartId part)
{
    while (part && is_added(run, part))
        part = part_of(run, part)->parent;
    return !part;
}

/* Coming and going */

static void freeze(Run *run, PartId part)
{
    life_of(run, part)->frozen_at = run->time;
    queue_drop(run, part);
    VEC_EACH (inner, life_of(run, part)->inner)
        if (is_added(run, *inner))
            freeze(run, *inner);
}

static void thaw(Run *run, PartId part)
{
    const Life *life = life_of(run, part);
    if (life->age == AGE_MADE)
        VEC_PUSH(run->arena, run->parts->arrived, part);
    else
        charts_postpone(run, part, run->time - life->frozen_at);
    if (life->age == AGE_SETTLING)
        VEC_PUSH(run->arena, run->parts->settling, part);
    VEC_EACH (inner, life->inner)
        if (is_added(run, *inner))
            thaw(run, *inner);
}

static bool fail_at_unmade(Run *run, const Part *part)
{
    run_fail(run, part->span, "'%s' is added at time %.9g, but was never made", part->name,
             run->time);
    diag_hint(run->diags, "make an instance first: %s := new ...(...);", part->name);
    return false;
}

bool part_add(Run *run, PartId part)
{
    Life *life = life_of(run, part);
    if (life->age == AGE_UNMADE)
        return fail_at_unmade(run, part_of(run, part));
    if (is_added(run, part))
        return true;
    run->values[part_of(run, part)->added] = 1;
    life->unused -= !life->was_added;
    life->was_added = true;
    if (part_is_present(run, part))
        thaw(run, part);
    return run_log(run, "add", part_of(run, part)->name, "");
}

static void cut_links(Run *run, PartId part)
{
    VEC_EACH (link, part_of(run, part)->links)
        run->values[*link] = 0;
}

bool part_remove(Run *run, PartId part)
{
    if (!is_added(run, part))
        return true;
    if (part_is_present(run, part))
        freeze(run, part);
    run->values[part_of(run, part)->added] = 0;
    cut_links(run, part);
    return run_log(run, "remove", part_of(run, part)->name, "");
}

/* New instances */

static void forget_assigned(Run *run, PartId part)
{
    SlotList *assigned = &life_of(run, part)->assigned;
    while (assigned->count > 0)
        run->parts->is_assigned[VEC_POP(*assigned)] = false;
}

static void drop(Run *run, PartId part)
{
    Life *life = life_of(run, part);
    if (life->age != AGE_UNMADE)
        cut_links(run, part);
    life->age = AGE_UNMADE;
    run->values[part_of(run, part)->added] = 0;
    forget_assigned(run, part);
    charts_reset(run, part);
    VEC_EACH (inner, life->inner)
        drop(run, *inner);
}

static bool restore_starts(Run *run, PartId part)
{
    return run_action(run, run->executable->plan->part_initializers.items[part]);
}

/* An unmade part reads as its start values, as far as they can be had: so a fault is none. */
static void restore_inner_starts(Run *run, PartId part)
{
    VEC_EACH (inner, life_of(run, part)->inner)
        if (restore_starts(run, *inner))
            restore_inner_starts(run, *inner);
}

bool part_renew(Run *run, PartId part)
{
    if (!part_remove(run, part))
        return false;
    run->has_switched = true;
    drop(run, part);
    if (!restore_starts(run, part))
        return false;
    restore_inner_starts(run, part);
    queue_reset(run, part);
    Life *life = life_of(run, part);
    life->age = AGE_MADE;
    life->was_added = false;
    life->unused++;
    return true;
}

void part_note_assigned(Run *run, Slot slot)
{
    PartId part = run_variable(run, slot)->part;
    Life *life = life_of(run, part);
    run->has_switched |= !run->stage->plan->is_present[part];
    if (life->age != AGE_MADE || run->parts->is_assigned[slot])
        return;
    run->parts->is_assigned[slot] = true;
    VEC_PUSH(run->arena, life->assigned, slot);
}

SlotList part_assigned(const Run *run, PartId part)
{
    return life_of(run, part)->assigned;
}

/* Starting */

bool part_is_waiting(const Run *run, PartId part)
{
    return life_of(run, part)->age == AGE_MADE && part_is_present(run, part);
}

IndexList parts_waiting(Run *run)
{
    IndexList *arrived = &run->parts->arrived, *waiting = &run->parts->waiting;
    indices_sort(*arrived);
    waiting->count = 0;
    VEC_EACH (part, *arrived)
        if (part_is_waiting(run, *part) && (waiting->count == 0 || VEC_LAST(*waiting) != *part))
            VEC_PUSH(run->arena, *waiting, *part);
    arrived->count = 0;
    return *waiting;
}

void part_start(Run *run, PartId part)
{
    life_of(run, part)->age = AGE_SETTLING;
    forget_assigned(run, part);
    VEC_PUSH(run->arena, run->parts->settling, part);
}

bool part_is_settling(const Run *run, PartId part)
{
    return life_of(run, part)->age == AGE_SETTLING;
}

bool parts_are_settling(const Run *run)
{
    return run->parts->settling.count > 0;
}

void parts_release(Run *run)
{
    IndexList *settling = &run->parts->settling;
    VEC_EACH (part, *settling)
        if (part_is_settling(run, *part) && part_is_present(run, *part)) {
            life_of(run, *part)->age = AGE_RUNNING;
            queue_listen(run, *part);
        }
    settling->count = 0;
}

void parts_warn_of_unused(Run *run)
{
    for (PartId part = 1; part < run_charts(run)->parts.count; part++) {
        const Part *unused = part_of(run, part);
        if (life_of(run, part)->unused == 0)
            continue;
        diag_warning(run->diags, unused->span, "an instance of '%s' was made and never added",
                     unused->name);
        diag_hint(run->diags, "it takes part in the simulation only after add(%s)", unused->name);
    }
}
