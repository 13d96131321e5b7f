/* Specialises the function `tangent` of an algebraic loop for one seed, by constant propagation.
 *
 * `tangent` computes the tangent of every inner variable, whichever unknowns have a seed. But one
 * unknown reaches few of them: a force in one cylinder of an engine, for example, reaches none in
 * the others. With the literals 0 and 1 in place of the seeds, the constructors of the ir drop all
 * other terms. The tangents that are left become locals, so that they need not be cleared. */
#include "base/verify.h"
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/rewrite.h"

typedef struct {
    Rewriter rewriter; /* `done` has the value of each tangent that is known so far */
    bool reads_array;  /* of tangents, by a computed subscript */
} SeedPropagator;

static ExprId replace_tangent(Rewriter *rewriter, ExprId id)
{
    Ir *ir = rewriter->ir;
    bool is_whole = ir_expr(ir, id).kind == EXPR_VARIABLE;
    if (!is_whole && ir_expr_slot(ir, id) == NO_INDEX)
        return EXPR_NONE;
    ((SeedPropagator *)rewriter)->reads_array |=
        variable_is_companion(ir_variable(ir, expr_accessed(ir, id)), COMPANION_TANGENT);
    return id;
}

static void know(Rewriter *rewriter, ExprId tangent, ExprId value)
{
    map_put(rewriter->scratch, &rewriter->done, tangent, value);
}

static bool assigns_residual(const Ir *ir, const AlgebraicLoop *loop, uint32_t residual,
                             const Statement *statement)
{
    return ir_expr_slot(ir, statement->assign.target) == loop->residuals.items[residual].tangent;
}

/* `tangent` assigns the inner variables, then the residuals in their order, and then only zeros. */
static StatementList propagate(Rewriter *rewriter, const AlgebraicLoop *loop)
{
    Ir *ir = rewriter->ir;
    StatementList body = {0};
    const Statement *next = ir_function(ir, loop->tangent)->body.items;
    for (uint32_t residuals = 0; residuals < loop->residuals.count; next++) {
        assert(next->kind == STATEMENT_ASSIGN);
        Statement copy = *next;
        copy.assign.value = rewrite(rewriter, next->assign.value);
        if (assigns_residual(ir, loop, residuals, next)) {
            residuals++;
        } else if (ir_expr(ir, copy.assign.value).count == 0) {
            know(rewriter, next->assign.target, copy.assign.value);
            continue;
        } else {
            copy.assign.target = ir_new_local(ir, "tangent", TYPE_REAL, 0);
            know(rewriter, next->assign.target, copy.assign.target);
        }
        VEC_PUSH(ir->arena, body, copy);
    }
    return body;
}

FunctionId dae_seed_tangent(Ir *ir, const AlgebraicLoop *loop, IndexList seeded)
{
    Arena *scratch = arena_new(ir->arena);
    SeedPropagator propagator = {{ir, scratch, HAS_VARIABLE, replace_tangent, {0}}, false};
    Rewriter *rewriter = &propagator.rewriter;
    VEC_EACH (unknown, loop->unknowns)
        know(rewriter, ir_slot_expr(ir, unknown->seed), expr_real(ir, 0));
    VEC_EACH (unknown, seeded)
        know(rewriter, ir_slot_expr(ir, loop->unknowns.items[*unknown].seed), expr_real(ir, 1));
    StatementList body = propagate(rewriter, loop);
    arena_free(scratch);
    if (propagator.reads_array)
        return 0;
    const Function *general = ir_function(ir, loop->tangent);
    FunctionId id = ir_new_function(ir, general->name, general->span);
    ir_function(ir, id)->body = body;
    return id;
}
