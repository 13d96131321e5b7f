/* Connects a component that is checked by itself to made-up surroundings.
 *
 * The flows of unconnected connectors are zero, which for a resistor says three times that no
 * current flows. A locally balanced class (specification, 4.7) instead leaves one equation for each
 * flow to its surroundings. For the flow number k, that equation is
 *
 *     flow[k] = time + potential[k] + potential[k + 1] / 2 + potential[k + 2] / 3 + ...
 *
 * with the potentials of all connectors in a cycle. It can be solved for any of them, and only that
 * structure matters. The term `time` keeps it from being taken for an alias.
 *
 * A node of the connection graph may also find its root in the surroundings. They then give all its
 * fields, in place of as many equations for flows as its equalityConstraint has residuals. */
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"

#include <math.h>

/* An equation reads at most this many potentials, so that the work is linear in their number. */
enum {
    MAX_POTENTIALS = 32
};

typedef struct {
    Slot slot;
    ExprId presence; /* of its equation */
} OpenFlow;

typedef struct {
    Flattener *fl;
    VEC(OpenFlow) flows;
    ExprList potentials;
    ExprList roots; /* for each residual of a node, whether that node is a root */
} Surroundings;

static void add_equation(Flattener *fl, ExprId left, ExprId right, ExprId presence)
{
    EquationBuffer buffer = {0};
    buffer_equate(fl, &buffer, left, right, fl->root->span, true);
    VEC_EACH (equation, buffer.equations)
        equation->presence = presence;
    buffer_commit(fl, &buffer, "", false);
}

static void offer_root(Surroundings *around, Instance *instance)
{
    Flattener *fl = around->fl;
    Ir *ir = fl->ir;
    uint32_t number;
    if (!graph_node_number(fl, instance, instance->span, &number))
        return;
    VEC_PUSH(ir->arena, fl->model->graph_facts,
             (GraphFact){GRAPH_POTENTIAL_ROOT, {.a = number}, INFINITY, instance->span});
    ExprId operand = expr_integer(ir, number);
    ExprId is_root = expr_special(ir, SPECIAL_IS_ROOT, TYPE_BOOLEAN, &operand, 1);
    GraphNode node = fl->model->graph_nodes.items[number];
    VEC_EACH (field, node.fields)
        add_equation(fl, *field, expr_fill_like(ir, *field, expr_variable(ir, VAR_TIME)), is_root);
    for (uint32_t i = 0; i < node.residuals; i++)
        VEC_PUSH(fl->scratch, around->roots, is_root);
}

static void collect(Surroundings *around, Instance *instance)
{
    Flattener *fl = around->fl;
    const Component *component = component_of(fl, instance);
    const InstanceContents *contents = component->contents;
    bool is_composite = contents->underlying == UNDERLYING_COMPOSITE;
    if (!(is_composite && contents->dimensions.count) && equality_constraint(fl, contents))
        offer_root(around, instance);
    if (is_composite) {
        InstanceList children = present_children(fl, instance);
        VEC_EACH (child, children)
            collect(around, *child);
        return;
    }
    const Variable *variable = component->var ? ir_variable(fl->ir, component->var) : NULL;
    if (!variable || variable->variability != VARIABILITY_CONTINUOUS ||
        contents->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT | AST_PREFIX_STREAM))
        return;
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++)
        if (variable->flags & VAR_FLOW)
            VEC_PUSH(fl->scratch, around->flows, (OpenFlow){.slot = slot});
        else
            VEC_PUSH(fl->scratch, around->potentials, ir_slot_expr(fl->ir, slot));
}

/* The last flows of a connector are taken to go with its nodes, as a torque goes with a rotation.
 */
static void collect_connector(Surroundings *around, Instance *connector)
{
    collect(around, connector);
    for (uint32_t at = around->flows.count; around->roots.count > 0 && at-- > 0;)
        around->flows.items[at].presence =
            expr_unary(around->fl->ir, BUILTIN_NOT, VEC_POP(around->roots));
}

/* Connects the flow to a helper variable, so that it is not set to zero. */
static void add_outflow(Flattener *fl, Slot flow)
{
    Ir *ir = fl->ir;
    Variable helper = {
        .name = text_format(ir->arena, "(flow out of %s)", ir_slot_name(fl->scratch, ir, flow)),
        .span = ir_variable_at(ir, flow)->span,
        .type = TYPE_REAL,
        .variability = VARIABILITY_CONTINUOUS,
        .flags = VAR_HELPER | VAR_FLOW};
    Slot outflow = ir_variable(ir, ir_add_variable(ir, &helper))->slot;
    uint32_t number = connector_number(fl, fl->root);
    Connection connection = {.a = number, .b = number, .span = helper.span, .owner = ""};
    VEC_PUSH(ir->arena, connection.links, (Link){{.slot = flow}, {.slot = outflow}});
    VEC_PUSH(ir->arena, fl->model->connections, connection);
}

static ExprId weighted_potentials(const Surroundings *around, uint32_t first)
{
    Ir *ir = around->fl->ir;
    ExprList potentials = around->potentials;
    ExprId sum = expr_variable(ir, VAR_TIME);
    for (uint32_t i = 0; i < potentials.count && i < MAX_POTENTIALS; i++)
        sum = expr_add(ir, sum,
                       expr_divide(ir, potentials.items[(first + i) % potentials.count],
                                   expr_real(ir, i + 1)));
    return sum;
}

void add_surroundings(Flattener *fl)
{
    Surroundings around = {.fl = fl};
    InstanceList members = present_children(fl, fl->root);
    VEC_EACH (member, members)
        if (component_of(fl, *member)->contents->restriction == AST_IS_CONNECTOR &&
            !(*member)->is_protected && !is_expandable(fl, *member))
            collect_connector(&around, *member);
    for (uint32_t k = 0; k < around.flows.count; k++) {
        OpenFlow flow = around.flows.items[k];
        add_outflow(fl, flow.slot);
        add_equation(fl, ir_slot_expr(fl->ir, flow.slot), weighted_potentials(&around, k),
                     flow.presence);
    }
}
