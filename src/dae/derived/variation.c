/* Directional derivatives of a plan, by forward mode over its statements. An algebraic loop
 * r(u, p) = 0 is differentiated implicitly: du solves (dr/du) du = -(dr/dp) dp. */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/differentiate.h"

typedef struct {
    Differentiator differentiator;
    const Plan *plan;
    Variability least;
    Map functions; /* by FunctionId: its varied twin */
    Map listed;    /* the companions in `variations` */
    IndexList variations;
} Varier;

static ExprId variation_of(Differentiator *differentiator, ExprId access)
{
    Varier *varier = (Varier *)differentiator;
    Ir *ir = differentiator->ir;
    VarId var = expr_accessed(ir, access);
    if (ir_variable(ir, var)->variability < varier->least)
        return EXPR_ZERO;
    VarId variation = ir_companion(ir, var, COMPANION_VARIATION);
    if (map_get(&varier->listed, variation) == NO_INDEX) {
        map_put(differentiator->scratch, &varier->listed, variation, 1);
        VEC_PUSH(ir->arena, varier->variations, variation);
    }
    return expr_redirect(ir, access, variation);
}

static ExprId variation_at(Varier *varier, Slot slot)
{
    return variation_of(&varier->differentiator, ir_slot_expr(varier->differentiator.ir, slot));
}

static FunctionId new_function(Ir *ir, const char *name, Span span, StatementList body)
{
    FunctionId id = ir_new_function(ir, text_format(ir->arena, "variation(%s)", name), span);
    ir_function(ir, id)->body = body;
    return id;
}

static FunctionId vary_function(Varier *varier, FunctionId id)
{
    Differentiator *d = &varier->differentiator;
    if (map_get(&varier->functions, id) == NO_INDEX) {
        const Function *original = ir_function(d->ir, id);
        StatementList body = original->body;
        if (!differentiate_statements(d, &body))
            return 0;
        map_put(d->scratch, &varier->functions, id,
                new_function(d->ir, original->name, original->span, body));
    }
    return map_get(&varier->functions, id);
}

static bool call_varied(Varier *varier, FunctionId function, Span span, Statement *call)
{
    FunctionId varied = vary_function(varier, function);
    if (varied)
        *call = (Statement){.kind = STATEMENT_CALL,
                            .span = span,
                            .call.call = expr_call(varier->differentiator.ir, varied, NULL)};
    return varied;
}

/* A constant has EXPR_ZERO for its variation, which is not assigned. */
static void assign(Ir *ir, StatementList *list, Span span, ExprId target, ExprId value)
{
    if (target != EXPR_ZERO)
        VEC_PUSH(ir->arena, *list, statement_assign(span, target, value));
}

/* The residuals are varied twice: with the unknowns held, and then with their response, which gives
 * the variations of the loop's inner variables. */
static bool vary_loop(Varier *varier, uint32_t number, Statement *statement, StatementList *list)
{
    Ir *ir = varier->differentiator.ir;
    const AlgebraicLoop *loop = &varier->plan->loops.items[number];
    Span span = statement->span;
    VEC_PUSH(ir->arena, *list, *statement);
    if (!call_varied(varier, loop->residual, span, statement))
        return false;
    VEC_EACH (unknown, loop->unknowns)
        assign(ir, list, span, variation_at(varier, unknown->value), EXPR_ZERO);
    VEC_PUSH(ir->arena, *list, *statement);
    VEC_EACH (residual, loop->residuals)
        assign(ir, list, span, ir_slot_expr(ir, residual->tangent),
               variation_at(varier, residual->value));
    ExprId operand = expr_integer(ir, number);
    VEC_PUSH(
        ir->arena, *list,
        statement_effect(span, expr_service(ir, SERVICE_SOLVE_TANGENT, TYPE_REAL, &operand, 1)));
    VEC_EACH (unknown, loop->unknowns) {
        ExprId seed = ir_slot_expr(ir, unknown->seed);
        assign(ir, list, span, variation_at(varier, unknown->value), seed);
        assign(ir, list, span, seed, EXPR_ZERO);
    }
    return true;
}

static bool vary_procedure(Differentiator *differentiator, Statement *statement,
                           StatementList *before)
{
    Varier *varier = (Varier *)differentiator;
    Ir *ir = differentiator->ir;
    if (statement->kind == STATEMENT_CALL) {
        Expr call = ir_expr(ir, statement->call.call);
        const Function *function = ir_function(ir, call.index);
        return call.count > 0 || function->outputs.count > 0 ||
               call_varied(varier, call.index, statement->span, statement);
    }
    Expr service = ir_expr(ir, statement->effect);
    if (service.index != SERVICE_SOLVE_LOOP && service.index != SERVICE_SOLVE_MIXED_LOOP)
        return true;
    uint32_t number = (uint32_t)ir_expr(ir, service.operands[0]).number;
    if (service.index == SERVICE_SOLVE_LOOP)
        return vary_loop(varier, number, statement, before);
    VEC_PUSH(ir->arena, *before, *statement);
    return call_varied(varier, varier->plan->mixed_loops.items[number].evaluate, statement->span,
                       statement);
}

TangentCode dae_tangent_code(Ir *ir, const Plan *plan, IndexList entries, Variability least)
{
    Varier varier = {.differentiator = {.ir = ir,
                                        .scratch = arena_new(ir->arena),
                                        .of_access = variation_of,
                                        .of_procedure = vary_procedure},
                     .plan = plan,
                     .least = least};
    StatementList body = {0};
    VEC_EACH (entry, entries)
        if (*entry)
            statements_append(ir, &body, ir_function(ir, *entry)->body);
    bool succeeded = differentiate_statements(&varier.differentiator, &body);
    arena_free(varier.differentiator.scratch);
    if (!succeeded)
        return (TangentCode){.obstacle = varier.differentiator.obstacle};
    return (TangentCode){.function =
                             new_function(ir, "plan", ir_function(ir, plan->event)->span, body),
                         .tangents = varier.variations,
                         .may_read_past = varier.differentiator.has_met_service};
}

Slot dae_tangent_slot(Ir *ir, Slot slot)
{
    return slot_companion(ir, slot, COMPANION_VARIATION);
}
