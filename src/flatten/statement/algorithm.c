/* Lowers an algorithm section to one equation of the model (specification, 11.1.2). Its outputs are
 * all the variables that it assigns. It begins by giving each continuous output its start value and
 * each discrete one its pre value, so that the result does not depend on earlier evaluations. */
#include "flatten/component/component.h"
#include "flatten/equation/equation.h"
#include "flatten/statement/statement.h"
#include "ir/rewrite.h"

void algorithm_add_output(Flattener *fl, AlgorithmOutputs *algorithm, VarId var)
{
    if (map_get(&algorithm->is_output, var) != NO_INDEX || ir_variable(fl->ir, var)->size == 0)
        return;
    map_put(fl->scratch, &algorithm->is_output, var, algorithm->outputs.count);
    VEC_PUSH(fl->scratch, algorithm->outputs, var);
}

typedef enum {
    UNTOUCHED,
    ASSIGNED_FIRST,
    NEEDS_VALUE
} FirstUse;

typedef struct {
    Visitor visitor;
    const AlgorithmOutputs *algorithm;
    FirstUse *uses; /* has one entry for each output */
} OutputUses;

static bool note_use(Visitor *visitor, ExprId id)
{
    OutputUses *self = (OutputUses *)visitor;
    Expr node = ir_expr(visitor->ir, id);
    uint32_t output =
        node.kind == EXPR_VARIABLE ? map_get(&self->algorithm->is_output, node.index) : NO_INDEX;
    if (output != NO_INDEX && self->uses[output] == UNTOUCHED)
        self->uses[output] = NEEDS_VALUE;
    return !expr_is_special(visitor->ir, id, SPECIAL_PRE);
}

/* Finds how each output is first used. One that is first assigned as a whole needs no initial
 * value. */
static OutputUses find_uses(Flattener *fl, const AlgorithmOutputs *algorithm,
                            StatementList statements)
{
    OutputUses self = {{fl->ir, fl->scratch, HAS_VARIABLE, note_use, {0}}, algorithm, NULL};
    self.uses = ARENA_ARRAY(fl->scratch, FirstUse, algorithm->outputs.count);
    VEC_EACH (statement, statements) {
        if (statement->kind != STATEMENT_ASSIGN ||
            ir_expr(fl->ir, statement->assign.target).kind != EXPR_VARIABLE) {
            visit_statements(&self.visitor, (StatementList){statement, 1, 1});
            continue;
        }
        visit(&self.visitor, statement->assign.value);
        uint32_t output =
            map_get(&algorithm->is_output, ir_expr(fl->ir, statement->assign.target).index);
        if (output != NO_INDEX && self.uses[output] == UNTOUCHED)
            self.uses[output] = ASSIGNED_FIRST;
    }
    return self;
}

/* An initial algorithm uses the start value, because pre(x) is then an unknown that is often
 * computed from x. */
static ExprId first_value(const LowerContext *context, VarId var)
{
    Flattener *fl = context->fl;
    if (ir_variable(fl->ir, var)->variability == VARIABILITY_DISCRETE && !context->in_initial)
        return previous_value(fl, expr_variable(fl->ir, var));
    return variable_start(fl, var);
}

void lower_algorithm(const LowerContext *context, const AstSection *section, const char *owner)
{
    Flattener *fl = context->fl;
    Arena *arena = fl->ir->arena;
    AlgorithmOutputs algorithm = {.owner = owner};
    StatementList statements = {0};
    BodyContext body = {.context = *context, .statements = &statements, .algorithm = &algorithm};
    if (!lower_statements(&body, section->clauses))
        return;

    Equation equation = {.kind = EQUATION_ALGORITHM, .span = section->span, .owner = owner};
    OutputUses uses = find_uses(fl, &algorithm, statements);
    for (uint32_t i = 0; i < algorithm.outputs.count; i++) {
        VarId var = algorithm.outputs.items[i];
        ExprId output = expr_variable(fl->ir, var);
        VEC_PUSH(arena, equation.outputs, output);
        if (uses.uses[i] != ASSIGNED_FIRST)
            VEC_PUSH(arena, equation.body,
                     statement_assign(section->span, output, first_value(context, var)));
    }
    statements_append(fl->ir, &equation.body, statements);
    EquationList *list =
        section->is_initial ? &fl->model->initial_equations : &fl->model->equations;
    if (equation.body.count)
        VEC_PUSH(arena, *list, equation);
}
