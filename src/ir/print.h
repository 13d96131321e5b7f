/* print.h: prints the ir as text that is close to Modelica, with the modeller's names. */
#ifndef MINIMO_IR_PRINT_H
#define MINIMO_IR_PRINT_H

#include "ir/model.h"

void print_expr(Text *text, const Ir *ir, ExprId id);
void print_statements(Text *text, const Ir *ir, StatementList statements, unsigned depth);
void print_function(Text *text, const Ir *ir, FunctionId function);
void print_equation(Text *text, const Ir *ir, const Equation *equation, unsigned depth);
void print_charts(Text *text, const Model *model);
void print_model(Text *text, const Model *model);

/* Returns an expression for quoting in a message, cut short with "..." if it is long. It takes
 * bounded time, even if shared nodes make the full text exponentially long. */
const char *expr_excerpt(Arena *arena, const Ir *ir, ExprId id);

#endif
