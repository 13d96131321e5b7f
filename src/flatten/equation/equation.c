/* The clauses of an equation section. */
#include "flatten/equation/equation.h"

#include "flatten/connect/connect.h"

/* Connections are fixed before the run, and before anything asks about them. */
static bool may_connect(const Place *place, Span span, const char *what)
{
    const char *where = place->context.in_when      ? "a when-equation"
                        : place->context.in_initial ? "an initial equation section"
                        : place->is_varying ? "an if-equation whose condition is no parameter "
                                              "expression"
                        : place->reads_connections
                            ? "an if-equation whose condition depends on the connections"
                            : NULL;
    if (where)
        diag_error(place->context.fl->diags, span, "%s cannot stand in %s", what, where);
    return !where;
}

/* In a structural if-equation, it holds while its branch does. */
static bool lower_connect_equation(const Place *place, const AstClause *clause)
{
    Model *model = place->context.fl->model;
    uint32_t first = model->connections.count;
    if (!may_connect(place, clause->span, "connect") ||
        !lower_connect(&place->context, clause, &place->block->effects))
        return false;
    for (uint32_t i = first; place->guard != EXPR_TRUE && i < model->connections.count; i++)
        model->connections.items[i].presence = place->guard;
    return true;
}

static bool lower_equation(const Place *place, const AstClause *clause)
{
    const Context *context = &place->context;
    switch (clause->kind) {
    case AST_CLAUSE_EQUALS:
        return lower_equality(place, clause);
    case AST_CLAUSE_CONNECT:
        return lower_connect_equation(place, clause);
    case AST_CLAUSE_CALL:
        if (is_graph_fact(clause->call))
            return may_connect(place, clause->span, "an operator of the connection graph") &&
                   lower_graph_fact(context, clause->call);
        return lower_effect(context, clause->call, &place->block->effects);
    case AST_CLAUSE_IF:
        return lower_if_equation(place, clause);
    case AST_CLAUSE_WHEN:
        return lower_when_equation(place, clause);
    case AST_CLAUSE_FOR:
        return lower_for_equation(place, clause);
    default:
        diag_error(context->fl->diags, clause->span, "a statement cannot stand among equations");
        diag_hint(context->fl->diags, "move it to an algorithm section");
        return false;
    }
}

bool lower_equations(const Place *place, AstClauseList clauses)
{
    bool ok = true;
    VEC_EACH (clause, clauses)
        ok &= lower_equation(place, *clause);
    return ok;
}

void lower_equation_section(const Context *context, const AstSection *section, const char *owner)
{
    Block block = {0};
    Place place = {.context = *context, .block = &block, .owner = owner, .guard = EXPR_TRUE};
    if (lower_equations(&place, section->clauses))
        block_commit(context->fl, &block, owner, section->is_initial);
}
