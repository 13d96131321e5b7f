/* bus.h: expandable connectors (specification, 9.1.3), as scalar signals known by their full names.
 * Connecting two expandable connectors joins two prefixes of such names, and each signal then
 * spreads through every join that it lies under. */
#ifndef MINIMO_FLATTEN_CONNECT_BUS_H
#define MINIMO_FLATTEN_CONNECT_BUS_H

#include "flatten/connect/connect.h"

typedef struct {
    Name name;
    Component *declared; /* with `offset`; or NULL */
    uint32_t offset;
    Slot slot;     /* NO_INDEX until it is present */
    uint32_t same; /* a step towards the first of all that joins made one with it */
    uint32_t hops; /* the joins that it came through */
    Span reader;   /* a connect that feeds it to an input */
    bool has_source;
    bool is_outside_somewhere;
} Signal;

typedef struct {
    Name prefix, other;
    bool is_outside, other_is_outside;
    bool adds_links; /* true for one of the two directions */
    uint32_t connection;
    uint32_t next; /* under the same prefix */
} Join;

struct Buses {
    Names *names;
    Map signal_by_name, joins_by_prefix;
    VEC(Signal *) signals;
    VEC(Join) joins;
    IndexList present; /* signals, in the order in which they became so */
    Map defined;       /* the declared variables that have any signal present */
};

struct Buses *buses_of(Flattener *fl);

/* The signal, present, and fit to be linked to the scalar in slot `like`; NULL after an error. */
Signal *present_signal(Flattener *fl, const char *name, Slot like, Span span);

#endif
