#include "runtime/charts/queue.h"

typedef struct {
    bool is_heard;
    bool was_true;
    uint64_t drops; /* so far: an entry of the queue from before the latest is void */
} Signal;

typedef struct {
    uint32_t event;
    uint64_t drops;
} Entry;

typedef struct Queue {
    Signal *signals;   /* by event */
    IndexList *events; /* by PartId */
    VEC(Entry) entries;
    uint32_t front;
} Queue;

static Slot slot_of(const Run *run, uint32_t event)
{
    return run_charts(run)->events.items[event];
}

Queue *queue_new(Run *run)
{
    const Charts *charts = run_charts(run);
    Queue *queue = ARENA_NEW(run->arena, Queue);
    queue->signals = ARENA_ARRAY(run->arena, Signal, charts->events.count);
    queue->events = ARENA_ARRAY(run->arena, IndexList, charts->parts.count + 1);
    for (uint32_t event = 0; event < charts->events.count; event++)
        VEC_PUSH(run->arena, queue->events[run_variable(run, slot_of(run, event))->part], event);
    return queue;
}

/* One without a start value may have been lent that of an alias. */
void queue_reset(Run *run, PartId part)
{
    VEC_EACH (event, run->queue->events[part]) {
        Signal *signal = &run->queue->signals[*event];
        Slot slot = slot_of(run, *event);
        signal->is_heard = false;
        signal->was_true = run_variable(run, slot)->start && run->values[slot] != 0;
    }
}

void queue_listen(Run *run, PartId part)
{
    VEC_EACH (event, run->queue->events[part])
        run->queue->signals[*event].is_heard = true;
}

void queue_read(Run *run)
{
    Queue *queue = run->queue;
    VEC_EACH (event, run->live->events) {
        Signal *signal = &queue->signals[*event];
        bool is_true = run->values[slot_of(run, *event)] != 0;
        if (!signal->is_heard)
            continue;
        if (is_true && !signal->was_true)
            VEC_PUSH(run->arena, queue->entries, (Entry){*event, signal->drops});
        signal->was_true = is_true;
    }
}

uint32_t queue_next(Run *run)
{
    Queue *queue = run->queue;
    while (queue->front < queue->entries.count) {
        Entry entry = queue->entries.items[queue->front++];
        if (entry.drops == queue->signals[entry.event].drops)
            return entry.event;
    }
    queue->front = queue->entries.count = 0;
    return NO_INDEX;
}

void queue_drop(Run *run, PartId part)
{
    VEC_EACH (event, run->queue->events[part])
        run->queue->signals[*event].drops++;
}
