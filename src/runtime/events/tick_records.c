/* The records are those that continuous time uses too, but the ticks alone decide where they have
 * their points. */
#include "runtime/events/tick_records.h"

#include "runtime/delays/history.h"
#include "runtime/delays/profile.h"

/* Only one of the two is used. */
typedef struct {
    History history;
    Profile profile;
} TickRecord;

struct TickRecords {
    Equations *eq;
    TickRecord *items;
};

TickRecords *tick_records_new(Equations *eq)
{
    uint32_t count = eq->sources->clocks.record_count;
    TickRecords records = {eq, ARENA_ARRAY(eq->arena, TickRecord, count)};
    for (uint32_t i = 0; i < count; i++)
        records.items[i] = (TickRecord){.history.arena = eq->arena, .profile.arena = eq->arena};
    return ARENA_COPY(eq->arena, TickRecords, &records, 1);
}

void tick_records_archive(TickRecords *records, Archive *archive)
{
    for (uint32_t i = 0; i < records->eq->sources->clocks.record_count; i++) {
        history_archive(&records->items[i].history, archive);
        profile_archive(&records->items[i].profile, archive);
    }
}

/* A history interpolates with no more samples than a piece has, so each piece gets two. */
static void add_to_history(History *history, HistorySample sample, double longest)
{
    if (history->samples.count > 0 && sample.time > VEC_LAST(history->samples).time)
        history_break(history, VEC_LAST(history->samples).value);
    history_record(history, sample);
    history_forget(history, sample.time - longest);
}

double tick_records_serve(TickRecords *records, const double *operands)
{
    History *history = &records->items[(uint32_t)operands[0]].history;
    Profile *profile = &records->items[(uint32_t)operands[0]].profile;
    const double *given = operands + 2;
    double time = records->eq->values[SLOT_TIME];
    switch ((TickRequest)operands[1]) {
    case TICK_ADD_SAMPLE:
        add_to_history(history, (HistorySample){time, given[0]}, given[1]);
        break;
    case TICK_READ_DELAY:
        return history->samples.count > 0 ? history_read(history, time - given[0]) : 0;
    case TICK_FILL_PROFILE:
        profile_fill(profile, given[0], given[1], given[2]);
        break;
    case TICK_FEED_PROFILE:
        profile_feed(profile, given[0], given[1] != 0, given[2]);
        break;
    case TICK_READ_PROFILE:
        return profile->count > 0 ? profile_read(profile, given[0], given[1] != 0) : 0;
    }
    return 0;
}
