/* workbench.h: writing small ir functions by hand, and running them on both engines. */
#ifndef MINIMO_TESTS_WORKBENCH_H
#define MINIMO_TESTS_WORKBENCH_H

#include "unit.h"

#include "codegen/codegen.h"

#include <math.h>
#include <string.h>

#define LIST_OF(ir, List, Item, ...)                                                          \
    ((List){arena_copy((ir)->arena, (Item[]){__VA_ARGS__}, COUNT_OF(((Item[]){__VA_ARGS__})), \
                       sizeof(Item)),                                                         \
            COUNT_OF(((Item[]){__VA_ARGS__})), COUNT_OF(((Item[]){__VA_ARGS__}))})
#define BLOCK(ir, ...) LIST_OF(ir, StatementList, Statement, __VA_ARGS__)
#define EXPRS(ir, ...) LIST_OF(ir, ExprList, ExprId, __VA_ARGS__)

static inline ExprId shaped_variable(Ir *ir, const char *name, ScalarType type, uint32_t rank,
                                     const uint32_t *sizes)
{
    Variable variable = {.name = name, .type = type, .rank = rank, .sizes = sizes};
    return expr_variable(ir, ir_add_variable(ir, &variable));
}

static inline ExprId real_variable(Ir *ir, const char *name)
{
    return shaped_variable(ir, name, TYPE_REAL, 0, NULL);
}

static inline ExprId vector_variable(Ir *ir, const char *name, uint32_t size)
{
    return shaped_variable(ir, name, TYPE_REAL, 1, &size);
}

static inline ExprId integer_local(Ir *ir, const char *name)
{
    return ir_new_local(ir, name, TYPE_INTEGER, 0);
}

static inline ExprId element_at(Ir *ir, ExprId array, double subscript)
{
    return expr_element(ir, array, expr_integer(ir, subscript));
}

static inline Statement set(ExprId target, ExprId value)
{
    return statement_assign((Span){0}, target, value);
}

static inline Statement if_then(ExprId condition, StatementList body)
{
    return (Statement){.kind = STATEMENT_IF, .branch = {condition, body}};
}

static inline Statement while_true(ExprId condition, StatementList body)
{
    return (Statement){.kind = STATEMENT_WHILE, .branch = {condition, body}};
}

static inline Statement for_each(ExprId iterator, ExprId first, ExprId step, ExprId last,
                                 StatementList body)
{
    return (Statement){.kind = STATEMENT_FOR, .loop = {iterator, first, step, last, body}};
}

static inline Statement for_up_to(ExprId iterator, ExprId last, StatementList body)
{
    return for_each(iterator, EXPR_ONE, EXPR_ONE, last, body);
}

static inline Statement insist(ExprId condition, ExprId message, ExprId is_error)
{
    return (Statement){.kind = STATEMENT_ASSERT, .check = {condition, message, is_error}};
}

static inline FunctionId declare(Ir *ir, const char *name, ExprList inputs, ExprList outputs)
{
    FunctionId id = ir_new_function(ir, name, (Span){0});
    ir_function(ir, id)->inputs = inputs;
    ir_function(ir, id)->outputs = outputs;
    return id;
}

static inline FunctionId entry_of(Ir *ir, StatementList body)
{
    FunctionId id = ir_new_function(ir, "entry", (Span){0});
    ir_function(ir, id)->body = body;
    return id;
}

static inline ExprId result_of(Ir *ir, FunctionId function, ExprList arguments)
{
    return expr_output(ir, expr_call(ir, function, arguments.items), 0, NULL);
}

static inline const Program *compiled(const Ir *ir, FunctionId entry, Engine engine)
{
    Diags diags = {.arena = unit_arena()};
    const Program *program =
        codegen_compile(unit_arena(), ir, (IndexList){&entry, 1, 1}, engine, &diags);
    ck_assert_ptr_nonnull(program);
    return program;
}

/* A NaN's sign and payload depend on the order of operands, which a C compiler may change. */
static inline bool same_bits(double a, double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static inline bool same_fault(const Fault *a, const Fault *b)
{
    return a->kind == b->kind && a->expr == b->expr && a->function == b->function &&
           a->span.begin == b->span.begin && a->caller.begin == b->caller.begin &&
           same_bits(a->values[0], b->values[0]) && same_bits(a->values[1], b->values[1]) &&
           a->message == b->message;
}

#endif
