/* summary.h: short texts about classes and components. A text for something that is absent is
 * empty, and never NULL. */
#ifndef MINIMO_BROWSE_SUMMARY_H
#define MINIMO_BROWSE_SUMMARY_H

#include "browse/browse.h"

/* What a component is for a user of its class. diagram/ relies on the order: parameters and
 * constants come first. */
typedef enum {
    ROLE_PARAMETER,
    ROLE_CONSTANT,
    ROLE_CONNECTOR,
    ROLE_INPUT,
    ROLE_OUTPUT,
    ROLE_VARIABLE,
    ROLE_SUBMODEL, /* an instance of a model or a block */
    ROLE_COUNT
} ComponentRole;

typedef struct {
    ComponentRole role;
    const InstanceContents *contents;
    const char *name;     /* with its dimensions */
    const char *prefixes; /* the prefixes that the role does not imply, each with a space */
    const char *value;    /* its binding */
    const char *start;
    const char *unit;
    const char *condition;
    const char *description;
    bool is_optional; /* conditional or dynamic */
} ComponentSummary;

/* Fills in the summary of a component. Returns false after an error. */
bool component_summarize(const Browser *browser, Instance *component, ComponentSummary *member);

/* Returns the kind of a class, such as "partial model". */
const char *class_kind(Arena *arena, const AstClass *class);

/* Returns the description string of a class. A short class that has none gets that of the class it
 * names. */
const char *class_description(const Browser *browser, Instance *class);

/* Returns an expression as one line of text. */
const char *expr_as_line(Arena *arena, const AstExpr *expr_or_null);

/* Returns the text on one line: each run of spaces and control characters becomes one space, and
 * those at the ends are removed. `text` may be NULL. */
const char *single_line(Arena *arena, const char *text);

#endif
