/* planner.h: the state of dae_plan, and its steps, folder by folder. */
#ifndef MINIMO_DAE_PLANNER_H
#define MINIMO_DAE_PLANNER_H

#include "dae/connect/connections.h"
#include "dae/structure/alias.h"
#include "dae/system/match.h"

typedef struct {
    ExprId target;
    Span span;
} Reinit;
typedef VEC(Reinit) ReinitList;

typedef struct {
    Arena *arena; /* the plan's */
    Arena *scratch;
    Ir *ir;
    Diags *diags;
    const Dae *dae;
    Plan *plan;

    Map switches;     /* those that are on */
    bool is_first;    /* the plan that a run starts with, in which the model itself is fresh */
    bool *is_present; /* by PartId */
    bool *is_fresh;   /* likewise: the plan initialises it */
    Connections connections;
    EquationList equations, initial_equations; /* those present, with INITIAL still open */
    bool splits_algorithms;                    /* so that their outputs have derivatives */
    bool needs_split;                          /* planning has failed for want of that */
    Aliases *aliases;
    StatementList write_back; /* once it has been asked for */
    ReinitList reinits;

    System *system;     /* the equations while time passes, then their derivatives */
    Matching *matching; /* of that system */
    uint32_t first_derived_row;
    IndexList origins;    /* for each row from that one on, the row of which it is the derivative */
    SlotList derivatives; /* by slot: its derivative, where some equation reads that */
    SlotList wished;      /* those that get one only so that they can be states */
    bool *is_kept;       /* by slot: it stands under der() in this structure; NULL without charts */
    SlotList unreached;  /* as outset_unreached has them */
    Map open_parameters; /* by VarId: those that only initialisation can determine */
} Planner;

/* structure/structure.c */

void planner_read_structure(Planner *planner);
bool planner_is_on(const Planner *planner, Slot slot);
bool planner_has_slot(const Planner *planner, Slot slot);
bool planner_connect(Planner *planner);

/* structure/live.c: once the rows are matched. */
void planner_list_triggers(Planner *planner);

/* structure/phase.c */

/* Sets `equations` and `initial_equations`, those of the connections included. */
bool planner_gather(Planner *planner);

/* Removes the remaining specials, for initialisation or for the time after it. */
typedef struct {
    Rewriter rewriter;
    Planner *planner;
    bool is_initial;
    Span span;
} Phase;

Phase phase_of(Planner *planner, bool is_initial);

/* Turns a presence into true or false, by the switches and connections of this structure. */
Phase phase_deciding(Planner *planner);
Equation phase_equation(Phase *phase, const Equation *equation);

/* structure/taps.c: makes `equations` read the model's taps. */
bool planner_apply_taps(Planner *planner);

/* system/unknowns.c */

/* Before aliases are removed. */
void planner_find_kept(Planner *planner);

/* Builds `system` from `equations`, and finds which derivatives they read. */
bool planner_build_system(Planner *planner);

/* NO_INDEX where no equation reads it. */
Slot planner_derivative(const Planner *planner, Slot slot);
Slot planner_add_derivative(Planner *planner, Slot slot);

/* The slots that vary, but for derivatives and aliases, in the order of their declarations. */
SlotList planner_variables(const Planner *planner);

typedef enum {
    UNKNOWNS_HIGHEST,  /* each variable's highest derivative; the lower ones are states */
    UNKNOWNS_FAMILIES, /* a variable with its derivatives, as one */
    UNKNOWNS_ALL
} Unknowns;

/* The error for a row that needs the derivative of what an algorithm computes. */
void planner_refuse_derivative(Planner *planner, uint32_t row, Slot slot);

/* A matching with nothing matched but the causal rows; NULL after an error. */
Matching *planner_new_matching(Planner *planner, Unknowns unknowns);

/* structure/zeros.c */

/* True if the matching divides by what the parameters make zero: that is then among the Dae's
 * zeros, and planning must begin again. */
bool planner_find_zeros(Planner *planner);
void planner_fold_zeros(Planner *planner);

/* system/balance.c: whether any differentiation could make the system solvable; if not, says why.
 */
bool planner_check_balance(Planner *planner);

/* system/census.c: adds a note to the latest error if components that are unbalanced by themselves
 * account for the model's surplus of equations, which may be negative. */
void planner_blame_component(Planner *planner, int64_t surplus);

/* index/index.c: pairs every row, and differentiates equations where it takes that. */
bool planner_complete_matching(Planner *planner);

/* index/hidden.c: true if it has replaced `equations` by a list that shows more constraints. */
bool planner_expose_constraints(Planner *planner);

/* index/wishes.c: true if it has added to `wished`. */
bool planner_grant_wishes(Planner *planner);

/* index/choice.c */

typedef enum {
    PROSPECT_NONE,     /* the constraints repeat each other */
    PROSPECT_CHANGING, /* a run may have to choose again */
    PROSPECT_LASTING
} Prospect;

Prospect planner_foresee_choice(Planner *planner);

/* Sets the plan's dummies, unless they are given, and what reviews them. */
bool planner_choose_states(Planner *planner);

/* solve/states.c: matches every row, and lists the states that this leaves. */
bool planner_list_states(Planner *planner);
bool planner_is_state(const Planner *planner, Slot slot);

/* A slot `is_still` if it is computed from nothing that changes between events. */
void planner_check_state_select(Planner *planner, Slot slot, bool is_still);

/* solve/dynamics.c: the states, and the functions for the time after initialisation. */
bool planner_write_dynamics(Planner *planner);

/* solve/entries.c: adds a function to those of the plan. */
FunctionId planner_function(Planner *planner, const char *name, StatementList body);

/* A pass over the equations, followed by the aliases and the effects of the system's whens. */
FunctionId planner_event_function(Planner *planner, const char *name, const System *system,
                                  StatementList pass);

/* solve/write_back.c: gives the aliases the values of their representatives. */
void planner_write_back(Planner *planner, StatementList *statements);

/* Whether the equations give der(slot) a value, if only through its representative's. */
bool planner_gives_derivative(Planner *planner, Slot slot);
void planner_list_blanks(Planner *planner);

/* solve/constrained.c */
void planner_list_constrained(Planner *planner);

/* solve/bounds.c: warnings for the variables, or the parameters, that leave their min and max. */
void planner_check_bounds(Planner *planner, bool of_parameters, StatementList *statements);

/* initial/bind.c: also sets `open_parameters` and, in the first plan, the renewals and `finalize`.
 */
bool planner_write_bind(Planner *planner);

/* Where `bind` leaves the nominal value of a slot, or NO_INDEX. */
Slot planner_nominal(Planner *planner, Slot slot);

/* initial/initial.c */
bool planner_write_initialize(Planner *planner);

#endif
