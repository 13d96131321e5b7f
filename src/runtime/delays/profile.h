/* profile.h: what a pipe of length 1 holds, for spatialDistribution (specification, 3.7.4.2).
 * `shift` is how far the contents have moved from end 0 towards end 1. */
#ifndef MINIMO_RUNTIME_DELAYS_PROFILE_H
#define MINIMO_RUNTIME_DELAYS_PROFILE_H

#include "runtime/delays/sampling.h"

typedef struct {
    double label; /* its place minus the shift, which stays the same as it moves */
    double value;
} Parcel;

/* A ring of parcels with rising labels, joined by straight lines. Start one with its arena. */
typedef struct {
    Arena *arena;
    Parcel *ring;
    uint32_t capacity, first, count;
} Profile;

void profile_archive(Profile *profile, Archive *archive);

/* Adds to the initial contents, in the order of the places. */
void profile_fill(Profile *profile, double shift, double place, double value);

/* Lets `value` enter at `end`, which is 0 or 1, and drops what has left. */
void profile_feed(Profile *profile, double shift, int end, double value);

/* Once all parcels have left by that end, it continues the line through the last two. */
double profile_read(const Profile *profile, double shift, int end);
bool profile_has_left(const Profile *profile, double shift, int end);

/* How far a value that enters at `end` lies from the line through the two parcels before it. */
double profile_deviation(const Profile *profile, double shift, int end, double value);

/* How far the contents may move towards `end` in one step. */
double profile_reach(const Profile *profile, double shift, int end, double tolerance);

#endif
