/* Prints expressions, statements, functions, statecharts and models.
 *
 * An expression gets only the parentheses that operator precedence requires. Each operand is
 * printed with the lowest precedence that its position allows, and is put in parentheses if its own
 * is lower. */
#include "ir/print.h"

#include <ctype.h>
#include <string.h>

enum {
    EXCERPT_LENGTH = 100 /* in bytes: about one line of a message */
};

/* Modelica's levels of operator precedence, from the lowest to the highest (specification, 3.2). */
typedef enum {
    PRECEDENCE_IF,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_RELATION,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER,
    PRECEDENCE_PRIMARY
} IrPrecedence;

typedef struct {
    Text *text;
    const Ir *ir;
    size_t limit;      /* no further node is printed once the text is longer */
    bool shows_events; /* whether to print event(), which the modeller did not write */
} IrPrinter;

static void print_at(const IrPrinter *p, ExprId id, IrPrecedence precedence);

static IrPrecedence builtin_precedence(Builtin builtin)
{
    switch (builtin) {
    case BUILTIN_OR:
        return PRECEDENCE_OR;
    case BUILTIN_AND:
        return PRECEDENCE_AND;
    case BUILTIN_NOT:
        return PRECEDENCE_NOT;
    case BUILTIN_NEGATE:
    case BUILTIN_CONCATENATE:
        return PRECEDENCE_SUM;
    case BUILTIN_MULTIPLY:
    case BUILTIN_DIVIDE:
        return PRECEDENCE_PRODUCT;
    case BUILTIN_POWER:
        return PRECEDENCE_POWER;
    default:
        return isalpha(builtin_info(builtin)->spelling[0]) ? PRECEDENCE_PRIMARY
                                                           : PRECEDENCE_RELATION;
    }
}

static IrPrecedence precedence_of(Expr node)
{
    switch (node.kind) {
    case EXPR_LITERAL:
        return node.number < 0 ? PRECEDENCE_SUM : PRECEDENCE_PRIMARY;
    case EXPR_SUM:
        return PRECEDENCE_SUM;
    case EXPR_BUILTIN:
        return builtin_precedence(node.index);
    case EXPR_IF:
        return PRECEDENCE_IF;
    default:
        return PRECEDENCE_PRIMARY;
    }
}

static bool is_full(const IrPrinter *p)
{
    return p->text->length > p->limit;
}

static void print_after(const IrPrinter *p, const char *before, ExprId id, IrPrecedence precedence)
{
    text_add(p->text, before);
    print_at(p, id, precedence);
}

static void print_operands(const IrPrinter *p, const char *open, Expr node, const char *close)
{
    text_add(p->text, open);
    for (uint32_t i = 0; i < node.count && !is_full(p); i++)
        print_after(p, i ? ", " : "", node.operands[i], PRECEDENCE_IF);
    text_add(p->text, close);
}

static void print_call(const IrPrinter *p, const char *name, Expr node)
{
    text_add(p->text, name);
    print_operands(p, "(", node, ")");
}

static void print_literal(const IrPrinter *p, Expr node)
{
    if (node.type == TYPE_STRING)
        text_add_quoted(p->text, name_by_id(p->ir->strings, (uint32_t)node.number)->text);
    else if (node.type == TYPE_BOOLEAN)
        text_add(p->text, node.number != 0 ? "true" : "false");
    else
        text_add_number(p->text, node.number);
}

static void print_sum(const IrPrinter *p, Expr node)
{
    print_at(p, node.operands[0], PRECEDENCE_SUM);
    for (uint32_t i = 1; i < node.count && !is_full(p); i++) {
        ExprId term = node.operands[i];
        double number;
        if (expr_is_builtin(p->ir, term, BUILTIN_NEGATE)) {
            print_after(p, " - ", ir_expr(p->ir, term).operands[0], PRECEDENCE_PRODUCT);
        } else if (expr_is_literal(p->ir, term, &number) && number < 0) {
            text_add(p->text, " - ");
            text_add_number(p->text, -number);
        } else {
            print_after(p, " + ", term, PRECEDENCE_PRODUCT);
        }
    }
}

static void print_builtin(const IrPrinter *p, Expr node)
{
    const char *spelling = builtin_info(node.index)->spelling;
    IrPrecedence precedence = builtin_precedence(node.index);
    if (precedence == PRECEDENCE_PRIMARY) {
        print_call(p, spelling, node);
    } else if (node.count == 1) {
        print_after(p, precedence == PRECEDENCE_NOT ? "not " : spelling, node.operands[0],
                    precedence + 1);
    } else {
        bool is_left_associative =
            precedence != PRECEDENCE_POWER && precedence != PRECEDENCE_RELATION;
        print_at(p, node.operands[0], is_left_associative ? precedence : precedence + 1);
        text_addf(p->text, precedence == PRECEDENCE_POWER ? "%s" : " %s ", spelling);
        print_at(p, node.operands[1], precedence + 1);
    }
}

static void print_iteration(const IrPrinter *p, const char *open, Expr node, const char *close)
{
    print_after(p, open, node.operands[2], PRECEDENCE_IF);
    print_after(p, " for ", node.operands[0], PRECEDENCE_PRIMARY);
    print_after(p, " in 1:", node.operands[1], PRECEDENCE_SUM);
    text_add(p->text, close);
}

/* Prints `x[1][2]` as `x[1,2`, and leaves the closing bracket to the caller. */
static void print_subscripts(const IrPrinter *p, Expr node)
{
    Expr array = ir_expr(p->ir, node.operands[0]);
    if (array.kind == EXPR_ELEMENT)
        print_subscripts(p, array);
    else
        print_at(p, node.operands[0], PRECEDENCE_PRIMARY);
    print_after(p, array.kind == EXPR_ELEMENT ? "," : "[", node.operands[1], PRECEDENCE_IF);
}

static void print_output(const IrPrinter *p, Expr node)
{
    print_at(p, node.operands[0], PRECEDENCE_PRIMARY);
    const Function *function = ir_function(p->ir, ir_expr(p->ir, node.operands[0]).index);
    if (function->outputs.count > 1)
        print_after(p, ".", function->outputs.items[node.index], PRECEDENCE_PRIMARY);
}

static void print_node(const IrPrinter *p, Expr node)
{
    static const char *const reductions[] = {"sum(", "product(", "min(", "max("};
    switch ((ExprKind)node.kind) {
    case EXPR_LITERAL:
        print_literal(p, node);
        break;
    case EXPR_VARIABLE:
        text_add(p->text, ir_variable(p->ir, node.index)->name);
        break;
    case EXPR_LOCAL:
        text_add(p->text, p->ir->locals.items[node.index].name);
        break;
    case EXPR_SUM:
        print_sum(p, node);
        break;
    case EXPR_BUILTIN:
        print_builtin(p, node);
        break;
    case EXPR_IF:
        print_after(p, "if ", node.operands[0], PRECEDENCE_OR);
        print_after(p, " then ", node.operands[1], PRECEDENCE_OR);
        print_after(p, " else ", node.operands[2], PRECEDENCE_IF);
        break;
    case EXPR_ARRAY:
        print_operands(p, "{", node, "}");
        break;
    case EXPR_TABULATE:
        print_iteration(p, "{", node, "}");
        break;
    case EXPR_REDUCE:
        print_iteration(p, reductions[node.index], node, ")");
        break;
    case EXPR_ELEMENT:
        print_subscripts(p, node);
        text_add(p->text, "]");
        break;
    case EXPR_SIZE:
        print_after(p, "size(", node.operands[0], PRECEDENCE_IF);
        text_addf(p->text, ", %u)", node.index + 1);
        break;
    case EXPR_CALL:
        print_call(p, ir_function(p->ir, node.index)->name, node);
        break;
    case EXPR_OUTPUT:
        print_output(p, node);
        break;
    case EXPR_SPECIAL:
        node.count -= special_is_clocked(node.index);
        print_call(p, special_spelling(node.index), node);
        break;
    case EXPR_SERVICE:
        if (node.index < p->ir->service_names.count)
            text_add(p->text, p->ir->service_names.items[node.index]);
        else
            text_addf(p->text, "service%u", node.index);
        print_operands(p, "(", node, ")");
        break;
    }
}

static void print_at(const IrPrinter *p, ExprId id, IrPrecedence precedence)
{
    if (!id || is_full(p))
        return;
    if (expr_is_builtin(p->ir, id, BUILTIN_EXACT)) /* the modeller did not write it */
        id = ir_expr(p->ir, id).operands[0];
    if (!p->shows_events && expr_is_special(p->ir, id, SPECIAL_EVENT))
        id = ir_expr(p->ir, id).operands[0];
    Expr node = ir_expr(p->ir, id);
    bool needs_parentheses = precedence_of(node) < precedence;
    text_add(p->text, needs_parentheses ? "(" : "");
    print_node(p, node);
    text_add(p->text, needs_parentheses ? ")" : "");
}

void print_expr(Text *text, const Ir *ir, ExprId id)
{
    print_at(&(IrPrinter){text, ir, SIZE_MAX, true}, id, PRECEDENCE_IF);
}

const char *expr_excerpt(Arena *arena, const Ir *ir, ExprId id)
{
    Text text = {.arena = arena};
    print_at(&(IrPrinter){&text, ir, EXCERPT_LENGTH, false}, id, PRECEDENCE_IF);
    if (text.length > EXCERPT_LENGTH) {
        text.length = EXCERPT_LENGTH;
        while ((text.bytes[text.length] & 0xC0) == 0x80) /* do not cut a UTF-8 character */
            text.length--;
        text_add(&text, "...");
    }
    return text_string(&text);
}

/* Statements, functions, equations and models */

static const char *const type_names[] = {"Real", "Integer", "Boolean", "String", "ExternalObject"};

/* Writes `pattern` with the next of `ids` for each $. */
static void fill_in(Text *text, const Ir *ir, const char *pattern, const ExprId *ids, size_t count)
{
    for (const char *mark; count-- && (mark = strchr(pattern, '$')); pattern = mark + 1) {
        text_add_bytes(text, pattern, (size_t)(mark - pattern));
        print_expr(text, ir, *ids++);
    }
    text_add(text, pattern);
}

#define FILL_IN(text, ir, pattern, ...)                       \
    fill_in(text, ir, pattern, (const ExprId[]){__VA_ARGS__}, \
            COUNT_OF(((const ExprId[]){__VA_ARGS__})))

static void print_line(Text *text, unsigned depth, const char *line)
{
    text_add_indent(text, depth);
    text_addf(text, "%s\n", line);
}

static void print_list(Text *text, const Ir *ir, ExprList list)
{
    for (uint32_t i = 0; i < list.count; i++)
        FILL_IN(text, ir, i ? ", $" : "$", list.items[i]);
}

static void print_external(Text *text, const Ir *ir, const External *external)
{
    text_addf(text, "external \"%s\" ", external->is_fortran ? "FORTRAN 77" : "C");
    print_list(text, ir, external->result.values);
    text_addf(text, "%s%s(", external->result.values.count ? " = " : "", external->symbol);
    VEC_EACH (argument, external->arguments) {
        text_add(text, argument == external->arguments.items ? "" : ", ");
        print_list(text, ir, argument->values);
    }
    text_add(text, ");\n");
}

static void print_block(Text *text, const Ir *ir, StatementList body, unsigned depth,
                        const char *end)
{
    print_statements(text, ir, body, depth + 1);
    print_line(text, depth, end);
}

static void print_statement(Text *text, const Ir *ir, const Statement *s, unsigned depth)
{
    text_add_indent(text, depth);
    switch (s->kind) {
    case STATEMENT_ASSIGN:
        FILL_IN(text, ir, "$ := $;\n", s->assign.target, s->assign.value);
        break;
    case STATEMENT_CALL:
        text_add(text, s->call.targets.count ? "(" : "");
        print_list(text, ir, s->call.targets);
        FILL_IN(text, ir, s->call.targets.count ? ") := $;\n" : "$;\n", s->call.call);
        break;
    case STATEMENT_EFFECT:
        FILL_IN(text, ir, "$;\n", s->effect);
        break;
    case STATEMENT_IF:
        FILL_IN(text, ir, "if $ then\n", s->branch.condition);
        print_block(text, ir, s->branch.body, depth,
                    s->branch.otherwise.count ? "else" : "end if;");
        if (s->branch.otherwise.count)
            print_block(text, ir, s->branch.otherwise, depth, "end if;");
        break;
    case STATEMENT_WHILE:
        FILL_IN(text, ir, "while $ loop\n", s->branch.condition);
        print_block(text, ir, s->branch.body, depth, "end while;");
        break;
    case STATEMENT_FOR:
        FILL_IN(text, ir, "for $ in $:", s->loop.iterator, s->loop.first);
        if (!expr_is(ir, s->loop.step, 1))
            FILL_IN(text, ir, "$:", s->loop.step);
        FILL_IN(text, ir, "$ loop\n", s->loop.last);
        print_block(text, ir, s->loop.body, depth, "end for;");
        break;
    case STATEMENT_BREAK:
        text_add(text, "break;\n");
        break;
    case STATEMENT_RETURN:
        text_add(text, "return;\n");
        break;
    case STATEMENT_ASSERT:
        FILL_IN(text, ir,
                s->check.is_error == EXPR_TRUE ? "assert($, $);\n" : "assert($, $, isError = $);\n",
                s->check.condition, s->check.message, s->check.is_error);
        break;
    case STATEMENT_EXTERNAL:
        print_external(text, ir, s->external);
        break;
    }
}

void print_statements(Text *text, const Ir *ir, StatementList statements, unsigned depth)
{
    VEC_EACH (statement, statements)
        print_statement(text, ir, statement, depth);
}

static void print_locals(Text *text, const Ir *ir, const char *prefix, ExprList locals)
{
    VEC_EACH (id, locals) {
        const Local *local = ir_local(ir, *id);
        text_add_indent(text, 1);
        text_addf(text, "%s %s %s", prefix, type_names[local->type], local->name);
        for (uint32_t i = 0; i < local->rank; i++)
            text_add(text, i ? ",:" : "[:");
        text_add(text, local->rank ? "];\n" : ";\n");
    }
}

void print_function(Text *text, const Ir *ir, FunctionId function)
{
    const Function *f = ir_function(ir, function);
    text_addf(text, "%sfunction %s\n", f->is_impure ? "impure " : "", f->name);
    print_locals(text, ir, "input", f->inputs);
    print_locals(text, ir, "output", f->outputs);
    text_add(text, "algorithm\n");
    print_statements(text, ir, f->body, 1);
    text_addf(text, "end %s;\n", f->name);
}

void print_equation(Text *text, const Ir *ir, const Equation *equation, unsigned depth)
{
    if (equation->clock) {
        text_add_indent(text, depth++);
        FILL_IN(text, ir, "when $ then\n", equation->clock);
    }
    if (equation->presence) {
        text_add_indent(text, depth++);
        FILL_IN(text, ir, "if $ then\n", equation->presence);
    }
    VEC_EACH (range, equation->domain) {
        text_add_indent(text, depth++);
        FILL_IN(text, ir, "for $", range->iterator);
        text_addf(text, " in 1:%u loop\n", range->count);
    }
    text_add_indent(text, depth);
    if (equation->kind == EQUATION_ALGORITHM) {
        text_add(text, "algorithm\n");
        print_block(text, ir, equation->body, depth, "end algorithm;");
    } else {
        FILL_IN(text, ir, "$ = $;\n", equation->left, equation->right);
    }
    for (uint32_t i = 0; i < equation->domain.count; i++)
        print_line(text, --depth, "end for;");
    if (equation->presence)
        print_line(text, --depth, "end if;");
    if (equation->clock)
        print_line(text, depth - 1, "end when;");
}

static void print_machines(Text *text, const Model *model)
{
    const StateMachines *machines = &model->machines;
    VEC_EACH (state, machines->states)
        if (state->is_initial)
            text_addf(text, "  initialState(%s);\n", state->name);
    VEC_EACH (transition, machines->transitions) {
        text_addf(text, "  transition(%s, %s, ", machines->states.items[transition->from].name,
                  machines->states.items[transition->to].name);
        print_expr(text, model->ir, transition->condition);
        text_addf(text, "%s%s%s, priority = %g);\n",
                  transition->is_immediate ? "" : ", immediate = false",
                  transition->resets ? "" : ", reset = false",
                  transition->synchronizes ? ", synchronize = true" : "", transition->priority);
    }
}

static void print_attributes(Text *text, const Ir *ir, const Variable *variable)
{
    const struct {
        const char *name;
        ExprId value;
    } attributes[] = {
        {"start", variable->start},     {"fixed", variable->fixed},
        {"nominal", variable->nominal}, {"min", variable->min},
        {"max", variable->max},         {"stateSelect", variable->state_select},
    };
    bool has_any = variable->unit && *variable->unit;
    if (has_any) {
        text_add(text, "(unit = ");
        text_add_quoted(text, variable->unit);
    }
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (!attributes[i].value)
            continue;
        text_addf(text, "%s%s = ", has_any ? ", " : "(", attributes[i].name);
        print_expr(text, ir, attributes[i].value);
        has_any = true;
    }
    text_add(text, has_any ? ")" : "");
}

static void print_variable(Text *text, const Ir *ir, const Variable *variable)
{
    static const char *const variabilities[] = {"constant ", "parameter ", "discrete ", ""};
    unsigned flags = variable->flags;
    bool is_implied = variable->type != TYPE_REAL && variable->variability == VARIABILITY_DISCRETE;
    text_add_indent(text, 1);
    text_add(text, flags & VAR_FLOW ? "flow " : flags & VAR_STREAM ? "stream " : "");
    text_add(text, is_implied ? "" : variabilities[variable->variability]);
    text_add(text, flags & VAR_INPUT ? "input " : flags & VAR_OUTPUT ? "output " : "");
    text_addf(text, "%s %s", type_names[variable->type], variable->name);
    for (uint32_t i = 0; i < variable->rank; i++)
        text_addf(text, "%c%u", i ? ',' : '[', variable->sizes[i]);
    text_add(text, variable->rank ? "]" : "");
    print_attributes(text, ir, variable);
    FILL_IN(text, ir, variable->binding ? " = $;\n" : ";\n", variable->binding);
}

static void print_connections(Text *text, const Model *model)
{
    static const char *const operators[] = {"branch", "root", "potentialRoot"};
    const GraphNode *nodes = model->graph_nodes.items;
    VEC_EACH (connection, model->connections) {
        VEC_EACH (link, connection->links) {
            text_add_indent(text, 1);
            text_addf(text, "connect(%s, %s);\n",
                      ir_slot_name(text->arena, model->ir, link->a.slot),
                      ir_slot_name(text->arena, model->ir, link->b.slot));
        }
        VEC_EACH (joint, connection->graph_edges) {
            text_add_indent(text, 1);
            text_addf(text, "connect(%s, %s);\n", nodes[joint->a].name, nodes[joint->b].name);
        }
    }
    VEC_EACH (fact, model->graph_facts) {
        text_add_indent(text, 1);
        text_addf(text, "Connections.%s(%s", operators[fact->kind], nodes[fact->nodes.a].name);
        if (fact->kind == GRAPH_BRANCH)
            text_addf(text, ", %s", nodes[fact->nodes.b].name);
        else if (fact->kind == GRAPH_POTENTIAL_ROOT)
            text_addf(text, ", priority = %.0f", fact->priority);
        text_add(text, ");\n");
    }
}

static void print_section(Text *text, const Ir *ir, const char *title, EquationList equations)
{
    print_line(text, 0, title);
    VEC_EACH (equation, equations)
        print_equation(text, ir, equation, 1);
}

void print_model(Text *text, const Model *model)
{
    const Ir *ir = model->ir;
    const IndexList *actions = &model->charts.actions;
    for (FunctionId function = 1, passed = 0; function < ir->functions.count; function++) {
        if (passed < actions->count && actions->items[passed] == function) {
            passed++; /* an action is printed in its chart */
            continue;
        }
        print_function(text, ir, function);
        text_add(text, "\n");
    }
    text_addf(text, "model %s\n", model->name);
    for (VarId var = VAR_TIME + 1; var < ir->variables.count; var++)
        if (!ir_variable(ir, var)->origin)
            print_variable(text, ir, ir_variable(ir, var));
    if (model->initial_equations.count)
        print_section(text, ir, "initial equation", model->initial_equations);
    print_section(text, ir, "equation", model->equations);
    print_connections(text, model);
    print_machines(text, model);
    print_charts(text, model);
    text_addf(text, "end %s;\n", model->name);
}

/* Statecharts and dynamic components */

static void print_action(Text *text, const Ir *ir, const char *head, FunctionId action,
                         unsigned depth)
{
    text_addf(text, "%saction\n", head);
    print_statements(text, ir, ir_function(ir, action)->body, depth + 1);
    text_add_indent(text, depth);
}

static void print_state_action(Text *text, const Ir *ir, const char *kind, FunctionId action,
                               unsigned depth)
{
    if (!action)
        return;
    text_add_indent(text, depth);
    text_add(text, kind);
    print_action(text, ir, " ", action, depth);
    text_addf(text, "end %s;\n", kind);
}

static void print_transition(Text *text, const Model *model, const Transition *transition,
                             unsigned depth)
{
    const Charts *charts = &model->charts;
    text_add_indent(text, depth);
    text_addf(text, "transition %s%s%s -> %s ", transition->label ? transition->label : "",
              transition->label ? ": " : "", charts->states.items[transition->from].name,
              charts->states.items[transition->to].name);
    if (transition->event != NO_INDEX)
        text_addf(text, "event %s ",
                  ir_slot_name(text->arena, model->ir, charts->events.items[transition->event]));
    if (transition->guard != NO_INDEX)
        text_addf(text, "guard %s ", ir_slot_name(text->arena, model->ir, transition->guard));
    if (transition->action)
        print_action(text, model->ir, "", transition->action, depth);
    text_add(text, "end transition;\n");
}

static void print_parameters(Text *text, const ChartState *state)
{
    const struct {
        const char *name;
        bool holds;
    } parameters[] = {{"isInitial", state->is_initial},
                      {"isFinal", state->is_final},
                      {"isConcurrent", state->is_concurrent},
                      {"hasHistory", state->has_history}};
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(parameters); i++) {
        if (parameters[i].holds)
            text_addf(text, "%s%s = true", has_any ? ", " : "(", parameters[i].name);
        has_any |= parameters[i].holds;
    }
    text_add(text, has_any ? ")" : "");
}

/* A transition is printed after the state that it leaves. */
static void print_state(Text *text, const Model *model, uint32_t number, unsigned depth)
{
    const ChartState *state = &model->charts.states.items[number];
    bool is_simple = !state->substates.count && !state->entry && !state->exit;
    text_add_indent(text, depth);
    text_addf(text, "state %s", state->name);
    print_parameters(text, state);
    text_add(text, is_simple ? ";\n" : "\n");
    print_state_action(text, model->ir, "entry", state->entry, depth + 1);
    print_state_action(text, model->ir, "exit", state->exit, depth + 1);
    VEC_EACH (substate, state->substates)
        print_state(text, model, *substate, depth + 1);
    if (!is_simple) {
        text_add_indent(text, depth);
        text_addf(text, "end %s;\n", state->name);
    }
    VEC_EACH (transition, state->transitions)
        print_transition(text, model, &model->charts.transitions.items[*transition], depth);
}

void print_charts(Text *text, const Model *model)
{
    const Charts *charts = &model->charts;
    if (charts->charts.count || charts->parts.count)
        text_add(text, "statechart\n");
    for (PartId part = 1; part < charts->parts.count; part++) {
        text_add_indent(text, 1);
        text_addf(text, "dynamic %s \"number %u\";\n", charts->parts.items[part].name, part);
    }
    VEC_EACH (chart, charts->charts)
        print_state(text, model, *chart, 1);
}
