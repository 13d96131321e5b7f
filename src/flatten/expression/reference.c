/* What a dotted name stands for. A path goes down the instance tree as far as it can,
 * so that `r[7].v` touches one element of `r`, and through the fields of a value from there. */
#include "flatten/chart/chart.h"
#include "flatten/function/function.h"

static const Value *follow_instance(Trail trail, Instance *instance);

static Trail trail_next(Trail trail)
{
    trail.part++;
    return trail;
}

const Value *follow_value(Trail trail, const Value *value, uint32_t first)
{
    for (;; trail.part++) {
        const AstPart *part = trail.part;
        value = lower_slice(trail.context, value, first, part->subscripts, part->name->text);
        if (!value || part == trail.last)
            return value;
        const Value *field = value_field(value, part[1].name);
        if (!field) {
            report_unknown_field(trail.context->fl, value, part + 1);
            return NULL;
        }
        first = value->rank;
        value = field;
    }
}

/* Classes */

static const Value *enumeration_literal(Trail trail, Instance *class, AstLiteralList literals)
{
    Flattener *fl = trail.context->fl;
    const AstPart *part = trail.part;
    Nearest nearest = {.wanted = part->name->text};
    for (uint32_t i = 0; i < literals.count; i++) {
        if (literals.items[i].name == part->name)
            return follow_value(trail,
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
        return false; /* without the cost of its contents */
    const Contents *contents = instance_contents(fl->tree, class);
    return contents && contents->basis == BASIS_ENUMERATION;
}

static const Value *follow_class(Trail trail, Instance *class)
{
    Flattener *fl = trail.context->fl;
    const AstPart *part = trail.part;
    if (part->subscripts.count > 0) {
        diag_error(fl->diags, part->span, "'%s' is a class, so it takes no subscript",
                   part->name->text);
        return NULL;
    }
    if (part != trail.last && !is_enumeration_type(fl, class)) {
        Instance *member = instance_select(fl->tree, class, part + 1, false);
        return member ? follow_instance(trail_next(trail), member) : NULL;
    }
    const Contents *contents = instance_contents(fl->tree, class);
    if (!contents)
        return NULL;
    if (part != trail.last)
        return enumeration_literal(trail_next(trail), class, contents->literals);
    if (contents->restriction == AST_IS_FUNCTION)
        return value_function(fl, class);
    diag_error(fl->diags, part->span, "'%s' is a %s, not a value", part->name->text,
               ast_restriction_spelling(contents->restriction));
    return NULL;
}

/* Components */

const Value *follow_member(Trail trail, Instance *composite)
{
    Flattener *fl = trail.context->fl;
    if (trail.part == trail.last)
        return trail.arrival ? trail.arrival->answer(trail.arrival, trail, composite)
                             : component_value(fl, composite, trail.part->span);

    trail.part++;
    if (names_chart(fl, composite, trail.part->name))
        return follow_chart(trail, composite);
    Instance *member = instance_select(fl->tree, composite, trail.part, false);
    return member ? follow_instance(trail, member) : NULL;
}

static bool may_be_read(Flattener *fl, Instance *component, const Contents *contents, Span use)
{
    bool present;
    if (!contents->condition.expr)
        return true;
    if (!component_presence(fl, component, &present))
        return false;
    if (present && contents->prefixes & AST_PREFIX_INNER)
        return true; /* its outers cannot know of the condition */
    diag_error(fl->diags, use, "'%s' is a conditional component, so only a connect may name it",
               component->name->text);
    diag_hint(fl->diags, "connect it to a connector without a condition, and use that");
    return false;
}

static const Value *follow_instance(Trail trail, Instance *instance)
{
    Flattener *fl = trail.context->fl;
    if (instance->kind == INSTANCE_CLASS)
        return follow_class(trail, instance);

    Frame *frame = trail.context->frame;
    DiagMark mark = diag_mark(fl->diags);
    const Value *value = frame ? frame_value(fl, frame, instance) : NULL;
    if (value)
        return follow_value(trail, value, 0);

    const Contents *contents = instance_contents(fl->tree, instance);
    if (diag_failed_since(fl->diags, mark) || !contents ||
        !may_be_read(fl, instance, contents, trail.part->span))
        return NULL;
    bool has_subscripts = trail.part->subscripts.count > 0;
    if (contents->basis == BASIS_COMPOSITE &&
        (has_subscripts || trail.part != trail.last || trail.arrival))
        return has_subscripts || contents->dimensions.count > 0 ? follow_elements(trail, instance)
                                                                : follow_member(trail, instance);
    value = component_value(fl, instance, trail.part->span);
    return value ? follow_value(trail, value, 0) : NULL;
}

/* Whole paths */

const Value *find_iterator(const Context *context, const AstPath *path)
{
    if (path->global)
        return NULL;
    for (const Iteration *iteration = context->iterations; iteration; iteration = iteration->outer)
        if (iteration->name == path->parts.items[0].name)
            return iteration->value;
    Surroundings *surroundings = context->surroundings;
    return surroundings ? surroundings->find(surroundings, path->parts.items[0].name) : NULL;
}

Instance *reference_head(const Context *context, const AstPath *path)
{
    if (find_iterator(context, path))
        return NULL;
    return scope_lookup_head(context->fl->tree, context->scope, path);
}

Instance *require_head(const Context *context, const AstPath *path, bool is_called)
{
    DiagMark mark = diag_mark(context->fl->diags);
    Instance *head = reference_head(context, path);
    if (!head && !diag_failed_since(context->fl->diags, mark))
        report_unknown_name(context, path, is_called);
    return head;
}

Instance *reference_declared(const Context *context, const AstPath *path)
{
    Tree *tree = context->fl->tree;
    Instance *instance = reference_head(context, path);
    for (uint32_t i = 1; instance && i < path->parts.count; i++) {
        instance = instance_member(tree, instance, path->parts.items[i].name);
        instance = instance ? instance_resolve(tree, instance) : NULL;
    }
    return instance;
}

static const Value *lower_time(const Context *context, Span span)
{
    Flattener *fl = context->fl;
    Instance *instance = scope_instance(context->scope);
    const Contents *around = instance ? instance_contents(fl->tree, instance) : NULL;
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

const Value *lower_reference(const Context *context, const AstPath *path)
{
    return follow_path(context, path, NULL);
}

const Value *follow_path(const Context *context, const AstPath *path, Arrival *arrival)
{
    Trail trail = {context, path->parts.items, &VEC_LAST(path->parts), arrival};
    const Value *value = find_iterator(context, path);
    if (value)
        return follow_value(trail, value, 0);
    Instance *around = scope_instance(context->scope);
    if (!path->global && names_chart(context->fl, around, trail.part->name))
        return follow_chart(trail, around);

    DiagMark mark = diag_mark(context->fl->diags);
    Instance *head = reference_head(context, path);
    if (head)
        return follow_instance(trail, head);
    if (diag_failed_since(context->fl->diags, mark))
        return NULL;
    if (!name_is(trail.part->name, "time")) {
        report_unknown_name(context, path, false);
        return NULL;
    }
    value = lower_time(context, path->span);
    return value ? follow_value(trail, value, 0) : NULL;
}

Instance *reference_instance(const Context *context, Instance *head, const AstPath *path,
                             bool as_function)
{
    Instance *instance = head;
    Trail trail = {context, path->parts.items, &VEC_LAST(path->parts), NULL};
    for (; instance; trail.part++) {
        const Contents *contents = instance->kind == INSTANCE_CLASS
                                       ? NULL
                                       : instance_contents(context->fl->tree, instance);
        if (contents && as_function &&
            !may_be_read(context->fl, instance, contents, trail.part->span))
            return NULL;
        /* An array of a predefined type can be one node of the connection graph. */
        if (contents && (contents->basis == BASIS_COMPOSITE || trail.part->subscripts.count > 0))
            instance = one_element(trail, instance);
        if (!instance || trail.part == trail.last)
            break;
        bool only_classes = head->kind != INSTANCE_CLASS && instance->kind == INSTANCE_CLASS;
        instance = instance_select(context->fl->tree, instance, trail.part + 1, as_function);
        if (instance && only_classes && instance->kind != INSTANCE_CLASS) {
            diag_error(context->fl->diags, trail.part[1].span,
                       "'%s' is a component, but after a component's class only classes may follow",
                       instance->name->text);
            return NULL;
        }
    }
    return instance;
}

bool names_index_type(const Context *context, const AstExpr *expr, Dimension *dimension)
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
    const Contents *contents =
        class && class->kind == INSTANCE_CLASS ? instance_contents(fl->tree, class) : NULL;
    if (diag_failed_since(fl->diags, mark) || !contents)
        return false;
    if (contents->basis == BASIS_BOOLEAN)
        *dimension = (Dimension){expr_integer(fl->ir, 2), type_plain(KIND_BOOLEAN)};
    else if (contents->basis == BASIS_ENUMERATION)
        *dimension =
            (Dimension){expr_integer(fl->ir, contents->literals.count), {KIND_ENUMERATION, class}};
    return contents->basis == BASIS_BOOLEAN || contents->basis == BASIS_ENUMERATION;
}
