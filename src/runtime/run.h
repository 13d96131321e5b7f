/* run.h: the parts of a run, for the files at the top of runtime/. */
#ifndef MINIMO_RUNTIME_RUN_H
#define MINIMO_RUNTIME_RUN_H

#include "runtime/contact/contact.h"
#include "runtime/recorder/recorder.h"
#include "runtime/runtime.h"
#include "runtime/solver/event_location.h"

struct Run {
    Arena *arena;
    ModelInstance *model;
    Equations *eq; /* the model's */
    ZenoDetector *zeno;
    Contacts *contacts;
    Solver *solver;
    EventLocator *locator;
    Recorder *recorder;

    /* These are for Sink.segment. */
    double segment_begin;
    bool segment_follows_event;
    double *kept_values; /* by slot, while run_sample overwrites the values */
    uint32_t kept_count;
};

/* Carries out one event, with its rows, and prepares the solver to go on. It may end the run. */
void run_event(Run *run, EventOrigin origin);

/* Gives the sink the solution up to `end`, which lies in the latest step. It changes no value. */
void run_send_segment(Run *run, double end);

#endif
