/* tables.h: lookup tables that depend only on the syntax tree. Each is made once and shared by all
 * instances. A table with an error in it is not cached, so the error is reported again at each
 * use. */
#ifndef MINIMO_INSTANCE_TABLES_H
#define MINIMO_INSTANCE_TABLES_H

#include "instance/instance.h"

/* The elements that a class itself declares. The maps go from a name to an index into the class's
 * elements. */
typedef struct {
    Map named;
    Map imports;
    AstElementList wildcards;
    AstElementList bases;
} ElementTable;

/* All that one modification says about one element, in a normal form without dotted names. Both
 * `a.b = 1, a.c = 2` and `a(b = 1, c = 2)` give one Modifier for a, which has two members. */
typedef struct Modifier {
    Name name;
    Span name_span;
    Span span;
    const AstExpr *value;
    bool breaks_value;
    const AstElement *redeclaration;
    bool is_each;
    bool is_final;
    VEC(struct Modifier *) members;
    Map by_name;
    AstArgumentList breaks; /* in an extends clause */
} Modifier;

typedef struct {
    Arena *arena;
    Diags *diags;
    VEC(const ElementTable *) tables;
    VEC(const Modifier *) modifiers;
    Map by_address; /* of an AstClass or an AstModification */
} TableCache;

const ElementTable *element_table_of(TableCache *cache, const AstClass *definition);

/* Returns the normal form of a modification, or NULL if it is absent or empty. */
const Modifier *modifier_of(TableCache *cache, const AstModification *modification);
const Modifier *modifier_of_arguments(TableCache *cache, AstArgumentList arguments);

/* Returns the modifier of one member, or NULL if there is none. */
const Modifier *modifier_member(const Modifier *modifier, Name name);

/* Returns whether the element replaces an inherited one, by `redeclare` or by `class extends`. */
bool element_redeclares(const AstElement *element);

/* Returns whether two pieces of text are the same apart from white space. */
bool spans_have_same_text(Span first, Span second);

#endif
