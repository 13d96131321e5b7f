/* Lowers assignments (specification, 11.2.1).
 *
 * The ir can assign only to a variable or a local, or to an element of one. An assignment to a
 * slice, a record or a list is therefore split. All values are first stored in temporaries, so that
 * `x[{2, 1}] := x` reads the old x, and are then copied to the targets piece by piece. */
#include "base/verify.h"
#include "flatten/chart/chart.h"
#include "flatten/component/component.h"
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"
#include "flatten/expression/lowering.h"
#include "flatten/function/function.h"
#include "flatten/statement/statement.h"

/* Checking the targets */

/* Returns why the variables in `target` cannot be assigned. If they can, it records them as outputs
 * of the algorithm and returns NULL. */
static const char *check_target(const BodyContext *body, ExprId target)
{
    Flattener *fl = body->context.fl;
    Expr root = ir_expr(fl->ir, expr_root(fl->ir, target));
    const char *fault = NULL;
    switch ((ExprKind)root.kind) {
    case EXPR_ARRAY:
        for (uint32_t i = 0; i < root.count && !fault; i++)
            fault = check_target(body, root.operands[i]);
        return fault;
    case EXPR_TABULATE:
        return expr_is(fl->ir, root.operands[1], 0) ? NULL : check_target(body, root.operands[2]);
    case EXPR_LOCAL:
        return body->algorithm
                   ? "is the iterator of a loop"
                   : frame_why_read_only(body->context.frame, expr_root(fl->ir, target));
    case EXPR_VARIABLE:
        if (root.index == VAR_TIME || !body->algorithm)
            break;
        if (ir_variable(fl->ir, root.index)->flags & VAR_SET_BY_CHART)
            return "is set by transitions alone";
        if (ir_variable(fl->ir, root.index)->variability <= VARIABILITY_PARAMETER &&
            !(body->context.in_initial && is_left_to_initialisation(fl, root.index)))
            return "is a parameter";
        algorithm_add_output(fl, body->algorithm, root.index);
        return NULL;
    default:
        break;
    }
    return "is a constant, a parameter or an iterator";
}

static const char *check_target_leaves(const BodyContext *body, const Value *target)
{
    Flattener *fl = body->context.fl;
    if (target->type.kind == KIND_RECORD) {
        AstRestriction restriction = instance_contents(fl->tree, target->type.class)->restriction;
        if (restriction != AST_IS_RECORD && restriction != AST_IS_CONNECTOR)
            return text_format(fl->scratch, "is a %s", ast_restriction_spelling(restriction));
    }
    ValueList leaves = {0};
    value_leaves(fl, target, &leaves);
    const char *fault = NULL;
    VEC_EACH (leaf, leaves)
        if (!fault && ((*leaf)->variability > VARIABILITY_CONSTANT ||
                       target->variability == VARIABILITY_CONSTANT))
            fault = check_target(body, (*leaf)->expr);
    return fault;
}

/* Adds the variables at `path` below each element of `instance` to the outputs. A field that has a
 * binding is determined already. */
static void add_field_of_all(const BodyContext *body, Instance *instance, const AstPart *next,
                             const AstPart *end)
{
    Flattener *fl = body->context.fl;
    const Component *component = instance ? component_of(fl, instance) : NULL;
    if (!component || component->contents->binding.value.expr ||
        component->contents->prefixes & (AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT))
        return;
    if (component->var) {
        algorithm_add_output(fl, body->algorithm, component->var);
    } else if (component->contents->restriction != AST_IS_RECORD) {
        return;
    } else if (next < end && !component->contents->dimensions.count) {
        add_field_of_all(body, instance_member(fl->tree, instance, next->name), next + 1, end);
    } else {
        InstanceList children = present_children(fl, instance);
        VEC_EACH (child, children)
            add_field_of_all(body, *child, next, end);
    }
}

/* To assign an element makes the whole array an output (specification, 11.1.2). The elements of an
 * array of records are variables of their own, so they are added here. */
static void add_other_records(const BodyContext *body, const AstPath *path)
{
    if (body->algorithm && path->parts.items[0].subscripts.count > 0 && !body->context.in_initial &&
        !body->context.in_action)
        add_field_of_all(body, reference_head(&body->context, path), path->parts.items + 1,
                         path->parts.items + path->parts.count);
}

static bool add_pair(const BodyContext *body, const AstExpr *left, const Value *value,
                     ValueList *targets, ValueList *values)
{
    const LowerContext *context = &body->context;
    Flattener *fl = context->fl;
    const char *name = span_excerpt(fl->scratch, left->span);
    const Value *target = lower(context, left);
    if (!target)
        return false;
    const char *fault =
        left->kind == AST_REFERENCE ? check_target_leaves(body, target) : "is no variable";
    if (fault) {
        diag_error(fl->diags, left->span, "'%s' %s, so it cannot be assigned", name, fault);
        const Instance *declared =
            left->kind == AST_REFERENCE ? reference_declared(context, &left->path) : NULL;
        if (declared)
            diag_note(fl->diags, declared->span, "it is declared here");
        return false;
    }
    add_other_records(body, &left->path);
    if (context->in_when && !context->in_action && !check_when_owner(context, left))
        return false;
    if (!value || !(value = value_for_target(fl, value, target, left->span,
                                             text_format(fl->scratch, "the value for '%s'", name))))
        return false;
    VEC_PUSH(fl->scratch, *targets, target);
    VEC_PUSH(fl->scratch, *values, value);
    return true;
}

bool lower_assignment(const BodyContext *body, const AstClause *clause)
{
    const LowerContext *context = &body->context;
    const AstExpr *left = clause->pair.left;
    ValueList targets = {0};
    ValueList values = {0};
    if (left->kind == AST_TUPLE) {
        ValueList outputs = {0};
        if (!lower_tuple_call(context, left, clause->pair.right, &outputs))
            return false;
        for (uint32_t i = 0; i < left->items.count; i++)
            if (left->items.items[i] &&
                !add_pair(body, left->items.items[i],
                          with_events_at_jumps(context, outputs.items[i]), &targets, &values))
                return false;
    } else {
        if (!add_pair(body, left, lower(context, clause->pair.right), &targets, &values))
            return false;
        values.items[0] = as_discrete(context, targets.items[0], values.items[0], clause->span);
        if (!values.items[0])
            return false;
    }
    assign_values(body, targets, values, clause->span);
    return true;
}

/* Storing the values */

static ExprId new_temporary(Ir *ir, ExprId like)
{
    Expr node = ir_expr(ir, like);
    return ir_new_local(ir, "value", node.type, node.rank);
}

ExprId store_in_temporary(const BodyContext *body, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    if (ir_expr(ir, value).kind == EXPR_LITERAL)
        return value;
    ExprId temporary = new_temporary(ir, value);
    body_add(body, statement_assign(span, temporary, value));
    return temporary;
}

const Value *store_in_temporaries(const BodyContext *body, const Value *value, Span span)
{
    Flattener *fl = body->context.fl;
    if (value->variability <= VARIABILITY_PARAMETER)
        return value;
    ExprList leaves = {0};
    value_exprs(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        *leaf = store_in_temporary(body, *leaf, span);
    return value_with_leaves(fl, value, leaves.items);
}

static bool is_access(const Ir *ir, ExprId target)
{
    ExprKind kind = ir_expr(ir, expr_root(ir, target)).kind;
    return kind == EXPR_VARIABLE || kind == EXPR_LOCAL;
}

static void store(const BodyContext *body, ExprId target, ExprId value, Span span);

static void add_check(const BodyContext *body, ExprId condition, const char *message, Span span)
{
    Ir *ir = body->context.fl->ir;
    if (condition != EXPR_TRUE)
        body_add(body, statement_assert(span, condition, expr_string(ir, message)));
}

static void store_items(const BodyContext *body, ExprId target, ExprId value, Span span)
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
    BodyContext inner = *body;
    inner.statements = &loop.loop.body;
    store(&inner, expr_element(ir, target, iterator), expr_element(ir, value, iterator), span);
    body_add(body, loop);
}

/* Returns `target` with its subexpression `link` replaced by `root`, under the same subscripts. */
static ExprId with_root(Ir *ir, ExprId target, ExprId link, ExprId root)
{
    if (target == link)
        return root;
    const ExprId *operands = ir_expr(ir, target).operands;
    return expr_element(ir, with_root(ir, operands[0], link, root), operands[1]);
}

/* Returns a binary search over the cases from `first` to `last`. */
static StatementList search_cases(Ir *ir, ExprId selector, const StatementList *cases,
                                  uint32_t first, uint32_t last, Span span)
{
    assert(1 <= first && first <= last);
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

void add_cases(const BodyContext *body, ExprId selector, const StatementList *cases, uint32_t count,
               Span span)
{
    Ir *ir = body->context.fl->ir;
    selector = store_in_temporary(body, selector, span);
    add_check(body,
              expr_binary(ir, BUILTIN_AND, expr_binary(ir, BUILTIN_LESS, EXPR_ZERO, selector),
                          expr_binary(ir, BUILTIN_LESS_EQUAL, selector, expr_integer(ir, count))),
              "a subscript of what is changed here is out of range", span);
    if (count)
        statements_append(ir, body->statements, search_cases(ir, selector, cases, 1, count, span));
}

/* Stores into a target such as `r[i].x`, which selects one of several variables, with one case for
 * each. */
static void store_in_one_of(const BodyContext *body, ExprId target, ExprId value, Span span)
{
    Ir *ir = body->context.fl->ir;
    Expr choices = ir_expr(ir, expr_root(ir, target));
    ExprId link = target;
    while (ir_expr(ir, ir_expr(ir, link).operands[0]).kind == EXPR_ELEMENT)
        link = ir_expr(ir, link).operands[0];
    StatementList *cases = ARENA_ARRAY(body->context.fl->scratch, StatementList, choices.count);
    for (uint32_t i = 0; i < choices.count; i++) {
        BodyContext inner = *body;
        inner.statements = &cases[i];
        store(&inner, with_root(ir, target, link, choices.operands[i]), value, span);
    }
    add_cases(body, ir_expr(ir, link).operands[1], cases, choices.count, span);
}

/* Stores a value. Unless the target is one access, it is written piece by piece, so the value must
 * not read it. */
static void store(const BodyContext *body, ExprId target, ExprId value, Span span)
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

/* A local that is assigned as a whole takes on the size of the value, so a declared size is checked
 * afterwards. */
static void check_sizes(const BodyContext *body, const Value *target, const Value *value, Span span)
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

/* Stores each value in a temporary. All outputs of one call are stored by a single call
 * statement. */
static ExprId *store_all_in_temporaries(const BodyContext *body, ValueList values, Span span)
{
    Flattener *fl = body->context.fl;
    Ir *ir = fl->ir;
    ExprId *held = ARENA_ARRAY(fl->scratch, ExprId, values.count);
    Statement call = {0};
    for (uint32_t i = 0; i < values.count; i++) {
        ExprId value = values.items[i]->expr;
        Expr node = ir_expr(ir, value);
        if (node.kind != EXPR_OUTPUT) {
            held[i] = store_in_temporary(body, value, span);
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

void assign_values(const BodyContext *body, ValueList targets, ValueList values, Span span)
{
    assert(targets.count == values.count);
    Flattener *fl = body->context.fl;
    ValueList lefts = {0};
    ValueList rights = {0};
    for (uint32_t i = 0; i < targets.count; i++) {
        value_leaves(fl, targets.items[i], &lefts);
        value_leaves(fl, values.items[i], &rights);
    }
    for (uint32_t i = 0; i < lefts.count; i++)
        if (lefts.items[i]->type.kind == KIND_INTEGER)
            rights.items[i] = value_with_expr(fl, rights.items[i],
                                              with_overflow_checks(fl, rights.items[i]->expr));
    bool is_simple = lefts.count == 1 && is_access(fl->ir, lefts.items[0]->expr);
    const ExprId *held =
        is_simple ? &rights.items[0]->expr : store_all_in_temporaries(body, rights, span);
    for (uint32_t i = 0; i < lefts.count; i++) {
        if (lefts.items[i]->variability == VARIABILITY_CONSTANT)
            continue;
        store(body, lefts.items[i]->expr, held[i], span);
        check_sizes(body, lefts.items[i], rights.items[i], span);
    }
}
