/* sampling.h: when a recorded signal needs its next sample, and how far a step may read ahead in
 * it. Neither depends on the length of the run or on its rows. */
#ifndef MINIMO_RUNTIME_DELAYS_SAMPLING_H
#define MINIMO_RUNTIME_DELAYS_SAMPLING_H

#include "runtime/equations/archive.h"

/* Start one as zeros. */
typedef struct {
    double last, next;  /* the times of the latest sample and of the one that is planned */
    double value;       /* of the latest sample */
    double spacing;     /* between that and the one before */
    double magnitude;   /* the largest that the signal has had */
    double noise;       /* an error that is no reason to sample more closely */
    double jump_time;   /* of the latest jump that made no event */
    double close_jumps; /* how many such jumps have closely followed each other */
} Sampling;

/* A point of the signal, compared with the extrapolation of the samples. */
typedef struct {
    double time, value;
    double error;      /* as a multiple of what is allowed */
    uint32_t order;    /* the error grows with this power of the spacing */
    double resolution; /* times that are closer than this cannot be told apart */
} SamplePoint;

void sampling_archive(Sampling *sampling, Archive *archive);

/* The error of extrapolation that is allowed at a point with this value. */
double sampling_tolerance(const Sampling *sampling, const Equations *eq, double value);

/* The error of a point that lies so far from the extrapolation. */
double sampling_error(const Sampling *sampling, const Equations *eq, SamplePoint point,
                      double deviation);

/* Tells whether the point is too far ahead of the equations' time. A nearer one is then planned. */
bool sampling_rejects(Sampling *sampling, const Equations *eq, SamplePoint point);

/* Whether an accepted point is worth keeping as a sample. The last argument says whether the reader
 * is ahead of the latest sample. */
bool sampling_is_due(const Sampling *sampling, double time, bool is_extrapolated);

/* These plan the next sample: after one has been kept, after an event, and after a point whose
 * error no spacing could bring down. */
void sampling_advance(Sampling *sampling, SamplePoint point);
void sampling_restart(Sampling *sampling, double time, double value, double resolution);
void sampling_pass_jump(Sampling *sampling, const Equations *eq, SamplePoint point);

/* Follows the samples that lie ahead of a reader. Begin with lookahead_start. */
typedef struct {
    double limit; /* the distance up to which a step may read; infinite if nothing is in the way */
    double tolerance;
    double extreme;  /* the value at the latest significant change */
    double from, to; /* the distances between which the signal stays near that */
    int direction;   /* the sign of that change, or 0 before the first */
    uint32_t changes_left, samples_left;
} Lookahead;

Lookahead lookahead_start(double value, double tolerance, uint32_t most_changes);

/* Takes the next sample. Is false once the limit is known. */
bool lookahead_add(Lookahead *ahead, double distance, double value);

#endif
