/* code.h: a compiled report. Its functions have no variables. They ask their host for each number
 * that they read, and hand their result to it. */
#ifndef MINIMO_REPORT_CODE_H
#define MINIMO_REPORT_CODE_H

#include "report/report.h"

enum {
    REPORT_MOST_OPERANDS = 3
};

/* Exactly one of the three functions is set. The operands after the signal are optional, except for
 * the time of `at`: a target defaults to the final value. */
typedef struct {
    const char *name;
    uint32_t least_operands, most_operands;
    double (*of_signal)(Waveform signal);
    double (*with_number)(Waveform signal, double time_or_target);
    double (*with_band)(Waveform signal, double target, double band);
} ReportMeasurement;

/* Each service fails where its value would be NaN, so that nothing is computed from a missing
 * value. The comment on each lists its operands. */
typedef enum {
    REPORT_COLUMN,    /* the number of a column */
    REPORT_MEASURED,  /* the number of an earlier stage */
    REPORT_ARGUMENT,  /* a position in ReportInput.arguments */
    REPORT_OPERATION, /* a Builtin and two operands, which may be outside its domain */
    REPORT_RESULT     /* the value of the function; an effect */
} ReportService;

/* A scalar expression. A literal or a single request to the host needs no function. */
typedef struct {
    ExprId expr;
    FunctionId function;  /* or 0 */
    bool has_comparisons; /* the function traces them */
} ReportTerm;

/* One call of a measurement. Its first operand is the signal. */
typedef struct {
    const ReportMeasurement *measurement;
    ReportTerm operands[REPORT_MOST_OPERANDS];
    uint32_t operand_count;
} ReportStage;

typedef struct ReportCode {
    const Ir *ir;
    const Program *program;  /* is NULL if no term has a function */
    VEC(ReportStage) stages; /* each reads only those before it */
    ReportTerm root;
    uint32_t last_column; /* it reads none beyond this */
} ReportCode;

#endif
