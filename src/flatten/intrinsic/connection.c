/* The built-in operators that query connections, streams, dynamic components and states
 * (specification, 3.7.4, 9.4 and 15). The answers about connections depend on the model's
 * structure, so they are left to dae/ as ir Specials. */
#include "flatten/chart/chart.h"
#include "flatten/connect/connect.h"
#include "flatten/intrinsic/intrinsic.h"

static ExprId in_stream(Ir *ir, ExprId access)
{
    return expr_special(ir, SPECIAL_IN_STREAM, TYPE_REAL, &access, 1);
}

/* actualStream(v) is `if flow > 0 then inStream(v) else v`. It causes no event, because it is meant
 * to be multiplied by the flow, which is zero where it jumps. */
static ExprId actual_stream(Ir *ir, ExprId access)
{
    ExprId flow = expr_variable(ir, ir_variable(ir, expr_accessed(ir, access))->flow);
    return expr_if(ir, expr_binary(ir, BUILTIN_GREATER, flow, expr_real(ir, 0)),
                   in_stream(ir, access), access);
}

static bool is_stream(const Ir *ir, ExprId expr)
{
    for (;;) {
        Expr node = ir_expr(ir, expr);
        if (node.kind == EXPR_VARIABLE)
            return ir_variable(ir, node.index)->flags & VAR_STREAM;
        if (node.kind == EXPR_TABULATE && expr_is(ir, node.operands[1], 0))
            return true;
        if (node.kind != EXPR_ELEMENT && node.kind != EXPR_ARRAY && node.kind != EXPR_TABULATE)
            return false;
        expr = node.operands[node.kind == EXPR_TABULATE ? 2 : 0];
    }
}

static const Value *lower_stream(const IntrinsicCall *call)
{
    Value *value = value_copy(call->fl, call->values[0]);
    bool is_empty = false;
    for (uint32_t i = 0; i < value->rank; i++)
        is_empty |= expr_is(call->fl->ir, value->dimensions[i].size, 0);
    if (call->syntax[0]->kind != AST_REFERENCE ||
        !(is_empty || is_stream(call->fl->ir, value->expr)))
        return refuse_first_argument(call, "a stream variable");
    if (!is_empty)
        value->expr = map_accesses(call->fl, value->expr,
                                   call->intrinsic->variant ? actual_stream : in_stream);
    return value;
}

static Instance *named_component(const IntrinsicCall *call, const char *rule)
{
    const AstExpr *expr = call->syntax[0];
    Instance *head =
        expr->kind == AST_REFERENCE ? reference_head(call->context, &expr->path) : NULL;
    if (head && head->kind != INSTANCE_CLASS)
        return reference_instance(call->context, head, &expr->path, false);
    if (lower(call->context, expr))
        refuse_first_argument(call, rule);
    return NULL;
}

static const Value *connection_fact(const IntrinsicCall *call, TypeKind kind, uint32_t number)
{
    ExprId operand = expr_integer(call->fl->ir, number);
    return value_scalar(call->fl, type_plain(kind), VARIABILITY_PARAMETER,
                        intrinsic_special(call, kind, &operand, 1));
}

static const Value *lower_cardinality(const IntrinsicCall *call)
{
    Instance *connector = named_component(call, "a connector");
    const InstanceContents *contents =
        connector ? instance_contents(call->fl->tree, connector) : NULL;
    if (!contents)
        return NULL;
    if (contents->restriction != AST_IS_CONNECTOR)
        return refuse_first_argument(call, "a connector");
    if (contents->class_prefixes & AST_PREFIX_EXPANDABLE)
        return refuse_first_argument(call, "a connector with fixed members");
    return connection_fact(call, KIND_INTEGER, connector_number(call->fl, connector));
}

static const Value *lower_root_test(const IntrinsicCall *call)
{
    Instance *component = named_component(call, "a part of a connector");
    uint32_t number;
    if (!component || !graph_node_number(call->fl, component, call->span, &number))
        return NULL;
    return connection_fact(call, KIND_BOOLEAN, number);
}

static const Value *lower_instance_name(const IntrinsicCall *call)
{
    Flattener *fl = call->fl;
    Instance *instance = scope_instance(call->context->scope);
    const char *path = instance ? instance_path(fl->tree, instance) : "";
    if (!instance || instance->kind != INSTANCE_CLASS) {
        Instance *model = instance_contents(fl->tree, fl->root)->type;
        path = text_format(fl->scratch, "%s%s%s", model->name->text, *path ? "." : "", path);
    }
    return intrinsic_result(call, KIND_STRING, expr_string(fl->ir, path));
}

static const Value *lower_is_added(const IntrinsicCall *call)
{
    PartChoice choice;
    return choose_part(call->context, call->syntax[0], ASK_IS_ADDED, &choice) ? choice.value : NULL;
}

static const Value *lower_time_in_state(const IntrinsicCall *call)
{
    const LowerContext *context = call->context;
    bool is_of_chart = context->guard_source || context->in_action || context->frame;
    return is_of_chart ? time_in_state(context, call->span) : lower_stay_query(call);
}

const Intrinsic connection_intrinsics[] = {
    {"inStream", lower_stream, false, ONLY_IN_EQUATIONS, {{"v", TAKES_REAL}}},
    {"actualStream", lower_stream, true, ONLY_IN_EQUATIONS, {{"v", TAKES_REAL}}},
    {"cardinality", lower_cardinality, SPECIAL_CARDINALITY, ONLY_IN_EQUATIONS, {{"c", AS_WRITTEN}}},
    {"Connections.isRoot",
     lower_root_test,
     SPECIAL_IS_ROOT,
     ONLY_IN_EQUATIONS,
     {{"node", AS_WRITTEN}}},
    {"Connections.rooted",
     lower_root_test,
     SPECIAL_ROOTED,
     ONLY_IN_EQUATIONS,
     {{"node", AS_WRITTEN}}},
    {"rooted", lower_root_test, SPECIAL_ROOTED, ONLY_IN_EQUATIONS, {{"node", AS_WRITTEN}}},
    {"isAdded", lower_is_added, 0, ONLY_IN_MODELS, {{"c", AS_WRITTEN}}},
    {"timeInState", lower_time_in_state, .variant = SPECIAL_TIME_IN_STATE},
    {"getInstanceName", .lower = lower_instance_name},
    {0}};
