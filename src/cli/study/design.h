/* design.h: the cases of a sweep: each row of --cases, with each point of the grid of --vary, with
 * each of --samples. Later ones change faster. */
#ifndef MINIMO_CLI_STUDY_DESIGN_H
#define MINIMO_CLI_STUDY_DESIGN_H

#include "cli/study/factor.h"

typedef struct {
    VariedList varied; /* the columns of the table, and then the factors */
    NumberList table;  /* row by row */
    uint32_t width;    /* of the table */
    VEC(Factor) factors;
    size_t samples;
    uint64_t seed;
    size_t first, end; /* the cases of this shard, from 0 */
} Design;

/* False after a message. */
bool design_read(Design *design, const SweepOptions *options, mm_reporter *reporter);

/* One for each of `varied`. */
Setting *design_case(const Design *design, Arena *arena, size_t index);

#endif
