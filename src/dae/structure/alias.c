/* Finding the equations that make aliases, and rewriting the others. */
#include "dae/structure/alias_sets.h"

/* Substitution turns further equations into aliases (a zero torque, then a zero force), so there
 * are several rounds. Each is linear, and what a last one would have found is merely solved. */
enum {
    MOST_ROUNDS = 24,
    LARGEST_EXPANDED = 64 /* an array that is passed whole is spelt out up to this size */
};

static ExprId replacement(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    if (variable_is_companion(ir_variable_at(ir, slot), COMPANION_DER)) {
        ExprId origin = replacement(aliases, slot_origin(ir, slot));
        bool is_negated = expr_is_builtin(ir, origin, BUILTIN_NEGATE);
        ExprId access = is_negated ? ir_expr(ir, origin).operands[0] : origin;
        ExprId derivative = expr_accessed(ir, access) ? access_derivative(ir, access) : EXPR_ZERO;
        return is_negated ? expr_negate(ir, derivative) : derivative;
    }
    Signed root = sets_root(aliases, slot);
    ExprId value = aliases->members[root.slot].value;
    value = value ? value : ir_slot_expr(ir, root.slot);
    return root.is_negated ? expr_negate(ir, value) : value;
}

static ExprId replace_access(Rewriter *rewriter, ExprId id)
{
    const Aliases *aliases = (const Aliases *)rewriter;
    Ir *ir = rewriter->ir;
    VarId var = expr_accessed(ir, id);
    if (!var || !sets_hold(aliases, variable_underived(ir, var)) ||
        aliases->is_pinned[variable_underived(ir, var)])
        return EXPR_NONE;
    Expr node = ir_expr(ir, id);
    if (node.rank == 0) {
        Slot slot = ir_expr_slot(ir, id);
        return slot == NO_INDEX ? EXPR_NONE : replacement(aliases, slot);
    }
    const Variable *variable = ir_variable(ir, var);
    uint32_t count = variable->sizes[variable->rank - node.rank];
    ExprId *items = ARENA_ARRAY(rewriter->scratch, ExprId, count);
    bool is_changed = false;
    for (uint32_t i = 0; i < count; i++) {
        ExprId item = expr_element(ir, id, expr_integer(ir, i + 1));
        items[i] = rewrite(rewriter, item);
        is_changed |= items[i] != item;
    }
    return is_changed ? expr_array(ir, items, count) : id;
}

typedef struct {
    Visitor visitor;
    bool *is_pinned;
} Pinning;

static bool pin_computed_access(Visitor *visitor, ExprId id)
{
    const Ir *ir = visitor->ir;
    VarId var = expr_accessed(ir, id);
    if (!var)
        return true;
    bool is_computed = false;
    for (Expr node = ir_expr(ir, id); node.kind == EXPR_ELEMENT;
         node = ir_expr(ir, node.operands[0])) {
        is_computed |= ir_expr(ir, node.operands[1]).kind != EXPR_LITERAL;
        visit(visitor, node.operands[1]);
    }
    if (is_computed || (ir_expr(ir, id).rank > 0 && ir_variable(ir, var)->size > LARGEST_EXPANDED))
        ((Pinning *)visitor)->is_pinned[variable_underived(ir, var)] = true;
    return false;
}

static void pin_variables(Aliases *aliases, EquationList equations)
{
    const Ir *ir = aliases->rewriter.ir;
    Arena *scratch = arena_new(aliases->arena);
    Pinning pinning = {{ir, scratch, HAS_VARIABLE, pin_computed_access, {0}}, aliases->is_pinned};
    VEC_EACH (equation, equations) {
        equation_visit(&pinning.visitor, equation);
        if (equation->kind == EQUATION_DEFINE)
            aliases->is_pinned[variable_underived(ir, expr_accessed(ir, equation->left))] = true;
        VEC_EACH (output, equation->outputs)
            aliases->is_pinned[variable_underived(ir, expr_accessed(ir, *output))] = true;
    }
    arena_free(scratch);
}

/* An equation as up to two signed unknowns and one constant, which add up to zero. */
typedef struct {
    Signed unknowns[2];
    uint32_t count;
    ExprId constant;
} Terms;

static bool gather_terms(Aliases *aliases, ExprId id, bool is_negated, Terms *terms)
{
    Ir *ir = aliases->rewriter.ir;
    Expr node = ir_expr(ir, id);
    if (node.kind == EXPR_SUM)
        return node.count == 2 && gather_terms(aliases, node.operands[0], is_negated, terms) &&
               gather_terms(aliases, node.operands[1], is_negated, terms);
    if (expr_is_builtin(ir, id, BUILTIN_NEGATE))
        return gather_terms(aliases, node.operands[0], !is_negated, terms);
    if (expr_is(ir, id, 0))
        return true;

    Slot slot = ir_expr_slot(ir, id);
    VarId var = slot == NO_INDEX ? VAR_NONE : expr_accessed(ir, id);
    const Variable *variable = ir_variable(ir, var ? var : VAR_TIME);
    if (node.kind == EXPR_LITERAL || (var && variable->variability < VARIABILITY_DISCRETE)) {
        bool is_first = !terms->constant;
        terms->constant = is_negated ? expr_negate(ir, id) : id;
        return is_first;
    }
    if (var <= VAR_TIME || var >= aliases->variable_count || terms->count == 2 ||
        !aliases->is_present[variable->part] || !variable_is_continuous(variable) ||
        variable_is_companion(variable, COMPANION_DER))
        return false;
    sets_take_in(aliases, var);
    Signed root = sets_root(aliases, slot);
    terms->unknowns[terms->count++] = (Signed){root.slot, root.is_negated != is_negated};
    return !aliases->members[root.slot].value;
}

static bool use_up(Aliases *aliases, const Equation *equation)
{
    Ir *ir = aliases->rewriter.ir;
    Terms terms = {0};
    if (equation->kind != EQUATION_SOLVE || equation->type != TYPE_REAL ||
        equation->domain.count > 0 || !gather_terms(aliases, equation->left, false, &terms) ||
        !gather_terms(aliases, equation->right, true, &terms))
        return false;
    if (terms.count == 2)
        return !terms.constant && sets_join(aliases, terms.unknowns[0], terms.unknowns[1]);
    Signed unknown = terms.unknowns[0];
    if (terms.count == 0 || slot_is_pinned(aliases, unknown.slot))
        return false;
    ExprId constant = terms.constant ? terms.constant : expr_real(ir, 0);
    aliases->members[unknown.slot].reason = aliases->used.count;
    aliases->members[unknown.slot].value =
        unknown.is_negated ? constant : expr_negate(ir, constant);
    return true;
}

static bool find_aliases(Aliases *aliases, EquationList *equations)
{
    uint32_t before = equations->count;
    equations->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        if (use_up(aliases, &equations->items[i]))
            VEC_PUSH(aliases->arena, aliases->used, equations->items[i]);
        else
            equations->items[equations->count++] = equations->items[i];
    }
    return equations->count < before;
}

static void rewrite_all(Aliases *aliases, EquationList *equations)
{
    arena_reset(aliases->rewriter.scratch);
    aliases->rewriter.done = (Map){0};
    equations_rewrite(&aliases->rewriter, equations);
}

static void list_removed(Aliases *aliases)
{
    for (VarId var = VAR_TIME; var < aliases->variable_count; var++) {
        const Variable *variable = ir_variable(aliases->rewriter.ir, var);
        for (uint32_t i = 0; aliases->is_touched[var] && i < variable->size; i++)
            if (aliases_removed(aliases, variable->slot + i))
                VEC_PUSH(aliases->arena, aliases->removed, variable->slot + i);
    }
}

Aliases *aliases_new(Arena *arena, const Dae *dae, Ir *ir, const bool *is_present,
                     const bool *is_kept)
{
    Aliases *aliases = ARENA_NEW(arena, Aliases);
    *aliases = (Aliases){
        .rewriter = {ir, arena_new(arena), HAS_VARIABLE, replace_access, {0}},
        .arena = arena,
        .dae = dae,
        .is_present = is_present,
        .is_kept = is_kept,
        .members = ARENA_ARRAY(arena, Member, ir->slot_count),
        .is_touched = ARENA_ARRAY(arena, bool, ir->variables.count),
        .is_pinned = ARENA_ARRAY(arena, bool, ir->variables.count),
        .variable_count = ir->variables.count,
    };
    return aliases;
}

void aliases_remove(Aliases *aliases, EquationList *equations, EquationList *initial_equations)
{
    pin_variables(aliases, *equations);
    pin_variables(aliases, *initial_equations);
    for (int round = 0; round < MOST_ROUNDS && find_aliases(aliases, equations); round++)
        rewrite_all(aliases, equations);
    rewrite_all(aliases, initial_equations);
    list_removed(aliases);
}

ExprId aliases_apply(Aliases *aliases, ExprId id)
{
    return rewrite(&aliases->rewriter, id);
}
