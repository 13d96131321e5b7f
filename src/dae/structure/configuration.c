/* Decides what one structure of a model consists of: its parts, its connections and its
 * equations. It also replaces the specials whose values follow from the structure or from the
 * phase of the run. */
#include "base/indices.h"
#include "dae/structure/structure.h"
#include "ir/search.h"

bool structure_equal(const Structure *a, const Structure *b)
{
    return indices_equal(a->switches, b->switches) && indices_equal(a->new_parts, b->new_parts) &&
           indices_equal(a->dummies, b->dummies) && a->repeats_start == b->repeats_start &&
           a->start_form == b->start_form;
}

Structure structure_copy(Arena *arena, const Structure *structure)
{
    Structure copy = *structure;
    copy.switches = indices_copy(arena, structure->switches);
    copy.new_parts = indices_copy(arena, structure->new_parts);
    copy.dummies = indices_copy(arena, structure->dummies);
    return copy;
}

/* Parts and connections */

static bool switch_is_on(const Configuration *config, Slot slot)
{
    return map_get(&config->switches, slot) != NO_INDEX;
}

bool slot_is_present(const PassContext *context, const Configuration *config, Slot slot)
{
    return config->is_present[ir_variable_at(context->ir, slot)->part];
}

static ExprId answer_connection_query(Rewriter *rewriter, ExprId id)
{
    const Configuration *config = ((PhaseRewriter *)rewriter)->config;
    if (!is_connection_query(rewriter->ir, ir_expr(rewriter->ir, id)))
        return EXPR_NONE;
    return connections_answer(&config->connections, rewriter->ir, id);
}

static ExprId read_switch(Rewriter *rewriter, ExprId id)
{
    Slot slot = ir_expr_slot(rewriter->ir, id);
    if (slot == NO_INDEX)
        return answer_connection_query(rewriter, id);
    if (!(ir_variable_at(rewriter->ir, slot)->flags & VAR_SET_BY_CHART))
        return id;
    return switch_is_on(((PhaseRewriter *)rewriter)->config, slot) ? EXPR_TRUE : EXPR_FALSE;
}

/* Returns a rewriter that turns a `presence` into true or false, from the switches and the
 * connections. */
static PhaseRewriter presence_rewriter(const PassContext *context, const Configuration *config)
{
    PhaseRewriter decider = phase_rewriter(context, config, false);
    decider.rewriter.traits |= HAS_VARIABLE;
    decider.rewriter.replace = read_switch;
    return decider;
}

static void read_parts(const PassContext *context, Configuration *config)
{
    const Structure *structure = config->structure;
    const Charts *charts = &context->dae->model->charts;
    bool *is_present = ARENA_ARRAY(context->arena, bool, charts->parts.count + 1);
    bool *is_new = ARENA_ARRAY(context->scratch, bool, charts->parts.count + 1);

    /* A part is present if it and all parts around it are added. Part 0 is the model itself. */
    for (PartId part = 0; part == 0 || part < charts->parts.count; part++) {
        PartId around = part;
        while (around && switch_is_on(config, charts->parts.items[around].added))
            around = charts->parts.items[around].parent;
        is_present[part] = !around;
    }
    is_new[0] = config->is_first;
    VEC_EACH (part, structure->new_parts)
        is_new[*part] = true;
    config->is_present = is_present;
    config->is_new = is_new;
}

static uint32_t count_unknowns(const PassContext *context, const Configuration *config)
{
    uint32_t count = 0;
    for (VarId var = VAR_TIME + 1; var < context->dae->variable_count; var++) {
        const Variable *variable = ir_variable(context->ir, var);
        if (variable->variability >= VARIABILITY_DISCRETE && !variable->origin &&
            !(variable->flags & (VAR_HELPER | VAR_SET_BY_CHART)) &&
            config->is_present[variable->part])
            count += variable->size;
    }
    return count;
}

static bool connection_is_present(const PassContext *context, PhaseRewriter *decider,
                                  const Connection *connection)
{
    const Configuration *config = decider->config;
    if ((connection->switch_slot && !switch_is_on(config, connection->switch_slot)) ||
        rewrite(&decider->rewriter, connection->presence) == EXPR_FALSE)
        return false;
    VEC_EACH (link, connection->links)
        if (!slot_is_present(context, config, link->a.slot) ||
            !slot_is_present(context, config, link->b.slot))
            return false;
    return true;
}

/* The connects of a model with clocks give the equations of all its systems. Those between Clocks
 * belong to none. */
static EquationList of_own_system(const PassContext *context, EquationList equations)
{
    EquationList own = {0};
    VEC_EACH (equation, equations) {
        IndexList read = {0};
        expr_list_variables(context->scratch, context->ir, equation->left, &read);
        if ((read.count ? ir_variable(context->ir, read.items[0])->system : 0) ==
            context->dae->system)
            VEC_PUSH(context->scratch, own, *equation);
    }
    return own;
}

static bool resolve_connections(const PassContext *context, Configuration *config)
{
    PhaseRewriter decider = presence_rewriter(context, config);
    Model present = *context->dae->model;
    present.connections = (ConnectionList){0};
    VEC_EACH (connection, context->dae->model->connections)
        if (connection_is_present(context, &decider, connection))
            VEC_PUSH(context->scratch, present.connections, *connection);
    if (!connections_resolve(context->scratch, &present, context->ir, &config->connections,
                             context->diags))
        return false;
    if (present.clock_operators.count > 0)
        config->connections.equations = of_own_system(context, config->connections.equations);

    /* The equation `flow = 0` of an absent connector must be absent too. So an equation belongs to
     * the part of the variable on its left. */
    VEC_EACH (equation, config->connections.equations) {
        VarId var = equation->left ? expr_accessed(context->ir, equation->left) : VAR_NONE;
        equation->part = var ? ir_variable(context->ir, var)->part : 0;
    }
    return true;
}

const Configuration *configuration_resolve(const PassContext *context, const Structure *structure)
{
    Configuration *config = ARENA_NEW(context->scratch, Configuration);
    config->structure = structure;
    config->is_first =
        !structure->is_later && (!structure->has_dummies || structure->repeats_start);
    VEC_EACH (slot, structure->switches)
        map_put(context->scratch, &config->switches, *slot, true);
    read_parts(context, config);
    config->unknown_count = count_unknowns(context, config);
    return resolve_connections(context, config) ? config : NULL;
}

/* Equations */

static void append_present(const PassContext *context, PhaseRewriter *queries, EquationList all,
                           EquationList *present)
{
    PhaseRewriter decider = presence_rewriter(context, queries->config);
    VEC_EACH (equation, all) {
        if (!queries->config->is_present[equation->part])
            continue;
        ExprId presence =
            equation->presence ? rewrite(&decider.rewriter, equation->presence) : EXPR_TRUE;
        if (presence == EXPR_TRUE)
            VEC_PUSH(context->scratch, *present, equation_rewrite(&queries->rewriter, equation));
        else if (presence != EXPR_FALSE)
            diag_error(context->diags, equation->span,
                       "whether this equation holds must be known before the run");
    }
}

bool select_equations(const PassContext *context, const Configuration *config,
                      SimplifiedModel *model)
{
    DiagMark mark = diag_mark(context->diags);
    PhaseRewriter queries = phase_rewriter(context, config, false);
    queries.rewriter.replace = answer_connection_query;
    *model = (SimplifiedModel){.config = config};
    append_present(context, &queries, context->dae->equations, &model->equations);
    append_present(context, &queries, config->connections.equations, &model->equations);
    append_present(context, &queries, context->dae->initial_equations, &model->initial_equations);
    return !diag_failed_since(context->diags, mark);
}

/* Phases */

/* Alias elimination may have left the target negated, which is undone here. It may also have
 * left a constant, which check_reinits reports later. */
static ExprId lower_reinit(PhaseRewriter *phase, Expr node)
{
    Ir *ir = phase->rewriter.ir;
    ExprId target = rewrite(&phase->rewriter, node.operands[0]);
    ExprId value = rewrite(&phase->rewriter, node.operands[1]);
    if (expr_is_builtin(ir, target, BUILTIN_NEGATE)) {
        target = expr_negate(ir, target);
        value = expr_negate(ir, value);
    }
    VEC_PUSH(phase->rewriter.scratch, phase->reinits, (ReinitTarget){target, phase->span});
    ExprId operands[] = {expr_accessed(ir, target) ? access_address(ir, target) : EXPR_ZERO, value};
    return expr_service(ir, SERVICE_REINIT, node.type, operands, 2);
}

static ExprId replace_special(Rewriter *rewriter, ExprId id)
{
    PhaseRewriter *phase = (PhaseRewriter *)rewriter;
    Expr node = ir_expr(rewriter->ir, id);
    if (expr_is_special(rewriter->ir, id, SPECIAL_INITIAL))
        return phase->is_initial ? EXPR_TRUE : EXPR_FALSE;
    if (expr_is_special(rewriter->ir, id, SPECIAL_REINIT))
        return lower_reinit(phase, node);
    /* Only bindings and attributes still hold these two. They are evaluated once, so they need
     * neither events nor a homotopy. */
    if (expr_is_special(rewriter->ir, id, SPECIAL_HOMOTOPY) ||
        expr_is_special(rewriter->ir, id, SPECIAL_EVENT))
        return rewrite(rewriter, node.operands[0]);
    return answer_connection_query(rewriter, id);
}

PhaseRewriter phase_rewriter(const PassContext *context, const Configuration *config,
                             bool is_initial)
{
    return (PhaseRewriter){
        .rewriter = {context->ir, context->scratch, HAS_SPECIAL, replace_special, {0}},
        .config = config,
        .is_initial = is_initial};
}

Equation phase_rewrite_equation(PhaseRewriter *phase, const Equation *equation)
{
    phase->span = equation->span;
    return equation_rewrite(&phase->rewriter, equation);
}
