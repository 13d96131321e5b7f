/* Finds everything in a model that causes events or needs the run's help, and fills in the
 * EventSources.
 *
 * A rewriter walks over each equation, and keeps track of the site: the loops around the current
 * expression, and the condition under which it is evaluated. zero_crossings.c and sample_delay.c
 * do the lowering at each site. This file itself lowers homotopy(), terminal() and the effects,
 * such as terminate(). */
#include "dae/prepare/site.h"

#include <math.h>

/* Returns a copy of the site with an empty cache, since an expression may be lowered differently
 * at another site. */
static EventSite site_within(const EventSite *site)
{
    EventSite inner = *site;
    inner.rewriter.done = (Map){0};
    return inner;
}

/* Lowers an expression that is evaluated only if `condition` holds. That matters only if the
 * expression has both a special and an operation that can fail. */
static ExprId lower_guarded(EventSite *site, ExprId id, ExprId condition)
{
    Ir *ir = site->rewriter.ir;
    unsigned risky = HAS_SPECIAL | MAY_FAIL;
    if ((ir_expr(ir, id).traits & risky) != risky)
        return rewrite(&site->rewriter, id);
    EventSite inner = site_within(site);
    inner.guard = expr_binary(ir, BUILTIN_AND, site->guard, condition);
    return rewrite(&inner.rewriter, id);
}

/* Lowers an if-expression, an `and` or an `or`, whose first operand decides which of the others
 * are evaluated. */
static ExprId lower_conditional(EventSite *site, ExprId id)
{
    Ir *ir = site->rewriter.ir;
    Expr node = ir_expr(ir, id);
    ExprId holds = rewrite(&site->rewriter, node.operands[0]);
    ExprId fails = expr_unary(ir, BUILTIN_NOT, holds);
    ExprId operands[3] = {holds};
    operands[1] =
        lower_guarded(site, node.operands[1], expr_is_builtin(ir, id, BUILTIN_OR) ? fails : holds);
    if (node.kind == EXPR_IF)
        operands[2] = lower_guarded(site, node.operands[2], fails);
    return expr_rebuild(ir, id, operands);
}

static ExprId lower_comprehension(EventSite *site, ExprId id)
{
    Ir *ir = site->rewriter.ir;
    Expr node = ir_expr(ir, id);
    ExprId operands[] = {node.operands[0], rewrite(&site->rewriter, node.operands[1]), EXPR_NONE};
    double count = 0;
    EventSite inner = site_within(site);
    inner.has_unknown_count |= !expr_is_literal(ir, operands[1], &count);
    EnclosingLoop enclosing = {
        {operands[0], (uint32_t)fmax(count, 0)}, operands[0], false, site->loops};
    inner.loops = &enclosing;
    operands[2] = rewrite(&inner.rewriter, node.operands[2]);
    return expr_rebuild(ir, id, operands);
}

/* During initialisation, homotopy() is lambda * actual + (1 - lambda) * simplified. At lambda =
 * 0 and at lambda = 1, the other expression is not evaluated. */
static ExprId lower_homotopy(EventLowering *lowering, ExprId actual, ExprId simplified)
{
    Ir *ir = lowering->ir;
    if (!lowering->homotopy) {
        lowering->homotopy = add_runtime_input(lowering, "lambda", TYPE_REAL);
        ir_variable(ir, expr_accessed(ir, lowering->homotopy))->start = EXPR_ONE;
    }
    ExprId lambda = lowering->homotopy;
    ExprId blend = expr_add(ir, expr_multiply(ir, lambda, actual),
                            expr_multiply(ir, expr_subtract(ir, EXPR_ONE, lambda), simplified));
    blend = expr_if(ir, expr_binary(ir, BUILTIN_GREATER, lambda, EXPR_ZERO), blend, simplified);
    ExprId is_blended =
        expr_binary(ir, BUILTIN_AND, expr_special(ir, SPECIAL_INITIAL, TYPE_BOOLEAN, NULL, 0),
                    expr_binary(ir, BUILTIN_LESS, lambda, EXPR_ONE));
    return expr_if(ir, is_blended, blend, actual);
}

static ExprId lower_terminal(EventLowering *lowering)
{
    if (!lowering->terminal)
        lowering->terminal = add_runtime_input(lowering, "terminal()", TYPE_BOOLEAN);
    return lowering->terminal;
}

static ExprId lower_event_source(const EventSite *site, Expr node)
{
    if (site->has_unknown_count) {
        diag_error(
            site->lowering->diags, site->span,
            "this makes events, but stands in a loop whose length is not known before the run");
        diag_hint(site->lowering->diags, "use parameters for the range, or write noEvent(...)");
        return node.operands[0];
    }
    if (node.index == SPECIAL_EVENT)
        return relation_lower(site, node.operands[0]);
    if (node.index == SPECIAL_SAMPLE)
        return sample_lower(site, node.operands);
    return delay_lower(site, node.operands);
}

/* A relation or a sample() that appears in several equations becomes one event source, unless
 * its meaning depends on its site. */
static ExprId lower_shared_source(const EventSite *site, ExprId id)
{
    EventLowering *lowering = site->lowering;
    Expr node = ir_expr(lowering->ir, id);
    bool is_guarded =
        site->equation->event_condition || (site->guard != EXPR_TRUE && (node.traits & MAY_FAIL));
    if (site->algorithm || site->equation->presence || is_guarded || (node.traits & HAS_LOCAL))
        return lower_event_source(site, node);
    uint64_t key = map_pair(site->equation->part, id);
    ExprId lowered = map_get(&lowering->shared, key);
    if (lowered == NO_INDEX) {
        EventSite outside = *site;
        outside.loops = NULL;
        outside.guard = EXPR_TRUE;
        lowered = lower_event_source(&outside, node);
        map_put(lowering->scratch, &lowering->shared, key, lowered);
    }
    return lowered;
}

static ExprId lower_effect(Ir *ir, ExprId id)
{
    static const struct {
        Special special;
        Service service;
    } effects[] = {{SPECIAL_TERMINATE, SERVICE_TERMINATE},
                   {SPECIAL_FIRED, SERVICE_FIRED},
                   {SPECIAL_NEW, SERVICE_NEW},
                   {SPECIAL_ADD, SERVICE_ADD},
                   {SPECIAL_REMOVE, SERVICE_REMOVE},
                   {SPECIAL_ASSIGNED, SERVICE_ASSIGNED}};
    Expr node = ir_expr(ir, id);
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (expr_is_special(ir, id, effects[i].special))
            return expr_service(ir, effects[i].service, node.type, node.operands, node.count);
    return id;
}

static ExprId lower_special(const EventSite *site, ExprId id)
{
    Ir *ir = site->rewriter.ir;
    Expr node = ir_expr(ir, id);
    switch (node.kind == EXPR_SPECIAL ? node.index : NO_INDEX) {
    case SPECIAL_EVENT:
    case SPECIAL_DELAY:
        return site->is_initial ? node.operands[0] : lower_shared_source(site, id);
    case SPECIAL_SAMPLE:
        return site->is_initial ? EXPR_FALSE : lower_shared_source(site, id);
    case SPECIAL_TRANSPORT:
        return transport_lower(site, node.operands);
    case SPECIAL_HOMOTOPY:
        return lower_homotopy(site->lowering, node.operands[0], node.operands[1]);
    case SPECIAL_TERMINAL:
        return lower_terminal(site->lowering);
    default:
        return lower_effect(ir, id);
    }
}

static ExprId lower_node(Rewriter *rewriter, ExprId id)
{
    EventSite *site = (EventSite *)rewriter;
    Ir *ir = rewriter->ir;
    ExprKind kind = ir_expr(ir, id).kind;
    if (kind == EXPR_IF || expr_is_builtin(ir, id, BUILTIN_AND) ||
        expr_is_builtin(ir, id, BUILTIN_OR))
        return lower_conditional(site, id);
    if (kind == EXPR_TABULATE || kind == EXPR_REDUCE)
        return lower_comprehension(site, id);
    ExprId expanded = expr_is_special(ir, id, SPECIAL_EVENT) ? sign_test_expand(site, id) : id;
    if (expanded != id)
        return rewrite(rewriter, expanded);
    if (kind == EXPR_SPECIAL)
        return lower_special(site, rewrite_operands(rewriter, id));
    return EXPR_NONE;
}

static StatementList lower_statements(const EventSite *site, StatementList statements);

static StatementList lower_loop_body(const EventSite *site, const Statement *loop)
{
    Ir *ir = site->rewriter.ir;
    double first = 1;
    double step = 1;
    double last = 0;
    EventSite inner = site_within(site);
    inner.has_unknown_count |= !expr_is_literal(ir, loop->loop.first, &first) ||
                               !expr_is_literal(ir, loop->loop.step, &step) ||
                               !expr_is_literal(ir, loop->loop.last, &last);
    ExprId iterations = expr_subtract(ir, loop->loop.iterator, loop->loop.first);
    if (step != 1)
        iterations = expr_binary(ir, BUILTIN_DIV, iterations, loop->loop.step);
    IterationRange range = {loop->loop.iterator,
                            (uint32_t)fmax(floor((last - first) / step) + 1, 0)};
    EnclosingLoop enclosing = {range, expr_add(ir, iterations, EXPR_ONE), true, site->loops};
    inner.loops = &enclosing;
    return lower_statements(&inner, loop->loop.body);
}

static void lower_statement(EventSite *site, Statement statement, StatementList *list)
{
    Rewriter *rewriter = &site->rewriter;
    site->algorithm->before = list;
    if (statement.kind == STATEMENT_IF || statement.kind == STATEMENT_WHILE) {
        site->has_unknown_count |= statement.kind == STATEMENT_WHILE;
        statement.branch.condition = rewrite(rewriter, statement.branch.condition);
        statement.branch.body = lower_statements(site, statement.branch.body);
        statement.branch.otherwise = lower_statements(site, statement.branch.otherwise);
    } else if (statement.kind == STATEMENT_FOR) {
        statement.loop.first = rewrite(rewriter, statement.loop.first);
        statement.loop.step = rewrite(rewriter, statement.loop.step);
        statement.loop.last = rewrite(rewriter, statement.loop.last);
        statement.loop.body = lower_loop_body(site, &statement);
    } else {
        StatementList lowered = rewrite_statements(rewriter, (StatementList){&statement, 1, 1});
        if (lowered.count == 0)
            return;
        statement = lowered.items[0];
    }
    VEC_PUSH(rewriter->ir->arena, *list, statement);
}

static StatementList lower_statements(const EventSite *site, StatementList statements)
{
    StatementList list = {0};
    VEC_EACH (statement, statements) {
        EventSite here = site_within(site);
        here.span = statement->span;
        lower_statement(&here, *statement, &list);
    }
    return list;
}

static void lower_algorithm(EventSite *site, Equation *equation)
{
    Arena *arena = site->rewriter.ir->arena;
    AlgorithmSite algorithm = {0};
    VEC_EACH (output, equation->outputs)
        VEC_PUSH(arena, algorithm.outputs, *output);
    site->algorithm = &algorithm;
    StatementList body = lower_statements(site, equation->body);
    site->algorithm = NULL;
    statements_append(site->rewriter.ir, &algorithm.prologue, body);
    equation->body = algorithm.prologue;
    equation->outputs = algorithm.outputs;
}

static const EnclosingLoop *loops_of_domain(Arena *arena, Domain domain)
{
    EnclosingLoop *loops = ARENA_ARRAY(arena, EnclosingLoop, domain.count);
    for (uint32_t i = 0; i < domain.count; i++)
        loops[i] = (EnclosingLoop){domain.items[i], domain.items[i].iterator, false,
                                   i ? &loops[i - 1] : NULL};
    return domain.count ? &loops[domain.count - 1] : NULL;
}

static void lower_equation(EventLowering *lowering, Equation *equation, bool is_initial)
{
    if (!equation_has(lowering->ir, equation, HAS_SPECIAL))
        return;
    EventSite site = {
        .rewriter = {lowering->ir, lowering->scratch, HAS_SPECIAL, lower_node, {0}},
        .lowering = lowering,
        .equation = equation,
        .span = equation->span,
        .loops = loops_of_domain(lowering->scratch, equation->domain),
        .guard = EXPR_TRUE,
        .is_initial = is_initial,
    };
    if (equation->kind == EQUATION_ALGORITHM)
        lower_algorithm(&site, equation);
    else
        *equation = equation_rewrite(&site.rewriter, equation);
}

/* An action runs at an event and causes none itself, so it is lowered like an initial algorithm. */
static void lower_action(EventLowering *lowering, Function *action)
{
    Equation algorithm = {.kind = EQUATION_ALGORITHM, .span = action->span, .body = action->body};
    lower_equation(lowering, &algorithm, true);
    action->body = algorithm.body;
}

static void list_conditional_helpers(Arena *arena, const Ir *ir, Dae *dae)
{
    VEC_EACH (equation, dae->equations) {
        ExprList targets = equation->kind == EQUATION_DEFINE ? (ExprList){&equation->left, 1, 1}
                                                             : equation->outputs;
        for (uint32_t i = 0; equation->presence && i < targets.count; i++) {
            VarId var = expr_accessed(ir, targets.items[i]);
            if (ir_variable(ir, var)->flags & VAR_HELPER)
                map_put(arena, &dae->conditional_helpers, var, 1);
        }
    }
}

static void list_pre_variables(Arena *arena, const Ir *ir, EventSources *sources)
{
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (!variable->companions[COMPANION_PRE])
            continue;
        Slot pre = ir_variable(ir, variable->companions[COMPANION_PRE])->slot;
        for (uint32_t i = 0; i < variable->size; i++)
            VEC_PUSH(arena, sources->pre_variables,
                     (PreVariable){variable->slot + i, pre + i, !variable_is_continuous(variable),
                                   variable->flags & VAR_WHEN_CONDITION});
    }
}

bool event_sources_lower(Arena *arena, Dae *dae, Ir *ir, Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    EventLowering lowering = {
        .arena = arena, .scratch = arena_new(arena), .ir = ir, .dae = dae, .diags = diags};
    VEC_EACH (equation, dae->equations)
        lower_equation(&lowering, equation, false);
    VEC_EACH (equation, dae->initial_equations)
        lower_equation(&lowering, equation, true);
    VEC_EACH (action, dae->model->charts.actions)
        lower_action(&lowering, ir_function(ir, *action));
    VEC_EACH (helper, lowering.helpers)
        VEC_PUSH(arena, dae->equations, *helper);

    list_conditional_helpers(arena, ir, dae);
    list_pre_variables(arena, ir, &dae->sources);
    dae->sources.terminal = lowering.terminal ? ir_expr_slot(ir, lowering.terminal) : NO_INDEX;
    dae->sources.homotopy = lowering.homotopy ? ir_expr_slot(ir, lowering.homotopy) : NO_INDEX;
    arena_free(lowering.scratch);
    return !diag_failed_since(diags, mark);
}
