/* call.c: one call of a function or a constructor: its arguments, defaults and outputs, and its
 * repetition over arrays (specification, 12.4 and 12.6). */
#include "flatten/expression/lowering.h"
#include "ir/rewrite.h"

typedef struct {
    const Context *context;
    Flattener *fl;
    const Signature *signature;
    Span span;
    Argument *arguments;     /* one for each input */
    ExprList locals, values; /* the leaves of the inputs that are filled, and of their arguments */
    Variability variability;
    bool is_vectorised;
} Call;

static const char *argument_title(const Call *call, uint32_t input)
{
    return text_format(call->fl->scratch, "the argument '%s' of '%s'",
                       call->signature->inputs.items[input].component->name->text,
                       call->signature->class->name->text);
}

/* Arguments with more dimensions than their inputs make one call for each of their items. */
static bool vectorise(Call *call, Sweep *sweep)
{
    Flattener *fl = call->fl;
    *sweep = sweep_begin(fl, NULL, 0);
    for (uint32_t i = 0; i < call->signature->inputs.count; i++) {
        Argument *argument = &call->arguments[i];
        uint32_t rank = call->signature->inputs.items[i].value->rank;
        if (!argument->value || argument->value->rank <= rank)
            continue;
        uint32_t extra = argument->value->rank - rank;
        if (sweep->rank == 0)
            *sweep = sweep_begin(fl, argument->value->dimensions, extra);
        if (sweep->rank != extra || !sweep_join(sweep, argument->value, argument->span)) {
            diag_error(fl->diags, argument->span,
                       "%s is %s, but the arrays that a call is repeated over must have one size",
                       argument_title(call, i), value_type_name(fl, argument->value));
            return false;
        }
        argument->value = sweep_item(sweep, argument->value);
    }
    if (sweep->rank == 0 || call->signature->outputs.count == 1)
        return true;
    diag_error(fl->diags, call->span,
               "'%s' has %u outputs, so a call of it cannot be repeated over an array",
               call->signature->class->name->text, call->signature->outputs.count);
    return false;
}

static bool fill_input(Call *call, uint32_t input, const Value *value)
{
    Flattener *fl = call->fl;
    const Value *formal = call->signature->inputs.items[input].value;
    Argument *argument = &call->arguments[input];
    argument->value = value_convert(fl, value, formal, argument->span, argument_title(call, input));
    if (!argument->value)
        return false;
    value_exprs(fl, formal, &call->locals);
    value_exprs(fl, argument->value, &call->values);
    call->variability = variability_max(call->variability, value->variability);
    return true;
}

static bool reads_unfilled_input(const Call *call, const Value *fallback)
{
    ExprList exprs = {0};
    ExprList unfilled = {0};
    value_exprs(call->fl, fallback, &exprs);
    for (uint32_t i = 0; i < call->signature->inputs.count; i++)
        if (!call->arguments[i].value)
            value_exprs(call->fl, call->signature->inputs.items[i].value, &unfilled);
    VEC_EACH (expr, exprs)
        VEC_EACH (local, unfilled)
            if (expr_contains(call->fl->ir, *expr, *local))
                return true;
    return false;
}

/* A default varies with the inputs that it reads, or with the parameters of a short definition. */
static const Value *default_value(const Call *call, const Value *fallback)
{
    ExprList exprs = {0};
    unsigned traits = 0;
    value_exprs(call->fl, fallback, &exprs);
    VEC_EACH (expr, exprs)
        traits |= ir_expr(call->fl->ir, *expr).traits;

    Value *value = value_copy(
        call->fl, value_substitute(call->fl, fallback, call->locals, call->values.items));
    if (!(traits & HAS_VARIABLE))
        value->variability = VARIABILITY_CONSTANT;
    return traits & HAS_LOCAL ? value_raise(call->fl, value, call->variability) : value;
}

/* Defaults may read each other in any order. */
static bool fill_defaults(Call *call)
{
    const Formal *waiting;
    bool progress;
    do {
        waiting = NULL;
        progress = false;
        for (uint32_t i = 0; i < call->signature->inputs.count; i++) {
            const Formal *input = &call->signature->inputs.items[i];
            if (call->arguments[i].value)
                continue;
            if (reads_unfilled_input(call, input->fallback)) {
                waiting = input;
                continue;
            }
            call->arguments[i].span = call->span;
            if (!fill_input(call, i, default_value(call, input->fallback)))
                return false;
            progress = true;
        }
    } while (waiting && progress);
    if (waiting)
        diag_error(call->fl->diags, call->span, "the default of the input '%s' depends on itself",
                   waiting->component->name->text);
    return !waiting;
}

static ExprId size_in_call(const Call *call, ExprId size)
{
    if (size == EXPR_NONE)
        return size;
    return settle(call->context, substitute(call->fl->ir, size, call->locals.items,
                                            call->values.items, call->locals.count));
}

/* One input's sizes may follow from another's, as in `input Real b[size(a, 1)]`. */
static bool sizes_agree(const Call *call, uint32_t input)
{
    const Value *formal = call->signature->inputs.items[input].value;
    const Argument *argument = &call->arguments[input];
    if (formal->rank == 0)
        return true;
    Value *wanted = value_copy(call->fl, formal);
    Dimension *dimensions =
        ARENA_COPY(call->fl->scratch, Dimension, formal->dimensions, formal->rank);
    for (uint32_t i = 0; i < formal->rank; i++)
        dimensions[i].size = size_in_call(call, dimensions[i].size);
    wanted->dimensions = dimensions;
    return !shapes_differ(call->fl, argument->value, wanted) ||
           value_convert(call->fl, argument->value, wanted, argument->span,
                         argument_title(call, input));
}

static bool fill_inputs(Call *call)
{
    uint32_t count = call->signature->inputs.count;
    bool ok = true;
    for (uint32_t i = 0; i < count; i++)
        if (call->arguments[i].value)
            ok = fill_input(call, i, call->arguments[i].value) && ok;
    ok = ok && fill_defaults(call);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = sizes_agree(call, i);
    return ok;
}

/* Outputs */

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

static bool make_outputs(const Call *call, LoweredCall *lowered)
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

bool apply_function(const Context *context, const Signature *signature, ArgumentList arguments,
                    Span span, LoweredCall *lowered)
{
    Call call = {.context = context,
                 .fl = context->fl,
                 .signature = signature,
                 .span = span,
                 .arguments = place_arguments(context, signature, arguments, span)};
    Sweep sweep;
    *lowered = (LoweredCall){0};
    if (!call.arguments || !vectorise(&call, &sweep))
        return false;
    call.is_vectorised = sweep.rank > 0;
    if (!fill_inputs(&call) || !make_outputs(&call, lowered))
        return false;
    if (sweep.rank > 0) {
        lowered->call = EXPR_NONE;
        lowered->outputs.items[0] = sweep_end(&sweep, lowered->outputs.items[0]);
    }
    return true;
}
