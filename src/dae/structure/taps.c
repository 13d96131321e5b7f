/* Offsets that are added to variables (ir/supplied.h). The equation that computes a tapped variable
 * stays as it is, and all others read the sum. This comes before aliases are removed, since these
 * hide which way a signal flows. */
#include "dae/planner.h"

typedef struct {
    Rewriter rewriter;
    Slot slot;
    ExprId signal; /* in the equation at hand */
} Adder;

static ExprId add_to_access(const Adder *adder, ExprId access)
{
    Ir *ir = adder->rewriter.ir;
    if (ir_expr(ir, access).rank > 0) {
        ExprId iterator = ir_new_local(ir, "i", TYPE_INTEGER, 0);
        return expr_tabulate(ir, iterator, expr_size(ir, access, 0),
                             add_to_access(adder, expr_element(ir, access, iterator)));
    }
    ExprId is_tapped =
        expr_binary(ir, BUILTIN_EQUAL, access_address(ir, access), expr_integer(ir, adder->slot));
    return expr_add(ir, access, expr_if(ir, is_tapped, adder->signal, EXPR_ZERO));
}

static ExprId add_signal(Rewriter *rewriter, ExprId id)
{
    const Adder *adder = (Adder *)rewriter;
    if (expr_is_special(rewriter->ir, id, SPECIAL_REINIT))
        return id;
    return expr_accessed(rewriter->ir, id) == ir_slot_variable(rewriter->ir, adder->slot)
               ? add_to_access(adder, id)
               : EXPR_NONE;
}

static bool assigns_to(const Ir *ir, const Equation *equation, Slot slot)
{
    VarId var = ir_slot_variable(ir, slot);
    VEC_EACH (output, equation->outputs)
        if (expr_accessed(ir, *output) == var)
            return true;
    return equation->kind == EQUATION_DEFINE && expr_accessed(ir, equation->left) == var;
}

/* True at the row's point of its domain. */
static ExprId is_at_row(const System *system, uint32_t row)
{
    Ir *ir = system->ir;
    ExprId is_there = EXPR_TRUE;
    VEC_EACH (range, row_equation(system, row)->domain) {
        ExprId value = row_instance(system, row, range->iterator);
        is_there = expr_binary(ir, BUILTIN_AND, is_there,
                               expr_binary(ir, BUILTIN_EQUAL, range->iterator, value));
    }
    return is_there;
}

static void apply_tap(Planner *planner, const SuppliedValue *tap, const System *system,
                      uint32_t source)
{
    Ir *ir = planner->ir;
    ExprId signal = ir_slot_expr(ir, tap->value);
    for (uint32_t i = 0; i < planner->equations.count; i++) {
        Equation *equation = &planner->equations.items[i];
        if (assigns_to(ir, equation, tap->target))
            continue;
        Adder adder = {
            {ir, arena_new(planner->scratch), HAS_VARIABLE, add_signal, {0}}, tap->target, signal};
        if (i == system->rows.items[source].body)
            adder.signal = expr_if(ir, is_at_row(system, source), EXPR_ZERO, signal);
        *equation = equation_rewrite(&adder.rewriter, equation);
        arena_free(adder.rewriter.scratch);
    }
}

/* In an algebraic loop any equation could compute any unknown. The modeller means `y = ...` to
 * compute y, so those pairs are closed while the other rows choose. A connect has no direction. */
static void match_as_written(const Planner *trial)
{
    Matching *matching = trial->matching;
    const System *system = trial->system;
    uint32_t first_connect = trial->equations.count - trial->connections.equations.count;
    SlotList closed = {0};
    for (uint32_t row = 0; row < system->rows.count; row++) {
        if (row_is_causal(system, row) || system->rows.items[row].body >= first_connect)
            continue;
        ExprId left = row_instance(system, row, row_equation(system, row)->left);
        Slot slot = ir_expr_slot(system->ir, left);
        if (slot < matching->column.count && matching->column.items[slot] == slot &&
            matching->row_of.items[slot] == NO_INDEX && row_may_solve(system, row, slot)) {
            matching_pair(matching, row, slot);
            matching->column.items[slot] = NO_INDEX;
            VEC_PUSH(trial->scratch, closed, slot);
        }
    }
    matching_complete(matching);
    VEC_EACH (slot, closed)
        matching_open(matching, *slot);
    matching_forget(matching);
}

/* Sorts out the equations as they were written. */
static bool find_causality(Planner *trial)
{
    trial->aliases = aliases_new(trial->scratch, trial->dae, trial->ir, trial->is_present, NULL);
    trial->derivatives = (SlotList){0};
    if (!planner_build_system(trial) ||
        !(trial->matching = planner_new_matching(trial, UNKNOWNS_HIGHEST)))
        return false;
    match_as_written(trial);
    return planner_complete_matching(trial);
}

/* A state belongs to the row that computes its derivative. */
static uint32_t source_of(const Planner *trial, Slot slot)
{
    while (planner_derivative(trial, slot) != NO_INDEX)
        slot = planner_derivative(trial, slot);
    return trial->matching->row_of.items[slot];
}

/* The signal counts as constant, so its own derivative would be lost. */
static bool check_undifferentiated(const Planner *trial, Slot slot)
{
    VEC_EACH (row, trial->origins)
        VEC_EACH (edge, row_edges(trial->system, *row)) {
            if (edge->slot != slot)
                continue;
            diag_report(trial->diags, DIAG_WRONG_REQUEST, row_equation(trial->system, *row)->span,
                        "'%s' cannot be an input of a linear model, since this equation must be "
                        "differentiated",
                        ir_slot_name(trial->scratch, trial->ir, slot));
            diag_hint(trial->diags, "choose a force rather than a motion, or the input of a filter "
                                    "before it");
            return false;
        }
    return true;
}

bool planner_apply_taps(Planner *planner)
{
    Planner trial = *planner;
    bool is_sorted = find_causality(&trial);
    planner->needs_split = trial.needs_split;
    if (!is_sorted)
        return false;
    VEC_EACH (tap, planner->dae->model->supplied) {
        if (tap->kind != SUPPLIED_OFFSET)
            continue;
        if (!check_undifferentiated(&trial, tap->target))
            return false;
        uint32_t source = source_of(&trial, tap->target);
        if (source != NO_INDEX) /* else it is absent */
            apply_tap(planner, tap, trial.system, source);
    }
    return true;
}
