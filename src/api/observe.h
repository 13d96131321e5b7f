/* observe.h: the signals of a run, to draw it and to steer it. They last as long as the run. */
#ifndef MINIMO_API_OBSERVE_H
#define MINIMO_API_OBSERVE_H

#include "api/minimo.h"
#include "api/toolkit.h"
#include "ir/presentation.h"

/* One number that a run computes, whether or not it is a column. */
typedef struct {
    const char *name;
    const char *unit; /* or NULL */
    uint32_t index;
    const char *description; /* or NULL */
} ToolSignal;

typedef VEC(ToolSignal) ToolSignals;

/* Those that the patterns name, as in mm_run_options.columns. The reporter may be NULL. */
mm_status tool_find_signals(mm_run *run, const char *patterns, mm_reporter *reporter,
                            ToolSignals *found);

/* The model's outputs and states, else the run's columns; the first `most` of them. */
mm_status tool_main_signals(mm_run *run, size_t most, ToolSignals *found);

/* The run's columns; and the public parameters, unless the columns were chosen by name. */
mm_status tool_column_signals(mm_run *run, ToolSignals *found);
mm_status tool_parameter_signals(mm_run *run, ToolSignals *found);

/* The Booleans called `active`. */
mm_status tool_state_signals(mm_run *run, ToolSignals *found);

/* In the row that a sink is being shown, or at a pause. NaN while its component is absent. */
double tool_signal_value(const mm_run *run, uint32_t index);

const ModelFigure *tool_model_figure(const mm_model *model);

/* ---- Steering */

typedef struct {
    ToolSignal signal;
    bool is_whole;   /* an Integer, a Boolean or an enumeration */
    double min, max; /* infinite where there is no such limit */
} ToolParameter;

/* Refuses what mm_run_set would refuse for any value, once the run has started. */
mm_status tool_find_parameter(mm_run *run, const char *name, ToolParameter *found);

/* The keys that the model reads; NULL beyond the last. One key may come more than once. */
const char *tool_model_key(const mm_model *model, size_t index);

/* Refuses a model whose keys could not be pressed. */
mm_status tool_check_keys(mm_run *run);

/* Presses or releases a key in a paused run. */
mm_status tool_press_key(mm_run *run, const char *key, bool is_down);

#endif
