/* dae/: turns the differential-algebraic equations (DAE) of a flat model into a Plan, which says
 * what to solve for and in which order.
 *
 * Start at pipeline.c, which calls the passes in order. plan.h is their result. Equal inputs
 * give equal plans, and every error points at the source and uses the model's names. The passes
 * add to the ir store, but they never change the meaning of what is already in it.
 *
 * These passes run once for each model:
 *   units/      warns where declared units disagree
 *   clocks/     separates the clocked equations, and writes the function that a tick runs
 *   prepare/    turns der, pre, zero crossings and delays into plain variables and equations
 *
 * These run once for each structure of the model, in this order:
 *   connect/    turns connects into equations
 *   structure/  selects the equations that are present, and does alias elimination
 *   system/     splits equations into scalar rows; has the matching, the BLT sort, and the
 *               Dulmage-Mendelsohn decomposition that explains a singular model
 *   index/      does index reduction by Pantelides' algorithm
 *   states/     selects the states by the method of dummy derivatives
 *   solve/      writes the sorted rows as statements, and tears algebraic loops
 *   initial/    computes the parameters, and builds and solves the initial system
 *
 * derived/ makes further functions when a run asks for them:
 *   directional_derivatives.c  the derivatives of a plan along a direction
 *   seeded_tangents.c          the tangent of an algebraic loop, for one seed
 *   direct_solution.c          Gaussian elimination for a small linear loop
 *   impact_slices.c            the part of an event that changes states
 *   linearity.c                which derivatives are linear in the states
 *   output_slices.c            the part of the outputs that is needed
 *   relevance.c                the conditions under which relations are read
 *   sampled_variables.c        an event in which the run chooses what when-clauses read
 *   rebind.c                   the update after a parameter has changed, with bindings.h
 *   specialize.c               copies for the present values of the parameters
 *
 * All passes share these:
 *   pass.h       what every pass is given
 *   access.h     variables, slots and companion variables
 *   equations.h  equations and their domains
 *   graph/       adjacency lists, strongly connected components and disjoint sets
 *   verify.h     checks of each pass's result, for builds with --enable-verify
 *   print.c      a plan as text */
#ifndef MINIMO_DAE_DAE_H
#define MINIMO_DAE_DAE_H

#include "base/diag.h"
#include "dae/plan.h"

/* A prepared model: its events, derivatives and pre values have become plain variables and
 * equations. All structures of the model share it. */
typedef struct Dae Dae;

/* A place where the model limits a signal, as in `min(u, 1)`. */
typedef struct {
    Slot is_saturated; /* 1 while it is saturated, else 0 */
    Span span;
    const char *owner;
} Limiter;
typedef VEC(Limiter) LimiterList;

/* Adds a variable and an equation for each limiter in the model, which tell whether it is
 * saturated. This is optional, and must come before dae_prepare. */
LimiterList dae_add_limiter_indicators(Model *model);

/* Returns, by slot, whether clock partitioning will find it clocked. The model is not changed. */
const bool *dae_find_clocked(Arena *arena, const Model *model);

/* Adds a parameter `offset` to a Real that keeps its value between ticks, before dae_prepare.
 * `computed` is its value without that. Returns false if no equation has it alone on its left. */
bool dae_add_held_offset(Model *model, Slot slot, Slot *offset, Slot *computed);

/* Runs the passes that do not depend on the structure. Returns NULL after errors. */
const Dae *dae_prepare(Arena *arena, const Model *model, Diags *diags);

/* Makes the plan for one structure. Returns NULL after errors. `ir` is the model's store or, for
 * a later structure, a copy that was made after the first plan. The slots of earlier plans keep
 * their meaning, and the caller must start new slots at zero. */
const Plan *dae_plan(Arena *arena, const Dae *dae, Ir *ir, const Structure *structure,
                     Diags *diags);

/* Dynamic state selection. Returns true if, at these values, the plan's states come close to no
 * longer determining the other variables and another choice is clearly better. That choice is
 * then put in `better`, whose lists live in `arena` or in the plan. */
bool dae_review_states(Arena *arena, const Plan *plan, const double *values, Structure *better);

/* A function that does the work of some of a plan's functions, and computes a directional
 * derivative as well. The derivative of each variable is in its COMPANION_DIRECTIONAL. Before a
 * call, the caller stores the direction in the companions of the variables that are only read. */
typedef struct {
    FunctionId function;  /* 0 if something could not be differentiated */
    const char *obstacle; /* what that was: "the external function 'f'" */
    IndexList tangents;   /* the VarIds of the companions that it uses */
    bool may_read_past;   /* it reads a delay or the like, whose change it does not see */
} TangentCode;

/* Differentiates the functions `entries`, run in that order. Variables whose variability is
 * below `least` count as constant, and so do the outputs of delays. `ir` is a store as for
 * dae_plan, and receives the result. */
TangentCode dae_tangent_code(Ir *ir, const Plan *plan, IndexList entries, Variability least);

/* Returns the slot that holds the directional derivative of `slot`, and adds it to `ir` if
 * needed. */
Slot dae_tangent_slot(Ir *ir, Slot slot);

/* Returns a function that does what the loop's `tangent` does when these unknowns have the seed 1
 * and the others 0, or 0 if none can be written. It adds no slots. */
FunctionId dae_seed_tangent(Ir *ir, const AlgebraicLoop *loop, IndexList seeded);

/* Returns, by state, whether its derivative is known to be linear in the states, with coefficients
 * that never change. */
const bool *dae_find_linear_states(Arena *arena, const Plan *plan);

/* A value that was given to a parameter from outside, and that replaces its binding. */
typedef struct {
    Slot slot;
    double value;
} SlotValue;
typedef VEC(SlotValue) SlotValues;

/* Adds to `ir` a function that recomputes the parameters which depend on the `changes`, apart from
 * the `overrides`, which are all that have been set. `function` is 0 if there are none. Returns
 * false, with a diagnostic, if one of them cannot change during a run. */
bool dae_rebind(const Dae *dae, Ir *ir, SlotValues changes, SlotValues overrides,
                FunctionId *function, Diags *diags);

/* Does the same for a run that is bound but skips initialisation. The function computes the bound
 * parameters that `bind` leaves open: those of the present parts, and those that read what only the
 * initial system finds. That system's own unknowns must not depend on the `changes`. */
bool dae_bind_open(const Dae *dae, Ir *ir, SlotValues changes, const bool *is_present,
                   FunctionId *function, Diags *diags);

/* Returns, by VarId, whether dae_rebind would refuse to change that parameter. */
const bool *dae_find_untunable(Arena *arena, const Dae *dae, const Ir *ir);

/* Copies of a plan's `event` function and of the present actions, reduced to the statements that
 * assign states and those that these depend on. They do not print, assert, or add and remove
 * parts, so a run may call them to try out an impact. */
typedef struct {
    Map slices; /* from an original's FunctionId to its slice's, unless that is empty */
    IndexList functions;
} ImpactSlices;

ImpactSlices dae_slice_impacts(Ir *ir, const Plan *plan, const Charts *charts);

/* Copies of a plan's `outputs` and `check` for a point between events. Each is 0 if it would do
 * nothing. */
typedef struct {
    FunctionId outputs, check;
    bool may_fail; /* by a check, or by an operation outside its domain */
} OutputSlice;

/* The slice computes the slots that are wanted or watched, and what a review of the states reads.
 * It checks the modeller's asserts, and min and max either of all variables or only of those. */
OutputSlice dae_slice_outputs(Ir *ir, const Plan *plan, SlotList wanted, bool checks_all_bounds);

/* A step of Gaussian elimination: the residual that has the pivot, and a typical size of that. */
typedef struct {
    uint32_t row;
    double size;
} LoopPivot;

/* Adds a function that solves a linear loop, with one of `pivots` for each unknown. The function
 * sets the unknowns, but not the inner variables. It sets the tangent of each residual to the sum
 * of the magnitudes of its terms, or the first to -1 if the pivots have become too small. */
FunctionId dae_solve_directly(Ir *ir, const AlgebraicLoop *loop, const LoopPivot *pivots);

/* The slots that only an event can change, and the values that code has assumed for them. */
typedef struct {
    Arena *arena;
    uint32_t slot_count;
    bool *is_steady, *is_assumed; /* by slot */
    SlotValues assumed;
} SteadyValues;

SteadyValues dae_steady_values(Arena *arena, const Ir *ir, const Plan *plan);

/* Adds a copy of a function that runs between events. It has `values` in place of the steady slots
 * that it reads, and these become assumed. */
FunctionId dae_specialize(Ir *ir, FunctionId function, SteadyValues *steady, const double *values);

/* A copy of a plan's `event` function in which when-clauses read a continuous variable from a
 * substitute slot, unless that slot holds a value of HUGE_MAGNITUDE or more. */
typedef struct {
    FunctionId function; /* is 0 if they read no such variable */
    SlotList slots;      /* the substitutes */
    Map by_original;     /* from a variable's slot to its substitute */
} SamplingEvent;

SamplingEvent dae_sampling_event(Ir *ir, const Plan *plan);

/* After an event, `function` sets each of `results` to whether the equations read the relation of
 * that one of `crossings` before the next event. They always read the others. */
typedef struct {
    FunctionId function; /* is 0 if the lists are empty */
    IndexList crossings;
    SlotList results;
} RelevanceCode;

RelevanceCode dae_relevance_code(Ir *ir, const Plan *plan);

bool structure_equal(const Structure *a, const Structure *b);
Structure structure_copy(Arena *arena, const Structure *structure);

/* Appends the text of `minimo show --stage sorted`. */
void plan_print(Text *text, const Plan *plan);

#endif
