/* The components of a function as locals, and their sizes. */
#include "base/limit.h"
#include "flatten/component/component.h"
#include "flatten/function/function.h"
#include "ir/rewrite.h"

Member *frame_member(const Frame *frame, ExprId local)
{
    uint32_t index = map_get(&frame->by_local, local);
    return index == NO_INDEX ? NULL : frame->all.items[index];
}

const char *frame_refusal(const Frame *frame, ExprId local)
{
    const Member *member = frame_member(frame, local);
    if (!member)
        return "is the iterator of a loop";
    if (member->is_input)
        return "is an input of the function";
    if (member->contents->basis == BASIS_EXTERNAL_OBJECT &&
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

const Value *value_over_locals(Flattener *fl, const Value *like, const char *name)
{
    Value *value = ARENA_NEW(fl->scratch, Value);
    *value = (Value){.type = like->type, .variability = VARIABILITY_DISCRETE, .rank = like->rank};
    VEC_EACH (field, like->fields) {
        const char *inner = text_format(fl->scratch, "%s.%s", name, field->name->text);
        VEC_PUSH(fl->scratch, value->fields,
                 (Field){field->name, value_over_locals(fl, field->value, inner)});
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

void frame_adopt(Flattener *fl, Frame *frame, const Value *value)
{
    static const Contents undeclared = {0};
    ValueList leaves = {0};
    value_leaves(fl, value, &leaves);
    VEC_EACH (leaf, leaves) {
        Member member = {.contents = &undeclared, .local = (*leaf)->expr, .value = *leaf};
        map_put(fl->scratch, &frame->by_local, member.local, frame->all.count);
        VEC_PUSH(fl->scratch, frame->all, ARENA_COPY(fl->scratch, Member, &member, 1));
    }
}

/* Making the members */

static Member *add_member(Flattener *fl, Frame *frame, Instance *instance, Member *parent)
{
    const Contents *contents = instance_contents(fl->tree, instance);
    if (!contents)
        return NULL;
    Member *member = ARENA_NEW(fl->scratch, Member);
    *member = (Member){.instance = instance,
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

static bool add_locals(Flattener *fl, Frame *frame, Member *member, const char *name, int depth)
{
    if (member->contents->basis != BASIS_COMPOSITE) {
        member->local = ir_new_local(fl->ir, ir_intern(fl->ir, name),
                                     type_scalar(component_type(member->contents)), member->rank);
        map_put(fl->scratch, &frame->by_local, member->local, frame->all.count - 1);
    } else if (depth == LIMIT_NESTING) {
        diag_error(fl->diags, member->instance->span, "the record '%s' contains itself",
                   member->contents->type->name->text);
        return false;
    }
    VEC_EACH (instance, member->contents->components) {
        Member *field = add_member(fl, frame, *instance, member);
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

Frame *frame_new(Flattener *fl, Instance *class, ValueList functions, Span use)
{
    Frame *frame = ARENA_NEW(fl->scratch, Frame);
    frame->class = class;
    frame->contents = instance_contents(fl->tree, class);
    frame->is_constructor = frame->contents->restriction != AST_IS_FUNCTION;
    uint32_t chosen = 0;
    VEC_EACH (instance, frame->contents->components) {
        Member *member = add_member(fl, frame, *instance, NULL);
        if (!member)
            return NULL;
        VEC_PUSH(fl->scratch, frame->members, member);
        const char *name = (*instance)->name->text;
        if (member->contents->restriction != AST_IS_FUNCTION) {
            if (!check_population(fl, *instance, 1) || !add_locals(fl, frame, member, name, 0))
                return NULL;
        } else if (chosen < functions.count) {
            member->value = value_over_locals(fl, functions.items[chosen++], name);
            member->sizing = STEP_DONE;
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
    Frame *frame;
    bool failed;
} Expansion;

static ExprId expand_local(Rewriter *rewriter, ExprId id)
{
    Expansion *expansion = (Expansion *)rewriter;
    Member *member = frame_member(expansion->frame, id);
    if (!member || member->is_input)
        return EXPR_NONE;
    const Value *value = NULL;
    if (member->contents->binding.value.expr && member->expanding != STEP_RUNNING)
        value = lower_binding(expansion->fl, expansion->frame, &member->contents->binding);
    if (!value || !value->expr || value->rank != member->rank) {
        expansion->failed = true;
        return id;
    }
    member->expanding = STEP_RUNNING;
    ExprId expanded = rewrite(rewriter, value->expr);
    member->expanding = STEP_WAITING;
    return expanded;
}

/* The size as an expression in the inputs, which never change; or EXPR_NONE. */
static ExprId in_inputs(Flattener *fl, Frame *frame, ExprId size)
{
    Expansion expansion = {{fl->ir, fl->scratch, HAS_LOCAL, expand_local, {0}}, fl, frame, false};
    ExprId expanded = rewrite(&expansion.rewriter, size);
    return expansion.failed ? EXPR_NONE : expanded;
}

static bool find_size(Flattener *fl, Frame *frame, Member *member, uint32_t own)
{
    ScopedExpr declared = member->contents->dimensions.items[own];
    uint32_t outer = member->parent ? member->parent->rank : 0;
    Context context = {.fl = fl, .scope = declared.scope, .frame = frame, .no_events = true};
    Dimension dimension;
    DiagMark mark = diag_mark(fl->diags);
    if (!lower_dimension(&context, declared.expr, &dimension)) {
        /* In an array of records, a field that gives a size is itself an array. */
        if (outer)
            diag_rewind(fl->diags, mark);
        return outer != 0;
    }
    ExprId stable = in_inputs(fl, frame, dimension.size);
    member->declared[outer + own] = stable ? stable : dimension.size;
    member->dimensions[outer + own].index = dimension.index;
    if (stable)
        member->dimensions[outer + own].size = stable;
    return true;
}

/* While this is under way, a size that is not known yet reads as that of the local. */
static bool find_sizes(Flattener *fl, Frame *frame, Member *member)
{
    if (member->sizing != STEP_WAITING)
        return true;
    member->sizing = STEP_RUNNING;
    Member *parent = member->parent;
    bool ok = !parent || find_sizes(fl, frame, parent);
    for (uint32_t i = 0; parent && i < parent->rank; i++) {
        member->dimensions[i] = parent->dimensions[i];
        member->declared[i] = parent->declared[i];
        if (!parent->declared[i] && member->local)
            member->dimensions[i].size = expr_size(fl->ir, member->local, i);
    }
    for (uint32_t i = 0; ok && i < member->contents->dimensions.count; i++)
        ok = find_size(fl, frame, member, i);
    member->sizing = ok ? STEP_DONE : STEP_WAITING;
    return ok;
}

/* Values */

/* A scalar constant of the function is read as its value, so that sizes and conditions fold. */
static ExprId constant_of(Flattener *fl, Frame *frame, Member *member)
{
    if (member->is_input || member->parent || member->rank || frame->is_constructor ||
        !(member->contents->prefixes & AST_PREFIX_CONSTANT))
        return EXPR_NONE;
    double number = 0;
    if (!expr_is_literal(fl->ir, in_inputs(fl, frame, member->local), &number))
        return EXPR_NONE;
    return expr_literal(fl->ir, ir_expr(fl->ir, member->local).type, number);
}

const Value *member_value(Flattener *fl, Frame *frame, Member *member)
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
    bool is_final = member->sizing == STEP_DONE;
    VEC_EACH (field, member->fields) {
        const Value *part = member_value(fl, frame, *field);
        if (!part)
            return NULL;
        is_final &= (*field)->value != NULL;
        VEC_PUSH(fl->scratch, value->fields, (Field){(*field)->instance->name, part});
    }
    if (is_final)
        member->value = value;
    if (member->contents->basis != BASIS_COMPOSITE) {
        value->expr = member->local;
        ExprId constant = constant_of(fl, frame, member);
        if (constant) {
            value->expr = constant;
            value->variability = VARIABILITY_CONSTANT;
        }
    }
    return value;
}

const Value *frame_value(Flattener *fl, Frame *frame, Instance *component)
{
    uint32_t index = map_get(&frame->by_instance, component->id);
    return index == NO_INDEX ? NULL : member_value(fl, frame, frame->all.items[index]);
}
