/* shorthand.h: for suites that write ir by hand. The macros expect a store named `ir`. */
#ifndef MINIMO_TESTS_SHORTHAND_H
#define MINIMO_TESTS_SHORTHAND_H

#include "ir/print.h"
#include "ir/rewrite.h"
#include "unit.h"

#define REAL(number) expr_real(ir, number)
#define INT(number) expr_integer(ir, number)
#define IDS(...)     \
    (const ExprId[]) \
    {                \
        __VA_ARGS__  \
    }
#define COUNTED(...) IDS(__VA_ARGS__), (uint32_t)COUNT_OF((IDS(__VA_ARGS__)))
#define SUM(...) expr_sum(ir, COUNTED(__VA_ARGS__))
#define ARRAY(...) expr_array(ir, COUNTED(__VA_ARGS__))
#define OP(builtin, ...) \
    expr_builtin(ir, BUILTIN_##builtin, (const ExprId[BUILTIN_MAX_ARITY]){__VA_ARGS__})
#define NEG(a) expr_negate(ir, a)
#define MUL(a, b) expr_multiply(ir, a, b)
#define DIV(a, b) expr_divide(ir, a, b)
#define AT(array, subscript) expr_element(ir, array, subscript)
#define SPECIAL(special, type, ...) \
    expr_special(ir, SPECIAL_##special, TYPE_##type, COUNTED(__VA_ARGS__))
#define LOCAL(name, type, rank) ir_new_local(ir, name, TYPE_##type, rank)
#define CALL(function, ...) expr_output(ir, expr_call(ir, function, IDS(__VA_ARGS__)), 0, NULL)
#define LIST(...) list_of(COUNTED(__VA_ARGS__))
#define ASSIGN(target, value) statement_assign((Span){0}, target, value)
#define BODY(...) \
    body_of((const Statement[]){__VA_ARGS__}, COUNT_OF(((const Statement[]){__VA_ARGS__})))

/* A continuous Real; the arguments are further fields of its Variable. */
#define VARIABLE(...)                                                                        \
    expr_variable(ir, ir_add_variable(ir, &(Variable){.variability = VARIABILITY_CONTINUOUS, \
                                                      .name = __VA_ARGS__}))

#define assert_prints(id, expected) ck_assert_str_eq(printed(ir, id), expected)

static inline const char *printed(const Ir *ir, ExprId id)
{
    Text text = {.arena = unit_arena()};
    print_expr(&text, ir, id);
    return text_string(&text);
}

static inline ExprList list_of(const ExprId *ids, uint32_t count)
{
    return (ExprList){ARENA_COPY(unit_arena(), ExprId, ids, count), count, count};
}

static inline StatementList body_of(const Statement *statements, uint32_t count)
{
    return (StatementList){ARENA_COPY(unit_arena(), Statement, statements, count), count, count};
}

static inline FunctionId define(Ir *ir, const char *name, ExprList inputs, ExprList outputs,
                                StatementList body)
{
    FunctionId id = ir_new_function(ir, name, (Span){0});
    Function *function = ir_function(ir, id);
    function->inputs = inputs;
    function->outputs = outputs;
    function->body = body;
    return id;
}

#endif
