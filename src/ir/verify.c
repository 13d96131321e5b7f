/* The verifiers of the store and of a flat model.
 *
 * Expressions are checked in the order of their ids. Since each operand must have a smaller id than
 * the node that uses it, a node's operands have been checked before the node is, and the graph can
 * have no cycle. Everything else refers to expressions by id, so it only has to check that the id
 * is in range and that the node has the right type and rank.
 *
 * Not checked: that the sizes of arrays agree, which only the run may know, and that a local has a
 * value before it is read. */
#include "ir/verify.h"

#include "ir/store.h"

#include <math.h>

static bool is_expr(const Ir *ir, ExprId id)
{
    return id != EXPR_NONE && id < ir->exprs.count;
}

/* Every expression is a value except a CALL, whose values are its OUTPUT nodes. */
static bool is_value(const Ir *ir, ExprId id)
{
    return is_expr(ir, id) && ir_expr(ir, id).kind != EXPR_CALL;
}

static bool is_scalar(const Ir *ir, ExprId id)
{
    return is_value(ir, id) && ir_expr(ir, id).rank == 0;
}

static bool is_scalar_of(const Ir *ir, ExprId id, ScalarType type)
{
    return is_scalar(ir, id) && ir_expr(ir, id).type == type;
}

static bool is_local(const Ir *ir, ExprId id)
{
    return is_expr(ir, id) && ir_expr(ir, id).kind == EXPR_LOCAL;
}

static bool is_iterator(const Ir *ir, ExprId id)
{
    return is_local(ir, id) && is_scalar_of(ir, id, TYPE_INTEGER);
}

static bool is_function(const Ir *ir, FunctionId id)
{
    return id != 0 && id < ir->functions.count;
}

static bool is_number_type(ScalarType type)
{
    return type == TYPE_REAL || type == TYPE_INTEGER;
}

/* Folding can turn a Real into an Integer, as in 1.0 * i, so the two count as one type here. */
static bool types_agree(ScalarType a, ScalarType b)
{
    return a == b || (is_number_type(a) && is_number_type(b));
}

static bool is_number(const Ir *ir, ExprId id)
{
    return is_scalar(ir, id) && is_number_type(ir_expr(ir, id).type);
}

/* Whether `id` is a value that can stand where `expected` does. */
static bool agrees_with(const Ir *ir, ExprId id, Expr expected)
{
    return is_value(ir, id) && ir_expr(ir, id).rank == expected.rank &&
           types_agree(ir_expr(ir, id).type, expected.type);
}

/* Expressions */

/* Checks the operands' ids, and the traits and the depth that the node derives from them. */
static void verify_operands(const Ir *ir, ExprId id, Expr node)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < node.count; i++) {
        ExprId operand = node.operands[i];
        assert(operand != EXPR_NONE && operand < id);
        assert(!(ir_expr(ir, operand).traits & ~LOST_A_FACTOR & ~node.traits));
        if (expr_depth(ir, operand) >= depth)
            depth = expr_depth(ir, operand) + 1;
    }
    assert(expr_depth(ir, id) == depth);
}

static void verify_literal(const Ir *ir, Expr node)
{
    assert(node.count == 0 && node.rank == 0);
    assert(node.number != 0 || !signbit(node.number));
    if (node.type == TYPE_BOOLEAN)
        assert(node.number == 0 || node.number == 1);
    if (node.type == TYPE_STRING)
        assert(node.number >= 0 && node.number < names_count(ir->strings));
}

static void verify_variable_node(const Ir *ir, Expr node)
{
    assert(node.count == 0 && node.traits & HAS_VARIABLE);
    assert(node.index != VAR_NONE && node.index < ir->variables.count);
    const Variable *variable = ir_variable(ir, node.index);
    assert(node.type == variable->type && node.rank == variable->rank);
}

static void verify_local_node(const Ir *ir, Expr node)
{
    assert(node.count == 0 && node.traits & HAS_LOCAL);
    assert(node.index != 0 && node.index < ir->locals.count);
    const Local *local = &ir->locals.items[node.index];
    assert(node.type == local->type && node.rank == local->rank);
}

static void verify_scalar_operation(const Ir *ir, Expr node)
{
    assert(node.rank == 0);
    for (uint32_t i = 0; i < node.count; i++)
        assert(is_scalar(ir, node.operands[i]));
}

/* Checks the branches of an IF or the items of an ARRAY, which begin at operand `first`. */
static void verify_alternatives(const Ir *ir, Expr node, uint32_t first, uint8_t rank)
{
    for (uint32_t i = first; i < node.count; i++)
        assert(agrees_with(ir, node.operands[i], (Expr){.type = node.type, .rank = rank}));
    assert(node.type == widest_type(ir, node.operands + first, node.count - first));
}

static void verify_iteration(const Ir *ir, Expr node)
{
    assert(node.count == 3 && is_iterator(ir, node.operands[0]));
    assert(is_number(ir, node.operands[1]) && is_value(ir, node.operands[2]));
    Expr item = ir_expr(ir, node.operands[2]);
    assert(node.type == item.type);
    if (node.kind == EXPR_TABULATE)
        assert(node.rank == item.rank + 1);
    else
        assert(node.rank == 0 && item.rank == 0 && node.index <= REDUCE_MAX);
}

static void verify_element(const Ir *ir, Expr node)
{
    assert(node.count == 2 && is_number(ir, node.operands[1]));
    Expr array = ir_expr(ir, node.operands[0]);
    assert(node.type == array.type && node.rank + 1 == array.rank);
}

static void verify_call(const Ir *ir, Expr node)
{
    assert(is_function(ir, node.index) && node.traits & HAS_CALL);
    ExprList inputs = ir_function(ir, node.index)->inputs;
    assert(node.count == inputs.count);
    for (uint32_t i = 0; i < node.count; i++)
        assert(agrees_with(ir, node.operands[i], ir_expr(ir, inputs.items[i])));
}

static void verify_output(const Ir *ir, Expr node)
{
    assert(node.count == 1 || node.count == 1U + node.rank);
    Expr call = ir_expr(ir, node.operands[0]);
    assert(call.kind == EXPR_CALL);
    ExprList outputs = ir_function(ir, call.index)->outputs;
    assert(node.index < outputs.count);
    Expr output = ir_expr(ir, outputs.items[node.index]);
    assert(node.type == output.type && node.rank == output.rank);
    for (uint32_t i = 1; i < node.count; i++)
        assert(is_number(ir, node.operands[i]));
}

static void verify_expr(const Ir *ir, ExprId id)
{
    Expr node = ir_expr(ir, id);
    assert(node.kind <= EXPR_SERVICE && node.type <= TYPE_OBJECT);
    verify_operands(ir, id, node);
    switch ((ExprKind)node.kind) {
    case EXPR_LITERAL:
        verify_literal(ir, node);
        break;
    case EXPR_VARIABLE:
        verify_variable_node(ir, node);
        break;
    case EXPR_LOCAL:
        verify_local_node(ir, node);
        break;
    case EXPR_SUM:
        assert(node.count >= 2 && is_number_type(node.type));
        verify_scalar_operation(ir, node);
        break;
    case EXPR_BUILTIN:
        assert(node.index < BUILTIN_COUNT && node.count == builtin_info(node.index)->arity);
        verify_scalar_operation(ir, node);
        break;
    case EXPR_IF:
        assert(node.count == 3 && is_scalar_of(ir, node.operands[0], TYPE_BOOLEAN));
        verify_alternatives(ir, node, 1, node.rank);
        break;
    case EXPR_ARRAY:
        assert(node.count >= 1 && node.rank >= 1);
        verify_alternatives(ir, node, 0, (uint8_t)(node.rank - 1));
        break;
    case EXPR_TABULATE:
    case EXPR_REDUCE:
        verify_iteration(ir, node);
        break;
    case EXPR_ELEMENT:
        verify_element(ir, node);
        break;
    case EXPR_SIZE:
        assert(node.count == 1 && node.index < ir_expr(ir, node.operands[0]).rank);
        assert(is_scalar_of(ir, id, TYPE_INTEGER));
        break;
    case EXPR_CALL:
        verify_call(ir, node);
        break;
    case EXPR_OUTPUT:
        verify_output(ir, node);
        break;
    case EXPR_SPECIAL:
        assert(node.rank == 0 && node.traits & HAS_SPECIAL);
        break;
    case EXPR_SERVICE:
        assert(node.traits & HAS_EFFECT);
        verify_scalar_operation(ir, node);
        break;
    }
}

/* The table must find each node under its own id, which also shows that no two nodes are equal. */
static void verify_hash_consing(const Ir *ir)
{
    for (ExprId id = EXPR_NONE + 1; id < ir->exprs.count; id++)
        assert(store_find(ir, ir_expr(ir, id)) == id);
}

/* Variables */

static void verify_attributes(const Ir *ir, const Variable *variable)
{
    Expr whole = {.type = (uint8_t)variable->type, .rank = (uint8_t)variable->rank};
    assert(!variable->binding || agrees_with(ir, variable->binding, whole));
    const ExprId attributes[] = {variable->start, variable->fixed, variable->nominal,
                                 variable->min,   variable->max,   variable->state_select};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        assert(!attributes[i] || is_scalar(ir, attributes[i]) ||
               (is_value(ir, attributes[i]) && ir_expr(ir, attributes[i]).rank == variable->rank));
}

static void verify_companions(const Ir *ir, VarId var)
{
    const Variable *variable = ir_variable(ir, var);
    for (Companion role = 0; role < COMPANION_COUNT; role++) {
        if (!variable->companions[role])
            continue;
        assert(variable->companions[role] < ir->variables.count);
        const Variable *companion = ir_variable(ir, variable->companions[role]);
        assert(companion->origin == var && companion->role == role);
        assert(companion->rank == variable->rank && companion->size == variable->size);
    }
}

/* The variables must take the slots in order, with neither a gap nor an overlap. */
static void verify_slots(const Ir *ir)
{
    assert(ir->slot_variables.count == ir->slot_count);
    Slot next = SLOT_TIME;
    for (VarId var = VAR_TIME; var < ir->variables.count; var++) {
        const Variable *variable = ir_variable(ir, var);
        uint64_t size = 1;
        for (uint32_t i = 0; i < variable->rank; i++)
            size *= variable->sizes[i];
        assert(variable->size == size);
        assert(variable->slot == next && size <= ir->slot_count - next);
        for (; next < variable->slot + variable->size; next++)
            assert(ir_slot_variable(ir, next) == var);
    }
    assert(next == ir->slot_count);
}

static void verify_variable(const Ir *ir, VarId var)
{
    const Variable *variable = ir_variable(ir, var);
    assert(variable->name && variable->flow < ir->variables.count);
    assert(!variable->whole ||
           (is_expr(ir, variable->whole) && ir_expr(ir, variable->whole).kind == EXPR_VARIABLE &&
            ir_expr(ir, variable->whole).index == var));
    verify_attributes(ir, variable);
    verify_companions(ir, var);
}

/* Statements and functions */

static void verify_statements(const Ir *ir, StatementList statements, bool is_in_loop);

static bool is_target(const Ir *ir, ExprId id)
{
    return is_expr(ir, id) && (expr_accessed(ir, id) || is_local(ir, expr_root(ir, id)));
}

static bool is_all_zero(const Ir *ir, ExprId id)
{
    Expr node = ir_expr(ir, id);
    if (node.kind == EXPR_TABULATE)
        return is_all_zero(ir, node.operands[2]);
    if (node.kind != EXPR_ARRAY)
        return id == EXPR_ZERO;
    for (uint32_t i = 0; i < node.count; i++)
        if (!is_all_zero(ir, node.operands[i]))
            return false;
    return true;
}

/* The Integer 0 may clear a target of any type, since it is also false, "" and the null object. */
static void verify_assignment(const Ir *ir, ExprId target, ExprId value)
{
    assert(is_target(ir, target) && is_value(ir, value));
    assert(ir_expr(ir, value).rank == ir_expr(ir, target).rank);
    assert(agrees_with(ir, value, ir_expr(ir, target)) || is_all_zero(ir, value));
}

static void verify_call_statement(const Ir *ir, ExprId call, ExprList targets)
{
    assert(is_expr(ir, call) && ir_expr(ir, call).kind == EXPR_CALL);
    ExprList outputs = ir_function(ir, ir_expr(ir, call).index)->outputs;
    assert(targets.count <= outputs.count);
    for (uint32_t i = 0; i < targets.count; i++)
        assert(!targets.items[i] ||
               (is_target(ir, targets.items[i]) &&
                agrees_with(ir, targets.items[i], ir_expr(ir, outputs.items[i]))));
}

static void verify_external(const Ir *ir, const External *external)
{
    assert(external && external->symbol);
    VEC_EACH (argument, external->arguments)
        VEC_EACH (value, argument->values)
            assert(argument->is_written ? is_local(ir, *value) : is_value(ir, *value));
    VEC_EACH (value, external->result.values)
        assert(is_target(ir, *value));
}

static void verify_statement(const Ir *ir, const Statement *s, bool is_in_loop)
{
    assert(s->kind <= STATEMENT_EXTERNAL);
    switch (s->kind) {
    case STATEMENT_ASSIGN:
        verify_assignment(ir, s->assign.target, s->assign.value);
        break;
    case STATEMENT_CALL:
        verify_call_statement(ir, s->call.call, s->call.targets);
        break;
    case STATEMENT_EFFECT:
        assert(is_scalar(ir, s->effect));
        break;
    case STATEMENT_IF:
        assert(is_scalar_of(ir, s->branch.condition, TYPE_BOOLEAN));
        verify_statements(ir, s->branch.body, is_in_loop);
        verify_statements(ir, s->branch.otherwise, is_in_loop);
        break;
    case STATEMENT_WHILE:
        assert(is_scalar_of(ir, s->branch.condition, TYPE_BOOLEAN));
        assert(s->branch.otherwise.count == 0);
        verify_statements(ir, s->branch.body, true);
        break;
    case STATEMENT_FOR:
        assert(is_iterator(ir, s->loop.iterator) && is_number(ir, s->loop.first));
        assert(is_number(ir, s->loop.step) && is_number(ir, s->loop.last));
        verify_statements(ir, s->loop.body, true);
        break;
    case STATEMENT_BREAK:
        assert(is_in_loop);
        break;
    case STATEMENT_RETURN:
        break;
    case STATEMENT_ASSERT:
        assert(is_scalar_of(ir, s->check.condition, TYPE_BOOLEAN));
        assert(is_scalar_of(ir, s->check.message, TYPE_STRING));
        assert(is_scalar_of(ir, s->check.is_error, TYPE_BOOLEAN));
        break;
    case STATEMENT_EXTERNAL:
        verify_external(ir, s->external);
        break;
    }
}

static void verify_statements(const Ir *ir, StatementList statements, bool is_in_loop)
{
    VEC_EACH (statement, statements)
        verify_statement(ir, statement, is_in_loop);
}

static void verify_signature(const Ir *ir, const Function *function)
{
    assert(function->name);
    VEC_EACH (input, function->inputs)
        assert(is_local(ir, *input));
    VEC_EACH (output, function->outputs)
        assert(is_local(ir, *output));
    VEC_EACH (rule, function->derivatives)
        assert(is_function(ir, rule->function));
    VEC_EACH (rule, function->inverses)
        assert(is_function(ir, rule->function) && rule->input < function->inputs.count);
}

void ir_verify(const Ir *ir)
{
    for (FunctionId id = 1; id < ir->functions.count; id++)
        verify_signature(ir, ir_function(ir, id));
    for (ExprId id = EXPR_NONE + 1; id < ir->exprs.count; id++)
        verify_expr(ir, id);
    verify_hash_consing(ir);
    verify_slots(ir);
    for (VarId var = VAR_TIME; var < ir->variables.count; var++)
        verify_variable(ir, var);
    for (FunctionId id = 1; id < ir->functions.count; id++)
        verify_statements(ir, ir_function(ir, id)->body, false);
}

/* Models */

void equation_verify(const Ir *ir, const Equation *equation)
{
    assert(!equation->presence || is_scalar_of(ir, equation->presence, TYPE_BOOLEAN));
    assert(!equation->event_condition || is_scalar_of(ir, equation->event_condition, TYPE_BOOLEAN));
    if (equation->kind == EQUATION_ALGORITHM) {
        assert(equation->domain.count == 0);
        VEC_EACH (output, equation->outputs)
            assert(is_expr(ir, *output) && expr_accessed(ir, *output));
        verify_statements(ir, equation->body, false);
        return;
    }
    VEC_EACH (range, equation->domain)
        assert(is_iterator(ir, range->iterator));
    Expr side = {.type = (uint8_t)equation->type};
    assert(agrees_with(ir, equation->left, side) && agrees_with(ir, equation->right, side));
    assert(equation->kind != EQUATION_DEFINE || expr_accessed(ir, equation->left));
}

static bool is_slot(const Model *model, Slot slot)
{
    return slot != SLOT_TIME && slot < model->ir->slot_count;
}

static bool is_part(const Model *model, PartId part)
{
    return part == 0 || part < model->charts.parts.count;
}

static void verify_equations(const Model *model, EquationList equations)
{
    VEC_EACH (equation, equations) {
        equation_verify(model->ir, equation);
        assert(is_part(model, equation->part));
    }
}

static void verify_connections(const Model *model)
{
    uint32_t node_count = model->graph_nodes.count;
    VEC_EACH (connection, model->connections) {
        assert(!connection->switch_slot || is_slot(model, connection->switch_slot));
        assert(!connection->presence ||
               is_scalar_of(model->ir, connection->presence, TYPE_BOOLEAN));
        VEC_EACH (link, connection->links)
            assert(is_slot(model, link->a.slot) && is_slot(model, link->b.slot));
        VEC_EACH (joint, connection->graph_edges)
            assert(joint->a < node_count && joint->b < node_count);
    }
    VEC_EACH (fact, model->graph_facts)
        assert(fact->nodes.a < node_count &&
               (fact->kind != GRAPH_BRANCH || fact->nodes.b < node_count));
}

static void verify_chart_state(const Model *model, uint32_t number)
{
    const Charts *charts = &model->charts;
    const ChartState *state = &charts->states.items[number];
    assert(state->parent == NO_INDEX || state->parent < number);
    assert(is_slot(model, state->active) && is_part(model, state->part));
    assert(state->entry < model->ir->functions.count && state->exit < model->ir->functions.count);
    VEC_EACH (substate, state->substates)
        assert(*substate < charts->states.count &&
               charts->states.items[*substate].parent == number);
    VEC_EACH (transition, state->transitions)
        assert(*transition < charts->transitions.count &&
               charts->transitions.items[*transition].from == number);
}

static void verify_charts(const Model *model)
{
    const Charts *charts = &model->charts;
    for (uint32_t number = 0; number < charts->states.count; number++)
        verify_chart_state(model, number);
    VEC_EACH (transition, charts->transitions) {
        assert(transition->from < charts->states.count && transition->to < charts->states.count);
        assert(transition->event == NO_INDEX || transition->event < charts->events.count);
        assert(transition->guard == NO_INDEX || is_slot(model, transition->guard));
        assert(transition->action < model->ir->functions.count);
    }
    for (uint32_t i = 0; i < charts->switches.count; i++) {
        assert(is_slot(model, charts->switches.items[i]));
        assert(i == 0 || charts->switches.items[i - 1] < charts->switches.items[i]);
    }
}

void model_verify(const Model *model)
{
    ir_verify(model->ir);
    VEC_EACH (variable, model->ir->variables)
        assert(is_part(model, (*variable)->part));
    verify_equations(model, model->equations);
    verify_equations(model, model->initial_equations);
    verify_connections(model);
    verify_charts(model);
    verify_statements(model->ir, model->finalizers, false);
}
