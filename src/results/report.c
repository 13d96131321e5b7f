/* Parses and evaluates reports.
 *
 * The language's own parser reads the text, and its syntax tree becomes a tree of ReportNode. Each
 * node is either a signal, which has a value in every row, or a single number. Operators and
 * mathematical functions are those of ir/builtin.h, which also evaluate models and the entries at
 * the prompt, and they are applied at each time. A measurement of base/waveform.h turns a signal
 * into a number. Wherever a number is needed but a signal is given, its last value counts.
 *
 * An expression such as abs(x) or x^2 is not as smooth as x. So where a measurement reads one from
 * a solution, the expression becomes a solution of its own, with further rows where it needs them.
 *
 * Reports are not compiled as models are, because they follow other rules. They have no types, so a
 * condition counts as 0 or 1. And a missing value is no error: it is NaN, and makes all that is
 * computed from it NaN, comparisons included. */
#include "results/report.h"

#include "ast/print.h"
#include "base/limit.h"
#include "ir/builtin.h"
#include "parser/parser.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    MOST_OPERANDS = 3
};

/* Control engineers usually call a response settled once it stays within 2 % of the step. */
static const double DEFAULT_SETTLING_BAND = 0.02;

/* Exactly one of the three functions is set. The operands after the signal are optional, except for
 * the time of `at`: a target defaults to the final value. */
typedef struct {
    const char *name;
    uint32_t least_operands, most_operands;
    double (*of_signal)(Waveform signal);
    double (*with_number)(Waveform signal, double time_or_target);
    double (*with_band)(Waveform signal, double target, double band);
} ReportMeasurement;

static const ReportMeasurement measurements[] = {
    {"final", 1, 1, .of_signal = waveform_final},
    {"min", 1, 1, .of_signal = waveform_min},
    {"max", 1, 1, .of_signal = waveform_max},
    {"mean", 1, 1, .of_signal = waveform_mean},
    {"integral", 1, 1, .of_signal = waveform_integral},
    {"at", 2, 2, .with_number = waveform_at},
    {"overshoot", 1, 2, .with_number = waveform_overshoot},
    {"rise_time", 1, 2, .with_number = waveform_rise_time},
    {"settling_time", 1, 3, .with_band = waveform_settling_time},
};

static const Builtin functions[] = {BUILTIN_MIN,  BUILTIN_MAX, BUILTIN_ATAN2, BUILTIN_ABS,
                                    BUILTIN_SQRT, BUILTIN_EXP, BUILTIN_LOG,   BUILTIN_LOG10,
                                    BUILTIN_SIN,  BUILTIN_COS, BUILTIN_TAN,   BUILTIN_ASIN,
                                    BUILTIN_ACOS, BUILTIN_ATAN};

/* Sums are not among the built-in operations, and have nodes of their own. */
static const Builtin operators[] = {
    [AST_OP_MULTIPLY] = BUILTIN_MULTIPLY, [AST_OP_ELEMENTWISE_MULTIPLY] = BUILTIN_MULTIPLY,
    [AST_OP_DIVIDE] = BUILTIN_DIVIDE,     [AST_OP_ELEMENTWISE_DIVIDE] = BUILTIN_DIVIDE,
    [AST_OP_POWER] = BUILTIN_POWER,       [AST_OP_ELEMENTWISE_POWER] = BUILTIN_POWER,
    [AST_OP_LESS] = BUILTIN_LESS,         [AST_OP_LESS_EQUAL] = BUILTIN_LESS_EQUAL,
    [AST_OP_GREATER] = BUILTIN_GREATER,   [AST_OP_GREATER_EQUAL] = BUILTIN_GREATER_EQUAL,
    [AST_OP_EQUAL] = BUILTIN_EQUAL,       [AST_OP_NOT_EQUAL] = BUILTIN_NOT_EQUAL,
    [AST_OP_AND] = BUILTIN_AND,           [AST_OP_OR] = BUILTIN_OR,
    [AST_OP_NOT] = BUILTIN_NOT,
};

typedef enum {
    REPORT_NUMBER,
    REPORT_COLUMN,
    REPORT_ADD,
    REPORT_SUBTRACT,
    REPORT_BUILTIN,
    REPORT_IF,
    REPORT_MEASUREMENT
} ReportNodeKind;

typedef struct ReportNode {
    ReportNodeKind kind;
    bool is_signal;
    union {
        double number;
        uint32_t column;
        const BuiltinInfo *builtin;
        const ReportMeasurement *measurement;
    };
    const struct ReportNode *operands[MOST_OPERANDS];
    uint32_t operand_count;
} ReportNode;

/* It also stands in for an expression that has had an error. */
static const ReportNode zero = {.kind = REPORT_NUMBER};

/* ---- From the syntax tree to nodes */

typedef struct {
    ReportSet *reports;
    Arena *arena;
    Diags *diags;
} ReportReader;

static const ReportNode *read_node(const ReportReader *reader, const AstExpr *expr);

uint32_t report_set_column(ReportSet *reports, const char *signal)
{
    if (strcmp(signal, "time") == 0)
        return 0;
    for (uint32_t i = 0; i < reports->signals.count; i++)
        if (strcmp(reports->signals.items[i], signal) == 0)
            return i + 1;
    VEC_PUSH(reports->arena, reports->signals, text_copy(reports->arena, signal));
    return reports->signals.count;
}

static const ReportNode *new_node(const ReportReader *reader, ReportNode node)
{
    for (uint32_t i = 0; i < node.operand_count && node.kind != REPORT_MEASUREMENT; i++)
        node.is_signal |= node.operands[i]->is_signal;
    return ARENA_COPY(reader->arena, ReportNode, &node, 1);
}

static const ReportNode *new_operation(const ReportReader *reader, AstOperator op,
                                       const ReportNode *left, const ReportNode *right)
{
    ReportNode node = {.kind = REPORT_BUILTIN, .operands = {left, right}, .operand_count = 2};
    if (op == AST_OP_ADD || op == AST_OP_ELEMENTWISE_ADD)
        node.kind = REPORT_ADD;
    else if (op == AST_OP_SUBTRACT || op == AST_OP_ELEMENTWISE_SUBTRACT)
        node.kind = REPORT_SUBTRACT;
    else
        node.builtin = builtin_info(operators[op]);
    return new_node(reader, node);
}

static const ReportNode *read_signal(const ReportReader *reader, const AstExpr *expr)
{
    Text name = {.arena = reader->arena};
    ast_print_expr(&name, expr);
    uint32_t column = report_set_column(reader->reports, text_string(&name));
    return new_node(reader, (ReportNode){REPORT_COLUMN, .is_signal = true, .column = column});
}

/* A name may occur twice: max(x) is a measurement, and max(x, y) is a function. */
static bool find_function(const char *name, uint32_t count, ReportNode *node)
{
    for (size_t i = 0; i < COUNT_OF(measurements); i++) {
        const ReportMeasurement *measurement = &measurements[i];
        if (strcmp(measurement->name, name) == 0 && count >= measurement->least_operands &&
            count <= measurement->most_operands) {
            *node = (ReportNode){REPORT_MEASUREMENT, .measurement = measurement};
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const BuiltinInfo *builtin = builtin_info(functions[i]);
        if (strcmp(builtin->spelling, name) == 0 && count == builtin->arity) {
            *node = (ReportNode){REPORT_BUILTIN, .builtin = builtin};
            return true;
        }
    }
    return false;
}

static void refuse_call(const ReportReader *reader, const AstExpr *expr, const char *name)
{
    Nearest nearest = {.wanted = name};
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(measurements) + COUNT_OF(functions); i++) {
        const char *known = i < COUNT_OF(measurements)
                                ? measurements[i].name
                                : builtin_info(functions[i - COUNT_OF(measurements)])->spelling;
        nearest_offer(&nearest, known);
        is_known |= strcmp(known, name) == 0;
    }
    diag_error(reader->diags, expr->span,
               is_known ? "'%s' does not take these arguments" : "a report has no function '%s'",
               name);
    if (!is_known && nearest.best)
        diag_suggest(reader->diags, &nearest);
    else
        diag_hint(reader->diags, "`minimo sweep --help` lists the functions, such as at(x, 1.5)");
}

static const ReportNode *read_call(const ReportReader *reader, const AstExpr *expr)
{
    Span span = expr->call->function.span;
    const char *name = text_format(reader->arena, "%.*s", (int)(span.end - span.begin),
                                   span.source->text + span.begin);
    if (strcmp(name, "der") == 0)
        return read_signal(reader, expr);
    AstExprList arguments = expr->call->positional;
    ReportNode node;
    if (expr->call->named.count > 0 || expr->call->iterators.count > 0 ||
        !find_function(name, arguments.count, &node)) {
        refuse_call(reader, expr, name);
        return &zero;
    }
    node.operands[0] = node.operands[1] = &zero;
    VEC_EACH (argument, arguments)
        node.operands[node.operand_count++] = read_node(reader, *argument);
    if (node.kind == REPORT_MEASUREMENT && !node.operands[0]->is_signal)
        diag_error(reader->diags, arguments.items[0]->span,
                   "'%s' reads a signal, but this is one number", name);
    if (strcmp(name, "at") == 0 && node.operands[1]->kind == REPORT_NUMBER)
        VEC_PUSH(reader->arena, reader->reports->times, node.operands[1]->number);
    else if (node.kind == REPORT_MEASUREMENT && strcmp(name, "final") != 0)
        reader->reports->reads_all_times = true;
    return new_node(reader, node);
}

/* Adds the two halves of a sum, so that the tree of a long sum is not deep. */
static const ReportNode *read_sum(const ReportReader *reader, const AstTerm *terms, uint32_t count)
{
    if (count == 1)
        return new_operation(reader, terms->op, &zero, read_node(reader, terms->value));
    const ReportNode *left = read_sum(reader, terms, count / 2);
    return new_operation(reader, AST_OP_ADD, left,
                         read_sum(reader, terms + count / 2, count - count / 2));
}

static const ReportNode *read_chain(const ReportReader *reader, const AstExpr *expr)
{
    if (expr->terms.count > LIMIT_SYNTAX_DEPTH) {
        diag_error(reader->diags, expr->span, "this has more than the limit of %d operands",
                   LIMIT_SYNTAX_DEPTH);
        return &zero;
    }
    const ReportNode *chain = read_node(reader, expr->terms.items[0].value);
    for (uint32_t i = 1; i < expr->terms.count; i++) {
        AstTerm term = expr->terms.items[i];
        chain = new_operation(reader, term.op, chain, read_node(reader, term.value));
    }
    return chain;
}

static const ReportNode *read_if(const ReportReader *reader, const AstExpr *expr)
{
    const ReportNode *rest = read_node(reader, expr->choice.otherwise);
    for (uint32_t i = expr->choice.branches.count; i-- > 0;) {
        const AstChoice *branch = &expr->choice.branches.items[i];
        const ReportNode *condition = read_node(reader, branch->condition);
        const ReportNode *value = read_node(reader, branch->value);
        rest = new_node(reader, (ReportNode){REPORT_IF, .operands = {condition, value, rest},
                                             .operand_count = 3});
    }
    return rest;
}

static const ReportNode *read_node(const ReportReader *reader, const AstExpr *expr)
{
    switch (expr->kind) {
    case AST_INTEGER:
    case AST_REAL:
    case AST_BOOLEAN:
        return new_node(reader, (ReportNode){REPORT_NUMBER, .number = expr->number});
    case AST_REFERENCE:
        return read_signal(reader, expr);
    case AST_CALL:
        return read_call(reader, expr);
    case AST_UNARY: {
        const ReportNode *operand = read_node(reader, expr->unary.operand);
        return expr->unary.op == AST_OP_NOT ? new_operation(reader, AST_OP_NOT, operand, &zero)
                                            : new_operation(reader, expr->unary.op, &zero, operand);
    }
    case AST_BINARY: {
        const ReportNode *left = read_node(reader, expr->binary.left);
        return new_operation(reader, expr->binary.op, left, read_node(reader, expr->binary.right));
    }
    case AST_CHAIN:
        return ast_is_sum(expr) ? read_sum(reader, expr->terms.items, expr->terms.count)
                                : read_chain(reader, expr);
    case AST_IF:
        return read_if(reader, expr);
    default:
        diag_error(reader->diags, expr->span, "a report is made of numbers and scalar signals");
        diag_hint(reader->diags, "give each number a report of its own");
        return &zero;
    }
}

/* `final` is a keyword of Modelica, so the parser gets a copy of the text in which each call of it
 * is capitalised. The source then gets the original back, for read_call and for the messages. */
static const AstExpr *parse(const ReportReader *reader, const char *text, const char *label)
{
    char *copy = text_copy(reader->arena, text);
    for (char *word = copy; (word = strstr(word, "final")); word++) {
        const char *after = word + strlen("final");
        if (after[strspn(after, " ")] == '(')
            *word = (char)toupper(*word);
    }
    Source *source = ARENA_NEW(reader->arena, Source);
    *source = (Source){.path = label, .text = copy, .length = (uint32_t)strlen(text)};
    const AstExpr *expr =
        parse_expression(&(Parser){reader->arena, names_new(reader->arena), reader->diags}, source);
    source->text = text;
    return expr;
}

bool report_set_add(ReportSet *reports, const char *text, const char *label, Diags *diags)
{
    ReportReader reader = {reports, reports->arena, diags};
    DiagMark mark = diag_mark(diags);
    const AstExpr *expr = parse(&reader, text, label);
    if (expr)
        VEC_PUSH(reports->arena, reports->list, (Report){text, read_node(&reader, expr)});
    return !diag_failed_since(diags, mark);
}

/* ---- Evaluation */

/* It has either `columns` or `solution`. */
typedef struct {
    Arena *arena;
    NumberList times;
    const NumberList *columns;
    const Solution *solution;
} ReportEvaluator;

/* A signal in which all numbers have been computed, between `row` and the row before it. */
typedef struct {
    TimeFunction source;
    const ReportEvaluator *evaluator;
    const ReportNode *node;
    uint32_t row;
} ReportSignal;

static Waveform column_waveform(const ReportEvaluator *evaluator, uint32_t column)
{
    NumberList times = evaluator->times;
    if (column > 0 && evaluator->solution)
        return solution_waveform(evaluator->solution, column - 1);
    return (Waveform){times.items, column > 0 ? evaluator->columns[column].items : times.items,
                      times.count, NULL};
}

/* Computes one value of a node. A NaN in the branch of an `if` that is not taken does no harm. */
static double apply(const ReportNode *node, const double x[MOST_OPERANDS])
{
    if (isnan(x[0]))
        return NAN;
    if (node->kind == REPORT_IF)
        return x[0] != 0 ? x[1] : x[2];
    if (isnan(x[1]))
        return NAN;
    if (node->kind == REPORT_BUILTIN)
        return node->builtin->unary ? node->builtin->unary(x[0])
                                    : node->builtin->binary(x[0], x[1]);
    return node->kind == REPORT_ADD ? x[0] + x[1] : x[0] - x[1];
}

static double value_of(const ReportSignal *signal, const ReportNode *node, double time)
{
    if (node->kind == REPORT_NUMBER)
        return node->number;
    if (node->kind == REPORT_COLUMN) {
        Waveform column = column_waveform(signal->evaluator, node->column);
        return signal->row > 0 ? waveform_before_row(column, signal->row, time) : column.values[0];
    }
    double x[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < node->operand_count; i++)
        x[i] = value_of(signal, node->operands[i], time);
    return apply(node, x);
}

static void evaluate_signal(TimeFunction *source, double time, double *value)
{
    const ReportSignal *signal = (ReportSignal *)source;
    *value = value_of(signal, signal->node, time);
}

static double last_value(const ReportEvaluator *evaluator, const ReportNode *node)
{
    ReportSignal signal = {.evaluator = evaluator, .row = evaluator->times.count - 1};
    return value_of(&signal, node, VEC_LAST(evaluator->times));
}

static Waveform waveform_of(const ReportEvaluator *evaluator, const ReportNode *node)
{
    if (node->kind == REPORT_COLUMN)
        return column_waveform(evaluator, node->column);
    const Solution *given = evaluator->solution;
    const double *times = evaluator->times.items;
    Solution *derived = solution_new(evaluator->arena, 1, given ? given->tolerance : 0, NULL);
    ReportSignal signal = {{evaluate_signal}, evaluator, node, 0};
    for (; signal.row < evaluator->times.count; signal.row++) {
        double time = times[signal.row];
        if (given && signal.row > 0 && time > times[signal.row - 1])
            solution_extend(derived, &signal.source, time);
        else
            solution_add_row(derived, time, &(double){value_of(&signal, node, time)});
    }
    return solution_waveform(derived, 0);
}

static double measure(const ReportEvaluator *evaluator, const ReportNode *node)
{
    const ReportMeasurement *measurement = node->measurement;
    Waveform signal = waveform_of(evaluator, node->operands[0]);
    if (measurement->of_signal)
        return measurement->of_signal(signal);
    double numbers[MOST_OPERANDS - 1] = {waveform_final(signal), DEFAULT_SETTLING_BAND};
    for (uint32_t i = 1; i < node->operand_count; i++)
        numbers[i - 1] = last_value(evaluator, node->operands[i]);
    return measurement->with_number ? measurement->with_number(signal, numbers[0])
                                    : measurement->with_band(signal, numbers[0], numbers[1]);
}

/* Returns a copy of the tree in which each node that is no signal has become its number. */
static const ReportNode *compute_numbers(const ReportEvaluator *evaluator, const ReportNode *node)
{
    ReportNode *copy = ARENA_COPY(evaluator->arena, ReportNode, node, 1);
    for (uint32_t i = 0; i < node->operand_count; i++)
        copy->operands[i] = compute_numbers(evaluator, node->operands[i]);
    if (!node->is_signal) {
        double number = node->kind == REPORT_MEASUREMENT ? measure(evaluator, copy)
                                                         : last_value(evaluator, copy);
        *copy = (ReportNode){REPORT_NUMBER, .number = number};
    }
    return copy;
}

static double evaluate(ReportEvaluator evaluator, const Report *report)
{
    evaluator.arena = arena_new(evaluator.arena);
    double value = last_value(&evaluator, compute_numbers(&evaluator, report->root));
    arena_free(evaluator.arena);
    return isfinite(value) ? value : NAN;
}

double report_of_rows(Arena *scratch, const Report *report, const NumberList *columns)
{
    return evaluate((ReportEvaluator){scratch, columns[0], .columns = columns}, report);
}

double report_of_solution(Arena *scratch, const Report *report, const Solution *solution)
{
    return evaluate((ReportEvaluator){scratch, solution->times, .solution = solution}, report);
}

/* Gives a column's value in each row, repeating that of a parameter. */
static bool find_values(Arena *arena, const Result *result, const char *name, Diags *diags,
                        NumberList *values)
{
    const ResultColumn *column = result_find(result, name);
    if (!column) {
        Nearest nearest = {.wanted = name};
        VEC_EACH (other, result->columns)
            nearest_offer(&nearest, other->name);
        diag_refuse(diags, NULL, "the result has no column '%s'", name);
        diag_suggest(diags, &nearest);
        return false;
    }
    *values = column->is_parameter ? (NumberList){0} : column->values;
    while (values->count < result_row_count(result))
        VEC_PUSH(arena, *values, result_value(column, 0));
    return true;
}

bool report_evaluate(Arena *scratch, const char *text, const Result *result, Diags *diags,
                     double *value)
{
    ReportSet reports = {.arena = scratch};
    if (!report_set_add(&reports, text, "<report>", diags))
        return false;
    NumberList *columns = ARENA_ARRAY(scratch, NumberList, reports.signals.count + 1);
    columns[0] = result->time.values;
    bool has_all = true;
    for (uint32_t i = 0; i < reports.signals.count; i++)
        has_all &= find_values(scratch, result, reports.signals.items[i], diags, &columns[i + 1]);
    if (has_all)
        *value = report_of_rows(scratch, reports.list.items, columns);
    return has_all;
}
