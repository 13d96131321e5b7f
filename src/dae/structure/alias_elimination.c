/* Alias elimination, also known as the removal of trivial equations.
 *
 * Most equations of a connected model have the form a = b, a = -b or a = constant. Each of them
 * can be removed together with one unknown. The variables that they tie together form an alias
 * set, and one representative takes the place of all members:
 *
 *   1. Each such equation unites two sets, or gives one set a constant value, and is removed.
 *      The sets are a union-find structure in which every link carries a sign.
 *   2. The representatives are substituted into the remaining equations. der(a) becomes the
 *      derivative of the representative of a.
 *   3. Substitution can turn more equations into aliases, so both steps are repeated.
 *
 * The invariant is that every member equals its parent, or minus its parent if `is_negated` is
 * set. The representative is the member with the highest priority as a state. It inherits the
 * best start value and nominal value of its set.
 *
 * Only scalar equations between continuous Reals are removed, and a constant is a literal or a
 * parameter. An equation whose two variables are in one set already is kept, so that the
 * matching finds it and reports it or solves it. The eliminated variables get their values back
 * from write_alias_assignments. */
#include "dae/structure/alias_elimination.h"

#include "base/verify.h"

enum {
    /* Each round takes linear time, so their number is bounded. An alias that a further round
     * would have found is simply solved like any other equation. */
    MAX_ROUNDS = 24,

    /* An array that is used as a whole must be written out element by element before aliases can
     * be substituted into it. A larger array than this is pinned instead. */
    MAX_EXPANDED_SIZE = 64
};

typedef struct {
    Slot parent;
    bool is_negated; /* it equals minus its parent */
    bool is_fixed;
    uint8_t priority;              /* StatePriority */
    ExprId value;                  /* set in the root of a set that is constant */
    Slot start_from, nominal_from; /* the members that the set has these from, or NO_INDEX */
    uint32_t equation_index;       /* of the equation that eliminated it, in `removed_equations` */
} AliasMember;

struct Aliases {
    Rewriter rewriter;
    Arena *arena;
    const Dae *dae;
    const bool *is_present;
    const bool *is_under_der;
    AliasMember *members; /* by slot; valid only for a variable that `has_members` */
    bool *has_members;    /* by VarId */
    bool *is_pinned;      /* by VarId: it cannot be eliminated; see pin_variables */
    uint32_t variable_count;
    SlotList eliminated;
    EquationList removed_equations;
};

/* A slot, or minus a slot. */
typedef struct {
    Slot slot;
    bool is_negated;
} SignedSlot;

/* The alias sets */

static bool attribute_number(Ir *ir, ExprId attribute, Slot slot, double *number)
{
    return attribute && expr_is_literal(ir, ir_attribute_at(ir, attribute, slot), number);
}

/* A variable that a reinit names must be a state. With statecharts, a variable under der() has
 * at least the default priority, and any other has less. */
static StatePriority own_priority(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    VarId var = ir_slot_variable(ir, slot);
    const Variable *variable = ir_variable(ir, var);
    if (variable_is_companion(variable, COMPANION_DER))
        return PRIORITY_DERIVATIVE;
    if (map_get(&aliases->dae->reinitialized, var) != NO_INDEX)
        return PRIORITY_ALWAYS;
    double select = STATE_DEFAULT;
    attribute_number(ir, variable->state_select, slot, &select);
    static const StatePriority priorities[] = {[STATE_NEVER] = PRIORITY_NEVER,
                                               [STATE_AVOID] = PRIORITY_AVOID,
                                               [STATE_DEFAULT] = PRIORITY_DEFAULT,
                                               [STATE_PREFER] = PRIORITY_PREFER,
                                               [STATE_ALWAYS] = PRIORITY_ALWAYS};
    StatePriority priority = priorities[(int)select];
    if (aliases->is_under_der && aliases->is_under_der[slot])
        return priority > PRIORITY_DEFAULT ? priority : PRIORITY_DEFAULT;
    if (aliases->is_under_der)
        return priority < PRIORITY_ALGEBRAIC ? priority : PRIORITY_ALGEBRAIC;
    return priority == PRIORITY_DEFAULT && !(variable->flags & VAR_UNDER_DER) ? PRIORITY_ALGEBRAIC
                                                                              : priority;
}

static AliasMember singleton_member(const Aliases *aliases, Slot slot)
{
    Ir *ir = aliases->rewriter.ir;
    const Variable *variable = ir_variable_at(ir, slot);
    double fixed = 0;
    attribute_number(ir, variable->fixed, slot, &fixed);
    return (AliasMember){.parent = slot,
                         .is_fixed = fixed != 0,
                         .priority = (uint8_t)own_priority(aliases, slot),
                         .start_from = variable->start ? slot : NO_INDEX,
                         .nominal_from = variable->nominal ? slot : NO_INDEX};
}

static bool has_members(const Aliases *aliases, VarId var)
{
    return var < aliases->variable_count && aliases->has_members[var];
}

/* Gives each element of the variable a set of its own, unless that has been done. Most large
 * arrays never need this. */
static void add_members(Aliases *aliases, VarId var)
{
    const Variable *variable = ir_variable(aliases->rewriter.ir, var);
    for (uint32_t i = 0; !aliases->has_members[var] && i < variable->size; i++)
        aliases->members[variable->slot + i] = singleton_member(aliases, variable->slot + i);
    aliases->has_members[var] = true;
}

static AliasMember member_at(const Aliases *aliases, Slot slot)
{
    return has_members(aliases, ir_slot_variable(aliases->rewriter.ir, slot))
               ? aliases->members[slot]
               : singleton_member(aliases, slot);
}

/* Returns the root of the slot's set, with the sign that makes it equal to the slot. It halves
 * the path on its way. */
static SignedSlot find_root(const Aliases *aliases, Slot slot)
{
    AliasMember *members = aliases->members;
    bool is_negated = false;
    while (members[slot].parent != slot) {
        const AliasMember *parent = &members[members[slot].parent];
        members[slot].is_negated ^= parent->is_negated;
        members[slot].parent = parent->parent;
        is_negated ^= members[slot].is_negated;
        slot = members[slot].parent;
    }
    return (SignedSlot){slot, is_negated};
}

static bool slot_is_pinned(const Aliases *aliases, Slot slot)
{
    return aliases->is_pinned[ir_slot_variable(aliases->rewriter.ir, slot)];
}

/* Whether `a` is declared further out than `b` or, at the same depth, before it. The outermost
 * declaration has priority (specification, 8.6.2). */
static bool is_outer(const Ir *ir, Slot a, Slot b)
{
    if (a == NO_INDEX || b == NO_INDEX)
        return b == NO_INDEX;
    uint32_t depth_a = ir_variable_at(ir, a)->depth;
    uint32_t depth_b = ir_variable_at(ir, b)->depth;
    return depth_a != depth_b ? depth_a < depth_b : a < b;
}

static bool is_better_representative(const Aliases *aliases, Slot a, Slot b)
{
    if (slot_is_pinned(aliases, a) != slot_is_pinned(aliases, b))
        return slot_is_pinned(aliases, a);
    int difference = aliases->members[a].priority - aliases->members[b].priority;
    return difference != 0 ? difference > 0 : is_outer(aliases->rewriter.ir, a, b);
}

/* A start value that is given further out wins, and at the same depth that of the likelier
 * state. */
static bool has_better_start(const Aliases *aliases, Slot a, Slot b)
{
    const Ir *ir = aliases->rewriter.ir;
    if (a == NO_INDEX || b == NO_INDEX)
        return b == NO_INDEX;
    uint32_t depth_a = ir_variable_at(ir, a)->start_depth;
    uint32_t depth_b = ir_variable_at(ir, b)->start_depth;
    if (depth_a != depth_b)
        return depth_a < depth_b;
    StatePriority priority_a = own_priority(aliases, a), priority_b = own_priority(aliases, b);
    return priority_a != priority_b ? priority_a > priority_b : is_outer(ir, a, b);
}

/* The start value of a member with fixed = true wins over any other. */
static void merge_attributes(const Aliases *aliases, AliasMember *root, const AliasMember *other)
{
    const Ir *ir = aliases->rewriter.ir;
    if (other->priority > root->priority)
        root->priority = other->priority;
    if (other->is_fixed != root->is_fixed
            ? other->is_fixed
            : !has_better_start(aliases, root->start_from, other->start_from))
        root->start_from = other->start_from;
    if (!is_outer(ir, root->nominal_from, other->nominal_from))
        root->nominal_from = other->nominal_from;
    root->is_fixed |= other->is_fixed;
}

/* Records that a + b = 0, where both are roots. Returns false if they are the same, or if
 * neither may be eliminated. */
static bool unite_sets(Aliases *aliases, SignedSlot a, SignedSlot b)
{
    if (a.slot == b.slot || (slot_is_pinned(aliases, a.slot) && slot_is_pinned(aliases, b.slot)))
        return false;
    bool keeps_a = is_better_representative(aliases, a.slot, b.slot);
    assert(aliases->members[a.slot].parent == a.slot && aliases->members[b.slot].parent == b.slot);
    Slot root = keeps_a ? a.slot : b.slot;
    AliasMember *other = &aliases->members[keeps_a ? b.slot : a.slot];
    merge_attributes(aliases, &aliases->members[root], other);
    other->parent = root;
    other->equation_index = aliases->removed_equations.count;
    other->is_negated = a.is_negated == b.is_negated;
    return true;
}

/* Substitution */

/* Returns the representative of a slot, with its sign, or its constant value. */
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
    SignedSlot root = find_root(aliases, slot);
    ExprId value = aliases->members[root.slot].value;
    value = value ? value : ir_slot_expr(ir, root.slot);
    return root.is_negated ? expr_negate(ir, value) : value;
}

static ExprId replace_access(Rewriter *rewriter, ExprId id)
{
    const Aliases *aliases = (const Aliases *)rewriter;
    Ir *ir = rewriter->ir;
    VarId var = expr_accessed(ir, id);
    if (!var || !has_members(aliases, variable_underived(ir, var)) ||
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
} PinSearch;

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
    if (is_computed || (ir_expr(ir, id).rank > 0 && ir_variable(ir, var)->size > MAX_EXPANDED_SIZE))
        ((PinSearch *)visitor)->is_pinned[variable_underived(ir, var)] = true;
    return false;
}

/* Pins the variables that must stay, because not all of their uses can be rewritten. These are
 * the arrays with a subscript that is not a literal, the large arrays that are used as a whole,
 * and all that an algorithm or a when-equation assigns. */
static void pin_variables(Aliases *aliases, EquationList equations)
{
    const Ir *ir = aliases->rewriter.ir;
    Arena *scratch = arena_new(aliases->arena);
    PinSearch pinning = {{ir, scratch, HAS_VARIABLE, pin_computed_access, {0}}, aliases->is_pinned};
    VEC_EACH (equation, equations) {
        equation_visit(&pinning.visitor, equation);
        if (equation->kind == EQUATION_DEFINE)
            aliases->is_pinned[variable_underived(ir, expr_accessed(ir, equation->left))] = true;
        VEC_EACH (output, equation->outputs)
            aliases->is_pinned[variable_underived(ir, expr_accessed(ir, *output))] = true;
    }
    arena_free(scratch);
}

/* Finding alias equations */

/* An equation in the form: the sum of up to two signed unknowns and one constant is zero. */
typedef struct {
    SignedSlot unknowns[2];
    uint32_t count;
    ExprId constant;
} AliasTerms;

/* Adds the terms of `id`. Returns false if they do not fit that form. */
static bool gather_terms(Aliases *aliases, ExprId id, bool is_negated, AliasTerms *terms)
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
    add_members(aliases, var);
    SignedSlot root = find_root(aliases, slot);
    terms->unknowns[terms->count++] = (SignedSlot){root.slot, root.is_negated != is_negated};
    return !aliases->members[root.slot].value;
}

/* If this is an alias equation, records it in the sets and returns true. */
static bool try_alias_equation(Aliases *aliases, const Equation *equation)
{
    Ir *ir = aliases->rewriter.ir;
    AliasTerms terms = {0};
    if (equation->kind != EQUATION_SOLVE || equation->type != TYPE_REAL ||
        equation->domain.count > 0 || !gather_terms(aliases, equation->left, false, &terms) ||
        !gather_terms(aliases, equation->right, true, &terms))
        return false;
    if (terms.count == 2)
        return !terms.constant && unite_sets(aliases, terms.unknowns[0], terms.unknowns[1]);
    SignedSlot unknown = terms.unknowns[0];
    if (terms.count == 0 || slot_is_pinned(aliases, unknown.slot))
        return false;
    ExprId constant = terms.constant ? terms.constant : expr_real(ir, 0);
    aliases->members[unknown.slot].equation_index = aliases->removed_equations.count;
    aliases->members[unknown.slot].value =
        unknown.is_negated ? constant : expr_negate(ir, constant);
    return true;
}

/* Removes the alias equations from the list, and returns whether there were any. */
static bool find_aliases(Aliases *aliases, EquationList *equations)
{
    uint32_t before = equations->count;
    equations->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        if (try_alias_equation(aliases, &equations->items[i]))
            VEC_PUSH(aliases->arena, aliases->removed_equations, equations->items[i]);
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

static void list_eliminated(Aliases *aliases)
{
    for (VarId var = VAR_TIME; var < aliases->variable_count; var++) {
        const Variable *variable = ir_variable(aliases->rewriter.ir, var);
        for (uint32_t i = 0; aliases->has_members[var] && i < variable->size; i++)
            if (aliases_is_eliminated(aliases, variable->slot + i))
                VEC_PUSH(aliases->arena, aliases->eliminated, variable->slot + i);
    }
}

Aliases *aliases_new(const PassContext *context, const bool *is_present, const bool *is_under_der)
{
    Arena *arena = context->scratch;
    Ir *ir = context->ir;
    Aliases *aliases = ARENA_NEW(arena, Aliases);
    *aliases = (Aliases){
        .rewriter = {ir, arena_new(arena), HAS_VARIABLE, replace_access, {0}},
        .arena = arena,
        .dae = context->dae,
        .is_present = is_present,
        .is_under_der = is_under_der,
        .members = ARENA_ARRAY(arena, AliasMember, ir->slot_count),
        .has_members = ARENA_ARRAY(arena, bool, ir->variables.count),
        .is_pinned = ARENA_ARRAY(arena, bool, ir->variables.count),
        .variable_count = ir->variables.count,
    };
    return aliases;
}

void aliases_eliminate(Aliases *aliases, EquationList *equations, EquationList *initial_equations)
{
    pin_variables(aliases, *equations);
    pin_variables(aliases, *initial_equations);
    for (int round = 0; round < MAX_ROUNDS && find_aliases(aliases, equations); round++)
        rewrite_all(aliases, equations);
    rewrite_all(aliases, initial_equations);
    list_eliminated(aliases);
}

ExprId aliases_substitute(Aliases *aliases, ExprId id)
{
    return rewrite(&aliases->rewriter, id);
}

/* Queries */

bool aliases_is_eliminated(const Aliases *aliases, Slot slot)
{
    if (!has_members(aliases, ir_slot_variable(aliases->rewriter.ir, slot)))
        return false;
    return aliases->members[slot].parent != slot || aliases->members[slot].value;
}

Slot aliases_representative(const Aliases *aliases, Slot slot)
{
    if (!aliases_is_eliminated(aliases, slot))
        return slot;
    Slot root = find_root(aliases, slot).slot;
    return aliases->members[root].value ? NO_INDEX : root;
}

StatePriority aliases_state_priority(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).priority;
}

Slot aliases_start_source(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).start_from;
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

ExprId aliases_inherited_start(const Aliases *aliases, Slot slot)
{
    bool is_lent = has_members(aliases, ir_slot_variable(aliases->rewriter.ir, slot)) &&
                   aliases->members[slot].start_from != slot;
    return is_lent ? aliases_start(aliases, slot) : EXPR_NONE;
}

Slot aliases_nominal_slot(const Aliases *aliases, Slot slot)
{
    Slot member = member_at(aliases, slot).nominal_from;
    return member == NO_INDEX ? NO_INDEX
                              : slot_companion(aliases->rewriter.ir, member, COMPANION_NOMINAL);
}

bool aliases_is_fixed(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).is_fixed;
}

const Equation *aliases_equation(const Aliases *aliases, Slot slot)
{
    return &aliases->removed_equations.items[aliases->members[slot].equation_index];
}

SlotList aliases_eliminated_slots(const Aliases *aliases)
{
    return aliases->eliminated;
}
