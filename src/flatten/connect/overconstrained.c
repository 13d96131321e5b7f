/* Collects the connection graph of overconstrained connectors (specification, 9.4). A node is a
 * component whose class has the function equalityConstraint. Connections.branch, Connections.root
 * and Connections.potentialRoot are recorded as facts about the nodes. The spanning tree is chosen
 * by dae/. */
#include "base/verify.h"
#include "flatten/connect/connect.h"
#include "flatten/expression/lowering.h"

Instance *equality_constraint(Flattener *fl, const InstanceContents *contents)
{
    if (!contents->type || !contents->type->declaration || contents->restriction == AST_IS_MODEL)
        return NULL;
    return instance_member_called(fl->tree, contents->type, "equalityConstraint");
}

static const Signature *constraint_signature(Flattener *fl, Instance *component)
{
    Instance *class = equality_constraint(fl, component_of(fl, component)->contents);
    const Signature *signature = function_signature(fl, class, (ValueList){0}, component->span);
    if (!signature)
        return NULL;
    const Value *residue = signature->outputs.count == 1 ? signature->outputs.items[0].value : NULL;
    if (signature->inputs.count == 2 && residue && residue->type.kind == KIND_REAL &&
        residue->rank == 1 && residue->dimensions[0].size &&
        ir_expr(fl->ir, residue->dimensions[0].size).kind == EXPR_LITERAL)
        return signature;
    diag_error(fl->diags, class->span,
               "equalityConstraint must take two values, and give a Real vector of constant size");
    return NULL;
}

bool count_residuals(Flattener *fl, Instance *component, uint32_t *count)
{
    const Signature *signature = constraint_signature(fl, component);
    if (signature)
        *count = dimension_size(fl, signature->outputs.items[0].value->dimensions[0]);
    return signature != NULL;
}

static bool add_node(Flattener *fl, Instance *component, Span use)
{
    GraphNode node = {.name = component_name(fl, component), .span = component->span};
    const Signature *signature = constraint_signature(fl, component);
    const Value *value = signature ? component_value(fl, component, use) : NULL;
    if (!value || !(value = value_convert(fl, value, signature->inputs.items[0].value, use,
                                          "the argument of equalityConstraint")))
        return false;
    node.constraint = signature->function;
    count_residuals(fl, component, &node.residuals);
    ExprList fields = {0};
    value_exprs(fl, value, &fields);
    VEC_EACH (field, fields)
        VEC_PUSH(fl->ir->arena, node.fields, *field);
    map_put(fl->scratch, &fl->connectors->nodes, component->id, fl->model->graph_nodes.count);
    VEC_PUSH(fl->ir->arena, fl->model->graph_nodes, node);
    return true;
}

bool graph_node_number(Flattener *fl, Instance *component, Span use, uint32_t *number)
{
    const Component *known = component_of(fl, component);
    if (!known)
        return false;
    if (!equality_constraint(fl, known->contents)) {
        diag_error(fl->diags, use,
                   "'%s' is no node of the connection graph: its class has no equalityConstraint",
                   component_name(fl, component));
        return false;
    }
    if (map_get(&fl->connectors->nodes, component->id) == NO_INDEX && !add_node(fl, component, use))
        return false;
    *number = map_get(&fl->connectors->nodes, component->id);
    return true;
}

static const struct {
    const char *name;
    GraphFactKind kind;
    const char *arguments[2];
    uint32_t count, nodes;
} operators[] = {{"branch", GRAPH_BRANCH, {"A", "B"}, 2, 2},
                 {"root", GRAPH_ROOT, {"A"}, 1, 1},
                 {"potentialRoot", GRAPH_POTENTIAL_ROOT, {"A", "priority"}, 2, 1}};

static uint32_t find_operator(const AstExpr *call)
{
    const AstPath *path = &call->call->function;
    if (path->parts.count == 2 && name_is(path->parts.items[0].name, "Connections"))
        for (uint32_t i = 0; i < COUNT_OF(operators); i++)
            if (name_is(path->parts.items[1].name, operators[i].name))
                return i;
    return NO_INDEX;
}

bool is_graph_fact(const AstExpr *call)
{
    return find_operator(call) != NO_INDEX;
}

static bool lower_node(const LowerContext *context, const AstExpr *argument, uint32_t *number)
{
    if (argument->kind != AST_REFERENCE || find_iterator(context, &argument->path)) {
        diag_error(context->fl->diags, argument->span, "a part of a connector is needed here");
        return false;
    }
    Instance *head = require_head(context, &argument->path, false);
    Instance *component = head ? reference_instance(context, head, &argument->path, false) : NULL;
    return component && graph_node_number(context->fl, component, argument->span, number);
}

bool lower_graph_fact(const LowerContext *context, const AstExpr *call)
{
    uint32_t which = find_operator(call);
    assert(which != NO_INDEX);
    const AstExpr *arguments[2] = {0};
    GraphFact fact = {.kind = operators[which].kind, .span = call->span};
    if (!match_arguments(context, call, operators[which].arguments, operators[which].count,
                         operators[which].nodes, arguments) ||
        !lower_node(context, arguments[0], &fact.nodes.a))
        return false;
    if (arguments[1] && !(fact.kind == GRAPH_BRANCH
                              ? lower_node(context, arguments[1], &fact.nodes.b)
                              : evaluate_as(context, arguments[1], KIND_INTEGER,
                                            "the priority of a potential root", &fact.priority)))
        return false;
    VEC_PUSH(context->fl->ir->arena, context->fl->model->graph_facts, fact);
    return true;
}
