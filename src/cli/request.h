/* request.h: what the command line asks for, and the tables that say what it may ask. */
#ifndef MINIMO_CLI_REQUEST_H
#define MINIMO_CLI_REQUEST_H

#include "cli/cli.h"

typedef struct Command Command;

typedef struct {
    const char **items; /* ends with NULL; is NULL while empty */
    size_t count;
} Words;

typedef struct {
    bool given;
    double value;
} Number;

typedef enum {
    RESPONSE_NONE = -1,
    RESPONSE_IMPULSE,
    RESPONSE_STEP,
    RESPONSE_BODE
} ResponseKind;

/* Sees the rows of a simulation beside those who write and draw them. Embed it as the first member
 * of a struct. */
typedef struct Onlooker {
    bool (*take)(struct Onlooker *self, const mm_run *run, const mm_row *row); /* false ends it */
    bool keeps_rows;    /* so they need not go to standard output */
    bool wants_silence; /* neither a summary nor a figure */
} Onlooker;

typedef struct {
    Arena *arena;           /* for what lasts as long as the command */
    const Command *command; /* NULL only beside `help` or `version` */
    ToolSession *session;   /* at a prompt; else NULL */
    Onlooker *onlooker;     /* or NULL */
    Words operands;
    Words modifiers, library_paths, columns, signals, paths, tuned;
    Number start_time, stop_time, interval, tolerance, step, max_step, speed;
    Words factors, reports, unknowns; /* --vary, --report, --free */
    Number samples, seed, jobs;
    const char *cases_path, *shard, *data_path, *minimized, *maximized;
    const char *result_path, *events_path, *plot_path;
    int solver, engine, zeno, stage; /* mm_solver, mm_engine, mm_zeno, ToolStage */
    int view;                        /* ToolView */
    bool external, no_external, no_event_rows, live, watch, syntax_only, stats, help, version;

    const char *input_path;
    Words causes, effects; /* this and the rest are for `linearize` */
    const char *loop;
    Number at;
    int response; /* ResponseKind */
    bool steady;
} Request;

typedef enum {
    FOR_SIMULATE = 1 << 0,
    FOR_CHECK = 1 << 1,
    FOR_SHOW = 1 << 2,
    FOR_PLOT = 1 << 3,
    FOR_LIST = 1 << 4,
    FOR_DESCRIBE = 1 << 5,
    FOR_DIAGRAM = 1 << 6,
    FOR_IMPORT = 1 << 7,
    FOR_LINEARIZE = 1 << 8,
    FOR_COMPARE = 1 << 9,
    FOR_EVAL = 1 << 10,
    FOR_REPL = 1 << 11,
    FOR_INSTALL = 1 << 12,
    FOR_SWEEP = 1 << 13,
    FOR_FIT = 1 << 14,
    FOR_OPTIMIZE = 1 << 15,

    FOR_PROMPT = FOR_EVAL | FOR_REPL,
    FOR_STUDIES = FOR_SWEEP | FOR_FIT | FOR_OPTIMIZE,
    FOR_RUNS = FOR_SIMULATE | FOR_STUDIES,
    FOR_INSPECTING = FOR_CHECK | FOR_SHOW, /* these translate, but trust no external code */
    FOR_MODELS = FOR_LINEARIZE | FOR_RUNS | FOR_INSPECTING,
    FOR_READING = FOR_LIST | FOR_DESCRIBE | FOR_DIAGRAM,
    FOR_ALL =
        FOR_PROMPT | FOR_COMPARE | FOR_INSTALL | FOR_MODELS | FOR_READING | FOR_IMPORT | FOR_PLOT
} CommandSet;

typedef struct {
    const char *usage;
    const char *first;   /* the name of the one that must be there, or NULL */
    const char *summary; /* of that one, for a hint */
    const char *help;
    size_t most;
    const char *extensions; /* of the files that a shell offers, as "a|b"; NULL for all */
} Operands;

struct Command {
    const char *name;
    CommandSet bit;
    mm_status (*run)(const Request *request, mm_reporter *reporter);
    const Operands *operands;
    const char *purpose;
    const char *examples;
};

typedef enum {
    OPTION_FLAG,     /* bool */
    OPTION_TEXT,     /* const char * */
    OPTION_WORDS,    /* Words, one more for each use */
    OPTION_NUMBER,   /* Number */
    OPTION_POSITIVE, /* Number */
    OPTION_WHOLE,    /* Number: 0, 1, 2 */
    OPTION_COUNT,    /* Number: 1, 2, 3 */
    OPTION_CHOICE    /* int: the place of the word in `argument`, which reads "a|b|c" */
} OptionKind;

typedef struct {
    const char *name;
    const char *argument;
    OptionKind kind;
    size_t member; /* its offset in a Request */
    CommandSet commands;
    const char *meaning;
} Option;

/* Each ends with a row that has no name. */
extern const Command commands[];
extern const Option options[];

/* False after a message. */
bool request_read(Request *request, Arena *arena, char *const arguments[], mm_reporter *reporter);

/* SOURCE, MODEL and the options that bear on translation. */
ToolSource request_source(const Request *request, mm_reporter *reporter);

/* The options that bear on a run, without its sinks of rows and events. */
mm_run_options request_run_options(const Request *request, mm_reporter *reporter);

mm_status simulate_command(const Request *request, mm_reporter *reporter);
mm_status sweep_command(const Request *request, mm_reporter *reporter);
mm_status fit_command(const Request *request, mm_reporter *reporter);
mm_status optimize_command(const Request *request, mm_reporter *reporter);
mm_status linearize_command(const Request *request, mm_reporter *reporter);
mm_status compare_command(const Request *request, mm_reporter *reporter);
mm_status eval_command(const Request *request, mm_reporter *reporter);
mm_status repl_command(const Request *request, mm_reporter *reporter);
mm_status check_command(const Request *request, mm_reporter *reporter);
mm_status install_command(const Request *request, mm_reporter *reporter);
mm_status plot_command(const Request *request, mm_reporter *reporter);
mm_status show_command(const Request *request, mm_reporter *reporter);
mm_status list_command(const Request *request, mm_reporter *reporter);
mm_status describe_command(const Request *request, mm_reporter *reporter);
mm_status diagram_command(const Request *request, mm_reporter *reporter);
mm_status import_command(const Request *request, mm_reporter *reporter);

/* What `simulate` does without --watch, and with it. */
mm_status simulate_once(const Request *request, mm_reporter *reporter);
mm_status simulate_on_changes(const Request *request);

/* For one command, or with NULL for the program. */
void help_print(const Command *command);

#endif
