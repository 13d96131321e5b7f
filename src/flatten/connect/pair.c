/* Pairs what two connectors hold, under the restrictions of the specification's 9.3. */
#include "flatten/connect/connect.h"

Slot component_slot(Flattener *fl, Component *component, uint32_t offset)
{
    if (!component_value(fl, component->instance, component->instance->span) ||
        (!component->var && !create_variable(fl, component)))
        return NO_INDEX;
    return ir_variable(fl->ir, component->var)->slot + offset;
}

static bool is_public(Flattener *fl, const Instance *instance)
{
    for (Instance *around = instance->parent; !instance->is_protected; around = around->parent) {
        AstRestriction restriction = instance_contents(fl->tree, around)->restriction;
        if (restriction != AST_IS_CONNECTOR && restriction != AST_IS_RECORD)
            return true;
        instance = around;
    }
    return false;
}

Port component_port(Flattener *fl, Component *component, uint32_t offset, bool is_outside)
{
    AstPrefixes prefixes = component->contents->prefixes;
    bool is_source = is_outside ? prefixes & AST_PREFIX_INPUT && is_public(fl, component->instance)
                                : (prefixes & AST_PREFIX_OUTPUT) != 0;
    return (Port){component_slot(fl, component, offset), is_outside, is_source};
}

static bool mismatch(const Pairing *pairing, Instance *a, Instance *b, const char *why)
{
    Flattener *fl = pairing->fl;
    diag_error(fl->diags, pairing->connection.span, "'%s' and '%s' cannot be connected: %s",
               component_name(fl, a), component_name(fl, b), why);
    return false;
}

static const char *why_unlike(const Pairing *pairing, const Contents *a, const Contents *b)
{
    static const struct {
        AstPrefixes prefixes;
        const char *why;
    } rules[] = {{AST_PREFIX_FLOW, "only one of them is a flow variable"},
                 {AST_PREFIX_STREAM, "only one of them is a stream variable"},
                 {AST_PREFIX_CONSTANT, "only one of them is a constant"},
                 {AST_PREFIX_PARAMETER, "only one of them is a parameter"}};
    if (a->basis != b->basis || a->literals.count != b->literals.count)
        return "their types differ";
    for (uint32_t i = 0; i < COUNT_OF(rules); i++)
        if ((a->prefixes ^ b->prefixes) & rules[i].prefixes)
            return rules[i].why;
    AstPrefixes causal = AST_PREFIX_INPUT | AST_PREFIX_OUTPUT;
    if (!pairing->through_bus && !(a->prefixes & causal) != !(b->prefixes & causal))
        return "only one of them is an input or an output";
    return NULL;
}

/* Parameters and constants are not linked, but must agree. */
static bool check_agreement(Pairing *pairing, const Component *a, const Component *b, Link link)
{
    Flattener *fl = pairing->fl;
    Ir *ir = fl->ir;
    ExprId left = ir_attribute_at(ir, a->value->expr, link.a.slot);
    ExprId right = ir_attribute_at(ir, b->value->expr, link.b.slot);
    ExprId agree = expr_binary(ir, BUILTIN_EQUAL, left, right);
    if (agree == EXPR_FALSE)
        return mismatch(pairing, a->instance, b->instance, "their values differ");
    const char *message = text_format(
        fl->scratch, "'%s' and '%s' are connected, but their values differ", a->name, b->name);
    if (agree != EXPR_TRUE)
        VEC_PUSH(ir->arena, *pairing->checks,
                 statement_assert(pairing->connection.span, agree, expr_string(ir, message)));
    return true;
}

static bool pair_scalars(Pairing *pairing, End a_end, End b_end)
{
    Flattener *fl = pairing->fl;
    Component *a = component_of(fl, a_end.instance);
    Component *b = component_of(fl, b_end.instance);
    const char *why = why_unlike(pairing, a->contents, b->contents);
    if (why)
        return mismatch(pairing, a->instance, b->instance, why);
    Link link = {component_port(fl, a, a_end.offset, pairing->a_is_outside),
                 component_port(fl, b, b_end.offset, pairing->b_is_outside)};
    if (link.a.slot == NO_INDEX || link.b.slot == NO_INDEX)
        return false;
    if (a->contents->basis == BASIS_EXTERNAL_OBJECT) {
        diag_unsupported(fl->diags, pairing->connection.span, "external objects in connectors");
        return false;
    }
    if (declared_variability(a->contents) <= VARIABILITY_PARAMETER)
        return check_agreement(pairing, a, b, link);
    VEC_PUSH(fl->ir->arena, pairing->connection.links, link);
    return true;
}

static bool pair_nodes(Pairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    Span span = pairing->connection.span;
    NodePair joint;
    if (!graph_node_number(fl, a, span, &joint.a) || !graph_node_number(fl, b, span, &joint.b))
        return false;
    const GraphNode *nodes = fl->model->graph_nodes.items;
    if (nodes[joint.a].fields.count != nodes[joint.b].fields.count ||
        nodes[joint.a].residuals != nodes[joint.b].residuals)
        return mismatch(pairing, a, b, "their types differ");
    VEC_PUSH(fl->ir->arena, pairing->connection.joints, joint);
    return true;
}

/* Two members of one name, whole. */
static bool pair_components(Pairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    const Dimension *dimensions[2];
    uint32_t ranks[2];
    if (!component_dimensions(fl, a, &dimensions[0], &ranks[0]) ||
        !component_dimensions(fl, b, &dimensions[1], &ranks[1]))
        return false;
    bool same_shape = ranks[0] == ranks[1];
    for (uint32_t i = 0; same_shape && i < ranks[0]; i++)
        same_shape =
            expr_is(fl->ir, dimensions[0][i].size, ir_expr(fl->ir, dimensions[1][i].size).number);
    if (!same_shape)
        return mismatch(pairing, a, b, "their sizes differ");

    const Contents *contents = component_of(fl, a)->contents;
    if (contents->basis != component_of(fl, b)->contents->basis)
        return mismatch(pairing, a, b, "their types differ");
    if (contents->basis != BASIS_COMPOSITE && equality_constraint(fl, contents))
        return pair_nodes(pairing, a, b);
    uint32_t count = (uint32_t)dimensions_product(fl->ir, dimensions[0], ranks[0]);
    for (uint32_t i = 0; i < count; i++) {
        End a_end = {a, i, NULL};
        End b_end = {b, i, NULL};
        if (contents->basis == BASIS_COMPOSITE && ranks[0]) {
            a_end = (End){.instance = component_element_at(fl, a, i)};
            b_end = (End){.instance = component_element_at(fl, b, i)};
        }
        if (!a_end.instance || !b_end.instance || !pair_ends(pairing, a_end, b_end))
            return false;
    }
    return true;
}

/* Connectors of one class list their members alike, which saves the search. */
static Instance *counterpart(Flattener *fl, Instance *a, uint32_t place, Instance *b)
{
    Name name = component_of(fl, a)->contents->components.items[place]->name;
    InstanceList members = component_of(fl, b)->contents->components;
    if (place < members.count && members.items[place]->name == name)
        return members.items[place];
    Instance *member = instance_member(fl->tree, b, name);
    return member && member->kind != INSTANCE_CLASS ? member : NULL;
}

static bool has_all_members(const Pairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    InstanceList members = component_of(fl, a)->contents->components;
    for (uint32_t i = 0; i < members.count; i++)
        if (!counterpart(fl, a, i, b))
            return mismatch(pairing, a, b,
                            text_format(fl->scratch, "only the first has a component '%s'",
                                        members.items[i]->name->text));
    return true;
}

static bool pair_members(Pairing *pairing, Instance *a, Instance *b)
{
    Flattener *fl = pairing->fl;
    if (!has_all_members(pairing, a, b) || !has_all_members(pairing, b, a))
        return false;
    InstanceList own = component_of(fl, a)->contents->components;
    for (uint32_t i = 0; i < own.count; i++) {
        Instance *members[] = {own.items[i], counterpart(fl, a, i, b)};
        bool present[2];
        if (!component_presence(fl, members[0], &present[0]) ||
            !component_presence(fl, members[1], &present[1]))
            return false;
        if (!present[0] || !present[1])
            continue;
        if (instance_is_reference(members[0]) && instance_is_reference(members[1]))
            return mismatch(pairing, members[0], members[1], "both are outer");
        members[0] = instance_resolve(fl->tree, members[0]);
        members[1] = instance_resolve(fl->tree, members[1]);
        if (!members[0] || !members[1] || !pair_components(pairing, members[0], members[1]))
            return false;
    }
    return true;
}

bool pair_ends(Pairing *pairing, End a, End b)
{
    Flattener *fl = pairing->fl;
    const Component *first = component_of(fl, a.instance);
    const Component *second = component_of(fl, b.instance);
    if (!first || !second)
        return false;
    if (is_expandable(fl, a.instance) != is_expandable(fl, b.instance))
        return mismatch(pairing, a.instance, b.instance, "only one of them is expandable");
    if (is_expandable(fl, a.instance)) {
        bus_join(fl, component_name(fl, a.instance), pairing->a_is_outside,
                 component_name(fl, b.instance), pairing->b_is_outside,
                 fl->model->connections.count);
        return true;
    }
    if (first->contents->basis != BASIS_COMPOSITE || second->contents->basis != BASIS_COMPOSITE)
        return pair_scalars(pairing, a, b);
    if (equality_constraint(fl, first->contents))
        return pair_nodes(pairing, a.instance, b.instance);
    return pair_members(pairing, a.instance, b.instance);
}
