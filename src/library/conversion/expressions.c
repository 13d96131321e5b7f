/* Converting names and expressions. */
#include "library/conversion/converter.h"

#include <assert.h>

/* Puts `names` in the place of the parts [begin, end); the last keeps its subscripts. */
static AstPath splice(Converter *converter, AstPath path, uint32_t begin, uint32_t end,
                      NameList names)
{
    const AstPart *parts = path.parts.items;
    assert(parts && begin < end);
    Span span = span_join(parts[begin].span, parts[end - 1].span);
    AstPath result = {.global = path.global, .span = path.span};
    for (uint32_t i = 0; i < begin; i++)
        VEC_PUSH(converter->arena, result.parts, parts[i]);
    for (uint32_t i = 0; i < names.count; i++) {
        AstExprList subscripts =
            i + 1 == names.count ? parts[end - 1].subscripts : (AstExprList){0};
        VEC_PUSH(converter->arena, result.parts, (AstPart){names.items[i], span, subscripts});
    }
    for (uint32_t i = end; i < path.parts.count; i++)
        VEC_PUSH(converter->arena, result.parts, parts[i]);
    note_change(converter, span, true);
    return result;
}

AstPath convert_path(Converter *converter, AstPath path, const Trail *trail)
{
    EACH_COPIED (converter, part, path.parts)
        part->subscripts = convert_exprs(converter, part->subscripts);
    Mark class = trail->class, element = trail->element, message = trail->message;
    if (message.rule && message.length > class.length)
        diag_warning(converter->lookup.library->parser.diags, path.span,
                     "'%s' cannot be converted to the library's new version: %s",
                     message.rule->name->text, message.rule->message);
    if (element.rule && element.length - element.rule->element_length >= class.length)
        path = splice(converter, path, element.length - element.rule->element_length,
                      element.length, element.rule->new_element);
    if (class.rule) {
        path = splice(converter, path, 0, class.length, class.rule->new_class);
        path.global = true;
    }
    return path;
}

Trail convert_name(Converter *converter, AstPath *path)
{
    /* A rule's own text is in the new names already. */
    Trail trail = converter->holes.count ? (Trail){0}
                                         : follow_name(&converter->lookup, converter->place, path);
    *path = convert_path(converter, *path, &trail);
    return trail;
}

AstExprList convert_exprs(Converter *converter, AstExprList list)
{
    EACH_COPIED (converter, item, list)
        *item = convert_expr(converter, *item);
    return list;
}

AstIteratorList convert_iterators(Converter *converter, AstIteratorList list)
{
    EACH_COPIED (converter, iterator, list)
        iterator->range = convert_expr(converter, iterator->range);
    return list;
}

static const AstCall *convert_call(Converter *converter, const AstCall *call)
{
    AstCall *copy = COPY_OF(converter, call);
    Meaning function = convert_name(converter, &copy->function).meaning;
    copy->positional = convert_exprs(converter, copy->positional);
    copy->iterators = convert_iterators(converter, copy->iterators);
    EACH_COPIED (converter, named, copy->named) {
        AstPart part = {.name = named->name, .span = named->span};
        AstPath name = {.parts = {&part, 1, 1}, .span = named->span};
        Trail trail = follow_within(&converter->lookup, function, &name);
        named->name = convert_path(converter, name, &trail).parts.items[0].name;
        named->value = convert_expr(converter, named->value);
    }
    return copy;
}

static void convert_operands(Converter *converter, AstExpr *expr)
{
    switch (expr->kind) {
    case AST_REFERENCE:
        convert_name(converter, &expr->path);
        break;
    case AST_CALL:
    case AST_PARTIAL_CALL:
        expr->call = convert_call(converter, expr->call);
        break;
    case AST_UNARY:
        expr->unary.operand = convert_expr(converter, expr->unary.operand);
        break;
    case AST_BINARY:
        expr->binary.left = convert_expr(converter, expr->binary.left);
        expr->binary.right = convert_expr(converter, expr->binary.right);
        break;
    case AST_CHAIN:
        EACH_COPIED (converter, term, expr->terms)
            term->value = convert_expr(converter, term->value);
        break;
    case AST_IF:
        EACH_COPIED (converter, branch, expr->choice.branches) {
            branch->condition = convert_expr(converter, branch->condition);
            branch->value = convert_expr(converter, branch->value);
        }
        expr->choice.otherwise = convert_expr(converter, expr->choice.otherwise);
        break;
    case AST_RANGE:
        expr->range.first = convert_expr(converter, expr->range.first);
        expr->range.step = convert_expr(converter, expr->range.step);
        expr->range.last = convert_expr(converter, expr->range.last);
        break;
    case AST_ARRAY:
    case AST_MATRIX:
    case AST_MATRIX_ROW:
    case AST_TUPLE:
        expr->items = convert_exprs(converter, expr->items);
        break;
    case AST_COMPREHENSION:
        expr->comprehension.value = convert_expr(converter, expr->comprehension.value);
        expr->comprehension.iterators = convert_iterators(converter, expr->comprehension.iterators);
        break;
    case AST_SUBSCRIPTED:
        expr->subscripted.value = convert_expr(converter, expr->subscripted.value);
        expr->subscripted.subscripts = convert_exprs(converter, expr->subscripted.subscripts);
        break;
    case AST_NEW: {
        AstPath *type = COPY_OF(converter, expr->creation.type);
        expr->creation.modification =
            convert_use(converter, type, expr->creation.modification, false);
        expr->creation.type = type;
        break;
    }
    default:
        break;
    }
}

const AstExpr *convert_expr(Converter *converter, const AstExpr *expr)
{
    if (!expr)
        return NULL;
    VEC_EACH (hole, converter->holes)
        if (expr->kind == AST_REFERENCE && expr->path.parts.items[0].name == hole->name)
            return hole->value;
    AstExpr *copy = COPY_OF(converter, expr);
    convert_operands(converter, copy);
    return copy;
}
