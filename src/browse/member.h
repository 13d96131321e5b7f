/* member.h: classes and components in words. A text that has nothing to say is empty. */
#ifndef MINIMO_BROWSE_MEMBER_H
#define MINIMO_BROWSE_MEMBER_H

#include "browse/browse.h"
#include "browse/sheet.h"

/* What a component is to the user of its class. */
typedef enum {
    ROLE_PARAMETER,
    ROLE_CONSTANT,
    ROLE_CONNECTOR,
    ROLE_INPUT,
    ROLE_OUTPUT,
    ROLE_VARIABLE,
    ROLE_PART,
    ROLE_COUNT
} Role;

typedef struct {
    Role role;
    const Contents *contents;
    const char *name;     /* with its dimensions */
    const char *prefixes; /* those that its role does not imply, each followed by a space */
    const char *value;    /* its binding */
    const char *start;
    const char *unit;
    const char *condition;
    const char *description;
    bool is_optional; /* conditional or dynamic */
} Member;

/* False after an error. */
bool member_read(const Browser *browser, Instance *component, Member *member);

/* "partial model" */
const char *class_kind(Arena *arena, const AstClass *class);

/* Its own, or for a short class that has none, that of the class that it names. */
const char *class_description(const Browser *browser, Instance *class);

/* Its name, kind and description. */
SheetRow class_row(const Browser *browser, Instance *class);

/* A line with its kind, full name and description. */
void class_print_heading(const Browser *browser, Text *text, Instance *class);

const char *expr_words(Arena *arena, const AstExpr *expr_or_null);

/* On one line, without control characters. NULL is allowed. */
const char *plain_words(Arena *arena, const char *text);

#endif
