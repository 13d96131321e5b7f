/* The operators of state machines (specification, 17.1). They only list the states and transitions
 * in the model. Which states form a machine is found by dae/clocks/. */
#include "flatten/component/component.h"
#include "flatten/intrinsic/intrinsic.h"

/* Returns the number of the state that an argument names, or NO_INDEX after an error. */
static uint32_t state_number(const LowerContext *context, const AstExpr *argument)
{
    Flattener *fl = context->fl;
    Instance *head =
        argument->kind == AST_REFERENCE ? require_head(context, &argument->path, false) : NULL;
    if (argument->kind == AST_REFERENCE && !head)
        return NO_INDEX;
    bool is_component = head && head->kind != INSTANCE_CLASS;
    Instance *block =
        is_component ? reference_instance(context, head, &argument->path, false) : NULL;
    const InstanceContents *contents = block ? instance_contents(fl->tree, block) : NULL;
    if (is_component && !contents)
        return NO_INDEX;
    if (!contents || !ast_is_model_like(contents->restriction) || contents->dimensions.count > 0) {
        diag_error(fl->diags, argument->span,
                   "a state must be an instance of a block, which '%s' is not",
                   span_excerpt(fl->scratch, argument->span));
        return NO_INDEX;
    }
    StateMachines *machines = &fl->model->machines;
    if (map_get(&fl->machine_states, block->id) == NO_INDEX) {
        const char *name = component_name(fl, block);
        Variable active = {.name = text_format(fl->ir->arena, "activeState(%s)", name),
                           .span = argument->span,
                           .type = TYPE_BOOLEAN,
                           .variability = VARIABILITY_DISCRETE};
        clock_operator_number(fl, argument->span);
        map_put(fl->scratch, &fl->machine_states, block->id, machines->states.count);
        VEC_PUSH(fl->ir->arena, machines->states,
                 (BlockState){name, argument->span, ir_add_variable(fl->ir, &active), false});
    }
    return map_get(&fl->machine_states, block->id);
}

/* Equations */

bool is_machine_equation(const LowerContext *context, const AstExpr *call)
{
    return (ast_calls(call, "transition") || ast_calls(call, "initialState")) &&
           !reference_head(context, &call->call->function);
}

static bool lower_initial_state(const LowerContext *context, const AstExpr *call)
{
    const AstExpr *argument = NULL;
    uint32_t state = match_arguments(context, call, (const char *[]){"state"}, 1, 1, &argument)
                         ? state_number(context, argument)
                         : NO_INDEX;
    if (state != NO_INDEX)
        context->fl->model->machines.states.items[state].is_initial = true;
    return state != NO_INDEX;
}

enum {
    INPUT_FROM,
    INPUT_TO,
    INPUT_CONDITION,
    INPUT_IMMEDIATE,
    INPUT_RESET,
    INPUT_SYNCHRONIZE,
    INPUT_PRIORITY,
    INPUT_COUNT
};

static bool evaluate_options(const LowerContext *context, const AstExpr **arguments,
                             MachineTransition *transition)
{
    bool *flags[] = {&transition->is_immediate, &transition->resets, &transition->synchronizes};
    for (uint32_t i = 0; i < COUNT_OF(flags); i++)
        if (arguments[INPUT_IMMEDIATE + i] &&
            !evaluate_condition(context, arguments[INPUT_IMMEDIATE + i],
                                "an option of a transition", flags[i]))
            return false;
    const AstExpr *priority = arguments[INPUT_PRIORITY];
    if (!priority)
        return true;
    if (!evaluate_as(context, priority, KIND_INTEGER, "the priority of a transition",
                     &transition->priority))
        return false;
    if (transition->priority < 1)
        diag_error(context->fl->diags, priority->span,
                   "the priority of a transition must be at least 1");
    return transition->priority >= 1;
}

static bool lower_transition(const LowerContext *context, const AstExpr *call, const char *owner)
{
    static const char *const names[] = {"from",  "to",          "condition", "immediate",
                                        "reset", "synchronize", "priority"};
    Flattener *fl = context->fl;
    Model *model = fl->model;
    const AstExpr *arguments[INPUT_COUNT] = {0};
    if (!match_arguments(context, call, names, INPUT_COUNT, INPUT_IMMEDIATE, arguments))
        return false;
    MachineTransition transition = {.is_immediate = true,
                                    .resets = true,
                                    .priority = 1,
                                    .when = model->whens.count,
                                    .span = call->span,
                                    .owner = owner};
    transition.from = state_number(context, arguments[INPUT_FROM]);
    transition.to = state_number(context, arguments[INPUT_TO]);
    LowerContext clocked = *context;
    clocked.is_clocked = true;
    const Value *condition =
        lower_condition(&clocked, arguments[INPUT_CONDITION], "the condition of a transition");
    if (transition.from == NO_INDEX || transition.to == NO_INDEX || !condition ||
        !evaluate_options(context, arguments, &transition))
        return false;
    transition.condition = condition->expr;
    const BlockState *states = model->machines.states.items;
    const char *text = text_format(fl->ir->arena, "%s -> %s", states[transition.from].name,
                                   states[transition.to].name);
    VEC_PUSH(fl->ir->arena, model->whens, (When){call->span, owner, text, NO_INDEX, true});
    VEC_PUSH(fl->ir->arena, model->machines.transitions, transition);
    return true;
}

bool lower_machine_equation(const LowerContext *context, const AstExpr *call, const char *owner)
{
    return ast_calls(call, "transition") ? lower_transition(context, call, owner)
                                         : lower_initial_state(context, call);
}

/* Outer outputs */

static void list_outer_output(Flattener *fl, Instance *member, const char *owner)
{
    Instance *outer = outer_find_inner(fl->tree, member);
    const Value *shared = outer ? component_value(fl, outer, member->span) : NULL;
    const Value *own =
        instance_is_only_outer(member) ? NULL : component_value(fl, member, member->span);
    ExprList outers = {0}, inners = {0};
    if (shared)
        value_exprs(fl, shared, &outers);
    if (own)
        value_exprs(fl, own, &inners);
    for (uint32_t i = 0; i < outers.count; i++) {
        VarId var = expr_accessed(fl->ir, outers.items[i]);
        if (var && ir_variable(fl->ir, var)->variability >= VARIABILITY_DISCRETE)
            VEC_PUSH(fl->ir->arena, fl->model->machines.outputs,
                     (OuterOutput){owner, var,
                                   inners.count == outers.count
                                       ? expr_accessed(fl->ir, inners.items[i])
                                       : VAR_NONE});
    }
}

void list_outer_outputs(Flattener *fl, InstanceList present)
{
    if (fl->model->machines.states.count == 0)
        return;
    VEC_EACH (instance, present)
        VEC_EACH (member, instance_contents(fl->tree, *instance)->components) {
            const InstanceContents *contents = (*member)->declaration->prefixes & AST_PREFIX_OUTER
                                                   ? instance_contents(fl->tree, *member)
                                                   : NULL;
            if (contents && contents->prefixes & AST_PREFIX_OUTPUT)
                list_outer_output(fl, *member, component_name(fl, *instance));
        }
}

/* Expressions */

static const Value *lower_active_state(const IntrinsicCall *call)
{
    Flattener *fl = call->fl;
    uint32_t state = state_number(call->context, call->syntax[0]);
    if (state == NO_INDEX)
        return NULL;
    return value_scalar(fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE,
                        expr_variable(fl->ir, fl->model->machines.states.items[state].active));
}

const Value *lower_stay_query(const IntrinsicCall *call)
{
    TypeKind kind = call->intrinsic->variant == SPECIAL_TIME_IN_STATE ? KIND_REAL : KIND_INTEGER;
    ExprId number = clock_operator_number(call->fl, call->span);
    return value_scalar(call->fl, type_plain(kind), VARIABILITY_DISCRETE,
                        intrinsic_special(call, kind, &number, 1));
}

static const Value *refuse_as_value(const IntrinsicCall *call)
{
    diag_error(call->fl->diags, call->span, "'%s' must stand on its own, in an equation section",
               call->intrinsic->name);
    return NULL;
}

const Intrinsic machine_intrinsics[] = {
    {"activeState", lower_active_state, 0, ONLY_IN_MODELS, {{"state", AS_WRITTEN}}},
    {"ticksInState", lower_stay_query, SPECIAL_TICKS_IN_STATE, .flags = ONLY_IN_EQUATIONS},
    {"transition", refuse_as_value, .inputs = {{"from", AS_WRITTEN | AS_REPEATED}}},
    {"initialState", refuse_as_value, .inputs = {{"state", AS_WRITTEN}}},
    {0}};
