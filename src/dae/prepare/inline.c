#include "dae/prepare/inline.h"

enum {
    MOST_STATEMENTS = 24,
    DEEPEST = 8,
    MOST_INNER_CALLS = 1000 /* within one call: their number may multiply at each level */
};

typedef struct {
    Rewriter rewriter;
    bool takes_annotated;
    FunctionId callers[DEEPEST];
    uint32_t depth;
    uint32_t inner_calls;
} Inliner;

static bool may_inline(const Inliner *inliner, FunctionId id)
{
    const Function *function = ir_function(inliner->rewriter.ir, id);
    for (uint32_t i = 0; i < inliner->depth; i++)
        if (inliner->callers[i] == id)
            return false;
    if (inliner->depth > 0 && inliner->inner_calls >= MOST_INNER_CALLS)
        return false;
    return inliner->depth < DEEPEST && function->body.count <= MOST_STATEMENTS &&
           !function->is_impure && (inliner->takes_annotated || function->derivatives.count == 0);
}

static ExprId inline_output(Rewriter *rewriter, ExprId id)
{
    Inliner *inliner = (Inliner *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_OUTPUT ||
        !may_inline(inliner, ir_expr(rewriter->ir, node.operands[0]).index))
        return EXPR_NONE;
    ExprId call = rewrite(rewriter, node.operands[0]);
    ExprId body = function_inline(rewriter->ir, call, node.index);
    if (!body)
        return EXPR_NONE;
    /* The arguments are done, and must not be taken for calls that the body makes. */
    Expr arguments = ir_expr(rewriter->ir, call);
    for (uint32_t i = 0; i < arguments.count; i++)
        map_put(rewriter->scratch, &rewriter->done, arguments.operands[i], arguments.operands[i]);
    inliner->inner_calls = inliner->depth > 0 ? inliner->inner_calls + 1 : 0;
    inliner->callers[inliner->depth++] = arguments.index;
    body = rewrite(rewriter, body);
    inliner->depth--;
    return body;
}

Rewriter *inliner_new(Arena *arena, Ir *ir, bool takes_annotated)
{
    Inliner *inliner = ARENA_NEW(arena, Inliner);
    *inliner = (Inliner){.rewriter = {ir, arena, HAS_CALL, inline_output, {0}},
                         .takes_annotated = takes_annotated};
    return &inliner->rewriter;
}
