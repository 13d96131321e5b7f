/* What the functions of a plan have in common: how they are entered in it, and how they end. */
#include "dae/planner.h"

FunctionId planner_function(Planner *planner, const char *name, StatementList body)
{
    FunctionId function = ir_new_function(planner->ir, name, planner->dae->model->span);
    ir_function(planner->ir, function)->body = body;
    VEC_PUSH(planner->arena, planner->plan->functions, function);
    return function;
}

static void write_alias(Planner *planner, Slot slot, StatementList *statements)
{
    Ir *ir = planner->ir;
    ExprId alias = ir_slot_expr(ir, slot);
    VEC_PUSH(planner->scratch, *statements,
             statement_assign(ir_variable_at(ir, slot)->span, alias,
                              aliases_apply(planner->aliases, alias)));
}

/* Whether the equations give der(slot) a value, if only through its representative's. */
static bool has_derivative(Planner *planner, Slot slot)
{
    Ir *ir = planner->ir;
    if (!aliases_removed(planner->aliases, slot_underived(ir, slot)))
        return planner_derivative(planner, slot) != NO_INDEX;
    ExprId stand_in = aliases_apply(planner->aliases, ir_slot_expr(ir, slot));
    if (expr_is_builtin(ir, stand_in, BUILTIN_NEGATE))
        stand_in = expr_negate(ir, stand_in);
    Slot representative = ir_expr_slot(ir, stand_in);
    return representative == NO_INDEX ||
           !variable_is_continuous(ir_variable_at(ir, representative)) ||
           planner_derivative(planner, representative) != NO_INDEX;
}

static void write_aliases(Planner *planner, StatementList *statements)
{
    Ir *ir = planner->ir;
    VEC_EACH (removed, aliases_list(planner->aliases)) {
        Slot slot = *removed;
        if (ir_variable_at(ir, slot)->origin)
            continue;
        write_alias(planner, slot, statements);
        while ((ir_variable_at(ir, slot)->flags & VAR_UNDER_DER) && has_derivative(planner, slot)) {
            slot = slot_companion(ir, slot, COMPANION_DER);
            write_alias(planner, slot, statements);
        }
    }
}

void planner_write_back(Planner *planner, StatementList *statements)
{
    if (planner->write_back.count == 0)
        write_aliases(planner, &planner->write_back);
    statements_append(planner->ir, statements, planner->write_back);
}

void planner_list_blanks(Planner *planner)
{
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (!variable_is_companion(variable, COMPANION_DER))
            continue;
        Slot origin = ir_variable(planner->ir, variable->origin)->slot;
        for (uint32_t i = 0; i < variable->size; i++)
            if (!has_derivative(planner, origin + i))
                VEC_PUSH(planner->arena, planner->plan->blanks, variable->slot + i);
    }
}

static void add_constrained(Planner *planner, Slot slot, const Equation *equation)
{
    VEC_PUSH(planner->arena, planner->plan->constrained,
             (Constrained){slot, equation->span, equation->owner});
}

enum {
    LONGEST_CHAIN = 8
};

/* vy = der(y) constrains nothing by itself; the equation that computes der(y) does. */
static const Equation *constraint_behind(const Planner *planner, uint32_t row)
{
    for (uint32_t steps = 0; steps < LONGEST_CHAIN && row < planner->first_derived_row; steps++) {
        uint32_t next = NO_INDEX;
        VEC_EACH (edge, row_edges(planner->system, row)) {
            uint32_t source = planner->matching->row_of.items[edge->slot];
            if (source != row && source != NO_INDEX &&
                variable_is_companion(ir_variable_at(planner->ir, edge->slot), COMPANION_DER))
                next = source;
        }
        if (next == NO_INDEX)
            break;
        row = next;
    }
    return row_equation(planner->system, row);
}

void planner_list_constrained(Planner *planner)
{
    SlotList variables = planner_variables(planner);
    VEC_EACH (base, variables)
        for (Slot slot = *base; slot != NO_INDEX && planner->is_kept[slot];
             slot = planner_derivative(planner, slot)) {
            uint32_t row = planner->matching->row_of.items[slot];
            if (row != NO_INDEX && planner_derivative(planner, slot) != NO_INDEX)
                add_constrained(planner, slot, constraint_behind(planner, row));
        }
    VEC_EACH (slot, aliases_list(planner->aliases))
        if (planner->is_kept[*slot] && has_derivative(planner, *slot))
            add_constrained(planner, *slot, aliases_reason(planner->aliases, *slot));
}

typedef struct {
    Visitor visitor;
    bool found;
} EffectSearch;

static bool find_event_effect(Visitor *visitor, ExprId id)
{
    Expr node = ir_expr(visitor->ir, id);
    ((EffectSearch *)visitor)->found |=
        node.kind == EXPR_SERVICE &&
        (node.index == SERVICE_REINIT || node.index == SERVICE_TERMINATE ||
         node.index == SERVICE_FIRED);
    return true;
}

static bool computes_nothing(const Equation *equation)
{
    return equation->kind == EQUATION_ALGORITHM && equation->outputs.count == 0;
}

bool equation_is_check(const Ir *ir, const Equation *equation)
{
    if (!computes_nothing(equation))
        return false;
    EffectSearch search = {{ir, arena_new(ir->arena), HAS_EFFECT, find_event_effect, {0}}, false};
    visit_statements(&search.visitor, equation->body);
    arena_free(search.visitor.scratch);
    return !search.found;
}

FunctionId planner_event_function(Planner *planner, const char *name, const System *system,
                                  StatementList pass)
{
    Ir *ir = planner->ir;
    const Dae *dae = planner->dae;
    StatementList body = {0};
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_TRUE));
    statements_append(ir, &body, pass);
    planner_write_back(planner, &body);
    VEC_EACH (each, system->bodies)
        if (computes_nothing(&each->equation) && !equation_is_check(ir, &each->equation))
            statements_append(ir, &body, each->equation.body);
    if (dae->at_event)
        VEC_PUSH(ir->arena, body, statement_assign(dae->model->span, dae->at_event, EXPR_FALSE));
    return planner_function(planner, name, body);
}
