/* Sets of slots that are equal up to their signs, and what their members say together. */
#include "dae/structure/alias_sets.h"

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

bool sets_hold(const Aliases *aliases, VarId var)
{
    return var < aliases->variable_count && aliases->is_touched[var];
}

void sets_take_in(Aliases *aliases, VarId var)
{
    const Variable *variable = ir_variable(aliases->rewriter.ir, var);
    for (uint32_t i = 0; !aliases->is_touched[var] && i < variable->size; i++)
        aliases->members[variable->slot + i] = lone_member(aliases, variable->slot + i);
    aliases->is_touched[var] = true;
}

static Member member_at(const Aliases *aliases, Slot slot)
{
    return sets_hold(aliases, ir_slot_variable(aliases->rewriter.ir, slot))
               ? aliases->members[slot]
               : lone_member(aliases, slot);
}

/* Halves the path on its way. */
Signed sets_root(const Aliases *aliases, Slot slot)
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

bool slot_is_pinned(const Aliases *aliases, Slot slot)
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
    if (slot_is_pinned(aliases, a) != slot_is_pinned(aliases, b))
        return slot_is_pinned(aliases, a);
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

bool sets_join(Aliases *aliases, Signed a, Signed b)
{
    if (a.slot == b.slot || (slot_is_pinned(aliases, a.slot) && slot_is_pinned(aliases, b.slot)))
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

bool aliases_removed(const Aliases *aliases, Slot slot)
{
    if (!sets_hold(aliases, ir_slot_variable(aliases->rewriter.ir, slot)))
        return false;
    return aliases->members[slot].parent != slot || aliases->members[slot].value;
}

Slot aliases_representative(const Aliases *aliases, Slot slot)
{
    if (!aliases_removed(aliases, slot))
        return slot;
    Slot root = sets_root(aliases, slot).slot;
    return aliases->members[root].value ? NO_INDEX : root;
}

StateClaim aliases_claim(const Aliases *aliases, Slot slot)
{
    return member_at(aliases, slot).claim;
}

Slot aliases_start_giver(const Aliases *aliases, Slot slot)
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
    return from != slot && sets_root(aliases, from).is_negated ? expr_negate(ir, start) : start;
}

uint32_t aliases_start_depth(const Aliases *aliases, Slot slot)
{
    Slot from = member_at(aliases, slot).start_from;
    return from == NO_INDEX ? UINT32_MAX : ir_variable_at(aliases->rewriter.ir, from)->start_depth;
}

ExprId aliases_lent_start(const Aliases *aliases, Slot slot)
{
    bool is_lent = sets_hold(aliases, ir_slot_variable(aliases->rewriter.ir, slot)) &&
                   aliases->members[slot].start_from != slot;
    return is_lent ? aliases_start(aliases, slot) : EXPR_NONE;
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
