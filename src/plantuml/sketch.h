/* sketch.h: one diagram, as the files of plantuml/ build it up. */
#ifndef MINIMO_PLANTUML_SKETCH_H
#define MINIMO_PLANTUML_SKETCH_H

#include "browse/member.h"
#include "plantuml/plantuml.h"

typedef VEC(struct SketchState *) SketchStateList;

typedef struct {
    TextList events;     /* any one of them takes it */
    const char *guard;   /* or NULL */
    TextList statements; /* whole lines, of which some are comments */
    bool is_else;
} Label;

typedef struct {
    struct SketchState *from, *to;
    Label label;
    TextList comments;
    Span span;
} SketchTransition;
typedef VEC(SketchTransition *) SketchTransitionList;

typedef struct SketchState {
    const char *words; /* its name in the diagram */
    const char *description;
    Span span;
    struct SketchState *parent;
    SketchStateList substates;
    struct SketchState *start, *end; /* the substates that stand for [*] */
    TextList comments, entry, exit;
    uint32_t regions; /* if it has any, they are its substates */
    bool is_declared; /* by `state`, so that it has its place for good */
    bool is_initial, is_final, has_history, has_deep_history;
    bool is_history_mark; /* it stands for its parent, entered by way of the history */
    bool is_dropped;

    /* Set by sketch_settle. */
    const char *name;
    uint32_t exits;                   /* the transitions from it */
    SketchTransitionList transitions; /* those that it holds */
} SketchState;

/* The later ones overrule the earlier, where a name is used in several ways. */
typedef enum {
    USE_REAL,
    USE_INTEGER,
    USE_BOOLEAN,
    USE_EVENT
} Use;

typedef struct {
    const char *name, *description;
    Use use;
    bool is_assigned;
} SketchVariable;

typedef struct {
    const Parser *parser;
    Arena *arena;
    const char *words; /* for the model's name */
    const char *title;
    SketchState *top;
    SketchStateList states; /* all but the top, in the order of their first mention */
    Map state_by_words;
    SketchTransitionList transitions;
    VEC(SketchVariable) variables;
    Map variable_by_words, variable_names;
} Sketch;

/* lines.c */

typedef struct {
    const Parser *parser;
    const Source *source;
    const char *rest; /* of its text */
    Span span;        /* of the line in hand */
} Lines;

/* Without its comments, with single spaces, and with the brace if that stands alone on the next
 * line. NULL at the end. */
const char *lines_next(Lines *lines);

/* The lines before the one that begins with `closer`, whatever its spaces. */
TextList lines_until(Lines *lines, const char *closer);

/* forms.c */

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
    FORM_LOOK,
    FORM_PREPROCESSOR /* 1: the directive */
} FormKind;

typedef struct {
    FormKind kind;
    const char *parts[5]; /* from 1, trimmed; "" where there is none */
    const char *closer;   /* for a form that spans lines, how its last one begins; or NULL */
} Form;

typedef struct Forms Forms;
Forms *forms_new(Arena *arena);
bool forms_match(const Forms *forms, const char *line, Form *form);

/* Without white space around it. */
const char *trimmed(Arena *arena, const char *begin, size_t length);

/* states.c */

SketchState *sketch_add_state(Sketch *sketch, SketchState *parent, const char *words, Span span);

/* The state of that name, which is new in `around` if it has not been mentioned. */
SketchState *sketch_state(Sketch *sketch, SketchState *around, const char *words, Span span);
SketchState *sketch_find_state(const Sketch *sketch, const char *words);

/* Starts the next region beside `current`, and gives it. */
SketchState *sketch_next_region(Sketch *sketch, SketchState *current, Span span);

/* Once all lines are read: links the tree, chooses initial states and names, and hands each
 * transition to the state that holds it. False after errors. */
bool sketch_settle(Sketch *sketch);

/* label.c */

Label label_read(Sketch *sketch, const char *words);
void label_add_actions(Sketch *sketch, const char *words, TextList *statements);

/* With `with` in place of each \n. */
const char *label_unbroken(Arena *arena, const char *words, const char *with);

/* naming.c */

/* The expression that the words are, or NULL; nothing is reported. */
const AstExpr *sketch_parse(const Sketch *sketch, const char *words);

/* An identifier like the words, which is added to `taken` and was not in it. */
const char *sketch_identifier(const Sketch *sketch, Map *taken, const char *words);

/* With the suffix inside its quotes, if it has any. */
const char *identifier_with(Arena *arena, const char *name, const char *suffix);

/* The variable for these words, which need not be an identifier. Valid until the next call. */
SketchVariable *sketch_variable(Sketch *sketch, const char *words, Use use);

/* Whether the variable for these words has, or would get, just that name. */
bool sketch_may_declare(const Sketch *sketch, const char *name);

/* skeleton.c */

void sketch_print(const Sketch *sketch, const char *name, Text *text);

#endif
