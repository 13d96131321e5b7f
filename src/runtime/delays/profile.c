/* Solves the transport equation  dz/dt + v dz/dy = 0  on 0 <= y <= 1 by the method of
 * characteristics. The contents are a list of parcels, each of which keeps its value while it
 * moves. Since all move alike, a parcel stores its place less the common shift, which never
 * changes. New parcels enter at the upstream end, and those that have passed the other end are
 * dropped. */
#include "runtime/delays/profile.h"

enum {
    /* In one step. Straight lines need many more parcels than an integrator needs steps. */
    MOST_CHANGES = 256
};

static Parcel *parcel_at(const Profile *profile, uint32_t index)
{
    return &profile->ring[(profile->first + index) & (profile->capacity - 1)];
}

static Parcel *from_end(const Profile *profile, int end, uint32_t depth)
{
    return parcel_at(profile, end ? profile->count - 1 - depth : depth);
}

static void make_room(Profile *profile)
{
    if (profile->count < profile->capacity)
        return;
    uint32_t capacity = profile->capacity ? 2 * profile->capacity : 16;
    Parcel *ring = ARENA_ARRAY(profile->arena, Parcel, capacity);
    for (uint32_t i = 0; i < profile->count; i++)
        ring[i] = *parcel_at(profile, i);
    *profile = (Profile){profile->arena, ring, capacity, 0, profile->count};
}

static void push(Profile *profile, int end, Parcel parcel)
{
    make_room(profile);
    profile->first -= end ? 0 : 1;
    profile->count++;
    *from_end(profile, end, 0) = parcel;
}

static void pop(Profile *profile, int end)
{
    profile->first += end ? 0 : 1;
    profile->count--;
}

void profile_archive(Profile *profile, Archive *archive)
{
    uint32_t count = archive_count(archive, profile->count);
    for (uint32_t i = 0; i < count; i++) {
        if (archive->is_reading)
            push(profile, 1, (Parcel){0});
        archive_double(archive, &parcel_at(profile, i)->label);
        archive_double(archive, &parcel_at(profile, i)->value);
    }
}

/* How far the parcel lies outside that end. */
static double overhang(const Parcel *parcel, double shift, int end)
{
    return end ? parcel->label - (1 - shift) : -shift - parcel->label;
}

void profile_fill(Profile *profile, double shift, double place, double value)
{
    push(profile, 1, (Parcel){place - shift, value});
}

static double line_through(const Parcel *a, const Parcel *b, double label)
{
    return a->label == b->label
               ? a->value
               : a->value + (label - a->label) / (b->label - a->label) * (b->value - a->value);
}

static double extrapolate(const Profile *profile, int end, double label)
{
    return line_through(from_end(profile, end, 0), from_end(profile, end, profile->count > 1),
                        label);
}

static uint32_t count_outside(const Profile *profile, double shift, int end)
{
    uint32_t depth = 0;
    while (depth < profile->count && overhang(from_end(profile, end, depth), shift, end) > 0)
        depth++;
    return depth;
}

bool profile_has_left(const Profile *profile, double shift, int end)
{
    return overhang(from_end(profile, !end, 0), shift, end) > 0;
}

double profile_read(const Profile *profile, double shift, int end)
{
    if (profile_has_left(profile, shift, end))
        return extrapolate(profile, !end, end - shift);
    uint32_t depth = count_outside(profile, shift, end);
    const Parcel *inside = from_end(profile, end, depth);
    return depth ? line_through(inside, from_end(profile, end, depth - 1), end - shift)
                 : inside->value;
}

/* Nothing enters while the contents stand still. When they barely move, the line is steep and says
 * little, and the distance from the last parcel is the better bound. The rounding errors of the
 * labels, which the extrapolation amplifies, are no deviation. */
double profile_deviation(const Profile *profile, double shift, int end, double value)
{
    const Parcel *last = from_end(profile, end, 0);
    double moved = -overhang(last, shift, end), change = fabs(value - last->value);
    if (moved <= 0)
        return 0;
    double deviation = fabs(value - extrapolate(profile, end, end - shift));
    if (!profile_has_left(profile, shift, !end))
        deviation = lesser(deviation, change);
    return greater(0, deviation - change * 8 * rounding_error_of(1 + fabs(shift)) / moved);
}

double profile_reach(const Profile *profile, double shift, int end, double tolerance)
{
    Lookahead ahead = lookahead_start(profile_read(profile, shift, end), tolerance, MOST_CHANGES);
    for (uint32_t depth = count_outside(profile, shift, end); depth < profile->count; depth++) {
        const Parcel *parcel = from_end(profile, end, depth);
        if (!lookahead_add(&ahead, -overhang(parcel, shift, end), parcel->value))
            break;
    }
    return ahead.limit;
}

/* Cuts the contents off at that end. */
static void trim(Profile *profile, double shift, int end)
{
    if (overhang(from_end(profile, end, 0), shift, end) <= 0)
        return;
    Parcel edge = {end - shift, profile_read(profile, shift, end)};
    while (profile->count && overhang(from_end(profile, end, 0), shift, end) > 0)
        pop(profile, end);
    push(profile, end, edge);
}

void profile_feed(Profile *profile, double shift, int end, double value)
{
    trim(profile, shift, end);
    Parcel parcel = {end - shift, value};
    bool is_jump = profile->count > 1 && from_end(profile, end, 1)->label == parcel.label;
    if (is_jump) /* two parcels at one place are enough to describe a jump */
        pop(profile, end);
    push(profile, end, parcel);
    trim(profile, shift, !end);
}
