/* Two semiLinear equations in a row, as two connected vessels give them, are
 *
 *     y = semiLinear(x, a, s)        y = semiLinear(x, s, b).
 *
 * They determine s only while x is not zero. The specification (3.7.4) recommends
 *
 *     s = if x >= 0 then a else b    y = semiLinear(x, a, b),
 *
 * which says the same, and holds at zero too. Applied again and again, it covers longer rows. */
#include "dae/structure/structure.h"

/* The equation y = x * (if x >= 0 then slopes[0] else slopes[1]), to which semiLinear is lowered.
 */
typedef struct {
    Equation *equation; /* is NULL once the law has been joined with another */
    ExprId x, y, slopes[2];
} SemiLinearLaw;

typedef struct {
    Ir *ir;
    Arena *arena;
    VEC(SemiLinearLaw) laws;
    Map law_with_slope; /* by slope_key */
} LawJoiner;

static ExprId without_sign(Ir *ir, ExprId id, bool *is_negated)
{
    if (!expr_is_builtin(ir, id, BUILTIN_NEGATE))
        return id;
    *is_negated = !*is_negated;
    return ir_expr(ir, id).operands[0];
}

/* Alias elimination may have negated x and y. The law is brought to the form in which x is not. */
static bool read_law(Ir *ir, ExprId y, ExprId value, SemiLinearLaw *law)
{
    bool negates_y = false, is_reversed = false;
    ExprId product = without_sign(ir, value, &negates_y);
    if (!expr_is_builtin(ir, product, BUILTIN_MULTIPLY))
        return false;
    Expr choice = ir_expr(ir, ir_expr(ir, product).operands[1]);
    if (choice.kind != EXPR_IF || !expr_is_builtin(ir, choice.operands[0], BUILTIN_GREATER_EQUAL))
        return false;
    const ExprId *compared = ir_expr(ir, choice.operands[0]).operands;
    law->x = without_sign(ir, ir_expr(ir, product).operands[0], &negates_y);
    if (without_sign(ir, compared[0], &is_reversed) != law->x || !expr_is(ir, compared[1], 0))
        return false;
    law->slopes[is_reversed] = choice.operands[1];
    law->slopes[!is_reversed] = choice.operands[2];
    law->y = negates_y ? expr_negate(ir, y) : y;
    return true;
}

static uint64_t slope_key(const SemiLinearLaw *law, unsigned side, ExprId slope)
{
    return hash_mix(hash_mix(map_pair(law->x, law->y), slope), side);
}

/* Returns an earlier law that has this one's slope of that side on its other side, or NULL. */
static SemiLinearLaw *find_neighbour(LawJoiner *joiner, const SemiLinearLaw *law, unsigned side)
{
    uint32_t index = map_get(&joiner->law_with_slope, slope_key(law, !side, law->slopes[side]));
    SemiLinearLaw *other = index == NO_INDEX ? NULL : &joiner->laws.items[index];
    bool fits = other && other->equation && other->x == law->x && other->y == law->y &&
                other->slopes[!side] == law->slopes[side];
    return fits ? other : NULL;
}

static void join(LawJoiner *joiner, SemiLinearLaw *law, unsigned side)
{
    Ir *ir = joiner->ir;
    SemiLinearLaw *other = find_neighbour(joiner, law, side);
    if (!other)
        return;
    other->equation->left = law->slopes[side];
    law->slopes[side] = other->slopes[side];
    ExprId is_forward = expr_binary(ir, BUILTIN_GREATER_EQUAL, law->x, expr_real(ir, 0));
    other->equation->right = expr_if(ir, is_forward, law->slopes[0], law->slopes[1]);
    law->equation->left = law->y;
    law->equation->right = expr_multiply(ir, law->x, other->equation->right);
    other->equation = NULL;
}

void join_semi_linear_laws(const PassContext *context, EquationList equations)
{
    LawJoiner joiner = {.ir = context->ir, .arena = arena_new(context->scratch)};
    VEC_EACH (equation, equations) {
        SemiLinearLaw law = {.equation = equation};
        if (equation->kind != EQUATION_SOLVE || equation->domain.count > 0 ||
            !(read_law(joiner.ir, equation->left, equation->right, &law) ||
              read_law(joiner.ir, equation->right, equation->left, &law)))
            continue;
        for (unsigned side = 0; side < 2; side++)
            join(&joiner, &law, side);
        for (unsigned side = 0; side < 2; side++)
            map_put(joiner.arena, &joiner.law_with_slope, slope_key(&law, side, law.slopes[side]),
                    joiner.laws.count);
        VEC_PUSH(joiner.arena, joiner.laws, law);
    }
    arena_free(joiner.arena);
}
