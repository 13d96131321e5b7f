/* linear_model.h: what an mm_linear_model keeps, so that its responses can be computed later. */
#ifndef MINIMO_ANALYSIS_LINEAR_LINEAR_MODEL_H
#define MINIMO_ANALYSIS_LINEAR_LINEAR_MODEL_H

#include "analysis/linear/transfer.h"

/* The path from one input to one output. */
typedef struct {
    StateSpace system;
    TransferFunction transfer;
} LinearChannel;

typedef struct {
    mm_linear_model public;
    Arena *arena; /* a root, which holds this struct too */
    mm_experiment experiment;
    LinearChannel *channels; /* one for each of public.transfers */
} LinearModel;

#endif
