/* api/: the library as its clients see it. minimo.h is installed, and promised to stay. The other
 * headers are for the command line alone:
 *
 *   tools.h     translating in stages, reading classes, and facts about a model or a run
 *   observe.h   the signals of a run, to draw it and to steer it
 *   result_layout.h  the columns of a run, as a result that has no rows yet
 *   linear.h    a model's derivatives at an operating point
 *   session.h   a prompt; session_result.c has the run that it remembers
 *   toolkit.h   the parts of base/ that it may use too
 *
 *   call.c      one call into the library: its status, its diagnostics, running out of memory
 *   load.c      from a SOURCE to the classes that it names
 *   model.c     translation: the phases in their order
 *   show.c      what a phase has made, as text
 *   reading.c   the tools that read classes and translate none
 *   errands.c   the tools that take a path and no model
 *   facts.c     sizes, counts and times
 *   run.c       runs, with the defaults of settings.c and the variables of columns.c
 *   preset.c    parameters, start values and inputs that translation has left open
 *   steer.c     parameters that are set during a run */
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
mm_status tool_show(const mm_model_options *source, ToolStage stage, mm_text_sink *sink);

/* The classes in a package, a folder or a file, as a table; without a source, those on the path. */
mm_status tool_list(const mm_model_options *source, mm_text_sink *sink);

/* A class's parameters, connectors and variables, as a table. */
mm_status tool_describe(const mm_model_options *source, mm_text_sink *sink);

/* Gives the sink each name that completes the last part of the dotted name `begun`, as a whole
 * dotted name. It starts at the library path, and at the model of the source if there is one.
 * Nothing is reported. */
void tool_complete(const mm_model_options *source, const char *begun, mm_text_sink *sink);

typedef enum {
    TOOL_VIEW_CLASS,
    TOOL_VIEW_COMPONENT,
    TOOL_VIEW_STATECHART
} ToolView;

/* A UML diagram of a class, in Graphviz's DOT language. */
mm_status tool_diagram(const mm_model_options *source, ToolView view, mm_text_sink *sink);

/* A model's skeleton for each PlantUML state diagram in a file. */
mm_status tool_import(const char *path, mm_text_sink *sink, mm_reporter *reporter);

/* Installs the libraries of an archive, a folder or a git repository, with a line for each. */
mm_status tool_install(const char *source, mm_text_sink *sink, mm_reporter *reporter);

/* Parses a file, or every .mo file below a folder, and adds their number to `files`. */
mm_status tool_check_syntax(const char *path, size_t *files, mm_reporter *reporter);

/* Gives the sink the path of each file that translation reads, as far as that gets. Nothing is
 * reported. */
void tool_list_sources(const mm_model_options *source, mm_text_sink *sink);

/* Whether a string in the model leads to this file, as the name of a table's file does. */
bool tool_model_names_file(const mm_model *model, const char *path);

#endif
