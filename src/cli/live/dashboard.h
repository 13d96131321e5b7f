/* dashboard.h: one frame of the live view: the time, the values and the active states above the
 * figure, and the parameters and the keys below it. */
#ifndef MINIMO_CLI_LIVE_DASHBOARD_H
#define MINIMO_CLI_LIVE_DASHBOARD_H

#include "cli/live/controls.h"
#include "cli/plot/grid.h"
#include "plot/recording.h"

typedef struct {
    const char *title;
    Recording *recording;
    Controls controls;
    mm_experiment span;
    double speed;
    bool is_paused;
    bool is_behind; /* the model is too slow for that speed */
} Dashboard;

void dashboard_draw(Grid *grid, const Dashboard *dashboard);

#endif
