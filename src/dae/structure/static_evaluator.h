/* static_evaluator.h: computes the values of expressions during translation, for the decisions
 * that depend on numbers. */
#ifndef MINIMO_DAE_STRUCTURE_STATIC_EVALUATOR_H
#define MINIMO_DAE_STRUCTURE_STATIC_EVALUATOR_H

#include "dae/structure/structure.h"

typedef struct StaticEvaluator StaticEvaluator;

/* A parameter stands for its binding. If `reads_starts` is set, a continuous variable stands for
 * the right side of an initial equation `x = ...`, or else for its start value. */
StaticEvaluator *static_evaluator_new(const PassContext *context, const SimplifiedModel *model,
                                      bool reads_starts);

/* Returns NaN if only a run can tell the value. */
double static_value(StaticEvaluator *evaluator, ExprId id);

#endif
