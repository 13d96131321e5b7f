/* Directional derivatives of a plan, by automatic differentiation in forward mode (Griewank and
 * Walther, "Evaluating Derivatives", chapter 3).
 *
 * Each variable x has a companion dx. The caller stores a direction, the seeds, in the
 * companions of the inputs. Each assignment y := f(x) of the plan also computes dy := f'(x) dx.
 * One call then gives the Jacobian times the seeds, exact up to rounding, for a few times the
 * cost of the original.
 *
 * The iteration that solves an algebraic loop r(u, p) = 0 is not differentiated. By the implicit
 * function theorem, the derivative du of its solution follows from one linear system,
 *
 *     (dr/du) du = -(dr/dp) dp,
 *
 * which the run solves for SERVICE_SOLVE_TANGENT. The discrete unknowns of a mixed loop are
 * constant, so only its function `evaluate` is differentiated.
 *
 * The outputs of delays count as constant, and an external function without a derivative makes
 * the whole attempt fail. */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    const Plan *plan;
    Variability least;
    Map functions; /* from a FunctionId to that of its tangent function */
    Map listed;    /* by VarId: the companions that are in `tangents` */
    IndexList tangents;
} TangentWriter;

static ExprId tangent_of(Differentiator *differentiator, ExprId access)
{
    TangentWriter *writer = (TangentWriter *)differentiator;
    Ir *ir = differentiator->ir;
    VarId var = expr_accessed(ir, access);
    if (ir_variable(ir, var)->variability < writer->least)
        return EXPR_ZERO;
    VarId tangent = ir_companion(ir, var, COMPANION_DIRECTIONAL);
    if (map_get(&writer->listed, tangent) == NO_INDEX) {
        map_put(differentiator->scratch, &writer->listed, tangent, 1);
        VEC_PUSH(ir->arena, writer->tangents, tangent);
    }
    return expr_redirect(ir, access, tangent);
}

static ExprId tangent_at(TangentWriter *writer, Slot slot)
{
    return tangent_of(&writer->differentiator, ir_slot_expr(writer->differentiator.ir, slot));
}

static FunctionId new_function(Ir *ir, const char *name, Span span, StatementList body)
{
    FunctionId id = ir_new_function(ir, text_format(ir->arena, "variation(%s)", name), span);
    ir_function(ir, id)->body = body;
    return id;
}

/* Returns the function that also computes the derivatives, or 0 if there is an obstacle. */
static FunctionId tangent_function(TangentWriter *writer, FunctionId id)
{
    Differentiator *differentiator = &writer->differentiator;
    if (map_get(&writer->functions, id) == NO_INDEX) {
        const Function *original = ir_function(differentiator->ir, id);
        StatementList body = original->body;
        if (!differentiate_statements(differentiator, &body))
            return 0;
        map_put(differentiator->scratch, &writer->functions, id,
                new_function(differentiator->ir, original->name, original->span, body));
    }
    return map_get(&writer->functions, id);
}

static bool call_tangent_function(TangentWriter *writer, FunctionId function, Span span,
                                  Statement *call)
{
    FunctionId tangent = tangent_function(writer, function);
    if (tangent)
        *call = (Statement){.kind = STATEMENT_CALL,
                            .span = span,
                            .call.call = expr_call(writer->differentiator.ir, tangent, NULL)};
    return tangent;
}

/* The tangent of a constant is EXPR_ZERO, to which nothing is assigned. */
static void assign(Ir *ir, StatementList *list, Span span, ExprId target, ExprId value)
{
    if (target != EXPR_ZERO)
        VEC_PUSH(ir->arena, *list, statement_assign(span, target, value));
}

/* The loop is solved, and its residual function is then differentiated twice. The first call,
 * with du = 0, gives (dr/dp) dp. The second, with the true du, gives the derivatives of the
 * inner variables. That second call is left in `statement`. */
static bool differentiate_loop(TangentWriter *writer, uint32_t number, Statement *statement,
                               StatementList *list)
{
    Ir *ir = writer->differentiator.ir;
    const AlgebraicLoop *loop = &writer->plan->loops.items[number];
    Span span = statement->span;
    VEC_PUSH(ir->arena, *list, *statement);
    if (!call_tangent_function(writer, loop->residual, span, statement))
        return false;
    VEC_EACH (unknown, loop->unknowns)
        assign(ir, list, span, tangent_at(writer, unknown->value), EXPR_ZERO);
    VEC_PUSH(ir->arena, *list, *statement);
    VEC_EACH (residual, loop->residuals)
        assign(ir, list, span, ir_slot_expr(ir, residual->tangent),
               tangent_at(writer, residual->value));
    ExprId operand = expr_integer(ir, number);
    VEC_PUSH(
        ir->arena, *list,
        statement_effect(span, expr_service(ir, SERVICE_SOLVE_TANGENT, TYPE_REAL, &operand, 1)));
    VEC_EACH (unknown, loop->unknowns) {
        ExprId seed = ir_slot_expr(ir, unknown->seed);
        assign(ir, list, span, tangent_at(writer, unknown->value), seed);
        assign(ir, list, span, seed, EXPR_ZERO);
    }
    return true;
}

static bool differentiate_procedure(Differentiator *differentiator, Statement *statement,
                                    StatementList *before)
{
    TangentWriter *writer = (TangentWriter *)differentiator;
    Ir *ir = differentiator->ir;
    if (statement->kind == STATEMENT_CALL) {
        Expr call = ir_expr(ir, statement->call.call);
        const Function *function = ir_function(ir, call.index);
        return call.count > 0 || function->outputs.count > 0 ||
               call_tangent_function(writer, call.index, statement->span, statement);
    }
    Expr service = ir_expr(ir, statement->effect);
    if (service.index != SERVICE_SOLVE_LOOP && service.index != SERVICE_SOLVE_MIXED_LOOP)
        return true;
    uint32_t number = (uint32_t)ir_expr(ir, service.operands[0]).number;
    if (service.index == SERVICE_SOLVE_LOOP)
        return differentiate_loop(writer, number, statement, before);
    VEC_PUSH(ir->arena, *before, *statement);
    return call_tangent_function(writer, writer->plan->mixed_loops.items[number].evaluate,
                                 statement->span, statement);
}

TangentCode dae_tangent_code(Ir *ir, const Plan *plan, IndexList entries, Variability least)
{
    TangentWriter writer = {.differentiator = {.ir = ir,
                                               .scratch = arena_new(ir->arena),
                                               .of_access = tangent_of,
                                               .of_procedure = differentiate_procedure},
                            .plan = plan,
                            .least = least};
    StatementList body = {0};
    VEC_EACH (entry, entries)
        if (*entry)
            statements_append(ir, &body, ir_function(ir, *entry)->body);
    bool succeeded = differentiate_statements(&writer.differentiator, &body);
    arena_free(writer.differentiator.scratch);
    if (!succeeded)
        return (TangentCode){.obstacle = writer.differentiator.obstacle};
    return (TangentCode){.function =
                             new_function(ir, "plan", ir_function(ir, plan->event)->span, body),
                         .tangents = writer.tangents,
                         .may_read_past = writer.differentiator.has_met_service};
}

Slot dae_tangent_slot(Ir *ir, Slot slot)
{
    return slot_companion(ir, slot, COMPANION_DIRECTIONAL);
}
