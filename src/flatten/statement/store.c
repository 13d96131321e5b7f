/* The ir statements that give values to variables, slices, records and lists of them. The ir can
 * assign only to a variable or a local, or to an element of one. */
#include "flatten/chart/chart.h"

static ExprId new_temporary(Ir *ir, ExprId like)
{
    Expr node = ir_expr(ir, like);
    return ir_new_local(ir, "value", node.type, node.rank);
}

ExprId hold(const Body *body, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    if (ir_expr(ir, value).kind == EXPR_LITERAL)
        return value;
    ExprId temporary = new_temporary(ir, value);
    body_add(body, statement_assign(span, temporary, value));
    return temporary;
}

const Value *hold_value(const Body *body, const Value *value, Span span)
{
    Flattener *fl = body->context.fl;
    if (value->variability <= VARIABILITY_PARAMETER)
        return value;
    ExprList leaves = {0};
    value_exprs(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        *leaf = hold(body, *leaf, span);
    return value_with_leaves(fl, value, leaves.items);
}

static bool is_access(const Ir *ir, ExprId target)
{
    ExprKind kind = ir_expr(ir, expr_root(ir, target)).kind;
    return kind == EXPR_VARIABLE || kind == EXPR_LOCAL;
}

static void store(const Body *body, ExprId target, ExprId value, Span span);

static void add_check(const Body *body, ExprId condition, const char *message, Span span)
{
    Ir *ir = body->context.fl->ir;
    if (condition != EXPR_TRUE)
        body_add(body, statement_assert(span, condition, expr_string(ir, message)));
}

static void store_items(const Body *body, ExprId target, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    Expr node = ir_expr(ir, target);
    ExprId count = expr_size(ir, target, 0);
    add_check(body, expr_binary(ir, BUILTIN_EQUAL, count, expr_size(ir, value, 0)),
              "the two sides of the assignment differ in size", span);
    if (node.kind == EXPR_ARRAY) {
        for (uint32_t i = 0; i < node.count; i++)
            store(body, node.operands[i], expr_element(ir, value, expr_integer(ir, i + 1)), span);
        return;
    }
    ExprId iterator = new_iterator(body->context.fl);
    Statement loop = statement_for(span, iterator, count, (StatementList){0});
    Body inner = *body;
    inner.statements = &loop.loop.body;
    store(&inner, expr_element(ir, target, iterator), expr_element(ir, value, iterator), span);
    body_add(body, loop);
}

/* The chain of subscripts `target`, on `root` in place of the array that it starts from. */
static ExprId with_root(Ir *ir, ExprId target, ExprId link, ExprId root)
{
    if (target == link)
        return root;
    const ExprId *operands = ir_expr(ir, target).operands;
    return expr_element(ir, with_root(ir, operands[0], link, root), operands[1]);
}

/* The cases from `first` to `last`, by bisection. */
static StatementList search_cases(Ir *ir, ExprId selector, const StatementList *cases,
                                  uint32_t first, uint32_t last, Span span)
{
    if (first == last)
        return cases[first - 1];
    uint32_t middle = first + (last - first) / 2;
    StatementList choice = {0};
    statements_add_if(ir, &choice, span,
                      expr_binary(ir, BUILTIN_LESS_EQUAL, selector, expr_integer(ir, middle)),
                      search_cases(ir, selector, cases, first, middle, span),
                      search_cases(ir, selector, cases, middle + 1, last, span));
    return choice;
}

void add_cases(const Body *body, ExprId selector, const StatementList *cases, uint32_t count,
               Span span)
{
    Ir *ir = body->context.fl->ir;
    selector = hold(body, selector, span);
    add_check(body,
              expr_binary(ir, BUILTIN_AND, expr_binary(ir, BUILTIN_LESS, EXPR_ZERO, selector),
                          expr_binary(ir, BUILTIN_LESS_EQUAL, selector, expr_integer(ir, count))),
              "a subscript of what is changed here is out of range", span);
    if (count)
        statements_append(ir, body->statements, search_cases(ir, selector, cases, 1, count, span));
}

/* `r[i].x`, where each r has an x of its own: one branch for each. */
static void store_in_one_of(const Body *body, ExprId target, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    Expr choices = ir_expr(ir, expr_root(ir, target));
    ExprId link = target;
    while (ir_expr(ir, ir_expr(ir, link).operands[0]).kind == EXPR_ELEMENT)
        link = ir_expr(ir, link).operands[0];
    StatementList *cases = ARENA_ARRAY(body->context.fl->scratch, StatementList, choices.count);
    for (uint32_t i = 0; i < choices.count; i++) {
        Body inner = *body;
        inner.statements = &cases[i];
        store(&inner, with_root(ir, target, link, choices.operands[i]), value, span);
    }
    add_cases(body, ir_expr(ir, link).operands[1], cases, choices.count, span);
}

/* Unless the target is an access, nothing in it may be read by the value. */
static void store(const Body *body, ExprId target, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    if (body->context.in_action && expr_accessed(ir, target))
        store_in_action(body, target, value, span);
    else if (is_access(ir, target))
        body_add(body, statement_assign(span, target, value));
    else if (ir_expr(ir, target).kind == EXPR_ELEMENT)
        store_in_one_of(body, target, value, span);
    else
        store_items(body, target, value, span);
}

/* A whole local takes any size, so one that was declared with a size is checked. */
static void check_sizes(const Body *body, const Value *target, const Value *value, Span span)
{
    Flattener *fl = body->context.fl;
    Ir *ir = fl->ir;
    Expr local = ir_expr(ir, target->expr);
    for (uint32_t i = 0; local.kind == EXPR_LOCAL && i < target->rank; i++) {
        ExprId declared = target->dimensions[i].size;
        ExprId actual = expr_size(ir, target->expr, i);
        if (declared != actual && declared != value->dimensions[i].size)
            add_check(body, expr_binary(ir, BUILTIN_EQUAL, actual, declared),
                      text_format(fl->scratch, "the value does not have the size of '%s'",
                                  ir_local(ir, target->expr)->name),
                      span);
    }
}

/* Holds each value in a local. The outputs of one call get theirs from one statement. */
static ExprId *hold_all(const Body *body, ValueList values, Span span)
{
    Flattener *fl = body->context.fl;
    Ir *ir = fl->ir;
    ExprId *held = ARENA_ARRAY(fl->scratch, ExprId, values.count);
    Statement call = {0};
    for (uint32_t i = 0; i < values.count; i++) {
        ExprId value = values.items[i]->expr;
        Expr node = ir_expr(ir, value);
        if (node.kind != EXPR_OUTPUT) {
            held[i] = hold(body, value, span);
            continue;
        }
        if (node.operands[0] != call.call.call) {
            call = statement_call(ir, span, node.operands[0]);
            body_add(body, call);
        }
        ExprId *target = &call.call.targets.items[node.index];
        held[i] = *target = *target ? *target : new_temporary(ir, value);
    }
    return held;
}

void assign_values(const Body *body, ValueList targets, ValueList values, Span span)
{
    Flattener *fl = body->context.fl;
    ValueList lefts = {0};
    ValueList rights = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        value_leaves(fl, targets.items[i], &lefts);
        value_leaves(fl, values.items[i], &rights);
    }
    bool is_simple = lefts.count == 1 && is_access(fl->ir, lefts.items[0]->expr);
    const ExprId *held = is_simple ? &rights.items[0]->expr : hold_all(body, rights, span);
    for (uint32_t i = 0; i < lefts.count; i++) {
        if (lefts.items[i]->variability == VARIABILITY_CONSTANT)
            continue;
        store(body, lefts.items[i]->expr, held[i], span);
        check_sizes(body, lefts.items[i], rights.items[i], span);
    }
}
