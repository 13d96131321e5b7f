#include "api/report_node.h"

#include <math.h>

static const double DEFAULT_BAND = 0.02;

#define OF_SIGNAL(name)                                                             \
    static double name##_of(Waveform signal, const double *numbers, uint32_t count) \
    {                                                                               \
        (void)numbers;                                                              \
        (void)count;                                                                \
        return measure_##name(signal);                                              \
    }
OF_SIGNAL(final)
OF_SIGNAL(min)
OF_SIGNAL(max)
OF_SIGNAL(mean)
OF_SIGNAL(integral)

static double at(Waveform signal, const double *numbers, uint32_t count)
{
    (void)count;
    return measure_at(signal, numbers[0]);
}

static double target_of(Waveform signal, const double *numbers, uint32_t count)
{
    return count > 0 ? numbers[0] : measure_final(signal);
}

static double overshoot(Waveform signal, const double *numbers, uint32_t count)
{
    return measure_overshoot(signal, target_of(signal, numbers, count));
}

static double rise_time(Waveform signal, const double *numbers, uint32_t count)
{
    return measure_rise_time(signal, target_of(signal, numbers, count));
}

static double settling_time(Waveform signal, const double *numbers, uint32_t count)
{
    return measure_settling_time(signal, target_of(signal, numbers, count),
                                 count > 1 ? numbers[1] : DEFAULT_BAND);
}

const ReportFunction report_functions[] = {
    {"final", 1, 1, .measure = final_of},
    {"min", 1, 1, .measure = min_of},
    {"max", 1, 1, .measure = max_of},
    {"mean", 1, 1, .measure = mean_of},
    {"integral", 1, 1, .measure = integral_of},
    {"at", 2, 2, .measure = at},
    {"overshoot", 1, 2, .measure = overshoot},
    {"rise_time", 1, 2, .measure = rise_time},
    {"settling_time", 1, 3, .measure = settling_time},
    {"min", 2, 2, .binary = fmin},
    {"max", 2, 2, .binary = fmax},
    {"atan2", 2, 2, .binary = atan2},
    {"abs", 1, 1, .unary = fabs},
    {"sqrt", 1, 1, .unary = sqrt},
    {"exp", 1, 1, .unary = exp},
    {"log", 1, 1, .unary = log},
    {"log10", 1, 1, .unary = log10},
    {"sin", 1, 1, .unary = sin},
    {"cos", 1, 1, .unary = cos},
    {"tan", 1, 1, .unary = tan},
    {"asin", 1, 1, .unary = asin},
    {"acos", 1, 1, .unary = acos},
    {"atan", 1, 1, .unary = atan},
    {0},
};

static double operate(AstOperator op, double x, double y)
{
    switch (op) {
    case AST_OP_ADD:
    case AST_OP_EACH_ADD:
        return x + y;
    case AST_OP_SUBTRACT:
    case AST_OP_EACH_SUBTRACT:
        return x - y;
    case AST_OP_MULTIPLY:
    case AST_OP_EACH_MULTIPLY:
        return x * y;
    case AST_OP_DIVIDE:
    case AST_OP_EACH_DIVIDE:
        return x / y;
    case AST_OP_POWER:
    case AST_OP_EACH_POWER:
        return pow(x, y);
    case AST_OP_LESS:
        return x < y;
    case AST_OP_LESS_EQUAL:
        return x <= y;
    case AST_OP_GREATER:
        return x > y;
    case AST_OP_GREATER_EQUAL:
        return x >= y;
    case AST_OP_EQUAL:
        return x == y;
    case AST_OP_NOT_EQUAL:
        return x != y;
    case AST_OP_AND:
        return x != 0 && y != 0;
    case AST_OP_OR:
        return x != 0 || y != 0;
    case AST_OP_NOT:
        return x == 0;
    }
    return NAN;
}

/* What has no value leaves the result without one, but in a branch that is not taken. */
static double apply(const ReportNode *node, const double x[REPORT_MOST_OPERANDS])
{
    if (isnan(x[0]))
        return NAN;
    if (node->kind == REPORT_IF)
        return x[0] != 0 ? x[1] : x[2];
    if (isnan(x[1]))
        return NAN;
    if (node->kind == REPORT_OPERATOR)
        return operate(node->op, x[0], x[1]);
    return node->function->unary ? node->function->unary(x[0]) : node->function->binary(x[0], x[1]);
}

typedef struct {
    Arena *arena;
    const ToolNumbers *columns;
    uint32_t rows;
} Result;

static double measure(const Result *result, const ReportNode *node, const double *const *operands)
{
    Waveform signal = {result->columns[0].items, operands[0], result->rows};
    double numbers[REPORT_MOST_OPERANDS] = {0};
    for (uint32_t i = 1; i < node->count; i++)
        numbers[i - 1] = operands[i][node->operands[i]->is_signal ? result->rows - 1 : 0];
    return node->function->measure(signal, numbers, node->count - 1);
}

/* One value for each row, or just one. */
static const double *evaluate(const Result *result, const ReportNode *node)
{
    if (node->kind == REPORT_NUMBER)
        return &node->number;
    if (node->kind == REPORT_COLUMN)
        return result->columns[node->column].items;
    const double *operands[REPORT_MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < node->count; i++)
        operands[i] = evaluate(result, node->operands[i]);

    uint32_t rows = node->is_signal ? result->rows : 1;
    double *values = ARENA_ARRAY(result->arena, double, rows);
    if (node->kind == REPORT_CALL && node->function->measure) {
        values[0] = measure(result, node, operands);
        return values;
    }
    for (uint32_t row = 0; row < rows; row++) {
        double x[REPORT_MOST_OPERANDS] = {0};
        for (uint32_t i = 0; i < node->count; i++)
            x[i] = operands[i][node->operands[i]->is_signal ? row : 0];
        values[row] = apply(node, x);
    }
    return values;
}

double tool_report_value(Arena *scratch, const ToolReport *report, const ToolNumbers *columns)
{
    Result result = {scratch, columns, columns[0].count};
    double value = evaluate(&result, report->root)[report->root->is_signal ? result.rows - 1 : 0];
    return isfinite(value) ? value : NAN;
}
