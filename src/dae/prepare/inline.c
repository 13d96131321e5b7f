/* Function inlining. Once a call is replaced by its body, terms with a zero argument fold away,
 * and the structural analysis sees which arguments are really read and whether they appear
 * linearly. Recursive and impure functions stay calls.
 *
 * An output that is a plain copy of an input, as the pressure in a medium's state is, becomes that
 * argument even if the rest cannot be inlined. Otherwise it would seem to depend on all arguments,
 * and the matching might solve it for one that has no effect on it. */
#include "dae/prepare/inline.h"

/* These limits keep the expressions from growing without bound. A call beyond them stays a call. */
enum {
    MAX_STATEMENTS = 24,
    MAX_DEPTH = 8,
    MAX_INNER_CALLS =
        1000 /* within one outermost call, since their number may multiply at each level */
};

typedef struct {
    Rewriter rewriter;
    bool inlines_annotated;
    FunctionId callers[MAX_DEPTH];
    uint32_t depth;
    uint32_t inner_calls;
} CallInliner;

static bool may_inline(const CallInliner *inliner, FunctionId id)
{
    const Function *function = ir_function(inliner->rewriter.ir, id);
    for (uint32_t i = 0; i < inliner->depth; i++)
        if (inliner->callers[i] == id)
            return false;
    if (inliner->depth > 0 && inliner->inner_calls >= MAX_INNER_CALLS)
        return false;
    return inliner->depth < MAX_DEPTH && function->body.count <= MAX_STATEMENTS &&
           !function->is_impure &&
           (inliner->inlines_annotated ||
            function->derivatives.count + function->inverses.count == 0);
}

/* Whether the statement is a call that is made for its results, none of which is this local. */
static bool assigns_only_others(const Statement *statement, ExprId local)
{
    bool assigns = false;
    if (statement->kind != STATEMENT_CALL)
        return false;
    VEC_EACH (target, statement->call.targets) {
        if (*target == local)
            return false;
        assigns |= *target != EXPR_NONE;
    }
    return assigns;
}

/* Follows a scalar output backwards through the copies in a body that only assigns. Returns the
 * argument that it ends at, or EXPR_NONE. A function that checks its inputs must still be called,
 * and one with a single output can have no other purpose. */
static ExprId copied_argument(const Ir *ir, Expr output)
{
    Expr call = ir_expr(ir, output.operands[0]);
    const Function *function = ir_function(ir, call.index);
    ExprId local = function->outputs.items[output.index];
    if (output.rank > 0 || function->is_impure || function->outputs.count == 1)
        return EXPR_NONE;
    for (uint32_t i = function->body.count; i-- > 0;) {
        const Statement *statement = &function->body.items[i];
        if (statement->kind == STATEMENT_ASSIGN)
            local = statement->assign.target == local ? statement->assign.value : local;
        else if (!assigns_only_others(statement, local))
            return EXPR_NONE;
    }
    for (uint32_t i = 0; i < call.count; i++)
        if (function->inputs.items[i] == local && ir_expr(ir, call.operands[i]).type == output.type)
            return call.operands[i];
    return EXPR_NONE;
}

static ExprId inline_body(Rewriter *rewriter, Expr node)
{
    CallInliner *inliner = (CallInliner *)rewriter;
    if (!may_inline(inliner, ir_expr(rewriter->ir, node.operands[0]).index))
        return EXPR_NONE;
    ExprId call = rewrite(rewriter, node.operands[0]);
    ExprId body = function_inline(rewriter->ir, call, node.index);
    if (!body)
        return EXPR_NONE;
    /* The arguments are rewritten already. Marking them keeps their calls from being taken for
     * calls that the body makes. */
    Expr arguments = ir_expr(rewriter->ir, call);
    for (uint32_t i = 0; i < arguments.count; i++)
        map_put(rewriter->scratch, &rewriter->done, arguments.operands[i], arguments.operands[i]);
    inliner->inner_calls = inliner->depth > 0 ? inliner->inner_calls + 1 : 0;
    inliner->callers[inliner->depth++] = arguments.index;
    body = rewrite(rewriter, body);
    inliner->depth--;
    return body;
}

static ExprId inline_output(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    if (node.kind != EXPR_OUTPUT)
        return EXPR_NONE;
    ExprId body = inline_body(rewriter, node);
    return body ? body : rewrite(rewriter, copied_argument(rewriter->ir, node));
}

Rewriter *inliner_new(Arena *arena, Ir *ir, bool inlines_annotated)
{
    CallInliner *inliner = ARENA_NEW(arena, CallInliner);
    *inliner = (CallInliner){.rewriter = {ir, arena, HAS_CALL, inline_output, {0}},
                             .inlines_annotated = inlines_annotated};
    return &inliner->rewriter;
}
