/* Dynamic components, and the switches that select a model's structure.
 *
 * The flat model holds every dynamic component whether or not it exists. Each has a Boolean
 * isAdded, and its variables and equations carry its PartId. A switch is a Boolean that charts set
 * and on which the presence of an equation or a connection depends. One combination of their values
 * is one structure, which dae/ analyses when a run first reaches it. */
#include "flatten/chart/chart.h"
#include "ir/rewrite.h"

/* Dynamic components */

PartId part_around(Flattener *fl, Instance *instance)
{
    for (; instance && instance->kind != INSTANCE_CLASS; instance = instance->parent) {
        Component *component = component_of(fl, instance);
        const InstanceContents *contents = component ? component->contents : NULL;
        if (contents && contents->prefixes & AST_PREFIX_DYNAMIC && !contents->dimensions.count &&
            contents->underlying == UNDERLYING_COMPOSITE)
            return declare_part(fl, component) ? component->part : 0;
    }
    return 0;
}

bool declare_part(Flattener *fl, Component *component)
{
    Instance *instance = component->instance;
    AstRestriction restriction = component->contents->restriction;
    if (component->part)
        return true;
    if (component->contents->underlying != UNDERLYING_COMPOSITE ||
        !ast_is_model_like(restriction)) {
        diag_error(fl->diags, instance->span,
                   "only a model or a block can be dynamic, and '%s' is of the %s '%s'",
                   instance->name->text, ast_restriction_spelling(restriction),
                   component->contents->type->name->text);
        return false;
    }
    Arena *arena = fl->ir->arena;
    Charts *charts = &fl->model->charts;
    Part part = {.name = component_name(fl, instance),
                 .span = instance->span,
                 .parent = part_around(fl, instance->parent)};
    part.added = add_driven_helper(fl, text_format(arena, "isAdded(%s)", part.name), part.span,
                                   TYPE_BOOLEAN, part.parent);
    if (!charts->parts.count) {
        VEC_PUSH(arena, charts->parts, (Part){.name = ""});
        VEC_PUSH(fl->scratch, fl->chart_tables->parts, (PartSource){.instance = fl->root});
    }
    component->part = charts->parts.count;
    VEC_PUSH(arena, charts->parts, part);
    VEC_PUSH(fl->scratch, fl->chart_tables->parts, (PartSource){.instance = instance});
    return true;
}

/* References to dynamic components */

typedef struct {
    PathQuery query;
    PartQuestion question;
    IndexList candidates;
    bool was_asked;
} PartSelection;

static bool check_dynamic(Flattener *fl, Instance *instance, Span use)
{
    Component *component = component_of(fl, instance);
    if (!component || component->contents->prefixes & AST_PREFIX_DYNAMIC)
        return component && declare_part(fl, component);
    diag_error(fl->diags, use, "'%s' is not dynamic, so it is always there", instance->name->text);
    diag_note(fl->diags, instance->span, "it is declared here");
    diag_hint(fl->diags, "begin the declaration with 'dynamic' to let it come and go");
    return false;
}

static const Value *answer_for_part(PathQuery *query, PathCursor cursor, Instance *instance)
{
    PartSelection *selection = (PartSelection *)query;
    Flattener *fl = cursor.context->fl;
    if (instance && !check_dynamic(fl, instance, cursor.part->span))
        return NULL;
    selection->was_asked = true;
    PartId part = instance ? component_of(fl, instance)->part : 0;
    if (part)
        VEC_PUSH(fl->scratch, selection->candidates, part);
    if (selection->question != ASK_IS_ADDED)
        return value_integer(fl,
                             selection->question == ASK_PART ? part : selection->candidates.count);
    return value_scalar(fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE,
                        part ? ir_slot_expr(fl->ir, fl->model->charts.parts.items[part].added)
                             : EXPR_FALSE);
}

bool choose_part(const LowerContext *context, const AstExpr *expr, PartQuestion question,
                 PartChoice *choice)
{
    Flattener *fl = context->fl;
    PartSelection selection = {.query = {answer_for_part}, .question = question};
    const Value *value = expr->kind == AST_REFERENCE
                             ? follow_path(context, &expr->path, &selection.query)
                             : lower(context, expr);
    if (value && !selection.was_asked) {
        diag_error(fl->diags, expr->span, "a dynamic component is needed here, which '%s' is not",
                   span_excerpt(fl->scratch, expr->span));
        return false;
    }
    *choice = (PartChoice){selection.candidates, value};
    return value != NULL;
}

/* Variables and equations of dynamic components */

ModelMark model_mark(const Flattener *fl)
{
    return (ModelMark){fl->ir->variables.count, fl->model->equations.count,
                       fl->model->initial_equations.count};
}

void assign_to_part(Flattener *fl, ModelMark mark, Instance *instance)
{
    Model *model = fl->model;
    PartId part = model->charts.parts.count ? part_around(fl, instance) : 0;
    for (VarId var = mark.variables; part && var < fl->ir->variables.count; var++) {
        Variable *variable = ir_variable(fl->ir, var);
        if ((variable->flags & (VAR_HELPER | VAR_SET_BY_CHART)) == VAR_HELPER)
            variable->part = part;
    }
    for (uint32_t i = mark.equations; part && i < model->equations.count; i++)
        model->equations.items[i].part = part;
    for (uint32_t i = mark.initial_equations; part && i < model->initial_equations.count; i++)
        model->initial_equations.items[i].part = part;
}

/* Switches */

typedef struct {
    Visitor visitor;
    Map slots;
} SwitchSearch;

static bool note_switch(Visitor *visitor, ExprId id)
{
    Slot slot = ir_expr_slot(visitor->ir, id);
    if (slot != NO_INDEX)
        map_put(visitor->scratch, &((SwitchSearch *)visitor)->slots, slot, 0);
    return true;
}

static void note_presence(SwitchSearch *switches, ExprId presence)
{
    if (presence)
        visit(&switches->visitor, presence);
}

void list_switches(Flattener *fl)
{
    Model *model = fl->model;
    SwitchSearch switches = {.visitor = {fl->ir, fl->scratch, HAS_VARIABLE, note_switch, {0}}};
    VEC_EACH (equation, model->equations)
        note_presence(&switches, equation->presence);
    VEC_EACH (equation, model->initial_equations)
        note_presence(&switches, equation->presence);
    VEC_EACH (connection, model->connections) {
        note_presence(&switches, connection->presence);
        if (connection->switch_slot)
            map_put(fl->scratch, &switches.slots, connection->switch_slot, 0);
    }
    for (PartId part = 1; part < model->charts.parts.count; part++)
        map_put(fl->scratch, &switches.slots, model->charts.parts.items[part].added, 0);

    for (VarId var = VAR_TIME + 1; switches.slots.count && var < fl->ir->variables.count; var++) {
        const Variable *variable = ir_variable(fl->ir, var);
        if (variable->flags & VAR_SET_BY_CHART &&
            map_get(&switches.slots, variable->slot) != NO_INDEX)
            VEC_PUSH(fl->ir->arena, model->charts.switches, variable->slot);
    }
}
