/* prepared.h: the model once its specials are variables, equations and services.
 * The only specials left are those that depend on the structure or the phase: INITIAL, REINIT and
 * the questions about connections.
 *
 *   companions.c   der, pre and inStream as variables
 *   triggers.c     the walk that finds what makes events, each at its site.h: relations.c has what
 *                  is held between events, and history.c has sample, delay and spatialDistribution
 *   outline.c      algorithms as calls
 *   inline.h       calls as their bodies
 *   lift.c         what the rows of an equation share, as a helper
 *   limiters.c     before all these, if asked for: gauges that tell whether a limit is reached */
#ifndef MINIMO_DAE_PREPARE_PREPARED_H
#define MINIMO_DAE_PREPARE_PREPARED_H

#include "dae/dae.h"

struct Dae {
    const Model *model;
    EquationList equations;
    EquationList initial_equations;
    EventSources triggers;
    ExprId at_event;         /* true during a pass of an event; EXPR_NONE where nothing asks */
    uint32_t variable_count; /* the later ones belong to plans */
    Map conditional_helpers; /* those that only equations with a `presence` define */
    Map *zeros;              /* what is folded as 0; complete once the first plan is made */
    Map reinitialized;       /* the variables that a reinit names */
};

/* der(), pre() and inStream() become companions. False after errors. */
bool companions_lower(Arena *arena, Dae *dae, Ir *ir, Diags *diags);

/* Relations, sample(), delay() and their kin become helper variables and triggers. */
bool triggers_lower(Arena *arena, Dae *dae, Ir *ir, Diags *diags);

/* The equations, with plain algorithms turned into calls. */
EquationList algorithms_outline(Arena *arena, Ir *ir, EquationList equations);

/* Likewise the continuous outputs of the others, at the price of running these twice. */
EquationList algorithms_split(Arena *arena, Ir *ir, EquationList equations);

/* Moves what all rows of an equation share into equations of its own. */
void equations_lift(Arena *arena, Ir *ir, EquationList *equations);

#endif
