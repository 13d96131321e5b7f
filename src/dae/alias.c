#include "dae/alias.h"

/* Substitution turns further equations into aliases (a zero torque, then a zero force), so there
 * are several rounds. Each is linear, and what a last one would have found is merely solved. */
enum {
    MOST_ROUNDS = 24,
    LARGEST_EXPANDED = 64 /* an array that is passed whole is spelt out up to this size */
};

typedef struct {
    Slot parent;
    bool is_negated; /* against its parent */
    bool is_fixed;
    uint8_t claim; /* StateClaim */
    ExprId value;  /* of a root whose set is constant */
    Slot start_from, nominal_from;
    uint32_t reason; /* its place among the used equations */
} Member;

struct Aliases {
    Rewriter rewriter;
    Arena *arena;
    const Dae *dae;
    const bool *is_present;
    const bool *is_kept;
    Member *members;  /* by slot; zeroed until its variable is touched */
    bool *is_touched; /* by VarId */
    bool *is_pinned;  /* by VarId: not all of its uses can be rewritten, so it must stay */
    uint32_t variable_count;
    SlotList removed;
    EquationList used;
};

/* ±slot */
typedef struct {
    Slot slot;
    bool is_negated;
} Signed;

static bool attribute_number(Ir *ir, ExprId attribute, Slot slot, double *number)
{
    return attribute && expr_is_literal(ir, ir_attribute_at(ir, attribute, slot), number);
}

static StateClaim own_claim(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    VarId var = ir_slot_variable(ir, slot);
    const Variable *variable = ir_variable(ir, var);
    if (variable_is_companion(variable, COMPANION_DER))
        return CLAIM_DERIVATIVE;
    if (map_get(&aliases->dae->reinitialized, var) != NO_INDEX)
        return CLAIM_ALWAYS;
    double select = STATE_DEFAULT;
    attribute_number(ir, variable->state_select, slot, &select);
    static const StateClaim claims[] = {[STATE_NEVER] = CLAIM_NEVER,
                                        [STATE_AVOID] = CLAIM_AVOID,
                                        [STATE_DEFAULT] = CLAIM_DEFAULT,
                                        [STATE_PREFER] = CLAIM_PREFER,
                                        [STATE_ALWAYS] = CLAIM_ALWAYS};
    StateClaim claim = claims[(int)select];
    if (aliases->is_kept && aliases->is_kept[slot])
        return claim > CLAIM_DEFAULT ? claim : CLAIM_DEFAULT;
    if (aliases->is_kept)
        return claim < CLAIM_ALGEBRAIC ? claim : CLAIM_ALGEBRAIC;
    return claim == CLAIM_DEFAULT && !(variable->flags & VAR_UNDER_DER) ? CLAIM_ALGEBRAIC : claim;
}

static Member lone_member(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    const Variable *variable = ir_variable_at(ir, slot);
    double fixed = 0;
    attribute_number(ir, variable->fixed, slot, &fixed);
    return (Member){.parent = slot,
                    .is_fixed = fixed != 0,
                    .claim = (uint8_t)own_claim(aliases, slot),
                    .start_from = variable->start ? slot : NO_INDEX,
                    .nominal_from = variable->nominal ? slot : NO_INDEX};
}

static bool is_touched(const Aliases *aliases, VarId var)
{
    return var < aliases->variable_count && aliases->is_touched[var];
}

static void touch(Aliases *aliases, VarId var)
{
    const Variable *variable = ir_variable(aliases->rewriter.ir, var);
    for (uint32_t i = 0; !aliases->is_touched[var] && i < variable->size; i++)
        aliases->members[variable->slot + i] = lone_member(aliases, variable->slot + i);
    aliases->is_touched[var] = true;
}

static Member member_at(const Aliases *aliases, Slot slot)
{
    return is_touched(aliases, ir_slot_variable(aliases->rewriter.ir, slot))
               ? aliases->members[slot]
               : lone_member(aliases, slot);
}

/* Halves the path on its way. */
static Signed find_root(const Aliases *aliases, Slot slot)
{
    Member *members = aliases->members;
    bool is_negated = false;
    while (members[slot].parent != slot) {
        const Member *parent = &members[members[slot].parent];
        members[slot].is_negated ^= parent->is_negated;
        members[slot].parent = parent->parent;
        is_negated ^= members[slot].is_negated;
        slot = members[slot].parent;
    }
    return (Signed){slot, is_negated};
}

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
    Signed root = find_root(aliases, slot);
    ExprId value = aliases->members[root.slot].value;
    value = value ? value : ir_slot_expr(ir, root.slot);
    return root.is_negated ? expr_negate(ir, value) : value;
}

static ExprId replace_access(Rewriter *rewriter, ExprId id)
{
    const Aliases *aliases = (const Aliases *)rewriter;
    Ir *ir = rewriter->ir;
    VarId var = expr_accessed(ir, id);
    if (!var || !is_touched(aliases, variable_underived(ir, var)) ||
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
    touch(aliases, var);
    Signed root = find_root(aliases, slot);
    terms->unknowns[terms->count++] = (Signed){root.slot, root.is_negated != is_negated};
    return !aliases->members[root.slot].value;
}

static bool is_pinned(const Aliases *aliases, Slot slot)
{
    return aliases->is_pinned[ir_slot_variable(aliases->rewriter.ir, slot)];
}

/* The outermost component's word counts (specification, 8.6.2), and else the first declared. */
static bool is_outer(const Ir *ir, Slot a, Slot b)
{
    if (a == NO_INDEX || b == NO_INDEX)
        return b == NO_INDEX;
    uint32_t depth_a = ir_variable_at(ir, a)->depth;
    uint32_t depth_b = ir_variable_at(ir, b)->depth;
    return depth_a != depth_b ? depth_a < depth_b : a < b;
}

static bool represents_better(const Aliases *aliases, Slot a, Slot b)
{
    if (is_pinned(aliases, a) != is_pinned(aliases, b))
        return is_pinned(aliases, a);
    int lead = aliases->members[a].claim - aliases->members[b].claim;
    return lead != 0 ? lead > 0 : is_outer(aliases->rewriter.ir, a, b);
}

/* For a start value it is the place of the modifier that counts, and then being a state. */
static bool starts_better(const Aliases *aliases, Slot a, Slot b)
{
    const Ir *ir = aliases->rewriter.ir;
    if (a == NO_INDEX || b == NO_INDEX)
        return b == NO_INDEX;
    uint32_t depth_a = ir_variable_at(ir, a)->start_depth;
    uint32_t depth_b = ir_variable_at(ir, b)->start_depth;
    if (depth_a != depth_b)
        return depth_a < depth_b;
    StateClaim claim_a = own_claim(aliases, a), claim_b = own_claim(aliases, b);
    return claim_a != claim_b ? claim_a > claim_b : is_outer(ir, a, b);
}

static void absorb(const Aliases *aliases, Member *root, const Member *other)
{
    const Ir *ir = aliases->rewriter.ir;
    if (other->claim > root->claim)
        root->claim = other->claim;
    if (other->is_fixed != root->is_fixed
            ? other->is_fixed
            : !starts_better(aliases, root->start_from, other->start_from))
        root->start_from = other->start_from;
    if (!is_outer(ir, root->nominal_from, other->nominal_from))
        root->nominal_from = other->nominal_from;
    root->is_fixed |= other->is_fixed;
}

static bool join(Aliases *aliases, Signed a, Signed b)
{
    if (a.slot == b.slot || (is_pinned(aliases, a.slot) && is_pinned(aliases, b.slot)))
        return false;
    bool keeps_a = represents_better(aliases, a.slot, b.slot);
    Slot root = keeps_a ? a.slot : b.slot;
    Member *other = &aliases->members[keeps_a ? b.slot : a.slot];
    absorb(aliases, &aliases->members[root], other);
    other->parent = root;
    other->reason = aliases->used.count;
    other->is_negated = a.is_negated == b.is_negated;
    return true;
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
        return !terms.constant && join(aliases, terms.unknowns[0], terms.unknowns[1]);
    Signed unknown = terms.unknowns[0];
    if (terms.count == 0 || is_pinned(aliases, unknown.slot))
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

bool aliases_removed(const Aliases *aliases, Slot slot)
{
    if (!is_touched(aliases, ir_slot_variable(aliases->rewriter.ir, slot)))
        return false;
    return aliases->members[slot].parent != slot || aliases->members[slot].value;
}

ExprId aliases_apply(Aliases *aliases, ExprId id)
{
    return rewrite(&aliases->rewriter, id);
}

StateClaim aliases_claim(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).claim;
}

ExprId aliases_start(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    Slot from = member_at(aliases, slot).start_from;
    if (from == NO_INDEX)
        return EXPR_NONE;
    ExprId start = ir_attribute_at(ir, ir_variable_at(ir, from)->start, from);
    return from != slot && find_root(aliases, from).is_negated ? expr_negate(ir, start) : start;
}

uint32_t aliases_start_depth(const Aliases *aliases, Slot slot)
{
    Slot from = member_at(aliases, slot).start_from;
    return from == NO_INDEX ? UINT32_MAX : ir_variable_at(aliases->rewriter.ir, from)->start_depth;
}

bool aliases_lend_start(const Aliases *aliases, Slot slot)
{
    if (!is_touched(aliases, ir_slot_variable(aliases->rewriter.ir, slot)))
        return false;
    return aliases->members[slot].start_from != slot &&
           aliases->members[slot].start_from != NO_INDEX;
}

Slot aliases_nominal(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).nominal_from;
}

bool aliases_fixed(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).is_fixed;
}

const Equation *aliases_reason(const Aliases *aliases, Slot slot)
{
    return &aliases->used.items[aliases->members[slot].reason];
}

SlotList aliases_list(const Aliases *aliases)
{
    return aliases->removed;
}
