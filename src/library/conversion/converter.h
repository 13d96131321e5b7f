/* converter.h: each function gives a converted copy of a piece of the tree, and NULL for NULL. */
#ifndef MINIMO_LIBRARY_CONVERSION_CONVERTER_H
#define MINIMO_LIBRARY_CONVERSION_CONVERTER_H

#include "library/conversion/meaning.h"

typedef VEC(AstNamedValue) HoleList;

typedef struct {
    Lookup lookup;
    Arena *arena; /* for the new tree */
    Place *place;
    HoleList holes; /* their values, while a rule's new modifier is filled in */
    Converted result;
} Converter;

#define COPY_OF(converter, node) \
    ((__typeof__((void)0, *(node)) *)arena_copy((converter)->arena, (node), 1, sizeof *(node)))

/* Gives a copied node a list of its own, and points `item` at each element of it in turn. */
#define EACH_COPIED(converter, item, list)                                                      \
    (list).items = arena_copy((converter)->arena, (list).items, (list).capacity = (list).count, \
                              sizeof *(list).items);                                            \
    VEC_EACH (item, list)

/* classes.c */

void note_change(Converter *converter, Span span, bool is_evident);
const AstElement *convert_element(Converter *converter, const AstElement *element);
const AstClause *convert_clause(Converter *converter, const AstClause *clause);

/* expressions.c */

/* As the trail's rules say, and with its subscripts converted. */
AstPath convert_path(Converter *converter, AstPath path, const Trail *trail);

/* In place, as a name that is used in the current class. */
Trail convert_name(Converter *converter, AstPath *path);

const AstExpr *convert_expr(Converter *converter, const AstExpr *expr);
AstExprList convert_exprs(Converter *converter, AstExprList list);
AstIteratorList convert_iterators(Converter *converter, AstIteratorList list);

/* modifiers.c */

/* A class's name, which is converted in place, and the modification that goes with it. */
const AstModification *convert_use(Converter *converter, AstPath *type,
                                   const AstModification *modification, bool is_array);

const AstModification *convert_modification(Converter *converter, Meaning modified,
                                            const AstModification *modification);

#endif
