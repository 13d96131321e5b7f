/* site.h: a site is the place in an equation where a relation, a sample() or a delay() is found,
 * with the loops and conditions around it.
 *
 * Lowering defines helper variables at a site. In an equation, each helper gets an equation of
 * its own. In an algorithm, it gets an assignment just before the current statement, because it
 * must read the values that the variables have at that point. */
#ifndef MINIMO_DAE_PREPARE_SITE_H
#define MINIMO_DAE_PREPARE_SITE_H

#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"

/* The state that all sites of a model share. */
typedef struct {
    Arena *arena;
    Arena *scratch;
    Ir *ir;
    Dae *dae;
    Diags *diags;
    EquationList helpers;
    Map shared;      /* from a special that was lowered before to its replacement */
    Map definitions; /* from a variable to the right side of an equation for it */
    ExprId event_time, terminal, homotopy;
} EventLowering;

/* A loop around the site. */
typedef struct EnclosingLoop {
    IterationRange range;
    ExprId position;   /* the number of the current iteration, from 1 */
    bool is_statement; /* it is a for-statement, so a helper's assignment is already inside it */
    const struct EnclosingLoop *outer;
} EnclosingLoop;

typedef struct {
    StatementList prologue; /* runs before the whole algorithm */
    StatementList *before;  /* ends just before the current statement */
    ExprList outputs;
} AlgorithmSite;

typedef struct {
    Rewriter rewriter;
    EventLowering *lowering;
    const Equation *equation;
    Span span;
    const EnclosingLoop *loops;
    ExprId guard;             /* the condition under which the site is evaluated */
    AlgorithmSite *algorithm; /* NULL in an equation */
    bool is_initial;          /* in an initial equation, where nothing causes an event */
    bool has_unknown_count;   /* in a loop whose number of iterations is not known before the run */
} EventSite;

/* A helper variable, which has one element for each iteration of the loops around its site.
 * `access` is the element of the current iteration. */
typedef struct {
    VarId var;
    Slot slot;
    uint32_t size;
    ExprId access;
    Domain domain;
} HelperVariable;

HelperVariable site_add_helper(const EventSite *site, const char *name, ScalarType type,
                               Variability variability);

/* Defines the helper as `value`. If evaluating that could fail, the helper is `otherwise`
 * whenever the site's guard is false. */
void site_define(const EventSite *site, const HelperVariable *helper, ExprId value,
                 ExprId otherwise);

/* Makes the helper NaN until it is first defined, and whenever an algorithm skips its
 * definition. */
void site_default_to_nan(const EventSite *site, const HelperVariable *helper);

/* Adds a helper parameter that is bound to `value`. */
HelperVariable site_add_parameter(const EventSite *site, const char *name, ExprId value);

/* Returns `first` plus the offset of the helper's current element. That is its index in a table
 * of EventSources in which the helper's entries begin at `first`. */
ExprId site_table_index(const EventSite *site, const HelperVariable *helper, uint32_t first);

/* Adds a scalar that gets its value from the run, and not from an equation. */
ExprId add_runtime_input(EventLowering *lowering, const char *name, ScalarType type);

/* Takes a SPECIAL_EVENT whose operands are not lowered yet. If it is sign(e) or tests abs(e) for
 * zero, returns what is to be lowered in its place, and else the event itself (sign_tests.c). */
ExprId sign_test_expand(const EventSite *site, ExprId event);

/* Returns the replacement for a relation or a rounding that causes events (zero_crossings.c). */
ExprId relation_lower(const EventSite *site, ExprId operation);

/* These return the replacement for their operator, whose operands are lowered already
 * (sample_delay.c). */
ExprId sample_lower(const EventSite *site, const ExprId *operands);
ExprId delay_lower(const EventSite *site, const ExprId *operands);
ExprId transport_lower(const EventSite *site, const ExprId *operands);

#endif
