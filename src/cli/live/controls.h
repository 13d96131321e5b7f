/* controls.h: the keys that change the model: its own, and those that tune its parameters. */
#ifndef MINIMO_CLI_LIVE_CONTROLS_H
#define MINIMO_CLI_LIVE_CONTROLS_H

#include "api/observe.h"
#include "cli/options.h"

typedef struct {
    ToolParameter parameter;
    double step; /* 0 until the parameter is first changed */
} TunedParameter;

typedef struct {
    const char *name;
    bool is_down;
    double release; /* when it counts as released, on the wall clock */
} SteeringKey;

typedef struct {
    mm_run *run;
    VEC(TunedParameter) parameters;
    uint32_t chosen; /* the index of the parameter that + and - change */
    VEC(SteeringKey) buttons;
} Controls;

/* Returns false after a message. */
bool controls_start(Controls *controls, const SimulateOptions *options, const mm_model *model,
                    mm_run *run, mm_reporter *reporter);

/* Each of these may end the run. A value that the run refuses is reported, and changes nothing. */
mm_status controls_press(Controls *controls, const char *key, double now);
mm_status controls_release(Controls *controls, double now);

#endif
