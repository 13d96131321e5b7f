/* Statements, functions, equations and models as text. */
#include "ir/print.h"

#include <string.h>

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
        print_line(text, depth - 1, "end if;");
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
    bool goes_unsaid = variable->type != TYPE_REAL && variable->variability == VARIABILITY_DISCRETE;
    text_add_indent(text, 1);
    text_add(text, flags & VAR_FLOW ? "flow " : flags & VAR_STREAM ? "stream " : "");
    text_add(text, goes_unsaid ? "" : variabilities[variable->variability]);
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
        VEC_EACH (joint, connection->joints) {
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
            passed++; /* it is shown in its chart */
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
    print_charts(text, model);
    text_addf(text, "end %s;\n", model->name);
}
