/* Lowers a list of statements, and the control statements among them: if, while, when, break and
 * return (specification, 11.2). A when-statement becomes an if-statement on the rising edge of its
 * condition, as equation/when.c describes. */
#include "flatten/statement/statement.h"

#include "flatten/chart/chart.h"
#include "flatten/equation/equation.h"
#include "flatten/function/function.h"

void body_add(const BodyContext *body, Statement statement)
{
    VEC_PUSH(body->context.fl->ir->arena, *body->statements, statement);
}

static BodyContext nested(const BodyContext *body, const char *enclosure, StatementList *statements)
{
    BodyContext inner = *body;
    inner.enclosure = enclosure;
    inner.statements = statements;
    return inner;
}

/* Lowers a branch that is never taken, because the variables that it assigns are still outputs of
 * the algorithm. Its errors are withdrawn, since the condition may be there to protect a
 * subscript. */
static void lower_dead_branch(const BodyContext *body, AstClauseList clauses)
{
    StatementList unused = {0};
    BodyContext inner = nested(body, "an if-statement", &unused);
    DiagMark mark = diag_mark(body->context.fl->diags);
    if (body->algorithm)
        lower_statements(&inner, clauses);
    diag_rewind(body->context.fl->diags, mark);
}

static ExprId lower_if_condition(const BodyContext *body, const AstExpr *condition)
{
    const char *what = "the condition of an if-statement";
    if (!condition)
        return EXPR_TRUE;
    if (body->algorithm && !body->context.in_action)
        return lower_branch_condition(&body->context, condition, what);
    const Value *value = lower_condition(&body->context, condition, what);
    return value ? value->expr : EXPR_NONE;
}

static bool lower_if(const BodyContext *body, const AstClause *clause, uint32_t first)
{
    if (first == clause->branches.count)
        return true;
    const AstBranch *branch = &clause->branches.items[first];
    ExprId condition = lower_if_condition(body, branch->condition);
    if (!condition)
        return false;
    StatementList then = {0};
    StatementList otherwise = {0};
    BodyContext inner = nested(body, "an if-statement", &then);
    bool ok = true;
    if (condition == EXPR_FALSE)
        lower_dead_branch(body, branch->body);
    else
        ok = lower_statements(&inner, branch->body);

    inner.statements = &otherwise;
    if (condition != EXPR_TRUE)
        ok &= lower_if(&inner, clause, first + 1);
    else
        for (uint32_t i = first + 1; i < clause->branches.count; i++)
            lower_dead_branch(body, clause->branches.items[i].body);
    statements_add_if(body->context.fl->ir, body->statements, branch->span, condition, then,
                      otherwise);
    return ok;
}

/* Nothing in a while-statement causes events, because the number of its iterations is not known. */
static bool lower_while(const BodyContext *body, const AstBranch *branch)
{
    StatementList statements = {0};
    BodyContext inner = nested(body, "a while-statement", &statements);
    inner.in_loop = inner.context.no_events = true;
    const Value *condition =
        lower_condition(&inner.context, branch->condition, "the condition of a while-statement");
    if (!lower_statements(&inner, branch->body) || !condition)
        return false;
    body_add(body, (Statement){.kind = STATEMENT_WHILE,
                               .span = branch->span,
                               .branch = {.condition = condition->expr, .body = statements}});
    return true;
}

/* The conditions of all branches are assigned in `body` itself, before `chain` runs any branch. */
static bool lower_when_branches(const BodyContext *body, const AstClause *clause, uint32_t first,
                                StatementList *chain)
{
    if (first == clause->branches.count)
        return true;
    Flattener *fl = body->context.fl;
    const AstBranch *branch = &clause->branches.items[first];
    WhenCondition trigger;
    if (!lower_when_condition(&body->context, branch, body->algorithm->owner, &trigger))
        return false;
    for (uint32_t i = 0; i < trigger.helpers.count; i++) {
        ExprId helper = trigger.helpers.items[i];
        algorithm_add_output(fl, body->algorithm, expr_accessed(fl->ir, helper));
        body_add(body, statement_assign(branch->span, helper, trigger.conditions.items[i]));
    }
    StatementList then = {0};
    StatementList otherwise = {0};
    BodyContext inner = nested(body, "another when-statement", &then);
    inner.context.in_when = true;
    body_add(&inner, trigger.log);
    bool ok = lower_statements(&inner, branch->body);
    ok &= lower_when_branches(body, clause, first + 1, &otherwise);
    statements_add_if(fl->ir, chain, branch->span, trigger.fires, then, otherwise);
    return ok;
}

static bool lower_when(const BodyContext *body, const AstClause *clause)
{
    const char *where = !body->algorithm           ? "a function"
                        : body->context.in_initial ? "an initial algorithm"
                                                   : body->enclosure;
    if (where) {
        diag_error(body->context.fl->diags, clause->branches.items[0].span,
                   "a when-statement cannot stand in %s", where);
        return false;
    }
    StatementList chain = {0};
    bool ok = lower_when_branches(body, clause, 0, &chain);
    statements_append(body->context.fl->ir, body->statements, chain);
    return ok;
}

static bool lower_jump(const BodyContext *body, const AstClause *clause)
{
    Flattener *fl = body->context.fl;
    bool is_break = clause->kind == AST_CLAUSE_BREAK;
    if (is_break ? !body->in_loop : !body->context.frame) {
        diag_error(fl->diags, clause->span,
                   is_break ? "break can be used only in a for- or while-loop"
                            : "return can be used only in a function");
        return false;
    }
    if (!is_break)
        frame_leave(fl, body->context.frame, body->statements);
    body_add(body, (Statement){.kind = is_break ? STATEMENT_BREAK : STATEMENT_RETURN,
                               .span = clause->span});
    return true;
}

static bool lower_statement(const BodyContext *body, const AstClause *clause)
{
    if (changes_structure(&body->context, clause))
        return lower_change_of_structure(body, clause);
    switch (clause->kind) {
    case AST_CLAUSE_ASSIGN:
        return lower_assignment(body, clause);
    case AST_CLAUSE_CALL:
        return lower_effect(&body->context, clause->call, body->statements);
    case AST_CLAUSE_IF:
        clause = group_branches(&body->context, clause);
        return clause && lower_if(body, clause, 0);
    case AST_CLAUSE_WHEN:
        return lower_when(body, clause);
    case AST_CLAUSE_WHILE:
        return lower_while(body, &clause->branches.items[0]);
    case AST_CLAUSE_FOR:
        return lower_for_statement(body, clause);
    case AST_CLAUSE_BREAK:
    case AST_CLAUSE_RETURN:
        return lower_jump(body, clause);
    case AST_CLAUSE_EQUALS:
    case AST_CLAUSE_CONNECT:
        break;
    }
    diag_error(body->context.fl->diags, clause->span, "an equation cannot stand in an algorithm");
    diag_hint(body->context.fl->diags, "move it to an equation section");
    return false;
}

bool lower_statements(const BodyContext *body, AstClauseList clauses)
{
    bool ok = true;
    VEC_EACH (clause, clauses)
        ok &= lower_statement(body, *clause);
    return ok;
}
