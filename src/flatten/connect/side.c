/* Expands one argument of connect into the scalar connectors that it names (specification, 9.1).
 * The path is followed down the instance tree, through every element that its subscripts select.
 * Within an expandable connector it may name what is not declared, and the result is then only a
 * name. */
#include "base/limit.h"
#include "flatten/connect/connect.h"
#include "flatten/expression/lowering.h"

const char *offset_label(Arena *arena, const uint32_t *sizes, uint32_t rank, uint32_t offset)
{
    const char *label = rank ? "]" : "";
    for (uint32_t i = rank; i-- > 0; offset /= sizes[i])
        label = text_format(arena, "%c%u%s", i ? ',' : '[', offset % sizes[i] + 1, label);
    return label;
}

typedef struct {
    const LowerContext *context;
    const AstPath *path;
    ConnectSide *side;
    uint32_t shaped; /* how many parts have added their sizes to the side */
} SideWalk;

/* This holds the positions, from 1, that one subscript selects in a dimension. */
typedef struct {
    IndexList positions;
    bool is_scalar;
} SubscriptPositions;

/* `positions` is NULL to select the whole dimension. */
static bool pick_positions(const LowerContext *context, const Value *positions,
                           const Dimension *dimension, Span span, SubscriptPositions *pick)
{
    Flattener *fl = context->fl;
    double size = ir_expr(fl->ir, dimension->size).number;
    for (uint32_t i = 1; !positions && i <= size; i++)
        VEC_PUSH(fl->scratch, pick->positions, i);
    if (!positions)
        return true;
    if (!(positions = evaluate(context, positions, span, "a subscript in connect")))
        return false;
    ExprList items = {0};
    add_scalars(fl, positions->expr, &items);
    VEC_EACH (item, items) {
        double position = ir_expr(fl->ir, *item).number;
        if (position < 1 || position > size) {
            diag_error(fl->diags, span, "the subscript %.0f is out of range", position);
            return false;
        }
        VEC_PUSH(fl->scratch, pick->positions, (uint32_t)position);
    }
    pick->is_scalar = positions->rank == 0;
    return true;
}

/* Returns the subscripts of each element that the part `at` selects, `rank` numbers for each. The
 * number of elements is stored in `count`. */
static const uint32_t *pick_elements(SideWalk *walk, uint32_t at, const Dimension *dimensions,
                                     uint32_t rank, uint32_t *count)
{
    Flattener *fl = walk->context->fl;
    const AstPart *part = &walk->path->parts.items[at];
    SubscriptPositions *picks = ARENA_ARRAY(fl->scratch, SubscriptPositions, rank);
    ValueList written = {0};
    if (!lower_subscripts(walk->context, part->subscripts, dimensions, rank, part->name->text,
                          &written))
        return NULL;
    *count = 1;
    for (uint32_t i = 0; i < rank; i++) {
        if (!pick_positions(walk->context, i < written.count ? written.items[i] : NULL,
                            &dimensions[i], part->span, &picks[i]))
            return NULL;
        *count *= picks[i].positions.count;
        if (walk->shaped <= at && !picks[i].is_scalar)
            VEC_PUSH(fl->scratch, walk->side->sizes, picks[i].positions.count);
    }
    walk->shaped = walk->shaped > at ? walk->shaped : at + 1;

    uint32_t *subscripts = ARENA_ARRAY(fl->scratch, uint32_t, (size_t)*count * rank + 1);
    for (uint32_t element = 0; element < *count; element++)
        for (uint32_t i = rank, rest = element; i-- > 0; rest /= picks[i].positions.count)
            subscripts[element * rank + i] =
                picks[i].positions.items[rest % picks[i].positions.count];
    return subscripts;
}

static uint32_t count_colons(AstExprList subscripts)
{
    uint32_t count = 0;
    VEC_EACH (subscript, subscripts)
        count += (*subscript)->kind == AST_COLON;
    return count;
}

/* Follows the parts from `at` on, which name an undeclared member of an expandable connector. */
static bool descend_undeclared(SideWalk *walk, uint32_t at, const char *name)
{
    Flattener *fl = walk->context->fl;
    if (at == walk->path->parts.count) {
        VEC_PUSH(fl->scratch, walk->side->ends, (ConnectEnd){.signal = name});
        return true;
    }
    const AstPart *part = &walk->path->parts.items[at];
    uint32_t rank = part->subscripts.count;
    name = text_format(fl->scratch, "%s.%s", name, part->name->text);
    if (count_colons(part->subscripts) == rank)
        return descend_undeclared(walk, at + 1, name);
    if (count_colons(part->subscripts)) {
        diag_error(fl->diags, part->span,
                   "the size of '%s' is not declared, so ':' cannot stand for a part of it", name);
        return false;
    }
    Dimension *dimensions = ARENA_ARRAY(fl->scratch, Dimension, rank);
    for (uint32_t i = 0; i < rank; i++)
        dimensions[i] = dimension_of(expr_integer(fl->ir, LIMIT_SCALARS));
    uint32_t count = 0;
    const uint32_t *subscripts = pick_elements(walk, at, dimensions, rank, &count);
    for (uint32_t element = 0; subscripts && element < count; element++) {
        Text longer = {.arena = fl->scratch};
        text_add(&longer, name);
        for (uint32_t i = 0; i < rank; i++)
            text_addf(&longer, "%c%u", i ? ',' : '[', subscripts[element * rank + i]);
        text_add(&longer, "]");
        if (!descend_undeclared(walk, at + 1, text_string(&longer)))
            return false;
    }
    return subscripts != NULL;
}

bool has_unknown_size(const InstanceContents *contents)
{
    VEC_EACH (dimension, contents->dimensions)
        if (dimension->expr->kind == AST_COLON && !contents->binding.value.expr)
            return true;
    return false;
}

static bool add_absent_end(Flattener *fl, ConnectSide *side, Instance *absent)
{
    VEC_PUSH(fl->scratch, side->ends, (ConnectEnd){.instance = absent, .is_absent = true});
    return true;
}

static bool descend(SideWalk *walk, uint32_t at, Instance *instance, bool in_bus);

/* Follows the rest of the path from one element, or one scalar, of the part `at`. */
static bool descend_from(SideWalk *walk, uint32_t at, ConnectEnd end, bool in_bus)
{
    Flattener *fl = walk->context->fl;
    if (at + 1 == walk->path->parts.count) {
        end.signal = in_bus ? component_name(fl, end.instance) : NULL;
        VEC_PUSH(fl->scratch, walk->side->ends, end);
        return true;
    }
    const AstPart *next = &walk->path->parts.items[at + 1];
    Instance *member = instance_member(fl->tree, end.instance, next->name);
    if (is_expandable(fl, end.instance)) {
        const InstanceContents *contents = member ? instance_contents(fl->tree, member) : NULL;
        if (!member || (contents && has_unknown_size(contents)))
            return descend_undeclared(walk, at + 1, component_name(fl, end.instance));
        in_bus = true;
    }
    bool present = true;
    if (member && !component_presence(fl, member, &present))
        return false;
    walk->side->is_outer |= member && instance_is_only_outer(member);
    if (!present)
        return add_absent_end(fl, walk->side, member);
    member = instance_select(fl->tree, end.instance, next, false);
    return member && descend(walk, at + 1, member, in_bus);
}

/* The allowed forms are c1.c2..., where all are connectors, and m.c1.c2... (specification, 9.1). */
static bool check_form(const SideWalk *walk, uint32_t at, const Component *component)
{
    Flattener *fl = walk->context->fl;
    const AstPart *part = &walk->path->parts.items[at];
    bool is_last = at + 1 == walk->path->parts.count;
    if (component->instance->kind == INSTANCE_CLASS) {
        diag_error(fl->diags, part->span, "'%s' is a class, and only components can be connected",
                   part->name->text);
    } else if (component->contents->restriction == AST_IS_CONNECTOR || (at == 0 && !is_last)) {
        return true;
    } else if (is_last) {
        diag_error(fl->diags, walk->path->span,
                   "'%s' is not a connector, so it cannot be connected",
                   span_excerpt(fl->scratch, walk->path->span));
        diag_hint(fl->diags, component->contents->underlying == UNDERLYING_COMPOSITE
                                 ? "name one of its connectors"
                                 : "to make two variables equal, write an equation");
    } else {
        return diag_tolerate_if(
            fl->diags, ast_is_model_like(component->contents->restriction), part->span,
            "connect reaches only the connectors of this class and of its own components, "
            "and '%s' lies deeper",
            span_excerpt(fl->scratch, walk->path->span));
    }
    return false;
}

static bool descend(SideWalk *walk, uint32_t at, Instance *instance, bool in_bus)
{
    Flattener *fl = walk->context->fl;
    const AstPart *part = &walk->path->parts.items[at];
    const Component *component = component_of(fl, instance);
    const Dimension *dimensions = NULL;
    uint32_t rank = 0;
    if (!component || (!in_bus && !check_form(walk, at, component)) ||
        !component_dimensions(fl, instance, &dimensions, &rank))
        return false;
    if (rank == 0 && part->subscripts.count == 0)
        return descend_from(walk, at, (ConnectEnd){.instance = instance}, in_bus);

    uint32_t count = 0;
    const uint32_t *subscripts = pick_elements(walk, at, dimensions, rank, &count);
    for (uint32_t element = 0; subscripts && element < count; element++) {
        const uint32_t *own = subscripts + element * rank;
        ConnectEnd end = {.instance = instance};
        if (component->contents->underlying == UNDERLYING_COMPOSITE)
            end.instance = component_element(fl, instance, own);
        else
            for (uint32_t i = 0; i < rank; i++)
                end.offset = end.offset * dimension_size(fl, dimensions[i]) + own[i] - 1;
        if (!end.instance || !descend_from(walk, at, end, in_bus))
            return false;
    }
    return subscripts != NULL;
}

bool resolve_side(const LowerContext *context, const AstPath *path, ConnectSide *side)
{
    Flattener *fl = context->fl;
    const AstPart *first = &path->parts.items[0];
    Instance *written = instance_member(fl->tree, scope_instance(context->scope), first->name);
    bool present = true;
    if (written && !component_presence(fl, written, &present))
        return false;
    side->is_outer = written && instance_is_only_outer(written);
    if (!present)
        return add_absent_end(fl, side, written);

    DiagMark mark = diag_mark(fl->diags);
    Instance *head = scope_lookup(fl->tree, context->scope, first, path->global);
    if (!head && !diag_failed_since(fl->diags, mark))
        report_unknown_name(context, path, false);
    if (!head || !component_presence(fl, head, &present))
        return false;
    if (!present)
        return add_absent_end(fl, side, head);
    side->is_outside = instance_contents(fl->tree, head)->restriction == AST_IS_CONNECTOR;
    return descend(&(SideWalk){context, path, side, 0}, 0, head, false);
}
