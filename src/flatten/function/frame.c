/* The components of a function as ir locals, and the statements that initialise them
 * (specification, 12.4.4).
 *
 * A record has one local for each leaf. A declared size is rewritten in terms of the inputs where
 * possible, so that a caller can compute the sizes of the outputs without running the function. On
 * entry, the function checks the sizes of its inputs and then initialises the other components,
 * each after those that it reads. */
#include "base/limit.h"
#include "flatten/component/component.h"
#include "flatten/function/function.h"
#include "flatten/statement/statement.h"
#include "ir/rewrite.h"

FrameMember *frame_member(const FunctionFrame *frame, ExprId local)
{
    uint32_t index = map_get(&frame->by_local, local);
    return index == NO_INDEX ? NULL : frame->all.items[index];
}

const char *frame_why_read_only(const FunctionFrame *frame, ExprId local)
{
    const FrameMember *member = frame_member(frame, local);
    if (!member)
        return "is the iterator of a loop";
    if (member->is_input)
        return "is an input of the function";
    if (member->contents->underlying == UNDERLYING_EXTERNAL_OBJECT &&
        !name_is(frame->class->name, "constructor"))
        return "is an external object";
    return !member->parent && member->contents->prefixes & AST_PREFIX_CONSTANT ? "is a constant"
                                                                               : NULL;
}

static ExprId first_local(const Value *value)
{
    VEC_EACH (field, value->fields)
        if (first_local(field->value))
            return first_local(field->value);
    return value->expr;
}

const Value *value_with_new_locals(Flattener *fl, const Value *like, const char *name)
{
    Value *value = ARENA_NEW(fl->scratch, Value);
    *value = (Value){.type = like->type, .variability = VARIABILITY_DISCRETE, .rank = like->rank};
    VEC_EACH (field, like->fields) {
        const char *inner = text_format(fl->scratch, "%s.%s", name, field->name->text);
        VEC_PUSH(fl->scratch, value->fields,
                 (ValueField){field->name, value_with_new_locals(fl, field->value, inner)});
    }
    if (like->expr)
        value->expr =
            ir_new_local(fl->ir, ir_intern(fl->ir, name), type_scalar(like->type), like->rank);
    Dimension *dimensions = ARENA_COPY(fl->scratch, Dimension, like->dimensions, like->rank);
    ExprId local = first_local(value);
    for (uint32_t i = 0; local && i < like->rank; i++)
        dimensions[i].size = expr_size(fl->ir, local, i);
    value->dimensions = dimensions;
    return value;
}

void frame_add_locals(Flattener *fl, FunctionFrame *frame, const Value *value)
{
    static const InstanceContents undeclared = {0};
    ValueList leaves = {0};
    value_leaves(fl, value, &leaves);
    VEC_EACH (leaf, leaves) {
        FrameMember member = {.contents = &undeclared, .local = (*leaf)->expr, .value = *leaf};
        map_put(fl->scratch, &frame->by_local, member.local, frame->all.count);
        VEC_PUSH(fl->scratch, frame->all, ARENA_COPY(fl->scratch, FrameMember, &member, 1));
    }
}

/* Making the members */

static FrameMember *add_member(Flattener *fl, FunctionFrame *frame, Instance *instance,
                               FrameMember *parent)
{
    const InstanceContents *contents = instance_contents(fl->tree, instance);
    if (!contents)
        return NULL;
    FrameMember *member = ARENA_NEW(fl->scratch, FrameMember);
    *member = (FrameMember){.instance = instance,
                            .contents = contents,
                            .parent = parent,
                            .rank = (parent ? parent->rank : 0) + contents->dimensions.count};
    member->dimensions = ARENA_ARRAY(fl->scratch, Dimension, member->rank);
    member->declared = ARENA_ARRAY(fl->scratch, ExprId, member->rank);
    if (parent)
        member->is_input = parent->is_input;
    else if (frame->is_constructor)
        member->is_input =
            !instance->is_protected && !(instance->is_final && contents->binding.value.expr);
    else
        member->is_input = contents->prefixes & AST_PREFIX_INPUT;
    map_put(fl->scratch, &frame->by_instance, instance->id, frame->all.count);
    VEC_PUSH(fl->scratch, frame->all, member);
    return member;
}

static bool add_locals(Flattener *fl, FunctionFrame *frame, FrameMember *member, const char *name,
                       int depth)
{
    if (member->contents->underlying != UNDERLYING_COMPOSITE) {
        member->local = ir_new_local(fl->ir, ir_intern(fl->ir, name),
                                     type_scalar(component_type(member->contents)), member->rank);
        map_put(fl->scratch, &frame->by_local, member->local, frame->all.count - 1);
    } else if (depth == LIMIT_NESTING) {
        diag_error(fl->diags, member->instance->span, "the record '%s' contains itself",
                   member->contents->type->name->text);
        return false;
    }
    VEC_EACH (instance, member->contents->components) {
        FrameMember *field = add_member(fl, frame, *instance, member);
        const char *inner = text_format(fl->scratch, "%s.%s", name, (*instance)->name->text);
        if (!field || !add_locals(fl, frame, field, inner, depth + 1))
            return false;
        VEC_PUSH(fl->scratch, member->fields, field);
        member->local = member->local ? member->local : field->local;
    }
    for (uint32_t i = 0; i < member->rank; i++)
        member->dimensions[i] =
            (Dimension){member->local ? expr_size(fl->ir, member->local, i) : EXPR_ZERO,
                        {.kind = KIND_INTEGER}};
    return true;
}

FunctionFrame *frame_new(Flattener *fl, Instance *class, ValueList functions, Span use)
{
    FunctionFrame *frame = ARENA_NEW(fl->scratch, FunctionFrame);
    frame->class = class;
    frame->contents = instance_contents(fl->tree, class);
    frame->is_constructor = frame->contents->restriction != AST_IS_FUNCTION;
    uint32_t chosen = 0;
    VEC_EACH (instance, frame->contents->components) {
        FrameMember *member = add_member(fl, frame, *instance, NULL);
        if (!member)
            return NULL;
        VEC_PUSH(fl->scratch, frame->members, member);
        const char *name = (*instance)->name->text;
        if (member->contents->restriction != AST_IS_FUNCTION) {
            if (!check_component_count(fl, *instance, 1) || !add_locals(fl, frame, member, name, 0))
                return NULL;
        } else if (chosen < functions.count) {
            member->value = value_with_new_locals(fl, functions.items[chosen++], name);
            member->sizing = MEMBER_DONE;
        } else {
            diag_error(fl->diags, use, "no function is given for the input '%s' of '%s'", name,
                       class->name->text);
            return NULL;
        }
    }
    return frame;
}

/* Sizes */

typedef struct {
    Rewriter rewriter;
    Flattener *fl;
    FunctionFrame *frame;
    bool failed;
} SizeExpansion;

static ExprId expand_local(Rewriter *rewriter, ExprId id)
{
    SizeExpansion *expansion = (SizeExpansion *)rewriter;
    FrameMember *member = frame_member(expansion->frame, id);
    if (!member || member->is_input)
        return EXPR_NONE;
    const Value *value = NULL;
    if (member->contents->binding.value.expr && member->expanding != MEMBER_RUNNING)
        value = lower_binding(expansion->fl, expansion->frame, &member->contents->binding);
    if (!value || !value->expr || value->rank != member->rank) {
        expansion->failed = true;
        return id;
    }
    member->expanding = MEMBER_RUNNING;
    ExprId expanded = rewrite(rewriter, value->expr);
    member->expanding = MEMBER_WAITING;
    return expanded;
}

ExprId in_terms_of_inputs(Flattener *fl, FunctionFrame *frame, ExprId size)
{
    SizeExpansion expansion = {
        {fl->ir, fl->scratch, HAS_LOCAL, expand_local, {0}}, fl, frame, false};
    ExprId expanded = rewrite(&expansion.rewriter, size);
    return expansion.failed ? EXPR_NONE : expanded;
}

static bool find_size(Flattener *fl, FunctionFrame *frame, FrameMember *member, uint32_t own)
{
    ScopedExpr declared = member->contents->dimensions.items[own];
    uint32_t outer = member->parent ? member->parent->rank : 0;
    LowerContext context = {.fl = fl, .scope = declared.scope, .frame = frame, .no_events = true};
    Dimension dimension;
    DiagMark mark = diag_mark(fl->diags);
    if (!lower_dimension(&context, declared.expr, &dimension)) {
        /* In an array of records, a field that gives a size is itself an array. The size is then
         * left open. */
        if (outer)
            diag_rewind(fl->diags, mark);
        return outer != 0;
    }
    ExprId stable = in_terms_of_inputs(fl, frame, dimension.size);
    member->declared[outer + own] = stable ? stable : dimension.size;
    member->dimensions[outer + own].index = dimension.index;
    if (stable)
        member->dimensions[outer + own].size = stable;
    return true;
}

/* Finds the member's sizes. If they refer to themselves, a size that is not yet known reads as the
 * run-time size of the local. */
static bool find_sizes(Flattener *fl, FunctionFrame *frame, FrameMember *member)
{
    if (member->sizing != MEMBER_WAITING)
        return true;
    member->sizing = MEMBER_RUNNING;
    FrameMember *parent = member->parent;
    bool ok = !parent || find_sizes(fl, frame, parent);
    for (uint32_t i = 0; parent && i < parent->rank; i++) {
        member->dimensions[i] = parent->dimensions[i];
        member->declared[i] = parent->declared[i];
        if (!parent->declared[i] && member->local)
            member->dimensions[i].size = expr_size(fl->ir, member->local, i);
    }
    for (uint32_t i = 0; ok && i < member->contents->dimensions.count; i++)
        ok = find_size(fl, frame, member, i);
    member->sizing = ok ? MEMBER_DONE : MEMBER_WAITING;
    return ok;
}

/* Values */

/* A scalar constant of the function is read as its value, so that sizes and conditions fold. */
static ExprId constant_of(Flattener *fl, FunctionFrame *frame, FrameMember *member)
{
    if (member->is_input || member->parent || member->rank || frame->is_constructor ||
        !(member->contents->prefixes & AST_PREFIX_CONSTANT))
        return EXPR_NONE;
    double number = 0;
    if (!expr_is_literal(fl->ir, in_terms_of_inputs(fl, frame, member->local), &number))
        return EXPR_NONE;
    return expr_literal(fl->ir, ir_expr(fl->ir, member->local).type, number);
}

const Value *member_value(Flattener *fl, FunctionFrame *frame, FrameMember *member)
{
    if (member->value)
        return member->value;
    if (!find_sizes(fl, frame, member))
        return NULL;
    Value *value = ARENA_NEW(fl->scratch, Value);
    *value =
        (Value){.type = component_type(member->contents),
                .variability = VARIABILITY_DISCRETE,
                .rank = member->rank,
                .dimensions = ARENA_COPY(fl->scratch, Dimension, member->dimensions, member->rank)};
    bool is_final = member->sizing == MEMBER_DONE;
    VEC_EACH (field, member->fields) {
        const Value *part = member_value(fl, frame, *field);
        if (!part)
            return NULL;
        is_final &= (*field)->value != NULL;
        VEC_PUSH(fl->scratch, value->fields, (ValueField){(*field)->instance->name, part});
    }
    if (is_final)
        member->value = value;
    if (member->contents->underlying != UNDERLYING_COMPOSITE) {
        value->expr = member->local;
        ExprId constant = constant_of(fl, frame, member);
        if (constant) {
            value->expr = constant;
            value->variability = VARIABILITY_CONSTANT;
        }
    }
    return value;
}

const Value *frame_value(Flattener *fl, FunctionFrame *frame, Instance *component)
{
    uint32_t index = map_get(&frame->by_instance, component->id);
    return index == NO_INDEX ? NULL : member_value(fl, frame, frame->all.items[index]);
}

/* Entering and leaving the function */

static ExprId number_text(Ir *ir, ExprId number)
{
    return expr_binary(ir, BUILTIN_FORMAT, number, expr_string(ir, ".0f"));
}

static Statement size_check(Flattener *fl, const FunctionFrame *frame, const FrameMember *input,
                            uint32_t which)
{
    Ir *ir = fl->ir;
    ExprId actual = expr_size(ir, input->local, which);
    const char *opening =
        text_format(fl->scratch, "size(%s, %u) in a call of '%s' must be ",
                    ir_local(ir, input->local)->name, which + 1, frame->class->name->text);
    ExprId parts[] = {number_text(ir, input->dimensions[which].size), expr_string(ir, ", but is "),
                      number_text(ir, actual)};
    ExprId message = expr_string(ir, opening);
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        message = expr_binary(ir, BUILTIN_CONCATENATE, message, parts[i]);
    ExprId fits = expr_binary(ir, BUILTIN_EQUAL, actual, input->dimensions[which].size);
    return statement_assert(input->instance->span, fits, message);
}

void frame_check_inputs(Flattener *fl, const FunctionFrame *frame, StatementList *statements)
{
    VEC_EACH (item, frame->all) {
        const FrameMember *member = *item;
        if (!member->is_input || member->contents->underlying == UNDERLYING_COMPOSITE)
            continue;
        for (uint32_t i = 0; i < member->rank; i++)
            if (member->dimensions[i].size != expr_size(fl->ir, member->local, i))
                VEC_PUSH(fl->ir->arena, *statements, size_check(fl, frame, member, i));
    }
}

typedef struct {
    Visitor visitor;
    BodyContext body;
    bool ok;
} InitialisationWalk;

static bool initialise(const BodyContext *body, FrameMember *member);

/* Returns the outermost enclosing record that has a binding, or else the member itself. The fields
 * of such a record get their values together. */
static FrameMember *bound_whole(FrameMember *member)
{
    for (FrameMember *around = member->parent; around; around = around->parent)
        if (around->contents->binding.value.expr)
            member = around;
    return member;
}

static bool initialise_read(Visitor *visitor, ExprId id)
{
    InitialisationWalk *walk = (InitialisationWalk *)visitor;
    FrameMember *member = frame_member(walk->body.context.frame, id);
    if (member && walk->ok)
        walk->ok = initialise(&walk->body, bound_whole(member));
    return true;
}

static bool initialise_all_read(const BodyContext *body, const Value *value)
{
    Flattener *fl = body->context.fl;
    InitialisationWalk walk = {{fl->ir, fl->scratch, HAS_LOCAL, initialise_read, {0}}, *body, true};
    ExprList leaves = {0};
    value_exprs(fl, value, &leaves);
    VEC_EACH (leaf, leaves)
        visit(&walk.visitor, *leaf);
    return walk.ok;
}

/* Returns the sizes that the member has on entry. A flexible dimension starts with size 0. */
static const Dimension *initial_dimensions(Flattener *fl, const FrameMember *member)
{
    Dimension *dimensions = ARENA_COPY(fl->scratch, Dimension, member->dimensions, member->rank);
    for (uint32_t i = 0; i < member->rank; i++)
        dimensions[i].size = member->declared[i] ? member->declared[i] : EXPR_ZERO;
    return dimensions;
}

static const Value *initial_value(const BodyContext *body, FrameMember *member, const Value *target)
{
    Flattener *fl = body->context.fl;
    const Binding *binding = &member->contents->binding;
    if (!binding->value.expr) {
        double first = target->type.kind == KIND_ENUMERATION;
        const Value *zero = value_literal(fl, target->type, VARIABILITY_CONSTANT, first);
        return value_repeat(fl, zero, initial_dimensions(fl, member), member->rank);
    }
    const Value *value = lower_binding(fl, body->context.frame, binding);
    if (!value)
        return NULL;
    /* The default of a field applies to each record of an array. */
    uint32_t outer = member->parent ? member->parent->rank : 0;
    if (value->rank < member->rank && member->rank - value->rank <= outer)
        value = value_repeat(fl, value, initial_dimensions(fl, member), member->rank - value->rank);
    return value_for_target(
        fl, value, target, binding->span,
        text_format(fl->scratch, "the value of '%s'", member->instance->name->text));
}

static bool initialise_whole(const BodyContext *body, FrameMember *member)
{
    Flattener *fl = body->context.fl;
    FunctionFrame *frame = body->context.frame;
    bool is_bound = member->contents->binding.value.expr != NULL;
    if (!is_bound && member->rank == 0)
        return true;
    const Value *target = member_value(fl, frame, member);
    const Value *value = target ? initial_value(body, member, target) : NULL;
    if (!value || !initialise_all_read(body, value))
        return false;
    Span span = member->instance->span;
    if (is_bound)
        assign_values(body, (ValueList){&target, 1, 1}, (ValueList){&value, 1, 1}, span);
    else
        body_add(body, statement_assign(span, member->local, value->expr));
    if (is_bound && target->type.kind == KIND_OBJECT && member->instance->is_protected &&
        ir_expr(fl->ir, value->expr).traits & HAS_CALL) /* else another variable owns the object */
        VEC_PUSH(fl->scratch, frame->objects, target);
    return true;
}

/* Initialises a member after all those that its sizes and its binding read, by depth-first
 * search. */
static bool initialise(const BodyContext *body, FrameMember *member)
{
    if (member->is_input || member->initialising == MEMBER_DONE)
        return true;
    if (member->initialising == MEMBER_RUNNING) {
        diag_error(body->context.fl->diags, member->instance->span,
                   "the size or value of '%s' depends on itself", member->instance->name->text);
        return false;
    }
    member->initialising = MEMBER_RUNNING;
    bool ok = true;
    if (member->contents->underlying != UNDERLYING_COMPOSITE ||
        member->contents->binding.value.expr)
        ok = initialise_whole(body, member);
    else
        VEC_EACH (field, member->fields)
            ok &= initialise(body, *field);
    member->initialising = MEMBER_DONE;
    return ok;
}

bool frame_enter(Flattener *fl, FunctionFrame *frame, StatementList *statements)
{
    BodyContext body = {.context = {.fl = fl, .frame = frame}, .statements = statements};
    bool ok = true;
    VEC_EACH (member, frame->members)
        ok &= member_value(fl, frame, *member) && initialise(&body, *member);
    return ok;
}

void frame_leave(Flattener *fl, const FunctionFrame *frame, StatementList *statements)
{
    for (uint32_t i = frame->objects.count; i-- > 0;)
        add_destructor(fl, frame->objects.items[i], frame->class->span, statements);
}
