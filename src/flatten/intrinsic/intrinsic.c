/* Lowers a call of a built-in. It finds the row in the tables, matches and checks the arguments,
 * and calls the row's handler. A handler for scalars is applied to arrays element by element. */
#include "flatten/intrinsic/intrinsic.h"

#include <string.h>

static const Intrinsic *const tables[] = {
    scalar_intrinsics,     time_intrinsics,  array_intrinsics,  algebra_intrinsics,
    connection_intrinsics, clock_intrinsics, machine_intrinsics};

const Intrinsic *intrinsic_find(Flattener *fl, const AstPath *path)
{
    const AstPart *parts = path->parts.items;
    const char *name = parts[0].name->text;
    if (path->parts.count == 2 && name_is(parts[0].name, "Connections"))
        name = text_format(fl->scratch, "%s.%s", name, parts[1].name->text);
    else if (path->parts.count != 1)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Intrinsic *row = tables[i]; row->name; row++)
            if (strcmp(row->name, name) == 0)
                return row;
    return NULL;
}

void intrinsic_list_names(Arena *arena, Names *names, NameList *list)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Intrinsic *row = tables[i]; row->name; row++)
            VEC_PUSH(arena, *list, name_of(names, row->name));
}

void intrinsic_offer_names(Nearest *nearest)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Intrinsic *row = tables[i]; row->name; row++)
            nearest_offer(nearest, row->name);
}

static uint32_t input_count(const Intrinsic *intrinsic)
{
    uint32_t count = 0;
    while (count < INTRINSIC_MAX_INPUTS && intrinsic->inputs[count].name)
        count++;
    return count;
}

static const IntrinsicInput *input_at(const Intrinsic *intrinsic, uint32_t position)
{
    uint32_t count = input_count(intrinsic);
    return &intrinsic->inputs[position < count ? position : count - 1];
}

const Value *intrinsic_result(const IntrinsicCall *call, TypeKind kind, ExprId expr)
{
    return value_scalar(call->fl, type_plain(kind), call->variability, expr);
}

const Value *refuse_argument(const IntrinsicCall *call, uint32_t input, const char *rule)
{
    Flattener *fl = call->fl;
    const Value *value = call->values[input];
    Span span = call->syntax[input]->span;
    diag_error(fl->diags, span, "'%s' takes %s here, but '%s' is %s", call->intrinsic->name, rule,
               span_excerpt(fl->scratch, span), value ? value_type_name(fl, value) : "not one");
    return NULL;
}

const Value *refuse_first_argument(const IntrinsicCall *call, const char *rule)
{
    Span span = call->syntax[0]->span;
    diag_error(call->fl->diags, span, "'%s' takes %s, which '%s' is not", call->intrinsic->name,
               rule, span_excerpt(call->fl->scratch, span));
    return NULL;
}

ExprId intrinsic_special(const IntrinsicCall *call, TypeKind kind, const ExprId *operands,
                         uint32_t count)
{
    return expr_special(call->fl->ir, (Special)call->intrinsic->variant,
                        type_scalar(type_plain(kind)), operands, count);
}

static const char *kinds_phrase(unsigned takes)
{
    switch (takes & TAKES_ANY) {
    case TAKES_REAL:
        return "a Real";
    case TAKES_INTEGER:
        return "an Integer";
    case TAKES_BOOLEAN:
        return "a Boolean";
    case TAKES_STRING:
        return "a String";
    case TAKES_CLOCK:
        return "a Clock";
    case TAKES_ENUMERATION:
        return "an enumeration value";
    case TAKES_ORDERED:
        return "a number, a Boolean or an enumeration value";
    default:
        return takes & TAKES_STRING ? "a value of a simple type" : "a number";
    }
}

static bool argument_fits(const IntrinsicCall *call, uint32_t input)
{
    const Value *value = call->values[input];
    const IntrinsicInput *rule = input_at(call->intrinsic, input);
    unsigned takes = rule->takes;
    if (!(takes & 1U << value->type.kind))
        return refuse_argument(call, input, kinds_phrase(takes));
    if (takes & AS_SCALAR && value->rank != 0)
        return refuse_argument(call, input, "a scalar");
    if (takes & AS_VECTOR && value->rank != 1)
        return refuse_argument(call, input, "a vector");
    if (takes & AS_MATRIX && value->rank != 2)
        return refuse_argument(call, input, "a matrix");
    if (!(takes & AS_PARAMETER) || value->variability <= VARIABILITY_PARAMETER ||
        call->context->frame)
        return true;
    Span span = call->syntax[input]->span;
    diag_error(call->fl->diags, span,
               "the argument '%s' of '%s' must be a parameter expression, but '%s' can vary",
               rule->name, call->intrinsic->name, span_excerpt(call->fl->scratch, span));
    return false;
}

static bool match_inputs(IntrinsicCall *call, const AstExpr *expr)
{
    const Intrinsic *intrinsic = call->intrinsic;
    uint32_t count = input_count(intrinsic);
    uint32_t given = expr->call->positional.count;
    bool repeats = count > 0 && intrinsic->inputs[count - 1].takes & AS_REPEATED;
    call->count = repeats && given > count ? given : count;
    call->syntax = ARENA_ARRAY(call->fl->scratch, const AstExpr *, call->count);
    call->values = ARENA_ARRAY(call->fl->scratch, const Value *, call->count);

    const char **names = ARENA_ARRAY(call->fl->scratch, const char *, call->count);
    uint32_t required = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        names[i] = input_at(intrinsic, i)->name;
        required += !(input_at(intrinsic, i)->takes & AS_OPTIONAL);
    }
    return match_arguments(call->context, expr, names, call->count, required, call->syntax);
}

/* `first` is the value of the first argument if that has been lowered already, and else NULL. */
static bool lower_inputs(IntrinsicCall *call, const Value *first)
{
    bool ok = true;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!call->syntax[i] || input_at(call->intrinsic, i)->takes & AS_WRITTEN)
            continue;
        call->values[i] = i == 0 && first ? first : lower(call->context, call->syntax[i]);
        if (call->values[i] && argument_fits(call, i))
            call->variability = variability_max(call->variability, call->values[i]->variability);
        else
            ok = false;
    }
    return ok;
}

static bool take_items(IntrinsicCall *call, Elementwise *each)
{
    ValueList arrays = {0};
    for (uint32_t i = 0; i < call->count; i++)
        if (call->values[i] && input_at(call->intrinsic, i)->takes & AS_ITEMS)
            VEC_PUSH(call->fl->scratch, arrays, call->values[i]);
    if (!elementwise_operands(call->fl, arrays, call->span, each)) {
        diag_error(call->fl->diags, call->span, "the arrays passed to '%s' must have one size",
                   call->intrinsic->name);
        return false;
    }
    for (uint32_t i = 0; i < call->count; i++)
        if (call->values[i] && input_at(call->intrinsic, i)->takes & AS_ITEMS)
            call->values[i] = elementwise_item(each, call->values[i]);
    return true;
}

/* Calls an operator record's own version of the built-in, which may take any further arguments. */
static const Value *lower_overloaded(const IntrinsicCall *call, const AstExpr *expr,
                                     const Value *first)
{
    Flattener *fl = call->fl;
    CallArgumentList arguments = {0};
    const Value *result = NULL;
    const char *name = text_format(fl->scratch, "'%s'", call->intrinsic->name);
    if (lower_arguments(call->context, expr->call, &arguments) &&
        overload_call(call->context, first->type, name, arguments, expr->span, &result) ==
            OVERLOAD_NONE)
        diag_error(fl->diags, expr->span, "%s has no operator %s for these arguments",
                   value_type_name(fl, first), name);
    return result;
}

static const Value *lower_iterated(const IntrinsicCall *call, const AstCall *syntax)
{
    const AstExpr *body = syntax->positional.items[0];
    return call->intrinsic->flags & REDUCES
               ? lower_reduction(call->context, (Reduction)call->intrinsic->variant, body,
                                 syntax->iterators)
               : lower_comprehension(call->context, body, syntax->iterators);
}

static const Value *invoke(IntrinsicCall call, const AstExpr *expr)
{
    const Intrinsic *intrinsic = call.intrinsic;
    const AstCall *syntax = expr->call;
    if (syntax->iterators.count > 0 && intrinsic->flags & (REDUCES | COLLECTS))
        return lower_iterated(&call, syntax);

    const Value *first = NULL;
    if (intrinsic->flags & OVERLOADS && syntax->positional.count > 0) {
        first = lower(call.context, syntax->positional.items[0]);
        if (!first || first->type.kind == KIND_RECORD)
            return first ? lower_overloaded(&call, expr, first) : NULL;
    }
    Elementwise each;
    if (!match_inputs(&call, expr) || !lower_inputs(&call, first) || !take_items(&call, &each))
        return NULL;
    return elementwise_end(&each, intrinsic->lower(&call));
}

bool lower_intrinsic(const LowerContext *context, const Intrinsic *intrinsic, const AstExpr *expr,
                     ValueList *outputs)
{
    Flattener *fl = context->fl;
    if (intrinsic->flags & ONLY_IN_MODELS && context->frame) {
        diag_error(fl->diags, expr->span, "'%s' cannot be used in a function", intrinsic->name);
        return false;
    }
    if (intrinsic->flags & NOT_IN_ACTIONS && context->in_action) {
        diag_error(fl->diags, expr->span, "'%s' cannot be used in an action", intrinsic->name);
        diag_hint(fl->diags, "let an equation give it to a variable, and read that");
        return false;
    }
    IntrinsicCall call = {.context = context, .fl = fl, .intrinsic = intrinsic, .span = expr->span};
    for (; call.output < (intrinsic->flags & TWO_OUTPUTS ? 2U : 1U); call.output++) {
        VEC_PUSH(fl->scratch, *outputs, invoke(call, expr));
        if (!VEC_LAST(*outputs))
            return false;
    }
    return true;
}

ExprId map_accesses(Flattener *fl, ExprId expr, AccessMap *map)
{
    Ir *ir = fl->ir;
    Expr node = ir_expr(ir, expr);
    if (!(node.traits & HAS_VARIABLE))
        return expr;
    if (expr_accessed(ir, expr) != VAR_NONE && node.rank == 0)
        return map(ir, expr);
    if (node.kind == EXPR_ARRAY) {
        ExprId *items = ARENA_ARRAY(fl->scratch, ExprId, node.count);
        for (uint32_t i = 0; i < node.count; i++)
            items[i] = map_accesses(fl, node.operands[i], map);
        return expr_array(ir, items, node.count);
    }
    if (node.kind == EXPR_ELEMENT && expr_accessed(ir, expr) == VAR_NONE)
        return expr_element(ir, map_accesses(fl, node.operands[0], map), node.operands[1]);
    if (node.rank > 0) {
        ExprId at = new_iterator(fl);
        return expr_tabulate(ir, at, expr_size(ir, expr, 0),
                             map_accesses(fl, expr_element(ir, expr, at), map));
    }
    if (node.kind == EXPR_IF)
        return expr_if(ir, node.operands[0], map_accesses(fl, node.operands[1], map),
                       map_accesses(fl, node.operands[2], map));
    return expr;
}
