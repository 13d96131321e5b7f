/* partitions.h: what the steps of clocks/ share. A step returns false after errors. */
#ifndef MINIMO_DAE_CLOCKS_PARTITIONS_H
#define MINIMO_DAE_CLOCKS_PARTITIONS_H

#include "dae/clocks/rational.h"
#include "dae/graph/groups.h"
#include "dae/system/dynamic_system.h"
#include "ir/search.h"

/* The values of Variable.system. Each partition with differential equations is a system of its own,
 * from SYSTEM_FIRST_DISCRETIZED on. All other clocked equations are sorted together, because two
 * partitions may each read a result of the other at one instant. */
enum {
    SYSTEM_CONTINUOUS,
    SYSTEM_NONE, /* no equation computes it: a Clock, or a value that the run or a tick stores */
    SYSTEM_CLOCKED,
    SYSTEM_FIRST_DISCRETIZED
};

/* One scalar use of a constructor of clocks, or of an operator that joins two partitions. */
typedef struct {
    Special special;
    Span span;
    const char *owner;
    Slot result;            /* the variable that stands in its place */
    Slot argument;          /* the variable that holds its first operand, or NO_INDEX */
    Slot clock;             /* the clock that a sample() names, or NO_INDEX */
    const ExprId *operands; /* as in expr.h */
} ClockOperator;

typedef enum {
    TIE_EQUATION,
    TIE_CONNECT,
    TIE_OPERATOR,  /* between a sample() and its clock, or a clock and its interval */
    TIE_CONVERSION /* between two clocks of one base clock, as by subSample() */
} TieKind;

/* A tie is anything that makes some variables share a clock, such as one scalar equation. Ties and
 * slots are the nodes of a bipartite graph. The slots come first in their numbering. */
typedef struct {
    TieKind kind;
    Span span;
    const char *owner;
    Slot defined; /* the variable that stands alone on its left, or NO_INDEX */

    /* An operator in it that needs continuous time or a solver method, as "der()"; or NULL. */
    const char *dynamic_operator;
} Tie;

/* Why a node is known to be clocked, or to be continuous-time. */
typedef struct {
    uint32_t node;
    Span span;
    const char *reason; /* continues the phrase "it is clocked because" */
} Evidence;
typedef VEC(Evidence) EvidenceList;

/* In units of the base clock's interval, or of seconds if that is rational. */
typedef struct {
    Rational period, shift;
} ClockRate;

/* A scalar under pre(), in a partition with an event iteration. */
typedef struct {
    ExprId value, pre;
    ExprId previous; /* its value at the tick before; EXPR_NONE if it is continuous */
} TickPreValue;

/* One sample(start, interval) in such a partition. */
typedef struct {
    ExprId tick;   /* its value */
    ExprId is_due; /* one of its instants has come since the tick before */
} TickSampler;

/* A sub-clock partition. */
typedef struct {
    uint32_t base;
    ClockRate rate;       /* its period is invalid until it has been inferred */
    uint32_t fixed_by;    /* the operator that gave it its rate, or NO_INDEX for a default clock */
    uint32_t fixed_at;    /* the node at which it did so */
    uint32_t dynamic_tie; /* a tie that has a dynamic operator, or NO_INDEX */
    SolverMethod method;  /* matters only if there is such a tie */
    bool has_work;        /* it has more than Clocks */

    /* These are set by split.c. The first three are the variables of its SubClock. */
    ExprId is_ticking, is_first, interval;
    uint32_t system;
    SlotList inputs; /* the results of the operators that bring values into it */
    SlotList slots;  /* its variables, apart from those and the Clocks */
    EquationList equations, initial_equations; /* only if it is a system of its own */
    StatementList saves;                       /* these store the values that previous() reads */
    bool has_machine;
    bool iterates; /* it has reinit() or sample(start, interval), and so an event iteration */
    VEC(TickPreValue) pre_values;
    VEC(TickSampler) samplers;
} ClockPartition;

/* A base-clock partition. */
typedef struct {
    uint32_t constructor; /* an operator that makes its clock, or NO_INDEX for a default clock */
    Span span;
    uint64_t steps;
} BasePartition;

typedef struct {
    Arena *arena, *scratch;
    Ir *ir;
    Diags *diags;
    Model model; /* a copy, whose equations the steps replace */

    VEC(ClockOperator) operators;

    uint32_t slot_count;
    VEC(Tie) ties;          /* those of the equations come first, in their order */
    Groups tied_slots;      /* by tie */
    uint32_t *partition_of; /* by node; NO_INDEX in continuous time */
    VEC(ClockPartition) partitions;
    VEC(BasePartition) bases;

    EquationList clocked_equations; /* those of SYSTEM_CLOCKED */
    ClockSchedule schedule;
    Plan plan; /* collects the loops and functions */
} ClockAnalysis;

static inline ClockPartition *partition_at(const ClockAnalysis *analysis, uint32_t node)
{
    uint32_t index = analysis->partition_of[node];
    return index == NO_INDEX ? NULL : &analysis->partitions.items[index];
}

static inline bool operator_is_constructor(const ClockOperator *op)
{
    return op->special == SPECIAL_RATIONAL_CLOCK || op->special == SPECIAL_REAL_CLOCK ||
           op->special == SPECIAL_EVENT_CLOCK;
}

/* Whether it leads from one clock to another of the same base clock. */
static inline bool operator_is_conversion(const ClockOperator *op)
{
    return op->special == SPECIAL_SOLVER_CLOCK ||
           (op->special >= SPECIAL_SUB_SAMPLE && op->special <= SPECIAL_NO_CLOCK);
}

/* machines.c */

bool state_machines_lower(ClockAnalysis *analysis);

/* Returns previous() of an access of any rank. */
ExprId previous_of_access(Ir *ir, ExprId access);

/* Gives the model a copy of its connections, which the steps may change. */
void connections_copy(ClockAnalysis *analysis);

/* operators.c */

bool clock_operators_extract(ClockAnalysis *analysis);

/* Adds a scalar that no equation computes. */
ExprId add_stored_value(Ir *ir, const char *name, ScalarType type, Span span);

bool is_clock_access(const Ir *ir, ExprId id);

/* Whether any node of the equation that has a special passes the test. */
bool equation_any(Arena *scratch, const Ir *ir, const Equation *equation, NodeTest *test);

/* partitions.c */

bool clock_partitions_find(ClockAnalysis *analysis);

/* Returns the number of ties that an equation has. */
uint32_t equation_tie_count(const Ir *ir, const Equation *equation);

/* Reports the model's faults that stand in continuous time. */
bool report_faults_unless_clocked(const ClockAnalysis *analysis);

/* mixed_arrays.c */

/* Returns whether there were any. The partitions must then be found again. */
bool mixed_arrays_split(ClockAnalysis *analysis);

/* inference.c */

bool clock_rates_infer(ClockAnalysis *analysis);
bool solver_methods_infer(ClockAnalysis *analysis);

/* Returns a phrase such as "every 0.1 s from 0.05 s on". */
const char *rate_in_words(const ClockAnalysis *analysis, uint32_t base, ClockRate rate);

/* conflicts.c */

/* Reports the shortest chain of ties from a clocked node to a continuous-time one. There must be
 * such a chain. */
void report_missing_conversion(const ClockAnalysis *analysis, EvidenceList clocked,
                               EvidenceList continuous);

/* Adds a note to the latest error for each tie on the shortest chain between two nodes. */
void note_chain(const ClockAnalysis *analysis, uint32_t from, uint32_t to,
                bool crosses_conversions);

/* split.c */

bool clock_equations_split(ClockAnalysis *analysis);

/* lowering.c */

/* Returns the body of a clocked algorithm. It begins with the previous values of its outputs, where
 * a continuous-time one begins with their start values (specification, 11.1.2). */
StatementList begin_with_previous(Ir *ir, const Equation *algorithm);

/* inline_integration.c */

/* Returns the derivative of an expression, with der() only of scalar variables. */
ExprId der_of_variables(ClockAnalysis *analysis, ExprId operand, Span span);

/* event_iteration.c */

typedef struct {
    StatementList first; /* solves the initial system */
    StatementList step;  /* integrates from the tick before */
    StatementList pass;  /* evaluates all equations from the states, with their effects */
} TickStatements;

/* Joins them into one tick. The partition's states must be those of the analysis's plan. */
StatementList tick_with_event_iteration(ClockAnalysis *analysis, const ClockPartition *partition,
                                        TickStatements parts);

/* discretize.c */

/* Makes an algorithm that computes all variables of the partition at one of its ticks. */
bool partition_discretize(ClockAnalysis *analysis, const ClockPartition *partition,
                          Equation *algorithm);

/* tick.c */

/* The equations of one system, on their way through the passes of dae/. It must not be moved. */
typedef struct {
    Model model;
    Dae dae;
    PassContext context;
    DynamicSystem dynamic;
} ClockedSystem;

/* Matches the equations of a system, and reduces their index. */
bool clocked_system_match(ClockAnalysis *analysis, uint32_t number, EquationList equations,
                          EquationList initial_equations, ClockedSystem *system);

/* Returns the rows that compute something. */
IndexList clocked_system_rows(const ClockedSystem *system);

bool tick_function_write(ClockAnalysis *analysis);

#endif
