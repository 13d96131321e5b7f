/* api/: the library as its clients see it.
 *
 *   minimo.h    the installed header, which is promised to stay
 *   tools.h     what the command line needs beyond that; neither installed nor promised
 *   watch.h     likewise, to draw a run and to steer it
 *   report.h    likewise, to sum up a run; measure.h has what can be read off a signal
 *   linear.h    likewise, to linearise a model
 *   session.h   likewise, for a prompt
 *   toolkit.h   the parts of base/ that it may use too
 *
 *   call.c      one call into the library: its status, its diagnostics, running out of memory
 *   load.c      from a SOURCE to the classes that it names
 *   model.c     translation: the phases in their order
 *   settings.c  the options of a run, with their defaults
 *   columns.c   which variables a run reports
 *   pattern.c   names with wildcards
 *   run.c       runs
 *   watch.c     the signals of a run, by name and by role
 *   preset.c    parameters, start values and inputs that translation has left open
 *   steer.c     parameters that are set during a run
 *   linear.c    taps on a model, and its derivatives at an operating point
 *   reading.c   the tools that read classes and translate none
 *   session.c   session.h
 *   tools.c     the rest of tools.h */
#ifndef MINIMO_API_TOOLS_H
#define MINIMO_API_TOOLS_H

#include "api/minimo.h"

#include <stdint.h>

/* What translation has made, after each of its phases. */
typedef enum {
    TOOL_STAGE_AST,
    TOOL_STAGE_FLAT,
    TOOL_STAGE_SORTED,
    TOOL_STAGE_CODE,
    TOOL_STAGE_COUNT
} ToolStage;

/* Translates as far as `stage`, and gives that as text. */
mm_status tool_show(const mm_model_options *options, ToolStage stage, mm_text_sink *sink);

/* The classes in a package, a folder or a file, as a table; without a source, those on the path. */
mm_status tool_list(const mm_model_options *options, mm_text_sink *sink);

/* A class's parameters, connectors and variables, as a table. */
mm_status tool_describe(const mm_model_options *options, mm_text_sink *sink);

/* Gives the sink each name that completes the last part of the dotted name `begun`, as a whole
 * dotted name. It starts at the library path, and at the model of the source if there is one.
 * Nothing is reported. */
void tool_complete(const mm_model_options *options, const char *begun, mm_text_sink *sink);

typedef enum {
    TOOL_VIEW_CLASS,
    TOOL_VIEW_COMPONENT,
    TOOL_VIEW_STATECHART
} ToolView;

/* A UML diagram of a class, in Graphviz's DOT language. */
mm_status tool_diagram(const mm_model_options *options, ToolView view, mm_text_sink *sink);

/* A model's skeleton for each PlantUML state diagram in a file. */
mm_status tool_import(const char *path, mm_text_sink *sink, mm_reporter *reporter);

/* Installs the libraries of an archive, a folder or a git repository, with a line for each. */
mm_status tool_install(const char *source, mm_text_sink *sink, mm_reporter *reporter);

/* Parses a file, or every .mo file below a folder, and adds their number to `files`. */
mm_status tool_check_syntax(const char *path, size_t *files, mm_reporter *reporter);

typedef struct {
    size_t equations, unknowns, states, loops, largest_loop, crossings, files;
    const char *engine;
    double seconds[TOOL_STAGE_COUNT];
} ToolModelFacts;

typedef struct {
    const char *solver;
    uint64_t steps, rejected_steps, evaluations, jacobians;
    uint64_t state_events, time_events, structures, rows;
    double seconds;
} ToolRunFacts;

ToolModelFacts tool_model_facts(const mm_model *model);
ToolRunFacts tool_run_facts(const mm_run *run);

/* As mm_model_new, but the top-level inputs among `tabled`, which may be NULL, follow a table that
 * each run must be given. */
mm_status tool_model_new(const mm_model_options *options, const char *const *tabled,
                         mm_model **model);

typedef struct {
    size_t column;    /* its place in `tabled` */
    const char *unit; /* or NULL */
    bool is_whole, is_boolean;
} ToolInput;

/* False beyond the last. */
bool tool_model_input(const mm_model *model, size_t index, ToolInput *input);

/* A row is a time, and then a value for each of those inputs. The run borrows the cells. */
void tool_run_set_table(mm_run *run, const double *cells, size_t rows);

/* Gives the sink the path of each file that translation reads, as far as that gets. Nothing is
 * reported. */
void tool_list_sources(const mm_model_options *options, mm_text_sink *sink);

/* Whether translation read this file, under whatever name. */
bool tool_model_has_read(const mm_model *model, const char *path);

/* Set `wanted` and offer every candidate; `best` stays NULL unless one is a likely slip. */
typedef struct {
    const char *wanted;
    const char *best;
    unsigned distance;
} ToolNearest;

void tool_nearest_offer(ToolNearest *nearest, const char *candidate);

enum {
    TOOL_NUMBER_SIZE = 32
};

/* The shortest text that reads back to the same double, with no terminator. Returns its end. */
char *tool_write_number(char buffer[TOOL_NUMBER_SIZE], double number);

#endif
