/* planner.h: the state of dae_plan, and its steps in the order in which plan.c takes them. */
#ifndef MINIMO_DAE_PLANNER_H
#define MINIMO_DAE_PLANNER_H

#include "dae/connect/connections.h"
#include "dae/structure/alias.h"
#include "dae/system/match.h"

typedef struct {
    ExprId target;
    Span span;
} Reinit;

typedef struct {
    Arena *arena; /* the plan's */
    Arena *scratch;
    Ir *ir;
    Diags *diags;
    const Dae *dae;
    Plan *plan;

    Map switches;                /* those that are on */
    bool *is_present, *is_fresh; /* by PartId */
    Connections connections;
    EquationList equations, initial_equations; /* those present, with INITIAL still open */
    Aliases *aliases;
    StatementList write_back; /* once it has been asked for */
    VEC(Reinit) reinits;

    System *system;     /* the equations while time passes, then their derivatives */
    Matching *matching; /* of that system */
    uint32_t first_derived_row;
    IndexList origins;    /* for each row from that one on, the row of which it is the derivative */
    SlotList derivatives; /* by slot: its derivative, where some equation reads that */
    bool *is_kept; /* by slot: it stands under der() in this structure; NULL without charts */
    SlotList
        unreached; /* states that a fixed dummy would determine, but for a pivot that starts at 0 */
    Map open_parameters; /* by VarId: those that only initialisation can determine */
} Planner;

/* structure.c */

void planner_read_structure(Planner *planner);
bool planner_is_on(const Planner *planner, Slot slot);
bool planner_connect(Planner *planner);
void planner_list_triggers(Planner *planner);

/* phase.c */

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

/* taps.c: makes `equations` read the model's taps. */
bool planner_apply_taps(Planner *planner);

/* unknowns.c */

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

/* A matching with nothing matched but the causal rows; NULL after an error. */
Matching *planner_new_matching(Planner *planner, Unknowns unknowns);

/* zeros.c */

/* True if the matching divides by what the parameters make zero: that is then among the Dae's
 * zeros, and planning must begin again. */
bool planner_find_zeros(Planner *planner);
void planner_fold_zeros(Planner *planner);

/* balance.c: whether any differentiation could make the system solvable; if not, says why. */
bool planner_check_balance(Planner *planner);

/* census.c: adds a note to the latest error if components that are unbalanced by themselves
 * account for the model's surplus of equations, which may be negative. */
void planner_blame_component(Planner *planner, int64_t surplus);

/* index.c: differentiates equations until `matching` pairs the rows that were left over. */
bool planner_reduce_index(Planner *planner, IndexList unmatched);

/* choice.c: sets the plan's dummies, unless they are given, and what reviews them. */
bool planner_choose_states(Planner *planner);

/* dynamics.c: the states, and the functions for the time after initialisation. */
bool planner_write_dynamics(Planner *planner);

/* bind.c: also sets `open_parameters` and, in the first plan, the renewals and `finalize`. */
bool planner_write_bind(Planner *planner);

/* Where `bind` leaves the nominal value of a slot, or NO_INDEX. */
Slot planner_nominal(Planner *planner, Slot slot);

/* idle.c: moves what an algorithm leaves at its pre value to equations of their own. */
void planner_release_idle(Planner *planner, Equation *algorithm, EquationList *released);

/* guesses.c: adds to `bind`, once the loops are written. */
void planner_pass_guesses(Planner *planner, System *system);

/* assumed.c */

SlotList planner_ranked_starts(const Planner *planner);
void planner_report_assumed(Planner *planner, DiagKind kind, SlotList slots);

/* Gives that report a better hint where one of the states passes over another's start value. */
void planner_hint_at_guess(Planner *planner, SlotList assumed);

/* initial.c */
bool planner_write_initialize(Planner *planner);

/* bounds.c: warnings for the variables, or the parameters, that leave their min and max. */
void planner_check_bounds(Planner *planner, bool of_parameters, StatementList *statements);

/* entries.c */

FunctionId planner_function(Planner *planner, const char *name, StatementList body);

/* A pass over the equations, followed by the aliases and the effects of the system's whens. */
FunctionId planner_event_function(Planner *planner, const char *name, const System *system,
                                  StatementList pass);

/* Gives the aliases the values of their representatives. */
void planner_write_back(Planner *planner, StatementList *statements);
void planner_list_blanks(Planner *planner);
void planner_list_constrained(Planner *planner);

/* An algorithm that computes nothing and belongs to no event, as an assert. */
bool equation_is_check(const Ir *ir, const Equation *equation);

#endif
