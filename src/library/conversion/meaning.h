/* meaning.h: lookup among the classes as they were written. It goes only as far as conversion
 * needs: through the user's classes, their imports and their bases, to the old names that have
 * rules. It reports nothing; what it cannot find means nothing. */
#ifndef MINIMO_LIBRARY_CONVERSION_MEANING_H
#define MINIMO_LIBRARY_CONVERSION_MEANING_H

#include "library/conversion/conversion.h"

/* A class of the user's, as the scope of what it holds. NULL is the top level. */
typedef struct Place Place;

/* A class, or the class of a component, with all that it extends. */
typedef struct {
    VEC(Place *) classes;
    VEC(const Rule *) rules;
} Meaning;

typedef struct {
    Library *library;
    Arena *arena; /* for the lookup alone */
    const Rule *root;
    VEC(Place *) places;
    Map places_by_class;
    uint32_t depth;
} Lookup;

/* A rule that a path has met, and how many of its parts lead there. */
typedef struct {
    const Rule *rule;
    uint32_t length;
} Mark;

typedef struct {
    Meaning meaning;
    Meaning owner;                /* of the last part */
    Mark class, element, message; /* the longest of each kind */
} Trail;

/* `folder` has the class's further members, or is NULL. */
Place *place_of(Lookup *lookup, Place *outer, const AstClass *class, Folder *folder);
Place *place_of_folder(Lookup *lookup, Folder *folder);

Meaning place_meaning(Lookup *lookup, Place *place);

/* A name as it is used in a class. */
Trail follow_name(Lookup *lookup, Place *place, const AstPath *path);

/* The name in a modifier, or of a named argument. */
Trail follow_within(Lookup *lookup, Meaning owner, const AstPath *path);

#endif
