/* Converts between variables, accesses and slots, and names them for messages. */
#include "dae/access.h"

#include "ir/rewrite.h"

Slot slot_companion(Ir *ir, Slot slot, Companion role)
{
    VarId var = ir_slot_variable(ir, slot);
    VarId companion = ir_companion(ir, var, role);
    return ir_variable(ir, companion)->slot + (slot - ir_variable(ir, var)->slot);
}

Slot slot_origin(const Ir *ir, Slot slot)
{
    const Variable *companion = ir_variable_at(ir, slot);
    return ir_variable(ir, companion->origin)->slot + (slot - companion->slot);
}

const char *slot_names_for_message(Arena *arena, const Ir *ir, SlotList slots)
{
    enum {
        MOST_NAMES = 6
    };
    Text text = {.arena = arena};
    uint32_t shown = slots.count > MOST_NAMES + 1 ? MOST_NAMES : slots.count;
    for (uint32_t i = 0; i < shown; i++)
        text_addf(&text, "%s'%s'",
                  i == 0                 ? ""
                  : i + 1 == slots.count ? " and "
                                         : ", ",
                  ir_slot_name(arena, ir, slots.items[i]));
    if (shown < slots.count)
        text_addf(&text, " and %u more", slots.count - shown);
    return text_string(&text);
}

const char *owner_phrase(Arena *arena, const char *owner)
{
    return owner && *owner ? text_format(arena, " of '%s'", owner) : "";
}

bool variable_is_companion(const Variable *variable, Companion role)
{
    return variable->origin != VAR_NONE && variable->role == role;
}

VarId variable_underived(const Ir *ir, VarId var)
{
    while (variable_is_companion(ir_variable(ir, var), COMPANION_DER))
        var = ir_variable(ir, var)->origin;
    return var;
}

Slot slot_underived(const Ir *ir, Slot slot)
{
    while (variable_is_companion(ir_variable_at(ir, slot), COMPANION_DER))
        slot = slot_origin(ir, slot);
    return slot;
}

bool variable_is_continuous(const Variable *variable)
{
    return variable->variability == VARIABILITY_CONTINUOUS &&
           !variable_is_companion(variable, COMPANION_PRE);
}

bool variable_is_unfixed(Ir *ir, const Variable *variable)
{
    return variable->fixed && expr_contains(ir, variable->fixed, EXPR_FALSE);
}

Slot access_extent(const Ir *ir, ExprId access, uint32_t *count)
{
    Expr node = ir_expr(ir, access);
    if (node.kind == EXPR_VARIABLE) {
        *count = ir_variable(ir, node.index)->size;
        return ir_variable(ir, node.index)->slot;
    }
    const Variable *variable = ir_variable(ir, expr_accessed(ir, access));
    Slot first = access_extent(ir, node.operands[0], count);
    *count /= variable->sizes[variable->rank - node.rank - 1];
    return first + ((uint32_t)ir_expr(ir, node.operands[1]).number - 1) * *count;
}

Slot signed_access_slot(const Ir *ir, ExprId id)
{
    return ir_expr_slot(ir,
                        expr_is_builtin(ir, id, BUILTIN_NEGATE) ? ir_expr(ir, id).operands[0] : id);
}

/* Returns an expression for the position of the access within its variable, in row-major order
 * and from 0. */
static ExprId access_offset(Ir *ir, const Variable *variable, ExprId access)
{
    Expr node = ir_expr(ir, access);
    if (node.kind == EXPR_VARIABLE)
        return EXPR_ZERO;
    ExprId size = expr_integer(ir, variable->sizes[variable->rank - node.rank - 1]);
    ExprId before = expr_multiply(ir, access_offset(ir, variable, node.operands[0]), size);
    return expr_add(ir, before, expr_subtract(ir, node.operands[1], EXPR_ONE));
}

ExprId access_address(Ir *ir, ExprId access)
{
    const Variable *variable = ir_variable(ir, expr_accessed(ir, access));
    return expr_add(ir, expr_integer(ir, variable->slot), access_offset(ir, variable, access));
}

ExprId access_derivative(Ir *ir, ExprId access)
{
    VarId var = expr_accessed(ir, access);
    if (var == VAR_TIME)
        return expr_real(ir, 1);
    if (!variable_is_continuous(ir_variable(ir, var)))
        return EXPR_ZERO;
    return expr_redirect(ir, access, ir_companion(ir, var, COMPANION_DER));
}

VarId helper_variable(Ir *ir, const char *name, ScalarType type, Variability variability,
                      Domain shape, Span span)
{
    uint32_t *sizes = ARENA_ARRAY(ir->arena, uint32_t, shape.count);
    for (uint32_t i = 0; i < shape.count; i++)
        sizes[i] = shape.items[i].count;
    Variable variable = {.name = name,
                         .span = span,
                         .type = type,
                         .variability = variability,
                         .flags = VAR_HELPER,
                         .rank = shape.count,
                         .sizes = sizes};
    return ir_add_variable(ir, &variable);
}
