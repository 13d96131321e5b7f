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
};

/* Carries out one event, with its rows, and prepares the solver to go on. It may end the run. */
void run_event(Run *run, EventOrigin origin);

#endif
