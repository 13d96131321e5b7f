/* A first-in, first-out queue of the rising edges of event variables. Entries are not removed when
 * their part goes away. They carry a generation number instead, and stale ones are passed over. */
#include "runtime/charts/queue.h"

typedef struct {
    bool is_listened_to;
    bool was_true;
    uint64_t generation; /* rises whenever its entries are dropped */
} EventVariable;

typedef struct {
    uint32_t event;
    uint64_t generation;
} QueueEntry;

struct EventQueue {
    Equations *eq;
    EventVariable *variables;
    IndexList *events; /* by PartId */
    VEC(QueueEntry) entries;
    uint32_t front;
};

static Slot slot_of(const EventQueue *queue, uint32_t event)
{
    return equations_charts(queue->eq)->events.items[event];
}

EventQueue *queue_new(Equations *eq)
{
    const Charts *charts = equations_charts(eq);
    EventQueue *queue = ARENA_NEW(eq->arena, EventQueue);
    *queue = (EventQueue){.eq = eq,
                          .variables = ARENA_ARRAY(eq->arena, EventVariable, charts->events.count),
                          .events = ARENA_ARRAY(eq->arena, IndexList, charts->parts.count + 1)};
    for (uint32_t event = 0; event < charts->events.count; event++)
        VEC_PUSH(eq->arena, queue->events[equations_variable(eq, slot_of(queue, event))->part],
                 event);
    return queue;
}

void queue_archive(EventQueue *queue, Archive *archive)
{
    assert(queue->front == queue->entries.count);
    for (uint32_t event = 0; event < equations_charts(queue->eq)->events.count; event++) {
        archive_bool(archive, &queue->variables[event].is_listened_to);
        archive_bool(archive, &queue->variables[event].was_true);
    }
}

/* A variable without a start value counts as false, though it may hold the start value of an alias.
 */
void queue_reset(EventQueue *queue, PartId part)
{
    VEC_EACH (event, queue->events[part]) {
        EventVariable *variable = &queue->variables[*event];
        Slot slot = slot_of(queue, *event);
        variable->is_listened_to = false;
        variable->was_true =
            equations_variable(queue->eq, slot)->start && queue->eq->values[slot] != 0;
    }
}

void queue_listen(EventQueue *queue, PartId part)
{
    VEC_EACH (event, queue->events[part])
        queue->variables[*event].is_listened_to = true;
}

void queue_read(EventQueue *queue)
{
    VEC_EACH (event, queue->eq->active->events) {
        EventVariable *variable = &queue->variables[*event];
        bool is_true = queue->eq->values[slot_of(queue, *event)] != 0;
        if (!variable->is_listened_to)
            continue;
        if (is_true && !variable->was_true)
            VEC_PUSH(queue->eq->arena, queue->entries, (QueueEntry){*event, variable->generation});
        variable->was_true = is_true;
    }
}

uint32_t queue_next(EventQueue *queue)
{
    while (queue->front < queue->entries.count) {
        QueueEntry entry = queue->entries.items[queue->front++];
        if (entry.generation == queue->variables[entry.event].generation)
            return entry.event;
    }
    queue->front = queue->entries.count = 0;
    return NO_INDEX;
}

void queue_drop(EventQueue *queue, PartId part)
{
    VEC_EACH (event, queue->events[part])
        queue->variables[*event].generation++;
}
