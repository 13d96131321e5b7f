/* Forward mode over a function's statements (Griewank and Walther, Evaluating Derivatives, ch. 3).
 * The derivative runs the same statements on the same locals. Each local that may vary has a
 * tangent, which is assigned just before the local is, while the old value can still be read. */
#include "ir/derive.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor;                /* looks for something with a tangent */
    Differentiator *differentiator; /* has the tangents of locals among what is `done` */
    const Function *original;
    bool has_found;
    bool has_grown; /* this pass has added a tangent */
} Deriver;

static ExprId tangent_of(const Deriver *deriver, ExprId target)
{
    Differentiator *d = deriver->differentiator;
    ExprId root = expr_root(d->ir, target);
    ExprId tangent = expr_accessed(d->ir, root) ? differentiate(d, root) : map_get(&d->done, root);
    return tangent == NO_INDEX || tangent == EXPR_ZERO ? EXPR_NONE : tangent;
}

static ExprId add_tangent(Deriver *deriver, ExprId target)
{
    Differentiator *d = deriver->differentiator;
    ExprId local = expr_root(d->ir, target);
    if (!target || !is_real(d->ir, local) || expr_accessed(d->ir, local) ||
        tangent_of(deriver, local))
        return tangent_of(deriver, local);
    const char *name = text_format(d->ir->arena, "der(%s)", ir_local(d->ir, local)->name);
    ExprId tangent = ir_new_local(d->ir, name, TYPE_REAL, ir_expr(d->ir, local).rank);
    map_put(d->scratch, &d->done, local, tangent);
    deriver->has_grown = true;
    return tangent;
}

/* Which locals may vary */

static bool find_tangent(Visitor *visitor, ExprId id)
{
    Deriver *deriver = (Deriver *)visitor;
    ExprKind kind = ir_expr(visitor->ir, id).kind;
    if ((kind == EXPR_LOCAL || kind == EXPR_VARIABLE) && tangent_of(deriver, id))
        deriver->has_found = true;
    return !deriver->has_found && is_real(visitor->ir, id);
}

static bool may_vary(Deriver *deriver, ExprId id)
{
    deriver->visitor.seen = (Map){0};
    deriver->has_found = false;
    visit(&deriver->visitor, id);
    return deriver->has_found;
}

static void spread_tangents(Deriver *deriver, StatementList statements)
{
    VEC_EACH (s, statements) {
        if (s->kind == STATEMENT_ASSIGN) {
            if (!tangent_of(deriver, s->assign.target) && may_vary(deriver, s->assign.value))
                add_tangent(deriver, s->assign.target);
        } else if (s->kind == STATEMENT_CALL && may_vary(deriver, s->call.call)) {
            VEC_EACH (target, s->call.targets)
                add_tangent(deriver, *target);
        } else if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WHILE) {
            spread_tangents(deriver, s->branch.body);
            spread_tangents(deriver, s->branch.otherwise);
        } else if (s->kind == STATEMENT_FOR) {
            spread_tangents(deriver, s->loop.body);
        }
    }
}

/* The statements. Each of these is false after an obstacle. */

static bool derive_assignment(Deriver *deriver, Span span, ExprId target, ExprId value,
                              StatementList *list)
{
    Ir *ir = deriver->differentiator->ir;
    ExprId tangent = tangent_of(deriver, target);
    if (!tangent)
        return true;
    ExprId derivative = differentiate(deriver->differentiator, value);
    if (derivative)
        VEC_PUSH(ir->arena, *list,
                 statement_assign(span, expr_reroot(ir, target, tangent),
                                  derivative_in_shape(ir, value, derivative)));
    return derivative;
}

static bool derive_call_statement(Deriver *deriver, const Statement *s, StatementList *list)
{
    Ir *ir = deriver->differentiator->ir;
    ExprList outputs = ir_function(ir, ir_expr(ir, s->call.call).index)->outputs;
    Statement derived = {.kind = STATEMENT_CALL, .span = s->span};
    bool is_needed = false;
    for (uint32_t i = 0; i < outputs.count; i++) {
        ExprId target = i < s->call.targets.count ? s->call.targets.items[i] : EXPR_NONE;
        ExprId tangent = tangent_of(deriver, target);
        is_needed |= tangent != EXPR_NONE;
        if (is_real(ir, outputs.items[i]))
            VEC_PUSH(ir->arena, derived.call.targets,
                     tangent ? expr_reroot(ir, target, tangent) : EXPR_NONE);
    }
    if (!is_needed)
        return true;
    derived.call.call = differentiate(deriver->differentiator, s->call.call);
    if (!derived.call.call)
        return false;
    bool varies = derived.call.call != EXPR_ZERO;
    if (varies)
        VEC_PUSH(ir->arena, *list, derived);
    for (uint32_t i = 0; i < s->call.targets.count; i++)
        if (!varies || !is_real(ir, outputs.items[i]))
            derive_assignment(deriver, s->span, s->call.targets.items[i],
                              expr_output(ir, s->call.call, i, NULL), list);
    return true;
}

static bool derive_statements(Deriver *deriver, StatementList *statements);

static bool is_procedure(const Statement *s)
{
    return s->kind == STATEMENT_EFFECT || (s->kind == STATEMENT_CALL && s->call.targets.count == 0);
}

/* Appends what must come before `s`, and replaces the bodies in it. */
static bool derive_statement(Deriver *deriver, Statement *s, StatementList *list)
{
    Differentiator *d = deriver->differentiator;
    if (d->of_procedure && is_procedure(s))
        return d->of_procedure(d, s, list);
    switch (s->kind) {
    case STATEMENT_ASSIGN:
        return derive_assignment(deriver, s->span, s->assign.target, s->assign.value, list);
    case STATEMENT_CALL:
        return derive_call_statement(deriver, s, list);
    case STATEMENT_IF:
    case STATEMENT_WHILE:
        return derive_statements(deriver, &s->branch.body) &&
               derive_statements(deriver, &s->branch.otherwise);
    case STATEMENT_FOR:
        return derive_statements(deriver, &s->loop.body);
    case STATEMENT_EXTERNAL:
        d->obstacle =
            text_format(d->ir->arena, "the external function '%s'", deriver->original->name);
        return false;
    default:
        return true;
    }
}

static bool derive_statements(Deriver *deriver, StatementList *statements)
{
    StatementList list = {0};
    VEC_EACH (original, *statements) {
        Statement copy = *original;
        if (!derive_statement(deriver, &copy, &list))
            return false;
        VEC_PUSH(deriver->differentiator->ir->arena, list, copy);
    }
    *statements = list;
    return true;
}

static Deriver deriver_of(Differentiator *d, const Function *original)
{
    return (Deriver){.visitor = {d->ir, d->scratch, HAS_LOCAL | HAS_VARIABLE, find_tangent, {0}},
                     .differentiator = d,
                     .original = original};
}

static bool derive_all(Deriver *deriver, StatementList *statements)
{
    do {
        deriver->has_grown = false;
        spread_tangents(deriver, *statements);
    } while (deriver->has_grown);
    return derive_statements(deriver, statements);
}

bool differentiate_statements(Differentiator *differentiator, StatementList *statements)
{
    Deriver deriver = deriver_of(differentiator, NULL);
    return derive_all(&deriver, statements);
}

/* The function */

static void declare(Deriver *deriver, const DerivativeInput *inputs, Function *derivative)
{
    Arena *arena = deriver->differentiator->ir->arena;
    const Function *original = deriver->original;
    derivative->is_impure = original->is_impure;
    VEC_EACH (input, original->inputs)
        VEC_PUSH(arena, derivative->inputs, *input);
    for (uint32_t i = 0; i < original->inputs.count; i++)
        if (inputs[i].is_passed)
            VEC_PUSH(arena, derivative->inputs, add_tangent(deriver, original->inputs.items[i]));
    VEC_EACH (output, original->outputs)
        if (is_real(deriver->visitor.ir, *output))
            VEC_PUSH(arena, derivative->outputs, add_tangent(deriver, *output));
}

typedef struct {
    Visitor visitor;
    FunctionId callee;
    bool is_called;
} CallSearch;

static bool find_call(Visitor *visitor, ExprId id)
{
    CallSearch *search = (CallSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    search->is_called |= node.kind == EXPR_CALL && node.index == search->callee;
    return true;
}

/* The derivatives that were made on the way fail too, if any of them calls back. */
static void give_up(const Differentiator *d, FunctionId failed)
{
    CallSearch search = {{d->ir, d->scratch, HAS_CALL, find_call, {0}}, failed, false};
    for (FunctionId id = failed + 1; id < d->ir->functions.count; id++)
        visit_statements(&search.visitor, ir_function(d->ir, id)->body);
    FunctionId end = search.is_called ? d->ir->functions.count : failed + 1;
    for (FunctionId id = failed; id < end; id++)
        ir_function(d->ir, id)->obstacle = d->obstacle;
}

static void make_derivative(const Differentiator *outer, const Function *original,
                            const DerivativeInput *inputs, FunctionId id)
{
    Ir *ir = outer->ir;
    Arena *scratch = arena_new(outer->scratch);
    Differentiator inner = {.ir = ir, .scratch = scratch, .in_time = outer->in_time};
    Deriver deriver = deriver_of(&inner, original);
    declare(&deriver, inputs, ir_function(ir, id));
    StatementList body = original->body;
    if (derive_all(&deriver, &body))
        ir_function(ir, id)->body = body;
    else
        give_up(&inner, id);
    arena_free(scratch);
}

/* The store gives equal lists of flags one id. */
static uint64_t key_of(const Differentiator *d, FunctionId function, const DerivativeInput *inputs)
{
    uint32_t count = ir_function(d->ir, function)->inputs.count;
    ExprId *flags = ARENA_ARRAY(d->scratch, ExprId, count + 1);
    for (uint32_t i = 0; i <= count; i++)
        flags[i] = (i < count ? inputs[i].is_passed : d->in_time) ? EXPR_TRUE : EXPR_FALSE;
    return map_pair(function, expr_array(d->ir, flags, count + 1));
}

FunctionId derive_body(Differentiator *differentiator, FunctionId function,
                       const DerivativeInput *inputs)
{
    Ir *ir = differentiator->ir;
    uint64_t key = key_of(differentiator, function, inputs);
    FunctionId id = map_get(&ir->derived, key);
    if (id == NO_INDEX) {
        const Function *original = ir_function(ir, function);
        id = ir_new_function(ir, text_format(ir->arena, "der(%s)", original->name), original->span);
        map_put(ir->arena, &ir->derived, key, id);
        make_derivative(differentiator, original, inputs, id);
    }
    const char *obstacle = ir_function(ir, id)->obstacle;
    if (obstacle)
        differentiator->obstacle = obstacle;
    return obstacle ? 0 : id;
}
