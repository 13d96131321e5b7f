/* Moves operators that keep a state out of a loop whose range varies during the run.
 *
 * Such a loop cannot be unrolled, but each delay() or sample() needs a record of its own. If its
 * operands depend on the iterator only through subscripts, there are only so many cases:
 *
 *     for i in 1:n loop y := y + delay(x[i], T); end for;
 *
 * becomes  d := {delay(x[1], T), ..., delay(x[N], T)}  before the loop, which then reads d[i]. */
#include "flatten/expression/lowering.h"
#include "flatten/statement/statement.h"
#include "ir/rewrite.h"

typedef struct {
    Rewriter rewriter;
    const BodyContext *body;
    const Statement *loop;
} OperatorHoisting;

static bool assigns_part_of(Ir *ir, StatementList statements, ExprId id)
{
    VEC_EACH (s, statements) {
        ExprList targets = s->kind == STATEMENT_ASSIGN ? (ExprList){&s->assign.target, 1, 1}
                           : s->kind == STATEMENT_CALL ? s->call.targets
                                                       : (ExprList){0};
        VEC_EACH (target, targets)
            if (*target && expr_contains(ir, id, expr_root(ir, *target)))
                return true;
        if (s->kind == STATEMENT_FOR && assigns_part_of(ir, s->loop.body, id))
            return true;
        if ((s->kind == STATEMENT_IF || s->kind == STATEMENT_WHILE) &&
            (assigns_part_of(ir, s->branch.body, id) ||
             assigns_part_of(ir, s->branch.otherwise, id)))
            return true;
    }
    return false;
}

typedef struct {
    Visitor visitor;
    Flattener *fl;
    ExprId subscript; /* the first that reads an iterator */
    double count;     /* the size of its dimension */
} SubscriptSearch;

static bool find_subscript(Visitor *visitor, ExprId id)
{
    SubscriptSearch *search = (SubscriptSearch *)visitor;
    Ir *ir = search->fl->ir;
    Expr node = ir_expr(ir, id);
    if (!search->subscript && node.kind == EXPR_ELEMENT &&
        expr_has_free_local(search->fl, node.operands[1]) &&
        expr_is_literal(ir, expr_size(ir, node.operands[0], 0), &search->count))
        search->subscript = node.operands[1];
    return !search->subscript && node.kind != EXPR_TABULATE && node.kind != EXPR_REDUCE;
}

static ExprId keep_node(Rewriter *rewriter, ExprId id)
{
    (void)rewriter, (void)id;
    return EXPR_NONE;
}

/* Returns an array of all cases, and appends the subscripts that choose among them. Returns
 * EXPR_NONE if the operator reads an iterator in some other way. */
static ExprId all_cases(Flattener *fl, ExprId id, ExprList *subscripts)
{
    if (!expr_has_free_local(fl, id))
        return id;
    SubscriptSearch search = {{fl->ir, fl->scratch, HAS_LOCAL, find_subscript, {0}}, .fl = fl};
    visit(&search.visitor, id);
    if (!search.subscript || search.count < 1)
        return EXPR_NONE;
    VEC_PUSH(fl->scratch, *subscripts, search.subscript);
    ExprList cases = {0};
    for (uint32_t i = 1; i <= search.count; i++) {
        Rewriter rewriter = {fl->ir, fl->scratch, HAS_LOCAL, keep_node, {0}};
        map_put(fl->scratch, &rewriter.done, search.subscript, expr_integer(fl->ir, i));
        ExprId one = all_cases(fl, rewrite(&rewriter, id), i == 1 ? subscripts : &(ExprList){0});
        if (!one || (i > 1 && ir_expr(fl->ir, one).rank != ir_expr(fl->ir, cases.items[0]).rank))
            return EXPR_NONE;
        VEC_PUSH(fl->scratch, cases, one);
    }
    return expr_array(fl->ir, cases.items, cases.count);
}

static ExprId hoist_operator(Rewriter *rewriter, ExprId id)
{
    OperatorHoisting *hoisting = (OperatorHoisting *)rewriter;
    Ir *ir = rewriter->ir;
    const Statement *loop = hoisting->loop;
    if (!is_stateful_operator(ir, id) || expr_is_special(ir, id, SPECIAL_REINIT))
        return EXPR_NONE;
    ExprList subscripts = {0};
    ExprId cases = all_cases(hoisting->body->context.fl, id, &subscripts);
    if (!cases || assigns_part_of(ir, loop->loop.body, cases))
        return id;
    ExprId value = ir_new_local(ir, special_spelling(ir_expr(ir, id).index), ir_expr(ir, id).type,
                                subscripts.count);
    body_add(hoisting->body, statement_assign(loop->span, value, cases));
    VEC_EACH (subscript, subscripts)
        value = expr_element(ir, value, *subscript);
    return value;
}

bool is_stateful_operator(const Ir *ir, ExprId id)
{
    Expr node = ir_expr(ir, id);
    switch (node.kind == EXPR_SPECIAL ? node.index : NO_INDEX) {
    case SPECIAL_EVENT:
    case SPECIAL_SAMPLE:
    case SPECIAL_DELAY:
    case SPECIAL_TRANSPORT:
    case SPECIAL_REINIT:
    case SPECIAL_IN_STREAM:
        return true;
    default:
        return node.kind == EXPR_SPECIAL && special_is_clocked(node.index) &&
               node.index < SPECIAL_PREVIOUS && node.traits & HAS_LOCAL;
    }
}

void hoist_stateful_operators(const BodyContext *body, Statement *loop)
{
    Flattener *fl = body->context.fl;
    OperatorHoisting hoisting = {
        {fl->ir, fl->scratch, HAS_SPECIAL, hoist_operator, {0}}, body, loop};
    loop->loop.body = rewrite_statements(&hoisting.rewriter, loop->loop.body);
}
