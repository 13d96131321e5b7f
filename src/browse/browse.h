/* browse/: classes in words, for someone who looks for one or wants to use one.
 * Promises: nothing is evaluated, so a class may be partial or unbalanced, and its code never runs.
 *           Values appear as they were written. What has errors is reported and left out.
 *
 *   member.h    a component in words, which diagram/ shows too
 *   sheet.h     text in columns
 *   list.c      the classes in a package
 *   describe.c  the members of a class
 *   complete.c  the ways in which a dotted name may go on */
#ifndef MINIMO_BROWSE_BROWSE_H
#define MINIMO_BROWSE_BROWSE_H

#include "instance/instance.h"

/* What the user has named, and where to look for it. */
typedef struct {
    Arena *arena;
    Library *library;
    Tree *tree;
    const Opened *opened; /* or NULL */
    const char *name;     /* or NULL */
} Browser;

typedef VEC(const char *) TextList;

void browse_list(const Browser *browser, Text *text);
void browse_describe(const Browser *browser, Text *text);

/* Whole dotted names, which start at the top level or at the members of the model. */
TextList browse_complete(const Browser *browser, const char *begun);

/* The public classes that a class holds. */
InstanceList browse_classes(const Browser *browser, Instance *package);

#endif
