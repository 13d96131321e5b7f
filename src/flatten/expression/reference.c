/* Lowers component references, such as `a.b[2].c`. The first identifier is looked up among the
 * iterators, the charts and the enclosing scopes (specification, 5.3). The path then descends the
 * instance tree as far as it can, and continues through the fields and subscripts of a value.
 *
 * Each element of an array of composites is an instance of its own, so `r[7].v` touches only one of
 * them. A subscript that is known only at run time selects from the list of all elements. A
 * symbolic iterator cannot select an instance in an equation, which makes the loop around it
 * unroll. */
#include "flatten/chart/chart.h"
#include "flatten/function/function.h"

static const Value *follow_instance(PathCursor cursor, Instance *instance);

static PathCursor cursor_next(PathCursor cursor)
{
    cursor.part++;
    return cursor;
}

const Value *follow_value(PathCursor cursor, const Value *value, uint32_t first)
{
    for (;; cursor.part++) {
        const AstPart *part = cursor.part;
        value = lower_slice(cursor.context, value, first, part->subscripts, part->name->text);
        if (!value || part == cursor.last)
            return value;
        const Value *field = value_field(value, part[1].name);
        if (!field) {
            report_unknown_field(cursor.context->fl, value, part + 1);
            return NULL;
        }
        first = value->rank;
        value = field;
    }
}

/* Classes */

static const Value *enumeration_literal(PathCursor cursor, Instance *class, AstLiteralList literals)
{
    Flattener *fl = cursor.context->fl;
    const AstPart *part = cursor.part;
    Nearest nearest = {.wanted = part->name->text};
    for (uint32_t i = 0; i < literals.count; i++) {
        if (literals.items[i].name == part->name)
            return follow_value(cursor,
                                index_at(fl, (Type){KIND_ENUMERATION, class}, VARIABILITY_CONSTANT,
                                         expr_integer(fl->ir, i + 1)),
                                0);
        nearest_offer(&nearest, literals.items[i].name->text);
    }
    diag_error(fl->diags, part->span, "the enumeration '%s' has no literal '%s'", class->name->text,
               part->name->text);
    diag_suggest(fl->diags, &nearest);
    return NULL;
}

static bool is_enumeration_type(Flattener *fl, Instance *class)
{
    if (class->declaration && class->declaration->definition->restriction == AST_IS_PACKAGE)
        return false; /* This answer avoids instantiating the whole package. */
    const InstanceContents *contents = instance_contents(fl->tree, class);
    return contents && contents->underlying == UNDERLYING_ENUMERATION;
}

static const Value *follow_class(PathCursor cursor, Instance *class)
{
    Flattener *fl = cursor.context->fl;
    const AstPart *part = cursor.part;
    if (part->subscripts.count > 0) {
        diag_error(fl->diags, part->span, "'%s' is a class, so it takes no subscript",
                   part->name->text);
        return NULL;
    }
    if (part != cursor.last && !is_enumeration_type(fl, class)) {
        Instance *member = instance_select(fl->tree, class, part + 1, false);
        return member ? follow_instance(cursor_next(cursor), member) : NULL;
    }
    const InstanceContents *contents = instance_contents(fl->tree, class);
    if (!contents)
        return NULL;
    if (part != cursor.last)
        return enumeration_literal(cursor_next(cursor), class, contents->literals);
    if (contents->restriction == AST_IS_FUNCTION)
        return value_function(fl, class);
    diag_error(fl->diags, part->span, "'%s' is a %s, not a value", part->name->text,
               ast_restriction_spelling(contents->restriction));
    return NULL;
}

/* Components */

/* Follows the rest of the path from a scalar composite, or from one element of an array of them. */
static const Value *follow_member(PathCursor cursor, Instance *composite)
{
    Flattener *fl = cursor.context->fl;
    if (cursor.part == cursor.last)
        return cursor.query ? cursor.query->answer(cursor.query, cursor, composite)
                            : component_value(fl, composite, cursor.part->span);

    cursor.part++;
    if (names_chart(fl, composite, cursor.part->name))
        return follow_chart(cursor, composite);
    Instance *member = instance_select(fl->tree, composite, cursor.part, false);
    return member ? follow_instance(cursor, member) : NULL;
}

static bool may_be_read(Flattener *fl, Instance *component, const InstanceContents *contents,
                        Span use)
{
    bool present;
    if (!contents->condition.expr)
        return true;
    if (!component_presence(fl, component, &present))
        return false;
    if (present && contents->prefixes & AST_PREFIX_INNER)
        return true; /* The outers that refer to it cannot know of the condition. */
    bool is_accepted = diag_tolerate_if(
        fl->diags, present, use, "'%s' is a conditional component%s, so only a connect may name it",
        component->name->text, present ? "" : " that is absent");
    diag_hint(fl->diags, "connect it to a connector without a condition, and use that");
    return is_accepted;
}

static const Value *follow_elements(PathCursor cursor, Instance *array);

static const Value *follow_instance(PathCursor cursor, Instance *instance)
{
    Flattener *fl = cursor.context->fl;
    if (instance->kind == INSTANCE_CLASS)
        return follow_class(cursor, instance);

    FunctionFrame *frame = cursor.context->frame;
    DiagMark mark = diag_mark(fl->diags);
    const Value *value = frame ? frame_value(fl, frame, instance) : NULL;
    if (value)
        return follow_value(cursor, value, 0);

    const InstanceContents *contents = instance_contents(fl->tree, instance);
    if (diag_failed_since(fl->diags, mark) || !contents ||
        !may_be_read(fl, instance, contents, cursor.part->span))
        return NULL;
    bool has_subscripts = cursor.part->subscripts.count > 0;
    if (contents->underlying == UNDERLYING_COMPOSITE &&
        (has_subscripts || cursor.part != cursor.last || cursor.query))
        return has_subscripts || contents->dimensions.count > 0 ? follow_elements(cursor, instance)
                                                                : follow_member(cursor, instance);
    value = component_value(fl, instance, cursor.part->span);
    return value ? follow_value(cursor, value, 0) : NULL;
}

/* Whole paths */

const Value *find_iterator(const LowerContext *context, const AstPath *path)
{
    if (path->global)
        return NULL;
    for (const IteratorBinding *bound = context->iterators; bound; bound = bound->outer)
        if (bound->name == path->parts.items[0].name)
            return bound->value;
    ExtraScope *extra_scope = context->extra_scope;
    return extra_scope ? extra_scope->find(extra_scope, path->parts.items[0].name) : NULL;
}

Instance *reference_head(const LowerContext *context, const AstPath *path)
{
    if (find_iterator(context, path))
        return NULL;
    return scope_lookup_head(context->fl->tree, context->scope, path);
}

Instance *require_head(const LowerContext *context, const AstPath *path, bool is_called)
{
    DiagMark mark = diag_mark(context->fl->diags);
    Instance *head = reference_head(context, path);
    if (!head && !diag_failed_since(context->fl->diags, mark))
        report_unknown_name(context, path, is_called);
    return head;
}

Instance *reference_declared(const LowerContext *context, const AstPath *path)
{
    InstanceTree *tree = context->fl->tree;
    Instance *instance = reference_head(context, path);
    for (uint32_t i = 1; instance && i < path->parts.count; i++) {
        instance = instance_member(tree, instance, path->parts.items[i].name);
        instance = instance ? instance_resolve(tree, instance) : NULL;
    }
    return instance;
}

static const Value *lower_time(const LowerContext *context, Span span)
{
    Flattener *fl = context->fl;
    Instance *instance = scope_instance(context->scope);
    const InstanceContents *around = instance ? instance_contents(fl->tree, instance) : NULL;
    AstRestriction restriction = around ? around->restriction : AST_IS_MODEL;
    if (context->frame)
        restriction = AST_IS_FUNCTION;
    if (ast_is_model_like(restriction))
        return value_scalar(fl, type_plain(KIND_REAL), VARIABILITY_CONTINUOUS,
                            expr_variable(fl->ir, VAR_TIME));
    diag_error(fl->diags, span, "'time' exists only in models and blocks, not in a %s",
               ast_restriction_spelling(restriction));
    if (context->frame)
        diag_hint(fl->diags, "give the function an input for it");
    return NULL;
}

const Value *lower_reference(const LowerContext *context, const AstPath *path)
{
    return follow_path(context, path, NULL);
}

const Value *follow_path(const LowerContext *context, const AstPath *path, PathQuery *query)
{
    PathCursor cursor = {context, path->parts.items, &VEC_LAST(path->parts), query};
    const Value *value = find_iterator(context, path);
    if (value)
        return follow_value(cursor, value, 0);
    Instance *around = scope_instance(context->scope);
    if (!path->global && names_chart(context->fl, around, cursor.part->name))
        return follow_chart(cursor, around);

    DiagMark mark = diag_mark(context->fl->diags);
    Instance *head = reference_head(context, path);
    if (head)
        return follow_instance(cursor, head);
    if (diag_failed_since(context->fl->diags, mark))
        return NULL;
    if (!name_is(cursor.part->name, "time")) {
        report_unknown_name(context, path, false);
        return NULL;
    }
    value = lower_time(context, path->span);
    return value ? follow_value(cursor, value, 0) : NULL;
}

Instance *reference_instance(const LowerContext *context, Instance *head, const AstPath *path,
                             bool as_function)
{
    Instance *instance = head;
    PathCursor cursor = {context, path->parts.items, &VEC_LAST(path->parts), NULL};
    for (; instance; cursor.part++) {
        const InstanceContents *contents = instance->kind == INSTANCE_CLASS
                                               ? NULL
                                               : instance_contents(context->fl->tree, instance);
        if (contents && as_function &&
            !may_be_read(context->fl, instance, contents, cursor.part->span))
            return NULL;
        /* An array of a predefined type stays whole, because it can be one node of the connection
         * graph. */
        if (contents &&
            (contents->underlying == UNDERLYING_COMPOSITE || cursor.part->subscripts.count > 0))
            instance = one_element(cursor, instance);
        if (!instance || cursor.part == cursor.last)
            break;
        bool only_classes = head->kind != INSTANCE_CLASS && instance->kind == INSTANCE_CLASS;
        instance = instance_select(context->fl->tree, instance, cursor.part + 1, as_function);
        if (instance && only_classes && instance->kind != INSTANCE_CLASS) {
            diag_error(context->fl->diags, cursor.part[1].span,
                       "'%s' is a component, but after a component's class only classes may follow",
                       instance->name->text);
            return NULL;
        }
    }
    return instance;
}

bool names_index_type(const LowerContext *context, const AstExpr *expr, Dimension *dimension)
{
    Flattener *fl = context->fl;
    if (expr->kind != AST_REFERENCE)
        return false;
    DiagMark mark = diag_mark(fl->diags);
    Instance *class = reference_head(context, &expr->path);
    for (uint32_t i = 1; i < expr->path.parts.count && class; i++)
        class = class->kind == INSTANCE_CLASS && !is_enumeration_type(fl, class)
                    ? instance_select(fl->tree, class, &expr->path.parts.items[i], false)
                    : NULL;
    const InstanceContents *contents =
        class && class->kind == INSTANCE_CLASS ? instance_contents(fl->tree, class) : NULL;
    if (diag_failed_since(fl->diags, mark) || !contents)
        return false;
    if (contents->underlying == UNDERLYING_BOOLEAN)
        *dimension = (Dimension){expr_integer(fl->ir, 2), type_plain(KIND_BOOLEAN)};
    else if (contents->underlying == UNDERLYING_ENUMERATION)
        *dimension =
            (Dimension){expr_integer(fl->ir, contents->literals.count), {KIND_ENUMERATION, class}};
    return contents->underlying == UNDERLYING_BOOLEAN ||
           contents->underlying == UNDERLYING_ENUMERATION;
}

/* Arrays of composites */

/* A selection walks through the elements that subscripts select from an array of composites. */
typedef struct {
    PathCursor cursor;
    Instance *array;
    const Dimension *dimensions;
    uint32_t rank;
    ValueList subscripts; /* has one entry for each dimension */
    uint32_t *positions;  /* the position of the current element */
} ElementSelection;

static const Value *select_from(ElementSelection *selection, uint32_t dimension);

static bool set_position(ElementSelection *selection, uint32_t dimension, ExprId position)
{
    Flattener *fl = selection->cursor.context->fl;
    const AstPart *part = selection->cursor.part;
    uint32_t size = dimension_size(fl, selection->dimensions[dimension]);
    position = evaluate_expr(fl, position, part->span, "a subscript of an array of components");
    if (position == EXPR_NONE || !position_fits(fl, position, size, part->name->text, part->span))
        return false;
    selection->positions[dimension] = (uint32_t)ir_expr(fl->ir, position).number;
    return true;
}

static const Value *select_at(ElementSelection *selection, uint32_t dimension, ExprId position)
{
    return set_position(selection, dimension, position) ? select_from(selection, dimension + 1)
                                                        : NULL;
}

/* Selects the elements at a vector of positions, or all elements if `positions` is NULL. */
static const Value *select_several(ElementSelection *selection, uint32_t dimension,
                                   const Value *positions)
{
    Flattener *fl = selection->cursor.context->fl;
    Dimension extent = positions ? positions->dimensions[0] : selection->dimensions[dimension];
    uint32_t count = 0;
    dimension_count(fl, extent, &count);
    if (count == 0) {
        const Value *sample = select_at(selection, dimension, EXPR_ONE);
        return sample ? value_tabulate(fl, new_iterator(fl), extent, sample) : NULL;
    }
    ValueList items = {0};
    for (uint32_t i = 1; i <= count; i++) {
        ExprId at = expr_integer(fl->ir, i);
        const Value *item = select_at(selection, dimension,
                                      positions ? expr_element(fl->ir, positions->expr, at) : at);
        if (!item)
            return NULL;
        VEC_PUSH(fl->scratch, items, item);
    }
    return values_unify(fl, items, selection->cursor.last->span, "the members of an array")
               ? value_array(fl, items, extent.index)
               : NULL;
}

static const Value *select_from(ElementSelection *selection, uint32_t dimension)
{
    const LowerContext *context = selection->cursor.context;
    if (dimension == selection->rank) {
        Instance *element = component_element(context->fl, selection->array, selection->positions);
        return element ? follow_member(selection->cursor, element) : NULL;
    }
    const Value *subscript = selection->subscripts.items[dimension];
    if (subscript && is_chosen_at_run_time(context, subscript)) {
        const Value *all = select_several(selection, dimension, NULL);
        return all ? value_slice(context->fl, all, 0, (ValueList){&subscript, 1, 1}) : NULL;
    }
    return subscript && subscript->rank == 0 ? select_at(selection, dimension, subscript->expr)
                                             : select_several(selection, dimension, subscript);
}

static bool selection_begin(ElementSelection *selection, PathCursor cursor, Instance *array)
{
    Flattener *fl = cursor.context->fl;
    *selection = (ElementSelection){.cursor = cursor, .array = array};
    if (!component_dimensions(fl, array, &selection->dimensions, &selection->rank) ||
        !lower_subscripts(cursor.context, cursor.part->subscripts, selection->dimensions,
                          selection->rank, cursor.part->name->text, &selection->subscripts))
        return false;
    while (selection->subscripts.count < selection->rank)
        VEC_PUSH(fl->scratch, selection->subscripts, NULL);
    selection->positions = ARENA_ARRAY(fl->scratch, uint32_t, selection->rank);
    return true;
}

static bool has_no_elements(const ElementSelection *selection)
{
    for (uint32_t i = 0; i < selection->rank; i++)
        if (expr_is(selection->cursor.context->fl->ir, selection->dimensions[i].size, 0))
            return true;
    return false;
}

static bool leads_into_chart(PathCursor cursor, Instance *instance)
{
    Flattener *fl = cursor.context->fl;
    while (instance && cursor.part++ != cursor.last) {
        if (names_chart(fl, instance, cursor.part->name))
            return true;
        instance = instance_member(fl->tree, instance, cursor.part->name);
    }
    return false;
}

/* Follows a path into an empty array. The body of a loop over such an array is still lowered, so
 * the reference needs a type even though no element exists. */
static const Value *follow_empty_array(const ElementSelection *selection)
{
    PathCursor cursor = selection->cursor;
    Flattener *fl = cursor.context->fl;
    if (!cursor.query && !leads_into_chart(cursor, selection->array)) {
        const Value *value = component_value(fl, selection->array, cursor.part->span);
        return value ? follow_value(cursor, value, 0) : NULL;
    }
    const Value *item =
        cursor.query ? cursor.query->answer(cursor.query, cursor, NULL)
                     : value_scalar(fl, type_plain(KIND_BOOLEAN), VARIABILITY_DISCRETE, EXPR_FALSE);
    return value_slice(fl, value_repeat(fl, item, selection->dimensions, selection->rank), 0,
                       selection->subscripts);
}

/* Follows the rest of the path from each element that the subscripts of the cursor's part
 * select. */
static const Value *follow_elements(PathCursor cursor, Instance *array)
{
    ElementSelection selection;
    if (!selection_begin(&selection, cursor, array))
        return NULL;
    return has_no_elements(&selection) ? follow_empty_array(&selection)
                                       : select_from(&selection, 0);
}

Instance *one_element(PathCursor cursor, Instance *component)
{
    Flattener *fl = cursor.context->fl;
    ElementSelection selection;
    if (!selection_begin(&selection, cursor, component))
        return NULL;
    for (uint32_t i = 0; i < selection.rank; i++) {
        const Value *subscript = selection.subscripts.items[i];
        if (!subscript || subscript->rank > 0) {
            diag_error(fl->diags, cursor.part->span, "one element of the array '%s' is needed here",
                       cursor.part->name->text);
            return NULL;
        }
        if (!set_position(&selection, i, subscript->expr))
            return NULL;
    }
    return selection.rank > 0 ? component_element(fl, component, selection.positions) : component;
}
