/* Lowers a call of a function or a record constructor (specification, 12.4 and 12.6), in these
 * steps:
 *
 * 1. Match the positional and named arguments to the inputs (12.4.1).
 * 2. Vectorise the call over arguments that have more dimensions than their inputs.
 * 3. Convert each argument to the type of its input, and fill in the defaults.
 * 4. Substitute the arguments into the declared sizes, to check the inputs and size the outputs.
 * 5. Make a value for each output. Constructors and functions with Inline = true are inlined.
 *
 * A call is as variable as the most variable of its arguments. Built-in functions share only the
 * first step, and are otherwise handled in intrinsic/. */
#include "base/verify.h"
#include "flatten/expression/lowering.h"
#include "ir/rewrite.h"

/* This holds one call while it is being lowered. */
typedef struct {
    const LowerContext *context;
    Flattener *fl;
    const Signature *signature;
    Span span;
    CallArgument *arguments; /* has one entry for each input */
    ExprList locals, values; /* the leaves of the filled inputs, and those of their arguments */
    Variability variability;
    Elementwise each; /* has no dimensions unless the call is vectorised */
} PendingCall;

/* Substitutes the arguments into a size that is written in terms of the function's inputs. */
static ExprId size_in_call(const PendingCall *call, ExprId size)
{
    if (size == EXPR_NONE)
        return size;
    return try_evaluate(call->context, substitute(call->fl->ir, size, call->locals.items,
                                                  call->values.items, call->locals.count));
}

/* Matching arguments to inputs */

bool lower_arguments(const LowerContext *context, const AstCall *call, CallArgumentList *arguments)
{
    Arena *scratch = context->fl->scratch;
    if (call->iterators.count > 0) {
        diag_error(context->fl->diags, call->iterators.items[0].span,
                   "only sum, product, min, max and array take 'for' among their arguments");
        diag_hint(context->fl->diags, "put the loop in braces to pass it as an array");
        return false;
    }
    VEC_EACH (expr, call->positional)
        VEC_PUSH(scratch, *arguments, (CallArgument){NULL, (*expr)->span, lower(context, *expr)});
    VEC_EACH (named, call->named)
        VEC_PUSH(scratch, *arguments,
                 (CallArgument){named->name, named->span, lower(context, named->value)});
    VEC_EACH (argument, *arguments)
        if (!argument->value)
            return false;
    return true;
}

static const CallArgument *argument_for(CallArgumentList arguments, uint32_t position, Name name)
{
    if (position < arguments.count && !arguments.items[position].name)
        return &arguments.items[position];
    VEC_EACH (argument, arguments)
        if (argument->name == name)
            return argument;
    return NULL;
}

/* Returns the argument, or else the default, of an input that is a function. */
static const Value *chosen_function(Flattener *fl, Instance *input,
                                    const InstanceContents *contents, const CallArgument *argument,
                                    Span span)
{
    const Value *value = argument ? argument->value : NULL;
    if (!value && contents->binding.value.expr) {
        value = lower_binding(fl, NULL, &contents->binding);
        if (!value)
            return NULL;
    }
    if (value && value->type.kind == KIND_FUNCTION)
        return function_fits(fl, value, contents->type, argument ? argument->span : span) ? value
                                                                                          : NULL;
    diag_error(fl->diags, argument ? argument->span : span, "the input '%s' needs a function",
               input->name->text);
    return NULL;
}

const Signature *signature_for(const LowerContext *context, Instance *class,
                               CallArgumentList arguments, Span span)
{
    Flattener *fl = context->fl;
    InstanceList inputs = function_formals(fl, class, AST_PREFIX_INPUT);
    ValueList functions = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        Instance *input = inputs.items[i];
        const InstanceContents *contents = instance_contents(fl->tree, input);
        if (!contents)
            return NULL;
        if (contents->restriction != AST_IS_FUNCTION)
            continue;
        const CallArgument *argument = argument_for(arguments, i, input->name);
        VEC_PUSH(fl->scratch, functions, chosen_function(fl, input, contents, argument, span));
        if (!VEC_LAST(functions))
            return NULL;
    }
    return function_signature(fl, class, functions, span);
}

/* Returns the index of the input with this name, or NO_INDEX. */
static uint32_t signature_input(const Signature *signature, Name name)
{
    for (uint32_t i = 0; i < signature->inputs.count; i++)
        if (signature->inputs.items[i].component->name == name)
            return i;
    return NO_INDEX;
}

static void report_surplus(Flattener *fl, Span span, const char *function, uint32_t inputs)
{
    diag_error(fl->diags, span, "too many arguments: '%s' takes %u", function, inputs);
}

static void report_unknown_input(Flattener *fl, Span span, const char *function, Nearest nearest)
{
    diag_error(fl->diags, span, "'%s' has no input named '%s'", function, nearest.wanted);
    diag_suggest(fl->diags, &nearest);
}

static void report_twice(Flattener *fl, Span span, const char *function, const char *input)
{
    diag_error(fl->diags, span, "the input '%s' of '%s' is given twice", input, function);
}

/* Returns whether to go on. */
static bool report_missing(Flattener *fl, Span span, const char *function, const char *input,
                           bool is_tolerable)
{
    return diag_tolerate_if(fl->diags, is_tolerable, span,
                            "the call of '%s' lacks an argument for '%s'", function, input);
}

static bool place_argument(Flattener *fl, const Signature *signature, CallArgument argument,
                           uint32_t position, CallArgument *placed)
{
    const char *function = signature->class->name->text;
    uint32_t index = argument.name ? signature_input(signature, argument.name) : position;
    if (index < signature->inputs.count && !placed[index].value) {
        placed[index] = argument;
        return true;
    }
    if (!argument.name) {
        report_surplus(fl, argument.span, function, signature->inputs.count);
    } else if (index != NO_INDEX) {
        report_twice(fl, argument.span, function, argument.name->text);
    } else {
        Nearest nearest = {.wanted = argument.name->text};
        VEC_EACH (input, signature->inputs)
            nearest_offer(&nearest, input->component->name->text);
        report_unknown_input(fl, argument.span, function, nearest);
    }
    return false;
}

CallArgument *place_arguments(const LowerContext *context, const Signature *signature,
                              CallArgumentList arguments, Span span)
{
    Flattener *fl = context->fl;
    CallArgument *placed = ARENA_ARRAY(fl->scratch, CallArgument, signature->inputs.count + 1);
    for (uint32_t i = 0; i < arguments.count; i++)
        if (!place_argument(fl, signature, arguments.items[i], i, placed))
            return NULL;
    for (uint32_t i = 0; i < signature->inputs.count; i++) {
        const FormalParameter *input = &signature->inputs.items[i];
        if (!placed[i].value && (!input->default_value || input->is_default_of_fields) &&
            !report_missing(fl, span, signature->class->name->text, input->component->name->text,
                            input->is_default_of_fields))
            return NULL;
    }
    return placed;
}

static bool match_named(Flattener *fl, const char *function, const AstNamedValue *named,
                        const char *const *names, uint32_t count, const AstExpr **arguments)
{
    Nearest nearest = {.wanted = named->name->text};
    for (uint32_t i = 0; i < count; i++) {
        nearest_offer(&nearest, names[i]);
        if (!name_is(named->name, names[i]))
            continue;
        if (arguments[i]) {
            report_twice(fl, named->span, function, names[i]);
            return false;
        }
        arguments[i] = named->value;
        return true;
    }
    report_unknown_input(fl, named->span, function, nearest);
    return false;
}

bool match_arguments(const LowerContext *context, const AstExpr *call, const char *const *names,
                     uint32_t count, uint32_t required, const AstExpr **arguments)
{
    Flattener *fl = context->fl;
    const char *function = VEC_LAST(call->call->function.parts).name->text;
    AstExprList positional = call->call->positional;
    if (call->call->iterators.count > 0)
        return lower_arguments(context, call->call, &(CallArgumentList){0});
    if (positional.count > count) {
        report_surplus(fl, positional.items[count]->span, function, count);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = i < positional.count ? positional.items[i] : NULL;
    VEC_EACH (named, call->call->named)
        if (!match_named(fl, function, named, names, count, arguments))
            return false;
    for (uint32_t i = 0; i < required; i++)
        if (!arguments[i])
            return report_missing(fl, call->span, function, names[i], false);
    return true;
}

/* Outputs */

typedef struct {
    ExprId call;
    uint32_t next; /* the index of the next leaf among the ir function's outputs */
    bool may_inline;
} OutputCursor;

/* The results of a vectorised call form one array, so all must have the same size. */
static ExprId common_size(const PendingCall *call, ExprId size)
{
    Flattener *fl = call->fl;
    ExprId extremes[] = {size, size};
    for (uint32_t k = 0; k < COUNT_OF(extremes); k++) {
        for (uint32_t i = call->each.rank; i-- > 0;)
            extremes[k] = reduce_term(fl, k ? REDUCE_MAX : REDUCE_MIN, call->each.iterators[i],
                                      call->each.dimensions[i].size, extremes[k]);
        extremes[k] = expr_binary(fl->ir, BUILTIN_MAX, extremes[k], EXPR_ZERO);
        extremes[k] = evaluate_expr(fl, extremes[k], call->span, "the size of this call's result");
        if (!extremes[k])
            return EXPR_NONE;
    }
    double least = ir_expr(fl->ir, extremes[0]).number, most = ir_expr(fl->ir, extremes[1]).number;
    if (least >= most)
        return extremes[1];
    diag_error(fl->diags, call->span,
               "the results of this call for each element have the sizes %.0f and %.0f, so they "
               "form no array",
               least, most);
    return EXPR_NONE;
}

/* Finds the sizes of one leaf of an output. They are NULL if only running the function gives
 * them. */
static bool leaf_sizes(const PendingCall *call, const Value *formal, ExprId **sizes)
{
    *sizes = NULL;
    for (uint32_t i = 0; i < formal->rank; i++)
        if (formal->dimensions[i].size == EXPR_NONE)
            return true;
    *sizes = ARENA_ARRAY(call->fl->scratch, ExprId, formal->rank);
    for (uint32_t i = 0; i < formal->rank; i++) {
        ExprId size = size_in_call(call, formal->dimensions[i].size);
        if (call->each.rank > 0 && !context_is_procedural(call->context) &&
            expr_has_free_local(call->fl, size) && !(size = common_size(call, size)))
            return false;
        (*sizes)[i] =
            evaluate_size(call->context, size, call->span, "the size of this call's result");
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

static ExprId output_leaf(const PendingCall *call, const Value *formal, OutputCursor *outputs)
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
        return fold_string_call(call->fl, output);
    ExprId known = try_evaluate(call->context, output);
    return ir_expr(ir, known).traits & HAS_CALL ? output : known;
}

static const Value *output_value(const PendingCall *call, const Value *formal,
                                 OutputCursor *outputs)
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

/* Each field of a constructed record keeps the variability of its own argument (specification,
 * 3.8.4). */
static const Value *constructed_record(const PendingCall *call, const Value *made)
{
    Value *record = value_copy(call->fl, made);
    VEC_EACH (field, record->fields) {
        uint32_t input = signature_input(call->signature, field->name);
        if (input != NO_INDEX) {
            field->value = call->arguments[input].value;
        } else if (!(ir_expr(call->fl->ir, field->value->expr).traits & ~HAS_LOCAL) &&
                   !value_has_fields(field->value) &&
                   !expr_has_free_local(call->fl, field->value->expr)) {
            Value *fixed = value_copy(call->fl, field->value);
            fixed->variability = VARIABILITY_CONSTANT;
            field->value = fixed;
        }
    }
    return record;
}

/* Makes a value for each output. Every input must have been filled. */
static bool make_outputs(const PendingCall *call, LoweredCall *lowered)
{
    Flattener *fl = call->fl;
    const Signature *signature = call->signature;
    ExprList arguments = {0};
    for (uint32_t i = 0; i < signature->inputs.count; i++)
        value_exprs(fl, call->arguments[i].value, &arguments);
    assert(call->locals.count == call->values.count);
    if (signature->builtin != BUILTIN_COUNT) {
        VEC_PUSH(fl->scratch, lowered->outputs,
                 value_scalar(fl, signature->outputs.items[0].value->type, call->variability,
                              expr_builtin(fl->ir, signature->builtin, arguments.items)));
        return true;
    }

    const Function *function = ir_function(fl->ir, signature->function);
    bool constructs = instance_contents(fl->tree, signature->class)->restriction == AST_IS_RECORD;
    /* Inlining would lose the annotations that say how to differentiate or invert a call. */
    OutputCursor outputs = {
        .call = expr_call(fl->ir, signature->function, arguments.items),
        .may_inline = (constructs || signature->wants_inlining) && function->body.count > 0 &&
                      function->derivatives.count == 0 && function->inverses.count == 0};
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

/* Inputs */

static const char *argument_title(const PendingCall *call, uint32_t input)
{
    return text_format(call->fl->scratch, "the argument '%s' of '%s'",
                       call->signature->inputs.items[input].component->name->text,
                       call->signature->class->name->text);
}

/* Vectorises the call (specification, 12.4.6). Each argument with more dimensions than its input is
 * replaced by its item at the symbolic subscripts of `each`. */
static bool vectorise(PendingCall *call, Elementwise *each)
{
    Flattener *fl = call->fl;
    *each = elementwise_begin(fl, NULL, 0);
    for (uint32_t i = 0; i < call->signature->inputs.count; i++) {
        CallArgument *argument = &call->arguments[i];
        uint32_t rank = call->signature->inputs.items[i].value->rank;
        if (!argument->value || argument->value->rank <= rank)
            continue;
        uint32_t extra = argument->value->rank - rank;
        if (each->rank == 0)
            *each = elementwise_begin(fl, argument->value->dimensions, extra);
        if (each->rank != extra || !elementwise_join(each, argument->value, argument->span)) {
            diag_error(fl->diags, argument->span,
                       "%s is %s, but the arrays that a call is repeated over must have one size",
                       argument_title(call, i), value_type_name(fl, argument->value));
            return false;
        }
        argument->value = elementwise_item(each, argument->value);
    }
    if (each->rank == 0 || call->signature->outputs.count == 1)
        return true;
    diag_error(fl->diags, call->span,
               "'%s' has %u outputs, so a call of it cannot be repeated over an array",
               call->signature->class->name->text, call->signature->outputs.count);
    return false;
}

/* A record that has all the fields of the input's record, and more, is passed without the rest. */
static const Value *without_further_fields(const PendingCall *call, uint32_t input,
                                           const Value *value)
{
    Flattener *fl = call->fl;
    const Value *formal = call->signature->inputs.items[input].value;
    if (value->type.kind != KIND_RECORD || formal->type.kind != KIND_RECORD ||
        value->fields.count <= formal->fields.count || fl->diags->is_strict ||
        type_is_operator_record(fl, formal->type))
        return value;
    Value *part = value_copy(fl, value);
    part->fields.count = 0;
    VEC_EACH (field, value->fields)
        if (value_field(formal, field->name))
            part->fields.items[part->fields.count++] = *field;
    if (part->fields.count < formal->fields.count)
        return value;
    diag_tolerate(fl->diags, call->arguments[input].span, "%s has more fields than that input",
                  argument_title(call, input));
    return part;
}

static bool fill_input(PendingCall *call, uint32_t input, const Value *value)
{
    Flattener *fl = call->fl;
    const Value *formal = call->signature->inputs.items[input].value;
    CallArgument *argument = &call->arguments[input];
    argument->value = value_convert(fl, without_further_fields(call, input, value), formal,
                                    argument->span, argument_title(call, input));
    if (!argument->value)
        return false;
    value_exprs(fl, formal, &call->locals);
    value_exprs(fl, argument->value, &call->values);
    call->variability = variability_max(call->variability, value->variability);
    return true;
}

static bool reads_unfilled_input(const PendingCall *call, const Value *default_value)
{
    ExprList exprs = {0};
    ExprList unfilled = {0};
    value_exprs(call->fl, default_value, &exprs);
    for (uint32_t i = 0; i < call->signature->inputs.count; i++)
        if (!call->arguments[i].value)
            value_exprs(call->fl, call->signature->inputs.items[i].value, &unfilled);
    VEC_EACH (expr, exprs)
        VEC_EACH (local, unfilled)
            if (expr_contains(call->fl->ir, *expr, *local))
                return true;
    return false;
}

/* Substitutes the arguments into a default value. The result is constant unless it reads other
 * inputs, or parameters that a short class definition has given it. */
static const Value *instantiate_default(const PendingCall *call, const Value *default_value)
{
    ExprList exprs = {0};
    unsigned traits = 0;
    value_exprs(call->fl, default_value, &exprs);
    VEC_EACH (expr, exprs)
        traits |= ir_expr(call->fl->ir, *expr).traits;

    Value *value = value_copy(
        call->fl, value_substitute(call->fl, default_value, call->locals, call->values.items));
    if (!(traits & HAS_VARIABLE))
        value->variability = VARIABILITY_CONSTANT;
    return traits & HAS_LOCAL ? value_raise_variability(call->fl, value, call->variability) : value;
}

/* Defaults may read each other in any order, so this repeats until no more can be filled. */
static bool fill_defaults(PendingCall *call)
{
    const FormalParameter *waiting;
    bool progress;
    do {
        waiting = NULL;
        progress = false;
        for (uint32_t i = 0; i < call->signature->inputs.count; i++) {
            const FormalParameter *input = &call->signature->inputs.items[i];
            if (call->arguments[i].value)
                continue;
            if (reads_unfilled_input(call, input->default_value)) {
                waiting = input;
                continue;
            }
            call->arguments[i].span = call->span;
            if (!fill_input(call, i, instantiate_default(call, input->default_value)))
                return false;
            progress = true;
        }
    } while (waiting && progress);
    if (waiting)
        diag_error(call->fl->diags, call->span, "the default of the input '%s' depends on itself",
                   waiting->component->name->text);
    return !waiting;
}

/* One input's sizes may follow from another's, as in `input Real b[size(a, 1)]`. */
static bool sizes_agree(const PendingCall *call, uint32_t input)
{
    const Value *formal = call->signature->inputs.items[input].value;
    const CallArgument *argument = &call->arguments[input];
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

static bool fill_inputs(PendingCall *call)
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

/* The specification (12.3) forbids an impure call where a pure one is expected. Libraries and
 * textbooks make such calls, often to print. */
static bool check_purity(const LowerContext *context, const Signature *signature, Span span)
{
    Flattener *fl = context->fl;
    if (!context->expects_pure || context->in_when ||
        !ir_function(fl->ir, signature->function)->is_impure)
        return true;
    bool is_accepted = diag_tolerate(
        fl->diags, span, "'%s' is impure, and how often it is called here is up to the solver",
        signature->class->name->text);
    diag_hint(fl->diags, "%s%s",
              context->frame ? "declare this function impure too" : "call it in a when-clause",
              signature->outputs.count
                  ? ", or write pure(...) around the call if that does not matter"
                  : "");
    return is_accepted;
}

bool apply_function(const LowerContext *context, const Signature *signature,
                    CallArgumentList arguments, Span span, LoweredCall *lowered)
{
    PendingCall call = {.context = context,
                        .fl = context->fl,
                        .signature = signature,
                        .span = span,
                        .arguments = place_arguments(context, signature, arguments, span)};
    *lowered = (LoweredCall){0};
    if (!call.arguments || !vectorise(&call, &call.each))
        return false;
    if (!check_purity(context, signature, span) || !fill_inputs(&call) ||
        !make_outputs(&call, lowered))
        return false;
    if (call.each.rank > 0) {
        lowered->call = EXPR_NONE;
        lowered->outputs.items[0] = elementwise_end(&call.each, lowered->outputs.items[0]);
    }
    return true;
}
