#include "dae/units/units.h"

#include "dae/units/unit.h"
#include "ir/print.h"

typedef struct {
    Unit unit;
    const char *written; /* NULL for one that was worked out */
    bool is_only_time;   /* it owes nothing to a declaration */
} Measure;

typedef uint32_t MeasureId;

enum {
    NOT_INFERRED,
    ANY_UNIT,
    TIME_UNIT
};

typedef struct {
    const Ir *ir;
    Arena *scratch;
    Diags *diags;
    Span place;
    VEC(Measure) measures;
    MeasureId *inferred; /* by expression */
    Map parsed;          /* by the address of a unit's text */
    Map compared;        /* pairs of expressions */
    Map warned;          /* places */
} Checker;

static MeasureId infer(Checker *c, ExprId id);

static MeasureId add_measure(Checker *c, Measure measure)
{
    VEC_PUSH(c->scratch, c->measures, measure);
    return c->measures.count - 1;
}

static MeasureId declared(Checker *c, const char *text)
{
    MeasureId measure = text ? map_get(&c->parsed, (uintptr_t)text) : ANY_UNIT;
    if (measure == NO_INDEX) {
        Unit unit;
        measure = unit_parse(text, &unit) ? add_measure(c, (Measure){unit, text, false}) : ANY_UNIT;
        map_put(c->scratch, &c->parsed, (uintptr_t)text, measure);
    }
    return measure;
}

static MeasureId times(Checker *c, MeasureId a, MeasureId b, double exponent)
{
    if (a == ANY_UNIT || b == ANY_UNIT)
        return ANY_UNIT;
    Measure x = c->measures.items[a], y = c->measures.items[b];
    return add_measure(
        c, (Measure){unit_times(x.unit, y.unit, exponent), NULL, x.is_only_time && y.is_only_time});
}

static MeasureId power(Checker *c, MeasureId base, double exponent)
{
    if (base == ANY_UNIT)
        return ANY_UNIT;
    Measure x = c->measures.items[base];
    return add_measure(c, (Measure){unit_power(x.unit, exponent), NULL, x.is_only_time});
}

/* Whoever writes `time^2 + time` takes it for a plain number. */
static bool disagree(const Checker *c, MeasureId a, MeasureId b)
{
    Measure x = c->measures.items[a], y = c->measures.items[b];
    return a != ANY_UNIT && b != ANY_UNIT && !(x.is_only_time && y.is_only_time) &&
           !unit_agrees(x.unit, y.unit);
}

static const char *spell(const Checker *c, MeasureId id)
{
    const Measure *measure = &c->measures.items[id];
    return measure->written ? measure->written : unit_spell(c->scratch, measure->unit);
}

/* A class's fault shows in each of its instances, under other names. */
static void warn(Checker *c, const char *name, MeasureId measure, ExprId other)
{
    uint64_t place = hash_mix((uintptr_t)c->place.source, (uint64_t)c->place.begin << 32);
    if ((c->place.source && c->place.source->is_library) || map_get(&c->warned, place) != NO_INDEX)
        return;
    map_put(c->scratch, &c->warned, place, 0);
    diag_warning(c->diags, c->place, "the units disagree: '%s' is in %s, but '%s' is in %s", name,
                 spell(c, measure), expr_excerpt(c->scratch, c->ir, other),
                 spell(c, infer(c, other)));
    diag_hint(c->diags, "a factor may be missing, or a unit may be declared wrongly");
}

/* The unit of operands that must share one. */
static MeasureId common(Checker *c, const ExprId *operands, uint32_t count)
{
    MeasureId result = ANY_UNIT;
    for (uint32_t i = 0, first = 0; i < count; i++) {
        MeasureId measure = infer(c, operands[i]);
        if (result == ANY_UNIT) {
            result = measure;
            first = i;
        } else if (disagree(c, result, measure)) {
            warn(c, expr_excerpt(c->scratch, c->ir, operands[first]), result, operands[i]);
        }
    }
    return result;
}

/* The unit of operands that may differ, as the branches that an if-equation becomes do. */
static MeasureId shared_if_any(Checker *c, const ExprId *operands, uint32_t count)
{
    MeasureId first = infer(c, operands[0]);
    for (uint32_t i = 1; i < count; i++)
        if (infer(c, operands[i]) == ANY_UNIT || disagree(c, first, infer(c, operands[i])))
            return ANY_UNIT;
    return first;
}

static MeasureId infer_builtin(Checker *c, Expr node)
{
    MeasureId x = infer(c, node.operands[0]), y = infer(c, node.operands[node.count - 1]);
    double exponent;
    switch (node.index) {
    case BUILTIN_MULTIPLY:
        return times(c, x, y, 1);
    case BUILTIN_DIVIDE:
        return times(c, x, y, -1);
    case BUILTIN_SQRT:
        return power(c, x, 0.5);
    case BUILTIN_POWER:
        return expr_is_literal(c->ir, node.operands[1], &exponent) ? power(c, x, exponent)
                                                                   : ANY_UNIT;
    case BUILTIN_NEGATE:
    case BUILTIN_ABS:
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_MOD:
    case BUILTIN_REM:
        return common(c, node.operands, node.count);
    default:
        if (node.type == TYPE_BOOLEAN)
            common(c, node.operands, node.count);
        return ANY_UNIT;
    }
}

static MeasureId infer_special(Checker *c, Expr node)
{
    switch (node.index) {
    case SPECIAL_DER:
        return times(c, infer(c, node.operands[0]), TIME_UNIT, -1);
    case SPECIAL_REINIT:
        return common(c, node.operands, node.count);
    case SPECIAL_PRE:
    case SPECIAL_DELAY:
    case SPECIAL_HOMOTOPY:
    case SPECIAL_IN_STREAM:
        return infer(c, node.operands[0]);
    default:
        return ANY_UNIT;
    }
}

static MeasureId infer_node(Checker *c, Expr node)
{
    for (uint32_t i = 0; i < node.count; i++)
        infer(c, node.operands[i]);
    switch (node.kind) {
    case EXPR_VARIABLE:
        return node.index == VAR_TIME ? TIME_UNIT
                                      : declared(c, ir_variable(c->ir, node.index)->unit);
    case EXPR_SUM:
        return common(c, node.operands, node.count);
    case EXPR_BUILTIN:
        return infer_builtin(c, node);
    case EXPR_SPECIAL:
        return infer_special(c, node);
    case EXPR_IF:
        return shared_if_any(c, node.operands + 1, 2);
    case EXPR_ARRAY:
        return shared_if_any(c, node.operands, node.count);
    case EXPR_ELEMENT:
        return infer(c, node.operands[0]);
    case EXPR_TABULATE:
        return infer(c, node.operands[2]);
    case EXPR_REDUCE:
        return node.index == REDUCE_PRODUCT ? ANY_UNIT : infer(c, node.operands[2]);
    default:
        return ANY_UNIT;
    }
}

/* A constant of one with a unit, as in `x / unitTime`, has been folded away by now. */
static MeasureId infer(Checker *c, ExprId id)
{
    Expr node = ir_expr(c->ir, id);
    if (!(node.traits & HAS_VARIABLE))
        return ANY_UNIT;
    if (c->inferred[id] == NOT_INFERRED) {
        MeasureId measure = infer_node(c, node);
        c->inferred[id] = node.traits & LOST_A_FACTOR ? ANY_UNIT : measure;
    }
    return c->inferred[id];
}

/* An if on the right is taken branch by branch, with the left too if that has its condition. */
static void check_equal(Checker *c, ExprId left, ExprId right)
{
    common(c, (ExprId[]){left, right}, 2);
    Expr a = ir_expr(c->ir, left), b = ir_expr(c->ir, right);
    if (b.kind != EXPR_IF || b.traits & LOST_A_FACTOR ||
        map_get(&c->compared, map_pair(left, right)) != NO_INDEX)
        return;
    map_put(c->scratch, &c->compared, map_pair(left, right), 0);
    bool in_step = a.kind == EXPR_IF && a.operands[0] == b.operands[0];
    for (uint32_t branch = 1; branch <= 2 && !(a.traits & LOST_A_FACTOR); branch++)
        check_equal(c, in_step ? a.operands[branch] : left, b.operands[branch]);
}

static void check_statements(Checker *c, StatementList statements)
{
    VEC_EACH (s, statements) {
        c->place = s->span;
        if (s->kind == STATEMENT_ASSIGN) {
            check_equal(c, s->assign.target, s->assign.value);
        } else if (s->kind == STATEMENT_EFFECT) {
            infer(c, s->effect);
        } else if (s->kind == STATEMENT_FOR) {
            check_statements(c, s->loop.body);
        } else if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WHILE) {
            infer(c, s->branch.condition);
            check_statements(c, s->branch.body);
            check_statements(c, s->branch.otherwise);
        }
    }
}

static void check_equations(Checker *c, EquationList equations)
{
    VEC_EACH (equation, equations) {
        c->place = equation->span;
        check_equal(c, equation->left, equation->right);
        check_statements(c, equation->body);
    }
}

static void check_binding(Checker *c, const Variable *variable)
{
    c->place = variable->span;
    MeasureId measure = declared(c, variable->unit);
    if (disagree(c, measure, infer(c, variable->binding)))
        warn(c, variable->name, measure, variable->binding);
}

void units_check(const Model *model, Diags *diags)
{
    const Ir *ir = model->ir;
    Checker c = {.ir = ir, .scratch = arena_new(diags->arena), .diags = diags};
    c.inferred = ARENA_ARRAY(c.scratch, MeasureId, ir->exprs.count);
    while (c.measures.count <= ANY_UNIT)
        add_measure(&c, (Measure){0});
    Measure seconds = {.written = "s", .is_only_time = true};
    unit_parse(seconds.written, &seconds.unit);
    add_measure(&c, seconds);
    VEC_EACH (variable, ir->variables)
        if ((*variable)->binding)
            check_binding(&c, *variable);
    check_equations(&c, model->equations);
    check_equations(&c, model->initial_equations);
    arena_free(c.scratch);
}
