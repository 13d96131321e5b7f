/* Extracts what an event does to the states, and nothing else, as a backward slice of the event
 * function and of the actions (M. Weiser, "Program slicing", 1984).
 *
 * At first the states are needed, and the variables that decide on transitions. A statement is
 * kept if it assigns something that is needed, and all that it reads is then needed too. This
 * repeats until the set stops growing. The analysis ignores the order of the statements and
 * treats an array as a whole, so it may keep too much, but never too little. */
#include "dae/access.h"
#include "dae/dae.h"
#include "ir/rewrite.h"

typedef struct {
    Visitor visitor; /* its `seen` is the set of what is needed */
    const Plan *plan;
    Ir *ir;
    bool has_grown;
} ImpactSlicer;

static void need_function(ImpactSlicer *slicer, FunctionId function)
{
    visit_statements(&slicer->visitor, ir_function(slicer->ir, function)->body);
}

static void need_slot(ImpactSlicer *slicer, Slot slot)
{
    if (slot != NO_INDEX)
        visit(&slicer->visitor, expr_variable(slicer->ir, ir_slot_variable(slicer->ir, slot)));
}

static uint32_t number_in(const Ir *ir, Expr service)
{
    return (uint32_t)ir_expr(ir, service.operands[0]).number;
}

/* A pre value needs its variable, and a loop needs all that its functions read. */
static bool mark_needed(Visitor *visitor, ExprId id)
{
    ImpactSlicer *slicer = (ImpactSlicer *)visitor;
    const Plan *plan = slicer->plan;
    Ir *ir = slicer->ir;
    Expr node = ir_expr(ir, id);
    slicer->has_grown = true;
    if (node.kind == EXPR_VARIABLE &&
        variable_is_companion(ir_variable(ir, node.index), COMPANION_PRE))
        visit(visitor, expr_variable(ir, ir_variable(ir, node.index)->origin));
    if (node.kind == EXPR_SERVICE && node.index == SERVICE_SOLVE_LOOP)
        need_function(slicer, plan->loops.items[number_in(ir, node)].residual);
    if (node.kind == EXPR_SERVICE && node.index == SERVICE_SOLVE_MIXED_LOOP) {
        need_function(slicer, plan->mixed_loops.items[number_in(ir, node)].evaluate);
        need_function(slicer, plan->mixed_loops.items[number_in(ir, node)].update);
    }
    return true;
}

static bool is_needed(const ImpactSlicer *slicer, ExprId target)
{
    return target && map_get(&slicer->visitor.seen, expr_root(slicer->ir, target)) != NO_INDEX;
}

static bool is_loop_needed(ImpactSlicer *slicer, const AlgebraicLoop *loop)
{
    VEC_EACH (unknown, loop->unknowns)
        if (is_needed(slicer, ir_slot_expr(slicer->ir, unknown->value)))
            return true;
    VEC_EACH (slot, loop->inner_variables)
        if (is_needed(slicer, ir_slot_expr(slicer->ir, *slot)))
            return true;
    return false;
}

/* The firing of a when-clause is the first statement of its body. It tells whose reinits follow. */
static bool is_effect_needed(ImpactSlicer *slicer, Expr service, bool precedes_kept)
{
    if (service.index == SERVICE_SOLVE_LOOP)
        return is_loop_needed(slicer, &slicer->plan->loops.items[number_in(slicer->ir, service)]);
    return service.index == SERVICE_REINIT || service.index == SERVICE_SOLVE_MIXED_LOOP ||
           (service.index == SERVICE_FIRED && precedes_kept);
}

static StatementList slice(ImpactSlicer *slicer, StatementList statements, Arena *arena);

/* Replaces the bodies in the statement by their slices, and returns whether it must be kept. */
static bool slice_statement(ImpactSlicer *slicer, Statement *statement, bool precedes_kept,
                            Arena *arena)
{
    switch (statement->kind) {
    case STATEMENT_ASSIGN:
        return is_needed(slicer, statement->assign.target);
    case STATEMENT_CALL:
        VEC_EACH (target, statement->call.targets)
            if (is_needed(slicer, *target))
                return true;
        return false;
    case STATEMENT_EFFECT:
        return is_effect_needed(slicer, ir_expr(slicer->ir, statement->effect), precedes_kept);
    case STATEMENT_IF:
    case STATEMENT_WHILE:
        statement->branch.otherwise = slice(slicer, statement->branch.otherwise, arena);
        statement->branch.body = slice(slicer, statement->branch.body, arena);
        return statement->branch.body.count + statement->branch.otherwise.count > 0;
    case STATEMENT_FOR:
        statement->loop.body = slice(slicer, statement->loop.body, arena);
        return statement->loop.body.count > 0;
    default:
        return statement->kind != STATEMENT_ASSERT;
    }
}

static StatementList slice(ImpactSlicer *slicer, StatementList statements, Arena *arena)
{
    StatementList backwards = {0}, kept = {0};
    for (uint32_t i = statements.count; i-- > 0;) {
        Statement copy = statements.items[i];
        if (!slice_statement(slicer, &copy, backwards.count > 0, arena))
            continue;
        visit_statements(&slicer->visitor, (StatementList){&copy, 1, 1});
        VEC_PUSH(slicer->visitor.scratch, backwards, copy);
    }
    while (backwards.count > 0)
        VEC_PUSH(arena, kept, VEC_POP(backwards));
    return kept;
}

/* Lists the actions of the charts that are present, and marks their events and guards as needed. */
static void add_chart_functions(ImpactSlicer *slicer, const Charts *charts, IndexList *functions)
{
    Arena *scratch = slicer->visitor.scratch;
    VEC_EACH (event, slicer->plan->active.events)
        need_slot(slicer, charts->events.items[*event]);
    VEC_EACH (state, charts->states) {
        if (!slicer->plan->is_present[state->part])
            continue;
        VEC_PUSH(scratch, *functions, state->entry);
        VEC_PUSH(scratch, *functions, state->exit);
        VEC_EACH (number, state->transitions) {
            need_slot(slicer, charts->transitions.items[*number].guard);
            VEC_PUSH(scratch, *functions, charts->transitions.items[*number].action);
        }
    }
}

static void add_slice(ImpactSlicer *slicer, FunctionId original, ImpactSlices *slices)
{
    Ir *ir = slicer->ir;
    StatementList body = slice(slicer, ir_function(ir, original)->body, ir->arena);
    if (body.count == 0)
        return;
    FunctionId id = ir_new_function(ir, "jumps", ir_function(ir, original)->span);
    ir_function(ir, id)->body = body;
    map_put(ir->arena, &slices->slices, original, id);
    VEC_PUSH(ir->arena, slices->functions, id);
}

ImpactSlices dae_slice_impacts(Ir *ir, const Plan *plan, const Charts *charts)
{
    Arena *scratch = arena_new(ir->arena);
    ImpactSlicer slicer = {
        {ir, scratch, HAS_VARIABLE | HAS_LOCAL | HAS_EFFECT, mark_needed, {0}}, plan, ir, true};
    IndexList functions = {0};
    add_chart_functions(&slicer, charts, &functions);
    VEC_PUSH(scratch, functions, plan->event);
    VEC_EACH (state, plan->states)
        need_slot(&slicer, state->value);
    while (slicer.has_grown) {
        slicer.has_grown = false;
        VEC_EACH (function, functions)
            if (*function)
                slice(&slicer, ir_function(ir, *function)->body, scratch);
    }
    ImpactSlices slices = {0};
    VEC_EACH (function, functions)
        if (*function)
            add_slice(&slicer, *function, &slices);
    arena_free(scratch);
    return slices;
}
