/* Two branches as one list of equations, each with an if-expression on its sides. */
#include "flatten/equation/equation.h"

typedef struct {
    Flattener *fl;
    EquationList otherwise;
    bool *is_taken;
} Pairing;

static Equation with_left(Equation equation, ExprId left)
{
    if (equation.left != left && equation.right == left) {
        equation.right = equation.left;
        equation.left = left;
    }
    return equation;
}

/* For each equation of `then`, the one of `otherwise` that has the same left side, or NO_INDEX. */
static uint32_t *pair_by_left(Pairing *pairing, EquationList then)
{
    Flattener *fl = pairing->fl;
    Map by_left = {0};
    for (uint32_t i = pairing->otherwise.count; i-- > 0;)
        if (ir_expr(fl->ir, pairing->otherwise.items[i].left).kind != EXPR_LITERAL)
            map_put(fl->scratch, &by_left, pairing->otherwise.items[i].left, i);

    uint32_t *partners = ARENA_ARRAY(fl->scratch, uint32_t, then.count);
    for (uint32_t i = 0; i < then.count; i++) {
        uint32_t index = map_get(&by_left, then.items[i].left);
        partners[i] = index == NO_INDEX || pairing->is_taken[index] ? NO_INDEX : index;
        if (partners[i] != NO_INDEX)
            pairing->is_taken[index] = true;
    }
    return partners;
}

/* The others go in order, each with the next of its type. */
static bool pair_the_rest(Pairing *pairing, EquationList then, uint32_t *partners)
{
    uint32_t next[TYPE_OBJECT + 1] = {0};
    for (uint32_t i = 0; i < then.count; i++) {
        if (partners[i] != NO_INDEX)
            continue;
        ScalarType type = then.items[i].type == TYPE_INTEGER ? TYPE_REAL : then.items[i].type;
        for (uint32_t *at = &next[type]; partners[i] == NO_INDEX; ++*at) {
            if (*at == pairing->otherwise.count)
                return false;
            ScalarType other = pairing->otherwise.items[*at].type;
            if (pairing->is_taken[*at] || (other == TYPE_INTEGER ? TYPE_REAL : other) != type)
                continue;
            pairing->is_taken[*at] = true;
            partners[i] = *at;
        }
    }
    return true;
}

static Equation join(Ir *ir, ExprId condition, Equation then, Equation otherwise)
{
    otherwise = with_left(otherwise, then.left);
    if (otherwise.left != then.left) {
        then = with_left(then, otherwise.left);
        if (otherwise.left != then.left && otherwise.right == then.right) {
            then = with_left(then, then.right);
            otherwise = with_left(otherwise, then.left);
        }
    }
    then.left = expr_if(ir, condition, then.left, otherwise.left);
    then.right = expr_if(ir, condition, then.right, otherwise.right);
    if (otherwise.type == TYPE_REAL)
        then.type = TYPE_REAL;
    return then;
}

static bool check_same_targets(const Pairing *pairing, EquationList then, const uint32_t *partners)
{
    const Equation *alone = NULL;
    for (uint32_t i = pairing->otherwise.count; i-- > 0;)
        alone = pairing->is_taken[i] ? alone : &pairing->otherwise.items[i];
    for (uint32_t i = then.count; i-- > 0;)
        alone = partners[i] != NO_INDEX ? alone : &then.items[i];
    if (!alone)
        return true;
    Flattener *fl = pairing->fl;
    const char *name = ir_slot_name(fl->scratch, fl->ir, ir_expr_slot(fl->ir, alone->left));
    diag_error(fl->diags, alone->span,
               "in a when-equation every branch must give '%s' a value, if any does", name);
    diag_hint(fl->diags, "to keep its value in a branch, write '%s = pre(%s);'", name, name);
    return false;
}

static bool check_same_count(Flattener *fl, uint32_t then, uint32_t otherwise, Span span)
{
    if (then == otherwise)
        return true;
    diag_error(fl->diags, span,
               "this branch has %u equation%s and the next has %u, but they need the same number, "
               "since the condition can change during the run",
               then, plural(then), otherwise);
    diag_hint(fl->diags, otherwise ? "say in every branch what each of its variables is"
                                   : "add an else branch, or use 'when' to act at an instant");
    return false;
}

bool merge_branches(Flattener *fl, Block *merged, ExprId condition, EquationList then,
                    EquationList otherwise, bool same_targets, Span span)
{

    Pairing pairing = {fl, otherwise, ARENA_ARRAY(fl->scratch, bool, otherwise.count)};
    uint32_t *partners = pair_by_left(&pairing, then);
    if (same_targets ? !check_same_targets(&pairing, then, partners)
                     : !check_same_count(fl, then.count, otherwise.count, span))
        return false;
    if (!pair_the_rest(&pairing, then, partners)) {
        diag_error(fl->diags, span, "the branches do not have equations of the same types");
        return false;
    }
    for (uint32_t i = 0; i < otherwise.count; i++) {
        Equation partner = otherwise.items[partners[i]];
        if (then.items[i].presence || partner.presence) {
            diag_unsupported(fl->diags, span,
                             "conditions on connections within a condition that can change");
            return false;
        }
        VEC_PUSH(fl->scratch, merged->equations, join(fl->ir, condition, then.items[i], partner));
    }
    return true;
}
