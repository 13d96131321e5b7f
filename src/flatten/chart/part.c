/* Dynamic components as parts. */
#include "flatten/chart/chart.h"

PartId part_around(Flattener *fl, Instance *instance)
{
    for (; instance && instance->kind != INSTANCE_CLASS; instance = instance->parent) {
        Component *component = component_of(fl, instance);
        const Contents *contents = component ? component->contents : NULL;
        if (contents && contents->prefixes & AST_PREFIX_DYNAMIC && !contents->dimensions.count &&
            contents->basis == BASIS_COMPOSITE)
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
    if (component->contents->basis != BASIS_COMPOSITE || !ast_is_model_like(restriction)) {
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
        VEC_PUSH(fl->scratch, fl->charting->parts, (PartSource){.instance = fl->root});
    }
    component->part = charts->parts.count;
    VEC_PUSH(arena, charts->parts, part);
    VEC_PUSH(fl->scratch, fl->charting->parts, (PartSource){.instance = instance});
    return true;
}

/* Naming a part */

typedef struct {
    Arrival arrival;
    PartQuestion question;
    IndexList candidates;
    bool has_arrived;
} Choosing;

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

static const Value *arrive_at_part(Arrival *arrival, Trail trail, Instance *instance)
{
    Choosing *choosing = (Choosing *)arrival;
    Flattener *fl = trail.context->fl;
    if (instance && !check_dynamic(fl, instance, trail.part->span))
        return NULL;
    choosing->has_arrived = true;
    PartId part = instance ? component_of(fl, instance)->part : 0;
    if (part)
        VEC_PUSH(fl->scratch, choosing->candidates, part);
    if (choosing->question != ASK_IS_ADDED)
        return value_integer(fl,
                             choosing->question == ASK_PART ? part : choosing->candidates.count);
    return value_scalar(fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE,
                        part ? ir_slot_expr(fl->ir, fl->model->charts.parts.items[part].added)
                             : EXPR_FALSE);
}

bool choose_part(const Context *context, const AstExpr *expr, PartQuestion question,
                 PartChoice *choice)
{
    Flattener *fl = context->fl;
    Choosing choosing = {.arrival = {arrive_at_part}, .question = question};
    const Value *value = expr->kind == AST_REFERENCE
                             ? follow_path(context, &expr->path, &choosing.arrival)
                             : lower(context, expr);
    if (value && !choosing.has_arrived) {
        diag_error(fl->diags, expr->span, "a dynamic component is needed here, which '%s' is not",
                   span_excerpt(fl->scratch, expr->span));
        return false;
    }
    *choice = (PartChoice){choosing.candidates, value};
    return value != NULL;
}

/* What belongs to a part */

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
        if ((variable->flags & (VAR_HELPER | VAR_DRIVEN)) == VAR_HELPER)
            variable->part = part;
    }
    for (uint32_t i = mark.equations; part && i < model->equations.count; i++)
        model->equations.items[i].part = part;
    for (uint32_t i = mark.initial_equations; part && i < model->initial_equations.count; i++)
        model->initial_equations.items[i].part = part;
}
