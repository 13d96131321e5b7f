/* report_node.h: a report as report.c reads it and report_value.c evaluates it. */
#ifndef MINIMO_API_REPORT_NODE_H
#define MINIMO_API_REPORT_NODE_H

#include "api/report.h"
#include "ast/ast.h"

enum {
    REPORT_MOST_OPERANDS = 3
};

/* One of the three functions is there. The first two apply row by row; the last makes one number
 * of a signal and of further numbers, of which `count` are given. */
typedef struct {
    const char *name;
    uint32_t least, most; /* operands */
    double (*unary)(double x);
    double (*binary)(double x, double y);
    double (*measure)(Waveform signal, const double *numbers, uint32_t count);
} ReportFunction;

/* It ends with a row that has no name. */
extern const ReportFunction report_functions[];

typedef enum {
    REPORT_NUMBER,
    REPORT_COLUMN,
    REPORT_OPERATOR, /* with one operand for `not` */
    REPORT_IF,
    REPORT_CALL
} ReportKind;

typedef struct ReportNode {
    ReportKind kind;
    bool is_signal; /* it has a value for each row */
    union {
        double number;
        uint32_t column;
        AstOperator op;
        const ReportFunction *function;
    };
    const struct ReportNode *operands[REPORT_MOST_OPERANDS];
    uint32_t count;
} ReportNode;

#endif
