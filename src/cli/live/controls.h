/* controls.h: the keys that change the model: its own, and those that tune its parameters. */
#ifndef MINIMO_CLI_LIVE_CONTROLS_H
#define MINIMO_CLI_LIVE_CONTROLS_H

#include "api/observe.h"
#include "cli/options.h"

typedef struct {
    ToolParameter parameter;
    double step; /* 0 until its first change */
} Knob;

typedef struct {
    const char *name;
    bool is_down;
    double release; /* by the wall clock */
} Button;

typedef struct {
    mm_run *run;
    VEC(Knob) knobs;
    uint32_t chosen; /* of the knobs */
    VEC(Button) buttons;
} Controls;

/* False after a message. */
bool controls_start(Controls *controls, const SimulateOptions *options, const mm_model *model,
                    mm_run *run, mm_reporter *reporter);

/* Each may end the run. A value that the run refuses is reported, and changes nothing. */
mm_status controls_press(Controls *controls, const char *key, double now);
mm_status controls_release(Controls *controls, double now);

#endif
