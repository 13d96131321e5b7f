/* Checks `==` and `<>` between Reals, which the specification (3.5) forbids outside functions.
 *
 * They are harmless between discrete or clocked values, and in `if x == 0 then 1 else sin(x)/x`
 * they do what is meant. But they cause no event, so a when-clause or a guard that waits for a
 * continuously varying Real to equal something would never fire. That is an error, unless the
 * equations show that the Real changes only at events, as the output of a step does. */
#include "flatten/expression/lower.h"
#include "ir/rewrite.h"

/* An equality in the condition of a when-clause or a guard. */
typedef struct AwaitedEquality {
    AstOperator op;
    ExprId left, right;
    Span span;
} AwaitedEquality;

static void report_no_event(Flattener *fl, bool is_clear, AwaitedEquality equality)
{
    Ir *ir = fl->ir;
    VEC_PUSH(ir->arena, fl->model->faults_unless_clocked,
             (FaultUnlessClocked){
                 expr_array(ir, (ExprId[]){equality.left, equality.right}, 2), equality.span,
                 is_clear,
                 text_format(ir->arena, "'%s' on a Real that changes continuously causes no event",
                             ast_operator_spelling(equality.op)),
                 "the solver steps over the instant of equality: write <= or >=, which finds the "
                 "crossing"});
}

bool check_equality(const LowerContext *context, AstOperator op, const Value *left,
                    const Value *right, Span span)
{
    Flattener *fl = context->fl;
    Variability variability = variability_max(left->variability, right->variability);
    if (context->frame || variability == VARIABILITY_CONSTANT ||
        (left->type.kind != KIND_REAL && right->type.kind != KIND_REAL))
        return true;
    if (fl->diags->is_strict) {
        diag_error(fl->diags, span, "'%s' cannot compare Reals outside a function",
                   ast_operator_spelling(op));
        return false;
    }
    if (variability < VARIABILITY_CONTINUOUS || context->no_events || context->in_when ||
        context->in_initial)
        return true;
    AwaitedEquality equality = {op, left->expr, right->expr, span};
    if (context->is_event_condition)
        VEC_PUSH(fl->scratch, fl->awaited_equalities, equality);
    else
        report_no_event(fl, true, equality);
    return true;
}

/* This search follows each continuous variable to the expression that defines it, until it meets
 * one without a definition, such as `time` or a state. */
typedef struct {
    Visitor visitor;
    Map definitions; /* from a slot to the other side of its equation */
    Map sources;     /* from a slot to that of the output which is connected to it */
    Map followed;    /* the slots that have been reached */
    ExprList waiting;
    bool is_continuous;
} ContinuitySearch;

static bool search_continuity(Visitor *visitor, ExprId id)
{
    ContinuitySearch *search = (ContinuitySearch *)visitor;
    const Ir *ir = visitor->ir;
    Expr node = ir_expr(ir, id);
    if (node.kind == EXPR_SPECIAL) {
        search->is_continuous |= node.index != SPECIAL_EVENT && node.index != SPECIAL_PRE &&
                                 node.index != SPECIAL_INITIAL;
        return false;
    }
    VarId var = expr_accessed(ir, id);
    if (var != VAR_TIME && (!var || ir_variable(ir, var)->variability < VARIABILITY_CONTINUOUS))
        return true;
    Slot slot = ir_expr_slot(ir, id);
    while (map_get(&search->sources, slot) != NO_INDEX &&
           map_get(&search->followed, slot) == NO_INDEX) {
        map_put(visitor->scratch, &search->followed, slot, 0);
        slot = map_get(&search->sources, slot);
    }
    uint32_t definition = map_get(&search->definitions, slot);
    if (definition == NO_INDEX)
        search->is_continuous = true;
    else
        VEC_PUSH(visitor->scratch, search->waiting, definition);
    return false;
}

static ContinuitySearch continuity_search_new(Flattener *fl)
{
    ContinuitySearch search = {
        .visitor = {fl->ir, fl->scratch, HAS_VARIABLE | HAS_SPECIAL, search_continuity, {0}}};
    VEC_EACH (equation, fl->model->equations)
        if (equation->left && !equation->domain.count && !equation->presence &&
            ir_expr_slot(fl->ir, equation->left) != NO_INDEX)
            map_put(fl->scratch, &search.definitions, ir_expr_slot(fl->ir, equation->left),
                    equation->right);
    VEC_EACH (connection, fl->model->connections)
        VEC_EACH (link, connection->links)
            if (link->a.is_source != link->b.is_source)
                map_put(fl->scratch, &search.sources, (link->a.is_source ? link->b : link->a).slot,
                        (link->a.is_source ? link->a : link->b).slot);
    return search;
}

void check_awaited_equalities(Flattener *fl)
{
    if (fl->awaited_equalities.count == 0)
        return;
    const ContinuitySearch unused = continuity_search_new(fl);
    VEC_EACH (equality, fl->awaited_equalities) {
        ContinuitySearch search = unused;
        VEC_PUSH(fl->scratch, search.waiting, equality->left);
        VEC_PUSH(fl->scratch, search.waiting, equality->right);
        while (search.waiting.count && !search.is_continuous)
            visit(&search.visitor, VEC_POP(search.waiting));
        if (search.is_continuous)
            report_no_event(fl, false, *equality);
    }
}
