/* Connects a component that is checked by itself to made-up surroundings.
 *
 * The flows of unconnected connectors are zero, which for a resistor says three times that no
 * current flows. A locally balanced class (specification, 4.7) instead leaves one equation for each
 * flow to its surroundings. Here that equation is
 *
 *     flow = time + the sum of the potentials in the same connector
 *
 * which can be solved for the flow or for any of the potentials. Only its structure matters. The
 * term `time` keeps it from being taken for an alias. */
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"

typedef struct {
    SlotList flows;
    ExprId sum;
} PortVariables;

static void collect(Flattener *fl, Instance *instance, PortVariables *port)
{
    const Component *component = component_of(fl, instance);
    if (component->contents->underlying == UNDERLYING_COMPOSITE) {
        InstanceList children = present_children(fl, instance);
        VEC_EACH (child, children)
            collect(fl, *child, port);
        return;
    }
    const Variable *variable = component->var ? ir_variable(fl->ir, component->var) : NULL;
    if (!variable || variable->variability != VARIABILITY_CONTINUOUS ||
        component->contents->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT | AST_PREFIX_STREAM))
        return;
    for (Slot slot = variable->slot; slot < variable->slot + variable->size; slot++)
        if (variable->flags & VAR_FLOW)
            VEC_PUSH(fl->scratch, port->flows, slot);
        else
            port->sum = expr_add(fl->ir, port->sum, ir_slot_expr(fl->ir, slot));
}

/* Links the flow to a helper variable, which the equation then determines. */
static void surround_flow(Flattener *fl, Slot flow, ExprId sum, Span span)
{
    Ir *ir = fl->ir;
    Variable helper = {
        .name = text_format(ir->arena, "(flow out of %s)", ir_slot_name(fl->scratch, ir, flow)),
        .span = span,
        .type = TYPE_REAL,
        .variability = VARIABILITY_CONTINUOUS,
        .flags = VAR_HELPER | VAR_FLOW};
    VarId var = ir_add_variable(ir, &helper);
    uint32_t number = connector_number(fl, fl->root);
    Connection connection = {.a = number, .b = number, .span = span, .owner = ""};
    VEC_PUSH(ir->arena, connection.links,
             (Link){{.slot = flow}, {.slot = ir_variable(ir, var)->slot}});
    VEC_PUSH(ir->arena, fl->model->connections, connection);
    EquationBuffer buffer = {0};
    buffer_equate(fl, &buffer, expr_unary(ir, BUILTIN_NEGATE, expr_variable(ir, var)), sum, span,
                  false);
    buffer_commit(fl, &buffer, "", false);
}

static void surround_connector(Flattener *fl, Instance *connector)
{
    const InstanceContents *contents = component_of(fl, connector)->contents;
    if (contents->underlying == UNDERLYING_COMPOSITE && contents->dimensions.count) {
        InstanceList elements = present_children(fl, connector);
        VEC_EACH (element, elements)
            surround_connector(fl, *element);
        return;
    }
    PortVariables port = {.sum = expr_variable(fl->ir, VAR_TIME)};
    collect(fl, connector, &port);
    VEC_EACH (flow, port.flows)
        surround_flow(fl, *flow, port.sum, connector->span);
}

void add_surroundings(Flattener *fl)
{
    InstanceList members = present_children(fl, fl->root);
    VEC_EACH (member, members)
        if (component_of(fl, *member)->contents->restriction == AST_IS_CONNECTOR &&
            !(*member)->is_protected && !is_expandable(fl, *member))
            surround_connector(fl, *member);
}
