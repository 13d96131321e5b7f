/* contact/: carries a run through a Zeno point, as resting contact or as a sliding mode.
 *
 * A bouncing ball makes infinitely many impacts in a finite time, and a relay may switch infinitely
 * fast. The danger is not only a hang. A bounce that is too small to resolve leaves its relation
 * true, so no further bounce follows, and the ball falls through the floor. Both cases have a limit
 * in which the states stay on the surface where the relation changes, and that limit is computed.
 *
 * Contacts wrap a model instance. After each event they look at what it has done. Only while they
 * follow the motion at some surface does the solver integrate their HybridSystem in the place of
 * the instance's own, so an ordinary model never evaluates anything here.
 *
 *   surface.h        the terms, and what the files below share; surface.c has the records
 *   active_set.c     at an event: which contacts and sliding modes begin and end
 *   resting.c        its rules for a body on a floor
 *   collapse.c       its rule for impacts that are passed to and fro in a stack
 *   sliding.c        its rules for a relation that chatters
 *   sticking.c       its rules for a model with a branch for the surface itself
 *   placed.c         its rules for a body that starts on a surface
 *   groups.h         the active surfaces by cluster, so that independent ones are measured at once
 *   forces.c         the contact forces, and the projection onto the surfaces
 *   impact.c         the direction of a contact force, from the model's own impact law
 *   reuse.c          keeping those directions where they do not change
 *   dormant.c        setting aside the clusters that have come to rest
 *   filippov.c       the derivatives and variables of a sliding mode
 *   flight.c         watching a surface that has been left, in case the model sinks through it
 *   wrapper.c        the HybridSystem that the solver sees, and snapshots
 *   sensitivities.h  derivatives of the gaps and of f
 *   report.c         notes, the log, and errors */
#ifndef MINIMO_RUNTIME_CONTACT_CONTACT_H
#define MINIMO_RUNTIME_CONTACT_CONTACT_H

#include "runtime/diagnose/zeno.h"
#include "runtime/instance/instance.h"

typedef struct Contacts Contacts;

Contacts *contacts_new(ModelInstance *model, const ZenoDetector *zeno);
void contacts_archive(Contacts *contacts, Archive *archive);

/* Is called before model_update_event, so that what samples a sliding variable gets its mean. */
void contacts_prepare_event(Contacts *contacts);

/* Is called after model_update_event. It begins and ends contacts and sliding modes, which may
 * iterate the event further, and may set `needs_restart`. Is false if it has ended the run. */
bool contacts_review_event(Contacts *contacts, EventSummary *event);

/* What the solver is to integrate until the next event: the instance's system, or the wrapper. */
HybridSystem *contacts_system(Contacts *contacts);

/* Fails the run at a Zeno point that neither resting nor sliding has resolved. */
void contacts_fail_at_zeno_point(Contacts *contacts, ZenoFinding finding);

/* For an analysis that knows the equations but not the contact forces. If the model rests or
 * slides, it fails the run and is true. `request` is a noun, as "the linearisation". */
bool contacts_refuse(Contacts *contacts, const char *request);

#endif
