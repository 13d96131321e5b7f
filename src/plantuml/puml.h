/* puml.h: one PlantUML state diagram, as the files of plantuml/ build it up. */
#ifndef MINIMO_PLANTUML_PUML_H
#define MINIMO_PLANTUML_PUML_H

#include "browse/summary.h"
#include "plantuml/plantuml.h"

typedef VEC(struct PumlState *) PumlStateList;

/* The label of a transition, translated into Modelica. */
typedef struct {
    TextList events;     /* Any one of these events triggers the transition. */
    const char *guard;   /* or NULL */
    TextList statements; /* whole lines, of which some are comments */
    bool is_else;
} PumlLabel;

typedef struct {
    struct PumlState *from, *to;
    PumlLabel label;
    TextList comments;
    Span span;
} PumlTransition;
typedef VEC(PumlTransition *) PumlTransitionList;

typedef struct PumlState {
    const char *words; /* the name as it is written in the diagram */
    const char *description;
    Span span;
    struct PumlState *parent;
    PumlStateList substates;
    struct PumlState *start, *end; /* the substates that stand for [*] */
    TextList comments, entry, exit;
    uint32_t region_count; /* the number of regions; if there are any, they are its substates */
    bool is_declared;      /* A `state` line has declared it, which fixes its parent. */
    bool is_initial, is_final, has_history, has_deep_history;
    bool is_history_pseudostate; /* a history pseudostate, which stands for its parent */
    bool is_dropped;             /* a pseudostate that does not appear in the model */

    /* puml_finish sets the remaining members. */
    const char *name;
    uint32_t exit_count;            /* the number of transitions that leave it */
    PumlTransitionList transitions; /* the transitions that are declared in it */
} PumlState;

/* The type that a variable needs. If a name is used in several ways, the type that comes later here
 * wins. */
typedef enum {
    PUML_REAL,
    PUML_INTEGER,
    PUML_BOOLEAN,
    PUML_EVENT
} PumlType;

typedef struct {
    const char *name, *description;
    PumlType type;
    bool is_assigned;
} PumlVariable;

typedef struct {
    const Parser *parser;
    Arena *arena;
    const char *words; /* the text from which the model's name is made */
    const char *title;
    PumlState *top;
    PumlStateList states; /* all but the top, in the order of their first mention */
    Map state_by_words;
    PumlTransitionList transitions;
    VEC(PumlVariable) variables;
    Map variable_by_words, variable_names;
} PumlDiagram;

/* lines.c */

typedef struct {
    const Parser *parser;
    const Source *source;
    const char *rest; /* the text that has not been read yet */
    Span span;        /* of the current line */
} PumlLines;

/* Returns the next line, or NULL at the end. Comments are removed and spaces are normalised. An
 * opening brace that stands alone on the following line is appended. */
const char *lines_next(PumlLines *lines);

/* Returns the lines up to the one that begins with `closer`. Spaces in that line are ignored. */
TextList lines_until(PumlLines *lines, const char *closer);

/* The forms that a line can have. The comments say what the numbered parts of a LineForm hold. */
typedef enum {
    FORM_BEGIN, /* 1: the name */
    FORM_END,
    FORM_TRANSITION, /* 1, 3: the ends; 2: the arrow; 4: the label */
    FORM_STATE,      /* 1: the name; 2: the other name, after `as`; 3: what follows */
    FORM_CLOSE,
    FORM_REGION,
    FORM_NOTE,   /* 1: what it is on; 2: its first words; 3: its own name */
    FORM_TITLE,  /* 1: the words */
    FORM_DETAIL, /* 1: the state; 2: the words */
    FORM_STYLE,
    FORM_PREPROCESSOR /* 1: the directive */
} LineFormKind;

typedef struct {
    LineFormKind kind;
    const char *parts[5]; /* numbered from 1 and trimmed; "" if absent */
    const char *closer;   /* how the last line of a multi-line form begins, or NULL */
} LineForm;

typedef struct LinePatterns LinePatterns;
LinePatterns *forms_new(Arena *arena);
bool forms_match(const LinePatterns *forms, const char *line, LineForm *form);

/* Returns a copy of the text without the white space around it. */
const char *trimmed(Arena *arena, const char *begin, size_t length);

/* states.c */

PumlState *puml_add_state(PumlDiagram *diagram, PumlState *parent, const char *words, Span span);

/* Returns the state with this name. If it has not been mentioned before, it is created in
 * `around`. */
PumlState *puml_state(PumlDiagram *diagram, PumlState *around, const char *words, Span span);
PumlState *puml_find_state(const PumlDiagram *diagram, const char *words);

/* Starts the next concurrent region after `current`, and returns it. */
PumlState *puml_next_region(PumlDiagram *diagram, PumlState *current, Span span);

/* Call this once all lines are read. It links the tree, chooses the initial states and the names,
 * and assigns each transition to the state that will declare it. Returns false after errors. */
bool puml_finish(PumlDiagram *diagram);

/* label.c */

PumlLabel label_read(PumlDiagram *diagram, const char *words);
void label_add_actions(PumlDiagram *diagram, const char *words, TextList *statements);

/* Returns the text with `with` in place of each \n. */
const char *label_replace_newlines(Arena *arena, const char *words, const char *with);

/* naming.c */

/* Parses the text as an expression, and returns NULL if it is none. It reports nothing. */
const AstExpr *puml_parse(const PumlDiagram *diagram, const char *words);

/* Returns an identifier that resembles the text and is not in `taken`, and adds it to `taken`. */
const char *puml_identifier(const PumlDiagram *diagram, Map *taken, const char *words);

/* Appends a suffix to an identifier, inside its quotes if it has any. */
const char *identifier_with(Arena *arena, const char *name, const char *suffix);

/* Returns the variable for this text, which need not be an identifier. The pointer is valid until
 * the next call. */
PumlVariable *puml_variable(PumlDiagram *diagram, const char *words, PumlType type);

/* Returns whether the variable for this text has, or would get, exactly this text as its name. */
bool puml_may_declare(const PumlDiagram *diagram, const char *name);

/* skeleton.c */

void puml_print(const PumlDiagram *diagram, const char *name, Text *text);

#endif
