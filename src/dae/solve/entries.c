/* What the functions of a plan have in common: how they are entered in it, and how they end. */
#include "dae/planner.h"

FunctionId planner_function(Planner *planner, const char *name, StatementList body)
{
    FunctionId function = ir_new_function(planner->ir, name, planner->dae->model->span);
    ir_function(planner->ir, function)->body = body;
    VEC_PUSH(planner->arena, planner->plan->functions, function);
    return function;
}

FunctionId planner_event_function(Planner *planner, const char *name, const System *system,
                                  StatementList pass)
{
    Ir *ir = planner->ir;
    const Dae *dae = planner->dae;
    StatementList body = {0};
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_TRUE));
    statements_append(ir, &body, pass);
    planner_write_back(planner, &body);
    VEC_EACH (each, system->bodies)
        if (equation_is_effect(ir, &each->equation))
            statements_append(ir, &body, each->equation.body);
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_FALSE));
    return planner_function(planner, name, body);
}
