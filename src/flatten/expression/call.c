/* The inputs of a call of a function or a constructor: arguments and defaults, and the call's
 * repetition over arrays (specification, 12.4 and 12.6). */
#include "flatten/expression/call.h"

#include "ir/rewrite.h"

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

ExprId size_in_call(const Call *call, ExprId size)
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

/* Specification, 12.3. It is only a warning, since libraries and textbooks do it, often to print.
 */
static void warn_of_impure_call(const Context *context, const Signature *signature, Span span)
{
    Flattener *fl = context->fl;
    if (!context->wants_pure || context->in_when || span.source->is_library ||
        !ir_function(fl->ir, signature->function)->is_impure)
        return;
    diag_warning(fl->diags, span,
                 "'%s' is impure, and how often it is called here is up to the solver",
                 signature->class->name->text);
    diag_hint(fl->diags, "%s%s",
              context->frame ? "declare this function impure too" : "call it in a when-clause",
              signature->outputs.count
                  ? ", or write pure(...) around the call if that does not matter"
                  : "");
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
    warn_of_impure_call(context, signature, span);
    if (!fill_inputs(&call) || !make_outputs(&call, lowered))
        return false;
    if (sweep.rank > 0) {
        lowered->call = EXPR_NONE;
        lowered->outputs.items[0] = sweep_end(&sweep, lowered->outputs.items[0]);
    }
    return true;
}
