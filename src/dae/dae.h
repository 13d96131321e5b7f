/* dae/: from the equations of a flat model to a plan for solving one structure of it.
 * Promises: equal inputs give equal plans; every failure points at source, in the model's names.
 *           Both steps add to the store, and change no meaning of what was in it.
 *
 * Start at plan.c, which calls the steps in order. plan.h is their result, and print.c shows it.
 *
 * Once per model:
 *   units/      declared units that disagree
 *   prepare/    der, pre, events and delays as variables and equations; prepared.h has the map
 * Once per structure, with planner.h as the map:
 *   structure/  what is present, less its aliases and the terms that are zero
 *   connect/    connects as equations
 *   system/     scalar rows, an unknown for each, or why there is none
 *   index/      differentiation, and which states to keep
 *   solve/      rows in order, as the statements of the functions for a run
 *   initial/    parameters, and the initial system
 * On demand:
 *   derived/    directional derivatives, what an impact does, what follows a parameter
 * For all of them:
 *   access.h    variables, slots and companions; equations.h has equations and statements
 *   graph/      lists of lists, strongly connected components, and disjoint sets */
#ifndef MINIMO_DAE_DAE_H
#define MINIMO_DAE_DAE_H

#include "base/diag.h"
#include "dae/plan.h"

/* The model with its events, derivatives and pre values as plain variables and equations: what all
 * of its structures share. */
typedef struct Dae Dae;

typedef struct {
    Slot is_saturated; /* 1 while it is saturated, else 0 */
    Span span;
    const char *owner;
} Limiter;
typedef VEC(Limiter) LimiterList;

/* Before dae_prepare, if at all: adds a variable and an equation for each limit that it finds. */
LimiterList dae_watch_limiters(Model *model);

/* NULL after errors. */
const Dae *dae_prepare(Arena *arena, const Model *model, Diags *diags);

/* `ir` is the model's store or, for a later structure, a copy made after the first plan. The slots
 * of earlier plans keep their meaning, and new ones are to start at zero. NULL after errors. */
const Plan *dae_plan(Arena *arena, const Dae *dae, Ir *ir, const Structure *structure,
                     Diags *diags);

/* True, with `better` allocated in `arena`, when the plan's states are close to no longer
 * determining the rest at these values, and others would do clearly better. */
bool dae_review_states(Arena *arena, const Plan *plan, const double *values, Structure *better);

/* A function that does what some of a plan's do, and carries a directional derivative along in the
 * COMPANION_VARIATION of each variable. The caller seeds those of what the functions only read. */
typedef struct {
    FunctionId function;  /* 0 after an obstacle */
    const char *obstacle; /* "the external function 'f'" */
    IndexList tangents;   /* the VarIds of the companions that it uses */
    bool may_read_past;   /* as a delay does */
} TangentCode;

/* Runs `entries` in order. Variables of a variability below `least` count as constant, and so do
 * the outputs of delays. `ir` is as for dae_plan, and holds the result. */
TangentCode dae_tangent_code(Ir *ir, const Plan *plan, IndexList entries, Variability least);

/* The slot that holds the variation of `slot`. It may be a new one. */
Slot dae_tangent_slot(Ir *ir, Slot slot);

/* A parameter that has been given a value from outside, in the place of its binding. */
typedef struct {
    Slot slot;
    double value;
} SlotValue;
typedef VEC(SlotValue) SlotValues;

/* Adds to `ir` the function that computes again the parameters that depend on the last of `pins`;
 * 0 if there are none. False, with a diagnostic, if one of them cannot change. */
bool dae_rebind(const Dae *dae, Ir *ir, SlotValues pins, FunctionId *function, Diags *diags);

/* Copies of a plan's `event` and of the present actions that keep only what assigns states and what
 * decides on that. They print, assert, add and remove nothing. */
typedef struct {
    Map slices; /* by the FunctionId of the original, unless nothing is left of it */
    IndexList functions;
} ImpactSlices;

ImpactSlices dae_slice_impacts(Ir *ir, const Plan *plan, const Charts *charts);

bool structure_equal(const Structure *a, const Structure *b);
Structure structure_copy(Arena *arena, const Structure *structure);

void plan_print(Text *text, const Plan *plan);

#endif
