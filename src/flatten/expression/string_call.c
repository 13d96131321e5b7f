/* Evaluates a call whose arguments are literals, among them a string, during translation.
 *
 * Media find the index of a substance from its name, as in `X[index("CO2")]`, in functions that a
 * run calls millions of times. Comparing the names there would take most of the run's time.
 *
 * The function must depend on nothing but its arguments. A declaration does not show that, since
 * most external functions that read files are not marked as impure. So the only external functions
 * that it may reach are the standard library's for strings. */
#include "flatten/expression/lowering.h"
#include "ir/rewrite.h"

#include <string.h>

typedef struct {
    Visitor visitor;
    Map functions; /* those that have been entered */
    bool is_self_contained;
} CalleeSearch;

static bool is_for_strings(const External *external)
{
    static const char prefix[] = "ModelicaStrings_";
    return strncmp(external->symbol, prefix, strlen(prefix)) == 0;
}

/* A function without a body is still being translated. */
static void enter_function(CalleeSearch *search, FunctionId id)
{
    if (map_get(&search->functions, id) != NO_INDEX)
        return;
    map_put(search->visitor.scratch, &search->functions, id, true);
    const Function *function = ir_function(search->visitor.ir, id);
    search->is_self_contained &= !function->is_impure && function->body.count > 0;
    VEC_EACH (statement, function->body)
        if (statement->kind == STATEMENT_EXTERNAL)
            search->is_self_contained &= is_for_strings(statement->external);
    visit_statements(&search->visitor, function->body);
}

static bool enter_node(Visitor *visitor, ExprId id)
{
    CalleeSearch *search = (CalleeSearch *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    search->is_self_contained &= !(node.traits & (HAS_VARIABLE | HAS_SPECIAL | HAS_EFFECT));
    if (search->is_self_contained && node.kind == EXPR_CALL)
        enter_function(search, node.index);
    return search->is_self_contained;
}

static bool has_literals_with_string(const Ir *ir, Expr call)
{
    bool has_string = false;
    for (uint32_t i = 0; i < call.count; i++) {
        if (!expr_is_literal(ir, call.operands[i], NULL))
            return false;
        has_string |= ir_expr(ir, call.operands[i]).type == TYPE_STRING;
    }
    return has_string;
}

/* A call that fails or warns is left to the run, which may never reach it. */
ExprId fold_string_call(Flattener *fl, ExprId output)
{
    Expr node = ir_expr(fl->ir, output);
    if (node.kind != EXPR_OUTPUT || node.rank > 0 ||
        !has_literals_with_string(fl->ir, ir_expr(fl->ir, node.operands[0])))
        return output;
    unsigned traits = HAS_CALL | HAS_VARIABLE | HAS_SPECIAL | HAS_EFFECT;
    CalleeSearch search = {{fl->ir, fl->scratch, traits, enter_node, {0}},
                           .is_self_contained = true};
    visit(&search.visitor, output);
    if (!search.is_self_contained)
        return output;
    DiagMark mark = diag_mark(fl->diags);
    ExprId value = evaluator_run(fl->evaluator, output, (Span){0});
    bool is_quiet = diag_mark(fl->diags).count == mark.count;
    diag_rewind(fl->diags, mark);
    return value && is_quiet ? value : output;
}
