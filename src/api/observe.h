/* observe.h: the signals of a run, for figures and for the live view. A list of signals lasts as
 * long as its run. */
#ifndef MINIMO_API_OBSERVE_H
#define MINIMO_API_OBSERVE_H

#include "api/minimo.h"
#include "api/toolkit.h"
#include "ir/presentation.h"

/* A signal is one number that a run computes, whether or not it is a column. */
typedef struct {
    const char *name;
    const char *unit;         /* or NULL */
    uint32_t index;           /* its slot, for tool_signal_value */
    const char *description;  /* or NULL */
    const char *display_unit; /* or NULL */
    uint32_t colour;          /* as in mm_variable */
} ToolSignal;

typedef VEC(ToolSignal) ToolSignals;

/* Finds those that the patterns name, as in mm_run_options.columns. The reporter may be NULL. */
mm_status tool_find_signals(mm_run *run, const char *patterns, mm_reporter *reporter,
                            ToolSignals *found);

/* Finds up to `most` of the model's outputs and states. If it has none, it takes the run's columns.
 */
mm_status tool_main_signals(mm_run *run, size_t most, ToolSignals *found);

/* Finds the run's columns. */
mm_status tool_column_signals(mm_run *run, ToolSignals *found);

/* Finds the public parameters. */
mm_status tool_parameter_signals(mm_run *run, ToolSignals *found);

/* Finds the Booleans that say whether the states of charts are active. */
mm_status tool_state_signals(mm_run *run, ToolSignals *found);

/* Returns the value in the row that a sink is being shown, or at a pause. It is NaN while the
 * signal's component is absent. */
double tool_signal_value(const mm_run *run, uint32_t index);

/* ---- The solution between the rows */

/* It is shown one stretch of continuous time after another. A narrow feature within one lies at one
 * of the rising `probe_times`, if the model is from tool_model_new_for_segments. */
typedef struct ToolSegmentSink {
    void (*take)(struct ToolSegmentSink *self, double begin, double end, bool follows_event,
                 const double *probe_times, uint32_t probe_count);
} ToolSegmentSink;

/* Works as mm_model_new does, but each row of the model's runs takes a little longer. */
mm_status tool_model_new_for_segments(const mm_model_options *options, mm_model **model);

/* Lets the run leave out the rows on its grid, where that changes nothing else. */
void tool_skip_grid_rows(mm_run *run);

/* Is called before the run starts. */
void tool_follow_segments(mm_run *run, ToolSegmentSink *sink);

/* Only within that sink: gives the first `count` columns at a time in the segment. They are NaN
 * where they have no value. */
void tool_sample_segment(mm_run *run, double time, size_t count, double *values);

/* ---- Figures */

const ModelFigure *tool_model_figure(const mm_model *model);

/* ---- The controls of the live view */

typedef struct {
    ToolSignal signal;
    bool is_whole;   /* an Integer, a Boolean or an enumeration */
    double min, max; /* infinite where there is no such limit */
} ToolParameter;

/* Describes a parameter that can change during the run. It refuses a name that mm_run_set would
 * refuse with any value, once the run has started. */
mm_status tool_find_parameter(mm_run *run, const char *name, ToolParameter *found);

/* Returns one of the keys that the model reads, or NULL beyond the last. A key may come twice. */
const char *tool_model_key(const mm_model *model, size_t index);

/* Refuses a model in which a key is bound to a parameter that cannot change during a run. */
mm_status tool_check_keys(mm_run *run);

/* Presses or releases a key in a paused run. */
mm_status tool_press_key(mm_run *run, const char *key, bool is_down);

#endif
