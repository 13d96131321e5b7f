/* outline.h: tables made from the syntax tree alone, once each, and shared by all instances.
 * One with an error in it is not kept, so that the error is reported again wherever it is used. */
#ifndef MINIMO_INSTANCE_OUTLINE_H
#define MINIMO_INSTANCE_OUTLINE_H

#include "instance/instance.h"

/* The elements that a class itself declares. The maps go from a name to an index of them. */
typedef struct {
    Map named;
    Map imports;
    AstElementList wildcards;
    AstElementList bases;
} Outline;

/* What a modification says about one element, with dotted names unfolded and joined: both
 * `a.b = 1, a.c = 2` and `a(b = 1, c = 2)` give one Change for a, with two members. */
typedef struct Change {
    Name name;
    Span name_span;
    Span span;
    const AstExpr *value;
    bool breaks_value;
    const AstElement *redeclaration;
    bool is_each;
    bool is_final;
    VEC(struct Change *) members;
    Map by_name;
    AstArgumentList breaks; /* in an extends clause */
} Change;

typedef struct {
    Arena *arena;
    Diags *diags;
    VEC(const Outline *) outlines;
    VEC(const Change *) changes;
    Map by_address; /* of an AstClass or an AstModification */
} Outlines;

const Outline *outline_of(Outlines *outlines, const AstClass *definition);

/* NULL where the modification is absent or empty. */
const Change *change_of(Outlines *outlines, const AstModification *modification);
const Change *change_of_arguments(Outlines *outlines, AstArgumentList arguments);

/* NULL where the change says nothing about that member. */
const Change *change_member(const Change *change, Name name);

/* Whether the element replaces an inherited one, by `redeclare` or as a class that extends it. */
bool element_redeclares(const AstElement *element);

/* Whether two pieces of text differ in nothing but white space. */
bool spans_read_alike(Span first, Span second);

#endif
