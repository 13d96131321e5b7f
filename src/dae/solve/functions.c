/* The parts that several functions of a plan have in common: the assignments of the eliminated
 * aliases, the frame of an event's pass, and the checks of min and max. */
#include "dae/solve/solve.h"

#include <math.h>

FunctionId plan_add_function(const PassContext *context, Plan *plan, const char *name,
                             StatementList body)
{
    FunctionId function = ir_new_function(context->ir, name, context->dae->model->span);
    ir_function(context->ir, function)->body = body;
    VEC_PUSH(context->arena, plan->functions, function);
    return function;
}

StatementList write_event_pass(const PassContext *context, const EquationSystem *system,
                               StatementList solution, StatementList alias_assignments)
{
    Ir *ir = context->ir;
    const Dae *dae = context->dae;
    StatementList body = {0};
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_TRUE));
    statements_append(ir, &body, solution);
    statements_append(ir, &body, alias_assignments);
    VEC_EACH (equation_body, system->bodies)
        if (equation_is_effect(ir, &equation_body->equation))
            statements_append(ir, &body, equation_body->equation.body);
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_FALSE));
    return body;
}

/* Aliases */

static void write_alias(const PassContext *context, const SimplifiedModel *model, Slot slot,
                        StatementList *statements)
{
    Ir *ir = context->ir;
    ExprId alias = ir_slot_expr(ir, slot);
    VEC_PUSH(context->scratch, *statements,
             statement_assign(ir_variable_at(ir, slot)->span, alias,
                              aliases_substitute(model->aliases, alias)));
}

bool derivative_is_defined(const PassContext *context, const DynamicSystem *dynamic, Slot slot)
{
    Ir *ir = context->ir;
    if (!aliases_is_eliminated(dynamic->model.aliases, slot_underived(ir, slot)))
        return derivative_slot(dynamic, slot) != NO_INDEX;
    Slot representative =
        signed_access_slot(ir, aliases_substitute(dynamic->model.aliases, ir_slot_expr(ir, slot)));
    return representative == NO_INDEX ||
           !variable_is_continuous(ir_variable_at(ir, representative)) ||
           derivative_slot(dynamic, representative) != NO_INDEX;
}

StatementList write_alias_assignments(const PassContext *context, const DynamicSystem *dynamic)
{
    StatementList statements = {0};
    Ir *ir = context->ir;
    VEC_EACH (removed, aliases_eliminated_slots(dynamic->model.aliases)) {
        Slot slot = *removed;
        if (ir_variable_at(ir, slot)->origin)
            continue;
        write_alias(context, &dynamic->model, slot, &statements);
        while ((ir_variable_at(ir, slot)->flags & VAR_UNDER_DER) &&
               derivative_is_defined(context, dynamic, slot)) {
            slot = slot_companion(ir, slot, COMPANION_DER);
            write_alias(context, &dynamic->model, slot, &statements);
        }
    }
    return statements;
}

/* min and max */

/* A solver overshoots a bound on which a continuous value rests, though by far less than this
 * fraction of max(1, |bound|). */
static const double BOUND_TOLERANCE = 1e-5;

/* Libraries write a huge number where they mean infinity. A bound from this size on is not
 * checked. */
static const double INFINITE_BOUND = 1e30;

/* The checks of so many elements take no more code than a loop over them. */
enum {
    LONGEST_WITHOUT_LOOP = 2
};

typedef struct {
    const PassContext *context;
    Aliases *aliases;
    Map conditions; /* that are checked already */
    StatementList *statements;
} BoundWriter;

static ExprId bound_message(const PassContext *context, const Variable *variable, ExprId value,
                            ExprId bound)
{
    Text subject = {.arena = context->scratch};
    text_add(&subject, variable->rank ? "an element of '" : "'");
    text_add(&subject, variable->name);
    text_add(&subject, "'");
    ExprId operands[] = {expr_string(context->ir, text_string(&subject)), value, bound};
    return expr_builtin(context->ir, BUILTIN_BEYOND, operands);
}

static ExprId bound_condition(Ir *ir, const Variable *variable, ExprId value, ExprId bound,
                              bool is_max)
{
    ExprId scale = expr_binary(ir, BUILTIN_MAX, EXPR_ONE, expr_unary(ir, BUILTIN_ABS, bound));
    ExprId tolerance = expr_multiply(
        ir, expr_real(ir, variable_is_continuous(variable) ? BOUND_TOLERANCE : 0), scale);
    ExprId excess = is_max ? expr_subtract(ir, value, bound) : expr_subtract(ir, bound, value);
    return expr_binary(ir, BUILTIN_LESS_EQUAL, excess, tolerance);
}

/* Of the aliases with the same bound, only the first is checked. */
static void check_elements(BoundWriter *writer, const Variable *variable, Domain domain,
                           ExprId value, ExprId bound, bool is_max)
{
    const PassContext *context = writer->context;
    Statement check = {.kind = STATEMENT_ASSERT, .span = variable->span};
    check.check.condition = bound_condition(context->ir, variable, value, bound, is_max);
    if (check.check.condition == EXPR_TRUE ||
        map_get(&writer->conditions, check.check.condition) != NO_INDEX)
        return;
    map_put(context->scratch, &writer->conditions, check.check.condition, true);
    check.check.message = bound_message(context, variable, value, bound);
    check.check.is_error = EXPR_FALSE;
    for (uint32_t i = domain.count; i-- > 0;)
        check = statement_over(context->ir, domain.items[i], check);
    VEC_PUSH(context->ir->arena, *writer->statements, check);
}

static void check_bound(BoundWriter *writer, VarId var, ExprId attribute, bool is_max)
{
    Ir *ir = writer->context->ir;
    const Variable *variable = ir_variable(ir, var);
    double number = 0;
    if (!attribute || (expr_is_literal(ir, attribute, &number) && fabs(number) >= INFINITE_BOUND))
        return;
    if (variable->size > LONGEST_WITHOUT_LOOP) {
        Domain domain = domain_of_variable(ir, var);
        check_elements(writer, variable, domain, domain_element(ir, domain, expr_variable(ir, var)),
                       domain_element(ir, domain, attribute), is_max);
        return;
    }
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++)
        check_elements(writer, variable, (Domain){0},
                       aliases_substitute(writer->aliases, ir_slot_expr(ir, slot)),
                       ir_attribute_at(ir, attribute, slot), is_max);
}

void write_bound_checks(const PassContext *context, const SimplifiedModel *model,
                        bool of_parameters, StatementList *statements)
{
    const Configuration *config = model->config;
    PhaseRewriter phase = phase_rewriter(context, config, of_parameters);
    BoundWriter writer = {context, model->aliases, {0}, statements};
    for (VarId var = VAR_TIME; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        if (variable->origin || variable->size == 0 ||
            !(of_parameters ? config->is_new : config->is_present)[variable->part] ||
            (variable->variability < VARIABILITY_DISCRETE) != of_parameters)
            continue;
        check_bound(&writer, var, rewrite(&phase.rewriter, variable->min), false);
        check_bound(&writer, var, rewrite(&phase.rewriter, variable->max), true);
    }
}
