/* The walk that finds everything that makes events, keeping track of the loops and conditions
 * around it. */
#include "dae/prepare/site.h"

#include <math.h>

static Site site_within(const Site *site)
{
    Site inner = *site;
    inner.rewriter.done = (Map){0};
    return inner;
}

static ExprId lower_guarded(Site *site, ExprId id, ExprId condition)
{
    Ir *ir = site->rewriter.ir;
    unsigned risky = HAS_SPECIAL | HAS_HAZARD;
    if ((ir_expr(ir, id).traits & risky) != risky)
        return rewrite(&site->rewriter, id);
    Site inner = site_within(site);
    inner.guard = expr_binary(ir, BUILTIN_AND, site->guard, condition);
    return rewrite(&inner.rewriter, id);
}

/* An IF, AND or OR: the first operand decides which of the others are evaluated. */
static ExprId lower_conditional(Site *site, ExprId id)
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

static ExprId lower_comprehension(Site *site, ExprId id)
{
    Ir *ir = site->rewriter.ir;
    Expr node = ir_expr(ir, id);
    ExprId operands[] = {node.operands[0], rewrite(&site->rewriter, node.operands[1]), EXPR_NONE};
    double count = 0;
    Site inner = site_within(site);
    inner.is_uncounted |= !expr_is_literal(ir, operands[1], &count);
    Level level = {{operands[0], (uint32_t)fmax(count, 0)}, operands[0], false, site->levels};
    inner.levels = &level;
    operands[2] = rewrite(&inner.rewriter, node.operands[2]);
    return expr_rebuild(ir, id, operands);
}

static ExprId lower_homotopy(Lowering *lowering, ExprId actual, ExprId simplified)
{
    Ir *ir = lowering->ir;
    if (!lowering->homotopy) {
        lowering->homotopy = lowering_given(lowering, "lambda", TYPE_REAL);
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

static ExprId lower_terminal(Lowering *lowering)
{
    if (!lowering->terminal)
        lowering->terminal = lowering_given(lowering, "terminal()", TYPE_BOOLEAN);
    return lowering->terminal;
}

static ExprId lower_trigger(const Site *site, Expr node)
{
    if (site->is_uncounted) {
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

/* The same relation or sample in several equations is one trigger, unless its place matters. */
static ExprId lower_shared_trigger(const Site *site, ExprId id)
{
    Lowering *lowering = site->lowering;
    Expr node = ir_expr(lowering->ir, id);
    bool is_guarded =
        site->equation->watched || (site->guard != EXPR_TRUE && (node.traits & HAS_HAZARD));
    if (site->algorithm || site->equation->presence || is_guarded || (node.traits & HAS_LOCAL))
        return lower_trigger(site, node);
    uint64_t key = map_pair(site->equation->part, id);
    ExprId lowered = map_get(&lowering->shared, key);
    if (lowered == NO_INDEX) {
        Site outside = *site;
        outside.levels = NULL;
        outside.guard = EXPR_TRUE;
        lowered = lower_trigger(&outside, node);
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

static ExprId lower_special(const Site *site, ExprId id)
{
    Ir *ir = site->rewriter.ir;
    Expr node = ir_expr(ir, id);
    switch (node.kind == EXPR_SPECIAL ? node.index : NO_INDEX) {
    case SPECIAL_EVENT:
    case SPECIAL_DELAY:
        return site->is_initial ? node.operands[0] : lower_shared_trigger(site, id);
    case SPECIAL_SAMPLE:
        return site->is_initial ? EXPR_FALSE : lower_shared_trigger(site, id);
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
    Site *site = (Site *)rewriter;
    Ir *ir = rewriter->ir;
    ExprKind kind = ir_expr(ir, id).kind;
    if (kind == EXPR_IF || expr_is_builtin(ir, id, BUILTIN_AND) ||
        expr_is_builtin(ir, id, BUILTIN_OR))
        return lower_conditional(site, id);
    if (kind == EXPR_TABULATE || kind == EXPR_REDUCE)
        return lower_comprehension(site, id);
    if (kind == EXPR_SPECIAL)
        return lower_special(site, rewrite_operands(rewriter, id));
    return EXPR_NONE;
}

static StatementList lower_statements(const Site *site, StatementList statements);

static StatementList lower_loop_body(const Site *site, const Statement *loop)
{
    Ir *ir = site->rewriter.ir;
    double first = 1;
    double step = 1;
    double last = 0;
    Site inner = site_within(site);
    inner.is_uncounted |= !expr_is_literal(ir, loop->loop.first, &first) ||
                          !expr_is_literal(ir, loop->loop.step, &step) ||
                          !expr_is_literal(ir, loop->loop.last, &last);
    ExprId turns = expr_subtract(ir, loop->loop.iterator, loop->loop.first);
    if (step != 1)
        turns = expr_binary(ir, BUILTIN_DIV, turns, loop->loop.step);
    Range range = {loop->loop.iterator, (uint32_t)fmax(floor((last - first) / step) + 1, 0)};
    Level level = {range, expr_add(ir, turns, EXPR_ONE), true, site->levels};
    inner.levels = &level;
    return lower_statements(&inner, loop->loop.body);
}

static void lower_statement(Site *site, Statement statement, StatementList *list)
{
    Rewriter *rewriter = &site->rewriter;
    site->algorithm->before = list;
    if (statement.kind == STATEMENT_IF || statement.kind == STATEMENT_WHILE) {
        site->is_uncounted |= statement.kind == STATEMENT_WHILE;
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

static StatementList lower_statements(const Site *site, StatementList statements)
{
    StatementList list = {0};
    VEC_EACH (statement, statements) {
        Site here = site_within(site);
        here.span = statement->span;
        lower_statement(&here, *statement, &list);
    }
    return list;
}

static void lower_algorithm(Site *site, Equation *equation)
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

static const Level *levels_of(Arena *arena, Domain domain)
{
    Level *levels = ARENA_ARRAY(arena, Level, domain.count);
    for (uint32_t i = 0; i < domain.count; i++)
        levels[i] =
            (Level){domain.items[i], domain.items[i].iterator, false, i ? &levels[i - 1] : NULL};
    return domain.count ? &levels[domain.count - 1] : NULL;
}

static void lower_equation(Lowering *lowering, Equation *equation, bool is_initial)
{
    if (!equation_has(lowering->ir, equation, HAS_SPECIAL))
        return;
    Site site = {
        .rewriter = {lowering->ir, lowering->scratch, HAS_SPECIAL, lower_node, {0}},
        .lowering = lowering,
        .equation = equation,
        .span = equation->span,
        .levels = levels_of(lowering->scratch, equation->domain),
        .guard = EXPR_TRUE,
        .is_initial = is_initial,
    };
    if (equation->kind == EQUATION_ALGORITHM)
        lower_algorithm(&site, equation);
    else
        *equation = equation_rewrite(&site.rewriter, equation);
}

/* An action runs at an event and makes none, as an initial algorithm does. */
static void lower_action(Lowering *lowering, Function *action)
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

static void list_memories(Arena *arena, const Ir *ir, EventSources *triggers)
{
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        if (!variable->companions[COMPANION_PRE])
            continue;
        Slot pre = ir_variable(ir, variable->companions[COMPANION_PRE])->slot;
        for (uint32_t i = 0; i < variable->size; i++)
            VEC_PUSH(arena, triggers->pre_variables,
                     (PreVariable){variable->slot + i, pre + i, !variable_is_continuous(variable),
                                   variable->flags & VAR_TRIGGER});
    }
}

bool triggers_lower(Arena *arena, Dae *dae, Ir *ir, Diags *diags)
{
    DiagMark mark = diag_mark(diags);
    Lowering lowering = {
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
    list_memories(arena, ir, &dae->triggers);
    dae->triggers.terminal = lowering.terminal ? ir_expr_slot(ir, lowering.terminal) : NO_INDEX;
    dae->triggers.homotopy = lowering.homotopy ? ir_expr_slot(ir, lowering.homotopy) : NO_INDEX;
    arena_free(lowering.scratch);
    return !diag_failed_since(diags, mark);
}
