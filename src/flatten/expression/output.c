/* What a call gives: its outputs with their sizes, inlined where that is asked for. */
#include "flatten/expression/call.h"

typedef struct {
    ExprId call;
    uint32_t next; /* the number of the leaf to be made */
    bool may_inline;
} Outputs;

/* The sizes of an output's leaf, or NULL where only running the function tells them. */
static bool leaf_sizes(const Call *call, const Value *formal, ExprId **sizes)
{
    *sizes = NULL;
    for (uint32_t i = 0; i < formal->rank; i++)
        if (formal->dimensions[i].size == EXPR_NONE)
            return true;
    *sizes = ARENA_ARRAY(call->fl->scratch, ExprId, formal->rank);
    for (uint32_t i = 0; i < formal->rank; i++) {
        ExprId size = size_in_call(call, formal->dimensions[i].size);
        if (call->is_vectorised && !context_is_procedural(call->context) &&
            expr_is_open(call->fl, size)) {
            diag_unsupported(
                call->fl->diags, call->span,
                "a call for each element of an argument that gives the size of its result");
            return false;
        }
        (*sizes)[i] =
            settle_size(call->context, size, call->span, "the size of this call's result");
        if ((*sizes)[i] == EXPR_NONE)
            return false;
    }
    return true;
}

static bool has_sizes(Ir *ir, ExprId array, const ExprId *sizes, uint32_t rank)
{
    for (uint32_t i = 0; i < rank; i++)
        if (!sizes || expr_size(ir, array, i) != sizes[i])
            return false;
    return true;
}

static ExprId output_leaf(const Call *call, const Value *formal, Outputs *outputs)
{
    Ir *ir = call->fl->ir;
    uint32_t index = outputs->next++;
    ExprId *sizes;
    if (!leaf_sizes(call, formal, &sizes))
        return EXPR_NONE;
    ExprId inlined = outputs->may_inline ? function_inline(ir, outputs->call, index) : EXPR_NONE;
    if (inlined != EXPR_NONE && has_sizes(ir, inlined, sizes, formal->rank))
        return inlined;

    ExprId output = expr_output(ir, outputs->call, index, sizes);
    bool needs_sizes = !sizes && formal->rank > 0 && !context_is_procedural(call->context);
    if (!needs_sizes || call->variability > VARIABILITY_PARAMETER)
        return output;
    ExprId known = settle(call->context, output);
    return ir_expr(ir, known).traits & HAS_CALL ? output : known;
}

static const Value *output_value(const Call *call, const Value *formal, Outputs *outputs)
{
    Flattener *fl = call->fl;
    Value *value = value_copy(fl, formal);
    value->variability = call->variability;
    VEC_EACH (field, value->fields) {
        field->value = output_value(call, field->value, outputs);
        if (!field->value)
            return NULL;
        value->dimensions = field->value->dimensions;
    }
    if (value_has_fields(formal))
        return value;

    value->expr = output_leaf(call, formal, outputs);
    if (value->expr == EXPR_NONE)
        return NULL;
    Dimension *dimensions = ARENA_ARRAY(fl->scratch, Dimension, formal->rank);
    for (uint32_t i = 0; i < formal->rank; i++)
        dimensions[i] = (Dimension){expr_size(fl->ir, value->expr, i), formal->dimensions[i].index};
    value->dimensions = dimensions;
    return value;
}

/* Each field that is given keeps its own variability (specification, 3.8.4). */
static const Value *constructed_record(const Call *call, const Value *made)
{
    Value *record = value_copy(call->fl, made);
    VEC_EACH (field, record->fields) {
        uint32_t input = signature_input(call->signature, field->name);
        if (input != NO_INDEX) {
            field->value = call->arguments[input].value;
        } else if (!(ir_expr(call->fl->ir, field->value->expr).traits & ~HAS_LOCAL) &&
                   !value_has_fields(field->value) && !expr_is_open(call->fl, field->value->expr)) {
            Value *fixed = value_copy(call->fl, field->value);
            fixed->variability = VARIABILITY_CONSTANT;
            field->value = fixed;
        }
    }
    return record;
}

bool make_outputs(const Call *call, LoweredCall *lowered)
{
    Flattener *fl = call->fl;
    const Signature *signature = call->signature;
    ExprList arguments = {0};
    for (uint32_t i = 0; i < signature->inputs.count; i++)
        value_exprs(fl, call->arguments[i].value, &arguments);
    if (signature->builtin != BUILTIN_COUNT) {
        VEC_PUSH(fl->scratch, lowered->outputs,
                 value_scalar(fl, signature->outputs.items[0].value->type, call->variability,
                              expr_builtin(fl->ir, signature->builtin, arguments.items)));
        return true;
    }

    const Function *function = ir_function(fl->ir, signature->function);
    bool constructs = instance_contents(fl->tree, signature->class)->restriction == AST_IS_RECORD;
    /* Inlining would lose the annotations that say how to differentiate or invert a call. */
    Outputs outputs = {.call = expr_call(fl->ir, signature->function, arguments.items),
                       .may_inline = (constructs || signature->wants_inlining) &&
                                     function->body.count > 0 && function->derivatives.count == 0 &&
                                     function->inverses.count == 0};
    VEC_EACH (formal, signature->outputs) {
        const Value *value = output_value(call, formal->value, &outputs);
        if (!value)
            return false;
        VEC_PUSH(fl->scratch, lowered->outputs,
                 constructs ? constructed_record(call, value) : value);
    }
    if (!outputs.may_inline || signature->outputs.count == 0)
        lowered->call = outputs.call;
    return true;
}
