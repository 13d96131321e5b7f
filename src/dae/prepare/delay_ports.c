/* To a derivative, the result of a delay is a constant. So the derivatives by an offset on that
 * result, and those of the delay's input, describe the model with the delay cut out. */
#include "dae/prepare/delay_ports.h"

#include "dae/access.h"
#include "dae/equations.h"
#include "ir/print.h"
#include "ir/search.h"

typedef struct {
    Rewriter rewriter;
    Model *model;
    Equation equation;
    DelayPortList ports;
    bool are_bridged;
} DelayOpener;

static bool varies(const Ir *ir, Expr node)
{
    return node.kind == EXPR_VARIABLE &&
           ir_variable(ir, node.index)->variability > VARIABILITY_PARAMETER;
}

static Slot add_variable(DelayOpener *opener, ExprId value)
{
    Ir *ir = opener->rewriter.ir;
    VarId var = helper_variable(ir, expr_excerpt(ir->arena, ir, value), TYPE_REAL,
                                VARIABILITY_CONTINUOUS, (Domain){0}, opener->equation.span);
    VEC_PUSH(ir->arena, opener->model->equations,
             (Equation){.type = TYPE_REAL,
                        .span = opener->equation.span,
                        .owner = opener->equation.owner,
                        .left = expr_variable(ir, var),
                        .right = value});
    return ir_variable(ir, var)->slot;
}

static ExprId open_delay(Rewriter *rewriter, ExprId id)
{
    DelayOpener *opener = (DelayOpener *)rewriter;
    Ir *ir = rewriter->ir;
    if (expr_is_special(ir, id, SPECIAL_DER))
        return id;
    Expr node = ir_expr(ir, id);
    if (!expr_is_special(ir, id, SPECIAL_DELAY) || node.type != TYPE_REAL ||
        node.traits & HAS_LOCAL || expr_is(ir, node.operands[1], 0) ||
        expr_any(rewriter->scratch, ir, node.operands[1], HAS_VARIABLE, varies))
        return EXPR_NONE;
    ExprId delay = rewrite_operands(rewriter, id);
    VarId offset = helper_variable(ir, "offset", TYPE_REAL, VARIABILITY_PARAMETER, (Domain){0},
                                   opener->equation.span);
    DelayPort port = {.offset = ir_variable(ir, offset)->slot, .span = opener->equation.span};
    port.input = add_variable(opener, ir_expr(ir, delay).operands[0]);
    port.time = add_variable(opener, node.operands[1]);
    VEC_PUSH(ir->arena, opener->ports, port);
    return expr_add(ir, opener->are_bridged ? ir_slot_expr(ir, port.input) : delay,
                    expr_variable(ir, offset));
}

static bool is_delay_in_loop(const Ir *ir, Expr node)
{
    (void)ir;
    return node.kind == EXPR_SPECIAL && node.index == SPECIAL_DELAY && node.traits & HAS_LOCAL;
}

/* Each delay of a for-equation needs a port of its own. */
static EquationList with_rows_for_delays(Arena *scratch, Ir *ir, EquationList equations)
{
    EquationList result = {0};
    VEC_EACH (equation, equations) {
        bool needs_rows = equation->domain.count > 0 &&
                          (expr_any(scratch, ir, equation->left, HAS_SPECIAL, is_delay_in_loop) ||
                           expr_any(scratch, ir, equation->right, HAS_SPECIAL, is_delay_in_loop));
        if (!needs_rows)
            VEC_PUSH(ir->arena, result, *equation);
        for (uint32_t point = 0; needs_rows && point < equation_size(ir, equation); point++)
            VEC_PUSH(ir->arena, result, equation_row(ir, equation, point));
    }
    return result;
}

DelayPortList dae_add_delay_ports(Model *model, bool are_bridged)
{
    DelayOpener opener = {{model->ir, arena_new(model->ir->arena), HAS_SPECIAL, open_delay, {0}},
                          .model = model,
                          .are_bridged = are_bridged};
    model->equations = with_rows_for_delays(opener.rewriter.scratch, model->ir, model->equations);
    for (uint32_t i = 0, count = model->equations.count; i < count; i++) {
        opener.equation = model->equations.items[i];
        if (opener.equation.kind == EQUATION_ALGORITHM || opener.equation.presence ||
            opener.equation.part)
            continue;
        Equation opened = equation_rewrite(&opener.rewriter, &opener.equation);
        model->equations.items[i] = opened;
    }
    arena_free(opener.rewriter.scratch);
    return opener.ports;
}
