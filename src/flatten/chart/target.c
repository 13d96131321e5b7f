/* The Reals that actions assign: states where der() names them, and else discrete. Which they are
 * bears on every equation that reads them, so it is told from the text, before any is translated.
 * Subscripts are ignored, which at worst leaves one continuous until dae/ knows better. */
#include "ast/walk.h"
#include "flatten/chart/chart.h"

typedef struct {
    AstWalker walker;
    Context context;
    bool is_under_der;
    Map named; /* the declarations that der() names, by address */
} Search;

static bool search_derivatives(AstWalker *walker, const AstExpr *expr)
{
    Search *search = (Search *)walker;
    if (!search->is_under_der && ast_calls(expr, "der")) {
        search->is_under_der = true;
        ast_walk(walker, expr);
        search->is_under_der = false;
        return false;
    }
    const Instance *named = search->is_under_der && expr->kind == AST_REFERENCE
                                ? reference_declared(&search->context, &expr->path)
                                : NULL;
    if (named)
        map_put(search->context.fl->scratch, &search->named, (uintptr_t)named->declaration, 0);
    return true;
}

static void search_instance(Search *search, const Component *component)
{
    search->context.scope = component->contents->binding.value.scope;
    ast_walk(&search->walker, component->contents->binding.value.expr);
    VEC_EACH (section, component->contents->sections) {
        search->context.scope = section->scope;
        ast_walk_clauses(&search->walker, section->section->clauses);
    }
    VEC_EACH (chart, component->charts)
        VEC_EACH (route, (*chart)->routes) {
            search->context.scope = route->scope;
            ast_walk(&search->walker, route->text->guard);
        }
}

static bool is_named(const Search *search, const Instance *instance)
{
    while (instance && map_get(&search->named, (uintptr_t)instance->declaration) == NO_INDEX)
        instance = instance->parent;
    return instance != NULL;
}

void survey_targets(Flattener *fl, InstanceList present)
{
    if (!fl->model->charts.actions.count)
        return;
    Search search = {.walker.enter = search_derivatives, .context.fl = fl};
    DiagMark mark = diag_mark(fl->diags);
    VEC_EACH (instance, present)
        search_instance(&search, component_of(fl, *instance));
    diag_rewind(fl->diags, mark);
    VEC_EACH (instance, present) {
        Component *component = component_of(fl, *instance);
        if (component->var && ir_variable(fl->ir, component->var)->assigned_at.source &&
            !is_named(&search, *instance))
            make_discrete(fl, component);
    }
}
