/* groups.h: the active surfaces, by cluster. */
#ifndef MINIMO_RUNTIME_CONTACT_GROUPS_H
#define MINIMO_RUNTIME_CONTACT_GROUPS_H

#include "numerics/linear/dense.h"
#include "runtime/contact/surface.h"

/* The active surfaces of one cluster. */
typedef struct SurfaceGroup {
    IndexList states;
    IndexList places;    /* of its surfaces in Contacts.active */
    SurfaceList sliding; /* those of them that slide */

    /* forces.c keeps these. */
    DoubleList matrix; /* its block of D by columns, each row divided by its diagonal entry */
    DenseLu factors;
    uint32_t capacity; /* of those */
    bool is_shifted;   /* they are of a matrix with a shifted diagonal */

    double weight; /* of the corner that filippov.c is adding */
} SurfaceGroup;

typedef struct {
    SurfaceGroup *items;
    uint32_t count;
} SurfaceGroups;

struct SurfaceGrouping *groups_new(Arena *arena);

/* Is called after the active surfaces have changed. */
void groups_forget(Contacts *contacts);

SurfaceGroups groups_of(Contacts *contacts);

/* The group of a slot's cluster; or NULL. */
SurfaceGroup *group_at(Contacts *contacts, Slot slot);

/* The surface must be active. */
static inline SurfaceGroup *group_of(Contacts *contacts, const Surface *surface)
{
    return group_at(contacts, crossing_of(contacts->eq, surface->crossing)->function);
}

#endif
