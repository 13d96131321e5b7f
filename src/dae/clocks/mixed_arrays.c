/* Takes apart the arrays whose elements would belong to different systems.
 *
 * A variable belongs to one system as a whole. So each clocked element a[i] of such an array is
 * replaced by a scalar v of its own, and the continuous-time equation a[i] = hold(v) gives the
 * results their column. */
#include "dae/clocks/partitions.h"

typedef struct {
    Rewriter rewriter;
    ClockAnalysis *analysis;
    Map scalars; /* by slot: the slot that replaces it */
    Map arrays;  /* by VarId: the array of its elements and their replacements */
    EquationList holds;
} ArraySplit;

/* All partitions that are not discretized form one system. */
static uint32_t system_key(const ClockAnalysis *analysis, Slot slot)
{
    const ClockPartition *partition = partition_at(analysis, slot);
    if (!partition)
        return NO_INDEX;
    return partition->dynamic_tie == NO_INDEX ? 0 : 1 + analysis->partition_of[slot];
}

static bool is_mixed(const ClockAnalysis *analysis, const Variable *variable)
{
    for (uint32_t i = 1; i < variable->size && !(variable->flags & VAR_CLOCK); i++)
        if (system_key(analysis, variable->slot + i) != system_key(analysis, variable->slot))
            return true;
    return false;
}

static Slot add_scalar(Ir *ir, Slot slot)
{
    const Variable *array = ir_variable_at(ir, slot);
    Variable scalar = {.name = ir_slot_name(ir->arena, ir, slot),
                       .span = array->span,
                       .type = array->type,
                       .variability = array->variability,
                       .flags = VAR_HELPER | (array->flags & (VAR_FLOW | VAR_IN_CONNECTOR)),
                       .start = ir_attribute_at(ir, array->start, slot),
                       .fixed = ir_attribute_at(ir, array->fixed, slot),
                       .nominal = ir_attribute_at(ir, array->nominal, slot),
                       .state_select = ir_attribute_at(ir, array->state_select, slot),
                       .part = array->part};
    return ir_variable(ir, ir_add_variable(ir, &scalar))->slot;
}

static void add_hold(ArraySplit *split, Slot element, Slot scalar)
{
    ClockAnalysis *analysis = split->analysis;
    Ir *ir = analysis->ir;
    const Variable *array = ir_variable_at(ir, element);
    VarId held = helper_variable(ir, ir_variable_at(ir, scalar)->name, array->type,
                                 VARIABILITY_DISCRETE, (Domain){0}, array->span);
    VEC_PUSH(analysis->scratch, analysis->operators,
             (ClockOperator){SPECIAL_HOLD, array->span, "", ir_variable(ir, held)->slot, scalar,
                             NO_INDEX, NULL});
    VEC_PUSH(analysis->scratch, split->holds,
             (Equation){.type = array->type,
                        .span = array->span,
                        .owner = "",
                        .left = ir_slot_expr(ir, element),
                        .right = expr_variable(ir, held)});
}

/* Returns the part of the array that begins at `*next`, and advances `*next`. `fixed` becomes the
 * same part of that attribute, which no longer applies to the clocked elements. */
static ExprId split_elements(ArraySplit *split, const Variable *array, uint32_t dimension,
                             Slot *next, ExprId *fixed)
{
    Ir *ir = split->rewriter.ir;
    Arena *scratch = split->rewriter.scratch;
    if (dimension < array->rank) {
        uint32_t count = array->sizes[dimension];
        ExprId *items = ARENA_ARRAY(scratch, ExprId, 2 * (size_t)count);
        for (uint32_t i = 0; i < count; i++)
            items[i] = split_elements(split, array, dimension + 1, next, &items[count + i]);
        *fixed = expr_array(ir, items + count, count);
        return expr_array(ir, items, count);
    }
    Slot slot = (*next)++;
    *fixed = EXPR_FALSE;
    if (!partition_at(split->analysis, slot)) {
        *fixed = array->fixed ? ir_attribute_at(ir, array->fixed, slot) : EXPR_FALSE;
        return ir_slot_expr(ir, slot);
    }
    Slot scalar = add_scalar(ir, slot);
    map_put(scratch, &split->scalars, slot, scalar);
    add_hold(split, slot, scalar);
    return ir_slot_expr(ir, scalar);
}

static ExprId replace_array(Rewriter *rewriter, ExprId id)
{
    Expr node = ir_expr(rewriter->ir, id);
    ExprId elements = node.kind == EXPR_VARIABLE
                          ? map_get(&((ArraySplit *)rewriter)->arrays, node.index)
                          : NO_INDEX;
    return elements == NO_INDEX ? EXPR_NONE : elements;
}

/* An equation that reads such an array is taken apart too, so that its subscripts are literals. */
static EquationList split_equations(ArraySplit *split, EquationList equations)
{
    Ir *ir = split->rewriter.ir;
    EquationList result = {0};
    VEC_EACH (equation, equations) {
        Equation whole = equation_rewrite(&split->rewriter, equation);
        bool is_changed = whole.left != equation->left || whole.right != equation->right;
        if (!is_changed)
            VEC_PUSH(split->analysis->arena, result, whole);
        for (uint32_t point = 0; is_changed && point < equation_tie_count(ir, equation); point++) {
            Equation row = equation_row(ir, equation, point);
            VEC_PUSH(split->analysis->arena, result, equation_rewrite(&split->rewriter, &row));
        }
    }
    return result;
}

static void redirect(const ArraySplit *split, Slot *slot)
{
    if (map_get(&split->scalars, *slot) != NO_INDEX)
        *slot = map_get(&split->scalars, *slot);
}

static void redirect_slots(const ArraySplit *split)
{
    ClockAnalysis *analysis = split->analysis;
    VEC_EACH (op, analysis->operators)
        redirect(split, &op->argument);
    connections_copy(analysis);
    VEC_EACH (connection, analysis->model.connections)
        VEC_EACH (link, connection->links) {
            redirect(split, &link->a.slot);
            redirect(split, &link->b.slot);
        }
}

bool mixed_arrays_split(ClockAnalysis *analysis)
{
    Ir *ir = analysis->ir;
    ArraySplit split = {{ir, analysis->scratch, HAS_VARIABLE, replace_array, {0}},
                        .analysis = analysis};
    for (VarId var = VAR_TIME + 1, end = ir->variables.count; var < end; var++) {
        Variable *array = ir_variable(ir, var);
        if (!is_mixed(analysis, array))
            continue;
        ExprId fixed;
        map_put(analysis->scratch, &split.arrays, var,
                split_elements(&split, array, 0, &(Slot){array->slot}, &fixed));
        array->fixed = array->fixed ? fixed : EXPR_NONE;
    }
    if (split.holds.count == 0)
        return false;
    Model *model = &analysis->model;
    redirect_slots(&split);
    model->equations = split_equations(&split, model->equations);
    model->initial_equations = split_equations(&split, model->initial_equations);
    VEC_EACH (hold, split.holds)
        VEC_PUSH(analysis->arena, model->equations, *hold);
    return true;
}
