/* Checks the restrictions on a connector by itself. It must be balanced, with as many flow
 * variables as potential variables (specification, 9.3.1). If it has stream variables, it must have
 * exactly one flow variable (15.1). */
#include "flatten/connect/connect.h"

typedef struct {
    uint64_t potentials, flows;
    bool is_uncertain; /* The connector holds an expandable one, so the counts may grow. */
} ConnectorBalance;

InstanceList present_children(Flattener *fl, Instance *instance)
{
    const Component *component = component_of(fl, instance);
    InstanceList parts = {0};
    uint32_t rank = component->contents->dimensions.count;
    if (!rank) {
        VEC_EACH (member, component->contents->components) {
            bool present = false;
            Instance *part = component_presence(fl, *member, &present) && present
                                 ? instance_resolve(fl->tree, *member)
                                 : NULL;
            if (part)
                VEC_PUSH(fl->scratch, parts, part);
        }
        return parts;
    }
    for (uint32_t i = 0; i < dimensions_product(fl->ir, component->dimensions, rank); i++)
        VEC_PUSH(fl->scratch, parts, component_element_at(fl, instance, i));
    return parts;
}

/* Flows are summed to zero, so an operator record that is a flow needs these operators
 * (specification, 9.2). */
static bool check_flow_operators(Flattener *fl, const Component *component)
{
    static const char *const operators[] = {"'+'", "'-'", "'0'"};
    const InstanceContents *contents = component->contents;
    if (!(contents->prefixes & AST_PREFIX_FLOW) ||
        !(contents->class_prefixes & AST_PREFIX_OPERATOR))
        return true;
    for (uint32_t i = 0; i < COUNT_OF(operators); i++)
        if (!instance_member_called(fl->tree, contents->type, operators[i])) {
            diag_error(fl->diags, component->instance->span,
                       "'%s' is a flow, so its operator record must define %s",
                       component->instance->name->text, operators[i]);
            return false;
        }
    return true;
}

static bool count_variables(Flattener *fl, Instance *instance, ConnectorBalance *balance)
{
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    const Component *component = component_of(fl, instance);
    const InstanceContents *contents = component->contents;
    bool is_composite = contents->underlying == UNDERLYING_COMPOSITE;
    balance->is_uncertain |= is_expandable(fl, instance);
    bool is_signal = contents->prefixes & (AST_PREFIX_INPUT | AST_PREFIX_OUTPUT) &&
                     !(contents->prefixes & AST_PREFIX_FLOW);
    if (balance->is_uncertain || is_signal || contents->underlying == UNDERLYING_EXTERNAL_OBJECT ||
        contents->prefixes & (AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT | AST_PREFIX_STREAM))
        return true;

    uint32_t count = (uint32_t)dimensions_product(fl->ir, dimensions, rank);
    if (!(is_composite && rank) && equality_constraint(fl, contents)) {
        if (!count_residuals(fl, instance, &count))
            return false;
    } else if (is_composite) {
        InstanceList parts = present_children(fl, instance);
        VEC_EACH (part, parts)
            if (!count_variables(fl, *part, balance))
                return false;
        return check_flow_operators(fl, component);
    }
    *(contents->prefixes & AST_PREFIX_FLOW ? &balance->flows : &balance->potentials) += count;
    return true;
}

/* Textbooks pass signals through connectors without flows, and libraries from before stream
 * variables let one flow carry several potentials. Such models work if they balance as a whole. */
static bool check_balance(Flattener *fl, Instance *connector)
{
    ConnectorBalance balance = {0};
    if (!count_variables(fl, connector, &balance))
        return false;
    if (balance.is_uncertain || balance.potentials == balance.flows)
        return true;
    const Instance *class = component_of(fl, connector)->contents->type;
    bool is_accepted = diag_tolerate(
        fl->diags, class->span.source ? class->span : connector->span,
        "the connector '%s' is not balanced: it has %llu potential and %llu flow variables",
        class->name->text, (unsigned long long)balance.potentials,
        (unsigned long long)balance.flows);
    diag_hint(fl->diags, "give each potential a flow, and declare signals as input or output");
    return is_accepted;
}

typedef struct {
    IndexList flows, streams;
} StreamVariables;

/* Nested connectors are left out, because they have flows and streams of their own. */
static void find_flows_and_streams(Flattener *fl, Instance *instance, StreamVariables *found)
{
    InstanceList parts = present_children(fl, instance);
    VEC_EACH (part, parts) {
        const Component *component = component_of(fl, *part);
        AstPrefixes prefixes = component->contents->prefixes;
        if (component->var && prefixes & AST_PREFIX_FLOW)
            VEC_PUSH(fl->scratch, found->flows, component->var);
        else if (component->var && prefixes & AST_PREFIX_STREAM)
            VEC_PUSH(fl->scratch, found->streams, component->var);
        else if (component->contents->restriction == AST_IS_RECORD)
            find_flows_and_streams(fl, *part, found);
    }
}

static bool attach_streams(Flattener *fl, Instance *connector)
{
    StreamVariables found = {0};
    find_flows_and_streams(fl, connector, &found);
    if (found.streams.count &&
        (found.flows.count != 1 || ir_variable(fl->ir, found.flows.items[0])->rank)) {
        diag_error(fl->diags, ir_variable(fl->ir, found.streams.items[0])->span,
                   "a connector with a stream variable needs exactly one flow variable, a scalar");
        return false;
    }
    VEC_EACH (stream, found.streams)
        ir_variable(fl->ir, *stream)->flow = found.flows.items[0];
    return true;
}

bool check_connector(Flattener *fl, Instance *connector, bool is_nested)
{
    AstPrefixes prefixes = component_of(fl, connector)->contents->prefixes;
    if (!is_nested && prefixes & (AST_PREFIX_PARAMETER | AST_PREFIX_CONSTANT)) {
        diag_error(fl->diags, connector->span,
                   "the connector '%s' cannot be a parameter or a constant, though its members can",
                   component_name(fl, connector));
        return false;
    }
    if (is_expandable(fl, connector))
        return bus_declare(fl, connector);
    if (component_of(fl, connector)->contents->underlying == UNDERLYING_COMPOSITE &&
        !attach_streams(fl, connector))
        return false;
    return is_nested || check_balance(fl, connector);
}
