/* minimo.h: translate a Modelica model once, and run it as often as you like.
 *
 *     mm_model *model;
 *     mm_run *run;
 *     if (mm_model_new(&MM_MODEL_OPTIONS(.source = "tank.mo"), &model) == MM_OK &&
 *         mm_run_new(model, &MM_RUN_OPTIONS(.rows = &my_sink), &run) == MM_OK) {
 *         mm_run_simulate(run);
 *         mm_run_free(run);
 *     }
 *     mm_model_free(model);
 *
 * A model is constant, so any number of threads may make runs of it. A run belongs to one thread
 * at a time. The library never prints or exits: a call returns a status, and gives its reasons to
 * a reporter.
 *
 * Structs grow only at their end. Those that you fill in begin with their size, and a member that
 * is zero has its default. Strings are UTF-8, and lists of them end with NULL.
 *
 * A callback receives its own struct. To give it data, make that struct the first member of one
 * of yours. What a callback is shown lasts until it returns. */
#ifndef MINIMO_H
#define MINIMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the version of the library, such as "1.2.3". */
const char *mm_version(void);

typedef enum {
    MM_OK,
    MM_WRONG_MODEL,   /* syntax, names, types, structure, a limit passed */
    MM_WRONG_REQUEST, /* an option, or a file that cannot be read */
    MM_RUN_FAILED,    /* an assert, initialisation, the solver */
    MM_UNSUPPORTED,   /* legal Modelica that minimo cannot do yet */
    MM_INTERRUPTED,   /* by mm_run_interrupt, or by a sink */
    MM_OUT_OF_MEMORY
} mm_status;

/* ---- Diagnostics */

typedef enum {
    MM_NOTE,
    MM_WARNING,
    MM_ERROR
} mm_severity;

typedef struct {
    mm_severity severity;
    const char *text;
    const char *hint; /* or NULL */

    const char *path; /* NULL where there is no place; what follows is then zero */
    size_t line;      /* from 1 */
    size_t column;    /* from 1, in characters */

    const char *line_text; /* the bytes of that line as they were saved, with no terminator */
    size_t line_length;
    size_t mark_begin; /* the bytes [mark_begin, mark_end) of it are meant */
    size_t mark_end;
} mm_diagnostic;

typedef struct mm_reporter {
    void (*report)(struct mm_reporter *self, const mm_diagnostic *diagnostic);
} mm_reporter;

typedef struct mm_text_sink {
    void (*take)(struct mm_text_sink *self, const char *text);
} mm_text_sink;

/* ---- Sessions */

/* A session remembers the classes, imports and variables that were entered, as the prompt of
 * `minimo repl` does. It belongs to one thread at a time. */
typedef struct mm_session mm_session;

/* Returns NULL if memory runs out. */
mm_session *mm_session_new(void);

/* Models that were translated with it stay valid. NULL is allowed. */
void mm_session_free(mm_session *session);

typedef struct {
    size_t size;
    const char *label;                /* the name by which messages call the text */
    const char *const *library_paths; /* as in mm_model_options */
    mm_text_sink *prints;             /* the value of each expression, and what functions print */
    mm_reporter *reporter;
} mm_entry_options;

#define MM_ENTRY_OPTIONS(...) ((mm_entry_options){.size = sizeof(mm_entry_options), __VA_ARGS__})

/* Defines the classes in `text`, and evaluates its statements and expressions. A class replaces an
 * earlier one of the same name. */
mm_status mm_session_enter(mm_session *session, const char *text, const mm_entry_options *options);

/* Returns the text of one of its classes, or NULL beyond the last. The text is valid until the
 * session changes. */
const char *mm_session_class(const mm_session *session, size_t index);

/* ---- Models */

typedef struct mm_model mm_model;
typedef struct mm_state mm_state; /* see "Saved states" */

typedef enum {
    MM_ENGINE_AUTO,   /* native where that is possible, else the VM */
    MM_ENGINE_NATIVE, /* machine code, generated in this process */
    MM_ENGINE_VM      /* bytecode; it gives the same bits */
} mm_engine;

typedef struct {
    size_t size;
    const char *source;               /* a file, a package's folder, or a class's full name */
    const char *class_name;           /* within a file or folder; default: the last model */
    const char *const *library_paths; /* folders of libraries, searched before MODELICAPATH */
    const char *const *modifiers;     /* each as in the source: "g = 1.62", "h.start = 2" */
    mm_engine engine;
    mm_reporter *reporter;

    /* Load, compile and run none of the model's C code, and let it write no file. */
    bool no_external;

    /* What runs will be given by mm_run_set: parameters ("g"), start values ("h.start") and
     * top-level inputs ("u"). The name of an array, or of one of its elements, stands for all. */
    const char *const *settable;

    /* The Modelica text itself. `source` is then the name by which messages call it. If a file has
     * that name, the text stands for it, and so may use the classes that are beside it. */
    const char *text;

    /* Scalar top-level inputs ("u", "v[2]") that follow a table, which mm_run_set_inputs gives to
     * each run. A name that is no such input is passed over here, and refused there. */
    const char *const *tabled_inputs;

    /* Its classes are known too, and `source` may name one of them. */
    const mm_session *session;

    /* Refuse what the specification forbids, even where its meaning is clear. */
    bool strict;

    /* The model gets the values that were set for the run of this state, by modifiers or by
     * mm_run_set, except where `modifiers` or `tabled_inputs` name the same thing. */
    const mm_state *resume;
} mm_model_options;

#define MM_MODEL_OPTIONS(...) ((mm_model_options){.size = sizeof(mm_model_options), __VA_ARGS__})

/* Loads and translates a model. Keeps nothing of `options`. On failure, *model is NULL. */
mm_status mm_model_new(const mm_model_options *options, mm_model **model);

/* Free a model's runs first. NULL is allowed. */
void mm_model_free(mm_model *model);

/* Returns the full name of its class. */
const char *mm_model_name(const mm_model *model);

typedef struct {
    const char *path, *text;
} mm_file;

/* Returns one of the source files that the translation has read, as it was then. It lasts as long
 * as the model. Beyond the last, both members are NULL. */
mm_file mm_model_file(const mm_model *model, size_t index);

/* Whether mm_run_set can give this to a run that has not started. It cannot where translation has
 * evaluated a parameter, as for a size: each value of that takes a modifier and a model of its own.
 */
bool mm_model_can_set(const mm_model *model, const char *name);

/* ---- Variables */

/* A handle stands for one scalar of a model, in that model and in all its runs. The handles of a
 * model are the numbers from 0 to before mm_model_variable_count. They follow the order of the
 * declarations, and the derivatives that the model mentions come last. */
typedef uint32_t mm_handle;

#define MM_NO_HANDLE UINT32_MAX

typedef enum {
    MM_REAL,
    MM_INTEGER, /* or an enumeration, whose value is its ordinal */
    MM_BOOLEAN,
    MM_STRING
} mm_type;

typedef enum {
    MM_CONSTANT,
    MM_PARAMETER,
    MM_DISCRETE,
    MM_CONTINUOUS
} mm_variability;

typedef enum {
    MM_LOCAL,
    MM_INPUT, /* this and the next are only for the top level */
    MM_OUTPUT
} mm_causality;

/* It lasts as long as the model. */
typedef struct {
    const char *name;        /* "body.r[2]", "der(h)" */
    const char *unit;        /* or NULL */
    const char *description; /* or NULL */
    mm_type type;
    mm_variability variability;
    mm_causality causality;
    double min, max; /* infinite where the limit is missing or is no plain number */
    bool is_protected;
    bool is_state;  /* when a run starts */
    bool is_tabled; /* it follows a column of the table of mm_run_set_inputs */

    const char *display_unit; /* NULL unless the model asks for another than `unit` */
    uint32_t colour;          /* 0xFFRRGGBB, from `__minimo_color` on it or around it; else 0 */

    bool is_final;               /* no modifier may change it */
    const char *const *literals; /* their full names, for an enumeration that is no constant */
} mm_variable;

/* Finds how x in one unit becomes  factor * x + offset  in another. If a unit is NULL or unknown,
 * or the two measure different things, it returns MM_WRONG_REQUEST, and sets 1 and 0. */
mm_status mm_convert_unit(const char *from, const char *to, double *factor, double *offset);

/* The first call of any of these three indexes the model's variables. If memory runs out for that,
 * they return 0, NULL and MM_OUT_OF_MEMORY. */
size_t mm_model_variable_count(const mm_model *model);

/* Returns NULL for a handle that is not the model's. */
const mm_variable *mm_model_variable(const mm_model *model, mm_handle handle);

/* Returns MM_WRONG_REQUEST, and sets MM_NO_HANDLE, if the model has no scalar of that name. */
mm_status mm_model_find(const mm_model *model, const char *name, mm_handle *handle);

/* ---- Runs */

typedef struct mm_run mm_run;

typedef struct {
    double time;
    size_t count;         /* of the run's columns */
    const double *values; /* a Boolean is 0 or 1, an enumeration its ordinal */
    const bool *absent;   /* the columns whose component is absent now; NULL if there are none */
} mm_row;

typedef struct {
    double time;
    const char *kind;
    const char *name;
    const char *detail;
} mm_event;

/* A sink that returns false ends the run with MM_INTERRUPTED. */
typedef struct mm_row_sink {
    bool (*take)(struct mm_row_sink *self, const mm_row *row);
} mm_row_sink;

typedef struct mm_event_sink {
    bool (*take)(struct mm_event_sink *self, const mm_event *event);
} mm_event_sink;

typedef enum {
    MM_SOLVER_AUTO,
    MM_SOLVER_BDF,
    MM_SOLVER_ADAMS,
    MM_SOLVER_IDA,
    MM_SOLVER_RK4,
    MM_SOLVER_EULER
} mm_solver;

/* What a run does where impacts pile up or a relation chatters. */
typedef enum {
    MM_ZENO_REST, /* it rests or slides on the surface, with a note */
    MM_ZENO_STOP  /* it fails */
} mm_zeno;

/* Interrupts all that has it among its run options: runs, studies, a linearisation. It begins as
 * zero, and stays set until you zero it again, while nothing uses it. */
typedef struct {
    bool is_set;
} mm_interrupter;

/* Sets it. Safe in a signal handler, and from any thread. */
void mm_interrupt(mm_interrupter *interrupter);

/* The first four default to the model's `experiment` annotation, and else to what is noted. */
typedef struct {
    size_t size;
    const double *start_time; /* 0 */
    const double *stop_time;  /* 1 */
    double interval;          /* between rows: the span / 500 */
    double tolerance;         /* relative: 1e-6, or as much tighter as the whole run needs */
    mm_solver solver;
    mm_zeno zeno;
    double step;     /* of rk4 and euler; default: the span / 5000 */
    double max_step; /* of the other solvers; default: no limit */

    /* Names, or lists of them with commas; * and ? are wildcards. Default: the public variables
     * that are no parameters or constants, and the derivatives that the model mentions. */
    const char *const *columns;
    bool no_event_rows; /* leaves out the rows just before and after each event */

    mm_row_sink *rows;
    mm_event_sink *events;
    mm_text_sink *prints; /* what the model itself prints */
    mm_reporter *reporter;

    bool profile; /* collects what mm_run_list_profile gives, which slows the run a little */

    /* The row sink reads nothing but the columns, so other variables need not be computed for each
     * row. mm_run_get and its like may give outdated values within the sink then. */
    bool only_columns;

    mm_interrupter *interrupter; /* it must last as long as the run or the study */

    /* The run goes on from this state, at its time, in place of an initialisation. It has its own
     * parameters, inputs and options. The state must last as long as the run or the study. */
    const mm_state *resume;

    bool will_be_resumed; /* its state can be saved at its end, where terminal() stays false */
    bool steady;          /* before the first row, the states move to where they no longer change */
} mm_run_options;

#define MM_RUN_OPTIONS(...) ((mm_run_options){.size = sizeof(mm_run_options), __VA_ARGS__})

/* Checks the options and chooses the columns, but computes nothing yet. Keeps the sinks and the
 * reporter, and nothing else of `options`. On failure, *run is NULL. */
mm_status mm_run_new(const mm_model *model, const mm_run_options *options, mm_run **run);

/* NULL is allowed. */
void mm_run_free(mm_run *run);

/* Time is not a column. A name lasts as long as the run; beyond the last column it is NULL. */
size_t mm_run_column_count(const mm_run *run);
const char *mm_run_column_name(const mm_run *run, size_t column);

/* The values that the run uses, with the annotation and the defaults taken into account. */
typedef struct {
    double start_time, stop_time, interval, tolerance;
} mm_experiment;

mm_experiment mm_run_experiment(const mm_run *run);

/* Simulates to the stop time, or to terminate(). After a failure, the sinks have had all that came
 * before it. A run simulates once. */
mm_status mm_run_simulate(mm_run *run);

/* Simulates up to `time` and pauses there, unless the run is over before that. The first call
 * starts the run, which initialises the model. mm_run_simulate does the rest. */
mm_status mm_run_advance(mm_run *run, double time);

/* These tell how far a run has come, and whether it has finished, failed or been interrupted. */
double mm_run_time(const mm_run *run);
bool mm_run_is_over(const mm_run *run);

/* Sets one scalar: "g", "k[2]", "h.start", "u".
 * Before the start: anything that the model has as `settable`, with the effect of a modifier.
 * At a pause: a settable input, which keeps the value until the next; or any parameter that
 * translation has not evaluated, as an event of the kind "set". The parameters that are bound to it
 * follow, unless they have been set themselves.
 * What cannot be set is refused with MM_WRONG_REQUEST, after which the run can go on. */
mm_status mm_run_set(mm_run *run, const char *name, double value);

/* Returns the value of a column at a pause, at the end, or within the row sink. It is NaN before
 * the start, and while its component is absent. */
double mm_run_value(const mm_run *run, size_t column);

/* Reads any scalar variable or parameter in the same way, by its name. */
mm_status mm_run_get(const mm_run *run, const char *name, double *value);

/* These are mm_run_get and mm_run_set by handles, for a loop that steps a run. Before the start,
 * the handle of a variable that is neither a parameter nor an input sets its start value. If one
 * value is refused, none is set. Values that are set together make one event. */
mm_status mm_run_get_values(const mm_run *run, const mm_handle *handles, size_t count,
                            double *values);
mm_status mm_run_set_values(mm_run *run, const mm_handle *handles, size_t count,
                            const double *values);

/* Reads a String. The text is valid until the run goes on, and is NULL while its component is
 * absent. */
mm_status mm_run_get_string(const mm_run *run, mm_handle handle, const char **text);

/* Between two rows, a continuous input is a straight line, and a discrete one keeps the earlier
 * value. Outside the table, its first and last rows hold. */
typedef struct {
    size_t size;
    const char *const *names; /* each of the model's tabled inputs once, in any order */
    size_t rows;

    /* Each row is a time, and then a value for each name. Times do not fall, and a time that
     * repeats is a jump. */
    const double *cells;
} mm_input_table;

#define MM_INPUT_TABLE(...) ((mm_input_table){.size = sizeof(mm_input_table), __VA_ARGS__})

/* Gives the model's `tabled_inputs` their table, of which the run keeps a copy. A run of a model
 * that has such inputs cannot start without it. */
mm_status mm_run_set_inputs(mm_run *run, const mm_input_table *table);

/* Makes mm_run_simulate return soon. Safe in a signal handler, and from any thread. */
void mm_run_interrupt(mm_run *run);

/* ---- Snapshots */

/* All that a paused run needs to go on: values, delays, samplers, charts, contacts and dynamic
 * components. It is constant, and may outlive its run and its model. */
typedef struct mm_snapshot mm_snapshot;

/* Of a run that has started and is paused. A model with an external object of its own C code is
 * refused with MM_UNSUPPORTED. On failure, *snapshot is NULL. */
mm_status mm_run_snapshot(mm_run *run, mm_snapshot **snapshot);

/* Puts a run of the same model, whether new, paused or over, in that state. It keeps its own
 * options, and sends the rows that come after the snapshot's time. A snapshot of another model, or
 * of a time outside the run, is refused with MM_WRONG_REQUEST, which leaves the run as it was. */
mm_status mm_run_restore(mm_run *run, const mm_snapshot *snapshot);

/* A snapshot as bytes, which last as long as it does, and one from such bytes. They carry a format
 * version and a checksum. */
const void *mm_snapshot_bytes(const mm_snapshot *snapshot, size_t *size);
mm_status mm_snapshot_from_bytes(const void *bytes, size_t size, mm_reporter *reporter,
                                 mm_snapshot **snapshot);

/* NULL is allowed. */
void mm_snapshot_free(mm_snapshot *snapshot);

/* ---- Saved states */

/* A saved state continues a run in another process, as `--save-state` and `--resume` do. Unlike a
 * snapshot it fits any translation of the model that has the same variables, and later releases
 * read it. It is constant. Give it to both mm_model_options and mm_run_options, as `resume`. */

/* Of a paused run, or of one that has reached its end and `will_be_resumed`. Models are refused as
 * for a snapshot. On failure of any of these three, *state is NULL. */
mm_status mm_run_save_state(mm_run *run, mm_state **state);
mm_status mm_state_read(const char *path, mm_reporter *reporter, mm_state **state);
mm_status mm_state_from_bytes(const void *bytes, size_t size, mm_reporter *reporter,
                              mm_state **state);

/* These are the contents of its file. They last as long as the state. */
const void *mm_state_bytes(const mm_state *state, size_t *size);

double mm_state_time(const mm_state *state);

/* NULL is allowed. */
void mm_state_free(mm_state *state);

/* ---- Statistics */

/* Set `size` in each of these two, and the function below it fills in the rest. */

typedef struct {
    size_t size;
    size_t files;     /* that were parsed */
    size_t equations; /* scalar ones; there are as many unknowns */
    size_t states;
    size_t algebraic_loops;
    size_t largest_loop; /* its number of unknowns */
    size_t zero_crossings;
    const char *engine; /* "native" or "vm" */
    double parse_seconds, flatten_seconds, sort_seconds, compile_seconds;
} mm_model_statistics;

/* The counts are those of the structure that a run starts with. */
void mm_model_get_statistics(const mm_model *model, mm_model_statistics *statistics);

typedef struct {
    size_t size;
    const char *solver; /* the method that has run, or "none" */
    uint64_t steps, rejected_steps;
    uint64_t evaluations; /* of the derivatives */
    uint64_t jacobians;
    uint64_t state_events, time_events;
    uint64_t structures; /* how many different sets of equations it has met */
    uint64_t rows;
    double seconds; /* spent on simulating, the sinks included */
} mm_run_statistics;

/* The counts are those so far. */
void mm_run_get_statistics(const mm_run *run, mm_run_statistics *statistics);

/* What a profile tells of. The times of the last three kinds include all that an entry calls. */
typedef enum {
    MM_PROFILE_STATES,      /* `count` is of the steps that the state's error has limited */
    MM_PROFILE_EVENTS,      /* it is of the events that a relation or a sample() has caused */
    MM_PROFILE_EVALUATIONS, /* of the equations, by purpose; these do not overlap */
    MM_PROFILE_LOOPS,       /* algebraic loops, named by their unknowns */
    MM_PROFILE_FUNCTIONS    /* those that have not been inlined */
} mm_profile_kind;

typedef struct {
    const char *name;
    const char *path; /* NULL for an entry that has no place in the source */
    size_t line;
    uint64_t count;
    double seconds;
} mm_profile_entry;

/* An entry is valid during the call. A sink that returns false is given no further entries. */
typedef struct mm_profile_sink {
    bool (*take)(struct mm_profile_sink *self, const mm_profile_entry *entry);
} mm_profile_sink;

/* Gives the entries of one kind so far, the largest first. The run must have the option `profile`.
 */
mm_status mm_run_list_profile(mm_run *run, mm_profile_kind kind, mm_profile_sink *sink);

/* ---- Results */

/* A whole result in memory, as one array for each column. It has at least one row. It is constant,
 * so any number of threads may read it, and it may outlive its run and its model. */
typedef struct mm_result mm_result;

/* Does what mm_run_simulate does, and also keeps the rows that come during this call. A run that
 * fails still gives the rows that it had; *result is NULL only if there were none. */
mm_status mm_run_result(mm_run *run, mm_result **result);

/* These two are for a run that is stepped. The first makes it keep its rows from now on, and forget
 * those that it has kept before. The second gives a copy of them, and is refused if there are none.
 */
mm_status mm_run_keep_rows(mm_run *run);
mm_status mm_run_kept_rows(const mm_run *run, mm_result **result);

typedef struct {
    const char *name;
    const char *unit, *description; /* or NULL */
    const double *values;           /* one for each row, or a single one for a parameter */
    bool is_parameter;
    const char *display_unit; /* this and the next are as in mm_variable */
    uint32_t colour;
} mm_column;

typedef struct {
    size_t size;
    const char *label; /* the name by which messages call it */
    size_t rows;
    const double *times; /* they do not fall */
    const mm_column *columns;
    size_t column_count;
    mm_reporter *reporter;
} mm_result_options;

#define MM_RESULT_OPTIONS(...) ((mm_result_options){.size = sizeof(mm_result_options), __VA_ARGS__})

/* Makes a result of a copy of your own arrays. On failure, *result is NULL. */
mm_status mm_result_new(const mm_result_options *options, mm_result **result);

/* Reads a result of minimo's or of another tool: a MAT file if the path ends in .mat, and else a
 * CSV file. On failure, *result is NULL. */
mm_status mm_result_read(const char *path, mm_reporter *reporter, mm_result **result);

/* NULL is allowed. */
void mm_result_free(mm_result *result);

/* Returns the name of its model, or the path of its file. */
const char *mm_result_label(const mm_result *result);

/* Time is not a column. */
size_t mm_result_row_count(const mm_result *result);
size_t mm_result_column_count(const mm_result *result);

/* Each array has one number for each row, with nothing between them, and lasts as long as the
 * result. A time repeats at an event, and a value is NaN while its component is absent. Beyond the
 * last column there is NULL. */
const double *mm_result_times(const mm_result *result);
const double *mm_result_values(const mm_result *result, size_t column);

/* Each string lasts as long as the result. It is NULL beyond the last column, and where a column
 * has no unit or no description. */
const char *mm_result_name(const mm_result *result, size_t column);
const char *mm_result_unit(const mm_result *result, size_t column);
const char *mm_result_description(const mm_result *result, size_t column);

/* These are as in mm_variable. A MAT file keeps the first, and no file keeps the second. */
const char *mm_result_display_unit(const mm_result *result, size_t column);
uint32_t mm_result_colour(const mm_result *result, size_t column);

/* Searches the columns for exactly that name. If there is none, it returns MM_WRONG_REQUEST, and
 * *column is beyond the last. */
mm_status mm_result_find(const mm_result *result, const char *name, size_t *column);

/* Finds the columns that some patterns name, as in mm_run_options.columns, and gives each of them
 * once. `columns` must have room for all of the result's. */
mm_status mm_result_select(const mm_result *result, const char *patterns, mm_reporter *reporter,
                           size_t *columns, size_t *count);

/* The values that are the same in all rows: the public parameters of a run that was given no
 * `columns`, or the parameters of a MAT file. Beyond the last, these give NULL and NaN. */
size_t mm_result_parameter_count(const mm_result *result);
const char *mm_result_parameter_name(const mm_result *result, size_t parameter);
double mm_result_parameter_value(const mm_result *result, size_t parameter);
const char *mm_result_parameter_unit(const mm_result *result, size_t parameter);
const char *mm_result_parameter_description(const mm_result *result, size_t parameter);

/* Writes a .csv or a .mat file, as `minimo simulate -o` does. It replaces a file that exists. Only
 * a MAT file keeps the parameters, the units and the descriptions. */
mm_status mm_result_write(const mm_result *result, const char *path, mm_reporter *reporter);

/* Evaluates an expression over the columns and parameters, such as "max(abs(h - 5))", as `minimo
 * sweep --report` does. *value is NaN on failure, and also where the report has no value, as for a
 * rise time that is never reached. */
mm_status mm_result_report(const mm_result *result, const char *report, mm_reporter *reporter,
                           double *value);

/* The first time at which a column differs, and what each of the two results has there. */
typedef struct {
    const char *name;
    double time;
    double first_value, second_value;
} mm_difference;

typedef struct mm_difference_sink {
    void (*take)(struct mm_difference_sink *self, const mm_difference *difference);
} mm_difference_sink;

typedef struct {
    size_t size;
    const double *tolerance;         /* relative to a signal's largest value; default: 1e-6 */
    const char *const *columns;      /* as in mm_run_options; default: all */
    mm_difference_sink *differences; /* gets each column that differs, the earliest first */
    mm_reporter *reporter;
    double absolute_tolerance; /* a difference that is always allowed */
    bool shared_only;          /* the first result may lack columns of the second */
} mm_compare_options;

#define MM_COMPARE_OPTIONS(...) \
    ((mm_compare_options){.size = sizeof(mm_compare_options), __VA_ARGS__})

/* Set `size`, and mm_result_compare fills in the rest. */
typedef struct {
    size_t size;
    bool agree;        /* no column differs or is missing, and the spans are the same */
    bool spans_differ; /* the two do not begin and end at the same times */
    size_t compared_columns, differing_columns;
    size_t missing_columns; /* those of the second result, the reference, that the first lacks */
} mm_comparison;

/* Compares two results, as `minimo compare` does; their rows may be at different times. MM_OK only
 * means that they could be compared. `options` may be NULL. */
mm_status mm_result_compare(const mm_result *first, const mm_result *second,
                            const mm_compare_options *options, mm_comparison *comparison);

/* Without `signals` and `pairs`, the first few columns are drawn over time. */
typedef struct {
    size_t size;
    const char *path;           /* it ends in .png, .svg or .pdf */
    const char *const *signals; /* to draw over time: patterns, or expressions as in "h * v" */
    const char *const *pairs;   /* each reads "x:y", and draws y over x */
    const char *title;
    mm_reporter *reporter;
    mm_text_sink *svg;                    /* without a path, this is given the figure as SVG */
    const double *start_time, *stop_time; /* of what is drawn; default: the whole result */
} mm_plot_options;

#define MM_PLOT_OPTIONS(...) ((mm_plot_options){.size = sizeof(mm_plot_options), __VA_ARGS__})

/* Draws a figure, as `minimo plot` does. This needs cairo, which it loads. */
mm_status mm_result_plot(const mm_result *result, const mm_plot_options *options);

/* ---- Schematics */

/* The picture that a class's graphical annotations describe. It does not need a translated model,
 * and belongs to one thread at a time. */
typedef struct mm_schematic mm_schematic;

/* Draws the diagram of the class, or that of a component such as "pipe.wall[2]" unless that is
 * NULL. What has no diagram is shown by its icon. Components without a placement are laid out by
 * Graphviz. Keeps nothing of `options`. On failure, *schematic is NULL. */
mm_status mm_schematic_new(const mm_model_options *options, const char *component,
                           mm_schematic **schematic);

/* NULL is allowed. */
void mm_schematic_free(mm_schematic *schematic);

/* Whether it is only an icon without connectors, as for a model that is nothing but equations. */
bool mm_schematic_is_empty(const mm_schematic *schematic);

/* Returns one <svg> element. This and the lists below last as long as the schematic. */
const char *mm_schematic_svg(const mm_schematic *schematic);

/* Writes a .svg, a .png or a .pdf file. The last two need cairo. */
mm_status mm_schematic_write(const mm_schematic *schematic, const char *path,
                             mm_reporter *reporter);

/* Lists the components in it that have a diagram of their own. */
const char *const *mm_schematic_components(const mm_schematic *schematic);

/* These give the number of primitives that change during a run, and the variables and parameters
 * that they read. */
size_t mm_schematic_dynamic_count(const mm_schematic *schematic);
const char *const *mm_schematic_signals(const mm_schematic *schematic);

/* A frame has the contents of the SVG's groups <g data-dynamic="0"> and so on, and is valid until
 * the next frame. It shows one time of a result, or a run that is paused or within its row sink. A
 * primitive is hidden while a component that it reads is absent. It stays as it is in the SVG if a
 * variable that it reads is missing. */
mm_status mm_schematic_frame_at(mm_schematic *schematic, const mm_result *result, double time,
                                const char *const **fragments);
mm_status mm_schematic_frame_now(mm_schematic *schematic, const mm_run *run,
                                 const char *const **fragments);

/* ---- Linearisation */

/* From here on, a result is a struct that the library makes and you only read. A list in it is a
 * pointer `items` with a `count`. The structs that are items of arrays never grow. */

typedef struct {
    size_t size;
    const mm_model_options *model;
    const mm_run_options *run;         /* how the point is reached, and the times of a response */
    const mm_input_table *input_table; /* for the model's `tabled_inputs` */
    mm_reporter *reporter;             /* takes the place of those in `model` and `run` */

    /* These are patterns, as for mm_run_options.columns. An input is a signal that is added to its
     * variable, which may be any continuous Real. The defaults are the top-level inputs and
     * outputs, or the loop if one is opened. */
    const char *const *inputs, *const *outputs;

    const char *loop;   /* a variable at which a feedback loop is opened, for its margins */
    const double *at;   /* the time of the operating point; default: the start time */
    bool steady;        /* moves the states from there to where their derivatives are zero */
    bool matrices_only; /* leaves out all that needs LAPACK: roots, transfer functions, margins */
} mm_linear_options;

#define MM_LINEAR_OPTIONS(...) ((mm_linear_options){.size = sizeof(mm_linear_options), __VA_ARGS__})

typedef struct {
    const char *name;
    double value; /* at the operating point */
} mm_quantity;

typedef struct {
    const mm_quantity *items;
    size_t count;
} mm_quantities;

typedef struct {
    const double *cells; /* row by row */
    size_t rows, columns;
} mm_matrix;

typedef struct {
    double re, im;
    double frequency; /* its magnitude, in rad/s */
    double damping;   /* the damping ratio; NaN for the root 0 */
} mm_root;

/* They come in the order of rising magnitude, and of a conjugate pair the upper one is first. */
typedef struct {
    const mm_root *items;
    size_t count;
} mm_roots;

/* The function is  gain (s - zero)... / (s - pole)...,  which equals numerator / denominator. */
typedef struct {
    const char *from, *to;
    double gain;
    mm_roots zeros, poles;

    /* Each has one coefficient more than it has roots, from the highest power of s down. */
    const double *numerator, *denominator;
} mm_transfer;

typedef struct {
    const mm_transfer *items;
    size_t count;
} mm_transfers;

typedef struct {
    double frequency; /* of the crossover, in rad/s */
    double value;
} mm_margin;

typedef struct {
    const mm_margin *items;
    size_t count;
} mm_margins;

typedef struct {
    const char *name;         /* of the variable at which it was opened */
    bool passes_signal;       /* false if nothing comes back, so that there are no margins */
    mm_margins gain_margins;  /* in dB; a negative one says how far the gain may fall */
    mm_margins phase_margins; /* in degrees, from -180 to 180 */
    bool is_stable;           /* when it is closed */
} mm_loop;

/* This is  dx/dt = A x + B u,  y = C x + D u,  for small departures from the operating point. */
typedef struct {
    const char *name; /* of the model */
    double time;      /* of the operating point */
    mm_quantities states, inputs, outputs;
    mm_matrix a, b, c, d;
    mm_roots eigenvalues;
    mm_transfers transfers; /* from the first input to each output, then from the second, ... */
    const mm_loop *loop;    /* or NULL */

    /* It is 0 in continuous time. For a sampled system it is the period T of the model
     * x[k + 1] = A x[k] + B u[k]. Roots and transfer functions are then in z, and the frequency and
     * the damping of a root are those of log(z) / T. */
    double period;

    /* It is 0 for a model without delay(). Otherwise each delay enters the matrices, the roots and
     * the responses in time as a Pade approximant of this order. The Bode response and the margins
     * have it exactly. */
    size_t pade_order;
} mm_linear_model;

/* Translates a model and linearises it. Keeps nothing of `options`. On failure, *model is NULL. */
mm_status mm_linearize(const mm_linear_options *options, mm_linear_model **model);

/* NULL is allowed. */
void mm_linear_model_free(mm_linear_model *model);

typedef enum {
    MM_RESPONSE_IMPULSE,
    MM_RESPONSE_STEP,
    MM_RESPONSE_BODE,
    MM_RESPONSE_NYQUIST
} mm_response_kind;

typedef struct {
    const char *name; /* the output's, or "OUTPUT/INPUT" where there are several inputs */

    /* A response in time has the output, and NULL. MM_RESPONSE_BODE has the gain in dB and the
     * phase in degrees, and MM_RESPONSE_NYQUIST has the real and the imaginary part. */
    const double *values, *phases;
} mm_curve;

typedef struct {
    const mm_curve *items;
    size_t count;
} mm_curves;

typedef struct {
    mm_response_kind kind;
    const double *abscissae; /* times from 0, or frequencies in rad/s */
    size_t count;            /* of those, and of the values of each curve */
    mm_curves curves;        /* one for each transfer function */
} mm_response;

/* The response may outlive the linear model. On failure, *response is NULL. */
mm_status mm_linear_response(const mm_linear_model *model, mm_response_kind kind,
                             mm_reporter *reporter, mm_response **response);

/* NULL is allowed. */
void mm_response_free(mm_response *response);

/* ---- Sweeps, fits and optimisation */

/* A study runs one model many times, on several threads. A factor is something that it varies, and
 * a case is one run, with a value for each factor. No result depends on the number of threads.
 *
 * The cases of a sweep are each row of the columns, with each point of the grid that the lists and
 * ranges span, with each sample of the distributions. The samples change fastest, and then the last
 * list or range. The factors of a fit or an optimisation are all unknowns instead. */
typedef enum {
    MM_FACTOR_LIST,    /* `count` values, in `numbers` and `texts` */
    MM_FACTOR_RANGE,   /* `count` values, which begin at `first` and are `step` apart */
    MM_FACTOR_COLUMN,  /* a list that advances together with the other columns */
    MM_FACTOR_UNIFORM, /* drawn between `low` and `high` */
    MM_FACTOR_NORMAL,  /* drawn with `mean` and the standard `deviation` */
    MM_FACTOR_UNKNOWN  /* sought between `low` and `high` */
} mm_factor_kind;

typedef struct {
    const char *name; /* as for mm_run_set, or anything else that a modifier can set */
    mm_factor_kind kind;
    size_t count;
    const double *numbers;

    /* This is NULL, or holds for each value either NULL or its Modelica source, such as "true" or
     * "sin(time)". Where that is no plain value, its number must be NaN. */
    const char *const *texts;

    double first, step;
    double low, high;
    double mean, deviation;
} mm_factor;

typedef struct {
    size_t size;
    const mm_model_options *model; /* its `settable` is not used */

    /* Its `columns` are recorded besides the signals that the reports read, and default to none.
     * Its tolerance defaults to 1e-8 for unknowns. `rows` and `events` are not used, and `prints`
     * is called on any of the threads. */
    const mm_run_options *run;

    const mm_input_table *input_table; /* for the model's `tabled_inputs` */
    mm_reporter *reporter;             /* takes the place of those in `model` and `run` */

    const mm_factor *factors;
    size_t factor_count;
    size_t samples; /* of the distributions; default: 1 */
    uint64_t seed;  /* a draw depends only on this, the factor's name and the sample's number */

    /* Expressions that each sum up a run in one number, such as "max(abs(h - 5))". The default for
     * a sweep is the final values of the model's outputs and states, up to 8. */
    const char *const *reports;

    const char *objective; /* a further, last report, which mm_study_optimize minimises */
    bool maximize;         /* makes it maximise that instead */
    size_t threads;        /* default: one for each core */
    bool sparse_traces;    /* those of the cases may lack rows that no report needs, to save time */
} mm_study_options;

#define MM_STUDY_OPTIONS(...) ((mm_study_options){.size = sizeof(mm_study_options), __VA_ARGS__})

typedef struct {
    const char *const *items;
    size_t count;
} mm_names;

/* A study belongs to one thread at a time, and can be run any number of times. */
typedef struct {
    const mm_model *model;    /* as it is translated for the first case */
    mm_experiment experiment; /* of that case */
    size_t case_count;        /* 0 if the factors are unknowns */
    mm_names factors, reports;
    mm_names signals; /* that each case records */
} mm_study;

/* Checks the options, and translates the model. It keeps the reporter, `prints` and the session,
 * and copies everything else. On failure, *study is NULL. */
mm_status mm_study_new(const mm_study_options *options, mm_study **study);

/* NULL is allowed. */
void mm_study_free(mm_study *study);

/* Makes the sweep, fit or optimisation in progress, or else the next, return MM_INTERRUPTED soon.
 * Safe in a signal handler, and from any thread. */
void mm_study_interrupt(mm_study *study);

/* The values of one scalar variable at some times. */
typedef struct {
    const char *name;
    const double *times, *values;
    size_t count;
} mm_trace;

typedef struct {
    const mm_trace *items;
    size_t count;
} mm_traces;

typedef struct {
    size_t index;             /* within a sweep, from 0 */
    const double *values;     /* one for each factor */
    const char *const *texts; /* one for each factor: the value's source if it has one, else NULL */
    const double *reports;    /* one for each report; NaN where it has no value */
    const char *failure;      /* why the run or a report has failed; or NULL */
    const char *warning;      /* the run's first; or NULL */
    mm_traces traces;         /* the study's signals, and in a fit the measured ones too */
} mm_case;

/* It receives the cases in their order. It is called on any of the threads, but never on two at
 * once. If it returns false, the sweep ends with MM_INTERRUPTED. */
typedef struct mm_case_sink {
    bool (*take)(struct mm_case_sink *self, const mm_case *result);
} mm_case_sink;

/* Runs the cases from `first` to before `end`, so that machines can share a sweep. A case that
 * fails says so itself, and the sweep goes on. Memory does not grow with the number of cases. */
mm_status mm_study_sweep(mm_study *study, size_t first, size_t end, mm_case_sink *sink);

/* Sums up the values of a report over the cases of a Monte Carlo sweep. Set `size`, and
 * mm_summarize fills in the rest, with NaN where there are too few values. */
typedef struct {
    size_t size;
    size_t count; /* of the values that are not NaN; the others are left out */
    double mean;
    double deviation; /* the standard deviation of a sample, with count - 1 */
} mm_summary;

/* Sorts the values, with any NaN last. Then mm_quantile can read the first `summary->count`. */
void mm_summarize(double *values, size_t count, mm_summary *summary);

/* Interpolates between sorted values, so that 0 gives the least and 1 the greatest. */
double mm_quantile(const double *sorted, size_t count, double probability);

/* It may outlive its study. */
typedef struct {
    const mm_case *best; /* its values are the unknowns that were found */
    double cost;         /* there: the sum of the squared weighted differences, or the objective */
    bool has_converged;

    /* A fit has one for each unknown. They are NaN if the data do not determine the unknowns. */
    const double *standard_errors;

    /* An optimisation has the run with the model's own values. */
    const mm_case *original;

    /* A fit has the best run of each experiment, `measurements` first. The first one is `best`. */
    const mm_case *runs;
    size_t run_count;
} mm_optimum;

/* The measurements of one experiment, which is simulated by a run of its own. */
typedef struct {
    mm_traces measurements;
    const mm_input_table *input_table; /* NULL stands for that of the study */
} mm_data_set;

typedef struct {
    size_t size;
    const mm_trace *measurements; /* their times may be irregular, and in any order */
    size_t measurement_count;

    /* Several experiments, beside those measurements or in their place. */
    const mm_data_set *data_sets;
    size_t data_set_count;

    /* Each difference is multiplied by the weight of its signal. If several signals are measured, a
     * weight defaults to 1 / the standard deviation of the signal's measurements, and else to 1. */
    mm_quantities weights;
} mm_fit_options;

#define MM_FIT_OPTIONS(...) ((mm_fit_options){.size = sizeof(mm_fit_options), __VA_ARGS__})

/* Finds the unknowns by least squares. Unless the study has a stop time, the runs end with the last
 * measurement. It needs cminpack. On failure, *optimum is NULL. */
mm_status mm_study_fit(mm_study *study, const mm_fit_options *options, mm_optimum **optimum);

/* Finds the unknowns at which the objective is best. It needs NLopt. On failure, *optimum is NULL.
 */
mm_status mm_study_optimize(mm_study *study, mm_optimum **optimum);

/* NULL is allowed. */
void mm_optimum_free(mm_optimum *optimum);

/* ---- Export */

typedef struct {
    size_t size;
    const mm_model_options *model; /* its `settable` and `tabled_inputs` are not used */

    /* Gives the FMU's default experiment, and the solver of its co-simulation. It may be NULL. */
    const mm_run_options *run;

    mm_reporter *reporter; /* takes the place of those in `model` and `run` */
    const char *path; /* it ends in .fmu; default: the last part of the model's name, and .fmu */
    int fmi_version;  /* 2 or 3; default: 3 */
} mm_export_options;

#define MM_EXPORT_OPTIONS(...) ((mm_export_options){.size = sizeof(mm_export_options), __VA_ARGS__})

/* Writes a model as an FMU, as `minimo export` does. It initialises the model once, to learn which
 * files that reads. It replaces a file that exists, and needs libarchive, which it loads. */
mm_status mm_export(const mm_export_options *options);

#ifdef __cplusplus
}
#endif

#endif
