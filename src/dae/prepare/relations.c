/* Relations and roundings that are held between events (specification, 8.5).
 * Each becomes a discrete variable, so that only an event evaluates it, beside continuous gaps
 * whose signs tell the run when an event is due. A relation on time alone needs no search. */
#include "dae/prepare/site.h"
#include "dae/system/linear.h"
#include "ir/print.h"

#include <math.h>

typedef struct {
    Visitor visitor;
    const Site *site;
    bool found;
} MotionSearch;

static bool is_level(const Level *level, ExprId local)
{
    for (; level; level = level->outer)
        if (level->range.iterator == local)
            return true;
    return false;
}

static bool find_motion(Visitor *visitor, ExprId id)
{
    MotionSearch *search = (MotionSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_VARIABLE)
        search->found |= variable_is_continuous(ir_variable(visitor->ir, node.index));
    else if (node.kind == EXPR_LOCAL && search->site->algorithm)
        search->found |= !is_level(search->site->levels, id);
    else
        search->found |= node.kind == EXPR_SERVICE;
    return !search->found;
}

/* Whether it can change between events. */
static bool moves(const Site *site, ExprId id)
{
    Lowering *lowering = site->lowering;
    MotionSearch search = {
        {lowering->ir, lowering->scratch, HAS_VARIABLE | HAS_LOCAL | HAS_EFFECT, find_motion, {0}},
        site,
        false};
    visit(&search.visitor, id);
    return search.found;
}

/* True where `id` is slope * time + offset, and both are constant between events. */
static bool is_ramp(const Site *site, ExprId id, Linear *ramp)
{
    Ir *ir = site->lowering->ir;
    *ramp = linear_split(ir, site->lowering->scratch, id, expr_variable(ir, VAR_TIME), true);
    return ramp->coefficient && !moves(site, ramp->coefficient) && !moves(site, ramp->rest);
}

static const char *describe(const Site *site, const char *what, ExprId operation)
{
    Ir *ir = site->lowering->ir;
    return text_format(ir->arena, "%s(%s)", what,
                       expr_excerpt(site->lowering->scratch, ir, operation));
}

/* The time of the latest event: what a relation on time compares, so that it is held. */
static ExprId event_time(Lowering *lowering)
{
    if (lowering->event_time)
        return lowering->event_time;
    Ir *ir = lowering->ir;
    Span span = lowering->dae->model->span;
    VarId var =
        helper_variable(ir, "eventTime", TYPE_REAL, VARIABILITY_DISCRETE, (Domain){0}, span);
    lowering->event_time = expr_variable(ir, var);
    VEC_PUSH(lowering->arena, lowering->helpers,
             (Equation){.kind = EQUATION_DEFINE,
                        .type = TYPE_REAL,
                        .span = span,
                        .owner = "",
                        .left = lowering->event_time,
                        .right = expr_variable(ir, VAR_TIME)});
    return lowering->event_time;
}

/* NaN wherever the relation is to make no event. */
static void define_watched(const Site *site, const Helper *helper, ExprId value)
{
    Ir *ir = site->lowering->ir;
    ExprId watched = site->equation->watched, undefined = expr_real(ir, NAN);
    site_define(site, helper, watched ? expr_if(ir, watched, value, undefined) : value, undefined);
    site_leave_undefined(site, helper);
}

static void add_instant(const Site *site, ExprId operation, ExprId time)
{
    Lowering *lowering = site->lowering;
    Helper instant =
        site_helper(site, describe(site, "instant", operation), TYPE_REAL, VARIABILITY_DISCRETE);
    define_watched(site, &instant, time);
    for (uint32_t i = 0; i < instant.size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->triggers.event_times, instant.slot + i);
}

/* At its instant such a relation takes the value that it has just after, but for initialisation,
 * which takes it literally. */
static ExprId lower_time_relation(const Site *site, ExprId relation, Linear gap, bool is_strict)
{
    Ir *ir = site->lowering->ir;
    ExprId instant = linear_root(ir, gap);
    add_instant(site, relation, instant);

    ExprId now = event_time(site->lowering);
    bool turns_true = ir_expr(ir, gap.coefficient).number < 0;
    Builtin after = turns_true ? BUILTIN_GREATER_EQUAL : BUILTIN_LESS;
    Builtin literal = turns_true ? (is_strict ? BUILTIN_GREATER : BUILTIN_GREATER_EQUAL)
                                 : (is_strict ? BUILTIN_LESS : BUILTIN_LESS_EQUAL);
    return expr_if(ir, expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0),
                   expr_binary(ir, literal, now, instant), expr_binary(ir, after, now, instant));
}

static Helper add_gap(const Site *site, ExprId operation, ExprId value)
{
    Helper gap =
        site_helper(site, describe(site, "gap", operation), TYPE_REAL, VARIABILITY_CONTINUOUS);
    define_watched(site, &gap, value);
    return gap;
}

static void add_crossings(const Site *site, ExprId operation, const Helper *gap, Slot held,
                          bool is_strict)
{
    Lowering *lowering = site->lowering;
    for (uint32_t i = 0; i < gap->size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->triggers.crossings,
                 (ZeroCrossing){.function = gap->slot + i,
                                .relation = held == NO_INDEX ? held : held + i,
                                .is_strict = is_strict,
                                .span = site->span,
                                .owner = site->equation->owner,
                                .written = operation});
}

/* `off = s < 0` hands the start value of `off` on, as the first guess of a loop through it. */
static void inherit_start(const Site *site, const Helper *held)
{
    Ir *ir = site->lowering->ir;
    const Equation *equation = site->equation;
    if (site->algorithm || site->levels || !expr_is_special(ir, equation->right, SPECIAL_EVENT))
        return;
    Slot slot = ir_expr_slot(ir, equation->left);
    if (slot != NO_INDEX)
        ir_variable(ir, held->var)->start =
            ir_attribute_at(ir, ir_variable_at(ir, slot)->start, slot);
}

static ExprId lower_relation(const Site *site, ExprId relation)
{
    Ir *ir = site->lowering->ir;
    Expr node = ir_expr(ir, relation);
    bool is_less = node.index == BUILTIN_LESS || node.index == BUILTIN_LESS_EQUAL;
    bool is_strict = node.index == BUILTIN_LESS || node.index == BUILTIN_GREATER;
    ExprId difference = expr_subtract(ir, node.operands[!is_less], node.operands[is_less]);

    Linear ramp;
    double slope = 0;
    if (is_ramp(site, difference, &ramp) && expr_is_literal(ir, ramp.coefficient, &slope) &&
        slope != 0)
        return lower_time_relation(site, relation, ramp, is_strict);

    Helper gap = add_gap(site, relation, difference);
    Helper held =
        site_helper(site, describe(site, "held", relation), TYPE_BOOLEAN, VARIABILITY_DISCRETE);
    ExprId operands[] = {site_number(site, &gap, site->lowering->dae->triggers.crossings.count),
                         gap.access};
    Site reached = *site;
    reached.guard = EXPR_TRUE;
    site_define(&reached, &held, expr_service(ir, SERVICE_RELATION, TYPE_BOOLEAN, operands, 2),
                EXPR_FALSE);
    add_crossings(site, relation, &gap, held.slot, is_strict);
    inherit_start(site, &held);
    return held.access;
}

/* An algorithm runs between events too, so there a rounding must ask whether this is one. */
static ExprId only_at_events(const Site *site, ExprId value, ExprId held)
{
    Dae *dae = site->lowering->dae;
    if (!site->algorithm)
        return value;
    if (!dae->at_event)
        dae->at_event = lowering_given(site->lowering, "atEvent", TYPE_BOOLEAN);
    return expr_if(site->lowering->ir, dae->at_event, value, held);
}

/* The end, below or above, of the interval in which the rounding gives `held`. */
static ExprId rounding_bound(Ir *ir, Builtin rounding, ExprId held, bool above)
{
    ExprId next = expr_add(ir, held, expr_integer(ir, above ? 1 : -1));
    if (rounding == BUILTIN_DIV) {
        ExprId ends_here = expr_binary(ir, above ? BUILTIN_LESS : BUILTIN_GREATER, held, EXPR_ZERO);
        return expr_if(ir, ends_here, held, next);
    }
    return above == (rounding == BUILTIN_CEIL) ? held : next;
}

static ExprId lower_rounding(const Site *site, ExprId rounding)
{
    Ir *ir = site->lowering->ir;
    Expr node = ir_expr(ir, rounding);
    ExprId argument = node.index == BUILTIN_DIV
                          ? expr_divide(ir, node.operands[0], node.operands[1])
                          : node.operands[0];
    Helper held =
        site_helper(site, describe(site, "held", rounding), node.type, VARIABILITY_DISCRETE);
    site_define(site, &held, only_at_events(site, rounding, held.access), EXPR_ZERO);

    ExprId lowest = rounding_bound(ir, node.index, held.access, false);
    ExprId highest = rounding_bound(ir, node.index, held.access, true);
    Helper below = add_gap(site, rounding, expr_subtract(ir, argument, lowest));
    add_crossings(site, rounding, &below, NO_INDEX, true);
    Helper above = add_gap(site, rounding, expr_subtract(ir, highest, argument));
    add_crossings(site, rounding, &above, NO_INDEX, true);

    /* A ramp's next step is an exact instant; the gaps catch it where rounding spoils that. */
    Linear ramp;
    if (is_ramp(site, expr_subtract(ir, argument, highest), &ramp)) {
        ExprId rises = expr_binary(ir, BUILTIN_GREATER, ramp.coefficient, EXPR_ZERO);
        add_instant(site, rounding, expr_if(ir, rises, linear_root(ir, ramp), expr_real(ir, NAN)));
    }
    return held.access;
}

ExprId relation_lower(const Site *site, ExprId operation)
{
    if (!moves(site, operation))
        return operation;
    bool is_relation = ir_expr(site->lowering->ir, operation).type == TYPE_BOOLEAN;
    return is_relation ? lower_relation(site, operation) : lower_rounding(site, operation);
}
