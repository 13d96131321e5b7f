#include "ir/search.h"

#include "ir/rewrite.h"

typedef struct {
    Visitor visitor;
    NodeTest *test;
    bool is_found;
} Search;

static bool try_node(Visitor *visitor, ExprId id)
{
    Search *search = (Search *)visitor;
    search->is_found = search->is_found || search->test(visitor->ir, ir_expr(visitor->ir, id));
    return !search->is_found;
}

static Search search_begin(Arena *scratch, const Ir *ir, unsigned traits, NodeTest *test)
{
    return (Search){{ir, arena_new(scratch), traits, try_node, {0}}, test, false};
}

static bool search_end(const Search *search)
{
    arena_free(search->visitor.scratch);
    return search->is_found;
}

bool expr_any(Arena *scratch, const Ir *ir, ExprId id, unsigned traits, NodeTest *test)
{
    if (!(ir_expr(ir, id).traits & traits))
        return false;
    Search search = search_begin(scratch, ir, traits, test);
    visit(&search.visitor, id);
    return search_end(&search);
}

bool statements_any(Arena *scratch, const Ir *ir, StatementList statements, unsigned traits,
                    NodeTest *test)
{
    Search search = search_begin(scratch, ir, traits, test);
    visit_statements(&search.visitor, statements);
    return search_end(&search);
}

typedef struct {
    Visitor visitor;
    Arena *arena;
    IndexList *variables;
} Listing;

static bool list_variable(Visitor *visitor, ExprId id)
{
    Listing *listing = (Listing *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    if (node.kind == EXPR_VARIABLE)
        VEC_PUSH(listing->arena, *listing->variables, node.index);
    return true;
}

void expr_list_variables(Arena *arena, const Ir *ir, ExprId id, IndexList *variables)
{
    if (!(ir_expr(ir, id).traits & HAS_VARIABLE))
        return;
    Listing listing = {{ir, arena_new(arena), HAS_VARIABLE, list_variable, {0}}, arena, variables};
    visit(&listing.visitor, id);
    arena_free(listing.visitor.scratch);
}
