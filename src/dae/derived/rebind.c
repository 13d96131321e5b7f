/* What follows when a parameter is given a new value during a run. */
#include "dae/graph/blocks.h"
#include "dae/planner.h"
#include "ir/search.h"

typedef struct {
    Planner planner;  /* only as much of one as it takes to lower a binding */
    Groups needs;     /* by VarId: what its binding reads */
    bool *is_changed; /* by VarId */
    SlotValues pins;
    const Variable *cause;
    StatementList statements;
} Rebinder;

static void list_needs(Rebinder *rebinder)
{
    const Planner *planner = &rebinder->planner;
    groups_close(planner->scratch, &rebinder->needs);
    for (VarId var = VAR_TIME; var < planner->dae->variable_count; var++) {
        const Variable *variable = ir_variable(planner->ir, var);
        if (variable->variability == VARIABILITY_PARAMETER)
            expr_list_variables(planner->scratch, planner->ir, variable->binding,
                                &rebinder->needs.members);
        groups_close(planner->scratch, &rebinder->needs);
    }
}

static bool reads_changed(const Rebinder *rebinder, VarId var)
{
    VEC_EACH (needed, groups_at(&rebinder->needs, var))
        if (rebinder->is_changed[*needed])
            return true;
    return false;
}

static bool refuse(const Rebinder *rebinder, const Variable *follower)
{
    Diags *diags = rebinder->planner.diags;
    diag_report(
        diags, DIAG_WRONG_REQUEST, follower->span,
        "'%s' cannot change during a run, since %s%s%s depends on it and is found only once",
        rebinder->cause->name, follower->flags & VAR_HELPER ? "" : "'", follower->name,
        follower->flags & VAR_HELPER ? "" : "'");
    return false;
}

static bool follow(Rebinder *rebinder, VarId var)
{
    Ir *ir = rebinder->planner.ir;
    const Variable *variable = ir_variable(ir, var);
    if (variable->type == TYPE_OBJECT || variable->flags & VAR_AWAITED)
        return refuse(rebinder, variable);
    Phase phase = phase_of(&rebinder->planner, true);
    ExprId target = expr_variable(ir, var);
    ExprId value = rewrite(&phase.rewriter, variable->binding);
    value = ir_expr(ir, value).rank == 0 ? expr_fill_like(ir, target, value) : value;
    VEC_PUSH(ir->arena, rebinder->statements, statement_assign(variable->span, target, value));
    VEC_EACH (pin, rebinder->pins)
        if (ir_slot_variable(ir, pin->slot) == var)
            VEC_PUSH(ir->arena, rebinder->statements,
                     statement_assign(variable->span, ir_slot_expr(ir, pin->slot),
                                      expr_literal(ir, variable->type, pin->value)));
    rebinder->is_changed[var] = true;
    return true;
}

/* Elements of arrays that build on each other are solved for only by the initial system. */
static bool follow_all(Rebinder *rebinder)
{
    Groups blocks = blocks_find(rebinder->planner.scratch, &rebinder->needs);
    for (uint32_t i = 0; i < blocks.ends.count; i++) {
        IndexList block = groups_at(&blocks, i);
        VEC_EACH (var, block) {
            if (!reads_changed(rebinder, *var))
                continue;
            if (block_is_cycle(&rebinder->needs, block))
                return refuse(rebinder, ir_variable(rebinder->planner.ir, *var));
            if (!follow(rebinder, *var))
                return false;
        }
    }
    return true;
}

static bool is_unchanged(const Rebinder *rebinder, Slot slot)
{
    VarId var = ir_slot_variable(rebinder->planner.ir, slot);
    return !rebinder->is_changed[var] || refuse(rebinder, ir_variable(rebinder->planner.ir, var));
}

/* A run counts a sampler's periods from its start, and keeps only the past that a delay needs. */
static bool spares_triggers(const Rebinder *rebinder)
{
    const EventSources *triggers = &rebinder->planner.dae->triggers;
    VEC_EACH (sampler, triggers->samplers)
        if (!is_unchanged(rebinder, sampler->start) || !is_unchanged(rebinder, sampler->interval))
            return false;
    VEC_EACH (delay, triggers->delays)
        if (!is_unchanged(rebinder, delay->longest))
            return false;
    return true;
}

bool dae_rebind(const Dae *dae, Ir *ir, SlotValues pins, FunctionId *function, Diags *diags)
{
    Arena *scratch = arena_new(ir->arena);
    VarId changed = ir_slot_variable(ir, VEC_LAST(pins).slot);
    Rebinder rebinder = {.planner = {.scratch = scratch, .ir = ir, .diags = diags, .dae = dae},
                         .is_changed = ARENA_ARRAY(scratch, bool, ir->variables.count),
                         .pins = pins,
                         .cause = ir_variable(ir, changed)};
    rebinder.is_changed[changed] = true;
    list_needs(&rebinder);
    bool succeeded = follow_all(&rebinder) && spares_triggers(&rebinder);
    arena_free(scratch);
    *function = 0;
    if (rebinder.statements.count > 0) {
        *function = ir_new_function(ir, "rebind", dae->model->span);
        ir_function(ir, *function)->body = rebinder.statements;
    }
    return succeeded;
}
