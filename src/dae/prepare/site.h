/* site.h: the place in an equation where an event, a sample or a delay is met, and the helper
 * variables that are defined there. In an equation a helper gets an equation of its own; in an
 * algorithm, a statement before the one at hand, since it reads the values of that moment. */
#ifndef MINIMO_DAE_PREPARE_SITE_H
#define MINIMO_DAE_PREPARE_SITE_H

#include "dae/access.h"
#include "dae/equations.h"
#include "dae/prepare/prepared.h"

/* What the sites of a model share. */
typedef struct {
    Arena *arena;
    Arena *scratch;
    Ir *ir;
    Dae *dae;
    Diags *diags;
    EquationList helpers;
    Map shared; /* what stands for a special that has been met before, by its id */
    ExprId event_time, terminal, homotopy;
} Lowering;

/* A loop around the site. */
typedef struct Level {
    Range range;
    ExprId position;   /* of the iterator's value among all that it takes, from 1 */
    bool is_statement; /* a for-statement, inside which the helpers' statements already stand */
    const struct Level *outer;
} Level;

typedef struct {
    StatementList prologue; /* before the whole algorithm */
    StatementList *before;  /* before the statement at hand */
    ExprList outputs;
} AlgorithmSite;

typedef struct {
    Rewriter rewriter;
    Lowering *lowering;
    const Equation *equation;
    Span span;
    const Level *levels;
    ExprId guard;             /* true where the site is reached */
    AlgorithmSite *algorithm; /* NULL in an equation */
    bool is_initial;          /* in an initial equation, where nothing is an event */
    bool is_uncounted;        /* in a loop whose number of turns is not known */
} Site;

/* One scalar for each turn of the loops around a site. */
typedef struct {
    VarId var;
    Slot slot;
    uint32_t size;
    ExprId access;
    Domain domain;
} Helper;

Helper site_helper(const Site *site, const char *name, ScalarType type, Variability variability);

/* Where the site is not reached and `value` might fail, the helper is `otherwise`. */
void site_define(const Site *site, const Helper *helper, ExprId value, ExprId otherwise);

/* Makes it NaN until it is defined, and whenever an algorithm passes its definition by. */
void site_leave_undefined(const Site *site, const Helper *helper);

/* A helper parameter that is bound to `value`. */
Helper site_parameter(const Site *site, const char *name, ExprId value);

/* `first`, plus the place of the helper's present element among its elements. */
ExprId site_number(const Site *site, const Helper *helper, uint32_t first);

/* A scalar that the run, not an equation, gives its value. */
ExprId lowering_given(Lowering *lowering, const char *name, ScalarType type);

/* What stands for the operand of an EVENT (relations.c). */
ExprId relation_lower(const Site *site, ExprId operation);

/* What stands for a SAMPLE, DELAY or TRANSPORT whose operands are lowered (history.c). */
ExprId sample_lower(const Site *site, const ExprId *operands);
ExprId delay_lower(const Site *site, const ExprId *operands);
ExprId transport_lower(const Site *site, const ExprId *operands);

#endif
