/* When-equations, as ir/model.h describes them. */
#include "flatten/equation/equation.h"

/* A reinit during initialisation is an initial equation (specification, 8.6). */
static void add_initial_reinits(const Place *place, StatementList effects)
{
    Flattener *fl = place->context.fl;
    Block block = {0};
    VEC_EACH (effect, effects) {
        if (effect->kind != STATEMENT_EFFECT ||
            !expr_is_special(fl->ir, effect->effect, SPECIAL_REINIT))
            continue;
        const ExprId *operands = ir_expr(fl->ir, effect->effect).operands;
        block_equate(fl, &block, operands[0], operands[1], effect->span, true);
    }
    block_commit(fl, &block, place->owner, true);
}

static bool check_single_assignment(Flattener *fl, EquationList definitions)
{
    Map defined = {0};
    VEC_EACH (definition, definitions) {
        Slot slot = ir_expr_slot(fl->ir, definition->left);
        if (map_get(&defined, slot) != NO_INDEX) {
            diag_error(fl->diags, definition->span, "this when-equation gives '%s' a second value",
                       ir_slot_name(fl->scratch, fl->ir, slot));
            diag_hint(fl->diags, "equations have no order; statements in an algorithm section do");
            return false;
        }
        map_put(fl->scratch, &defined, slot, 0);
    }
    return true;
}

static EquationList keep_values(Flattener *fl, EquationList definitions)
{
    EquationList kept = {0};
    VEC_EACH (definition, definitions) {
        VEC_PUSH(fl->scratch, kept, *definition);
        VEC_LAST(kept).right = previous_value(fl, definition->left);
    }
    return kept;
}

static void define_helpers(const Place *place, const Trigger *trigger, Span span)
{
    for (uint32_t i = 0; i < trigger->helpers.count; i++) {
        block_equate(place->context.fl, place->block, trigger->helpers.items[i],
                     trigger->conditions.items[i], span, true);
        VEC_LAST(place->block->equations).kind = EQUATION_DEFINE;
    }
}

static bool lower_when_body(const Place *place, AstClauseList clauses, const Trigger *trigger,
                            Block *body)
{
    Flattener *fl = place->context.fl;
    Place inner = *place;
    inner.context.in_when = inner.is_varying = true;
    inner.block = body;
    inner.guard = expr_binary(fl->ir, BUILTIN_AND, place->guard, trigger->fires);
    VEC_PUSH(fl->ir->arena, body->effects, trigger->log);
    if (!lower_equations(&inner, clauses) || !check_single_assignment(fl, body->equations))
        return false;
    if (trigger->at_start)
        add_initial_reinits(place, body->effects);
    return true;
}

/* The branches from `first` on, into `joined`; the helpers go to the place's own block. */
static bool lower_when_branches(const Place *place, const AstClause *clause, uint32_t first,
                                Block *joined)
{
    Flattener *fl = place->context.fl;
    const AstBranch *branch = &clause->branches.items[first];
    Trigger trigger;
    if (!lower_trigger(&place->context, branch, place->owner, &trigger))
        return false;
    define_helpers(place, &trigger, branch->span);

    Block then = {0};
    Block otherwise = {0};
    Place rest = *place;
    rest.guard = expr_binary(fl->ir, BUILTIN_AND, place->guard,
                             expr_unary(fl->ir, BUILTIN_NOT, trigger.fires));
    if (!lower_when_body(place, branch->body, &trigger, &then))
        return false;
    if (first + 1 == clause->branches.count)
        otherwise.equations = keep_values(fl, then.equations);
    else if (!lower_when_branches(&rest, clause, first + 1, &otherwise))
        return false;

    statements_add_if(fl->ir, &joined->effects, branch->span, trigger.fires, then.effects,
                      otherwise.effects);
    return merge_branches(fl, joined, trigger.fires, then.equations, otherwise.equations, true,
                          branch->span);
}

bool lower_when_equation(const Place *place, const AstClause *clause)
{
    Flattener *fl = place->context.fl;
    const char *where = place->context.in_when      ? "another when-equation"
                        : place->context.in_initial ? "an initial equation section"
                        : place->is_varying
                            ? "an if-equation whose condition is no parameter expression"
                            : NULL;
    if (where) {
        diag_error(fl->diags, clause->branches.items[0].span, "a when-equation cannot stand in %s",
                   where);
        return false;
    }
    Block joined = {0};
    if (!lower_when_branches(place, clause, 0, &joined))
        return false;
    block_append(fl, place->block, &joined);
    return true;
}
