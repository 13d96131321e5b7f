/* Zero crossings and time events: lowers the relations and roundings that cause events
 * (specification, 8.5; Cellier and Kofman, "Continuous System Simulation", chapter 9).
 *
 * An integrator needs smooth equations, so a relation must keep its value during a step, and may
 * change only at an event. The relation `a < b` is therefore replaced by a discrete variable,
 * with two new equations:
 *
 *     gap  = a - b             the zero-crossing function, which is continuous
 *     held = relation(i, gap)  discrete, and so evaluated only at events
 *
 * The run watches the sign of each zero-crossing function, locates the time at which it changes,
 * and makes an event there. `gap` and `held` are the names that `minimo show` prints. Since both
 * are ordinary equations, sorting orders them with all others, and a loop through a relation is
 * found like any other algebraic loop.
 *
 * If a - b is c*time + d, where c is a literal and d is constant between events, no search is
 * needed. The relation becomes a time event at the instant -d/c.
 *
 * A rounding, such as floor(x), becomes a discrete variable with two zero-crossing functions:
 * the distances of x from the two ends of the interval in which the rounding has that value.
 *
 * Relations inside noEvent() or inside functions never arrive here. Locating the crossings is
 * the job of runtime/. */
#include "dae/prepare/site.h"
#include "dae/system/linear.h"
#include "ir/print.h"

#include <math.h>

typedef struct {
    Visitor visitor;
    const EventSite *site;
    bool found;
} VariationSearch;

static bool is_enclosing_iterator(const EnclosingLoop *loop, ExprId local)
{
    for (; loop; loop = loop->outer)
        if (loop->range.iterator == local)
            return true;
    return false;
}

static bool find_continuous_part(Visitor *visitor, ExprId id)
{
    VariationSearch *search = (VariationSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_VARIABLE)
        search->found |= variable_is_continuous(ir_variable(visitor->ir, node.index));
    else if (node.kind == EXPR_LOCAL && search->site->algorithm)
        search->found |= !is_enclosing_iterator(search->site->loops, id);
    else
        search->found |= node.kind == EXPR_SERVICE;
    return !search->found;
}

/* Whether the expression can change between events. In an algorithm, any local but an iterator
 * may. */
static bool varies_between_events(const EventSite *site, ExprId id)
{
    EventLowering *lowering = site->lowering;
    VariationSearch search = {{lowering->ir,
                               lowering->scratch,
                               HAS_VARIABLE | HAS_LOCAL | HAS_EFFECT,
                               find_continuous_part,
                               {0}},
                              site,
                              false};
    visit(&search.visitor, id);
    return search.found;
}

/* Whether `id` is slope * time + offset, where both are constant between events. `form` is set
 * to the two. */
static bool is_linear_in_time(const EventSite *site, ExprId id, LinearForm *form)
{
    Ir *ir = site->lowering->ir;
    *form = linear_split(ir, site->lowering->scratch, id, expr_variable(ir, VAR_TIME), true);
    return form->coefficient && !varies_between_events(site, form->coefficient) &&
           !varies_between_events(site, form->rest);
}

static const char *helper_name(const EventSite *site, const char *what, ExprId operation)
{
    Ir *ir = site->lowering->ir;
    return text_format(ir->arena, "%s(%s)", what,
                       expr_excerpt(site->lowering->scratch, ir, operation));
}

/* Returns the variable that holds the time of the last event. A relation on time compares this
 * and not `time`, so that it keeps its value between events. */
static ExprId event_time(EventLowering *lowering)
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

/* Defines a zero-crossing function or the time of a time event. It is NaN, and so causes no
 * event, while the relation is not evaluated or its transition is not watched. */
static void define_while_watched(const EventSite *site, const HelperVariable *helper, ExprId value)
{
    Ir *ir = site->lowering->ir;
    ExprId watched = site->equation->event_condition, undefined = expr_real(ir, NAN);
    site_define(site, helper, watched ? expr_if(ir, watched, value, undefined) : value, undefined);
    site_default_to_nan(site, helper);
}

static void add_time_event(const EventSite *site, ExprId operation, ExprId time)
{
    EventLowering *lowering = site->lowering;
    HelperVariable instant = site_add_helper(site, helper_name(site, "instant", operation),
                                             TYPE_REAL, VARIABILITY_DISCRETE);
    define_while_watched(site, &instant, time);
    for (uint32_t i = 0; i < instant.size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->sources.event_times,
                 (TimeRelation){instant.slot + i, site->equation->owner, operation});
}

/* At the instant of its event, such a relation takes the value that it has just afterwards. Only
 * the initial system evaluates it exactly as it is written. */
static ExprId lower_time_relation(const EventSite *site, ExprId relation, LinearForm function,
                                  bool is_strict)
{
    Ir *ir = site->lowering->ir;
    ExprId instant = linear_root(ir, function);
    add_time_event(site, relation, instant);

    ExprId now = event_time(site->lowering);
    bool becomes_true = ir_expr(ir, function.coefficient).number < 0;
    Builtin after = becomes_true ? BUILTIN_GREATER_EQUAL : BUILTIN_LESS;
    Builtin literal = becomes_true ? (is_strict ? BUILTIN_GREATER : BUILTIN_GREATER_EQUAL)
                                   : (is_strict ? BUILTIN_LESS : BUILTIN_LESS_EQUAL);
    return expr_if(ir, expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0),
                   expr_binary(ir, literal, now, instant), expr_binary(ir, after, now, instant));
}

static HelperVariable add_crossing_function(const EventSite *site, ExprId operation, ExprId value)
{
    HelperVariable function = site_add_helper(site, helper_name(site, "gap", operation), TYPE_REAL,
                                              VARIABILITY_CONTINUOUS);
    define_while_watched(site, &function, value);
    return function;
}

static void add_crossings(const EventSite *site, ExprId operation, const HelperVariable *function,
                          Slot held, bool is_strict)
{
    EventLowering *lowering = site->lowering;
    for (uint32_t i = 0; i < function->size; i++)
        VEC_PUSH(lowering->arena, lowering->dae->sources.crossings,
                 (ZeroCrossing){.function = function->slot + i,
                                .relation = held == NO_INDEX ? held : held + i,
                                .is_strict = is_strict,
                                .span = site->span,
                                .owner = site->equation->owner,
                                .written = operation});
}

/* In `off = s < 0`, the relation takes the start value of `off`. That is the first guess if the
 * relation is part of a mixed loop. */
static void inherit_start(const EventSite *site, const HelperVariable *held)
{
    Ir *ir = site->lowering->ir;
    const Equation *equation = site->equation;
    if (site->algorithm || site->loops || !expr_is_special(ir, equation->right, SPECIAL_EVENT))
        return;
    Slot slot = ir_expr_slot(ir, equation->left);
    if (slot != NO_INDEX)
        ir_variable(ir, held->var)->start =
            ir_attribute_at(ir, ir_variable_at(ir, slot)->start, slot);
}

static ExprId lower_relation(const EventSite *site, ExprId relation)
{
    Ir *ir = site->lowering->ir;
    Expr node = ir_expr(ir, relation);
    bool is_less = node.index == BUILTIN_LESS || node.index == BUILTIN_LESS_EQUAL;
    bool is_strict = node.index == BUILTIN_LESS || node.index == BUILTIN_GREATER;
    ExprId difference = expr_subtract(ir, node.operands[!is_less], node.operands[is_less]);

    LinearForm form;
    double slope = 0;
    if (is_linear_in_time(site, difference, &form) &&
        expr_is_literal(ir, form.coefficient, &slope) && slope != 0)
        return lower_time_relation(site, relation, form, is_strict);

    HelperVariable function = add_crossing_function(site, relation, difference);
    HelperVariable held = site_add_helper(site, helper_name(site, "held", relation), TYPE_BOOLEAN,
                                          VARIABILITY_DISCRETE);
    ExprId operands[] = {
        site_table_index(site, &function, site->lowering->dae->sources.crossings.count),
        function.access};
    EventSite reached = *site;
    reached.guard = EXPR_TRUE;
    site_define(&reached, &held, expr_service(ir, SERVICE_RELATION, TYPE_BOOLEAN, operands, 2),
                EXPR_FALSE);
    add_crossings(site, relation, &function, held.slot, is_strict);
    inherit_start(site, &held);
    return held.access;
}

/* An algorithm also runs between events, so a rounding in it must test whether this is an event,
 * and else keep its value. */
static ExprId only_at_events(const EventSite *site, ExprId value, ExprId held)
{
    Dae *dae = site->lowering->dae;
    if (!site->algorithm)
        return value;
    if (!dae->at_event)
        dae->at_event = add_runtime_input(site->lowering, "atEvent", TYPE_BOOLEAN);
    return expr_if(site->lowering->ir, dae->at_event, value, held);
}

/* Returns the lower or the upper end of the interval in which the rounding gives `held`. */
static ExprId rounding_bound(Ir *ir, Builtin rounding, ExprId held, bool above)
{
    ExprId next = expr_add(ir, held, expr_integer(ir, above ? 1 : -1));
    if (rounding == BUILTIN_DIV) {
        ExprId ends_here = expr_binary(ir, above ? BUILTIN_LESS : BUILTIN_GREATER, held, EXPR_ZERO);
        return expr_if(ir, ends_here, held, next);
    }
    return above == (rounding == BUILTIN_CEIL) ? held : next;
}

static ExprId lower_rounding(const EventSite *site, ExprId rounding)
{
    Ir *ir = site->lowering->ir;
    Expr node = ir_expr(ir, rounding);
    ExprId argument = node.index == BUILTIN_DIV
                          ? expr_divide(ir, node.operands[0], node.operands[1])
                          : node.operands[0];
    HelperVariable held =
        site_add_helper(site, helper_name(site, "held", rounding), node.type, VARIABILITY_DISCRETE);
    site_define(site, &held, only_at_events(site, rounding, held.access), EXPR_ZERO);

    ExprId lowest = rounding_bound(ir, node.index, held.access, false);
    ExprId highest = rounding_bound(ir, node.index, held.access, true);
    HelperVariable below =
        add_crossing_function(site, rounding, expr_subtract(ir, argument, lowest));
    add_crossings(site, rounding, &below, NO_INDEX, true);
    HelperVariable above =
        add_crossing_function(site, rounding, expr_subtract(ir, highest, argument));
    add_crossings(site, rounding, &above, NO_INDEX, true);

    /* If the argument rises linearly with time, its next step is also a time event. The zero
     * crossings still catch the step if rounding error makes that event come too early. */
    LinearForm form;
    if (is_linear_in_time(site, expr_subtract(ir, argument, highest), &form)) {
        ExprId rises = expr_binary(ir, BUILTIN_GREATER, form.coefficient, EXPR_ZERO);
        add_time_event(site, rounding,
                       expr_if(ir, rises, linear_root(ir, form), expr_real(ir, NAN)));
    }
    return held.access;
}

ExprId relation_lower(const EventSite *site, ExprId operation)
{
    if (!varies_between_events(site, operation))
        return operation;
    bool is_relation = ir_expr(site->lowering->ir, operation).type == TYPE_BOOLEAN;
    return is_relation ? lower_relation(site, operation) : lower_rounding(site, operation);
}
