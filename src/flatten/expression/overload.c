/* Overload resolution for operator records (specification, chapter 14).
 *
 * The candidates are the functions of the operator in the classes of the operands. If exactly one
 * accepts the operands, it is called, and more than one is an error. If none does, a binary
 * operator is tried again with one operand converted by an overloaded constructor. If that fails
 * too, the caller may still apply the operator element by element. */
#include "flatten/expression/lowering.h"

#include <string.h>

typedef VEC(const Signature *) SignatureList;

/* This holds the search for the one function that fits the operands. */
typedef struct {
    const LowerContext *context;
    const char *name; /* the operator's name, with its quotes */
    Span span;
    SignatureList candidates;
    bool failed;
} OverloadSearch;

static bool is_named(const OverloadSearch *search, const char *name)
{
    return strcmp(search->name, name) == 0;
}

static uint32_t required_inputs(const Signature *signature)
{
    uint32_t count = 0;
    VEC_EACH (input, signature->inputs)
        count += !input->default_value;
    return count;
}

/* Returns the rule for this operator's functions that the signature breaks, or NULL. */
static const char *broken_rule(const OverloadSearch *search, Type record,
                               const Signature *signature)
{
    if (signature->outputs.count != 1)
        return "have exactly one output";
    Type result = signature->outputs.items[0].value->type;
    uint32_t required = required_inputs(signature);
    if (is_named(search, "'constructor'") || is_named(search, "'0'"))
        return type_matches(search->context->fl, result, record) ? NULL : "give that record";
    if (is_named(search, "'String'"))
        return result.kind == KIND_STRING ? NULL : "give a String";
    if (is_named(search, "'not'"))
        return required == 1 ? NULL : "take one operand";
    return required == 2 || (required == 1 && is_named(search, "'-'")) ? NULL : "take two operands";
}

static void add_candidate(OverloadSearch *search, Type record, Instance *function)
{
    Flattener *fl = search->context->fl;
    VEC_EACH (known, search->candidates)
        if ((*known)->class->declaration == function->declaration)
            return;
    const Signature *signature = function_signature(fl, function, (ValueList){0}, search->span);
    const char *rule = signature ? broken_rule(search, record, signature) : NULL;
    if (rule)
        diag_error(fl->diags, function->span, "a function of the operator %s of '%s' must %s",
                   search->name, type_name(fl, record), rule);
    if (signature && !rule)
        VEC_PUSH(fl->scratch, search->candidates, signature);
    else
        search->failed = true;
}

static void add_candidates(OverloadSearch *search, Type record)
{
    Flattener *fl = search->context->fl;
    if (!type_is_operator_record(fl, record))
        return;
    Instance *group = instance_member_called(fl->tree, record.class, search->name);
    const InstanceContents *contents = group ? instance_contents(fl->tree, group) : NULL;
    if (!contents) {
        search->failed |= group != NULL;
        return;
    }
    if (contents->restriction == AST_IS_FUNCTION) {
        add_candidate(search, record, group);
        return;
    }
    VEC_EACH (base, contents->hierarchy)
        VEC_EACH (element, base->definition->elements)
            if ((*element)->kind == AST_ELEMENT_CLASS)
                add_candidate(search, record, instance_member(fl->tree, group, (*element)->name));
}

static bool takes(Flattener *fl, const FormalParameter *input, const Value *value)
{
    return input->value->rank == value->rank && value_coerce(fl, value, input->value);
}

static bool accepts(const LowerContext *context, const Signature *signature,
                    CallArgumentList arguments)
{
    DiagMark mark = diag_mark(context->fl->diags);
    const CallArgument *placed = place_arguments(context, signature, arguments, (Span){0});
    diag_rewind(context->fl->diags, mark);
    for (uint32_t i = 0; placed && i < signature->inputs.count; i++)
        if (placed[i].value && !takes(context->fl, &signature->inputs.items[i], placed[i].value))
            return false;
    return placed != NULL;
}

static OverloadResult report_ambiguity(const OverloadSearch *search, const Signature *a,
                                       const Signature *b)
{
    Diags *diags = search->context->fl->diags;
    diag_error(diags, search->span, "the operator %s is ambiguous here: both '%s' and '%s' fit",
               search->name, a->class->name->text, b->class->name->text);
    diag_note(diags, b->class->span, "'%s' is defined here", b->class->name->text);
    return OVERLOAD_FAILED;
}

static OverloadResult apply_chosen(const OverloadSearch *search, const Signature *signature,
                                   CallArgumentList arguments, const Value **result)
{
    LoweredCall lowered;
    if (!apply_function(search->context, signature, arguments, search->span, &lowered))
        return OVERLOAD_FAILED;
    *result = lowered.outputs.items[0];
    return OVERLOAD_APPLIED;
}

static OverloadResult apply_match(const OverloadSearch *search, CallArgumentList arguments,
                                  const Value **result)
{
    const Signature *match = NULL;
    if (search->failed)
        return OVERLOAD_FAILED;
    VEC_EACH (candidate, search->candidates) {
        if (!accepts(search->context, *candidate, arguments))
            continue;
        if (match)
            return report_ambiguity(search, match, *candidate);
        match = *candidate;
    }
    return match ? apply_chosen(search, match, arguments, result) : OVERLOAD_NONE;
}

OverloadResult overload_call(const LowerContext *context, Type record, const char *name,
                             CallArgumentList arguments, Span span, const Value **result)
{
    OverloadSearch search = {.context = context, .name = name, .span = span};
    add_candidates(&search, record);
    return apply_match(&search, arguments, result);
}

/* Converts the operand on one side with a constructor, if the other operand fits as it is. */
static OverloadResult construct_operand(const OverloadSearch *search, const Signature *signature,
                                        CallArgument *operands, uint32_t side)
{
    const FormalParameter *inputs = signature->inputs.items;
    if (signature->inputs.count < 2 || inputs[side].value->rank > 0 ||
        !takes(search->context->fl, &inputs[1 - side], operands[1 - side].value))
        return OVERLOAD_NONE;
    return overload_call(search->context, inputs[side].value->type, "'constructor'",
                         (CallArgumentList){&operands[side], 1, 1}, search->span,
                         &operands[side].value);
}

static OverloadResult apply_with_constructor(const OverloadSearch *search,
                                             const CallArgument *operands, const Value **result)
{
    const Signature *match = NULL;
    CallArgument chosen[2];
    VEC_EACH (candidate, search->candidates) {
        for (uint32_t side = 0; side < 2; side++) {
            CallArgument tried[2] = {operands[0], operands[1]};
            OverloadResult outcome = construct_operand(search, *candidate, tried, side);
            if (outcome == OVERLOAD_FAILED)
                return outcome;
            if (outcome == OVERLOAD_NONE)
                continue;
            if (match)
                return report_ambiguity(search, match, *candidate);
            match = *candidate;
            memcpy(chosen, tried, sizeof chosen);
        }
    }
    return match ? apply_chosen(search, match, (CallArgumentList){chosen, 2, 2}, result)
                 : OVERLOAD_NONE;
}

OverloadResult overload_operator(const LowerContext *context, AstOperator op, const Value *left,
                                 const Value *right, Span span, const Value **result)
{
    OverloadSearch search = {
        .context = context,
        .name = text_format(context->fl->scratch, "'%s'", ast_operator_spelling(op)),
        .span = span};
    add_candidates(&search, left->type);
    if (right)
        add_candidates(&search, right->type);
    CallArgument operands[] = {{NULL, span, left}, {NULL, span, right}};
    OverloadResult outcome =
        apply_match(&search, (CallArgumentList){operands, right ? 2 : 1, 2}, result);
    return outcome == OVERLOAD_NONE && right ? apply_with_constructor(&search, operands, result)
                                             : outcome;
}

const Value *value_zero(const LowerContext *context, const Value *like, Span span)
{
    Flattener *fl = context->fl;
    const Value *zero = NULL;
    if (type_is_numeric(like->type))
        return value_coerce(fl, value_integer(fl, 0), like);
    if (overload_call(context, like->type, "'0'", (CallArgumentList){0}, span, &zero) ==
        OVERLOAD_NONE)
        diag_error(fl->diags, span, "a zero of '%s' is needed here, but it has no operator '0'",
                   type_name(fl, like->type));
    return zero;
}
